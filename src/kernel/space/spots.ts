/** Finds room for a base, at or near where its figure wants to be. A search gives a point, or nowhere. */
import { Trait } from '../layout/codes';
import {
  asIfUsual,
  either,
  greater,
  isSomewhere,
  lengthOf,
  lengthsOf,
  nowhere,
  ones,
  pairOf,
  squaresOf,
} from '../layout/lanes';
import type { Numbers } from '../layout/memory';
import { board } from '../layout/scenario';
import type { Point } from '../layout/shapes';
import { has } from '../layout/traits';
import type { Figure, Side } from '../state/figures';
import { crowdAt, crowdOf, oneOf, restOf, spanOf } from './search';
import { anyBetween, contains, grounds, TRACE_BYTES, type Trace, trace } from './terrain';

const line = changetype<Trace>(memory.data(TRACE_BYTES, 16));

const DODGES = 16;
/** The longest among the first eight, and among the rest. */
const NEARER_DODGES: f32 = 1.68;
const FURTHER_DODGES: f32 = 3.16;
/** Steps back and to the side, in bases, nearest first. */
const BACKS = changetype<Numbers<f32>>(
  memory.data<f32>([0, 0, 0, 0, 1.05, 0.5, 0.5, 1.05, 1.05, 0, 0, 2.1, 2.1, 2.1, 3.15, 3.15], 16),
);
const ASIDES = changetype<Numbers<f32>>(
  memory.data<f32>([0.6, -0.6, 1.05, -1.05, 0, 1.6, -1.6, 1.05, -1.05, 2.1, -2.1, 0, 1.05, -1.05, 0, 0], 16),
);

const TURNS = 12;
/** Turns of 30°, 60° and so on, each way. */
const COSINES = changetype<Numbers<f32>>(memory.data(4 * 12, 16));
const SINES = changetype<Numbers<f32>>(memory.data(4 * 12, 16));
for (let turn = 0, cos: f32 = 1, sin: f32 = 0; turn < 12; turn += 2) {
  const next: f32 = cos * 0.8660254 - sin * 0.5;
  sin = sin * 0.8660254 + cos * 0.5;
  cos = next;
  COSINES[turn] = cos;
  COSINES[turn + 1] = cos;
  SINES[turn] = sin;
  SINES[turn + 1] = -sin;
}

/** The eight spots that a search is trying, best first. */
const triedXs = changetype<Numbers<f32>>(memory.data(4 * 8, 16));
const triedYs = changetype<Numbers<f32>>(memory.data(4 * 8, 16));

/** On a grid, the centre of the nearest square. */
// @inline
export function snapped(value: f32): f32 {
  return has(Trait.Grid) ? floor(value) + 0.5 : value;
}

// @inline
export function isOnTable(figure: Figure, x: f32, y: f32): bool {
  return v128.any_true(areOnTable(figure, f32x4.splat(x), f32x4.splat(y)));
}

// @inline
export function areOnTable(figure: Figure, xs: v128, ys: v128): v128 {
  const size = figure.size;
  const within = v128.and(f32x4.le(xs, size.rightmost), f32x4.le(ys, size.topmost));
  return v128.and(within, f32x4.ge(f32x4.pmin(xs, ys), size.inset));
}

/** The square of how far a figure's centre must be from an enemy's, in every lane. */
// @inline
function fromEnemies(figure: Figure, mayTouch: bool): v128 {
  const size = figure.size;
  return has(Trait.Melee) ? v128.bitselect(size.overlap, size.touch, i32x4.splat(-(<i32>mayTouch))) : size.overlap;
}

/** Whether a figure may stand here, or on a grid in this square. If `farFromEnemies`, they need not be looked at. */
// @inline
export function isFree(figure: Figure, wantedX: f32, wantedY: f32, mayTouch: bool, farFromEnemies: bool = false): bool {
  const x = snapped(wantedX);
  const y = snapped(wantedY);
  const side = figure.side;
  let taken = has(Trait.Bases) ? crowdAt(side, figure, x, y, figure.size.overlap, figure.slot) : <u64>0;
  if (!farFromEnemies) taken |= crowdAt(side.enemy, figure, x, y, fromEnemies(figure, mayTouch));
  return (taken | <u32>(i32x4.bitmask(areOnTable(figure, f32x4.splat(x), f32x4.splat(y))) ^ 15)) === 0;
}

/** Whether a shift from one point to another needs no crossing, and ends where a figure may stop. */
// @inline
export function isOpenBetween(figure: Figure, fromX: f32, fromY: f32, x: f32, y: f32, pushed: bool): bool {
  return (
    !has(Trait.Terrain) ||
    !anyBetween(fromX, fromY, x, y, false) ||
    isOpenAmongPieces(figure, fromX, fromY, x, y, pushed)
  );
}

