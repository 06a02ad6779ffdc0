/**
 * What each change of cost takes off the imbalance. One change moves it by less than a report's battles could measure, so
 * this goes by the model behind the prices: the odds of a list are its worth against its enemy's, to the power of the
 * steepness. At new costs a list shrinks or grows to its budget, and its worth with it.
 */
import { getOrMake, without } from '../../base/maps.ts';
import { itemize } from '../../ruleset/forces/cost.ts';
import type { Force, Group } from '../../ruleset/forces/force.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { around, standardErrorOf } from '../../stats/intervals.ts';
import { type Random, randomFrom } from '../../stats/random.ts';
import type { PriceResult } from '../price/result.ts';
import { MOST_CHANGES, type Weighed } from './changes.ts';
import type { CostChange, NewCost } from './result.ts';

/** The middles of seven equally likely stretches of the normal distribution. */
const STRAYS = [-1.58, -0.8, -0.37, 0, 0.37, 0.8, 1.58];
const MOST_STRAY = 12;
/** From the normal curve that is most like the logistic: (16√3 ÷ 15π)². */
const FLATTENING = 0.346;
const HALVINGS = 12;
const DRAWS = 24;
/** Nobody would feel a smaller gain. */
const LEAST_GAIN = 0.002;
/** How many costs may make one change, and how many times the sum of their own gains it must give. */
const BATCH = { sizes: [2, 3, 4], together: 1.5 };

/** How many of something were bought, and what was paid for them all. */
type Bought = Map<string, { count: number; paid: number }>;

export function boughtIn(ruleset: Ruleset, groups: Group[]): Bought {
  const bought: Bought = new Map();
  for (const group of groups) {
    const bill = itemize(ruleset, group);
    for (const { profile, count } of group) {
      for (const { name, key } of [profile.unit, ...profile.gear]) {
        const entry = getOrMake(bought, name, () => ({ count: 0, paid: 0 }));
        entry.count += count;
        entry.paid += bill.get(key) ?? 0;
        bill.delete(key);
      }
    }
  }
  return bought;
}

/** What is paid changes in proportion, so that a cost that is an expression keeps its shape. */
export function extraFor(bought: Bought, { name, from, to }: NewCost): number {
  const { count = 0, paid = 0 } = bought.get(name) ?? {};
  return from > 0 ? paid * (to / from - 1) : count * (to - from);
}

/** Where costs vary with the buyer, worth is taken to vary alike. */
function worthOf(bought: Bought, worths: Map<string, NewCost>): number {
  let worth = 0;
  for (const [name, { paid }] of bought) {
    const change = worths.get(name);
    worth += paid + (change ? extraFor(bought, change) : 0);
  }
  return worth;
}

/**
 * Up to 1, `spread` scales the gaps down, as draws do. Past that it adds match-ups that no price explains. Those flatten
 * the steepness that is fitted across all match-ups, so each one's own is steeper.
 */
function imbalanceAt(gaps: number[], spread: number): number {
  const stray = Math.max(0, spread - 1);
  const scale = Math.min(1, spread) * Math.sqrt(1 + FLATTENING * stray ** 2);
  let sum = 0;
  for (const gap of gaps)
    for (const each of STRAYS) sum += (1 / (1 + Math.exp(-scale * gap - stray * each)) - 0.5) ** 2;
  return Math.sqrt(sum / gaps.length / STRAYS.length);
}

