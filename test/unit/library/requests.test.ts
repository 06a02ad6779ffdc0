/** The library on this thread, against the command line. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { installedPath } from '../../../src/engine/installation.ts';
import { Pool } from '../../../src/engine/pool.ts';
import * as library from '../../../src/index.ts';
import { perform } from '../../../src/library/node/perform.ts';
import { command, folderWith, workIn } from '../../support/command.ts';
import { engine } from '../../support/game.ts';

const { InputError, render, roll, study } = library;
const [rules, sides] = ['javukchari', { a: '2 man', b: '2 orc' }];

async function printed(...args) {
  const { command: _, ...result } = JSON.parse((await command(...args, '--json')).stdout);
  return result;
}

async function here(request) {
  const spy = vi.spyOn(Pool.prototype, 'perform').mockImplementation(engine.runner.perform);
  return perform({ subject: rules, ...request }, false).finally(() => spy.mockRestore());
}

const problemsOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => {
      expect(error).toBeInstanceOf(InputError);
      return error.problems;
    },
  );

test('the exports are those that are promised', () => {
  expect(Object.keys(library).sort()).toEqual(['InputError', 'compare', 'render', 'report', 'roll', 'run', 'study']);
});

describe('a result is what --json prints', () => {
  const experiment = 'format: 1\nname: Test\nrules: javukchari\nstudies: [{ study: skirmish, a: 2 man, b: 2 orc }]';
  test.each([
    ['odds|2D6 >= 7|--explain', { kind: 'roll', subject: '2D6 >= 7', options: { explain: true } }],
    [
      'odds|javukchari|shoot|elf + long-bow|--given|distance=9',
      { kind: 'study', study: 'odds', options: { rule: 'shoot', self: 'elf + long-bow', given: 'distance=9' } },
    ],
    [
      'skirmish|javukchari|man, orc|orc|--trials|9|--set|units.orc.save=2',
      { kind: 'study', study: 'skirmish', options: { a: 'man, orc', b: 'orc', trials: 9, set: ['units.orc.save=2'] } },
    ],
    [
      'skirmish|javukchari|2 man|--against|field|--field|lists.txt|--trials|4',
      { kind: 'study', study: 'skirmish', options: { a: '2 man', against: 'field', field: 'lists.txt', trials: 4 } },
    ],
    [
      'compare|duel|javukchari|2 man|2 orc|--set|units.man.might=1',
      { kind: 'compare', study: 'duel', options: { ...sides, set: 'units.man.might=1' } },
    ],
    [
      'compare|duel|javukchari|2 man|2 orc|--units|units.csv',
      { kind: 'compare', study: 'duel', options: { ...sides, units: 'units.csv' } },
    ],
    [
      'compare|odds|{n}D6|--sweep|n=1..2',
      { kind: 'compare', study: 'roll', subject: '{n}D6', options: { sweep: 'n=1..2' } },
    ],
    [
      'compare|matrix|javukchari|--variant|other.yaml|--trials|2|--budget|10',
      { kind: 'compare', study: 'matrix', options: { variant: 'other.yaml', trials: 2, budget: 10 } },
    ],
    [
      'run|test.yaml|--trials|5|--units|units.csv|--out|test.json',
      { kind: 'experiment', subject: 'test.yaml', options: { trials: 5, units: ['units.csv'] } },
    ],
  ])('%s', async (words, request) => {
    const other = 'extends: javukchari\nunits: { man: { save: 2 } }';
    workIn({
      'units.csv': 'name,cost,might\nman,3,2',
      'lists.txt': '2 man\n',
      'other.yaml': other,
      'test.yaml': experiment,
    });
    expect(await here(request)).toStrictEqual(await printed(...words.split('|')));
  });
});

test('rules are a name, a path, a URL or text, which finds files beside its name', async () => {
  const text = '\uFEFFextends: base.yaml\r\ngear: { shield: { cost: 7 } }\r\n';
  const folder = folderWith({ 'base.yaml': 'extends: javukchari\nunits: { man: { cost: 10 } }', 'a #1.yaml': text });
  const path = join(folder, 'a #1.yaml');
  for (const given of [path, pathToFileURL(path), { text, name: join(folder, 'unsaved.yaml') }])
    expect((await study('cost', given, { force: '2 man + shield' })).points).toBe(2 * (10 + 7));
});

test('sheets are paths, URLs or text, and can be the variant of rules that are text', async () => {
  const gear = pathToFileURL(join(folderWith({ 'gear.csv': 'name,cost\nflag,2' }), 'gear.csv'));
  const units = [{ text: 'Unit;Points\r\n"ogre";12' }, { text: 'name,cost\nman,4' }];
  expect((await study('cost', rules, { force: 'ogre + flag, man', units, gear })).points).toBe(12 + 2 + 4);
  const text = 'extends: javukchari\nunits: { man: { cost: 10 } }';
  const { variants } = await here({
    kind: 'compare',
    study: 'cost',
    subject: { text },
    options: { force: 'man', units },
  });
  expect(variants.map(({ measures }) => measures[0].estimate.value)).toEqual([10, 4]);
});

test('texts of one name are kept apart, and a later change to the options is not seen', async () => {
  const options = { force: 'man', set: [] };
  const calls = [11, 12].map((cost) =>
    study('cost', { text: `extends: javukchari\nunits: { man: { cost: ${cost} } }` }, options),
  );
  options.set.push('units.man.cost=1');
  expect((await Promise.all(calls)).map(({ points }) => points)).toEqual([11, 12]);
});

test("nothing is printed, even when a bundled name hides the user's file", async () => {
  workIn({ 'javukchari.yaml': 'format: 1\nextends: javukchari' });
  const spy = vi.spyOn(console, 'error');
  onTestFinished(() => spy.mockRestore());
  expect((await study('cost', rules, { force: 'man' })).ruleset.name).toBe('Javukchari');
  expect(spy).not.toHaveBeenCalled();
});

test('a call that is already aborted rejects with the reason', async () => {
  await expect(roll('D6', { signal: AbortSignal.abort('too late') })).rejects.toBe('too late');
});

describe('bad input', () => {
  test('every fault of the options is told at once', async () => {
    const problems = await problemsOf(study('duel', rules, { b: 'orc', trails: 5, seed: -1 }));
    expect(problems.map(({ message }) => message)).toEqual([
      '`trails` is not an option here. Did you mean `trials`?',
      '`a` is missing. It must be text.',
      '`seed` must be at least 0.',
    ]);
  });

  test('a fault in text is pointed at', async () => {
    const text = 'extends: javukchari\nrules:\n  move: D6 + self.mvoe';
    const [{ place }] = await problemsOf(study('cost', { text, name: 'mine' }, { force: 'man' }));
    expect(place).toMatchObject({ file: 'mine', line: 3, lineText: '  move: D6 + self.mvoe' });
  });

  test.each([
    [/Did you mean `duel`/, () => here({ kind: 'study', study: 'dual', options: {} })],
    [/`replay` is not a study that can be compared/, () => here({ kind: 'compare', study: 'replay', options: {} })],
    [/`out` is not an option/, () => here({ kind: 'report', options: { out: 'a.html' } })],
    [/`a` is not an option/, () => here({ kind: 'experiment', options: sides })],
    [/`__proto__` is not an option/, () => roll('D6', JSON.parse('{ "__proto__": 1 }'))],
    [/`seed` must be a number/, () => study('duel', rules, { ...sides, seed: Number.NaN })],
    [/`seed` is not plain data/, () => study('duel', rules, { ...sides, seed: () => 1 })],
    [/as an object/, () => study('duel', rules, null)],
    [/as an object/, () => study('duel', rules, new Map())],
    [/`workers` must be a whole number/, () => roll('D6', { workers: 0 })],
    [/`signal` must be an AbortSignal/, () => roll('D6', { signal: new AbortController() })],
    [/`onProgress` must be a function/, () => roll('D6', { onProgress: true })],
    [/A roll is text/, () => roll(6)],
    [/or as `{ text }`/, () => study('duel', undefined, sides)],
    [/or as `{ text }`/, () => study('duel', 'format: 1\nname: Mine', sides)],
    [/or as `{ text }`/, () => study('duel', { text: '', nmae: 'mine' }, sides)],
    [/Give the units/, () => study('duel', rules, { ...sides, units: 3 })],
    [/`units` is not an option/, () => roll('D6', { units: 'units.csv' })],
    [/too large/, () => study('duel', { text: ' '.repeat(10_000_001) }, sides)],
    [/neither a file nor/, () => study('duel', 'missing.yaml', sides)],
    [/not a file on this computer/, () => study('duel', new URL('data:,format'), sides)],
    [/`pdf` is not a format/, async () => render(await roll('D6'), 'pdf')],
    [/`folder` is not an option/, async () => render(await roll('D6'), 'csv', { folder: 'a' })],
    [/not a path/, async () => render(await roll('D6'), 'md', { folder: 'a/b' })],
    [/not a result/, () => render({}, 'text')],
    [/damaged/, async () => render({ ...(await roll('D6')), distribution: 3 }, 'text')],
  ])('%s', async (message, attempt) => {
    expect((await problemsOf(attempt()))[0].message).toMatch(message);
  });
});

test('a result is rendered as the command renders it', async () => {
  const result = await study('duel', rules, sides);
  workIn({ 'saved.json': JSON.stringify(result) });
  const { stdout } = await command('render', 'saved.json', '--out', 'a.csv', '--out', 'a.html');
  expect(await render(result, 'text')).toBe(stdout);
  const unsealed = (path) => readFileSync(path, 'utf8').replace(/.*steelyard \w{16}.*\r?\n$/, '');
  expect(await render(result, 'csv')).toBe(unsealed('a.csv'));
  expect((await here({ kind: 'render', result, format: 'html' })).whole).toBe(unsealed('a.html'));
});

test('the part that makes work of a request needs nothing of Node', async () => {
  const entryPoints = ['request.ts', 'rendering.ts'].map((name) => installedPath('src', 'library', name));
  const options = { bundle: true, write: false, metafile: true, packages: 'external', outdir: 'unused' };
  const { inputs } = (await build({ entryPoints, ...options })).metafile;
  const imported = Object.values(inputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  expect(imported).toContain('zod');
  expect(imported.filter((path) => path.startsWith('node:'))).toEqual([]);
});
