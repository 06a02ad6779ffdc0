import { describe, expect, test } from 'vitest';
import { halfWidth } from '../../../../src/stats/intervals.ts';
import { brawl, PARTS } from '../../../support/brawl.ts';
import { study } from '../../../support/game.ts';

const game = brawl(PARTS);
const price = (ruleset, options = {}) =>
  study('price', ruleset, { tactics: 'rush', checks: 'none', trials: 2_000, ...options });
const byName = (items) => Object.fromEntries(items.map((item) => [item.name, item]));

/** Within four standard errors of their difference. */
const expectAlike = (one, other) =>
  expect(Math.abs(one.value - other.value)).toBeLessThan(2 * Math.hypot(halfWidth(one), halfWidth(other)));

describe('planted answers', async () => {
  const result = await price(game, { trials: 24_000, pin: 'man=3', step: 0.25, stats: true });
  const found = byName(result.prices);

  test('gear with no effect is worth nothing, and two identical units are worth the same', () => {
    expect(Math.abs(found.plume.fair.value)).toBeLessThan(0.2);
    expect(Math.abs(found.twin.fair.value - 3)).toBeLessThan(0.2);
    expect([found.man, found.twin, found.plume].map(({ verdict }) => verdict)).toEqual(['fair', 'dear', 'dear']);
  });

  test('suggestions are on the step, keep the pin, and are better balanced than the printed costs', () => {
    expect([found.man.suggested, found.twin.suggested, found.plume.suggested]).toEqual([3, 3, 0]);
    expect(found.sword.suggested % 0.25).toBe(0);
    expect(Math.abs(found.sword.suggested - found.sword.fair.value)).toBeLessThan(0.25);
    expect(result.imbalance.better).toBe(true);
    expect([result.synergies, result.counters, result.together, result.warnings]).toEqual([[], [], [], []]);
  });

  test('a step in a stat is worth what gear that gives it is, and a stat that no rule reads is left out', () => {
    expect(result.stats.map(({ name }) => name)).toEqual(['skill']);
    expect(result.stats[0].fair.low).toBeGreaterThan(0);
    expect(Math.abs(result.stats[0].fair.value - found.sword.fair.value)).toBeLessThan(0.2);
  });

  test.each([0.25, 8])('a sword misprinted at %d has the same fair price beside a man', async (cost) => {
    const misprinted = await price(brawl(PARTS.replace('cost: 2', `cost: ${cost}`)), { pin: 'man=3', trials: 6_000 });
    const { sword } = byName(misprinted.prices);
    expectAlike(sword.fair, found.sword.fair);
    expect(sword.verdict).toBe(cost < 1 ? 'cheap' : 'dear');
  });

  test('with hardly any trials, intervals are wide enough to cover', async () => {
    const covered = [];
    for (let seed = 0; seed < 6; seed++) {
      const { twin, plume } = byName((await price(game, { trials: 4, pin: 'man=3', seed })).prices);
      covered.push(twin.fair.low < 3 && twin.fair.high > 3, plume.fair.low < 0 && plume.fair.high > 0);
    }
    expect(covered.filter(Boolean).length).toBeGreaterThanOrEqual(10);
  });
});

test('a pin away from the printed cost scales the prices, and says so', async () => {
  const { prices, warnings } = await price(game, { pin: 'man=30' });
  expectAlike(byName(prices).twin.fair, { value: 30, low: 30, high: 30 });
  expect(warnings.join()).toContain('different scales');
  expect(prices.map(({ verdict }) => verdict)).toEqual(Array(4).fill(null));
});

test("pins that disagree are named, and gear pinned at the wrong cost doesn't move the units", async () => {
  const { prices, warnings } = await price(brawl(PARTS, {}, 'units.twin.cost=9'), {
    pin: ['man=3', 'plume=2'],
    trials: 4,
  });
  const { man, twin, plume } = byName(prices);
  expectAlike(twin.fair, man.fair);
  expect([man.fair.value, plume.suggested]).toEqual([expect.closeTo(3, 9), 2]);
  expect(warnings.filter((each) => each.includes('pinned'))).toEqual([
    expect.stringContaining('`plume` is pinned at 2'),
  ]);
});

