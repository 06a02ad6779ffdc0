/** Runs prepared work on the pool or a queue, and puts its result where it was asked for. */

import { dirname } from 'node:path';
import type { Command } from 'commander';
import { withCommas } from '../base/limits.ts';
import { type Problem, printable, problemsOf, refuse, refuseAll } from '../base/problems.ts';
import type { Runner } from '../engine/jobs.ts';
import { onThisMachine } from '../library/node/runner.ts';
import type { Work } from '../library/prepare.ts';
import { battlesOf, renderAs } from '../library/rendering.ts';
import type { Recorded } from '../report/about.ts';
import type { Result } from '../report/catalogue.ts';
import { counted } from '../report/text/numbers.ts';
import type { Ruleset } from '../ruleset/model.ts';
import type { DiskCache } from './cache.ts';
import { wordsOf } from './command-words.ts';
import type { FrontOptions } from './flags.ts';
import { folderBeside, PART_FORMATS, PRICE_FORMATS, RESULT_FORMATS } from './output/formats.ts';
import { jsonOf, render } from './output/render.ts';
import { checkOutput, writeOutput } from './output/results.ts';
import { keyOfPath } from './output/systems.ts';
import { startProgress } from './progress.ts';
import { onGuardedQueue } from './queue.ts';

type Settings = FrontOptions & { cache?: DiskCache; signal?: AbortSignal };

async function play<R extends Result>({ run }: Work<R>, { workers, queue, cache, signal }: Settings): Promise<R> {
  const bar = await startProgress();
  const start = process.uptime();
  const onNotice = (notice: string): void => {
    bar.clear();
    console.error(notice);
  };
  const workOn = (runner: Runner): Promise<R> => run({ runner, onProgress: bar.show, onNotice, cache, signal });
  if (queue !== undefined && workers)
    warn(['With `--queue`, `--workers` has no effect. Give it to `steelyard worker`.']);
  const playing = queue === undefined ? onThisMachine(workers, workOn) : onGuardedQueue(queue, workOn, onNotice);
  const result = await playing.finally(bar.clear);
  const trials = battlesOf(result);
  const time = `${(process.uptime() - start).toFixed(1)} s`;
  if (cache?.hits) console.error(`Done in ${time}, with ${counted(cache.hits, 'result')} from the cache.`);
  else if (trials) console.error(`Played ${withCommas(trials)} in ${time}.`);
  return result;
}

/** `priced` is the ruleset, if the result is, or starts with, its prices. */
export function checkOutputs(out: string[], priced?: Ruleset): void {
  for (const [index, path] of out.entries()) {
    const format = checkOutput(path, priced ? PRICE_FORMATS : RESULT_FORMATS);
    const isThis = (other: string): boolean => keyOfPath(other) === keyOfPath(path);
    const isBeside = (other: string): boolean => dirname(keyOfPath(other)) === keyOfPath(folderBeside(path, format));
    const fault =
      (out.findIndex(isThis) < index && `${path} is named twice`) ||
      (priced?.source.files.some(({ name }) => isThis(name)) && `${path} is one of the rule files`) ||
      (PART_FORMATS[format] && out.some(isBeside) && `${out.find(isBeside)} is among the charts of ${path}`);
    if (fault) refuse(`${fault}. Choose another with --out.`);
  }
}

function warn(warnings: string[] = []): void {
  for (const warning of warnings) console.error(`Warning: ${printable(warning)}`);
}

/** A file that can't be written doesn't cost the others. */
export async function publish(result: Recorded, { json, out = [] }: FrontOptions, priced?: Ruleset): Promise<void> {
  warn(result.warnings);
  process.stdout.write(json ? jsonOf(result) : (await renderAs(result, 'text')).whole);
  const problems: Problem[] = [];
  for (const path of out) {
    try {
      const format = checkOutput(path);
      const output = await render(result, format, path, priced);
      warn(output.warnings);
      writeOutput(path, output);
      const charts = output.parts?.size ? `, with its charts in ${folderBeside(path, format)}` : '';
      console.error(printable(`Wrote ${path}${charts}`));
    } catch (error) {
      problems.push(...problemsOf(error));
    }
  }
  refuseAll(problems);
}

export async function deliver<R extends Result>(command: Command, work: Work<R>, settings: Settings): Promise<R> {
  checkOutputs(settings.out ?? [], work.priced);
  const result = await play(work, settings);
  await publish({ ...result, command: wordsOf(command) }, settings, work.priced);
  return result;
}
