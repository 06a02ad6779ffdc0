import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import * as z from 'zod';
import { experimentSchemaOf } from '../../../scripts/schema.mjs';
import { TEMPLATES } from '../../../src/cli/commands/init.ts';
import { writeNew } from '../../../src/cli/init/write.ts';
import { installedPath } from '../../../src/engine/installation.ts';
import { STUDIES } from '../../../src/studies/catalogue.ts';
import { entryShape, experimentSchema } from '../../../src/studies/experiment/file.ts';
import { bareRoll } from '../../../src/studies/odds/bare-roll.ts';
import { help } from '../../../src/studies/options.ts';
import { command, workIn } from '../../support/command.ts';

const read = (...path) => readFileSync(join(...path), 'utf8');
const check = async (path) => JSON.parse((await command('check', path, '--json')).stdout);
const statsOf = ({ stats }) => Object.fromEntries(stats.map(({ name, value }) => [name, value]));
const SHEET = 'Unit,Points,Move (in),Combat,Kind,A/T\nSpear,10,6,1,foot,1\n<b>竜</b>,12,8,2,beast,\n';

test.each([...TEMPLATES, 'javukchari'])('%s starts a sound game, whose schemas move with it', async (origin) => {
  workIn({});
  expect((await command('init', 'a: #1', '--from', origin)).stdout).toContain('steelyard check "a: #1/rules.yaml"');
  renameSync('a: #1', 'moved');
  expect(await check('moved/experiment.yaml')).toMatchObject({ kind: 'experiment', errors: [], warnings: [] });
  for (const name of ['rules.yaml', 'experiment.yaml']) {
    const [, path] = /^# yaml-language-server: \$schema=(.*)/.exec(read('moved', name));
    const schema = z.fromJSONSchema(JSON.parse(read('moved', path)));
    const data = parse(read('moved', name));
    expect([schema.safeParse(data).success, schema.safeParse({ ...data, stray: 1 }).success]).toEqual([true, false]);
  }
});

test('the schema of experiments is the one that `node scripts/schema.mjs` would write', () => {
  const schema = experimentSchemaOf({ experimentSchema, entryShape, STUDIES, bareRoll, help });
  expect(JSON.parse(read(installedPath('docs', 'experiment.schema.json')))).toEqual(schema);
});

test.each(TEMPLATES)('with %s, a sheet stays the source, and no column is guessed at', async (origin) => {
  const inBlocks = SHEET.replace('Kind', 'Files,Kind').replace(/foot|beast/g, '5,$&');
  const sheet = origin === 'ranks-and-flanks' ? inBlocks : SHEET;
  workIn({ 'units.csv': sheet });
  const { stdout } = await command('init', '--from', origin, '--units', 'units.csv');
  expect(stdout).toMatch(/Move \(in\): inches.*No rule reads.*Combat: write self\.combat.*wounds is 1 \(line \d+\)/s);
  writeFileSync('units.csv', sheet.replace('10,6', '10,7'));
  const { errors, warnings, units } = await check('experiment.yaml');
  expect([errors, warnings.length]).toEqual([[], 3]);
  expect(statsOf(units[0])).toMatchObject({ move: 7, combat: 1, kind: 'foot', 'A/T': 1 });
});

test('a column given with --stat is what the rule rolls with', async () => {
  workIn({ 'units.csv': 'Name,Combat,HP\nhero,6,2\nserf,0,1\n' });
  await command('init', '--units', 'units.csv', '--stat', 'fight=combat', '--stat', 'wounds=HP');
  const { losses } = JSON.parse((await command('odds', 'rules.yaml', 'melee', 'hero', 'serf', '--json')).stdout);
  // The hero always wins the roll, and D6 + 1 beats D6 in 21 of 36.
  expect([losses.target, losses.self]).toEqual([expect.closeTo(21 / 36), 0]);
});

test.each(['W', 'HP', 'Hit points'])('a column `%s` is the wounds', async (heading) => {
  workIn({ 'units.csv': `Name,${heading}\nogre,3\n` });
  await command('init', '--units', 'units.csv');
  const { warnings, units } = await check('rules.yaml');
  expect([warnings, statsOf(units[0]).wounds]).toEqual([[], 3]);
});

test.each([
  ['Name,Hull\ntank,3\n', '--stat "wounds=Hull"'],
  ['Name,Wound\nman,4+\n', 'is a roll'],
])('%j may not be the wounds, so it is asked about', async (sheet, advice) => {
  workIn({ 'units.csv': sheet });
  expect(await command('init', '--units', 'units.csv')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(advice),
  });
});

