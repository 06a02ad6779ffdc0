import { describe, expect, it } from 'vitest';
import { duelOf, game, solved, tallyOf, VERDICTS } from '../../support/arena.ts';
import { randomGame, randomUnitGame } from '../../support/random/games.ts';
import { padded, renamed, renamedText, reordered, scaled } from '../../support/same-game.ts';

const seeds = Array.from({ length: Number(process.env.RANDOM_GAMES ?? 8) }, (_, seed) => seed);
const TRIALS = Number(process.env.RANDOM_TRIALS ?? 400);
const FORCES = ['(2 red, 2 blue, chief), 2 blue', '(blue, 3 red), chief'];
const GROUPS = ['(red, blue)', 'blue'];

const tacticsOf = (seed, fixed) => (seed % 2 === 0 ? 'auto' : fixed);

function expectAlike(one, other) {
  for (const verdict of VERDICTS) {
    const p = (one[verdict] + other[verdict]) / (2 * TRIALS);
    const slack = 4.5 * Math.sqrt(2 * TRIALS * p * (1 - p)) + 3;
    expect(Math.abs(one[verdict] - other[verdict]), `${verdict}: ${one[verdict]} and ${other[verdict]}`).toBeLessThan(
      slack,
    );
  }
}

function expectSameOdds(one, other) {
  for (const verdict of VERDICTS) expect(one[verdict], verdict).toBeCloseTo(other[verdict], 9);
}

const SKIRMISHES = [
  ...seeds.map((seed) => ['game', seed, randomGame(seed, false)]),
  ...seeds.slice(0, seeds.length / 4).map((seed) => ['game of units', seed, randomUnitGame(seed)]),
];

describe.each(SKIRMISHES)('a skirmish of random %s %i', (_, seed, { file, tactics: fixed }) => {
  const play = (each, forces = FORCES) => tallyOf(game(each), ...forces, tacticsOf(seed, fixed), TRIALS);

  it('is the very same with things that nobody uses, and with everything in another order', () => {
    const plain = play(file);
    expect(play(padded(file))).toEqual(plain);
    expect(play(reordered(file), ['2 blue, (chief, 2 blue, 2 red)', 'chief, (3 red, blue)'])).toEqual(plain);
  });

  it('has the same odds under other names', () => {
    expectAlike(play(renamed(file), FORCES.map(renamedText)), play(file));
  });

  it('has the same odds at any scale', () => {
    const { grid: _, ...scenario } = { base: 1, ...file.scenario };
    const [small, even, large] = [0.025, 1, 250].map((factor) => play(scaled({ ...file, scenario }, factor)));
    expectAlike(small, even);
    expectAlike(large, even);
  });
});

describe.each(seeds)('a duel of random game %i', (seed) => {
  const { file, tactics } = randomGame(seed, true);
  const { grid: _, ...scenario } = { base: 1, ...file.scenario, table: [20, 30] };
  const base = { ...file, scenario };
  const odds = (each, groups = GROUPS, gap = scenario.gap) => solved(duelOf(game(each), ...groups, tactics, gap));

  it('has the very same odds with things that nobody uses, other names, another order and any scale', () => {
    const plain = odds(base);
    expectSameOdds(odds(padded(reordered(base)), ['(blue, red)', 'blue']), plain);
    expectSameOdds(odds(renamed(base), GROUPS.map(renamedText)), plain);
    for (const factor of [0.025, 250]) expectSameOdds(odds(scaled(base, factor), GROUPS, scenario.gap * factor), plain);
  });
});
