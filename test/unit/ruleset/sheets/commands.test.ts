import { spawn } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { createProgram } from '../../../../src/cli/program.ts';
import { openSheets } from '../../../../src/library/files.ts';
import { diskIn } from '../../../../src/library/node/disk.ts';
import { findDocument } from '../../../../src/library/node/files.ts';
import { factsOf } from '../../../../src/report/about.ts';
import { pricesAsRules } from '../../../../src/report/formats/price-files.ts';
import { loadRuleset } from '../../../../src/ruleset/load.ts';
import { gatherSource } from '../../../../src/ruleset/read/source.ts';
import { CLI, command, workIn } from '../../../support/command.ts';
import { file } from '../../../support/faults.ts';
import { findRuleFile } from '../../../support/game.ts';
import { xlsxOf } from './support.ts';

const GAME = file(`stats: { skill: 4 }
units: army.csv
gear: book.xlsx
tables: { need: "book.xlsx#To hit" }
rules: { fight: "if D6 >= need[self.skill]: kill target" }
turn: { phases: [{ move: 6 }, { melee: fight }] }
lists: { budget: 12 }`);
const FILES = {
  'game.yaml': GAME,
  'army.csv': 'Name,Cost,Skill\nman,3,\nelf,5,3\n',
  'more.csv': 'Name,Cost,Skill\nelf,4,2\norc,2,5\n',
  'book.xlsx': xlsxOf({
    'To hit': { rows: [['Rolls to hit'], ['Skill', 'Need'], ['<=2', 2], [3, 3], [4, 4], ['5+', 5]] },
    Gear: {
      rows: [
        ['Item', 'Points', 'Add skill'],
        ['sword', 2, -1],
      ],
    },
  }),
};

async function json(...args) {
  const { status, stdout, stderr } = await command(...args, '--json');
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}
const pointsOf = async (rules, force, ...flags) => (await json('cost', rules, force, ...flags)).points;

/** Of a duel in which the sides kill at chances p and q, and either is as likely to strike first. */
const wins = (p, q) => ((p + (1 - q) * p) / 2 / (p + q - p * q)).toFixed(4);

test('a rule file takes units, gear and tables from sheets beside it', async () => {
  workIn(FILES);
  mkdirSync('below');
  process.chdir('below');
  expect(await pointsOf('../game.yaml', '2 man + sword, elf')).toBe(15);
  expect((await json('odds', '../game.yaml', 'fight', 'elf + sword', 'man')).losses.target).toBeCloseTo(5 / 6, 12);
});

test('sheets merge under `extends`, then `--units` replaces, then `--set` changes', async () => {
  workIn({
    ...FILES,
    'top.yaml': file('extends: game\nunits: [costs.csv, { man: { cost: 1 } }]'),
    'costs.csv': 'Name,Cost\nelf,9',
  });
  expect(await pointsOf('top.yaml', 'elf, man')).toBe(10);
  expect((await json('odds', 'top.yaml', 'fight', 'elf', 'man')).losses.target).toBeCloseTo(4 / 6, 12);
  expect(await pointsOf('top.yaml', 'elf, orc', '--units', 'more.csv')).toBe(6);
  expect(await pointsOf('top.yaml', 'elf, orc', '--set', 'units.orc.cost=7', '--units', 'more.csv')).toBe(11);
});

test('a source is plain data, and its hash follows the cells but not the file', () => {
  workIn({ ...FILES, 'same.txt': 'Skill\tPoints\tUnit\n2\t4\telf\n5+\t2\torc' });
  const sourceWith = (...units) =>
    gatherSource(findDocument('rulesets', 'game.yaml'), findRuleFile, [], openSheets({ units }, diskIn().findSheet));
  const hashOf = (source) => loadRuleset(JSON.parse(JSON.stringify(source))).hash;
  expect(hashOf(sourceWith('more.csv'))).toBe(loadRuleset(sourceWith('same.txt')).hash);
  expect(hashOf(sourceWith('more.csv'))).not.toBe(hashOf(sourceWith()));
});

test('every command that takes --set takes --units and --gear', async () => {
  const program = await createProgram();
  const all = (parent) => parent.commands.flatMap((each) => [each, ...all(each)]);
  const taking = (flag) => all(program).filter(({ options }) => options.some(({ long }) => long === flag));
  const [set, ...others] = ['--set', '--units', '--gear'].map((flag) => taking(flag).map((each) => each.name()));
  expect(set).toEqual(expect.arrayContaining(['loadouts', 'report', 'run']));
  // `init` starts a game from sheets, so it has nothing to set.
  expect(others.map((names) => names.filter((name) => name !== 'init'))).toEqual([set, set]);
});

test.each([
  [['--units', 'nowhere.csv'], '`nowhere.csv` is not a file'],
  [['--gear', 'book.xlsx#Geer'], 'Did you mean `Gear`?'],
  [['--set', 'units=more.csv'], 'write `--units FILE`'],
])('%j is refused', async (flags, advice) => {
  workIn(FILES);
  expect(await command('cost', 'game.yaml', 'man', ...flags)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(advice),
  });
});

test('a missing sheet is pointed at where it is named', async () => {
  workIn({ ...FILES, 'game.yaml': GAME.replace('army.csv', 'amry.csv') });
  expect((await command('cost', 'game.yaml', 'man')).stderr).toMatch(/^game.yaml:4:8 .*is not a file/);
});

