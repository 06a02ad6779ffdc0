import { describe, expect, test } from 'vitest';
import { lookUp } from '../../../../src/dice/table.ts';
import { loadLibrary } from '../../../../src/library/node/files.ts';
import { openSheet } from '../../../../src/ruleset/sheets/open.ts';
import { outlineOf } from '../../../../src/ruleset/sheets/outline.ts';
import { game } from '../../../support/faults.ts';
import { gameFrom } from '../../../support/game.ts';
import { entriesIn, RULES, refusalOf, withSheet } from './support.ts';

const CLEAN = 'Name,Cost,Move,Save\nHéros,12.5,6,2\nLevy,2,,-1\nHill Troll,20,3,\n';
const ARMY = {
  Héros: { cost: 12.5, move: 6, save: 2 },
  Levy: { cost: 2, save: -1 },
  'Hill Troll': { cost: 20, move: 3 },
};
const parted = (mark) => CLEAN.replaceAll(',', mark);
const barred = (mark) => parted(` ${mark} `).replace(/^.+$/gm, `${mark} $& ${mark}`);
const cell = (heading, text, options) => entriesIn(`Name\tCost\t${heading}\nx\t1\t${text}`, options).x;

describe('a sheet means the same', () => {
  const wide = Buffer.from(`\ufeff${parted('\t')}`, 'utf16le');

  test.each([
    ['when clean', CLEAN],
    ['with semicolons and decimal commas', parted(';').replace('.', ',')],
    ['with decimal commas in quotes', CLEAN.replace('12.5', ' "12,5"')],
    ['with bars', parted('|')],
    ['with a sep= line', `sep=~\n${parted('~')}`],
    ['with a byte-order mark', Buffer.from(`\ufeff${CLEAN}`)],
    ['in UTF-16', wide],
    ['in UTF-16, high byte first', Buffer.from(wide).swap16()],
    ['in Windows-1252', Buffer.from(CLEAN.replace('Hill Troll,20,3', 'Hill\xa0Troll,20,3\x94'), 'latin1')],
    ['with Windows line ends', CLEAN.replaceAll('\n', '\r\n')],
    ['with old Mac line ends', CLEAN.replaceAll('\n', '\r')],
    ['with its accents apart', CLEAN.normalize('NFD')],
    ['under titles', `Units\nMy game; version 2,,\n\n${CLEAN}`],
    ['under a title of two cells', `Units,second edition\n${CLEAN}`],
    ['with empty and short rows', CLEAN.replace('\nLevy', '\n,,,\n\nLevy').replace('3,\n', '3')],
    ['with a margin', CLEAN.replace(/^(?=.)/gm, ',')],
    ['with other headings', CLEAN.replace('Name,Cost,Move,Save', ' UNIT ,Points,move (in),SAVE:')],
    ['with its columns moved', 'Save,Pts,Unit name,Move\n2,12.5,Héros,6\n-1,2,Levy\n,20,Hill Troll,3'],
    ['as a rulebook prints it', 'Name,Cost,Move,Save\nHéros,12½ pts,6",+2\nLevy\u200b,2,-,−1\nHill  Troll,20,3+,—'],
    [
      'with notes and remarks',
      '#,Name,Cost,Move,Save,Notes,# Art,Source (notes)\n1,Héros,12.5,6,2,"a,\nb",#REF!,p. 4\n# Foot\n2,Levy,2,,-1\n3,Hill Troll,20,3',
    ],
    ['with its headings repeated', CLEAN.replace('Levy', 'Name,Cost,Move,Save\nLevy')],
    [
      'lined up with spaces',
      'Name        Cost  Move  Save\nHéros       12.5  6     2\nLevy        2     -     -1\nHill Troll  20    3     -',
    ],
    [
      'in Markdown',
      `# Army\n\nSome | words.\n\n${barred('|').replace('\n', '\n|:--|--:|---|---|\n').replace('Levy', '**[Levy](levy.md)**')}\nMore words.`,
    ],
    ['in Markdown with no outer bars', parted(' | ').replace('\n', '\n--- | --- | --- | ---\n')],
    ['in DokuWiki', barred('|').replace(/.*/, '^ Name ^ Cost ^ Move ^ Save ^').replace('Levy', '[[troops:levy|Levy]]')],
    ['in Confluence', barred('|').replace(/.*/, '||Name||Cost||Move||Save||')],
    ['in Wikidot', barred('||').replace('|| Name', '||~ Name')],
    [
      'in MediaWiki',
      `{| class="wikitable"\n|+ Army\n! Name !! Cost !! Move !! Save\n|-\n| '''Héros''' || style="color: red" | 12.5 || 6 || 2\n|-\n|Levy\n|2\n|\n|-1\n|-\n| [[Hill Troll]] || 20 || 3\n|}`,
    ],
    [
      'in HTML',
      '<h1>Army</h1><table><tr><th rowspan=2>Name<th rowspan="2">Cost<th colspan=2>Stats<tr><th>Move<th>Save<tr><td><b>H&eacute;ros</b><sup class="reference">[1]</sup><td>12.5<td>6&#8243;<td>2<!-- <td>9 --><tr><td>Levy<td>2<td>&nbsp;<td>&minus;1<tr><td>Hill<br>Troll<td>20<td>3</table>',
    ],
  ])('%s', (_, contents) => {
    expect(entriesIn(contents)).toEqual(ARMY);
    expect(withSheet(contents).hash).toBe(withSheet(CLEAN).hash);
  });

  test.each([
    ['Markdown', barred('|')],
    ['a spreadsheet', parted('\t')],
    ['CSV', CLEAN],
  ])('pasted into a rule file from %s', (_, text) => {
    const rules = (table) => RULES.replace(/^units: .*/m, `units: |\n${table.replace(/^/gm, '  ')}`);
    expect([...gameFrom(rules(text)).units.values()].map(({ stats }) => stats.get('move'))).toEqual([6, undefined, 3]);
    expect(refusalOf(() => gameFrom(rules(text.replace('-1', 'x'))))).toEqual([
      expect.stringMatching(/^rules.yaml, line 9, column 4 \(Save\): `save` holds a number/),
    ]);
  });

  test.each(['<script>alert(1)</script>', '=1+1', 'a.b[0]', 'a|b', '__proto__', '竜騎兵', '#1 Gun', '88'])(
    'with a unit named %s',
    (name) => {
      for (const text of [`Name,Cost\n${name},4`, `| Name | Cost |\n|--|--|\n| ${name.replace('|', '\\|')} | 4 |`])
        expect([...withSheet(text).units.values()].map((unit) => unit.name)).toEqual(['man', name]);
    },
  );
});

