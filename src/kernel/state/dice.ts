/** xoshiro128++ (Blackman and Vigna, 2019), one generator to each of four lanes, seeded through SplitMix64. */
import { type Numbers, single } from '../layout/memory';

const BLOCK = 64;

/** Word by word, then lane by lane. */
export const generator = changetype<Numbers<u32>>(memory.data(4 * 16, 16));
const block = changetype<Numbers<i32>>(memory.data(4 * BLOCK, 16));

@unmanaged
class Supply {
  /** The next of the dice in hand, and the place after the last. */
  next: Numbers<i32>;
  end: Numbers<i32>;
  /** How many dice were made after those in hand had run out. */
  made: i32;
}

const supply = single<Supply>();

// @inline
function rotated(lanes: v128, bits: i32): v128 {
  return v128.or(i32x4.shl(lanes, bits), i32x4.shr_u(lanes, 32 - bits));
}

/** Fills an array, whose length is a multiple of 4, with the lanes' outputs in turn. */
export function fillRandom(into: Numbers<i32>, length: i32): void {
  let s0 = generator.lanes(0);
  let s1 = generator.lanes(4);
  let s2 = generator.lanes(8);
  let s3 = generator.lanes(12);
  for (let at = 0; at < length; at += 4) {
    into.setLanes(at, i32x4.add(rotated(i32x4.add(s0, s3), 7), s0));
    const shifted = i32x4.shl(s1, 9);
    s2 = v128.xor(s2, s0);
    s3 = v128.xor(s3, s1);
    s1 = v128.xor(s1, s2);
    s0 = v128.xor(s0, s3);
    s2 = v128.xor(s2, shifted);
    s3 = rotated(s3, 11);
  }
  generator.setLanes(0, s0);
  generator.setLanes(4, s1);
  generator.setLanes(8, s2);
  generator.setLanes(12, s3);
}

/** The linter reads this file as TypeScript, which has no 64-bit literals. */
// @inline
function join(high: u32, low: u32): u64 {
  return ((<u64>high) << 32) | low;
}

// @inline
export const GOLDEN: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

// @inline
function scramble(value: u64): u64 {
  let mixed = (value ^ (value >> 30)) * join(0xbf58476d, 0x1ce4e5b9);
  mixed = (mixed ^ (mixed >> 27)) * join(0x94d049bb, 0x133111eb);
  return mixed ^ (mixed >> 31);
}

export enum Stream {
  Ground,
  Deployment,
  Play,
  Duels,
  /** No duel has these, nor any battle a duel's. */
  Conditions = Duels,
}

/** Each trial, and each stream within it, has dice of its own that depend on nothing else. */
export function seedRandom(seed: u32, trial: u64, stream: Stream): void {
  let state = scramble(scramble(<u64>seed + GOLDEN) + (trial << 2) + <u64>stream);
  for (let word = 0; word < 16; word += 2) {
    state += GOLDEN;
    const pair = scramble(state);
    generator[word] = <u32>pair;
    generator[word + 1] = <u32>(pair >> 32);
  }
  scriptDice(block, 0);
}

/** These are the next to be rolled. Only tests give any. */
export function scriptDice(dice: Numbers<i32>, count: i32): void {
  supply.next = dice;
  supply.end = dice.from(count);
  supply.made = 0;
}

/** Of those that were scripted. It is below 0 if more were rolled. */
export function diceLeft(): i32 {
  return ((changetype<i32>(supply.end) - changetype<i32>(supply.next)) >> 2) - supply.made;
}

function restock(): void {
  fillRandom(block, BLOCK);
  supply.next = block;
  supply.end = block.from(BLOCK);
  supply.made += BLOCK;
}

/** The next die, which stays unused. */
// @inline
export function peekAtDie(): i32 {
  if (supply.next === supply.end) restock();
  return supply.next[0];
}

// @inline
export function random(): i32 {
  if (supply.next === supply.end) restock();
  const next = supply.next;
  supply.next = next.from(1);
  return next[0];
}

/** From 0 to `bound` − 1. The bias is under `bound` in 2³². */
// @inline
export function randomBelow(bound: i32): i32 {
  // The mask, not a cast: the optimizer folds a cast into a load that keeps the sign.
  return <i32>(((<u64>random() & u32.MAX_VALUE) * <u64>bound) >> 32);
}

// @inline
export function randomFraction(): f32 {
  return <f32>(random() >>> 8) / <f32>(1 << 24);
}
