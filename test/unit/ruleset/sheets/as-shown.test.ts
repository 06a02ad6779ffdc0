import { describe, expect, test } from 'vitest';
import { entriesIn, partsOf, RULES, refusalOf, STYLES, serial, withSheet, xlsxOf, zipOf } from './support.ts';

const GEAR = { section: 'gear' };
const SHEET = 'xl/worksheets/sheet1.xml';
const refusal = (contents, options?) => refusalOf(() => withSheet(contents, options)).join('\n');

/** A workbook of one row, `x`, with some of its parts rewritten. */
function book(heading, cell, changes = {}) {
  const parts = partsOf({
    A: {
      rows: [
        ['Name', heading],
        ['x', cell],
      ],
    },
  });
  for (const [path, [old, text]] of Object.entries(changes)) {
    expect(parts[path]).toMatch(old);
    parts[path] = parts[path].replace(old, text);
  }
  return zipOf(parts);
}

const formatted = (heading, v, code) =>
  book(
    heading,
    { v, s: STYLES.plus },
    { 'xl/styles.xml': ['0&quot;+ days&quot;', () => code.replaceAll('"', '&quot;')] },
  );

describe('a number format', () => {
  test.each([
    ['"D"0', 6, 'D6'],
    ['\\D0', 3, 'D3'],
    ['0"D6"', 2, '2D6'],
    ['"D6+"0', 1, 'D6+1'],
    ['"-"0', 2, -2],
    ['0"+"', 4, 4],
    ['General\\"', 7.5, 7.5],
    ['0.0', 1.125, 1.125],
    ['#,##0', 1250, 1250],
    ['[$€-407] #,##0.00', 12.5, 12.5],
    ['0" gp"', 5, 5],
    ['0;(0)', -2, -2],
    ['0;[Red]0', -2, -2],
    ['+0;-0', -2, -2],
    ['0;-0;"-"', 0, 0],
    ['# ?/?', 2.5, 2.5],
    ['0.00E+00', 120, 120],
  ])('%s shows %d as %j', (code, value, move) =>
    expect(entriesIn(formatted('Move', value, code))).toEqual({ x: { move } }),
  );

  test('gives a bonus its sign, and a length its unit', () => {
    expect(entriesIn(formatted('Save', 1, '+0;-0;0'), GEAR)).toEqual({ x: { add: { save: 1 } } });
    expect(refusal(formatted('Move', 15, '0" cm"'))).toContain(
      "`15 cm` is in cm, but the game's `measure` is `inches`",
    );
    expect(entriesIn(formatted('Move', 15, '0" cm"'), { rules: `${RULES}measure: cm` })).toEqual({ x: { move: 15 } });
  });

  test('that hides a fraction is told of', () => {
    expect(withSheet(formatted('Cost', 12.4, '0')).warnings[0].message).toContain('shows `12`, but holds `12.4`');
    expect(withSheet(formatted('Cost', 12.4, '0.0')).warnings).toEqual([]);
  });
});

