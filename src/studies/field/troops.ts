/** Changes a profile's gear, and turns a number of one profile into legal groups. */

import { without } from '../../base/maps.ts';
import { type Group, sizeOfGroup } from '../../ruleset/forces/force.ts';
import { LEADER_TAG, type Profile, profileOf } from '../../ruleset/forces/profile.ts';
import type { Gear, ListLimit, Part, Ruleset } from '../../ruleset/model.ts';
import { armyOf } from '../armies/budget.ts';

export const withGear = (ruleset: Ruleset, { unit, overrides, tactic }: Profile, gear: Gear[]): Profile =>
  profileOf(ruleset, unit, gear, overrides, tactic);

export const withoutPiece = (ruleset: Ruleset, { unit, gear }: Profile, piece: Part): Profile =>
  profileOf(ruleset, unit, without(gear, piece as Gear));

export const withoutEmpty = (groups: Group[]): Group[] =>
  groups.map((group) => group.filter(({ count }) => count > 0)).filter((group) => group.length > 0);

export const allowanceOf = ({ most, per }: ListLimit, figures: number): number =>
  Number.isFinite(most) && per !== undefined ? most * Math.floor(figures / per) : most;

/** The limits that allow only so many of something with these tags. */
export const capsOn = (
  { lists }: Ruleset,
  { tags }: { tags: Set<string> },
  within?: ListLimit['within'],
): ListLimit[] =>
  lists.limits.filter(
    (limit) => (within ?? limit.within) === limit.within && tags.has(limit.of as string) && Number.isFinite(limit.most),
  );

/** A unit that leads, or that a group may have only so many of, is taken singly and joins another's group. */
export const isAttached = (ruleset: Ruleset, { unit }: Profile): boolean =>
  unit.groupSize === undefined && (unit.tags.has(LEADER_TAG) || capsOn(ruleset, unit, 'group').length > 0);

/** The fewest figures, from `count` up, that can be split into groups of the sizes that their unit comes in. */
export function wholeGroupsFrom({ unit }: Profile, count: number): number {
  if (!unit.groupSize) return count;
  const [least, most] = unit.groupSize;
  return Math.max(count, least * Math.ceil(count / Math.max(1, most)));
}

/** Gear that a group may have only so much of goes to as many of its figures as may have it, and the rest go without. */
export function groupsOf(ruleset: Ruleset, profile: Profile, count: number): Group[] {
  const limited = profile.gear.filter((gear) => capsOn(ruleset, gear, 'group').length > 0);
  if (limited.length === 0) return armyOf(profile, count);
  const common = profile.gear.filter((gear) => !limited.includes(gear));
  const having = (...more: Gear[]): Profile => withGear(ruleset, profile, [...common, ...more]);
  return armyOf(having(), count).map(([{ profile: host, count: size }]) => {
    const group: Group = [];
    for (const gear of limited) {
      const allowed = capsOn(ruleset, gear, 'group').map((limit) => allowanceOf(limit, size));
      group.push({ profile: having(gear), count: Math.min(size - sizeOfGroup(group), ...allowed) });
    }
    return [{ profile: host, count: size - sizeOfGroup(group) }, ...group].filter((body) => body.count > 0);
  });
}
