import { expect, test } from 'vitest';
import { loadRuleset } from '../../../../src/ruleset/load.ts';
import { withNumbers } from '../../../../src/workbench/edits/fitted-numbers.ts';
import { sourceOfFiles } from '../../../../src/workbench/files.ts';

const HEAD = 'format: 1\nname: Test\nstats: { aim: 1 }\n';
const MAN = 'units: { man: { cost: "t[self.aim]" } }\n';

function applied(text, set, others = {}) {
  const documents = Object.entries({ 'rules.yaml': HEAD + text, ...others }).map(([name, text]) => ({ name, text }));
  const files = { main: 'rules.yaml', documents };
  const edited = withNumbers(files, loadRuleset(sourceOfFiles(files)), set);
  return edited.documents.map((document) => document.text.replace(HEAD, ''));
}

test.each([
  ['options: { k: 1 } # mine\nunits: { man: { cost: 3 * options.k } }', 'options.k=0.65', 'k: 1', 'k: 0.65'],
  [`${MAN}tables:\n  t: [3, 4] # by aim`, 'tables.t.2=4.5', '4]', '4.5]'],
  [`${MAN}tables:\n  t:\n    1: 3 # poor\n    2+: 4`, 'tables.t.1=2', '3 #', '2 #'],
  [`${MAN}tables:\n  t: |\n    1  2\n    1  2\n`, 'tables.t.2=2.25', /2\n$/, '2.25\n'],
  [
    'templates: { a: { cost: 2 * self.aim } }\nunits: { man: { like: a } }',
    'templates.a.cost=3 * self.aim',
    '2 *',
    '3 *',
  ],
  ['costs: { figure: 2 + self.aim }\nunits: { man: {} }', 'costs.figure=2.5 + self.aim', '2 +', '2.5 +'],
  ['units: { man: { cost: 2, group_cost: 5 }, twin: { like: man } }', 'units.man.group_cost=7', '5', '7'],
])('in %j, %s is written in place', (text, change, old, made) => {
  expect(applied(text, [change])).toEqual([text.replace(old, made)]);
});

test('a table of a file that this one extends is copied whole', () => {
  const base = `${MAN}tables: { t: [3, 4] }`;
  const [own, other] = applied('extends: base.yaml', ['tables.t.1=2'], { 'base.yaml': HEAD + base });
  expect([own, other]).toEqual([expect.stringContaining('t: [2, 4]'), base]);
});

test('a cost in a sheet is changed there, but a table in a sheet is left to the designer', () => {
  const sheet = { 'men.csv': 'name,cost\nman,2 * self.aim\n' };
  expect(applied('units: men.csv', ['units.man.cost=3 * self.aim'], sheet)[1]).toBe('name,cost\nman,3 * self.aim\n');
  expect(() => applied(`${MAN}tables: { t: t.csv }`, ['tables.t.1=2'], { 't.csv': '1,2\n3,4\n' })).toThrow(
    'in a sheet',
  );
});
