/** Turns a table pasted as text, or kept in a sheet, into the rows and cells that it stands for. */

import { withCommas } from '../../base/limits.ts';
import { nameKey } from '../../base/names.ts';
import { attempt, type Problem, quote, refuse, refuseAll, type Source, type Span } from '../../base/problems.ts';
import type { Name } from '../../dice/syntax.ts';
import { readHeading } from '../../dice/table.ts';
import { readTable } from '../lower/tables.ts';
import { habitsOf, tableText } from '../sheets/cells.ts';
import { isNotes, isNumeric, isRemark, ownCells } from '../sheets/headings.ts';
import { isHtml } from '../sheets/html.ts';
import { openPasted } from '../sheets/open.ts';
import { EMPTY, isFilled, MOST_COLUMNS, type Row, type Sheet, spanAt } from '../sheets/sheet.ts';
import { isMediaWiki } from '../sheets/wiki.ts';
import { childOf, type Entry, MOST_VALUES, type Tree, withChild } from './tree.ts';

type Cell = Name;

/** A spreadsheet puts one tab between cells, which may be empty or hold spaces. A typist lines them up with several. */
function isTabbed(text: string): boolean {
  const widths = new Set(text.match(/^.*\S.*$/gm)?.map((line) => line.split('\t').length));
  return widths.size === 1 && !widths.has(1) && !/\S\t{2,}\S/.test(text.split('\n')[0]);
}

/** Cells are parted by `|` if the table has any, or by a spreadsheet's tabs, and otherwise by spaces. */
function rowsOf(source: Source): Cell[][] {
  const barred = source.text.includes('|');
  const pattern = barred ? /[^|]+|(?<=\|)(?=\|)/g : isTabbed(source.text) ? /(?<=^|\t)[^\t]*/g : /\S+/g;
  const rows: Cell[][] = [];
  for (const line of source.text.matchAll(/^.*\S.*$/gm)) {
    if (/^[\s|:-]+$/.test(line[0])) continue;
    const cells = [...line[0].matchAll(pattern)].map((cell) => {
      const start = line.index + cell.index + cell[0].length - cell[0].trimStart().length;
      return { text: cell[0].trim(), span: { source, start, end: start + cell[0].trim().length } };
    });
    if (/^\s+\|/.test(line[0])) cells.shift();
    if (/\|\s+$/.test(line[0])) cells.pop();
    if (cells.length > 0) rows.push(cells);
  }
  return rows;
}

function mapOf(headings: Cell[], values: Tree[], span: Span): Tree {
  const entries = new Map<string, Entry>();
  for (const [index, { text, span: at }] of headings.entries()) {
    if (entries.has(nameKey(text))) refuse(`The heading ${quote(text)} is given twice. Remove one.`, at);
    entries.set(nameKey(text), { name: text, span: at, value: values[index] });
  }
  return { kind: 'map', span, entries };
}

function cellTree({ text, span }: Cell): Tree {
  const source = { ...span.source, text, locate: (offset: number) => span.source.locate(span.start + offset) };
  return { kind: 'scalar', value: text, span, source };
}

const headingsOf = (rows: Cell[][]): Cell[] => rows.map(([heading]) => heading);

const downwards = (rows: Cell[][], span: Span): Tree =>
  mapOf(headingsOf(rows), rows.flatMap((row) => row.slice(1)).map(cellTree), span);

const isSound = (lower: () => Tree): boolean => attempt([], () => readTable('', lower(), new Map())) !== undefined;
const isWord = ({ text }: { text: string }): boolean => 'word' in readHeading(text);

/** The rows of a table typed in two columns, headings then values, without any line of titles above them. */
function twoColumns(top: Cell[], rows: Cell[][], span: Span): Cell[][] | undefined {
  if (rows.some((row) => row.length !== 2 || row[0].text === '')) return undefined;
  const all = [top, ...rows];
  const paired = top.length === 2 && top[0].text !== '';
  const sound = paired && isSound(() => downwards(all, span));
  if (rows.length === 1) return sound && !isSound(() => mapOf(top, rows[0].map(cellTree), span)) ? all : undefined;
  // A first line that starts with a number is never a title, so a fault in it is reported and not dropped.
  if (sound || (paired && !isWord(top[0]))) return all;
  return top.every(isWord) ? rows : undefined;
}

/** The first cell of each row is its heading. */
function byRows(top: Cell[], rows: Cell[][], span: Span): Tree {
  // The first row may be the faulty one, so the length that most rows have decides whether there is a corner.
  const width = rows.map((row) => row.length - 1).sort((a, b) => a - b)[rows.length >> 1];
  const columns = top.length === width + 1 ? top.slice(1) : top;
  const blank = [...columns, ...headingsOf(rows)].find(({ text }) => text === '');
  if (blank) refuse('This heading is empty. Give it a number or a word.', blank.span);
  const values = rows.map(([heading, ...cells]) => {
    if (cells.length !== columns.length) {
      const counts = `has ${cells.length} values, but there are ${columns.length} columns`;
      refuse(`The row ${quote(heading.text)} ${counts}. Give each column a value.`, heading.span);
    }
    return mapOf(columns, cells.map(cellTree), heading.span);
  });
  return mapOf(headingsOf(rows), values, span);
}

