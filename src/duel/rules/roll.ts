/** One use of a rule on the line, and the answers to its questions. */

import { memoized } from '../../base/maps.ts';
import { upTo } from '../../dice/distance.ts';
import { STATUS_FOR_EVER } from '../../dice/effects.ts';
import type { Evaluation, Outcome } from '../../dice/exact/evaluate.ts';
import { type Ask, type Crowd, ROLE, type Rule, type Value } from '../../dice/program.ts';
import { rollOnce } from '../../dice/sample.ts';
import type { Role } from '../../dice/syntax.ts';
import { contentsOf, readsWounds } from '../../dice/walk.ts';
import { measureCrowd } from '../../ruleset/forces/crowd.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Weapon } from '../../ruleset/model.ts';
import { formAgainstLine } from '../../ruleset/play/line.ts';
import { totalAsked } from '../../ruleset/play/once.ts';
import { askIn, type LiveQuestion, type Situation, trackerOf } from '../../ruleset/play/situation.ts';
import { NotExact } from '../state/budget.ts';
import { asSeen, type Fighter } from '../state/fighter.ts';
import type { Line, Places } from '../state/line.ts';
import { drawn, otherSide, type Party, type Setting, type Standing } from '../state/standing.ts';
import { foesOf } from './foes.ts';
import { fixedOptionsOf, pointsLost } from './mission.ts';
import { ASPECT_KEY } from './overlaps.ts';

export interface Roll extends Record<Role, Party> {
  rule: Rule;
  args?: Value[];
  weapon: Weapon;
  /** It is aimed at the first of `target`, and only its spare hits go on to the rest. */
  spills?: boolean;
  /** For a roll at a party: all of it. `target` has only those whom the roll can harm, and who have not yet fallen. */
  facing?: Places;
  /** Whether the roller's passing statuses and countdowns are read as already over. */
  statusesOver?: boolean;
  /** It is part of an attack by a group or a side, whose pushes wait until that is over. */
  inConcert?: boolean;
  /** Its rule has effects that happen once an attack. It may be the `last` roll that its side makes in the phase. */
  once?: 'early' | 'last';
}

export const firstOf = (standing: Standing, { side, places, speaker }: Party): Fighter =>
  asSeen(standing.sides[side].fighters[speaker ?? places[0]]);

export const isTouching = ({ scenario, tolerance, asked }: Setting, { gap }: Standing): boolean =>
  asked?.kind !== 'shoot' && gap <= upTo(scenario.contact, tolerance);

const profilesAt = (line: Line, places: Places): Profile[] =>
  line.recall(places, 'profiles', () => places.map((place) => line.fighters[place].profile));

/** As much of a roll as says whom its effects fall on. */
export type Parties = Pick<Roll, Role | 'facing' | 'inConcert'>;

export const membersOf = (roll: Parties, role: Role): Places => (role === 'target' && roll.facing) || roll[role].places;

function crowdOf({ tolerance }: Setting, standing: Standing, roll: Roll, key: string, crowd: Crowd): number {
  const { scope, radius, role } = crowd;
  const { side, places, speaker = places[0] } = roll[role];
  if (scope === 'enemies' && standing.gap > upTo(radius, tolerance)) return 0;
  const line = standing.sides[scope === 'enemies' ? otherSide(side) : side];
  const among = scope === 'party' ? membersOf(roll, role) : line.present;
  const belongs = (place: number): boolean =>
    scope === 'group' ? line.fighters[place].group === line.fighters[speaker].group : place !== speaker;
  const depends = scope === 'group' || scope === 'friends';
  return line.recall(key, depends ? speaker : among, () =>
    measureCrowd(
      crowd,
      (depends ? among.filter(belongs) : among).map((place) => line.fighters[place].profile),
    ),
  );
}

/** A block's full ranks and its width. Any other group is one rank. */
function shapeOf(line: Line, { group, block }: Fighter): { ranks: number; files: number } {
  return line.recall(block ?? 'shape', group, () => {
    const isFellow = (each: Fighter): boolean => (block ? each.block === block : each.group === group);
    const figures = line.present.filter((place) => isFellow(line.fighters[place])).length;
    const files = Math.min(figures, block?.files ?? figures);
    return { ranks: files > 0 ? Math.floor(figures / files) : 1, files };
  });
}

type OfFigure = { owner: Role; name: string };

function stateOf(setting: Setting, standing: Standing, roll: Roll, asked: OfFigure, fighter: Fighter): number {
  const { owner: role, name } = asked;
  if (name === 'moved' || name === 'charged') return Number(asSeen(fighter)[name]);
  if (name === 'count') return role === 'target' && roll.spills ? 1 : membersOf(roll, role).length;
  if (name === 'wounds-lost') return fighter.profile.wounds - fighter.wounds;
  if (name === 'points-lost') return pointsLost(setting, standing, roll[role].side);
  if (name.startsWith(ROLE)) return Number(name === ROLE + setting.scenario.roles?.[roll[role].side].key);
  const sizes = setting.sizes[roll[role].side];
  if (name === 'group-size') return sizes[asSeen(fighter).group];
  if (name === 'side-size') return sizes.reduce((sum, size) => sum + size, 0);
  if (name === 'ranks' || name === 'files') return shapeOf(standing.sides[roll[role].side], fighter)[name];
  if (name === 'flanked')
    return Number(role === 'target' && isTouching(setting, standing) && Boolean(setting.given?.get(ASPECT_KEY)));
  return name === 'foes' && isTouching(setting, standing) ? foesOf(setting, standing, roll.self, roll[role].side) : 0;
}

