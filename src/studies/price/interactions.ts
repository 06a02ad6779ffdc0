/** What no list of prices can express: things that are worth more together, and match-ups that stay uneven. */

import { getOrMake } from '../../base/maps.ts';
import { bodiesOf, type Force, sizeOfForce } from '../../ruleset/forces/force.ts';
import { meanOf, steadyRateOf } from '../../stats/clusters.ts';
import { worthOfExtras } from '../../stats/interactions.ts';
import { type Estimate, scaledBy, standardErrorOf, thresholdAmong } from '../../stats/intervals.ts';
import type { Counts } from '../../stats/item-counts.ts';
import { type Fit, predicted } from '../../stats/price-model.ts';
import type { Evidence } from './fitter.ts';
import type { Census } from './items.ts';
import type { PriceResult } from './result.ts';

const MOST_SHOWN = 8;
/** The smallest worth reporting: as a share of a typical figure's cost, and as a change in win rate. */
const LEAST_SYNERGY = 0.05;
const LEAST_COUNTER = 0.05;
/** The model is never exact, so a match-up must surely be further from even than this. */
const USUAL_MISFIT = 0.02;
/** With fewer pairs of lists than this, a normal interval is not to be trusted. */
const FEWEST_PAIRS = 60;
/** A list is built on something if this share of its figures have it. */
const MAINSTAY = 0.6;
/** Pairs that the prices put further from even than this say little about an even match. */
const NEAR_EVEN = 0.2;

const isReal = (estimate: Estimate, comparisons: number, beyond = 0): boolean =>
  Math.abs(estimate.value) - beyond > thresholdAmong(comparisons) * standardErrorOf(estimate);

const strongest = <T>(found: T[], size: (each: T) => number): T[] =>
  found.sort((a, b) => size(b) - size(a)).slice(0, MOST_SHOWN);

/** The cost of an item that is `shaped` already depends on what it is with, so a synergy of its plain price would mislead. */
export function findSynergies(
  { items, figure }: Census,
  fit: Fit,
  evidence: Evidence[],
  scale: number,
  shaped: boolean[] = [],
): PriceResult['synergies'] {
  const terms = new Map<number, { term: number; names: [string, string]; lists: number }>();
  const pairsIn = (force: Force): Counts => {
    const counts: Counts = [];
    for (const { profile, count } of bodiesOf(force)) {
      const places = [...new Set(items.of(profile))].filter((place) => !shaped[place]).sort((a, b) => a - b);
      for (const [at, one] of places.entries()) {
        for (const other of places.slice(at + 1)) {
          const key = one * items.all.length + other;
          const names: [string, string] = [items.all[one].name, items.all[other].name];
          const found = getOrMake(terms, key, () => ({ term: terms.size, names, lists: 0 }));
          found.lists++;
          counts.push(found.term, count);
        }
      }
    }
    return counts;
  };
  const extras = evidence.map(({ forces }): [Counts, Counts] => [pairsIn(forces[0]), pairsIn(forces[1])]);
  const worths = worthOfExtras(fit, evidence, extras, terms.size);
  const found = [...terms.values()].flatMap(({ term, names, lists }) => {
    const extra = worths[term];
    const matters =
      extra && lists >= FEWEST_PAIRS && Math.abs(extra.value) >= LEAST_SYNERGY * figure && isReal(extra, terms.size);
    return matters ? [{ names, extra: scaledBy(extra, scale) }] : [];
  });
  return strongest(found, ({ extra }) => Math.abs(extra.value));
}

export function findCounters({ items }: Census, fit: Fit, evidence: Evidence[]): PriceResult['counters'] {
  const surprises = new Map<number, number[]>();
  const size = items.all.length;
  for (const pair of evidence) {
    const chance = predicted(fit, pair);
    if (Math.abs(chance - 0.5) > NEAR_EVEN) continue;
    const [ours, theirs] = [pair.a, pair.b].map((counts, side) => {
      const others = side === 0 ? pair.b : pair.a;
      const lacks = (item: number): boolean => !others.some((other, at) => at % 2 === 0 && other === item);
      return counts.filter(
        (item, at) => at % 2 === 0 && counts[at + 1] >= MAINSTAY * sizeOfForce(pair.forces[side]) && lacks(item),
      );
    });
    for (const one of ours) {
      for (const other of theirs) {
        const key = Math.min(one, other) * size + Math.max(one, other);
        getOrMake(surprises, key, () => []).push((steadyRateOf(pair) - chance) * Math.sign(other - one));
      }
    }
  }
  const tested = [...surprises].filter(([, found]) => found.length >= FEWEST_PAIRS);
  const found = tested.flatMap(([key, values]) => {
    const edge = meanOf(values, 0.5);
    if (Math.abs(edge.value) < LEAST_COUNTER || !isReal(edge, tested.length, USUAL_MISFIT)) return [];
    const [a, b] = [Math.floor(key / size), key % size].map((item) => items.all[item].name);
    const rate = (change: number): number => Math.min(1, 0.5 + Math.sign(edge.value) * change);
    const [low, high] = [rate(edge.low), rate(edge.high)].sort((x, y) => x - y);
    return [{ ...(edge.value > 0 ? { a, b } : { a: b, b: a }), win: { value: rate(edge.value), low, high } }];
  });
  return strongest(found, ({ win }) => win.value);
}
