/** How even the games are at the printed costs and at new ones, on lists and dice that no fit has seen. */

import { imbalanceOf, rateOver } from '../../stats/clusters.ts';
import { middleOf } from '../field/field.ts';
import { type Pricing, printedPricing } from '../field/lists.ts';
import type { Condition, Evidence, PriceFitter } from './fitter.ts';
import type { Census } from './items.ts';
import { changesNothing, listOfOffer, type Offer, pricingUnder, printedOffer } from './offer.ts';
import { PROOF_TRIALS, proveCosts, type Rivals } from './proof.ts';
import { repriced } from './repriced.ts';
import type { PriceAttack, PriceResult } from './result.ts';

type Balance = Pick<PriceResult, 'imbalance' | 'rejected' | 'firstPlayer' | 'firstByRole' | 'draws'>;

/** Where a role always starts, the first turn can't be told from the rest of that role's lot. */
export function firstPlayerOf(evidence: Evidence[]): Pick<PriceResult, 'firstPlayer' | 'firstByRole'> {
  const byChance = evidence.filter(({ parts }) => !parts?.[0].posting.scenario.roles?.some(({ first }) => first));
  const pairs = byChance.length > 0 ? byChance : evidence;
  const samples = pairs.map(({ trials, opener, draws }) => ({ trials, score: opener, squares: opener - draws / 4 }));
  return { firstPlayer: rateOver(samples), firstByRole: byChance.length === 0 || undefined };
}

const balanceOf = ([before, after]: Rivals<Evidence>, better: boolean): Balance => ({
  imbalance: { printed: imbalanceOf(before), suggested: imbalanceOf(after), better, pairs: after.length },
  ...firstPlayerOf(after),
  draws: after.reduce((sum, { draws }) => sum + draws, 0) / (after.length * PROOF_TRIALS),
});

/** New costs must prove themselves. Unless they do, the printed ones, which the `census` has, are offered. */
export async function prove(
  fitter: PriceFitter,
  census: Census,
  condition: Condition,
  offer: Offer,
  pairs: number,
  attack?: PriceAttack,
): Promise<[Offer, Balance]> {
  const { ruleset } = fitter;
  const printed = printedPricing(ruleset);
  const sample = (own: PriceFitter, within: Condition, pricing: Pricing, count: number): Promise<Evidence[]> => {
    fitter.trials += count * PROOF_TRIALS;
    return own.sample(
      within,
      pricing,
      count,
      PROOF_TRIALS,
      true,
      `${pricing === printed ? 'printed' : 'suggested'} costs`,
    );
  };
  if (changesNothing(offer, census)) {
    const before = await sample(fitter.branch(1)(fitter.engine), condition, printed, pairs);
    return [offer, balanceOf([before, before], false)];
  }
  const budget = middleOf(condition.field) * offer.scale;
  const game = repriced(ruleset, { ...listOfOffer(census, offer), budget, pinned: false });
  const pricing = pricingUnder(game, census, offer.scale * offer.dearer);
  const playBoth = async (count: number): Promise<Rivals<Evidence>> => {
    const branch = fitter.branch(1);
    return [
      await sample(branch(fitter.engine), condition, printed, count),
      await sample(branch(fitter.engine), { ...condition, scoredIn: game }, pricing, count),
    ];
  };
  const { rivals, outcome } = await proveCosts(playBoth, pairs, [printed, pricing]);
  const balance = balanceOf(rivals, outcome === 'better');
  const isUnproven = outcome === 'unproven' && !attack?.better;
  const because = outcome === 'worse' ? 'imbalance' : attack?.worse ? 'meta' : isUnproven && 'unproven';
  if (!because || !ruleset.priced) return [offer, balance];
  const rejected = { imbalance: balance.imbalance.suggested, because } as const;
  return [printedOffer(census), { ...balanceOf([rivals[0], rivals[0]], false), rejected }];
}
