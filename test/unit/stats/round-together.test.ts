import { expect, test } from 'vitest';
import { findRedundant, shareLeftOf } from '../../../src/stats/redundancy.ts';
import { roundTogether } from '../../../src/stats/round-together.ts';

test.each([
  [0.6432, 0.02, undefined, 0.65],
  [0.6442, 0.001, undefined, 0.645],
  [0.6432, 0.3, undefined, 1],
  [-183, 20, undefined, -200],
  [0.6432, 0.02, 0.25, 0.75],
])('%d, printed at 1, with an error of %d and a step of %s, is given as %d', (value, error, step, round) => {
  expect(roundTogether({ values: [value], covariance: [[error ** 2]], printed: [1], step })).toEqual([round]);
});

test('where only a sum is known, one number stays as printed and the other makes up the sum', () => {
  const covariance = [
    [1.0001, -1],
    [-1, 1.0001],
  ];
  expect(roundTogether({ values: [2.6, 3.9], covariance, printed: [2, 3] })).toEqual([2, 4.5]);
});

test('a column is redundant if it is empty, or a sum of those before it', () => {
  const columns = [
    [1, 0, 0, 1],
    [0, 1, 0, 1],
    [0, 0, 1, 0],
    [2, -3, 0, -1],
    [0, 0, 0, 0],
  ];
  expect([...findRedundant(columns, [0, 1, 2, 3, 4])]).toEqual([
    [3, [0, 1]],
    [4, []],
  ]);
  expect([...findRedundant(columns, [3, 2, 1, 0])]).toEqual([[0, [3, 1]]]);
  expect(shareLeftOf([3, 4], [[1, 0]])).toBeCloseTo(0.8, 9);
});
