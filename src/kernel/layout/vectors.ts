/** Sums on four numbers at once, with short names. A mask has all ones in the lanes where it holds. */

// @inline
export function all(value: f32): v128 {
  return f32x4.splat(value);
}

// @inline
export function plus(one: v128, other: v128): v128 {
  return f32x4.add(one, other);
}

// @inline
export function minus(one: v128, other: v128): v128 {
  return f32x4.sub(one, other);
}

// @inline
export function times(one: v128, other: v128): v128 {
  return f32x4.mul(one, other);
}

// @inline
export function over(one: v128, other: v128): v128 {
  return f32x4.div(one, other);
}

// @inline
export function scaled(lanes: v128, factor: f32): v128 {
  return f32x4.mul(lanes, f32x4.splat(factor));
}

// @inline
export function added(lanes: v128, amount: f32): v128 {
  return f32x4.add(lanes, f32x4.splat(amount));
}

/** The sum of two products. */
// @inline
export function dot(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), f32x4.mul(c, d));
}

// @inline
export function least(one: v128, other: v128): v128 {
  return f32x4.pmin(one, other);
}

// @inline
export function most(one: v128, other: v128): v128 {
  return f32x4.pmax(one, other);
}

/** What is below 0, or not a number, becomes 0. */
// @inline
export function positive(lanes: v128): v128 {
  return f32x4.pmax(f32x4.splat(0), lanes);
}

// @inline
export function above(one: v128, other: v128): v128 {
  return f32x4.gt(one, other);
}

// @inline
export function upTo(one: v128, other: v128): v128 {
  return f32x4.le(one, other);
}

// @inline
export function maskOf(holds: bool): v128 {
  return i32x4.splat(-(<i32>holds));
}

/** It is 0 where the mask doesn't hold. */
// @inline
export function where(mask: v128, lanes: v128): v128 {
  return v128.and(mask, lanes);
}

// @inline
export function unless(mask: v128, lanes: v128): v128 {
  return v128.andnot(lanes, mask);
}

// @inline
export function pick(mask: v128, one: v128, other: v128): v128 {
  return v128.bitselect(one, other, mask);
}

// @inline
export function any(mask: v128): bool {
  return v128.any_true(mask);
}

/** The mask of the first `count` lanes. */
// @inline
export function firstLanes(count: i32): v128 {
  return i32x4.lt_s(v128.load(LANES), i32x4.splat(count));
}

const LANES = memory.data<i32>([0, 1, 2, 3], 16);

// @inline
function swapHalves(lanes: v128): v128 {
  return f32x4.shuffle(lanes, lanes, 2, 3, 0, 1);
}

// @inline
function swapNeighbours(lanes: v128): v128 {
  return f32x4.shuffle(lanes, lanes, 1, 0, 3, 2);
}

// @inline
export function sumOfLanes(lanes: v128): f32 {
  const pairs = plus(lanes, swapHalves(lanes));
  return f32x4.extract_lane(plus(pairs, swapNeighbours(pairs)), 0);
}

// @inline
export function productOfLanes(lanes: v128): f32 {
  const pairs = times(lanes, swapHalves(lanes));
  return f32x4.extract_lane(times(pairs, swapNeighbours(pairs)), 0);
}

/** These two give it in every lane. */
// @inline
export function spreadMost(lanes: v128): v128 {
  const pairs = most(lanes, swapHalves(lanes));
  return most(pairs, swapNeighbours(pairs));
}

// @inline
export function spreadLeast(lanes: v128): v128 {
  const pairs = least(lanes, swapHalves(lanes));
  return least(pairs, swapNeighbours(pairs));
}

// @inline
export function mostOfLanes(lanes: v128): f32 {
  return f32x4.extract_lane(spreadMost(lanes), 0);
}

/** The first lane that has the most. */
// @inline
export function bestLane(lanes: v128): i32 {
  return ctz(i32x4.bitmask(f32x4.eq(lanes, spreadMost(lanes))));
}

/** The numbers at four addresses, `offset` bytes on. */
// @inline
export function gather(addresses: v128, offset: usize = 0): v128 {
  let lanes = v128.load32_zero(<usize>i32x4.extract_lane(addresses, 0) + offset);
  lanes = v128.load32_lane(<usize>i32x4.extract_lane(addresses, 1) + offset, lanes, 1);
  lanes = v128.load32_lane(<usize>i32x4.extract_lane(addresses, 2) + offset, lanes, 2);
  return v128.load32_lane(<usize>i32x4.extract_lane(addresses, 3) + offset, lanes, 3);
}

/** Turns four fields in a row of each of four records into four vectors, one for each field. */
// @inline
export function transpose(into: usize, a: usize, b: usize, c: usize, d: usize): void {
  const lowFirst = f32x4.shuffle(v128.load(a), v128.load(b), 0, 4, 1, 5);
  const highFirst = f32x4.shuffle(v128.load(a), v128.load(b), 2, 6, 3, 7);
  const lowLast = f32x4.shuffle(v128.load(c), v128.load(d), 0, 4, 1, 5);
  const highLast = f32x4.shuffle(v128.load(c), v128.load(d), 2, 6, 3, 7);
  v128.store(into, i64x2.shuffle(lowFirst, lowLast, 0, 2));
  v128.store(into, i64x2.shuffle(lowFirst, lowLast, 1, 3), 16);
  v128.store(into, i64x2.shuffle(highFirst, highLast, 0, 2), 32);
  v128.store(into, i64x2.shuffle(highFirst, highLast, 1, 3), 48);
}
