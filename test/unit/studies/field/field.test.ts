import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sourceOf } from '../../../../src/base/problems.ts';
import { roomOf } from '../../../../src/engine/deployment.ts';
import { installedPath } from '../../../../src/engine/installation.ts';
import { isLeader, sizeOfForce, sizeOfGroup } from '../../../../src/ruleset/forces/force.ts';
import { faultsOfForce } from '../../../../src/ruleset/forces/legality.ts';
import { scenarioOf } from '../../../../src/ruleset/play/in-play.ts';
import { randomFrom } from '../../../../src/stats/random.ts';
import { plainProfiles, pointsOf } from '../../../../src/studies/armies/budget.ts';
import { profileRangeOf, readField } from '../../../../src/studies/field/field.ts';
import { canAppear, Kits } from '../../../../src/studies/field/kits.ts';
import { listsOf } from '../../../../src/studies/field/rates.ts';
import { brawl } from '../../../support/brawl.ts';
import { game } from '../../../support/faults.ts';
import { bundled, study } from '../../../support/game.ts';

function draw(ruleset, length, field = undefined) {
  const read = readField(ruleset, { field }, (key) => sourceOf(key, field));
  const lists = listsOf({ ruleset, scenario: scenarioOf(ruleset), seed: 1 }, read, 0);
  return Array.from({ length }, () =>
    lists.insist((budget) => {
      const list = lists.draw(budget);
      return list && { list, budget };
    }),
  );
}

const profilesOf = (list) => [...new Set(list.flat().map(({ profile }) => profile))];
const shareOf = (items, holds) => items.filter(holds).length / items.length;
const countOf = (bodies, tag) => sizeOfGroup(bodies.filter(({ profile }) => profile.tags.has(tag)));

describe.each(readdirSync(installedPath('rulesets')).map((name) => name.replace('.yaml', '')))('%s', (name) => {
  const ruleset = bundled(name);
  const scenario = scenarioOf(ruleset);
  const drawn = draw(ruleset, 600);

  test('has lists that are legal, within 3% of their budget, and fit the table', () => {
    expect(drawn.flatMap(({ list }) => faultsOfForce(ruleset, list))).toEqual([]);
    const errors = drawn.map(({ list, budget }) => Math.abs(pointsOf(ruleset, list) / budget - 1));
    expect(Math.max(...errors)).toBeLessThan(0.030001);
    expect(Math.max(...drawn.map(({ list }) => sizeOfForce(list)))).toBeLessThanOrEqual(roomOf(scenario));
  });

  test('has no more profiles a list than it says, not counting the bearers of limited gear or the leaders of bodies', () => {
    const limited = ruleset.lists.limits.filter(({ within }) => within === 'group').map(({ of }) => of);
    const isCommon = ({ tags }) => !limited.some((tag) => tags.has(tag));
    const kindOf = ({ unit, gear }) => [unit, ...gear.filter(isCommon)].map(({ key }) => key).join();
    const most = profileRangeOf(
      ruleset,
      readField(ruleset, {}, () => undefined),
    )[1];
    for (const { list } of drawn) {
      const troops =
        ruleset.turn.coherency === undefined ? profilesOf(list) : profilesOf(list).filter((each) => !isLeader(each));
      expect(new Set(troops.map(kindOf)).size).toBeLessThanOrEqual(most);
    }
  });

  test('fields every unit, and all gear that one of them may take', () => {
    const kits = new Kits(ruleset, scenario);
    const units = plainProfiles(ruleset).filter(({ unit }) => canAppear(unit, scenario));
    const gear = units.flatMap((unit) =>
      kits.slots.flatMap((slot) => kits.additions(unit, slot).map(([each]) => each)),
    );
    const seen = new Set(drawn.flatMap(({ list }) => profilesOf(list).flatMap(({ unit, gear }) => [unit, ...gear])));
    const missing = [...units.map(({ unit }) => unit), ...gear].filter((part) => !seen.has(part));
    expect(missing.map((part) => part.name)).toEqual([]);
  });
});

test.each([
  [undefined, { hand: 0.5, armour: 0.5, missile: 0.5 }],
  ['armed, missile=20%', { hand: 0.8, armour: 0.8, missile: 0.2 }],
  ['gear=0, hand=1', { hand: 1, armour: 0, missile: 0 }],
])('the field %s fills slots about as often as it says', (field, rates) => {
  const profiles = draw(bundled('javukchari'), 1_500, field).flatMap(({ list }) => profilesOf(list));
  for (const [slot, rate] of Object.entries(rates)) {
    const filled = shareOf(profiles, ({ gear }) => gear.some(({ slots }) => slots.includes(slot)));
    expect(Math.abs(filled - rate), slot).toBeLessThan(0.05);
  }
});

