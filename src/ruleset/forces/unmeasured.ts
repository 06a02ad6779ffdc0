/** Says when a formula is costing a stat beyond the values that it was measured for. */

import { attempt, type Problem, problem, quote } from '../../base/problems.ts';
import type { Measured, Ruleset } from '../model.ts';
import { type Profile, profileOf } from './profile.ts';

const MOST_WARNINGS = 5;

function beyond({ key, name, ofWeapon, least, most }: Measured, profile: Profile): string[] {
  const values = (ofWeapon ? profile.weapons : [profile]).map(({ stats }) => stats.get(key));
  // A weapon with no range has 0, and `never` is on no scale.
  const isOnScale = (value: number): boolean => Number.isFinite(value) && !(ofWeapon && key === 'range' && value === 0);
  return [...new Set(values)]
    .filter((value) => typeof value === 'number' && isOnScale(value) && (value < least || value > most))
    .map((value) => `${ofWeapon ? 'weapon ' : ''}${name} ${value} (measured for ${least} to ${most})`);
}

/** One warning at most. */
export function warnOfUnmeasured({ costs }: Ruleset, profile: Profile): string[] {
  const isByFormula = [profile.unit, ...profile.gear].some(({ formula }) => formula);
  const stats = isByFormula ? (costs?.measured ?? []).flatMap((each) => beyond(each, profile)) : [];
  if (stats.length === 0) return [];
  return [
    `The formula's cost for ${quote(profile.name)} is a guess, since it has ${stats.join(' and ')}. Find the formula again with such a unit in the roster, or give it a cost by hand.`,
  ];
}

export function findUnmeasured(ruleset: Ruleset): Problem[] {
  if (!ruleset.costs?.measured?.length) return [];
  return [...ruleset.units.values()]
    .flatMap((unit) => attempt([], () => warnOfUnmeasured(ruleset, profileOf(ruleset, unit, []))) ?? [])
    .slice(0, MOST_WARNINGS)
    .map((warning) => problem(warning));
}
