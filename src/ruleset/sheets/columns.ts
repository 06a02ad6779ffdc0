/** What each heading of a sheet of units or gear means, in a game with these stats. */

import { nameKey, namesOf, nearestName } from '../../base/names.ts';
import { quote, refuse, type Span } from '../../base/problems.ts';
import { DEFAULT_MEASURE } from '../built-in.ts';
import type { Stat } from '../model.ts';
import { ruleFileSchema, unitShape, weaponShape } from '../read/schema.ts';
import { childOf, entriesOf, type Tree } from '../read/tree.ts';
import { RANGE } from '../stat-names.ts';
import { typeOfValue } from '../stat-values.ts';
import { meansWounds } from '../wound-names.ts';
import { headingKey, type Section } from './headings.ts';
import { type Matching, matchingIn } from './matching.ts';

export type Kind = Stat['type'] | 'cost' | 'names' | 'choice' | 'text' | 'size' | 'range' | 'band' | 'change' | 'any';

export interface Meaning {
  /** Where its cells go in an entry. A weapon's path is `weapon`, its number, and the key. */
  path: string[];
  kind: Kind;
}

type Declared = Map<string, Pick<Stat, 'name' | 'type'>>;

export interface Game {
  stats: Declared;
  weaponStats: Declared;
  /** Their names, by key. */
  templates: Map<string, string>;
  measure: string;
  matching?: Record<Section, Matching>;
  /** Its rule file, from which to learn how it uses a stat. */
  root?: Tree;
}

function declaredIn(tree: Tree | undefined): Declared {
  return new Map(
    entriesOf(tree).map(({ name, value }) => [
      nameKey(name),
      { name, type: value.kind === 'scalar' ? typeOfValue(value.value ?? 0) : 'number' },
    ]),
  );
}

export function gameOf(root: Tree): Game {
  const measure = childOf(root, 'measure');
  return {
    stats: declaredIn(childOf(root, 'stats')),
    weaponStats: declaredIn(childOf(root, 'weapon_stats')),
    templates: new Map([...declaredIn(childOf(root, 'templates'))].map(([key, { name }]) => [key, name])),
    measure: measure?.kind === 'scalar' ? String(measure.value) : DEFAULT_MEASURE,
    matching: { units: matchingIn(root, 'units'), gear: matchingIn(root, 'gear') },
    root,
  };
}

/** For each key of the rule file: what its cells hold, and the other headings that it goes by. */
const KEYS = new Map<string, [Kind, ...string[]]>(
  Object.entries({
    cost: [
      'cost',
      'costs',
      'points',
      'point',
      'pts',
      'price',
      'points cost',
      'point cost',
      'points value',
      'cost each',
    ],
    group_cost: ['cost', 'group points', 'squad cost', 'cost per group'],
    factions: ['names', 'faction', 'army', 'armies'],
    tags: ['names', 'tag', 'keywords', 'keyword', 'traits', 'trait', 'special rules', 'special', 'abilities'],
    tactic: ['choice', 'tactics'],
    confined_to: ['text'],
    like: ['names', 'based on', 'template'],
    group_size: ['size', 'squad size', 'unit size'],
    gear: ['names', 'may take', 'can take', 'options'],
    carries: ['names', 'equipped with', 'armed with'],
    fights: ['truth'],
    slot: ['names', 'slots'],
    applies_to: ['names', 'for weapons', 'fits', 'modifies'],
    excludes: ['names', 'not with'],
    only: ['names', 'only for', 'requires'],
    name: ['text'],
    rule: ['names', 'attack rule'],
    range: ['range', 'ranges', 'range bands', 'max range', 'maximum range'],
    min_range: ['number', 'minimum range'],
    may_move: ['choice'],
    needs_sight: ['truth', 'line of sight'],
  }),
);
export const BANDS = ['point blank', 'close', 'short', 'medium', 'long', 'extreme'];
export const UNKNOWN_HEADING = 'is not a stat or a known heading.';
const UNHEADED = ['weapon', 'set', 'add', 'note', 'ranges'];

