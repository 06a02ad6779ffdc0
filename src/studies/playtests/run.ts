/** Plays a log's games, and sets the results beside them. `playtests` and `price` both start here. */
import type { Engine } from '../../engine/batches.ts';
import { around } from '../../stats/intervals.ts';
import type { Play } from '../options.ts';
import { canWeigh } from './adjustments.ts';
import { analyse } from './analysis.ts';
import { type Forecasts, forecast } from './forecast.ts';
import type { Game } from './log/row.ts';
import { Model } from './model.ts';
import type { Analysis } from './result.ts';

const NO_WEIGHT =
  'In these games, more figures could not be shown to win more battles in the simulation, so no unit can be weighed in points. Play closer games, or ask for more `trials`.';

export interface Examined {
  forecasts: Forecasts;
  model: Model;
  analysis: Analysis;
}

/** A log that has one player always in column A, and doesn't say so, would have their skill put down to their armies. */
function warnOfColumn({ games, forecasts, players }: Model): string[] {
  if (players.length > 0 || games.every(({ result }) => result > 0)) return [];
  const misses = games.map(({ result }, place) => result - forecasts.games[place].chance);
  const [sum, squares] = [1, 2].map((power) => misses.reduce((total, miss) => total + miss ** power, 0));
  // Three standard errors, since nobody asked this question.
  const { low, high } = around(sum, 1.5 * Math.sqrt(squares));
  if (low <= 0 && high >= 0) return [];
  return [
    `Side ${sum > 0 ? 'A' : 'B'} wins far more often than the simulation expects. If one player is usually that side, add the columns \`Player A\` and \`Player B\`, or their skill may be put down to their units.`,
  ];
}

export async function examine(
  engine: Engine,
  play: Play,
  games: Game[],
  trials: number,
  warnings: string[],
): Promise<Examined> {
  const forecasts = await forecast(engine, play, games, trials);
  const model = new Model(play.ruleset, games, forecasts);
  const analysis = analyse(model);
  warnings.push(...(canWeigh(model) ? [] : [NO_WEIGHT]), ...warnOfColumn(model));
  return { forecasts, model, analysis };
}