test.each([
  ['Move (cm)', [10, 15, 25], 2.5],
  ['Move', [200, 300, 400], 50],
  ['Move', [4, 5, 12], 1],
])('with `%s` of %j, the table is %d times the size', async (heading, moves, factor) => {
  workIn({ 'units.csv': `Name,${heading}\n${moves.map((move) => `u${move},${move}\n`).join('')}` });
  await command('init', '--units', 'units.csv');
  const { stats, scenarios, terrain } = parse(read('rules.yaml'));
  const lengths = [stats.move, ...scenarios.standard.table, scenarios.standard.gap, ...terrain.wood.size];
  expect(lengths).toEqual([6, 36, 36, 24, 4, 4].map((length) => length * factor));
  expect((await check('rules.yaml')).taken.join()).toContain(`\`base: ${factor}\``);
});

test('objectives are scaled with their table', async () => {
  workIn({ 'units.csv': 'Name,Move (cm)\nman,15\n' });
  await command('init', '--from', 'squads-and-heroes', '--units', 'units.csv');
  const { table, objectives } = parse(read('rules.yaml')).scenarios.standard;
  expect([table, objectives[1]]).toEqual([[150, 110], { at: [75, 55], radius: 7.5 }]);
});

test.each([
  ['Name,Group size,Files\nspear,20,5\n', []],
  ['Name,Group size\nspear,20\n', ['Files']],
  ['Name,Move\nspear,6\n', ['Group size', 'Files']],
])('a game of blocks from %j is told that it lacks %j', async (sheet, lacking) => {
  workIn({ 'units.csv': sheet });
  const { stdout, status } = await command('init', '--from', 'ranks-and-flanks', '--units', 'units.csv');
  expect([status, [...stdout.matchAll(/no column `(.*?)`/g)].map(([, heading]) => heading)]).toEqual([0, lacking]);
});

test('a sheet of gear with no missiles gives a game in which nobody shoots', async () => {
  workIn({ 'u.csv': SHEET, 'g.csv': 'Name,Cost,Rule\nclub,1,melee\n' });
  expect((await command('init', '--units', 'u.csv', '--gear', 'g.csv')).status).toBe(0);
});

test('a sheet of gear gives weapons and bonuses', async () => {
  workIn({ 'u.csv': SHEET, 'g.csv': 'Name,Cost,Add armour,Rule,Range,Power,Noise\nmail,1,1\nbow,2,,shoot,6/12,1,3\n' });
  await command('init', 'game', '--units', 'u.csv', '--gear', 'g.csv');
  const { errors, gear } = await check('game/rules.yaml');
  expect([errors, gear[0].add, gear[1].weapons[0].ranges]).toEqual([[], [{ name: 'armour', value: 1 }], [6, 12]]);
  expect(statsOf(gear[1].weapons[0])).toEqual({ power: 1, noise: 3 });
});

test('a roll to be made is not silently taken for a bonus', async () => {
  workIn({ 'units.csv': 'Name,Armour\nknight,3+\nserf,6+\n' });
  expect((await command('init', '--units', 'units.csv')).stdout).toMatch(/`3\+`.*backwards/s);
});

test.each([
  ['--from oposed', '`opposed`?'],
  ['--units bad.csv', '`fast`'],
  ['--units units.csv --stat fihgt=Combat', '`fight`?'],
  ['--units units.csv --stat fight=Combta', '`Combat`?'],
  ['--units units.csv --from javukchari', 'template'],
  ['--stat fight=Combat', '--units'],
])('init %s is refused, and writes nothing', async (flags, advice) => {
  workIn({ 'units.csv': SHEET, 'bad.csv': 'Name,Move\nscout,fast\n' });
  const { status, stderr } = await command('init', 'game', ...flags.split(' '));
  expect([status, stderr, existsSync('game')]).toEqual([2, expect.stringContaining(advice), false]);
});

test('nothing is overwritten, and a failed write is undone', async () => {
  workIn({ 'experiment.yaml': 'mine' });
  expect((await command('init')).status).toBe(2);
  const files = [join('a', 'b', 'new.yaml'), 'experiment.yaml'];
  expect(() => writeNew(new Map(files.map((path) => [path, 'ours'])))).toThrow('experiment.yaml');
  expect([readdirSync('.'), read('experiment.yaml')]).toEqual([['experiment.yaml'], 'mine']);
});

test('check exits with 2 on an error, and still prints JSON', async () => {
  const { status, stdout } = await command('check', 'javukchari', '--set', 'units.man.move=fast', '--json');
  expect([status, JSON.parse(stdout).errors.length]).toEqual([2, 1]);
});

test.each([
  ['one unit', 'Name,Points\n88 gun,5\n'],
  ['a free unit', 'Name,Points\nserf,0\nlord,5\n'],
])('a game with %s gets an experiment that can be run', async (_, sheet) => {
  workIn({ 'units.csv': sheet });
  await command('init', '--units', 'units.csv');
  expect((await check('experiment.yaml')).errors).toEqual([]);
});

