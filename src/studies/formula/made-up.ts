/**
 * Stat lines a step or two from the roster's. A roster varies too few stats, and too much together, to show what each
 * is worth. There are only so many at a time, since each new one needs rows of its own.
 */

import { getOrMake } from '../../base/maps.ts';
import { nameKey } from '../../base/names.ts';
import { attempt } from '../../base/problems.ts';
import { tidy } from '../../dice/operators.ts';
import type { Answer } from '../../dice/program.ts';
import { type Profile, profileOf } from '../../ruleset/forces/profile.ts';
import type { Gear, Ruleset, Weapon } from '../../ruleset/model.ts';
import type { Random } from '../../stats/random.ts';
import { pick } from '../field/kits.ts';
import type { Drawing } from '../field/lists.ts';
import { rationedOf } from '../field/troops.ts';
import { type Feature, type Holder, placeIn } from './features.ts';

/** Of the profiles in a list, and of those, how many have a weapon changed. */
const SHARES = { changed: 0.4, armed: 0.5 };
const LINES = { inAll: 120, perUnit: 6, perWeapon: 6 };
const MOVES = [-2, -1, -1, -1, 1, 1, 1, 2];
const STATS_CHANGED = [1, 1, 2, 2, 3];

/** Some places along a scale or, where that has no order, a share of the way through it. */
interface Move {
  feature: Feature;
  by: number;
}

export interface Inventions {
  /** Gear that changes weapons, as a rule file would have it. */
  gear: Map<string, Map<string, unknown>>;
  /** For a game that has that gear. */
  varyIn(ruleset: Ruleset): Drawing['vary'];
}

/** Nothing, if the stat holds dice or the move leads off the scale. */
function movedValue({ feature, by }: Move, holder: Holder): Answer | undefined {
  const [own, place] = [holder.stats.get(feature.key), placeIn(feature, holder)];
  const value = feature.values[feature.ordered ? place + by : Math.floor(by * feature.values.length)];
  return place >= 0 && typeof own !== 'object' && value !== own && feature.open.has(value) ? value : undefined;
}

function drawMove(features: Feature[], random: Random): Move {
  const feature = pick(features, random);
  return { feature, by: feature.ordered ? pick(MOVES, random) : random() };
}

/** A range is added to, so that all its bands move. */
function entryFor({ key, name, type }: Feature, value: Answer, weapon?: Weapon): Map<string, unknown> {
  const from = weapon?.stats.get(key);
  const adds = type === 'number' && typeof from === 'number' && Number.isFinite(from);
  const change = adds ? tidy(Number(value) - from) : type === 'truth' ? value === 1 : value;
  return new Map<string, unknown>([
    ['note', 'made up'],
    [adds ? 'add' : 'set', new Map([[`weapon.${name}`, change]])],
    ...(weapon ? [['applies_to', weapon.name] as const] : []),
  ]);
}

function unusedName({ rulebook }: Ruleset, number: number): string {
  let name = `made-up-${number}`;
  while (rulebook.vocabulary.tags.has(name)) name += '-again';
  return name;
}

const gearIn = (ruleset: Ruleset, name: string | undefined): Gear[] => (name ? [ruleset.gear.get(name) as Gear] : []);

export function invent(base: Ruleset, features: Feature[], profiles: Profile[], random: Random): Inventions {
  const [ofFigures, ofWeapons] = ['self', 'weapon'].map((owner) =>
    features.filter((feature) => feature.owner === owner && feature.open.size > 1),
  );
  const units = [...new Set(profiles.map(({ unit }) => unit.key))];
  const length = ofFigures.length > 0 ? Math.max(LINES.perUnit, Math.ceil(LINES.inAll / units.length)) : 0;
  const drawLine = (): Move[] => Array.from({ length: pick(STATS_CHANGED, random) }, () => drawMove(ofFigures, random));
  const lines = new Map(units.map((key) => [key, Array.from({ length }, drawLine)]));
  const [gear, changes] = [new Map<string, Map<string, unknown>>(), new Map<string, string[]>()];
  for (const weapon of profiles.flatMap(({ weapons }) => (ofWeapons.length > 0 ? weapons : []))) {
    getOrMake(changes, nameKey(weapon.name), () =>
      Array.from({ length: 2 * LINES.perWeapon }, () => drawMove(ofWeapons, random))
        .flatMap((move) =>
          [movedValue(move, weapon) ?? []].flat().map((value) => entryFor(move.feature, value, weapon)),
        )
        .slice(0, LINES.perWeapon)
        .map((entry) => {
          const name = unusedName(base, gear.size + 1);
          gear.set(name, entry);
          return name;
        }),
    );
  }
  const isCovered = (feature: Feature, { stats }: Holder): boolean => {
    const value = stats.get(feature.key) as Answer;
    return typeof value === 'object' || feature.open.has(value) || feature.known.has(value);
  };
  const isSound = ({ ambiguities, weapons }: Profile): boolean =>
    ambiguities.length === 0 &&
    weapons.every((weapon) => ofWeapons.every((each) => placeIn(each, weapon) < 0 || isCovered(each, weapon)));
  const varyIn = (ruleset: Ruleset): Drawing['vary'] => {
    const changed = (profile: Profile, line: Move[], change: string | undefined): Profile | undefined => {
      const stats = new Map<string, Answer>();
      for (const move of line)
        for (const value of [movedValue(move, profile) ?? []].flat()) stats.set(move.feature.key, value);
      const having = (own: Gear[]): Profile =>
        profileOf(ruleset, profile.unit, [...own, ...gearIn(ruleset, change)], stats, profile.tactic);
      // Most of a group goes without what is rationed, and their weapons must be on the scales too.
      const rationed = rationedOf(ruleset, profile);
      const forms = [profile.gear, profile.gear.filter((piece) => !rationed.includes(piece))].map(having);
      return forms.every(isSound) ? forms[0] : undefined;
    };
    return (profile, dice) => {
      if (dice() >= SHARES.changed) return profile;
      const weapon = dice() < SHARES.armed ? pick(profile.weapons, dice) : undefined;
      const change = weapon && pick(changes.get(nameKey(weapon.name)) ?? [], dice);
      const line = pick(lines.get(profile.unit.key) ?? [], dice) ?? [];
      return attempt([], () => changed(profile, line, change)) ?? profile;
    };
  };
  return { gear, varyIn };
}

/** Gives every profile one value, to see whether the rules can take it. */
export function probeOf(base: Ruleset, feature: Feature, value: Answer): Inventions {
  const name = feature.owner === 'weapon' ? unusedName(base, 1) : undefined;
  const stats = new Map(name ? [] : [[feature.key, value]]);
  return {
    gear: new Map(name ? [[name, entryFor(feature, value)]] : []),
    varyIn: (ruleset) => (profile) => {
      const made = profileOf(ruleset, profile.unit, [...profile.gear, ...gearIn(ruleset, name)], stats, profile.tactic);
      return made.ambiguities.length > 0 ? profile : made;
    },
  };
}
