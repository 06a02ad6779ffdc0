/** What the simulation expects of each game in a log. */
import { groupBy } from '../../base/maps.ts';
import { byText } from '../../base/names.ts';
import { type Engine, type Order, playOrders } from '../../engine/batches.ts';
import { addInto, emptyTally, type Tally } from '../../engine/tally.ts';
import { fitsZone } from '../../engine/zone.ts';
import { type Force, fightersOf, forceOf, textOfForce } from '../../ruleset/forces/force.ts';
import type { Estimate } from '../../stats/intervals.ts';
import { chanceOf, estimateOf, fitLogistic, logOddsOf, type Outcome, robustly } from '../../stats/logistic.ts';
import { type Random, randomFrom } from '../../stats/random.ts';
import { pointsOf } from '../armies/budget.ts';
import { pairingOf } from '../field/pairs.ts';
import { withoutEmpty } from '../field/troops.ts';
import { gameFor, posted } from '../missions/orders.ts';
import type { Play } from '../options.ts';
import { drawsOf } from '../verdicts.ts';
import type { Game } from './log/row.ts';

/** Two forces in a scenario. `role` is the first one's. */
export interface Meeting extends Pick<Game, 'scenario' | 'role'> {
  forces: Force[];
}

export interface Forecast {
  /** Side A's mean score, with a draw as a half, allowing for who went first. */
  chance: number;
  draws: number;
  /** Of `chance`, drawn in from certainty and from the luck of the simulation's own dice. */
  logOdds: number;
}

export interface Forecasts {
  games: Forecast[];
  /** A force with 10% more worth has its odds multiplied by 1.1 to this power. */
  steepness: Estimate;
  trials: number;
}

/** No real game is surer than this, whatever the simulation says: players blunder, and logs have slips. */
const LEAST_CHANCE = 0.005;
/** To see how steeply worth turns into wins, each side in turn has about this share of its figures. */
const THINNED = 0.85;
const THINNING_TRIES = 6;
/** These battles are this share of the rest, spread over at most so many meetings. */
const SLOPE = { share: 0.15, meetings: 150, fewestBouts: 60, fewestTrials: 10 };
/** Room for the dice of any one meeting, and for the meetings of any one stream. */
const [STREAM_LENGTH, MOST_MEETINGS] = [2 ** 32, 2 ** 13];

export const scoreOf = (tally: Tally): number => tally.a + drawsOf(tally) / 2;

/** Half a made-up win and loss keep it finite. */
const evenedChance = (tally: Tally): number => (scoreOf(tally) + 0.5) / (tally.trials + 1);

/** Each `stream` has dice of its own. */
export async function playMeetings(
  engine: Engine,
  play: Play,
  meetings: Meeting[],
  trialsOf: (place: number) => number,
  stream: number,
  label: string,
): Promise<Tally[]> {
  const tallies = meetings.map(emptyTally);
  const orders = meetings.map(({ forces: [a, b], scenario, role }, place): Order => {
    const firstTrial = (stream * MOST_MEETINGS + place) * STREAM_LENGTH;
    const order = { ...pairingOf(play, fightersOf(a), fightersOf(b)), firstTrial, trials: trialsOf(place) };
    return posted({ ...order, receive: (more) => addInto(tallies[place], more) }, { scenario, side: role, share: 1 });
  });
  await playOrders(engine, label, gameFor(play), play.seed, orders);
  return tallies;
}

/** With some figures fewer; or if it is too small for that, with twice as many. Nothing, if it can have neither. */
function resized({ ruleset }: Play, { scenario }: Meeting, force: Force, random: Random): Force | undefined {
  const scaled = (by: number): Force =>
    forceOf(
      withoutEmpty(
        force.map((group) =>
          group.map((body) => ({
            ...body,
            count: body.profile.unit.fights ? Math.floor(body.count * by + random()) : body.count,
          })),
        ),
      ),
    );
  const differs = (other: Force): boolean =>
    other.flat().some(({ profile }) => profile.unit.fights) &&
    pointsOf(ruleset, other) > 0 &&
    pointsOf(ruleset, other) !== pointsOf(ruleset, force);
  const thinned = Array.from({ length: THINNING_TRIES }, () => scaled(THINNED)).find(differs);
  return (
    thinned ??
    [forceOf([...force, ...force])].find((doubled) => differs(doubled) && fitsZone(ruleset, scenario, doubled))
  );
}

