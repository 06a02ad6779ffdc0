import { describe, expect, test } from 'vitest';
import { present } from '../../../../src/report/catalogue.ts';
import { pricesAsRules } from '../../../../src/report/formats/price-files.ts';
import { costOfForce } from '../../../../src/ruleset/forces/cost.ts';
import { loadRuleset } from '../../../../src/ruleset/load.ts';
import { halfWidth } from '../../../../src/stats/intervals.ts';
import { randomFrom } from '../../../../src/stats/random.ts';
import { brawl } from '../../../support/brawl.ts';
import { force, study } from '../../../support/game.ts';

const price = (ruleset, options = {}) =>
  study('price', ruleset, { tactics: 'rush', checks: 'none', trials: 3_000, ...options });
const byName = (items) => Object.fromEntries(items.map((item) => [item.name, item]));
const costOf = (ruleset, text) => costOfForce(ruleset, force(ruleset, text));

/** The game that `--out` writes. */
function applied(ruleset, result, name = 'new.yaml') {
  const { files } = ruleset.source;
  return loadRuleset({
    files: [{ name, text: pricesAsRules(result, ruleset, files[0].name) }, ...files],
    overrides: [],
  });
}

test.each([1, 2, 3, 4, 5, 6])('in random game %d, suggestions agree with verdicts, round after round', async (seed) => {
  const random = randomFrom(seed);
  const any = (least, most) => least + Math.floor(random() * (most - least + 1));
  let ruleset = brawl(`units: { man: { cost: ${any(2, 5)} }, hero: { cost: ${any(3, 7)}, skill: ${any(1, 2)} } }
gear:
  sword: { cost: ${any(1, 3)}, slot: hand, add: { skill: 1 } }
  plume: { cost: ${any(0, 2)}, slot: head, add: { looks: 1 } }`);
  for (const round of [1, 2]) {
    const result = await price(ruleset, { seed: seed + round, step: [1, 2, undefined][seed % 3], trials: 1_500 });
    const { prices, rejected, imbalance, step } = result;
    expect(imbalance.suggested.value).toBeLessThanOrEqual(imbalance.printed.value);
    expect(prices.some(({ printed, suggested }) => printed !== suggested)).toBe(imbalance.better);
    for (const { name, verdict, printed, suggested, fair } of prices) {
      if (rejected || (verdict === 'fair' && printed % step === 0)) expect(suggested, name).toBe(printed);
      else if (verdict === 'cheap') expect(suggested, name).toBeGreaterThan(printed);
      else if (verdict === 'dear') expect(suggested, name).toBeLessThan(printed || 1e-9);
      else if (verdict === 'near')
        expect(Math.abs(suggested - Math.max(0, fair.value)), name).toBeLessThanOrEqual(step);
    }
    ruleset = applied(ruleset, result, `round-${round}.yaml`);
    expect(costOf(ruleset, 'man + sword')).toBeGreaterThan(costOf(ruleset, 'man'));
  }
});

test('costs that would make worse games than the printed ones are not suggested', async () => {
  // The two are alike, and 4 is as near to 3.2 as 2 is to 2.8.
  const ruleset = brawl('units: { man: { cost: 2.95 }, twin: { cost: 3.05 } }');
  const result = await price(ruleset, { step: 2 });
  expect(result.prices.map(({ suggested }) => suggested)).toEqual([2.95, 3.05]);
  expect(result.rejected.imbalance.low).toBeGreaterThan(result.imbalance.printed.high);
  expect(result.imbalance).toMatchObject({ suggested: result.imbalance.printed, better: false });
  expect(present(result).findings[0]).toContain('The printed costs are kept');
  expect(costOf(applied(ruleset, result), 'man, twin')).toBe(6);
});

test('where points lost decide a battle, new prices are found and measured as they would be played', async () => {
  // Two figures that are alike trade evenly, so only what each costs can make one side win on points more often.
  const parts = 'units: { man: { cost: 2 }, twin: { cost: 6 } }';
  const ruleset = brawl(parts, { budget: 40 }, 'scenarios.open.rounds=2', 'scenarios.open.score=target.points_lost');
  // On about one seed in three, the first round could be explained by a steepness below 0, and prices further astray.
  for (const seed of [1, 2, 3, 4]) {
    const { prices, imbalance } = await price(ruleset, { trials: 6_000, seed });
    const { man, twin } = byName(prices);
    expect(Math.abs(man.fair.value / twin.fair.value - 1)).toBeLessThan(0.15);
    expect(imbalance.suggested.value).toBeLessThan(0.5 * imbalance.printed.value);
  }
});

