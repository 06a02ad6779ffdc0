/** What the rules still have once something has been taken out of them, and the tidying that they then need. */
import { nameKey } from '../../../base/names.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { ROSTERS } from '../../../ruleset/read/tree.ts';
import { type Data, type Entries, keysOf, listOf, put, valueAt } from '../data.ts';
import type { Sense } from './mentions.ts';

/** Stands for a value that is to go, so that the places of the others hold until all are marked. */
export const GONE: Data = new Map();

const namesAt = (data: Data | undefined, key: string): string[] =>
  listOf(valueAt(data, [key])).map((name) => nameKey(String(name)));

/** What may be asked for in each way, by what these rules have. */
export function namesIn(rules: Data, { stats, weaponStats, options }: Ruleset): Partial<Record<Sense, Set<string>>> {
  const partsOf = (section: string): [string, Data][] =>
    [...((valueAt(rules, [section]) as Entries | undefined) ?? [])].filter(([, part]) => part !== GONE);
  const weaponsOf = (part: Data): Data[] => listOf(valueAt(part, ['weapon'])).filter((weapon) => weapon !== GONE);
  const own = ([name, part]: [string, Data]): string[] => [nameKey(name), ...namesAt(part, 'tags')];
  const ofWeapons = ([, part]: [string, Data]): string[] =>
    weaponsOf(part).flatMap((weapon) => [...namesAt(weapon, 'name'), ...namesAt(weapon, 'tags')]);
  const parts = ROSTERS.flatMap(partsOf);
  const armed = parts.filter(([, part]) => weaponsOf(part).length > 0);
  const wordsIn = (data: Data): string[] =>
    data instanceof Map || Array.isArray(data)
      ? [...(data instanceof Map ? data.values() : data)].flatMap(wordsIn)
      : [nameKey(String(data))];
  const holders = [
    ...parts.map(([, part]) => part),
    valueAt(rules, ['stats']) ?? [],
    valueAt(rules, ['weapon_stats']) ?? [],
  ];
  const hasWords = [...stats.values(), ...weaponStats.values()].some(({ type }) => type === 'word');
  const tables = valueAt(rules, ['tables']) ?? [];
  const headings = (data: Data): string[] =>
    data instanceof Map ? [...data].flatMap(([key, value]) => [nameKey(key), ...headings(value)]) : [];
  return {
    tag: new Set(parts.flatMap((part) => [...own(part), ...ofWeapons(part)])),
    choice: new Set(partsOf('gear').flatMap((part) => [...own(part), ...namesAt(part[1], 'slot')])),
    fitting: new Set([
      ...armed.flatMap((part) => [...own(part), ...ofWeapons(part)]),
      ...keysOf(valueAt(rules, ['rules'])).map(nameKey),
    ]),
    word: new Set(
      hasWords
        ? [...[...holders, tables].flatMap(wordsIn), ...headings(tables), ...[...options.values()].map(String)]
        : [],
    ),
  };
}

/** An empty list of these is a value: without it, a unit would have all gear, or that of whatever it is like. */
const keepsEmpty = (key: string, entry: Entries): boolean =>
  key === 'gear' || (['carries', 'factions', 'weapon'].includes(key) && entry.has('like'));

/** Takes out what is marked, with any list, or any gear's `add` or `set`, that this leaves empty. */
export function swept(data: Data, key = '', holder: Entries = new Map()): Data {
  if (data === GONE && holder.size > 0 && keepsEmpty(key, holder)) return [];
  if (Array.isArray(data)) {
    const items = data.map((item) => swept(item, key === 'exclusive' ? 'rivals' : '')).filter((item) => item !== GONE);
    const tooFew = items.length < data.length && items.length < (key === 'rivals' ? 2 : 1);
    return tooFew ? swept(GONE, key, holder) : items;
  }
  if (!(data instanceof Map) || data === GONE) return data;
  const left = [...data]
    .map(([name, value]): [string, Data] => [name, swept(value, nameKey(name), data)])
    .filter(([, value]) => value !== GONE);
  return left.length === 0 && data.size > 0 && ['add', 'set', 'scenario-mix'].includes(key) ? GONE : new Map(left);
}

/** With the last weapon for a rule gone, a phase must say that it is still only for those who have one. */
export function keepOffers(rules: Data, { turn }: Ruleset): void {
  const parts = ROSTERS.flatMap((section) => [...((valueAt(rules, [section]) as Entries | undefined)?.values() ?? [])]);
  const named = new Set(
    parts.flatMap((part) => listOf(valueAt(part, ['weapon']))).flatMap((weapon) => namesAt(weapon, 'rule')),
  );
  const uses = (turn?.phases ?? []).flatMap((phase) =>
    phase.kind === 'attack' ? [...phase.shoot, ...phase.melee, ...phase.aid] : [],
  );
  const unarmed = uses.filter(({ key, needsWeapon }) => needsWeapon && !named.has(key)).map(({ key }) => key);
  for (const phase of listOf(valueAt(rules, ['turn', 'phases'])))
    for (const kind of ['shoot', 'melee', 'aid'])
      for (const [index, offer] of listOf(valueAt(phase, [kind])).entries()) {
        const whole: Entries = offer instanceof Map ? offer : new Map([['rule', offer]]);
        if (unarmed.includes(namesAt(whole, 'rule')[0])) put(phase, [kind, index], whole.set('needs_weapon', true));
      }
}
