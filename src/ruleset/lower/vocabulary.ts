/** Gathers the names that a file declares, before any rule that uses them is checked. */
import { nameKey } from '../../base/names.ts';
import { attempt, quote } from '../../base/problems.ts';
import { emptyVocabulary, type Member, type Vocabulary } from '../../dice/check/vocabulary.ts';
import type { Answer, Type, Value } from '../../dice/program.ts';
import { ASPECTS, GLOBALS, STATES } from '../built-in.ts';
import type { Stat } from '../model.ts';
import { type RuleFile, unitShape, type WeaponData, weaponShape } from '../read/schema.ts';
import type { Spot } from '../read/spot.ts';
import { changedStat } from '../stat-names.ts';
import { readValue, typeOfValue } from '../stat-values.ts';
import { readTable } from './tables.ts';

/** A game may have a stat with one of these names, which then means the stat. */
export const SHARED_KEYS = [
  'base',
  'files',
  'arc',
  'arrives',
  'scouts',
  'transports',
  'holds',
  'hides',
  'deploys_last',
];

export interface Declarations {
  vocabulary: Vocabulary;
  stats: Map<string, Stat>;
  weaponStats: Map<string, Stat>;
}

type Values = Record<string, string | number | boolean>;

function readStats(data: Values | undefined, spot: Spot, reserved: string[], words: Words): Map<string, Stat> {
  const stats = new Map<string, Stat>();
  for (const [name, written, at] of spot.each(data)) {
    if (reserved.some((key) => nameKey(key) === nameKey(name) && !SHARED_KEYS.includes(key))) {
      at.complain(`${quote(name)} is a key of its own here, so it can't also be a stat. Rename it.`, at.keySpan);
      at.lose(name);
      continue;
    }
    const type = typeOfValue(written);
    stats.set(nameKey(name), { name, type, value: readStatValue({ name, type }, at, words) });
  }
  return stats;
}

type Words = Map<string, string>;

export function readStatValue(stat: Pick<Stat, 'name' | 'type'>, at: Spot, words: Words): Answer {
  const value = attempt(at.problems, () => readValue(stat, at.source)) ?? 0;
  if (typeof value === 'string') words.set(value, at.source.text);
  return value;
}

function membersOf(kind: Member['kind'], declared: Iterable<{ name: string; type: Type }>): [string, Member][] {
  return [...declared].map(({ name, type }) => [nameKey(name), { name, type, kind }]);
}

const declaredIn = (types: Record<string, Type>): { name: string; type: Type }[] =>
  Object.entries(types).map(([name, type]) => ({ name, type }));

const numbersNamed = (names: string[]) => names.map((name) => ({ name, type: 'number' as const }));

/** The names of units and gear, their tags, and the words that their stats hold. */
function gatherParts(file: RuleFile, root: Spot, { vocabulary, stats, weaponStats }: Declarations): void {
  const tag = (name: string): unknown => vocabulary.tags.set(nameKey(name), name);
  const words = (data: Record<string, unknown> | undefined, spot: Spot, known: Map<string, Stat>): void => {
    for (const [name, value] of spot.each(data)) {
      if (known.get(nameKey(name))?.type === 'word') vocabulary.words.set(nameKey(String(value)), String(value));
    }
  };
  const weapon = (data: WeaponData, spot: Spot): void => {
    [data.tags ?? [], data.name ?? []].flat().forEach(tag);
    words(data, spot, weaponStats);
  };
  for (const section of ['templates', 'units', 'gear'] as const) {
    type Data = RuleFile['units'][string];
    for (const [name, data, spot] of root.in(section).each(file[section] as Record<string, Data> | undefined)) {
      [name, data.tags ?? []].flat().forEach(tag);
      for (const [each, at] of spot.itemsIn(data, 'weapon')) weapon(each, at);
      if (section !== 'gear') words(data, spot, stats);
      else {
        for (const [key, value] of spot.in('set').each(data.set as unknown as Values | undefined)) {
          const found = changedStat(key, { stats, weaponStats }, data.applies_to !== undefined);
          if (found?.stat.type === 'word') vocabulary.words.set(nameKey(String(value)), String(value));
        }
      }
    }
  }
}

