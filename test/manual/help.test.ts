import { describe, expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.ts';
import { command, workIn } from '../support/command.ts';
import { file } from '../support/faults.ts';
import { commandsIn, examplesOf, HELP_EXAMPLES, readPage, take } from '../support/manual.ts';

const EXPERIMENT = file('rules: javukchari\nstudies: [{ study: cost, force: man }]');

describe('every example in the help runs', () => {
  test('and every command has some', async () => {
    const program = await createProgram();
    for (const each of program.commands) expect(examplesOf(each), each.name()).not.toEqual([]);
  });

  test.each(HELP_EXAMPLES)('%s', async (example) => {
    workIn({
      'my-test.yaml': EXPERIMENT,
      'edition-2.yaml': 'extends: javukchari\nunits: { elf: { aim: 2 } }',
      'playtests.csv': readPage('docs/examples/playtests.csv'),
      'result.json': (await command('odds', 'D6', '--json')).stdout,
    });
    for (const step of commandsIn(example)) await take(step);
  });
});
