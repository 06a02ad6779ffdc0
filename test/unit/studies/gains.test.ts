import { expect, test } from 'vitest';
import { newCostsOf } from '../../../src/studies/balance/changes.ts';
import { fitGains } from '../../../src/studies/balance/gains.ts';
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

function gainsOf(worths) {
  const prices = NAMES.map((name, at) => item(name, 10, worths[at]));
  const result = price(prices, { steepness: 2, imbalance: { printed: estimate(imbalanceOf(worths), 0.002) } });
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

test('costs that are off alike are changed together, since one alone would hardly help', () => {
  const worths = [15, 15, 15, 10, 10, 10];
  const changes = gainsOf(worths);
  expect(changes.map(({ costs }) => costs.map(({ name }) => name))).toEqual([['ant', 'bee', 'cat']]);
  expect(changes[0].gain.value).toBeCloseTo(imbalanceOf(worths), 2);
});
