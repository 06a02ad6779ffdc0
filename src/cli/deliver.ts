/** Runs prepared work on the pool, and puts its result where it was asked for. */
import { withCommas } from '../dice/limits.ts';
import { printable } from '../dice/problems.ts';
import type { Engine } from '../engine/batches.ts';
import { Pool } from '../engine/pool.ts';
import type { StudyResult } from '../studies/catalogue.ts';
import type { Report } from '../studies/experiment.ts';
import type { RollOdds } from '../studies/roll-odds.ts';
import type { FrontOptions } from './flags.ts';
import { checkOutput, writeOutput } from './output.ts';
import { startProgress } from './progress.ts';

type Result = StudyResult | RollOdds | Report;

const jsonOf = (result: Result): string => `${JSON.stringify(result, null, 2)}\n`;

async function play(work: (engine: Engine) => Promise<Result>, workers: number | undefined): Promise<Result> {
  const pool = new Pool(workers);
  const bar = await startProgress();
  const start = performance.now();
  try {
    const result = await work({ runner: pool, onProgress: bar.show });
    bar.clear();
    const trials =
      'totals' in result ? result.totals.duels + result.totals.skirmishes : 'trials' in result ? result.trials : 0;
    if (trials > 0)
      console.error(`Played ${withCommas(trials)} in ${((performance.now() - start) / 1000).toFixed(1)} s.`);
    return result;
  } finally {
    bar.clear();
    await pool.close();
  }
}

export async function deliver(
  work: (engine: Engine) => Promise<Result>,
  { json, out, workers }: FrontOptions,
): Promise<void> {
  const format = out === undefined ? undefined : checkOutput(out);
  const result = await play(work, workers);
  for (const warning of result.warnings) console.error(`Warning: ${printable(warning)}`);
  process.stdout.write(json ? jsonOf(result) : printable((await import('../report/terminal.ts')).renderText(result)));
  if (out === undefined) return;
  writeOutput(out, format === 'json' ? jsonOf(result) : await (await import('../report/html.ts')).renderHtml(result));
  console.error(`Wrote ${printable(out)}`);
}
