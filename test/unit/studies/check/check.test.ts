import { describe, expect, test } from 'vitest';
import { bundledNames, findDocument } from '../../../../src/library/node/files.ts';
import { checkFile } from '../../../../src/studies/check/check.ts';
import { file } from '../../../support/faults.ts';
import { findRuleFile } from '../../../support/game.ts';

const PARTS = {
  stats: '{ skill: 4, armour: 0 }',
  units: '{ guard: { cost: 4 }, knight: { cost: 6, armour: 1 } }',
  rules: '{ fight: "if D6 >= self.skill + target.armour: kill target" }',
  turn: '{ phases: [{ move: 6 }, { melee: fight }] }',
};
const checked = (text) => checkFile({ name: 'rules.yaml', text }, findRuleFile);
const check = (changes = {}) =>
  checked(
    file(
      Object.entries({ ...PARTS, ...changes })
        .map(([key, value]) => `${key}: ${value}`)
        .join('\n'),
    ),
  );
const third = (unit) => ({ units: PARTS.units.replace(/ }$/, `, odd: ${unit} }`) });
const fight = (rule) => ({ rules: `{ fight: "${rule}" }` });
const BOW = {
  rules: PARTS.rules.replace(/ }$/, ', shoot: "if D6 >= 4: kill target" }'),
  turn: '{ phases: [{ move: 6 }, { shoot: shoot, melee: fight }] }',
  gear: '{ bow: { cost: 1, weapon: { rule: shoot, range: 12 } } }',
};

test.each(bundledNames('rulesets'))('%s raises no alarm', (name) => {
  const { errors, warnings } = checkFile(findDocument('rulesets', name), findRuleFile);
  expect([errors, warnings]).toEqual([[], []]);
});

describe('warns', () => {
  const many = [1, 2, 3, 4].map((n) => `u${n}: { cost: ${n + 3}, armour: ${n} }`).join(', ');
  test.each([
    ['No rule reads `fight`', { stats: '{ skill: 4, armour: 0, fight: 1 }' }],
    ['No rule reads `skill`', { weapon_stats: '{ skill: 1 }' }],
    ['The `range` of `odd` does nothing in a melee', third('{ cost: 5, weapon: { rule: fight, range: 2 } }')],
    ['`hat` has no effect', { gear: '{ hat: { cost: 1, add: { armour: 0 } } }' }],
    ['No unit may take `hat`', { gear: '{ hat: { add: { armour: 1 }, excludes: [guard, knight] } }' }],
    ['`odd` can never hurt', third('{ cost: 1, skill: 7 }')],
    ['`odd` can never hurt', { ...BOW, ...third('{ cost: 1, skill: 7, gear: [] }') }],
    ['Nothing can ever hurt `odd`', third('{ cost: 9, armour: 3 }')],
    ['`odd` is the same as `guard`', third('{ cost: 5 }')],
    ['`odd` costs nothing', third('{ skill: 3 }')],
    ["can't be priced", { lists: '{ limits: [{ of: guard, least: 400 }] }' }],
    ['Nothing uses `spare`', { tables: '{ spare: [1, 2] }' }],
    ['Nothing uses `spare`', { rules: PARTS.rules.replace(/ }$/, ', spare: kill target }') }],
    [
      '`odd` has `armour` 44',
      {
        units: `{ ${many}, odd: { cost: 5, armour: 44 } }`,
        ...fight('if D6 >= min(6, self.skill + target.armour): kill target'),
      },
    ],
  ])('%s', (warning, changes) => {
    expect(check(changes)).toMatchObject({ errors: [], warnings: [expect.stringContaining(warning)] });
  });
});

