/** The main jobs, start to finish, on all cores. */
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { median } from 'simple-statistics';
import { installedPath } from '../src/engine/installation.ts';
import { type Estimate, halfWidth } from '../src/stats/intervals.ts';
import type { Report } from '../src/studies/experiment/run.ts';
import { rosterFile } from '../test/support/roster.ts';
import { command } from './command.ts';
import { check, count } from './results.ts';

const MOST_MEGABYTES = 500;
const ROUNDS = 5;
const LEAST_GAIN = 1.8;
/** The median half-widths in `report javukchari` of 0.3.0. Those of another seed differ by a few in 100. */
const RELEASED = { prices: 0.0343, lists: 0.0228, matrix: 0.0134, curves: 0.0297, kits: 0.0341 };
const AS_PRECISE = 1.05;
const DUEL = ['duel', 'javukchari', 'man', 'orc'];
const SKIRMISH = ['skirmish', 'javukchari', '7 man', '5 orc + shield'];

function wholeReport(args: string[], mostSeconds: number): void {
  const { result, seconds, megabytes } = command(...args);
  const { duels, skirmishes } = result.totals;
  check(args.join(' '), `${seconds.toFixed(0)} s`, [seconds < mostSeconds, `under ${mostSeconds} s`]);
  check('  played', `${count(duels)} duels, ${count(skirmishes)} skirmishes`, [
    duels >= 1e7 && skirmishes >= 1e6,
    'at least 10 million and 1 million',
  ]);
  check('  memory', `${megabytes.toFixed(0)} MB`, [megabytes < MOST_MEGABYTES, `under ${MOST_MEGABYTES} MB`]);
}

/** A short run may start only one thread, and each thread has memory of its own. So both runs must start as many. */
function levelMemory(name: string, args: string[], trials: [number, number], within: number): void {
  const [few, many] = trials.map((each) => command(...args, '--trials', String(each)).megabytes);
  const measured = `${few.toFixed(0)} MB for ${count(trials[0])}, ${many.toFixed(0)} MB for ${count(trials[1])}`;
  check(`memory, ${name}`, measured, [many < (1 + within / 100) * few, `level to within ${within}%`]);
}

/**
 * Long enough that the start, which no second worker can share, is a small part. Two commands that each play half on one
 * worker show what the machine's two cores can give at all.
 */
async function scaling(name: string, args: string[], trials: number): Promise<void> {
  const timeOf = async (commands: number, workers: number): Promise<number> => {
    const line = [installedPath('dist', 'cli.js'), ...args, `--trials=${trials / commands}`, `--workers=${workers}`];
    const start = performance.now();
    await Promise.all(Array.from({ length: commands }, () => promisify(execFile)(process.execPath, line)));
    return performance.now() - start;
  };
  const rounds: number[][] = [];
  while (rounds.length < ROUNDS) rounds.push([await timeOf(1, 1), await timeOf(1, 2), await timeOf(2, 1)]);
  const [gain, apart] = [1, 2].map((way) => median(rounds.map((times) => times[0] / times[way])));
  const measured = `${gain.toFixed(2)}× one, for ${count(trials)}; two commands give ${apart.toFixed(2)}×`;
  check(`two workers, ${name}`, measured, [gain >= LEAST_GAIN, `at least ${LEAST_GAIN}×`]);
}

export async function workers(): Promise<void> {
  await scaling('skirmishes', SKIRMISH, 3e6);
  await scaling('duels', DUEL, 4e9);
}

function timedReport(name: string, args: string[], mostSeconds?: number): ReturnType<typeof command> {
  const run = command('report', ...args);
  const { seconds, processor, megabytes, result } = run;
  const measured = `${seconds.toFixed(0)} s, ${processor.toFixed(0)} s of processor, ${megabytes.toFixed(0)} MB, ${count(result.totals.skirmishes)} skirmishes`;
  check(name, measured, mostSeconds === undefined ? undefined : [seconds < mostSeconds, `under ${mostSeconds} s`]);
  return run;
}

function checkPrecision(report: Report): void {
  const results = report.studies.map(({ result }) => result);
  const estimates: Record<keyof typeof RELEASED, Estimate[]> = {
    prices: results.flatMap((each) => (each.study === 'price' ? each.prices.map(({ fair }) => fair) : [])),
    lists: results.flatMap((each) => (each.study === 'meta' ? each.equilibrium.map(({ win }) => win) : [])),
    matrix: results.flatMap((each) => (each.study === 'matrix' ? each.cells.map(({ win }) => win) : [])),
    curves: results.flatMap((each) =>
      each.study === 'curve' ? each.curves.flatMap((one) => one.breakEven ?? []) : [],
    ),
    kits: results.flatMap((each) => (each.study === 'loadouts' ? each.kits.map((kit) => kit.equalNumbers) : [])),
  };
  for (const [name, width] of Object.entries(RELEASED)) {
    const ratio = median(estimates[name as keyof typeof RELEASED].map(halfWidth)) / width;
    check(`  intervals of ${name}`, `${ratio.toFixed(2)}× as wide as in 0.3.0`, [ratio <= AS_PRECISE, 'no wider']);
  }
}

/** A game of ten times the size is ten times the job at least, so it may take that much time and memory. */
function checkGrowth(name: string, usual: string[], larger: string[]): void {
  const [before, after] = [timedReport(`${name}, usual`, usual), timedReport(`${name}, ten times`, larger)];
  const [time, memory] = [after.processor / before.processor, after.megabytes / before.megabytes];
  check('  grows by', `${time.toFixed(1)}× the processor time, ${memory.toFixed(1)}× the memory`, [
    Math.max(time, memory) <= 10,
    'at most 10×',
  ]);
}

export function reports(): void {
  checkPrecision(timedReport('report javukchari', ['javukchari'], 15).result);
  timedReport('report dark-sector', ['dark-sector'], 120);
  const wide = ['javukchari', '--set', 'scenarios.standard.table=[240, 24]', '--field'];
  checkGrowth('armies', ['javukchari'], [...wide, 'budget=750-1250']);
  const folder = mkdtempSync(join(tmpdir(), 'steelyard-'));
  const [few, many] = [1, 10].map((times) => {
    const path = join(folder, `roster-${times}.yaml`);
    writeFileSync(path, rosterFile(10 * times, 5 * times));
    return [path];
  });
  checkGrowth('a roster', few, many);
  rmSync(folder, { recursive: true });
}

export function jobs(): void {
  wholeReport(['run', 'javukchari'], 60);
  levelMemory('duels, one worker', [...DUEL, '--workers', '1'], [1e6, 1e9], 7);
  levelMemory('duels, two workers', [...DUEL, '--workers', '2'], [1e8, 2e9], 7);
  levelMemory('skirmishes', SKIRMISH, [5e4, 1e6], 15);
}
