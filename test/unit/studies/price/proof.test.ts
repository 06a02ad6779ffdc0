/** New costs on trial, in battles that are drawn from known worths. */
import { expect, test } from 'vitest';
import { isBetterBalanced } from '../../../../src/stats/clusters.ts';
import { randomFrom } from '../../../../src/stats/random.ts';
import { proveCosts } from '../../../../src/studies/price/proof.ts';

/** A list has some of a thing that is worth 1 and costs `printed` or `changed`, and the rest is priced rightly. */
function trial(printed, changed, seed) {
  const random = randomFrom(seed);
  const pairAt = (cost) => {
    const forces = [0, 1].map(() => {
      const count = random() < 0.3 ? 30 : 0;
      return [{ count, rest: 100 - count * cost }];
    });
    const [a, b] = forces.map(([{ count, rest }]) => count + rest);
    // Match-ups are uneven at any price, which hides a small gain from the imbalance alone.
    const chance = 1 / (1 + (b / a) ** 6 * Math.exp(3 * (random() - 0.5)));
    const score = Array.from({ length: 10 }, random).filter((roll) => roll < chance).length;
    return { forces, trials: 10, score, squares: score };
  };
  const costs = [printed, changed];
  const play = async (length) => costs.map((cost) => Array.from({ length }, () => pairAt(cost)));
  return proveCosts(
    play,
    300,
    costs.map(
      (cost) =>
        ({ count, rest }) =>
          count * cost + rest,
    ),
  );
}

const trials = (printed, changed) =>
  Promise.all(Array.from({ length: 12 }, (_, seed) => trial(printed, changed, seed)));
const proved = (proofs) => proofs.filter(({ outcome }) => outcome === 'better');

test('a gain is shown more often than the two imbalances alone would show it', async () => {
  const proofs = await trials(0.8, 1);
  expect(proved(proofs).length).toBeGreaterThanOrEqual(9);
  expect(proofs.filter(({ rivals: [before, after] }) => isBetterBalanced(after, before)).length).toBeLessThan(5);
});

test.each([
  ['were right', 1, 0.9],
  ['were as wrong the other way', 0.9, 1.1],
])('no gain is shown if the printed costs %s', async (_, printed, changed) => {
  expect(proved(await trials(printed, changed)).length).toBeLessThanOrEqual(1);
});
