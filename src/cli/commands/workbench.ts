/** `workbench`: the page, served to this machine alone. */

import type { Command } from 'commander';
import * as z from 'zod';
import { encodingNamed } from '../../base/text.ts';
import { numberOption } from '../../studies/options.ts';
import { declare, encodingOption, readFlags } from '../flags.ts';
import { addCommand, RULES } from '../help.ts';

/** A browser keeps work by address, so the same port is used whenever it is free. */
const USUAL_PORTS = Array.from({ length: 10 }, (_, index) => 7420 + index);

const workbenchShape = {
  port: numberOption(
    z.number().int().min(0).max(65_535),
    `the port to listen on, or 0 for any that is free (default: the first free one from ${USUAL_PORTS[0]})`,
  ),
  encoding: encodingOption,
};

export function addWorkbench(program: Command): void {
  const command = addCommand(program, {
    name: 'workbench',
    summary: 'edit a game in your browser, and watch its balance move',
    detail: ". It can open and save the games in the rule file's folder, or else in the current one",
    examples: ['workbench', 'workbench javukchari --port 0 --no-open'],
  });
  declare(command.argument('[RULES]', RULES), workbenchShape);
  command.option('--no-open', 'print the address, without opening a browser');
  command.action(async (rules?: string) => {
    const [{ port, encoding }] = readFlags(command, workbenchShape);
    const [{ GameFolder }, { serve }, { openBrowser }] = await Promise.all([
      import('../workbench/folder.ts'),
      import('../workbench/server.ts'),
      import('../workbench/browser.ts'),
    ]);
    const folder = new GameFolder(rules, encoding && encodingNamed(encoding));
    const { address } = await serve(folder, port === undefined ? USUAL_PORTS : [port]);
    process.stdout.write(`The workbench is at ${address}\n`);
    console.error(`It opens and saves games in ${folder.path}. Press Ctrl-C to stop.`);
    if (command.getOptionValue('open')) openBrowser(address);
  });
}
