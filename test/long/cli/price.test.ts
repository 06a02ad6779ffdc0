import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { brawlFile, PARTS } from '../../support/brawl.ts';
import { built, command, folderWith } from '../../support/command.ts';

const QUICK = ['--tactics', 'rush', '--json'];
const rulesWith = (parts) => join(folderWith({ 'game.yaml': brawlFile(parts) }), 'game.yaml');

test('prices are the same bytes on 1 and 2 workers', async () => {
  const args = ['price', rulesWith(PARTS), ...QUICK, '--trials', '3000', '--checks', 'none', '--workers'];
  const [one, two] = [await built([...args, '1']), await built([...args, '2'])];
  expect([one.status, two.stdout], one.stderr).toEqual([0, one.stdout]);
  expect(JSON.parse(one.stdout).pairs).toBe(750);
});

test('a field may be a file of lists', async () => {
  const lists = join(folderWith({ 'lists.txt': '6 man\n\n4 twin + plume\n' }), 'lists.txt');
  const { stdout } = await command(
    'price',
    rulesWith(PARTS),
    ...QUICK,
    '--trials',
    '4',
    '--checks',
    'none',
    '--field',
    lists,
  );
  const { field, together } = JSON.parse(stdout);
  expect([field.lists, together[0].names]).toEqual([
    ['6 man', '4 twin + plume'],
    ['twin', 'plume'],
  ]);
});

test('a fault in a file of lists is given its line', async () => {
  const lists = join(folderWith({ 'lists.txt': '6 man\n4 twni\n' }), 'lists.txt');
  const { status, stderr } = await command('price', rulesWith(PARTS), '--field', lists);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/lists\.txt:2:.*`twin`\?/)]);
});

test.each([
  ['price', '--field', 'smal', '`small`?'],
  ['price', '--field', 'missing.txt', "Can't read missing.txt"],
  ['price', '--field', 'budget=50-20', 'lower first'],
  ['price', '--field', 'budget=1', 'No legal list'],
  ['price', '--field', 'budget=99999', 'No legal list'],
  ['price', '--field', 'profiles=1.5', 'whole number'],
  ['price', '--field', 'gear=50', 'from 0 to 1'],
  ['price', '--field', 'gear=0.1.2', 'from 0 to 1'],
  ['price', '--field', 'handd=1', '`hand`?'],
  ['price', '--field', 'gear=1 hand=1', 'comma'],
  ['price', '--pin', 'man', 'NAME=COST'],
  ['price', '--pin', 'man=0', 'above 0'],
  ['price', '--pin', 'mna=3', '`man`?'],
  ['price', '--checks', 'feilds', '`fields`?'],
  ['price', '--tactics', 'rush,hold', 'same tactic'],
  ['report', '--trials', '3000000', 'at most'],
  ['report', '--precision', '0.0001', 'at least'],
])('%s %s "%s" is refused', async (name, flag, value, advice) => {
  const { status, stderr } = await command(name, rulesWith(PARTS), flag, value);
  expect([status, stderr]).toEqual([2, expect.stringContaining(advice)]);
});

test.each([
  ['a tiny game', PARTS, ['price', 'loadouts', 'loadouts', 'matrix', 'curve', 'skirmish', 'duel', 'meta']],
  ['a game with one unit', 'units: { man: { cost: 3 } }', ['price', 'curve', 'skirmish', 'duel', 'meta']],
])('the report on %s has the studies that it can', async (_, parts, names) => {
  const rules = rulesWith(parts);
  const { status, stdout, stderr } = await command(
    'report',
    rules,
    ...QUICK,
    '--trials',
    '40',
    '--out',
    `${rules}.json`,
  );
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout).studies.map(({ result }) => result.study)).toEqual(names);
});

test('the report on a game that cannot be priced says so, and has the rest', async () => {
  const args = ['report', 'old-soldiers-stands', '--trials', '4', '--json', '--out', join(folderWith(), 'out.html')];
  const { status, stdout, stderr } = await command(...args);
  expect(status, stderr).toBe(0);
  const { warnings, studies } = JSON.parse(stdout);
  expect(warnings.join()).toContain('The report has no prices');
  expect(studies.map(({ result }) => result.study)).toEqual(['curve', 'skirmish', 'duel', 'meta']);
});

test('a price list is written again, until it has been edited', async () => {
  const rules = rulesWith(PARTS);
  const out = `${rules}.csv`;
  const price = (seed) =>
    command('price', rules, ...QUICK, '--trials', '4', '--checks', 'none', '--seed', seed, '--out', out);
  expect([(await price('1')).status, (await price('2')).status]).toEqual([0, 0]);
  const written = readFileSync(out, 'utf8');
  expect(
    new Set(
      written
        .trim()
        .split('\r\n')
        .map((row) => row.split(',').length),
    ),
  ).toEqual(new Set([9]));
  const edited = written.replace('man,unit,3', 'man,unit,4');
  writeFileSync(out, edited);
  expect([(await price('1')).status, readFileSync(out, 'utf8')]).toEqual([2, edited]);
});
