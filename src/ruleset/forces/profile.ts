/** A profile is a unit with its gear, and any stats that a force sets. */

import { getOrMake, memoized } from '../../base/maps.ts';
import { byText } from '../../base/names.ts';
import { type Problem, quote, refuse } from '../../base/problems.ts';
import { COUNTER_MOST } from '../../dice/effects.ts';
import type { Answer, Ask, Question, Rule } from '../../dice/program.ts';
import type { Tactic } from '../built-in.ts';
import type { Gear, Part, Ruleset, Stat, Unit, Weapon, WeaponKind } from '../model.ts';
import { textOfValue } from '../stat-values.ts';
import { allGearOf } from './carried.ts';
import { changedStats, changedWeapon, clashesIn, clashesOnWeapons } from './stat-changes.ts';

export interface Profile
  extends Pick<
    Part,
    | 'tactic'
    | 'forcedTactic'
    | 'confinedTo'
    | 'base'
    | 'files'
    | 'arrives'
    | 'scouts'
    | 'transports'
    | 'hides'
    | 'deploysLast'
  > {
  /** As a user would type it. Two profiles with one name are the same profile. */
  name: string;
  unit: Unit;
  /** What was bought, without what the unit carries. */
  gear: Gear[];
  overrides: Map<string, Answer>;
  /** The tactic that a force gave it, and not its unit or gear. */
  typedTactic?: Tactic;
  stats: Map<string, Answer>;
  tags: Set<string>;
  weapons: Weapon[];
  /** Its gear that changes weapons. That has been done to `weapons`, and is left to do to bare hands. */
  weaponChanges: Gear[];
  wounds: number;
  holds: boolean;
  /** The starting value of each of the ruleset's trackers. */
  trackers: number[];
  /** Stats and keys that two pieces of gear set differently. A profile with any can be costed, but not played. */
  ambiguities: string[];
  /** About its weapons that no phase offers. A profile with any can be costed and rolled, but not fielded. */
  unoffered: Problem[];
}

export const LEADER_TAG = 'leader';
const MOST_WOUNDS = 1_000;
const MOST_WEAPONS = 16;
const MOST_CACHED = 20_000;
const SINGLE_KEYS = {
  tactic: 'tactic',
  confined_to: 'confinedTo',
  base: 'base',
  files: 'files',
  arrives: 'arrives',
  scouts: 'scouts',
  transports: 'transports',
  hides: 'hides',
  holds: 'holds',
  deploys_last: 'deploysLast',
} as const;
const profilesOf = memoized((_: Ruleset) => new Map<string, Profile>());

/** In double quotes, if a force could be misread without them. */
const typedName = (name: string): string =>
  /^[-.]*\d|^[.×]|^-\.|^x(\s|$)|[,+()=“]|^\s|\s$/i.test(name) ? `"${name}"` : name;

const numberedEndings = memoized(
  ({ units }: Ruleset) => new Set([...units.keys()].flatMap((key) => /^\d+-(.*)/s.exec(key)?.[1] ?? [])),
);

/** In a game with a `gun` and an `88 gun`, 88 of the first must be written `88 "gun"`. */
function typedUnit(ruleset: Ruleset, { name, key }: Unit): string {
  return numberedEndings(ruleset).has(key.replace(/^-/, '')) ? `"${name}"` : typedName(name);
}

/** The answer to a question about a figure's or a weapon's stats and tags. */
export function readFrom(holder: Pick<Profile, 'stats' | 'tags'>, asked: Question & { kind: 'stat' | 'tag' }): Answer {
  return asked.kind === 'tag' ? Number(holder.tags.has(asked.name)) : (holder.stats.get(asked.name) as Answer);
}

export function bearerValue(ruleset: Ruleset, rule: Rule, bearer: Pick<Profile, 'stats' | 'tags'>): number {
  const ask: Ask = (asked) => readFrom(bearer, asked as Question & { kind: 'stat' | 'tag' });
  return ruleset.tables.value(rule, ask);
}

function withUsual(declared: Map<string, Stat>, own: Map<string, Answer>): Map<string, Answer> {
  const stats = new Map<string, Answer>();
  for (const [key, { value }] of declared) stats.set(key, own.get(key) ?? value);
  return stats;
}

export function weaponOf(ruleset: Ruleset, kind: WeaponKind, range = 0, hand = 0): Weapon {
  const stats = withUsual(ruleset.weaponStats, kind.stats).set('range', range);
  return { ...kind, stats, range, ranges: kind.ranges.length > 0 ? kind.ranges : [range], hand };
}

function wholeWithin(value: Answer, least: number, most: number, what: string): number {
  if (Number.isInteger(value) && (value as number) >= least && (value as number) <= most) return value as number;
  refuse(`${what} must be a whole number from ${least} to ${most}, but it is ${textOfValue(value)}.`);
}

