import { describe, expect, test } from 'vitest';
import { faultsOf, file, game, placesOf, unmark } from '../../../support/faults.ts';
import { gameFrom } from '../../../support/game.ts';

const MAN = 'units: { man: { cost: 1 } }\n';
const HIT = 'rules: { hit: kill target }\n';
const many = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');

function reported(_, marked, ...advice) {
  const [text, places] = unmark(file(marked));
  const faults = faultsOf(() => gameFrom(text));
  expect(placesOf(faults), faults.join('\n')).toEqual(places);
  for (const [index, words] of advice.entries()) expect(faults[index]).toContain(words);
}

describe('one fault is reported once, where it is, with what to do', () => {
  test.each([
    [
      'a stat in a rule',
      `${MAN}stats: { armour: 1 }\nrules:\n  hit: |\n    let a = 1\n    if a > »target.armor: kill target`,
      '`target.armour`?',
    ],
    ['a stat in a quoted rule', `${MAN}stats: { aim: 1 }\nrules: { hit: "D6 + »self.aimm" }`, '`self.aim`?'],
    ['a stat of a unit', 'stats: { move: 1 }\nunits: { man: { »mvoe: 2 } }', '`move`?'],
    ['a rule of a weapon', `${HIT}units: { man: { weapon: { rule: »hitt } } }`, '`hit`?'],
    ['a list for a stat', 'stats: { aim: 1 }\nunits: { man: { aim: »[1, 2] } }', 'A stat holds one value'],
    ['a charge in a phase of its own', `${MAN}turn: { phases: [{ move: 6 }, »{ charge: 2D6 }] }`, 'beside `move`'],
    ['a template', 'templates: { foot: {} }\nunits: { man: { like: »fot } }', '`foot`?'],
    ['carried gear', 'gear: { sword: {} }\nunits: { man: { carries: [»swrod] } }', '`sword`?'],
    ['a slot', `${MAN}slots: { hand: 2 }\ngear: { axe: { slot: »hnad } }`, '`hand`?'],
    [
      'a section that others rely on',
      '»stast: { aim: 1 }\nunits: { man: { aim: 2 } }\nrules: { a: self.aim }',
      '`stats`?',
    ],
    ['a required section', '»unit: { man: {} }', '`units`?'],
    ['a key in capitals', '»Units: { man: {} }', '`units`?'],
    ['a key of gear', `${MAN}gear: { axe: { »cots: 1 } }`, '`cost`?'],
    ['a key of a unit', `${HIT}units: { man: { »wepon: { rule: hit } } }`, '`weapon`?'],
    ['a key that declares a tag', 'units: { man: { »tag: undead } }\nrules: { a: self is undead }', '`tags`?'],
    [
      'a key of a weapon',
      `${HIT}units: { man: { weapon: { rule: hit, »rangs: [1, 2] } } }\nturn: { phases: [shoot: hit] }`,
      '`range',
    ],
    ['a key of a phase', `${MAN}${HIT}turn: { phases: [{ »mele: hit }] }`, '`melee`?'],
    ['a required key in a list', `${MAN}${HIT}turn: { phases: [{ melee: [{ »rul: hit }] }] }`, '`rule`?'],
    ['a key deep in a scenario', `${MAN}scenarios: { a: { deploy: { »file: 2 } } }`, '`files`?'],
    ['a key like none', `${MAN}lists: { »zzzzzz: 1 }`, 'Choose from'],
    ['a choice', `${MAN}scenarios: { a: { edge: »flee } }`, 'Did you mean `flees`?'],
    ['a cost of the wrong kind', 'units: { man: { cost: »true } }', 'a number'],
    ['an empty cost', 'units:\n  man:\n    »cost:', 'has no value'],
    [
      'a stat of the wrong kind',
      'stats: { aim: »[1] }\nunits: { man: { aim: 2 } }\nrules: { a: self.aim }',
      'a number',
    ],
    ['a word for a number', 'stats: { aim: 1 }\nunits: { man: { aim: »high } }', 'holds a number'],
    ['a unit of the wrong kind', 'units: { man: »5, orc: { like: man } }', 'named values'],
    ['a number for a name', 'units: { man: { tags: [a, »88] } }', 'put it in quotes'],
    [
      'a range of the wrong kind',
      `${HIT}units: { man: { weapon: { rule: hit, ranges: [»far] } } }\nturn: { phases: [shoot: hit] }`,
      'a number',
    ],
    [
      'a rule without its bar',
      `${MAN}rules:\n  hit:\n    »if D6 > 3: kill target\nturn: { phases: [melee: hit] }`,
      'write `|`',
    ],
    ['statements without their bar', `${MAN}rules:\n  »a:\n    let x = 1\n    x + 1\n  b: a + 1`, '`|`'],
    ['a number where truth is needed', `${MAN}rules:\n  a: |\n    if »D6: kill target`, ''],
    ['a rule that calls itself', `${MAN}rules: { a: 1 + »a }`, 'never end'],
    ['a rule that always starts over', `${MAN}rules: { »a: roll again }`, 'never end'],
    ['a faulty table that a rule reads', `${MAN}tables: { t: [1, »x] }\nrules: { a: "t[1]" }`, '`never`'],
    [
      'a faulty grid that a rule reads',
      `${MAN}tables:\n  t: |\n    n a b\n    »1 2\n    2 3 4\n    3 4 5\nrules: { a: "t[1, a]" }`,
      'each column',
    ],
    ['overlapping headings', `${MAN}tables: { t: { 1-3: 1, 5: 2, »3-4: 3 } }`, 'overlaps `1-3`'],
    ['an open brace', 'units:\n  man: »{ cost: 1\n  orc: { cost: 2 }', 'never closed'],
    ['a pasted code fence', `${MAN}»\`\`\``, 'backticks'],
    ['a number in quotes', `${MAN}scenarios: { a: { contact: »"2" } }`, 'no quotes'],
    ['an open quote', `credit: »"Ann\n${MAN}`, 'never closed'],
    ['a tab among spaces', 'units:\n  elf: {}\n»\tman: {}', 'Use spaces'],
    ['no colon', 'units:\n  man:\n    »cost 1\n    tags: a', '`:`'],
    ['no space after a colon', 'units: { man: { »cost:1 } }', 'space after'],
    ['a decimal comma', 'units: { man: { cost: 1,»5 } }', 'with a point'],
    ['a name given twice', 'units: { long bow: {}, »Long-Bow: {} }', 'twice'],
    ['a second document', `${MAN}»---\nname: b`, 'Remove'],
    ['curly quotes round a comma', 'units: { man: { note: »“a, b”: 1 } }', 'straight quotes'],
    ['an alias that holds itself', `${MAN}tables: &a »{ x: *a }`, 'holds itself'],
    ['units like each other', 'units: { a: { like: b }, b: { like: »a } }', 'circle'],
    ['a rule in a cost', 'rules: { extra: 2 }\nunits: { man: { cost: 1 + »extra } }', 'make it a stat'],
  ])('%s', reported);
});