describe('in a workbook', () => {
  const runs = (first, second) =>
    book('Cost', 'c', {
      'xl/sharedStrings.xml': ['<t>c</t>', `<r><rPr>${first}</rPr><t>12</t></r><r><rPr>${second}</rPr><t>10</t></r>`],
    });
  const calculated = (settings, v) =>
    book('Cost', { f: 'A1', v }, { 'xl/workbook.xml': ['</sheets>', `</sheets><calcPr ${settings}/>`] });
  const struckFont = (cell) =>
    book('Cost', cell, { 'xl/styles.xml': ['<cellStyleXfs>', '<fonts><font><strike/></font></fonts><cellStyleXfs>'] });

  test('struck-out and raised digits are not part of a number', () => {
    expect(refusal(runs('<strike/>', '<b/>'))).toContain('struck out');
    expect(refusal(runs('', '<vertAlign val="superscript"/>'))).toContain('raised');
    expect(refusal(struckFont(3))).toContain('column A (Name): Some of this cell is struck out');
    expect(entriesIn(runs('<strike val="0"/>', '<b/>'))).toEqual({ x: { cost: 1210 } });
  });

  test('a formula that was never calculated is not 0', () => {
    expect(refusal(calculated('fullCalcOnLoad="1"', 0))).toContain('not been worked out');
    expect(refusal(calculated('calcMode="manual" calcOnSave="0"', 7))).toContain('not been worked out');
    expect(entriesIn(calculated('fullCalcOnLoad="1"', 7))).toEqual({ x: { cost: 7 } });
    expect(entriesIn(calculated('calcId="191029"', 0))).toEqual({ x: { cost: 0 } });
  });

  test.each(['<v>12</v>', '<v>12</v><is><t>12</t></is>', '<is><t>12</t></is><v>0</v>'])(
    'an inline string may be %s',
    (inner) => {
      const changes = { [SHEET]: ['<c r="B2"><v>1</v>', `<c r="B2" t="inlineStr">${inner}`] };
      expect(entriesIn(book('Cost', 1, changes))).toEqual({ x: { cost: 12 } });
    },
  );

  test('the parts may lie outside `xl/`', () => {
    const link = (type, target) => `<Relationship Id="${type}" Type="a/${type}" Target="${target}"/>`;
    const { 'xl/sharedStrings.xml': strings, ...parts } = partsOf({
      A: {
        rows: [
          ['Name', 'Cost'],
          ['x', 2],
        ],
      },
    });
    const moved = Object.fromEntries(
      Object.entries(parts).map(([path, xml]) => [path.replace('xl/', 'b/').replace('workbook', 'main'), xml]),
    );
    moved['b/_rels/main.xml.rels'] = moved['b/_rels/main.xml.rels'].replace(
      '</',
      `${link('sharedStrings', '../words.xml')}</`,
    );
    const root = `<Relationships>${link('officeDocument', '/b/main.xml')}</Relationships>`;
    expect(entriesIn(zipOf({ ...moved, 'words.xml': strings, '_rels/.rels': root }))).toEqual({ x: { cost: 2 } });
  });

  test('a time is a fault of its own cell', () => {
    expect(entriesIn(book('Notes', { t: 'd', v: '12:30:00' }))).toEqual({ x: {} });
    expect(refusal(book('Move', { t: 'd', v: '12:30:00' }))).toMatch(/column B.*a date or a time/);
  });
});

test.each([
  ['Markdown', '|Name|Cost|\n|-|-|\n|~~ogre~~|3|'],
  ['a row of a page', '<table><tr><th>Name<th>Cost<tr style="text-decoration: line-through"><td>ogre<td>3</table>'],
])('what is struck out in %s is not read', (_, text) => expect(refusal(text)).toContain('struck out'));

describe('two bands that became a date gain no third', () => {
  const rowsWith = (range) => [
    ['Name', 'Rule', 'Range'],
    ['bow', 'shoot', range],
  ];
  const csv = (range) => rowsWith(range).join('\n');

  test.each(['06/12/26', '12/06/24', '6/12/2026', '2026-06-12', '12.06.2025'])('from %s', (range) =>
    expect(refusal(csv(range), GEAR)).toContain('into a date, from `6/12` or `6/12/2'),
  );

  test.each(['10/20/26', '12/24/25', '20/10/26'])('from %s, which may also be three', (range) =>
    expect(refusal(csv(range), GEAR)).toContain(`made of two. Write \`${range.replaceAll('/', ' / ')}\` or`),
  );

  test('but the text of a workbook is no date', () => {
    const book = xlsxOf({ A: { rows: rowsWith('10/20/26') } });
    expect(entriesIn(book, GEAR).bow.weapon.ranges).toEqual([10, 20, 26]);
  });

  test('in a workbook', () => {
    const rows = rowsWith({ v: serial('2026-06-12'), s: STYLES.ownDate });
    expect(refusal(xlsxOf({ A: { rows } }), GEAR)).toContain('into a date');
  });

  test.each([
    ['6/12/24', [6, 12, 24]],
    ['06/12/18', [6, 12, 18]],
    ['12/24/36', [12, 24, 36]],
    ['12/18/24', [12, 18, 24]],
    ['10/20/30', [10, 20, 30]],
    ['13/20/26', [13, 20, 26]],
    ['10 / 20 / 26', [10, 20, 26]],
  ])('but %s is three', (range, ranges) => expect(entriesIn(csv(range), GEAR).bow.weapon.ranges).toEqual(ranges));
});

