import { countEach } from '../../base/maps.ts';
import { byText } from '../../base/names.ts';
import { quote, refuse, refuseAll } from '../../base/problems.ts';
import { LEADER_TAG, type Profile } from './profile.ts';

/** The figures of one profile in a group. */
export interface Body {
  profile: Profile;
  count: number;
}

export type Group = Body[];

/** Always in one order, whatever order it was typed in. */
export type Force = Group[];

/** As `force.flat()`, which takes many times as long. */
export function bodiesOf(force: Force): Body[] {
  const bodies: Body[] = [];
  for (const group of force) for (const body of group) bodies.push(body);
  return bodies;
}

export const figuresOf = (group: Group): Profile[] =>
  group.flatMap(({ profile, count }) => Array<Profile>(count).fill(profile));

export const sizeOfGroup = (group: Group): number => group.reduce((sum, { count }) => sum + count, 0);
export const sizeOfForce = (force: Force): number => force.reduce((sum, group) => sum + sizeOfGroup(group), 0);

/** Gear with the tag only promotes one of a group's own figures, who still counts as one of them. */
export const isLeader = ({ unit }: Pick<Profile, 'unit'>): boolean => unit.tags.has(LEADER_TAG);

/** Those who count towards a group's size: not the leaders who have joined it, unless there is nobody else. */
export function membersOf(group: Group): Group {
  const members = group.length > 1 ? group.filter(({ profile }) => !isLeader(profile)) : group;
  return members.length > 0 ? members : group;
}

export const countMembers = (group: Group): number => sizeOfGroup(membersOf(group));

/** The fewest figures that a group of this unit may have. */
export const fewestOf = ({ unit }: Pick<Profile, 'unit'>): number => Math.max(1, unit.leastInGroup);

const textOfBody = ({ profile, count }: Body): string => (count === 1 ? profile.name : `${count} ${profile.name}`);

export const textOfGroup = (group: Group): string =>
  group.length === 1 ? textOfBody(group[0]) : `(${group.map(textOfBody).join(', ')})`;

/** As a user would type it. */
export function textOfForce(force: Force): string {
  const entries = [...countEach(force.map(textOfGroup))].map(([text, count]) =>
    count === 1 ? text : `${count}x ${text.startsWith('(') ? text : `(${text})`}`,
  );
  return entries.join(', ');
}

function merged(group: Group): Group {
  if (group.length === 1) return [{ profile: group[0].profile, count: group[0].count }];
  const bodies = new Map<string, Body>();
  for (const { profile, count } of group) {
    bodies.set(profile.name, { profile, count: count + (bodies.get(profile.name)?.count ?? 0) });
  }
  return [...bodies.values()].sort((a, b) => byText(a.profile.name, b.profile.name));
}

export const forceOf = (groups: Group[]): Force =>
  groups.map(merged).sort((a, b) => byText(textOfGroup(a), textOfGroup(b)));

export function checkUnambiguous({ name, ambiguities }: Profile): void {
  if (ambiguities.length > 0) refuse(`${quote(name)} can't be played: ${ambiguities.join('; ')}. Remove one.`);
}

/** The part of a force that takes the field. */
export function fightersOf(force: Force): Force {
  for (const { profile } of force.flat()) checkUnambiguous(profile);
  const groups = force.map((group) => group.filter(({ profile }) => profile.unit.fights));
  const fighters = groups.filter((group) => group.length > 0);
  if (fighters.length === 0) refuse(`Nothing in ${quote(textOfForce(force))} fights. Add a unit that does.`);
  refuseAll(bodiesOf(fighters).flatMap(({ profile }) => profile.unoffered));
  return fighters;
}