/** The keys of which a figure has one value, and that two pieces of its gear both give. A force's own tactic settles that one. */
function clashesOfKeys(gear: Gear[], tactic: Tactic | undefined): string[] {
  if (gear.length < 2) return [];
  const clashes = Object.entries(SINGLE_KEYS).flatMap(([key, property]) => {
    const [first, ...others] = gear.filter((piece) => piece[property] !== undefined);
    const rival = others.find((piece) => piece[property] !== first[property]);
    if (!rival || (property === 'tactic' && tactic)) return [];
    return `${quote(first.name)} and ${quote(rival.name)} both set ${quote(key)}`;
  });
  const [first, second] = gear.filter(({ isFormation }) => isFormation);
  return second ? [...clashes, `${quote(first.name)} and ${quote(second.name)} are both formations`] : clashes;
}

function build(ruleset: Ruleset, given: Pick<Profile, 'name' | 'unit' | 'gear' | 'overrides' | 'tactic'>): Profile {
  const { name, unit, overrides } = given;
  const gear = allGearOf(ruleset, given);
  const parts = [unit, ...gear];
  const stats = changedStats(withUsual(ruleset.stats, unit.stats), gear);
  for (const [key, value] of overrides) stats.set(key, value);
  const ambiguities = clashesIn(gear, (key) => !overrides.has(key));
  ambiguities.push(...clashesOfKeys(gear, given.tactic));

  const bearer = { stats, tags: new Set(parts.flatMap((part) => [...part.tags])) };
  const weaponChanges = gear.filter(({ ofWeapons }) => ofWeapons);
  const weapons = parts
    .flatMap((part) => part.weapons)
    .map((kind, place) =>
      weaponOf(ruleset, kind, kind.range ? bearerValue(ruleset, kind.range, bearer) : kind.ranges.at(-1), place + 1),
    )
    .map((weapon) => changedWeapon(weapon, weaponChanges));
  ambiguities.push(...clashesOnWeapons(weapons, weaponChanges, ruleset.rulebook.names));
  if (weapons.length > MOST_WEAPONS) refuse(`${quote(name)} has too many weapons: the limit is ${MOST_WEAPONS}.`);
  const wounds = ruleset.wounds ? (stats.get(ruleset.wounds.stat) as Answer) : 1;
  return {
    name,
    unit,
    gear: given.gear,
    overrides,
    typedTactic: given.tactic,
    stats,
    tags: bearer.tags,
    weapons,
    weaponChanges,
    wounds: wholeWithin(wounds, 1, MOST_WOUNDS, `The wounds of ${quote(name)}`),
    trackers: ruleset.trackers.map(({ name: counter, start }) => {
      const value = start ? bearerValue(ruleset, start, bearer) : 0;
      return wholeWithin(value, 0, COUNTER_MOST, `${quote(counter)} of ${quote(name)}`);
    }),
    tactic: given.tactic ?? parts.findLast((part) => part.tactic)?.tactic,
    forcedTactic: parts.findLast((part) => part.forcedTactic)?.forcedTactic,
    confinedTo: parts.findLast((part) => part.confinedTo)?.confinedTo,
    base: parts.findLast((part) => part.base)?.base,
    files: parts.findLast((part) => part.files)?.files,
    arrives: parts.findLast((part) => part.arrives)?.arrives,
    scouts: parts.findLast((part) => part.scouts)?.scouts,
    transports: parts.findLast((part) => part.transports)?.transports,
    hides: parts.findLast((part) => part.hides)?.hides,
    deploysLast: parts.findLast((part) => part.deploysLast !== undefined)?.deploysLast,
    holds: parts.findLast((part) => part.holds !== undefined)?.holds ?? true,
    ambiguities,
    unoffered: parts.flatMap((part) => ruleset.unoffered.get(part) ?? []),
  };
}

export function profileOf(
  ruleset: Ruleset,
  unit: Unit,
  bought: Gear[],
  overrides = new Map<string, Answer>(),
  tactic?: Tactic,
): Profile {
  const gear = bought.toSorted((a, b) => byText(a.key, b.key));
  const settings = [...overrides].map(([key, value]) => {
    const text = ruleset.stats.get(key)?.type === 'truth' ? String(value === 1) : textOfValue(value);
    return `${typedName(ruleset.stats.get(key)?.name ?? key)}=${/[,+()=“]/.test(text) ? `"${text}"` : text}`;
  });
  if (tactic) settings.push(`tactic=${tactic}`);
  const name = [typedUnit(ruleset, unit), ...gear.map((part) => typedName(part.name)), ...settings.sort(byText)].join(
    ' + ',
  );
  const known = profilesOf(ruleset);
  if (known.size > MOST_CACHED) known.clear();
  return getOrMake(known, name, () => build(ruleset, { name, unit, gear, overrides, tactic }));
}