describe('a column', () => {
  test.each([
    ['Move', 'D3+1', { move: 'D3+1' }],
    ['Move', "6''", { move: 6 }],
    ['Move', '6 in', { move: 6 }],
    ['Move', '1,250.5', { move: 1250.5 }],
    ['Move', '0,125', { move: 0.125 }],
    ['Move', '7.25E+00', { move: 7.25 }],
    ['Save', 'Never', { save: 'never' }],
    ['Kind', 'heavy horse', { kind: 'heavy horse' }],
    ['Flies', 'Yes', { flies: true }],
    ['Shots', '2', { shots: 2 }],
    ['Keywords', 'leader, big; undead', { tags: ['leader', 'big', 'undead'] }],
    ['Faction', 'Good', { factions: ['Good'] }],
    ['Squad size', '5–10', { group_size: [5, 10] }],
    ['Based on', 'pikes, elite', { like: ['pikes', 'elite'] }],
    ['May take', 'axe', { gear: ['axe'] }],
    ['Carries', 'axe', { carries: ['axe'] }],
    ['Tactic', 'Rush', { tactic: 'rush' }],
    ['Rule\tWeapon shots', 'shoot\t2', { weapon: { rule: ['shoot'], shots: 2 } }],
    [
      'Weapon\tRule\tWeapon 2 rule\tWeapon 2 power',
      'bow\tshoot\tfight\t+1',
      {
        weapon: [
          { name: 'bow', rule: ['shoot'] },
          { rule: ['fight'], power: 1 },
        ],
      },
    ],
  ])('of units headed %j reads %j', (heading, text, keys) => expect(cell(heading, text)).toEqual({ cost: 1, ...keys }));

  test.each([
    ['Slot', 'hand', { slot: ['hand'] }],
    ['Save', '+1', { add: { save: 1 } }],
    ['Add save\tMove bonus', '1\t-2', { add: { save: 1, move: -2 } }],
    ['+Save\tSet move', '1\t8"', { add: { save: 1 }, set: { move: 8 } }],
    ['Kind\tFlies', 'horse\tx', { set: { kind: 'horse', flies: true } }],
    ['Only for\tNot with', 'man\taxe', { only: ['man'], excludes: ['axe'] }],
    ['Rule\tRange\tPower', 'shoot\t6"/12"/18"\t2', { weapon: { rule: ['shoot'], ranges: [6, 12, 18], power: 2 } }],
    ['Rule\tRanges', 'shoot\t6,12,18', { weapon: { rule: ['shoot'], ranges: [6, 12, 18] } }],
    [
      'Rule\tRange\tMin range\tMay move',
      'shoot\t48\t12\tNone',
      { weapon: { rule: ['shoot'], range: 48, min_range: 12, may_move: 'none' } },
    ],
    ['Rule\tLong range\tShort range', 'shoot\t18\t9', { weapon: { rule: ['shoot'], ranges: [9, 18] } }],
    ['Rule\tRange', 'fight\tMelee', { weapon: { rule: ['fight'] } }],
    ['Rule\tRange', 'shoot\t6/12/2018', { weapon: { rule: ['shoot'], ranges: [6, 12, 18] } }],
  ])('of gear headed %j reads %j', (heading, text, keys) =>
    expect(cell(heading, text, { section: 'gear' })).toEqual({ cost: 1, ...keys }),
  );

  test("is the game's own stat before it is a word of ours", () => {
    const rules = RULES.replace('move: 4', 'move: 4, points: 0, notes: none');
    expect(cell('Points\tNotes', '2\tbrave', { rules })).toEqual({ cost: 1, points: 2, notes: 'brave' });
  });
});

