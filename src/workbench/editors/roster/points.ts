/** What the game's formula makes of a row of the roster table. */
import { attempt, type Problem } from '../../../base/problems.ts';
import { plain } from '../../../report/text/numbers.ts';
import { eachOf } from '../../../ruleset/forces/cost.ts';
import { fewestOf } from '../../../ruleset/forces/force.ts';
import { faultsOfProfile } from '../../../ruleset/forces/legality.ts';
import { profileOf } from '../../../ruleset/forces/profile.ts';
import type { Gear, Ruleset, Unit } from '../../../ruleset/model.ts';

/** Gear is tried on this many units at most, so that a page of a large roster is still quick. */
const MOST_BEARERS = 60;

export interface Points {
  text: string;
  /** Why there are none, if they can't be worked out. */
  fault?: string;
}

/** A unit's, with no bought gear; or the least and the most that gear adds to a unit that may take it. */
export function pointsOf(ruleset: Ruleset, key: string): Points {
  const part = ruleset.units.get(key) ?? ruleset.gear.get(key);
  if (!part?.formula) return { text: '' };
  const isUnit = 'fights' in part;
  const bearers: Unit[] = isUnit ? [part] : [...ruleset.units.values()].slice(0, MOST_BEARERS);
  const faults: Problem[] = [];
  const costs = bearers.flatMap(
    (unit) =>
      attempt(faults, () => {
        const profile = profileOf(ruleset, unit, isUnit ? [] : [part as Gear]);
        const isLegal = isUnit || (!unit.carries.includes(key) && faultsOfProfile(ruleset, profile).length === 0);
        return isLegal ? eachOf(ruleset, part, profile, [{ profile, count: fewestOf(profile) }]) : [];
      }) ?? [],
  );
  if (faults.length > 0) return { text: '?', fault: faults[0].message };
  const ends = costs.length > 0 ? [Math.min(...costs), Math.max(...costs)].map((cost) => plain(cost)) : [];
  return { text: [...new Set(ends)].join(' to ') };
}
