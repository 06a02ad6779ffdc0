/** The odds of a roll that gives a number, a truth value or a word. */

import type { Source } from '../../base/problems.ts';
import { compileRoll } from '../../dice/check/rulebook.ts';
import { type Evaluation, evaluateIfSmall } from '../../dice/exact/evaluate.ts';
import { explainRule } from '../../dice/explain/rule.ts';
import type { Step } from '../../dice/explain/steps.ts';
import type { Ask, Rule, Value } from '../../dice/program.ts';
import { rollOnce, sampleRule } from '../../dice/sample.ts';
import { SAMPLING_SEED, trialsFor } from '../../duel/trials.ts';
import { type Estimate, meanFromSums, wilson } from '../../stats/intervals.ts';
import { randomFrom } from '../../stats/random.ts';
import { type Header, stampOf } from '../study.ts';

/** How some odds were found. Results saved by older versions have no `method`, and are exact. */
export interface Method {
  method?: 'exact' | 'sampled';
  samples?: number;
  seed?: number;
}

/** If it was sampled, it has the ends of its 95% interval. */
export interface Chance {
  p: number;
  low?: number;
  high?: number;
}

export interface ValueOdds extends Method {
  gives: 'number' | 'truth' | 'word';
  /** True counts as 1. Absent for words. */
  mean?: number;
  distribution: ({ value: number | string } & Chance)[];
  /** At most this chance lay beyond the last exploding die that was followed. */
  cutOff: number;
  /** Only if it was sampled. */
  intervals?: { mean?: Estimate };
}

export interface RollOdds extends ValueOdds, Omit<Header<'odds'>, 'ruleset'> {
  expression: string;
  steps?: Step[];
}

export const methodOf = (trials: number | undefined): Method =>
  trials ? { method: 'sampled', samples: trials, seed: SAMPLING_SEED } : { method: 'exact' };

export const shareOf = (p: number, trials: number): Estimate => wilson(Math.round(p * trials), trials);

export function chanceOf(p: number, trials: number | undefined): Chance {
  if (!trials) return { p };
  const { low, high } = shareOf(p, trials);
  return { p, low, high };
}

function sampleOf(rule: Rule, ask: Ask, args?: Value[]): Evaluation {
  const trials = trialsFor((dice) => rollOnce(rule, ask, dice, args));
  return sampleRule(rule, ask, randomFrom(SAMPLING_SEED), trials, args);
}

/** Where gains and losses cancel, all that is left is rounding. */
function meanOf(outcomes: Evaluation['outcomes']): number {
  const sumOf = (part: (value: number) => number): number =>
    outcomes.reduce((sum, { value, p }) => sum + p * part(value as number), 0);
  const mean = sumOf(Number);
  return Math.abs(mean) < 1e-13 * sumOf(Math.abs) ? 0 : mean;
}

/** Without an exact `row`, the rule is sampled. */
export function valueOdds(rule: Rule, row: Evaluation | undefined, ask: Ask, args?: Value[]): ValueOdds {
  const { outcomes, cutOff, sampled } = row && !row.sampled ? row : sampleOf(rule, ask, args);
  const moment = (power: number): number =>
    outcomes.reduce((sum, { value, p }) => sum + p * (value as number) ** power, 0);
  const gives = rule.gives as ValueOdds['gives'];
  const intervalOf = (trials: number): Estimate | undefined => {
    if (gives === 'number') return meanFromSums(trials * moment(1), trials * moment(2), trials);
    return gives === 'truth' ? shareOf(moment(1), trials) : undefined;
  };
  return {
    gives,
    ...methodOf(sampled),
    mean: gives === 'word' ? undefined : meanOf(outcomes),
    distribution: outcomes.map(({ value, p }) => ({ value, ...chanceOf(p, sampled) })),
    cutOff,
    ...(sampled && { intervals: { mean: intervalOf(sampled) } }),
  };
}

export const TOO_LARGE_TO_EXPLAIN = 'This roll is too large to explain step by step. Ask about one with fewer dice.';

export function oddsOfRoll(source: Source, explain = false): RollOdds {
  const rule = compileRoll(source);
  const ask: Ask = () => 0;
  const row = evaluateIfSmall(rule, ask);
  const steps = explain ? { steps: row ? explainRule(rule, { name: '', ask, catches: () => [] }) : [] } : {};
  return {
    ...stampOf('odds'),
    warnings: explain && !row ? [TOO_LARGE_TO_EXPLAIN] : [],
    expression: source.text.trim(),
    ...valueOdds(rule, row, ask),
    ...steps,
  };
}
