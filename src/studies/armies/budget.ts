/** Budgets, and what a profile costs. */

import { middleValue } from '../../base/maps.ts';
import { InputError, quote, refuse } from '../../base/problems.ts';
import { costOfForce } from '../../ruleset/forces/cost.ts';
import { type Force, forceOf, type Group, sizeOfForce } from '../../ruleset/forces/force.ts';
import { type Profile, profileOf } from '../../ruleset/forces/profile.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { offerOf } from '../../ruleset/play/in-play.ts';
import { sizesOf } from '../field/units.ts';

const BAND = 0.25;
const USUAL_FIGURES = 10;

/** In a game with no costs, every figure counts as one point. */
type Basis = 'points' | 'numbers';

export interface Band {
  basis: Basis;
  least: number;
  most: number;
}

export const NO_COSTS = 'This game has no costs, so the sides have equal numbers of figures instead of equal points.';

/** As few groups as there can be, of even sizes. */
export function evenGroups(profile: Profile, count: number, largest: number): Group[] {
  const length = Math.ceil(count / Math.max(1, Math.min(largest, count)));
  return Array.from({ length }, (_, index) => [{ profile, count: Math.floor((count + index) / length) }]);
}

export const armyOf = (ruleset: Ruleset, profile: Profile, count: number): Force =>
  forceOf(evenGroups(profile, count, sizesOf(ruleset, profile)[1]));

export const pointsOf = (ruleset: Ruleset, force: Force): number =>
  ruleset.priced ? costOfForce(ruleset, force) : sizeOfForce(force);

/** For each figure, in the smallest group that its unit allows. */
export function costOfProfile(ruleset: Ruleset, profile: Profile): number {
  const [count] = sizesOf(ruleset, profile);
  const cost = pointsOf(ruleset, armyOf(ruleset, profile, count)) / count;
  if (!(cost > 0))
    refuse(`${quote(profile.name)} costs nothing, so no number of them makes equal points. Give it a cost.`);
  return cost;
}

export const plainProfiles = (ruleset: Ruleset): Profile[] =>
  [...offerOf(ruleset).units.values()].filter(({ fights }) => fights).map((unit) => profileOf(ruleset, unit, []));

/** If the file gives none, it goes by the profiles that are played, so that no other unit makes a difference. */
export function usualBudget(ruleset: Ruleset, played?: Profile[]): number {
  const { budget, figures = USUAL_FIGURES, doubt } = ruleset.lists;
  if (doubt) throw new InputError([doubt]);
  if (!ruleset.priced) return figures;
  if (budget !== undefined) return budget;
  const costs = (played ?? plainProfiles(ruleset)).map((profile) =>
    pointsOf(ruleset, armyOf(ruleset, profile, figures)),
  );
  return middleValue(costs) || figures;
}

export function bandOf(ruleset: Ruleset, budget = usualBudget(ruleset)): Band {
  return { basis: ruleset.priced ? 'points' : 'numbers', least: budget * (1 - BAND), most: budget * (1 + BAND) };
}
