/** Battles a second under `auto` on one core, against 0.3.0 in the same run. */
import { median } from 'simple-statistics';
import { installedPath } from '../src/engine/installation.ts';
import { commandOf } from './command.ts';
import { ARMIES } from './first.ts';
import { releasedCli } from './released.ts';
import { check, count } from './results.ts';

const ROUNDS = 3;
/** A run of this share of the battles is taken off, so that starting and the first rows don't count. */
const WARMING = 0.25;

const RACES: [name: string, skirmish: string[], trials: number, least: number][] = [
  ['2,000 points of squads', ARMIES, 8_000, 5],
  [
    'squads, 25 v 29',
    ['squads', '2x (8 trooper, 2 trooper + machine-gun), 5 veteran', '3x (8 raider), 5 brute'],
    40_000,
    4,
  ],
  ['indian-mutiny, 20 a side', ['indian-mutiny', '2x (10 soldier + enfield)', '2x (10 soldier + musket)'], 20_000, 3],
  [
    'javukchari, 12 v 18',
    [
      'javukchari',
      '8 dwarf + light-armour + shield, 4 dwarf + light-armour + crossbow',
      '12 orc + shield, 4 orc + short-bow, 2 orc + two-handed + light-armour',
    ],
    120_000,
    1.3,
  ],
];

function rateOf(cli: string, skirmish: string[], trials: number): number {
  const [few, all] = [WARMING * trials, trials].map(
    (each) => commandOf(cli, ['skirmish', ...skirmish, '--trials', `${each}`, '--workers', '1']).processor,
  );
  return ((1 - WARMING) * trials) / (all - few);
}

export function armies(): void {
  const builds = [releasedCli(), installedPath('dist', 'cli.js')];
  for (const [name, skirmish, trials, least] of RACES) {
    const rounds = Array.from({ length: ROUNDS }, () => builds.map((cli) => rateOf(cli, skirmish, trials)));
    const [before, now] = [0, 1].map((build) => count(median(rounds.map((rates) => rates[build]))));
    const ratio = Math.min(...rounds.map(([old, present]) => present / old));
    check(name, `${ratio.toFixed(2)}× in the worst round (${now}/s against ${before}/s)`, [
      ratio >= least,
      `at least ${least}×`,
    ]);
  }
}
