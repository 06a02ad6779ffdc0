import { expect, test } from 'vitest';
import { areSlight, newCostsOf } from '../../../src/studies/balance/changes.ts';
import { fitGains, scaledToPlay } from '../../../src/studies/balance/gains.ts';
import { brawl } from '../../support/brawl.ts';
import { force } from '../../support/game.ts';
import { item, price } from '../report/sample-prices.ts';
import { estimate } from '../report/sample-results.ts';

const NAMES = ['ant', 'bee', 'cat', 'dog', 'elk', 'fox'];
const ruleset = brawl(`units: { ${NAMES.map((name) => `${name}: { cost: 10 }`).join(', ')} }`, { budget: 100 });
const armies = NAMES.map((name) => force(ruleset, `10 ${name}`));
const pairs = armies.flatMap((a) => armies.map((b) => [a, b]));

/** Of every army against every other, if a list's odds are the square of its worth. */
function imbalanceOf(worths) {
  const leans = worths.flatMap((a) => worths.map((b) => a ** 2 / (a ** 2 + b ** 2) - 0.5));
  return Math.sqrt(leans.reduce((sum, lean) => sum + lean ** 2, 0) / leans.length);
}

function gainsOf(worths, steepness = 2, suggested = estimate(0.001, 0.001)) {
  const prices = NAMES.map((name, at) => item(name, 10, worths[at]));
  const result = price(prices, { steepness, imbalance: { printed: estimate(imbalanceOf(worths), 0.002), suggested } });
  return fitGains(ruleset, result, pairs, newCostsOf(result)).map(({ change }) => change);
}

test('each change of cost takes off what arithmetic gives, the greatest first', () => {
  const worths = [10, 8, 10, 20, 10, 10];
  const [first, second] = gainsOf(worths);
  expect([first, second].map(({ costs }) => costs)).toEqual([
    [{ name: 'dog', from: 10, to: 20 }],
    [{ name: 'bee', from: 10, to: 8 }],
  ]);
  const between = imbalanceOf([10, 8, 10, 10, 10, 10]);
  expect(first.gain.value).toBeCloseTo(imbalanceOf(worths) - between, 2);
  expect(second.gain.value).toBeCloseTo(between, 2);
});

test('a steepness that is too low does not shrink a gain that was seen at the suggested costs', () => {
  const worths = [10, 10, 10, 20, 10, 10];
  const [{ gain }] = gainsOf(worths, 1.6);
  expect(gain.value).toBeCloseTo(imbalanceOf(worths), 2);
});

test('costs that are off alike are changed together, since one alone would hardly help', () => {
  const worths = [15, 15, 15, 10, 10, 10];
  const changes = gainsOf(worths);
  expect(changes.map(({ costs }) => costs.map(({ name }) => name))).toEqual([['ant', 'bee', 'cat']]);
  expect(changes[0].gain.value).toBeCloseTo(imbalanceOf(worths), 2);
});

test('a few costs give way to the whole list only if they do a small part of what it does', () => {
  const imbalance = { printed: estimate(0.3, 0.01), suggested: estimate(0.2, 0.01), better: true };
  const isSlight = (gain) =>
    areSlight([{ kind: 'cost', costs: [], gain: estimate(gain, 0.005) }], price([item('ant', 10, 20)], { imbalance }));
  expect([0.01, 0.05].map(isSlight)).toEqual([true, false]);
});

test('gains come to what play took off if that is sure, and hardly move if it is not', () => {
  const changes = [0.04, 0.02].map((value) => ({ kind: 'cost' as const, costs: [], gain: estimate(value, value / 3) }));
  const scaled = (after, luck) =>
    scaledToPlay(changes, estimate(0.3, luck), estimate(after, luck)).map(
      (change) => 'gain' in change && change.gain.value,
    );
  expect(scaled(0.21, 0.0005)).toEqual([expect.closeTo(0.06, 3), expect.closeTo(0.03, 3)]);
  expect(scaled(0.21, 0.15)).toEqual([expect.closeTo(0.04, 3), expect.closeTo(0.02, 3)]);
  const [shrunk] = scaledToPlay(changes, estimate(0.3, 0.0005), estimate(0.29, 0.0005));
  expect(shrunk).toMatchObject({ gain: { low: 0 } });
  expect(scaled(0.32, 0.0005)).toEqual([0, 0]);
});
