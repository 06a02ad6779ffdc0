/** Turns lists into what a formula can see of them. */

import { getOrMake } from '../../base/maps.ts';
import { countMembers, type Force, membersOf } from '../../ruleset/forces/force.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import { sampleOf } from '../../stats/clusters.ts';
import { type Evidence, type Part, Role } from '../../stats/formula/model.ts';
import type { Counts } from '../../stats/item-counts.ts';
import type { Observation } from '../../stats/price-model.ts';
import type { Pair, PairResult } from '../field/pairs.ts';
import { fieldedBy } from '../price/fitter.ts';
import { type Feature, placeIn, placeOfValue, roleOf } from './features.ts';

/** Figures of one profile, in groups of much the same size; or a group's fee. */
export interface Entry {
  kind: number;
  /** Only for a profile of the roster. */
  profile?: Profile;
}

/** Its `a` and `b` count kinds, and its `entries` say which profiles those were. */
export interface Battle extends Observation {
  entries: [Counts, Counts];
  forces: Pair['forces'];
}

function addTo(counts: Counts, item: number, count: number): void {
  let at = 0;
  while (at < counts.length && counts[at] !== item) at += 2;
  if (at < counts.length) counts[at + 1] += count;
  else counts.push(item, count);
}

export class Kinds {
  readonly entries: Entry[] = [];
  readonly madeUp = new Set<string>();
  private readonly parts: Part[] = [];
  private readonly kinds = new Map<string, number>();
  private readonly byName = new Map<string, number>();
  private readonly known = new WeakMap<Profile, number[]>();
  private readonly size: Feature | undefined;
  private readonly fee: number | undefined;

  /** `priced` are the keys of the roster's units and gear. */
  constructor(
    readonly features: Feature[],
    private readonly priced: Set<string>,
    grouped: boolean,
  ) {
    this.size = features.find(({ type }) => type === 'size');
    const fee = [{ role: Role.fee, places: features.map(() => -1) }];
    this.fee = grouped ? this.entries.push({ kind: this.kindOfParts(fee) }) - 1 : undefined;
  }

  private kindOfParts(parts: Omit<Part, 'kind'>[]): number {
    return getOrMake(this.kinds, JSON.stringify(parts), () => {
      this.parts.push(...parts.map((part) => ({ kind: this.kinds.size, ...part })));
      return this.kinds.size;
    });
  }

  /** Its body, its extras, and then its weapons in order. `size` is its group's place on that scale. */
  partsOf(profile: Profile, size = -1): Omit<Part, 'kind'>[] {
    const places = this.features.map((feature) =>
      feature.owner === 'self' ? placeIn(feature, profile) : feature.owner === 'group' ? size : -1,
    );
    return [
      { role: Role.body, places },
      { role: Role.extras, places },
      ...profile.weapons.map((weapon) => ({
        role: roleOf(weapon),
        places: this.features.map((feature, at) =>
          feature.owner === 'weapon' ? placeIn(feature, weapon) : places[at],
        ),
      })),
    ];
  }

  /** In a group of so many; or else by itself, before the size of any group is allowed for. */
  kindOf(profile: Profile, members?: number): number {
    const size = this.size && members !== undefined ? placeOfValue(this.size, members) : -1;
    return this.entries[this.entryOf(profile, size)].kind;
  }

  private entryOf(profile: Profile, size: number): number {
    const known = getOrMake(this.known, profile, () => []);
    if (known[size + 1] !== undefined) return known[size + 1];
    const parts = this.partsOf(profile, size);
    const kind = this.kindOfParts(parts);
    const isOwn = profile.overrides.size === 0 && profile.gear.every(({ key }) => this.priced.has(key));
    if (!isOwn) this.madeUp.add(JSON.stringify(this.partsOf(profile)));
    known[size + 1] = getOrMake(
      this.byName,
      `${kind} ${isOwn ? profile.name : ''}`,
      () => this.entries.push({ kind, profile: isOwn ? profile : undefined }) - 1,
    );
    return known[size + 1];
  }

  /** Each list counts for its share. */
  entriesIn(lists: [Force, share: number][]): Counts {
    const counts: Counts = [];
    for (const [force, share] of lists) {
      for (const group of force) {
        const [members, size] = [membersOf(group), this.size ? placeOfValue(this.size, countMembers(group)) : -1];
        for (const body of group)
          addTo(counts, this.entryOf(body.profile, members.includes(body) ? size : -1), share * body.count);
        if (this.fee !== undefined) addTo(counts, this.fee, share);
      }
    }
    return counts;
  }

  kindsIn(entries: Counts): Counts {
    const counts: Counts = [];
    for (let at = 0; at < entries.length; at += 2) addTo(counts, this.entries[entries[at]].kind, entries[at + 1]);
    return counts;
  }

  battleOf(result: PairResult, forces: Pair['forces']): Battle {
    const { parts } = result;
    const [a, b] = [0, 1].map((side) => this.entriesIn(fieldedBy({ forces, parts }, side)));
    return { ...sampleOf(result), a: this.kindsIn(a), b: this.kindsIn(b), entries: [a, b], forces };
  }

  evidenceOf(pairs: Observation[] = []): Evidence {
    return { scales: this.features, parts: this.parts, kinds: this.kinds.size, pairs };
  }
}