const normal = (random: Random): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** The imbalance at any costs. It is tuned to give what was measured at the printed ones. `luck` moves each estimate. */
function modelOf(lists: Bought[], price: PriceResult, luck: () => number): (changes: NewCost[]) => number {
  const worths = new Map(
    price.prices.map(({ name, printed, fair }): [string, NewCost] => [
      name,
      { name, from: printed ?? 0, to: fair.value + luck() * standardErrorOf(fair) },
    ]),
  );
  const costs = lists.map((bought) => worthOf(bought, new Map()));
  const logOf = (points: number, list: number): number =>
    Math.log(Math.max(points, costs[list] / 100, Number.MIN_VALUE));
  const strengths = lists.map((bought, list) => logOf(worthOf(bought, worths), list));
  const gapsAt = (changes: NewCost[]): number[] => {
    const after = lists.map((bought, list) => {
      const cost = changes.reduce((sum, change) => sum + extraFor(bought, change), costs[list]);
      return strengths[list] - logOf(cost, list) + logOf(costs[list], list);
    });
    return Array.from(
      { length: lists.length / 2 },
      (_, pair) => price.steepness * (after[2 * pair] - after[2 * pair + 1]),
    );
  };
  const { printed } = price.imbalance;
  const [gaps, measured] = [gapsAt([]), printed.value + luck() * standardErrorOf(printed)];
  let [low, high] = [0, MOST_STRAY];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    if (imbalanceAt(gaps, middle) < measured) low = middle;
    else high = middle;
  }
  return (changes) => imbalanceAt(gapsAt(changes), (low + high) / 2);
}

/** Runs of two or more that are off in the same way, by most nearly the same share. */
function batchesOf(costs: NewCost[]): NewCost[][] {
  const sorted = costs.filter(({ from }) => from > 0).sort((a, b) => b.to / b.from - a.to / a.from);
  return sorted
    .flatMap((_, first) =>
      BATCH.sizes.flatMap((size) => (first + size <= sorted.length ? [sorted.slice(first, first + size)] : [])),
    )
    .filter((batch) => new Set(batch.map(({ from, to }) => to > from)).size === 1);
}

/**
 * The change that leaves the least imbalance. If all the infantry are too cheap, raising one kind only favours the others,
 * so several make one change where they do much more together than apart, and none of them is a passenger.
 */
function bestOf(costs: NewCost[], gainOf: (costs: NewCost[]) => number): { costs: NewCost[]; value: number } {
  const singles = new Map(costs.map((cost) => [cost, gainOf([cost])]));
  const batches = batchesOf(costs)
    .map((batch) => ({ costs: batch, value: gainOf(batch) }))
    .filter(({ costs: batch, value }) => {
      const apart = batch.reduce((sum, cost) => sum + Math.max(0, singles.get(cost) as number), 0);
      return (
        value > BATCH.together * apart && batch.every((cost) => value - gainOf(without(batch, cost)) >= LEAST_GAIN)
      );
    });
  const all = [...[...singles].map(([cost, value]) => ({ costs: [cost], value })), ...batches];
  return all.reduce((best, each) => (each.value > best.value ? each : best));
}

/**
 * The `candidates` that surely help, each being the one that helps most once those before it are made. `pairs` are of the
 * field, at the printed costs. An interval allows for the luck in the prices and in the measured imbalance.
 */
export function fitGains(
  ruleset: Ruleset,
  price: PriceResult,
  pairs: [Force, Force][],
  candidates: NewCost[],
): Weighed<CostChange>[] {
  if (candidates.length === 0) return [];
  const lists = pairs.flat().map((force) => boughtIn(ruleset, force));
  const random = randomFrom(price.seed);
  const model = modelOf(lists, price, () => 0);
  const others = Array.from({ length: DRAWS }, () => modelOf(lists, price, () => normal(random)));
  const chosen: Weighed<CostChange>[] = [];
  for (let left = candidates; left.length > 0 && chosen.length < MOST_CHANGES; ) {
    const made = chosen.flatMap(({ change }) => change.costs);
    const before = model(made);
    const { costs, value } = bestOf(left, (more) => before - model([...made, ...more]));
    if (value < LEAST_GAIN) break;
    left = left.filter((cost) => !costs.includes(cost));
    const errors = others.map((other) => other(made) - other([...made, ...costs]) - value);
    const gain = around(value, Math.sqrt(errors.reduce((sum, error) => sum + error ** 2, 0) / DRAWS));
    if (gain.low > 0)
      chosen.push({ change: { kind: 'cost', costs, gain }, weight: before ** 2 - (before - value) ** 2 });
  }
  return chosen;
}
