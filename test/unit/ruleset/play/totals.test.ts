import { expect, it } from 'vitest';
import { game, tallyOf } from '../../../support/arena.ts';

/** Each total sets off a test of its own. */
const withTotals = (count) => {
  const names = ['a', 'b', 'c', 'd', 'e'].slice(0, count);
  const lines = names.flatMap((name) => [
    `let ${name}_hits = count (self.count)D2 at 2+`,
    `if ${name}_hits >= 2: give group of target ${name}_mark`,
  ]);
  return game({
    statuses: Object.fromEntries(names.map((name) => [`${name}_mark`, {}])),
    units: { man: { weapon: { rule: 'shoot', range: 30 } } },
    rules: { shoot: lines.join('\n') },
    phases: [{ shoot: 'shoot', by: 'group' }],
    scenario: { rounds: 1 },
  });
};

it('a rule whose tests read more totals than are kept is refused, and not played on one weapon’s hits', () => {
  expect(tallyOf(withTotals(4), '2 man', '2 man', 'hold', 1).trials).toBe(1);
  expect(() => tallyOf(withTotals(5), '2 man', '2 man', 'hold', 1)).toThrow('more than 4 totals');
});
