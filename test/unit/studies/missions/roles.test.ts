import { describe, expect, test } from 'vitest';
import { present } from '../../../../src/report/catalogue.ts';
import { costOfForce } from '../../../../src/ruleset/forces/cost.ts';
import { faultsOfMakeUp } from '../../../../src/ruleset/forces/legality.ts';
import { postingsOf } from '../../../../src/studies/missions/mix.ts';
import { Sizer } from '../../../../src/studies/missions/sizes.ts';
import { engine, force, study } from '../../../support/game.ts';
import { counting, DOUBLED, shooting, WALKOVER } from './games.ts';

const ENTRANTS = { tournament: 'round-robin', entrants: ['Cheap: 20 cheap', 'Dear: 16 dear'], trials: 20, events: 100 };

describe('where the first role always wins, nothing is better than anything', () => {
  const game = counting({ raid: WALKOVER });

  test('in a matrix, even with an odd number of trials', async () => {
    const { cells } = await study('matrix', game, { trials: 21 });
    expect(cells.map(({ win }) => win.value)).toEqual([0.5, 0.5]);
  });

  test('among kits, or at any ratio of points', async () => {
    const geared = counting({ raid: WALKOVER }, { gear: '{ plume: { cost: 1 } }' });
    const { kits } = await study('loadouts', geared, { unit: 'cheap', trials: 12 });
    const { handicap } = await study('curve', game, { show: 'ratio', trials: 8, field: 'budget=30' });
    const rates = [...kits.map((kit) => kit.equalPoints), ...handicap.points.map(({ win }) => win)];
    expect(rates.map(({ value }) => value)).toEqual(Array(10).fill(0.5));
  });

  test('in a tournament', async () => {
    const { entrants } = await study('tournament', game, ENTRANTS);
    expect(entrants.map(({ strength }) => strength.value)).toEqual([0.5, 0.5]);
  });

  test('in a search, which offers no skirmish to repeat it', async () => {
    const result = await study('meta', game, { budget: 20, trials: 10 });
    expect([result.best.win.value, result.best.versus.value, result.best.flags]).toEqual([0.5, 0.5, []]);
    expect(present(result).method).not.toContain('steelyard skirmish');
  });

  test('but a skirmish gives that role to A, and says so', async () => {
    const result = await study('skirmish', game, { a: 'cheap', b: '9 dear', trials: 10 });
    expect([result.a.value, result.roles]).toEqual([1, { a: 'attacker', b: 'defender' }]);
    const words = present(result).findings.join(' ');
    expect(words).toContain('A plays attacker and B plays defender, and attacker starts');
    expect(words).not.toContain('Going first');
    expect((await study('duel', game, { a: 'cheap', b: 'dear' })).roles).toEqual(result.roles);
    const replayed = await study('replay', game, { a: 'cheap', b: '9 dear' });
    expect(present(replayed).method).toContain('A plays attacker, and B defender.');
  });
});

describe('each role has its share of the points', () => {
  // At equal points the defender would win every battle. With its share, the side with cheaper figures does.
  const game = counting({ siege: DOUBLED });

  test('in a matrix', async () => {
    expect((await study('matrix', game, { trials: 40 })).cells.map(({ win }) => win.value)).toEqual([1, 0]);
  });

  test('in a curve, where a figure breaks even at the cost of its like', async () => {
    const { curves } = await study('curve', game, {
      profiles: ['dear'],
      against: ['cheap'],
      show: 'cost',
      trials: 100,
    });
    expect(curves[0].breakEven.value).toBeCloseTo(4, 1);
  });

  test('in a tournament', async () => {
    const { entrants } = await study('tournament', game, ENTRANTS);
    expect(entrants.map(({ name, strength }) => [name, strength.value])).toEqual([
      ['Cheap', 1],
      ['Dear', 0],
    ]);
  });

  test('in a search', async () => {
    const { best } = await study('meta', game, { against: '4 dear', trials: 10 });
    expect([best.force, best.versus.value]).toEqual(['5 cheap', 1]);
  });

  test('in a skirmish against the field', async () => {
    expect((await study('skirmish', game, { a: '20 cheap', against: 'field', trials: 4 })).forces.b.points).toBe(40);
  });

  test('and its own zone', async () => {
    const sides =
      'sides: { attacker: { zone: [[0, 0], [40, 10]], score: self.side_size }, defender: { zone: [[0, 39], [6, 40]], points: 20%, score: 5 * self.side_size } }';
    const tower = counting({ tower: sides });
    // The defender has room for six, and the attacker brings five times as many.
    expect((await study('matrix', tower, { budget: 90, trials: 40 })).cells[0].win.value).toBeGreaterThan(0.9);
    expect((await study('skirmish', tower, { a: '30 cheap', b: '5 dear', trials: 2 })).a.value).toBe(1);
    await expect(study('skirmish', tower, { a: '5 dear', b: '30 cheap' })).rejects.toThrow('zone of `defender`');
  });
});

