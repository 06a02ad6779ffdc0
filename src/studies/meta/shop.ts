/** What a budget can buy: the profiles of each faction, and whether a list of them may be fielded. */

import { getOrMake, groupBy } from '../../base/maps.ts';
import { byText } from '../../base/names.ts';
import { tidy } from '../../dice/operators.ts';
import { fitsZone, mostFiguresIn } from '../../engine/zone.ts';
import { allGearOf } from '../../ruleset/forces/carried.ts';
import {
  type Body,
  countMembers,
  type Force,
  fewestOf,
  fightersOf,
  forceOf,
  type Group,
  membersOf,
  sizeOfForce,
  textOfForce,
  textOfGroup,
} from '../../ruleset/forces/force.ts';
import { faultsOfMakeUp, faultsOfProfile } from '../../ruleset/forces/legality.ts';
import { type Profile, profileOf } from '../../ruleset/forces/profile.ts';
import type { Part, Ruleset, Scenario } from '../../ruleset/model.ts';
import { checkRosterPlays, offerOf } from '../../ruleset/play/in-play.ts';
import { randomFrom } from '../../stats/random.ts';
import { belongsTo, canAppear, canDeploy, Kits, pick } from '../field/kits.ts';
import { type Pricing, printedPricing } from '../field/lists.ts';
import { groupsOf, isAttached, roomFor, withoutPiece } from '../field/troops.ts';
import { canLead, hasBodies, needsFollowers, sizesOf } from '../field/units.ts';
import { Equivalence } from './equivalence.ts';

/** A unit with more kits than its part of this has only a sample of them. Moves still reach the others. */
const MOST_PROFILES = 3_000;
const FEWEST_KITS = 20;
const MOST_COSTS_KEPT = 50_000;

/** A list, ready to be played. */
export interface Entry {
  force: Force;
  text: string;
  points: number;
  /** The text and the number of those that fight. */
  fighters: string;
  figures: number;
  /** The same for lists that fight alike. */
  key: string;
}

export interface Faction {
  /** A game with no factions has one, with no name. */
  name?: string;
  /** The cheapest first. */
  profiles: Profile[];
}

const piecesIn = ({ force }: Entry): number =>
  force.flat().reduce((sum, { profile, count }) => sum + count * profile.gear.length, 0);

/** The cheaper first, and then the simpler. */
export const byPlainness = (a: Entry, b: Entry): number =>
  a.points - b.points ||
  a.force.flat().length - b.force.flat().length ||
  piecesIn(a) - piecesIn(b) ||
  byText(a.text, b.text);

export class Shop {
  readonly factions: Faction[];
  readonly profiles: Profile[];
  readonly equivalence: Equivalence;
  readonly kits: Kits;
  readonly room: number;
  /** Whether `profiles` has every legal one. */
  complete = true;
  private readonly pricing: Pricing;
  private readonly costs = new Map<string, number>();
  private readonly kinds = new Map<number, Profile[]>();

  constructor(
    readonly ruleset: Ruleset,
    readonly scenario: Scenario,
    readonly budget: number,
    played = [scenario],
  ) {
    this.pricing = printedPricing(ruleset);
    this.equivalence = new Equivalence(ruleset, played);
    this.kits = new Kits(ruleset, scenario);
    checkRosterPlays(ruleset);
    this.room = mostFiguresIn(ruleset, scenario);
    // What doesn't fight is bought only if the list rules demand it.
    const units = [...offerOf(ruleset).units.values()].filter(
      (unit) =>
        canAppear(unit, scenario) &&
        (unit.fights || ruleset.lists.limits.some(({ of, least }) => least > 0 && of && unit.tags.has(of))),
    );
    const most = Math.max(FEWEST_KITS, Math.floor(MOST_PROFILES / units.length));
    this.profiles = units
      .flatMap((unit) => this.kitsOf(profileOf(ruleset, unit, []), most))
      .filter((profile) => faultsOfProfile(ruleset, profile).length === 0 && canDeploy(ruleset, scenario, profile))
      .sort((a, b) => this.costEach(a) - this.costEach(b) || a.gear.length - b.gear.length || byText(a.name, b.name));
    for (const profile of this.profiles)
      this.kinds.set(this.equivalence.kindOf(profile), [...this.alike(profile), profile]);
    const named = new Set(this.profiles.flatMap((each) => this.partsOf(each)).flatMap(({ factions }) => factions));
    this.factions = (named.size > 0 ? [...named].sort(byText) : [undefined])
      .map((name) => ({ name, profiles: this.profiles.filter((profile) => this.isOf(profile, name)) }))
      .filter(({ profiles }) => profiles.length > 0);
  }

  private kitsOf(plain: Profile, most: number): Profile[] {
    const { kits } = this;
    const all = kits.all(plain, most);
    if (all) return all;
    this.complete = false;
    const random = randomFrom(0);
    const single = kits.singles(plain).map(([, armed]) => armed);
    const drawn = Array.from({ length: most }, () =>
      kits.slots.reduce((kit, slot) => (random() < 0.5 && pick(kits.additions(kit, slot), random)?.[1]) || kit, plain),
    );
    return [...new Set([plain, ...single, ...drawn])];
  }

  private partsOf(profile: Profile): Part[] {
    return [profile.unit, ...allGearOf(this.ruleset, profile)];
  }