async function findSteepness(
  engine: Engine,
  play: Play,
  meetings: Meeting[],
  tallies: Tally[],
): Promise<[Estimate, trials: number]> {
  const random = randomFrom(play.seed, 1);
  const doubtOf = (place: number): number => Math.abs(evenedChance(tallies[place]) - 0.5);
  // A foregone result stays so whatever is taken from it.
  const closest = [...meetings.keys()].sort((a, b) => doubtOf(a) - doubtOf(b)).slice(0, SLOPE.meetings);
  const bouts = Array.from({ length: Math.max(SLOPE.fewestBouts, 2 * closest.length) }, (_, turn) => {
    const [place, side] = [closest[(turn >> 1) % closest.length], turn % 2];
    const meeting = meetings[place];
    const other = resized(play, meeting, meeting.forces[side], random);
    if (!other) return [];
    const lead =
      (1 - 2 * side) * Math.log(pointsOf(play.ruleset, other) / pointsOf(play.ruleset, meeting.forces[side]));
    return {
      meeting: { ...meeting, forces: meeting.forces.with(side, other) },
      lead,
      offset: logOddsOf(evenedChance(tallies[place])),
    };
  }).flat();
  const all = tallies.reduce((sum, { trials }) => sum + trials, 0);
  const each = Math.max(SLOPE.fewestTrials, Math.ceil((SLOPE.share * all) / Math.max(1, bouts.length)));
  const played = await playMeetings(
    engine,
    play,
    bouts.map(({ meeting }) => meeting),
    () => each,
    1,
    'what points are worth',
  );
  const outcomes = bouts.map(
    ({ lead, offset }, place): Outcome => ({ terms: [[0, lead]], offset, trials: each, score: scoreOf(played[place]) }),
  );
  const priors = [{ mean: 0, spread: 30 }];
  return [estimateOf(robustly(fitLogistic(outcomes, priors), outcomes, priors), [[0, 1]]), each * bouts.length];
}

const hasStarter = ({ scenario }: Pick<Meeting, 'scenario'>): boolean =>
  Boolean(scenario.roles?.some(({ first }) => first));

/** The log odds that the first turn is worth, where it goes by chance. One meeting says little of it, so they are pooled. */
function firstTurnIn(tallies: Tally[]): number {
  const sum = (term: (tally: Tally) => number): number => tallies.reduce((total, tally) => total + term(tally), 0);
  const gained = sum((tally) => tally.firstPlayerWins + drawsOf(tally) / 2 - tally.trials / 2);
  const open = sum((tally) => tally.trials * evenedChance(tally) * (1 - evenedChance(tally)));
  return 2 * Math.atanh(Math.max(-0.95, Math.min(0.95, gained / (2 * open))));
}

/** A meeting has `trials` battles for each time that it was played, so their luck is always small beside the real games'. */
export async function forecast(engine: Engine, play: Play, games: Game[], trials: number): Promise<Forecasts> {
  const keyOf = ({ sides, scenario, role }: Game): string =>
    JSON.stringify([scenario.name, role, ...sides.map(({ force }) => textOfForce(force))]);
  // In this order, sorting the log changes no result.
  const alike = groupBy(games, keyOf).sort(([a], [b]) => byText(keyOf(a), keyOf(b)));
  const meetings = alike.map(
    ([{ sides, scenario, role }]): Meeting => ({ forces: sides.map(({ force }) => force), scenario, role }),
  );
  const tallies = await playMeetings(
    engine,
    play,
    meetings,
    (place) => trials * alike[place].length,
    0,
    'logged games',
  );
  const [steepness, more] = await findSteepness(engine, play, meetings, tallies);
  const byScenario = groupBy([...meetings.keys()], (place) => meetings[place].scenario);
  const firstTurn = new Map(
    byScenario.map((places) => [meetings[places[0]].scenario, firstTurnIn(places.map((place) => tallies[place]))]),
  );
  const seen = tallies.map((tally) => {
    const chance = Math.max(LEAST_CHANCE, Math.min(1 - LEAST_CHANCE, evenedChance(tally)));
    return { odds: logOddsOf(chance), noise: 1 / ((tally.trials + 1) * chance * (1 - chance)) };
  });
  const spread = Math.max(1, seen.reduce((sum, { odds, noise }) => sum + odds ** 2 - noise, 0) / seen.length);
  const found = new Map<Game, Forecast>();
  for (const [place, tally] of tallies.entries()) {
    for (const game of alike[place]) {
      const start =
        game.first === undefined || hasStarter(game)
          ? 0
          : (1 - 2 * game.first) * (firstTurn.get(game.scenario) as number);
      const { odds, noise } = seen[place];
      const chance = chanceOf(logOddsOf(evenedChance(tally)) + start);
      found.set(game, {
        chance,
        draws: drawsOf(tally) / tally.trials,
        logOdds: (odds * spread) / (spread + noise) + start,
      });
    }
  }
  return { games: games.map((game) => found.get(game) as Forecast), steepness, trials: trials * games.length + more };
}
