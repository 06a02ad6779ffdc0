/** Keeps everything in the field. What a round priced beyond the budget would be in no later list, and never be measured again. */

import { firstOfEach, memoized } from '../../base/maps.ts';
import { quote } from '../../base/problems.ts';
import { type Counts, worthOf } from '../../stats/item-counts.ts';
import type { Census } from './items.ts';

const groupsOf = memoized(({ items, lists }: Census): Counts[] =>
  firstOfEach(
    lists.flat().map((group) => items.countsOf([group])),
    String,
  ),
);

const itemsIn = (counts: Counts): number[] => counts.filter((_, at) => at % 2 === 0);

/** The nearest prices at which some group with each item costs no more than the `budget`, or than it was printed at. */
export function affordable(census: Census, prices: number[], budget: number): number[] {
  const cheapest: { group: Counts; cost: number }[] = [];
  for (const group of groupsOf(census)) {
    const cost = worthOf(group, prices);
    for (const item of itemsIn(group)) if (!(cheapest[item]?.cost <= cost)) cheapest[item] = { group, cost };
  }
  const held = [...prices];
  for (const { group, cost } of cheapest.filter((each) => each.cost > budget)) {
    const printed = worthOf(group, census.printed);
    const share = cost > printed ? Math.max(0, budget - printed) / (cost - printed) : 1;
    for (const item of itemsIn(group)) {
      const from = census.printed[item];
      held[item] = Math.min(held[item], from + share * (prices[item] - from));
    }
  }
  return held;
}

/** `prices` are on the scale of the printed ones, as is the `most` that a list of the field may cost. */
export function warnOfUnaffordable(census: Census, prices: number[], most: number): string[] {
  const held = affordable(census, prices, most);
  const names = census.items.all.filter((_, item) => held[item] < prices[item]).map(({ name }) => quote(name));
  if (names.length === 0) return [];
  return [
    `No list of this field could afford ${names.join(' or ')} at a fair price, so the imbalance at the new costs says nothing of ${names.length > 1 ? 'those' : 'that'}. Give a larger \`budget\` under \`lists\`.`,
  ];
}
