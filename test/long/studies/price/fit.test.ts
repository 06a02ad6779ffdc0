import { describe, expect, test } from 'vitest';
import { present } from '../../../../src/report/catalogue.ts';
import { pricesAsCsv, pricesAsRules } from '../../../../src/report/formats/price-files.ts';
import { costOfForce } from '../../../../src/ruleset/forces/cost.ts';
import { loadRuleset } from '../../../../src/ruleset/load.ts';
import { halfWidth } from '../../../../src/stats/intervals.ts';
import { brawl } from '../../../support/brawl.ts';
import { force, study } from '../../../support/game.ts';

const price = (ruleset, options = {}) =>
  study('price', ruleset, { tactics: 'rush', checks: 'none', trials: 4_000, ...options });
const expectNear = (fair, truth) => expect(Math.abs(fair.value - truth)).toBeLessThan(2 * halfWidth(fair));

/** A twin is a man by another name, so the right value of `k` is 2. */
const TWINS = 'options: { k: 2 }\nunits: { man: { cost: 3 }, twin: { cost: 1.5 * options.k } }';

test.each([1, 4])('a number that is misprinted at %d is put right, and the expression stays one', async (k) => {
  const ruleset = brawl(TWINS, {}, `options.k=${k}`);
  const result = await price(ruleset, { fit: 'options.k' });
  const [{ fair, suggested }] = result.fit.numbers;
  expectNear(fair, 2);
  expect(halfWidth(fair)).toBeLessThan(0.1);
  expect(Math.abs(suggested - 2)).toBeLessThan(0.1);
  expect([result.fit.set, result.fit.misfits, result.imbalance.better]).toEqual([[`options.k=${suggested}`], [], true]);
  const text = pricesAsRules(result, ruleset, 'rules.yaml');
  expect(text).not.toContain('units');
  const after = loadRuleset({ files: [{ name: 'new.yaml', text }, ...ruleset.source.files], overrides: [] });
  expect(costOfForce(after, force(after, '2 twin'))).toBeCloseTo(3 * suggested, 9);
  expect(pricesAsCsv(result)).toContain(`options.k,number,${k},`);
  // The fair prices are on the new scale, where a man still costs 3.
  for (const each of result.prices) expect(Math.abs(each.fair.value - 3)).toBeLessThan(0.15);
});

test('intervals hold the right value, and a number that is right stays as printed', async () => {
  const found = [];
  for (let seed = 1; seed <= 8; seed++)
    found.push((await price(brawl(TWINS), { fit: 'options.k', trials: 600, seed })).fit.numbers[0]);
  expect(found.filter(({ fair }) => fair.low < 2 && fair.high > 2).length).toBeGreaterThanOrEqual(7);
  expect(found.filter(({ suggested }) => suggested === 2).length).toBeGreaterThanOrEqual(7);
});

describe('the numbers of a formula', async () => {
  const ruleset = brawl(`tables: { by_looks: { 0: 1, 1: 1.5, 9: 2 } }
costs: { figure: "by_looks[self.looks] * (3 + 0.1 * self.skill)", step: 0.25 }
units: { man: { cost: formula }, hero: { skill: 1 } }
gear: { plume: { add: { looks: 1 } } }`);
  const result = await price(ruleset, { fit: ['costs', 'tables'], checks: 'scenarios' });
  const numbers = Object.fromEntries(result.fit.numbers.map((number) => [number.name, number]));

  test('are fitted through its rounding: looks are worth nothing, and skill is worth more', () => {
    expectNear(numbers['tables.by_looks.1'].fair, 1);
    expectNear(numbers['tables.by_looks.1'].checks[0], 1);
    expect(numbers['costs.figure#2'].fair.low).toBeGreaterThan(0.4);
    expect(result.imbalance.better).toBe(true);
  });

  test("keep an average list's cost, and those that can't be found are held", () => {
    expect([result.fit.anchored, result.fit.dearer]).toEqual([false, expect.closeTo(1, 1)]);
    expect(numbers['tables.by_looks.9']).toMatchObject({ fair: null, heldFor: [], suggested: 2 });
    expect(numbers['tables.by_looks.0']).toMatchObject({ fair: null, suggested: 1 });
    expect(numbers['tables.by_looks.0'].heldFor).toContain('tables.by_looks.1');
  });
});

test('an expression that leaves out a stat is told so', async () => {
  const ruleset = brawl(`options: { vanity: 1 }
templates: { built: { cost: 3 + options.vanity * self.looks } }
units:
  man: { like: built }
  fop: { like: built, looks: 1 }
  hero: { like: built, skill: 1 }
  duellist: { like: built, skill: 1, looks: 1 }`);
  const result = await price(ruleset, { fit: 'options.vanity' });
  expect(result.fit.misfits.slice(0, 1)).toMatchObject([
    { of: ['man', 'fop', 'hero', 'duellist'], by: 'share', per: { stat: 'skill' } },
  ]);
  expect(result.fit.misfits[0].extra.low).toBeGreaterThan(0.1);
  expect(present(result).findings.join(' ')).toMatch(/With each \+1 in skill, they are worth .* percent more/);
});

test('no suggested number makes a better stat cost less', async () => {
  // The only unit with skill is hopeless for another reason, so the best fit would pay a figure to take skill.
  const hit = 'if D6 + self.skill - (if self is lout then 3 else 0) >= 4: kill target';
  const ruleset = brawl(
    'options: { k: 4 }\ncosts: { figure: 4 + options.k * self.skill }\nunits: { man: {}, lout: { skill: 1 } }',
    { hit, budget: 40 },
  );
  const result = await price(ruleset, { fit: 'options.k' });
  const [{ fair, suggested }] = result.fit.numbers;
  expect(fair.high).toBeLessThan(0);
  expect([suggested, result.fit.turned]).toEqual([0, ['skill']]);
  expect(present(result).findings.join(' ')).toContain('a step in skill would move a cost the opposite way');
});

test('the list search can attack fitted numbers', async () => {
  const { fit, meta } = await price(brawl(TWINS, {}, 'options.k=1'), {
    fit: 'options.k',
    against: 'meta',
    trials: 900,
  });
  expect(Math.abs(fit.numbers[0].suggested - 2)).toBeLessThan(0.2);
  expect(meta.before.best.force).toContain('twin');
});

describe('is refused before anything is played', () => {
  const game = brawl('options: { k: 2, spare: 3 }\nunits: { man: { cost: 2 * options.k }, twin: { cost: 4 } }');
  const idle = { runner: undefined };
  test.each([
    [{ fit: 'options.spare' }, 'No list of the field has a cost that depends on this'],
    [{ fit: 'options.k', pin: 'man=2' }, 'not both'],
    [{ fit: 'options.k', flat: true }, 'not both'],
    [{ pin: 'twin=40' }, 'that of `man` is an expression'],
  ])('%j', async (options, advice) => {
    await expect(study('price', game, options, idle)).rejects.toThrow(advice);
  });

  test('a number that scales every cost alike', async () => {
    const scaled = brawl('options: { k: 2 }\nunits: { man: { cost: options.k }, twin: { cost: 2 * options.k } }');
    await expect(study('price', scaled, { fit: 'options.k' }, idle)).rejects.toThrow('scales all the costs alike');
  });

  test('a game with no costs', async () => {
    await expect(study('price', brawl('units: { man: {} }'), { fit: 'units' }, idle)).rejects.toThrow('no costs');
  });
});
