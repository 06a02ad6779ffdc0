import { expect, test } from 'vitest';
import { present } from '../../../../src/report/catalogue.ts';
import { countersOf } from '../../../../src/report/studies/meta/tables.ts';
import { wilson } from '../../../../src/stats/intervals.ts';
import { brawl, brawlFile } from '../../../support/brawl.ts';
import { gameFrom, study } from '../../../support/game.ts';

const meta = (ruleset, options = {}) => study('meta', ruleset, { tactics: 'rush', trials: 40, ...options });
const said = (result) => present(result).findings.join(' ');
const unitsOf = (count, statsOf) =>
  `units:\n${Array.from({ length: count }, (_, at) => `  u${at + 1}: { cost: 2, ${statsOf(at + 1)} }`).join('\n')}`;
const HALF = { value: 0.5, low: 0.5, high: 0.5 };

// Two figures always have the same chance of killing each other, so every duel is even.
const even = (count) =>
  brawl(
    unitsOf(count, (n) => `skill: ${n + 2}, looks: ${n + 2}`),
    { hit: `if D${(count + 2) ** 2} <= self.skill * target.looks: kill target`, budget: 2 },
  );

test('a perfectly balanced game is not called broken', async () => {
  const result = await meta(even(3), { trials: 600 });
  expect(said(result)).not.toMatch(/No competitive list|Every competitive list|all bring one/);
  expect(said(result)).toContain('about as well');
});

test('with very few trials, what sees play is too close to call', async () => {
  const findings = said(await meta(even(8), { trials: 10 }));
  expect(findings).toContain('too close to call');
  expect(findings).not.toMatch(/No competitive list|Every competitive list|Everything sees play/);
});

test('a small lead among many lists that tie is found', async () => {
  const game = brawl(
    unitsOf(40, (n) => `skill: ${n === 27 ? 38 : 30}, looks: ${n}`),
    { hit: 'if D60 <= self.skill + 0 * target.looks: kill target', budget: 2 },
  );
  const result = await meta(game, { trials: 160, against: 'u1' });
  expect([result.search.exhaustive, result.best.force]).toEqual([true, 'u27']);
  expect(said(result)).toContain('that was found');
  expect(present(result).method).toContain('no figure takes a piece of gear twice');
});

test.each(['alpha', 'zeta'])('lists that fight alike are exactly even, with a faction called %s', async (name) => {
  const units = `units: { man: { cost: 3, factions: ${name} }, orc: { cost: 3.25, factions: beta } }`;
  const { equilibrium, factions, usage, matchUps, exploitability } = await meta(brawl(units, { budget: 10 }));
  expect(equilibrium).toMatchObject([{ force: '3 man', alike: ['3 orc'] }]);
  expect([...factions, ...usage].map(({ share }) => share)).toEqual([0.5, 0.5, 1, 1]);
  expect([...factions.map(({ versus }) => versus), ...matchUps.map(({ win }) => win)]).toEqual([HALF, HALF, HALF]);
  expect(exploitability.value).toBe(0);
});

test('a counter must stand out from all the pairs', () => {
  const pair = (a, wins) => ({ a, b: 'x', win: wilson(wins, 100) });
  const others = Array.from({ length: 20 }, (_, at) => pair(`even ${at}`, 50));
  expect(countersOf({ matchUps: [pair('lucky', 61)] })).toHaveLength(1);
  expect(countersOf({ matchUps: [pair('lucky', 61), ...others] })).toEqual([]);
});

test('free gear that does nothing is not printed, and does not see play', async () => {
  const parts = 'units: { man: { cost: 3 }, hero: { cost: 4, skill: 1 } }\ngear: { plume: { cost: 0 } }';
  const result = await meta(brawl(parts, { budget: 11 }), { trials: 100 });
  expect(JSON.stringify([result.best, result.equilibrium, result.challenger])).not.toContain('plume');
  expect(said(result)).toMatch(/No competitive list takes [^.]*plume/);
});

const men = brawl('units: { man: { cost: 3 } }', { budget: 6 });

test('a list with a tactic of its own is left out of the pool', async () => {
  const { own, warnings } = await meta(men, { trials: 4, pool: '2 man + tactic=hold' });
  expect([own, warnings]).toEqual([[], [expect.stringMatching(/left out of the pool. It sets a tactic/)]]);
});

test("the field's lists don't change the budget", async () => {
  expect((await meta(men, { trials: 4, list: ['5 man'] })).budget).toBe(6);
});

test("in a game with no costs, a tournament's budget is in figures", async () => {
  const cup = 'tournaments: { cup: { budget: 2, entrants: { A: 2 man, B: 3 man } } }';
  const { warnings } = await study('tournament', gameFrom(brawlFile(`units: { man: {} }\n${cup}`)), { trials: 2 });
  expect(warnings.filter((each) => each.includes('budget'))).toEqual([
    'The list of `B` is not legal. The force has 3 figures, over the budget of 2.',
  ]);
});
