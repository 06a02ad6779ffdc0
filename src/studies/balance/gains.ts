/**
 * What each change of cost takes off the imbalance. One change moves it by less than a report's battles could measure, so
 * this goes by the model behind the prices: the odds of a list are its worth against its enemy's, to the power of the
 * steepness. At new costs a list shrinks or grows to its budget, and its worth with it.
 */
import { getOrMake, without } from '../../base/maps.ts';
import { itemize } from '../../ruleset/forces/cost.ts';
import type { Force, Group } from '../../ruleset/forces/force.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { around, type Estimate, standardErrorOf, Z_95 } from '../../stats/intervals.ts';
import { normal, randomFrom } from '../../stats/random.ts';
import type { PriceResult } from '../price/result.ts';
import { MOST_CHANGES, type Weighed } from './changes.ts';
import type { Change, CostChange, NewCost } from './result.ts';

/** The middles of seven equally likely stretches of the normal distribution. */
const STRAYS = [-1.58, -0.8, -0.37, 0, 0.37, 0.8, 1.58];
const MOST_STRAY = 12;
/** From the normal curve that is most like the logistic: (16√3 ÷ 15π)². */
const FLATTENING = 0.346;
const HALVINGS = 12;
/** In logarithms: how far the prices' steepness may be from the one that suits the imbalance, and the steps of the search for that. */
const STEEPNESS = { doubt: 0.25, steps: [0.32, 0.16, 0.08, 0.04, 0.02] };
const DRAWS = 24;
/** The standard error of the model itself, as a share of a gain. `npm run bench -- gains` measures it, by playing each change. */
export const MODEL_DOUBT = 0.25;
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
function imbalanceAt(gaps: number[], factor: number, spread: number): number {
  const stray = Math.max(0, spread - 1);
  const scale = factor * Math.min(1, spread) * Math.sqrt(1 + FLATTENING * stray ** 2);
  const strays = STRAYS.map((each) => Math.exp(-stray * each));
  let sum = 0;
  for (const gap of gaps) {
    const odds = Math.exp(-scale * gap);
    for (const each of strays) {
      const lean = 1 / (1 + odds * each) - 0.5;
      sum += lean * lean;
    }
  }
  return Math.sqrt(sum / gaps.length / STRAYS.length);
}

type Curve = (gaps: number[]) => number;

/** With the gaps multiplied by `factor`, the curve that gives `measured` for them. */
function curveThrough(gaps: number[], measured: number, factor: number): Curve {
  let [low, high] = [0, MOST_STRAY];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    if (imbalanceAt(gaps, factor, middle) < measured) low = middle;
    else high = middle;
  }
  return (others) => imbalanceAt(others, factor, (low + high) / 2);
}

/**
 * The imbalance at the printed costs doesn't say how much of it is the costs' fault, and a steepness that is a little low
 * would put far too much down to match-ups. What is left at the suggested costs does say, so the steepness is moved to
 * suit that, as far as it is the surer of the two.
 */
function tunedTo(
  { printed, suggested }: PriceResult['imbalance'],
  before: number[],
  after: number[],
  luck: () => number,
): Curve {
  const measured = printed.value + luck() * standardErrorOf(printed);
  // The luck is even in the square, whereas a root's interval is cut short near zero.
  const error = (suggested.high ** 2 - suggested.value ** 2) / Z_95;
  const [left, usual] = [suggested.value ** 2 + luck() * error, luck() * STEEPNESS.doubt];
  const fitAt = (shift: number) => {
    const curve = curveThrough(before, measured, Math.exp(usual + shift));
    return { shift, curve, misfit: Math.hypot(shift / STEEPNESS.doubt, (curve(after) ** 2 - left) / error) };
  };
  let best = fitAt(0);
  for (const step of STEEPNESS.steps)
    for (const tried of [fitAt(best.shift - step), fitAt(best.shift + step)])
      if (tried.misfit < best.misfit) best = tried;
  return best.curve;
}

/** The imbalance at any costs. `luck` moves each estimate. */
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
  const suggested = price.prices.map(({ name, printed, suggested: to }) => ({ name, from: printed ?? 0, to }));
  const curve = tunedTo(price.imbalance, gapsAt([]), gapsAt(suggested), luck);
  return (changes) => curve(gapsAt(changes));
}

function gainAround(value: number, error: number): Estimate {
  const gain = around(value, error);
  return { ...gain, low: Math.max(0, gain.low) };
}

/** From the upper end, since the lower may have been cut short. */
const errorOf = ({ value, high }: Estimate): number => (high - value) / Z_95;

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
 * field, at the printed costs. An interval allows for luck in the prices and the measured imbalances, and for the model.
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
    const drawn = others.map((other) => other(made) - other([...made, ...costs]));
    const error = Math.hypot(...drawn.map((each) => each - value)) / Math.sqrt(DRAWS);
    const gain = gainAround(value, Math.hypot(error, MODEL_DOUBT * value));
    // Most of the doubt is of how large every gain is, which has no bearing on whether this is one.
    if (drawn.every((each) => each > 0))
      chosen.push({ change: { kind: 'cost', costs, gain }, weight: before ** 2 - (before - value) ** 2 });
  }
  return chosen;
}

/**
 * Scales the fitted gains towards what all of them together took off in play. It goes only as far as play is the surer of
 * the two, or the luck of a few battles would make much of a small change.
 */
export function scaledToPlay(changes: Change[], printed: Estimate, played: Estimate): Change[] {
  const gains = changes.flatMap((change) => (change.kind === 'cost' && change.gain) || []);
  const fitted = gains.reduce((sum, { value }) => sum + value, 0);
  // One model gave them all, so their errors add up.
  const doubt = gains.reduce((sum, gain) => sum + errorOf(gain), 0) ** 2;
  const trust = doubt / (doubt + standardErrorOf(printed) ** 2 + standardErrorOf(played) ** 2);
  const factor = Math.max(0, 1 + trust * ((printed.value - played.value) / fitted - 1));
  return changes.map((change) =>
    change.kind === 'cost' && change.gain
      ? { ...change, gain: gainAround(factor * change.gain.value, Math.max(1, factor) * errorOf(change.gain)) }
      : change,
  );
}
