/** Who takes an attack's hits. */

import type { AttackPhase } from '../../ruleset/model.ts';
import type { Attack } from '../../ruleset/play/attacks.ts';
import { asOneAttack } from '../../ruleset/play/one-attack.ts';
import { prospectFrom, summaryOf } from '../../ruleset/play/prospect.ts';
import { asSeen, byLosses, type Fighter, nearestFirst } from '../state/fighter.ts';
import { alone, type Line, type Places, type Run } from '../state/line.ts';
import type { Party } from '../state/standing.ts';
import { otherSide, type Setting, type Standing, type Weighted } from '../state/standing.ts';
import { askOf, firstOf, type Roll, rowOf, situationOf, valueIn } from './roll.ts';

/** Like figures, in the order in which a phase has them fall. */
export const runsIn = (line: Line, { casualties }: AttackPhase): Run[] =>
  casualties === 'nearest'
    ? line.recall('nearest', 0, () => line.runs.toSorted((one, other) => nearestFirst(one.fighter, other.fighter)))
    : line.runs;

function canHarm(setting: Setting, standing: Standing, roll: Roll): boolean {
  const row = rowOf(setting, standing, roll);
  const [situation, ask] = [situationOf(setting, standing, roll), askOf(setting, standing, roll)];
  return prospectFrom(roll.rule, summaryOf(row), false, situation, ask).harm > 0;
}

/** Those that pass, or all if none does. */
function preferring(runs: Run[], test: (run: Run) => boolean): Run[] {
  const passed = runs.length > 1 ? runs.filter(test) : runs;
  return passed.length > 0 ? passed : runs;
}

/** Simultaneous blows at single figures are shared out along the line as it stood, and stay where they were aimed. */
function leastAimedAt({ ruleset }: Setting, { casualties }: AttackPhase, runs: Run[]): Run {
  const compare = (one: Fighter, other: Fighter): number =>
    one.aimed - other.aimed ||
    (casualties === 'nearest' && nearestFirst(asSeen(one), asSeen(other))) ||
    byLosses(ruleset.trackers, asSeen(one), asSeen(other));
  return runs.reduce((least, run) => (compare(run.fighter, least.fighter) < 0 ? run : least));
}

/** Figures that were alike when simultaneous blows began can't be told apart by the next, whatever has befallen them. */
export function likeTargets(line: Line, place: number): Weighted<Places>[] {
  const { before, aimed } = line.fighters[place];
  // Once every figure has been aimed at, further blows fall in any file.
  const kindOf = (was?: Fighter): Fighter | undefined => (was?.file && aimed > 0 ? line.like(was, { file: 0 }) : was);
  const alike = line.runs.filter(({ fighter }) => fighter.aimed === aimed && kindOf(fighter.before) === kindOf(before));
  const count = alike.reduce((sum, { places }) => sum + places.length, 0);
  return alike.map(({ places }) => [alone(places[0]), places.length / count]);
}

/**
 * The roll that an attack would make, unless its `when` bars every enemy. A figure that it may not strike, or can't
 * harm, shields nobody.
 */
export function aim(
  setting: Setting,
  standing: Standing,
  phase: AttackPhase,
  attack: Attack,
  self: Party,
  statusesOver: boolean,
): Roll | undefined {
  const [{ weapon }, { when, spills }] = [attack, attack.use];
  const rule = asOneAttack(setting.ruleset, firstOf(standing, self).profile, attack, phase);
  const side = otherSide(self.side);
  const line = standing.sides[side];
  const atParty = phase.at !== 'figure' || spills;
  const rollAt = (places: Places, facing: Places | undefined): Roll => ({
    rule,
    weapon,
    self,
    target: { side, places },
    facing,
    spills,
    statusesOver,
  });
  const atOne = ({ places }: Run): Roll => rollAt(alone(places[0]), atParty ? line.present : undefined);
  const runs = runsIn(line, phase);
  const allowed = when ? runs.filter((run) => valueIn(setting, standing, atOne(run), when) !== 0) : runs;
  if (allowed.length === 0) return undefined;
  const harmed = preferring(allowed, (run) => canHarm(setting, standing, atOne(run)));
  if (!atParty) return atOne(phase.simultaneous ? leastAimedAt(setting, phase, harmed) : harmed[0]);
  const struck = preferring(harmed, ({ fighter }) => fighter.wounds > 0);
  const isWith = ({ fighter }: Run): boolean => phase.at === 'in-range' || fighter.group === struck[0].fighter.group;
  return rollAt(line.placesOf(struck.filter(isWith)), line.placesOf(allowed.filter(isWith)));
}
