/** Sets a log's results beside the simulation's forecasts. */

import { nameKey } from '../../base/names.ts';
import { textOfForce } from '../../ruleset/forces/force.ts';
import { meanOf } from '../../stats/clusters.ts';
import { type Estimate, scoreRate, widenedAmong } from '../../stats/intervals.ts';
import { chanceOf, estimateOf, type Logistic } from '../../stats/logistic.ts';
import { sum } from '../../stats/sums.ts';
import { findAdjustments } from './adjustments.ts';
import type { Forecast } from './forecast.ts';
import type { Game } from './log/row.ts';
import { FIRST_TURN, FOLLOWING, type Model } from './model.ts';
import type { Analysis, Edge, LoggedGame, LoggedSide } from './result.ts';

const SURPRISING = 0.1;
/** The favourite's chances are cut here, and neighbours are joined until each part has this many games. */
const BINS = { tops: [0.6, 0.7, 0.8, 0.9, 1], fewest: 8 };
/** How far one game could move the gain on a coin, which keeps a few games that agree from looking sure. */
const STRAY_GAIN = 0.5;

function brierOf(games: Game[], forecasts: Forecast[]): Analysis['brier'] {
  const [ours, coin] = [(place: number) => forecasts[place].chance, () => 0.5].map((said) =>
    games.map(({ result }, place) => (result - said(place)) ** 2),
  );
  const { value, low, high } = meanOf(
    ours.map((miss, place) => coin[place] - miss),
    STRAY_GAIN,
  );
  const expected =
    sum(forecasts.map(({ chance, draws }) => Math.max(0, chance * (1 - chance) - draws / 4))) / games.length;
  return {
    simulated: sum(ours) / games.length,
    coin: sum(coin) / games.length,
    gain: { value, low, high },
    expected,
  };
}

function calibrationOf(games: Game[], forecasts: Forecast[]): Analysis['calibration'] {
  const favoured = games.map(({ result }, place) => {
    const { chance } = forecasts[place];
    return chance >= 0.5 ? { chance, result } : { chance: 1 - chance, result: 1 - result };
  });
  const bins: (typeof favoured)[] = [];
  for (const [place, top] of BINS.tops.entries()) {
    const own = favoured.filter(({ chance }) => chance <= top && chance > (BINS.tops[place - 1] ?? 0));
    if (bins.length > 0 && bins[bins.length - 1].length < BINS.fewest) bins[bins.length - 1].push(...own);
    else bins.push(own);
  }
  if (bins.length > 1 && bins[bins.length - 1].length < BINS.fewest) bins[bins.length - 2].push(...(bins.pop() ?? []));
  return bins.map((own) => {
    const countOf = (result: number): number => own.filter((each) => each.result === result).length;
    return {
      predicted: sum(own.map(({ chance }) => chance)) / own.length,
      games: own.length,
      observed: scoreRate(countOf(1), countOf(0.5), own.length),
    };
  });
}

/** For each result of side A, from a loss to a win: the chance of one at least that far from what was expected. */
function tailsOf({ chance, draws }: Forecast): number[] {
  const drawn = Math.min(draws, 2 * chance, 2 * (1 - chance));
  const [won, lost] = [chance - drawn / 2, 1 - chance - drawn / 2];
  return chance >= 0.5 ? [lost, lost + drawn, 1] : [1, won + drawn, won];
}

export const sideOf = ({ force, name, player }: Game['sides'][number], role?: string): LoggedSide => ({
  force: textOfForce(force),
  name,
  player,
  role,
});

function loggedAs(
  { row, sides, scenario, role, first, result, score, date, notes }: Game,
  forecast: Forecast,
): LoggedGame {
  const [a, b] = sides.map((side, place) => sideOf(side, scenario.roles?.[role ^ place].name));
  return {
    ...{ row, a, b, scenario: scenario.name },
    winner: result === 0.5 ? 'draw' : result === 1 ? 'a' : 'b',
    first: first === undefined ? undefined : first === 0 ? 'a' : 'b',
    ...{ predicted: forecast.chance, likelihood: tailsOf(forecast)[2 * result], score, date, notes },
  };
}

function edgeOf(fit: Logistic, at: number, name: string, games: number, among: number): Edge {
  const odds = estimateOf(fit, [[at, 1]]);
  const { low, high } = widenedAmong(odds, among);
  const win: Estimate = { value: chanceOf(odds.value), low: chanceOf(odds.low), high: chanceOf(odds.high) };
  return { name, games, win, real: low > 0 || high < 0 };
}

function playersIn(model: Model, fit: Logistic): Edge[] {
  const names = model.games.flatMap(({ sides }) => sides.flatMap(({ player }) => player ?? []));
  const edges = model.players.map((key, place) => {
    const own = names.filter((name) => nameKey(name) === key);
    return edgeOf(fit, model.playerAt(place), own[0], own.length, model.players.length);
  });
  return edges.sort((a, b) => b.win.value - a.win.value);
}

function edgesIn(model: Model, fit: Logistic): Analysis['edges'] {
  const among = model.roled.length + 1;
  const started = model.games.filter(
    ({ first, scenario }) => first !== undefined && !scenario.roles?.some((role) => role.first),
  );
  const roles = model.roled.map((name, place) => {
    const own = model.games.filter(({ scenario }) => scenario.name === name);
    const role = own[0].scenario.roles?.[0].name ?? '';
    return { ...edgeOf(fit, model.roleAt(place), role, own.length, among), kind: 'role' as const, scenario: name };
  });
  if (started.length === 0) return roles;
  return [{ ...edgeOf(fit, FIRST_TURN, 'the first turn', started.length, among), kind: 'first-turn' }, ...roles];
}

export function analyse(model: Model): Analysis {
  const [{ games }, forecasts] = [model, model.forecasts.games];
  const [adjustments, found] = findAdjustments(model);
  const fit = model.fit(found);
  const log = games.map((game, place) => loggedAs(game, forecasts[place]));
  const surprises = log.filter(({ likelihood }) => likelihood < SURPRISING).sort((a, b) => a.likelihood - b.likelihood);
  const expected = sum(
    forecasts.map((forecast) => Math.max(0, ...tailsOf(forecast).filter((tail) => tail < SURPRISING))),
  );
  return {
    games: games.length,
    brier: brierOf(games, forecasts),
    calibration: calibrationOf(games, forecasts),
    following: estimateOf(fit, [[FOLLOWING, 1]]),
    draws: {
      observed: games.filter(({ result }) => result === 0.5).length,
      expected: sum(forecasts.map(({ draws }) => draws)),
    },
    surprises: { below: SURPRISING, rows: surprises.map(({ row }) => row), expected },
    adjustments,
    players: playersIn(model, fit),
    edges: edgesIn(model, fit),
    log,
  };
}
