import fc from 'fast-check';
import { expect, test } from 'vitest';
import { binsOf } from '../../../src/report/bins.ts';
import {
  amount,
  exactChance,
  fraction,
  percent,
  plain,
  rate,
  rateInBrief,
  share,
} from '../../../src/report/text/numbers.ts';
import { columnsOf, wrap } from '../../../src/report/text/wrap.ts';
import { exactly, wilson } from '../../../src/stats/intervals.ts';
import { estimate } from './sample-results.ts';

const seeded = { seed: 1, numRuns: 300 };

test.each([
  [0.04, '61% (57–65%)'],
  [0.004, '61.2% (60.8–61.6%)'],
  [0.0004, '61.23% (61.19–61.27%)'],
])('a rate good to ±%f stops at the first digit in doubt', (reach, text) => {
  expect(rate(estimate(0.612345, reach))).toBe(text);
});

test('a mean stops at the first digit in doubt, and a negative range reads clearly', () => {
  expect(amount(estimate(10.906, 0.28))).toBe('10.9 (10.6–11.2)');
  expect(amount(estimate(1234.56, 3))).toBe('1,235 (1,232–1,238)');
  expect(amount(estimate(-0.01, 0.3))).toBe('0.0 (-0.3 to 0.3)');
});

test('only a certainty reads 0% or 100%', () => {
  expect([percent(0), percent(1)]).toEqual(['0%', '100%']);
  expect([percent(1e-9), percent(1 - 1e-9)]).toEqual(['<0.0001%', '>99.9999%']);
  expect([rateInBrief(exactly(0.004)), rateInBrief(exactly(0.996))]).toEqual(['<1', '>99']);
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1e9 }), fc.nat(5), fc.boolean(), (trials, few, flipped) => {
      const count = flipped ? Math.max(0, trials - few) : Math.min(few, trials);
      const text = `${rate(wilson(count, trials))} ${share(count / trials, trials)}`;
      expect(text).not.toMatch(/(?<![\d.])(0|100)(\.0+)?[%–]|NaN/);
    }),
    seeded,
  );
});

test('what never happened is given a bound, rounded outwards', () => {
  // Wilson's bound for none in 500 is 3.84 / 503.84, or 0.762%.
  expect(rate(wilson(0, 500))).toBe('none (under 0.8%)');
  expect(rate(wilson(500, 500))).toBe('all (over 99.2%)');
});

test('a rate and its opposite add up to 100 after rounding', () => {
  for (let wins = 2; wins < 199; wins++) {
    const [ours, theirs] = [wins, 200 - wins].map((count) => Number(rateInBrief(wilson(count, 200))));
    expect(ours + theirs).toBe(100);
  }
});

test('an exact chance shows a fraction in lowest terms, and only if it is one', () => {
  expect(exactChance(75 / 216)).toBe('34.72% (25/72)');
  expect(exactChance(1 / 7776)).toBe('0.013%');
  expect([0, 1, 1 / 3 + 1e-9, Math.SQRT1_2].map(fraction)).toEqual(['', '', '', '']);
});

test('a plain number drops its trailing zeros, and a small one is never 0', () => {
  expect([100, 2.5, 1000, 0.00042, -3].map((value) => plain(value))).toEqual(['100', '2.5', '1,000', '0.00042', '-3']);
});

test('shortening a distribution loses no chance', () => {
  const weights = fc.uniqueArray(fc.tuple(fc.integer({ min: -500, max: 500 }), fc.nat(20)), {
    minLength: 1,
    size: 'medium',
    selector: ([value]) => value,
  });
  fc.assert(
    fc.property(weights, fc.constantFrom(1, 0.25), (pairs, step) => {
      const total = pairs.reduce((sum, [, power]) => sum + 0.3 ** power, 0);
      const bins = binsOf(
        pairs.map(([value, power]) => ({ value: value * step, p: 0.3 ** power / total })),
        10,
      );
      expect(bins.length).toBeLessThanOrEqual(12);
      expect(bins[0].atLeast).toBeCloseTo(1, 12);
    }),
    seeded,
  );
});

test('a long distribution is grouped into equal runs', () => {
  const d100 = Array.from({ length: 100 }, (_, face) => ({ value: face + 1, p: 0.01 }));
  const bins = binsOf(d100, 4);
  expect(bins.map(({ label }) => label)).toEqual(['1 to 25', '26 to 50', '51 to 75', '76 to 100']);
  expect(bins.map(({ atLeast }) => percent(atLeast)).slice(1)).toEqual(['75.00%', '50.00%', '25.00%']);
});

test('wrapping keeps every letter and fits the width, with wide letters counted twice', () => {
  expect(columnsOf('竜騎兵 e\u0301')).toBe(8);
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom('a', 'b', ' ', '竜'), size: 'medium' }), (text) => {
      const lines = wrap(text, 7);
      expect(lines.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
      expect(Math.max(...lines.map(columnsOf))).toBeLessThanOrEqual(7);
    }),
    seeded,
  );
});

test('chances that are all tail, as the survivors of a hopeless side are, still have bins that hold them all', () => {
  for (const p of [1e-9, 5e-6]) {
    const bins = binsOf(
      Array.from({ length: 30 }, (_, left) => ({ value: left + 1, p })),
      10,
    );
    expect(bins.map(({ label }) => label).slice(0, 2)).toEqual(['1 to 3', '4 to 6']);
    expect(bins[0].atLeast / p).toBeCloseTo(30, 9);
  }
});

test('many fractions that are close together are still spread over several bins', () => {
  const bins = binsOf(
    Array.from({ length: 100 }, (_, at) => ({ value: at / 128, p: 0.01 })),
    20,
  );
  expect(bins.length).toBeGreaterThan(10);
  expect(bins.length).toBeLessThanOrEqual(20);
  expect(bins[0]).toMatchObject({ label: '0 to 0.05', p: expect.closeTo(0.07, 9) });
});
