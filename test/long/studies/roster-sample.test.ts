import { expect, test } from 'vitest';
import { sourceOf } from '../../../src/base/problems.ts';
import { prepareBalance } from '../../../src/studies/balance/balance.ts';
import { sampledRoster } from '../../../src/studies/balance/roster-sample.ts';
import { engine, gameFrom, study } from '../../support/game.ts';
import { rosterFile } from '../../support/roster.ts';

const crowd = gameFrom(rosterFile(1500, 500));

test('a roster that can be studied whole is left as it is', () => {
  const game = gameFrom(rosterFile(300, 100));
  expect(sampledRoster(game, [])).toEqual([game, []]);
});

test('a sample has every cost, every faction and what is pinned, and says what it is', () => {
  const [{ offer }, [warning]] = sampledRoster(crowd, ['troop-1499']);
  const numbers = [...offer.units.keys()].map((key) => Number(key.slice(6)));
  expect(new Set(numbers.map((number) => number % 7)).size).toBe(7);
  expect(numbers).toEqual(expect.arrayContaining([1, 1499]));
  expect([offer.units.size, offer.gear.size, warning]).toEqual([
    62,
    20,
    expect.stringMatching(/61 of its 1,500 units and 20 of its 500/),
  ]);
});

test('gear that needs other gear comes with it', () => {
  const game = gameFrom(
    rosterFile(400, 2).replace('gear:\n', 'gear:\n  boss: { cost: 1, only: kit 1, add: { save: 1 } }\n'),
  );
  expect([...sampledRoster(game, [])[0].offer.gear.keys()]).toEqual(['boss', 'kit-0', 'kit-1']);
});

test('lists are drawn from the sample alone, and the rest is not called unpriced', async () => {
  const [sample] = sampledRoster(crowd, []);
  const { prices, unpriced, sampled } = await study('price', sample, {
    trials: 1,
    checks: 'none',
    field: 'budget=20, tolerance=10%',
  });
  const offered = [...sample.offer.units.values(), ...sample.offer.gear.values()].map(({ name }) => name);
  expect([prices.map(({ name }) => name), unpriced, sampled]).toEqual([offered, [], true]);
});

test('the whole roster is too much to price, and the advice is to sample it', async () => {
  await expect(study('price', crowd, {})).rejects.toThrow(/1,500 units .* `report`, which takes a sample/);
});

test('a report with too many units for its curves and loadouts has a sample of each, and names it', async () => {
  const { studies, warnings } = await prepareBalance(gameFrom(rosterFile(25, 2)), { trials: 2 }, (key) =>
    sourceOf(key, ''),
  )(engine);
  const of = (name) => studies.map(({ result }) => result).filter((result) => result.study === name);
  const curves = of('curve')[0].curves.map(({ profile }) => `\`${profile}\``);
  expect([curves.length, of('loadouts').length, of('matrix')[0].profiles.length]).toEqual([6, 4, 25]);
  const said = warnings.find((warning) => warning.includes('curves, the report takes a sample of 6 units out of 25'));
  expect(said.match(/`troop \d+`/g)).toEqual(curves);
  expect(warnings.join()).toContain('loadouts, the report takes a sample of 4 units out of 25');
});
