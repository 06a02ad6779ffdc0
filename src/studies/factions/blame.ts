/**
 * Which units and gear put a faction where it stands. The log odds of a bout are fitted to the share of its points that
 * each side spent on each thing, so a thing's coefficient says how much better than the rest its points are spent.
 */
import { memoized } from '../../base/maps.ts';
import { itemize } from '../../ruleset/forces/cost.ts';
import type { Force } from '../../ruleset/forces/force.ts';
import type { Part, Ruleset } from '../../ruleset/model.ts';
import { around, standardErrorOf, widenedAmong } from '../../stats/intervals.ts';
import {
  chanceOf,
  estimateOf,
  fitLogistic,
  type Outcome,
  robustly,
  sumOfTerms,
  type Terms,
} from '../../stats/logistic.ts';
import { pointsOf } from '../armies/budget.ts';
import type { Bout, MatchUp } from './bouts.ts';
import type { Blame } from './result.ts';

/** In a larger roster, those on which least is spent count as one. */
const MOST_ITEMS = 150;
const MOST_BLAMED = 4;
/** A smaller effect on a win rate is not worth a designer's time. */
const LEAST_EFFECT = 0.005;
const [ITEM_PRIOR, SLOPE_PRIOR] = [
  { mean: 0, spread: 5 },
  { mean: 0, spread: 30 },
];

/** By key. In a game with no costs, the units' shares of its figures. */
function sharesIn(ruleset: Ruleset, force: Force): Map<string, number> {
  const [shares, whole] = [new Map<string, number>(), pointsOf(ruleset, force)];
  for (const group of force) {
    const paid = ruleset.priced
      ? itemize(ruleset, group)
      : group.map(({ profile, count }) => [profile.unit.key, count] as const);
    for (const [key, points] of paid) if (points !== 0) shares.set(key, (shares.get(key) ?? 0) + points / whole);
  }
  return shares;
}

/** `even` are each match-up's bouts at equal points, and `uneven` any others, which only help the fit. */
export function blameFor(
  ruleset: Ruleset,
  names: string[],
  matchUps: MatchUp[],
  even: Bout[][],
  uneven: Bout[][],
): Blame[] {
  const sharesOf = memoized((force: Force) => sharesIn(ruleset, force));
  const [spent, lists] = [new Map<string, number>(), even.flat().flatMap(({ forces }) => forces)];
  for (const list of lists)
    for (const [key, share] of sharesOf(list)) spent.set(key, (spent.get(key) ?? 0) + share / lists.length);
  const keys = [...spent]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_ITEMS)
    .map(([key]) => key);
  const places = new Map(keys.map((key, place) => [key, place]));
  const [restAt, slopeAt] = [keys.length, keys.length + 1];
  const termsOf = (force: Force, sign: number): Terms =>
    [...sharesOf(force)].map(([key, share]) => [places.get(key) ?? restAt, sign * share]);
  const outcomeOf = memoized(({ forces: [a, b], trials, score }: Bout): Outcome => {
    const lead = Math.log(pointsOf(ruleset, a) / pointsOf(ruleset, b));
    return { trials, score, terms: [...termsOf(a, 1), ...termsOf(b, -1), [slopeAt, lead]] };
  });
  const outcomes = [...even, ...uneven].flat().map(outcomeOf);
  const priors = [...keys.map(() => ITEM_PRIOR), ITEM_PRIOR, SLOPE_PRIOR];
  const fit = robustly(fitLogistic(outcomes, priors), outcomes, priors);
  const average = [...spent].map(([key, share]): Terms[number] => [places.get(key) ?? restAt, share]);
  const edges = keys.map((_, at) =>
    estimateOf(fit, [[at, 1], ...average.map(([other, share]): Terms[number] => [other, -share])]),
  );
  return names.flatMap((faction, place) => {
    const [own, theirs, gains] = [0, 1, 2].map(() => keys.map(() => 0));
    for (const [index, matchUp] of matchUps.entries()) {
      const side = matchUp.indexOf(place);
      for (const bout of side < 0 ? [] : even[index]) {
        const odds = (1 - 2 * side) * sumOfTerms(outcomeOf(bout).terms, fit.coefficients);
        const weight = 1 / (even[index].length * (names.length - 1));
        const [ours, enemy] = [sharesOf(bout.forces[side]), sharesOf(bout.forces[1 - side])];
        for (const key of new Set([...ours.keys(), ...enemy.keys()])) {
          const [at, share, against] = [places.get(key), ours.get(key) ?? 0, enemy.get(key) ?? 0];
          if (at === undefined) continue;
          own[at] += weight * share;
          theirs[at] += weight * against;
          gains[at] += weight * (chanceOf(odds) - chanceOf(odds - edges[at].value * (share - against)));
        }
      }
    }
    const all = keys.map((key, at): Blame => {
      const effect = around(gains[at], Math.abs(gains[at] / edges[at].value || 0) * standardErrorOf(edges[at]));
      const { low, high } = widenedAmong(effect, keys.length * (names.length === 2 ? 1 : names.length));
      const { name } = (ruleset.units.get(key) ?? ruleset.gear.get(key)) as Part;
      const kind = ruleset.units.has(key) ? 'unit' : 'gear';
      return { faction, name, kind, spent: own[at], spentByEnemies: theirs[at], effect, real: low > 0 || high < 0 };
    });
    // What its enemies take more of is blamed under their names.
    return all
      .filter(
        ({ effect, spent: share, spentByEnemies }) => share > spentByEnemies && Math.abs(effect.value) >= LEAST_EFFECT,
      )
      .sort((a, b) => Math.abs(b.effect.value) - Math.abs(a.effect.value))
      .slice(0, MOST_BLAMED);
  });
}
