import { expect, test } from 'vitest';
import { halfWidth } from '../../../../src/stats/intervals.ts';
import { brawl } from '../../../support/brawl.ts';
import { study } from '../../../support/game.ts';

test('a unit that is worth more than the whole budget stays in the lists, and is priced', async () => {
  // Sixteen twins are worth sixteen men, and a list can afford about seven.
  const ruleset = brawl('units: { man: { cost: 3 }, twin: { cost: 1, group_size: 16 }, page: { cost: 1, skill: -1 } }');
  const { prices, warnings } = await study('price', ruleset, { tactics: 'rush', checks: 'none', trials: 8_000 });
  const [man, twin] = prices;
  expect(Math.abs(twin.fair.value / man.fair.value - 1)).toBeLessThan(0.25);
  expect(halfWidth(twin.fair)).toBeLessThan(0.25 * twin.fair.value);
  expect(warnings.join()).toContain('No list of this field could afford `twin`');
});
