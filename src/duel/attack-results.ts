/** How one side's attack can leave the line: exactly if that is quick, and otherwise from a sample. */
import { type Estimate, exactly, meanFromSums } from '../stats/intervals.ts';
import { randomFrom } from '../stats/random.ts';
import { budgetOf, exactlyOrWhyNot, NotExact } from './state/budget.ts';
import type { Opening } from './state/opening.ts';
import { type Mix, merged, type Setting, type Standing } from './state/standing.ts';
import { SAMPLING_SEED, trialsFor } from './trials.ts';

const MOST_STEPS = 3_000_000;

export interface AttackResults {
  mix: Mix;
  /** Only if it was sampled. */
  trials?: number;
}

export function attackResultsOf(
  { setting, lines }: Opening,
  play: (setting: Setting) => Mix,
  mostTrials = Infinity,
): AttackResults {
  const exact = exactlyOrWhyNot(() => play({ ...setting, spend: budgetOf(lines, MOST_STEPS) }));
  if (!(exact instanceof NotExact)) return { mix: exact };
  const affordable = trialsFor((dice) => play({ ...setting, dice }));
  const trials = Math.min(mostTrials, affordable);
  const rolled = { ...setting, dice: randomFrom(SAMPLING_SEED) };
  const counts = merged(Array.from({ length: trials }, () => play(rolled)[0]));
  return { mix: counts.map(([end, count]) => [end, count / trials]), trials };
}

export function meanOver({ mix, trials }: AttackResults, value: (end: Standing) => number): Estimate {
  const moment = (power: number): number => mix.reduce((sum, [end, p]) => sum + p * value(end) ** power, 0);
  return trials ? meanFromSums(trials * moment(1), trials * moment(2), trials) : exactly(moment(1));
}
