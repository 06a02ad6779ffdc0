/** Turns any rough idea of a list into a legal one of a faction, that spends its budget. */

import { without } from '../../base/maps.ts';
import { type Body, countMembers, fewestOf, type Group, membersOf, sizeOfGroup } from '../../ruleset/forces/force.ts';
import { breachOf, sizeUnder } from '../../ruleset/forces/legality.ts';
import { type Profile, profileOf } from '../../ruleset/forces/profile.ts';
import type { ListLimit } from '../../ruleset/model.ts';
import type { Random } from '../../stats/random.ts';
import { pick } from '../field/kits.ts';
import { allowanceOf, groupToLead, isAttached, withoutEmpty } from '../field/troops.ts';
import { hostsFor, needsFollowers } from '../field/units.ts';
import type { Entry, Faction, Shop } from './shop.ts';

const REPAIRS = { base: 40, perFigure: 2 };
/** How many other profiles are offered the points that a list's own can't use. */
const FILLERS = 4;

export const copyOf = (groups: Group[]): Group[] => groups.map((group) => group.map((body) => ({ ...body })));

export function addTo(group: Group, profile: Profile, count = 1): void {
  const body = group.find((each) => each.profile.name === profile.name);
  if (body) body.count += count;
  else group.push({ profile, count });
}

/** The body of a figure that is picked at random. */
export function anyFigure(bodies: Body[], random: Random): Body {
  let place = random() * sizeOfGroup(bodies);
  for (const body of bodies) {
    place -= body.count;
    if (place < 0) return body;
  }
  return bodies[0];
}

export class Builder {
  constructor(
    readonly shop: Shop,
    readonly faction: Faction,
    readonly random: Random,
  ) {}

  /** As many of a profile as some points buy, to the nearest whole groups. */
  bought(profile: Profile, points: number): Group[] {
    const { shop } = this;
    const count = Math.min(shop.room, Math.floor(points / Math.max(shop.costEach(profile), 1e-9)));
    if (needsFollowers(shop.ruleset, profile)) return [[{ profile, count: 1 }]];
    return shop.troop(profile, Math.max(fewestOf(profile), count));
  }

  /** A list of these profiles, with the budget split among them at random. */
  of(profiles: Profile[]): Entry | undefined {
    const { shop, random } = this;
    const joining = profiles.slice(1).filter((profile) => isAttached(shop.ruleset, profile));
    const main = profiles.filter((profile, place) => place === 0 || !joining.includes(profile));
    const shares = main.map(() => -Math.log(1 - random()) + 0.1);
    const total = shares.reduce((sum, share) => sum + share, 0);
    const groups = main.flatMap((profile, place) => this.bought(profile, (shop.budget * shares[place]) / total));
    for (const profile of joining) addTo(pick(groups, random), profile);
    return this.finish(groups);
  }

  /** Spare points go to `favoured` first. With `spend` off, they stay unspent. */
  finish(rough: Group[], favoured?: Profile, spend = true): Entry | undefined {
    const { shop, faction } = this;
    const legal = this.mended(rough);
    if (!legal) return undefined;
    const groups = shop.plainest(legal, faction.name);
    return shop.entryOf(shop.tidied(spend ? this.filled(groups, favoured) : groups));
  }

  private mended(rough: Group[]): Group[] | undefined {
    let groups = withoutEmpty(copyOf(rough));
    const most = REPAIRS.base + REPAIRS.perFigure * sizeOfGroup(groups.flat());
    for (let repairs = 0; repairs < most && groups.length > 0; repairs++) {
      if (!this.repair(groups)) return this.shop.allows(groups) ? groups : undefined;
      groups = withoutEmpty(groups);
    }
  }

  /** Takes one step towards a legal list, and says whether there was one to take. */
  private repair(groups: Group[]): boolean {
    const { shop, random } = this;
    const { exclusive, limits } = shop.ruleset.lists;
    const bodies = groups.flat();
    for (const tags of exclusive) {
      const present = tags.filter((tag) => bodies.some(({ profile }) => profile.tags.has(tag)));
      if (present.length < 2) continue;
      const dropped = pick(present, random);
      for (const body of bodies) if (body.profile.tags.has(dropped)) body.count = 0;
      return true;
    }
    for (const group of groups) {
      const [members, [least, most], stranger] = [membersOf(group), shop.sizesOf(group), shop.strangerIn(group)];
      const size = sizeOfGroup(members);
      if (stranger) this.rehouse(stranger, group, groups);
      else if (least > most) pick(members, random).count = 0;
      else if (size > most) anyFigure(members, random).count--;
      else if (size < least) anyFigure(members, random).count++;
      else continue;
      return true;
    }
    if (!shop.affords(groups)) {
      const spare = groups.filter((group) => {
        const [least] = shop.sizesOf(group);
        return countMembers(group) > least || least === 1;
      });
      if (spare.length > 0) anyFigure(spare.flat(), random).count--;
      else pick(groups, random).length = 0;
      return true;
    }
    for (const limit of limits) {
      const broken = (limit.within === 'force' ? [groups] : groups.map((group) => [group])).find((some) =>
        breachOf(limit, some),
      );
      if (broken) return this.meet(limit, broken, groups);
    }
    return false;
  }

