import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sourceOf } from '../../../src/base/problems.ts';
import { installedPath } from '../../../src/engine/installation.ts';
import { cellOf, renderCsv } from '../../../src/report/formats/csv.ts';
import { plainCell, rateCell } from '../../../src/report/tables/cells.ts';
import { sheetOf } from '../../../src/report/tables/sheet.ts';
import { left, right, textOfTable, withInterval } from '../../../src/report/tables/table.ts';
import { wilson } from '../../../src/stats/intervals.ts';
import { oddsOfRoll } from '../../../src/studies/odds/values.ts';
import { rowsOfCsv } from './readers.ts';
import { estimate, exactDuel, matrix, report } from './sample-results.ts';

test('an estimate takes three columns, with every digit, and a word among numbers a fourth', () => {
  const win = wilson(1, 3);
  const table = {
    columns: [left('Name'), withInterval('Wins'), right('Cost')],
    rows: [
      ['1 to 3', rateCell(win), plainCell(1234.56789)],
      ['b', 'absent', ''],
    ],
  };
  expect(sheetOf(table)).toEqual({
    heads: ['Name', 'Wins', 'Wins low', 'Wins high', 'Wins note', 'Cost'],
    rows: [
      ['1 to 3', 1 / 3, win.low, win.high, '', 1234.56789],
      ['b', undefined, undefined, undefined, 'absent', undefined],
    ],
  });
});

test('one table gives a reader rounded text, and a spreadsheet the numbers, whatever its columns are called', () => {
  const win = { value: 0.41234, low: 0.38, high: 0.445 };
  const table = {
    columns: [withInterval('Wins'), left('95% interval'), right('Blank'), right('Fraction')],
    rows: [[rateCell(win), '1/2', '', plainCell(1234.5678)]],
  };
  const { columns, rows } = textOfTable(table);
  expect(columns.map(({ head }) => head)).toEqual(['Wins', '95% interval', '95% interval', 'Fraction']);
  expect(rows).toEqual([['41%', '38–44%', '1/2', '1,234.57']]);
  expect(sheetOf(table).rows).toEqual([[0.41234, 0.38, 0.445, '1/2', 1234.5678]]);
});

const SAVED = installedPath('test', 'unit', 'cli', 'saved');

test.each(readdirSync(SAVED, { recursive: true }).filter((name) => /\.json$/.test(name)))(
  'no number of %s is rounded, or left as text',
  (name) => {
    const text = readFileSync(join(SAVED, name), 'utf8');
    const known = new Set(text.match(/\d+\.\d+/g)?.map(Number));
    // What is worked out from the result, such as a chance of at least so much, has many digits too.
    const isRounded = (cell) => /^-?\d+\.\d{2,5}$/.test(cell) && !known.has(Math.abs(cell)) && !known.has(1 - cell);
    const cells = rowsOfCsv(renderCsv(JSON.parse(text))).flat();
    expect(cells.filter((cell) => isRounded(cell) || /^[-+<>]?[\d.,]+(%($| \()| \([\d.]+[–/])/.test(cell))).toEqual([]);
  },
);

test('exact chances have all their digits, and no fraction that would become a date', () => {
  const rows = rowsOfCsv(renderCsv(oddsOfRoll(sourceOf('roll', '6D6'))));
  expect(rows[1]).toEqual(['Result', 'Chance', 'At least']);
  expect(Number(rows.find(([result]) => result === '7')[1])).toBeCloseTo(6 / 6 ** 6, 14);
  expect(rowsOfCsv(renderCsv(exactDuel(5, 7, 12)))).toContainEqual(['A wins', String(5 / 12)]);
});

test("an experiment's expectations come first", () => {
  const whole = report([exactDuel(5, 7, 12)]);
  const checks = [{ estimate: estimate(5 / 12, 0), verdict: 'failed' }];
  whole.studies[0].expectations = [{ expected: 'wins above 50%', share: true, verdict: 'failed', checks }];
  expect(rowsOfCsv(renderCsv(whole))[2].slice(0, 6)).toEqual([
    '1',
    'wins above 50%',
    '✗ FAILED',
    '',
    '',
    String(5 / 12),
  ]);
});

test('a matrix has a row for each pairing, with its interval', () => {
  const text = renderCsv(matrix(0.25));
  expect(text).toMatch(/^\uFEFF([^\n]*\r\n)+$/);
  expect(rowsOfCsv(text)).toContainEqual(['bow', 'pike', '0.75', '0.705', '0.795', '0', '400']);
});

test('no control character but a line break reaches a spreadsheet', () => {
  expect(cellOf('a\u001b[2Jb\u0000c\u009bd\re\nf')).toBe('"a [2Jb c d e\nf"');
});

test.each([',', ';'])('no text starts a formula where the separator is %s', (separator) => {
  const texts = fc.array(fc.constantFrom(...'=+-@",; \t\r\na'), { maxLength: 6 }).map((letters) => letters.join(''));
  const property = fc.property(texts, (text) => {
    const cells = rowsOfCsv(`x,${cellOf(text)},1\r\n`, separator).flat();
    expect(cells.filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
