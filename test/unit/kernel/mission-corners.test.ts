import { describe, expect, it } from 'vitest';
import { boardFor, game, logsOf, matchUp, only, tallyOf } from '../../support/arena.ts';

const march = { move: 'self.speed', by: 'group' };
const bus = { speed: 7, base: [2, 4], transports: 10, group_size: 1, holds: false };
const removed = (log, unit) => only(log, 'remove', { unit }).length;

it('a role with no score of its own counts its objectives', () => {
  const ruleset = game({
    rules: { fight: 'kill target' },
    phases: [{ melee: 'fight' }],
    scenario: {
      rounds: 1,
      objectives: [{ at: [20, 28], radius: 6 }],
      sides: { raider: { score: '2 * self.objectives' }, guard: {} },
    },
  });
  expect(logsOf(ruleset, '3 man', '3 man', 'hold')[0].at(-1).scores).toEqual([0, 1]);
});

it.each([{}, { order: 1 }])('units pick their targets as they come to shoot, with %j', (more) => {
  const ruleset = game({
    units: { man: { weapon: { rule: 'shoot', range: 60 } }, dummy: {} },
    rules: { shoot: 'repeat self.count: kill target' },
    phases: [
      { move: 0, by: 'group' },
      { shoot: { rule: 'shoot', needs_weapon: true }, by: 'group', ...more },
    ],
    scenario: { rounds: 1 },
  });
  for (const log of logsOf(ruleset, '4x (3 man)', '4x (3 dummy)', 'auto,hold', 5))
    expect(removed(log, 'dummy')).toBe(12);
});

it('a test by the whole side harms nobody who is in reserve', () => {
  const ruleset = game({
    units: { man: {}, para: { arrives: { from_round: 2 } } },
    rules: { cold: 'if round = 1 and self.count > 0: kill self', fight: 'kill target' },
    phases: [{ move: 0, by: 'group' }, { test: 'cold', by: 'side' }, { melee: 'fight' }],
    scenario: { rounds: 2 },
  });
  const [log] = logsOf(ruleset, '5 para', '9 man', 'hold');
  expect([removed(log, 'para'), removed(log, 'man')]).toEqual([0, 1]);
});

it('gear does not split a block whose game moves figure by figure', () => {
  const ruleset = game({
    units: { man: { files: 5 } },
    gear: { flag: {} },
    rules: { fight: 'kill target' },
    phases: [{ move: 0 }, { melee: 'fight' }],
    scenario: { rounds: 1, score: 'self.ranks' },
  });
  expect(logsOf(ruleset, '(9 man, man + flag)', '10 man', 'hold')[0].at(-1).scores).toEqual([2, 2]);
});

describe('riders', () => {
  it('get out of a transport that has stopped to shoot, under a fixed tactic', () => {
    const ruleset = game({
      stats: { speed: 6 },
      units: {
        man: { weapon: { rule: 'shoot', range: 12 } },
        truck: { ...bus, speed: 12, weapon: { rule: 'weak', range: 48 } },
        dummy: {},
      },
      rules: { shoot: 'kill target', weak: 'if D100 = 1: kill target' },
      phases: [march, { shoot: ['shoot', 'weak'].map((rule) => ({ rule, needs_weapon: true })) }],
      scenario: { table: [48, 60], gap: 36, rounds: 10 },
    });
    expect(tallyOf(ruleset, '(10 man), truck', '10 dummy', 'stand,hold', 50).a).toBe(50);
  });

  it('wait for their transport to drive, when groups take turns', () => {
    const ruleset = game({
      stats: { speed: 1 },
      units: { man: {}, bus },
      rules: { fight: 'if D6 = 6: kill target' },
      turn: { order: 'groups' },
      phases: [march, { melee: 'fight' }],
      scenario: {
        table: [48, 80],
        gap: 56,
        rounds: 3,
        objectives: [{ at: [24, 33], radius: 3 }],
        sides: { raider: {}, guard: {} },
      },
    });
    expect(tallyOf(ruleset, '(5 man), bus', 'man', 'rush,hold', 50).a).toBe(50);
  });

  it('react in the battle in which a reaction destroys their transport, and not in the next', () => {
    const ruleset = game({
      stats: { speed: 1 },
      units: { man: {}, bus: { ...bus, speed: 20 }, ogre: { base: 2 }, bomb: { base: 1 } },
      rules: { die: 'kill self', fight: 'if D6 = 6: kill target' },
      phases: [march, { melee: 'fight' }, { test: { rule: 'die', when: 'self is bomb' } }],
      turn: {
        reactions: [
          { after: 'casualty', tag: 'bomb', by: 'every-group', rule: 'die', when: 'self is bus' },
          { after: 'casualty', tag: 'bus', by: 'every-group', rule: 'die', when: 'self is man' },
        ],
      },
      scenario: { table: [48, 80], gap: 56, rounds: 1, sides: { raider: {}, guard: { first: true } } },
    });
    const board = boardFor(ruleset);
    const match = matchUp(ruleset, '(5 man), bus, ogre, bomb', 'ogre', 'stand,hold');
    const losses = [0, 1, 2].map((trial) => only(board.record(match, 1, trial), 'remove').length);
    expect(losses[0]).toBeGreaterThan(2);
    expect(losses).toEqual([losses[0], losses[0], losses[0]]);
  });
});

it('ground that nobody may start in lies between zones to the east and west', () => {
  const sides = {
    raider: {
      zone: [
        [0, 0],
        [15, 40],
      ],
    },
    guard: {
      zone: [
        [25, 0],
        [40, 40],
      ],
    },
  };
  const ruleset = game({
    terrain: { lake: { size: [6, 6], impassable: true } },
    rules: { fight: 'kill target' },
    phases: [{ move: 0, by: 'group' }, { melee: 'fight' }],
    scenario: { rounds: 1, sides, terrain: [{ kinds: 'lake' }] },
  });
  for (const log of logsOf(ruleset, '3 man', '3 man', 'hold', 20)) {
    const [{ left }] = only(log, 'terrain');
    expect(left).toBeGreaterThanOrEqual(15);
    expect(left).toBeLessThanOrEqual(19);
  }
});
