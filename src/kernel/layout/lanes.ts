/**
 * Arithmetic without branches. A branch that the processor guesses wrongly costs as much as fifty instructions, and V8
 * compiles `min`, `max` and `select` on floats to branches.
 */
import { Trait } from './codes';
import type { Numbers } from './memory';
import { has } from './traits';

/** It is added to a divisor that may be 0. */
export const TINY: f32 = 1e-9;

// @inline
export function lesser(one: f32, other: f32): f32 {
  return f32x4.extract_lane(f32x4.pmin(f32x4.splat(one), f32x4.splat(other)), 0);
}

// @inline
export function greater(one: f32, other: f32): f32 {
  return f32x4.extract_lane(f32x4.pmax(f32x4.splat(one), f32x4.splat(other)), 0);
}

// @inline
export function clamped(value: f32, least: f32, most: f32): f32 {
  return f32x4.extract_lane(f32x4.pmin(f32x4.pmax(f32x4.splat(value), f32x4.splat(least)), f32x4.splat(most)), 0);
}

/** Rounds down a number from 0 to 2²². Added to 2²³, a whole number is the low bits of the sum. */
// @inline
export function wholeOf(value: f32): i32 {
  return reinterpret<i32>(floor(value) + <f32>(1 << 23)) & ((1 << 23) - 1);
}

// @inline
export function both(one: bool, other: bool): bool {
  return (<i32>one & <i32>other) !== 0;
}

/** `which` is 1 or 0. V8 would branch on a `select` of floats. */
// @inline
export function either(which: i32, one: f32, other: f32): f32 {
  const bits = reinterpret<i32>(other);
  return reinterpret<f32>(bits ^ ((bits ^ reinterpret<i32>(one)) & -which));
}

/** On a grid, a diagonal is one square. */
// @inline
export function lengthOf(dx: f32, dy: f32): f32 {
  return has(Trait.Grid) ? greater(abs(dx), abs(dy)) : sqrt(dx * dx + dy * dy);
}

// @inline
export function squaresOf(dx: v128, dy: v128): v128 {
  const across = f32x4.mul(dx, dx);
  const along = f32x4.mul(dy, dy);
  return has(Trait.Grid) ? f32x4.pmax(across, along) : f32x4.add(across, along);
}

/** Squared distances to the centres of some figures, as they would be to usual bases whose nearest edges were where theirs are. */
// @inline
export function asIfUsual(squares: v128, excesses: v128): v128 {
  if (!has(Trait.Sizes)) return squares;
  const lengths = f32x4.pmax(f32x4.sub(f32x4.sqrt(squares), excesses), f32x4.splat(0));
  return v128.bitselect(squares, f32x4.mul(lengths, lengths), f32x4.eq(excesses, f32x4.splat(0)));
}

// @inline
export function lengthsOf(dx: v128, dy: v128): v128 {
  return has(Trait.Grid) ? f32x4.pmax(f32x4.abs(dx), f32x4.abs(dy)) : f32x4.sqrt(squaresOf(dx, dy));
}

/** How far each of four stretches of an axis is from one other. It is below zero where they overlap. */
// @inline
export function spacesBetween(starts: v128, ends: v128, from: f32, to: f32): v128 {
  return f32x4.pmax(f32x4.sub(starts, f32x4.splat(to)), f32x4.sub(f32x4.splat(from), ends));
}

/** Whether each of four stretches of an axis touches another. */
// @inline
export function overlaps(starts: v128, ends: v128, from: v128, to: v128): v128 {
  return v128.and(f32x4.le(starts, to), f32x4.ge(ends, from));
}

/** Taken as having no sign. */
// @inline
export function leastLane(lanes: v128): i32 {
  const pairs = i32x4.min_u(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.min_u(pairs, i32x4.shuffle(pairs, pairs, 1, 0, 3, 2)), 0);
}

// @inline
export function anyLane(lanes: v128): i32 {
  const pairs = v128.or(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(v128.or(pairs, i32x4.shuffle(pairs, pairs, 1, 0, 3, 2)), 0);
}

/** 0, 1, 2 and so on. Loaded, since V8 would build a constant afresh at each turn of a loop. */
export const counting = changetype<Numbers<i32>>(memory.data(4 * 512, 16));
for (let number = 0; number < 512; number++) counting[number] = number;

const places = changetype<Numbers<i32>>(memory.data(16 * 16, 16));
const packings = changetype<Numbers<i32>>(memory.data(16 * 16, 16));
for (let set = 0; set < 16; set++) {
  for (let lane = 0, to = 0; lane < 4; lane++) {
    if (!(set & (1 << lane))) continue;
    places[4 * set + to] = lane;
    packings[4 * set + to++] = 0x03020100 + 0x04040404 * lane;
  }
}

/** The numbers of the lanes whose bits are in `set`, counted from `first`, at the left. */
// @inline
export function placesOf(set: i32, first: i32): v128 {
  return i32x4.add(places.lanes(4 * set), counting.everyLane(first));
}

/** Moves the lanes whose bits are in `set` to the left. */
// @inline
export function packed(lanes: v128, set: i32): v128 {
  return v128.swizzle(lanes, packings.lanes(4 * set));
}

const ONES = memory.data<f32>([1, 1, 1, 1], 16);

// @inline
export function ones(): v128 {
  return v128.load(ONES);
}

/** In the first two lanes. */
// @inline
export function pairOf(x: f32, y: f32): v128 {
  return f32x4.replace_lane(f32x4.splat(x), 1, y);
}

// @inline
export function xOf(point: v128): f32 {
  return f32x4.extract_lane(point, 0);
}

// @inline
export function yOf(point: v128): f32 {
  return f32x4.extract_lane(point, 1);
}

/** What a search gives if it finds no point. */
// @inline
export function nowhere(): v128 {
  return f32x4.splat(NaN);
}

// @inline
export function isSomewhere(point: v128): bool {
  return !Number.isNaN(xOf(point));
}
