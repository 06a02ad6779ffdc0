import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { documentOf } from '../../../../src/ruleset/sheets/lower.ts';
import { openSheet } from '../../../../src/ruleset/sheets/open.ts';
import { InSheet, leavingSheets } from '../../../../src/workbench/edits/game.ts';
import { copied, withMembers, withPart, withStat, withWeapon } from '../../../../src/workbench/edits/names/add.ts';
import { withDetails } from '../../../../src/workbench/edits/names/details.ts';
import { removalOf } from '../../../../src/workbench/edits/names/remove.ts';
import { renamed } from '../../../../src/workbench/edits/names/rename.ts';
import { gameWith, newLines, textOf } from '../../../support/building.ts';

const HEAD = 'format: 1\nname: Test\n';
const ORCS = `${HEAD}stats: { aim: 4, size: small } # an orc's aim
weapon_stats: { aim: 1 }
units:
  orc: { cost: 3, aim: 3, factions: [evil], carries: bow } # the orc
  orc-chief: { cost: 9, like: orc, size: orc }
  elf: { cost: if self has bow then 6 else 5, factions: [good, evil], tags: fair }
gear:
  bow: { cost: 1, only: [orc, elf], weapon: { rule: shoot, range: 12, aim: 2 } }
  sight: { cost: 1, applies_to: bow, add: { aim: 1, self.aim: -1 } }
lists:
  limits:
    - { of: orc, most: 9 } # no more
    - { of: elf, most: 3 }
rules:
  shoot: |
    # self.aim, if target is orc
    let aim = self.aim - weapon.aim
    if target is orc or target is orc-chief or target.size is orc: add 1 to aim
    if D6 >= aim and target is not fair: kill target
turn:
  phases: [{ move: 6 }, { shoot: shoot }]
`;
const orcs = (values = {}) => gameWith(ORCS, {}, values);
const [unit, gear, stat] = ['unit', 'gear', 'stat'].map((kind) => (name) => ({ kind, name }));
const without = (game, thing) => removalOf(game, thing).make();

