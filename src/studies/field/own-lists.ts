/** Scales one of the designer's own lists to a budget, and keeps it legal. */

import { type Force, type Group, membersOf, sizeOfGroup } from '../../ruleset/forces/force.ts';
import { faultsOfMakeUp, sizeUnder } from '../../ruleset/forces/legality.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import type { Random } from '../../stats/random.ts';
import { allowanceOf, withoutEmpty } from './troops.ts';
import { hasBodies, sizesOf } from './units.ts';

/** Takes out whatever the limits on a force, or on a group, don't allow. */
function trim({ lists }: Ruleset, groups: Group[], within: 'force' | 'group'): void {
  for (const limit of lists.limits) {
    if (limit.within !== within || limit.of === undefined) continue;
    let room = allowanceOf(limit, sizeUnder(limit, withoutEmpty(groups).flat()));
    for (const body of groups.flat()) {
      if (!body.profile.tags.has(limit.of)) continue;
      body.count = Math.min(body.count, room);
      room -= body.count;
    }
  }
}

const resized = (group: Group, by: number, random: Random): Group =>
  group.map((body) => ({ ...body, count: Math.floor(body.count * by + random()) }));

/** A body keeps its leaders and some followers for them, and one with no `group_size` grows no larger than a unit should be. */
function resizedBody(ruleset: Ruleset, group: Group, by: number, random: Random): Group | undefined {
  const members = membersOf(group);
  const other = resized(members, by, random);
  const most = Math.max(sizeOfGroup(members), ...members.map(({ profile }) => sizesOf(ruleset, profile)[1]));
  if (sizeOfGroup(other) > most) return undefined;
  const leaders = group.filter((body) => !members.includes(body) && sizeOfGroup(other) > 0);
  return [...other, ...leaders.map((body) => ({ ...body }))];
}

/** The group at another size; or, where it can't have that size, more or fewer such groups. */
function scaledGroup(ruleset: Ruleset, group: Group, scale: number, random: Random): Group[] {
  const limits = ruleset.lists.limits.filter(({ within }) => within === 'group');
  const rules = { ...ruleset, lists: { exclusive: [], limits } };
  for (const length of new Set([1, Math.ceil(scale)])) {
    const groups = Array.from({ length }, () =>
      hasBodies(ruleset) ? resizedBody(ruleset, group, scale / length, random) : resized(group, scale / length, random),
    );
    if (!groups.every((each) => each !== undefined)) continue;
    for (const each of groups) trim(ruleset, [each], 'group');
    if (faultsOfMakeUp(rules, withoutEmpty(groups)).length === 0) return groups;
  }
  return Array.from({ length: Math.floor(scale + random()) }, () => group.map((body) => ({ ...body })));
}

/** Each number is rounded at random. A list that was not legal as it was written is only scaled. Nothing, if it comes out illegal. */
export function scaledList(ruleset: Ruleset, list: Force, scale: number, random: Random): Group[] | undefined {
  if (faultsOfMakeUp(ruleset, list).length > 0) return withoutEmpty(list.map((group) => resized(group, scale, random)));
  const groups = list.flatMap((group) => scaledGroup(ruleset, group, scale, random));
  trim(ruleset, groups, 'force');
  const scaled = withoutEmpty(groups);
  return faultsOfMakeUp(ruleset, scaled).length === 0 ? scaled : undefined;
}
