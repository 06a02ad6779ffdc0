/** The whole of `price --formula`: find it, harden it, play it on fresh lists, and see where it is wrong. */

import { getOrMake } from '../../base/maps.ts';
import type { Engine } from '../../engine/batches.ts';
import { imbalanceOf, isBetterBalanced } from '../../stats/clusters.ts';
import { type Estimate, scaledBy } from '../../stats/intervals.ts';
import { middleOf } from '../field/field.ts';
import type { Condition } from '../price/fitter.ts';
import { pricingIn } from '../price/offer.ts';
import { PROOF_TRIALS, type Proof, proveCosts, type Rivals } from '../price/proof.ts';
import { roundBudget } from '../price/repriced.ts';
import { coverageOf, exampleOf, worthsIn } from './appraisal.ts';
import { type Brief, Finder, type Offer } from './finder.ts';
import { harden, type ListSearch } from './harden.ts';
import type { Battle } from './kinds.ts';
import type { FormulaFindings, Length } from './result.ts';
import { even } from './sampler.ts';
import { stepsOf, typicalProfiles } from './worth.ts';

const PROOF = { share: 0.075, fewestPairs: 200 };

export interface FormulaBrief extends Brief {
  asked: boolean;
  /** Only if the user chose. */
  length?: Length;
  /** Only if the list search is to attack the formula. */
  search?: ListSearch;
}

export interface FormulaOutcome {
  formula: FormulaFindings;
  /** The worth of +1 in each stat. */
  steps: () => { name: string; fair: Estimate }[];
  trials: number;
}

/** Every formula meets the same battles at the printed costs, and is played on their dice. */
function proverFor({ brief, sampler }: Finder): (condition: Condition, label: string) => Promise<Proof<Battle>> {
  const rounds = new Map<number, { stage: number; before: Promise<Battle[]> }>();
  const pairs = Math.ceil(Math.max((PROOF.share * brief.trials) / PROOF_TRIALS, PROOF.fewestPairs));
  return (condition, label) => {
    const playBoth = async (count: number): Promise<Rivals<Battle>> => {
      const { stage, before } = getOrMake(rounds, count, () => {
        const own = sampler.newStage();
        return { stage: own, before: sampler.play(brief.main, even, count, PROOF_TRIALS, 'printed costs', own) };
      });
      return [await before, await sampler.play(condition, even, count, PROOF_TRIALS, label, stage)];
    };
    return proveCosts(playBoth, pairs, [pricingIn(brief.main.play.ruleset), pricingIn(condition.play.ruleset)]);
  };
}

export async function findFormula(engine: Engine, brief: FormulaBrief, warnings: string[]): Promise<FormulaOutcome> {
  const finder = new Finder(engine, brief, warnings);
  const { sampler, kinds } = finder;
  const first = await finder.settle();
  const wanted = brief.length ?? 'short';
  const hardened = brief.search && (await harden(finder, first, wanted, brief.search));
  const found = hardened?.found ?? first;
  const [prove, other] = [proverFor(finder), wanted === 'short' ? 'accurate' : 'short'] as const;
  const played: ({ length: Length; offer: Offer } & Proof<Battle>)[] = [];
  for (const length of found.short === found.accurate ? [wanted] : [wanted, other]) {
    const offer = (length === wanted && hardened?.offer) || finder.offerOf(found[length]);
    played.push({ length, offer, ...(await prove(finder.conditionOf(offer), `the ${length} formula`)) });
  }
  // The search may have cut too far, which only play can show.
  const [short, accurate] = played.map(({ rivals: [, after] }) => after);
  if (!hardened && !brief.length && accurate && isBetterBalanced(accurate, short)) played.reverse();
  // The other may still be a gain, but it has not been attacked.
  if (!hardened) played.sort((a, b) => Number(b.outcome === 'better') - Number(a.outcome === 'better'));
  const [{ offer, rivals, outcome }] = played;
  const usual = typicalProfiles(found.accurate, kinds, finder.battles);
  const all = [...finder.battles, ...played.flatMap(({ rivals: [, after] }) => after)];
  return {
    formula: {
      asked: brief.asked,
      formulas: played.map((each) => ({
        ...each.offer.costing.formula,
        length: each.length,
        imbalance: imbalanceOf(each.rivals[1]),
        better: each.outcome === 'better',
        example: exampleOf(finder, each.offer, usual),
      })),
      printed: imbalanceOf(rivals[0]),
      rejected: outcome !== 'better',
      budget: offer.costing.budget ?? roundBudget(middleOf(brief.main.field) * offer.scale),
      prices: brief.prices,
      ...(await worthsIn(finder, offer, all, usual)),
      ...coverageOf(finder, offer),
      pairs: finder.battles.length,
      madeUp: kinds.madeUp.size,
      shapes: found.shapes,
      meta: hardened?.meta,
    },
    steps: () => {
      const { body } = finder.scaleOf(found.accurate);
      return stepsOf(found.accurate, kinds, all).map(({ name, fair }) => ({ name, fair: scaledBy(fair, body) }));
    },
    trials: sampler.trials + (hardened?.trials ?? 0),
  };
}
