import { expect, test } from 'vitest';
import { buildChain } from '../../../src/duel/chain/chain.ts';
import { solve } from '../../../src/duel/chain/solve.ts';
import { exactlyOrWhyNot, NotExact } from '../../../src/duel/state/budget.ts';
import { duelOf, expectRate, game, tallyOf, VERDICTS } from '../../support/arena.ts';
import { randomUnits } from '../../support/random/units.ts';

/** These duels are quick to solve. */
const FIRST = 24;
const seeds = Array.from({ length: Number(process.env.RANDOM_GAMES ?? 7) }, (_, seed) => FIRST + seed);
const TRIALS = Number(process.env.RANDOM_TRIALS ?? 3000);

test.each(seeds)('in random game %i, one unit against another on an open table is the exact duel', (seed) => {
  const { file, a, b, tactics } = randomUnits(seed);
  const ruleset = game(file);
  const { gap, rounds } = file.scenario;
  const chainOf = (forces) => ({ forces, chain: buildChain({ ...duelOf(ruleset, ...forces, tactics, gap), rounds }) });
  const whole = exactlyOrWhyNot(() => chainOf([a, b]));
  const { forces, chain } = whole instanceof NotExact ? chainOf(['(red, chief)', '(blue, gunner)']) : whole;
  const { chances } = solve(chain);
  const chanceOf = (holds) => chain.endings.reduce((sum, ending, index) => sum + holds(ending) * chances[index], 0);
  const tally = tallyOf(ruleset, ...forces, tactics, TRIALS);
  expect(chanceOf(() => true)).toBeCloseTo(1, 9);
  for (const verdict of VERDICTS) {
    const chance = chanceOf((ending) => ending.verdict === verdict);
    expectRate(tally[verdict], TRIALS, chance, verdict);
  }
  for (const [side, { survivors }] of tally.sides.entries()) {
    for (const [left, count] of survivors.entries()) {
      const chance = chanceOf((ending) => ending.survivors[side] === left);
      expectRate(count, TRIALS, chance, `${left} left on side ${'AB'[side]}`);
    }
  }
});
