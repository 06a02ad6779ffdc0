/** Results as text for a terminal. Nothing here may load Vega, which takes longer than most answers do. */
import type { Report } from '../../studies/experiment/run.ts';
import { isReport, openingOf, type Result, sectionsOf } from '../catalogue.ts';
import { expectationsOf } from '../expectations.ts';
import type { Exhibit, Opening, Section } from '../presentation.ts';
import { type Table, textOfTable } from '../tables/table.ts';
import { counted } from '../text/numbers.ts';
import { sentences, totalsOf } from '../text/phrases.ts';
import { columnsOf, tallestOf, wrap } from '../text/wrap.ts';

const PAGE_WIDTH = 100;
const WIDEST_CELL = 48;
const BAR_WIDTH = 24;
const EIGHTHS = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];

function paragraph(text: string | undefined, lead = ''): string[] {
  if (!text) return [];
  return wrap(text, PAGE_WIDTH - lead.length).map((line, index) => (index ? ' '.repeat(lead.length) : lead) + line);
}

function barOf(length: number, longest: number): string {
  const eighths = length > 0 ? Math.max(1, Math.round((8 * BAR_WIDTH * length) / longest)) : 0;
  return '█'.repeat(eighths >> 3) + EIGHTHS[eighths & 7];
}

function tableLines(table: Table, most: number): string[] {
  const { columns, rows } = textOfTable(table);
  const barred = table.columns.findIndex(({ hasBars }) => hasBars);
  const bars = table.rows.map(({ [barred]: cell }) => (typeof cell === 'object' ? cell.estimate.value : 0));
  const cells = [columns.map(({ head }) => head), ...rows.slice(0, most)].map((row) =>
    row.map((cell) => wrap(cell, WIDEST_CELL)),
  );
  const widths = columns.map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, ...row[column].map(columnsOf)), 0),
  );
  const longest = bars.reduce((most, length) => Math.max(most, length), 0);
  const lineOf = (row: string[][], line = 0, bar = ''): string => {
    const padded = row.map(({ [line]: text = '' }, column) => {
      const room = ' '.repeat(widths[column] - columnsOf(text));
      return columns[column].align === 'left' ? text + room : room + text;
    });
    return `  ${[...padded, bar].join('  ')}`.trimEnd();
  };
  const linesOf = (row: string[][], bar?: string): string[] =>
    Array.from({ length: tallestOf(row) }, (_, line) => lineOf(row, line, line === 0 ? bar : ''));
  return [
    ...linesOf(cells[0]),
    lineOf(widths.map((width) => ['─'.repeat(width)])),
    ...cells.slice(1).flatMap((row, index) => linesOf(row, barOf(bars[index], longest))),
  ];
}

function exhibitLines(exhibit: Exhibit): string[] {
  const { title, findings = [], note, terminalRows = Infinity, ...table } = { ...exhibit, ...exhibit.brief };
  const rest = table.rows.length - terminalRows;
  return [
    ...paragraph(title),
    ...findings.flatMap((finding) => paragraph(finding, '  - ')),
    ...(findings.length > 0 ? [''] : []),
    ...tableLines(table, terminalRows),
    ...(rest > 0 ? paragraph(`For the other ${counted(rest, 'row')}, add --out FILE.html or --json.`, '  ') : []),
    ...paragraph(note, '  '),
  ];
}

const studyBlocks = ({ title, findings, caveat, exhibits, method }: Section): string[][] => [
  paragraph(title),
  findings.flatMap((finding) => paragraph(finding)),
  paragraph(caveat, 'Caveat: '),
  ...exhibits.filter(({ pageOnly }) => !pageOnly).map(exhibitLines),
  paragraph(method),
];

function summaryLines({ title, subtitle, findings, caveat, method }: Section, index: number): string[] {
  const number = `${index + 1}. `;
  const indent = ' '.repeat(number.length);
  return [
    ...paragraph(title, number),
    ...paragraph(subtitle, indent),
    ...findings.flatMap((finding) => paragraph(finding, `${indent}- `)),
    ...paragraph(caveat, `${indent}Caveat: `),
    ...paragraph(method, indent),
  ];
}

const openingBlocks = ({ title, findings, advice, outcome, caveat, exhibits }: Opening): string[][] => [
  findings.flatMap((finding) => paragraph(finding)),
  advice.length > 0 ? paragraph(title) : [],
  ...advice.map(({ action, evidence, effect }, place) => [
    ...paragraph(action, `  ${place + 1}. `),
    ...paragraph(sentences(evidence, effect), '     '),
  ]),
  paragraph(outcome),
  paragraph(caveat, 'Caveat: '),
  ...exhibits.map(exhibitLines),
];

function reportBlocks(report: Report): string[][] {
  const opening = openingOf(report);
  return [
    paragraph(report.name),
    ...(opening ? openingBlocks(opening) : sectionsOf(report).map(summaryLines)),
    paragraph(sentences(totalsOf(report), opening?.method)),
    paragraph(expectationsOf(report)?.note),
  ];
}

export function renderText(result: Result): string {
  const blocks = isReport(result) ? reportBlocks(result) : studyBlocks(sectionsOf(result)[0]);
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}
