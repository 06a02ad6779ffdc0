/** Searches across a side's figures, four at a time. On a grid, a diagonal is one square. */
import { Trait } from './codes';
import { type List, type Numbers, scratchList } from './memory';
import { FAR, type Figure, type Side } from './state';
import { board } from './tables';
import { has } from './traits';

/** A float's bits sort as an integer, so a slot can ride in the low bits of a squared distance. */
export const SLOT_BITS = 511;
/** The bits of 2⁵⁶ as a float: more than any squared distance on a table, and less than that of an empty slot. */
const FAR_KEY = (127 + 56) << 23;
export const NOBODY = i32.MAX_VALUE;
const MASKS = memory.data<i32>([~SLOT_BITS, ~SLOT_BITS, ~SLOT_BITS, ~SLOT_BITS, NOBODY, NOBODY, NOBODY, NOBODY], 16);
const slotNumbers = changetype<Numbers<i32>>(memory.data(4 * (SLOT_BITS + 1), 16));
for (let slot = 0; slot <= SLOT_BITS; slot++) slotNumbers[slot] = slot;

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
  return has(Trait.Grid) ? greater(abs(dx), abs(dy)) : sqrt(dx * dx + dy * dy);
}

/** Between the edges of their bases. */
// @inline
export function gapBetween(one: Figure, other: Figure): f32 {
  const apart = lengthOf(one.x - other.x, one.y - other.y);
  return has(Trait.Bases) ? greater(0, apart - board.base) : apart;
}

// @inline
function squareOf(dx: v128, dy: v128): v128 {
  const across = f32x4.mul(dx, dx);
  const along = f32x4.mul(dy, dy);
  return has(Trait.Grid) ? f32x4.pmax(across, along) : f32x4.add(across, along);
}

// @inline
function squares(side: Side, slot: i32, x: v128, y: v128): v128 {
  return squareOf(f32x4.sub(side.xs.lanes(slot), x), f32x4.sub(side.ys.lanes(slot), y));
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
  // Loaded, not written as constants, which V8 would build afresh at each turn of the loop.
  const mask = v128.load(MASKS);
  let least = v128.load(MASKS, 16);
  for (let slot = 0, end = side.figures.length; slot < end; slot += 4) {
    let keys = v128.or(v128.and(squares(side, slot, xs, ys), mask), slotNumbers.lanes(slot));
    if (skips) keys = v128.bitselect(keys, i32x4.splat(NOBODY), i32x4.gt_s(keys, i32x4.splat(after)));
    least = i32x4.min_s(least, keys);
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

function look(figure: Figure): void {
  const enemy = figure.side.enemy;
  figure.nearest = figureAt(enemy, nearestKey(enemy, figure.x, figure.y));
  figure.gap = gapBetween(figure, figure.nearest);
  figure.seen = figure.side.epoch;
}

const surveyedSlots = changetype<Numbers<i32>>(memory.data(4 * (SLOT_BITS + 1), 16));
const surveyedGaps = changetype<Numbers<f32>>(memory.data(4 * (SLOT_BITS + 1), 16));

/** Finds the nearest enemy of all of a side at once, eight figures at a time. `recall` then gives each its own. */
export function survey(side: Side): void {
  const enemy = side.enemy;
  const count = enemy.figures.length;
  const base = f32x4.splat(board.base);
  for (let slot = 0, end = side.figures.length; slot < end; slot += 8) {
    const firstXs = side.xs.lanes(slot);
    const firstYs = side.ys.lanes(slot);
    const secondXs = side.xs.lanes(slot + 4);
    const secondYs = side.ys.lanes(slot + 4);
    let first = f32x4.splat(Infinity);
    let second = first;
    let firstSlots = i32x4.splat(0);
    let secondSlots = firstSlots;
    for (let other = 0; other < count; other++) {
      const x = enemy.xs.everyLane(other);
      const y = enemy.ys.everyLane(other);
      const slots = slotNumbers.everyLane(other);
      const toFirst = squareOf(f32x4.sub(x, firstXs), f32x4.sub(y, firstYs));
      const toSecond = squareOf(f32x4.sub(x, secondXs), f32x4.sub(y, secondYs));
      // Slots only rise, so the latest to be nearer is also the highest.
      firstSlots = i32x4.max_s(firstSlots, v128.and(slots, f32x4.lt(toFirst, first)));
      secondSlots = i32x4.max_s(secondSlots, v128.and(slots, f32x4.lt(toSecond, second)));
      first = i32x4.min_s(first, toFirst);
      second = i32x4.min_s(second, toSecond);
    }
    surveyedSlots.setLanes(slot, firstSlots);
    surveyedSlots.setLanes(slot + 4, secondSlots);
    surveyedGaps.setLanes(slot, f32x4.pmax(f32x4.sub(f32x4.sqrt(first), base), f32x4.splat(0)));
    surveyedGaps.setLanes(slot + 4, f32x4.pmax(f32x4.sub(f32x4.sqrt(second), base), f32x4.splat(0)));
  }
}

// @inline
export function recall(figure: Figure, slot: i32, enemy: Side, epoch: i32): void {
  figure.nearest = enemy.figures[surveyedSlots[slot]];
  figure.gap = surveyedGaps[slot];
  figure.seen = epoch;
}

/** Brings `figure.nearest` and `figure.gap` up to date. The enemy must have someone left. */
// @inline
export function findNearest(figure: Figure): void {
  if (figure.seen !== figure.side.epoch || !figure.nearest.living) look(figure);
}

/** Whether anyone's centre is within `radius` of a point. */
// @inline
export function anyWithin(side: Side, x: f32, y: f32, radius: f32): bool {
  const xs = f32x4.splat(x);
  const ys = f32x4.splat(y);
  const limit = f32x4.splat(radius * radius);
  let found = i32x4.splat(0);
  for (let slot = 0, end = side.figures.length; slot < end; slot += 4) {
    found = v128.or(found, f32x4.le(squares(side, slot, xs, ys), limit));
  }
  return v128.any_true(found);
}

/** Adds those whose centres are within `radius` of a point, in slot order. */
export function gatherWithin(side: Side, x: f32, y: f32, radius: f32, into: List<Figure>): List<Figure> {
  const xs = f32x4.splat(x);
  const ys = f32x4.splat(y);
  const limit = f32x4.splat(min<f32>(radius * radius, FAR * FAR * 0.25));
  for (let slot = 0, end = side.figures.length; slot < end; slot += 4) {
    let found = i32x4.bitmask(f32x4.le(squares(side, slot, xs, ys), limit));
    for (; found !== 0; found &= found - 1) into.push(side.figures[slot + ctz(found)]);
  }
  return into;
}

// @inline
export function gatherFoes(figure: Figure, into: List<Figure>): List<Figure> {
  const enemy = figure.side.enemy;
  const xs = f32x4.splat(figure.x);
  const ys = f32x4.splat(figure.y);
  const limit = f32x4.splat((board.base + board.contact) * (board.base + board.contact));
  let count = 0;
  // Thirty-two slots to a mask, so that finding someone is one surprise for the processor and not eight.
  for (let first = 0, end = enemy.figures.length; first < end; first += 32) {
    let found = 0;
    for (let slot = first, last = min(end, first + 32); slot < last; slot += 4) {
      found |= i32x4.bitmask(f32x4.le(squares(enemy, slot, xs, ys), limit)) << slot;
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
