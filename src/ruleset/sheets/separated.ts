/** CSV and its kin: cells parted by commas, semicolons, tabs, bars or spaces. */

import type { LoadLibrary } from '../../base/libraries.ts';
import { refuse } from '../../base/problems.ts';
import { MOST_VALUES } from '../read/tree.ts';
import { mayHeadNames } from './guess/words.ts';
import { isNameHeading } from './headings.ts';
import { cellWith, MOST_COLUMNS, Rows, refuseWide, type Sheet, spanAt, tidied } from './sheet.ts';

/** A comma comes last, since it may also be a decimal sign or part a list. */
const SEPARATORS = ['\t', ';', '|', ','];
const LINES_SAMPLED = 100;
const MOST_MARKS = 2 * MOST_VALUES;

const headsNames = (cell: string): boolean => isNameHeading(cell) || mayHeadNames(cell);

/** The one that parts the line of headings; or, where there is none, the first that most lines have. */
function separatorOf(text: string): string | undefined {
  const lines = text
    .slice(0, 100_000)
    .split('\n')
    .filter((line) => line.trim() !== '' && !/^"?#\s/.test(line))
    .slice(0, LINES_SAMPLED);
  const bare = lines.map((line) => line.replace(/(?<=^|[\t;|,]) *"(?:[^"]|"")*"/g, ''));
  const common = SEPARATORS.filter((mark) => bare.filter((line) => line.includes(mark)).length * 2 >= lines.length);
  // In a sheet that has our own word for the names, one of another language could be in any title or note.
  for (const [line, test] of [isNameHeading, headsNames].flatMap((each) => lines.map((one) => [one, each] as const))) {
    const heads = (mark: string): boolean =>
      line.includes(mark) && line.split(mark, MOST_COLUMNS).some((cell) => test(tidied(cell.replaceAll('"', ''))));
    const found = [...common, ...SEPARATORS].find(heads);
    if (found) return found;
  }
  return common[0] ?? SEPARATORS.find((mark) => bare.at(-1)?.includes(mark) && bare.at(-2)?.includes(mark));
}

/** Nothing marks an empty cell here, so a short row could mean several things. */
function splitAtSpaces(text: string, sheet: Sheet, firstLine: number): string[][] {
  const lines = text.split('\n', MOST_VALUES + 1).map((line) => line.trim());
  const gap = lines.some((line) => /\S\s{2,}\S/.test(line)) ? /\s{2,}/ : /\s+/;
  const rows = lines.map((line) => (line.startsWith('#') ? [line] : line.split(gap)));
  const top = rows.findIndex(
    (cells) => cells.slice(0, MOST_COLUMNS).some((cell) => isNameHeading(tidied(cell))) && cells.length > 1,
  );
  if (top < 0 && lines.some((line) => isNameHeading(tidied(line)))) return lines.map((line) => [line]);
  // Its headings are not known yet, so its rows are held to them later.
  if (top < 0) sheet.spaced = true;
  if (top < 0) return rows;
  const odd = rows.findIndex((cells, at) => at > top && /^[^#]/.test(cells[0]) && cells.length !== rows[top].length);
  if (odd < 0) return rows;
  refuse(
    `This line has ${rows[odd].length} cells, under ${rows[top].length} headings. Part cells with \`|\` or tabs, or ` +
      'put two spaces between them and `-` in each empty one.',
    spanAt(sheet, { number: firstLine + odd, cells: [{ text: lines[odd] }] }, 0),
  );
}

function splitAt(mark: string, text: string, sheet: Sheet, firstLine: number, load?: LoadLibrary): string[][] {
  const opening = new RegExp(`(?<=^|\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}) *"`, 'gm');
  if (text.search(opening) < 0) return text.split('\n', MOST_VALUES + 1).map((line) => line.split(mark));
  if (!load) {
    refuse(
      `A table pasted into ${sheet.file} has cells in quotes. Part its cells with \`|\`, or save it as a .csv file.`,
    );
  }
  const { data, errors } = load('papaparse').parse<string[]>(text.replace(opening, '"'), {
    delimiter: mark,
    newline: '\n',
    preview: MOST_VALUES + 1,
  });
  if (errors.length === 0) return data;
  const index = errors[0].row ?? 0;
  const texts = data[index] ?? [''];
  const faulty = texts.findIndex((cell) => /["\n]/.test(cell));
  refuse(
    'This cell starts with `"`, but does not end with one. Close it, and write any `"` within it twice.',
    spanAt(
      sheet,
      { number: firstLine + index, cells: texts.map((cell) => ({ text: cell.split('\n')[0] })) },
      faulty < 0 ? texts.length - 1 : faulty,
    ),
  );
}

/** Splitting a huge file would take seconds. Empty cells at the ends of rows are allowed for. */
function checkSize(text: string, mark: string, file: string): void {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0 && count <= MOST_MARKS; at = text.indexOf(mark, at + 1)) count++;
  if (count > MOST_MARKS) new Rows(file).spend(count);
}

/** `pastedAt` is the line of a rule file on which the text starts. */
export function readSeparated(file: string, whole: string, load?: LoadLibrary, pastedAt?: number): Sheet {
  // A spreadsheet hides this line, so it is not counted as a row.
  const [line = '', stated] = /^"?sep=([^\n"])"?[\t;,]*\n/i.exec(whole) ?? [];
  const text = whole.slice(line.length).replace(/^```\w*$/gm, '');
  const mark = stated ?? separatorOf(text);
  const rows = new Rows(file);
  const sheet: Sheet = { file, typed: pastedAt !== undefined, decimalComma: mark === ';', rows: rows.rows };
  if (mark === ',') sheet.commaParted = true;
  if (mark !== undefined && mark !== '|') sheet.separated = true;
  const first = pastedAt === undefined ? 1 : pastedAt + Number(line !== '');
  checkSize(text, mark ?? ' ', file);
  const split = mark === undefined ? splitAtSpaces(text, sheet, first) : splitAt(mark, text, sheet, first, load);
  for (const [index, texts] of split.entries()) {
    const used = texts.slice(0, texts.findLastIndex((each) => each !== '') + 1);
    if (used.length > MOST_COLUMNS) refuseWide(file, first + index);
    rows.add(first + index, used.map(cellWith));
  }
  return sheet;
}