describe('a blank cost', () => {
  test.each([
    ['Name,Cost,Move\nhero,,3', {}],
    ['Name,Cost,Move\nhero,-,3', {}],
    ['Name,Cost,Like\nhero,,pikes', {}],
    ['Name,Cost,Add move\nhero,,3', GEAR],
  ])('is not free in %j', (text, options) =>
    expect(refusal(text, options)).toMatch(/row 2, column B.*`hero` has no cost/),
  );

  test('is no fault where a cost comes from elsewhere, or the game has none', () => {
    expect(refusal('Name,Cost,Like\nhero,,man')).toBe('');
    expect(refusal('Name,Cost,Group cost\nhero,,30')).toBe('');
    expect(refusal('Name,Cost,Add move\nboots,-,1', GEAR)).toBe('');
    expect(refusal('Name,Cost,Move\nhero,,3', { rules: RULES.replace('cost: 3, ', '') })).toBe('');
  });

  test('leaves the cost that a unit had', () => {
    const rules = RULES.replace('man:', 'orc:');
    expect(entriesIn('Name,Cost,Move\norc,,3', { rules })).toEqual({ orc: { cost: 3, move: 3 } });
  });
});

test('a sheet changes only the weapons, and the parts of them, that it has columns for', () => {
  const rules = RULES.replace(
    'axe: {}',
    'gun: { weapon: [{ rule: shoot, range: 9, power: 2 }, { rule: fight, power: 1 }] }',
  );
  const after = (text) => entriesIn(text, { ...GEAR, rules }).gun.weapon;
  expect(after('Name,Rule,Range\ngun,shoot,12')).toEqual([
    { rule: ['shoot'], range: 12, power: 2 },
    { rule: 'fight', power: 1 },
  ]);
  expect(after('Name,Rule,Weapon 2 rule\ngun,-,fight')).toEqual({ rule: ['fight'], power: 1 });
});

describe('a list of special rules', () => {
  test.each([
    'Name,Special rules\nx,"fast, loud"',
    'Name,Tags\nx,"fast\nloud"',
    'Name,Tags\nx,• fast • loud',
    '|Name|Tags|\n|-|-|\n|x|fast<br>loud|',
    '<table><tr><th>Name<th>Tags<tr><td>x<td><ul><li>fast<li>loud</ul></table>',
    book('Tags', 'fast\nloud'),
  ])('is several tags, %#', (contents) => expect(entriesIn(contents)).toEqual({ x: { tags: ['fast', 'loud'] } }));

  test('is refused in a stat, if a rule reads that', () => {
    const text = 'Name,Kind\nx,"foot, wild"';
    expect(refusal(text)).toBe('');
    expect(refusal(text, { rules: RULES.replace('rules: {', 'rules: { walks: self.kind is foot,') })).toContain(
      'head the column `Tags`',
    );
  });
});

test.each([
  '#Name,Move\nx,20',
  '# Name;Move\nx;20',
  '#Unit\tMove\nx\t20',
  'Name,Move\nx,20+"',
  'Name,Move\nx,20”+',
  'Name,Move\nx,20+ in',
  'Unit,#Name,Move\nx,y,20',
])('%j is read', (text) => expect(entriesIn(text)).toEqual({ x: { move: 20 } }));

test.each([
  ['a.cat', '<?xml version="1.0"?>\n<catalogue battleScribeVersion="2.03"/>', 'BattleScribe'],
  ['a.rosz', zipOf({ 'a.ros': '<roster/>' }), 'BattleScribe'],
  ['a.txt', '[\n  {"name": "orc", "cost": 5}\n]', 'as JSON'],
  ['a.json', '[["name", "cost"], ["orc", 5]]', 'as JSON'],
  ['a.xml', '<?xml version="1.0"?>\n<units/>', 'as XML'],
  ['a.txt', '# Mine\nunits:\n  orc: { cost: 5, move: 3 }\n', 'as YAML'],
  ['a.yml', '- name: orc\n  cost: 5\n', 'as YAML'],
  ['a.csv', 'Weapon,Range\nbow,12', 'weapons or other gear'],
])('%s is named for what it is: %#', (name, contents, kind) => expect(refusal(contents, { name })).toContain(kind));

test('a title that looks like YAML is only a title', () => {
  expect(entriesIn('Army: Orcs\nVersion: two\nName,Move\nx,2')).toEqual({ x: { move: 2 } });
});

test('names in another code page are told of', () => {
  const knight = Buffer.from('Name,Move\n\xd0\xfb\xf6\xe0\xf0\xfc,2', 'latin1');
  expect(withSheet(knight).warnings[0].message).toContain('`--encoding');
  expect(withSheet('Name,Move\nÉlite Jäger,2').warnings).toEqual([]);
});
