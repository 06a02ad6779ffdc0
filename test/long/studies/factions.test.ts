import { describe, expect, test } from 'vitest';
import { present } from '../../../src/report/catalogue.ts';
import { culpritsOf } from '../../../src/report/studies/factions/findings.ts';
import { randomFrom } from '../../../src/stats/random.ts';
import { planFactions } from '../../../src/studies/factions/plan.ts';
import { locatorOf } from '../../../src/studies/options.ts';
import { bundled, study } from '../../support/game.ts';
import { counting, FEW, MANY, WALKOVER } from '../../unit/studies/missions/games.ts';

const UNITS = '{ cheap: { cost: 4, factions: many }, dear: { cost: 5, factions: few } }';
const game = (scenarios, units = UNITS) => counting(scenarios, { units });
const cellIn = ({ cells }, a, b) => cells.find((cell) => cell.a === a && cell.b === b);
const ask = (ruleset, options = {}) => study('factions', ruleset, { ordinary: true, trials: 200, ...options });

describe('where the side with more figures wins', () => {
  test('the handicap is the ratio of the costs, and the cheap unit is to blame', async () => {
    const result = await ask(game({ count: MANY }), { trials: 600 });
    const { win, even } = cellIn(result, 'few', 'many');
    expect(win.value).toBe(0);
    expect(even.value).toBeCloseTo(5 / 4, 1);
    expect(cellIn(result, 'many', 'few').even.value * even.value).toBeCloseTo(1, 9);
    const [few, many] = result.factions.map(({ budget }) => budget.value);
    expect([few / many, few * many]).toEqual([expect.closeTo(even.value, 9), expect.closeTo(1, 9)]);
    expect(present(result).findings[0]).toMatch(/many beats few in all .* give few 12\d/);
  });

  test('the handicap of best lists is a ratio of points, whatever sizes they were given in', async () => {
    const options = { ordinary: undefined, best: ['20 dear', '15 cheap'], budget: 100, trials: 400 };
    const { best, warnings } = await ask(game({ count: MANY }), options);
    expect(cellIn(best, 'few', 'many').even.value).toBeCloseTo(5 / 4, 1);
    expect(best.factions[0].budget.value / best.factions[1].budget.value).toBeCloseTo(5 / 4, 1);
    expect(warnings.join()).toContain('`few` has 100, `many` has 60');
  });

  test('each scenario and role has its own rate', async () => {
    const result = await ask(game({ up: MANY, down: FEW, raid: WALKOVER }), { scenario: 'up, down, raid' });
    const [up, down, raid] = cellIn(result, 'few', 'many').byMission;
    expect([up, down, raid].map(({ win }) => win.value)).toEqual([0, 1, 0.5]);
    for (const { roles } of [raid, cellIn(result, 'many', 'few').byMission[2]])
      expect(roles.map(({ role, win }) => `${role} ${win.value}`)).toEqual(['attacker 1', 'defender 0']);
  });

  test('the best lists leave out the unit that drags the ordinary ones down', async () => {
    const units = '{ foot: { cost: 4 }, lemon: { cost: 8, factions: cursed }, twin: { cost: 4, factions: plain } }';
    const result = await ask(game({ count: MANY }, units), { ordinary: undefined, budget: 40, trials: 300 });
    expect(cellIn(result, 'cursed', 'plain').win.high).toBeLessThan(0.3);
    expect(culpritsOf(result).find(({ faction }) => faction === 'cursed')).toMatchObject({ name: 'lemon', real: true });
    expect(result.best.lists[0].force).toBe('10 foot');
    expect(cellIn(result.best, 'cursed', 'plain').win.value).toBe(0.5);
  });
});

test("a faction's lists take a shared unit no more often than one of its own", () => {
  const { rosters } = planFactions(bundled('javukchari'), { ordinary: true }, locatorOf({}));
  const { lists } = rosters[0].drawer(randomFrom(1));
  const drawn = Array.from({ length: 300 }, () => lists.next().flatMap((group) => group[0].profile.unit.name));
  const shareOf = (unit) => drawn.filter((names) => names.includes(unit)).length / drawn.length;
  expect([rosters[0].name, shareOf('elf')]).toEqual(['evil', 0]);
  expect(Math.abs(shareOf('man') - shareOf('orc'))).toBeLessThan(0.15);
});

test.each([
  ['{ one: { cost: 4 } }', {}, /has no factions\. Say whose/],
  [UNITS, { list: ['20 cheap'] }, /`few` can't be played\. It can field none/],
  [UNITS, { ordinary: undefined, best: ['cheap, dear'] }, /No one faction can field/],
  [UNITS, { ordinary: undefined, best: ['cheap', '2 cheap'] }, /`many` has a best list already/],
])('refuses %s with %o', async (units, options, message) => {
  await expect(ask(game({ count: MANY }, units), options)).rejects.toThrow(message);
});
