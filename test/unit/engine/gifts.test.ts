import { describe, expect, it } from 'vitest';
import { duelOf, game, solved, tallyOf } from '../../support/arena.ts';
import { randomArmies } from '../../support/random/armies.ts';

const seeds = Array.from({ length: Number(process.env.RANDOM_GAMES ?? 8) }, (_, seed) => seed);
const TRIALS = Number(process.env.RANDOM_TRIALS ?? 1000);

/** Side A as it is, and then with each thing that costs it nothing. */
function sidesOf({ units: { red }, wounds }, reds, rest) {
  const withReds = (more) => `(${reds} red${more}, ${rest})`;
  return [
    withReds(''),
    {
      'a free figure': `(${reds + 1} red, ${rest})`,
      // Where damage is carried, a weakling passes it on past the others' saves, so there the rules punish its loss.
      ...(wounds.excess === 'lost' && { 'a free weakling': `(${reds} red, runt, ${rest})` }),
      'a free weapon': withReds(' + gift'),
      'better aim': withReds(` + aim=${red.aim - 1}`),
      'a better save': withReds(` + save=${red.save - 1}`),
      'another wound': withReds(` + wounds=${red.wounds + 1}`),
    },
  ];
}

const scoreOf = ({ a, b, trials = 1 }) => 0.5 + (a - b) / (2 * trials);

describe.each(seeds)('in random game %i, a gift never lowers the chances of a side', (seed) => {
  it('in a skirmish', () => {
    const file = randomArmies(seed, seed % 3 === 0);
    const ruleset = game(file);
    const score = (a) => scoreOf(tallyOf(ruleset, a, '(4 blue, 2 red)', 'auto', TRIALS));
    const [plain, gifts] = sidesOf(file, 4, 'blue, chief');
    const before = score(plain);
    const noise = 4 * Math.sqrt((2 * before * (1 - before)) / TRIALS) + 3 / TRIALS;
    for (const [gift, side] of Object.entries(gifts)) expect(score(side), gift).toBeGreaterThan(before - noise);
  });

  it('in a duel', () => {
    const file = randomArmies(seed, seed % 3 === 0);
    const ruleset = game(file);
    const score = (a) => scoreOf(solved(duelOf(ruleset, a, '(2 blue, red)')));
    const [plain, gifts] = sidesOf(file, 2, 'chief');
    const before = score(plain);
    for (const [gift, side] of Object.entries(gifts)) expect(score(side), gift).toBeGreaterThan(before - 1e-9);
  });
});
