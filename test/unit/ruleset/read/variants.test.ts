import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lookUp } from '../../../../src/dice/table.ts';
import { decode, findDocument } from '../../../../src/library/node/files.ts';
import { loadRuleset } from '../../../../src/ruleset/load.ts';
import { gatherSource } from '../../../../src/ruleset/read/source.ts';
import { folderWith } from '../../../support/command.ts';
import { faultsOf, file, game } from '../../../support/faults.ts';
import { findRuleFile, force, gameFrom, study } from '../../../support/game.ts';

const statOf = (ruleset, text, stat) => force(ruleset, text)[0][0].profile.stats.get(stat);
const tableOf = (text) => game(`units: { man: {} }\ntables:\n  t: ${text}`).rulebook.vocabulary.tables.get('t');
const grid = (...lines) => ['|', ...lines].join('\n    ');

const BASE = `stats: { aim: 0, move: 4, kind: foot }
options: { night: false, bonus: 1, weather: fair }
units:
  man: { cost: 3, factions: [good], tags: [living] }
  st. george: { cost: 9, kind: horse, factions: [good, evil] }
gear:
  bow: { cost: 2, add: { aim: 1 }, weapon: { rule: hit, ranges: [6, 12] } }
  club: { cost: 1 }
tables: { need: [4, 5], sky: { fair: 0, foul: 1 }, low: { <=0: 1, 1+: 2 } }
rules:
  hit: "if D6 >= need[band]: kill target"
  twice(x): x * 2
  probe: twice(options.bonus) + sky[weather] + low[0] + (if night then 100 else 0)`;

describe('a table', () => {
  test.each([
    ['list', '[4, 5+, never]'],
    ['map', '{ 3+: never, 2: 5, <=1: 4 }'],
    ['grid', grid('1 2 3', '4+ 5+ never')],
  ])('of one dimension may be a %s', (_, text) => {
    expect([1, 2, 3].map((key) => lookUp(tableOf(text), [key]))).toEqual([4, 5, Infinity]);
  });

  test.each([
    ['lists', '[[1, 2], [-3, 4]]'],
    ['maps in any order', '{ 1: { 1: 1, 2: 2 }, 2-9: { 2: 4, 1: -3 } }'],
    ['a grid with a corner', grid('S/T 1 2', '1 1 2', '2 −3 4')],
    ['a grid with none', grid('1 2', '1 1 2', '2 –3 4')],
    ['Markdown', grid('|   | 1 | 2 |', '|---|:-:|---|', '| 1 | 1 | 2 |', '| 2 | -3 | 4 |')],
    ['cells from a spreadsheet', grid('\t1\t2 to 5', '1\t1\t2', '2\t-3\t4')],
    ['lined up with tabs', grid('S\t\t1\t2', '1\t\t1\t2', '2\t\t-3\t4')],
  ])('of two may be %s', (_, text) => {
    const table = tableOf(text);
    expect([1, 2].flatMap((row) => [1, 2].map((column) => lookUp(table, [row, column])))).toEqual([1, 2, -3, 4]);
  });

  test("keeps the spaces in a spreadsheet's headings", () => {
    const table = tableOf(grid('\tlight foot\theavy foot', 'long bow\t3\t5', 'sling\t4\t6'));
    expect(lookUp(table, ['long-bow', 'heavy-foot'])).toBe(5);
  });

  test('never closes up an empty column', () => {
    const table = tableOf(grid('\t1\t2\t3', '1\t4\t\t6', '2\t5\t\t7'));
    expect(lookUp(table, [2, 3])).toBe(7);
    expect(() => lookUp(table, [2, 2])).toThrow('This cell is empty');
  });
});

describe('like', () => {
  const ruleset = game(`stats: { aim: 0, move: 0 }
rules: { hit: kill target }
gear: { axe: {} }
templates:
  foot: { cost: 2, move: 4, aim: 1, tags: slow, factions: good, carries: axe, weapon: { rule: hit } }
  elite: { aim: 3 }
units:
  guard: { like: [foot, elite], move: 5, tags: proud }
  exile: { like: guard, factions: [], carries: [], weapon: [] }`);

  test('takes each value from the last that gives it, and gathers tags', () => {
    const { stats, tags, factions, carries } = ruleset.units.get('guard');
    expect([stats.get('aim'), stats.get('move'), factions, carries]).toEqual([3, 5, ['good'], ['axe']]);
    expect([...tags]).toEqual(expect.arrayContaining(['slow', 'proud']));
  });

  test('lets an empty list take away what was inherited', () => {
    expect(ruleset.units.get('exile')).toMatchObject({ factions: [], carries: [], weapons: [] });
  });
});