test('a precision holds for every price as it is shown, even under a pin', async () => {
  const { prices, figure } = await price(game, { trials: undefined, precision: 0.08, pin: 'twin=4' });
  const widest = Math.max(...prices.map(({ fair }) => halfWidth(fair))) / figure;
  expect(widest).toBeLessThanOrEqual(0.08);
  expect(widest).toBeGreaterThan(0.02);
});

test('checks price again in other fields and scenarios, and useless gear is too dear in all of them', async () => {
  const { checks, prices } = await price(game, { checks: 'fields,scenarios', trials: 12_000 });
  expect(checks.map(({ kind, scenario }) => `${kind} ${scenario}`)).toEqual([
    'field open',
    'field open',
    'scenario near',
  ]);
  expect(byName(prices).plume).toMatchObject({ verdict: 'dear', fieldsAgreeing: 3, dependsOn: [] });
});

test('a check in which nobody can win gives no prices', async () => {
  const ruleset = brawl(
    PARTS,
    { hit: 'if round > 1 and D6 + self.skill >= 5: kill target' },
    'scenarios.near.rounds=1',
  );
  const { prices, warnings } = await price(ruleset, { checks: 'scenarios' });
  expect(prices.map(({ checks }) => checks)).toEqual(Array(4).fill([null]));
  expect(warnings.join()).toContain('`near` gave no prices');
});

test('a game with no costs is priced, at about ten points a figure', async () => {
  const { prices, figure } = await price(brawl('units: { man: {}, twin: {}, hero: { skill: 3 } }'));
  const { man, twin, hero } = byName(prices);
  expect([figure, man.printed, man.verdict]).toEqual([10, null, null]);
  expectAlike(man.fair, twin.fair);
  expect(man.fair.high).toBeLessThan(10);
  expect(hero.fair.low).toBeGreaterThan(10);
});

test('a lone unit is worth what it costs, and no change is called better', async () => {
  const { prices, imbalance } = await price(brawl('units: { man: { cost: 3 } }'), { trials: 4 });
  expect(prices).toMatchObject([{ suggested: 3, verdict: 'fair' }]);
  expect(prices[0].fair.value).toBeCloseTo(3, 3);
  expect(imbalance.better).toBe(false);
});

test('two things that always appear together have a price only together', async () => {
  const result = await price(game, { list: ['6 man', '4 twin + plume'], pin: 'man=3' });
  const { twin, plume } = byName(result.prices);
  expect(result.together.map(({ names }) => names)).toEqual([['twin', 'plume']]);
  expectAlike(result.together[0].fair, { value: 3, low: 3, high: 3 });
  expect(halfWidth(result.together[0].fair)).toBeLessThan(0.5);
  expect([twin.verdict, plume.verdict, result.warnings]).toEqual(['unsure', 'unsure', []]);
  expect(result.unpriced.map(({ name }) => name)).toEqual(['sword']);
});

describe('nothing is priced', () => {
  test.each([{ trials: 4 }, { trials: undefined, precision: 0.2 }])('if every battle is drawn (%j)', async (effort) => {
    const ruleset = brawl(PARTS, { hit: 'if D6 + self.skill > 9: kill target' }, 'scenarios.open.rounds=2');
    await expect(price(ruleset, effort)).rejects.toThrow('nothing can be priced');
  });

  test.each([1, 2, 3])('if luck alone decides (seed %d)', async (seed) => {
    const ruleset = brawl(
      PARTS,
      { hit: 'let roll = D6\\nif roll > 3: kill target\\nif roll < 4: kill self' },
      'turn.break_points.side=1%',
    );
    await expect(price(ruleset, { trials: 4, seed })).rejects.toThrow('nothing can be priced');
  });

  test('if a side may have only one figure', async () => {
    const ruleset = brawl('units: { man: {} }', {}, 'lists.figures=1', 'lists.limits=[{ most: 1 }]');
    await expect(price(ruleset, { trials: 4 })).rejects.toThrow('nothing can be priced');
  });

  test('on a pin that is worth nothing', async () => {
    await expect(price(game, { pin: 'plume=1' })).rejects.toThrow('Pin a unit');
  });
});