/** The names of roles, and which options are not the same in every battle. */
function gatherMissions(file: RuleFile, root: Spot, { roles, options, words, tags, statuses }: Vocabulary): void {
  for (const [, scenario, spot] of root.eachIn(file, 'scenarios')) {
    for (const [name, , at] of spot.eachIn(scenario, 'sides')) {
      if (tags.has(nameKey(name)) || statuses.has(nameKey(name)))
        at.complain(`${quote(name)} is already a tag, a status, a unit or gear. Rename one of them.`, at.keySpan);
      roles.set(nameKey(name), name);
    }
    for (const [name, written] of spot.eachIn(scenario, 'options')) {
      const option = options.get(nameKey(name));
      if (option) option.varies = true;
      // A word that only a scenario gives: by itself, or after `then` or `else`.
      const given =
        option?.type === 'word'
          ? String(written).matchAll(/(?:^|then |else )([\p{L}][\p{L}\d_-]*)\s*(?=$|else )/gu)
          : [];
      for (const [, word] of given) words.set(nameKey(word), word);
    }
  }
}

export function readDeclarations(file: RuleFile, root: Spot): Declarations {
  const vocabulary = emptyVocabulary();
  const { words } = vocabulary;
  const stats = readStats(file.stats, root.in('stats'), Object.keys(unitShape), words);
  const weaponStats = readStats(file.weapon_stats, root.in('weapon_stats'), Object.keys(weaponShape), words);
  const declarations = { vocabulary, stats, weaponStats };
  gatherParts(file, root, declarations);

  const counters = root.eachIn(file, 'counters');
  for (const [name, , at] of counters) {
    if (stats.has(nameKey(name))) at.complain(`${quote(name)} is already a stat. Rename one of them.`, at.keySpan);
  }
  const figure = new Map([
    ...membersOf('state', declaredIn(STATES)),
    ...membersOf('stat', stats.values()),
    ...membersOf('counter', numbersNamed(counters.map(([name]) => name))),
  ]);
  const weapon = new Map(membersOf('stat', [{ name: 'range', type: 'number' }, ...weaponStats.values()]));
  vocabulary.members = { self: figure, target: figure, weapon };
  vocabulary.globals = new Map(declaredIn(GLOBALS).map((global) => [global.name, global]));

  for (const [name, , at] of root.eachIn(file, 'statuses')) {
    if (vocabulary.tags.has(nameKey(name))) {
      at.complain(`${quote(name)} is already a tag, a unit or gear. Rename one of them.`, at.keySpan);
    }
    vocabulary.statuses.set(nameKey(name), name);
  }
  for (const [name, written, at] of root.eachIn(file, 'options')) {
    const type = typeOfValue(written);
    const value = readStatValue({ name, type }, at, words);
    if (typeof value === 'object')
      at.complain('An option holds a number, a word, `true` or `false`. Put dice in a rule.');
    vocabulary.options.set(nameKey(name), { name, type, value: typeof value === 'object' ? 0 : (value as Value) });
  }
  gatherMissions(file, root, vocabulary);
  for (const [name, , at] of root.eachIn(file, 'tables')) {
    const table = at.tree.kind !== 'scalar' && attempt(root.problems, () => readTable(name, at.tree, words));
    if (table) vocabulary.tables.set(nameKey(name), table);
    else at.lose(name);
  }
  // The designer's own word comes first.
  if (vocabulary.statuses.has('flanked') && figure.get('flanked')?.kind === 'state') figure.delete('flanked');
  if (words.has('aspect')) vocabulary.globals.delete('aspect');
  else for (const word of ASPECTS) words.set(word, words.get(word) ?? word);
  return declarations;
}

/** For a cost or a range, which is settled before any battle: the bearer's stats and tags, and these states. */
export function bearerVocabulary({ vocabulary, stats }: Declarations, states: string[]): Vocabulary {
  const self = new Map([...membersOf('state', numbersNamed(states)), ...membersOf('stat', stats.values())]);
  const members = { self, target: new Map(), weapon: new Map() };
  return { ...vocabulary, members, globals: new Map(), statuses: new Map(), roles: new Map() };
}
