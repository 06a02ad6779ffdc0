/** One use of a rule on the line, and the answers to its questions. */
import { upTo } from '../dice/distance.ts';
import { STATUS_FOR_EVER } from '../dice/effects.ts';
import type { Evaluation } from '../dice/exact.ts';
import type { Ask, Crowd, Rule, Value } from '../dice/program.ts';
import type { Role } from '../dice/syntax.ts';
import { measureCrowd } from '../ruleset/cost.ts';
import type { Weapon } from '../ruleset/profile.ts';
import { askIn, type LiveQuestion, type Situation } from '../ruleset/situation.ts';
import { type Fighter, livingOn, otherSide, type Setting, type SideIndex, type Standing } from './standing.ts';

/** Some of one side, by their places in its line. The first speaks for them. */
export interface Party {
  side: SideIndex;
  places: number[];
}

export interface Roll extends Record<Role, Party> {
  rule: Rule;
  args?: Value[];
  weapon: Weapon;
  /** Whether the roller's passing statuses and countdowns are read as already over. */
  patient?: boolean;
}

export const firstOf = (standing: Standing, { side, places }: Party): Fighter => standing.sides[side][places[0]];

export const isTouching = ({ scenario }: Setting, { gap }: Standing): boolean => gap <= upTo(scenario.contact);

function crowdOf(standing: Standing, { scope, radius }: Crowd, { side, places }: Party): Fighter[] {
  const living = (of: SideIndex): Fighter[] => standing.sides[of].filter(({ wounds }) => wounds > 0);
  if (scope === 'party') return places.map((place) => standing.sides[side][place]);
  if (scope === 'enemies') return standing.gap <= upTo(radius) ? living(otherSide(side)) : [];
  return living(side).filter((fighter) => scope !== 'friends' || fighter !== standing.sides[side][places[0]]);
}

function stateOf(setting: Setting, standing: Standing, name: string, party: Party): number {
  const fighter = firstOf(standing, party);
  const count = (side: SideIndex): number => Math.max(1, livingOn(standing, side).length);
  if (name === 'moved' || name === 'charged') return Number(fighter[name]);
  if (name === 'count') return party.places.length;
  if (name === 'wounds-lost') return fighter.profile.wounds - fighter.wounds;
  if (name === 'group-size' || name === 'side-size') return setting.sizes[party.side];
  if (name !== 'foes' || !isTouching(setting, standing)) return 0;
  return Math.ceil(count(otherSide(party.side)) / count(party.side));
}

function answer(setting: Setting, standing: Standing, roll: Roll, asked: LiveQuestion): number {
  if (asked.kind === 'global') return asked.name === 'round' ? standing.round : 0;
  if (asked.kind === 'crowd') {
    const crowd = crowdOf(standing, asked.crowd, roll[asked.crowd.role]);
    return measureCrowd(
      asked.crowd,
      crowd.map(({ profile }) => profile),
    );
  }
  const party = roll[asked.owner];
  if (asked.kind === 'line') return standing.sides[party.side][party.places[asked.place]]?.wounds ?? 0;
  if (asked.kind === 'state') return stateOf(setting, standing, asked.name, party);
  const { trackers } = setting.ruleset;
  const index = trackers.findIndex(({ key, kind }) => key === asked.name && kind === asked.kind);
  const value = firstOf(standing, party).trackers[index];
  if (roll.patient && asked.owner === 'self' && trackers[index].eachTurn < 0 && value < STATUS_FOR_EVER) return 0;
  return asked.kind === 'status' ? Number(value > 0) : value;
}

export const distanceOf = (standing: Standing, { self, target }: Record<Role, Party>): number =>
  self.side === target.side ? 0 : standing.gap;

export function situationOf(setting: Setting, standing: Standing, roll: Roll): Situation {
  return {
    self: firstOf(standing, roll.self).profile,
    target: firstOf(standing, roll.target).profile,
    weapon: roll.weapon,
    within(limit) {
      setting.measured?.(limit);
      return distanceOf(standing, roll) <= limit;
    },
    live: (asked) => setting.given?.get(asked.key) ?? answer(setting, standing, roll, asked),
  };
}

export const askOf = (setting: Setting, standing: Standing, roll: Roll): Ask =>
  askIn(setting.ruleset, situationOf(setting, standing, roll));

export const rowOf = (setting: Setting, standing: Standing, roll: Roll): Evaluation =>
  setting.ruleset.tables.row(roll.rule, askOf(setting, standing, roll), roll.args);

/** The value of a rule with no dice, in the same situation as a roll. */
export const valueIn = (setting: Setting, standing: Standing, roll: Roll, rule: Rule): number =>
  setting.ruleset.tables.value(rule, askOf(setting, standing, roll));