  /** Another unit gets a group of its own. A leader joins one that he can lead, which is bought if need be. */
  private rehouse(stranger: Body, group: Group, groups: Group[]): void {
    const { shop, faction, random } = this;
    const { profile, count } = stranger;
    if (!needsFollowers(shop.ruleset, profile)) {
      groups.push(...shop.troop(profile, count));
      stranger.count = 0;
      return;
    }
    stranger.count--;
    let host = groupToLead(shop.ruleset, profile, without(groups, group));
    const hosts = host || membersOf(group)[0] !== stranger ? [] : hostsFor(shop.ruleset, profile, faction.profiles);
    if (hosts.length > 0) {
      [host] = shop.troop(pick(hosts, random));
      groups.push(host);
    }
    if (host) addTo(host, profile);
  }

  /** `broken` are the groups that the limit counts together. */
  private meet(limit: ListLimit, broken: Group[], groups: Group[]): boolean {
    const { shop, faction, random } = this;
    const counts = ({ tags }: Profile): boolean => limit.of === undefined || tags.has(limit.of);
    const counted = broken.flat().filter(({ profile }) => counts(profile));
    const size = sizeUnder(limit, broken.flat());
    if ((limit.of === undefined ? size : sizeOfGroup(counted)) > allowanceOf(limit, size)) {
      const body = anyFigure(counted, random);
      const { unit, gear } = body.profile;
      const allowed = gear.filter(({ tags }) => !tags.has(limit.of ?? ''));
      const stripped = profileOf(shop.ruleset, unit, allowed);
      body.count--;
      if (!counts(stripped) && faction.profiles.includes(stripped))
        addTo(broken.find((group) => group.includes(body)) as Group, stripped);
      return true;
    }
    const offered = counted.length > 0 ? counted.map(({ profile }) => profile) : faction.profiles.filter(counts);
    if (offered.length === 0) return false;
    const profile = offered[Math.floor(random() ** 2 * offered.length)];
    const host = broken.find(
      (group) => group.some((body) => body.profile === profile) && countMembers(group) < shop.sizesOf(group)[1],
    );
    if (host || limit.within === 'group') addTo(host ?? broken[0], profile);
    else groups.push(...shop.troop(profile));
    return true;
  }

  /** With one more of a profile, or one more group of it, if there is a legal way. */
  private grown(groups: Group[], profile: Profile): Group[] | undefined {
    const { shop } = this;
    const joins = isAttached(shop.ruleset, profile);
    const hosts = groups.filter((group) => joins || group.some((body) => body.profile.name === profile.name));
    for (const host of hosts) {
      const [larger] = copyOf([host]);
      addTo(larger, profile);
      const more = groups.map((group) => (group === host ? larger : group));
      if (shop.isSensible(larger) && shop.allows(more)) return more;
    }
    const more = [...groups, ...shop.troop(profile)];
    return shop.allows(more) ? more : undefined;
  }

  private filled(legal: Group[], favoured?: Profile): Group[] {
    const { shop, faction, random } = this;
    let groups = legal;
    const spendOn = (open: Body[]): void => {
      while (open.length > 0) {
        const body = anyFigure(open, random);
        const more = body.profile.unit.fights ? this.grown(groups, body.profile) : undefined;
        if (more) groups = more;
        else open.splice(open.indexOf(body), 1);
      }
    };
    if (favoured) spendOn([{ profile: favoured, count: 1 }]);
    spendOn(groups.flat());
    for (let offers = 0; offers < FILLERS; offers++) {
      const left = shop.budget - shop.costOf(groups);
      const dear = faction.profiles.findIndex((profile) => shop.costEach(profile) > left);
      if (dear === 0) break;
      spendOn([{ profile: pick(dear < 0 ? faction.profiles : faction.profiles.slice(0, dear), random), count: 1 }]);
    }
    return groups;
  }
}