test('a dash is no save, no move and no roll, and never a roll that always succeeds', async () => {
  workIn({ 'u.csv': 'Name,Move,Aim,Sv,inv_sv,Dodge,Luck\nchief,6",3+,4+,5,5+,2\nmortar,-,-,-,-,-,-\n' });
  const { stdout } = await command('init', '--from', 'hit-wound-save', '--units', 'u.csv');
  const none = { move: 0, aim: 'never', save: '7+', inv_sv: 'never', dodge: 'never', luck: 0 };
  expect(parse(read('rules.yaml')).stats).toMatchObject(none);
  expect(stdout).toContain('Dodge: write self.dodge. An empty cell or a dash is never.');
  writeFileSync('rules.yaml', read('rules.yaml').replace(/^rules:\n/m, '$&  saved: D6 >= self.inv_sv\n'));
  const chanceOf = async (unit) =>
    JSON.parse((await command('odds', 'rules.yaml', 'saved', unit, '--json')).stdout).mean;
  expect([await chanceOf('chief'), await chanceOf('mortar')]).toEqual([expect.closeTo(1 / 3), 0]);
});

test.each(['hit-wound-save', 'squads-and-heroes', 'ranks-and-flanks'])(
  'in %s, a need of 9 hits on a 6, but a dash never hits',
  async (origin) => {
    workIn({ 'u.csv': 'Name,Files,Fight,Save\nclumsy,1,9+,7+\ncart,1,-,7+\n' });
    await command('init', '--from', origin, '--units', 'u.csv');
    const killsBy = async (unit) =>
      JSON.parse((await command('odds', 'rules.yaml', 'melee', unit, 'cart', '--json')).stdout).losses.target;
    const toWound = origin === 'hit-wound-save' ? 1 / 2 : 1;
    expect([await killsBy('clumsy'), await killsBy('cart')]).toEqual([expect.closeTo(toWound / 6), 0]);
  },
);

test.each([
  ['--units w.csv', 'looks like a list of weapons. Give it with `--gear`'],
  ['--units u.csv --gear r.csv', "If it is the weapon's own, head it `shots`, `power` or `piercing`"],
])('a sheet of weapons gets advice on weapons, with %s', async (flags, advice) => {
  workIn({
    'u.csv': SHEET,
    'w.csv': 'Name,Range,Attacks,Strength\ngun,36,3,5\n',
    'r.csv': 'Name,Rule,Range,Strength\ngun,shoot,36,5\n',
  });
  const { status, stderr } = await command('init', 'game', '--from', 'hit-wound-save', ...flags.split(' '));
  expect([status, stderr]).toEqual([2, expect.stringContaining(advice)]);
});

test('a sheet in another language is matched, and a doubtful column is told and not taken', async () => {
  workIn({
    'u.csv': 'Einheit;Punkte;B;KG;BF;W;LP;Seite\nOger;20;6;3;4+;5;3;12\nSumme;20\n',
    'w.csv': 'Waffe;Punkte;Reichweite;S\nBogen;2;18;4\n',
  });
  const start = (...words) =>
    command('init', ...words, '--from', 'hit-wound-save', '--units', 'u.csv', '--gear', 'w.csv');
  expect((await start('a')).stdout).toMatch(/`KG` may be `fight`, but is not read so.*--column\s+"KG=fight"/s);
  const { units, gear } = await check('a/rules.yaml');
  expect([units.length, statsOf(units[0]), statsOf(gear[0].weapons[0]).power]).toEqual([
    1,
    expect.objectContaining({ kg: 3, aim: 4, toughness: 5, wounds: 3 }),
    4,
  ]);
  await start('b', '--column', 'kg=fight');
  expect(parse(read('b/rules.yaml')).matching.units.columns).toMatchObject({ KG: 'fight', Seite: 'skip' });
});

test('`--encoding` names the code page of a sheet, and leaves a rule file in UTF-8 as it is', async () => {
  workIn({ 'u.csv': Buffer.from('Name,Cost\n\xd0\xfb\xf6\xe0\xf0\xfc,9\n', 'latin1') });
  const named = ['--encoding', 'cp1251'];
  expect((await command('init', 'игра', '--units', 'u.csv', ...named)).stdout).toMatch(/price .*--encoding cp1251/);
  const { ruleset, points } = JSON.parse(
    (await command('cost', 'игра/rules.yaml', '2 Рыцарь', '--json', ...named)).stdout,
  );
  expect([ruleset.name, points]).toEqual(['игра', 18]);
  expect((await command('check', 'игра/rules.yaml', '--encoding', 'klingon')).stderr).toContain('is not an encoding');
});

test('points that look like those of whole squads are asked about', async () => {
  workIn({ 'u.csv': 'Name,Points,Group size,Fight\nRifleman,100,10,4+\nHero,30,1,3+\n' });
  const init = ['init', '--from', 'squads-and-heroes', '--units', 'u.csv'];
  expect((await command(...init)).stderr).toContain('Is `100` the cost of one figure, or of all 10?');
  expect(existsSync('rules.yaml')).toBe(false);
  await command(...init, '--column', 'Points=whole cost');
  expect((await check('rules.yaml')).units.map(({ cost }) => cost)).toEqual([10, 30]);
});
