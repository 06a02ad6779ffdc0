/** Runs prepared work on the pool, and puts its result where it was asked for. */

import { resolve } from 'node:path';
import { withCommas } from '../dice/limits.ts';
import { printable, refuse } from '../dice/problems.ts';
import type { Engine } from '../engine/batches.ts';
import { Pool } from '../engine/pool.ts';
import type { Ruleset } from '../ruleset/model.ts';
import type { StudyResult } from '../studies/catalogue.ts';
import type { Report } from '../studies/experiment.ts';
import type { PriceResult } from '../studies/price/result.ts';
import type { RollOdds } from '../studies/roll-odds.ts';
import { referenceTo } from './files.ts';
import type { FrontOptions } from './flags.ts';
import { checkOutput, type Format, PRICE_FORMATS, RESULT_FORMATS, writeOutput } from './output.ts';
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

async function render(result: Result, format: Format, path: string, ruleset?: Ruleset): Promise<string> {
  if (format === 'json') return jsonOf(result);
  if (format === 'html') return (await import('../report/html.ts')).renderHtml(result);
  const { pricesAsCsv, pricesAsRules } = await import('../report/price-files.ts');
  const prices = ('studies' in result ? result.studies[0].result : result) as PriceResult;
  if (prices.study !== 'price') refuse('This game could not be priced, so there are no prices to write.');
  const rules = ruleset as Ruleset;
  return format === 'csv'
    ? pricesAsCsv(prices)
    : pricesAsRules(prices, rules, referenceTo(rules.source.files[0], path));
}

/** `priced` is the ruleset, if the result is, or starts with, its prices. */
export async function deliver(
  work: (engine: Engine) => Promise<Result>,
  { json, out = [], workers }: FrontOptions,
  priced?: Ruleset,
): Promise<void> {
  const formats = out.map((path) => checkOutput(path, priced ? PRICE_FORMATS : RESULT_FORMATS));
  const twice = out.find((path, index) => out.findIndex((other) => resolve(other) === resolve(path)) < index);
  const read = out.find((path) => priced?.source.files.some(({ name }) => resolve(name) === resolve(path)));
  if (twice ?? read)
    refuse(`${twice ?? read} is ${twice ? 'named twice' : 'one of the rule files'}. Choose another with --out.`);
  const result = await play(work, workers);
  for (const warning of result.warnings) console.error(`Warning: ${printable(warning)}`);
  process.stdout.write(json ? jsonOf(result) : printable((await import('../report/terminal.ts')).renderText(result)));
  for (const [index, path] of out.entries()) {
    writeOutput(path, await render(result, formats[index], path, priced));
    console.error(`Wrote ${printable(path)}`);
  }
}
