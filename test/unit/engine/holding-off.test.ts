/** When `auto` should stay where it is. */
import { describe, expect, it } from 'vitest';
import { USUAL_WEIGHTS } from '../../../src/engine/weights.ts';
import { boardFor, game, logsOf, matchUp, only, tallyOf } from '../../support/arena.ts';
import { bundled } from '../../support/game.ts';

const armies = (by, { scenario = {}, ...rest } = {}) =>
  game({
    units: { spear: {}, cannon: { weapon: { rule: 'shoot', range: 60 } } },
    rules: {
      shoot: 'repeat 2 * self.count:\n  if D6 >= 4: kill target',
      fight: 'repeat self.count:\n  if D6 >= 4 + target.cover: kill target',
    },
    phases: [
      { move: 4, by },
      { shoot: { rule: 'shoot', when: 'target.foes = 0', needs_weapon: true }, by },
      { melee: 'fight', by },
    ],
    scenario: { table: [60, 60], gap: 36, rounds: 30, ...scenario },
    ...rest,
  });

/** The moves of one side in the first three rounds. */
const earlyMoves = (ruleset, a, b, tactics, side = 0) =>
  only(logsOf(ruleset, a, b, tactics, 4).flat(), 'move', { side }).filter(({ round }) => round <= 3);

describe('a side of units', () => {
  it('keeps its foot back while its guns do the work', () => {
    expect(earlyMoves(armies('group'), 'cannon, 10 spear', '20 spear', 'auto,rush')).toEqual([]);
  });

  it('sends them in when the guns are the enemy’s', () => {
    expect(earlyMoves(armies('group'), '20 spear', 'cannon, 10 spear', 'auto,hold')).not.toEqual([]);
  });

  it('stays behind a wall that only it has', () => {
    const terrain = { wall: { size: [60, 1], cover: 2 } };
    const scenario = { terrain: [{ kinds: 'wall', at: [30, 46] }], sides: { besieger: {}, garrison: {} } };
    const ruleset = armies('group', { terrain, scenario });
    expect(earlyMoves(ruleset, '10 spear', '10 spear', 'auto', 0)).not.toEqual([]);
    expect(earlyMoves(ruleset, '10 spear', '10 spear', 'auto', 1)).toEqual([]);
  });
});

describe.each(['group', 'figure'])('moving by %s, a side that wins if nothing happens', (by) => {
  const scenario = { sides: { besieger: { score: 0 }, garrison: { score: 1 } } };

  it('waits', () => {
    const ruleset = armies(by, { scenario });
    expect(earlyMoves(ruleset, '5 spear', '5 spear', 'hold,auto', 1)).toEqual([]);
    expect(tallyOf(ruleset, '5 spear', '5 spear', 'hold,auto', 20).b).toBe(20);
  });
});

it('loose shooters keep their last volley, and do not walk into a charge for a better shot', () => {
  const forces = ['14 class-f + musket', '2 class-c + kite-shield, 5 class-a + wooden-shield, 7 class-b'];
  const [auto, hold] = ['auto', 'hold,auto'].map(
    (tactics) => tallyOf(bundled('small-units'), ...forces, tactics, 300).a,
  );
  expect(auto).toBeGreaterThan(hold - 30);
});

it('two players that share what they work out play as two that do not', () => {
  const ruleset = armies('group', { turn: { order: 'groups' } });
  const match = matchUp(ruleset, 'cannon, 2x (6 spear)', 'cannon, 3x (4 spear)', 'auto');
  const board = boardFor(ruleset);
  expect(board.play({ ...match, weights: [USUAL_WEIGHTS, USUAL_WEIGHTS] }, 1, 0, 60)).toEqual(
    board.play(match, 1, 0, 60),
  );
});
