/** Budgets, and what a profile costs. */

import { middleValue } from '../../base/maps.ts';
import { InputError, quote, refuse } from '../../base/problems.ts';
import { costOfForce } from '../../ruleset/forces/cost.ts';
import { type Force, forceOf, type Group, sizeOfForce } from '../../ruleset/forces/force.ts';
import { type Profile, profileOf } from '../../ruleset/forces/profile.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { offerOf } from '../../ruleset/play/in-play.ts';
import { hasBodies, middlingSizeOf, sizesOf } from '../field/units.ts';

const BAND = 0.25;
/** The size of a side where the file gives none: so many figures, or so many units if they have sizes and that is more. */
const USUAL = { figures: 10, units: 5 };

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

function usualCountOf(ruleset: Ruleset, profile: Profile): number {
  const isSized = hasBodies(ruleset) && Number.isFinite(profile.unit.groupSize?.[1]);
  return Math.max(USUAL.figures, isSized ? USUAL.units * middlingSizeOf(ruleset, profile) : 0);
}

/** If the file gives none, it goes by the profiles that are played, so that no other unit makes a difference. */
export function usualBudget(ruleset: Ruleset, played?: Profile[]): number {
  const { budget, figures, doubt } = ruleset.lists;
  if (doubt) throw new InputError([doubt]);
  const given = ruleset.priced ? budget : figures;
  if (given !== undefined) return given;
  const costs = (played ?? plainProfiles(ruleset)).map((profile) =>
    pointsOf(ruleset, armyOf(ruleset, profile, figures ?? usualCountOf(ruleset, profile))),
  );
  return middleValue(costs) || (figures ?? USUAL.figures);
}

export function bandOf(ruleset: Ruleset, budget = usualBudget(ruleset)): Band {
  return { basis: ruleset.priced ? 'points' : 'numbers', least: budget * (1 - BAND), most: budget * (1 + BAND) };
}