describe('nothing is guessed or dropped', () => {
  test.each([
    ['Name,Cost,Mvoe\nx,1,2', 'row 1, column C: `Mvoe` is not a stat or a known heading. Did you mean `move`?'],
    ['Name,Cost,Points\nx,1,2', 'row 1, column C: `Points` means the same as `Cost` in column B'],
    ['Name,Cost,Gear\nx,1,axe', 'row 1, column C: Head this `Carries`'],
    ['Name,Cost,Range\nx,1,6', 'row 1, column C: `Range` is about a weapon'],
    ['Name,Rule,Range\nx,,6', 'row 2, column C (Range): This is about a weapon'],
    ['Name,Rule,Range\nx,shoot,6-24', 'row 2, column C (Range): `6-24` could mean two things'],
    ['Name,Rule,Short,Long\nx,shoot,,9', 'row 2, column D (Long): This band follows an empty one'],
    ['Name,Cost\nx,12,5', 'row 2, column C: `5` has no heading'],
    ['Name,Cost\nx,"1,250"', 'row 2, column B (Cost): `1,250` could be thousands or a decimal'],
    ['Name;Cost\nx;1.250', 'row 2, column B (Cost): `1.250` could be thousands or a decimal'],
    ['Name,Cost\nx,1.250', 'row 2, column B (Cost): `1.250` could be thousands or a decimal'],
    ['Name,Cost\nx,5-10', 'row 2, column B (Cost): `5-10` is not one cost'],
    ['Name,Cost\nx,#DIV/0!', 'row 2, column B (Cost): This formula gives `#DIV/0!`'],
    ['Name,Move\nx,15 cm', 'row 2, column B (Move): `15 cm` is in cm'],
    ['Name,Squad size\nx,10-May', 'row 2, column B (Squad size): The spreadsheet has turned this into a date'],
    ['Name,Flies\nx,perhaps', 'row 2, column B (Flies): `perhaps` is neither'],
    [
      'sep=,\nName,Cost\n\nHill Troll,1\nhill-troll,2',
      'row 4, column A (Name): `hill-troll` is already the name in row 3',
    ],
    ['Name,Cost,Notes\nx,1,"two\nlines"\n,2', 'row 3, column A (Name): This row has no name'],
    ['Name,Cost\nCavalry\nx,1', 'row 2, column A (Name): `Cavalry` has nothing beside it'],
    ['Name,Cost\nx,1\nTotal,1', 'row 3, column A (Name): `Total` looks like a sum'],
    ['Name,Cost,Notes\nx,1,a\nTotal army,1,', 'row 3, column A (Name): `Total army` looks like a sum'],
    ['x,1,2\nName,Cost,Move\ny,1,2', 'row 1, column A (Name): This row is above the headings'],
    ['x,1,2\ny,1,2', 'row 1, column A: No column is headed `Name`'],
    ['Cost,Move,Colour\n1,2,3', 'row 1, column A: No column is headed `Name`'],
    [',Cost,Move\nx,1,2', 'row 1, column B: No column is headed `Name`'],
    ['Name,Cost\nx,1\n"y,2\nz,3', 'row 3, column A: This cell starts with `"`'],
    ['Name  Cost  Move\nx     1     2\ny           3', 'row 3, column A: This line has 2 cells, under 3 headings'],
    ['| Name | Cost |\n|--|--|\n| x | 1 |\ny 2', 'line 4, column 1 (Name): `y 2` has nothing beside it'],
  ])('in %j', (text, fault) => {
    expect(refusalOf(() => withSheet(text))).toEqual([expect.stringContaining(`army.csv, ${fault}`)]);
  });

  test.each([
    ['Save', '1', 'Does `1` add to `save`, or replace it?'],
    ['Shots', '1', 'Figures and weapons both have `Shots`'],
  ])('in gear headed %s', (heading, text, fault) => {
    expect(refusalOf(() => cell(heading, text, { section: 'gear' }))).toEqual([expect.stringContaining(fault)]);
  });

  test('and every fault is told at once, in order', () => {
    const faults = refusalOf(() => withSheet('Name,Cost,Colour,Move\nx,twenty,red,1\ny,1,red,far\nx,1,red,1'));
    expect(faults.map((fault) => /row \d, column \w/.exec(fault)[0])).toEqual([
      'row 1, column C',
      'row 2, column B',
      'row 3, column D',
      'row 4, column A',
    ]);
  });

  test('among the tables of a page', () => {
    const page = '# Foot\n| Name | Cost |\n|--|--|\n| x | 1 |\n\n# Horse\n| Name | Cost |\n|--|--|\n| y | 2 |';
    expect(refusalOf(() => withSheet(page))).toEqual([expect.stringContaining('several tables: `Foot` and `Horse`')]);
    expect(entriesIn(page, { tab: 'horse' })).toEqual({ y: { cost: 2 } });
  });

  test('when a row names a unit that has more than the sheet has columns for', () => {
    const { units, warnings } = withSheet('Name,Cost\nMan,4');
    expect([units.get('man').stats.has('move'), warnings]).toEqual([true, []]);
    expect(withSheet('Name,Cost,Move\nMan,4,').units.get('man').stats.has('move')).toBe(false);
  });
});

