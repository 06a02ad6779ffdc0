import { nameKey } from '../../base/names.ts';
import { quote, refuse, type Span } from '../../base/problems.ts';
import type { Value } from '../../dice/program.ts';
import { type Heading, readHeading, type Table } from '../../dice/table.ts';
import { checkNumeral, numeralOf } from '../read/numerals.ts';
import type { Entry, Tree } from '../read/tree.ts';
import { readNumber } from '../stat-values.ts';

/** A list's items are headed 1, 2, 3… */
function entriesOf(tree: Tree): Entry[] {
  if (tree.kind === 'scalar') refuse('Every row of this table must be a list, or named values.', tree.span);
  const entries =
    tree.kind === 'map'
      ? [...tree.entries.values()]
      : tree.items.map((value, index) => ({ name: String(index + 1), span: value.span, value }));
  if (entries.length === 0) refuse('This table is empty. Give it values, or remove it.', tree.span);
  return entries;
}

/** A heading may be a run of numbers, and a cell may have several. */
function checkNumerals(text: string, span: Span): void {
  for (const [numeral] of text.matchAll(/\d[\d.,]*/g)) checkNumeral(numeral, span);
}

function readAxis(entries: Entry[]): Heading[] {
  const headings = entries.map(({ name }) => readHeading(name));
  for (const [index, heading] of headings.entries()) {
    const { span } = entries[index];
    checkNumerals(entries[index].name, span);
    if ('word' in heading !== 'word' in headings[0]) {
      refuse('Headings must be all words or all numbers, such as `3`, `2-5`, `6+` and `<=0`.', span);
    }
    if ('word' in heading) continue;
    if (heading.least > heading.most) refuse('Write the lower number first.', span);
  }
  const runs = headings.flatMap((heading, index) => ('word' in heading ? [] : [{ ...heading, index }]));
  runs.sort((a, b) => (a.least === b.least ? 0 : a.least - b.least));
  const clash = runs.findIndex((run, place) => place > 0 && run.least <= runs[place - 1].most);
  if (clash > 0) {
    const [earlier, later] = runs.slice(clash - 1, clash + 1).sort((a, b) => a.index - b.index);
    refuse(
      `${quote(later.text)} overlaps ${quote(earlier.text)}. Each number needs one heading.`,
      entries[later.index].span,
    );
  }
  return headings;
}

function readCell(tree: Tree, words: Map<string, string>): Value[] {
  if (tree.kind !== 'scalar') refuse('A table has at most two dimensions, so this must be one value.', tree.span);
  const text = typeof tree.value === 'number' ? numeralOf(tree.value) : String(tree.value ?? '').trim();
  if (/^[-–—−]?$/.test(text)) return [];
  checkNumerals(text, tree.span);
  const numbers = text.split('/').map(readNumber);
  if (numbers.every((number) => number !== undefined)) return numbers;
  words.set(nameKey(text), text);
  return [nameKey(text)];
}

/** Any words that the table holds join `words`. */
export function readTable(name: string, tree: Tree, words: Map<string, string>): Table {
  const rows = entriesOf(tree);
  const axes = [readAxis(rows)];
  let trees = rows.map(({ value }) => value);
  if (trees[0].kind !== 'scalar') {
    const columns = entriesOf(trees[0]);
    axes.push(readAxis(columns));
    trees = rows.flatMap((row) => cellsOf(row, columns));
  }
  for (const heading of axes.flat()) if ('word' in heading) words.set(heading.word, heading.text);
  const cells = trees.map((cell) => readCell(cell, words));
  const word = cells.findIndex(([value]) => typeof value === 'string');
  if (word >= 0 && cells.some(([value]) => typeof value === 'number'))
    refuse(
      'This is a word, but other cells are numbers. For a roll that cannot succeed, write `never`.',
      trees[word].span,
    );
  const parts = cells.reduce((most, cell) => Math.max(most, cell.length), 1);
  if (cells.every((cell) => cell.length === 0)) refuse('This table is empty. Give it values, or remove it.', tree.span);
  const blanks = new Map(cells.flatMap((cell, index) => (cell.length === 0 ? [[index, trees[index].span]] : [])));
  return { name, axes, cells, blanks, type: word < 0 ? 'number' : 'word', parts };
}

function cellsOf(row: Entry, columns: Entry[]): Tree[] {
  const cells = new Map(entriesOf(row.value).map(({ name, value }) => [nameKey(name), value]));
  const found = columns.flatMap(({ name }) => cells.get(nameKey(name)) ?? []);
  if (found.length === columns.length && cells.size === columns.length) return found;
  refuse(`The row ${quote(row.name)} must have the same ${columns.length} columns as the first.`, row.span);
}
