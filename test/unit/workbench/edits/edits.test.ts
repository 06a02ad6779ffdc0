import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bundledNames, findDocument } from '../../../../src/library/node/files.ts';
import { loadRuleset } from '../../../../src/ruleset/load.ts';
import { documentOf, usedAs } from '../../../../src/ruleset/sheets/lower.ts';
import { openSheet } from '../../../../src/ruleset/sheets/open.ts';
import { repriced } from '../../../../src/studies/price/repriced.ts';
import { withSheet } from '../../../../src/workbench/edits/add-sheet.ts';
import { withChanges, withPrices } from '../../../../src/workbench/edits/edits.ts';
import { fieldsOf, statOf } from '../../../../src/workbench/edits/fields.ts';
import { sourceOfFiles } from '../../../../src/workbench/files.ts';

const HEAD =
  'format: 1\nname: Test\nstats: { aim: 0, save: 0, size: small }\nweapon_stats: { power: 0 }\nrules: { shoot: kill target }\n';

const filesOf = (text, others = {}) => ({
  main: 'rules.yaml',
  documents: Object.entries({ 'rules.yaml': HEAD + text, ...others }).map(([name, text]) => ({ name, text })),
});
const load = (files) => loadRuleset(sourceOfFiles(files));
const textsOf = ({ documents }) => documents.map(({ text }) => text.replace(HEAD, ''));

/** `units.a.cost=3`, where a weapon is numbered from 0. */
function edit(files, change, follow = false) {
  const [, path, text] = /^(.*?)=(.*)$/.exec(change);
  const [section, name, ...steps] = path.split('.').map((step) => (/^\d$/.test(step) ? Number(step) : step));
  return withChanges(files, load(files), [{ section, name, path: steps, text }], follow).files;
}

const textOfSpan = ({ source, start, end }) => source.text.slice(start, end);

/** Every value of every unit and piece of gear, read straight from the model. */
function valuesOf(ruleset) {
  const values = new Map();
  const visit = (path, value) => {
    if (value instanceof Set) values.set(path, [...value].join());
    else if (value?.span || value?.expression) values.set(path, value.text ?? textOfSpan(value.span));
    else if (typeof value === 'object') {
      for (const [key, each] of value instanceof Map ? value : Object.entries(value)) visit(`${path}.${key}`, each);
    } else if (value !== undefined) values.set(path, String(value));
  };
  visit('units', ruleset.units);
  visit('gear', ruleset.gear);
  return values;
}

function changedBetween(before, after) {
  const [old, now] = [valuesOf(before), valuesOf(after)];
  const keys = [...new Set([...old.keys(), ...now.keys()])];
  return keys.filter((key) => old.get(key) !== now.get(key)).map((key) => [key, now.get(key)]);
}

