import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { verdictOf } from '../../../../src/studies/price/checks.ts';
import { stepOfFigure, suggest, verdictAtStep } from '../../../../src/studies/price/suggest.ts';

const FIGURE = 6;

const costing = (kind, printed, value, width = 0.05, step = 1) => ({
  ...{ kind, printed, step, strict: true },
  fair: { value, low: value - width, high: value + width },
});

/** Every list has some of everything, so errors cancel if all go the same way. That is what pushed prices to the wrong step. */
const together = ({ length }) =>
  Array.from({ length }, (_, row) => Array.from({ length }, (_, column) => Number(row === column) - 1 / length));

const suggestionsOf = (...costings) => suggest(costings, FIGURE, together(costings));
const isOnStep = (cost, step) => Math.abs(cost / step - Math.round(cost / step)) < 1e-9;

test('an elf that costs 5 and is worth 4.01 is suggested at 4, though the rest are rounded up', () => {
  const others = [3.59, 4.66, 2.55, 3.51].map((worth) => costing('unit', 2, worth));
  expect(suggestionsOf(costing('unit', 5, 4.01), ...others)).toEqual([4, 4, 5, 3, 4]);
});

describe('gear becomes free only if it is shown to be worthless', () => {
  test.each([
    ['worth under half a step', costing('gear', 1, 0.4), 1],
    ['free already, and useful', costing('gear', 0, 0.4), 1],
    ['useful, in a game with no costs', costing('gear', null, 0.2), 1],
    ['too rough to judge', costing('gear', 8, -2, 15), 8],
    ['too dear, but maybe worth 10', costing('gear', 20, -2, 12), 5],
    ['worthless', costing('gear', 1, 0.02), 0],
    ['harmful', costing('gear', 1, -2), 0],
    ['harmful, and sold at a discount', costing('gear', -1, -2), -2],
  ])('%s', (_, gear, cost) => {
    expect(suggestionsOf(costing('unit', 6, 6), gear)).toEqual([6, cost]);
  });
});

test('whatever the prices, every suggestion agrees with its verdict', () => {
  const tenths = (min, max) => fc.integer({ min: 10 * min, max: 10 * max }).map((count) => count / 10);
  const anyCosting = fc
    .tuple(fc.boolean(), tenths(0, 12), tenths(-2, 12), tenths(0, 3), fc.constantFrom(0.1, 0.25, 1, 5), fc.boolean())
    .map(([isUnit, printed, worth, width, step, strict]) => ({
      ...(isUnit
        ? costing('unit', printed + 1, Math.abs(worth) + 0.5, width + 0.01, step)
        : costing('gear', printed, worth, width + 0.01, step)),
      strict,
    }));
  const agrees = (each, cost) => {
    const { printed, fair, step, strict } = each;
    const verdict = verdictAtStep(verdictOf(fair, printed, FIGURE), each, cost);
    if (strict) expect(isOnStep(cost, step)).toBe(true);
    if (fair.low > 0) expect(cost).toBeGreaterThan(0);
    if (verdict === 'cheap') expect(cost).toBeGreaterThan(printed);
    if (verdict === 'dear') expect(cost).toBeLessThan(printed || 1e-9);
    if (verdict === 'near') expect(Math.abs(cost - Math.max(0, fair.value))).toBeLessThanOrEqual(step);
    if (printed === 0 || !isOnStep(printed, step)) return;
    if (verdict === 'fair') expect(cost).toBe(printed);
    expect((cost - printed) * (fair.value - printed)).toBeGreaterThanOrEqual(0);
  };
  const holds = fc.property(fc.array(anyCosting, { maxLength: 6 }), (others) => {
    const costings = [costing('unit', 6, 6), ...others];
    for (const [item, cost] of suggestionsOf(...costings).entries()) agrees(costings[item], cost);
  });
  fc.assert(holds, { seed: 1, numRuns: 600 });
});

test('the cost of a unit moves by at most three steps at a time, whatever its size', () => {
  const sizes = Array.from({ length: 100 }, (_, index) => index + 1);
  expect(sizes.filter((size) => size * stepOfFigure(1, size) > 3)).toEqual([]);
  expect([1, 2, 3, 5, 6, 10, 12, 15, 20].map((size) => size * stepOfFigure(1, size))).toEqual([
    1, 1, 3, 1, 3, 1, 3, 3, 1,
  ]);
});