describe('a list in a role with other points', () => {
  const more = {
    units: '{ cheap: { cost: 4, group_size: 5 }, dear: { cost: 5 }, hero: { cost: 30 } }',
    lists: '{ budget: 80, limits: [{ of: hero, most: 1 }] }',
  };
  const game = counting({ raid: 'sides: { attacker: { points: 150% }, defender: { points: 60% } }' }, more);

  test.each(['3x (5 cheap), 3 dear', 'hero, 2x (5 cheap), 2 dear', '7 dear'])(
    '%s is legal, and right on average',
    (text) => {
      const [list, postings] = [force(game, text), postingsOf(game.scenarioMix)];
      for (const [side, share] of [1.5, 0.6].entries()) {
        const sizes = new Sizer(game, postings).sizesOf(list, postings[side]);
        const mean = sizes.reduce((sum, size) => sum + size.share * costOfForce(game, size.fighters), 0);
        expect(mean).toBeCloseTo(share * costOfForce(game, list), 9);
        expect(sizes.flatMap(({ fighters }) => faultsOfMakeUp(game, fighters))).toEqual([]);
      }
    },
  );

  test("is warned of if it can't grow, and refused if it can't shrink to the role's budget", async () => {
    const event = { ...ENTRANTS, entrants: ['Lone: hero', 'Band: 6 dear'] };
    expect((await study('tournament', game, event)).warnings.join()).toMatch(/`Lone` should have 150% .* above 100%/);
    const poor = counting({ raid: 'sides: { attacker: {}, defender: { points: 20% } }' }, more);
    await expect(study('tournament', poor, event)).rejects.toThrow(
      /20% of its points as `defender` .* cut down below 100%/,
    );
  });

  test('is refused, with the cause, if no list of the field can grow', async () => {
    const capped = counting({ siege: DOUBLED }, { lists: '{ budget: 20, limits: [{ most: 5 }] }' });
    await expect(study('price', capped, { field: 'budget=20' })).rejects.toThrow(
      /No list of the field could play every role.*200%/,
    );
  });
});

test('if anything that a study may field needs formations, all of its battles have them', async () => {
  const game = counting(
    { open: 'score: 1' },
    { units: '{ cheap: { cost: 4 }, dear: { cost: 5 }, scout: { cost: 5, scouts: 1 } }' },
  );
  const formed = async (name, options) => {
    const seen = new Set();
    const perform = (job) => seen.add(Boolean(job.game.formed)) && engine.runner.perform(job);
    await study(name, game, { trials: 2, ...options }, { runner: { width: 1, perform } });
    return [...seen];
  };
  expect(await formed('matrix', { budget: 10 })).toEqual([true]);
  expect(await formed('meta', { budget: 5 })).toEqual([true]);
  expect(await formed('skirmish', { a: '5 cheap', against: 'field' })).toEqual([true]);
  expect(await formed('tournament', { ...ENTRANTS, entrants: ['cheap', 'dear', 'scout'] })).toEqual([true]);
  expect(await formed('matrix', { profiles: ['cheap', 'dear'], budget: 10 })).toEqual([false]);
  expect(await formed('skirmish', { a: '5 cheap', against: 'field', list: '4 dear' })).toEqual([false]);
});

describe('prices', () => {
  const holds = ({ low, high }, value) => low <= value && value <= high;

  test('of twins are equal however lopsided the roles, which are even at equal points if they are alike', async () => {
    const game = shooting({ raid: 'sides: { attacker: { points: 100% }, defender: { points: 60%, first: true } }' });
    const result = await study('price', game, { trials: 3000, checks: 'none', pin: 'foot=5' });
    const [{ win, even }] = result.roleBalance;
    expect(holds(result.prices[1].fair, 5)).toBe(true);
    expect(win.low).toBeGreaterThan(0.6);
    expect([holds(even, 0.6), even.high - even.low < 0.2]).toEqual([true, true]);
    // The roles part every pair widely, but between twins at one price no list is better than another.
    expect(result.imbalance.suggested.value).toBeLessThan(0.1);
    const words = present(result).findings.join(' ');
    expect(words).toMatch(
      /raid favours attacker, which wins .* even with attacker at .* in place of 100%, against 60% for defender/,
    );
    expect([result.firstByRole, /going first/i.test(words)]).toEqual([true, false]);
  });

  test('show what is worth its cost in only one mission, and that a fortified defender needs fewer points', async () => {
    const game = shooting(
      { open: 'rounds: 50', siege: 'options: { siege: true }, sides: { attacker: {}, defender: {} }' },
      {
        units: '{ foot: { cost: 5 }, twin: { cost: 5 }, sapper: { cost: 6.5 } }',
        rules:
          '{ shoot: "if D12 <= (if siege and self has sapper then 6 else 2) * (if target is defender then 1 else 2): kill target" }',
        scenario_mix: '[open, siege]',
      },
    );
    const result = await study('price', game, { trials: 6000, checks: 'none' });
    // In the siege, the others are too dear beside the sapper.
    expect(result.prices.map(({ onlyIn }) => onlyIn)).toEqual(['open', 'open', 'siege']);
    const [foot, , sapper] = result.prices.map(({ byMission }) => byMission[0].value);
    expect(sapper / foot).toBeCloseTo(1, 1);
    // By Lanchester's square law, half the rate of kills is made up by √2 times the figures.
    expect(result.roleBalance[0].even.value).toBeCloseTo(Math.SQRT2, 0.8);
    expect(present(result).findings.join(' ')).toMatch(
      /siege favours defender.*sapper is worth its cost only in siege/,
    );
  });
});
