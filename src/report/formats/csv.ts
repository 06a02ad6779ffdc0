/** Results for a spreadsheet: every table, one under another. */
import { printable } from '../../base/problems.ts';
import { factsOf, type Recorded } from '../about.ts';
import { isReport, sectionsOf } from '../catalogue.ts';
import { expectationsOf } from '../expectations.ts';
import type { Exhibit } from '../presentation.ts';
import { type Sheet, sheetOf } from '../tables/sheet.ts';

type Row = Sheet['rows'][number];

/**
 * A spreadsheet would run a cell that starts like a formula, so such text gets an apostrophe. Where the separator is a
 * semicolon, a cell may also start after one of those. A plain number, such as a stat of -1, is no formula.
 */
export function cellOf(text: string): string {
  if (/^-\d+(\.\d+)?$/.test(text)) return text;
  const safe = printable(text).replace(/(?<=^|[;\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "'");
  return /[",;\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

const lineOf = (row: Row): string =>
  `${row.map((cell) => (typeof cell === 'string' ? cellOf(cell) : (cell ?? ''))).join(',')}\r\n`;

const blockOf = (
  name: string | undefined,
  { title, columns, rows, sheet = sheetOf({ columns, rows }) }: Exhibit,
): Row[] => [[[name, title].filter(Boolean).join(': ')], sheet.heads, ...sheet.rows];

/** Tables one under another. The mark at the start tells a spreadsheet that it is UTF-8. */
export const csvOf = (...tables: Row[][]): string =>
  `\uFEFF${tables.map((rows) => rows.map(lineOf).join('')).join('\r\n')}`;

export function renderCsv(result: Recorded): string {
  const sections = sectionsOf(result);
  const blocks = sections.flatMap((section, index): Row[][] => {
    const name = isReport(result) ? `${index + 1}. ${section.title}` : section.title;
    const tables = section.exhibits.map((exhibit) => blockOf(name, exhibit));
    const about = [['Method', section.method], ...(section.caveat ? [['Caveat', section.caveat]] : [])];
    return [...tables, about];
  });
  const expectations = isReport(result) && expectationsOf(result);
  if (expectations) blocks.unshift(blockOf(undefined, expectations));
  const warnings = [...new Set(result.warnings)].map((warning) => ['Warning', warning.split('\n')[0]]);
  return csvOf(...blocks, [...warnings, ...factsOf(result)]);
}
