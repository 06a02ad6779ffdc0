/** Estimates from pairs of lists. The battles of one pair are not independent evidence, so each pair counts once. */
import { around, type Estimate, meanFromSums, scoreRate } from './intervals.ts';

/** The battles of one pair: a win scores 1 and a draw a half. */
export interface Sample {
  trials: number;
  score: number;
  squares: number;
}

export function meanOf(values: number[]): Estimate {
  const sum = (power: number): number => values.reduce((total, value) => total + value ** power, 0);
  return values.length > 1 ? meanFromSums(sum(1), sum(2), values.length) : around(sum(1), 1);
}

/** The mean of some win rates. Near 0 or 1 their spread says too little, so it is never surer than single battles would be. */
export function rateOver(samples: Sample[]): Estimate {
  const { value, low, high } = meanOf(samples.map(({ score, trials }) => score / trials));
  const total = (key: keyof Sample): number => samples.reduce((sum, sample) => sum + sample[key], 0);
  const draws = 4 * (total('score') - total('squares'));
  const pooled = scoreRate(total('score') - draws / 2, draws, total('trials'));
  return { value, low: Math.max(0, Math.min(low, pooled.low)), high: Math.min(1, Math.max(high, pooled.high)) };
}

/** The root mean square distance of the pairs' true win rates from a half. Each needs two battles or more. */
export function imbalanceOf(samples: Sample[]): Estimate {
  // A rate's square is too large by its own sampling variance, which is taken off.
  const squared = meanOf(
    samples.map(({ trials, score, squares }) => {
      const rate = score / trials;
      return (rate - 0.5) ** 2 - (squares - score * rate) / (trials * (trials - 1));
    }),
  );
  const root = (square: number): number => Math.sqrt(Math.min(0.25, Math.max(0, square)));
  return { value: root(squared.value), low: root(squared.low), high: root(squared.high) };
}
