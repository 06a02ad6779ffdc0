/** A table of cells, whatever it was saved as, and the places in it that messages point at. */
import { withCommas } from '../../base/limits.ts';
import { type Document, refuse, type Span, wholeOf } from '../../base/problems.ts';
import { withoutInvisibles } from '../../base/text.ts';
import { MOST_VALUES } from '../read/tree.ts';

export interface Cell {
  text: string;
  /** It repeats the cell that it was merged with, which is to its left or above it. */
  merged?: 'left' | 'above';
  /** The spreadsheet held it as a number, so its point is a decimal one. */
  exact?: true;
  /** Its lines, if it has several. `text` has them joined by spaces. */
  lines?: string[];
  /** The whole number that the spreadsheet shows for it, if it holds a fraction. */
  roundedTo?: string;
  /** Why it can't be used. That matters only if its column is read. */
  fault?: string;
  /** In a heading: the one that it has been matched to, and is read as. */
  means?: string;
}

export interface Row {
  /** As the spreadsheet shows it; in a text file, its line. */
  number: number;
  cells: Cell[];
}

/** Plain data. Empty rows are left out. */
export interface Sheet {
  file: string;
  /** Its name among the sheets or tables of its file. */
  tab?: string;
  /** It is text with no lettered columns, so messages count lines and columns. */
  typed?: boolean;
  /** It was saved where a comma is the decimal sign. */
  decimalComma?: boolean;
  /** Commas part its cells, so one that is not in quotes splits a number. */
  commaParted?: boolean;
  /** It is a CSV file or the like, as a spreadsheet saves them. */
  separated?: boolean;
  /** Spaces part its cells, so an empty one leaves no trace. */
  spaced?: boolean;
  /** Its headings have been given their meanings. */
  matched?: boolean;
  /** The rules that its weapons attack with, by whether they have a range, if it has no column for them. */
  weaponRules?: { ranged?: string; melee?: string };
  rows: Row[];
}

/** One of a file's sheets, which is read only if it is chosen. */
export interface Tab {
  name?: string;
  hidden?: boolean;
  read: () => Sheet;
}

export const MOST_COLUMNS = 1_000;
const MOST_TABS = 1_000;
export const EMPTY: Cell = { text: '' };

const PLAIN = /^[!-~]*$/;

export const tidied = (text: string): string =>
  PLAIN.test(text)
    ? text
    : withoutInvisibles(text)
        .normalize('NFC')
        .replace(/[\s\u0085]+/g, ' ')
        .trim();

export function cellWith(written: string): Cell {
  const lines = /[\n\r]/.test(written) ? written.split(/[\n\r]/, 1000).flatMap((line) => tidied(line) || []) : [];
  return lines.length > 1 ? { text: tidied(written), lines } : { text: tidied(written) };
}

export const STRUCK =
  'Some of this cell is struck out. Delete that part, or restore it. To leave a row out, start its name with `# `.';
export const RAISED = 'This cell has a raised or lowered number, such as a footnote mark. Leave only the value.';
export const AS_TEXT = 'Format its column as Text, and type it again.';

export const isFilled = ({ text, fault }: Cell): boolean => text !== '' || fault !== undefined;

export function refuseWide(file: string, row: number): never {
  refuse(`Row ${row} of ${file} passes the limit of ${withCommas(MOST_COLUMNS)} columns.`);
}

/** Collects rows, and refuses a sheet that is too large while there is still time to. */
export class Rows {
  readonly rows: Row[] = [];
  private size = 0;

  constructor(private readonly file: string) {}

  spend(cells: number): void {
    this.size += cells;
    if (this.size > MOST_VALUES) refuse(`${this.file} passes the limit of ${withCommas(MOST_VALUES)} cells. Split it.`);
  }

  add(number: number, cells: (Cell | undefined)[]): void {
    const width = cells.findLastIndex((cell) => cell && isFilled(cell)) + 1;
    if (width > MOST_COLUMNS) refuseWide(this.file, number);
    this.spend(Math.max(1, width));
    if (width > 0) this.rows.push({ number, cells: Array.from(cells.slice(0, width), (cell) => cell ?? EMPTY) });
  }
}

/** A line with a letter or a digit is a cell at least, and counting those is far quicker than reading them. */
export function checkLineCount(file: string, text: string): void {
  const [cells, filled] = [new Rows(file), /[a-z\d].*/gi];
  while (filled.test(text)) cells.spend(1);
}

export function checkTabCount(file: string, { length }: unknown[]): void {
  if (length > MOST_TABS)
    refuse(`${file} passes the limit of ${withCommas(MOST_TABS)} tables. Copy out the one you need.`);
}

/** Counting from 0: A to Z, then AA. */
const columnLetters = (index: number): string =>
  (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));

export const nameOf = ({ file, tab, typed }: Sheet): string =>
  tab === undefined ? file : `${file}, ${typed ? 'table' : 'sheet'} ${tab}`;

export const rowName = ({ typed }: Sheet, { number }: Row): string => `${typed ? 'line' : 'row'} ${number}`;
export const columnName = ({ typed }: Sheet, index: number): string =>
  `column ${typed ? index + 1 : columnLetters(index)}`;

/** Each cell is a document of its own, which knows where it lies. */
export function spanAt(sheet: Sheet, row: Row, column: number, heading = ''): Span {
  const { text } = row.cells[column] ?? EMPTY;
  const under = heading && ` (${heading.length > 40 ? `${heading.slice(0, 39)}…` : heading})`;
  const label = `${nameOf(sheet)}, ${rowName(sheet, row)}, ${columnName(sheet, column)}${under}`;
  const name = sheet.tab === undefined ? sheet.file : `${sheet.file}#${sheet.tab}`;
  const document: Document = { name, text, cell: { row: row.number, column: column + 1, label } };
  return wholeOf({ text, document, locate: (offset) => offset });
}