const keysOf = (shape: object): string[] => Object.keys(shape).filter((key) => !UNHEADED.includes(key));
const ownKeys = (section: Section): string[] =>
  keysOf(section === 'units' ? unitShape : ruleFileSchema.shape.gear.unwrap().valueType.shape);
const headingsOf = (key: string): string[] => [key.replaceAll('_', ' '), ...(KEYS.get(key)?.slice(1) ?? [])];

function keyNamed(text: string, keys: string[], within: string[] = []): Meaning | undefined {
  const key = keys.find((each) => headingsOf(each).some((heading) => headingKey(heading) === headingKey(text)));
  return key === undefined ? undefined : { path: [...within, key], kind: KEYS.get(key)?.[0] ?? 'any' };
}

function statNamed(text: string, stats: Declared, within: string[] = []): Meaning | undefined {
  const stat =
    stats.get(nameKey(text)) ?? [...stats.values()].find(({ name }) => headingKey(name) === headingKey(text));
  return stat && { path: [...within, stat.name], kind: stat.type };
}

function ofWeapon(text: string, { weaponStats }: Game, number = '1'): Meaning | undefined {
  const within = ['weapon', number];
  const band = BANDS.find((each) => headingKey(each) === headingKey(text).replace(/range$/, ''));
  return (
    statNamed(text, weaponStats, within) ??
    keyNamed(text, keysOf(weaponShape), within) ??
    (band === undefined ? undefined : { path: [...within, band], kind: 'band' })
  );
}

const ADDS =
  /^(?:\+|(?:adds?|bonus(?:es)?|modifiers?)(?: to)?[ :._-])(.+)$|^(.+?)(?:\+|[ _(-](?:bonus|modifier|mod|adds?)\)?)$/i;
const SETS = /^(?:=|sets?[ :._-])(.+?)(?: to)?$|^(.+?)(?:=|[ _(-](?:sets?|becomes)\)?)$/i;

