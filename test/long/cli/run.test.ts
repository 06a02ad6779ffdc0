import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DiskCache } from '../../../src/cli/cache.ts';
import { installedPath } from '../../../src/engine/installation.ts';
import { prepareExperiment } from '../../../src/studies/experiment/file.ts';
import { built, CLI, folderWith } from '../../support/command.ts';
import { file } from '../../support/faults.ts';
import { engine, findRuleFile } from '../../support/game.ts';

const RULES = readFileSync(installedPath('rulesets', 'javukchari.yaml'), 'utf8');

const STUDIES = file(`rules: game.yaml
trials: 40
studies:
  - { study: skirmish, a: 2 man, b: 2 orc }
  - { study: skirmish, a: 2 elf + sling, b: 2 orc, notes: Slings. }
  - { study: skirmish, a: "{n} dwarf", b: 2 orc, sweep: n=1..3 }`);

/** Gives the report as JSON, and side A of everything that had to be played. */
async function runIn(folder, { studies = STUDIES, rules = RULES, stopAt = '', cached = true, fresh = false } = {}) {
  writeFileSync(join(folder, 'game.yaml'), rules);
  const played = new Set();
  const perform = (job) => {
    for (const { forces } of job.runs ?? []) played.add(forces[0]);
    return played.has(stopAt) ? Promise.reject(new Error('interrupted')) : engine.runner.perform(job);
  };
  const work = prepareExperiment({ name: join(folder, 'test.yaml'), text: studies }, findRuleFile, { set: [] });
  const cache = cached ? new DiskCache(fresh, join(folder, 'cache')) : undefined;
  return { json: JSON.stringify(await work({ runner: { width: 1, perform }, cache })), played: [...played].sort() };
}

const ALL = ['2 dwarf', '2 elf + sling', '2 man', '3 dwarf', 'dwarf'];

test.each([
  ['nothing', {}, []],
  ['a note', { studies: STUDIES.replace('Slings.', 'More slings.') }, []],
  ['one study', { studies: STUDIES.replace('2 man', '3 man') }, ['3 man']],
  ['the end of a sweep', { studies: STUDIES.replace('1..3', '1..4') }, ['4 dwarf']],
  ['the seed', { studies: `${STUDIES}seed: 2` }, ALL],
  ["the rules' comments and credit", { rules: `# New\n${RULES.replace('credit: The', 'credit: All the')}` }, []],
  ['gear that one study uses', { rules: RULES.replace('[6, 9, 12]', '[6, 12, 24]') }, ['2 elf + sling']],
  ['a unit that all of them use', { rules: RULES.replace('move: 2, might: 1', 'move: 2, might: 3') }, ALL],
  [
    'a weapon that nobody has',
    { rules: RULES.replace('gear:\n', 'gear:\n  lance: { weapon: { rule: melee } }\n') },
    [],
  ],
  ['a rule', { rules: RULES.replace('move: D6 + self', 'move: D3 + self') }, ALL],
])('editing %s plays only what it affects, and gives what a fresh run would', async (_, edit, played) => {
  const folder = folderWith();
  await runIn(folder);
  expect(await runIn(folder, edit)).toEqual({ json: (await runIn(folder, { ...edit, cached: false })).json, played });
});

test('an interrupted run resumes, and a fresh one starts again', async () => {
  const folder = folderWith();
  await expect(runIn(folder, { stopAt: '2 elf + sling' })).rejects.toThrow('interrupted');
  const resumed = await runIn(folder);
  expect(resumed.played).toEqual(['2 elf + sling']);
  expect(await runIn(folder, { fresh: true })).toEqual({ json: resumed.json, played: ALL });
});

test.each([
  ['cut short', (text) => text.slice(0, -9)],
  ['emptied', () => ''],
  ['given another number', (text) => text.replace('"trials":40', '"trials":41')],
])('a cache whose entries are %s is rebuilt', async (_, damage) => {
  const warn = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const folder = folderWith();
  const { json } = await runIn(folder);
  const entries = readdirSync(join(folder, 'cache')).filter((name) => name !== '.gitignore');
  for (const path of entries.map((name) => join(folder, 'cache', name)))
    writeFileSync(path, damage(readFileSync(path, 'utf8')));
  expect(await runIn(folder)).toEqual({ json, played: ALL });
  expect(await runIn(folder)).toEqual({ json, played: [] });
  expect(warn).toHaveBeenCalledWith(expect.stringMatching(/damaged/));
});

test("a user's file where the cache would go is left alone", async () => {
  const warn = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const folder = folderWith({ cache: 'mine' });
  expect((await runIn(folder)).played).toEqual(ALL);
  expect([readFileSync(join(folder, 'cache'), 'utf8'), warn.mock.calls.length]).toEqual(['mine', 1]);
});

test.each([
  ['wins between 30% and 70%', 0],
  ['wins above 80%', 1],
  ['wins above 50%', 3],
])('expecting "%s" of a mirror match exits with %i, and still writes the report', async (expected, status) => {
  const text = file(`rules: javukchari\nstudies: [{ study: duel, a: man, b: man, trials: 200, expect: ${expected} }]`);
  const folder = folderWith({ 'test.yaml': text });
  expect((await built(['run', 'test.yaml', '--out', 'test.json'], folder)).status).toBe(status);
  expect(JSON.parse(readFileSync(join(folder, 'test.json'), 'utf8')).studies[0].expectations[0].expected).toBe(
    expected,
  );
});

test('--watch reruns on a save of either file, and outlives a mistake', async () => {
  const studies = (force) => file(`rules: game.yaml\nstudies: [{ study: cost, force: ${force} }]`);
  const folder = folderWith({ 'game.yaml': RULES, 'test.yaml': studies('2 man') });
  const child = spawn(process.execPath, [CLI, 'run', 'test.yaml', '--watch', '--out', 'test.json'], { cwd: folder });
  const ended = new Promise((resolve) => child.on('exit', resolve));
  let said = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => {
      said += text;
    });
  const after = async (name, text) => {
    said = '';
    if (name) writeFileSync(join(folder, name), text);
    await vi.waitUntil(() => said.includes('Watching'), { timeout: 30_000 });
    return said;
  };
  try {
    expect(await after()).toContain('6 points');
    expect(await after('game.yaml', RULES.replace('man: { cost: 3', 'man: { cost: 7'))).toContain('14 points');
    expect(await after('test.yaml', studies('2 mann'))).toContain('Did you mean `man`?');
    expect(await after('test.yaml', studies('3 man'))).toContain('21 points');
  } finally {
    child.kill();
    await ended;
  }
});
