/**
 * A search takes a side's slots in blocks of eight. Those who deploy together mostly stay together, so in a large battle
 * each block has a box round it, and a search takes only the blocks whose boxes come near.
 */
import { Trait } from '../layout/codes';
import { greater, lesser, overlaps } from '../layout/lanes';
import type { Numbers } from '../layout/memory';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import type { Boxes, Side } from '../state/figures';

/** With no more figures than this, it is quicker to take them all. */
const FEW_FIGURES = 64;
// @inline
export const ALL_BLOCKS = u64.MAX_VALUE;

// @inline
export function isLarge(side: Side): bool {
  return has(Trait.Crowds) && side.figures.length > FEW_FIGURES;
}

/** The first slot of the first of a set of blocks, from a slot on. It is past any side's last if there is none. */
// @inline
export function slotFrom(blocks: u64, slot: i32): i32 {
  return has(Trait.Crowds) ? (<i32>ctz(blocks & (ALL_BLOCKS << (slot >> 3)))) << 3 : slot;
}

/**
 * Where ranks are short, a search takes two blocks at once, whether or not they are in use, since the processor can't guess
 * where a short loop ends. This is the slot at which its loop then begins.
 */
// @inline
export function loopStart(blocks: u64): i32 {
  return has(Trait.LongRanks) ? slotFrom(blocks, 0) : 16;
}

// @inline
export function leastOf(values: Numbers<f32>, first: i32): f32 {
  const four = f32x4.pmin(values.lanes(first), values.lanes(first + 4));
  const two = f32x4.pmin(four, f32x4.shuffle(four, four, 2, 3, 0, 1));
  return lesser(f32x4.extract_lane(two, 0), f32x4.extract_lane(two, 1));
}

// @inline
export function mostOf(values: Numbers<f32>, first: i32): f32 {
  const four = f32x4.pmax(values.lanes(first), values.lanes(first + 4));
  const two = f32x4.pmax(four, f32x4.shuffle(four, four, 2, 3, 0, 1));
  return greater(f32x4.extract_lane(two, 0), f32x4.extract_lane(two, 1));
}

// @inline
function areMet(boxes: Boxes, first: i32, west: v128, east: v128, south: v128, north: v128): v128 {
  const across = overlaps(boxes.lefts.lanes(first), boxes.rights.lanes(first), west, east);
  return v128.and(across, overlaps(boxes.bottoms.lanes(first), boxes.tops.lanes(first), south, north));
}

/** The blocks of a large side whose boxes come within `radius` of another box along both axes. */
export function blocksNearBox(side: Side, left: f32, right: f32, bottom: f32, top: f32, radius: f32): u64 {
  const boxes = side.boxes;
  const reach = radius + board.tolerance + (has(Trait.Sizes) ? side.excess : 0);
  const west = f32x4.splat(left - reach);
  const east = f32x4.splat(right + reach);
  const south = f32x4.splat(bottom - reach);
  const north = f32x4.splat(top + reach);
  let near: u64 = 0;
  let block = ((side.figures.length - 1) >> 3) & ~15;
  do {
    const at = boxes.from(block);
    const some = i16x8.narrow_i32x4_s(areMet(at, 0, west, east, south, north), areMet(at, 4, west, east, south, north));
    const more = i16x8.narrow_i32x4_s(
      areMet(at, 8, west, east, south, north),
      areMet(at, 12, west, east, south, north),
    );
    near = (near << 16) | <u32>i8x16.bitmask(i8x16.narrow_i16x8_s(some, more));
    block -= 16;
  } while (block >= 0);
  return near;
}

/** The blocks in which a centre may be within `radius` of a point. */
// @inline
export function blocksNear(side: Side, x: f32, y: f32, radius: f32): u64 {
  return isLarge(side) ? blocksNearBox(side, x, x, y, y, radius) : ALL_BLOCKS;
}
