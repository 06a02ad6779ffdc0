/** Searches across a side's figures, a block of eight at a time. On a grid, a diagonal is one square. */
import { Trait } from '../layout/codes';
import { asIfUsual, counting, greater, leastLane, lengthOf, lesser, placesOf, squaresOf } from '../layout/lanes';
import type { List, Numbers } from '../layout/memory';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import { type Body, FAR, type Figure, type Formation, type Side } from '../state/figures';
import { blocksNear, loopStart, slotFrom } from './blocks';
import { spaceBetween } from './footprints';

/** A float's bits sort as an integer, so a slot can ride in the low bits of a squared distance. */
export const SLOT_BITS = 511;
/** The bits of 2⁵⁶ as a float: more than any squared distance on a table, and less than that of an empty slot. */
const FAR_KEY = (127 + 56) << 23;
export const NOBODY = i32.MAX_VALUE;
/** Loaded, since V8 would build a constant afresh at each turn of a loop. */
const MASKS = memory.data<i32>([~SLOT_BITS, ~SLOT_BITS, ~SLOT_BITS, ~SLOT_BITS, NOBODY, NOBODY, NOBODY, NOBODY], 16);

/** How far apart the centres of two figures are when their bases touch. */
// @inline
export function spanOf(one: Figure, other: Figure): f32 {
  return one.radius + other.radius;
}

/** The same with any of a side, as a search measures it. */
// @inline
export function spanTo(figure: Figure, side: Side): f32 {
  return figure.radius + side.radius;
}

function gapOfFormations(one: Formation, other: Formation): f32 {
  // One that has just been destroyed is measured where it stood.
  if (one.side !== other.side && one.gapTo(other) < FAR) return one.gapTo(other);
  return one === other ? 0 : greater(0, spaceBetween(one, other));
}

/** Between the edges of their bases, or of their formations. */
// @inline
export function gapBetween(one: Figure, other: Figure): f32 {
  if (has(Trait.Formations)) return gapOfFormations(one.formation, other.formation);
  const apart = lengthOf(one.x - other.x, one.y - other.y);
  return has(Trait.Bases) ? greater(0, apart - spanOf(one, other)) : apart;
}

// @inline
function squares(side: Side, slot: i32, x: v128, y: v128): v128 {
  const squares = squaresOf(f32x4.sub(side.xs.lanes(slot), x), f32x4.sub(side.ys.lanes(slot), y));
  return has(Trait.Sizes) ? asIfUsual(squares, side.excesses.lanes(slot)) : squares;
}

// @inline
export function withoutSlots(square: v128): v128 {
  return v128.and(square, v128.load(MASKS));
}

/** Keys order a side's figures by distance, then by slot. */
// @inline
export function keysOf(square: v128, slot: i32): v128 {
  return v128.or(withoutSlots(square), counting.lanes(slot));
}

/** Any figure with a lesser key than this is nearer than `distance`. */
// @inline
export function firstKeyAt(distance: f32): i32 {
  return reinterpret<i32>(distance * distance) & ~SLOT_BITS;
}

/** The least of some keys that is above `after`, or `NOBODY`. Their array has room for four more. */
// @inline
export function nextAmong(keys: Numbers<i32>, count: i32, after: i32): i32 {
  const wanted = i32x4.splat(after + 1);
  let least = v128.load(MASKS, 16);
  keys.setLanes(count, least);
  for (let at = 0; at < count; at += 4) least = i32x4.min_u(least, i32x4.sub(keys.lanes(at), wanted));
  const key = <u32>leastLane(least) + <u32>(after + 1);
  return key < <u32>FAR_KEY ? key : NOBODY;
}

/** Less the least that is wanted, the keys before it wrap round to be the greatest. */
// @inline
function leastKeysOf(side: Side, slot: i32, xs: v128, ys: v128, wanted: v128): v128 {
  const some = keysOf(squares(side.from(slot), 0, xs, ys), slot);
  const more = keysOf(squares(side.from(slot), 4, xs, ys), slot + 4);
  return i32x4.min_u(i32x4.sub(some, wanted), i32x4.sub(more, wanted));
}

// @inline
export function scanKeys(side: Side, among: u64, x: f32, y: f32, after: i32): i32 {
  const xs = f32x4.splat(x);
  const ys = f32x4.splat(y);
  const wanted = i32x4.splat(after + 1);
  // Without this start, the first key would follow the last when no slot that is read is empty.
  let least = v128.load(MASKS, 16);
  if (!has(Trait.LongRanks))
    least = i32x4.min_u(least, i32x4.min_u(leastKeysOf(side, 0, xs, ys, wanted), leastKeysOf(side, 8, xs, ys, wanted)));
  for (let slot = loopStart(among), end = side.figures.length; slot < end; slot = slotFrom(among, slot + 8))
    least = i32x4.min_u(least, leastKeysOf(side, slot, xs, ys, wanted));
  const key = <u32>leastLane(least) + <u32>(after + 1);
  return key < <u32>FAR_KEY ? key : NOBODY;
}

/** The key after another, or the first after −1, among some blocks. */
export function nextKey(side: Side, blocks: u64, x: f32, y: f32, after: i32): i32 {
  return scanKeys(side, blocks, x, y, after);
}

// @inline
export function figureAt(side: Side, key: i32): Figure {
  return side.figures[key & SLOT_BITS];
}

/** In lanes of 16 bits. */
// @inline
function eightWithin(block: Side, xs: v128, ys: v128, limit: v128): v128 {
  return i16x8.narrow_i32x4_s(f32x4.le(squares(block, 0, xs, ys), limit), f32x4.le(squares(block, 4, xs, ys), limit));
}

