import { describe, expect, test } from 'vitest';
import { localRunner } from '../../../../src/engine/jobs.ts';
import { luckOf, meanOf, steadyRateOf, varianceOf } from '../../../../src/stats/clusters.ts';
import { standardErrorOf } from '../../../../src/stats/intervals.ts';
import { readField } from '../../../../src/studies/field/field.ts';
import { diceFor, playPairs } from '../../../../src/studies/field/pairs.ts';
import { listsOf } from '../../../../src/studies/field/rates.ts';
import { locatorOf, readMixedPlay } from '../../../../src/studies/options.ts';
import { bundled, engine, kernel } from '../../../support/game.ts';

const ruleset = bundled('javukchari');
const play = readMixedPlay(ruleset, {}, locatorOf({}), 1, ruleset.scenarioMix);
const lists = listsOf(play, readField(ruleset, { field: 'budget=40' }, locatorOf({ field: 'budget=40' })));
const pairs = Array.from({ length: 2_000 }, () => lists.pair());

function played(stage, { count = pairs.length, on = engine, withLuck = true } = {}) {
  const pairOf = (at) => ({ forces: pairs[at], dice: diceFor(stage, at) });
  return playPairs(on, play, count, pairOf, 4, '', lists.sizer, withLuck);
}

const expectNone = (values) => {
  const mean = meanOf(values, 0);
  expect(Math.abs(mean.value)).toBeLessThan(3.5 * standardErrorOf(mean));
};

describe('the same pairs, on two sets of dice', async () => {
  const [one, other] = [await played(1), await played(2)];
  const squaredGaps = (rateOf) => one.map((pair, at) => (rateOf(pair) - rateOf(other[at])) ** 2);
  const plainRateOf = ({ score, trials }) => score / trials;

  test('have no luck on average, and no more for the better list', () => {
    expectNone(one.map(luckOf));
    expectNone(one.map((pair, at) => luckOf(pair) * (plainRateOf(other[at]) - 0.5)));
  });

  test('agree much better with their luck taken off', () => {
    const [steady, plain] = [steadyRateOf, plainRateOf].map((rateOf) => meanOf(squaredGaps(rateOf), 0).value);
    expect(plain / steady).toBeGreaterThan(2);
  });

  test('differ by just the variance that each claims', () => {
    expectNone(squaredGaps(steadyRateOf).map((gap, at) => gap - varianceOf(one[at]) - varianceOf(other[at])));
  });
});

test('luck changes no battle, and is the same however the work is cut', async () => {
  const whole = await played(3, { count: 200 });
  const wide = { runner: { ...localRunner(kernel), width: 50 } };
  expect(whole.some((pair) => luckOf(pair) !== 0)).toBe(true);
  expect(await played(3, { count: 200, on: wide })).toEqual(whole);
  expect(await played(3, { count: 200, withLuck: false })).toEqual(whole.map(({ luck, ...pair }) => pair));
});

test.each([0, 1, 3, 30])(
  '%d pairs are too few to say what luck is worth, and keep their plain scores',
  async (count) => {
    expect((await played(4, { count })).map((pair) => Math.abs(luckOf(pair)))).toEqual(Array(count).fill(0));
  },
);
