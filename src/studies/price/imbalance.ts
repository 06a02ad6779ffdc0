/** How even the games are at the printed costs and at new ones, on lists and dice that no fit has seen. */

import { imbalanceOf, isBetterBalanced, rateOver } from '../../stats/clusters.ts';
import { middleOf } from '../field/field.ts';
import { type Pricing, printedPricing } from '../field/lists.ts';
import type { Condition, Evidence, PriceFitter } from './fitter.ts';
import type { Census } from './items.ts';
import { changesNothing, listOfOffer, type Offer, pricingUnder, printedOffer } from './offer.ts';
import { repriced } from './repriced.ts';
import type { PriceAttack, PriceResult } from './result.ts';

const TRIALS = 10;
/** New costs that seem worse, but may not be, get this many times the pairs again before they are turned down. */
const SECOND_CHANCE = 2;

type Balance = Pick<PriceResult, 'imbalance' | 'rejected' | 'firstPlayer' | 'firstByRole' | 'draws'>;

/** Where a role always starts, the first turn can't be told from the rest of that role's lot. */
export function firstPlayerOf(evidence: Evidence[]): Pick<PriceResult, 'firstPlayer' | 'firstByRole'> {
  const byChance = evidence.filter(({ parts }) => !parts?.[0].posting.scenario.roles?.some(({ first }) => first));
  const pairs = byChance.length > 0 ? byChance : evidence;
  const samples = pairs.map(({ trials, opener, draws }) => ({ trials, score: opener, squares: opener - draws / 4 }));
  return { firstPlayer: rateOver(samples), firstByRole: byChance.length === 0 || undefined };
}

const balanceOf = (before: Evidence[], after: Evidence[]): Balance => ({
  imbalance: {
    printed: imbalanceOf(before),
    suggested: imbalanceOf(after),
    better: isBetterBalanced(after, before),
    pairs: after.length,
  },
  ...firstPlayerOf(after),
  draws: after.reduce((sum, { draws }) => sum + draws, 0) / (after.length * TRIALS),
});

const isWorseBalanced = (after: Evidence[], before: Evidence[]): boolean =>
  imbalanceOf(after).value > imbalanceOf(before).value;

/** Both are drawn and played on the same dice. With no new `pricing`, the printed costs stand for both. */
async function playBoth(
  fitter: PriceFitter,
  condition: Condition,
  pricing: Pricing | undefined,
  pairs: number,
): Promise<[before: Evidence[], after: Evidence[]]> {
  const play = async (count: number): Promise<[Evidence[], Evidence[]]> => {
    const branch = fitter.branch(1);
    const playAt = (costs: Pricing, label: string): Promise<Evidence[]> => {
      fitter.trials += count * TRIALS;
      return branch(fitter.engine).sample(condition, costs, count, TRIALS, true, label);
    };
    const before = await playAt(printedPricing(fitter.ruleset), 'printed costs');
    return [before, pricing ? await playAt(pricing, 'suggested costs') : before];
  };
  const [before, after] = await play(pairs);
  if (!fitter.ruleset.priced || !isWorseBalanced(after, before) || isBetterBalanced(before, after))
    return [before, after];
  const more = await play(SECOND_CHANCE * pairs);
  return [before.concat(more[0]), after.concat(more[1])];
}

/** New costs must prove themselves. If they do worse than the printed ones, which the `census` has, those are offered. */
export async function prove(
  fitter: PriceFitter,
  census: Census,
  condition: Condition,
  offer: Offer,
  pairs: number,
  attack?: PriceAttack,
): Promise<[Offer, Balance]> {
  const { ruleset } = fitter;
  const list = { ...listOfOffer(census, offer), budget: middleOf(condition.field) * offer.scale, pinned: false };
  const pricing = changesNothing(offer, census)
    ? undefined
    : pricingUnder(repriced(ruleset, list), census, offer.scale * offer.dearer);
  const [before, after] = await playBoth(fitter, condition, pricing, pairs);
  const balance = balanceOf(before, after);
  const because = isWorseBalanced(after, before) ? 'imbalance' : attack?.worse && 'meta';
  if (!because || !ruleset.priced) return [offer, balance];
  const rejected = { imbalance: balance.imbalance.suggested, because } as const;
  return [printedOffer(census), { ...balanceOf(before, before), rejected }];
}
