/** Writes the rows of a sheet into a rule file. As with `--units`, each is added or changes the entry of its name. */

import { nameKey } from '../../base/names.ts';
import { attempt, type Document, InputError, type Problem, quote, refuse } from '../../base/problems.ts';
import { numeralOf } from '../../ruleset/read/numerals.ts';
import { mergedTree, sheetWarnings } from '../../ruleset/read/source.ts';
import { childOf, type Entry, entriesOf, ROSTERS, type Tree } from '../../ruleset/read/tree.ts';
import type { Section } from '../../ruleset/sheets/headings.ts';
import { usedAs } from '../../ruleset/sheets/lower.ts';
import { asSheet, type Files, sourceOfFiles } from '../files.ts';
import type { Path } from './fields.ts';
import { homesIn, written } from './write.ts';
import { type Branch, copyOf, type Patch } from './yaml-patch.ts';

/** Removing a value may uncover that of an extended file, and changing one may change its aliases. */
const MOST_PASSES = 4;

/** One item may stand for a list of one. */
const bare = (tree: Tree): Tree => (tree.kind === 'list' && tree.items.length === 1 ? tree.items[0] : tree);

/** Nothing if they say the same. A sheet has no notes, so those are kept. */
function patchBetween(before: Tree | undefined, after: Tree): Patch | undefined {
  if (!before) return copyOf(after);
  if (before.kind === 'map' && after.kind === 'map') {
    const patch: Branch = new Map();
    for (const [key, { name, value }] of after.entries) {
      const change = patchBetween(before.entries.get(key)?.value, value);
      if (change !== undefined) patch.set(name, change);
    }
    for (const [key, { name }] of before.entries) if (!after.entries.has(key) && key !== 'note') patch.set(name, null);
    return patch.size > 0 ? patch : undefined;
  }
  const [old, now] = [bare(before), bare(after)];
  const same =
    old.kind === 'list' && now.kind === 'list'
      ? old.items.length === now.items.length &&
        now.items.every((item, at) => patchBetween(old.items[at], item) === undefined)
      : old.kind === 'scalar' && now.kind === 'scalar' && old.value === now.value;
  return same ? undefined : copyOf(after);
}

export type RowChanges = Record<'added' | 'changed' | 'removed', string[]>;

const FROM_SHEETS = [...ROSTERS, 'tables'];

/** The entries that sheets can give, by section and name. */
function entriesIn(files: Files): Map<string, Entry> {
  const whole = mergedTree(sourceOfFiles(files), []);
  return new Map(
    FROM_SHEETS.flatMap((section) =>
      entriesOf(childOf(whole, section)).map((entry) => [`${section} ${nameKey(entry.name)}`, entry]),
    ),
  );
}

const removes = (patch?: Patch): boolean =>
  patch === null || (patch instanceof Map && [...patch.values()].some(removes));

/** `thinned` are the entries that have lost a value. Nothing if either version can't be read. */
export function rowChanges(before: Files, after: Files): (RowChanges & { thinned: string[] }) | undefined {
  const namesIn = (entries: Map<string, Entry>, test: (key: string, value: Tree) => boolean): string[] =>
    [...entries].flatMap(([key, { name, value }]) => (test(key, value) ? name : []));
  return attempt([], () => {
    const [old, now] = [before, after].map(entriesIn);
    const patchOf = (key: string, value: Tree): Patch | undefined =>
      old.has(key) ? patchBetween(old.get(key)?.value, value) : undefined;
    return {
      added: namesIn(now, (key) => !old.has(key)),
      changed: namesIn(now, (key, value) => patchOf(key, value) !== undefined),
      removed: namesIn(old, (key) => !now.has(key)),
      thinned: namesIn(now, (key, value) => removes(patchOf(key, value))),
    };
  });
}

/** A patch of one entry, as the cells of its row. */
function cellsOf(patch: Patch, path: Path): { path: Path; text: string }[] {
  if (patch instanceof Map) return [...patch].flatMap(([key, value]) => cellsOf(value, [...path, key]));
  if (Array.isArray(patch) && path.join() === 'weapon')
    return patch.flatMap((weapon, at) => cellsOf(weapon, [...path, at]));
  const steps = path[0] === 'weapon' && typeof path[1] !== 'number' ? path.toSpliced(1, 0, 0) : path;
  const textOf = (value: Patch): string => (typeof value === 'number' ? numeralOf(value) : String(value ?? ''));
  const mark = path.at(-1) === 'ranges' ? '/' : path.at(-1) === 'group_size' ? '-' : ', ';
  const text = Array.isArray(patch) ? patch.map(textOf).join(mark) : textOf(patch);
  return [{ path: steps.map((step) => (step === 'ranges' ? 'range' : step)), text }];
}

/** They are told when it is added, since the rule file that its rows go into has no trace of them. */
export function warningsOf(files: Files, section: Section, sheet: Document): Problem[] {
  const added = usedAs(asSheet(sheet, { usual: section }), section);
  return sheetWarnings(sourceOfFiles(files, [added])).slice(sheetWarnings(sourceOfFiles(files)).length);
}

export function withSheet(files: Files, section: Section, sheet: Document): Files {
  const problems: Problem[] = [];
  const added = usedAs(asSheet(sheet, { usual: section }), section);
  const wanted = childOf(mergedTree(sourceOfFiles(files, [added]), problems), section);
  if (problems.length > 0) throw new InputError(problems);
  for (let [pass, edited] = [0, files]; wanted && pass < MOST_PASSES; pass++) {
    const source = sourceOfFiles(edited);
    const patch = patchBetween(childOf(mergedTree(source, []), section), wanted);
    if (!(patch instanceof Map)) return edited;
    const homeOf = homesIn(edited, source);
    const changes = [...patch].flatMap(([key, change]) => {
      const name = String(key);
      if (!homeOf({ section, name })) return [];
      patch.delete(key);
      // Where one way of giving a range replaces the other, both are in one cell.
      const cells = cellsOf(change, []).sort((a, b) => a.text.length - b.text.length);
      return cells.map((cell) => ({ section, name, ...cell }));
    });
    edited = written(edited, source, changes, new Map(patch.size > 0 ? [[section, patch]] : []));
  }
  refuse(`The rows of ${sheet.name} can't be written into these rules. Name the sheet under ${quote(section)}.`);
}
