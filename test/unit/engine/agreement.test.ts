import { describe, expect, it } from 'vitest';
import { duelOf, expectRate, game, solved, tallyOf, VERDICTS } from '../../support/arena.ts';
import { study } from '../../support/game.ts';
import { randomArmies } from '../../support/random/armies.ts';

const seeds = Array.from({ length: Number(process.env.RANDOM_GAMES ?? 12) }, (_, seed) => seed);
const TRIALS = Number(process.env.RANDOM_TRIALS ?? 3000);

describe.each(seeds)('in random game %i of mixed groups', (seed) => {
  const file = randomArmies(seed, true);

  it('one group against another on an open table gives the duel', () => {
    const ruleset = game(file);
    const groups = ['(2 red, runt, chief)', '(2 blue, red)'];
    const exact = solved(duelOf(ruleset, ...groups, 'hold', file.scenario.gap));
    const tally = tallyOf(ruleset, ...groups, 'hold', TRIALS);
    for (const verdict of VERDICTS) expectRate(tally[verdict], TRIALS, exact[verdict], verdict);
  });

  it('`odds` gives what the same attack does in a battle', async () => {
    // Every other game aims figure by figure, at like figures, and only the tagged side fires.
    const aimed = seed % 2 === 1 && file.units.red.wounds === 1;
    const { by, at, ...phase } = file.phases[0];
    const ruleset = game({
      ...file,
      gear: { ...file.gear, loaded: {} },
      phases: [
        { ...phase, ...(!aimed && { by, at }), acts: 'each-side', shoot: { rule: 'fire', when: 'self has loaded' } },
      ],
      scenario: { ...file.scenario, rounds: 1 },
    });
    const [self, target] = ['(2 red, 2 blue, chief) + loaded', aimed ? '12 red' : '(3 red, 2 blue, runt, chief)'];
    const { losses } = await study('odds', ruleset, { rule: 'fire', self, target, given: ['distance=16'] });
    const { survivors, dead } = tallyOf(ruleset, self, target, 'hold', TRIALS).sides[1];
    const mean = survivors.reduce((sum, count, left) => sum + count * left, 0) / TRIALS;
    const variance = survivors.reduce((sum, count, left) => sum + count * (left - mean) ** 2, 0) / TRIALS;
    expect(Math.abs(dead / TRIALS - losses.target), `${dead / TRIALS} against ${losses.target}`).toBeLessThan(
      4.5 * Math.sqrt(variance / TRIALS),
    );
  });
});
