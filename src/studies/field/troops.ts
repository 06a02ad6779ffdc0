/** Changes a profile's gear, turns a number of one profile into legal groups, and finds groups for leaders. */

import { without } from '../../base/maps.ts';
import {
  type Body,
  countMembers,
  figuresOf,
  forceOf,
  type Group,
  isLeader,
  membersOf,
  sizeOfGroup,
} from '../../ruleset/forces/force.ts';
import { countTagged } from '../../ruleset/forces/legality.ts';
import { LEADER_TAG, type Profile, profileOf } from '../../ruleset/forces/profile.ts';
import type { Gear, ListLimit, Part, Ruleset } from '../../ruleset/model.ts';
import { evenGroups } from '../armies/budget.ts';
import { hasBodies, hasFollowers, hostsFor, largestDrawnOf, needsFollowers, sizesOf } from './units.ts';

export const withGear = (ruleset: Ruleset, { unit, overrides, typedTactic }: Profile, gear: Gear[]): Profile =>
  profileOf(ruleset, unit, gear, overrides, typedTactic);

export const withoutPiece = (ruleset: Ruleset, { unit, gear }: Profile, piece: Part): Profile =>
  profileOf(ruleset, unit, without(gear, piece as Gear));

export const withoutEmpty = (groups: Group[]): Group[] =>
  groups.map((group) => group.filter(({ count }) => count > 0)).filter((group) => group.length > 0);

export const allowanceOf = ({ most, per }: ListLimit, figures: number): number =>
  Number.isFinite(most) && per !== undefined ? most * Math.floor(figures / per) : most;

/** A body has one leader, unless the list rules say how many. */
const ONE_LEADER: ListLimit = { of: LEADER_TAG, least: 0, most: 1, within: 'group' };

/** The limits that allow only so many of something with these tags. */
export function capsOn(ruleset: Ruleset, { tags }: { tags: Set<string> }, within?: ListLimit['within']): ListLimit[] {
  const caps = ruleset.lists.limits.filter(({ of, most }) => tags.has(of as string) && Number.isFinite(most));
  if (tags.has(LEADER_TAG) && hasBodies(ruleset) && !caps.some((limit) => limit.within === 'group'))
    caps.push(ONE_LEADER);
  return within ? caps.filter((limit) => limit.within === within) : caps;
}

/** How many more with these tags a group may have. */
export const roomFor = (ruleset: Ruleset, tagged: { tags: Set<string> }, group: Group): number =>
  Math.min(
    ...capsOn(ruleset, tagged, 'group').map(
      (limit) => allowanceOf(limit, countMembers(group)) - countTagged([group], limit.of),
    ),
  );

/** A unit that leads, or that a group may have only so many of, is taken singly and joins another's group. */
export const isAttached = (ruleset: Ruleset, profile: Profile): boolean =>
  isLeader(profile)
    ? hasFollowers(ruleset, profile)
    : profile.unit.groupSize === undefined && capsOn(ruleset, profile.unit, 'group').length > 0;

/** The gear that only some figures of a group get. A limit on a force rations it too, where figures can't go singly. */
export const rationedOf = (ruleset: Ruleset, profile: Profile): Gear[] =>
  profile.gear.filter(
    (gear) => capsOn(ruleset, gear, sizesOf(ruleset, profile)[0] > 1 ? undefined : 'group').length > 0,
  );

/** The fewest figures, from `count` up, that can be split into groups of the sizes that their unit comes in. */
export function wholeGroupsFrom({ unit }: Profile, count: number): number {
  if (!unit.groupSize) return count;
  const [least, most] = unit.groupSize;
  return Math.max(count, least * Math.ceil(count / Math.max(1, most)));
}

/** Without any gear that needs what it now lacks. */
function having(ruleset: Ruleset, profile: Profile, gear: Gear[]): Profile {
  const { tags } = withGear(ruleset, profile, gear);
  const usable = gear.filter(({ only }) => only.length === 0 || only.some((tag) => tags.has(tag)));
  return usable.length < gear.length ? having(ruleset, profile, usable) : withGear(ruleset, profile, gear);
}

/** Rationed gear goes to as many figures of each group as may have it, and the rest go without. */
export function groupsOf(ruleset: Ruleset, profile: Profile, count: number): Group[] {
  const rationed = rationedOf(ruleset, profile);
  const armyOf = (each: Profile): Group[] => forceOf(evenGroups(each, count, largestDrawnOf(ruleset, each)));
  if (rationed.length === 0) return armyOf(profile);
  const common = profile.gear.filter((gear) => !rationed.includes(gear));
  const groups = armyOf(having(ruleset, profile, common));
  for (const gear of rationed) {
    const bearer = having(ruleset, profile, [...common, gear]);
    if (!bearer.gear.includes(gear)) continue;
    for (const group of groups) {
      const left = capsOn(ruleset, gear, 'force').map((cap) => allowanceOf(cap, count) - countTagged(groups, cap.of));
      const armed = Math.min(group[0].count, roomFor(ruleset, gear, group), ...left);
      if (armed <= 0) continue;
      group[0].count -= armed;
      group.push({ profile: bearer, count: armed });
    }
  }
  return withoutEmpty(groups);
}

/** The group that suits a leader best, and of those the largest. */
export function groupToLead(ruleset: Ruleset, leader: Profile, groups: Group[]): Group | undefined {
  const hostOf = (group: Group): Profile => membersOf(group)[0].profile;
  const open = groups.filter(
    (group) => !group.some(({ profile }) => isLeader(profile)) && roomFor(ruleset, leader, group) > 0,
  );
  const hosts = hostsFor(ruleset, leader, open.map(hostOf));
  return largestOf(open.filter((group) => hosts.includes(hostOf(group))));
}

const largestOf = (groups: Group[]): Group | undefined =>
  groups.toSorted((a, b) => sizeOfGroup(a) - sizeOfGroup(b)).at(-1);

/** Puts each guest in a different one of the groups. Nothing, if a leader who needs followers is left with none. */
export function attach(ruleset: Ruleset, groups: Group[], guests: Body[]): Group[] | undefined {
  let open = [...groups];
  const hasPlace = (group: Group): boolean =>
    group.every(({ profile }) => sizeOfGroup(group) < profile.unit.mostInGroup && sizesOf(ruleset, profile)[1] > 1);
  for (const profile of figuresOf(guests)) {
    const host = isLeader(profile) ? groupToLead(ruleset, profile, open) : largestOf(open.filter(hasPlace));
    if (!host && needsFollowers(ruleset, profile)) return undefined;
    if (host) host.push({ profile, count: 1 });
    else groups.push([{ profile, count: 1 }]);
    open = without(open, host as Group);
  }
  return groups;
}
