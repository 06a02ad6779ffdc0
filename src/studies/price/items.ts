/** The things that get a price: units and gear. */

import { withCommas } from '../../base/limits.ts';
import { getOrMake } from '../../base/maps.ts';
import { refuse } from '../../base/problems.ts';
import type { Rule } from '../../dice/program.ts';
import { itemize } from '../../ruleset/forces/cost.ts';
import { bodiesOf, type Force, isLeader, sizeOfForce, sizeOfGroup } from '../../ruleset/forces/force.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Gear, Part, Ruleset, Scenario } from '../../ruleset/model.ts';
import { offerOf } from '../../ruleset/play/in-play.ts';
import { readNumber } from '../../ruleset/stat-values.ts';
import type { Counts } from '../../stats/item-counts.ts';
import { randomFrom } from '../../stats/random.ts';
import type { Field } from '../field/field.ts';
import { canAppear } from '../field/kits.ts';
import { Lists, type Pricing, printedPricing } from '../field/lists.ts';
import { pricedSizeOf } from '../field/units.ts';

export const MOST_ITEMS = 400;
const CENSUS_PAIRS = { least: 1_000, perPart: 40 };
/** While lists are drawn, no unit is cheaper than this share of a typical figure, and no gear pays its bearer. */
const CHEAPEST_UNIT = 0.1;

export interface Item {
  key: string;
  name: string;
  kind: 'unit' | 'gear';
}

export const isForSale = ({ isFormation }: Gear): boolean => !isFormation;

export const keysOf = ({ unit, gear }: Profile): string[] => [unit, ...gear.filter(isForSale)].map(({ key }) => key);

const numberIn = (rule: Rule | undefined): number | undefined => (rule ? readNumber(rule.span.source.text) : 0);

/** Whether one plain number for each figure would not say what the rules charge for it. */
const isExpression = ({ formula, cost, groupCost }: Part): boolean =>
  formula !== undefined || numberIn(cost) === undefined || numberIn(groupCost) !== 0;

function checkItems(count: number): void {
  if (count <= MOST_ITEMS) return;
  refuse(
    `The field has ${withCommas(count)} units and pieces of gear, or more, and the limit for pricing is ${MOST_ITEMS}. Give your own lists with \`--list\`, or use \`report\`, which takes a sample.`,
  );
}

export class Items {
  readonly places: Map<string, number>;
  private readonly known = new Map<Profile, number[]>();

  constructor(
    readonly all: Item[],
    private readonly keysIn = keysOf,
  ) {
    checkItems(all.length);
    this.places = new Map(all.map(({ key }, place) => [key, place]));
  }

  of(profile: Profile): number[] {
    return getOrMake(this.known, profile, () => this.keysIn(profile).map((key) => this.places.get(key) ?? -1));
  }

  countsOf(force: Force): Counts {
    const counts: Counts = [];
    for (const { profile, count } of bodiesOf(force)) {
      for (const place of this.of(profile)) {
        let at = 0;
        while (at < counts.length && counts[at] !== place) at += 2;
        if (at < counts.length) counts[at + 1] += count;
        else counts.push(place, count);
      }
    }
    return counts;
  }

  /** A list with anything that is not among these costs too much ever to be drawn. */
  pricing(prices: number[]): Pricing {
    const priceOf = (profile: Profile): number =>
      this.of(profile).reduce((sum, at) => sum + (prices[at] ?? Infinity), 0);
    return (group) => group.reduce((sum, { profile, count }) => sum + count * priceOf(profile), 0);
  }

  /** The nearest prices at which lists can be drawn. */
  drawable(prices: number[], figure: number): number[] {
    const least = { unit: CHEAPEST_UNIT * figure, gear: 0 };
    return prices.map((price, place) => Math.max(price, least[this.all[place].kind]));
  }
}

/** What some lists, drawn at the printed costs, show of the field. */
export interface Census {
  items: Items;
  /** The mean paid for each, which for a cost that is an expression depends on who buys it. */
  printed: number[];
  /** Those whose printed cost is not always the same. */
  varying: Set<string>;
  /** Those whose cost is written as an expression, by the game's formula, or with a `group_cost`. */
  expressions: Set<string>;
  /** For each, the figures that usually buy it at once. */
  unitSizes: number[];
  /** What so many cost, for a typical figure. */
  unit: number;
  /** The lists that it was taken from. */
  lists: Force[];
  /** The mean cost of a figure, and the mean figures in a list. */
  figure: number;
  figures: number;
}

