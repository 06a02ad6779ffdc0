/** Sets a file's faulty values aside, so that the rest can be checked without one fault being reported as many. */
import { nameKey } from '../../base/names.ts';
import type { Problem } from '../../base/problems.ts';
import { type Entry, entriesOf, type Tree } from './tree.ts';

/** For each faulty value, the key that it was meant to have, or nothing if it is to be left out. */
export type Mends = Map<Tree, string | undefined>;

export function mend(tree: Tree, mends: Mends): Tree {
  const kept = (child: Tree): boolean => !mends.has(child) || mends.get(child) !== undefined;
  if (tree.kind === 'scalar') return tree;
  if (tree.kind === 'list') {
    const items = tree.items.filter(kept).map((item) => mend(item, mends));
    return { ...tree, items, mended: tree.mended || items.length < tree.items.length };
  }
  const entries = new Map<string, Entry>();
  for (const entry of tree.entries.values()) {
    if (!kept(entry.value)) continue;
    const [meant, value] = [mends.get(entry.value), mend(entry.value, mends)];
    const name = meant ?? entry.name;
    entries.set(nameKey(name), { ...entry, name, value: meant ? { ...value, mended: true } : value });
  }
  return { ...tree, entries, mended: tree.mended || entries.size < tree.entries.size };
}

/** The key of every name and word that a tree holds, and of every word within them. */
export function namesIn(tree: Tree, names = new Set<string>()): Set<string> {
  if (tree.kind === 'scalar') addName(String(tree.value), names);
  else if (tree.kind === 'list') for (const item of tree.items) namesIn(item, names);
  for (const { name, value } of entriesOf(tree)) {
    addName(name, names);
    namesIn(value, names);
  }
  return names;
}

export function addName(text: string, names: Set<string>): void {
  names.add(nameKey(text));
  for (const word of text.match(/[\p{L}\p{M}\d_]+/gu) ?? []) names.add(nameKey(word));
}

const UNKNOWN_NAME = /^`(?:\w+\.)?([^`]+)` is not (?:a |an |one of |gear)(?!key)|^No [^`]+`([^`]+)`/;

/** In the order of the files, and without complaints of names that are unknown only because they were set aside. */
export function worthReporting(problems: Problem[], lost: Set<string>): Problem[] {
  const own = problems.filter(({ message }) => {
    const [, first, second] = UNKNOWN_NAME.exec(message) ?? [];
    return !lost.has(nameKey(first ?? second ?? '\0'));
  });
  const files = [...new Set(problems.map(({ place }) => place?.file))];
  return (own.length > 0 ? own : problems).toSorted(
    ({ place: a }, { place: b }) =>
      files.indexOf(a?.file) - files.indexOf(b?.file) || (a && b ? a.line - b.line || a.column - b.column : 0),
  );
}