describe('a rename', () => {
  test('of a unit leaves alone a comment, a longer name, and a word that is spelt the same', () => {
    expect(newLines(orcs(), renamed(orcs(), unit('orc'), 'Uruk hai'))).toEqual([
      '  Uruk hai: { cost: 3, aim: 3, factions: [evil], carries: bow } # the orc',
      '  orc-chief: { cost: 9, like: Uruk hai, size: orc }',
      '  bow: { cost: 1, only: [Uruk hai, elf], weapon: { rule: shoot, range: 12, aim: 2 } }',
      '    - { of: Uruk hai, most: 9 } # no more',
      '    if target is Uruk-hai or target is orc-chief or target.size is orc: add 1 to aim',
    ]);
  });

  test("of a stat leaves alone a weapon's stat and a variable of that name", () => {
    expect(newLines(orcs(), renamed(orcs(), stat('aim'), 'Aim (cm)'))).toEqual([
      "stats: { Aim (cm): 4, size: small } # an orc's aim",
      '  orc: { cost: 3, Aim (cm): 3, factions: [evil], carries: bow } # the orc',
      '  sight: { cost: 1, applies_to: bow, add: { aim: 1, self.Aim (cm): -1 } }',
      '    let aim = self."Aim (cm)" - weapon.aim',
    ]);
  });

  test('is followed by a cost, in quotes if need be', () => {
    expect(textOf(renamed(orcs(), gear('bow'), "Kor's bow"))).toContain(
      `cost: "if self has \\"Kor's bow\\" then 6 else 5"`,
    );
  });

  test('keeps as a tag a name that something else answers to', () => {
    const game = gameWith(`${HEAD}units: { a: {}, b: { tags: a }, leader: {} }\nrules: { x: self is a }`);
    expect(textOf(renamed(game, unit('a'), 'c'))).toContain(
      '{ c: { tags: [a] }, b: { tags: a }, leader: {} }\nrules: { x: self is a }',
    );
    expect(renamed(game, unit('leader'), 'boss').ruleset.units.get('boss').tags).toContain('leader');
  });

  test('neither takes wounds from a stat, nor gives them to one', () => {
    const game = (name) => gameWith(`${HEAD}stats: { ${name}: 2 }\nunits: { a: {} }\nrules: { x: wound target }`);
    expect(renamed(game('wounds'), stat('wounds'), 'Leben').ruleset.wounds.stat).toBe('leben');
    expect(renamed(game('size'), stat('size'), 'hp').ruleset.wounds).toBeUndefined();
  });

  test("doesn't turn a change to a weapon into one to its bearer", () => {
    const game = gameWith(
      `${HEAD}stats: { a: 0 }\nweapon_stats: { b: 0 }\nunits: { u: {} }\ngear: { g: { add: { b: 1 } } }`,
    );
    for (const after of [renamed(game, stat('a'), 'b'), withStat(game, 'stat', 'b', '0')]) {
      const { add, ofWeapons } = after.ruleset.gear.get('g');
      expect([add.size, ofWeapons.add.get('b')]).toEqual([0, 1]);
    }
  });

  test.each([
    ['elf', 'already the name of a unit'],
    ['FAIR', 'already the name of a tag'],
    ['a, b', "can't hold `,`"],
    [' ', 'Give it a name'],
  ])('to %j is refused', (name, why) => expect(() => renamed(orcs(), unit('orc'), name)).toThrow(why));

  test('is followed by the questions on the page', () => {
    const asked = {
      'skirmish.a': ['2x (3 orc + bow + aim=2, orc-chief)', '2x (3 "88 gun" + bow + eye=2, orc-chief)'],
      'compare.b': ['{n} Orc', '{n} "88 gun"'],
      'matrix.profiles': ['elf\norc', 'elf\n"88 gun"'],
      'price.pin': ['orc=3', '88 gun=3'],
      'compare.variant': ['orc: units.orc.aim=2; b=4 orc', 'orc: units.88 gun.eye=2; b=4 "88 gun"'],
      'compare.measure': ['wins of orc + bow', 'wins of "88 gun" + bow'],
      'tournament.entrants': ['orc: 4 orc; region=orc', 'orc: 4 "88 gun"; region=orc'],
      'compare.baseline': ['orc', 'orc'],
      'playtests.forces': ['orc: 4 orc\n"a: b":orc', 'orc: 4 "88 gun"\n"a: b":"88 gun"'],
      'handout.lists': ['Horde: 4 orc + aim=2\n2 orc', 'Horde: 4 "88 gun" + eye=2\n2 "88 gun"'],
      'factions.best': ['9 orc', '9 "88 gun"'],
      'duel.given': ['a.orc.wounds_lost=1\nb.wounds_lost=1', 'a.88 gun.wounds_lost=1\nb.wounds_lost=1'],
    };
    const [before, after] = [0, 1].map((side) =>
      Object.fromEntries(Object.entries(asked).map(([id, texts]) => [id, texts[side]])),
    );
    expect(renamed(renamed(orcs(before), unit('orc'), '88 gun'), stat('aim'), 'eye').values).toEqual(after);
  });

  test('of a faction is followed by the hand-out', () => {
    const { values } = renamed(orcs({ 'handout.faction': 'Evil\ngood' }), { kind: 'faction', name: 'evil' }, 'dark');
    expect(values).toEqual({ 'handout.faction': 'dark\ngood' });
  });

  test('leaves a log of games as it is, and says so', () => {
    const game = orcs({ 'playtests.sheet': 'A,B,Winner\n4 orc,3 orc,A' });
    const [logged, other] = ['orc', 'elf'].map((name) => renamed(game, unit(name), 'imp'));
    expect([logged.values, logged.remarks, other.remarks]).toEqual([
      game.values,
      [expect.stringContaining('`orc`')],
      [],
    ]);
  });
});

