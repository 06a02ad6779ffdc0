import { appendFileSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { command, workIn } from '../../support/command.ts';
import { file } from '../../support/faults.ts';

const EXPERIMENT = file('rules: javukchari\nstudies: [{ study: cost, force: man }]');

test.each([
  ['--trials 0', 'at least 1'],
  ['--trials 10.000', '--trials is unclear. `10.000` could be thousands or a decimal. Write `10000` or `10`.'],
  ['--distance 50%', '--distance must be a number'],
  ['--precision 5', 'at most 0.25'],
  ['--precision 30%', 'That is `25%`'],
  ['--trials 5 --precision 1%', 'not both'],
  ['--seed 1 --seed 2', 'twice'],
  ['--workers 0', 'at least 1'],
  ['--tactics rush,hodl', '`hold`?'],
  ['--scenario benchmrak', '`benchmark`?'],
  ['--out result.doc', '.html'],
])('%s is refused', async (flags, advice) => {
  const { status, stderr } = await command('duel', 'javukchari', 'man', 'orc', ...flags.split(' '));
  expect([status, stderr]).toEqual([2, expect.stringContaining(advice)]);
});

test("a queue's password is not shown when it is put in a file by mistake", async () => {
  workIn({ 'trial.yaml': `${EXPERIMENT}\nqueue: redis://:hunter2@farm\n` });
  const { status, stderr } = await command('run', 'trial.yaml');
  expect([status, stderr]).toEqual([2, expect.stringContaining('queue: redis://********@farm')]);
  expect(stderr).not.toContain('hunter2');
});

test('a bundled name that hides a variant of the same name says so', async () => {
  workIn({ 'javukchari.yaml': file('extends: javukchari\nunits: { man: { cost: 50 } }') });
  const { stdout, stderr } = await command('cost', 'javukchari', 'man', '--json');
  expect([JSON.parse(stdout).points, stderr]).toEqual([3, expect.stringContaining('`javukchari.yaml`')]);
});

describe.each([
  ['out.json', ['cost', 'javukchari', 'man', '--out', 'out.json']],
  ['out.html', ['cost', 'javukchari', 'man', '--out', 'out.html']],
  [join('reports', 'test.html'), ['run', 'test.yaml']],
])('%s', (path, args) => {
  const read = () => readFileSync(path, 'utf8');

  test('is replaced while it is as Steelyard wrote it', async () => {
    workIn({ 'test.yaml': EXPERIMENT });
    await command(...args);
    const first = read();
    expect((await command(...args, '--set', 'units.man.cost=77')).status).toBe(0);
    expect(read()).not.toBe(first);
    expect(readdirSync('.', { recursive: true }).join()).not.toContain('.tmp');
  });

  test.each([
    ['added to', () => appendFileSync(path, 'My note')],
    ['edited', () => writeFileSync(path, read().replace('Javukchari', 'My game'))],
    ["the user's own", () => writeFileSync(path, '{}\n')],
  ])('is kept once it is %s', async (_, change) => {
    workIn({ 'test.yaml': EXPERIMENT });
    await command(...args);
    change();
    const theirs = read();
    const { status, stderr } = await command(...args);
    expect([status, stderr, read()]).toEqual([2, expect.stringContaining('already there'), theirs]);
  });
});

test('a link is never replaced, even one that leads nowhere', async () => {
  workIn({});
  symlinkSync('elsewhere.json', 'out.json');
  expect((await command('odds', 'D6', '--out', 'out.json')).status).toBe(2);
});
