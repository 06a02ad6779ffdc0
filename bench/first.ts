/** The first answer in a game of units: a whole command from a cold start, against 0.3.0 in the same run. */
import { median } from 'simple-statistics';
import { installedPath } from '../src/engine/installation.ts';
import { command, commandOf } from './command.ts';
import { releasedCli } from './released.ts';
import { check } from './results.ts';

const ROUNDS = 5;
/** A rule file, and two armies of 2,000 points. */
export const ARMIES = [
  installedPath('bench', 'armies.yaml'),
  '(captain, 9 troopers, troopers + plasma), (10 recruits), (5 troopers), (5 scouts), (3 wardens), (3 bikers), walker, tank, howitzer, apc',
  '(prime, 6 warriors), 2x (20 gnashers), (20 spitters), (5 stalkers), (3 runners), behemoth, gunbeast',
];
const HORDE = installedPath('test', 'unit', 'cases', 'defaults', 'horde.yaml');

type Timed = ReturnType<typeof command>;

function textOf(runs: Timed[]): string {
  const of = (field: 'seconds' | 'processor' | 'megabytes'): number => median(runs.map((run) => run[field]));
  return `${of('seconds').toFixed(1)} s, ${of('processor').toFixed(1)} s of processor, ${of('megabytes').toFixed(0)} MB`;
}

export function first(): void {
  const released = releasedCli();
  const skirmish = ['skirmish', ...ARMIES, '--trials', '1000'];
  const rounds = Array.from({ length: ROUNDS }, () => ({
    before: commandOf(released, skirmish),
    now: command(...skirmish),
    matrix: command('matrix', HORDE, '--budget', '500', '--trials', '100'),
  }));
  check('1,000 battles, in 0.3.0', textOf(rounds.map(({ before }) => before)));
  check('1,000 battles', textOf(rounds.map(({ now }) => now)));
  const share = Math.max(...rounds.map(({ before, now }) => now.seconds / before.seconds));
  check('  in the worst round', `${share.toFixed(2)} of the time`, [share <= 1 / 3, 'at most a third']);
  check('matrix of hordes', textOf(rounds.map(({ matrix }) => matrix)));
  const slowest = Math.max(...rounds.map(({ matrix }) => matrix.seconds));
  check('  in the worst round', `${slowest.toFixed(1)} s`, [slowest < 2, 'under 2 s']);
}
