/** Finds the examples in the manual and in the help, and runs them briefly. */
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect } from 'vitest';
import { createProgram } from '../../src/cli/program.ts';
import { installedPath } from '../../src/engine/installation.ts';
import { command, folderWith } from './command.ts';

const FENCE = /^```(\w*)\n(.*?)^```$(?:\s+Save it as `([^`]+)`)?/gms;
const FILE_NAME = /^(?:#|\/\/) (\w[\w./-]*\.[a-z]+)\n/;
const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
const SERVERS = ['workbench', 'worker'];

const program = await createProgram();

export const PAGES = [
  'README.md',
  ...readdirSync(installedPath('docs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

export const readPage = (page) => readFileSync(installedPath(page), 'utf8');

export function examplesOf(help) {
  let text = '';
  help.configureOutput({ writeOut: (more) => (text += more) }).outputHelp();
  return [...text.matchAll(/^ {2}(steelyard .*)/gm)].map(([, line]) => line);
}

export const HELP_EXAMPLES = [...new Set([program, ...program.commands].flatMap(examplesOf))];

/** The `steelyard`, `cd` and `mkdir` commands on a line of shell, each as its `words` and the file that it prints `into`. */
export function commandsIn(line) {
  const commands = [{ words: [], into: undefined }];
  const written = line.match(WORD) ?? [];
  for (let word = written.shift(); word !== undefined && !word.startsWith('#'); word = written.shift()) {
    const current = commands.at(-1);
    if (['&&', '||', '|', ';', '&'].includes(word)) commands.push({ words: [], into: undefined });
    else if (word === '>') current.into = written.shift();
    else if (current.words.length > 0 || !/^(\$$|npx$|\w+=)/.test(word))
      current.words.push(word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
  }
  return commands.filter(({ words }) => ['steelyard', 'cd', 'mkdir'].includes(words[0]));
}

/**
 * What a reader of some Markdown does, in order: saves a block as a `file`, or runs a command. A block is named by a
 * comment on its first line, or by the words "Save it as" after it. An experiment that no command runs is run at once.
 */
export function stepsOf(markdown) {
  const steps = [...markdown.matchAll(FENCE)].flatMap(([, language, text, savedAs], index) => {
    const isExperiment = language === 'yaml' && /^studies:/m.test(text);
    const file = FILE_NAME.exec(text)?.[1] ?? savedAs ?? (isExperiment ? `experiment-${index}.yaml` : undefined);
    if (language === 'sh') return text.replaceAll('\\\n', ' ').split('\n').flatMap(commandsIn);
    return file ? [{ file, text, isExperiment }] : [];
  });
  const isRun = (file) => steps.some(({ words }) => words?.[1] === 'run' && words.includes(file) && !neverEnds(words));
  return steps.flatMap((step) =>
    step.isExperiment && !isRun(step.file) ? [step, { words: ['steelyard', 'run', step.file] }] : [step],
  );
}

const neverEnds = (words) => words.includes('--watch') || SERVERS.includes(words[1]);

/** A command's arguments, with few battles. The checks of a price would each repeat its fit. */
export function briefly([, ...args]) {
  const named = program.commands.find((each) => each.name() === args[0]);
  const { options = [] } = named?.commands.find((each) => each.name() === args[1]) ?? named ?? {};
  const takes = (flag) => options.some(({ long }) => long === flag);
  if (!takes('--trials')) return args;
  const isEffort = (word) => ['--trials', '--precision', '--effort'].includes(word);
  const brief = args.filter((word, place) => !isEffort(word) && !isEffort(args[place - 1]));
  return [...brief, '--trials', '4', ...(takes('--checks') && !args.includes('--checks') ? ['--checks', 'none'] : [])];
}

/** Reads a command's arguments and flags, and does nothing with them. */
async function parseOnly([, ...args]) {
  const disarm = (each) => {
    if (each.commands.length === 0) each.action(() => {});
    each.configureOutput({ writeErr: () => {} }).commands.forEach(disarm);
    return each;
  };
  await disarm(await createProgram(args[0])).parseAsync(args, { from: 'user' });
}

/** Takes one step in the current folder. Gives what a `steelyard` command printed. */
export async function take({ file, text, words, into }, argsOf = briefly) {
  if (file) {
    mkdirSync(dirname(file), { recursive: true });
    return writeFileSync(file, text);
  }
  if (words[0] === 'cd') return process.chdir(words.at(-1));
  if (words[0] === 'mkdir') return void mkdirSync(words.at(-1), { recursive: true });
  if (neverEnds(words)) return parseOnly(words);
  const { status, stdout, stderr } = await command(...argsOf(words));
  // So few battles settle no expectation.
  process.exitCode = undefined;
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/\w/);
  expect(stdout).not.toMatch(/NaN|undefined/);
  if (into) writeFileSync(into, stdout);
  return stdout;
}

/** For the tests of one `describe`: works in a folder with these files, and with the examples that a checkout has. */
export function workInCheckout(files = {}) {
  const before = process.cwd();
  const folder = { remove: () => {} };
  beforeAll(() => {
    const path = folderWith(files, (remove) => Object.assign(folder, { remove }));
    for (const part of ['docs/examples', 'experiments', 'rulesets'])
      cpSync(installedPath(part), join(path, part), { recursive: true });
    process.chdir(path);
  });
  afterAll(() => {
    process.chdir(before);
    folder.remove();
  });
}