  isOf(profile: Profile, faction: string | undefined): boolean {
    return this.partsOf(profile).every((part) => belongsTo(part, faction));
  }

  /** The profiles that fight like this one, the cheapest first. */
  alike(profile: Profile): Profile[] {
    return this.kinds.get(this.equivalence.kindOf(profile)) ?? [];
  }

  costOf(groups: Group[]): number {
    if (this.costs.size > MOST_COSTS_KEPT) this.costs.clear();
    return tidy(
      groups.reduce((sum, group) => sum + getOrMake(this.costs, textOfGroup(group), () => this.pricing(group)), 0),
    );
  }

  /** For each figure, in the smallest group that its unit allows. */
  costEach(profile: Profile): number {
    return this.costOf([[{ profile, count: fewestOf(profile) }]]) / fewestOf(profile);
  }

  /** The sizes that a group may have. Where they are only the usual ones, they give way to a small budget. */
  sizesOf(group: Group): [least: number, most: number] {
    const sizes = membersOf(group).map(({ profile }) => {
      const [least, most] = sizesOf(this.ruleset, profile);
      const isDear = least > fewestOf(profile) && 2 * least * this.costEach(profile) > this.budget;
      return [isDear ? fewestOf(profile) : least, most];
    });
    return [Math.max(...sizes.map(([least]) => least)), Math.min(...sizes.map(([, most]) => most))];
  }

  /** In a game of bodies, a group is of one unit, with any who may join it. This gives one who doesn't belong, if there is one. */
  strangerIn(group: Group): Body | undefined {
    const { ruleset } = this;
    if (!hasBodies(ruleset)) return undefined;
    const host = group.find(({ profile }) => !isAttached(ruleset, profile))?.profile;
    return group.find(({ profile }) => {
      if (!needsFollowers(ruleset, profile)) return host && profile.unit !== host.unit && !isAttached(ruleset, profile);
      return !host || !canLead(ruleset, profile, host) || roomFor(ruleset, profile, group) < 0;
    });
  }

  isSensible(group: Group): boolean {
    const [[least, most], size] = [this.sizesOf(group), countMembers(group)];
    return size >= least && size <= most && !this.strangerIn(group);
  }

  /** Legal groups of one profile. */
  troop(profile: Profile, count = this.sizesOf([{ profile, count: 1 }])[0]): Group[] {
    return groupsOf(this.ruleset, profile, count);
  }

  /** Whether both the budget and the table hold it. */
  affords(groups: Group[]): boolean {
    return this.costOf(groups) <= this.budget && fitsZone(this.ruleset, this.scenario, groups);
  }

  /** Each of its profiles must be legal in itself. */
  allows(groups: Group[]): boolean {
    return (
      groups.every((group) => this.isSensible(group)) &&
      this.affords(groups) &&
      groups.some((group) => group.some(({ profile }) => profile.unit.fights)) &&
      faultsOfMakeUp(this.ruleset, groups).length === 0
    );
  }

  /** In its one order, and unless groups matter, with one for each profile. */
  tidied(groups: Group[]): Force {
    return forceOf(this.equivalence.grouped ? groups : forceOf([groups.flat()])[0].map((body) => [body]));
  }

  entryOf(force: Force): Entry {
    const fighters = fightersOf(force);
    return {
      force,
      text: textOfForce(force),
      points: this.costOf(force),
      fighters: textOfForce(fighters),
      figures: sizeOfForce(fighters),
      key: this.equivalence.keyOf(force),
    };
  }

  /** With some profiles changed, if that is legal and within the budget. */
  recast(force: Force, change: (profile: Profile) => Profile): Force | undefined {
    const other = this.tidied(force.map((group) => group.map((body) => ({ ...body, profile: change(body.profile) }))));
    return this.allows(other) ? other : undefined;
  }

  /** Without a piece of gear, if that is legal and makes no difference to how it fights. */
  spared(profile: Profile, piece: Part): Profile {
    const less = withoutPiece(this.ruleset, profile, piece);
    const isAlike = this.equivalence.kindOf(less) === this.equivalence.kindOf(profile);
    return isAlike && faultsOfProfile(this.ruleset, less).length === 0 ? less : profile;
  }

  /** With each profile changed for the cheapest that fights like it, where the list rules allow. */
  plainest(force: Force, faction?: string): Force {
    return force.flat().reduce((list, { profile }) => {
      const cheapest =
        this.alike(profile).find((each) => this.isOf(each, faction)) ??
        profile.gear.reduce((kit, piece) => this.spared(kit, piece), profile);
      const other = cheapest !== profile && this.recast(list, (each) => (each === profile ? cheapest : each));
      return other && this.costOf(other) <= this.costOf(list) ? other : list;
    }, force);
  }

  /** The list as a faction would field it, if it can. */
  fieldedBy({ name }: Faction, force: Force): Force | undefined {
    const own = (profile: Profile): Profile | undefined =>
      [profile, ...this.alike(profile)].find((each) => this.isOf(each, name));
    return force.flat().every(({ profile }) => own(profile))
      ? this.recast(force, (profile) => own(profile) as Profile)
      : undefined;
  }
}

/** One of each set of lists that fight alike. */
export function distinct(entries: Entry[]): Entry[] {
  const plainer = (kept: Entry, entry: Entry): Entry => (byPlainness(entry, kept) < 0 ? entry : kept);
  return groupBy(entries, ({ key }) => key).map((alike) => alike.reduce(plainer));
}
