import { expect, test } from 'vitest';
import { brawl } from '../../../support/brawl.ts';
import { study } from '../../../support/game.ts';

const gameWith = (units, measured = 'skill: -1 to 2') =>
  brawl(`units: { man: {}, ${units} }\ncosts: { figure: 3 + self.skill, measured: { stats: { ${measured} } } }`);
const warningsOf = async (ruleset, force) => (await study('cost', ruleset, { force })).warnings;

test('a figure beyond what a formula was measured for is costed, with one warning', async () => {
  const game = gameWith('hero: { skill: 5 }');
  const expected = [expect.stringContaining('`hero` is a guess, since it has skill 5 (measured for -1 to 2)')];
  expect(await warningsOf(game, 'man')).toEqual(expected);
  expect(await warningsOf(game, 'hero')).toEqual(expected);
  expect(await warningsOf(gameWith(''), 'man + skill=3')).toEqual([expect.stringContaining('skill 3')]);
});

test('a figure at the edge, or with a cost of its own, gets none', async () => {
  expect(await warningsOf(gameWith('ace: { skill: 2 }, hero: { skill: 5, cost: 9 }'), 'ace, hero')).toEqual([]);
});

test.each([
  ['skil: 1 to 2', 'skil'],
  ['skill: 2 to 1', 'the least and the most'],
  ['skill: high', 'the least and the most'],
])('`%s` is refused', (measured, words) => {
  expect(() => gameWith('', measured)).toThrow(words);
});
