import { memoized } from '../base/maps.ts';
import { listNames, nameKey } from '../base/names.ts';
import { quote, refuse, type Span } from '../base/problems.ts';
import { textOfData } from './form.ts';
import type { Value } from './program.ts';

/** A row or column heading: a word, or a run of numbers with both ends included. */
export type Heading = { text: string } & ({ word: string } | { least: number; most: number });

export interface Table {
  name: string;
  /** The rows' headings, then the columns' if there are any. */
  axes: Heading[][];
  /** Row by row. A cell such as `6/4` has several parts. */
  cells: Value[][];
  /** Where each empty cell was written, by its place among `cells`. It is a fault only to look one up. */
  blanks?: Map<number, Span>;
  type: 'number' | 'word';
  parts: number;
}

/** The same text for two tables only if every look-up gives the same in both. */
export const contentsOfTable = memoized(({ axes, cells, blanks, parts }: Table): string =>
  textOfData([axes, cells, [...(blanks?.keys() ?? [])], parts]),
);

function indexOn(table: Table, axis: number, key: Value, span: Span): number {
  const headings = table.axes[axis];
  const index = headings.findIndex((heading) =>
    'word' in heading ? heading.word === key : typeof key === 'number' && key >= heading.least && key <= heading.most,
  );
  if (index >= 0) return index;
  const noun = axis === 0 ? 'row' : 'column';
  refuse(
    `The table ${quote(table.name)} has no ${noun} for ${quote(String(key))}: it has ` +
      `${listNames(headings.map((heading) => heading.text))}. Add one, or limit the value with \`min\` and \`max\`.`,
    span,
  );
}

/** One key for each axis, then which part of the cell is wanted. A part that a cell lacks is 0. */
export function lookUp(table: Table, keys: Value[], span: Span): Value {
  let cell = 0;
  for (const [axis, headings] of table.axes.entries()) {
    cell = cell * headings.length + indexOn(table, axis, keys[axis], span);
  }
  const blank = table.blanks?.get(cell);
  if (blank) {
    const wanted = `${table.name}[${keys.slice(0, table.axes.length).join(', ')}]`;
    refuse(`This cell is empty, but ${quote(wanted)} is looked up. Give a number, a word or \`never\`.`, blank);
  }
  const part = (keys[table.axes.length] ?? 1) as number;
  if (!Number.isInteger(part) || part < 1 || part > table.parts) {
    refuse(`The cells of ${quote(table.name)} have parts 1 to ${table.parts}, so there is no part ${part}.`, span);
  }
  return table.cells[cell][part - 1] ?? 0;
}

const NUMBER = String.raw`[-+]?\d+(?:\.\d+)?`;
const HEADING = new RegExp(`^(?:(<=|>=)(${NUMBER})|(${NUMBER})(?:(\\+)|(?:-|–|\\.\\.|to)(${NUMBER}))?)$`);

/** Reads `3`, `2-5`, `6+`, `<=-2`, `>=8` or a word. */
export function readHeading(text: string): Heading {
  const tidy = text.replace(/\s/g, '').replace(/−/g, '-').replace('≤', '<=').replace('≥', '>=');
  const match = HEADING.exec(tidy);
  if (!match) return { text, word: nameKey(text) };
  const [, bound, limit, from, open, to] = match;
  if (bound === '<=') return { text, least: -Infinity, most: Number(limit) };
  if (bound || open) return { text, least: Number(limit ?? from), most: Infinity };
  return { text, least: Number(from), most: Number(to ?? from) };
}
