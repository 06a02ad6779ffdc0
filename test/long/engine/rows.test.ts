import { expect, it, vi } from 'vitest';
import { Field } from '../../../bench/field.ts';
import { Actions } from '../../../src/engine/actions.ts';
import { Board } from '../../../src/engine/board.ts';
import { boardFor, game, matchUp, only } from '../../support/arena.ts';
import { kernel } from '../../support/game.ts';

/** Each roll of a battle, with the whole table that it was made on. */
const rollsOf = (log) =>
  JSON.stringify(only(log, 'roll').map(({ figure, target, outcomes }) => [figure, target, outcomes]));

it.each(['regiments', 'dark-sector', 'platoon', 'dbr-kiwi'])(
  'in %s, a battle is rolled on the same tables whatever rows were filled before it',
  (name) => {
    const field = new Field(name, 1);
    const matchUps = field.draw(6).map(({ forces }) => ({ forces, tactics: ['auto', 'auto'] }));
    const fresh = () => new Board(kernel, field.ruleset, field.scenario);
    const used = fresh();
    for (const each of matchUps) used.play(each, 2, 0, 15);
    for (const each of matchUps)
      expect(rollsOf(used.record(each, 1, 0)) === rollsOf(fresh().record(each, 1, 0))).toBe(true);
  },
);

it('the host fills one row for all the lines that are longer than a volley can reach', () => {
  const ruleset = game({
    units: { gunner: { weapon: { rule: 'shoot', range: 99 } }, dummy: {} },
    rules: { shoot: 'repeat 2 + self.count:\n  if D6 >= 4: kill target' },
    phases: [{ shoot: 'shoot', by: 'group' }],
    scenario: { rounds: 1 },
  });
  const filling = vi.spyOn(Actions.prototype, 'fillRow');
  const board = boardFor(ruleset);
  const chancesAt = (dummies) => {
    const [roll] = only(board.record(matchUp(ruleset, 'gunner', `(${dummies} dummy)`), 1, 0), 'roll');
    return roll.outcomes.map(({ p }) => 8 * p);
  };
  expect(chancesAt(20)).toEqual([1, 3, 3, 1]);
  filling.mockClear();
  for (let dummies = 19; dummies >= 3; dummies--) expect(chancesAt(dummies)).toEqual([1, 3, 3, 1]);
  expect(filling).not.toHaveBeenCalled();
  expect([chancesAt(2), chancesAt(1)]).toEqual([
    [1, 3, 4],
    [1, 7],
  ]);
  expect(filling).toHaveBeenCalled();
});
