/** The main jobs, start to finish, on all cores. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { median } from 'simple-statistics';
import { installedPath } from '../src/engine/installation.ts';
import { command } from './command.ts';
import { check, count } from './results.ts';

const MOST_MEGABYTES = 500;
const ROUNDS = 5;
const LEAST_GAIN = 1.8;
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

export function jobs(): void {
  wholeReport(['run', 'javukchari'], 60);
  wholeReport(['report', 'javukchari'], 61);
  levelMemory('duels, one worker', [...DUEL, '--workers', '1'], [1e6, 1e9], 7);
  levelMemory('duels, two workers', [...DUEL, '--workers', '2'], [1e8, 2e9], 7);
  levelMemory('skirmishes', SKIRMISH, [5e4, 1e6], 15);
}