describe('in a price grid, an empty cell keeps its column', () => {
  const prices = {
    'pikes-raw': { cost: 3, like: ['pikes', 'raw'] },
    'lancers-elite': { cost: 12, like: ['lancers', 'elite'] },
  };

  test.each([
    ['Markdown', '| | elite | raw |\n|---|---|---|\n| pikes | | 3 |\n| lancers | 12 | |'],
    ['a spreadsheet', 'Prices\n\telite\traw\npikes\t\t3\nlancers\t12'],
    ['CSV', 'Points,elite,raw\npikes,-,3\nlancers,12,'],
  ])('of units, in %s', (_, text) => expect(entriesIn(text)).toEqual(prices));

  test('whose rows need not be templates, unless some are', () => {
    expect(entriesIn('Cost,S,O\nshot,,6')).toEqual({ 'shot-O': { cost: 6 } });
    expect(refusalOf(() => withSheet('Cost,S,O\npikes,,6\nlancres,1'))).toEqual([
      expect.stringMatching(/row 3, column A: .*Did you mean `lancers`/),
    ]);
  });

  test.each([
    ['Markdown', '| | 1 | 2 | 3+ |\n|---|---|---|---|\n| a | 4 | | 6.5 |\n| b | 5 |'],
    ['a wiki', '^ ^ 1 ^ 2 ^ 3+ ^\n| a | 4 | | 6.5 |\n| b | 5 |'],
    ['CSV', 'x;1;2;3+\na;4;;6,5\nb;5'],
    ['HTML', '<table><tr><td><th>1<th>2<th>3+\n<tr><th>a<td>4<td><td>6.5<tr><th>b<td>5</table>'],
  ])('of a table, in %s', (_, text) => {
    const { rulebook } = game(`units: { man: {} }\ntables:\n  t: |\n${text.replace(/^/gm, '    ')}`);
    const table = rulebook.vocabulary.tables.get('t');
    expect([lookUp(table, ['a', 9]), lookUp(table, ['b', 1])]).toEqual([6.5, 5]);
    expect(() => lookUp(table, ['a', 2])).toThrow('This cell is empty, but `t[a, 2]` is looked up');
  });
});

test('a roster may have 2,000 rows, and no more', () => {
  const roster = (count) => `Name,Cost\n${Array.from({ length: count }, (_, at) => `u${at},${at}\n`).join('')}`;
  const rules = 'format: 1\nname: Test';
  expect(withSheet(roster(2000), { rules }).units.size).toBe(2000);
  expect(refusalOf(() => withSheet(roster(2001), { rules }))[0]).toContain('the limit is 2,000');
});

test('an outline needs no ruleset', () => {
  const text = 'Army\nUnit;Pts;Move;Kind;Flies;Range;Notes\nx;1,5;D3+1;horse;yes;6/12;a\ny;2;6"';
  expect(outlineOf(openSheet('army.csv', text, loadLibrary))).toMatchObject({
    named: 'Unit',
    columns: [
      { heading: 'Pts', key: 'cost', type: 'number' },
      { heading: 'Move', type: 'number' },
      { heading: 'Kind', type: 'word' },
      { heading: 'Flies', type: 'truth' },
      { heading: 'Range', key: 'weapon.range', type: 'number' },
    ],
    rows: [
      { name: 'x', cells: [1.5, 'D3+1', 'horse', true, [6, 12]] },
      { name: 'y', cells: [2, 6, undefined, undefined, undefined] },
    ],
  });
});
