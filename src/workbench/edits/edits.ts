/** Changes to a game's files. Each is loaded and compared with the game as it was, so that nothing else moves unseen. */
import { byText, listNames, nameKey } from '../../base/names.ts';
import { attempt, InputError, quote, refuse } from '../../base/problems.ts';
import { loadRuleset } from '../../ruleset/load.ts';
import type { Gear, Ruleset, Unit } from '../../ruleset/model.ts';
import { doubtOfNumeral, numeralOf } from '../../ruleset/read/numerals.ts';
import { mergedTree } from '../../ruleset/read/source.ts';
import { plainOf } from '../../ruleset/read/tree.ts';
import { readNumber, textOfValue } from '../../ruleset/stat-values.ts';
import { type Files, sourceOfFiles } from '../files.ts';
import { type Field, fieldsOf, idOf, isOfWeapon, likeOf, partOf, settledText, textAt, writtenAt } from './fields.ts';
import { type Change, written } from './write.ts';

export interface Edited {
  files: Files;
  ruleset: Ruleset;
  /** The values that followed those changed, by `like` or by an alias, as they were. */
  heirs: Change[];
}

/** Others share the value, and can't be given their own. The change can be made with `follow`. */
export class Shared extends InputError {
  constructor(heirs: Change[]) {
    super([{ message: `This would also change ${listNames([...new Set(heirs.map(({ name }) => name))])}.` }]);
  }
}

const loaded = new WeakMap<Files, Ruleset>();

/** The ruleset that a page has may be older than its text. */
export function rulesetOf(files: Files, likely?: Ruleset): Ruleset {
  const load = (): Ruleset => {
    const source = sourceOfFiles(files);
    const known = likely?.source.overrides.length === 0 ? likely.source.files : [];
    const same = known.length === source.files.length && known.every(({ text }, at) => text === source.files[at].text);
    return likely && same ? likely : loadRuleset(source);
  };
  const ruleset = loaded.get(files) ?? load();
  loaded.set(files, ruleset);
  return ruleset;
}

const partsOf = ({ units, gear }: Ruleset): (Unit | Gear)[] => [...units.values(), ...gear.values()];

/** All of a game but its fields. An alias may carry a change to any of it. */
function restOf(ruleset: Ruleset): string {
  const file = Object.entries(plainOf(mergedTree(ruleset.source, [])) as object);
  const fields = ['cost', 'formula', 'groupCost', 'stats', 'set', 'add', 'range', 'ranges'];
  return (
    JSON.stringify(file.filter(([key]) => !['units', 'gear'].includes(key)).sort()) +
    JSON.stringify(
      partsOf(ruleset)
        .toSorted((a, b) => byText(a.key, b.key))
        .map((part) =>
          Object.entries(part)
            .filter(([key]) => !fields.includes(key))
            .sort(([a], [b]) => byText(a, b)),
        ),
      // A rule's span holds the text of its whole file, which any edit changes.
      (key, value) => (fields.includes(key) || key === 'span' ? undefined : value instanceof Set ? [...value] : value),
    )
  );
}

/** The fields that differ, as they were before. */
function differences(before: Ruleset, after: Ruleset): Change[] {
  return partsOf(before).flatMap((part) => {
    const fields = fieldsOf(before, part);
    const other = partOf(after, fields[0]) as Unit | Gear;
    return fields.flatMap((field) => {
      const text = textAt(before, part, field.path);
      return text === textAt(after, other, field.path) ? [] : { ...field, text };
    });
  });
}

const plainly = (text: string): string =>
  /^[-+−]?(\d*\.)?\d+$/.test(text) && !doubtOfNumeral(text) ? textOfValue(readNumber(text) ?? text) : text;

/** Why a value can't be changed in its own entry, if it can't. */
export function weaponLock(ruleset: Ruleset, field: Field): string | undefined {
  const merged = mergedTree(ruleset.source, []);
  if (!isOfWeapon(field.path) || writtenAt(merged, { ...field, path: ['weapon'] })) return undefined;
  return `${quote(field.name)} has this weapon by being like ${listNames(likeOf(merged, field))}. Change it in the rule file, for all who share it.`;
}

