/** Whether new costs make closer games than the printed ones, on lists and dice that no fit has seen. */

import type { Force } from '../../ruleset/forces/force.ts';
import { imbalanceOf, isBetterBalanced, meanOf, type Sample, steadyRateOf } from '../../stats/clusters.ts';
import type { Estimate } from '../../stats/intervals.ts';
import type { Pricing } from '../field/lists.ts';

export const PROOF_TRIALS = 10;
/** New costs that may be better and may be worse get this many times the pairs again. */
const SECOND_CHANCE = 2;
/** A win rate hardly moves once a list is this much the dearer, in log, so no greater change counts for more. */
const DECISIVE = 0.3;

interface Tried extends Sample {
  forces: [Force, Force];
}

/** As many pairs that are even at the printed costs as at the new ones. Those in the same place share their dice. */
export type Rivals<Pair> = [before: Pair[], after: Pair[]];

export interface Proof<Pair> {
  rivals: Rivals<Pair>;
  /** `unproven` costs measured no worse, but that may be luck. */
  outcome: 'better' | 'unproven' | 'worse';
}

/**
 * It is above 0 if the list that the new costs make the dearer is the one that tends to win. With e the true errors of the
 * printed costs and d the changes, the lists drawn before give e·d and those after (e − d)·d. Their sum is e² − (e − d)²,
 * the gain in squared imbalance, but without the noise of all that the changes leave alone.
 */
export function foresightOf([before, after]: Rivals<Tried>, [printed, changed]: [Pricing, Pricing]): Estimate {
  const leadOf = ({ forces }: Tried, pricing: Pricing): number => {
    const [a, b] = forces.map((force) => force.reduce((sum, group) => sum + pricing(group), 0));
    return Math.log(a / b);
  };
  const termOf = (pair: Tried): number =>
    (steadyRateOf(pair) - 0.5) * Math.tanh((leadOf(pair, changed) - leadOf(pair, printed)) / DECISIVE || 0);
  const terms = before.map((pair, at) => termOf(pair) + termOf(after[at]));
  const largest = terms.reduce((most, term) => Math.max(most, Math.abs(term)), 0);
  return meanOf(terms, largest);
}

/** `pricings` are the printed one and the new one. */
export async function proveCosts<Pair extends Tried>(
  play: (pairs: number) => Promise<Rivals<Pair>>,
  pairs: number,
  pricings: [Pricing, Pricing],
): Promise<Proof<Pair>> {
  const judged = (rivals: Rivals<Pair>): Proof<Pair> => {
    const [before, after] = rivals;
    if (imbalanceOf(after).value > imbalanceOf(before).value) return { rivals, outcome: 'worse' };
    const isShown = isBetterBalanced(after, before) || foresightOf(rivals, pricings).low > 0;
    return { rivals, outcome: isShown ? 'better' : 'unproven' };
  };
  const first = judged(await play(pairs));
  const [before, after] = first.rivals;
  if (first.outcome === 'better' || isBetterBalanced(before, after)) return first;
  const more = await play(SECOND_CHANCE * pairs);
  return judged([before.concat(more[0]), after.concat(more[1])]);
}
