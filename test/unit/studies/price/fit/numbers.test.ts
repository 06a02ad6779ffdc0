import { expect, test } from 'vitest';
import { sourceOf } from '../../../../../src/base/problems.ts';
import { costOfForce } from '../../../../../src/ruleset/forces/cost.ts';
import { CostNumbers } from '../../../../../src/studies/price/fit/numbers.ts';
import { brawl } from '../../../../support/brawl.ts';
import { force } from '../../../../support/game.ts';

const GAME = `options: { k: 2, need: 5, spare: 3, grim: true }
tables:
  by_skill: { 0: 1, 1: 1.5, 2+: 2 }
  grid: |
    0  1
    3  4.5
units: { man: { cost: "options.k * by_skill[self.skill]" }, twin: { cost: 4 } }
gear: { sword: { cost: "grid[self.looks]", add: { skill: 1 } } }`;
const game = brawl(GAME, { hit: 'if D6 + self.skill >= options.need: kill target' });

const numbersOf = (ruleset, ...paths) =>
  new CostNumbers(
    ruleset,
    paths.map((path) => sourceOf('fit', path)),
  );
const withCost = (cost) =>
  brawl(`options: { k: 2 }\ntables: { t: [3, 4] }\nunits: { man: { skill: 2, cost: ${JSON.stringify(cost)} } }`);
const costOf = (ruleset, text = 'man') => costOfForce(ruleset, force(ruleset, text));

test.each([
  [['Options.K'], { 'options.k': 2 }],
  [['options'], { 'options.k': 2, 'options.spare': 3 }],
  [['tables.by skill'], { 'tables.by_skill.0': 1, 'tables.by_skill.1': 1.5, 'tables.by_skill.2+': 2 }],
  [['tables.grid.1', 'units', 'units.twin.cost'], { 'tables.grid.1': 4.5, 'units.twin.cost': 4 }],
])('%j names %j', (paths, found) => {
  expect(Object.fromEntries(numbersOf(game, ...paths).all.map(({ name, printed }) => [name, printed]))).toEqual(found);
});

test('new values change those numbers, and nothing else', () => {
  const numbers = numbersOf(game, 'options.k', 'tables');
  const values = [1.125, 1, 1.5, 2, 3, 4.5].with(2, 4).with(4, 0.5);
  expect(numbers.settingsFor(values)).toEqual(['options.k=1.1250', 'tables.by_skill.1=4', 'tables.grid.0=0.5']);
  expect(costOf(numbers.gameAt(values), 'man + sword, twin')).toBe(1.125 * 4 + 0.5 + 4);
});

test.each([
  ['2 * (7 - self.skill)', '12 * (17 - self.skill)'],
  ['if self.skill > 1 then (3) else max(1, 2.5)', 'if self.skill > 1 then (13) else max(11, 12.5)'],
  ['t[1] + t[self.skill - 1] * 2', 't[1] + t[self.skill - 1] * 12'],
  ['((self.skill * 3) / 5 round up) * 5', '((self.skill * 13) / 5 round up) * 5'],
  ['let base = 4 # not 6\nbase + -1', 'let base = 14 # not 6\nbase + -11'],
])('in %j, only the amounts are fitted', (cost, changed) => {
  const numbers = numbersOf(withCost(cost), 'units.man.cost');
  expect(numbers.settingsFor(numbers.all.map(({ printed }) => printed + 10))).toEqual([`units.man.cost=${changed}`]);
});

test('a value with three decimals is not taken for thousands, wherever it goes', () => {
  const numbers = numbersOf(withCost('options.k + t[1] + 5'), 'options', 'tables.t.1', 'units');
  expect(costOf(numbers.gameAt([1.125, 1.125, 1.125]))).toBe(3.375);
});

test('a number may go below zero', () => {
  expect(costOf(numbersOf(withCost('9 - 2 * self.skill'), 'units').gameAt([9, -1.5]))).toBe(12);
});

test('while slopes are taken, only what a fitted number moves is left unrounded', () => {
  const numbers = numbersOf(withCost('(options.k * 7 / 4 round up) + (self.skill / 3 round up)'), 'options.k');
  expect(costOf(numbers.gameAt([3]))).toBe(6 + 1);
  expect(costOf(numbers.gameAt([3], true))).toBeCloseTo(5.25 + 0.5 + 1, 6);
});

test.each([
  ['k', 'Did you mean `options.k`?'],
  ['tables.by_skil', 'Did you mean `tables.by_skill`?'],
  ['options.need', 'would change the game'],
  ['options.grim', 'has no number of a cost'],
  ['gear.sword.add', 'has no number of a cost'],
])('%s is refused', (path, advice) => {
  expect(() => numbersOf(game, path)).toThrow(advice);
});
