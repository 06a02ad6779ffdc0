import { expect, test } from 'vitest';
import { balanceSchema, prepareBalance } from '../../../src/studies/balance/balance.ts';
import { effortsFor, workOfBattle } from '../../../src/studies/balance/effort.ts';
import { readField } from '../../../src/studies/field/field.ts';
import { locatorOf, readMixedPlay } from '../../../src/studies/options.ts';
import { brawl, PARTS } from '../../support/brawl.ts';
import { bundled } from '../../support/game.ts';

const countsOf = ({ checksTactics: _, ...counts }) => Object.values(counts) as number[];

function workOf(ruleset, options) {
  const locate = locatorOf(options);
  return workOfBattle(readMixedPlay(ruleset, options, locate), readField(ruleset, options, locate));
}

test('a battle of a few loose figures is as much work as a side has figures, at any seed', () => {
  const ruleset = brawl('units: { man: { cost: 4 } }');
  expect([1, 2].map((seed) => workOf(ruleset, { seed, field: 'budget=40' }))).toEqual([10, 10]);
});

test('units are more work than as many loose figures', () => {
  expect(workOf(bundled('squads'), {})).toBeGreaterThan(4 * workOf(bundled('javukchari'), {}));
});

test('slower battles are never more in number, and past a point they take no longer in all', () => {
  const works = [1, 20, 100, 500, 1_000, 5_000];
  const counts = works.map((work) => countsOf(effortsFor(work)));
  for (const [place, own] of counts.slice(1).entries())
    for (const [at, count] of own.entries()) expect(count).toBeLessThanOrEqual(counts[place][at]);
  for (const [at, count] of counts[5].entries()) expect(Math.abs(count - counts[3][at] / 10)).toBeLessThan(0.6);
});

test('four times the effort is four times the battles', () => {
  expect(countsOf(effortsFor(10, 4))).toEqual(countsOf(effortsFor(10)).map((count) => 4 * count));
});

test('an effort beside trials is refused', () => {
  const options = balanceSchema.parse({ effort: 2, trials: 10 });
  expect(() => prepareBalance(brawl(PARTS), options, locatorOf(options))).toThrow(/only one of `effort`/);
});
