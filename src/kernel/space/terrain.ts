/** Pieces of terrain are rectangles, square to the table. A figure is in one when its centre is. */
import { Most, Trait } from '../layout/codes';
import { clamped, greater, lesser, ones, overlaps, pairOf, placesOf, spacesBetween, wholeOf } from '../layout/lanes';
import { type List, type Numbers, single } from '../layout/memory';
import { board, type Ground } from '../layout/scenario';
import { has } from '../layout/traits';
import { FAR } from '../state/figures';

const ROOM = Most.Pieces + 4;

export const grounds = changetype<List<Ground>>(memory.data(4 * ROOM, 16));
export const lefts = changetype<Numbers<f32>>(memory.data(4 * ROOM, 16));
export const rights = changetype<Numbers<f32>>(memory.data(4 * ROOM, 16));
export const bottoms = changetype<Numbers<f32>>(memory.data(4 * ROOM, 16));
export const tops = changetype<Numbers<f32>>(memory.data(4 * ROOM, 16));

/** How many were laid before each piece. Ties go by this, since the pieces are then sorted for searching. */
export const laid = changetype<Numbers<i32>>(memory.data(4 * ROOM, 16));

export const BLOCKED = 1 << 30;

/** For each piece, all ones if it can change a move, and `BLOCKED` if it blocks sight. */
const slowing = changetype<Numbers<i32>>(memory.data(4 * ROOM, 16));
export const blocking = changetype<Numbers<i32>>(memory.data(4 * ROOM, 16));
/** A cover of n is written as n ones, so that the best of several is their `or`. */
export const covers = changetype<Numbers<i32>>(memory.data(4 * ROOM, 16));

/** Past this many, pieces are kept in order from left to right, and a search takes only the columns that it crosses. */
const FEW_PIECES = 16;
const COLUMNS = 128;
const firstsOfColumns = changetype<Numbers<i32>>(memory.data(4 * COLUMNS, 16));
const endsOfColumns = changetype<Numbers<i32>>(memory.data(4 * COLUMNS, 16));

/** With few pieces, the spans that a search takes wherever it is. */
@unmanaged
class Spans {
  sight: i32;
  moves: i32;
}

const spans = single<Spans>();

/** The pieces that a line meets, and for each of them by its number, how far along the line it enters and leaves. */
@unmanaged
export class Trace {
  @inline
  get met(): Numbers<i32> {
    return changetype<Numbers<i32>>(this);
  }

  @inline
  get entries(): Numbers<f32> {
    return changetype<Numbers<f32>>(this).from(ROOM);
  }

  @inline
  get exits(): Numbers<f32> {
    return changetype<Numbers<f32>>(this).from(2 * ROOM);
  }
}

/** Whoever traces lines keeps one of these to trace them into. */
export const TRACE_BYTES = 3 * 4 * ROOM;

/** Far more than rounding can stretch a length by. */
const LEEWAY = changetype<Numbers<f32>>(memory.data<f32>([1.0001, 1.0001, 1.0001, 1.0001], 16));
/** Too small to change any step but one of nothing. */
const TINY = changetype<Numbers<f32>>(memory.data<f32>([1e-20, 1e-20, 1e-20, 1e-20], 16));

// @inline
export function isCluttered(): bool {
  return has(Trait.Crowds) && grounds.length > FEW_PIECES;
}

// @inline
function columnOf(x: f32): i32 {
  return wholeOf(clamped(x * (<f32>COLUMNS / board.width), 0, <f32>COLUMNS - 1));
}

function spanOfColumns(one: f32, other: f32): i32 {
  const first = firstsOfColumns[columnOf(lesser(one, other) - board.tolerance)];
  return (first << 16) | endsOfColumns[columnOf(greater(one, other) + board.tolerance)];
}

/**
 * The pieces that may affect a line between two values of x, for sight or else for moves. The first is in the high half,
 * and the one after the last in the low.
 */
// @inline
export function spanBetween(one: f32, other: f32, forSight: bool): i32 {
  if (has(Trait.Crowds)) if (isCluttered()) return spanOfColumns(one, other);
  return forSight ? spans.sight : spans.moves;
}

// @inline
export function endOf(span: i32): i32 {
  return span & 0xffff;
}

/** Once they have all been laid. */
export function indexPieces(): void {
  const count = grounds.length;
  let screens = 0;
  let firstSlowing = count;
  for (let piece = 0; piece < count; piece++) {
    const ground = grounds[piece];
    screens = select(piece + 1, screens, ground.screens);
    firstSlowing = min(firstSlowing, select(piece, count, ground.slows));
    covers[piece] = (1 << ground.cover) - 1;
    blocking[piece] = BLOCKED * <i32>ground.blocksSight;
    slowing[piece] = -(<i32>ground.slows);
  }
  spans.sight = screens;
  spans.moves = (firstSlowing << 16) | count;
  lefts.setLanes(count, f32x4.splat(FAR));
  rights.setLanes(count, f32x4.splat(FAR));
  bottoms.setLanes(count, f32x4.splat(FAR));
  tops.setLanes(count, f32x4.splat(FAR));
  for (let column = 0, first = 0, end = 0; isCluttered() && column < COLUMNS; column++) {
    while (first < count && columnOf(rights[first]) < column) first++;
    while (end < count && columnOf(lefts[end]) <= column) end++;
    firstsOfColumns[column] = first;
    endsOfColumns[column] = end;
  }
}

// @inline
export function inverses(steps: v128): v128 {
  return f32x4.div(ones(), f32x4.add(steps, TINY.lanes(0)));
}

