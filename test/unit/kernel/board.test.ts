import { describe, expect, it } from 'vitest';
import { expectDuelMatches, expectRate, game, logOf, logsOf, only, tallyOf } from '../../support/arena.ts';

const units = { man: {}, archer: { weapon: { rule: 'shoot', range: 40 } } };

/** One piece on a table 40 square, with two figures 20 apart on either side of its middle. */
const across = (kind, size, { at = [20, 20], move = 6, scenario = {}, rules = {}, ...rest } = {}) =>
  game({
    units,
    terrain: { piece: kind },
    rules: { fight: 'kill target', shoot: 'if D6 - target.cover >= 4: kill target', ...rules },
    scenario: { gap: 19, terrain: [{ kinds: 'piece', at, size }], ...scenario },
    phases: [{ move }, { shoot: 'shoot', melee: 'fight' }],
    ...rest,
  });

/** How far up the table the first figure has got after each move. */
function progress(log) {
  const [start] = only(log, 'deploy', { figure: 0 });
  return only(log, 'move', { figure: 0 }).map(({ y }) => Number(Math.abs(y - start.y).toFixed(2)));
}
const march = (ruleset) => progress(logOf(ruleset, 'man', 'man', 'rush,hold'));

describe('ground', () => {
  it.each([
    ['with no rules is open', {}, [40, 4], [6, 12, 18.05]],
    ['that counts double halves the pace across it', { going: 2 }, [40, 6], [6, 9.5, 12.5, 18.05]],
    ['that is a road helps a charge to arrive', { move: 3 }, [2, 40], [9, 18.05]],
    ['that is a road adds to a move that starts on it', { move: 2 }, [2, 40], [8, 16, 18.05]],
    ['with a penalty shortens a move that touches it', { move: -2 }, [40, 2], [6, 10, 14, 18.05]],
    ['with a cap limits a move that touches it', { move_at_most: 4 }, [40, 2], [6, 10, 14, 18.05]],
  ])('%s', (_, kind, size, expected) => {
    expect(march(across(kind, size))).toEqual(expected);
  });

  it('that is impassable is gone round, or never passed', () => {
    const round = logOf(across({ impassable: true }, [16, 2]), 'man', 'man', 'rush,hold');
    expect(only(round, 'end')).toMatchObject([{ round: 5 }]);
    expect(Math.max(...only(round, 'move').map(({ x }) => Math.abs(x - 20)))).toBeGreaterThan(6);
    expect(tallyOf(across({ impassable: true }, [40, 2]), 'man', 'man', 'rush', 5).undecided).toBe(5);
  });

  it('with no stopping is crossed in one move, from its edge', () => {
    const [first, edge, over] = march(across({ no_stopping: true }, [40, 5]));
    expect([first, Math.round(edge * 2) / 2, Math.round((over - edge) * 2) / 2]).toEqual([6, 7.5, 6]);
  });

  it('with no stopping keeps out a figure that starts on its very edge', () => {
    const ruleset = across({ no_stopping: true }, [4, 20], { scenario: { base: 0, gap: 20 } });
    expect(only(logOf(ruleset, 'man', 'man', 'rush,hold'), 'end')[0].verdict).not.toBe('undecided');
  });

  it('is laid anew for each battle, inside its margin and in proportion to the figures', () => {
    const ruleset = across({ size: [2, 1] }, undefined, {
      scenario: { terrain: [{ kinds: 'piece', per_figures: 3, margin: 8 }] },
    });
    const pieces = logsOf(ruleset, '6 man', '6 man', 'hold', 10).flatMap((log) => only(log, 'terrain'));
    expect(new Set(pieces.map(({ left }) => left)).size).toBe(40);
    for (const { left, bottom, width, depth } of pieces)
      expect(Math.min(left, bottom, 40 - left - width, 40 - bottom - depth)).toBeGreaterThanOrEqual(8);
  });
});

