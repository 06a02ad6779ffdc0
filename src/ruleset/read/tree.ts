/** A YAML file as a tree in which every key and value remembers where it was written. */
import { nameKey } from '../../base/names.ts';
import type { Source, Span } from '../../base/problems.ts';
import { numeralOf } from './numerals.ts';

/** Counted with every alias written out, so that a small file can't stand for an enormous one. */
export const MOST_VALUES = 250_000;
export const ROSTERS = ['units', 'templates', 'gear'];
export const RULE_ADVICE = 'If this is a rule, write `|` after its name and put the rule on the lines below, indented.';

export type Scalar = string | number | boolean | null;

export interface Entry {
  name: string;
  span: Span;
  value: Tree;
}

/** `mended` marks a value that stands in for a faulty one, which has been reported. */
export type Tree = { span: Span; mended?: boolean } & (
  | { kind: 'map'; entries: Map<string, Entry> }
  | { kind: 'list'; items: Tree[] }
  | { kind: 'scalar'; value: Scalar; source: Source }
);

/** Any kind of dash may have been read as a hyphen. */
function indexOfLike(text: string, letter: string, from: number, end: number): number {
  if (letter !== '-') return text.indexOf(letter, from);
  const found = text.slice(from, end).search(/[-−–•]/);
  return found < 0 ? found : from + found;
}

/** YAML folds, indents and quotes text, so each character is matched with the next one like it in the file. */
function sourceWithin(text: string, span: Span): Source {
  const { document } = span.source;
  const locate = (offset: number): number => {
    const block = /^[|>]/.test(document.text[span.start] ?? '');
    let at = block ? document.text.indexOf('\n', span.start) : span.start;
    for (let index = 0; index <= offset && index < text.length; index++) {
      if (/\s/.test(text[index])) continue;
      const found = indexOfLike(document.text, text[index], at, span.end);
      if (found < 0 || found >= span.end) break;
      if (index === offset) return found;
      at = found + 1;
    }
    return at;
  };
  return { text, document, locate };
}

export const scalarAt = (value: Scalar, span: Span): Tree => ({
  kind: 'scalar',
  value,
  span,
  source: sourceWithin(typeof value === 'number' ? numeralOf(value) : String(value), span),
});

export const mapAt = (values: [name: string, value: Tree][], span: Span): Tree => ({
  kind: 'map',
  span,
  entries: new Map(values.map(([name, value]) => [nameKey(name), { name, span: value.span, value }])),
});

export const childOf = (tree: Tree | undefined, name: string): Tree | undefined =>
  tree?.kind === 'map' ? tree.entries.get(nameKey(name))?.value : undefined;

export const entriesOf = (tree: Tree | undefined): Entry[] => (tree?.kind === 'map' ? [...tree.entries.values()] : []);

/** The items of a list, or the one item that stands for it. */
export const itemsOf = (tree: Tree | undefined): Tree[] => (tree?.kind === 'list' ? tree.items : tree ? [tree] : []);

/** One value, with the names that lead to it. A list's items are named 1, 2, 3… */
export type Leaf = Pick<Tree & { kind: 'scalar' }, 'value' | 'source'> & { steps: string[] };

export function leavesOf(tree: Tree, steps: string[] = []): Leaf[] {
  if (tree.kind === 'scalar') return [{ steps, value: tree.value, source: tree.source }];
  if (tree.kind === 'list') return tree.items.flatMap((item, index) => leavesOf(item, [...steps, String(index + 1)]));
  return entriesOf(tree).flatMap(({ name, value }) => leavesOf(value, [...steps, name]));
}

export function withChild(tree: Tree, name: string, value: Tree): Tree {
  if (tree.kind !== 'map') return tree;
  const entry = { name, span: value.span, ...tree.entries.get(nameKey(name)), value };
  return { ...tree, entries: new Map(tree.entries).set(nameKey(name), entry) };
}

/** An object can't hold this one name as an ordinary key. */
export const safeKey = (name: string): string => (name === '__proto__' ? ' __proto__' : name);

export function plainOf(tree: Tree): unknown {
  if (tree.kind === 'scalar') return tree.value;
  if (tree.kind === 'list') return tree.items.map(plainOf);
  const plain: Record<string, unknown> = {};
  for (const { name, value } of tree.entries.values()) plain[safeKey(name)] = plainOf(value);
  return plain;
}
