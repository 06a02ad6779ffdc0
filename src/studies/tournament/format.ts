/** A tournament's rules once its field is known, and what a battle is worth under them. */
import { quote, refuse } from '../../base/problems.ts';
import type { Ending } from '../../engine/tally.ts';
import type { Bonus, Scenario, Tournament } from '../../ruleset/model.ts';

export interface Format extends Pick<Tournament, 'pairing' | 'firstRound' | 'points' | 'bonuses' | 'tieBreaks'> {
  rounds: number;
  /** Before any bonus. Only if there is an odd number. */
  bye?: number;
}

/** A battle as one of its players sees it. */
export interface Game {
  /** 1 for a win, 0 for a draw and −1 for a loss. */
  result: number;
  /** In whole parts of a `POINT`, so that equal totals are equal in whatever order they were earned. */
  points: number;
  /** The scenario's, in hundredths. */
  score: number;
  /** As the other sees it. */
  reverse: Game;
}

export const POINT = 1e6;

const inParts = (points: number): number => Math.round(points * POINT);

function bonusFor({ bonuses }: Format, results: Bonus['for'], lead: number): number {
  let sum = 0;
  for (const { points, for: wanted, margin } of bonuses) {
    const wide = margin === undefined || lead >= margin;
    if (wide && results.some((result) => wanted.includes(result))) sum += inParts(points);
  }
  return sum;
}

export const byePoints = (format: Format): number => inParts(format.bye ?? 0) + bonusFor(format, ['bye'], 0);

/** As side A sees it. */
export function gameOf(format: Format, { winner, beaten, scores }: Ending): Game {
  const [a, b] = [0, 1].map((side) => {
    const result = winner === undefined ? 0 : winner === side ? 1 : -1;
    const word = (['loss', 'draw', 'win'] as const)[result + 1];
    const base = format.points === 'score' ? scores[side] / 100 : format.points[word];
    const lead = (scores[side] - scores[1 - side]) / 100;
    const points = inParts(base) + bonusFor(format, result > 0 && beaten ? ['win', 'rout'] : [word], lead);
    return { result, points, score: scores[side] } as Game;
  });
  [a.reverse, b.reverse] = [b, a];
  return a;
}

function checkScored({ points, bonuses, tieBreaks, spanOf }: Tournament, scenario: Scenario): void {
  if (scenario.scored) return;
  const needs = {
    points: points === 'score',
    bonuses: bonuses.some(({ margin }) => margin !== undefined),
    tie_breaks: tieBreaks.includes('score') || tieBreaks.includes('margin'),
  };
  for (const key of ['points', 'bonuses', 'tie_breaks'] as const) {
    if (!needs[key]) continue;
    refuse(
      `This goes by the scenario's score, and ${quote(scenario.name)} keeps none. Give it a \`score\`, or go by wins.`,
      spanOf(key),
    );
  }
}

/** The rounds that it takes for everybody to meet everybody. */
export const cycleOf = (players: number): number => players - 1 + (players % 2);

function roundsOf({ pairing, rounds, spanOf }: Tournament, players: number): number {
  const cycle = cycleOf(players);
  if (pairing !== 'round-robin') return rounds ?? Math.ceil(Math.log2(players));
  if (rounds === undefined || rounds % cycle === 0) return rounds ?? cycle;
  refuse(
    `A round robin of ${players} takes ${cycle} rounds. Give ${cycle}, or ${2 * cycle} for all to meet twice, or leave \`rounds\` out.`,
    spanOf('rounds'),
  );
}

function byeOf({ name, bye, pairing, spanOf }: Tournament, players: number): number | undefined {
  if (players % 2 === 0) return undefined;
  if (bye !== undefined) return bye;
  if (pairing === 'round-robin') return 0;
  refuse(
    `With ${players} entrants, one sits out each round. Say what that scores in ${quote(name)}, as in \`bye: 10\`.`,
    spanOf('points'),
  );
}

export function formatOf(tournament: Tournament, players: number, scenarios: Scenario[], warnings: string[]): Format {
  const { pairing, points, bonuses, tieBreaks } = tournament;
  for (const scenario of scenarios) checkScored(tournament, scenario);
  const [rounds, robin] = [roundsOf(tournament, players), pairing === 'round-robin'];
  if (robin && tournament.firstRound !== 'random')
    warnings.push('Everybody meets in a round robin, so `first_round` does nothing.');
  if (!robin && rounds > cycleOf(players))
    warnings.push(
      `${players} entrants can't play ${rounds} rounds without rematches. Each round has as few as it can, and once all could have met, all may meet again.`,
    );
  const firstRound = robin ? 'random' : tournament.firstRound;
  return { rounds, pairing, firstRound, points, bye: byeOf(tournament, players), bonuses, tieBreaks };
}
