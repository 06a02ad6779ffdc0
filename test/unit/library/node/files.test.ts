import { mkdirSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sourceOf, wholeOf } from '../../../../src/base/problems.ts';
import { GameFolder } from '../../../../src/cli/workbench/folder.ts';
import { findDocument, readInstalled, referenceTo } from '../../../../src/library/node/files.ts';
import { command, workIn } from '../../../support/command.ts';
import { file } from '../../../support/faults.ts';

const OWN = file('units: { scout: { cost: 7 } }');
const VARIANT = file('extends: platoon');
const nameOf = async (...args) => JSON.parse((await command('check', ...args, '--json')).stdout).ruleset.name;
const pointsOf = async (rules) => JSON.parse((await command('cost', rules, '2 scout', '--json')).stdout).points;

test("a game of the user's own is not hidden by one that has been bundled since", async () => {
  workIn({
    'platoon.yaml': OWN,
    'variant.yaml': VARIANT,
    'asked.yaml': file('rules: platoon\nstudies: [{ study: cost, force: scout }]'),
  });
  expect([await pointsOf('platoon'), await pointsOf('variant.yaml')]).toEqual([14, 14]);
  expect(await nameOf('asked.yaml')).toBe('Test');
  expect(new GameFolder('variant.yaml').start().documents.map(({ name }) => name)).toContain('platoon.yaml');
});

test.each([
  ['a game, under a name that 0.3.0 bundled', 'squads', OWN],
  ['an experiment', 'platoon', file('rules: platoon\nstudies: [study: matrix]')],
])('beside %s, a bundled name means the original', async (_, name, text) => {
  workIn({ [`${name}.yaml`]: text, 'variant.yaml': file(`extends: ${name}`) });
  expect(new GameFolder('variant.yaml').start().documents.map(({ name }) => name)).toEqual(['variant.yaml']);
  expect(findDocument('rulesets', name, '.', { span: wholeOf(sourceOf('rules', name)) }).text).toBe(
    readInstalled('rulesets', `${name}.yaml`),
  );
});

test('a file that is written beside a namesake still extends the bundled game', () => {
  workIn({});
  mkdirSync('mine');
  writeFileSync('mine/platoon.yaml', OWN);
  const original = findDocument('rulesets', 'platoon');
  expect(referenceTo(original, 'fair.yaml')).toBe('platoon');
  expect(findDocument('rulesets', referenceTo(original, 'mine/fair.yaml'), 'mine').text).toBe(original.text);
});