interface Total {
  count: number;
  paid: number;
  rates: Set<number>;
  /** The figures that have it, by the size of the unit in which they bought it. */
  bySize: Map<number, number>;
}

export function takeCensus(ruleset: Ruleset, lists: Force[]): Census {
  const seen = new Map<string, Total>();
  for (const group of lists.flat()) {
    const paid = itemize(ruleset, group);
    for (const [key, points] of paid) {
      const heldBy = ({ unit, gear }: Profile): number => [unit, ...gear].filter((part) => part.key === key).length;
      const count = group.reduce((sum, body) => sum + body.count * heldBy(body.profile), 0);
      const total = getOrMake(seen, key, (): Total => ({ count: 0, paid: 0, rates: new Set(), bySize: new Map() }));
      total.count += count;
      total.paid += points;
      const [{ profile }] = group.filter((body) => heldBy(body.profile) > 0).sort((a, b) => b.count - a.count);
      // Leaders, and gear that only a few of a group take, are bought singly.
      const isWhole = key === profile.unit.key || 2 * count > sizeOfGroup(group);
      const size = isWhole && (count > 1 || !isLeader(profile)) ? pricedSizeOf(ruleset, profile) : 1;
      total.bySize.set(size, (total.bySize.get(size) ?? 0) + count);
      total.rates.add(Number((points / count).toPrecision(9)));
    }
  }
  const itemsOf = (parts: Part[], kind: Item['kind']): Item[] =>
    parts.filter(({ key }) => seen.has(key)).map(({ key, name }) => ({ key, name, kind }));
  const items = new Items([
    ...itemsOf([...ruleset.units.values()], 'unit'),
    ...itemsOf([...ruleset.gear.values()].filter(isForSale), 'gear'),
  ]);
  const totals = items.all.map(({ key }) => seen.get(key) as Total);
  const printed = totals.map(({ count, paid, rates }, place) => {
    if (!ruleset.priced) return Number(items.all[place].kind === 'unit');
    return rates.size > 1 ? paid / count : [...rates][0];
  });
  const figures = lists.reduce((sum, list) => sum + sizeOfForce(list), 0);
  const unitSizes = totals.map(({ bySize }) => [...bySize].reduce((a, b) => (b[1] > a[1] ? b : a))[0]);
  const paidBy = (sizes: number[]): number =>
    totals.reduce((sum, { count }, place) => sum + count * printed[place] * sizes[place], 0) / figures;
  const parts = [...ruleset.units.values(), ...ruleset.gear.values()];
  return {
    items,
    printed,
    expressions: new Set(parts.filter(isExpression).map(({ key }) => key)),
    unitSizes,
    unit: paidBy(unitSizes),
    lists,
    varying: new Set(items.all.filter((_, place) => totals[place].rates.size > 1).map(({ key }) => key)),
    figure: paidBy(totals.map(() => 1)),
    figures: figures / lists.length,
  };
}

/** Enough lists at the printed costs to see all that the field holds. Its dice are fixed, so that no seed changes what is priced. */
export function censusOf(ruleset: Ruleset, scenario: Scenario, field: Field): Census {
  const lists = new Lists({ ruleset, scenario, field, pricing: printedPricing(ruleset), random: randomFrom(0) });
  const { units, gear } = offerOf(ruleset);
  const fighters =
    field.lists.length > 0 ? 0 : [...units.values()].filter((unit) => unit.fights && canAppear(unit, scenario)).length;
  checkItems(fighters);
  const parts = field.lists.length > 0 ? 0 : Math.min(2 * MOST_ITEMS, units.size + gear.size);
  const length = Math.max(CENSUS_PAIRS.least, CENSUS_PAIRS.perPart * parts);
  return takeCensus(ruleset, [...field.lists, ...Array.from({ length }, () => lists.pair()).flat()]);
}
