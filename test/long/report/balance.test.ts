import { describe, expect, test } from 'vitest';
import { openingOf } from '../../../src/report/catalogue.ts';
import { renderHtml } from '../../../src/report/formats/html.ts';
import { balanceSchema, prepareBalance } from '../../../src/studies/balance/balance.ts';
import { studyIn } from '../../../src/studies/balance/study-in.ts';
import { summarized } from '../../../src/studies/balance/summary.ts';
import { RATIOS } from '../../../src/studies/curve/handicap.ts';
import { factionsOf } from '../../../src/studies/factions/rosters.ts';
import { readField } from '../../../src/studies/field/field.ts';
import { locatorOf, readMixedPlay } from '../../../src/studies/options.ts';
import { NO_STEEPNESS } from '../../../src/studies/price/result.ts';
import { headerOf } from '../../../src/studies/study.ts';
import { brawl } from '../../support/brawl.ts';
import { bundled, engine, study } from '../../support/game.ts';
import { disagreementsIn, statementsOf } from '../../support/statements.ts';
import { wordsShowing } from '../../unit/report/readers.ts';
import { GAMES } from '../conformance-games.ts';

const SEEDS = [1, 2, 3];
/** Smaller than usual, to be quick. */
const BUDGETS = {
  'dark-sector': 600,
  'dbr-kiwi': 120,
  'indian-mutiny': 12,
  javukchari: 40,
  platoon: 250,
  regiments: 400,
  squads: 120,
};
const EQUIPPED = { javukchari: 'elf', warband: 'sellsword', 'yags-war': 'fyrdman + spear', squads: 'brute' };

function report(ruleset, given) {
  const options = balanceSchema.parse(given);
  return prepareBalance(ruleset, options, locatorOf(options))(engine);
}

/** A whole report of a game of units takes over a minute, so this has the studies that judge, in one scenario with no checks. */
describe.each(Object.keys(GAMES))('the report on %s', (name) => {
  const ruleset = bundled(name);
  const budget = BUDGETS[name];
  const [scenario] = ruleset.scenarios.keys();
  const how = { scenario: [scenario] };
  const setting = { ...how, field: budget && `budget=${0.8 * budget}-${1.2 * budget}` };
  const studiesAt = async (seed) => [
    await study('meta', ruleset, { ...how, budget, seed, trials: 12 }),
    ...(factionsOf(ruleset).length > 1
      ? [await study('factions', ruleset, { ...setting, seed, ordinary: true, trials: 40 })]
      : []),
    ...(EQUIPPED[name]
      ? [await study('loadouts', ruleset, { ...setting, seed, unit: EQUIPPED[name], trials: 12 })]
      : []),
  ];
  let priced = null;
  const price = () =>
    study('price', ruleset, { ...setting, checks: 'none', trials: 40 }).catch((error) => {
      if (!error.message.includes(NO_STEEPNESS)) throw error;
      return [];
    });

  test.each(SEEDS)(
    'agrees with itself and opens with one page, at seed %i',
    async (seed) => {
      priced ??= await price();
      const studies = [priced, await studiesAt(seed)].flat().map((result) => ({ result }));
      const options = balanceSchema.parse({ ...setting, seed });
      const whole = await summarized(
        engine,
        {
          ...headerOf(
            'report',
            ruleset,
            studies.flatMap(({ result }) => result.warnings),
          ),
          name,
          totals: { duels: 0, skirmishes: 0 },
          studies,
        },
        readMixedPlay(ruleset, options, locatorOf(options), 1),
        readField(ruleset, options, locatorOf(options)),
        200,
      );
      expect(disagreementsIn(statementsOf(whole), ruleset)).toEqual([]);
      if (seed === SEEDS[0]) expect(wordsShowing(await renderHtml(whole))).toBeLessThanOrEqual(1500);
    },
    300_000,
  );
});

test('a report of so few figures that most ratios of points are rare leaves those out, and agrees with itself', async () => {
  const ruleset = bundled('old-soldiers');
  const whole = await report(ruleset, { effort: 0.1 });
  const { points } = studyIn(whole, 'curve').handicap;
  expect(points.map(({ ratio }) => ratio)).toContain(1);
  expect(points.length).toBeLessThan(RATIOS.length);
  expect(openingOf(whole).method).toContain('`--effort 0.4`');
  expect(disagreementsIn(statementsOf(whole), ruleset)).toEqual([]);
}, 300_000);

test('a game whose lists are nearly all of one size is priced with many battles, as it is with few', async () => {
  const { prices } = await study('price', bundled('old-soldiers'), { checks: 'none', trials: 80_000 });
  const [arrows, guns] = prices.map(({ fair }) => fair.value);
  expect(guns / arrows).toBeGreaterThan(1.5);
  expect(guns / arrows).toBeLessThan(2.2);
}, 300_000);

describe('a whole report on a game with one planted mistake', () => {
  // All three fight alike, so only the cost of the bargain is wrong.
  const ruleset = brawl('units: { man: { cost: 4 }, twin: { cost: 4 }, bargain: { cost: 2.5 } }', { budget: 40 });
  let playing = null;
  const whole = () => (playing ??= report(ruleset, { tactics: 'rush', trials: 6000 }));

  test('puts that cost before any other, and fits gains that come to what is then played', async () => {
    const { summary, studies } = await whole();
    const place = summary.changes.findIndex(({ kind }) => kind === 'cost');
    expect(summary.changes[place]).toMatchObject({ kind: 'cost', costs: [{ name: 'bargain', from: 2.5 }] });
    const { printed } = studies[0].result.imbalance;
    expect(summary.imbalance.high).toBeLessThan(printed.low);
    const gained = summary.changes.reduce((sum, { gain }) => sum + (gain?.value ?? 0), 0);
    expect(gained).toBeGreaterThan(printed.value / 2);
    expect(printed.value - gained).toBeLessThan(summary.imbalance.high + 0.02);
    expect(printed.value - gained).toBeGreaterThan(summary.imbalance.low - 0.02);
    expect(openingOf(await whole()).advice[place].action).toMatch(/^Raise bargain from 2.5 to/);
    expect(disagreementsIn(statementsOf(await whole()), ruleset)).toEqual([]);
  }, 300_000);

  test('finds that the bargain removes most for its cost, and that twins trade alike', async () => {
    const [first, ...twins] = (await whole()).summary.traded;
    expect(first.unit).toBe('bargain');
    expect(first.removed.low).toBeGreaterThan(twins[0].removed.high);
    expect(twins[0].removed.low).toBeLessThan(twins[1].removed.high);
    expect(first.victims.reduce((sum, { points }) => sum + points, 0)).toBeCloseTo(first.removed.value, 9);
  }, 300_000);
});
