import { expect, test } from 'vitest';
import { rounded } from '../../../src/library/prepare.ts';
import { fraction } from '../../../src/report/text/numbers.ts';
import { command } from '../../support/command.ts';

test('an estimate from Node 20 and the same one from Node 24 come to the same', () => {
  const on20 = { value: -1.203493236184, low: -1.8987428735357925, high: -0.5082435988322076 };
  const on24 = { value: -1.203493236184001, low: -1.8987428735357939, high: -0.5082435988322079 };
  expect(rounded([on20, on24])).toEqual(Array(2).fill({ value: -1.20349324, low: -1.89874287, high: -0.508243599 }));
});

test('a whole number keeps every digit, and a tiny chance twelve', () => {
  expect(rounded({ value: 123456789012345, p: 1e-40 / 3 })).toEqual({ value: 123456789012345, p: 3.33333333333e-41 });
});

test('a rounded chance is still known for its fraction', () => {
  for (let above = 1; above < 1296; above += 6) expect(fraction(rounded(above / 1296))).toBe(`${above}/1296`);
});

test('the command writes what was rounded', async () => {
  expect((await command('odds', 'D3', '--json')).stdout).toContain('"p": 0.333333333333\n');
});