const UNIT = / ?[([](["”″]|in|inch|inches|zoll|pouces|pulgadas|pollici|cale|cm|mm|pts|points)[)\]]$/i;
const MINUS = /^[-−–]|[-−–]$|[\s(:+=][-−–]\p{L}|^(?:adds?|bonus(?:es)?|modifiers?|sets?)(?: to)?:? [-−–]/iu;

/** The stat that a heading of gear adds to or sets, such as `save` in `save bonus`. */
export const changedBy = (heading: string): string | undefined =>
  [ADDS, SETS].map((pattern) => pattern.exec(heading.replace(UNIT, ''))?.slice(1).join('')).find(Boolean);

/** One spelling for each unit of length. */
export function unitOf(word: string): string {
  if (/^(["”″]|ins?|inch|inches|zoll|pouces?|ps|pulgadas?|pollic[ei]|cal[aei]?)$/i.test(word)) return 'inches';
  return word.toLowerCase().replace(/^(?:(c)enti|(m)illi)met(?:re|er)s?$/, '$1$2m');
}

/** Nothing is converted, so a heading's unit of length must be the game's, unless it is part of the stat's name. */
export function checkUnit(text: string, { path }: Meaning, { measure }: Game, span: Span): void {
  const [, unit] = UNIT.exec(text) ?? [];
  if (!unit || /^(pts|points)$/i.test(unit) || unitOf(unit) === unitOf(measure) || UNIT.test(path[path.length - 1]))
    return;
  refuse(
    `${quote(text)} is in ${unitOf(unit)}, but the game's \`measure\` is ${quote(measure)}. Write the column in ${measure}, ` +
      `or give the game ${quote(`measure: ${unitOf(unit)}`)}. If it is not a distance on the table, head it ${quote(text.replace(UNIT, ''))}.`,
    span,
  );
}

/** The stat of its bearer or of a weapon that a column adds to or sets, spelt as a rule file would. */
function changeNamed(text: string, game: Game, way: 'add' | 'set'): Meaning | undefined {
  const own = statNamed(text, game.stats, [way]);
  if (own) return own;
  const stats: Declared = new Map([['range', RANGE], ...game.weaponStats]);
  const bare = statNamed(text, stats, [way]);
  const prefixed = statNamed(/^weapon[ :._-]+(.+)$/i.exec(text)?.[1] ?? '', stats);
  return bare ?? (prefixed && { ...prefixed, path: [way, `weapon.${prefixed.path[0]}`] });
}

function ofGear(text: string, game: Game, span: Span): Meaning | undefined {
  const [stat, weapons] = [statNamed(text, game.stats), statNamed(text, game.weaponStats)];
  if (stat && weapons) {
    const choices = ['Weapon', 'Add', 'Set'].map((word) => quote(`${word} ${text}`));
    refuse(
      `Figures and weapons both have ${quote(text)}. Head it ${choices[0]}, ${choices[1]} or ${choices[2]}.`,
      span,
    );
  }
  if (stat)
    return stat.kind === 'number'
      ? { path: ['add', ...stat.path], kind: 'change' }
      : { ...stat, path: ['set', ...stat.path] };
  if (weapons) return undefined;
  const [added, set] = [ADDS, SETS].map((pattern) => pattern.exec(text)?.slice(1).join('') ?? '');
  return changeNamed(added, game, 'add') ?? changeNamed(set, game, 'set');
}

/** A stat `wound` is as likely to be a roll to wound. */
const isWoundsStat = (name: string): boolean => meansWounds(name) && nameKey(name) !== 'wound';

function lookUp(text: string, section: Section, game: Game, span: Span): Meaning | undefined {
  const own = section === 'units' ? statNamed(text, game.stats) : ofGear(text, game, span);
  const stat = own ?? statNamed(text, game.weaponStats, ['weapon', '1']);
  if (stat) return stat;
  if (section === 'units' && /^(gear|equipment|wargear|weapons)$/i.test(text)) {
    refuse(`Head this \`Carries\`, for gear that a unit always has, or \`May take\`, for gear that it can buy.`, span);
  }
  const [, number, rest] = /^weapon[ _-]?([1-9])?(?:[ :._-]+(.+))?$/i.exec(text) ?? [];
  const prefixed = /^weapon/i.test(text) && (rest !== undefined || /^weapon[ _-]?[1-9]?$/i.test(text));
  if (prefixed) return ofWeapon(rest ?? 'name', game, number);
  const wounds = section === 'units' && meansWounds(text) ? namesOf(game.stats).filter(isWoundsStat) : [];
  if (wounds.length === 1) return statNamed(wounds[0], game.stats);
  return keyNamed(text, ownKeys(section)) ?? (headingKey(text) === 'name' ? undefined : ofWeapon(text, game));
}

/** Nothing, for a column of notes. The game's own stats come before any word of ours. Advice is slow to find. */
export function meaningOf(
  text: string,
  notes: boolean,
  section: Section,
  game: Game,
  span: Span,
  advises = true,
): Meaning | undefined {
  if (notes && !game.stats.has(nameKey(text)) && !game.weaponStats.has(nameKey(text))) return undefined;
  const short = text.slice(0, 200);
  const unitless = short.replace(UNIT, '');
  const spelt = [...game.stats.values(), ...game.weaponStats.values()].some(
    ({ name }) => MINUS.test(name) && unitless.toLowerCase().includes(name.toLowerCase()),
  );
  if (MINUS.test(unitless) && !spelt) {
    refuse(`${quote(text)} has a minus sign. Remove it, and put one in each cell that takes away, as in \`-1\`.`, span);
  }
  const meaning = lookUp(short, section, game, span) ?? lookUp(unitless, section, game, span);
  if (meaning || !advises) return meaning;
  const stats = namesOf(game.stats);
  const near = nearestName(short, [
    ...stats,
    ...(section === 'gear'
      ? [...stats, ...namesOf(game.weaponStats), 'range'].flatMap((name) => [`add ${name}`, `set ${name}`])
      : []),
    ...namesOf(game.weaponStats),
    ...[...ownKeys(section), 'rule', 'range'].flatMap(headingsOf),
    'notes',
  ]);
  const advice = near ? `Did you mean ${quote(near)}?` : 'To make it one, declare it under `stats` or `weapon_stats`.';
  refuse(`${quote(text)} ${UNKNOWN_HEADING} ${advice} If it is only notes, head it ${quote(`# ${text}`)}.`, span);
}