function isOpenAmongPieces(figure: Figure, fromX: f32, fromY: f32, x: f32, y: f32, pushed: bool): bool {
  for (let left = trace(fromX, fromY, x - fromX, y - fromY, 1, line); left > 0; left--) {
    const piece = line.met[left - 1];
    const ground = grounds[piece];
    const within = line.entries[piece] <= 0;
    const barrier = ground.impassable || (!pushed && (ground.crossing >= 0 || ground.crossingCost >= 0));
    if (barrier && !within) return false;
    if (
      (ground.noStopping || ground.impassable) &&
      line.exits[piece] >= 1 &&
      !contains(piece, figure.stand.x, figure.stand.y)
    )
      return false;
  }
  return true;
}

/** Makes four more spots to try, and gives those that are on the table and within the figure's `allowance`. */
// @inline
function propose(at: i32, figure: Figure, wantedXs: v128, wantedYs: v128, allowance: f32): i32 {
  const xs = has(Trait.Grid) ? f32x4.add(f32x4.floor(wantedXs), f32x4.splat(0.5)) : wantedXs;
  const ys = has(Trait.Grid) ? f32x4.add(f32x4.floor(wantedYs), f32x4.splat(0.5)) : wantedYs;
  triedXs.setLanes(at, xs);
  triedYs.setLanes(at, ys);
  const away = squaresOf(f32x4.sub(xs, f32x4.splat(figure.x)), f32x4.sub(ys, f32x4.splat(figure.y)));
  const most = (allowance + board.tolerance) * (allowance + board.tolerance);
  return i32x4.bitmask(v128.and(areOnTable(figure, xs, ys), f32x4.le(away, f32x4.splat(most)))) << at;
}

/** Gives the set of the spots being tried that one of a crowd is in the way of. */
// @inline
function takenBy(side: Side, crowd: u64, limit: v128): i32 {
  let some = f32x4.splat(Infinity);
  let more = some;
  const someXs = triedXs.lanes(0);
  const someYs = triedYs.lanes(0);
  const moreXs = triedXs.lanes(4);
  const moreYs = triedYs.lanes(4);
  for (let left = crowd; left !== 0; left = restOf(left)) {
    const other = side.from(oneOf(left));
    const xs = other.xs.everyLane(0);
    const ys = other.ys.everyLane(0);
    const excess = has(Trait.Sizes) ? other.excesses.everyLane(0) : xs;
    some = f32x4.pmin(some, asIfUsual(squaresOf(f32x4.sub(xs, someXs), f32x4.sub(ys, someYs)), excess));
    more = f32x4.pmin(more, asIfUsual(squaresOf(f32x4.sub(xs, moreXs), f32x4.sub(ys, moreYs)), excess));
  }
  return i32x4.bitmask(f32x4.le(some, limit)) | (i32x4.bitmask(f32x4.le(more, limit)) << 4);
}

// @inline
function crowdRound(side: Side, centre: Point, near: f32, but: i32 = -1): u64 {
  return crowdOf(side, centre.x, centre.y, near, f32x4.splat(near * near), but);
}

/** Takes the first of a set of the spots being tried that is free, and open to the wanted one. They are within `spread` of `centre`. */
function takeFirst(figure: Figure, set: i32, wanted: Point, centre: Point, spread: f32, mayTouch: bool): v128 {
  const near =
    spread +
    (has(Trait.Grid)
      ? <f32>2
      : figure.radius + greater(figure.side.radius, figure.side.enemy.radius) + board.tolerance);
  const wary = near + either(<i32>mayTouch, 0, board.contact);
  const side = figure.side;
  const friends = has(Trait.Bases) ? crowdRound(side, centre, near, figure.slot) : <u64>0;
  // With short ranks both crowds are found at once, which is quicker. There is only one list.
  const enemies = has(Trait.LongRanks) ? <u64>0 : crowdRound(side.enemy, centre, wary);
  let free = set & ~takenBy(side, friends, figure.size.overlap);
  if (has(Trait.LongRanks) && free === 0) return nowhere();
  free &= ~takenBy(
    side.enemy,
    has(Trait.LongRanks) ? crowdRound(side.enemy, centre, wary) : enemies,
    fromEnemies(figure, mayTouch),
  );
  for (; free !== 0; free &= free - 1) {
    const x = triedXs[ctz(free)];
    const y = triedYs[ctz(free)];
    if (isOpenBetween(figure, wanted.x, wanted.y, x, y, false)) return pairOf(x, y);
  }
  return nowhere();
}

