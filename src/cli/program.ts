/** The `steelyard` command: one subcommand for each study, and those that combine them. */

import { Command } from 'commander';
import { bundledNames } from '../library/node/files.ts';
import type { StudyResult } from '../studies/catalogue.ts';
import { ENGINE_VERSION } from '../studies/study.ts';
import { adding } from './commands/study.ts';
import { withExamples } from './help.ts';

type Add = (program: Command) => void;

/** In the order of the help. Its type asks for a line for every study. */
const COMMANDS: Record<StudyResult['study'] | (string & {}), () => Promise<Add>> = {
  odds: async () => adding((await import('../studies/odds/about.ts')).aboutOdds),
  cost: async () => adding((await import('../studies/cost.ts')).cost),
  duel: async () => adding((await import('../studies/duel.ts')).duel),
  skirmish: async () => adding((await import('../studies/skirmish/skirmish.ts')).skirmish),
  replay: async () => adding((await import('../studies/replay/replay.ts')).replay),
  matrix: async () => adding((await import('../studies/matrix.ts')).matrix),
  loadouts: async () => adding((await import('../studies/loadouts.ts')).loadouts),
  curve: async () => adding((await import('../studies/curve/curve.ts')).curve),
  price: async () => adding((await import('../studies/playtests/priced.ts')).price),
  meta: async () => adding((await import('../studies/meta/meta.ts')).meta),
  factions: async () => adding((await import('../studies/factions/factions.ts')).factions),
  tournament: async () => adding((await import('../studies/tournament/tournament.ts')).tournament),
  playtests: async () => adding((await import('../studies/playtests/playtests.ts')).playtests),
  handout: async () => adding((await import('../studies/handout/handout.ts')).handout),
  changes: async () => adding((await import('../studies/handout/changes.ts')).changes),
  compare: async () => (await import('./commands/compare.ts')).addCompare,
  report: async () => (await import('./commands/report.ts')).addReport,
  run: async () => (await import('./commands/run.ts')).addRun,
  init: async () => (await import('./commands/init.ts')).addInit,
  check: async () => (await import('./commands/check.ts')).addCheck,
  workbench: async () => (await import('./commands/workbench.ts')).addWorkbench,
  worker: async () => (await import('./commands/worker.ts')).addWorker,
  render: async () => (await import('./commands/render.ts')).addRender,
};

/** Given the name of a subcommand, it has that one alone, since loading them all takes longer than most answers do. */
export async function createProgram(asked = ''): Promise<Command> {
  const program = new Command('steelyard')
    .description('Says what each unit and weapon of a tabletop wargame is worth, and how sure that is.')
    .version(ENGINE_VERSION)
    .exitOverride()
    .configureOutput({
      outputError: (text, write) =>
        write(text.includes('too many arguments') ? `${text}A force with spaces needs double quotes.\n` : text),
    })
    .showHelpAfterError('Add --help for examples.');
  const loaders = Object.hasOwn(COMMANDS, asked) ? [COMMANDS[asked]] : Object.values(COMMANDS);
  for (const add of await Promise.all(loaders.map((load) => load()))) add(program);
  const games = (): string => `\nBundled games: ${bundledNames('rulesets').join(', ')}`;
  return withExamples(program.addHelpText('after', games), [
    'odds "2D6 + 4 >= 10"',
    'duel javukchari man orc',
    'skirmish --help',
  ]);
}