// @inline
function bitsOf(eight: v128, more: v128): i32 {
  return i8x16.bitmask(i8x16.narrow_i16x8_s(eight, more));
}

/** A bit for each slot of a side of no more than 64 whose squared distance from a point is within a limit. */
// @inline
export function slotsWithin(side: Side, x: f32, y: f32, limit: v128): u64 {
  const xs = f32x4.splat(x);
  const ys = f32x4.splat(y);
  let found = <u64>(<u32>bitsOf(eightWithin(side, xs, ys, limit), eightWithin(side.from(8), xs, ys, limit)));
  for (let slot = 16, end = side.figures.length; slot < end; slot += 8)
    found |= (<u64>(<u32>bitsOf(eightWithin(side.from(slot), xs, ys, limit), i32x4.splat(0)))) << slot;
  return found;
}

/** The slots that `listWithin` has found. */
export const listed = changetype<Numbers<i32>>(memory.data(4 * 512, 16));

/** The same for a side of any size, among some blocks and leaving out one slot. Gives their number. */
function listWithin(side: Side, among: u64, x: f32, y: f32, square: f32, but: i32): i32 {
  const limit = f32x4.splat(square);
  const xs = f32x4.splat(x);
  const ys = f32x4.splat(y);
  let count = 0;
  let slot = slotFrom(among, 0);
  for (const end = side.figures.length; slot < end; slot = slotFrom(among, slot + 8)) {
    const eight = bitsOf(eightWithin(side.from(slot), xs, ys, limit), i32x4.splat(0));
    const found = eight & ~((<i32>(<u32>(but - slot) < 8)) << (but - slot));
    listed.setLanes(count, placesOf(found & 15, slot));
    listed.setLanes(count + popcnt(found & 15), placesOf(found >> 4, slot + 4));
    count += popcnt(found);
  }
  return count;
}

/**
 * Those but one whose squared distance from a point is within a limit, and so within `radius`. A crowd is a set of slots, or
 * with long ranks so many of `listed`. Either way it is 0 if there is nobody.
 */
// @inline
export function crowdOf(side: Side, x: f32, y: f32, radius: f32, limit: v128, but: i32 = -1): u64 {
  if (!has(Trait.LongRanks)) return slotsWithin(side, x, y, limit) & ~((<u64>(but >= 0)) << but);
  return listWithin(side, blocksNear(side, x, y, radius), x, y, f32x4.extract_lane(limit, 0), but);
}

/** Round a figure that would stand at a point, for a limit that is no more than contact. */
// @inline
export function crowdAt(side: Side, figure: Figure, x: f32, y: f32, limit: v128, but: i32 = -1): u64 {
  return crowdOf(side, x, y, has(Trait.LongRanks) ? spanTo(figure, side) + board.contact : 0, limit, but);
}

/** The slot of one of a crowd. With long ranks it is the last. */
// @inline
export function oneOf(crowd: u64): i32 {
  return has(Trait.LongRanks) ? listed[<i32>crowd - 1] : <i32>ctz(crowd);
}

// @inline
export function restOf(crowd: u64): u64 {
  return has(Trait.LongRanks) ? crowd - 1 : crowd & (crowd - 1);
}

/** Adds those whose centres are within `radius` of a point, in slot order. */
export function gatherWithin(side: Side, x: f32, y: f32, radius: f32, into: List<Figure>): List<Figure> {
  const count = listWithin(side, blocksNear(side, x, y, radius), x, y, lesser(radius * radius, FAR * FAR * 0.25), -1);
  for (let index = 0; index < count; index++) into.push(side.figures[listed[index]]);
  return into;
}

/** Adds those of a side whose bases, or formations, are within a gap of a figure's. */
export function gatherNear(side: Side, figure: Figure, gap: f32, into: List<Figure>): void {
  if (!has(Trait.Formations)) gatherWithin(side, figure.x, figure.y, gap + spanTo(figure, side), into);
  for (let index = 0; has(Trait.Formations) && index < side.line.length; index++) {
    const formation = side.line[index];
    if (!formation.isPresent || gapOfFormations(figure.formation, formation) > gap) continue;
    for (let place = 0; place < formation.living; place++) into.push(formation.members[place]);
  }
}

// @inline
function leastKeysWith(side: Side, slot: i32, xs: v128, ys: v128, body: v128): v128 {
  const block = side.from(slot);
  const some = v128.or(keysOf(squares(block, 0, xs, ys), slot), i32x4.ne(block.bodyOfSlot.lanes(0), body));
  const more = v128.or(keysOf(squares(block, 4, xs, ys), slot + 4), i32x4.ne(block.bodyOfSlot.lanes(4), body));
  return i32x4.min_u(some, more);
}

/** The slot of the nearest figure of a body, among some blocks; or `NOBODY`. */
// @inline
export function nearestOf(body: Body, side: Side, among: u64, x: f32, y: f32): i32 {
  const xs = f32x4.splat(x);
  const ys = f32x4.splat(y);
  const wanted = i32x4.splat(changetype<i32>(body));
  let least = has(Trait.LongRanks)
    ? v128.load(MASKS, 16)
    : i32x4.min_u(leastKeysWith(side, 0, xs, ys, wanted), leastKeysWith(side, 8, xs, ys, wanted));
  for (let slot = loopStart(among), end = side.figures.length; slot < end; slot = slotFrom(among, slot + 8))
    least = i32x4.min_u(least, leastKeysWith(side, slot, xs, ys, wanted));
  const key = leastLane(least);
  return select(key & SLOT_BITS, NOBODY, <u32>key < <u32>FAR_KEY);
}
