import { expect, test } from 'vitest';
import { unitOffer } from '../../../src/workbench/editors/force/draft.ts';
import { rolesIn, toggled, typedScenarios } from '../../../src/workbench/studies/scenarios.ts';
import { bundled, force } from '../../support/game.ts';

const platoon = bundled('platoon');

test.each([
  ['', 'race', 'race'],
  ['assault=2', 'race', 'assault=2, race'],
  ['Assault = 2, race,', 'assault', 'race'],
  ['race', 'dawn, wet', 'race, "dawn, wet"'],
  ['"dawn, wet"=3, race', 'dawn, wet', 'race'],
])('picking from %j the scenario %j leaves %j', (typed, name, after) => {
  expect(toggled(typed, name)).toBe(after);
  expect(typedScenarios(after, [name])).not.toEqual(typedScenarios(typed, [name]));
});

test('the sides have the roles of the scenario that is typed', () => {
  const roles = (typed) => rolesIn(platoon, typed).map(({ name }) => name);
  expect(['', 'Assault ', 'assa'].map(roles)).toEqual([[], ['attacker', 'defender'], []]);
});

test('a unit is offered with the figures that it adds, and objected to in a group that it would spoil', () => {
  const [squad] = force(platoon, '6 rifleman');
  const offer = (name, host) => unitOffer(platoon, [], platoon.units.get(name), host);
  expect(offer('scout')).toMatchObject({ count: 5, objection: undefined });
  expect(offer('officer', squad)).toMatchObject({ count: 1, objection: undefined });
  expect(offer('tank', squad).objection).toContain('`tank` comes in groups of 1');
});
