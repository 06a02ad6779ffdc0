import { expect, test } from 'vitest';
import { onceIn } from '../../../../src/ruleset/play/once.ts';
import { expectRate, game, logsOf, only, tallyOf } from '../../../support/arena.ts';
import { study } from '../../../support/game.ts';

const HELPERS = {
  'breaks(fear)': '2D6 + fear > 9',
  'lands(dice)': 'count (dice)D6 at 4+',
  'panic(fear)': 'if breaks(fear): rout target',
};

/** Only side A has guns. */
const volleys = (fire, phase = {}) =>
  game({
    weapon_stats: { shots: 1 },
    stats: { speed: 1 },
    counters: { pins: 0 },
    units: {
      rifleman: { weapon: { rule: 'fire', range: 36 } },
      gunner: { speed: 2, weapon: { rule: 'fire', range: 36, shots: 2 } },
      dummy: {},
    },
    rules: { fire, ...HELPERS },
    phases: [{ shoot: 'fire', by: 'group', ...phase }],
    scenario: { rounds: 1 },
  });

test.each([
  ['given', 'if count (self.count)D6 at 4+ > 0: rout target'],
  ['given', 'let dice = 2 * self.count\nif lands(dice) > 1: rout target'],
  ['given', 'let hits = count (self.count)D6 at 4+\nif count (hits)D6 at 4+ > 0: rout target'],
  ['given', 'let hits = 0\nrepeat self.count:\n  if D6 > 3: set hits to hits + 1\nif hits > 0: rout target'],
  ['given', 'repeat self.count:\n  if D6 > 3: note hit\nif noted hit: rout target'],
  ['given', 'if D6 > 3: note lucky\nif count (self.count)D6 at 4+ > 0: rout target'],
  ['tested', 'if lands(self.count) > 0:\n  if 2D6 > 7: rout target'],
  ['tested', 'if 2D6 + self.count > 9: rout target'],
  ['tested', 'let nerve = 2D6\nif nerve > 7: rout target'],
  ['tested', 'if breaks(lands(self.count)): rout target'],
  ['tested', 'panic(lands(self.count))'],
  ['tested', 'if lands(2) > 1: rout target'],
  ['tested', 'if 2D6 <= 7: note steady\nelse: rout target'],
  ['tested', 'if 2D6 <= 7: stop\nrout target'],
  ['tested', 'if 2D6 > 7: note broken\nif noted broken: rout target'],
  [undefined, 'repeat self.count:\n  if 2D6 > 11: rout target'],
])('a rout is %s in %j', (kind, fire) => {
  expect(onceIn(volleys(fire).turn.phases[0].shoot[0].rule).get('rout')).toBe(kind);
});

const PIN = 'if count (self.count * weapon.shots)D6 at 4+ > 0: add 1 to target.pins';
const chances = ({ outcomes }) => Object.fromEntries(outcomes.map(({ effects, p }) => [effects.join(), p]));
const oddsOf = (ruleset, self) => study('odds', ruleset, { rule: 'fire', self, target: 'dummy' });

test('a mixed group gives one pin, and two groups give one each', async () => {
  const one = chances(await oddsOf(volleys(PIN), '(rifleman, gunner)'));
  expect(Object.values(one)).toEqual([7 / 8, 1 / 8]);
  const two = chances(await oddsOf(volleys(PIN), '2x (rifleman, gunner)'));
  expect(Object.values(two)).toEqual([49 / 64, 14 / 64, 1 / 64]);
  const pinsIn = (events) => only(events, 'track').length;
  expect(Math.max(...logsOf(volleys(PIN), '(rifleman, gunner)', 'dummy', 'hold', 20).map(pinsIn))).toBe(1);
});

test.each([{}, { simultaneous: true }, { order: 'self.speed' }])(
  'a mixed group causes one test, with %j',
  async (phase) => {
    const ruleset = volleys(`${PIN.replace(': ', ':\n  ')}\n  if D6 > 3: rout target`, phase);
    // Some of three dice hit, and then one test is failed.
    const routs = (7 / 8) * (1 / 2);
    const [a, b] = ['(rifleman, gunner)', 'dummy'];
    expect((await oddsOf(ruleset, a)).losses.target).toBeCloseTo(routs, 12);
    expect((await study('duel', ruleset, { a, b, rounds: 1, distance: 10 })).a.value).toBeCloseTo(routs, 12);
    expect((await study('duel', ruleset, { a, b, rounds: 2, distance: 10 })).a.value).toBeCloseTo(
      1 - (1 - routs) ** 2,
      12,
    );
    expectRate(tallyOf(ruleset, a, b, 'hold').a, 4000, routs);
  },
);
