/** Makes up one random list for a budget. It fits the table, but may still break a list rule. */

import { getOrMake } from '../../base/maps.ts';
import { quote, refuse } from '../../base/problems.ts';
import { fitsZone } from '../../engine/zone.ts';
import { fewestOf, type Group } from '../../ruleset/forces/force.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Gear, Ruleset, Scenario } from '../../ruleset/model.ts';
import { offerOf } from '../../ruleset/play/in-play.ts';
import type { Random } from '../../stats/random.ts';
import { plainProfiles } from '../armies/budget.ts';
import { type Field, profileRangeOf } from './field.ts';
import { belongsTo, canDeploy, Kits, pick } from './kits.ts';
import { allowanceOf, attach, groupsOf, isAttached, rationedOf, wholeGroupsFrom } from './troops.ts';
import { fitsIn, groundOf, hasBodies, hostsFor, needsFollowers, ridersOf, sizesOf } from './units.ts';

export type Pricing = (group: Group) => number;

export interface Drawing {
  ruleset: Ruleset;
  scenario: Scenario;
  field: Field;
  pricing: Pricing;
  random: Random;
  /** Changes each profile as it is drawn. */
  vary?: (profile: Profile, random: Random) => Profile;
}

export interface Wanted {
  budget: number;
  tolerance: number;
  /** A budget may be too small for units of the usual sizes, and any that are legal must then do. */
  anySize: boolean;
}

const NEEDED_TRIES = 50;
/** While a list doesn't fit the table, whatever takes most ground for its points has its share cut, this often and by this much. */
const THINNING = { times: 4, by: 4 };

export const isWithin = (price: number, budget: number, tolerance: number): boolean =>
  Math.abs(price - budget) <= budget * tolerance + 1e-9;

interface Entry {
  profile: Profile;
  attached: boolean;
  rationed: Gear[];
  share: number;
  count: number;
  cost: number;
  /** The next count that keeps its groups whole, and what that costs, once it has been asked. */
  grown: number;
  grownCost: number | undefined;
}

const nextCount = ({ profile, attached, count }: Pick<Entry, 'profile' | 'attached' | 'count'>): number =>
  attached ? count + 1 : wholeGroupsFrom(profile, count + 1);

export class Composer {
  private readonly kits: Kits;
  private readonly factions: { name?: string; profiles: Profile[] }[];
  private profileRange?: [number, number];
  private readonly costs = new Map<Profile, number[]>();

  /** `room` is the most figures that a list could have. */
  constructor(
    private readonly drawing: Omit<Drawing, 'random'>,
    private readonly room: number,
  ) {
    const { ruleset, scenario } = drawing;
    const units = plainProfiles(ruleset).filter((profile) => canDeploy(ruleset, scenario, profile));
    if (units.length === 0) refuse(`No unit can take the field in ${quote(scenario.name)}.`);
    const parts = [...units.map(({ unit }) => unit), ...offerOf(ruleset).gear.values()];
    const named = [...new Set(parts.flatMap(({ factions }) => factions))];
    this.factions = (named.length > 0 ? named : [undefined])
      .map((name) => ({ name, profiles: units.filter(({ unit }) => belongsTo(unit, name)) }))
      .filter(({ profiles }) => profiles.length > 0);
    this.kits = new Kits(ruleset, scenario);
  }

  compose(wanted: Wanted, random: Random): Group[] | undefined {
    const { ruleset, scenario } = this.drawing;
    const entries = this.drawEntries(wanted, random);
    const bulkOf = ({ profile, count, cost }: Entry): number => (count * groundOf(ruleset, profile)) / cost;
    for (let thinned = 0; thinned <= THINNING.times; thinned++) {
      const groups = this.grow(
        entries.map((entry) => ({ ...entry })),
        wanted,
      );
      if (!groups || fitsZone(ruleset, scenario, groups)) return groups;
      if (entries.length === 1 || !(hasBodies(ruleset) || entries.some(({ profile }) => profile.base ?? profile.files)))
        break;
      entries.reduce((a, b) => (bulkOf(b) > bulkOf(a) ? b : a)).share /= THINNING.by;
    }
    return undefined;
  }

  private costOf(profile: Profile, count: number): number {
    const costs = getOrMake(this.costs, profile, () => []);
    const { ruleset, pricing } = this.drawing;
    costs[count] ??= groupsOf(ruleset, profile, count).reduce((sum, group) => sum + pricing(group), 0);
    return costs[count];
  }

  private firstCount(profile: Profile, { anySize }: Wanted): number {
    const { ruleset } = this.drawing;
    return isAttached(ruleset, profile) ? 1 : anySize ? fewestOf(profile) : sizesOf(ruleset, profile)[0];
  }

  /** In their order, those of which the budget still buys a unit. */
  private affordable(profiles: Profile[], wanted: Wanted): Profile[] {
    let left = wanted.budget * (1 + wanted.tolerance);
    return [...new Set(profiles)].filter((profile) => {
      const cost = this.costOf(profile, this.firstCount(profile, wanted));
      if (cost > left) return false;
      left -= cost;
      return true;
    });
  }

  /** Those whom a leader would join, or a transport carry. Nothing, for a profile that is of use by itself. */
  private troopsFor(profile: Profile, others: Profile[]): Profile[] | undefined {
    const { ruleset } = this.drawing;
    if (profile.transports) return ridersOf(ruleset, profile, others);
    return needsFollowers(ruleset, profile) ? hostsFor(ruleset, profile, others) : undefined;
  }

