import { describe, expect, test } from 'vitest';
import { costOfForce } from '../../../../src/ruleset/forces/cost.ts';
import { scenarioOf } from '../../../../src/ruleset/play/in-play.ts';
import { halfWidth } from '../../../../src/stats/intervals.ts';
import { Armies } from '../../../../src/studies/armies/armies.ts';
import { bandOf } from '../../../../src/studies/armies/budget.ts';
import { equalPoints } from '../../../../src/studies/armies/match.ts';
import { game } from '../../../support/faults.ts';
import { force, study } from '../../../support/game.ts';

const brawl = (units) =>
  game(`stats: { need: 4 }
units: ${units}
rules: { hit: "if D6 >= self.need: kill target" }
turn: { phases: [move: 6, melee: hit] }
scenarios: { open: { table: [36, 16], gap: 4 } }`);

const priced = brawl(`
  man: { cost: 4 }
  twin: { cost: 4 }
  dear: { cost: 6 }
  bargain: { cost: 2 }
  odd: { cost: 7.3 }
  band: { cost: 3, group_cost: 5 }`);
const tactics = 'rush';

function armiesOf(ruleset, names, budget) {
  const profiles = names.map((name) => force(ruleset, name)[0][0].profile);
  return equalPoints(new Armies(ruleset, scenarioOf(ruleset)), profiles, bandOf(ruleset, budget));
}

/** Four standard errors, which a sound estimate misses once in 16,000 seeds. */
const expectNear = (estimate, value) => expect(Math.abs(estimate.value - value)).toBeLessThan(2 * halfWidth(estimate));

describe('a matrix', () => {
  test.each([
    ['man', 'odd', 60],
    ['dear', 'bargain', 47],
    ['band', 'odd', 100],
  ])('gives %s and %s each %d points on average', (a, b, budget) => {
    const armies = armiesOf(priced, [a, b], budget);
    const sum = (term) => armies.reduce((total, army) => total + army.weight * term(army), 0);
    for (const side of [0, 1]) {
      const mean = sum(({ forces }) => costOfForce(priced, force(priced, forces[side]))) / sum(() => 1);
      expect(Math.abs(mean / budget - 1)).toBeLessThan(0.005);
    }
  });

  test('finds twins even, and the same figure at a higher cost worse', async () => {
    const options = { profiles: ['man', 'twin', 'dear'], budget: 30, trials: 3000, tactics };
    const { cells, trials } = await study('matrix', priced, options);
    const win = (a, b) => cells.find((cell) => cell.a === a && cell.b === b).win;
    expectNear(win('man', 'twin'), 0.5);
    expect(win('man', 'dear').low).toBeGreaterThan(0.6);
    expect(win('man', 'dear').value + win('dear', 'man').value).toBeCloseTo(1, 12);
    expect(trials).toBe(3 * 3000);
  });

  test('matches numbers in a game with no costs, and says so', async () => {
    const free = brawl('{ man: {}, hero: { need: 2 } }');
    const counts = armiesOf(free, ['man', 'hero'], 8).map(({ forces }) => forces.join());
    expect(counts).toEqual([6, 7, 8, 9, 10].map((count) => `${count} man,${count} hero`));
    const { budget, warnings } = await study('matrix', free, { trials: 10, tactics });
    expect(budget.basis).toBe('numbers');
    expect(warnings.join()).toContain('equal numbers');
  });

  test('refuses a profile that costs nothing', async () => {
    await expect(study('matrix', brawl('{ man: { cost: 1 }, ghost: {} }'), {})).rejects.toThrow('costs nothing');
  });
});

test("a twin of the opponent breaks even at the opponent's cost, whatever is printed", async () => {
  const options = { profiles: ['dear', 'bargain'], against: ['man'], budget: 32, trials: 2000, tactics };
  const { curves } = await study('curve', priced, options);
  expect(curves.map(({ printed }) => printed)).toEqual([6, 2]);
  for (const { breakEven } of curves) {
    expectNear(breakEven, 4);
    expect(halfWidth(breakEven)).toBeLessThan(0.1);
  }
});

describe('a precision is reached, and not far passed', () => {
  test.each([
    ['skirmish', { a: '3 man', b: '3 twin' }, (result) => result.a],
    ['duel', { a: 'man', b: 'twin' }, (result) => result.a],
    ['matrix', { profiles: ['man', 'twin'], budget: 16 }, (result) => result.cells[0].win],
  ])('by a %s', async (name, options, estimateOf) => {
    const result = await study(name, priced, { ...options, precision: '1%', tactics });
    expect(halfWidth(estimateOf(result))).toBeLessThanOrEqual(0.01);
    expect(result.trials).toBeLessThan(1.1 * (0.98 / 0.01) ** 2);
  });
});
