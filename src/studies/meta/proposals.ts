/** Lists worth trying: those that the price model likes, random ones, and small changes to good ones. */

import { type Group, sizeOfGroup } from '../../ruleset/forces/force.ts';
import { faultsOfProfile } from '../../ruleset/forces/legality.ts';
import { type Profile, profileOf } from '../../ruleset/forces/profile.ts';
import { pick } from '../field/kits.ts';
import { withoutPiece } from '../field/troops.ts';
import { addTo, anyFigure, type Builder, copyOf } from './builder.ts';
import { distinct, type Entry } from './shop.ts';

/** What a price model makes of each unit and piece of gear, by name key. */
export type Worth = Map<string, number>;

/** Of the lists that open a search: the share that are of one profile, in the model's order. */
const SINGLE = 0.65;
/** A profile is picked at this power of a random share of the way down the model's order. */
const LEANING = 3;
const TRIES_EACH = 4;
/** A list may be the better for leaving something out. */
const UNSPENT = 0.03;

export class Proposals {
  /** The most worth for each point first. What the model has not seen comes last. */
  private readonly ranked: Profile[];
  private singles = 0;

  constructor(
    private readonly builder: Builder,
    worth: Worth,
  ) {
    const { shop, faction, random } = builder;
    const valueFor = (profile: Profile): number => {
      const parts = [profile.unit, ...profile.gear];
      const total = parts.reduce((sum, { key }) => sum + (worth.get(key) ?? Number.NaN), 0);
      return Number.isNaN(total) ? -random() : total / Math.max(shop.costEach(profile), shop.budget / shop.room);
    };
    this.ranked = faction.profiles
      .filter(({ unit }) => unit.fights)
      .map((profile) => ({ profile, value: valueFor(profile) }))
      .sort((a, b) => b.value - a.value)
      .map(({ profile }) => profile);
  }

  /** Half the time by the model, which knows nothing of counters. */
  private anyProfile(): Profile {
    const { random } = this.builder;
    return this.ranked[Math.floor(random() ** (random() < 0.5 ? LEANING : 1) * this.ranked.length)];
  }

  private gather(count: number, make: (made: number) => Entry | undefined): Entry[] {
    const entries: Entry[] = [];
    const keys = new Set<string>();
    for (let tries = 0; keys.size < count && tries < TRIES_EACH * count; tries++) {
      const entry = make(keys.size);
      if (!entry) continue;
      entries.push(entry);
      keys.add(entry.key);
    }
    return distinct(entries);
  }

  /** Each call goes on down the model's order from where the last one stopped. */
  fresh(count: number): Entry[] {
    const { builder, ranked } = this;
    const few = (): Profile[] => Array.from({ length: 1 + Math.floor(3 * builder.random()) }, () => this.anyProfile());
    const next = (): Profile[] => [ranked[this.singles++ % ranked.length]];
    return this.gather(count, (made) => builder.of(made < SINGLE * count ? next() : few()));
  }

  /** `parents` are in order, the best first. */
  near(parents: Entry[], count: number): Entry[] {
    const { random } = this.builder;
    const parent = (): Group[] => copyOf(parents[Math.floor(random() ** 2 * parents.length)].force);
    return this.gather(count, () => this.changed(parent(), parent));
  }

  /** The same but for one piece of gear, or for its unit. */
  private neighbour(profile: Profile): Profile {
    const { shop, faction, random } = this.builder;
    const { ruleset, kits } = shop;
    const less = withoutPiece(ruleset, profile, pick(profile.gear, random));
    const armed = (kit: Profile): Profile[] =>
      kits.slots.flatMap((slot) => kits.additions(kit, slot).map(([, more]) => more));
    const suits = (each: Profile): boolean =>
      each.name !== profile.name && shop.isOf(each, faction.name) && faultsOfProfile(ruleset, each).length === 0;
    const kinds = [[less], armed(less), armed(profile), [profileOf(ruleset, this.anyProfile().unit, profile.gear)]]
      .map((some) => some.filter(suits))
      .filter((some) => some.length > 0);
    return kinds.length > 0 ? pick(pick(kinds, random), random) : this.anyProfile();
  }

  private changed(groups: Group[], another: () => Group[]): Entry | undefined {
    const { builder } = this;
    const { shop, random } = builder;
    const body = random() < 0.5 ? pick(groups.flat(), random) : anyFigure(groups.flat(), random);
    const group = groups.find((each) => each.includes(body)) as Group;
    const { profile } = body;
    // Small changes are as likely as large ones.
    const some = Math.floor((body.count + 1) ** random());
    let favoured: Profile | undefined;
    const moves: (() => void)[] = [
      () => {
        const other = this.neighbour(profile);
        for (const each of groups.flat()) if (each.profile === profile) each.profile = other;
      },
      () => {
        body.count -= some;
        addTo(group, this.neighbour(profile), some);
      },
      () => {
        body.count -= some;
        favoured = this.anyProfile();
        groups.push(...builder.bought(favoured, some * shop.costEach(profile)));
      },
      () => {
        body.count -= some;
        favoured = pick(groups.flat(), random).profile;
      },
      () => {
        if (groups.flat().length > 1) body.count = 0;
      },
      () => {
        groups.push(...another());
        for (const each of groups.flat()) each.count = Math.floor(each.count / 2 + random());
      },
    ];
    const regroupings: typeof moves = [
      () => {
        body.count -= some;
        groups.push([{ profile, count: some }]);
      },
      () => {
        body.count -= some;
        addTo(pick(groups, random), profile, some);
      },
      () => {
        const size = 1 + Math.floor(random() * sizeOfGroup(groups.flat()));
        const alike = groups.flat().filter((each) => each.profile === profile);
        for (let left = sizeOfGroup(alike); left > 0; left -= size)
          groups.push([{ profile, count: Math.min(size, left) }]);
        for (const each of alike) each.count = 0;
      },
      () => {
        groups[Math.floor(random() * groups.length)] = copyOf([group])[0];
      },
    ];
    pick(shop.equivalence.grouped ? [...moves, ...regroupings] : moves, random)();
    const rough = groups.map((each) => each.filter(({ count }) => count > 0));
    return builder.finish(shop.tidied(rough), favoured, random() >= UNSPENT);
  }
}
