/** Makes a legal army of some size, with as many of one profile as the list rules allow. */

import { getOrMake } from '../../base/maps.ts';
import { byText } from '../../base/names.ts';
import {
  type Force,
  fewestOf,
  forceOf,
  type Group,
  isLeader,
  sizeOfForce,
  sizeOfGroup,
} from '../../ruleset/forces/force.ts';
import { countTagged, faultsOfMakeUp, faultsOfProfile, sizeUnder } from '../../ruleset/forces/legality.ts';
import { type Profile, profileOf } from '../../ruleset/forces/profile.ts';
import type { ListLimit, Ruleset, Scenario } from '../../ruleset/model.ts';
import { textOfValue } from '../../ruleset/stat-values.ts';
import { canAppear } from '../field/kits.ts';
import { allowanceOf, capsOn, isAttached, roomFor, wholeGroupsFrom, withGear } from '../field/troops.ts';
import { canLead, sizesOf } from '../field/units.ts';
import { evenGroups, pointsOf } from './budget.ts';

/** Whether factions and `exclusive` let these be in one force. */
export const goTogether = (ruleset: Ruleset, profiles: Profile[]): boolean =>
  faultsOfMakeUp(
    { ...ruleset, lists: { ...ruleset.lists, limits: [] } },
    profiles.map((profile) => [{ profile, count: fewestOf(profile) }]),
  ).length === 0;

/** Ties go by stats, so that neither a name nor the order of the file decides anything. */
export function cheapestFirst(ruleset: Ruleset, profiles: Profile[]): Profile[] {
  const ranked = profiles.map((profile) => ({
    profile,
    cost: pointsOf(ruleset, [[{ profile, count: fewestOf(profile) }]]) / fewestOf(profile),
    stats: [profile, ...profile.weapons].flatMap(({ stats }) => [...stats.values()].map(textOfValue)).join(),
  }));
  return ranked.sort((a, b) => a.cost - b.cost || byText(a.stats, b.stats)).map(({ profile }) => profile);
}

const neededBy = ({ least, per }: ListLimit, figures: number): number =>
  per === undefined ? least : least * Math.floor(figures / per);

export class ArmyBuilder {
  private readonly needs: ListLimit[];
  /** Pieces of gear that a group may have only so many of go to different figures, as they do in the field. */
  private readonly variants: Profile[];
  /** If the profile is a transport that `filler` rides in, the seats in its smallest group. */
  private readonly seats?: number;
  private readonly required = new Map<string, Profile | undefined>();

  /** `filler` makes up the rest of the army, once it has all of `profile` that it may. */
  constructor(
    readonly ruleset: Ruleset,
    readonly scenario: Scenario,
    readonly profile: Profile,
    readonly filler?: Profile,
  ) {
    this.needs = ruleset.lists.limits.filter(({ of, least }) => of !== undefined && least > 0);
    this.seats = filler && profile.transports && profile.transports.figures * fewestOf(profile);
    const rationed = profile.gear.filter((gear) => capsOn(ruleset, gear, 'group').length > 0);
    const common = profile.gear.filter((gear) => !rationed.includes(gear));
    this.variants =
      rationed.length > 1 && filler?.unit === profile.unit
        ? rationed.map((gear) => withGear(ruleset, profile, [...common, gear]))
        : [profile];
  }

  /** Whether a figure of the army is of the profile, and not there to make up the rest. */
  isOwn(figure: Profile): boolean {
    return this.variants.some(
      ({ unit, gear, overrides }) =>
        figure.unit === unit &&
        figure.overrides.size === overrides.size &&
        gear.every((each) => figure.gear.includes(each)),
    );
  }

  /** Nothing, if no legal army has just this many figures. */
  of(size: number): Force | undefined {
    const caps = capsOn(this.ruleset, this.profile, 'force');
    const allowed = Math.min(size, ...caps.map((limit) => allowanceOf(limit, size)));
    const most = this.seats ? this.transportsIn(size, allowed) : allowed;
    for (let wanted = most; wanted >= (this.seats ? Math.max(1, most) : this.filler ? 1 : size); wanted--) {
      let army = this.arrange(size, wanted, 0);
      const countOwn = (): number => sizeOfGroup(army.flat().filter(({ profile }) => this.isOwn(profile)));
      const placed = countOwn();
      for (
        let leaders = 1;
        sizeOfForce(army) > size && leaders < size && army.flat().some(({ profile }) => isLeader(profile));
        leaders++
      )
        army = this.arrange(size, wanted, leaders);
      if (sizeOfForce(army) === size && countOwn() > 0 && faultsOfMakeUp(this.ruleset, army).length === 0)
        return forceOf(army);
      // To want more than the groups have places for makes no difference.
      if (this.filler && placed > 0) wanted = Math.min(wanted, placed + 1);
    }
    return undefined;
  }

