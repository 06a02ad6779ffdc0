import { expect, test } from 'vitest';
import { dragged, nudged } from '../../../../src/workbench/editors/mission/moves.ts';
import { unlessStale } from '../../../../src/workbench/edits/game.ts';
import {
  addingObjective,
  addingTerrain,
  missionIn,
  piecesOf,
  placing,
  removing,
  resizing,
  winningBy,
  withMission,
  withRoles,
} from '../../../../src/workbench/edits/missions.ts';
import { removalOf } from '../../../../src/workbench/edits/names/remove.ts';
import { renamed } from '../../../../src/workbench/edits/names/rename.ts';
import { WAYS_TO_WIN, wayToWinOf } from '../../../../src/workbench/edits/winning.ts';
import { gameWith, newLines, textOf } from '../../../support/building.ts';

const PLAIN = `format: 1
name: Test
units: { a: { cost: 1 } }
rules: { fight: kill target }
turn: { phases: [{ move: 6 }, { melee: fight }] }
`;
const RAID = `${PLAIN}terrain: { wall: { size: [6, 1] } }
scenarios:
  raid:
    table: [48, 36] # a kitchen table
    objectives:
      - { at: [12, 18], radius: 3 } # the well
      - { at: [36, 18], radius: 3 } # the barn
    terrain: [{ kinds: wall, at: [24, 18] }]
    sides: { raider: { zone: [[0, 0], [48, 6]] }, guard: { zone: [[0, 30], [48, 36]] } }
`;
const raid = gameWith(RAID);
const [scenario] = raid.ruleset.scenarios.values();
const [raider, guard, wall, well] = piecesOf(scenario);

test('a game with no scenario gets one, on the table that it had', () => {
  const edits = [addingObjective('standard'), addingTerrain('standard', 'wood'), withRoles('standard', true)];
  expect(textOf(edits.reduce((game, edit) => edit(game), gameWith(PLAIN))).replace(PLAIN, '')).toBe(`
scenarios:
  standard:
    table: [36, 36]
    rounds: 6
    objectives:
      - { at: [18, 18], radius: 3 }
    terrain:
      - { kinds: wood, at: [9, 18] }
    sides: { attacker: { zone: [[0, 0], [36, 9]] }, defender: { zone: [[0, 27], [36, 36]] } }

terrain:
  wood: { size: [6, 4], cover: 1, going: 2, blocks_sight: true }
`);
});

test('a piece that is moved or removed changes its own line', () => {
  const moved = placing('raid', dragged(scenario, well, [2.4, -0.6]))(raid);
  expect(newLines(raid, moved)).toEqual(['      - { at: [14, 17], radius: 3 } # the well']);
  expect(newLines(raid, removing('raid', 'objective', 0)(raid))).toEqual(['      # the well']);
});

test('a drag or a key keeps a piece on the table, and the far corner where it was', () => {
  expect(dragged(scenario, well, [-99, 99]).at).toEqual([0, 36]);
  expect(dragged(scenario, raider, [5, -5])).toEqual(raider);
  expect(dragged(scenario, raider, [-12, 2], [1, 1])).toMatchObject({ at: [18, 4], size: [36, 8] });
  expect(dragged(scenario, wall, [-99, 0], [1, 1])).toMatchObject({ at: [21.5, 18], size: [1, 1] });
  expect(nudged(scenario, guard, 'ArrowUp', true)).toMatchObject({ at: [24, 32.5], size: [48, 7] });
  expect(nudged(scenario, well, 'ArrowRight', true).size).toEqual([8, 8]);
  expect(nudged(scenario, well, 'a', false)).toBeUndefined();
});

test('zones may not overlap', () => {
  expect(() => placing('raid', dragged(scenario, raider, [0, 28]))(raid)).toThrow('overlaps');
});

test('all keeps its place in proportion on a table of another size', () => {
  const [smaller] = resizing('raid', [24, 36])(raid).ruleset.scenarios.values();
  expect(piecesOf(smaller).map(({ at }) => at)).toEqual([
    [12, 3],
    [12, 33],
    [12, 18],
    [6, 18],
    [18, 18],
  ]);
});

test.each(Object.keys(WAYS_TO_WIN))(
  'winning by %s is read back, and is scored unless it is by the last standing',
  (way) => {
    for (const [game, name] of [
      [winningBy('raid', 'hold')(raid), 'raid'],
      [gameWith(PLAIN), 'standard'],
    ]) {
      const { ruleset } = winningBy(name, way)(game);
      expect([wayToWinOf(missionIn(ruleset, name)), ruleset.scenarios.get(name).atLimit]).toEqual([
        way,
        way === 'last' ? 'draw' : 'score',
      ]);
    }
  },
);

test('a new mission is not the one that is played by default', () => {
  expect([...withMission(gameWith(PLAIN), 'siege').ruleset.scenarios.keys()]).toEqual(['standard', 'siege']);
});

test('a mission and a role are followed by whatever names them', () => {
  const game = gameWith(
    `${RAID}    score: if self is guard then 1 else 0\n  duel: {}\nscenario_mix: [raid, duel]\n`,
    {},
    { 'price.scenario': 'raid=2, duel' },
  );
  const after = renamed(
    renamed(game, { kind: 'role', name: 'guard' }, 'watch'),
    { kind: 'scenario', name: 'raid' },
    'foray',
  );
  for (const text of ['self is watch', 'scenario_mix: [foray, duel]']) expect(textOf(after)).toContain(text);
  expect(after.values).toEqual({ 'price.scenario': 'foray=2, duel' });
  expect(removalOf(game, { kind: 'scenario', name: 'duel' }).make().values).toEqual({ 'price.scenario': 'raid=2' });
});

test('the sides of an extended mission never change places', () => {
  const variant = gameWith('format: 1\nname: Variant\nextends: base.yaml\n', { 'base.yaml': RAID });
  expect(() => renamed(variant, { kind: 'role', name: 'raider' }, 'thief')).toThrow('would put `guard` first');
});

test('an edit of a map that is out of date is refused, and any other edit since is kept', () => {
  const edit = unlessStale(raid, (ruleset) => missionIn(ruleset, 'raid'), removing('raid', 'objective', 0));
  expect(() => edit(removing('raid', 'objective', 0)(raid))).toThrow('have just changed');
  expect(textOf(edit(gameWith(RAID.replace('cost: 1', 'cost: 2'))))).toContain('cost: 2');
});

test('a role that scores for objectives is not said to lose whenever the other lasts, nor dropped unsaid', () => {
  const game = gameWith(RAID.replace('guard: {', 'guard: { score: 1,'));
  expect(wayToWinOf(missionIn(game.ruleset, 'raid'))).toEqual({ written: '1' });
  expect(withRoles('raid', false)(game).remarks).toEqual([expect.stringContaining('`score`')]);
});

test('a role that is renamed is followed by what is given to the odds', () => {
  const game = { ...raid, values: { 'odds.given': 'self.role=raider' } };
  expect(renamed(game, { kind: 'role', name: 'raider' }, 'thief').values).toEqual({ 'odds.given': 'self.role=thief' });
});
