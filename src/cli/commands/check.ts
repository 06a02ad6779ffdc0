/** `check`: what is wrong with a file, and what was read from it. */

import type { Command } from 'commander';
import { refuseAll } from '../../base/problems.ts';
import { checkFile } from '../../studies/check/check.ts';
import { wordsOf } from '../command-words.ts';
import { checkOutputs, publish } from '../deliver.ts';
import { declare, readFlags, unplayedShape } from '../flags.ts';
import { addCommand, RULES } from '../help.ts';
import { inputsOf } from '../inputs.ts';

export function addCheck(program: Command): void {
  const command = addCommand(program, {
    name: 'check',
    summary: 'list the errors and likely mistakes in a file, and show its units and gear as they were read',
    detail: '. Nothing is played',
    examples: ['check javukchari', 'check my-test.yaml', 'check squads --out roster.html'],
  });
  declare(command.argument('<RULES>', `${RULES}; or an experiment file`), unplayedShape);
  command.action(async () => {
    const [[front], { open, sheets, files }] = [readFlags(command, unplayedShape), inputsOf(command)];
    checkOutputs(front.out ?? []);
    const changes = { set: front.set ?? [], sheets: sheets() };
    const result = checkFile(open('rulesets')[0], files.findFrom, changes);
    if ('ruleset' in result || front.json || front.out) await publish({ ...result, command: wordsOf(command) }, front);
    refuseAll(result.errors);
  });
}