  /** As few as seat all the rest, or as many as are `allowed`. None, if at this size one would be empty or some would walk. */
  private transportsIn(size: number, allowed: number): number {
    const [each, seats] = [fewestOf(this.profile), this.seats as number];
    const largest = Math.min(seats, sizesOf(this.ruleset, this.filler as Profile)[1]);
    const load = largest * Math.floor(seats / largest);
    const loads = Math.ceil(size / (load + each));
    if (loads * each > allowed) return allowed - (allowed % each);
    return size - loads * each > (loads - 1) * load ? loads * each : 0;
  }

  private joins(profile: Profile, host: Profile): boolean {
    if (this.seats && profile === this.profile) return false;
    if (isLeader(profile)) return profile.unit.fights && canLead(this.ruleset, profile, host);
    const rationed = capsOn(this.ruleset, profile, 'group').length > 0;
    return profile.unit.fights && (profile.unit === host.unit || rationed || isAttached(this.ruleset, profile));
  }

  /** The cheapest figure that meets a limit's `least`: one of `host` with some gear, or another unit. */
  private requiredBy(limit: ListLimit, host: Profile): Profile | undefined {
    const { ruleset, scenario, profile, filler = profile } = this;
    const key = `${limit.of} ${host.name}`;
    return getOrMake(this.required, key, () => {
      const suits = (part: { tags: Set<string>; confinedTo?: string }): boolean =>
        part.tags.has(limit.of as string) && canAppear(part, scenario);
      const units = [...ruleset.units.values()].map((unit) => profileOf(ruleset, unit, []));
      const gear = [...ruleset.gear.values()].filter(suits);
      const legal = (profiles: Profile[]): Profile[] =>
        profiles.filter(
          (each) => faultsOfProfile(ruleset, each).length === 0 && goTogether(ruleset, [profile, filler, each]),
        );
      const armed = (bearer: Profile): Profile[] =>
        gear.map((each) => withGear(ruleset, bearer, [...bearer.gear, each]));
      const near = legal([...armed(host), ...units.filter(suits)]);
      return cheapestFirst(ruleset, near.length > 0 ? near : legal(units.flatMap(armed)))[0];
    });
  }

  /** As few groups as are allowed, of even sizes. None is too large for any of the `guests` who will join it. */
  private groupsOf(profile: Profile, count: number, guests: Profile[] = []): Group[] {
    const caps = this.ruleset.lists.limits.filter(
      ({ of, within, per }) => within === 'group' && per === undefined && (of === undefined || profile.tags.has(of)),
    );
    const required = this.needs.flatMap((limit) =>
      limit.within === 'group' && !profile.tags.has(limit.of as string) ? (this.requiredBy(limit, profile) ?? []) : [],
    );
    const members = [...guests, ...required].filter((guest) => !isLeader(guest));
    const sizes = [sizesOf(this.ruleset, profile)[1], ...members.map(({ unit }) => unit.mostInGroup)];
    if (this.seats && profile === this.filler) sizes.push(this.seats);
    return count > 0 ? evenGroups(profile, count, Math.min(...sizes, ...caps.map(({ most }) => most))) : [];
  }

  /** Puts up to `wanted` in the places of the groups' first bodies, as far as each group's limits allow. A leader takes nobody's place. */
  private swapIn(groups: Group[], profile: Profile, wanted: number): void {
    let left = wanted;
    for (const group of groups) {
      const count = Math.min(left, group[0].count, roomFor(this.ruleset, profile, group));
      if (count <= 0) continue;
      if (!isLeader(profile) || isLeader(group[0].profile)) group[0].count -= count;
      group.push({ profile, count });
      left -= count;
    }
  }

  /** It may break a rule, or have too many figures. `leaders` places are kept for those who will join its groups. */
  private arrange(size: number, wanted: number, leaders: number): Group[] {
    const { profile, filler } = this;
    const host = filler ?? profile;
    const joining = filler !== undefined && this.joins(profile, filler);
    const apart = filler && !joining ? this.groupsOf(profile, wanted) : [];
    const guests = joining ? [profile] : [];
    for (const limit of this.needs) {
      if (limit.within === 'group' || host.tags.has(limit.of as string)) continue;
      const required = this.requiredBy(limit, host);
      const short =
        neededBy(limit, size) - countTagged([...apart, joining ? [{ profile, count: wanted }] : []], limit.of);
      if (!required || short <= 0) continue;
      if (this.joins(required, host)) guests.push(required);
      else apart.push(...this.groupsOf(required, wholeGroupsFrom(required, short)));
    }
    const hosts = this.groupsOf(host, size - leaders - sizeOfForce(apart), guests);
    for (const variant of joining ? this.variants : []) this.swapIn(hosts, variant, wanted);
    const army = [...hosts, ...apart];
    const meet = (limit: ListLimit, counted: Group[], places: Group[]): void => {
      const short = neededBy(limit, sizeUnder(limit, counted.flat())) - countTagged(counted, limit.of);
      const required = short > 0 && places.length > 0 && this.requiredBy(limit, places[0][0].profile);
      if (required) this.swapIn(places, required, short);
    };
    for (const limit of this.needs) {
      if (limit.within === 'force') meet(limit, army, hosts);
      else for (const group of army) meet(limit, [group], [group]);
    }
    return army.map((group) => group.filter(({ count }) => count > 0));
  }
}
