/** Prices everything again in other fields, scenarios and tactics. */

import { problemsOf, quote } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import type { Estimate } from '../../stats/intervals.ts';
import type { Fit } from '../../stats/price-model.ts';
import { trialsOf } from '../contests.ts';
import { summaryOfField } from '../field/field.ts';
import { playedAs } from '../options.ts';
import { twoAtATime } from '../two-at-a-time.ts';
import type { Check } from './checks.ts';
import { type Evidence, isInformative, type PriceFitter } from './fitter.ts';
import { firstPlayerOf } from './imbalance.ts';
import { CHECK_WITH, type PriceCheck } from './result.ts';

interface CheckPlan {
  /** The main fit, and the counts of a typical list in it. */
  from: Fit;
  typical: number[];
  /** The pairs of each round. */
  rounds: number[];
  pricesOf: (fit: Fit, evidence: Evidence[]) => (Estimate | null)[];
}

/** The battles are left out if they mean nothing. */
type Found = [PriceCheck, prices: (Estimate | null)[], battles?: Evidence[]];

interface Checked {
  trials: number;
  found?: Found;
  warning?: string;
}

/** One that can't be played, as when its lists don't fit the table, is left out with a warning. */
async function runCheck(
  fitter: PriceFitter,
  check: Check,
  { from, typical, rounds, pricesOf }: CheckPlan,
): Promise<Checked> {
  const { kind, name, field, play } = check;
  const subject = `${CHECK_WITH} ${kind} ${quote(name)}`;
  try {
    const [fit, evidence] = await fitter.settle(fitter.scoredAt(check, from), from, rounds, `${kind} ${name}`, typical);
    const { scenario, tactics } = playedAs(play, 0);
    const { trials } = fitter;
    const summary = { kind, name, field: summaryOfField(fitter.ruleset, field), scenario, tactics, trials };
    const found: Found = [{ ...summary, ...firstPlayerOf(evidence) }, pricesOf(fit, evidence)];
    if (isInformative(fit)) return { trials, found: [found[0], found[1], evidence] };
    return {
      trials,
      found,
      warning: `${subject} gave no prices: more points could not be shown to win more battles there.`,
    };
  } catch (error) {
    return { trials: fitter.trials, warning: `${subject} could not be played. ${problemsOf(error)[0].message}` };
  }
}

export async function runChecks(
  fitter: PriceFitter,
  checks: Check[],
  plan: CheckPlan,
  warnings: string[],
): Promise<Found[]> {
  const works = checks.map((check) => {
    const branch = fitter.branch(plan.rounds.length);
    return (engine: Engine) => runCheck(branch(engine), check, plan);
  });
  const checked = await twoAtATime(fitter.engine, works);
  fitter.trials += trialsOf(checked);
  warnings.push(...checked.flatMap(({ warning }) => warning ?? []));
  return checked.flatMap(({ found }) => (found ? [found] : []));
}