describe('compare', () => {
  const values = (result) =>
    JSON.stringify(result)
      .match(/(?<="value":)[\d.]+/g)
      .map((value) => Number(value).toFixed(4));

  test('takes a sheet on its own as the variant', async () => {
    workIn(FILES);
    const result = await json('compare', 'duel', 'game.yaml', 'elf', 'man', '--units', 'more.csv');
    expect(values(result)).toEqual(expect.arrayContaining([wins(4 / 6, 3 / 6), wins(5 / 6, 3 / 6)]));
  });

  test('otherwise gives it to every version', async () => {
    workIn(FILES);
    const result = await json(
      'compare',
      'duel',
      'game.yaml',
      'orc',
      'man',
      '--units',
      'more.csv',
      '--set',
      'units.orc.skill=3',
    );
    expect(values(result)).toEqual(expect.arrayContaining([wins(2 / 6, 3 / 6), wins(4 / 6, 3 / 6)]));
  });
});

test('the cache is used until a cell that matters changes', async () => {
  workIn({ ...FILES, 'test.yaml': file('rules: game.yaml\nstudies: [{ study: duel, a: man, b: orc }]') });
  const run = async () => {
    const { stdout, stderr } = await command('run', 'test.yaml', '--units', 'more.csv', '--json', '--out', 'test.json');
    return [JSON.parse(stdout).studies[0].result.a.value.toFixed(4), stderr.includes('from the cache')];
  };
  expect(await run()).toEqual([wins(3 / 6, 2 / 6), false]);
  writeFileSync('more.csv', `${FILES['more.csv']}dwarf,9,3`);
  expect(await run()).toEqual([wins(3 / 6, 2 / 6), true]);
  writeFileSync('army.csv', FILES['army.csv'].replace('man,3,', 'man,3,2'));
  expect(await run()).toEqual([wins(5 / 6, 2 / 6), false]);
  writeFileSync('more.csv', FILES['more.csv'].replace('orc,2,5', 'orc,2,3'));
  expect(await run()).toEqual([wins(5 / 6, 4 / 6), false]);
});

test('a saved skirmish names its sheets, and is replayed only with them', async () => {
  workIn(FILES);
  const saved = await json(
    'skirmish',
    'game.yaml',
    '2 elf',
    '3 man',
    '--units',
    'more.csv',
    '--trials',
    '4',
    '--out',
    'a.json',
  );
  expect(Object.fromEntries(factsOf(saved))).toMatchObject({
    Changes: '--units more.csv',
    Command: 'steelyard skirmish game.yaml "2 elf" "3 man" --trials 4 --units more.csv',
  });
  const replay = (...flags) => command('replay', 'game.yaml', '--from', 'a.json', ...flags);
  expect(await replay()).toMatchObject({ status: 2, stderr: expect.stringContaining('`--units`') });
  expect((await replay('--units', 'more.csv')).status).toBe(0);
  writeFileSync('more.csv', FILES['more.csv'].replace('elf,4,2', 'elf,4,3'));
  expect((await replay('--units', 'more.csv')).status).toBe(2);
});

test('new prices are a rule file that holds what --units gave, and never overwrite a sheet', async () => {
  workIn(FILES);
  const source = gatherSource(
    findDocument('rulesets', 'game.yaml'),
    findRuleFile,
    [],
    [diskIn().findSheet('units', 'more.csv')],
  );
  const prices = [
    { name: 'man', suggested: 7 },
    { name: 'orc', suggested: 1 },
  ];
  const result = { prices, step: 1, field: { name: 'default' }, scenario: 'standard', pins: [] };
  writeFileSync('fair.yaml', pricesAsRules(result, loadRuleset(source), 'game.yaml'));
  expect(await pointsOf('fair.yaml', 'man, 2 orc, elf + sword')).toBe(7 + 2 * 1 + 4 + 2);
  expect((await json('odds', 'fair.yaml', 'fight', 'elf', 'man')).losses.target).toBeCloseTo(5 / 6, 12);
  expect((await command('price', 'game.yaml', '--out', 'army.csv')).status).toBe(2);
  expect(readFileSync('army.csv', 'utf8')).toBe(FILES['army.csv']);
});

test('--watch reruns on a save of any sheet, and outlives a bad cell', async () => {
  workIn({ ...FILES, 'test.yaml': file('rules: game.yaml\nstudies: [{ study: cost, force: "man, orc" }]') });
  const child = spawn(process.execPath, [
    CLI,
    'run',
    'test.yaml',
    '--units',
    'more.csv',
    '--watch',
    '--out',
    'test.json',
  ]);
  const ended = new Promise((resolve) => child.on('exit', resolve));
  let said = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => {
      said += text;
    });
  const after = async (name, text, wanted) => {
    said = '';
    if (name) writeFileSync(name, text);
    await vi.waitFor(() => expect(said).toMatch(new RegExp(`${wanted}.*Watching`, 's')), { timeout: 30_000 });
  };
  try {
    await after('', '', '5 points');
    await after('army.csv', 'Name,Cost\nman,lots', 'row 2, column B');
    await after('army.csv', 'Name,Cost\nman,7', '9 points');
    await after('more.csv', 'Name,Cost\norc,4', '11 points');
  } finally {
    child.kill();
    await ended;
  }
}, 120_000);

test('init reads every heading that adds to a stat or sets it', async () => {
  workIn({ 'u.csv': 'Name,Cost\nman,3', 'g.csv': 'Name,Cost,Stealth bonus,Luck (set)\ncloak,1,2,4' });
  await command('init', 'game', '--units', 'u.csv', '--gear', 'g.csv');
  const [{ add, set }] = (await json('check', 'game/rules.yaml')).gear;
  expect([add, set]).toEqual([[{ name: 'stealth', value: 2 }], [{ name: 'luck', value: 4 }]]);
});
