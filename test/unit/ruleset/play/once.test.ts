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
    stats: { speed: 1, nerve: '2D6' },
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

const HITS = 'let hits = count (self.count * weapon.shots)D6 at 4+';
const MIXED = ['(rifleman, gunner)', 'dummy'];
/** The chances of 0 to 3 hits from their three dice, and of 2D6 being over a number. */
const THREE_DICE = [1, 3, 3, 1].map((ways) => ways / 8);
const over = (need) =>
  [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1].reduce((sum, ways, at) => sum + (at + 2 > need ? ways / 36 : 0), 0);
const ifAny = (chance) => (hits) => (hits > 0 ? chance(hits) : 0);
const EVENS = ifAny(() => over(7));
const WORSE = ifAny((hits) => over(9 - hits));

test.each([
  ['is passed, and nothing else happens', 'if hits > 0 and 2D6 > 7: rout target', EVENS],
  ['has its dice named first', 'let nerve = 2D6\nif nerve > 7 and hits > 0: rout target', EVENS],
  ['holds its guard', 'if 2D6 > 7:\n  if hits > 0: rout target', EVENS],
  ['ends the rule if it is passed', 'if hits = 0: stop\nif 2D6 <= 7: stop\nrout target', EVENS],
  ['is noted', 'if hits > 0 and 2D6 > 7: note broken\nif noted broken: rout target', EVENS],
  ['is kept', 'let fails = false\nif hits > 0: set fails to 2D6 > 7\nif fails: rout target', EVENS],
  ['comes after something else', 'note fired\nif hits > 0 and 2D6 > 7: rout target', EVENS],
  ['adds the hits', 'if hits > 0 and 2D6 + hits > 9: rout target', WORSE],
  ['adds them to a named roll', 'let roll = 2D6\nadd hits to roll\nif hits > 0 and roll > 9: rout target', WORSE],
  ['takes them from its need', 'let need = 9 - hits\nif hits > 0 and 2D6 > need: rout target', WORSE],
  ['lowers its need', 'let need = 9\nsubtract hits from need\nif hits > 0 and 2D6 > need: rout target', WORSE],
  [
    'has a bonus',
    'let more = 0\nif hits >= 2: set more to 2\nif 2D6 + more > 9: rout target',
    (hits) => over(hits < 2 ? 9 : 7),
  ],
  ['has its dice in a stat', 'if hits > 0 and target.nerve > 7: rout target', EVENS],
  ['is in a helper', 'if hits > 0: panic(hits)', WORSE],
  ['reads a counter', 'add hits to target.pins\nif hits > 0 and 2D6 + target.pins > 9: rout target', WORSE],
  ['is easier after more hits', 'if hits > 0 and 2D6 > 6 + hits: rout target', ifAny((hits) => over(6 + hits))],
  ['counts the figures', 'if 2D6 + self.count > 9: rout target', () => over(7)],
  ['takes two hits', 'if hits >= 2 and 2D6 > 7: rout target', (hits) => (hits >= 2 ? over(7) : 0)],
  ['is no more than a threshold', 'add hits to target.pins\nif hits >= 2: rout target', (hits) => Number(hits >= 2)],
  [
    'is one of two ways',
    'if hits = 3: rout target\nif hits > 0 and 2D6 > 7: rout target',
    (hits) => (hits === 3 ? 1 : EVENS(hits)),
  ],
  ['only one weapon causes', 'if weapon.shots = 1 and hits > 0 and 2D6 > 7: rout target', () => over(7) / 2],
])('a test that %s is made once, on the hits of all the weapons', async (_, lines, chance) => {
  const routs = THREE_DICE.reduce((sum, p, hits) => sum + p * chance(hits), 0);
  for (const phase of [{}, { simultaneous: true }]) {
    const ruleset = volleys(`${HITS}\n${lines}`, phase);
    const [a, b] = MIXED;
    expect((await oddsOf(ruleset, a)).losses.target).toBeCloseTo(routs, 12);
    expect((await study('duel', ruleset, { a, b, rounds: 1, distance: 10 })).a.value).toBeCloseTo(routs, 12);
    expectRate(tallyOf(ruleset, a, b, 'hold').a, 4000, routs);
  }
});

test.each([
  ['nobody', {}],
  ['a unit that is not there', { mortar: { weapon: { rule: 'fire', range: 36, pin: 'D3' } } }],
  ['a target that is not there', { fanatic: { nerve: 'D3' } }],
])('a weapon that does not pin undoes no pin, when %s has dice in that stat', async (_, others) => {
  // Neither is a danger at half its range, so their speeds say which rolls first.
  for (const speed of [1, 3]) {
    const ruleset = game({
      weapon_stats: { pin: 0, shots: 1 },
      stats: { speed: 2, nerve: 0 },
      units: {
        rifleman: { weapon: { rule: 'fire', range: 200 } },
        gunner: { speed, weapon: { rule: 'fire', range: 200, shots: 2, pin: 1 } },
        dummy: {},
        ...others,
      },
      rules: {
        fire: `${HITS}\nif hits > 0 and distance < 90 and weapon.pin > target.nerve: rout target\nif hits > 0: push target back 1`,
      },
      phases: [{ shoot: 'fire', by: 'group' }],
      scenario: { rounds: 1 },
    });
    // Either of the gunner's two dice is enough.
    expect((await oddsOf(ruleset, MIXED[0])).losses.target).toBeCloseTo(3 / 4, 12);
    expectRate(tallyOf(ruleset, ...MIXED, 'hold').a, 4000, 3 / 4);
  }
});

test('a graded test has one result, and its log shows only what the rule says', async () => {
  const lines = 'let roll = 2D6 + hits\nif roll > 11: rout target\nelse if roll > 8: add 1 to target.pins, note wavers';
  const ruleset = volleys(`${HITS}\n${lines}`);
  const above = (need) => THREE_DICE.reduce((sum, p, hits) => sum + p * over(need - hits), 0);
  const { outcomes } = await oddsOf(ruleset, MIXED[0]);
  expect(outcomes.map(({ p }) => p.toFixed(9)).sort()).toEqual(
    [above(11), above(8) - above(11), 1 - above(8)].map((p) => p.toFixed(9)).sort(),
  );
  for (const log of logsOf(ruleset, ...MIXED, 'hold', 30)) {
    expect(only(log, 'track').length + only(log, 'remove').length).toBeLessThan(2);
    expect(only(log, 'note')).toHaveLength(only(log, 'track').length);
    for (const { outcomes: all } of only(log, 'roll')) expect(all.length).toBeLessThan(4);
  }
});

test('a weapon that rolls for its number of dice has no more of them for a test that follows', async () => {
  const fire = 'let dice = self.count * weapon.shots * D2\nlet hits = count (dice)D6 at 4+\nrepeat hits: kill target';
  const odds = (lines) => study('odds', volleys(lines), { rule: 'fire', self: MIXED[0], target: '9 dummy' });
  // Three shots have 1.5 dice each, and half of those hit.
  expect((await odds(`${fire}\nif 2D6 + hits > 9: push target back 1`)).losses.target).toBeCloseTo(2.25, 12);
});
