/** Seeded random numbers for the host: one lane of the kernel's generator, xoshiro128++. */

/** Gives a number from 0 up to, but not including, 1. */
export type Random = () => number;

const GOLDEN = 0x9e3779b97f4a7c15n;
const wrapped = (value: bigint): bigint => BigInt.asUintN(64, value);
const rotated = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));

/** SplitMix64's output function. */
function scramble(value: bigint): bigint {
  let mixed = wrapped(value);
  mixed = wrapped((mixed ^ (mixed >> 30n)) * 0xbf58476d1ce4e5b9n);
  mixed = wrapped((mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
  return mixed ^ (mixed >> 31n);
}

/** Each list of whole numbers names a stream of its own. */
export function randomFrom(...keys: number[]): Random {
  const start = keys.reduce((state, key) => scramble(state + GOLDEN + BigInt(key)), 0n);
  return generator([1n, 2n, 3n, 4n].map((step) => Number(scramble(start + step * GOLDEN) >> 32n) | 0));
}

/** A stream of its own, so that however much is drawn from it, what follows in `parent` is the same. */
export const fork = (parent: Random): Random => generator([0, 1, 2, 3].map(() => stirred(parent() * 2 ** 32)));

/** Quicker to start than `randomFrom`, for a word that is random already. */
export const randomFromWord = (word: number): Random =>
  generator([1, 2, 3, 4].map((step) => stirred(word + Math.imul(step, 0x9e3779b9))));

/** MurmurHash3's finalizer. */
function stirred(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

function generator([s0, s1, s2, s3]: number[]): Random {
  return () => {
    const output = (rotated((s0 + s3) | 0, 7) + s0) >>> 0;
    const shifted = s1 << 9;
    s2 ^= s0;
    s3 ^= s1;
    s1 ^= s2;
    s0 ^= s3;
    s2 ^= shifted;
    s3 = rotated(s3, 11);
    return output / 2 ** 32;
  };
}

/** Box and Muller's transform. */
export const normal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
