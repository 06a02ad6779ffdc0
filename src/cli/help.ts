/** What the subcommands share. */
import { basename, extname, join } from 'node:path';
import type { Command } from 'commander';

import { quote, refuse } from '../base/problems.ts';
import { bundledNamed } from '../library/node/files.ts';

export const REPORTS = 'reports';
export const RULES = 'a rule file, or the name of a bundled game';
export const RULES_OR_ROLL = `${RULES}; or on its own, a roll such as "2D6 + 1"`;

export const withExamples = (command: Command, examples: string[]): Command =>
  command.addHelpText('after', `\nExamples:\n${examples.map((example) => `  steelyard ${example}`).join('\n')}`);

interface About {
  name: string;
  summary: string;
  /** What the command's own help adds to its summary. */
  detail?: string;
  examples: string[];
}

export function addCommand(parent: Command, { name, summary, detail = '', examples }: About): Command {
  return withExamples(parent.command(name).summary(summary).description(`${summary}${detail}`), examples);
}

export const reportPath = (source = 'report', ending = ''): string =>
  join(REPORTS, `${basename(source, extname(source))}${ending}.html`);

/** `odds` with one argument is a roll that belongs to no game. */
export function checkBareRoll(command: Command, expression: string): void {
  const usage = 'For a rule of a game, write `odds RULES RULE SELF [TARGET]`. Put a roll with spaces in double quotes.';
  if (bundledNamed('rulesets', expression) || /\.ya?ml$/i.test(expression)) refuse(usage);
  for (const flag of ['given', 'set', 'units', 'gear'])
    if (command.getOptionValue(flag)) refuse(`${quote(`--${flag}`)} needs a game. ${usage}`);
}
