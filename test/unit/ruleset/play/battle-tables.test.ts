import { describe, expect, test } from 'vitest';
import { localRunner } from '../../../../src/engine/jobs.ts';
import { findRuleFile } from '../../../../src/library/node/disk.ts';
import { loadRuleset } from '../../../../src/ruleset/load.ts';
import { SharedRows } from '../../../../src/ruleset/play/battle-tables.ts';
import { gatherSource } from '../../../../src/ruleset/read/source.ts';
import { gameFrom, kernel, study } from '../../../support/game.ts';

const GAME = `format: 1
name: Shared
stats: { aim: 4, armour: 1 }
options: { bonus: 0 }
tables:
  needed: |
    armour  roll
    1       3
    2       5
units:
  gunner: { cost: 5, weapon: { range: 24, rule: [shoot, shell] } }
  guard: { cost: 6, armour: 2, weapon: { range: 24, rule: [shoot, shell] } }
rules:
  hurts: D6 >= max(2, needed[target.armour])
  blast: |
    if D6 >= 5: kill target
  shell: |
    for each figure within 2 of target: blast
  shoot: |
    if D6 + options.bonus >= self.aim and hurts: kill target
turn:
  phases:
    - move: 6
    - shoot: shoot
    - shoot: shell
`;

const load = (text, shared) => loadRuleset(gatherSource({ name: 'rules.yaml', text }, findRuleFile, []), shared);
const edited = (from, to) => {
  expect(GAME).toContain(from);
  return GAME.replace(from, to);
};

const STATS = { aim: 4, armour: 2 };
const ask = (asked) => (asked.kind === 'stat' ? STATS[asked.name] : 1);
const rowOf = (ruleset) => ruleset.battleTables.row(ruleset.rulebook.rule('shoot'), ask);
const killsIn = ({ outcomes }) => outcomes.find(({ effects }) => effects.length > 0)?.p ?? 0;

describe('after an edit', () => {
  test.each([
    ['a cost', 'cost: 5', 'cost: 7'],
    ["a unit's stat", 'armour: 2,', 'armour: 1,'],
    ['another rule', 'if D6 >= 5', 'if D6 >= 6'],
    ['the layout', 'rules:\n', '# The dice\n\nrules:\n'],
  ])('of %s, a row is not worked out again', (_, from, to) => {
    const shared = new SharedRows();
    const before = rowOf(load(GAME, shared));
    expect(rowOf(load(edited(from, to), shared))).toBe(before);
    expect(killsIn(before)).toBeCloseTo((3 / 6) * (2 / 6), 12);
  });

  test.each([
    ['an option', 'bonus: 0', 'bonus: 1', (4 / 6) * (2 / 6)],
    ['a cell of a table', '2       5', '2       4', (3 / 6) * (3 / 6)],
    ['a cell to never', '2       5', '2       never', 0],
    ['a comparison', '>= self.aim', '> self.aim', (2 / 6) * (2 / 6)],
    ['a function in a helper', 'max(2', 'min(2', (3 / 6) * (5 / 6)],
    ['a die in a helper', 'hurts: D6', 'hurts: D8', (3 / 6) * (4 / 8)],
  ])('of %s, a row that it touches has the new odds', (_, from, to, chance) => {
    const shared = new SharedRows();
    rowOf(load(GAME, shared));
    expect(killsIn(rowOf(load(edited(from, to), shared)))).toBeCloseTo(chance, 12);
  });

  test('a fault points at the present text', () => {
    const shared = new SharedRows();
    const lacking = edited('2       5', '3       5');
    const startOfFault = (text) => {
      try {
        return rowOf(load(text, shared));
      } catch (error) {
        return error.message.match(/rules\.yaml:(\d+)/)[1];
      }
    };
    expect([lacking, `# Two more\n# lines\n${lacking}`].map(startOfFault)).toEqual(['14', '16']);
  });

  test("a template's rule is the present one, and battles go as they do on a new thread", async () => {
    const options = { a: '6 gunner', b: '5 guard', trials: 60 };
    const used = { runner: localRunner(kernel) };
    const first = await study('skirmish', gameFrom(GAME), options, used);
    const changed = gameFrom(edited('if D6 >= 5', 'if D6 >= 2'));
    const second = await study('skirmish', changed, options, used);
    expect(second).toEqual(await study('skirmish', changed, options, { runner: localRunner(kernel) }));
    expect(second.rounds.mean.value).toBeLessThan(first.rounds.mean.value);
  });
});
