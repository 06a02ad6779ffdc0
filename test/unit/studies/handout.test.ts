import { expect, test } from 'vitest';
import { present } from '../../../src/report/catalogue.ts';
import { file } from '../../support/faults.ts';
import { bundled, gameFrom, study } from '../../support/game.ts';

const GAME = file(`stats: { save: 4+ }
templates: { foot: { save: 5+ } }
units:
  guard: { like: foot, cost: 3, group_cost: 10, group_size: [5, 10], factions: Town Watch, note: Stout. }
  ogre: { cost: 20, group_size: 1, factions: wild }
gear:
  mail: { cost: self.cost * 0.5, add: { save: -1 } }
  banner: { group_cost: 7, only: guard }
rules: { hit: "D6 >= self.save" }`);

test('a card has the costs that the rules charge, and only the gear that its unit may take', async () => {
  const { units, gear } = await study('handout', gameFrom(GAME), {});
  expect(units).toMatchObject([
    {
      factions: ['Town Watch'],
      points: 25,
      cost: '25 for 5, and 3 for each more',
      stats: [{ value: '5+' }],
      note: 'Stout.',
    },
    { cost: '20', options: [{ name: 'mail', value: '10' }] },
  ]);
  expect(units[0].options.map(({ value }) => value)).toEqual(['1.5 each', '7 a group']);
  expect(gear[0]).toMatchObject({ cost: 'by unit', effect: 'save needs 1 less' });
});

test("a force's cards have its gear applied", async () => {
  const [list] = (await study('handout', gameFrom(GAME), { lists: ['Gate: 6 guard + mail'] })).lists;
  expect(list).toMatchObject({
    name: 'Gate',
    points: 10 + 6 * 4.5,
    cards: [{ stats: [{ value: '4+' }], keywords: ['mail'] }],
  });
});

test.each([
  ['group_cost: 7', '7 a group'],
  ['cost: 2, group_cost: 5 + self.count', '2, and 5 + self.count a group'],
])('gear that no unit may buy still shows its cost: %s', async (costs, shown) => {
  const text = GAME.replace('group_cost: 7, only: guard', `${costs}, only: guard`).replace(
    'note:',
    'carries: banner, note:',
  );
  const { gear } = await study('handout', gameFrom(text), {});
  expect(gear.find(({ name }) => name === 'banner').cost).toBe(shown);
});

test('a change to a template shows in its units, and a change of price is told once', async () => {
  const ruleset = gameFrom(GAME, 'templates.foot.save=3+', 'gear.banner.group_cost=9', 'rules.hit=D6 > self.save');
  const result = await study('changes', ruleset, { lists: ['5 guard + banner'] });
  expect(result.changes.map(({ name, what, before, after }) => [name, what, before, after])).toEqual([
    ['guard', 'save', '5+', '3+'],
    ['banner', 'cost', '7 a group', '9 a group'],
    ['rules', 'hit', 'D6 >= self.save', 'D6 > self.save'],
  ]);
  expect(result.lists).toMatchObject([{ before: 32, after: 34 }]);
  expect(present(result).findings[0]).toBe('Dearer: banner.');
});

test('a file is compared with the one that it extends', async () => {
  const text =
    'extends: javukchari\nunits: { orc: null, goblin: { cost: 4, move: 2, might: 1, factions: evil }, elf: null }';
  const { changes } = await study('changes', gameFrom(text), {});
  expect(changes.map(({ name, kind }) => `${name} ${kind}`)).toEqual(['goblin renamed', 'elf removed']);
  await expect(study('changes', bundled('javukchari'), {})).rejects.toThrow('nothing to compare');
});

const changesIn = async (text, ...overrides) =>
  (await study('changes', gameFrom(text, ...overrides), {})).changes.map(
    ({ name, what, after }) => `${name}: ${what}: ${after}`,
  );

test("a change in some gear's price doesn't hide a change in who may take it", async () => {
  const text = GAME.replace('group_size: 1,', 'group_size: [5, 10],').replace(', only: guard', '');
  expect(await changesIn(text, 'gear.banner.group_cost=9', 'units.guard.gear=[mail]')).toEqual([
    'guard: may take banner: ',
    'banner: cost: 9 a group',
  ]);
});

test('a weapon in a list that changes its rule is told of', async () => {
  const text = file(`units: { tank: { cost: 9 } }
gear: { turret: { cost: 1, weapon: [{ name: gun, rule: shot, range: 9 }] } }
rules: { shot: "if D6 > 3: wound target", shell: "if D6 > 2: wound target" }`);
  expect(await changesIn(text, 'gear.turret.weapon=[{ name: gun, rule: shell, range: 9 }]')).toEqual([
    'turret: gun: rule: shell',
  ]);
});