describe('a cost that is an expression', () => {
  const ruleset = brawl(`templates: { built: { cost: 3 + 4 * self.skill } }
units: { man: { like: built }, hero: { like: built, skill: 1 }, twin: { cost: 6 } }
gear: { plume: { group_cost: 1, add: { looks: 1 } } }`);

  test('stays one, while the plain costs beside it change', async () => {
    const result = await price(ruleset);
    const { hero, twin } = byName(result.prices);
    expect([hero.verdict, hero.kept, twin.kept]).toEqual(['dear', true, undefined]);
    const after = applied(ruleset, result);
    expect(['hero', 'man + skill=3', '2 man + plume', 'twin'].map((text) => costOf(after, text))).toEqual([
      7,
      15,
      7,
      twin.suggested,
    ]);
    expect(twin.suggested).toBeLessThan(6);
    expect(present(result).findings.join(' ')).toContain('stay as they are: man, hero, and plume');
  });

  test('becomes a number if that is asked for', async () => {
    const result = await price(ruleset, { flat: true });
    expect(costOf(applied(ruleset, result), 'man + skill=3')).toBe(byName(result.prices).man.suggested);
  });
});

test('an expression is not blamed for what plain prices miss', async () => {
  // Drill makes a man a hero, and does nothing for a hero.
  const ruleset = brawl(`units: { man: { cost: 3 }, hero: { cost: 4, skill: 1 } }
gear: { drill: { cost: if self is hero then 0 else 1, set: { skill: 1 } } }`);
  const heroOf = async (options) =>
    byName((await price(ruleset, { pin: 'man=3', trials: 9_000, ...options })).prices).hero.fair;
  const [alone, kept, flat] = [await heroOf({ field: 'gear=0' }), await heroOf({}), await heroOf({ flat: true })];
  expect(Math.abs(kept.value - alone.value)).toBeLessThan(2 * Math.hypot(halfWidth(kept), halfWidth(alone)));
  expect(flat.high).toBeLessThan(Math.min(kept.low, alone.low));
});

test('where figures come in units, it is the cost of a unit that is rounded', async () => {
  const ruleset = brawl(
    `units: { man: { cost: 1, group_size: [10, 20] }, hero: { cost: 1, skill: 1, group_size: 10 } }
gear: { sword: { cost: 1, add: { skill: 1 } } }`,
    { budget: 30 },
    'scenarios.open.table=[30, 30]',
  );
  const result = await price(ruleset, { step: 1, trials: 1_500, field: 'tolerance=10%' });
  const after = applied(ruleset, result);
  const { man, hero, sword } = byName(result.prices);
  expect([man, hero, sword].map(({ unitSize }) => unitSize)).toEqual([10, 10, 10]);
  expect(Math.abs(costOf(after, '20 man') - 20 * man.fair.value)).toBeLessThanOrEqual(1.5);
  expect(['10 man', '10 hero + sword'].map((text) => costOf(after, text) % 1)).toEqual([0, 0]);
  expect(present(result).findings.join(' ')).toContain('sword ×10 looks too dear in this field: it costs 10');
});

test('carried gear is worth what the same thing is when it is bought, and nothing if it does nothing', async () => {
  const ruleset =
    brawl(`units: { man: { cost: 3, gear: [sword] }, guard: { cost: 4, carries: [blade, sash], gear: [] } }
gear:
  blade: { add: { skill: 1 } }
  sash: { add: { looks: 1 } }
  sword: { cost: 1, add: { skill: 1 } }`);
  const { prices, carried, unpriced } = await price(ruleset, { trials: 12_000 });
  const [{ blade, sash }, { sword }] = [byName(carried), byName(prices)];
  expect([blade.bearers, unpriced]).toEqual([['guard'], []]);
  expect(blade.fair.low).toBeGreaterThan(0.3);
  expect(Math.abs(blade.fair.value - sword.fair.value)).toBeLessThan(2 * halfWidth(blade.fair));
  expect(Math.abs(sash.fair.value)).toBeLessThan(2 * halfWidth(sash.fair));
});
