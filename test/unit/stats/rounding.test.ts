import { expect, test } from 'vitest';
import { randomFrom } from '../../../src/stats/random.ts';
import { roundPrices } from '../../../src/stats/rounding.ts';

const STEP = 0.25;

function problem(seed, length) {
  const random = randomFrom(seed);
  const fair = Array.from({ length }, () => 1 + 5 * random());
  const gaps = Array.from({ length: 2 * length }, () => fair.map(() => random() - 0.4));
  const weights = fair.map((_, row) =>
    fair.map((_, column) => gaps.reduce((sum, gap) => sum + gap[row] * gap[column], 0)),
  );
  const stepsAround = (price) =>
    [Math.floor, Math.ceil]
      .map((round) => round(price / STEP) * STEP)
      .sort((a, b) => Math.abs(a - price) - Math.abs(b - price));
  return { fair, choices: fair.map(stepsAround), weights };
}

const harmOf = ({ fair, weights }, prices) =>
  weights
    .flatMap((cells, row) =>
      cells.map((weight, column) => weight * (prices[row] - fair[row]) * (prices[column] - fair[column])),
    )
    .reduce((sum, term) => sum + term);

test.each([
  [2, 1],
  [7, 0.85],
])('%d prices are rounded as well as brute force can in %d of cases, and never worse than singly', (length, share) => {
  const optimal = Array.from({ length: 100 }, (_, seed) => problem(seed, length)).filter((given) => {
    const ways = Array.from({ length: 2 ** length }, (_, ups) =>
      given.fair.map((price, item) => (Math.floor(price / STEP) + ((ups >> item) & 1)) * STEP),
    );
    const prices = roundPrices(given);
    const nearest = given.fair.map((price) => Math.round(price / STEP) * STEP);
    expect(ways.map(String)).toContain(String(prices));
    expect(harmOf(given, prices)).toBeLessThanOrEqual(harmOf(given, nearest));
    return harmOf(given, prices) <= Math.min(...ways.map((way) => harmOf(given, way)));
  });
  expect(optimal.length / 100).toBeGreaterThanOrEqual(share);
});

test('errors in two things that are bought together cancel', () => {
  const weights = [
    [1.1, 1],
    [1, 1],
  ];
  expect(
    roundPrices({
      fair: [2.4, 1.4],
      choices: [
        [2, 3],
        [1, 2],
      ],
      weights,
    }),
  ).toEqual([2, 2]);
});

test('a price with one choice keeps it', () => {
  const choices = [[0], [0.1], [3.14], [0.3]];
  expect(roundPrices({ ...problem(1, 4), choices })).toEqual([0, 0.1, 3.14, 0.3]);
});
