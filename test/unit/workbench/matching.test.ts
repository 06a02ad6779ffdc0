import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { installedPath } from '../../../src/engine/installation.ts';
import { loadRuleset } from '../../../src/ruleset/load.ts';
import { blankGame } from '../../../src/workbench/edits/blank.ts';
import { withChanges } from '../../../src/workbench/edits/edits.ts';
import { asSheet, mainOf, sourceOfFiles } from '../../../src/workbench/files.ts';
import { planSheet } from '../../../src/workbench/matching/plan.ts';
import { study } from '../../support/game.ts';
import { withSheet } from '../ruleset/sheets/support.ts';

vi.hoisted(() => Object.assign(globalThis, { BUNDLED_GAMES: [], BUNDLED_TEMPLATES: [] }));

const filesOf = (texts) => ({
  main: 'a.yaml',
  documents: Object.entries(texts).map(([name, text]) => ({ name, text })),
});
const ROLLS = readFileSync(installedPath('templates', 'hit-wound-save.yaml'), 'utf8');

function plan(files, text, columns = {}, rows = {}) {
  const sheet = asSheet({ name: 'liste.csv', text }, {});
  return planSheet({
    files,
    sheet,
    columns: new Map(Object.entries(columns)),
    rows: new Map(Object.entries(rows)),
    rules: {},
  });
}

/** The rules that it comes to, once it is seen that `--units` or `--gear` would read the same from the same sheet. */
function brought(files, text, ...answers) {
  const { result, faults, section } = plan(files, text, ...answers);
  expect(faults).toEqual([]);
  const rules = mainOf(result.files).text;
  const parts = (ruleset) =>
    [...ruleset[section].values()].map(({ name, stats, weapons }) => [name, stats, weapons.map((each) => each.stats)]);
  expect(parts(withSheet(text, { rules, section }))).toEqual(parts(loadRuleset(sourceOfFiles(result.files))));
  return parse(rules);
}

test('a sheet starts a game, with a stat for each column and none of a template', () => {
  const sheet = [
    'Einheit;Punkte;B;KG;W;LP;RW;Reichweite;Glück;Fliegt;Seite',
    'Fußvolk',
    'Speer;8;15 cm;4+;3;1;-;Nahkampf;1;nein;12',
    'Greif;40;30 cm;3+;5;3;4+;45 cm;;ja;13',
    'Summe;48',
  ].join('\n');
  const { stats, units, measure, matching } = brought(blankGame(), sheet);
  expect(stats).toEqual({
    move: 15,
    fight: '3+',
    toughness: 3,
    wounds: 1,
    save: 'never',
    range: 0,
    glück: 0,
    fliegt: false,
  });
  expect(units).toEqual({
    Speer: { cost: 8, move: 15, fight: 4, toughness: 3, wounds: 1, range: 0, glück: 1, fliegt: false },
    Greif: { cost: 40, move: 30, fight: 3, toughness: 5, wounds: 3, save: 4, range: 45, fliegt: true },
  });
  expect([measure, matching.units.skip_rows, matching.units.columns.Seite]).toEqual([
    'cm',
    ['Fußvolk', 'Summe'],
    'skip',
  ]);
});

test('weapons need no column for their rule', () => {
  const { gear, weapon_stats } = brought(
    filesOf({ 'a.yaml': ROLLS }),
    'Arme;Coût;Portée;F;PA;Bruit\narc;2;18;3;-1;1\népée;1;mêlée;4;0;\n',
  );
  expect([gear.arc.weapon, gear.épée.weapon, weapon_stats.bruit]).toEqual([
    { rule: 'shoot', range: 18, power: 3, piercing: 1, bruit: 1 },
    { rule: 'melee', power: 4, piercing: 0 },
    0,
  ]);
});

test('a correction is kept, and is the guess for the next sheet', () => {
  const sheet = 'Einheit;Punkte;Glück;KG\nOger;20;4;3+\n';
  const { result } = plan(filesOf({ 'a.yaml': ROLLS }), sheet, { Glück: 'strength', KG: 'skip' });
  expect(parse(mainOf(result.files).text).units.Oger).toEqual({ cost: 20, strength: 4 });
  const { columns } = plan(result.files, sheet);
  expect(columns.map(({ target, doubt }) => doubt ?? target)).toEqual(['name', 'cost', 'strength', 'skip']);
});

test('a faulty row stops the sheet until it is left out', () => {
  const sheet = 'Einheit;Punkte;B\nOger;20;6\nDrache;;8\n';
  expect(plan(blankGame(), sheet)).toMatchObject({ result: undefined, faults: [{ row: 'Drache' }] });
  expect(Object.keys(brought(blankGame(), sheet, {}, { Drache: true }).units)).toEqual(['Oger']);
});

const NAMED = filesOf({
  'a.yaml':
    'format: 1\nname: A\nstats: { grit: 3, luck: 0 }\nunits: u.csv\nmatching: { units: { columns: { Einheit: name, W: minus grit } } }\n',
  'u.csv': 'Einheit;W\nOger;-5\n',
});

test('a heading that means something else in one sheet does not change how another is read', () => {
  const { files, warnings } = plan(NAMED, 'Name,W\nimp,2\n', { W: 'luck' }).result;
  const { units } = loadRuleset(sourceOfFiles(files));
  expect([...units.values()].map(({ stats }) => [...stats])).toEqual([[['grit', 5]], [['luck', 2]]]);
  expect(warnings[0].message).toContain('not kept');
});

