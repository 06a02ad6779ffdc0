import { describe, expect, test } from 'vitest';
import { efficiencyOf } from '../../../src/duel/efficiency.ts';
import { scenarioOf } from '../../../src/ruleset/play/in-play.ts';
import { expectRate, game, logOf, only, tallyOf } from '../../support/arena.ts';
import { force, study } from '../../support/game.ts';

const KILLS = 'repeat self.count * self.blows: kill target';

/** A `dummy` or a `levy` never strikes. */
const battle = (fight, phase = {}, more = {}) =>
  game({
    stats: { blows: 1, life: 1 },
    wounds: { stat: 'life' },
    units: {
      man: {},
      spear: { files: 3 },
      veteran: { files: 3, blows: 2 },
      captain: { blows: 4, tags: 'leader' },
      levy: { files: 2, blows: 0 },
      dummy: { blows: 0 },
      tank: { base: [2, 3] },
    },
    rules: { fight },
    phases: [
      { move: 6, by: 'group' },
      { melee: { rule: 'fight', when: 'self.blows > 0' }, by: 'group', ...phase },
    ],
    scenario: { table: [100, 100], gap: 4, rounds: 1 },
    ...more,
  });

const oddsOf = (ruleset, self, target, ...given) => study('odds', ruleset, { rule: 'fight', self, target, given });

/** For an attack with no dice: `odds`, the duel and the board must all remove this many of 30. */
async function expectKills(ruleset, a, target, kills) {
  const b = `30 ${target}`;
  expect((await oddsOf(ruleset, a, b)).losses.target, 'odds').toBe(kills);
  expect((await study('duel', ruleset, { a, b, rounds: 1 })).survivors.b.value, 'duel').toBeCloseTo(30 - kills, 9);
  expect(tallyOf(ruleset, a, b, 'rush,hold', 20).sides[1].dead, 'board').toBe(20 * kills);
}

describe('a block', () => {
  test('fights with so many ranks, its leader and its best figures in front', async () => {
    const ruleset = battle(KILLS, { ranks: 2 });
    await expectKills(ruleset, '10 spear', 'dummy', 6);
    await expectKills(ruleset, '(8 spear, 2 veteran, captain)', 'dummy', 4 + 2 * 2 + 3);
    await expectKills(ruleset, '10 man', 'dummy', 10);
  });

  test('has full ranks and a width, and any other group is one rank', async () => {
    const ruleset = battle('repeat 4 * self.ranks + self.files + target.files - 2: kill target');
    await expectKills(ruleset, '8 spear', 'levy', 4 * 2 + 3);
    await expectKills(ruleset, '2 spear', 'levy', 4 + 2);
    await expectKills(ruleset, '8 man', 'levy', 4 + 8);
  });

  test('counts only its front rank as foes', async () => {
    await expectKills(battle('repeat self.foes: kill target'), 'man', 'levy', 2);
    await expectKills(battle('repeat target.foes: kill target'), '12 spear', 'levy', 2);
    await expectKills(battle('kill target', { by: 'figure', against: 'each' }), 'man', 'levy', 2);
  });

  test('steps up after losses', async () => {
    const ruleset = battle(
      KILLS.replace('kill', 'wound'),
      { ranks: 1, order: 'self.blows', acts: 'both' },
      { turn: { order: 'phases' } },
    );
    // The captain slays four of nine, and a full rank of three still strikes back.
    const [a, b] = ['captain + life=3', '9 spear'];
    expect((await study('duel', ruleset, { a, b, rounds: 1 })).b.value).toBe(1);
    expect((await study('duel', ruleset, { a: 'captain + life=4', b, rounds: 1 })).b.value).toBe(0);
    expect(tallyOf(ruleset, a, b, 'rush', 20).b).toBe(20);
  });

  test('is weighed by `curve` with its rear ranks idle', () => {
    const units = { spear: { files: 3, group_size: 12 }, dummy: { blows: 0 } };
    const ruleset = battle(KILLS, { ranks: 1 }, { units });
    const [self, target] = ['12 spear', 'dummy'].map((text) => force(ruleset, text)[0][0].profile);
    expect(efficiencyOf(ruleset, scenarioOf(ruleset), self, target)[0].removed).toBe(3 / 12);
  });
});

describe('aspect', () => {
  const ruleset = battle(
    'repeat self.count * (if aspect is rear then 3 else if aspect is flank then 2 else 1): kill target',
  );

  test('is the front, unless `odds` is given another', async () => {
    await expectKills(ruleset, '2 man', 'levy', 2);
    expect(await oddsOf(ruleset, '2 man', '9 levy', 'aspect=flank')).toMatchObject({
      losses: { target: 4 },
      warnings: [],
    });
    expect((await oddsOf(ruleset, '2 man', '9 levy', 'Aspect = Rear')).losses.target).toBe(6);
    expect((await oddsOf(ruleset, '2 man', '9 dummy', 'aspect=rear')).warnings).toEqual([
      expect.stringMatching(/always `front`/),
    ]);
  });

  test('is refused as any other word, and in a duel', async () => {
    await expect(oddsOf(ruleset, 'man', 'levy', 'aspect=side')).rejects.toThrow('must be `front`, `flank` or `rear`');
    await expect(study('duel', ruleset, { a: 'man', b: 'levy', given: ['aspect=flank'] })).rejects.toThrow(
      /face to face/,
    );
  });
});

