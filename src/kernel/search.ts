/** Searches across a side's figures, four at a time. On a grid, a diagonal is one square. */
import { type List, scratchList } from './memory';
import { FAR, type Figure, type Side } from './state';
import { board } from './tables';

/** A float's bits sort as an integer, so a slot can ride in the low bits of a squared distance. */
const SLOT_BITS = 511;
const FAR_KEY = reinterpret<i32>(FAR * FAR * 0.25);
export const NOBODY = i32.MAX_VALUE;

/** Unlike `min` and `max`, these don't branch. */
// @inline
export function lesser(one: f32, other: f32): f32 {
  return f32x4.extract_lane(f32x4.pmin(f32x4.splat(one), f32x4.splat(other)), 0);
}

// @inline
export function greater(one: f32, other: f32): f32 {
  return f32x4.extract_lane(f32x4.pmax(f32x4.splat(one), f32x4.splat(other)), 0);
}

// @inline
export function lengthOf(dx: f32, dy: f32): f32 {
  return board.grid ? greater(abs(dx), abs(dy)) : sqrt(dx * dx + dy * dy);
}

/** Between the edges of their bases. */
// @inline
export function gapBetween(one: Figure, other: Figure): f32 {
  return greater(0, lengthOf(one.x - other.x, one.y - other.y) - board.base);
}

// @inline
function squares(side: Side, slot: i32, x: v128, y: v128, grid: bool): v128 {
  const dx = f32x4.sub(side.xs.lanes(slot), x);
  const dy = f32x4.sub(side.ys.lanes(slot), y);
  const across = f32x4.mul(dx, dx);
  const along = f32x4.mul(dy, dy);
  return grid ? f32x4.pmax(across, along) : f32x4.add(across, along);
}

// @inline
function leastLane(lanes: v128): i32 {
  const pairs = i32x4.min_s(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.min_s(pairs, i32x4.shuffle(pairs, pairs, 1, 0, 3, 2)), 0);
}

// @inline
function scanKeys(side: Side, x: f32, y: f32, after: i32, skips: bool): i32 {
  const xs = f32x4.splat(x);
  const ys = f32x4.splat(y);
  const grid = board.grid;
  let slots = i32x4(0, 1, 2, 3);
  let least = i32x4.splat(NOBODY);
  for (let slot = 0, end = side.figures.length; slot < end; slot += 4) {
    let keys = v128.or(v128.and(squares(side, slot, xs, ys, grid), i32x4.splat(~SLOT_BITS)), slots);
    if (skips) keys = v128.bitselect(keys, i32x4.splat(NOBODY), i32x4.gt_s(keys, i32x4.splat(after)));
    least = i32x4.min_s(least, keys);
    slots = i32x4.add(slots, i32x4.splat(4));
  }
  const key = leastLane(least);
  return key < FAR_KEY ? key : NOBODY;
}

/** Keys order a side's figures by distance, then by slot. */
// @inline
export function nearestKey(side: Side, x: f32, y: f32): i32 {
  return scanKeys(side, x, y, 0, false);
}

export function nextKey(side: Side, x: f32, y: f32, after: i32): i32 {
  return scanKeys(side, x, y, after, true);
}

// @inline
export function figureAt(side: Side, key: i32): Figure {
  return side.figures[key & SLOT_BITS];
}

// @inline
function remember(figure: Figure, key: i32): void {
  figure.nearest = figureAt(figure.side.enemy, key);
  figure.gap = gapBetween(figure, figure.nearest);
  figure.seen = figure.side.epoch;
}

function look(figure: Figure): void {
  remember(figure, nearestKey(figure.side.enemy, figure.x, figure.y));
}

/** Finds the nearest enemy of each of these. No search waits on a decision, so the processor overlaps them. */
export function survey(figures: List<Figure>): void {
  for (let index = 0, end = figures.length; index < end; index++) {
    const figure = figures[index];
    remember(figure, nearestKey(figure.side.enemy, figure.x, figure.y));
  }
}

/** Brings `figure.nearest` and `figure.gap` up to date. The enemy must have someone left. */
// @inline
export function findNearest(figure: Figure): void {
  if (figure.seen !== figure.side.epoch || !figure.nearest.living) look(figure);
}

/** Whether anyone's centre is within `radius` of a point. */
export function anyWithin(side: Side, x: f32, y: f32, radius: f32): bool {
  const xs = f32x4.splat(x);
  const ys = f32x4.splat(y);
  const limit = f32x4.splat(radius * radius);
  const grid = board.grid;
  let found = i32x4.splat(0);
  for (let slot = 0, end = side.figures.length; slot < end; slot += 4) {
    found = v128.or(found, f32x4.le(squares(side, slot, xs, ys, grid), limit));
  }
  return v128.any_true(found);
}

/** Adds those whose centres are within `radius` of a point, in slot order. */
export function gatherWithin(side: Side, x: f32, y: f32, radius: f32, into: List<Figure>): List<Figure> {
  const xs = f32x4.splat(x);
  const ys = f32x4.splat(y);
  const limit = f32x4.splat(min<f32>(radius * radius, FAR * FAR * 0.25));
  const grid = board.grid;
  for (let slot = 0, end = side.figures.length; slot < end; slot += 4) {
    let found = i32x4.bitmask(f32x4.le(squares(side, slot, xs, ys, grid), limit));
    for (; found !== 0; found &= found - 1) into.push(side.figures[slot + ctz(found)]);
  }
  return into;
}

export function gatherFoes(figure: Figure, into: List<Figure>): List<Figure> {
  const enemy = figure.side.enemy;
  const xs = f32x4.splat(figure.x);
  const ys = f32x4.splat(figure.y);
  const limit = f32x4.splat((board.base + board.contact) * (board.base + board.contact));
  const grid = board.grid;
  let count = 0;
  // Thirty-two slots to a mask, so that finding someone is one surprise for the processor and not eight.
  for (let first = 0, end = enemy.figures.length; first < end; first += 32) {
    let found = 0;
    for (let slot = first, last = min(end, first + 32); slot < last; slot += 4) {
      found |= i32x4.bitmask(f32x4.le(squares(enemy, slot, xs, ys, grid), limit)) << slot;
    }
    for (; found !== 0; found &= found - 1) into[count++] = enemy.figures[first + ctz(found)];
  }
  into.length = count;
  return into;
}

/** A group's living figures, or if `whole`, a side's. */
export function gatherFellows(figure: Figure, whole: bool): List<Figure> {
  const roster = figure.side.roster;
  const first = whole ? 0 : figure.group.first;
  const size = whole ? roster.length : figure.group.size;
  const fellows = scratchList<Figure>(size);
  for (let place = first; place < first + size; place++) if (roster[place].living) fellows.push(roster[place]);
  return fellows;
}

/** Lowest `rank` first, and stable. */
export function sortByRank(figures: List<Figure>): void {
  for (let next = 1; next < figures.length; next++) {
    const figure = figures[next];
    let place = next;
    for (; place > 0 && figures[place - 1].rank > figure.rank; place--) figures[place] = figures[place - 1];
    figures[place] = figure;
  }
}