/** Simultaneous blows at a group work down it as they land, so each reads the wounds that the last has left. */
function struckAt(standing: Standing, roll: Roll, role: Role, place: number): Fighter {
  const { side, places } = roll[role];
  const fighter = standing.sides[side].fighters[places[Math.min(place, places.length - 1)]];
  return role === 'target' && fighter.wounds > 0 && roll.facing ? fighter : asSeen(fighter);
}

/** Tells one group's attack on another from the rest of a phase. */
export const attackOf = ({ sides }: Standing, { self, target }: Roll): string =>
  [self, target].map(({ side, places }) => `${side} ${sides[side].fighters[places[0]].group}`).join(' ');

function answer(setting: Setting, standing: Standing, roll: Roll, asked: LiveQuestion): number {
  const total = totalAsked(asked);
  if (total >= 0) return standing.sides[roll.target.side].underway.totals[`${attackOf(standing, roll)} ${total}`] ?? 0;
  if (asked.kind === 'global') return asked.name === 'round' ? standing.round : 0;
  if (asked.kind === 'crowd') return crowdOf(setting, standing, roll, asked.key, asked.crowd);
  const { owner } = asked;
  const place = typeof asked.place === 'number' ? asked.place : 0;
  if (asked.kind === 'line')
    return place < roll[owner].places.length ? struckAt(standing, roll, owner, place).wounds : 0;
  const fighter = owner === 'self' ? firstOf(standing, roll.self) : struckAt(standing, roll, owner, place);
  if (asked.kind === 'state') return stateOf(setting, standing, roll, asked, fighter);
  const { trackers } = setting.ruleset;
  const index = trackerOf(setting.ruleset, asked);
  const value = asSeen(fighter).trackers[index];
  if (roll.statusesOver && owner === 'self' && trackers[index].eachTurn < 0 && value < STATUS_FOR_EVER) return 0;
  return asked.kind === 'status' ? Number(value > 0) : value;
}

/** To the enemy. Friends are always at hand. */
export const distanceOf = ({ band }: Setting, { gap }: Standing, { ranges }: Weapon): number =>
  band === undefined ? gap : (ranges[band - 1] ?? Infinity);

export function situationOf(setting: Setting, standing: Standing, roll: Roll): Situation {
  const { side, places } = roll.target;
  return {
    self: firstOf(standing, roll.self).profile,
    target: firstOf(standing, roll.target).profile,
    weapon: roll.weapon,
    line: roll.facing && profilesAt(standing.sides[side], places),
    spills: roll.spills,
    tolerance: setting.tolerance,
    options: fixedOptionsOf(setting.scenario),
    within(limit) {
      setting.measured?.(limit);
      return (side === roll.self.side ? 0 : distanceOf(setting, standing, roll.weapon)) <= limit;
    },
    live: (asked) => setting.given?.get(asked.key) ?? answer(setting, standing, roll, asked),
  };
}

/** The form of the rule that is rolled, and the answers to its questions. */
export const formOf = (setting: Setting, standing: Standing, roll: Roll): [Rule, Ask] =>
  formAgainstLine(setting.ruleset, roll.rule, situationOf(setting, standing, roll));

export const askOf = (setting: Setting, standing: Standing, roll: Roll): Ask =>
  askIn(setting.ruleset, situationOf(setting, standing, roll));

/** For weighing a roll up. Unless it is weighed against others, it may count kills past the end of the line. */
export function rowOf(setting: Setting, standing: Standing, roll: Roll, rivalled = true): Evaluation {
  setting.spend(3);
  const [rule, ask] = formOf(setting, standing, roll);
  return setting.tables.row(rule, rivalled ? ask : atFullLength(setting, roll, rule, ask), roll.args);
}

/** The value of a rule with no dice, in the same situation as a roll. */
export function valueIn(setting: Setting, standing: Standing, roll: Roll, rule: Rule): number {
  setting.spend(1);
  return setting.tables.value(rule, askOf(setting, standing, roll));
}

/** Whether a rule does the same whatever wounds its target has left. */
const isBlindToWounds = memoized(
  (rule: Rule) => !readsWounds(rule) && !contentsOf(rule).deeds.some(({ kind }) => kind === 'heal'),
);

/**
 * A rule stops killing at the end of the line, so each length of line would need a row of its own. Kills past the end
 * come to nothing, and so the line is read as if it were still as long as it started.
 */
function atFullLength({ frailest, sizes }: Setting, { target, facing, rule }: Roll, form: Rule, ask: Ask): Ask {
  if (!frailest || !facing || form !== rule || !isBlindToWounds(rule)) return ask;
  const [left, full] = [target.places.length, sizes[target.side][0]];
  return (asked) =>
    asked.kind === 'line' && asked.owner === 'target' && asked.place >= left && asked.place < full
      ? frailest[target.side]
      : ask(asked);
}

/** Every way in which a roll can come out, or with dice just one. An estimated row is never drawn from. */
export function outcomesOf(setting: Setting, standing: Standing, roll: Roll): Outcome[] {
  const { dice, tables } = setting;
  const [rule, exact] = formOf(setting, standing, roll);
  const ask = atFullLength(setting, roll, rule, exact);
  const { outcomes, sampled } = tables.row(rule, ask, roll.args);
  if (dice) return [sampled ? rollOnce(rule, ask, dice, roll.args) : { ...drawn(dice, outcomes, ({ p }) => p), p: 1 }];
  if (sampled) throw new NotExact(rule.name);
  setting.spend(3 + outcomes.length / 3);
  return outcomes;
}
