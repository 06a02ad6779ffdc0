/** A rule file, the files that it extends, their sheets and the `--set` changes to it, merged into one tree. */

import { memoized } from '../../base/maps.ts';
import { nameKey, namesOf, suggestion } from '../../base/names.ts';
import {
  attempt,
  type Document,
  InputError,
  type Problem,
  problem,
  quote,
  refuse,
  refuseAll,
  type Span,
} from '../../base/problems.ts';
import type { RulesetSource } from '../model.ts';
import { gameOf } from '../sheets/columns.ts';
import {
  addSheet,
  checkMatching,
  documentOf,
  isAdded,
  isSheet,
  lowerSheets,
  mentionsIn,
  pinned,
  type SheetDocument,
  usedAs,
  useOf,
} from '../sheets/lower.ts';
import { type Choice, openText, splitReference } from '../sheets/open.ts';
import type { Findings } from '../sheets/roster.ts';
import { lowerGrids } from './grid.ts';
import { applyOverride } from './override.ts';
import { lowerSharedCosts } from './shared-cost.ts';
import { childOf, type Entry, entriesOf, plainOf, ROSTERS, type Tree } from './tree.ts';
import { readTree } from './yaml-tree.ts';

/**
 * Finds a file by the name or path that another file gave for it. The same file must always get the same name.
 * With `sheet`, it is a sheet that is wanted: give `documentOf(openSheet(…, sheet))`, or else the file's plain text.
 */
export type FindFile = (reference: string, from: Document, span: Span, sheet?: Choice) => Document;

const MOST_FILES = 32;
const MOST_SHEETS = 100;

const treeOf = memoized((document: Document): Tree => {
  const tree = readTree(document);
  if (tree.kind !== 'map') refuse('This is not a rule file. One starts with the line `format: 1`.', tree.span);
  const format = childOf(tree, 'format');
  if (format?.kind === 'scalar' && typeof format.value === 'number' && format.value > 1) {
    refuse(`This file is in format ${format.value}, and this release reads format 1. Update Steelyard.`, format.span);
  }
  return tree;
});

function sheetsNamedBy(files: Document[], find: FindFile): SheetDocument[] {
  const problems: Problem[] = [];
  const sheets = new Map<string, SheetDocument>();
  for (const file of files) {
    for (const mention of mentionsIn(treeOf(file))) {
      const { at, usual } = mention;
      if (sheets.size >= MOST_SHEETS) refuse(`The limit is ${MOST_SHEETS} sheets.`, at.span);
      const [path, tab] = splitReference(at.source.text.trim());
      const open = (): SheetDocument => {
        const found = find(path, file, at.span, { tab, usual });
        return isSheet(found) ? found : documentOf(openText(found, { tab, usual }));
      };
      const sheet = attempt(problems, () => pinned(at, open));
      if (sheet) sheets.set(useOf(mention), usedAs(sheet, useOf(mention)));
    }
  }
  refuseAll(problems);
  return [...sheets.values()];
}

/** `added` are the sheets of `--units` and `--gear`, each marked by `usedAs(sheet, 'units')` or `'gear'`. */
export function gatherSource(
  first: Document,
  find: FindFile,
  overrides: string[] = [],
  added: Document[] = [],
): RulesetSource {
  const files = [first];
  for (const file of files) {
    const base = childOf(treeOf(file), 'extends');
    if (base?.kind !== 'scalar' || typeof base.value !== 'string') break;
    const next = find(base.value, file, base.span);
    if (files.some(({ name }) => name === next.name)) {
      refuse(`Extending ${quote(base.value)} leads round in a circle. Remove one \`extends\`.`, base.span);
    }
    if (files.length >= MOST_FILES) refuse(`The limit is ${MOST_FILES} files, each extending the next.`, base.span);
    files.push(next);
  }
  return { files: [...files, ...sheetsNamedBy(files, find), ...added], overrides };
}

