import { describe, expect, test } from 'vitest';
import { loadLibrary } from '../../../../src/library/node/files.ts';
import { loadRuleset } from '../../../../src/ruleset/load.ts';
import { gatherSource, mergedTree } from '../../../../src/ruleset/read/source.ts';
import { plainOf } from '../../../../src/ruleset/read/tree.ts';
import { documentOf } from '../../../../src/ruleset/sheets/lower.ts';
import { openSheet } from '../../../../src/ruleset/sheets/open.ts';
import { faultsOf, file, game, placesOf, unmark } from '../../../support/faults.ts';
import { entriesIn, RULES, refusalOf, withSheet } from './support.ts';

const GEAR = { section: 'gear' };
const IN_CM = { rules: `${RULES}measure: cm` };
const html = (cost) => `<table><tr><th>Name<th>Cost<tr><td>ogre<td>${cost}<tr><td>rat<td>2</table>`;
const range = (text) => `Name\tRule\tRange\nbow\tshoot\t${text}`;
const warningsOf = (text) => withSheet(text).warnings.map(({ message }) => message);

describe('a look-up table keeps every row and column', () => {
  const cellsOf = ({ source }) => plainOf(mergedTree(source, [])).tables.t;
  const pasted = (text) => cellsOf(game(`units: { man: {} }\ntables:\n  t: |\n${text.replace(/^/gm, '    ')}`));
  const saved = (text) =>
    cellsOf(
      loadRuleset(
        gatherSource({ name: 'rules.yaml', text: `${RULES}tables: { t: t.csv }` }, () =>
          documentOf(openSheet('t.csv', text, loadLibrary)),
        ),
      ),
    );
  const GRID = { 1: { 1: '4', 2: '5' }, 2: { 1: '3', 2: '6' } };
  const BODY = '\n|---|---|---|\n| 1 | 4 | 5 |\n| 2 | 3 | 6 |';

  test.each([
    [`| # | 1 | 2 |${BODY}`, GRID],
    [`| # dice | 1 | 2 |${BODY}`, GRID],
    [`| Notes | 1 | 2 |${BODY}`, GRID],
    [`| 1 | 2 |${BODY}`, GRID],
    ['| S | 1 | 2 |\n|---|---|---|\n| 1 | 4 | 5 |\n\n| 2 | 3 | 6 |\n|---|---|---|', GRID],
    ['^ 1 2\n1 4 5\n2 3 6', GRID],
    ['| Roll | Description |\n|---|---|\n| 1-5 | miss |\n| 6 | hit |', { '1-5': 'miss', 6: 'hit' }],
    [
      '| S | a | notes |\n|---|---|---|\n| 1 | 4 | 5 |\n| 2 | 3 | 6 |',
      { 1: { a: '4', notes: '5' }, 2: { a: '3', notes: '6' } },
    ],
  ])('pasted as %j', (text, cells) => expect(pasted(text)).toEqual(cells));

  test.each([
    ['#,1,2\n1,4,5\n2,3,6', GRID],
    ['To wound\n# dice,1,2,Notes\n1,4,5,easy\n# a remark\n2,3,6', GRID],
    ['Roll,Description,Notes\n1-5,miss,often\n6,hit', { '1-5': 'miss', 6: 'hit' }],
    ['1,\n2,4\n3,5', { 1: '', 2: '4', 3: '5' }],
  ])('saved as %j', (text, cells) => expect(saved(text)).toEqual(cells));

  test('or asks whether a word is a title', () => {
    expect(refusalOf(() => saved('bow,\naxe,4\nclub,5'))).toEqual([expect.stringContaining('could be a title')]);
  });
});