// @inline
function proposeAround(turn: i32, figure: Figure, foe: Figure, wanted: Point, stretch: f32, allowance: f32): i32 {
  const dx = f32x4.splat(wanted.x - foe.x);
  const dy = f32x4.splat(wanted.y - foe.y);
  const xs = f32x4.sub(f32x4.mul(dx, COSINES.lanes(turn)), f32x4.mul(dy, SINES.lanes(turn)));
  const ys = f32x4.add(f32x4.mul(dy, COSINES.lanes(turn)), f32x4.mul(dx, SINES.lanes(turn)));
  const scale = has(Trait.Grid)
    ? f32x4.div(f32x4.splat(spanOf(figure, foe) + board.closeIn), lengthsOf(xs, ys))
    : f32x4.splat(stretch);
  const endXs = f32x4.add(f32x4.splat(foe.x), f32x4.mul(xs, scale));
  return propose(turn & 4, figure, endXs, f32x4.add(f32x4.splat(foe.y), f32x4.mul(ys, scale)), allowance);
}

/** Works round a foe, both ways from the wanted spot, for a place in contact. */
export function findSpotAround(figure: Figure, foe: Figure, wanted: Point, allowance: f32): v128 {
  const stretch = (spanOf(figure, foe) + board.closeIn) / lengthOf(wanted.x - foe.x, wanted.y - foe.y);
  for (let turn = 0, set = 0; turn < TURNS; turn += 4) {
    set |= proposeAround(turn, figure, foe, wanted, stretch, allowance);
    if (turn === 0) continue;
    const spot = set === 0 ? nowhere() : takeFirst(figure, set, wanted, foe, spanOf(figure, foe) + board.closeIn, true);
    if (isSomewhere(spot)) return spot;
    set = 0;
  }
  return nowhere();
}

/** The wanted spot if `isFree` has just found it so, or else one beside or behind it. */
export function findSpot(figure: Figure, wanted: Point, allowance: f32, mayTouch: bool, free: bool): v128 {
  const dx = wanted.x - figure.x;
  const dy = wanted.y - figure.y;
  const length = lengthOf(dx, dy);
  if (length <= board.tolerance) return nowhere();
  const endX = snapped(wanted.x);
  const endY = snapped(wanted.y);
  if (free && isOpenBetween(figure, endX, endY, endX, endY, true)) return pairOf(endX, endY);
  const unit = has(Trait.Grid) ? <f32>1 : figure.radius > 0 ? figure.base : board.contact;
  const aheadX = f32x4.splat((dx / length) * unit);
  const aheadY = f32x4.splat((dy / length) * unit);
  for (let first = 0; first < DODGES; first += 8) {
    let set = 0;
    for (let dodge = first; dodge < first + 8; dodge += 4) {
      const back = BACKS.lanes(dodge);
      const aside = ASIDES.lanes(dodge);
      const xs = f32x4.sub(f32x4.sub(f32x4.splat(dx), f32x4.mul(aheadX, back)), f32x4.mul(aheadY, aside));
      const ys = f32x4.add(f32x4.sub(f32x4.splat(dy), f32x4.mul(aheadY, back)), f32x4.mul(aheadX, aside));
      const scale = f32x4.pmin(ones(), f32x4.div(f32x4.splat(allowance), lengthsOf(xs, ys)));
      const endXs = f32x4.add(f32x4.splat(figure.x), f32x4.mul(xs, scale));
      const endYs = f32x4.add(f32x4.splat(figure.y), f32x4.mul(ys, scale));
      const forward = f32x4.lt(f32x4.mul(back, f32x4.splat(unit)), f32x4.splat(length));
      set |= propose(dodge & 4, figure, endXs, endYs, allowance) & (i32x4.bitmask(forward) << (dodge & 4));
    }
    // Drawing a dodge in to the allowance takes it no further from the wanted spot, except on a grid.
    const spread =
      (first === 0 ? NEARER_DODGES : FURTHER_DODGES) * (has(Trait.Grid) ? 4 * unit : unit) + board.tolerance;
    const spot = set === 0 ? nowhere() : takeFirst(figure, set, wanted, wanted, spread, mayTouch);
    if (isSomewhere(spot)) return spot;
  }
  return nowhere();
}

const PUSH_STEPS = 8;

/** The furthest that a figure has room along a line, up to `length`; or where it is. */
export function furthestAlong(figure: Figure, dx: f32, dy: f32, length: f32): v128 {
  for (let steps = PUSH_STEPS; steps > 0; steps--) {
    const part = (length * <f32>steps) / <f32>PUSH_STEPS;
    const x = snapped(figure.x + dx * part);
    const y = snapped(figure.y + dy * part);
    if (isFree(figure, x, y, true) && isOpenBetween(figure, figure.x, figure.y, x, y, true)) return pairOf(x, y);
  }
  return figure.point;
}
