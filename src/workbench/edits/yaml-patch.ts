/** Changes values in a YAML text by rewriting only the characters that hold them. No comment is lost. */
import {
  CST,
  type Document,
  isAlias,
  isCollection,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  type Node,
  type Pair,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { nameKey } from '../../base/names.ts';
import { quote, refuse, sourceOf } from '../../base/problems.ts';
import { childOf, type Tree } from '../../ruleset/read/tree.ts';
import { asTyped, parseYaml } from '../../ruleset/read/yaml.ts';
import { type Branch, type Data, dataOf, difference, type Patch } from './data.ts';
import { asWritten, type Splice } from './splices.ts';
import { blockText, flowText, pairText, scalarText } from './yaml-text.ts';

export type { Branch, Patch };

export function setIn(branch: Branch, [step, ...rest]: (string | number)[], value: Patch): void {
  if (!(branch.get(step) instanceof Map) || rest.length === 0) branch.set(step, rest.length > 0 ? new Map() : value);
  if (rest.length > 0) setIn(branch.get(step) as Branch, rest, value);
}

export const copyOf = (tree: Tree): Patch => dataOf(tree);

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

/** By where each starts, with those in rules of several lines. A `#` in quotes starts none. */
function commentsIn(text: string): Map<number, string> {
  const comments = new Map<number, string>();
  let [at, isValue, inBlock] = [0, false, false];
  for (const lexeme of new Lexer().lex(text)) {
    if (!isValue && lexeme[0] === '#') comments.set(at, lexeme);
    for (const found of isValue && inBlock ? lexeme.matchAll(/(?<=\s)#.*/g) : [])
      comments.set(at + found.index, found[0]);
    inBlock = !isValue && (inBlock || /^[|>]/.test(lexeme));
    isValue = lexeme === CST.SCALAR;
    if (!isValue && lexeme !== CST.DOCUMENT && lexeme !== CST.FLOW_END) at += lexeme.length;
  }
  return comments;
}

/** Of a value whose key starts a line: that key's indent, and how many levels of the value get lines of their own. */
interface Block {
  indent: string;
  levels: number;
}

/** A section has a line for each entry, and a scenario one for each key. */
const levelsUnder = (key: string | number, levels: number): number =>
  levels === Infinity ? (key === 'scenarios' ? 2 : 1) : levels - 1;

class Patcher {
  readonly splices: Splice[] = [];
  private comments?: Map<number, string>;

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
    return end < 0 ? this.text.length : end;
  }

  private indentAt = (at: number): string => ' '.repeat(at === 0 ? 0 : at - 1 - this.text.lastIndexOf('\n', at - 1));

  private insert(at: number, insert: string): void {
    this.splices.push({ from: at, to: at, insert });
  }

  private commentsBetween(from: number, to: number): string[] {
    if (!this.text.slice(from, to).includes('#')) return [];
    this.comments ??= commentsIn(this.text);
    return [...this.comments].flatMap(([at, comment]) => (at >= from && at < to ? comment : []));
  }

  /** Comments within it move to lines of their own, just above. */
  private replace(from: number, to: number, insert: string): void {
    const wholeLines = this.text[from] === '\n' && insert === '';
    const lineStart = wholeLines ? from + 1 : from - this.indentAt(from).length;
    const [indent] = /^ */.exec(this.text.slice(lineStart, to)) as RegExpExecArray;
    for (const comment of this.commentsBetween(from, to).filter((each) => !insert.includes(each)))
      this.insert(wholeLines ? from : lineStart, wholeLines ? `\n${indent}${comment}` : `${indent}${comment}\n`);
    this.splices.push({ from, to, insert });
  }

  private replaceNode(node: Node, value: Patch, block?: Block, flow = flowText(value)): void {
    const end = this.endOf(node);
    const start = Math.min(startOf(node), end);
    const text = block ? blockText(value, block.indent, block.levels) : ` ${flow}`;
    const [gap] = /:\s*$/.exec(this.text.slice(Math.max(0, start - 200), start)) ?? [];
    const lineStart = gap ? start - gap.length - this.indentAt(start - gap.length).length : start;
    // A block of keys or items starts on the line below, and an empty value has no space before it.
    const moves = gap === ':' || text.includes('\n') || (isCollection(node) && !node.flow);
    if (!gap || !moves || this.commentsBetween(lineStart, start).length > 0)
      this.replace(start, end, text.includes('\n') ? flow : text.slice(1));
    else this.replace(start - gap.length + 1, text.includes('\n') ? this.lineEnd(end) : end, text);
  }

  /** `bounds` are those of every key with its value, or of every item. */
  private remove(bounds: [number, number][], flow: boolean | undefined, removed: Set<number>): void {
    const firstKept = bounds.findIndex((_, index) => !removed.has(index));
    for (const index of removed) {
      const [from, to] = bounds[index];
      const lineStart = from - this.indentAt(from).length;
      const comment = /^\s+(?=#)/.exec(this.text.slice(to, this.lineEnd(to)));
      const startsLine = this.text.slice(lineStart, from).trim() === '';
      if (!flow && comment) this.replace(from, to + comment[0].length, '');
      else if (!flow && startsLine && lineStart > 0) this.replace(lineStart - 1, this.lineEnd(to), '');
      else if (index < firstKept) this.replace(from, bounds[index + 1][0], '');
      else this.replace(bounds[index - 1][1], to, '');
    }
  }

  private append(node: YAMLMap, added: [string | number, Patch][], levels: number): void {
    const last = node.items[node.items.length - 1];
    const [end, indent] = [this.endOf(last.value), this.indentAt(startOf(last.key))];
    const listed = node.flow && /^,\s*(#.*)?$/.test(this.text.slice(end, this.lineEnd(end)));
    for (const [key, value] of added) {
      if (listed) this.insert(this.lineEnd(end), `\n${indent}${pairText([key, value])},`);
      else if (node.flow) this.insert(end, `, ${pairText([key, value])}`);
      else {
        const text = blockText(value, indent, levelsUnder(key, levels));
        const gap = indent === '' && value instanceof Map ? '\n' : '';
        this.insert(this.lineEnd(end), `${gap}\n${indent}${scalarText(String(key))}:${text}`);
      }
    }
  }

  private patchMap(node: YAMLMap, patch: Branch, old: Tree | undefined, levels: number, block?: Block): void {
    const places = new Map(node.items.map((pair, index) => [keyOf(pair), index]));
    const [missing, removed] = [new Map(patch), new Set<number>()];
    for (const [key, value] of patch) {
      const index = places.get(nameKey(String(key)));
      if (index === undefined) continue;
      missing.delete(key);
      const [before, pair] = [childOf(old, String(key)), node.items[index]];
      const within = { indent: this.indentAt(startOf(pair.key)), levels: levelsUnder(key, levels) };
      if (value !== null) this.patch(pair.value as Node, value, before, node.flow ? undefined : within);
      else if (before) removed.add(index);
    }
    const added = additions(missing, old, places.has('<<'));
    if (removed.size === node.items.length) {
      this.replaceNode(node, new Map(added), block);
      return;
    }
    const bounds = node.items.map(({ key, value }): [number, number] => [startOf(key), this.endOf(value ?? key)]);
    this.remove(bounds, node.flow, removed);
    this.append(node, added, levels);
  }

  /** An item that is as it was keeps its text, wherever others come or go. */
  private patchList(node: YAMLSeq, wanted: Patch[], old: Tree[]): void {
    const dash = `\n${this.indentAt(startOf(node))}-`;
    const bounds = node.items.map((item, index): [number, number] => [
      node.flow
        ? startOf(item)
        : index === 0
          ? startOf(node)
          : this.text.lastIndexOf(dash, startOf(item)) + dash.length - 1,
      this.endOf(item),
    ]);
    const removed = new Set<number>();
    for (let [was, now] = [0, 0]; was < old.length || now < wanted.length; ) {
      const surplus = old.length - was - (wanted.length - now);
      const paired = was < old.length && now < wanted.length;
      const change = paired ? difference(dataOf(old[was]), wanted[now] as Data) : null;
      if (change !== undefined && surplus > 0) removed.add(was++);
      else if (change !== undefined && surplus < 0) {
        const text = flowText(wanted[now++]);
        if (was === 0) this.insert(bounds[0][0], node.flow ? `${text}, ` : `- ${text}${dash.slice(0, -1)}`);
        else if (node.flow) this.insert(bounds[was - 1][1], `, ${text}`);
        else this.insert(this.lineEnd(bounds[was - 1][1]), `${dash} ${text}`);
      } else {
        if (change !== undefined) this.patch(node.items[was] as Node, change, old[was]);
        [was, now] = [was + 1, now + 1];
      }
    }
    this.remove(bounds, node.flow, removed);
  }

  /** A roster may be a sheet, or a list of sheets and of entries. */
  private patchRoster(node: Node, patch: Branch, old: Tree | undefined): void {
    const rest = new Map(patch);
    const maps = isSeq(node) ? node.items.filter((item) => isMap(item)) : [];
    for (const map of maps) {
      const keys = new Set(map.items.map(keyOf));
      const own = [...rest].filter(([key]) => map === maps.at(-1) || keys.has(nameKey(String(key))));
      for (const [key] of own) rest.delete(key);
      if (own.length > 0) this.patchMap(map, new Map(own), old, 0);
    }
    if (rest.size === 0) return;
    const [added, start, end] = [flowText(filled(rest, old, false)), startOf(node), this.endOf(node)];
    if (isSeq(node) && node.flow) this.insert(this.endOf(node.items.at(-1)), `, ${added}`);
    else if (isSeq(node)) this.insert(this.lineEnd(end), `\n${this.indentAt(start)}- ${added}`);
    else if (this.lineEnd(start) >= end) this.replace(start, end, `[${flowText(String(node.toJSON()))}, ${added}]`);
    else refuse(`The pasted table has no row for ${quote(String([...rest.keys()][0]))}. Add one in the rule file.`);
  }

  patch(node: Node, patch: Patch, old: Tree | undefined, block?: Block): void {
    const items = isSeq(node) && old?.kind === 'list' && old.items.length === node.items.length ? old.items : [];
    if (Array.isArray(patch) && patch.length > 0 && items.length > 0) this.patchList(node as YAMLSeq, patch, items);
    else if (!(patch instanceof Map)) {
      if (!isScalar(node) || node.value !== patch) this.replaceNode(node, patch, block);
    } else if (items.length > 0) {
      for (const [index, item] of patch as Map<number, Patch>)
        this.patch((node as YAMLSeq).items[index] as Node, item, items[index]);
    } else if (isMap(node)) this.patchMap(node, patch, old, block?.levels ?? 0, block);
    else if (isAlias(node) && old?.kind === 'map' && ![...patch.values()].includes(null)) {
      const pairs = [`<<: *${node.source}`, ...additions(patch, old, true).map(pairText)];
      this.replaceNode(node, patch, undefined, `{ ${pairs.join(', ')} }`);
    } else if (old?.kind === 'map' && (isSeq(node) || (isScalar(node) && typeof node.value === 'string'))) {
      this.patchRoster(node, patch, old);
    } else this.replaceNode(node, filled(patch, old, true), block);
  }

  /** An alias whose `&` has gone is written out. */
  mendAliases(parsed: Document): void {
    const cuts = this.splices.filter(({ from, to }) => this.text.slice(from, to).includes('&'));
    const isCut = (at: number, among: Splice[]): boolean => among.some(({ from, to }) => from < at && at < to);
    if (cuts.length === 0) return;
    visit(parsed, {
      Alias: (_, alias) => {
        const shared = alias.resolve(parsed);
        if (!shared || !isCut(startOf(shared), cuts) || isCut(startOf(alias) + 1, this.splices)) return;
        this.replaceNode(alias, shared.toJS(parsed, { mapAsMap: true }));
      },
    });
  }
}

/** `merged` is what the text comes to, with its aliases, its sheets and the files that it extends. */
export function yamlSplices(written: string, patch: Branch, merged: Tree): Splice[] {
  if (patch.size === 0) return [];
  const text = asTyped(written);
  const [patcher, parsed] = [new Patcher(text), parseYaml(sourceOf('', text), 0)];
  patcher.patch(parsed.contents as Node, patch, merged, { indent: '', levels: Infinity });
  patcher.mendAliases(parsed);
  return asWritten(written, patcher.splices);
}
