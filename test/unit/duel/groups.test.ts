import { describe, expect, test } from 'vitest';
import { samplerOf } from '../../../src/duel/sample.ts';
import { randomFrom } from '../../../src/stats/random.ts';
import { duelOf, expectRate, game, solved, VERDICTS } from '../../support/arena.ts';
import { study } from '../../support/game.ts';
import { randomGame } from '../../support/random/games.ts';

const oneRound = (ruleset, a, b) => study('duel', ruleset, { a, b, rounds: 1 });
const chancesOf = (result) => result.survivorChances.b.map(({ value }) => value);
const close = (...numbers) => numbers.map((number) => expect.closeTo(number, 12));

/** Only a `man` strikes. */
const melee = (fight, phase = {}, more = {}) =>
  game({
    stats: { save: 7, life: 1 },
    wounds: { stat: 'life' },
    units: { man: {}, bare: {}, plated: { save: 2 }, ghost: { save: 1 }, ogre: { life: 3 } },
    rules: { fight },
    phases: [{ melee: { rule: 'fight', when: 'self is man' }, ...phase }],
    ...more,
  });
const SAVED = 'if D6 < target.save: wound target';

describe('who takes a hit', () => {
  test('a figure that the attack cannot harm shields nobody', async () => {
    expect(chancesOf(await oneRound(melee(SAVED), '2 man', '(ghost, 2 bare)'))).toEqual(close(0, 1, 0, 0));
  });

  test('spare hits go on down the group, unless the file says `at: figure`', async () => {
    const left = async (phase) =>
      (await oneRound(melee('repeat 3: kill target', phase), 'man', '5 bare')).survivors.b.value;
    expect([await left({}), await left({ at: 'figure' })]).toEqual([2, 4]);
  });

  test('under `casualties: nearest`, any of a group is as likely to be in front', async () => {
    const ruleset = melee(`repeat 2:\n  ${SAVED}`, { casualties: 'nearest' });
    const [twoBare, bareFirst, platedFirst] = [2, 1 + 1 / 6, (1 / 6) * 2 + (5 / 6) * (1 / 6)];
    const { survivors } = await oneRound(ruleset, 'man', '(2 bare, plated)');
    expect(3 - survivors.b.value).toBeCloseTo((twoBare + bareFirst + platedFirst) / 3, 12);
  });
});

describe('simultaneous blows', () => {
  test('at single figures are shared out along the line, and stay where they were aimed', async () => {
    const result = await oneRound(melee('if D6 >= 4: kill target', { simultaneous: true }), '3 man', '2 bare');
    expect(chancesOf(result)).toEqual(close((3 / 4) * (1 / 2), 1 / 2, 1 / 8));
  });

  test('at a group waste no hit, and a wounded figure makes no other the frailer', async () => {
    const ruleset = melee('wound target', { simultaneous: true, at: 'group' });
    const { survivors } = await study('duel', ruleset, {
      a: '4 man',
      b: '3 ogre',
      rounds: 1,
      given: 'b.wounds_left=1',
    });
    expect(survivors.b.value).toBe(1);
  });
});

describe('a push', () => {
  const SHOVE = 'wound target, push target back 2';
  const dealt = async (self, target, phase) =>
    (await study('odds', melee(SHOVE, phase), { rule: 'fight', self, target })).wounds.target;

  test('takes a lone figure out of reach of later blows, but not of simultaneous ones', async () => {
    expect([await dealt('2 man', 'ogre'), await dealt('2 man', 'ogre', { simultaneous: true })]).toEqual([1, 2]);
  });

  test("at one figure of a group doesn't part the groups", async () => {
    expect(await dealt('4 man', '4 ogre')).toBe(4);
  });

  test('that would split a group is owned up to, and one that moves a whole side is not', async () => {
    const warningsOf = async (b) => (await study('duel', melee(SHOVE), { a: 'man', b })).warnings;
    expect(await warningsOf('2 ogre')).toEqual([expect.stringMatching(/pushed out of its group.*`skirmish`/)]);
    expect(await warningsOf('ogre')).toEqual([]);
  });
});

test('a duel owns up to moving more figures than a `limit` allows', async () => {
  const warningsOf = async (a, limit) => {
    const phases = [{ move: 'pace', limit }, { melee: 'fight' }];
    const ruleset = melee('', {}, { rules: { pace: '6', few: '2', fight: SAVED }, phases });
    return (await study('duel', ruleset, { a, b: 'man', distance: 10 })).warnings;
  };
  const owned = [expect.stringContaining('`limit` lets only some')];
  expect(await warningsOf('3 man', { rule: 'few' })).toEqual(owned);
  expect(await warningsOf('2 man', { rule: 'few' })).toEqual([]);
  expect(await warningsOf('3 man', { rule: 'few', counts: 'profile' })).toEqual([]);
});

test('one figure more than the enemy outnumbers one of them, and not all', async () => {
  const ruleset = melee('if target.foes > 1: wound target');
  const { wounds } = await study('odds', ruleset, { rule: 'fight', self: '5 man', target: '4 ogre' });
  expect(wounds.target).toBe(2);
});

test('a group with no leader tests on its commonest figure', async () => {
  const ruleset = game({
    stats: { nerve: 5 },
    units: { man: {}, coward: { nerve: 1 } },
    rules: { rally: 'if D6 > self.nerve: rout self' },
    phases: [{ test: 'rally', by: 'group' }],
  });
  const { losses } = await study('odds', ruleset, { rule: 'rally', self: '(coward, 5 man)' });
  expect(losses.self).toBeCloseTo(1, 12);
});

test('tests and blasts that fall on each of thirty figures are still exact', async () => {
  const ruleset = game({
    units: { man: {}, gun: {} },
    rules: {
      burn: 'if D6 = 6: kill target',
      shell: 'for each enemy in group of target: burn',
      flee: 'if D6 = 1: rout self',
    },
    phases: [
      { shoot: { rule: 'shell', range: 9, when: 'self is gun' } },
      { test: { rule: 'flee', when: 'self is man' } },
    ],
    turn: { order: 'phases' },
  });
  const { method, survivors } = await oneRound(ruleset, 'gun', '30 man');
  expect([method, survivors.b.value]).toEqual(['exact', expect.closeTo(30 * (5 / 6) ** 2, 9)]);
});

describe.each([1, 4, 5, 9, 12])('mixed groups in random game %i', (seed) => {
  const { file } = randomGame(seed, true);
  const terms = (ruleset, a, b) => ({ ...duelOf(ruleset, a, b, 'rush', 3), rounds: 2 });
  const duel = terms(game(file), '(red, chief)', '(red, 2 blue)');

  test('do the same with other names, typed in another order, on the other side', () => {
    const renamed = game({ ...file, units: { zed: file.units.blue, mid: file.units.chief, ace: file.units.red } });
    const [exact, other] = [solved(duel), solved(terms(renamed, '(zed, ace, zed)', '(mid, ace)'))];
    expect([other.b, other.a, other.rounds]).toEqual(close(exact.a, exact.b, exact.rounds));
  });

  test('are played by the sampler as the solver says', () => {
    const [exact, play, dice] = [solved(duel), samplerOf(duel), randomFrom(seed)];
    const verdicts = Array.from({ length: 400 }, () => play(dice).verdict);
    for (const verdict of VERDICTS)
      expectRate(verdicts.filter((each) => each === verdict).length, 400, exact[verdict], verdict);
  });
});