const commentsOf = (text) => text.match(/(?<=^|\s)#.*/gm);

describe.each(bundledNames('rulesets'))('in %s', (game) => {
  const documents = [game, 'old-soldiers'].map((name) => ({ ...findDocument('rulesets', name), name: `${name}.yaml` }));
  const files = { main: `${game}.yaml`, documents };
  const ruleset = load(files);
  const parts = [...ruleset.units.values(), ...ruleset.gear.values()];

  test('an edit changes that one value, in one line, and keeps every comment', () => {
    const own = (part) => fieldsOf(ruleset, part).filter(({ path }) => path[0] !== 'weapon' || game !== 'dbr-kiwi');
    const property = fc.property(
      fc.constantFrom(...parts.flatMap(own)),
      fc.integer({ min: 901, max: 999 }),
      (field, number) => {
        const { section, name, path } = field;
        const text = statOf(ruleset, path)?.type === 'word' ? `word${number}` : String(number);
        const edited = withChanges(files, ruleset, [{ ...field, text }]).files;
        const steps = {
          weapon: `weapons.${path[1]}.${path[2] === 'range' ? '' : 'stats.'}${path[2]}`,
          cost: 'cost',
          group_cost: 'groupCost',
        };
        const key = `${section}.${name}.${steps[path[0]] ?? (section === 'units' ? `stats.${path[0]}` : path.join('.'))}`;
        // One range takes the place of any bands.
        const changed = changedBetween(ruleset, load(edited)).filter(([each]) => !each.startsWith(`${key}s.`));
        expect(changed).toEqual([[key.replaceAll('_', '-'), text]]);
        const [before, after] = [files.documents[0].text, edited.documents[0].text];
        expect(commentsOf(after)).toEqual(commentsOf(before));
        const lines = new Set(before.split('\n'));
        expect(after.split('\n').filter((line) => !lines.has(line))).toHaveLength(1);
      },
    );
    fc.assert(property, { seed: 8, numRuns: 3 });
  });

  test('prices give the game that `price` would write', () => {
    const prices = parts
      .filter((part) => !part.isFormation)
      .map((part, at) => ({
        name: part.name,
        kind: 'slots' in part ? 'gear' : 'unit',
        suggested: at + 0.5,
      }));
    const edited = withPrices(files, ruleset, prices, ruleset.priced ? undefined : 50);
    const [ours, theirs] = [load(edited), repriced(ruleset, { prices, budget: 50, pinned: false })];
    expect([changedBetween(ours, theirs), ours.lists]).toEqual([[], theirs.lists]);
    expect(commentsOf(edited.documents[0].text)).toEqual(commentsOf(files.documents[0].text));
  });
});

const ARMED =
  'units:\n  a:\n    weapon:\n      - { rule: shoot, ranges: [6, 12] }\n      - rule: shoot\n        range: 3 # short\n';

test.each([
  ['units: { a: { cost: 1 } } # c', 'units.a.cost=2 + self.aim', 'units: { a: { cost: 2 + self.aim } } # c'],
  ['units: { a: {} }', 'units.a.cost=+.50', 'units: { a: { cost: 0.5 } }'],
  ['units: { a: {} }', 'units.a.cost=max(1, 2)', 'units: { a: { cost: "max(1, 2)" } }'],
  ['units: { A_b: { Aim: "1" } }', 'units.a-b.aim=4+', 'units: { A_b: { Aim: 4+ } }'],
  ['units: { __proto__: { cost: 1 } }', 'units.__proto__.size=null', 'units: { __proto__: { cost: 1, size: "null" } }'],
  [
    'units:\n  a:\n    cost: 1 # c\n\n  # d\n  b: {}',
    'units.a.aim=D3',
    'units:\n  a:\n    cost: 1 # c\n    aim: D3\n\n  # d\n  b: {}',
  ],
  [
    'units:\n  a:\n    note: |\n      x\n\n  b: {}',
    'units.a.aim=1',
    'units:\n  a:\n    note: |\n      x\n    aim: 1\n\n  b: {}',
  ],
  [
    'units:\n  a:\n    {\n      cost: 1, # c\n    }',
    'units.a.aim=1',
    'units:\n  a:\n    {\n      cost: 1, # c\n      aim: 1,\n    }',
  ],
  ['units: { a: { cost: 1, aim: 2 } }', 'units.a.aim=', 'units: { a: { cost: 1 } }'],
  ['units: { a: { cost: 1, aim: 2 } }', 'units.a.cost=', 'units: { a: { aim: 2 } }'],
  ['units:\n  a:\n    cost: 1 # c\n    aim: 2', 'units.a.cost=', 'units:\n  a:\n    # c\n    aim: 2'],
  ['units:\n  a:\n    cost: 1\n  b: {}', 'units.a.cost=', 'units:\n  a: {}\n  b: {}'],
  ['units: { a: {} }\ngear: { g: {} }', 'gear.g.add.save=-1', 'units: { a: {} }\ngear: { g: { add: { save: -1 } } }'],
  [ARMED, 'units.a.weapon.0.range=6/14', ARMED.replace('12', '14')],
  [ARMED, 'units.a.weapon.0.range=9', ARMED.replace('ranges: [6, 12]', 'range: 9')],
  [ARMED, 'units.a.weapon.1.power=2', `${ARMED}        power: 2\n`],
  ['units: { a: { aim: 1 }, b: { like: a } }', 'units.b.aim=2', 'units: { a: { aim: 1 }, b: { like: a, aim: 2 } }'],
  [
    'units: { a: {}, b: { like: a }, c: { like: b } }',
    'units.a.aim=2',
    'units: { a: { aim: 2 }, b: { like: a, aim: 0 }, c: { like: b } }',
  ],
  ['units: { a: {}, b: { like: a } }', 'units.a.cost=2', 'units: { a: { cost: 2 }, b: { like: a, cost: 0 } }'],
  ['units: { a: &x { aim: 1 }, b: *x }', 'units.b.aim=2', 'units: { a: &x { aim: 1 }, b: { <<: *x, aim: 2 } }'],
  ['units: { a: &x { aim: 1 }, b: *x }', 'units.a.aim=2', 'units: { a: &x { aim: 2 }, b: { <<: *x, aim: 1 } }'],
  ['units: { a: { aim: &x 1 }, b: { save: *x } }', 'units.a.aim=2', 'units: { a: { aim: &x 2 }, b: { save: 1 } }'],
  [
    'units: { a: {} }\ngear: { g: &x { add: { aim: 1, save: 1 } }, h: { <<: *x } }',
    'gear.h.add.save=2',
    'units: { a: {} }\ngear: { g: &x { add: { aim: 1, save: 1 } }, h: { <<: *x, add: { aim: 1, save: 2 } } }',
  ],
  [
    'units: |\n  | Name | Cost | Aim |\n  |--|--|--|\n  | a    | 1    |     |',
    'units.a.aim=3',
    'units: |\n  | Name | Cost | Aim |\n  |--|--|--|\n  | a    | 1    | 3    |',
  ],
  ['units: |\n  Name  Cost  Aim\n  a b   1     1', 'units.a b.aim=3', 'units: |\n  Name  Cost  Aim\n  a b   1     3'],
  ['units:\n  a:\n    cost: |\n      1 # why', 'units.a.cost=2', 'units:\n  a:\n    # why\n    cost: 2'],
  ['units:\r\n\ta:\r\n\t\tcost: 1\r\n', 'units.a.aim=2', 'units:\r\n\ta:\r\n\t\tcost: 1\r\n\t\taim: 2\r\n'],
])('%j with %s', (before, change, after) => {
  expect(textsOf(edit(filesOf(before), change))).toEqual([after]);
});

test.each([
  [ARMED, 'units.a.weapon.0.range=1,5', 'no comma'],
  ['units: { a: {} }', 'units.a.aim=large', 'holds a number'],
  ['units: { a: {} }', 'units.a.cost=self.ami', 'self.aim'],
  ['units: { a: {} }', 'units.a.cost=1 }, b: { cost: 2', 'means nothing in a rule'],
  ['units: { a: { aim: &x 1 } }\noptions: { b: *x }', 'units.a.aim=2', 'share this value'],
  ['units: { a: { aim: &x 1, group_size: *x } }', 'units.a.aim=2', 'share this value'],
  ['units: { a: { weapon: { rule: shoot } }, b: { like: a } }', 'units.b.weapon.0.power=1', 'by being like `a`'],
  ['units: { a: { weapon: { rule: shoot } }, b: { like: a } }', 'units.a.weapon.0.power=1', 'would also change `b`'],
  ['units: |\n  Name | Cost\n  a | 1', 'units.a.aim=3', 'no column `aim`'],
  ['units: |\n  Cost | old\n  a | 1', 'units.a-old.aim=3', 'price grid'],
])('%j with %s is refused', (text, change, why) => {
  expect(() => edit(filesOf(text), change)).toThrow(why);
});

test('those that are like a unit can be let follow it', () => {
  const files = filesOf('units: { a: { aim: 1 }, b: { like: a } }');
  expect(textsOf(edit(files, 'units.a.aim=2', true))).toEqual(['units: { a: { aim: 2 }, b: { like: a } }']);
});

test('an edit goes by the text, though the ruleset is older', () => {
  const [old, change] = [load(filesOf('units: { a: {} }')), { section: 'units', name: 'a', path: ['aim'], text: '1' }];
  const { files } = withChanges(filesOf('units: { a: {}, b: { like: a } }'), old, [change]);
  expect(load(files).units.get('b').stats.get('aim')).toBe(0);
  expect(() => withChanges(filesOf('units: { a: {'), old, [change])).toThrow('Mend that first');
});

describe('a file that is extended is left alone', () => {
  const base = `${HEAD}units:\n  a: { cost: 1, weapon: [{ rule: shoot, range: 3 }, { rule: shoot }] }\n  c: { aim: 1 }`;
  test.each([
    ['# c\n', 'units.a.cost=2', '\n\nunits:\n  a: { cost: 2 }\n# c\n'],
    ['units:\n  b: {}\n', 'units.a.cost=2', '\nunits:\n  b: {}\n  a: { cost: 2 }\n'],
    ['units: { a: { aim: 1 } }', 'units.a.cost=', '\nunits: { a: { aim: 1, cost: null } }'],
    [
      'units: { b: {} }',
      'units.a.weapon.1.power=2',
      '\nunits: { b: {}, a: { weapon: [{ rule: shoot, range: 3 }, { rule: shoot, power: 2 }] } }',
    ],
    ['units: army.csv', 'units.a.cost=2', '\nunits: [army.csv, { a: { cost: 2 } }]'],
    ['units:\n  - army.csv # c\n', 'units.a.cost=2', '\nunits:\n  - army.csv # c\n  - { a: { cost: 2 } }\n'],
    [
      'units: [army.csv, { a: { cost: 2 } }]',
      'units.c.aim=2',
      '\nunits: [army.csv, { a: { cost: 2 }, c: { aim: 2 } }]',
    ],
  ])('%j with %s', (text, change, after) => {
    const files = filesOf(`extends: base\n${text}`, { 'base.yaml': base, 'army.csv': 'Name,Cost\nb,1' });
    expect(textsOf(edit(files, change))).toEqual([`extends: base${after}`, ...textsOf(files).slice(1)]);
  });
});

test('a file that is missing is not taken to be another of its name, nor a sheet to be the first in its workbook', () => {
  const bundled = { 'shelf/base.yaml': `${HEAD}units: { a: {} }` };
  expect(load(filesOf('extends: base', bundled)).units.size).toBe(1);
  expect(() => load(filesOf('extends: mine/base.yaml', bundled))).toThrow('not among the open files');
  const files = filesOf('units: army.xlsx');
  for (const tab of ['Old', 'New'])
    files.documents.push(documentOf({ ...openSheet('army.xlsx', 'Name,Cost\na,1'), tab }));
  expect(() => load(files)).toThrow('`Old` or `New`');
});

describe('a sheet keeps its layout', () => {
  test.each([
    [
      'Name,Points,Notes\na,1,"two\nlines, ""x"""\n\nb, 2 ,y\n',
      'units.b.cost=7',
      'Name,Points,Notes\na,1,"two\nlines, ""x"""\n\nb, 7 ,y\n',
    ],
    ['Name,Cost,Aim,Save\na,1\nb,1,1,1', 'units.a.save=2', 'Name,Cost,Aim,Save\na,1,,2\nb,1,1,1'],
    ['Name\tCost\na\t1\nb\t2\n', 'units.b.aim=2', 'Name\tCost\taim\na\t1\nb\t2\t2\n'],
    ['sep=;\nName;Cost\na;1,5\n', 'units.a.cost=2.1250', 'sep=;\nName;Cost\na;2,1250\n'],
    ['Name,Cost\na,1', 'units.a.cost=max(1, 2)', 'Name,Cost\na,"max(1, 2)"'],
    ['Name,Cost\na,1', 'units.a.cost=', 'Name,Cost\na,-'],
    ['Name,Rule,Range\na,shoot,6', 'units.a.weapon.0.range=6/12', 'Name,Rule,Range\na,shoot,6/12'],
    ['Name,Rule,Range\na,shoot,6', 'units.a.weapon.0.range=10/20/26', 'Name,Rule,Range\na,shoot,10 / 20 / 26'],
    ['Name,Rule\na,shoot', 'units.a.weapon.0.power=1', 'Name,Rule,weapon power\na,shoot,1'],
    ['Cost,old,new\na,1,2\nb,3,4', 'units.b-old.cost=9', 'Cost,old,new\na,1,2\nb,9,4'],
  ])('%j with %s', (before, change, after) => {
    expect(textsOf(edit(filesOf('units: army.csv', { 'army.csv': before }), change))).toEqual([
      'units: army.csv',
      after,
    ]);
  });

  test('what gear adds keeps the sign that its column needs', () => {
    const files = filesOf('units: { a: {} }\ngear: kit.csv', { 'kit.csv': 'Name,Save\nshield,+1' });
    expect(textsOf(edit(files, 'gear.shield.add.save=2'))[1]).toBe('Name,Save\nshield,+2');
  });

  test('and a workbook is not changed', () => {
    const files = filesOf('units: army.xlsx');
    files.documents.push(documentOf(openSheet('army.xlsx', 'Name,Cost\na,1')));
    expect(() => edit(files, 'units.a.cost=2')).toThrow('save that sheet as .csv');
  });
});

describe('a sheet that is dropped', () => {
  const sheet = { name: 'new.csv', text: 'Name,Cost,Aim,Tags\na,2,,x\nc,3,1,\n"<b>: 1",4,,' };

  test('is written in, row by row', () => {
    const files = filesOf('units:\n  a: { cost: 1, save: 1, tags: x, note: n } # c\n  b: {}\n');
    expect(textsOf(withSheet(files, 'units', sheet))).toEqual([
      'units:\n  a: { cost: 2, save: 1, tags: x, note: n } # c\n  b: {}\n  c: { aim: 1, cost: 3 }\n  "<b>: 1": { cost: 4 }\n',
    ]);
  });

  test.each(['units: { a: &x { save: 1 }, b: *x }', 'extends: base\nunits: { a: { save: 2 } }', 'extends: base'])(
    'gives the game that `--units` would, in %j',
    (text) => {
      const files = filesOf(text, { 'base.yaml': `${HEAD}units: { a: { save: 1 }, d: {} }` });
      const added = usedAs(documentOf(openSheet('new.csv', sheet.text.replaceAll('"', ''))), 'units');
      const [ours, theirs] = [load(withSheet(files, 'units', sheet)), loadRuleset(sourceOfFiles(files, [added]))];
      expect(changedBetween(ours, theirs)).toEqual([]);
    },
  );

  test('changes the cells of rows that are in a sheet, and keeps the rest', () => {
    const files = filesOf('units: new.csv', { 'new.csv': 'Name,Cost,Save,Notes\na,1,3,mine\nb,1,2,\n' });
    expect(textsOf(withSheet(files, 'units', { name: 'new.csv', text: 'Name,Cost,Tags\na,2,"x, y"\nc,3,' }))).toEqual([
      'units: [new.csv, { c: { cost: 3 } }]',
      'Name,Cost,Save,Notes,tags\na,2,3,mine,"x, y"\nb,1,2,\n',
    ]);
  });

  test('is refused if it has a fault', () => {
    const faulty = { name: 'new.csv', text: 'Name,Ami\nb,1' };
    expect(() => withSheet(filesOf('units: { a: {} }'), 'units', faulty)).toThrow('Did you mean `aim`?');
  });
});