describe('a removal', () => {
  test('says what will happen wherever the thing is used, and does just that', () => {
    const game = orcs({ 'skirmish.a': '2 orc, (elf + bow, 2 orc)', 'duel.a': 'elf' });
    const { effects, make } = removalOf(game, unit('elf'));
    expect(effects).toEqual([
      '`bow`: will no longer name `elf`.',
      'A list rule: a limit on `elf` will be dropped.',
      'The rule `shoot`: `target is not fair` will become `true`.',
      'It will be taken out of what you have set up under Skirmish and Duel.',
    ]);
    const after = make();
    expect(newLines(game, after)).toEqual([
      '  bow: { cost: 1, only: [orc], weapon: { rule: shoot, range: 12, aim: 2 } }',
      '    if D6 >= aim and true: kill target',
    ]);
    expect(after.values).toEqual({ 'skirmish.a': '2 orc, 2 orc', 'duel.a': 'orc' });
  });

  test('keeps the counts that a sweep fills', () => {
    const game = orcs({ 'compare.a': '{n} orc, 2 elf', 'compare.b': '{m}x (3 elf, {n} orc), orc' });
    expect(without(game, unit('elf')).values).toEqual({ 'compare.a': '{n} orc', 'compare.b': '{m}x ({n} orc), orc' });
  });

  test('of a unit that others are like leaves them as they were', () => {
    const { units } = without(orcs(), unit('orc')).ruleset;
    expect([[...units.keys()], units.get('orc-chief').stats.get('aim')]).toEqual([['orc-chief', 'elf'], 3]);
  });

  test('of a stat leaves its default in the rules', () => {
    expect(textOf(without(orcs(), stat('aim')))).toContain('let aim = 4 - weapon.aim');
  });

  test('of the last weapon arms nobody', () => {
    const { turn, gear: left } = without(orcs(), gear('bow')).ruleset;
    expect([turn.phases[1].shoot[0].needsWeapon, left.get('sight').ofWeapons.add.get('aim')]).toEqual([true, 1]);
  });

  test('keeps the comments of what goes, and writes out an alias of it', () => {
    const game = gameWith(`${HEAD}units:\n  a: &x # first\n    # second\n    cost: 2 # third\n  b: *x\n`);
    expect(textOf(without(game, unit('a')))).toBe(
      `${HEAD}units:\n  # first\n  # second\n  # third\n  b: { cost: 2 }\n`,
    );
  });
});

describe('what is added', () => {
  test('takes one line each', () => {
    const edits = [
      (game) => withPart(game, 'unit', 'troll', '20'),
      (game) => withWeapon(game, { name: 'sling', rule: 'shoot', range: '6/12', cost: '2' }),
      (game) => withDetails(game, ['units', 'troll'], { group_size: '2-4', gear: 'sling', tags: '' }),
      (game) => copied(game, unit('troll'), 'ogre'),
    ];
    expect(
      newLines(
        orcs(),
        edits.reduce((game, edit) => edit(game), orcs()),
      ),
    ).toEqual([
      '  troll: { cost: 20, group_size: [2, 4], gear: sling }',
      '  ogre: { cost: 20, group_size: [2, 4], gear: sling }',
      '  sling: { cost: 2, weapon: { rule: shoot, ranges: [6, 12] } }',
    ]);
  });

  test('is never free unless that is said', () => {
    expect(() => withPart(orcs(), 'unit', 'troll', '')).toThrow('Give it a cost');
    expect(() => withPart(orcs(), 'unit', 'troll', '2,5')).toThrow('no comma');
  });

  test('to a faction takes nothing with it that is only like it', () => {
    const { units } = withMembers(orcs(), 'wild', ['orc']).ruleset;
    expect([...units.values()].map(({ factions }) => factions)).toEqual([['evil', 'wild'], ['evil'], ['good', 'evil']]);
  });

  test('to an extended game is not taken for a slip', () => {
    const game = gameWith(`${HEAD}extends: base.yaml\n`, { 'base.yaml': ORCS });
    expect(withPart(game, 'unit', 'orcs', '4').ruleset.units.has('orcs')).toBe(true);
  });
});

