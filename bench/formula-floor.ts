/** How much of an imbalance no cost could take away, and what that part is made of. */
import { numbered } from '../src/base/maps.ts';
import { countMembers, type Force } from '../src/ruleset/forces/force.ts';
import { type Sample, steadyRateOf, varianceOf } from '../src/stats/clusters.ts';
import { fitLogistic, predictedBy, type Terms } from '../src/stats/logistic.ts';
import { sum } from '../src/stats/sums.ts';
import type { Pricing } from '../src/studies/field/lists.ts';

export interface Played extends Sample {
  forces: [Force, Force];
}

type Named = [name: string, value: number][];

const FOLDS = 4;
/** Of the log odds, for a list that spends everything on one thing. They are about the best for `dark-sector`. */
const SPREADS = { price: 0.7, counter: 2 };

/** The share of a list's points that goes on each unit, each profile, and each unit in groups of each size. */
function sharesOf(force: Force, pricing: Pricing): { units: Named; all: Named } {
  const total = sum(force.map(pricing));
  const [units, others] = [new Map<string, number>(), new Map<string, number>()];
  for (const group of force) {
    for (const body of group) {
      const { unit, name } = body.profile;
      const add = (to: Map<string, number>, key: string) => to.set(key, (to.get(key) ?? 0) + pricing([body]) / total);
      add(units, unit.name);
      add(others, `profile ${name}`);
      add(others, `${countMembers(group)} ${unit.name}`);
    }
  }
  return { units: [...units], all: [...units, ...others] };
}

function leftBy(pairs: Played[], named: Named[]): number {
  const places = new Map<string, number>();
  const outcomes = pairs.map((pair, at) => ({
    terms: named[at].map(([name, value]) => [numbered(places, name), value]) as Terms,
    trials: pair.trials,
    score: pair.trials * steadyRateOf(pair),
  }));
  const priors = [...places.keys()].map((name) => ({
    mean: 0,
    spread: SPREADS[name.includes('\n') ? 'counter' : 'price'],
  }));
  const othersThan = (fold: number) => outcomes.filter((_, at) => at % FOLDS !== fold);
  const fits = Array.from({ length: FOLDS }, (_, fold) => fitLogistic(othersThan(fold), priors).coefficients);
  const squares = pairs.map(
    (pair, at) => (steadyRateOf(pair) - predictedBy(fits[at % FOLDS], outcomes[at])) ** 2 - varianceOf(pair),
  );
  return Math.sqrt(sum(squares) / pairs.length);
}

/** What is left of some even pairs' imbalance, on pairs that were held out: by free prices, and by a term for each unit against each too. */
export function floorsOf(pairs: Played[], pricing: Pricing): { prices: number; counters: number } {
  const shares = pairs.map(({ forces }) => forces.map((force) => sharesOf(force, pricing)));
  const prices = shares.map(([a, b]): Named => [...a.all, ...b.all.map(([name, share]): Named[0] => [name, -share])]);
  const counters = shares.map(([a, b]) =>
    a.units.flatMap(([ours, one]) =>
      b.units
        .filter(([theirs]) => theirs !== ours)
        .map(([theirs, other]): Named[0] => [[ours, theirs].sort().join('\n'), (ours < theirs ? 1 : -1) * one * other]),
    ),
  );
  const both = prices.map((own, at) => [...own, ...counters[at]]);
  return { prices: leftBy(pairs, prices), counters: leftBy(pairs, both) };
}
