/** Pairs of lists in flat arrays, since a search goes through them thousands of times. */
import { memoized } from '../../base/maps.ts';
import { luckOf, meritOf, surpriseOf, varianceOf } from '../clusters.ts';
import type { Evidence, Worths } from './model.ts';

export interface Packed {
  /** Where each list's entries start: a pair's first list, its second, and so on, and then the end. */
  starts: Int32Array;
  kinds: Int32Array;
  counts: Float64Array;
  scores: Float64Array;
  trials: Float64Array;
  lucks: Float64Array;
  /** The sum of the variances of their win rates. */
  noise: number;
}

export const packed = memoized(({ pairs }: Evidence): Packed => {
  const lists = pairs.flatMap(({ a, b }) => [a, b]);
  const starts = new Int32Array(lists.length + 1);
  for (const [at, list] of lists.entries()) starts[at + 1] = starts[at] + list.length / 2;
  const [kinds, counts] = [new Int32Array(starts[lists.length]), new Float64Array(starts[lists.length])];
  for (const [at, list] of lists.entries()) {
    for (let entry = 0; entry < list.length; entry += 2) {
      kinds[starts[at] + entry / 2] = list[entry];
      counts[starts[at] + entry / 2] = list[entry + 1];
    }
  }
  const [scores, trials] = (['score', 'trials'] as const).map((key) => Float64Array.from(pairs, (pair) => pair[key]));
  const noise = pairs.reduce((sum, pair) => sum + varianceOf(pair), 0);
  return { starts, kinds, counts, scores, trials, lucks: Float64Array.from(pairs, luckOf), noise };
});

/** What a formula makes of every pair. */
export interface Forecast {
  likelihood: number;
  /** Summed over the pairs: the squared gap in win rate, the squared gap in score, and the variance that dice would give that. */
  misfit: number;
  scatter: number;
  weight: number;
  /** For each pair: the log of the ratio of its worths, and its part of `weight`. */
  leads: Float64Array;
  weights: Float64Array;
  /** For each entry: how its pair's log odds move with the worth of its kind. */
  rates: Float64Array;
  /** Of the likelihood: in the worth of each kind, and last in the steepness. */
  gradient: Float64Array;
}

export function forecastOf(steepness: number, worths: Float64Array, pairs: Packed): Forecast {
  const { starts, kinds, counts, scores, trials, lucks } = pairs;
  const [leads, weights] = [new Float64Array(scores.length), new Float64Array(scores.length)];
  const [rates, gradient] = [new Float64Array(kinds.length), new Float64Array(worths.length + 1)];
  const sums = new Float64Array(4);
  for (let pair = 0; pair < scores.length; pair++) {
    const middle = starts[2 * pair + 1];
    const end = starts[2 * pair + 2];
    let ours = 0;
    let theirs = 0;
    for (let at = starts[2 * pair]; at < middle; at++) ours += counts[at] * worths[kinds[at]];
    for (let at = middle; at < end; at++) theirs += counts[at] * worths[kinds[at]];
    leads[pair] = Math.log(ours / theirs);
    const odds = steepness * leads[pair];
    const chance = 1 / (1 + Math.exp(-odds));
    const surprise = surpriseOf(scores[pair], trials[pair], lucks[pair], chance);
    weights[pair] = trials[pair] * chance * (1 - chance);
    sums[0] += meritOf(scores[pair], trials[pair], lucks[pair], odds);
    sums[1] += ((scores[pair] - lucks[pair]) / trials[pair] - chance) ** 2;
    sums[2] += surprise * surprise;
    sums[3] += weights[pair];
    gradient[worths.length] += surprise * leads[pair];
    for (let at = starts[2 * pair]; at < end; at++) {
      rates[at] = (counts[at] * steepness) / (at < middle ? ours : -theirs);
      gradient[kinds[at]] += surprise * rates[at];
    }
  }
  const [likelihood, misfit, scatter, weight] = sums;
  return { likelihood, misfit, scatter, weight, leads, weights, rates, gradient };
}

/** Fills `slopes` with how a pair's log odds move with each of the formula's values, and last with the steepness. */
export function slopesOf(pair: number, slopes: Float64Array, worths: Worths, forecast: Forecast, pairs: Packed): void {
  const width = slopes.length - 1;
  const ofKinds = worths.slopes;
  slopes.fill(0);
  slopes[width] = forecast.leads[pair];
  for (let at = pairs.starts[2 * pair]; at < pairs.starts[2 * pair + 2]; at++) {
    const row = pairs.kinds[at] * width;
    const rate = forecast.rates[at];
    for (let value = 0; value < width; value++) slopes[value] += rate * ofKinds[row + value];
  }
}
