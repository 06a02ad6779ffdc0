/** Chooses the few changes to a game that matter most. Each is weighed by how much it takes off the mean square of a game's lean. */
import { type Estimate, widenedAmong } from '../../stats/intervals.ts';
import { sum } from '../../stats/sums.ts';
import type { FactionsResult } from '../factions/result.ts';
import type { PriceResult } from '../price/result.ts';
import type { Change, CostChange, NewCost } from './result.ts';

export const MOST_CHANGES = 5;
/** A side that surely wins more than this above a half is worth a change of rules. */
const LEAN = 0.025;
const FACTION_LEAN = 0.05;
/** A few costs are advised only if they take off this share of what the whole price list does. */
const LEAST_OF_LIST = 0.25;
/** With `most`, no other figure in the report means much, so that comes first. */
const DRAWS = { many: 0.25, most: 0.5 };

export interface Weighed<Kind extends Change = Change> {
  change: Kind;
  weight: number;
}

/** The costs that are shown to be wrong, each with its new cost. There are none if `price` found no better ones. */
export function newCostsOf({ prices, together, rejected }: PriceResult): NewCost[] {
  return prices.flatMap(({ name, printed, fair, suggested, kept, verdict }): NewCost[] => {
    if (rejected || printed === null || (verdict !== 'cheap' && verdict !== 'dear')) return [];
    if (together.some(({ names }) => names.includes(name))) return [];
    const to = kept ? Math.max(0, fair.value) : suggested;
    const isShown = verdict === 'cheap' ? fair.low > printed && to > printed : fair.high < printed && to < printed;
    return isShown ? [{ name, from: printed, to }] : [];
  });
}

export const costsIn = (changes: Change[]): NewCost[] =>
  changes.flatMap((change) => (change.kind === 'cost' ? change.costs : []));

/** For a saved report that has no summary: the widest gaps first. */
export const unfittedChangesOf = (price: PriceResult): Weighed<CostChange>[] =>
  (price.imbalance.better ? newCostsOf(price) : [])
    .sort((a, b) => Math.abs(b.to - b.from) - Math.abs(a.to - a.from))
    .map((cost) => ({
      change: { kind: 'cost', costs: [cost] },
      weight: (price.imbalance.printed.value ** 2 - price.imbalance.suggested.value ** 2) / MOST_CHANGES,
    }));

const leans = (win: Estimate, by: number): boolean => win.low > 0.5 + by || win.high < 0.5 - by;
const squareOf = ({ value }: Estimate): number => (value - 0.5) ** 2;

function changesOfRules({ roleBalance = [], missions = [], firstPlayer, firstByRole, draws }: PriceResult): Weighed[] {
  const changes = roleBalance.flatMap(({ scenario, win }): Weighed[] => {
    // One that was only checked counts as if it were added to the mix.
    const share = missions.find((each) => each.scenario === scenario)?.share ?? 1 / (Math.max(1, missions.length) + 1);
    return leans(win, LEAN) ? [{ change: { kind: 'role', scenario }, weight: share * squareOf(win) }] : [];
  });
  if (!firstByRole && leans(firstPlayer, LEAN))
    changes.push({ change: { kind: 'first-turn' }, weight: squareOf(firstPlayer) });
  if (draws >= DRAWS.many) changes.push({ change: { kind: 'draws' }, weight: draws >= DRAWS.most ? 1 : 0 });
  return changes;
}

/** Where dozens of costs are wrong, the worst few may do next to nothing, and only the whole price list is worth advising. */
export function areSlight(changes: Change[], { imbalance: { printed, suggested, better } }: PriceResult): boolean {
  const gains = changes.flatMap((change) => (change.kind === 'cost' && change.gain) || []);
  const gained = sum(gains.map(({ value }) => value));
  return better && gains.length > 0 && gained < LEAST_OF_LIST * (printed.value - suggested.value);
}

/** `costs` keep their order, since each was weighed with those before it made. */
export function chooseChanges(costs: Weighed<CostChange>[], price?: PriceResult, factions?: FactionsResult): Change[] {
  const others = price ? changesOfRules(price) : [];
  const hasList = price?.imbalance.better && costs.length === 0;
  if (hasList) {
    const { printed, suggested } = price.imbalance;
    others.push({ change: { kind: 'price-list' }, weight: printed.value ** 2 - suggested.value ** 2 });
  }
  // Wrong costs are what mostly parts factions, so a handicap on top of new costs would mend that twice.
  const cells = costs.length > 0 || hasList ? [] : (factions?.cells ?? []);
  const uneven = cells.filter(({ win }) => leans(widenedAmong(win, cells.length / 2), FACTION_LEAN));
  if (uneven.length > 0)
    others.push({ change: { kind: 'factions' }, weight: Math.max(...uneven.map(({ win }) => squareOf(win))) });
  others.sort((a, b) => b.weight - a.weight);
  const [left, chosen] = [[...costs], [] as Change[]];
  while (chosen.length < MOST_CHANGES && left.length + others.length > 0) {
    const takesCost = others.length === 0 || (left.length > 0 && left[0].weight >= others[0].weight);
    chosen.push(((takesCost ? left : others).shift() as Weighed).change);
  }
  return chosen;
}
