/** A game's units and gear in a rulebook's words. */
import { memoized } from '../../base/maps.ts';
import { nameKey } from '../../base/names.ts';
import { textOf } from '../../base/problems.ts';
import { tidy } from '../../dice/operators.ts';
import type { Answer, Rule } from '../../dice/program.ts';
import type { Gear, Part, Ruleset, Stat, StatChanges, WeaponKind } from '../../ruleset/model.ts';
import { mergedTree } from '../../ruleset/read/source.ts';
import { childOf, leavesOf, type Tree } from '../../ruleset/read/tree.ts';
import { textOfValue } from '../../ruleset/stat-values.ts';
import { spelt } from '../spellings.ts';

export const treeOf = memoized((ruleset: Ruleset): Tree => mergedTree(ruleset.source, []));

export const entryOf = (ruleset: Ruleset, { key }: Part): Tree | undefined =>
  childOf(childOf(treeOf(ruleset), ruleset.units.has(key) ? 'units' : 'gear'), key);

export function noteOf(ruleset: Ruleset, part: Part): string | undefined {
  const note = childOf(entryOf(ruleset, part), 'note');
  return note?.kind === 'scalar' && note.value !== null ? String(note.value).trim() : undefined;
}

/** The keys of the stats that are written anywhere as rolls, such as `4+`. */
const rollsIn = memoized(
  (ruleset: Ruleset) =>
    new Set(
      leavesOf(treeOf(ruleset)).flatMap(({ steps, value }) =>
        /^\d+\+$/.test(String(value)) ? nameKey(steps.at(-1) ?? '') : [],
      ),
    ),
);

export const label = (name: string): string => name.replaceAll('_', ' ');
export const written = (rule: Rule): string => textOf(rule.span).replace(/\s+/g, ' ').trim();
export const nameIn = (ruleset: Ruleset, key: string): string =>
  (ruleset.units.get(key) ?? ruleset.gear.get(key))?.name ?? spelt(ruleset, key);

export function valueInWords(ruleset: Ruleset, { name, type }: Stat, value: Answer): string {
  if (type === 'truth') return value ? 'yes' : 'no';
  return textOfValue(value) + (Number.isFinite(value) && rollsIn(ruleset).has(nameKey(name)) ? '+' : '');
}

/** The stats that a weapon has unless it says otherwise. Blank if the game has none. */
export const usualWeaponOf = (ruleset: Ruleset): string =>
  [...ruleset.weaponStats]
    .flatMap(([key, stat]) =>
      key === 'range' || (stat.type === 'truth' && !stat.value)
        ? []
        : `${label(stat.name)} ${valueInWords(ruleset, stat, stat.value)}`,
    )
    .join(', ');

/** A stat that is at its usual value is left out. */
export function weaponInWords(ruleset: Ruleset, weapon: Omit<WeaponKind, 'range'> & { range?: Rule | number }): string {
  const { range, ranges, minRange, mayMove, needsSight, arc, tags, rules } = weapon;
  const reach = ranges.some(Boolean) ? ranges.join('/') : typeof range === 'object' ? written(range) : '';
  const stats = [...ruleset.weaponStats].flatMap(([key, stat]) => {
    const value = weapon.stats.get(key) ?? stat.value;
    if (key === 'range' || textOfValue(value) === textOfValue(stat.value)) return [];
    return stat.type === 'truth' && value
      ? label(stat.name)
      : `${label(stat.name)} ${valueInWords(ruleset, stat, value)}`;
  });
  const own = [...tags].filter(
    (tag) => tag !== nameKey(weapon.name) && !ruleset.gear.has(tag) && !ruleset.units.has(tag),
  );
  return [
    reach ? `range ${reach}` : rules.map((key) => label(ruleset.rulebook.names.get(key) ?? key)).join(' or '),
    minRange > 0 && `least range ${minRange}`,
    ...stats,
    mayMove !== 'full' && (mayMove === 'none' ? 'not after moving' : 'at most a half move'),
    !needsSight && 'needs no line of sight',
    arc !== undefined && `arc ${arc}°`,
    ...own.map((tag) => spelt(ruleset, tag)),
  ]
    .filter(Boolean)
    .join(', ');
}

type Traits = Pick<
  Part,
  'confinedTo' | 'base' | 'files' | 'arrives' | 'scouts' | 'transports' | 'hides' | 'deploysLast' | 'holds'
>;

/** How it stands, deploys and carries others. */
export function traitsOf(
  ruleset: Ruleset,
  { confinedTo, base, files, arrives, scouts, transports, hides, deploysLast, holds }: Traits,
): string[] {
  const length = (value: number): number => Number(value.toPrecision(3));
  const place = { edge: 'at its own edge', flank: 'on a flank', anywhere: 'anywhere' };
  return [
    base && `base ${length(base.width)}${base.round ? '' : ` by ${length(base.depth)}`}`,
    files && `files ${written(files)}`,
    scouts && `scouts ${written(scouts)}`,
    arrives &&
      `arrives from round ${arrives.fromRound} ${place[arrives.at]}${arrives.rule ? ` if ${written(arrives.rule)}` : ''}${arrives.clear > 0 ? ` (${length(arrives.clear)} from enemies)` : ''}`,
    transports && `transports ${transports.figures}${transports.of ? ` ${nameIn(ruleset, transports.of)}` : ''}`,
    hides && `hides${hides.in ? ` in ${hides.in}` : ''} (found within ${length(hides.within)})`,
    confinedTo && `confined to ${confinedTo}`,
    deploysLast && `deploys last${deploysLast === true ? '' : ` as ${deploysLast}`}`,
    holds === false && 'holds no objectives',
  ].flatMap((trait) => trait || []);
}