describe('extends', () => {
  function extending(text, base = file(BASE)) {
    const folder = folderWith({ 'base.yaml': base, 'top.yaml': `format: 1\nextends: base\n${text}\n` });
    return loadRuleset(gatherSource(findDocument('rulesets', join(folder, 'top.yaml')), findRuleFile));
  }

  test('merges named values, replaces lists, tables and rules, and removes what is left empty', async () => {
    const ruleset = extending(`units: { Man: { aim: 2, factions: [evil] }, elf: {} }
gear: { club: }
tables: { sky: { fair: 10 } }
rules: { twice(y): y * 3 }`);
    expect(await study('cost', ruleset, { force: 'man + bow' })).toMatchObject({ points: 5 });
    expect([statOf(ruleset, 'man', 'aim'), ruleset.units.get('man').factions]).toEqual([2, ['evil']]);
    expect([ruleset.units.size, [...ruleset.gear.keys()]]).toEqual([3, ['bow']]);
    expect(ruleset.rulebook.vocabulary.tables.get('sky').cells).toEqual([[10]]);
    expect((await study('odds', ruleset, { rule: 'probe', self: 'man' })).mean).toBe(3 + 10 + 1);
  });

  test.each([
    ['gear: { clubb: }', undefined, /top.yaml:3:9 .*Did you mean `club`/],
    ['rules: { twice(a): a, twice(b): b }', undefined, /top.yaml:3:23 .*two rules/],
    ['name: Top', file('units: { man: { cots: 1 } }'), /base.yaml:3:17 /],
    ['name: Top', 'extends: top.yaml', /base.yaml:1:10 .*circle/],
    ['name: Top', 'extends: nowhere.yaml', /base.yaml:1:10 .*Check its path/],
  ])('puts a fault in the file that has it: %s, %j', (text, base, fault) => {
    expect(faultsOf(() => extending(text, base))).toEqual([expect.stringMatching(fault)]);
  });
});

describe('--set', () => {
  const probe = async (ruleset) => (await study('odds', ruleset, { rule: 'probe', self: 'man' })).mean;

  test.each([
    ['options.bonus=2.5', probe, 6],
    ['options.night=TRUE', probe, 103],
    ['options.weather=foul', probe, 4],
    ['tables.sky.fair=-1', probe, 2],
    ['tables.low.<=0=7', probe, 9],
    ['tables.low={ 0: 5 }', probe, 7],
    ['rules.twice=if x = 1 then 9 else 0', probe, 10],
    ['Units.St. George.move = 8', (rules) => statOf(rules, 'st. george', 'move'), 8],
    ['stats.move=D6 + 1', (rules) => statOf(rules, 'man', 'move').text, 'D6 + 1'],
    ['gear.club.add.aim=-1', (rules) => statOf(rules, 'man + club', 'aim'), -1],
    ['gear.bow.weapon.ranges.2=20', (rules) => rules.gear.get('bow').weapons[0].ranges, [6, 20]],
    ['units.man.factions=[good, evil]', (rules) => rules.units.get('man').factions, ['good', 'evil']],
    ['name="1914"', (rules) => rules.name, '1914'],
    ['lists.budget=50', (rules) => rules.lists.budget, 50],
    ['scenarios.standard.gap=10', (rules) => rules.scenarios.get('standard').gap, 10],
  ])('%s', async (change, read, value) => expect(await read(game(BASE, change))).toEqual(value));

  test.each([
    ['units.mann.cost=1', '`units.man.cost`?'],
    ['bow.cost=1', '`gear.bow.cost`?'],
    ['options.nigth=true', '`options.night`?'],
    ['units.man.cots=1', '`cost`?'],
    ['units.man.amm=1', '`aim`?'],
    ['gear.bow.add.amm=1', '`aim`?'],
    ['gear.bow.wepon.rule=hit', '`weapon`?'],
    ['lists.budgte=1', '`budget`?'],
    ['tables.sky.fowl=1', '`tables.sky.foul`?'],
    ['units.man.kind=hrose', '`horse`?'],
    ['units.man.tags=[livign]', '`living`?'],
    ['units.man.factions=evill', '`evil`?'],
    ['units.man.factions=good,evil', 'brackets'],
    ['tables.need.3=1', '1 to 2'],
    ['options.night=1', '`true` or `false`'],
    ['units.man.cost=', 'Give a value'],
    ['units.man.cost', 'PATH=VALUE'],
  ])('refuses %s', (change, advice) => {
    const faults = faultsOf(() => game(BASE, change));
    expect(faults).toEqual([expect.stringMatching(/^--set:1:/)]);
    expect(faults[0]).toContain(advice);
  });

  test('changes the hash, which comments do not', () => {
    expect(game(BASE, 'options.bonus=2').hash).not.toBe(game(BASE).hash);
    expect(game(`# A remark\n${BASE}`).hash).toBe(game(BASE).hash);
  });
});

describe('a file means the same', () => {
  const text = file(
    'lists:\n  exclusive:\n    - [élan, elf]\nunits:\n  elf: { cost: -1 }\n  élan: { cost: 3, factions: ["good"], note: it’s }\nrules:\n  a: |\n    let x = D6\n    x + 1',
  );
  const wide = Buffer.from(`\ufeff${text}`, 'utf16le');

  test.each([
    ['with a byte order mark', Buffer.from(`\ufeff${text}`)],
    ['with Windows line ends', Buffer.from(text.replaceAll('\n', '\r\n'))],
    ['in UTF-16', wide],
    ['in UTF-16, high byte first', Buffer.from(wide).swap16()],
    ['in Windows-1252', Buffer.from(text.replace('’', '\x92'), 'latin1')],
    ['with non-breaking spaces', Buffer.from(text.replaceAll(' ', '\u00a0'))],
    ['with its accents apart', Buffer.from(text.normalize('NFD'))],
    ['indented with tabs', Buffer.from(text.replaceAll('  ', '\t'))],
    ['with minus signs', Buffer.from(text.replaceAll('-', '−'))],
    ["with a word processor's dashes", Buffer.from(text.replaceAll('-', '–'))],
    ['with zero-width spaces', Buffer.from(text.replaceAll('cost', 'co\u200bst'))],
    ['with curly quotes', Buffer.from(text.replace('"good"', '“good”'))],
  ])('%s', (_, bytes) => expect(gameFrom(decode(bytes)).hash).toBe(gameFrom(text).hash));
});
