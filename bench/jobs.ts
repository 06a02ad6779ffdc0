/** The main jobs, start to finish, on all cores. */
import { command } from './command.ts';
import { check, count } from './results.ts';

const MOST_MEGABYTES = 500;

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

/** Even the shorter run must be long enough to start every thread. */
function levelMemory(name: string, args: string[], trials: [number, number]): void {
  const [few, many] = trials.map((each) => command(...args, '--trials', String(each)).megabytes);
  const measured = `${few.toFixed(0)} MB for ${count(trials[0])}, ${many.toFixed(0)} MB for ${count(trials[1])}`;
  check(`memory, ${name}`, measured, [many < 1.15 * few, 'level to within 15%']);
}

export function jobs(): void {
  wholeReport(['run', 'javukchari'], 60);
  wholeReport(['report', 'javukchari'], 180);
  levelMemory('duels', ['duel', 'javukchari', 'man', 'orc'], [1e8, 2e9]);
  levelMemory('skirmishes', ['skirmish', 'javukchari', '7 man', '5 orc + shield'], [5e4, 1e6]);
}
