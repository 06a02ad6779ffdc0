/** A value with its 95% interval. All three are equal when it is exact. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export const Z_95 = 1.959963984540054;

export const exactly = (value: number): Estimate => ({ value, low: value, high: value });

export const around = (value: number, standardError: number): Estimate => ({
  value,
  low: value - Z_95 * standardError,
  high: value + Z_95 * standardError,
});

export const halfWidth = ({ low, high }: Estimate): number => (high - low) / 2;

function wilsonAround(rate: number, trials: number): Estimate {
  const weight = (Z_95 * Z_95) / trials;
  const centre = (rate + weight / 2) / (1 + weight);
  const spread = Math.sqrt(weight * rate * (1 - rate) + (weight * weight) / 4) / (1 + weight);
  return { value: rate, low: rate === 0 ? 0 : centre - spread, high: rate === 1 ? 1 : centre + spread };
}

/** Wilson's score interval (Journal of the American Statistical Association, 1927). Each trial is as good as `gain` plain ones. */
export const wilson = (successes: number, trials: number, gain = 1): Estimate =>
  wilsonAround(successes / trials, gain * trials);

/**
 * A win rate in which a draw scores half. Draws vary less than wins and losses do, so this is Wilson's interval for
 * the number of all-or-nothing trials that would vary as much. Two made-up wins and losses keep that number finite.
 */
export function scoreRate(wins: number, draws: number, trials: number, gain = 1): Estimate {
  const padded = trials + 4;
  const mean = (wins + 2 + draws / 2) / padded;
  const variance = (wins + 2 + draws / 4) / padded - mean * mean;
  return wilsonAround((wins + draws / 2) / trials, (gain * trials * mean * (1 - mean)) / variance);
}

/** The normal interval for a mean. */
export function meanFromSums(sum: number, squares: number, count: number): Estimate {
  const mean = sum / count;
  const variance = count > 1 ? Math.max(0, squares - sum * mean) / (count - 1) : 0;
  return around(mean, Math.sqrt(variance / count));
}

/** `counts[n]` is how often the value was n. */
export function meanOfCounts(counts: number[]): Estimate {
  const moment = (power: number): number => counts.reduce((sum, count, value) => sum + count * value ** power, 0);
  const mean = meanFromSums(moment(1), moment(2), moment(0));
  return { ...mean, low: Math.max(0, mean.low) };
}

export const standardErrorOf = (estimate: Estimate): number => halfWidth(estimate) / Z_95;

export const shiftedBy = ({ value, low, high }: Estimate, by: number): Estimate => ({
  value: value + by,
  low: low + by,
  high: high + by,
});

export const scaledBy = ({ value, low, high }: Estimate, scale: number): Estimate => ({
  value: value * scale,
  low: low * scale,
  high: high * scale,
});

/** How many standard errors make a finding, when it is the most striking of this many (Bonferroni's bound). */
export function thresholdAmong(comparisons: number): number {
  // Hastings's approximation to the normal quantile (Abramowitz and Stegun, 26.2.23), good to 0.0005.
  const root = Math.sqrt(-2 * Math.log(0.025 / Math.max(1, comparisons)));
  const top = 2.515517 + root * (0.802853 + root * 0.010328);
  return root - top / (1 + root * (1.432788 + root * (0.189269 + root * 0.001308)));
}

/** The interval that holds for all of so many estimates at once. */
export function widenedAmong({ value, low, high }: Estimate, comparisons: number): Estimate {
  const wider = Math.max(1, thresholdAmong(comparisons) / Z_95);
  return { value, low: value - wider * (value - low), high: value + wider * (high - value) };
}
