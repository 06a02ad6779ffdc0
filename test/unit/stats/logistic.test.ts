import { expect, test } from 'vitest';
import { estimateOf, fitLogistic, robustly } from '../../../src/stats/logistic.ts';

const VAGUE = { mean: 0, spread: 1e4 };

test("two groups give their log odds ratio, with Woolf's standard error", () => {
  const outcomes = [
    { terms: [[0, 1]], trials: 100, score: 20 },
    {
      terms: [
        [0, 1],
        [1, 1],
      ],
      trials: 50,
      score: 30,
    },
  ];
  const { value, high } = estimateOf(fitLogistic(outcomes, [VAGUE, VAGUE]), [[1, 1]]);
  expect(value).toBeCloseTo(Math.log(6), 5);
  expect((high - value) / 1.959964).toBeCloseTo(Math.sqrt(1 / 20 + 1 / 80 + 1 / 30 + 1 / 20), 5);
});

test('trials that always agree count as one', () => {
  const outcomes = Array.from({ length: 101 }, (_, row) => ({
    terms: [[0, 1]],
    trials: 4,
    score: row < 100 ? 4 * (row % 2) : 2,
  }));
  expect(robustly(fitLogistic(outcomes, [VAGUE]), outcomes, [VAGUE]).covariance[0][0]).toBeCloseTo(4 / 101, 5);
});

test('the evidence is near the integral over the prior', () => {
  let sum = 0;
  for (let odds = -8; odds < 8; odds += 0.01)
    sum += (0.01 * Math.exp(30 * odds - 40 * Math.log1p(Math.exp(odds)) - odds ** 2 / 8)) / Math.sqrt(8 * Math.PI);
  const { evidence } = fitLogistic([{ terms: [[0, 1]], trials: 40, score: 30 }], [{ mean: 0, spread: 2 }]);
  expect(evidence).toBeCloseTo(Math.log(sum), 1);
});
