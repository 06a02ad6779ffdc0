import { describe, expect, it } from 'vitest';
import { TACTICS } from '../../../src/ruleset/built-in.ts';
import { boardFor, expectDuelMatches, game, logsOf, matchUp, only } from '../../support/arena.ts';
import { randomGame, randomUnitGame } from '../../support/random/games.ts';
import { randomMission } from '../../support/random/missions.ts';

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
const GAMES = Number(process.env.RANDOM_GAMES ?? 32);

describe('in a random mix of primitives', () => {
  // In game 255, two attacks are equally promising but for rounding.
  it.each([...seeds(GAMES), 255])('one against one is the exact duel (game %i)', (seed) => {
    const { file, tactics } = randomGame(seed, true);
    expectDuelMatches(game(file), 'red', 'blue', seed % 8 === 0 ? 'kite,rush' : tactics, 3000);
  });

  it.each(seeds(GAMES))('battles pass their audit, lose nobody, and play alike on a used board (game %i)', (seed) => {
    const { file, tactics: plain } = randomGame(seed, false);
    const tactics = [plain, plain, 'auto', 'kite,auto'][seed % 4];
    const ruleset = game(file);
    const forces = ['(3 red, blue, chief), 3 blue', '2x (3 blue, red), chief'];
    const logs = logsOf(ruleset, ...forces, tactics, 8);
    const used = boardFor(ruleset);
    used.play(matchUp(ruleset, '4 chief, 6 blue', '(5 red, 2 chief)', 'mass,rush'), 2, 0, 5);
    const tally = used.play(matchUp(ruleset, ...forces, tactics), 1, 0, 8);
    expect(tally).toEqual(boardFor(ruleset).play(matchUp(ruleset, ...forces, tactics), 1, 0, 8));
    for (const [side, { survivors, dead, fled }] of tally.sides.entries()) {
      expect(survivors.reduce((sum, count, left) => sum + count * left, dead + fled)).toBe(8 * [8, 9][side]);
      expect(only(logs.flat(), 'remove', { side, fate: 'dead' })).toHaveLength(dead);
      expect(only(logs.flat(), 'remove', { side, fate: 'fled' })).toHaveLength(fled);
    }
  });
});

describe('in a random mix of bodies, blocks and bases', () => {
  const forces = ['(5 red, chief), 4 blue, (2 red, blue), chief', '(6 blue, chief), 7 red, 2 red'];

  it.each(seeds(GAMES / 4))(
    'battles pass their audit under every tactic, and play alike on a used board (game %i)',
    (seed) => {
      const ruleset = game(randomUnitGame(seed).file);
      const used = boardFor(ruleset);
      for (const [index, tactic] of TACTICS.entries()) {
        const tactics = `${tactic},${TACTICS[(index + seed) % TACTICS.length]}`;
        const [log] = logsOf(ruleset, ...forces, tactics);
        const { sides } = used.play(matchUp(ruleset, ...forces, tactics), 1, 0, 1);
        expect(sides.map(({ dead, fled }) => dead + fled)).toEqual(
          [0, 1].map((side) => only(log, 'remove', { side }).length),
        );
      }
    },
  );
});

it.each(seeds(GAMES / 6))('battles of random mission %i pass their audit under every tactic', (seed) => {
  const { file, forces } = randomMission(seed);
  const ruleset = game(file);
  for (const [index, tactic] of TACTICS.entries())
    logsOf(ruleset, ...forces, `${tactic},${TACTICS[(index + seed) % TACTICS.length]}`);
});
