/** `price --formula`, on small games whose answers are known. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { formulaAsRules } from '../../../../src/report/formats/formula-files.ts';
import { renderText } from '../../../../src/report/formats/terminal.ts';
import { costOfForce } from '../../../../src/ruleset/forces/cost.ts';
import { costedGame, costingOf } from '../../../../src/studies/formula/rules-text.ts';
import { brawl, brawlFile, PARTS } from '../../../support/brawl.ts';
import { built, command, folderWith } from '../../../support/command.ts';
import { force, gameFrom, study } from '../../../support/game.ts';

const price = (ruleset, options = {}) =>
  study('price', ruleset, { tactics: 'rush', formula: true, trials: 4_000, ...options });

function costsUnder(ruleset, result) {
  const game = costedGame(ruleset, costingOf(result));
  return (text) => costOfForce(game, force(game, text));
}

describe('planted answers', async () => {
  const game = brawl(PARTS);
  const result = await price(game, { trials: 24_000 });
  const costOf = costsUnder(game, result);

  test('two identical units cost the same, gear that does nothing is free, and the games are closer', () => {
    expect([costOf('twin'), costOf('man + plume')]).toEqual([costOf('man'), costOf('man')]);
    expect(result.formula.formulas[0].better).toBe(true);
    expect(result.formula.units.map(({ byHand }) => byHand)).toEqual([false, false]);
    expect([result.formula.rejected, result.warnings]).toEqual([false, []]);
  });

  test.each([-1, 2])(
    'a unit with skill %d, outside the roster, costs what a flat price finds it worth',
    async (skill) => {
      const wider = brawl(PARTS.replace('twin: { cost: 4 }', `new: { cost: 3, skill: ${skill}, gear: [] }`));
      const { prices } = await price(wider, { formula: undefined, checks: 'none', pin: 'man=3', trials: 12_000 });
      const measured = prices.find(({ name }) => name === 'new').fair.value / 3;
      expect(Math.abs(costOf(`man + skill=${skill}`) / costOf('man') / measured - 1)).toBeLessThan(0.08);
    },
  );

  test('the worked example comes to what the rule file charges', () => {
    const [{ example, step }] = result.formula.formulas;
    expect(example.cost).toBe(costOf(example.profile));
    expect(Math.abs(example.workings.at(-1).comesTo - example.cost)).toBeLessThanOrEqual(step / 2 + 1e-6);
  });

  test('a formula that measured worse is neither suggested nor written', () => {
    const worse = { ...result, formula: { ...result.formula, rejected: true } };
    expect(renderText(worse)).toContain('Keep the printed costs');
    expect(formulaAsRules(worse, game, 'game.yaml')).not.toMatch(/^(costs|units):/m);
  });
});

test('costs that are rounded too coarsely to beat the printed ones are rejected', async () => {
  const fair = brawl('units: { man: { cost: 3 }, hero: { cost: 4.5, skill: 2 } }', { budget: 40 });
  const { formula } = await price(fair, { step: 8, pin: 'man=6' });
  expect(formula.formulas[0].imbalance.value).toBeGreaterThan(formula.printed.value);
  expect(formula.rejected).toBe(true);
});

test('a formula that cannot be shown to beat printed costs that are right is not suggested', async () => {
  const game = brawl('units: { man: { cost: 3 }, twin: { cost: 3 } }');
  const result = await price(game, { trials: 600 });
  expect([result.formula.rejected, costingOf(result)]).toEqual([true, undefined]);
  expect(renderText(result).replace(/\s+/g, ' ')).toContain('more than the 600 trials asked for');
});

test('a unit whose worth no stat explains gets a term of its own', async () => {
  const hit = 'if D6 + self.skill + (if self is twin then 2 else 0) >= 5: kill target';
  const game = brawl(PARTS, { hit });
  const costOf = costsUnder(game, await price(game));
  expect(costOf('twin') / costOf('man + skill=2')).toBeCloseTo(1, 0.6);
  expect(costOf('twin')).toBeGreaterThan(1.25 * costOf('man'));
});

test('a rule that pays each group is charged to each group, and units are shown with their share of that', async () => {
  // A group strikes once however large it is, so most of its worth is in being one.
  const game = gameFrom(
    brawlFile(
      'units: { man: { cost: 2, group_size: 1 }, mob: { cost: 2, group_size: 3 }, pair: { cost: 2, group_size: 2 } }',
    )
      .replace(
        'phases: [move: 6, melee: hit]',
        'phases: [{ move: 6, by: group }, { melee: hit, by: group, rolls: once }]',
      )
      .replaceAll(', deploy: { mix: true }', ''),
  );
  const result = await price(game);
  const costOf = costsUnder(game, result);
  expect(costOf('3 mob')).toBeLessThan(2.3 * costOf('man'));
  expect(costOf('3 mob')).toBeGreaterThan(costOf('2 pair'));
  const mob = result.formula.units.find(({ name }) => name === 'mob');
  expect(3 * mob.cost).toBeCloseTo(costOf('3 mob'), 6);
  expect(Math.abs(mob.worth.value / mob.cost - 1)).toBeLessThan(0.1);
});

test('a stat that the rules cannot take is not made up, and that is said', async () => {
  const hit = 'if D6 >= needs[self.skill + 1]: kill target';
  const { formula, warnings } = await price(brawl(`${PARTS}\ntables: { needs: [5, 4, 3] }`, { hit }));
  expect(warnings).toEqual([expect.stringMatching(/cost for `skill` -1 is a guess.*no row/)]);
  expect(formula.covers).toEqual([{ owner: 'self', name: 'skill', least: 0, most: 2 }]);
});

test('a game with no costs gets a budget, and a pin sets the scale', async () => {
  const game = brawl(PARTS.replace(/cost: \d,? ?/g, ''));
  const [plain, pinned] = [await price(game), await price(game, { pin: 'man=20' })];
  expect(costedGame(game, costingOf(plain)).lists.budget).toBe(60);
  const costOf = costsUnder(game, pinned);
  expect(costOf('man')).toBe(20);
  expect(Math.abs(costOf('twin') - 20)).toBeLessThanOrEqual(1);
  expect(pinned.formula.budget / 60).toBeCloseTo(20 / costsUnder(game, plain)('man'), 0);
});

test('the list search attacks the formula', async () => {
  const { formula, meta } = await price(brawl(PARTS), { against: 'meta', trials: 3_000 });
  expect(meta).toBeUndefined();
  expect(formula.meta.after.force).toMatch(/man|twin/);
  expect(formula.pairs).toBeGreaterThan(725);
});

test('`--stats` gives the formula beside the flat prices, which are still the suggestions', async () => {
  const result = await price(brawl(PARTS), { formula: undefined, stats: true, checks: 'none' });
  expect(renderText(result)).toMatch(/What everything should cost.*How to cost a new unit/s);
  expect(costingOf(result)).toBeUndefined();
});

test.each([
  [{ formula: undefined, length: 'short' }, /Ask for a `formula` too/],
  [{ checks: 'fields' }, /Checks are of flat prices/],
])('%j is refused', (options, message) => expect(price(brawl(PARTS), options)).rejects.toThrow(message));

test('from the command line it is the same on 1 and 2 workers, costs a sheet at once, and can be found again', async () => {
  const folder = folderWith({ 'game.yaml': brawlFile(PARTS), 'new.csv': 'Name,Skill\nduellist,1\n' });
  const at = (name) => join(folder, name);
  const args = ['--formula', '--tactics', 'rush', '--trials', '3000', '--json'];
  const [one, two] = [
    await built([
      'price',
      at('game.yaml'),
      ...args,
      '--workers',
      '1',
      '--out',
      at('formula.yaml'),
      '--out',
      at('costs.csv'),
    ]),
    await built(['price', at('game.yaml'), ...args, '--workers', '2']),
  ];
  expect([one.status, JSON.parse(two.stdout).formula], one.stderr).toEqual([0, JSON.parse(one.stdout).formula]);
  const pointsOf = async (file, text) =>
    JSON.parse((await command('cost', at(file), text, '--units', at('new.csv'), '--json')).stdout).points;
  expect(await pointsOf('formula.yaml', 'duellist')).toBe(await pointsOf('formula.yaml', 'man + sword'));
  expect(readFileSync(at('costs.csv'), 'utf8')).toMatch(/name,printed,formula,worth,low,high/);
  writeFileSync(at('saved.json'), one.stdout);
  expect((await command('render', at('saved.json'))).stdout).toContain('Start a figure at');
  const again = await command('price', at('formula.yaml'), ...args, '--out', at('again.yaml'));
  expect(again.status, again.stderr).toBe(0);
  expect(await pointsOf('again.yaml', 'duellist')).toBeGreaterThan(await pointsOf('again.yaml', 'man'));
});

test('aim costs something to a figure with a range, and nothing to one that never shoots', async () => {
  const game = gameFrom(`format: 1
name: Ranges
stats: { aim: 0, range: 0 }
units:
  brawler: { cost: 4 }
  archer: { cost: 4, range: 24, aim: 1 }
  marksman: { cost: 4, range: 24, aim: 3 }
rules:
  shoot: |
    if D6 + self.aim >= 6: kill target
  fight: |
    if D6 >= 4: kill target
turn:
  phases: [{ move: 6 }, { shoot: { rule: shoot, range: self.range }, melee: fight }]
`);
  const costOf = costsUnder(game, await price(game, { tactics: 'stand', trials: 6_000 }));
  expect(costOf('brawler + aim=3')).toBe(costOf('brawler'));
  expect(costOf('marksman')).toBeGreaterThan(costOf('archer'));
});
