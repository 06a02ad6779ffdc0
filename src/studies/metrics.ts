/** The figures of a result that can be compared or expected, under the names that a designer types. */
import { nameKey } from '../base/names.ts';
import type { Ruleset } from '../ruleset/model.ts';
import type { Traced } from '../stats/differences.ts';
import type { Estimate } from '../stats/intervals.ts';
import { noiseOf } from '../stats/noise.ts';
import type { Locate } from './options.ts';
import type { BySide } from './sides.ts';

export interface Metric<Result = never, Options = never> {
  name: string;
  /** What a report calls it. Without `subjects`, this follows "the"; with them, "of" and the subject follow it. */
  words: string;
  /** It is shown as a percentage. If its `words` start with "win rate", charts also mark the half. */
  share?: boolean;
  /** As a share, it can still pass 100%. */
  unbounded?: boolean;
  /** More of it is a gain for its subject. */
  gains?: boolean;
  /** It is compared only if it is asked for. */
  onRequest?: boolean;
  /** Whether the study, as it is asked, will have it. */
  applies?(ruleset: Ruleset, options: Options, locate: Locate): boolean;
  /** For one that is of each of several things: their names, known before anything is played. */
  subjects?(ruleset: Ruleset, options: Options, locate: Locate): string[];
  /** Null is for a subject of which it could not be found. */
  read(result: Result): Estimate | [subject: string, estimate: Estimate | null][];
}

export interface Reading extends Traced {
  metric: string;
  of?: string;
}

export const keyOf = ({ metric, of }: Pick<Reading, 'metric' | 'of'>): string => `${metric} ${of ?? ''}`;

export function readingsOf<Result>(metrics: Metric<Result, never>[], result: Result): Reading[] {
  return metrics.flatMap(({ name: metric, read }): Reading[] => {
    const found = read(result);
    if (!Array.isArray(found)) return [{ metric, estimate: found, noise: noiseOf(found) }];
    return found.flatMap(([of, estimate]) => (estimate ? { metric, of, estimate, noise: noiseOf(estimate) } : []));
  });
}

/** A subject is the same whatever the order of its gear, and with or without quotes. */
export const subjectKey = (text: string): string =>
  text
    .replaceAll('"', '')
    .split(/\s+against\s+/i)
    .map((side) => side.split('+').map(nameKey).sort().join('+'))
    .join(' ');

export const WIN_RATE = { words: 'win rate', share: true, gains: true };

export const SIDE_NAMES = ['A', 'B'];

export const ofSides = (sides: BySide<Estimate>): [string, Estimate][] =>
  SIDE_NAMES.map((name) => [name, sides[name === 'A' ? 'a' : 'b']]);

export const FIRST_TURN: Metric<{ firstPlayer: Estimate }> = {
  name: 'first-turn',
  words: 'win rate of the side that starts',
  share: true,
  read: ({ firstPlayer }) => firstPlayer,
};

/** What duels and skirmishes have in common. */
export function battleMetrics<Result extends { draw: Estimate }>(
  meansOf: (result: Result) => { winRate: Estimate; rounds: Estimate; survivors: BySide<Estimate> },
): Metric<Result, unknown>[] {
  return [
    { name: 'wins', words: 'win rate of A', share: true, gains: true, read: (result) => meansOf(result).winRate },
    { name: 'draws', words: 'share of draws', share: true, read: ({ draw }) => draw },
    { name: 'rounds', words: 'number of rounds', read: (result) => meansOf(result).rounds },
    {
      name: 'survivors',
      words: 'survivors',
      subjects: () => SIDE_NAMES,
      read: (result) => ofSides(meansOf(result).survivors),
    },
  ];
}
