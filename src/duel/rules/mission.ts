/** What a scenario's roles and options mean on a line. Side A plays the first role. */
import { memoized } from '../../base/maps.ts';
import { costOfFigure, costOfForce } from '../../ruleset/forces/cost.ts';
import type { Scenario } from '../../ruleset/model.ts';
import { type Setting, SIDES, type SideIndex, type Standing } from '../state/standing.ts';

/** Those that the scenario rolls for are left out, and so have their usual values. */
export const fixedOptionsOf = memoized(
  ({ rolls }: Scenario) => new Map([...rolls.options].filter(([, chances]) => chances.length === 1)),
);

/** Who takes the first turn, unless that is rolled for. */
export const openerOf = ({ roles }: Scenario): SideIndex | undefined => SIDES.find((side) => roles?.[side].first);

/** To a hundredth, as on the board. */
export function pointsLost({ ruleset, forces }: Setting, { sides }: Standing, side: SideIndex): number {
  const [line, force] = [sides[side], forces[side]];
  return line.recall('points lost', side, () => {
    const left = line.present
      .map((place) => line.fighters[place])
      .reduce((sum, { profile, group }) => sum + costOfFigure(ruleset, profile, force[group]), 0);
    return Math.max(0, Math.round(100 * (costOfForce(ruleset, force) - left)) / 100);
  });
}
