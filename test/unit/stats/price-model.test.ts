import { inverse, Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { findTangles } from '../../../src/stats/interactions.ts';
import { around, halfWidth } from '../../../src/stats/intervals.ts';
import { predicted } from '../../../src/stats/price-model.ts';
import { findCounters, findSynergies } from '../../../src/studies/price/interactions.ts';
import { Items } from '../../../src/studies/price/items.ts';
import { ofUnit, Scaled } from '../../../src/studies/price/scale.ts';
import { anyList, countIn, covers, fitOf, pairsFrom, STEEPNESS, shareOf, TRUTH } from '../../support/synthetic.ts';

const unpinned = (fit) => new Scaled(fit, new Map(), 1);

test('the fit recovers known prices and their steepness', () => {
  const fit = fitOf(pairsFrom(1, 10_000));
  for (const [item, price] of TRUTH.entries()) expect(Math.abs(fit.prices[item] - price)).toBeLessThan(0.08);
  expect(Math.abs(fit.steepness - STEEPNESS)).toBeLessThan(4 * fit.steepnessError);
  expect(fit.steepnessError).toBeLessThan(0.15);
});

test("a unit's rough interval stops at 0, unless it is thought to be worth less than that", () => {
  expect(ofUnit({ value: 2, low: -3, high: 7 })).toEqual({ value: 2, low: 0, high: 7 });
  expect(ofUnit({ value: -2, low: -3, high: -1 })).toEqual({ value: -2, low: -3, high: -1 });
});

describe('over 200 seeds', () => {
  const fits = Array.from({ length: 200 }, (_, seed) => fitOf(pairsFrom(seed, 300)));
  const coverage = (items, estimate, scale = 1) =>
    shareOf(fits.flatMap((fit) => items.map((item) => covers(estimate(fit, item), scale * TRUTH[item]))));

  test('about 95% of sandwich intervals cover the true price', () => {
    expect(Math.abs(coverage([0, 1, 2, 3], (fit, item) => unpinned(fit).of(item)) - 0.95)).toBeLessThan(0.03);
  });

  test('as they do when a price is pinned, which is then exact', () => {
    const pinned = (fit, item) => new Scaled(fit, new Map([[0, 6]]), 1).of(item);
    expect(Math.abs(coverage([1, 2, 3], pinned, 2) - 0.95)).toBeLessThan(0.03);
    for (const end of Object.values(pinned(fits[0], 0))) expect(end).toBeCloseTo(6, 9);
  });

  test('where intervals that took each battle as independent would cover far less often', () => {
    const plain = (fit, item) => around(fit.prices[item], inverse(new Matrix(fit.information)).get(item, item) ** 0.5);
    expect(coverage([0, 1, 2, 3], plain)).toBeLessThan(0.65);
  });
});

describe('what prices leave unexplained', () => {
  const names = ['man', 'dwarf', 'shield', 'bow'];
  const items = new Items(names.map((name, item) => ({ key: name, name, kind: item < 2 ? 'unit' : 'gear' })));

  function forceOf(counts) {
    const [unit, ...gear] = counts.filter((_, at) => at % 2 === 0).map((item) => ({ key: names[item] }));
    return [[{ profile: { unit, gear, overrides: new Map() }, count: counts[1] }]];
  }

  function leftovers(seed, length, planted = {}) {
    const evidence = pairsFrom(seed, length, planted).map((pair) => ({
      ...pair,
      forces: [pair.a, pair.b].map(forceOf),
    }));
    const [census, fit] = [{ items, figure: 5 }, fitOf(evidence)];
    return { synergies: findSynergies(census, fit, evidence, 1), counters: findCounters(census, fit, evidence) };
  }

  test('two things that are worth a point more together are found', () => {
    const { synergies } = leftovers(1, 4_000, { extra: (list) => Math.min(countIn(list, 2), countIn(list, 3)) });
    expect(synergies[0].names).toEqual(['shield', 'bow']);
    expect(Math.abs(synergies[0].extra.value - 1)).toBeLessThan(0.25);
  });

  test('a circle of match-ups that each win 70% is found, the right way round', () => {
    const kinds = [[0], [1], [0, 3]];
    const list = (random) => {
      const [kind, points] = [kinds[Math.floor(3 * random())], 80 + 20 * random()];
      return kind.flatMap((item) => [item, points / kind.reduce((sum, each) => sum + TRUTH[each], 0)]);
    };
    const kindOf = (counts) => (counts.length > 2 ? 2 : counts[0]);
    const edge = (a, b) => ((kindOf(a) + 1) % 3 === kindOf(b) ? 0.2 : 0);
    const { counters } = leftovers(1, 3_000, { list, edge });
    expect(counters.map(({ a, b }) => [a, b])).toEqual([['dwarf', 'bow']]);
    expect(Math.abs(counters[0].win.value - 0.7)).toBeLessThan(0.04);
  });

  test('when there is nothing to find, hardly anything is reported', () => {
    const found = Array.from({ length: 32 }, (_, seed) => leftovers(seed, 400));
    expect(shareOf(found.map(({ synergies }) => synergies.length > 0))).toBeLessThanOrEqual(0.125);
    expect(shareOf(found.map(({ counters }) => counters.length > 0))).toBeLessThanOrEqual(0.125);
  });
});

describe('tangles', () => {
  test.each([
    [
      'none, if all vary freely',
      [
        [0, 1],
        [1, 2],
        [0, 1, 2, 1],
      ],
      [],
    ],
    [
      'two that go one for one have a price together',
      [
        [0, 2, 1, 2],
        [0, 5, 1, 5, 2, 1],
        [2, 3],
      ],
      [{ items: [0, 1], sums: true }],
    ],
    [
      'two that go two for one have none',
      [
        [0, 2, 1, 1],
        [0, 6, 1, 3, 2, 1],
        [2, 3],
      ],
      [{ items: [0, 1], sums: false }],
    ],
    [
      'a unit that always has one of two weapons',
      [
        [0, 2, 1, 2],
        [0, 3, 2, 3],
      ],
      [{ items: [0, 1, 2], sums: false }],
    ],
    [
      'something in no list is not one',
      [
        [0, 1],
        [1, 1],
      ],
      [],
    ],
  ])('%s', (_, lists, tangles) => {
    expect(findTangles(lists, 3)).toEqual(tangles);
  });

  test.each([1, 2, 3, 4])('however many pairs are played, prices that are tied stay vague (seed %d)', (seed) => {
    // Every figure has either a shield or a bow, so worth can move from both units to both pieces of gear.
    const list = (random) => {
      for (;;) {
        const counts = anyList(random);
        if (counts.length === 4) return counts;
      }
    };
    const pairs = pairsFrom(seed, 2_000, { list });
    const many = pairs.map((pair) => ({ ...pair, trials: 500 * pair.trials, score: 500 * pair.score }));
    const fit = unpinned(fitOf(many));
    // The 50 of vagueness is shared among four.
    for (const item of TRUTH.keys()) expect(halfWidth(fit.of(item))).toBeCloseTo((1.96 * 50) / 2, -1);
    expect(Math.abs(fit.of(0, 2).value - 4)).toBeLessThan(0.15);
    expect(halfWidth(fit.of(0, 2))).toBeLessThan(0.15);
  });
});

describe('with luck to take off', () => {
  /** Seven tenths of what the dice did is known. */
  const withLuck = (pair) => {
    const sum = 0.7 * (pair.score - pair.trials * predicted({ prices: TRUTH, steepness: STEEPNESS }, pair));
    return { ...pair, luck: { sum, squaresLeft: 0 } };
  };

  test('prices are surer, and their intervals still cover', () => {
    const fits = Array.from({ length: 60 }, (_, seed) => fitOf(pairsFrom(seed, 300, { trials: 4 }).map(withLuck)));
    const covered = fits.flatMap((fit) => TRUTH.map((price, item) => covers(unpinned(fit).of(item), price)));
    expect(Math.abs(shareOf(covered) - 0.95)).toBeLessThan(0.045);
    expect(fits[0].steepnessError).toBeLessThan(fitOf(pairsFrom(0, 300, { trials: 4 })).steepnessError / 1.5);
  });

  test('a list that always loses, even when it is lucky, is not made worthless by that', () => {
    const lost = { a: [0, 5], b: [1, 20], trials: 4, score: 0, squares: 0 };
    const fitWith = (luck) => fitOf([...pairsFrom(1, 500), ...Array(500).fill({ ...lost, luck })]);
    const [plain, lucky] = [undefined, { sum: 0.5, squaresLeft: 0 }].map(fitWith);
    expect(lucky.prices[0]).toBeCloseTo(plain.prices[0], 1);
    expect(Math.abs(lucky.steepness - plain.steepness)).toBeLessThan(plain.steepnessError);
  });
});
