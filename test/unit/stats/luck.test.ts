import { mean, sampleVariance } from 'simple-statistics';
import { expect, it } from 'vitest';
import { correctionsOf } from '../../../src/stats/luck.ts';
import { randomFrom } from '../../../src/stats/random.ts';

/** A wins if a D6 and a hidden D4 come to `needed`, and one less is a draw. The measures are the D6's luck, and a stray die's. */
function foldsOf(random, battles, needed) {
  const folds = Array.from({ length: 4 }, () => ({
    counts: [0, 0, 0],
    sums: [0, 1, 2].map(() => [0, 0]),
    products: [0, 1].map(() => [0, 0]),
  }));
  const roll = (sides) => 1 + Math.floor(sides * random());
  for (let battle = 0; battle < battles; battle++) {
    const [seen, hidden, fold] = [roll(6), roll(4), folds[battle % 4]];
    const measures = [2 * seen - 7, 2 * roll(6) - 7];
    const verdict = seen + hidden >= needed ? 0 : seen + hidden === needed - 1 ? 2 : 1;
    fold.counts[verdict]++;
    for (const [row, measure] of measures.entries()) {
      fold.sums[verdict][row] += measure;
      for (const [column, other] of measures.entries()) fold.products[row][column] += measure * other;
    }
  }
  const counts = [0, 1, 2].map((verdict) => folds.reduce((sum, fold) => sum + fold.counts[verdict], 0));
  return { counts, correctionOf: correctionsOf(counts, folds) };
}

it('leaves a rate unbiased, and as much surer as arithmetic says', () => {
  const [random, battles, runs] = [randomFrom(1), 400, 400];
  const found = Array.from({ length: runs }, () => {
    const { counts, correctionOf } = foldsOf(random, battles, 7);
    const { luck, gain } = correctionOf([1, 0, 0]);
    return { rate: (counts[0] - luck) / battles, gain };
  });
  // A wins 10 of 24. Its covariance with the measure is (1·−1 + 2·1 + 3·3 + 4·5) / 24, and the measure's variance is 35/3.
  const plain = (10 / 24) * (14 / 24);
  const left = plain - (30 / 24) ** 2 / (35 / 3);
  const rates = found.map(({ rate }) => rate);
  expect(Math.abs(mean(rates) - 10 / 24)).toBeLessThan(3 * Math.sqrt(left / battles / runs));
  expect((sampleVariance(rates) * battles) / left).toBeCloseTo(1, 0.4);
  expect(mean(found.map(({ gain }) => gain)) / (plain / left)).toBeCloseTo(1, 1);
});

it('only moves battles from one verdict to another', () => {
  const { correctionOf } = foldsOf(randomFrom(2), 1000, 7);
  const moved = [0, 1, 2].map((verdict) => correctionOf([0, 1, 2].map((each) => +(each === verdict))).luck);
  expect(moved.every((luck) => luck !== 0)).toBe(true);
  expect(moved[0] + moved[1] + moved[2]).toBeCloseTo(0, 9);
});

it.each([
  ['few battles', 150, 7],
  ['a rare verdict', 400, 10],
  ['one that never came up', 1000, 11],
])('keeps the plain count for %s', (_, battles, needed) => {
  const { luck, gain } = foldsOf(randomFrom(3), battles, needed).correctionOf([1, 0, 0]);
  expect([Math.abs(luck), gain]).toEqual([0, 1]);
});
