/**
 * Plain prices can't follow an expression that charges more for armour on a better fighter, and they miss it in a set way:
 * the armour seems too cheap and the fighter too dear, even if the expression is exactly right. So the prices are fitted
 * once more, to the battles as they would have gone if it were right, and what that misses by is taken off.
 */
import type { Ruleset } from '../../ruleset/model.ts';
import { type Fit, fitPrices } from '../../stats/price-model.ts';
import type { Tensors } from '../../stats/tensors.ts';
import { type Evidence, type PriceFitter, VAGUENESS } from './fitter.ts';
import { Ledger, readsGroups } from './ledger.ts';

/** A game whose expressions are to stay, and the mean that is paid for each item in it. */
export interface Charges {
  game: Ruleset;
  means: number[];
  tensors: Tensors;
}

/** The same fit, with each price as the mean that should be paid for it, if the expressions keep their shape. */
export function asPaid(fitter: PriceFitter, { tensors, game, means }: Charges, fit: Fit, evidence: Evidence[]): Fit {
  const costs = Ledger.of(evidence, readsGroups(game)).costsIn(game);
  const observations = evidence.flatMap(({ a, b, trials }, pair) => {
    const [ours, theirs] = [costs[2 * pair], costs[2 * pair + 1]];
    const score = trials / (1 + (theirs / ours) ** fit.steepness);
    return ours > 0 && theirs > 0 ? { a, b, trials, score, squares: score } : [];
  });
  const typical = fitter.typicalOf(evidence);
  const costAt = (prices: number[]): number => typical.reduce((sum, count, item) => sum + count * prices[item], 0);
  const start = means.map((mean) => (mean * costAt(fit.prices)) / costAt(means));
  const vagueness = VAGUENESS * fitter.census.figure;
  const { prices } = fitPrices(tensors, { observations, start, steepness: fit.steepness, typical, vagueness });
  return { ...fit, prices: fit.prices.map((price, item) => price - (prices[item] - start[item])) };
}
