import { expect, test } from 'vitest';
import { duelOf, expectRate, game, logsOf, solved, tallyOf } from '../../support/arena.ts';

const VOLLEYS = [
  'let hits = count (self.count * weapon.shots)D6 at 5+\nrepeat hits:\n  if D6 < target.save: wound target',
  'let dice = pool (self.count * weapon.shots)D6\nlet hits = count dice at 5+\nrepeat count dice showing 6: wound target',
  'let hits = 0\nrepeat self.count * weapon.shots:\n  if D6 >= 5:\n    add 1 to hits\n    if D6 < target.save: wound target',
];
const TESTS = [
  'if hits > 0 and D6 + hits > 6: rout group of target',
  'if hits > 0 and D6 + hits > 4: push target back 6',
  'if hits >= 2: give group of target shaken for 1 round, note shocked',
  'if D6 + hits > 4: push target back 6\nelse: push self back 6, give group of self shaken for 1 round',
  'if hits > 0 and D6 + hits > 4: give group of target shaken for 1 round, note shocked',
];
const PHASES = [{}, { simultaneous: true, acts: 'both' }, { weapons: 'all' }];
const CASES = TESTS.flatMap((lines, row) =>
  VOLLEYS.map((volley, column) => [lines, volley, PHASES[(row + column) % PHASES.length]]),
);
const TRIALS = 4000;

const gun = (shots) => ({ rule: 'fire', range: 14, shots });

const gameOf = (lines, volley, phase) =>
  game({
    stats: { save: 3, wounds: 2 },
    weapon_stats: { shots: 1 },
    statuses: { shaken: { bars: 'shoot' } },
    units: { rifle: { weapon: gun(1) }, gunner: { weapon: gun(2) }, guard: { save: 2, weapon: gun(1) } },
    rules: { fire: `${volley}\n${lines}`, waver: 'if D6 = 1: rout group of self', shock: 'note shocked' },
    phases: [
      { move: 0, by: 'group' },
      { shoot: 'fire', by: 'group', ...phase },
    ],
    turn: { reactions: [{ after: 'event', event: 'shocked', rule: 'waver' }] },
    scenario: { table: [40, 120], rounds: 2 },
  });
const exactly = (ruleset, a, b) => solved({ ...duelOf(ruleset, a, b, 'hold', 10), rounds: 2 });

test.each(CASES)('the board and the duel agree on %j after %j, with %j', (...parts) => {
  const ruleset = gameOf(...parts);
  const forces = ['(rifle, gunner)', '(guard, gunner)'];
  const [exact, tally] = [exactly(ruleset, ...forces), tallyOf(ruleset, ...forces, 'hold', TRIALS)];
  for (const verdict of ['a', 'b', 'bothDead']) expectRate(tally[verdict], TRIALS, exact[verdict], verdict);
  logsOf(ruleset, ...forces, 'hold', 5);
});

test.each(CASES)(
  'three dice do the same from two kinds of weapon as from one, for %j after %j, with %j',
  (...parts) => {
    const ruleset = gameOf(...parts);
    // The target can't fell anybody, and has one die whatever befalls it.
    const winsOf = (force) => exactly(ruleset, `${force} + wounds=20`, 'guard').a;

    expect(winsOf('3 rifle')).toBeGreaterThan(0);
    expect(winsOf('(rifle, gunner)')).toBeCloseTo(winsOf('3 rifle'), 9);
  },
);