test('the table edits a matched sheet in its own columns', () => {
  const change = { section: 'units', name: 'Oger', path: ['grit'], text: '6' };
  const { files } = withChanges(NAMED, loadRuleset(sourceOfFiles(NAMED)), [change]);
  expect(files.documents[1].text).toBe('Einheit;W\nOger;-6\n');
});

const SIZED = 'Unité;Coût;Effectif\nPiquiers;70;10\nOgres;100;3\nLoups;35;8\nRoi;90;\n';
const costsIn = (files) => Object.values(parse(mainOf(files).text).units).map(({ cost }) => cost);

test('costs beside sizes are asked about, and those for all are shared among the figures', () => {
  const { columns, result } = plan(blankGame(), SIZED);
  expect(columns[1]).toMatchObject({ target: 'whole cost', doubt: expect.stringContaining('or of all 10?') });
  expect(costsIn(result.files)).toEqual([7, '100 for 3', '35 for 8', 90]);
  expect(plan(result.files, SIZED).columns[1]).toMatchObject({ target: 'whole cost', doubt: undefined });
  expect(costsIn(plan(blankGame(), SIZED, { Coût: 'cost' }).result.files)).toEqual([70, 100, 35, 90]);
  expect(plan(blankGame(), SIZED, { Coût: 'whole cost', Effectif: 'skip' }).faults).toHaveLength(1);
});

test.each([
  ['Name,Points,Unit size\nspear,120,10\n', 'whole cost', true],
  ['Name,Points,Unit size\nspear,6,10\n', 'cost', true],
  ['Nom;Coût/fig;Effectif\nOgres;40;3\n', 'cost', false],
  ['Nom;Coût;Effectif\nRoi;40;1\n', 'cost', false],
])('the costs of %j are a %s', (sheet, target, isAsked) => {
  const [, costs] = plan(blankGame(), sheet).columns;
  expect([costs.target, Boolean(costs.doubt)]).toEqual([target, isAsked]);
});

test('a new cost goes back into a sheet of whole costs as one for all', () => {
  const columns = '{ Unité: name, Coût: whole cost, Effectif: group size }';
  const rules = `format: 1\nname: A\nunits: u.csv\nmatching: { units: { columns: ${columns} } }\n`;
  const before = filesOf({ 'a.yaml': rules, 'u.csv': SIZED });
  const change = { section: 'units', name: 'Piquiers', path: ['cost'], text: '8.2' };
  const { files } = withChanges(before, loadRuleset(sourceOfFiles(before)), [change]);
  expect(files.documents[1].text).toBe(SIZED.replace('70', '82'));
  const shared = withChanges(before, loadRuleset(sourceOfFiles(before)), [
    { ...change, name: 'Ogres', text: '110 for 3' },
  ]);
  expect(shared.files.documents[1].text).toBe(SIZED.replace('100', '110'));
});

test('a share of a cost is exact, and is kept in its words through an edit', async () => {
  const { files } = plan(blankGame(), SIZED).result;
  const change = { section: 'units', name: 'Loups', path: ['cost'], text: '50 for 7' };
  const edited = withChanges(files, loadRuleset(sourceOfFiles(files)), [change]);
  expect(costsIn(edited.files)).toEqual([7, '100 for 3', '50 for 7', 90]);
  const pointsOf = async (force) => (await study('cost', edited.ruleset, { force })).points;
  expect([await pointsOf('3 Ogres'), await pointsOf('2x (3 Ogres), 7 Loups')]).toEqual([100, 250]);
});

test.each(['Total :', 'Total armée', 'Sous-total (infanterie)', 'Razem punktów'])('the row %j is no unit', (label) => {
  const sheet = `Nom;Coût;M;CC;Svg\nTotal Carnage;9;6;3+;4+\nLoup;5;9;4+;6+\n${label};14\n`;
  expect(Object.keys(brought(blankGame(), sheet).units)).toEqual(['Total Carnage', 'Loup']);
});

test('a 0 among saves is no save', () => {
  const { stats, units } = brought(blankGame(), 'Nom;Coût;Svg\nNu;3;0\nLoup;4;0\nGarde;9;4+\n');
  expect([stats.save, units.Nu.save, units.Garde.save]).toEqual(['never', 'never', 4]);
});

test.each([
  ['Morale', '0', '7+', '`1+` if it always passes, or `never`'],
  ['Morale', '-', '7+', '`1+` if it always passes, or `never`'],
  ['Leadership', '-', '7', 'so good that it always passes'],
  ['Dodge', '0', '5+', '`1+` if it always passes, or `never`'],
])('under %s, %s beside %s could be the best or the worst, and is refused', (heading, none, other, advice) => {
  const sheet = `Name,Cost,${heading}\nghoul,3,${none}\nman,4,${other}\n`;
  expect(JSON.stringify(plan(blankGame(), sheet).faults)).toContain(advice);
  const rules = `format: 1\nname: A\nstats: { ${heading}: ${other} }\n`;
  expect(() => withSheet(sheet, { rules })).toThrow(advice);
});

test('an empty cell for morale is the usual morale, and a 0 or a dash among bonuses is no bonus', () => {
  expect(brought(blankGame(), 'Name,Cost,Morale\nghoul,3,\nman,4,7+\n').stats.morale).toBe('7+');
  const { stats, units } = brought(blankGame(), 'Name,Cost,Morale\nghoul,3,-\nimp,1,0\nman,4,2\n');
  expect([stats.morale, units.imp.morale]).toEqual([0, 0]);
});

test('`Obr` may be damage or defence in Polish', () => {
  expect(plan(blankGame(), 'Nazwa;Koszt;Ruch;Obr\nPiechur;5;6;3\n').columns[3].doubt).toMatch(/defence.*damage/);
});