test('a detail that is emptied is not inherited instead', () => {
  const chief = ['units', 'orc-chief'];
  const { factions, carries } = withDetails(orcs(), chief, { factions: '', carries: '' }).ruleset.units.get(
    'orc-chief',
  );
  expect([factions, carries]).toEqual([[], []]);
  const grouped = withDetails(orcs(), ['units', 'orc'], { group_size: '5' });
  expect(() => withDetails(grouped, chief, { group_size: '' })).toThrow("can't be empty");
});

describe('in a sheet', () => {
  const RULES = `${HEAD}stats: { aim: 4 }\nunits: army.csv\ngear: { bow: { cost: 1 } }\nrules: { x: self.aim }\n`;
  const CSV = 'Name,Pts,Aim,Carries,Notes\r\norc,3,3,bow,"an orc, with a bow"\r\nelf,5,,,\r\n';
  const game = gameWith(RULES, { 'army.csv': CSV });

  test.each([
    ['a renamed unit', () => renamed(game, unit('orc'), 'uruk'), ['orc,3', 'uruk,3']],
    ['renamed gear', () => renamed(game, gear('bow'), 'sling'), ['3,bow', '3,sling']],
    ['a renamed stat', () => renamed(game, stat('aim'), 'Eye'), ['Aim', 'Eye']],
    ['a removed stat', () => without(game, stat('aim')), ['Aim', '# Aim']],
    ['a removed unit', () => without(game, unit('elf')), ['elf,5,,,\r\n', '']],
    ['a copy', () => copied(game, unit('orc'), 'uruk'), ['elf', 'uruk,3,3,bow,\r\nelf']],
    ['a new unit', () => withPart(game, 'unit', 'troll', '20'), [/$/, 'troll,20,,,\r\n']],
  ])('%s changes only its own cells', (_, edit, [from, to]) => {
    const after = edit();
    expect(textOf(after, 'army.csv')).toBe(CSV.replace(from, to));
    expect(textOf(after)).toContain('units: army.csv\n');
  });

  test('that is pasted into the rules, a row is renamed and removed where it is', () => {
    const table = (rows) => `${HEAD}units: |\n  | Name | Cost |\n  | ---- | ---- |\n${rows}lists: { budget: 9 }\n`;
    const pasted = gameWith(table('  | orc  | 3    |\n  | elf  | 5    |\n'));
    expect(textOf(without(renamed(pasted, unit('elf'), 'imp'), unit('orc')))).toBe(table('  | imp  | 5    |\n'));
  });

  const book = { ...documentOf({ ...openSheet('army.csv', CSV, () => Papa), file: 'army.xlsx' }) };
  const booked = gameWith(RULES.replace('.csv', '.xlsx'), { 'army.xlsx': book });

  test('of a workbook, a stat is renamed by matching, and a unit only once the rows have been copied', () => {
    const eyed = renamed(booked, stat('aim'), 'eye');
    expect([eyed.ruleset.units.get('orc').stats.get('eye'), textOf(eyed)]).toEqual([
      3,
      expect.stringContaining('Aim: eye'),
    ]);
    const edit = (now) => renamed(now, unit('orc'), 'uruk');
    expect(() => edit(booked)).toThrow(InSheet);
    expect(textOf(leavingSheets(edit)(booked))).toContain(
      'units:\n  uruk: { aim: 3, carries: [bow], cost: 3 }\n  elf: { cost: 5 }\n',
    );
  });

  test('of an extended file, nothing is written', () => {
    const variant = gameWith(`${HEAD}extends: base.yaml\n`, { 'base.yaml': RULES, 'army.csv': CSV });
    const after = renamed(renamed(variant, stat('aim'), 'eye'), unit('orc'), 'uruk');
    expect([textOf(after, 'army.csv'), textOf(after, 'base.yaml')]).toEqual([CSV, RULES]);
    expect([[...after.ruleset.units.keys()], after.ruleset.units.get('uruk').stats.get('eye')]).toEqual([
      ['elf', 'uruk'],
      3,
    ]);
  });
});
