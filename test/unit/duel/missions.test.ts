import { describe, expect, test } from 'vitest';
import { samplerOf } from '../../../src/duel/sample.ts';
import { randomFrom } from '../../../src/stats/random.ts';
import { duelOf, expectRate, game, tallyOf } from '../../support/arena.ts';
import { study } from '../../support/game.ts';

const shootOut = (shoot, scenario, more = {}) =>
  game({
    units: { man: { cost: 10 } },
    rules: { shoot },
    phases: [{ shoot: { rule: 'shoot', range: 40 } }],
    scenario: { rounds: 100, ...scenario },
    ...more,
  });
const duel = (ruleset, a = 'man', b = 'man', more = {}) => study('duel', ruleset, { a, b, distance: 10, ...more });
const odds = (ruleset, ...given) => study('odds', ruleset, { rule: 'shoot', self: 'man', given });

async function expectWins(ruleset, a, b, chance, more = { tactics: 'hold' }) {
  expect((await duel(ruleset, a, b, more)).a.value).toBeCloseTo(chance, 9);
  expectRate(tallyOf(ruleset, a, b, more.tactics, 2000).a, 2000, chance);
}

const EVENS = 'if D6 > 3: kill target';

describe('a role', () => {
  test('may go first, and only in the first round if initiative is rolled', async () => {
    const scenario = { sides: { raider: {}, guard: { first: true } } };
    await expectWins(shootOut(EVENS, scenario), 'man', 'man', 1 / 3);
    const rolled = shootOut(EVENS, scenario, { turn: { initiative_each_round: true } });
    await expectWins(rolled, 'man', 'man', 1 / 4 + 1 / 8);
    const play = samplerOf(duelOf(rolled, 'man', 'man', 'hold', 10));
    const wins = Array.from({ length: 500 }, (_, trial) => play(randomFrom(trial))).filter(
      ({ verdict }) => verdict === 'a',
    );
    expectRate(wins.length, 500, 3 / 8);
  });

  test('has its own break point', async () => {
    const sides = { raider: { first: true }, guard: { break_points: '1/3' } };
    await expectWins(shootOut('kill target', { sides }), 'man', '3 man', 1);
  });

  test('can be read, and given to `odds`', async () => {
    const ruleset = shootOut('if self is raider and target is guard: kill target', {
      sides: { raider: {}, guard: {} },
    });
    await expectWins(ruleset, 'man', 'man', 1);
    const losses = async (...given) => (await odds(ruleset, ...given)).losses.target;
    expect([await losses(), await losses('self.role=guard'), await losses('target.role=Guard')]).toEqual([1, 0, 1]);
    await expect(losses('self.role=gaurd')).rejects.toThrow('Did you mean `guard`');
    await expect(losses('self.role=guard', 'target.role=guard')).rejects.toThrow('Remove one');
    await expect(duel(ruleset, 'man', 'man', { given: ['a.role=guard'] })).rejects.toThrow('swap');
  });
});

test('`points_lost` is the cost of the fallen', async () => {
  const ruleset = shootOut('if self is raider and target.points_lost < 20: kill target', {
    sides: { raider: {}, guard: {} },
  });
  expect((await duel(ruleset, 'man', '5 man')).survivors.b.value).toBeCloseTo(3, 9);
  expect(tallyOf(ruleset, 'man', '5 man', 'hold', 10).sides[1].dead).toBe(20);
});

test('an option has the value that the scenario sets, or its usual one if that is rolled', async () => {
  const by = (night) => shootOut('if not night: kill target', { options: { night } }, { options: { night: false } });
  expect(await duel(by(true))).toMatchObject({ draw: { value: 1 }, warnings: [] });
  expect(await odds(by(true))).toMatchObject({ losses: { target: 0 }, warnings: [expect.stringContaining('sets it')] });
  const warnings = [expect.stringContaining('usual value')];
  expect(await duel(by('D6 = 6'))).toMatchObject({ draw: { value: 0 }, warnings });
  expect(await odds(by('D6 = 6'))).toMatchObject({ losses: { target: 1 }, warnings });
});

