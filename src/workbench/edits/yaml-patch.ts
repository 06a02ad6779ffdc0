/** Changes values in a YAML text by rewriting only the characters that hold them. */
import { isAlias, isCollection, isMap, isScalar, isSeq, type Node, type Pair, parseDocument, type YAMLMap } from 'yaml';
import { nameKey } from '../../base/names.ts';
import { quote, refuse, sourceOf } from '../../base/problems.ts';
import { numeralOf } from '../../ruleset/read/numerals.ts';
import { childOf, type Scalar, type Tree } from '../../ruleset/read/tree.ts';
import { parseYaml } from '../../ruleset/read/yaml.ts';
import type { Splice } from './splices.ts';

/** A Map changes the keys that it has, or the items of a list by number. `null` removes; anything else replaces. */
export type Patch = Scalar | Patch[] | Branch;
export type Branch = Map<string | number, Patch>;

export function setIn(branch: Branch, [step, ...rest]: (string | number)[], value: Patch): void {
  if (!(branch.get(step) instanceof Map) || rest.length === 0) branch.set(step, rest.length > 0 ? new Map() : value);
  if (rest.length > 0) setIn(branch.get(step) as Branch, rest, value);
}

function scalarText(value: Scalar): string {
  if (typeof value === 'number') return numeralOf(value);
  if (typeof value !== 'string') return String(value);
  const plain = /^[\p{L}\d_(][\p{L}\p{M}\d _.+*/()-]*$/u.test(value) && parseDocument(value).toJS() === value;
  return plain ? value : JSON.stringify(value);
}

const pairText = ([key, value]: [string | number, Patch]): string => `${scalarText(String(key))}: ${flowText(value)}`;

function flowText(value: Patch): string {
  if (Array.isArray(value)) return `[${value.map(flowText).join(', ')}]`;
  if (!(value instanceof Map)) return scalarText(value);
  return value.size === 0 ? '{}' : `{ ${[...value].map(pairText).join(', ')} }`;
}

export function copyOf(tree: Tree): Patch {
  if (tree.kind === 'scalar') return tree.value;
  if (tree.kind === 'list') return tree.items.map(copyOf);
  return new Map([...tree.entries.values()].map(({ name, value }) => [name, copyOf(value)]));
}

/** What to write where the text has nothing. Lists, and what `<<` brings, are replaced whole, so they are copied. */
function filled(patch: Patch | undefined, old: Tree | undefined, whole: boolean): Patch {
  if (patch === undefined) return copyOf(old as Tree);
  if (!(patch instanceof Map)) return patch;
  if (old?.kind === 'list') return old.items.map((item, index) => filled(patch.get(index), item, true));
  const keys = new Set([...patch.keys()].map((key) => nameKey(String(key))));
  const kept = whole && old?.kind === 'map' ? [...old.entries].filter(([key]) => !keys.has(key)) : [];
  return new Map<string | number, Patch>([
    ...kept.map(([, { name, value }]): [string, Patch] => [name, copyOf(value)]),
    ...additions(patch, old, whole).filter(([, value]) => !whole || value !== null),
  ]);
}

const additions = (patch: Branch, old: Tree | undefined, whole: boolean): [string | number, Patch][] =>
  [...patch].flatMap(([key, value]): [string | number, Patch][] => {
    const before = childOf(old, String(key));
    return value === null && !before ? [] : [[key, filled(value, before, whole)]];
  });

const rangeOf = (node: unknown): [number, number, number] => (node as Node).range as [number, number, number];
const startOf = (node: unknown): number => rangeOf(node)[0];
const keyOf = ({ key }: Pair): string => (isScalar(key) ? nameKey(key.source ?? String(key.value)) : '');

class Patcher {
  readonly splices: Splice[] = [];

  constructor(private readonly text: string) {}

  /** Just after its last character, before any comment or blank line. */
  private endOf(node: unknown): number {
    const last = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
    if (last) return this.endOf(isMap(node) ? (last as Pair).value : last);
    let end = rangeOf(node)[1];
    while (end > 0 && /\s/.test(this.text[end - 1])) end--;
    return end;
  }

  private lineEnd(at: number): number {
    const end = this.text.indexOf('\n', at);
    return end < 0 ? this.text.length : end - Number(this.text[end - 1] === '\r');
  }

  private indentAt = (at: number): string => ' '.repeat(at === 0 ? 0 : at - 1 - this.text.lastIndexOf('\n', at - 1));

  private insert(at: number, insert: string): void {
    this.splices.push({ from: at, to: at, insert });
  }

  private replace(from: number, to: number, insert: string): void {
    const lost = /(?<=\s)#.*/.exec(this.text.slice(from, to).replace(/"[^"\n]*"/g, ''));
    if (lost) refuse(`This would remove the comment ${quote(lost[0])}. Make the change in the rule file.`);
    this.splices.push({ from, to, insert });
  }

  private replaceNode(node: Node, text: string): void {
    const end = this.endOf(node);
    // A block of keys or items starts on the line below, and an empty value has no space before it.
    const below = isCollection(node) && !node.flow && /:\s*$/.exec(this.text.slice(0, startOf(node)).slice(-200));
    const from = below ? startOf(node) - below[0].length + 1 : Math.min(startOf(node), end);
    this.replace(from, end, this.text[from - 1] === ':' ? ` ${text}` : text);
  }

  private remove({ items, flow }: YAMLMap, index: number, leading: boolean): void {
    const [from, to] = [startOf(items[index].key), this.endOf(items[index].value)];
    const lineStart = from - this.indentAt(from).length;
    const comment = /^\s+(?=#)/.exec(this.text.slice(to, this.lineEnd(to)));
    if (!flow && comment) this.replace(from, to + comment[0].length, '');
    else if (!flow && this.text.slice(lineStart, from).trim() === '') this.replace(lineStart - 1, this.lineEnd(to), '');
    else if (leading) this.replace(from, startOf(items[index + 1].key), '');
    else this.replace(this.endOf(items[index - 1].value), to, '');
  }

  private append(node: YAMLMap, added: [string | number, Patch][]): void {
    const last = node.items[node.items.length - 1];
    const [end, indent] = [this.endOf(last.value), this.indentAt(startOf(last.key))];
    const listed = node.flow && /^,\s*(#.*)?$/.test(this.text.slice(end, this.lineEnd(end)));
    for (const [key, value] of added) {
      const pair = pairText([key, value]);
      if (node.flow && !listed) this.insert(end, `, ${pair}`);
      else if (node.flow || indent !== '' || !(value instanceof Map))
        this.insert(this.lineEnd(end), `\n${indent}${pair}${listed ? ',' : ''}`);
      else this.insert(this.lineEnd(end), `\n\n${[`${key}:`, ...[...value].map(pairText)].join('\n  ')}`);
    }
  }

  private patchMap(node: YAMLMap, patch: Branch, old: Tree | undefined): void {
    const places = new Map(node.items.map((pair, index) => [keyOf(pair), index]));
    const [missing, removed] = [new Map(patch), new Set<number>()];
    for (const [key, value] of patch) {
      const index = places.get(nameKey(String(key)));
      if (index === undefined) continue;
      missing.delete(key);
      const before = childOf(old, String(key));
      if (value !== null) this.patch(node.items[index].value as Node, value, before);
      else if (before) removed.add(index);
    }
    const added = additions(missing, old, places.has('<<'));
    const firstKept = node.items.findIndex((_, index) => !removed.has(index));
    if (firstKept < 0) {
      this.replaceNode(node, flowText(new Map(added)));
      return;
    }
    for (const index of removed) this.remove(node, index, index < firstKept);
    this.append(node, added);
  }

  /** A roster may be a sheet, or a list of sheets and of entries. */
  private patchRoster(node: Node, patch: Branch, old: Tree | undefined): void {
    const rest = new Map(patch);
    const maps = isSeq(node) ? node.items.filter((item) => isMap(item)) : [];
    for (const map of maps) {
      const keys = new Set(map.items.map(keyOf));
      const own = [...rest].filter(([key]) => map === maps.at(-1) || keys.has(nameKey(String(key))));
      for (const [key] of own) rest.delete(key);
      if (own.length > 0) this.patchMap(map, new Map(own), old);
    }
    if (rest.size === 0) return;
    const [added, start, end] = [flowText(filled(rest, old, false)), startOf(node), this.endOf(node)];
    if (isSeq(node) && node.flow) this.insert(this.endOf(node.items.at(-1)), `, ${added}`);
    else if (isSeq(node)) this.insert(this.lineEnd(end), `\n${this.indentAt(start)}- ${added}`);
    else if (this.lineEnd(start) >= end) this.replaceNode(node, `[${flowText(String(node.toJSON()))}, ${added}]`);
    else refuse(`The pasted table has no row for ${quote(String([...rest.keys()][0]))}. Add one in the rule file.`);
  }

  patch(node: Node, patch: Patch, old: Tree | undefined): void {
    const sameLength = Array.isArray(patch) && isSeq(node) && node.items.length === patch.length;
    if (isSeq(node) && (sameLength || (patch instanceof Map && old?.kind === 'list'))) {
      const before = old?.kind === 'list' ? old.items : [];
      for (const [index, item] of (patch as Branch).entries())
        this.patch(node.items[index as number] as Node, item, before[index as number]);
    } else if (!(patch instanceof Map)) {
      if (!isScalar(node) || node.value !== patch) this.replaceNode(node, flowText(patch));
    } else if (isMap(node)) this.patchMap(node, patch, old);
    else if (isAlias(node) && old?.kind === 'map' && ![...patch.values()].includes(null)) {
      this.replaceNode(node, `{ ${[`<<: *${node.source}`, ...additions(patch, old, true).map(pairText)].join(', ')} }`);
    } else if (old?.kind === 'map' && (isSeq(node) || (isScalar(node) && typeof node.value === 'string'))) {
      this.patchRoster(node, patch, old);
    } else this.replaceNode(node, flowText(filled(patch, old, true)));
  }
}

/** `merged` is what the text comes to, with its aliases, its sheets and the files that it extends. */
export function yamlSplices(text: string, patch: Branch, merged: Tree): Splice[] {
  const patcher = new Patcher(text);
  if (patch.size > 0) patcher.patch(parseYaml(sourceOf('', text), 0).contents as Node, patch, merged);
  return patcher.splices;
}
