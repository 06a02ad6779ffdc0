/** `run`: an experiment file, once or at every save. */

import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import type { Files } from '../../library/files.ts';
import { findDocument } from '../../library/node/files.ts';
import { experimentOperation } from '../../library/operations/experiment.ts';
import { prepare } from '../../library/prepare.ts';
import { splitReference } from '../../ruleset/sheets/open.ts';
import type { Verdict } from '../../studies/experiment/expectations.ts';
import type { Report } from '../../studies/experiment/run.ts';
import { playShape, switchOption } from '../../studies/options.ts';
import { CACHE_FOLDER, DiskCache } from '../cache.ts';
import { deliver } from '../deliver.ts';
import { declare, frontShape, readFlags } from '../flags.ts';
import { addCommand, REPORTS, reportPath } from '../help.ts';
import { inputsOf } from '../inputs.ts';
import { watch } from '../watch.ts';

const STATUSES: Record<Verdict, number> = { met: 0, failed: 1, unclear: 3 };

const runShape = {
  watch: switchOption('run it again whenever it, or a rule file or sheet that it uses, is saved'),
  fresh: switchOption(`play everything again, instead of reusing what is in ${CACHE_FOLDER}/`),
};

/** The disk, telling `note` of every path that it reads or would read if it were there. */
const watchedDisk = (disk: Files, note: (path: string) => void): Files => ({
  ...disk,
  findFrom(reference, from, span, sheet) {
    for (const ending of ['', '.yaml', '.yml']) note(resolve(dirname(from.name), reference + ending));
    const document = disk.findFrom(reference, from, span, sheet);
    note(document.name);
    return document;
  },
  findSheet(section, reference) {
    for (const path of [reference, splitReference(reference)[0]]) note(path);
    return disk.findSheet(section, reference);
  },
});

async function run(reference: string, command: Command): Promise<void> {
  const [[front], [how]] = [readFlags(command, frontShape), readFlags(command, { ...playShape, ...runShape })];
  let { fresh } = how;
  const runOnce = (through?: (disk: Files) => Files, signal?: AbortSignal): Promise<Report> => {
    const work = prepare(experimentOperation, inputsOf(command, through));
    const cache = new DiskCache(fresh);
    fresh = false;
    return deliver(command, work, { out: [reportPath(work.file)], ...front, cache, signal });
  };
  if (!how.watch) {
    process.exitCode = STATUSES[(await runOnce()).verdict ?? 'met'];
    return;
  }
  const { name } = findDocument('experiments', reference);
  await watch(async (note, signal) => {
    note(name);
    await runOnce((disk) => watchedDisk(disk, note), signal);
  });
}

export function addRun(program: Command): void {
  const command = addCommand(program, {
    name: 'run',
    summary: `run the studies of an experiment file, check its expectations, and write a report under ${REPORTS}/`,
    detail: '. Flags apply to every study, and --out takes the place of that report',
    examples: ['run javukchari', 'run my-test.yaml --seed 2 --precision 1% --out my-test.html'],
  });
  command.argument('<EXPERIMENT>', 'an experiment file, or the name of a bundled one');
  declare(command, { ...playShape, ...frontShape, ...runShape });
  command.action((reference: string) => run(reference, command));
}
