/** The usual ways to win a mission, as its scores are written. */
import { type Data, keysOf, listOf, put, type Steps, valueAt } from './data.ts';

export const rolesIn = (mission: Data): string[] => keysOf(valueAt(mission, ['sides']));

export const WAYS_TO_WIN = {
  last: 'Beat the enemy, or it is a draw',
  objectives: 'Hold more objectives at the end',
  rounds: 'Score for objectives in every round',
  points: 'Destroy more points',
  hold: 'The second side wins if it lasts',
};
export type WayToWin = keyof typeof WAYS_TO_WIN;

const scoresIn = (mission: Data): Steps[] => [
  ['score'],
  ['score_each_round'],
  ...rolesIn(mission).map((role) => ['sides', role, 'score']),
];

/** Nothing, if its score was written by hand. */
export function wayToWinIn(
  mission: Data,
  hasObjectives = listOf(valueAt(mission, ['objectives'])).length > 0,
): WayToWin | undefined {
  const [end = '', eachRound = '', first = '', second = ''] = scoresIn(mission).map((steps) =>
    String(valueAt(mission, steps) ?? '').trim(),
  );
  const scores = [end, eachRound, first, second].join('|');
  if (valueAt(mission, ['at_limit']) === 'draw') return scores === '|||' ? 'last' : undefined;
  const ways: Record<string, WayToWin | undefined> = {
    '|||': hasObjectives ? 'objectives' : 'last',
    'self.objectives|||': 'objectives',
    '|self.objectives||': 'rounds',
    'target.points_lost|||': 'points',
    // The first side would score for any objectives.
    '|||1': hasObjectives ? undefined : 'hold',
    '||0|1': 'hold',
  };
  return ways[scores];
}

export function writeWay(mission: Data, way: WayToWin): void {
  const [roles, hasObjectives] = [rolesIn(mission), listOf(valueAt(mission, ['objectives'])).length > 0];
  for (const steps of scoresIn(mission)) put(mission, steps, undefined);
  put(mission, ['at_limit'], way === 'last' && hasObjectives ? 'draw' : undefined);
  if (way === 'objectives' || way === 'points')
    put(mission, ['score'], way === 'points' ? 'target.points_lost' : 'self.objectives');
  if (way === 'rounds') put(mission, ['score_each_round'], 'self.objectives');
  if (way !== 'hold') return;
  // With no score of its own, the first side would score for objectives.
  put(mission, ['sides', roles[0], 'score'], 0);
  put(mission, ['sides', roles[1], 'score'], 1);
}

/** One of the ways, or else the scores as they were written. */
export function wayToWinOf(mission: Data): WayToWin | { written: string } {
  const written = scoresIn(mission).flatMap((steps) => valueAt(mission, steps) ?? []);
  return wayToWinIn(mission) ?? { written: written.join('; ') };
}
