/** The values of units, gear and weapons that can be changed one at a time, as the loaded game has them. */
import { nameKey, namesOf } from '../../base/names.ts';
import { refuse, sourceOf, wholeOf } from '../../base/problems.ts';
import type { Answer, Rule } from '../../dice/program.ts';
import type { Gear, Ruleset, Stat, Unit } from '../../ruleset/model.ts';
import { checkNumeral, numeralOf } from '../../ruleset/read/numerals.ts';
import { shareIn } from '../../ruleset/read/shared-cost.ts';
import { childOf, type Tree } from '../../ruleset/read/tree.ts';
import type { Section } from '../../ruleset/sheets/headings.ts';
import { readNumber, readValue, textOfValue } from '../../ruleset/stat-values.ts';

/** A path in an entry: `cost`, `aim`, `add save`, or `weapon 0 power`. A weapon's `range` stands for `ranges` too. */
export type Path = (string | number)[];

export interface Field {
  section: Section;
  /** The name of the unit or gear. */
  name: string;
  path: Path;
}

export const idOf = ({ section, name, path }: Field): string => JSON.stringify([section, nameKey(name), ...path]);
export const sectionOf = (part: Unit | Gear): Section => ('slots' in part ? 'gear' : 'units');
export const partOf = (ruleset: Ruleset, { section, name }: Field): Unit | Gear | undefined =>
  ruleset[section].get(nameKey(name));

export const isOfWeapon = (path: Path): boolean => typeof path[1] === 'number';

export function statOf(ruleset: Ruleset, path: Path): Stat | undefined {
  return (isOfWeapon(path) ? ruleset.weaponStats : ruleset.stats).get(nameKey(String(path.at(-1))));
}

const formulaText = (rule: Rule | undefined): string => rule?.span.source.text.trim() ?? '';

const statText = ({ type }: Stat, value: Answer | undefined): string =>
  value === undefined ? '' : type === 'truth' ? String(value === 1) : textOfValue(value);

/** Empty where there is no value. */
export function textAt(ruleset: Ruleset, part: Unit | Gear, path: Path): string {
  const [stat, key] = [statOf(ruleset, path), nameKey(String(path.at(-1)))];
  if (isOfWeapon(path)) {
    const { stats, ranges, range } = part.weapons[path[1] as number];
    return stat ? statText(stat, stats.get(key) ?? stat.value) : ranges.map(numeralOf).join('/') || formulaText(range);
  }
  if (!stat && path[0] === 'cost' && part.formula) return 'formula';
  if (!stat) return formulaText(path[0] === 'cost' ? part.cost : part.groupCost);
  return statText(
    stat,
    'slots' in part ? part[path[0] as 'add' | 'set'].get(key) : (part.stats.get(key) ?? stat.value),
  );
}

export function bandsIn(text: string): number[] | undefined {
  const bands = text.split(/\/|, /).map(readNumber);
  return bands.length > 1 && bands.every((band) => band !== undefined) ? bands : undefined;
}

/** What `textAt` will say once this is written. It refuses what the stat can't hold. */
export function settledText(ruleset: Ruleset, path: Path, typed: string): string {
  if (/^[-+]?\d+(,\d+)+$/.test(typed))
    refuse('Write a number with no comma, as in `1.5` or `1500`, and range bands as `6/12`.');
  const stat = statOf(ruleset, path);
  if (stat) return statText(stat, readValue(stat, sourceOf(stat.name, typed)));
  for (const part of typed.split('/')) checkNumeral(part, wholeOf(sourceOf('', typed)));
  const number = (path[0] === 'cost' ? shareIn(typed) : undefined) ?? readNumber(typed);
  const bands = isOfWeapon(path) && bandsIn(typed)?.map(numeralOf).join('/');
  return bands || (number === undefined ? typed : numeralOf(number));
}

export function pathsOf(ruleset: Ruleset, section: Section): Path[] {
  const stats = [...ruleset.stats.values()].flatMap(({ name, type }): Path[] =>
    section === 'units' ? [[name]] : (type === 'number' ? ['add', 'set'] : ['set']).map((way) => [way, name]),
  );
  return [['cost'], ['group_cost'], ...stats];
}

export const weaponPaths = ({ weaponStats }: Ruleset, index: number): Path[] =>
  ['range', ...namesOf(weaponStats)].map((name) => ['weapon', index, name]);

export function fieldsOf(ruleset: Ruleset, part: Unit | Gear): Field[] {
  const section = sectionOf(part);
  const paths = [...pathsOf(ruleset, section), ...part.weapons.flatMap((_, index) => weaponPaths(ruleset, index))];
  return paths.map((path) => ({ section, name: part.name, path }));
}

const entryOf = (merged: Tree, { section, name }: Field): Tree | undefined => childOf(childOf(merged, section), name);

/** The value as the entry itself gives it, and not by `like` or by default. */
export function writtenAt(merged: Tree, field: Field): Tree | undefined {
  const at = (path: Path): Tree | undefined =>
    path.reduce<Tree | undefined>(
      (tree, step) =>
        typeof step === 'string' ? childOf(tree, step) : tree?.kind === 'list' ? tree.items[step] : tree,
      entryOf(merged, field),
    );
  return at(field.path) ?? (field.path[2] === 'range' ? at(field.path.with(2, 'ranges')) : undefined);
}

/** The words of a cost such as `100 for 3`, if that is how the entry gives it. */
export function sharedCostAt(merged: Tree, field: Field): string | undefined {
  const cost = field.path[0] === 'cost' ? writtenAt(merged, field) : undefined;
  return cost?.kind === 'scalar' && shareIn(cost.value) !== undefined ? String(cost.value) : undefined;
}

export function likeOf(merged: Tree, field: Field): string[] {
  const like = childOf(entryOf(merged, field), 'like');
  return (like?.kind === 'list' ? like.items : [like]).flatMap((base) =>
    base?.kind === 'scalar' ? String(base.value) : [],
  );
}