describe('a roster', () => {
  test.each([
    ['a short rule', '|Name|Cost|\n|-|-|\n|ogre|3|\n|rat|2|'],
    ['a short rule with spaces', '| Name | Cost |\n| - | - |\n| ogre | 3 |\n| rat | 2 |'],
    ['an empty first cell and no outer bars', 'Faction|Name|Cost\n|ogre|3\n|rat|2'],
    ['the same under a rule', 'Faction | Name | Cost\n---|---|---\n | ogre | 3\n| | rat | 2 |'],
    ['a subheading', '| Name | Cost |\n|---|---|\n| ogre | 3 |\n\n## Elites\n\n| rat | 2 |'],
    ['prose between rows', 'Name | Cost\n---|---\nogre | 3\n\nElites:\n\nrat | 2'],
    ['a hidden key to sort by', html('<span style="display:none"><span>0</span>03</span>3')],
    ['a hidden element', html('<i hidden>9</i><b class="not hidden">3</b>')],
    ['a name marked as a remark', 'Notes,Name,Cost\n,ogre,3\n# old,# bat,1\n,rat,2'],
    ['a dated title', 'Army,1/2/2024\nName,Cost,Move\nogre,3\nrat,2'],
  ])('is read with %s', (_, text) => expect(entriesIn(text)).toEqual({ ogre: { cost: 3 }, rat: { cost: 2 } }));

  test('in MediaWiki has cells that start with a sign', () => {
    const text = '{|\n|+ Gear\n! Name !! Add save !! Add move !! Cost\n|- class="a"\n|shield\n|+1\n|-½\n|3\n|}';
    expect(entriesIn(text, GEAR)).toEqual({ shield: { add: { save: 1, move: -0.5 }, cost: 3 } });
  });

  test('has halves in its ranges, and lengths in the measure of the game', () => {
    expect(entriesIn(range('7,5'), GEAR).bow.weapon.range).toBe(7.5);
    expect(entriesIn('Name;Rule;Range\nbow;shoot;4,5', GEAR).bow.weapon.range).toBe(4.5);
    expect(entriesIn('Name,Move (cm)\nogre,15 cm', IN_CM)).toEqual({ ogre: { move: 15 } });
  });

  test.each([
    [range('6,12'), 'Write `6/12` or `6.12`', GEAR],
    [range('4,8"'), 'Write `4/8` or `4.8`', GEAR],
    [range('4,5'), 'Write `4/5` or `4.5`', GEAR],
    ['Name;Cost;Rule;Range\nbow;1,5;shoot;60,120', 'Write `60/120`', GEAR],
    [range('60 120'), 'could be one number or two', GEAR],
    ['Name,Cost\nogre,"5\n100"', 'could be one number or two'],
    [html('12<sup>1</sup>'), 'raised or lowered number'],
    [html('<del>10</del><ins>8</ins>'), 'struck out'],
    [html('<span>1</span><span>2</span>'), 'two numbers'],
    [html('5<br>100'), 'two numbers'],
    ['| Name | Cost |\n|--|--|\n| ogre | 5<br>+1 |', 'two numbers'],
    ['Faction|Name|Cost\n--|--|--\n|ogre|3|', 'could start with an empty cell'],
    [`${html(3)}<table><tr><td>bat<td>1</table>`, 'several tables'],
    ['ogre,12,D3\nName,Cost,Move\nrat,1,2', 'above the headings'],
    ['ogre,big\nName,Tags\nrat,small', 'above the headings'],
    ['Notes,Name,Cost\n# needs testing,ogre,3\n,rat,1', 'To keep the row, remove the `#`'],
    ['Name,Move (cm)\nogre,15', "is in cm, but the game's `measure` is `inches`"],
    ['Name,Move (in)\nogre,6', "is in inches, but the game's `measure` is `cm`", IN_CM],
    ['Name,Move\nogre,6"', "is in inches, but the game's `measure` is `cm`", IN_CM],
    ['Name,Add -Save\nmail,3', 'has a minus sign', GEAR],
    ['Name,-Save\nogre,3', 'has a minus sign'],
  ])('is refused as %j', (text, fault, options = {}) => {
    expect(refusalOf(() => withSheet(text, options))).toEqual([expect.stringContaining(fault)]);
  });

  test('warns of a number that may have spilt into its notes', () => {
    expect(warningsOf('Name,Move,Cost,Notes\nogre,3,12,5')).toEqual([expect.stringContaining('as in `12.5`')]);
    expect(warningsOf('Name;Move;Cost;Notes\nogre;3;12;5')).toEqual([]);
    expect(warningsOf('Name,Cost,# Page\nogre,12,5\nrat,1,6')).toEqual([]);
  });

  test('asks when only an empty corner makes it a price grid', () => {
    expect(() => warningsOf(',M,WS,PV\npikes,3,5,9')).toThrow('such as `pikes-M`');
    expect(warningsOf('Cost,M,WS\npikes,3,5')).toEqual([]);
    expect(warningsOf(',raw,elite\npikes,3,5')).toEqual([]);
  });
});

test.each([
  ['credit: »Question: hero or troll', 'put it in double quotes'],
  ['credit: {n} »goblin', 'put it in double quotes'],
  ['units:\n  man: { ranged: »-, cost: 1 }', 'Write `never`'],
  ['units:\n  man:\n    ranged: »-\n    cost: 1', 'Write `never`'],
  ['units:\n  man: { cost: »[5, tags: [a] }\n  orc: {}', '`[` is never closed'],
  ['units:\n  man: { cost: 5»[, move: 3 }\n  orc: {}', '`[` is never closed'],
  ['units:\n  man:\n    cost: »[5\n    move: 3', '`[` is never closed'],
  ['units:\n  man: { cost: 5»], move: 3 }', '`]` closes nothing'],
])('a slip in %j is told with its fix', (marked, advice) => {
  const [text, places] = unmark(file(marked));
  const faults = faultsOf(() => game(text.split('\n').slice(2).join('\n')));
  expect(faults).toEqual([expect.stringContaining(advice)]);
  expect(placesOf(faults)).toEqual(places);
});

test('a dash under `May take` is no gear, and an empty cell is any', () => {
  const { units } = withSheet('Name,Cost,May take\nhound,3,-\nrat,1,None\norc,4,\nelf,5,axe');
  expect(['hound', 'rat', 'orc', 'elf'].map((name) => units.get(name).mayTake)).toEqual([[], [], undefined, ['axe']]);
});
