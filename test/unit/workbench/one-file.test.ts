import { expect, test, vi } from 'vitest';
import { loadRuleset } from '../../../src/ruleset/load.ts';
import { sourceOfFiles } from '../../../src/workbench/files.ts';

// The build writes these into the page.
for (const name of ['BUNDLED_GAMES', 'BUNDLED_TEMPLATES']) vi.stubGlobal(name, []);
const { alone, packRules } = await import('../../../src/workbench/threads/one-file.ts');

const HEAD = 'format: 1\nname: Test # kept\nstats: { move: 4 }\n';
const SHEETS = {
  'a.csv': 'SECRET title\nName,Cost,Move,Notes\n"orc: big",1.1250,D6,SECRET\n# SECRET,1\n',
  't.csv': 'Roll,1,2,Notes\n1-3,4+,5,SECRET\n4-6,3,6,\n',
};

test.each([
  ['units: a.csv # beside\ngear: { axe: {} }\n', true],
  ['units:\n  - a.csv\n  - { elf: { cost: 2 } }\n\nlists: { budget: 9 }\n', true],
  ['units: { elf: {} }\ntables:\n  t: t.csv\n  u: { 1: 2 }\n', true],
  ['units: [a.csv, { elf: &e { cost: 2 } }]\ngear: { axe: *e }\n', false],
])('%j is the same game as one file, with nothing that it does not read', (rest, commented) => {
  const documents = Object.entries({ 'r.yaml': HEAD + rest, ...SHEETS }).map(([name, text]) => ({ name, text }));
  const files = { main: 'r.yaml', documents };
  const text = packRules(files);
  expect(loadRuleset(sourceOfFiles(alone('r.yaml', text))).hash).toBe(loadRuleset(sourceOfFiles(files)).hash);
  expect([text.includes('SECRET'), text.includes('# kept')]).toEqual([false, commented]);
});
