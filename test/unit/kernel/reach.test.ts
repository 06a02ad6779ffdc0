import { describe, expect, it } from 'vitest';
import { expectRate, game, logOf, logsOf, only, tallyOf } from '../../support/arena.ts';
import { randomGame } from '../../support/random/games.ts';

/** Each side stands in one file, so a side's figures are 0.5, 2, 3.5 and 5 from the enemy's first. */
const column = (phase, fight, turn = {}) =>
  game({
    units: { man: {}, page: {}, archer: { weapon: [{ rule: 'shoot', range: 20 }, { rule: 'fight' }] } },
    rules: { fight: `if self.side_size > 1:\n  ${fight}`, shoot: 'if D1000 = 1: kill target' },
    phases: [{ melee: 'fight', ...phase }],
    turn,
    scenario: { gap: 0.5, rounds: 1, deploy: { files: 1, rank_spacing: 1.5 } },
  });
const blowsIn = (log, purpose = 'melee') => only(log, 'roll', { side: 0, purpose }).length;

describe.each([
  [undefined, 1],
  [1.9, 1],
  [2, 2],
  [3.5, 3],
  [99, 4],
])('with a reach of %s, %i of a file of four strike', (reach, strikers) => {
  const trials = 4000;
  const wins = 1 - (5 / 6) ** strikers;

  it('one by one', () => {
    const ruleset = column({ reach }, 'if D6 = 6: kill target');
    expectRate(tallyOf(ruleset, '(4 man)', 'man', 'hold', trials).a, trials, wins);
  });

  it.each(['(4 man)', '(2 man, 2 page)'])('together, as %s', (force) => {
    const ruleset = column({ reach, by: 'group' }, 'repeat self.count: if D6 = 6: kill target');
    expectRate(tallyOf(ruleset, force, 'man', 'hold', trials).a, trials, wins);
  });

  it("and answer in the enemy group's turn", () => {
    const ruleset = column({ reach, acts: 'both' }, 'if D1000 = 1: kill target', { order: 'groups' });
    expect(blowsIn(logOf(ruleset, '(4 man)', 'man', 'hold'))).toBe(2 * strikers);
  });
});

it('only the group that is in contact has reach', () => {
  const ruleset = column({ reach: 99 }, 'if D1000 = 1: kill target');
  expect(blowsIn(logOf(ruleset, '(2 man), (2 man)', 'man', 'hold'))).toBe(2);
});

it('a figure that strikes does not also shoot', () => {
  const ruleset = column({ reach: 2, shoot: 'shoot', weapons: 'all' }, 'if D1000 = 1: kill target');
  const log = logOf(ruleset, '(4 archer)', 'man', 'hold');
  expect([blowsIn(log), blowsIn(log, 'shoot')]).toEqual([2, 2]);
});

it.each([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])('random game %i passes its audit with a reach', (seed) => {
  const { file, tactics } = randomGame(seed, false);
  const phases = file.phases.map((phase) => (phase.melee ? { ...phase, reach: 3 } : phase));
  expect(logsOf(game({ ...file, phases }), '(5 red, chief), 3 blue', '2x (3 blue, red)', tactics, 5)).toHaveLength(5);
});

it('a figure whose `when` gives it no reach shoots instead', () => {
  const ruleset = column(
    { reach: 2, shoot: 'shoot', melee: { rule: 'fight', when: 'self.foes > 0' } },
    'if D1000 = 1: kill target',
  );
  const log = logOf(ruleset, '(4 archer)', 'man', 'hold');
  expect([blowsIn(log), blowsIn(log, 'shoot')]).toEqual([1, 3]);
});

it.each([
  [
    'a club',
    {
      melee: [
        { rule: 'shove', needs_weapon: true },
        { rule: 'slay', needs_weapon: true },
      ],
    },
  ],
  ['a gun of range 2', { melee: 'shove', shoot: 'slay' }],
])('a foe who has been pushed 10 away is safe from %s', (_, uses) => {
  const ruleset = game({
    units: { man: {}, ogre: { weapon: [{ rule: 'shove' }, { rule: 'slay', ...(uses.shoot && { range: 2 }) }] } },
    rules: { shove: 'push target back 10\nif D1000 > 1: wound target by 2', slay: 'wound target' },
    stats: { life: 3 },
    wounds: { stat: 'life' },
    phases: [{ ...uses, weapons: 'all', against: 'each' }],
    scenario: { gap: 0, rounds: 1 },
  });
  expect(tallyOf(ruleset, 'ogre', 'ogre', 'hold', 200).undecided).toBe(200);
});

it('an attack on all in range spares those inside its least range', () => {
  const ruleset = game({
    units: { man: {}, gun: { weapon: { rule: 'fire', range: 30, min_range: 10 } } },
    rules: { fire: 'repeat 2: kill target' },
    phases: [{ shoot: 'fire', by: 'side' }],
    scenario: { gap: 8, rounds: 1, deploy: { files: 1, rank_spacing: 3 } },
  });
  expect(only(logOf(ruleset, 'gun', '2 man', 'hold'), 'remove')).toHaveLength(1);
});
