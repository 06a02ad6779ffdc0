import { expect, test } from 'vitest';
import { textOfForce } from '../../../../src/ruleset/forces/force.ts';
import { faultsOfForce } from '../../../../src/ruleset/forces/legality.ts';
import { stancesOf } from '../../../../src/ruleset/forces/stances.ts';
import { game } from '../../../support/faults.ts';
import { force, study } from '../../../support/game.ts';

const rules = game(`stats: { speed: 4 }
units:
  pikeman: {}
  gunner: {}
  guard: { carries: line }
  rider: { tags: mounted }
  major: { tags: leader }
  colonel: { tags: [leader, mounted] }
gear:
  line: { files: 5, excludes: mounted }
  column: { files: 2, add: { speed: 3 } }
  skirmish: { add: { speed: 1 } }
  boots: { holds: true }
  wings: { holds: false }
rules: { pace: self.speed, fight: "if D6 >= 4: kill target" }
turn:
  reform: [line, column, skirmish]
  phases: [{ move: pace, by: group }, { melee: fight }]`);

test.each([
  ['(colonel, 10 pikeman) + line', '(colonel, 10 pikeman + line)'],
  ['(colonel + line, 10 pikeman)', '(colonel, 10 pikeman + line)'],
  ['(major, 10 pikeman + column)', '(major + column, 10 pikeman + column)'],
  ['(5 gunner, 5 pikeman + line)', '(5 gunner + line, 5 pikeman + line)'],
  ['(major, 10 guard)', '(10 guard, major + line)'],
  ['10 guard + column', '10 guard + column'],
  ['10 guard + line', '10 guard'],
])('a formation is the whole body’s, so %s is %s', (typed, meant) => {
  expect([textOfForce(force(rules, typed)), faultsOfForce(rules, force(rules, typed))]).toEqual([meant, []]);
});

test.each([
  ['colonel + line', "`line` can't go with `colonel`"],
  ['(2 rider, 10 pikeman) + line', "`line` can't go with `rider`"],
  ['(5 gunner + column, 5 pikeman + line)', 'a body has one formation'],
  ['10 pikeman + line + skirmish', 'are both formations'],
  ['pikeman + boots + wings', 'both set `holds`'],
])('%s is not legal', (typed, fault) => {
  expect(faultsOfForce(rules, force(rules, typed))).toEqual([expect.stringContaining(fault)]);
});

test("a leader's roll for his column is made in column", async () => {
  expect((await study('odds', rules, { rule: 'pace', self: '(major, 10 pikeman + column)' })).mean).toBe(4 + 3);
});

test('a unit that carries a formation may change to each of the others, but not to none', () => {
  const stances = (text) => stancesOf(rules, force(rules, text)[0]).map(({ gear }) => gear?.name);
  expect(stances('10 guard')).toEqual(['line', 'column', 'skirmish']);
  expect(stances('10 guard + column')).toEqual(['column', 'line', 'skirmish']);
  expect(stances('10 pikeman + column')).toEqual(['column', undefined, 'line', 'skirmish']);
});