describe('an obstacle', () => {
  it('takes its cost from the move', () => {
    expect(march(across({ crossing_cost: 1 }, [40, 0.25])).slice(0, 2)).toEqual([6, 11]);
  });

  it('never makes a move longer than it would be in the open', () => {
    expect(march(across({ crossing_cost: 0 }, [0.5, 3]))).toEqual([6, 12, 18.05]);
  });

  it('is crossed as often as its rule says, which reads its height', () => {
    const fence = { height: 4, crossing: { rule: 'climb', crossed_if: 'over' } };
    const ruleset = across(fence, [40, 0.5], {
      rules: { climb: 'if D6 > height: note over' },
      scenario: { rounds: 2 },
    });
    const ends = logsOf(ruleset, 'man', 'man', 'rush,hold', 300).map((log) => progress(log).at(-1));
    expectRate(ends.filter((end) => end > 10).length, 300, 1 / 3);
    expect(Math.max(...ends)).toBe(12);
  });
});

describe('cover and sight', () => {
  const chanceOfFirstShot = (log) =>
    only(log, 'roll')[0].outcomes.reduce((sum, { effects, p }) => sum + p * effects.length, 0);

  it.each([
    ['behind', [40, 1], 27],
    ['in', [40, 4], 30],
  ])('cover shelters whoever is %s it, and not the shooter', (_, size, y) => {
    const logs = logsOf(across({ cover: 2 }, size, { at: [20, y] }), 'archer', 'man', 'hold', 12);
    const north = logs.map((log) => only(log, 'deploy', { side: 1 })[0].y > 20);
    expect(new Set(north).size).toBe(2);
    for (const [trial, log] of logs.entries())
      expect(chanceOfFirstShot(log)).toBeCloseTo(north[trial] ? 1 / 6 : 1 / 2, 9);
  });

  it.each([
    ['between two figures hides them', [4, 4], [20, 20], 0],
    ['to one side does not', [4, 4], [22.1, 20], 5],
    ['that they stand in does not', [4, 30], [20, 20], 5],
  ])('a wood %s', (_, size, at, wins) => {
    expect(tallyOf(across({ blocks_sight: true }, size, { at }), 'archer', 'man', 'hold', 5).a).toBe(wins);
  });

  it('a weapon that needs no sight shoots over a wood', () => {
    const mortar = { weapon: { rule: 'shoot', range: 40, needs_sight: false } };
    expect(
      tallyOf(across({ blocks_sight: true }, [4, 4], { units: { ...units, mortar } }), 'mortar', 'man', 'hold', 5).a,
    ).toBe(5);
  });

  it('a volley falls on all whom any of its weapons can reach, whoever leads it', () => {
    const weapon = { rule: 'shoot', range: 40 };
    // Each side stands at 15 and 25 across, and the woods hide those at 25 from every enemy.
    const ruleset = game({
      units: { man: {}, archer: { weapon }, mortar: { weapon: { ...weapon, needs_sight: false } } },
      rules: { shoot: 'kill target\nkill target' },
      phases: [{ shoot: 'shoot', by: 'side', at: 'in-range' }],
      terrain: { wood: { size: [8, 1], blocks_sight: true } },
      scenario: {
        rounds: 1,
        deploy: { files: 2, spacing: 10, mix: true },
        terrain: [17, 23].map((y) => ({ kinds: ['wood'], at: [25, y] })),
      },
    });
    expect(tallyOf(ruleset, 'archer, mortar', '2 man', 'hold', 40).a).toBe(40);
  });
});

describe('a grid', () => {
  const grid = (scenario) =>
    game({
      units: { man: {}, archer: { weapon: { rule: 'shoot', range: 5 } } },
      rules: { shoot: 'if D6 >= 5: kill target', fight: 'if D6 >= 4: kill target' },
      scenario: { grid: true, gap: 5, ...scenario },
      phases: [{ move: 'D3' }, { shoot: 'shoot', melee: 'fight' }],
    });

  it('counts a diagonal as one square', () => {
    const log = logOf(grid({ rounds: 1, table: [41, 40] }), '13 archer', '1 man', 'hold');
    const rolls = only(log, 'roll');
    expect(rolls.length).toBeGreaterThan(0);
    expect(new Set(rolls.map(({ distance }) => distance))).toEqual(new Set([5]));
    // Eleven of the thirteen are within five files of the target.
    expectRate(
      tallyOf(grid({ rounds: 1, table: [41, 40] }), '13 archer', 'man', 'hold').undecided,
      4000,
      (2 / 3) ** 11,
    );
  });

  it('keeps crowds to one figure a square, and out of houses', () => {
    const ruleset = across({ impassable: true }, [3, 3], {
      scenario: { grid: true, table: [14, 20], gap: 12, terrain: [{ kinds: 'piece', size: [3, 2], count: 6 }] },
    });
    expect(only(logsOf(ruleset, '14 man', '14 man', 'rush', 20).flat(), 'remove').length).toBeGreaterThan(100);
  });

  it('plays one against one as a duel', () => {
    expect(expectDuelMatches(grid({ gap: 9 }), 'archer', 'man').a).toBeGreaterThan(0.5);
  });
});