/** A corner such as `S\T` or `S vs T` names both ways of a chart. */
const CORNER = /\p{L}\s*(?:[\\/]|\svs?\.?\s)\s*\p{L}/u;

/** Two lines of equal length are headings over values, unless they make sense only as a chart of one row. */
function lowerGrid([top, ...rows]: Cell[][], span: Span): Tree {
  if (rows.length === 0) {
    refuse(
      'A table is a list, as in `[4, 5, 6]`, or `|` and then a line of headings with lines of values below, or the name of a sheet.',
      span,
    );
  }
  const pairs = twoColumns(top, rows, span);
  if (pairs) return downwards(pairs, span);
  if (rows.length === 1 && rows[0].length === top.length && top[0].text !== '') {
    const [flat, chart] = [() => mapOf(top, rows[0].map(cellTree), span), () => byRows(top, rows, span)];
    return (CORNER.test(top[0].text) || !isSound(flat)) && isSound(chart) ? chart() : flat();
  }
  return byRows(top, rows, span);
}

/** A title is a word alone above the table. A number alone is a heading whose cells are empty. */
function belowTitles(sheet: Sheet): Row[] {
  const filled = sheet.rows.filter((row) => !isRemark(row) || ownCells(row).length > 1);
  const start = filled.findIndex((row) => ownCells(row).length > 1 || !ownCells(row).every(isWord));
  if (start <= 0) return filled;
  const [title, top] = filled.slice(start - 1);
  const column = title.cells.length - 1;
  const listed = top.cells.length === column + 2 && isNumeric(top.cells[column + 1]);
  const heading = listed && top.number === title.number + 1 && top.cells[column];
  if (heading && isFilled(heading) && isWord(heading) && !title.cells[column].merged) {
    refuse(
      'This could be a title, or a row with no value. Start a title with `# `, or give the row a value.',
      spanAt(sheet, title, column),
    );
  }
  return filled.slice(start);
}

/** Titles and margins are left out. A sheet's cells keep their columns, so a short row has empty cells at its end. */
export function lowerSheet(sheet: Sheet, span: Span): Tree {
  const rows = belowTitles(sheet);
  const left = rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(isFilled)), MOST_COLUMNS);
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  if (rows.length * (width - left) > MOST_VALUES)
    refuse(`This table passes the limit of ${withCommas(MOST_VALUES)} cells.`, span);
  const used = Array.from({ length: width - left }, (_, index) => left + index).filter((column) =>
    rows.some(({ cells }) => isFilled(cells[column] ?? EMPTY)),
  );
  // A table needs its first column and one more, whatever they are headed.
  const notes = used.slice(1).filter((column) => isNotes(rows[0].cells[column]?.text ?? ''));
  const dropped = new Set(notes.length === used.length - 1 ? notes.slice(1) : notes);
  const columns = used.filter((column) => !dropped.has(column));
  const [habits, problems] = [habitsOf(sheet), [] as Problem[]];
  const cells = rows.map((row) =>
    columns.map((column) => {
      const at = spanAt(sheet, row, column);
      const text = attempt(problems, () => tableText(row.cells[column] ?? EMPTY, at, habits)) ?? '';
      return { text, span: at };
    }),
  );
  refuseAll(problems);
  return lowerGrid(columns.length > 0 ? cells : [], span);
}

function lowerText(source: Source, span: Span): Tree {
  const { text } = source;
  const parted = (mark: RegExp): boolean => text.match(/^.*\S.*$/gm)?.every((line) => mark.test(line)) ?? false;
  const listed = parted(/;/) || (!/[|\t]/.test(text) && parted(/,/) && /,(?!\d)|(?<!\d),|,\d+,/.test(text));
  const marked = isHtml(text) || isMediaWiki(text) || /^\s*(\^.*\^|\|\|[^|]+\|\|)/.test(text);
  const [asTyped, asSheet] = [() => lowerGrid(rowsOf(source), span), () => lowerSheet(openPasted(source), span)];
  if (!text.includes('\n')) return asTyped();
  if (marked || (listed && !/[|\t]/.test(text))) return asSheet();
  // Markdown is read cell for cell. Only if that fails may it have a title, short rows or decimal commas.
  return (listed || /\|[\s:]*-{3}/.test(text)) && !isSound(asTyped) && isSound(asSheet) ? asSheet() : asTyped();
}

export function lowerGrids(root: Tree, problems: Problem[]): Tree {
  const tables = childOf(root, 'tables');
  if (root.kind !== 'map' || tables?.kind !== 'map') return root;
  const entries = new Map(tables.entries);
  for (const [key, entry] of entries) {
    const { value } = entry;
    if (value.kind !== 'scalar') continue;
    entries.set(key, { ...entry, value: attempt(problems, () => lowerText(value.source, entry.span)) ?? value });
  }
  return withChild(root, 'tables', { ...tables, entries });
}