/** A rule is the same rule whatever its parameters. */
const ruleKey = (name: string): string => nameKey(name.replace(/\(.*/s, ''));

/** Named values merge one by one, and an empty one is removed. Lists and whole tables are replaced. */
function merge(base: Tree, changes: Tree, path: string[], problems: Problem[]): Tree {
  if (base.kind !== 'map' || changes.kind !== 'map' || (path[0] === 'tables' && path.length > 1)) return changes;
  const keyOf = (entry: Entry): string => (path.join() === 'rules' ? ruleKey : nameKey)(entry.name);
  const byKey = (entries: Map<string, Entry>): Map<string, Entry> => {
    const keyed = new Map<string, Entry>();
    for (const entry of entries.values()) {
      if (!keyed.has(keyOf(entry))) keyed.set(keyOf(entry), entry);
      else problems.push(problem(`There are two rules named ${quote(keyOf(entry))}. Rename one.`, entry.span));
    }
    return keyed;
  };
  const merged = byKey(base.entries);
  for (const [key, entry] of byKey(changes.entries)) {
    const old = merged.get(key);
    if (entry.value.kind !== 'scalar' || entry.value.value !== null) {
      merged.set(key, old ? { ...entry, value: merge(old.value, entry.value, [...path, key], problems) } : entry);
    } else if (!merged.delete(key)) {
      const advice = suggestion(entry.name, namesOf(base.entries));
      problems.push(problem(`The extended file has no ${quote(entry.name)} to remove. ${advice}`, entry.span));
    }
  }
  return { ...changes, entries: new Map([...merged.values()].map((entry) => [nameKey(entry.name), entry])) };
}

interface Layers extends Findings {
  /** Each rule file, with its sheets written out. */
  trees: Tree[];
  /** All of them merged, with the sheets of `--units` and `--gear`. */
  whole: Tree;
}

const COST_KEYS = ['cost', 'group_cost'].map(nameKey);

/** With each of its values changed, or left out where `change` gives nothing. */
function withEach(tree: Tree, change: (value: Tree, key: string) => Tree | undefined): Tree {
  if (tree.kind !== 'map') return tree;
  const entries = [...tree.entries].flatMap(([key, entry]): [string, Entry][] => {
    const value = change(entry.value, key);
    return value ? [[key, { ...entry, value }]] : [];
  });
  return { ...tree, entries: new Map(entries) };
}

/** The game that a file extends, less the costs that its formula `replaces`. It may be blind to gear that is not a weapon. */
function replacedBy(changes: Tree, base: Tree): Tree {
  const replaces = childOf(childOf(changes, 'costs'), 'replaces');
  if (replaces?.kind !== 'scalar' || replaces.value !== true) return base;
  const uncosted = (part: Tree): Tree => withEach(part, (value, key) => (COST_KEYS.includes(key) ? undefined : value));
  return withEach(base, (parts, section) =>
    ROSTERS.includes(section)
      ? withEach(parts, (part) => (section !== 'gear' || childOf(part, 'weapon') ? uncosted(part) : part))
      : parts,
  );
}

const mergeAll = (all: Tree[], problems: Problem[]): Tree =>
  all.reduceRight((base, changes) => merge(replacedBy(changes, base), changes, [], problems));

/** The rule files merged, with no sheet read. It can be had even of a game whose sheets are faulty. */
export const writtenTree = ({ files }: Pick<RulesetSource, 'files'>): Tree =>
  mergeAll(files.filter((file) => !isSheet(file)).map(treeOf), []);

/** A sheet's headings are read by the stats of the whole game, whichever file declares them. */
const layersOf = memoized((files: Document[]): Layers => {
  const findings: Findings = { problems: [], warnings: [], doubts: [], rolls: [] };
  const written = files.filter((file) => !isSheet(file)).map(treeOf);
  const merged = mergeAll(written, []);
  const game = gameOf(merged);
  checkMatching(merged, game);
  const trees = written.flatMap((tree) => lowerSheets(tree, files.filter(isSheet), game, findings) ?? []);
  if (trees.length < written.length) throw new InputError(findings.problems);
  let whole = mergeAll(trees, findings.problems);
  const { templates } = gameOf(whole);
  for (const sheet of files.filter(isAdded)) {
    whole = attempt(findings.problems, () => addSheet(whole, sheet, { ...game, templates }, findings)) ?? whole;
  }
  return { ...findings, trees, whole: lowerGrids(whole, []) };
});

/** What was read from sheets in a way that the designer may not expect. */
export const sheetWarnings = ({ files }: RulesetSource): Problem[] => layersOf(files).warnings;

export const rollsInSheets = ({ files }: RulesetSource): Findings['rolls'] => layersOf(files).rolls;

/** Each rule file by itself, before any other file or `--set` changed it. */
export const layerTrees = ({ files }: RulesetSource): Tree[] => layersOf(files).trees;

/** A table that is still text at the end is one whose fault is among the problems. */
export function mergedTree({ files, overrides }: RulesetSource, problems: Problem[]): Tree {
  const { whole, problems: faults, doubts } = layersOf(files);
  for (const fault of faults) problems.push(fault);
  let tree = whole;
  for (const override of overrides) tree = attempt(problems, () => applyOverride(tree, override)) ?? tree;
  problems.push(...doubts.flatMap((doubt) => doubt(tree) ?? []));
  return lowerSharedCosts(lowerGrids(tree, problems));
}

/** An entry that a file adds to a section, beside those that the files it extends have there. */
export interface Addition {
  section: string;
  entry: Entry;
  inherited: Entry[];
}

export function additionsOf({ files }: RulesetSource): Addition[] {
  const additions: Addition[] = [];
  layersOf(files).trees.reduceRight((base, changes) => {
    for (const { name, value } of entriesOf(changes)) {
      const [section, inherited] = [nameKey(name), entriesOf(childOf(base, name))];
      const keyOf = section === 'rules' ? ruleKey : nameKey;
      const known = new Set(inherited.map((entry) => keyOf(entry.name)));
      for (const entry of entriesOf(value))
        if (!known.has(keyOf(entry.name))) additions.push({ section, entry, inherited });
    }
    return merge(base, changes, [], []);
  });
  return additions;
}

export const asMaps = (tree: Tree): unknown =>
  tree.kind === 'map'
    ? new Map([...tree.entries.values()].map(({ name, value }) => [name, asMaps(value)]))
    : tree.kind === 'list'
      ? tree.items.map(asMaps)
      : tree.value;

/** What a file that extends `before` must say to come to `after`. */
function difference(before: Tree, after: Tree, path: string[]): unknown {
  if (before.kind !== 'map' || after.kind !== 'map' || (path[0] === 'tables' && path.length > 1)) return asMaps(after);
  const changes = new Map<string, unknown>();
  for (const [key, { name, value }] of after.entries) {
    const old = before.entries.get(key)?.value;
    if (old && JSON.stringify(plainOf(old)) === JSON.stringify(plainOf(value))) continue;
    changes.set(name, old ? difference(old, value, [...path, key]) : asMaps(value));
  }
  for (const [key, { name }] of before.entries) if (!after.entries.has(key)) changes.set(name, null);
  return changes;
}

/** The changes of `--units`, `--gear` and `--set`, as a file that extends the others would state them. */
export function changesOf(source: RulesetSource): Map<string, unknown> {
  const written = { files: source.files.filter((file) => !isAdded(file)), overrides: [] };
  return difference(mergedTree(written, []), mergedTree(source, []), []) as Map<string, unknown>;
}
