import { expect, test } from 'vitest';
import { sourceOf, wholeOf } from '../../../../src/base/problems.ts';
import { GameFolder } from '../../../../src/cli/workbench/folder.ts';
import { findDocument, readInstalled } from '../../../../src/library/node/files.ts';
import { command, workIn } from '../../../support/command.ts';
import { file } from '../../../support/faults.ts';

const OWN = file('units: { scout: { cost: 7 } }');
const VARIANT = file('extends: squads');
const nameOf = async (...args) => JSON.parse((await command('check', ...args, '--json')).stdout).ruleset.name;
const pointsOf = async (rules) => JSON.parse((await command('cost', rules, '2 scout', '--json')).stdout).points;

test("a game of the user's own is not hidden by a bundled one with its name", async () => {
  workIn({
    'squads.yaml': OWN,
    'variant.yaml': VARIANT,
    'asked.yaml': file('rules: squads\nstudies: [{ study: cost, force: scout }]'),
  });
  expect([await pointsOf('squads'), await pointsOf('variant.yaml')]).toEqual([14, 14]);
  expect(await nameOf('asked.yaml')).toBe('Test');
  expect(new GameFolder('variant.yaml').start().documents.map(({ name }) => name)).toContain('squads.yaml');
});

test.each([
  ['a copy', readInstalled('rulesets', 'squads.yaml').replace(/^name: .*/m, 'name: Mine')],
  ['a variant', VARIANT],
  ['an experiment', file('rules: squads\nstudies: [study: matrix]')],
])('beside %s of a bundled game, its name still means the original', async (_, text) => {
  workIn({ 'squads.yaml': text, 'variant.yaml': VARIANT });
  expect(new GameFolder('variant.yaml').start().documents.map(({ name }) => name)).toEqual(['variant.yaml']);
  expect(findDocument('rulesets', 'squads', '.', { span: wholeOf(sourceOf('rules', 'squads')) }).text).toBe(
    readInstalled('rulesets', 'squads.yaml'),
  );
});