describe('a reaction to a move', () => {
  const watched = (weapon, reaction = {}) =>
    game({
      units: { sentry: { weapon }, runner: {}, rider: {} },
      rules: { snap: 'repeat self.count:\n  if D6 > 3: kill target', fight: 'if self is not sentry: rout target' },
      phases: [{ move: 4, by: 'group' }, { melee: 'fight' }],
      turn: { reactions: [{ after: 'move', rule: 'snap', ...reaction }] },
      scenario: { gap: 10, rounds: 3 },
    });
  const terms = { tactics: 'hold,rush', rounds: 3 };
  const gun = { rule: 'snap', range: 8 };

  test("is a test whose hits fall on the mover's group", async () => {
    // Three moves draw a die each, and two must hit.
    await expectWins(watched(undefined), 'sentry', '2 runner', 1 / 2, terms);
  });

  test('is a shot if weapons name it, which the engaged do not take', async () => {
    await expectWins(watched(gun), 'sentry', '2 runner', 1 / 4, terms);
    await expectWins(watched({ ...gun, range: 3 }), 'sentry', 'runner', 1 / 2, terms);
    const fired = await study('odds', watched(gun), { rule: 'snap', self: '(2 sentry, runner)', target: '3 runner' });
    expect(fired.losses.target).toBe(1);
  });

  test('is not drawn by one that stays, or that lacks its tag', async () => {
    await expectWins(watched(gun), 'sentry', 'runner', 0, { ...terms, tactics: 'hold' });
    await expectWins(watched(gun, { tag: 'rider' }), 'sentry', 'runner', 0, terms);
    await expectWins(watched(gun, { tag: 'rider' }), 'sentry', 'rider', 3 / 4, terms);
  });
});

test('a duel says that it leaves out reserves and scouts', async () => {
  const units = { man: {}, scout: { scouts: 6 }, late: { arrives: { from_round: 2 } } };
  const phases = [{ move: 6 }, { shoot: { rule: 'shoot', range: 40 } }];
  const ruleset = shootOut(EVENS, {}, { units, phases });
  expect((await duel(ruleset, 'scout', 'late')).warnings).toEqual([expect.stringContaining('`arrives` and `scouts`')]);
  expect((await duel(ruleset)).warnings).toEqual([]);
});

test.each([
  ['closes on an enemy', [], 0],
  ['backs away from a shorter gun', [{ rule: 'shoot', range: 5 }], 4],
])('a kiter that %s goes by the range that it has in its own turn', async (_, arms, speed) => {
  const watch = { rule: 'snap', range: 30 };
  const ruleset = game({
    stats: { speed: 6 },
    units: {
      kiter: { weapon: [{ rule: 'shoot', range: 12 }, watch] },
      prey: { speed, weapon: [...arms, watch] },
    },
    rules: { shoot: 'if D6 > (if distance > 11 then 5 else 3): kill target', snap: 'if D6 > 6: kill target' },
    phases: [{ move: 'self.speed' }, { shoot: 'shoot' }],
    turn: { reactions: [{ after: 'move', rule: 'snap', by: 'figure' }] },
    scenario: { table: [40, 80], gap: 15, rounds: 3, sides: { raider: { first: true }, guard: {} } },
  });
  // It stops at 12, and needs a 6. An enemy that walks on is shot at 8, and then at 4 + 6 once it has had its own shot.
  const chance = speed === 0 ? 1 - (5 / 6) ** 3 : 1 / 6 + (5 / 6) * (1 / 2 + (1 / 2) ** 3);
  await expectWins(ruleset, 'kiter', 'prey', chance, { tactics: 'kite,stand', distance: 15, rounds: 3 });
});
