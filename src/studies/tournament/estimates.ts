/** From the seasons' means to estimates. A season counts once, however many events it held. */

import { groupBy } from '../../base/maps.ts';
import { differenceOf, isReal, studentFrom } from '../../stats/differences.ts';
import { type Estimate, exactly, wilson, Z_95 } from '../../stats/intervals.ts';
import { noiseOf, noiseOfMean, traced } from '../../stats/noise.ts';
import type { Player } from './entrants.ts';
import type { Seat } from './pairing.ts';
import type { EntrantResult, Strongest, TournamentResult } from './result.ts';
import { average, type Means, type PlayerMeans } from './season.ts';

export interface Evidence {
  seasons: Means[];
  events: number;
  /** The battles of each match-up. */
  trials: number;
  /** The least and the most that a round gave anybody. */
  points: [number, number];
  rounds: number;
}

const PODIUM = 3;
/** Student's 97.5% points for the fewest degrees of freedom, where the series for them falls short. */
const STUDENT = [Infinity, 12.706, 4.303, 3.182];

/** Seasons can agree by luck, so their spread includes one made-up battle, or event, that crosses the whole range. */
function meanOver(evidence: Evidence, numberOf: (means: Means) => number, [least, most] = [0, 1]): Estimate {
  const values = evidence.seasons.map(numberOf);
  const [value, freedom] = [average(values, (each) => each), values.length - 1];
  const stray = (most - least) / Math.min(evidence.trials, evidence.events);
  const error = Math.sqrt(average(values, (each) => (each - value) ** 2) / Math.max(1, freedom) + stray ** 2);
  const reach = error && error * (STUDENT[freedom] ?? studentFrom(Z_95, freedom));
  const [low, high] = [Math.max(least, value - reach), Math.min(most, value + reach)];
  const parts = values.map((each, season) => [season, each, 1]);
  return traced({ value, low: Math.min(value, low), high: Math.max(value, high) }, { ...noiseOfMean(parts, 0), stray });
}

/** Near 0 or 1 the spread says too little, so a chance is never surer than independent events would make it. */
function chanceOver(evidence: Evidence, numberOf: (means: Means) => number): Estimate {
  const mean = meanOver(evidence, (means) => Math.min(1, numberOf(means)));
  const { low, high } = wilson(mean.value * evidence.events, evidence.events);
  return traced({ value: mean.value, low: Math.min(low, mean.low), high: Math.max(high, mean.high) }, noiseOf(mean));
}

const armyOf = ({ lists, tactic }: Player): string =>
  JSON.stringify([[...new Set(lists.map(({ fighters }) => fighters))].sort(), tactic]);

/** The players, by number, who share each key. */
const groupsOf = (keys: string[]): number[][] => groupBy([...keys.keys()], (player) => keys[player]);

const among =
  (group: number[], numberOf: (means: PlayerMeans) => number) =>
  ({ players }: Means): number =>
    average(group, (player) => numberOf(players[player]));

const placeOf = ({ places }: PlayerMeans): number => places.reduce((sum, p, place) => sum + p * (place + 1), 0);

const strengthOf = ({ strength }: PlayerMeans): number => strength;

const firstOf = (evidence: Evidence, group: number[]): Estimate =>
  chanceOver(evidence, ({ players }) => group.reduce((sum, player) => sum + players[player].places[0], 0));

function strongestOf(evidence: Evidence, players: Player[]): Strongest {
  const [best, ...rest] = groupsOf(players.map(armyOf))
    .map((group) => {
      const estimate = meanOver(evidence, among(group, strengthOf));
      return { group, estimate, noise: noiseOf(estimate) };
    })
    .sort((a, b) => b.estimate.value - a.estimate.value);
  const rivals = rest.filter((other) => !isReal(differenceOf(best, other), rest.length));
  const namesOf = (group: number[]): string[] => group.map((player) => players[player].name);
  const firsts = [best, ...rivals].map(({ group }) => firstOf(evidence, group));
  const [lows, highs] = [firsts.map(({ low }) => low), firsts.map(({ high }) => high)];
  const widened = { value: firsts[0].value, low: Math.min(...lows), high: Math.max(...highs) };
  return {
    entrants: namesOf(best.group),
    rivals: rivals.flatMap(({ group }) => namesOf(group)),
    first: rest.length === 0 ? exactly(1) : rivals.length === 0 ? firsts[0] : widened,
  };
}

/** `twins` differ in nothing that the event goes by. Their chances are equal, so they are all given the mean of them. */
function entrantOf(evidence: Evidence, players: Player[], player: number, twins: number[]): EntrantResult {
  const { name, lists, tactic, date, region } = players[player];
  const { rounds, points } = evidence;
  const mean = (numberOf: (means: PlayerMeans) => number, range?: [number, number]): Estimate =>
    meanOver(evidence, among(twins, numberOf), range);
  const chance = (numberOf: (means: PlayerMeans) => number): Estimate => chanceOver(evidence, among(twins, numberOf));
  const shareOf = (list: number): Estimate =>
    lists.length === 1 ? exactly(1) : meanOver(evidence, (means) => Math.abs(list - means.players[player].firstList));
  return {
    name,
    lists: lists.map(({ summary }, list) => ({ ...summary, share: shareOf(list) })),
    ...{ tactics: tactic, date, region },
    places: players.map((_, place) => chance(({ places }) => places[place])),
    podium:
      players.length > PODIUM ? chance(({ places }) => places.slice(0, PODIUM).reduce((a, b) => a + b)) : exactly(1),
    percentile: mean((means) => (players.length - placeOf(means)) / (players.length - 1)),
    place: mean(placeOf, [1, players.length]),
    points: mean((means) => means.points, [rounds * points[0], rounds * points[1]]),
    byes: players.length % 2 === 1 ? mean(({ byes }) => byes, [0, Math.ceil(rounds / players.length)]) : undefined,
    strength: mean(strengthOf),
    draws: mean(({ draws }) => draws),
  };
}

type Findings = Pick<TournamentResult, 'entrants' | 'strongest' | 'byTactic' | 'draws' | 'rematches' | 'wonByLot'>;

export function estimatesOf(evidence: Evidence, players: Player[], seats: Seat[]): Findings {
  const entrants = groupsOf(players.map((player, index) => armyOf(player) + JSON.stringify(seats[index])))
    .flatMap((twins) => twins.map((player) => entrantOf(evidence, players, player, twins)))
    .sort((a, b) => b.places[0].value - a.places[0].value || a.place.value - b.place.value);
  return {
    entrants,
    strongest: strongestOf(evidence, players),
    byTactic: groupsOf(players.map(({ tactic }) => tactic)).map((group) => ({
      tactic: players[group[0]].tactic,
      entrants: group.length,
      first: group.length === players.length ? exactly(1) : firstOf(evidence, group),
      place: meanOver(evidence, among(group, placeOf), [1, players.length]),
    })),
    draws: chanceOver(evidence, ({ draws }) => draws),
    rematches: chanceOver(evidence, ({ rematches }) => rematches),
    wonByLot: chanceOver(evidence, ({ wonByLot }) => wonByLot),
  };
}