describe('is silent about', () => {
  const weak = third('{ cost: 1, skill: 7 }');
  const need = 'D6 >= self.skill + target.armour';
  test.each([
    ['a unit that can buy a weapon', { ...BOW, ...weak }],
    ['a leader', third('{ cost: 1, skill: 7, tags: leader }')],
    ['a unit that hurts only by charging', { ...weak, ...fight(`if ${need} or self.charged: kill target`) }],
    ['a unit that hurts only in one round', { ...weak, ...fight(`if ${need} or round = 7: kill target`) }],
    ['a unit that hurts only when attacked', { ...weak, ...fight(`if ${need}: kill target\\nelse: kill self`) }],
    ['gear that a rule asks for', { gear: '{ hat: {} }', ...fight(`if ${need} or self has hat: kill target`) }],
    [
      'a stat behind an option that is off',
      {
        stats: '{ skill: 4, armour: 0, luck: 1 }',
        options: '{ lucky: false }',
        ...fight(`if ${need} + (if lucky then self.luck else 0): kill target`),
      },
    ],
  ])('%s', (_, changes) => {
    expect(check(changes)).toMatchObject({ errors: [], warnings: [] });
  });
});

describe('finds before play', () => {
  const table = {
    tables: '{ need: { 0: 3, 1: 4 } }',
    ...fight('if D6 + self.skill > 4 + need[target.armour]: kill target'),
  };
  const banded = {
    ...BOW,
    tables: '{ need: [3, 4] }',
    rules: BOW.rules.replace('>= 4', '>= need[band]'),
    gear: '{ bow: { weapon: { rule: shoot, ranges: [6, 12, 18] } } }',
  };
  test.each([
    [/no row for `2`.*`knight \+ mail`/, { ...table, gear: '{ mail: { add: { armour: 1 } } }' }],
    [/no row for `3`.*`guard \+ bow`/, banded],
    [/wounds of `guard`/, { wounds: '{ stat: armour }' }],
    [/`odd` cost -1/, third('{ cost: 3 - self.skill }')],
  ])('%s', (message, changes) => {
    expect(check(changes).errors).toEqual([{ message: expect.stringMatching(message), place: expect.any(Object) }]);
  });

  test('but not a look-up that `when` rules out', () => {
    const turn = BOW.turn.replace('shoot: shoot', 'shoot: { rule: shoot, when: distance <= 12 }');
    expect(check({ ...banded, turn }).errors).toEqual([]);
  });
});

test('in a game too large to try whole, one piece of gear still saves a unit from being called harmless', () => {
  const some = (count, entry) => Array.from({ length: count }, (_, n) => entry(n)).join(', ');
  const { tried, warnings } = check({
    ...BOW,
    units: `{ ${some(60, (n) => `u${n}: { cost: 4 }`)}, a: { cost: 1, skill: 7 }, b: { cost: 1, skill: 7 }, odd: { cost: 1, skill: 7, gear: [hat] } }`,
    gear: BOW.gear.replace(/ }$/, `, ${some(50, (n) => `g${n}: { slot: hat, add: { armour: 1 } }`)} }`),
  });
  expect([tried, warnings]).toEqual(['sample', [expect.stringContaining('`odd` can never hurt')]]);
});

test('shows stats after defaults and templates, and costs worked out', () => {
  const { units, gear } = check({
    templates: '{ heavy: { armour: 1 } }',
    units: '{ __proto__: { like: heavy, cost: 2 * self.skill } }',
    gear: '{ mail: { cost: self.cost, add: { armour: D3 } } }',
  });
  expect(units).toMatchObject([{ name: '__proto__', cost: 8, stats: [{ value: 4 }, { value: 1 }], tags: ['heavy'] }]);
  expect(gear).toMatchObject([{ cost: 'self.cost', add: [{ name: 'armour', value: 'D3' }] }]);
});

test('lists all the errors of a rule file, or of an experiment, at once', () => {
  expect(check({ ...third('{ skil: 3 }'), ...fight('if D6 > target.armor: kill target') }).errors).toHaveLength(2);
  const result = checked(file('rules: javukchari\nstudies: [{ study: duel, a: mann, b: orc }, { study: fly }]'));
  expect([result.kind, result.errors.length, result.units.length]).toEqual(['experiment', 2, 4]);
});
