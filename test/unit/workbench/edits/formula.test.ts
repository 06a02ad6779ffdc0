import { expect, test } from 'vitest';
import { loadRuleset } from '../../../../src/ruleset/load.ts';
import { costsOf } from '../../../../src/studies/formula/expressions.ts';
import { pointsOf } from '../../../../src/workbench/editors/roster/points.ts';
import { withChanges } from '../../../../src/workbench/edits/edits.ts';
import { withFormula } from '../../../../src/workbench/edits/formula.ts';
import { sourceOfFiles } from '../../../../src/workbench/files.ts';

const RULES = `format: 1
name: Test
stats: { save: 0 }
units: units.csv # kept in a sheet
gear:
  shield: { add: { save: 1 } }
lists: { figures: 10 }
`;
const filesOf = (sheet) => ({
  main: 'rules.yaml',
  documents: Object.entries({ 'rules.yaml': RULES, 'units.csv': sheet }).map(([name, text]) => ({ name, text })),
});
const load = (files) => loadRuleset(sourceOfFiles(files));

function applied(files, rows) {
  const table = { owner: 'self', name: 'save', on: 'all', form: 'table', table: 'save_cost', rows };
  const sums = { figure: 4, extras: [], factors: [table], step: 1 };
  const formula = { ...sums, costs: costsOf(sums) };
  return withFormula(files, load(files), { formula, prices: ['man', 'dwarf', 'shield'], pins: [], budget: 100 });
}

const rowsOf = (times) => Object.entries(times).map(([heading, each]) => ({ heading, times: each }));
const pointsIn = (files) => ['man', 'dwarf', 'shield'].map((key) => pointsOf(load(files), key).text);
const files = applied(filesOf('Name,Save\nman,0\ndwarf,1\n'), rowsOf({ 0: 1, 1: 1.5, 2: 3 }));

test('a formula is written into the rules and their sheet, with a budget in place of a number of figures', () => {
  expect(pointsIn(files)).toEqual(['4', '6', '2 to 6']);
  expect(files.documents[0].text).toContain('# kept in a sheet');
  expect(files.documents[1].text).toMatch(/^man,.*formula/m);
  expect(load(files).lists).toMatchObject({ budget: 100, figures: undefined });
});

test("a second formula's tables replace the first's", () => {
  expect(pointsIn(applied(files, rowsOf({ '0 to 1': 1, 2: 2 })))).toEqual(['4', '4', '0 to 4']);
});

test('a cost follows its stat, unless it is typed over', () => {
  const edit = (from, key, text) =>
    withChanges(from, load(from), [{ section: 'units', name: 'man', path: [key], text }]).files;
  expect(pointsIn(edit(files, 'save', '1'))).toEqual(['6', '6', '6']);
  const beyond = pointsOf(load(edit(files, 'save', '5')), 'man');
  expect(beyond).toEqual({ text: '?', fault: expect.stringContaining('no row for `5`') });
  const byHand = edit(files, 'cost', '9');
  expect([pointsIn(byHand)[0], pointsIn(edit(byHand, 'cost', 'formula'))[0]]).toEqual(['', '4']);
});
