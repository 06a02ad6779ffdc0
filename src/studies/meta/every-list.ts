/** Lists every legal list, if there are few. */

import { countEach } from '../../base/maps.ts';
import { countMembers, type Group, isLeader } from '../../ruleset/forces/force.ts';
import { breachOf, countTagged } from '../../ruleset/forces/legality.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import { allowanceOf } from '../field/troops.ts';
import { distinct, type Entry, type Faction, type Shop } from './shop.ts';

/** No more selections than this are looked at, legal or not. */
const MOST_STEPS = 20_000;

/** Every selection of some things, with repeats, or nothing if there are too many. No part of one may fail `fits`. */
function selections<T>(things: T[], fits: (chosen: T[]) => boolean): T[][] | undefined {
  const found: [chosen: T[], from: number][] = [[[], 0]];
  let steps = 0;
  for (const [chosen, from] of found) {
    for (let next = from; next < things.length; next++) {
      if (++steps > MOST_STEPS) return undefined;
      const more = [...chosen, things[next]];
      if (fits(more)) found.push([more, next]);
    }
  }
  return found.slice(1).map(([chosen]) => chosen);
}

const groupOf = (figures: Profile[]): Group => [...countEach(figures)].map(([profile, count]) => ({ profile, count }));

/** Whether a list breaks a rule that no more figures could mend. */
function isPastMending({ ruleset: { lists }, room }: Shop, groups: Group[]): boolean {
  return (
    lists.exclusive.some((tags) => tags.filter((tag) => countTagged(groups, tag) > 0).length > 1) ||
    lists.limits.some((limit) => limit.within === 'force' && countTagged(groups, limit.of) > allowanceOf(limit, room))
  );
}

const mayBeLegal = (shop: Shop, groups: Group[]): boolean => shop.affords(groups) && !isPastMending(shop, groups);

function groupedLists(shop: Shop, profiles: Profile[]): Group[][] | undefined {
  // A cost that is an expression can fall as a group grows, so a group's cost stops it only once it is far too high.
  const mayGrow = (figures: Profile[]): boolean =>
    figures.length <= shop.room &&
    (figures.every(isLeader) || countMembers(groupOf(figures)) <= shop.sizesOf(groupOf(figures))[1]) &&
    shop.costOf([groupOf(figures)]) <= 2 * shop.budget &&
    !isPastMending(shop, [groupOf(figures)]);
  const groups = selections(profiles, mayGrow)
    ?.map(groupOf)
    .filter((group) => shop.isSensible(group))
    .filter((group) => shop.ruleset.lists.limits.every((each) => each.within === 'force' || !breachOf(each, [group])))
    .filter((group) => mayBeLegal(shop, [group]));
  return groups && selections(groups, (list) => mayBeLegal(shop, list));
}

function plainLists(shop: Shop, profiles: Profile[]): Group[][] | undefined {
  const listOf = (figures: Profile[]): Group[] => groupOf(figures).map((body) => [body]);
  return selections(profiles, (figures) => mayBeLegal(shop, listOf(figures)))?.map(listOf);
}

/** Of lists that fight alike it gives one. It gives nothing if there are too many to count. */
export function everyList(shop: Shop, { profiles }: Faction): Entry[] | undefined {
  const lists = shop.complete ? (shop.equivalence.grouped ? groupedLists : plainLists)(shop, profiles) : undefined;
  return lists && distinct(lists.filter((list) => shop.allows(list)).map((list) => shop.entryOf(shop.tidied(list))));
}
