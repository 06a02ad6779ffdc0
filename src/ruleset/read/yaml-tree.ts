/** Turns YAML into a tree, with its aliases written out. */
import { isAlias, isMap, isScalar, isSeq, type Node, type Scalar as ScalarNode, visit } from 'yaml';
import { LIMITS, withCommas } from '../../base/limits.ts';
import { nameKey } from '../../base/names.ts';
import {
  checkSize,
  type Document,
  type Problem,
  problem,
  quote,
  refuse,
  refuseAll,
  type Source,
  type Span,
  sourceIn,
  textOf,
} from '../../base/problems.ts';
import { doubtOfNumeral, TWO_NUMBERS } from './numerals.ts';
import { type Entry, MOST_VALUES, type Scalar, scalarAt, type Tree } from './tree.ts';
import { adviceOnLoneKey, asTyped, parseYaml } from './yaml.ts';

class Converter {
  readonly problems: Problem[] = [];
  private values = 0;
  /** The outermost alias that is being written out. */
  private alias: Span | undefined;

  constructor(
    private readonly source: Source,
    private readonly anchors: Map<Node, Node | undefined>,
  ) {}

  spanOf(node: Node | null, fallback: Span): Span {
    return node?.range ? { source: this.source, start: node.range[0], end: node.range[1] } : fallback;
  }

  /** A word processor's quotes mean nothing to YAML, and would end up as part of a name. */
  private unquoted({ type }: ScalarNode, text: string, span: Span): string {
    if (type !== 'PLAIN' || !/^[“„‘]/.test(text)) return text;
    const [, double, single] = /^[“„]([^“”]*)[”“]$|^‘([^‘]*)’$/.exec(text) ?? [];
    if (!/.[“”’]/.test(text))
      refuse('Use straight quotes here, as in `"text"`: curly ones hold nothing together.', span);
    return double ?? single ?? text;
  }

  private scalarOf(node: ScalarNode, span: Span): Scalar {
    const { value } = node;
    if (typeof value === 'string') return this.unquoted(node, value, span);
    const doubt = typeof value === 'number' && doubtOfNumeral(node.source ?? '');
    if (doubt) this.problems.push(problem(doubt, span));
    if (value === null || typeof value === 'number' || typeof value === 'boolean') return value;
    refuse('Remove the `!!` tag before this value.', span);
  }

  /** Between brackets or braces, YAML cuts `1,250` in two. Gives the doubt about it, if this is its second half. */
  private doubtOfCut({ start, end }: Span): Problem | undefined {
    const { source } = this;
    if (source.text[start - 1] !== ',') return undefined;
    const [before = ''] = /(?<![\w.])\d{1,3},$/.exec(source.text.slice(Math.max(0, start - 5), start)) ?? [];
    const span = { source, start: start - before.length, end };
    const doubt = doubtOfNumeral(textOf(span));
    return doubt ? problem(doubt, span) : undefined;
  }

  /** `[120,180]` is two numbers. `[1,200, 900]`, `[500,1,000]` and `[1,200]` may well be fewer than they seem. */
  private checkCuts(items: Tree[]): void {
    const spaced = items.some(({ span }, index) => index > 0 && this.source.text[span.start - 1] !== ',');
    for (const [index, { span }] of items.entries()) {
      const doubt = index > 0 && this.doubtOfCut(span);
      if (!doubt) continue;
      const alone = items.length === 2 && textOf(items[0].span).length === 1;
      if (spaced || alone || textOf(span).startsWith('0'))
        this.problems.push({ ...doubt, message: `${doubt.message} ${TWO_NUMBERS}` });
    }
  }

  convert(node: Node | null, near: Span, depth: number): Tree {
    const span = this.spanOf(node, near);
    if (depth > LIMITS.nesting) {
      refuse(`This is nested too deeply, or an alias holds itself: the limit is ${LIMITS.nesting} levels.`, span);
    }
    if (++this.values > MOST_VALUES) {
      refuse(
        `With its aliases written out, this file passes the limit of ${withCommas(MOST_VALUES)} values.`,
        this.alias ?? span,
      );
    }
    if (isAlias(node)) {
      const anchored = this.anchors.get(node);
      if (!anchored) refuse(`Nothing above is marked ${quote(`&${node.source}`)}. Mark it, or write it out.`, span);
      const outer = this.alias;
      this.alias ??= span;
      const tree = this.convert(anchored, span, depth + 1);
      this.alias = outer;
      return tree;
    }
    if (isSeq(node)) {
      const items = node.items.map((item) => this.convert(item as Node, span, depth + 1));
      if (node.flow) this.checkCuts(items);
      return { kind: 'list', span, items };
    }
    if (!isMap(node)) return scalarAt(isScalar(node) ? this.scalarOf(node, span) : null, span);
    const entries = new Map<string, Entry>();
    const merged: Tree[] = [];
    for (const pair of node.items) {
      const keySpan = this.spanOf(pair.key as Node, span);
      if (!isScalar(pair.key)) refuse('A name must be plain text. Put it in double quotes.', keySpan);
      const name = this.unquoted(pair.key, pair.key.source ?? String(pair.key.value), keySpan);
      if (pair.value === null) {
        const lone = problem(`${quote(name)} has no value. ${adviceOnLoneKey(name)}`, keySpan);
        this.problems.push(this.doubtOfCut(keySpan) ?? lone);
        continue;
      }
      const value = this.convert(pair.value as Node | null, keySpan, depth + 1);
      if (name === '<<') merged.push(...(value.kind === 'list' ? value.items : [value]));
      else if (entries.has(nameKey(name))) {
        const advice =
          depth === 0 && value.kind === 'map' ? 'Move what is under this one to the first.' : 'Remove or rename one.';
        this.problems.push(problem(`${quote(name)} is given twice. ${advice}`, keySpan));
      } else entries.set(nameKey(name), { name, span: keySpan, value });
    }
    for (const other of merged) {
      if (other.kind !== 'map') refuse('`<<` copies the keys of another entry, as in `<<: *soldier`.', other.span);
      for (const [key, entry] of other.entries) if (!entries.has(key)) entries.set(key, entry);
    }
    return { kind: 'map', span, entries };
  }
}

/** `start` passes over text that is not YAML. */
export function readTree(given: Document, start = 0): Tree {
  checkSize(given.name, given.text.length);
  const document = start > 0 ? given : { ...given, text: asTyped(given.text) };
  const source = sourceIn(document);
  const parsed = parseYaml(source, start);
  const marked = new Map<string, Node>();
  const anchors = new Map<Node, Node | undefined>();
  if (document.text.includes('*')) {
    visit(parsed, {
      Node: (_, node) => {
        if (isAlias(node)) anchors.set(node, marked.get(node.source));
        else if (node.anchor) marked.set(node.anchor, node);
      },
    });
  }
  const converter = new Converter(source, anchors);
  const tree = converter.convert(parsed.contents, { source, start: 0, end: 0 }, 0);
  refuseAll(converter.problems);
  return tree;
}
