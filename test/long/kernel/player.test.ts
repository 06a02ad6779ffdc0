import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { compileKernel } from '../../../scripts/build-kernel.mjs';
import { buildChain } from '../../../src/duel/chain/chain.ts';
import { SIDE_B } from '../../../src/engine/battle-log.ts';
import { Board } from '../../../src/engine/board.ts';
import { installedPath } from '../../../src/engine/installation.ts';
import { KernelCode } from '../../../src/engine/kernel-code.ts';
import { USUAL_WEIGHTS } from '../../../src/engine/weights.ts';
import { TACTICS } from '../../../src/ruleset/built-in.ts';
import { scenarioOf } from '../../../src/ruleset/play/in-play.ts';
import { boardFor, duelOf, game, logsOf, matchUp, only } from '../../support/arena.ts';

const sidesThat = (log, gait) =>
  new Set(only(log, 'move', { gait }).map(({ figure }) => (figure < SIDE_B ? 'a' : 'b')));

it('each side plays by its own weights', () => {
  // A charge of 2D6 covers the 9 that it needs 10 times in 36.
  const ruleset = game({
    rules: { fight: 'if D6 = 6: kill target', lunge: '2D6' },
    phases: [{ move: 0, charge: 'lunge' }, { melee: 'fight' }],
  });
  const board = boardFor(ruleset);
  const chargers = (...odds) => {
    const weights = odds.map((chargeOdds) => ({ ...USUAL_WEIGHTS, chargeOdds }));
    const match = { ...matchUp(ruleset, 'man', 'man', 'rush'), weights };
    const logs = Array.from({ length: 20 }, (_, trial) => board.record(match, 1, trial));
    return [...sidesThat(logs.flat(), 'charge')].sort();
  };
  expect(chargers(0.27, 0.28)).toEqual(['a']);
  expect(chargers(0.28, 0.27)).toEqual(['b']);
  expect(chargers(0.27, 0.27)).toEqual(['a', 'b']);
  expect(chargers(0.28, 0.28)).toEqual([]);
});

it('a gunner who must stand to shoot leaves an objective to a rifleman, and of gunners only one goes', () => {
  const gun = { rule: 'shoot', range: 40 };
  const ruleset = game({
    units: { rifleman: { weapon: gun }, gunner: { weapon: { ...gun, may_move: 'none' } } },
    rules: { shoot: 'if D1000 = 1: kill target' },
    phases: [{ move: 4 }, { shoot: 'shoot' }],
    scenario: { gap: 30, rounds: 1, objectives: [{ at: [20, 20], radius: 2 }], score_each_round: 'self.objectives' },
  });
  const movers = (force) => only(logsOf(ruleset, force, 'rifleman', 'auto,hold')[0], 'move').map(({ unit }) => unit);
  expect(movers('gunner, rifleman')).toEqual(['rifleman']);
  expect(movers('2 gunner')).toEqual(['gunner']);
});

describe('in a kernel with another player', () => {
  const WAIT = `
import type { Phase } from '../../layout/turn';
import type { Figure } from '../../state/figures';
import { intent } from '../intent';
import { Habit } from '../mind';

export const HABITS = Habit.Rushes;

export function decide(_phase: Phase, _figure: Figure): bool {
  return intent.gap < 5;
}
`;
  const edited = (path, from, to) => {
    const text = readFileSync(installedPath(path), 'utf8');
    expect(text).toContain(from);
    return { [path]: text.replace(from, to) };
  };
  let code = null;
  beforeAll(async () => {
    const changed = {
      'src/kernel/player/tactics/wait.ts': WAIT,
      ...edited('src/ruleset/built-in.ts', `'${TACTICS.at(-1)}']`, `'${TACTICS.at(-1)}', 'wait']`),
      ...edited('src/kernel/player/moves.ts', 'if (!mayMove(figure)) return false;', ''),
    };
    code = new KernelCode((await compileKernel(installedPath('.'), { changed, optimized: false })).wasm);
    TACTICS.push('wait');
  }, 120_000);
  afterAll(() => TACTICS.splice(TACTICS.indexOf('wait') >>> 0));

  const ruleset = game({
    units: { man: {}, archer: { weapon: { rule: 'shoot', range: 20 } } },
    statuses: { pinned: { bars: 'move' } },
    rules: { fight: 'if D6 = 6: kill target', shoot: 'give target pinned' },
    phases: [{ move: 2 }, { shoot: 'shoot', melee: 'fight' }],
  });
  const logOf = (...sides) => new Board(code, ruleset, scenarioOf(ruleset)).record(matchUp(ruleset, ...sides), 1, 0);

  it('a new tactic is one file, and its name in one list', () => {
    // From 10 apart, the other takes three moves of 2 to come within 5.
    const movers = only(logOf('man', 'man', 'wait,rush'), 'move').map(({ figure }) => figure);
    expect(movers.slice(0, 4)).toEqual([SIDE_B, SIDE_B, SIDE_B, 0]);
  });

  it('the exact duel refuses that tactic, rather than play it as another', () => {
    expect(() => buildChain(duelOf(ruleset, 'man', 'man', 'wait,hold', 10))).toThrow('`wait` is only for skirmishes');
  });

  it('the referee stops a battle in which a player moves a figure that may not move', () => {
    expect(() => logOf('man', 'archer', 'rush,hold')).toThrow(WebAssembly.RuntimeError);
  });
});
