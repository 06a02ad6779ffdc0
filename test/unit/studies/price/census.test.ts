import { expect, it } from 'vitest';
import { takeCensus } from '../../../../src/studies/price/items.ts';
import { bundled, force } from '../../../support/game.ts';

it('prices a leader singly, whatever size of unit it inherits', () => {
  const ruleset = bundled('indian-mutiny');
  const { items, unitSizes } = takeCensus(ruleset, [force(ruleset, '(war-leader, 10 soldier), unit-leader')]);
  const sizes = Object.fromEntries(items.all.map(({ name }, at) => [name, unitSizes[at]]));
  expect(sizes).toMatchObject({ 'war-leader': 1, 'unit-leader': 1, soldier: 10 });
});