/** How far along a line an edge is crossed. `per` is the inverse of the line's step. */
// @inline
export function crossingOf(edges: v128, from: v128, per: v128): v128 {
  return f32x4.mul(f32x4.sub(edges, from), per);
}

// @inline
export function entryOf(left: v128, right: v128, bottom: v128, top: v128): v128 {
  return f32x4.pmax(f32x4.pmin(left, right), f32x4.pmin(bottom, top));
}

// @inline
export function exitOf(left: v128, right: v128, bottom: v128, top: v128): v128 {
  return f32x4.pmin(f32x4.pmax(left, right), f32x4.pmax(bottom, top));
}

// @inline
export function isMet(entry: v128, exit: v128, length: v128): v128 {
  return f32x4.lt(f32x4.pmax(entry, f32x4.splat(0)), f32x4.pmin(exit, length));
}

/** Unless it is `noting` what it meets, it gives only whether there may be anything, and allows for rounding. */
// @inline
function follow(x: f32, y: f32, steps: v128, length: f32, noting: bool, into: Trace): i32 {
  const xs = f32x4.splat(x);
  const ys = f32x4.splat(y);
  const per = inverses(steps);
  const perX = f32x4.shuffle(per, per, 0, 0, 0, 0);
  const perY = f32x4.shuffle(per, per, 1, 1, 1, 1);
  let count = 0;
  const span = spanBetween(x, x + f32x4.extract_lane(steps, 0) * length, false);
  let piece = span >> 16;
  do {
    const left = crossingOf(lefts.lanes(piece), xs, perX);
    const right = crossingOf(rights.lanes(piece), xs, perX);
    const bottom = crossingOf(bottoms.lanes(piece), ys, perY);
    const top = crossingOf(tops.lanes(piece), ys, perY);
    const entry = entryOf(left, right, bottom, top);
    const exit = noting
      ? exitOf(left, right, bottom, top)
      : f32x4.mul(exitOf(left, right, bottom, top), LEEWAY.lanes(0));
    const hits = i32x4.bitmask(v128.and(isMet(entry, exit, f32x4.splat(length)), slowing.lanes(piece)));
    if (noting) {
      into.entries.setLanes(piece, entry);
      into.exits.setLanes(piece, exit);
      into.met.setLanes(count, placesOf(hits, piece));
    }
    count += noting ? popcnt(hits) : hits;
    piece += 4;
  } while (piece < endOf(span));
  return count;
}

/** Follows (x, y) + t (dx, dy) for t from 0 to `length`, and gives the number of pieces met that can change a move. */
export function trace(x: f32, y: f32, dx: f32, dy: f32, length: f32, into: Trace): i32 {
  return follow(x, y, pairOf(dx, dy), length, true, into);
}

/** False only if `trace` would meet nothing on the same line, however its step is scaled. */
// @inline
export function mayMeet(x: f32, y: f32, steps: v128, length: f32): bool {
  return follow(x, y, steps, length * LEEWAY[0], false, changetype<Trace>(0)) !== 0;
}

/**
 * Lists the pieces that are in `kinds`, which is `covers` or `blocking`, and come within `reach` of a point along both
 * axes. Gives their number.
 */
export function gatherPieces(x: f32, y: f32, reach: f32, kinds: Numbers<i32>, into: Numbers<i32>): i32 {
  let count = 0;
  const span = spanBetween(x - reach, x + reach, true);
  for (let piece = span >> 16; piece < endOf(span); piece += 4) {
    const across = spacesBetween(lefts.lanes(piece), rights.lanes(piece), x, x);
    const along = spacesBetween(bottoms.lanes(piece), tops.lanes(piece), y, y);
    const near = i32x4.bitmask(
      v128.and(f32x4.le(f32x4.pmax(across, along), f32x4.splat(reach)), i32x4.ne(kinds.lanes(piece), i32x4.splat(0))),
    );
    into.setLanes(count, placesOf(near, piece));
    count += popcnt(near);
  }
  return count;
}

// @inline
export function sortAsLaid(pieces: Numbers<i32>, count: i32): void {
  for (let next = 1; next < count; next++) {
    const piece = pieces[next];
    let place = next;
    for (; place > 0 && laid[pieces[place - 1]] > laid[piece]; place--) pieces[place] = pieces[place - 1];
    pieces[place] = piece;
  }
}

/** Whether any piece that gives cover, or else any that slows, meets the box that has these two corners. */
// @inline
export function anyBetween(x: f32, y: f32, toX: f32, toY: f32, forCover: bool): bool {
  const kinds = forCover ? covers : slowing;
  const left = f32x4.pmin(f32x4.splat(x), f32x4.splat(toX));
  const right = f32x4.pmax(f32x4.splat(x), f32x4.splat(toX));
  const bottom = f32x4.pmin(f32x4.splat(y), f32x4.splat(toY));
  const top = f32x4.pmax(f32x4.splat(y), f32x4.splat(toY));
  const span = spanBetween(x, toX, forCover);
  let found = i32x4.splat(0);
  let piece = span >> 16;
  do {
    const across = overlaps(lefts.lanes(piece), rights.lanes(piece), left, right);
    const along = overlaps(bottoms.lanes(piece), tops.lanes(piece), bottom, top);
    found = v128.or(found, v128.and(v128.and(across, along), kinds.lanes(piece)));
    piece += 4;
  } while (piece < endOf(span));
  return v128.any_true(found);
}

export function isInCover(x: f32, y: f32): bool {
  return anyBetween(x, y, x, y, true);
}

// @inline
export function contains(piece: i32, x: f32, y: f32): bool {
  return (
    (<i32>(x > lefts[piece]) & <i32>(x < rights[piece]) & <i32>(y > bottoms[piece]) & <i32>(y < tops[piece])) !== 0
  );
}
