/** The numbers that are written inside a cost expression, and the same expression with others in their place. */

import { nameKey } from '../../../base/names.ts';
import { type Source, type Span, textOf } from '../../../base/problems.ts';
import { parseRule } from '../../../dice/parse/rule.ts';
import type { Line, Syntax } from '../../../dice/syntax.ts';

export type Numeral = Syntax & { kind: 'number' };
type Node = Syntax | Line;
type Division = Syntax & { kind: 'arithmetic'; operator: 'divide-up' | 'divide-down' };

/** The language has no exact division, so one is made by rounding at this many parts in one. */
const [PARTS, ONE_PART] = ['1000000000', '0.000000001'];

const partsOf = (holder: object, skipped: string[]): Node[] =>
  Object.entries(holder).flatMap(([key, part]: [string, unknown]) => {
    if (typeof part !== 'object' || part === null || skipped.includes(key)) return [];
    return 'kind' in part ? (part as Node) : partsOf(part, skipped);
  });

const childrenOf = (node: Node, skipped: string[] = []): Node[] => partsOf(node, ['span', ...skipped]);

const isDivision = (node: Node): node is Division => node.kind === 'arithmetic' && node.operator.startsWith('divide');

/** In `(x / 5 round up) * 5`, both fives only say how to round. */
function amountsIn(node: Node): Node[] {
  if (node.kind === 'compare' || node.kind === 'crowd') return [];
  if (isDivision(node)) return [node.left];
  if (node.kind === 'arithmetic' && node.operator === '*') {
    const undoes = (one: Syntax, other: Syntax): boolean =>
      one.kind === 'number' && isDivision(other) && other.right.kind === 'number' && other.right.value === one.value;
    if (undoes(node.left, node.right)) return [node.right];
    if (undoes(node.right, node.left)) return [node.left];
  }
  return childrenOf(node, ['condition', 'keys']);
}

export class CostText {
  private readonly lines: Line[];

  constructor(private readonly source: Source) {
    this.lines = parseRule(source, new Map());
  }

  /** Those that are amounts, each with the sum or product that it stands in. A threshold, a row of a table or a divisor is not one. */
  numerals(nodes: Node[] = this.lines, parent?: Node): [Numeral, within: string][] {
    return nodes.flatMap((node): [Numeral, string][] =>
      node.kind === 'number'
        ? [[node, textOf((parent ?? node).span).replace(/\s+/g, ' ')]]
        : this.numerals(amountsIn(node), node.kind === 'negate' ? parent : node),
    );
  }

  /**
   * `written` has the new text of some numerals. If `moving` is given, it has the keys of the options and tables that are
   * being fitted, and whatever rounds a changing amount is made exact, since a fit can't find the slope of a stair.
   */
  rewritten(written: Map<Numeral, string>, moving?: Set<string>): string {
    const variables = new Set(this.lines.flatMap((line) => (line.kind === 'let' ? nameKey(line.name.text) : [])));
    const moves = (node: Node): boolean => {
      if (node.kind === 'number') return written.has(node);
      const name =
        node.kind === 'member' || node.kind === 'lookup' || node.kind === 'name' ? nameKey(node.name.text) : '';
      if (node.kind === 'member') return nameKey(node.owner.text) === 'options' ? !!moving?.has(name) : name === 'cost';
      return !!moving?.has(name) || variables.has(name) || childrenOf(node).some(moves);
    };
    const filled = ({ start, end }: Pick<Span, 'start' | 'end'>, nodes: Node[]): string => {
      let [text, at] = ['', start];
      for (const node of nodes.toSorted((a, b) => a.span.start - b.span.start)) {
        text += this.source.text.slice(at, node.span.start) + textFor(node);
        at = node.span.end;
      }
      return text + this.source.text.slice(at, end);
    };
    const textFor = (node: Node): string => {
      if (node.kind === 'number' && written.has(node))
        return textOf(node.span).replace(/[\d.]+/, written.get(node) as string);
      if (!moving || !isDivision(node) || !moves(node)) return filled(node.span, childrenOf(node));
      // Rounding adds or takes away a half, on average.
      const half = node.operator === 'divide-up' ? '+ 0.5' : '- 0.5';
      return `(((${textFor(node.left)}) * ${PARTS} / (${textFor(node.right)}) round down) * ${ONE_PART} ${half})`;
    };
    return filled({ start: 0, end: this.source.text.length }, this.lines);
  }
}