/**
 * Whatever would follow a changed value is given its old one to keep, unless `follow` is set. A weapon can't be kept
 * so, and those who share one change with it only when `follow` is set. It refuses what it can't do safely.
 */
export function withChanges(files: Files, ruleset: Ruleset, typed: Change[], follow = false): Edited {
  const changes = typed.map((change) => ({ ...change, text: plainly(change.text) }));
  const before =
    attempt([], () => rulesetOf(files, ruleset)) ?? refuse('The rule file has a mistake in it. Mend that first.');
  const wanted = new Map<string, string | undefined>();
  for (const change of changes) {
    if (!partOf(before, change)) refuse(`The rules no longer have ${quote(change.name)}.`);
    const lock = weaponLock(before, change);
    if (lock) refuse(lock);
    wanted.set(idOf(change), change.text === '' ? undefined : settledText(before, change.path, change.text));
  }
  const merged = mergedTree(before.source, []);
  const rest = restOf(before);
  const heirs: Change[] = [];
  for (let kept: Change[] = []; ; ) {
    const edited = written(files, before.source, [...changes, ...kept]);
    const after = rulesetOf(edited);
    if (restOf(after) !== rest) {
      refuse('Other parts of the rules share this value, by an `&` and a `*`. Change it in the rule file.');
    }
    const strays = differences(before, after).filter((field) => !wanted.has(idOf(field)));
    if (kept.length === 0) heirs.push(...strays);
    if (follow || strays.length === 0) {
      const failed = changes.find((change) => {
        const text = wanted.get(idOf(change));
        return text !== undefined && text !== textAt(after, partOf(after, change) as Unit | Gear, change.path);
      });
      if (failed) refuse(`${quote(failed.text)} would not be read as it was typed. Write it in the rule file.`);
      return { files: edited, ruleset: after, heirs };
    }
    // One that is like another of them may be mended with it.
    const [moved, tried] = [new Set(strays.map(idOf)), new Set(kept.map(idOf))];
    const first = strays.filter((field) => !likeOf(merged, field).some((name) => moved.has(idOf({ ...field, name }))));
    if (first.some((field) => tried.has(idOf(field)) || weaponLock(before, field))) throw new Shared(strays);
    kept = [
      ...kept,
      ...first.map((field) =>
        field.path[0] === 'cost' || field.path[0] === 'group_cost' ? { ...field, text: field.text || '0' } : field,
      ),
    ];
    for (const field of first) if (field.text === '' && field.path.length === 1) wanted.set(idOf(field), undefined);
  }
}

/** A share of any price for the group is in a suggested cost. `budget` is the usual one at these prices. */
export function withPrices(
  files: Files,
  ruleset: Ruleset,
  prices: { name: string; kind: string; suggested: number; kept?: boolean }[],
  budget?: number,
): Files {
  const changes = prices.flatMap(({ name, kind, suggested, kept }): Change[] => {
    if (kept) return [];
    const section = kind === 'gear' ? 'gear' : 'units';
    const grouped = ruleset[section].get(nameKey(name))?.groupCost;
    const cost: Change = { section, name, path: ['cost'], text: numeralOf(suggested) };
    return grouped ? [cost, { ...cost, path: ['group_cost'], text: '0' }] : [cost];
  });
  const priced = withChanges(files, ruleset, changes).files;
  if (budget === undefined) return priced;
  const withLists = (before: Files, key: string, value: number | null): Files =>
    written(before, sourceOfFiles(before), [], new Map([['lists', new Map([[key, value]])]]));
  const budgeted = withLists(priced, 'budget', budget);
  // The first removal may uncover the number in a file that this extends.
  return ruleset.priced ? budgeted : withLists(withLists(budgeted, 'figures', null), 'figures', null);
}