describe('a list has as many profiles as an army of its size has units', () => {
  const rangeOf = (ruleset, field = undefined) =>
    profileRangeOf(
      ruleset,
      readField(ruleset, { field }, (key) => sourceOf(key, field)),
    );
  const roster = (more) =>
    brawl(`units: { ${Array.from({ length: 9 }, (_, at) => `u${at}: { cost: 10${more} }`).join(', ')} }`, {
      budget: 200,
    });

  test.each([
    ['', undefined, [1, 3]],
    ['', 'budget=800', [4, 8]],
    ['', 'budget=800, mixed', [6, 10]],
    ['', 'budget=800, profiles=2', [2, 2]],
    ['', 'budget=5000', [5, 9]],
    [', group_size: 4', undefined, [3, 5]],
    [', group_size: 4', 'large', [4, 7]],
    [', group_size: 4', 'small', [1, 3]],
  ])('with figures at 10 points%s, in the field %s', (more, field, range) => {
    expect(rangeOf(roster(more), field)).toEqual(range);
  });

  test('so that in a large game of loose figures, an army is seldom mostly one thing', () => {
    const ruleset = bundled('dbr-kiwi');
    const isLopsided = ({ list }) =>
      profilesOf(list).some(
        (profile) =>
          3 * pointsOf(ruleset, [list.flat().filter((body) => body.profile === profile)]) > 2 * pointsOf(ruleset, list),
      );
    expect(shareOf(draw(ruleset, 200), isLopsided)).toBeLessThan(0.25);
  });
});

test('sergeants join squads, and a squad with a heavy weapon has one for every five figures', () => {
  const groups = draw(bundled('squads'), 400).flatMap(({ list }) => list);
  const [led, armed] = ['sergeant', 'heavy'].map((tag) => groups.filter((group) => countOf(group, tag) > 0));
  expect(Math.min(led.length, armed.length)).toBeGreaterThan(20);
  expect(shareOf(led, (group) => sizeOfGroup(group) > 1)).toBeGreaterThan(0.9);
  // A sergeant who joins nine makes room for a second.
  const allowed = (group) => Math.floor((sizeOfGroup(group) - countOf(group, 'sergeant')) / 5);
  expect(shareOf(armed, (group) => countOf(group, 'heavy') === allowed(group))).toBe(1);
});

const army = (units, limits = '') =>
  game(`units: ${units}
lists: { budget: 100, limits: [${limits}] }
rules: { hit: kill target }
turn: { phases: [move: 6, melee: hit] }
scenarios: { open: { table: [48, 24], gap: 4 } }`);

test.each([
  ['{ of: chief, least: 1, most: 1 }', () => 1],
  ['{ of: chief, least: 4 }', () => 4],
  ['{ of: chief, least: 1, per: 5 }', (figures) => Math.floor(figures / 5)],
])('the limit %s is met, and the other units still appear', (limit, least) => {
  const drawn = draw(army('{ man: { cost: 3 }, orc: { cost: 4 }, chief: { cost: 7 } }', limit), 200);
  expect(shareOf(drawn, ({ list }) => countOf(list.flat(), 'chief') >= least(sizeOfForce(list)))).toBe(1);
  for (const unit of ['man', 'orc'])
    expect(shareOf(drawn, ({ list }) => countOf(list.flat(), unit) > 0)).toBeGreaterThan(0.3);
});

test('a unit that comes only in fives is not crowded out by one that comes singly', () => {
  const drawn = draw(army('{ man: { cost: 3 }, rank: { cost: 3, group_size: 5 } }'), 600);
  const [men, ranks] = ['man', 'rank'].map((unit) => shareOf(drawn, ({ list }) => countOf(list.flat(), unit) > 0));
  // Fives alone come within 3% of only two budgets in five, which by itself would make this about 0.75.
  expect(ranks / men).toBeGreaterThan(0.65);
});

const SLOTLESS = `units: { man: { cost: 10 } }
gear: { charm: { cost: 1 }, boots: { cost: 1 } }
lists: { limits: [{ of: charm, most: 1 }] }
rules: { fight: "if D6 >= 4: kill target" }
turn: { phases: [move: 6, melee: fight] }`;

test('one piece of gear with no slot says nothing of whether a figure has another', () => {
  const ruleset = game(SLOTLESS);
  const [kits, field] = [new Kits(ruleset, scenarioOf(ruleset)), readField(ruleset, {}, (key) => sourceOf(key, ''))];
  const [[man], random] = [plainProfiles(ruleset), randomFrom(1)];
  const drawn = Array.from({ length: 20_000 }, () => kits.draw(man, undefined, field, random));
  const having = (...tags) => shareOf(drawn, (profile) => tags.every((tag) => profile.tags.has(tag)));
  expect([having('charm'), having('boots'), having('charm', 'boots')]).toEqual(
    [1 / 4, 1 / 4, 1 / 16].map((share) => expect.closeTo(share, 1.7)),
  );
});

test.each([
  ['skirmish', { a: '3 man', against: 'field' }],
  ['loadouts', { unit: 'man' }],
  ['curve', { show: 'ratio' }],
  ['meta', {}],
])('%s warns of an illegal list in its field', async (name, options) => {
  const { warnings } = await study(name, game(SLOTLESS), { ...options, list: ['3 man + charm'], trials: 10 });
  expect(warnings.join()).toContain("The field's list `3 man + charm` is not legal. The force has 3 `charm`");
});
