/** Turns a count of verdicts into rates with intervals, with the luck of the dice taken out where it was measured. */
import { foldOf, sumsOf } from '../engine/folds.ts';
import { addInto, type Block, VERDICTS, type Verdicts } from '../engine/tally.ts';
import { type Estimate, halfWidth, scoreRate, wilson } from '../stats/intervals.ts';
import { type Correction, correctionsOf } from '../stats/luck.ts';
import { noiseOfMean, traced } from '../stats/noise.ts';
import { dot, sum } from '../stats/sums.ts';

/** What each of the `VERDICTS` counts for, in each rate. */
const VALUES = {
  a: [1, 0, 0, 0],
  b: [0, 1, 0, 0],
  draw: [0, 0, 1, 1],
  bothDead: [0, 0, 1, 0],
  undecided: [0, 0, 0, 1],
};
export const SCORE = [1, 0, 0.5, 0.5];

export type Rates = Record<keyof typeof VALUES, Estimate>;

export const drawsOf = ({ bothDead, undecided }: Verdicts): number => bothDead + undecided;
const countsOf = (verdicts: Verdicts): number[] => VERDICTS.map((verdict) => verdicts[verdict]);

/** Records the noise of a mean over battles, if they were tallied in blocks. `span` is how far one battle can stray. */
export function tracedIn(
  { blocks }: Verdicts,
  mean: Estimate,
  sumOf: (block: Block, number: number) => number,
  span = 1,
): Estimate {
  if (!blocks) return mean;
  const parts = Object.entries(blocks).map(([key, block]) => [Number(key), sumOf(block, Number(key)), block.trials]);
  return traced(mean, noiseOfMean(parts, span));
}

/** The sum of some values over the battles, less its luck; and the same for one block of them. */
interface Steadied extends Pick<Correction, 'gain'> {
  sum: number;
  sumOf: (block: Block, number: number) => number;
}

type Steadier = (values: number[]) => Steadied;

function steadier(verdicts: Verdicts): Steadier {
  const counts = countsOf(verdicts);
  const correctionOf = correctionsOf(counts, verdicts.luck?.map(sumsOf) ?? []);
  return (values) => {
    const { slopes, luck, gain } = correctionOf(values);
    return {
      sum: dot(values, counts) - luck,
      gain,
      sumOf: (block, number) =>
        dot(values, countsOf(block)) - (block.measures ? dot(block.measures, slopes[foldOf(number)]) : 0),
    };
  };
}

/** Side A's, with a draw scoring half. */
export const winRateOf = (verdicts: Verdicts): Estimate => winRateBy(steadier(verdicts), verdicts);

function winRateBy(steady: Steadier, verdicts: Verdicts): Estimate {
  const { gain, sumOf } = steady(SCORE);
  const rate = scoreRate(steady(VALUES.a).sum, steady(VALUES.draw).sum, verdicts.trials, gain);
  return tracedIn(verdicts, rate, sumOf);
}

/**
 * Side A's scores in contests that are each too short to show what luck is worth, which is fitted on them all. `gain` takes what
 * they differ by for noise, so it errs low.
 */
export function pooledScoresOf(contests: Verdicts[]): { scores: number[]; gain: number } {
  const foldsOf = ({ luck = [] }: Verdicts): number[][] => luck;
  const counts = contests.map(countsOf).reduce((all, each) => addInto(all, each), []);
  const folds = contests.map(foldsOf).reduce((all, each) => addInto(all, each), []);
  const { slopes, gain } = correctionsOf(counts, folds.map(sumsOf))(SCORE);
  const luckOf = (contest: Verdicts): number =>
    sum(foldsOf(contest).flatMap((fold, at) => sumsOf(fold).sums.map((measures) => dot(slopes[at], measures))));
  return { scores: contests.map((each) => (dot(SCORE, countsOf(each)) - luckOf(each)) / each.trials), gain };
}

/** That of whichever side played first. */
export function openerRateOf(verdicts: Verdicts & Pick<Block, 'firstPlayerWins'>): Estimate {
  const rate = scoreRate(verdicts.firstPlayerWins, drawsOf(verdicts), verdicts.trials);
  return tracedIn(verdicts, rate, (block) => block.firstPlayerWins + drawsOf(block) / 2);
}

type Estimator = (count: number, trials: number, gain: number) => Estimate;

export const ratesOf = (verdicts: Verdicts, estimate: Estimator = wilson): Rates =>
  ratesBy(steadier(verdicts), verdicts, estimate);

function ratesBy(steady: Steadier, verdicts: Verdicts, estimate: Estimator): Rates {
  const rates = Object.entries(VALUES).map(([name, values]) => {
    const { sum: count, gain, sumOf } = steady(values);
    return [name, tracedIn(verdicts, estimate(count, verdicts.trials, gain), sumOf)];
  });
  return Object.fromEntries(rates) as Rates;
}

export function widestOf(verdicts: Verdicts): number {
  const steady = steadier(verdicts);
  return Math.max(...[...Object.values(ratesBy(steady, verdicts, wilson)), winRateBy(steady, verdicts)].map(halfWidth));
}
