/** Estimates from pairs of lists. The battles of one pair are not independent evidence, so each pair counts once. */
import { around, type Estimate, halfWidth, meanFromSums, scoreRate, standardErrorOf, wilson } from './intervals.ts';
import { noiseOf, noiseOfMean, noiseOfSum, traced } from './noise.ts';
import { sum } from './sums.ts';

/** At even odds, a battle with its luck taken off counts for at most so many plain ones. */
const MOST_GAIN = 4;
const FEWEST_UPSETS = 10;

/** The battles of one pair: a win scores 1 and a draw a half. */
export interface Sample {
  trials: number;
  score: number;
  squares: number;
  /** If its battles were of several kinds, in equal numbers: those of each. */
  parts?: Sample[];
  /** Only if it was measured, and not beside `parts`, which have their own. `squaresLeft` is of each battle's score less its luck. */
  luck?: { sum: number; squaresLeft: number };
}

/** Without whatever else an object holds. */
export const sampleOf = ({ trials, score, squares, luck, parts }: Sample): Sample => ({
  trials,
  score,
  squares,
  luck,
  parts: parts?.map(sampleOf),
});

/** The part of a pair's score that was luck. Its mean is 0. */
export const luckOf = ({ luck, parts }: Sample): number =>
  parts ? parts.reduce((sum, part) => sum + luckOf(part), 0) : (luck?.sum ?? 0);

/** A pair's win rate with its luck taken off. It may be a little outside 0 to 1. */
export const steadyRateOf = (sample: Sample): number => (sample.score - luckOf(sample)) / sample.trials;

/**
 * How much more a pair scored than a model's `chance` says, with its luck taken off. A pair that is thought foregone keeps its
 * luck: a score below 0 would otherwise draw a fit on for ever, towards making that list worthless.
 */
export const surpriseOf = (score: number, trials: number, luck: number, chance: number): number =>
  score - trials * chance - 4 * chance * (1 - chance) * luck;

/** What a fit makes the most of: the log likelihood, less a term for luck. Its slope in the log `odds` is the surprise. */
export function meritOf(score: number, trials: number, luck: number, odds: number): number {
  const small = Math.exp(-Math.abs(odds));
  const chance = (odds > 0 ? 1 : small) / (1 + small);
  return score * odds - trials * (Math.max(odds, 0) + Math.log(1 + small)) - 4 * luck * (chance - 0.5);
}

/** A few values can agree by luck, so their spread includes a made-up one that is `stray` from the mean. */
export function meanOf(values: number[], stray: number): Estimate {
  const sum = (power: number): number => values.reduce((total, value) => total + value ** power, 0);
  const mean = values.length > 1 ? meanFromSums(sum(1), sum(2) + stray ** 2, values.length) : around(sum(1), 2 * stray);
  const parts = values.map((value, number) => [number, value, 1]);
  return traced(mean, noiseOfMean(parts, 2 * stray));
}

/** The mean of some win rates. Near 0 or 1 their spread says too little, so it is never surer than single battles would be. */
export function rateOver(samples: Sample[]): Estimate {
  const mean = meanOf(
    samples.map(({ score, trials }) => score / trials),
    0.5,
  );
  const total = (key: 'trials' | 'score' | 'squares'): number => samples.reduce((sum, sample) => sum + sample[key], 0);
  const draws = 4 * (total('score') - total('squares'));
  const pooled = scoreRate(total('score') - draws / 2, draws, total('trials'));
  const [low, high] = [Math.min(mean.low, pooled.low), Math.max(mean.high, pooled.high)];
  return traced({ value: mean.value, low: Math.max(0, low), high: Math.min(1, high) }, noiseOf(mean));
}

/** Where nearly every battle went one way, taking off luck would only add noise. */
export function steadyRatesOf(samples: Sample[]): number[] {
  const [won, lost] = [sum(samples.map(({ score }) => score)), sum(samples.map(({ score, trials }) => trials - score))];
  return samples.map(Math.min(won, lost) < FEWEST_UPSETS ? ({ score, trials }) => score / trials : steadyRateOf);
}

/** The mean of some win rates, less their luck. Near 0 or 1 their spread says too little, so it is no surer there than single battles. */
export function steadyRateOver(samples: Sample[]): Estimate {
  const mean = meanOf(steadyRatesOf(samples), 0.5);
  const trials = sum(samples.map((sample) => sample.trials));
  const rate = Math.max(0, Math.min(1, mean.value));
  const padded = (rate * trials + 2) / (trials + 4);
  const variance = padded * (1 - padded);
  const gain = Math.min(variance / trials / standardErrorOf(mean) ** 2, 1 + 4 * variance * (MOST_GAIN - 1));
  return traced(wilson(rate * trials, trials, gain), noiseOf(mean));
}

/** Of a pair's steady rate. What its parts differ by is no luck, since each has a fixed number of the battles. */
export function varianceOf({ trials, score, squares, parts, luck }: Sample): number {
  if (parts) return parts.reduce((sum, part) => sum + varianceOf(part), 0) / parts.length ** 2;
  return ((luck?.squaresLeft ?? squares) - (score - (luck?.sum ?? 0)) ** 2 / trials) / (trials * (trials - 1));
}

/** A rate's square is too large by its own sampling variance, which is taken off. */
function squaredImbalanceOf(samples: Sample[]): Estimate {
  const terms = samples.map((sample) => (steadyRateOf(sample) - 0.5) ** 2 - varianceOf(sample));
  return meanOf(terms, 0.25);
}

/** The root mean square distance of the pairs' true win rates from a half. Each needs two battles or more. */
export function imbalanceOf(samples: Sample[]): Estimate {
  const squared = squaredImbalanceOf(samples);
  const root = (square: number): number => Math.sqrt(Math.min(0.25, Math.max(0, square)));
  const value = root(squared.value);
  // Near zero a root is too far from straight for its luck to be traced.
  const noise = squared.low > squared.value / 2 ? noiseOfSum([[1 / (2 * value), squared]]) : undefined;
  return traced({ value, low: root(squared.low), high: root(squared.high) }, noise);
}

/** Judged on the squares, since near zero a root's interval is cut short and looks surer than it is. */
export function isBetterBalanced(after: Sample[], before: Sample[]): boolean {
  const [now, was] = [after, before].map(squaredImbalanceOf);
  return was.value - Math.max(0, now.value) > Math.hypot(halfWidth(was), halfWidth(now));
}