  /** The profiles of a list, among them any that the list rules demand, and troops for its leaders and transports. */
  private drawProfiles(wanted: Wanted, random: Random): Profile[] {
    const { ruleset, field } = this.drawing;
    const { name: faction, profiles: units } = pick(this.factions, random);
    const draw = (from = units): Profile => this.kits.draw(pick(from, random), faction, field, random);
    this.profileRange ??= profileRangeOf(ruleset, field);
    const [fewest, most] = this.profileRange;
    const length = fewest + Math.floor(random() * (most - fewest + 1));
    const drawn = Array.from({ length }, () => draw());
    const profiles = hasBodies(ruleset) ? this.affordable(drawn, wanted) : drawn;
    for (const { of, least } of ruleset.lists.limits) {
      if (!of || least <= 0) continue;
      const meets = ({ tags }: Profile): boolean => tags.has(of);
      for (let tries = 0; tries < NEEDED_TRIES && !profiles.some(meets); tries++)
        profiles.push(...[draw()].filter(meets));
    }
    for (const needy of [...profiles]) {
      const troops = this.troopsFor(needy, units) ?? [];
      if (troops.length > 0 && !profiles.some((profile) => troops.some(({ unit }) => unit === profile.unit)))
        profiles.push(draw(troops));
    }
    return [...new Set(profiles)];
  }

  /** The budget is split among them at random: more evenly in an army of bodies than in a band of loose figures. */
  private drawEntries(wanted: Wanted, random: Random): Entry[] {
    const { ruleset, vary } = this.drawing;
    return this.drawProfiles(wanted, random).map((drawn) => {
      const profile = vary?.(drawn, random) ?? drawn;
      const [count, attached] = [this.firstCount(profile, wanted), isAttached(ruleset, profile)];
      const [share, grown] = [
        Number(hasBodies(ruleset)) - Math.log(1 - random()),
        nextCount({ profile, attached, count }),
      ];
      const [rationed, cost] = [rationedOf(ruleset, profile), this.costOf(profile, count)];
      return { profile, attached, rationed, share, count, cost, grown, grownCost: undefined };
    });
  }

  /** A list has no more leaders, or transports, than it has profiles for them. */
  private hasTroopsToSpare({ profile, attached }: Entry, entries: Entry[]): boolean {
    const troops = this.troopsFor(
      profile,
      entries.map((entry) => entry.profile),
    );
    const alike = entries.filter((entry) => (attached ? entry.attached : entry.profile.transports));
    return !troops || alike.reduce((sum, { count }) => sum + count, 0) < troops.length;
  }

  private mayGrow(entry: Entry, entries: Entry[], figures: number): boolean {
    const { ruleset } = this.drawing;
    if (entry.attached && entry.count >= entries.length - 1) return false;
    if ((entry.attached || entry.profile.transports) && !this.hasTroopsToSpare(entry, entries)) return false;
    return ruleset.lists.limits.every((limit) => {
      const { of } = limit;
      const counts = ({ profile, rationed }: Entry): boolean =>
        of === undefined || (profile.tags.has(of) && !rationed.some(({ tags }) => tags.has(of)));
      if (limit.within === 'group' || !counts(entry)) return true;
      return entries.reduce((sum, each) => sum + (counts(each) ? each.count : 0), 0) < allowanceOf(limit, figures + 1);
    });
  }

  /** Adds a figure, or as few as keep its groups whole, to whichever profile is furthest short of its share, while that brings the cost nearer. */
  private grow(entries: Entry[], { budget, tolerance }: Wanted): Group[] | undefined {
    let cost = entries.reduce((sum, entry) => sum + entry.cost, 0);
    for (let figures = entries.reduce((sum, { count }) => sum + count, 0); cost < budget; ) {
      let next: Entry | undefined;
      for (const entry of entries) {
        entry.grownCost ??= this.costOf(entry.profile, entry.grown);
        if (cost + entry.grownCost - entry.cost - budget > Math.min(budget * tolerance, budget - cost)) continue;
        if (next && !(entry.cost / entry.share < next.cost / next.share)) continue;
        if (this.mayGrow(entry, entries, figures)) next = entry;
      }
      if (!next) break;
      if (figures >= this.room) return undefined;
      cost -= next.cost;
      figures += next.grown - next.count;
      next.count = next.grown;
      next.cost = next.grownCost as number;
      next.grown = nextCount(next);
      next.grownCost = undefined;
      cost += next.cost;
    }
    return entries.length > 0 && isWithin(cost, budget, tolerance) ? this.assemble(entries) : undefined;
  }

  private assemble(entries: Entry[]): Group[] | undefined {
    const { ruleset } = this.drawing;
    const groups: Group[] = [];
    for (const entry of entries) if (!entry.attached) groups.push(...groupsOf(ruleset, entry.profile, entry.count));
    const guests = entries.filter((entry) => entry.attached);
    const army = guests.length > 0 ? attach(ruleset, groups, guests) : groups;
    const isEmpty = ({ profile }: Entry): boolean =>
      profile.transports !== undefined &&
      ridersOf(
        ruleset,
        profile,
        entries.map((entry) => entry.profile),
      ).length > 0 &&
      !groups.some((group) => fitsIn(profile, group));
    return entries.some(isEmpty) ? undefined : army;
  }
}
