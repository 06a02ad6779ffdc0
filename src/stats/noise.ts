/**
 * Where an estimate's noise came from. Evidence is dealt into blocks by its number, and evidence with the same number
 * has the same dice. Setting two estimates' blocks side by side then shows how much of their noise they share.
 */
import type { Estimate } from './intervals.ts';

/** The kernel's `Most.Blocks` must be the same. */
export const BLOCKS = 128;

export interface Noise {
  /** How far each block moved the estimate. Together they come to nothing. */
  blocks: number[];
  /** The blocks that hold any evidence. */
  used: number;
  /** How far one more piece of evidence could move it. */
  stray: number;
}

/** Kept beside the estimates, so that results stay plain data. */
const traces = new WeakMap<Estimate, Noise>();

export function traced(estimate: Estimate, noise: Noise | undefined): Estimate {
  if (noise) traces.set(estimate, noise);
  return estimate;
}

export const noiseOf = (estimate: Estimate): Noise | undefined => traces.get(estimate);

/** Of a mean, from parts that each give their number, their sum and their count. `span` is how far one value can stray. */
export function noiseOfMean(parts: number[][], span: number): Noise {
  const [total, count] = [1, 2].map((column) => parts.reduce((all, part) => all + part[column], 0));
  const blocks = Array<number>(BLOCKS).fill(0);
  for (const [number, sum, own] of parts) blocks[number % BLOCKS] += (sum - (own * total) / count) / count;
  return { blocks, used: Math.min(BLOCKS, parts.length), stray: span / count };
}

/** Of a weighted sum of estimates; or with slopes for weights, of any smooth function of them (the delta method). */
export function noiseOfSum(terms: [weight: number, estimate: Estimate][]): Noise | undefined {
  const sum: Noise = { blocks: Array<number>(BLOCKS).fill(0), used: BLOCKS, stray: 0 };
  for (const [weight, estimate] of terms) {
    const noise = noiseOf(estimate);
    if (!noise) return undefined;
    for (const [block, push] of noise.blocks.entries()) sum.blocks[block] += weight * push;
    sum.used = Math.min(sum.used, noise.used);
    sum.stray = Math.max(sum.stray, Math.abs(weight) * noise.stray);
  }
  return sum;
}

/** The mean of independent estimates, each side of its interval from that side of theirs (Newcombe, 1998). */
export function meanOfEstimates(estimates: Estimate[]): Estimate {
  const value = estimates.reduce((sum, each) => sum + each.value, 0) / estimates.length;
  const reach = (end: 'low' | 'high'): number =>
    Math.hypot(...estimates.map((each) => each[end] - each.value)) / estimates.length;
  const noise = noiseOfSum(estimates.map((each) => [1 / estimates.length, each]));
  return traced({ value, low: value - reach('low'), high: value + reach('high') }, noise);
}