test("a group's push moves a body whole and once, when all its weapons have struck", async () => {
  const ruleset = battle('repeat self.count * self.blows:\n  kill target\n  push target back 5');
  await expectKills(ruleset, '(man, captain)', 'dummy', 5);
  // With no move to close the gap, there is no second round of blows.
  const duel = await study('duel', ruleset, { a: '(man, captain)', b: '30 dummy', rounds: 2, tactics: 'hold' });
  expect(duel.survivors.b.value).toBeCloseTo(25, 9);
  expect(duel.warnings).toEqual([]);
});

test.each([
  ['(2 coward, hero)', true],
  ['(2 coward, captain)', false],
  ['(coward, captain)', false],
  ['(2 coward, man)', false],
  ['(coward, 2 man)', true],
  ['(2 man, shirker)', false],
])('%s plays the tactic of its leader, or of its commonest profile, or of its side', async (a, advances) => {
  const units = {
    man: {},
    coward: { tactic: 'hold' },
    captain: { tags: 'leader' },
    hero: { tags: 'leader', tactic: 'rush' },
    shirker: { tags: 'leader', tactic: 'hold' },
    dummy: { blows: 0 },
  };
  const ruleset = battle(KILLS, {}, { units });
  const duel = await study('duel', ruleset, { a, b: 'dummy', distance: 4, tactics: 'rush,hold' });
  expect(duel.a.value).toBe(Number(advances));
  expect(only(logOf(ruleset, a, 'dummy', 'rush,hold'), 'move').length > 0).toBe(advances);
});

test("one figure's pool at a body meets the save of its commonest figure", async () => {
  const stats = { blows: 1, life: 1, save: 7 };
  const units = { man: {}, dummy: { blows: 0 }, guard: { blows: 0, save: 4 } };
  const ruleset = battle('repeat count 1D6 below target.save: kill target', { by: 'figure' }, { stats, units });
  const b = '(dummy, 3 guard)';
  expect((await oddsOf(ruleset, 'man', b)).losses.target).toBe(1 / 2);
  expectRate(tallyOf(ruleset, 'man', b, 'rush,hold', 1000).sides[1].dead, 1000, 1 / 2);
});

test('a unit that is pushed out of its melee has no time to shoot as well', async () => {
  const ruleset = game({
    units: { brute: {}, archer: { weapon: { rule: 'shoot', range: 3 } } },
    stats: { speed: 1 },
    rules: { shove: 'repeat self.count: push target back 1', shoot: 'repeat self.count: kill target' },
    phases: [
      { move: 6, by: 'group' },
      { melee: 'shove', shoot: 'shoot', by: 'group', acts: 'both', order: 'self.speed' },
    ],
    turn: { order: 'phases' },
    scenario: { gap: 6, rounds: 1 },
  });
  const [a, b, tactics] = ['brute + speed=2', '2 archer', 'rush,hold'];
  expect((await study('duel', ruleset, { a, b, tactics, distance: 6, rounds: 1 })).b.value).toBe(0);
  expect(tallyOf(ruleset, a, b, tactics, 20).b).toBe(0);
});

test('a block that can turn only so far does not back away', async () => {
  const winsOf = async (pivot) => {
    const ruleset = game({
      counters: { hits: 0 },
      units: { man: {}, archer: { files: 2, weapon: { rule: 'shoot', range: 30 } } },
      rules: { shoot: 'if round = 2: kill target\nelse: add 1 to target.hits', fight: 'if self is man: rout target' },
      phases: [{ move: 6, by: 'group', pivot }, { shoot: 'shoot' }, { melee: 'fight' }],
      turn: { order: 'phases' },
      scenario: { table: [100, 100], gap: 10, rounds: 2 },
    });
    const tactics = 'kite,rush';
    const duel = await study('duel', ruleset, { a: 'archer', b: 'man', tactics, distance: 10, rounds: 2 });
    return [duel.b.value, tallyOf(ruleset, 'archer', 'man', tactics, 20).b / 20];
  };
  expect(await winsOf(90)).toEqual([1, 1]);
  expect(await winsOf(undefined)).toEqual([0, 0]);
});

test('a duel owns up to a `reach` or an `arc` that bears on its units', async () => {
  const warningsOf = async (phase, a) => (await study('duel', battle(KILLS, phase), { a, b: 'dummy' })).warnings;
  expect(await warningsOf({ reach: 1 }, '9 man')).toEqual([expect.stringContaining('`reach`')]);
  expect((await oddsOf(battle(KILLS, { reach: 1 }), '9 man', 'dummy')).warnings).toHaveLength(1);
  expect(await warningsOf({ reach: 1 }, '9 spear')).toEqual([]);
  expect(await warningsOf({ arc: 90 }, 'tank')).toEqual([expect.stringContaining('`arc`')]);
  expect(await warningsOf({ arc: 90 }, '9 man')).toEqual([]);
});