/** A template's name means something to a player only if a list rule or some gear goes by it. */
const isScaffolding = (ruleset: Ruleset, tag: string): boolean =>
  childOf(childOf(treeOf(ruleset), 'templates'), tag) !== undefined &&
  !ruleset.lists.limits.some(({ of }) => of === tag) &&
  !ruleset.lists.exclusive.flat().includes(tag) &&
  ![...ruleset.gear.values()].some(({ only, excludes }) => only.includes(tag) || excludes.includes(tag));

/** Without the names of units and gear, which are tags too. */
export const tagsOf = (ruleset: Ruleset, tags: Set<string>): string[] =>
  [...tags]
    .filter((tag) => !ruleset.units.has(tag) && !ruleset.gear.has(tag) && !isScaffolding(ruleset, tag))
    .sort()
    .map((tag) => spelt(ruleset, tag));

function changesInWords(ruleset: Ruleset, stats: Map<string, Stat>, { set, add }: StatChanges): string[] {
  const statOf = (key: string): Stat => stats.get(key) ?? { name: key, type: 'number', value: 0 };
  return [
    ...[...set].map(
      ([key, value]) => `${label(statOf(key).name)} becomes ${valueInWords(ruleset, statOf(key), value)}`,
    ),
    // To a player, "save -1" is a penalty, but it turns a 5+ into a 4+.
    ...[...add].map(([key, value]) =>
      typeof value === 'number' && rollsIn(ruleset).has(key)
        ? `${label(statOf(key).name)} needs ${Math.abs(value)} ${value < 0 ? 'less' : 'more'}`
        : `${label(statOf(key).name)} ${textOfValue(value).replace(/^(?!-)/, '+')}`,
    ),
  ];
}

export function effectOf(ruleset: Ruleset, gear: Gear): string {
  const { ofWeapons, weapons } = gear;
  const which = ofWeapons?.appliesTo.map((key) => nameIn(ruleset, key)).join(' or ');
  return [
    ...changesInWords(ruleset, ruleset.stats, gear),
    ...(ofWeapons
      ? [`${which || 'all'} weapons: ${changesInWords(ruleset, ruleset.weaponStats, ofWeapons).join(', ')}`]
      : []),
    ...weapons.map((weapon) => `${weapons.length > 1 ? `${weapon.name}: ` : ''}${weaponInWords(ruleset, weapon)}`),
    ...traitsOf(ruleset, gear),
    ...tagsOf(ruleset, new Set([...gear.tags].filter((tag) => !weapons.some(({ tags }) => tags.has(tag))))),
  ].join('; ');
}

/** From its points at each size of group, the smallest first. */
export function costInWords(prices: [size: number, points: number][]): string {
  const [[least, first], [next, second] = [least + 1, first + first / least]] = prices;
  const each = tidy((second - first) / (next - least));
  if (prices.length === 1) return least === 1 ? String(first) : `${first} for ${least}`;
  if (prices.some(([size, points]) => Math.abs(first + each * (size - least) - points) > 1e-6))
    return prices.map(([size, points]) => `${points} for ${size}`).join(', ');
  if (Math.abs(first - each * least) < 1e-6) return `${each} each`;
  return each === 0 ? `${first} a group` : `${first} for ${least}, and ${each} for each more`;
}

export function listRulesOf(ruleset: Ruleset): string[] {
  const { budget, figures, exclusive, limits } = ruleset.lists;
  return [
    ...(ruleset.priced && budget !== undefined ? [`The usual force has ${budget} points.`] : []),
    ...(!ruleset.priced && figures !== undefined ? [`The usual force has ${figures} figures.`] : []),
    ...limits.map(({ of, least, most, per, within }) => {
      const count =
        least === most
          ? `exactly ${least}`
          : least === 0
            ? `at most ${most}`
            : Number.isFinite(most)
              ? `${least} to ${most}`
              : `at least ${least}`;
      return `A ${within} has ${count} ${of === undefined ? 'figures' : nameIn(ruleset, of)}${per ? ` for every ${per} figures` : ''}.`;
    }),
    ...exclusive.map((tags) => `A force has only one of ${tags.map((tag) => nameIn(ruleset, tag)).join(', ')}.`),
    ...[...ruleset.slots].flatMap(([slot, room]) =>
      room === 1 ? [] : `A figure has room for ${room} in the slot ${spelt(ruleset, slot)}.`,
    ),
  ];
}
