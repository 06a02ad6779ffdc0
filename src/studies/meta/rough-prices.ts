/** A quick fit of the price model, good enough to say which lists to try first. */

import { InputError } from '../../base/problems.ts';
import { offerOf } from '../../ruleset/play/in-play.ts';
import { bandOf } from '../armies/budget.ts';
import { isInformative, PriceFitter } from '../price/fitter.ts';
import { censusOf } from '../price/items.ts';
import type { Arena } from './arena.ts';
import type { Plan } from './plan.ts';
import type { Worth } from './proposals.ts';

/** The pairs of lists in each round of the fit, as shares of `trials`. */
const ROUNDS = [0.2, 0.5];
const FEWEST_TRIALS = 100;
const MOST_TRIALS = 10_000;
const FEWEST_PAIRS = { base: 100, perPart: 4 };

/** It is empty if there is no need for it, if the effort is too small for it, or if the game can't be priced. */
export async function roughPrices(arena: Arena, { shop, sides, field, trials }: Plan): Promise<Worth> {
  const { ruleset, scenario } = shop;
  if (trials < FEWEST_TRIALS || sides.every(({ exhaustive }) => exhaustive)) return new Map();
  const fewest = FEWEST_PAIRS.base + FEWEST_PAIRS.perPart * (offerOf(ruleset).units.size + offerOf(ruleset).gear.size);
  const rounds = ROUNDS.map((share) => Math.ceil(Math.max(fewest, share * Math.min(trials, MOST_TRIALS))));
  const { least, most } = bandOf(ruleset, field.budget[0]);
  const wide = { ...field, lists: [], budget: [least, most] as [number, number] };
  let fitter: PriceFitter | undefined;
  try {
    const census = censusOf(ruleset, scenario, wide);
    fitter = new PriceFitter(arena.engine, ruleset, census);
    const play = { ...arena.play, seed: Math.floor(arena.random() * 2 ** 32) };
    const [fit] = await fitter.settle({ field: wide, play, scoredIn: ruleset }, fitter.printed, rounds, 'rough prices');
    return new Map(isInformative(fit) ? census.items.all.map(({ key }, item) => [key, fit.prices[item]]) : []);
  } catch (error) {
    // A fault in the rules themselves will show again in the search.
    if (error instanceof InputError) return new Map();
    throw error;
  } finally {
    arena.trials += fitter?.trials ?? 0;
  }
}
