import { describe, expect, test } from 'vitest';
import { loadRuleset } from '../../src/ruleset/load.ts';
import { gatherSource } from '../../src/ruleset/source.ts';
import { gameFrom } from '../support/game.ts';

const BASE = `format: 1
name: Gulch
stats: { aim: 4 }
weapon_stats: { damage: 1 }
options: { deadly: false }
tables: { to_hit: [3, 4] }
units:
  cowboy: { cost: 10 }
  sheriff: { cost: 25, aim: 3, tags: [leader, lawman] }
gear:
  rifle: { cost: 5, weapon: { rule: shoot, range: 12 } }
rules:
  shoot: "if D6 >= self.aim: wound target"
turn: { phases: [{ move: 6 }, { shoot: shoot }] }
`;
const variant = (text) =>
  loadRuleset(gatherSource({ name: 'v.yaml', text: `extends: base\n${text}` }, () => ({ name: 'base', text: BASE })));
const warned = (text) => variant(text).warnings.map(({ message }) => message);
const one = (text) => [expect.stringContaining(text)];

describe('a rule that a party rolls together', () => {
  const party = (by, rule) => warned(`rules: { shoot: "${rule}" }\nturn: { phases: [{ shoot: shoot, by: ${by} }] }`);

  test.each([
    ['group', 'kill target'],
    ['side', 'kill target'],
    ['group', 'repeat target.count: kill target'],
  ])('by %s, `%s` is warned of', (by, rule) => {
    expect(party(by, rule)).toEqual(one('`repeat self.count:`'));
  });

  test.each([
    ['figure', 'kill target'],
    ['group', 'repeat self.count: kill target'],
    ['side', 'repeat (count figures of self): kill target'],
  ])('by %s, `%s` is not', (by, rule) => {
    expect(party(by, rule)).toEqual([]);
  });
});

test.each(['wounds', 'HP', 'health', 'hit_points'])('a stat `%s` is warned of until something uses it', (name) => {
  const stats = `stats: { ${name}: 2 }\n`;
  expect(warned(stats)).toEqual(one(`wounds: { stat: ${name} }`));
  expect(warned(`${stats}wounds: { stat: ${name} }`)).toEqual([]);
  expect(warned(`${stats}rules: { shoot: "if D6 > target.${name}: kill target" }`)).toEqual([]);
});

test('a tag that holds another as a word is warned of, unless it is referred to', () => {
  const tagged = (tags) => `units: { cowboy: { tags: ${tags} } }\n`;
  expect(warned(tagged('leader outlaw'))).toEqual(one('`[leader, outlaw]`'));
  expect(warned(tagged('old lawman'))).toEqual(one('`[old, lawman]`'));
  expect(warned(tagged('old hand'))).toEqual([]);
  expect(warned(`${tagged('old lawman')}rules: { shoot: "if self is old-lawman: kill target" }`)).toEqual([]);
  expect(warned(`${tagged('old lawman')}lists: { limits: [{ of: old lawman, most: 1 }] }`)).toEqual([]);
});

describe('a new name in a variant', () => {
  test.each([
    ['units: { cowbow: { cost: 12 } }', 'cowboy'],
    ['gear: { rifel: { cost: 6 } }', 'rifle'],
    ['rules: { shot: kill target }', 'shoot'],
    ['options: { dedly: true }', 'deadly'],
    ['tables: { to_hitt: [2, 3] }', 'to_hit'],
    ['stats: { aims: 3 }', 'aim'],
  ])('`%s` is taken for an edit of %s', (text, meant) => {
    expect(warned(text)).toEqual(one(`Did you mean \`${meant}\`?`));
  });

  test.each([
    'units: { cowboys: { like: cowboy } }',
    'units: { bandit: { cost: 12 } }',
    'units: { cowbow: { cost: 12 }, cowboy: null }',
    'gear: { rifles: { cost: 6, weapon: { rule: shoot, range: 18 } } }',
    'rules: { shot: kill target, shoot: shot }',
  ])('`%s` is taken as new', (text) => {
    expect(warned(text)).toEqual([]);
  });
});

describe('a table in two columns', () => {
  const table = (lines) =>
    variant(`tables:\n  hit: |\n    ${lines.replaceAll(';', '\n    ')}`).rulebook.vocabulary.tables.get('hit');

  test.each([
    ['1-2 miss;3-5 graze;6 dead', '1-2 3-5 6', 'miss graze dead'],
    ['D6 result;1-2 miss;3-6 dead', '1-2 3-6', 'miss dead'],
    ['Die roll  Result;1-2 miss;3-6 dead', '1-2 3-6', 'miss dead'],
    ['1-3 0;4-6 2', '1-3 4-6', '0 2'],
    ['size need;small 5;large 3', 'small large', '5 3'],
    ['small 5;large 3', 'small large', '5 3'],
    ['small large;5 3', 'small large', '5 3'],
    ['1 2;3 4', '1 2', '3 4'],
  ])('`%s` has the headings %s and the values %s', (lines, headings, values) => {
    const { axes, cells } = table(lines);
    expect(axes.map((axis) => axis.map(({ text }) => text).join(' '))).toEqual([headings]);
    expect(cells.join(' ')).toBe(values);
  });

  test('a faulty first row is not dropped as a title', () => {
    expect(() => table('1-3 0;3-5 1;6 2')).toThrow('overlaps');
  });
});

test('a value one level too high is pointed to its place', () => {
  expect(() => variant('gear: { rifle: { aim: -1 } }')).toThrow('`add: { aim: -1 }`');
  expect(() => variant('gear: { rifle: { aim: 3+ } }')).toThrow('write `set: { aim: 3+ }`');
  expect(() => variant('gear: { rifle: { damage: 2 } }')).toThrow('`weapon: { damage: 2 }`');
  expect(() => gameFrom(BASE, 'gear.rifle.range=30')).toThrow('`gear.rifle.weapon.range`');
  expect(() => gameFrom(BASE, 'gear.rifle.aim=-1')).toThrow('`gear.rifle.add.aim`');
});
