/** Lets the list search attack a formula, adds what it finds to the evidence, and looks for the formula again. */

import type { Force } from '../../ruleset/forces/force.ts';
import type { Found } from '../../stats/formula/search.ts';
import { randomFrom } from '../../stats/random.ts';
import { pick } from '../field/kits.ts';
import type { MetaResult } from '../meta/result.ts';
import { type Condition, PAIR_TRIALS } from '../price/fitter.ts';
import type { Finder, Offer } from './finder.ts';
import type { BestList, FormulaFindings, Length } from './result.ts';
import { type Draw, forceIn, uneven } from './sampler.ts';

const ROUNDS = 2;
/** Each round adds this share of the pairs that the formula was first fitted to. */
const SHARE = 0.25;
/** In these pairs, the list that was found meets another that was, and in the rest, the field. */
const AMONG_THEMSELVES = 0.2;

/** Searches a version of the game. Searches with the same number have the same dice. */
export type ListSearch = (condition: Condition, dice: number) => Promise<MetaResult>;

const bestOf = ({ best }: MetaResult): BestList => ({ force: best.force, win: best.winAtBudget });

const listsOf = ({ best, equilibrium, challenger, runnerUp, factions, usage }: MetaResult): string[] => [
  ...new Set(
    [best, ...equilibrium, challenger, runnerUp, ...factions, ...usage.map(({ rival }) => rival)].flatMap(
      (list) => list?.force ?? [],
    ),
  ),
];

export interface Hardened {
  found: Found;
  offer: Offer;
  meta: FormulaFindings['meta'];
  /** The battles of the searches. */
  trials: number;
}

/** The formula that stood up best is kept. It must then do as well as the first in fresh searches, which are what is reported. */
export async function harden(finder: Finder, first: Found, length: Length, search: ListSearch): Promise<Hardened> {
  const { brief, sampler, battles } = finder;
  const [priced, random] = [new Set(brief.prices), randomFrom(brief.main.play.seed, 1, 0)];
  const isPriced = (force: Force): boolean =>
    force.flat().every(({ profile }) => [profile.unit, ...profile.gear].every(({ name }) => priced.has(name)));
  const [tried, earlier] = [[] as { found: Found; offer: Offer; win: number }[], [] as string[]];
  let trials = 0;
  const searched = async (offer: Offer, dice: number): Promise<MetaResult> => {
    const result = await search(finder.conditionOf(offer), dice);
    trials += result.trials;
    return result;
  };
  for (let [round, found] = [0, first]; ; round++, found = finder.search()) {
    const offer = finder.offerOf(found[length]);
    const result = await searched(offer, 1);
    tried.push({ found, offer, win: result.best.winAtBudget.value });
    const condition = finder.conditionOf(offer);
    earlier.push(...listsOf(result));
    const [fresh, all] = [listsOf(result), earlier].map((texts) =>
      texts.map((text) => forceIn(condition.play.ruleset, text)).filter(isPriced),
    );
    if (round === ROUNDS || fresh.length === 0) break;
    const draw: Draw = (lists, within) => {
      const able = (some: Force[]): Force[] => some.filter((list) => !lists.sizer.missOf(list, true));
      const [ours, theirs] = [able(fresh), able(all)];
      if (ours.length === 0) return uneven(lists, within);
      const list = ours[Math.floor(random() ** 2 * ours.length)];
      return [list, random() < AMONG_THEMSELVES ? pick(theirs, random) : lists.next()];
    };
    const pairs = Math.ceil((SHARE * brief.trials) / PAIR_TRIALS);
    for (const battle of await sampler.play(condition, draw, pairs, PAIR_TRIALS, `formula, attack ${round + 1}`))
      battles.push(battle);
  }
  const { found, offer } = tried.reduce((best, each) => (each.win < best.win ? each : best));
  const before = bestOf(await searched(tried[0].offer, 2));
  const after = offer === tried[0].offer ? before : bestOf(await searched(offer, 2));
  if (after.win.value > before.win.value) return { ...tried[0], meta: { before, after: before }, trials };
  return { found, offer, meta: { before, after }, trials };
}