describe('victory', () => {
  const hill = (scenario) =>
    game({
      scenario: {
        gap: 19,
        rounds: 5,
        objectives: [{ at: [8, 20], radius: 3 }],
        score: 'self.objectives',
        at_limit: 'score',
        ...scenario,
      },
      phases: [{ move: 5 }],
    });
  const ending = (...args) => only(logOf(...args), 'end')[0];

  it.each(['rush', 'stand', 'mass'])('goes to a side that takes the hill, under %s', (tactic) => {
    expect(ending(hill(), 'man', '3 man', `${tactic},hold`)).toMatchObject({ verdict: 'a', round: 5, scores: [1, 0] });
  });

  it.each([
    ['alone', 'undecided'],
    ['by-most', 'b'],
  ])('on a shared hill held %s is %s', (held, verdict) => {
    expect(ending(hill({ held }), 'man', '3 man').verdict).toBe(verdict);
  });

  it('can be scored each round', () => {
    // The hill's edge is 15.6 − 3.5 away, so the third move of 5 reaches it.
    const ruleset = hill({ score: undefined, score_each_round: 'self.objectives' });
    expect(ending(ruleset, 'man', 'man', 'rush,hold').scores).toEqual([3, 0]);
    expect(tallyOf(ruleset, 'man', 'man', 'rush,hold', 2).sides[0]).toMatchObject({
      score: 600,
      scoreSquares: 180_000,
    });
  });

  it('is a draw at the round limit, whatever the score, unless the scenario says otherwise', () => {
    expect(ending(hill({ at_limit: 'draw' }), 'man', 'man', 'rush,hold')).toMatchObject({
      verdict: 'undecided',
      scores: [1, 0],
    });
    expectRate(
      tallyOf(across({}, [1, 1], { scenario: { rounds: 3 } }), 'archer', 'man', 'hold').undecided,
      4000,
      1 / 8,
    );
  });
});

describe('a figure confined to terrain', () => {
  const fort = (terrain) =>
    across({ cover: 1, impassable: true }, undefined, {
      units: { ...units, guard: { ...units.archer, confined_to: 'piece' } },
      scenario: { terrain },
    });
  const towers = [5, 35].map((y) => ({ kinds: 'piece', at: [10, y], size: [2, 1] }));

  it('starts in a piece on its own side, and never leaves it', () => {
    for (const log of logsOf(fort(towers), '(2 guard, man)', '2 man', 'rush', 6)) {
      const [{ y }] = only(log, 'deploy', { side: 0, unit: 'man' });
      expect(only(log, 'deploy', { unit: 'guard' }).map((guard) => Math.round(guard.y))).toEqual(
        Array(2).fill(y < 20 ? 5 : 35),
      );
      expect(only(log, 'move', { unit: 'guard' })).toEqual([]);
    }
  });

  it('takes its side to the end where its terrain is', () => {
    for (const log of logsOf(fort(towers.slice(1)), 'man', '(guard, man)', 'hold', 8)) {
      expect(only(log, 'deploy', { side: 1 }).map(({ y }) => y > 20)).toEqual([true, true]);
    }
  });

  it('is not lost when its terrain is full, but only when the table has none', () => {
    expect(tallyOf(fort(towers), '5 guard', 'man', 'hold', 10).sides[0].fled).toBe(0);
    expect(tallyOf(fort([]), '(guard, man)', 'man', 'hold', 10).sides[0].fled).toBe(10);
  });
});