describe('what could have no effect is refused', () => {
  test.each([
    ['a list without brackets', 'units:\n  man:\n    factions: »good, evil', 'brackets'],
    ['a weapon with no rule', 'units: { man: { weapon: { rule: »[] } } }', 'Name the rule'],
    [
      'a least range past the longest',
      `${HIT}units: { man: { weapon: { rule: hit, range: 6, min_range: »7 } } }`,
      'Lower',
    ],
    ['a weapon in a cost', 'units: { man: { cost: »if weapon is man then 1 else 2 } }', 'no `weapon`'],
    ['a counter that is also a status', `${MAN}counters: { hot: 0 }\nstatuses: { »hot: {} }`, 'Rename'],
    ['a run in a melee', `${MAN}${HIT}turn: { phases: [{ melee: hit, »run: 3 }] }`, 'Move it'],
    [
      'a missile with no range',
      `${HIT}units: { »man: { weapon: { rule: hit } } }\nturn: { phases: [shoot: hit] }`,
      '`range`',
    ],
  ])('%s', reported);
});

test('faults of every kind are reported together, in the order of the file', () => {
  reported(
    '',
    `rules: { a: »self.aimm, hit: kill target }
stats: { aim: 1 }
units: { man: { cost: »[1], »amm: 2 }, orc: { like: »mann, tags: [»1, big] } }
tables: { »t: 5 }
turn: { phases: [»3, { melee: »hitt }], reactions: [»{ after: casualty }] }
scenarios: { a: { rounds: »0, »gapp: 3 } }`,
  );
});

test('a message shows the line and underlines the fault', () => {
  expect(() => game(`${MAN}stats: { armour: 1 }\nrules:\n  hit: |\n    if D6 > target.armor: kill target`)).toThrow(
    'rules.yaml:7:13  `target.armor` is not a stat. Did you mean `target.armour`?\n' +
      '    7 |     if D6 > target.armor: kill target\n' +
      '      |             ^^^^^^^^^^^^',
  );
});

describe('a limit is named', () => {
  const bomb = many(12, (index) => `  a${index + 1}: &a${index + 1} [${Array(9).fill(`*a${index}`)}]`);
  const units = (count) => `units:\n${many(count, (index) => `  u${index}: {}`)}`;

  test.each([
    ['size', '#'.repeat(10_000_001), '10 MB'],
    ['brackets', `tables: ${'['.repeat(1e6)}`, '64 levels'],
    ['dashes', `tables:\n${'- '.repeat(1e6)}`, '64 levels'],
    ['aliases', `tables:\n  a0: &a0 [1]\n${bomb}`, '250,000 values'],
    ['units', units(100_000), '2,000'],
    ['units and gear together', `${units(2000)}\ngear: { axe: {} }`, '2,000'],
    ['likenesses', `units:\n${many(70, (index) => `  u${index}: { like: u${index + 1} }`)}\n  u70: {}`, 'limit is 64'],
  ])('%s', (_, text, limit) => expect(faultsOf(() => game(text))).toEqual([expect.stringContaining(limit)]));

  test('and may be reached', () => expect(game(units(2000)).units.size).toBe(2000));
});
