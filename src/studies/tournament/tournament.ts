import { withCommas } from '../../base/limits.ts';
import { refuse } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import { TACTICS } from '../../ruleset/built-in.ts';
import { scenarioOf, withSureTable } from '../../ruleset/play/in-play.ts';
import { section } from '../../ruleset/read/validate.ts';
import { halfWidth } from '../../stats/intervals.ts';
import { randomFrom } from '../../stats/random.ts';
import { nextStage } from '../../stats/stopping.ts';
import { trialsOf } from '../contests.ts';
import {
  countOption,
  DEFAULT_TACTIC,
  listOption,
  MOST_TRIALS,
  type Play,
  playedAs,
  playShape,
  readPlay,
  textOption,
} from '../options.ts';
import { defineStudy, headerOf } from '../study.ts';
import { type Fixtures, fixturesOf, MOST_BATTLES, playBattles, type Request } from './battles.ts';
import { entrantsOf, playersOf, seatsOf, tournamentOf } from './entrants.ts';
import { type Evidence, estimatesOf } from './estimates.ts';
import { byePoints, cycleOf, type Format, formatOf, type Game, gameOf, POINT } from './format.ts';
import { METRICS } from './metrics.ts';
import type { Seat } from './pairing.ts';
import type { TournamentResult } from './result.ts';
import { type Means, playSeason } from './season.ts';

const USUAL_TRIALS = 500;
const EVENTS_PER_TRIAL = 40;
const MOST_EVENTS = 10_000_000;
const SEASONS = 25;
/** The battles of each match-up by which a season's players choose their lists. */
const PRACTICE = 12;

interface Plan {
  play: Play;
  format: Format;
  seats: Seat[];
  fixtures: Fixtures;
  events?: number;
}

const seasonsFor = (trials: number): number => Math.min(SEASONS, trials);

/** The battles of each match-up, then the practice of each. A season has at least as many as one event could use. */
function requestsOf({ format: { rounds }, seats, fixtures: { matchUps } }: Plan, trials: number): Request[] {
  const seasons = seasonsFor(trials);
  const [games, meetings] = [rounds * Math.floor(seats.length / 2), Math.ceil(rounds / cycleOf(seats.length))];
  return [
    ...matchUps.map((matchUp) => {
      const least = seasons * Math.min(games, matchUp.pairs * meetings);
      return { matchUp, practice: false, trials: Math.max(trials, least) };
    }),
    ...matchUps.map((matchUp) => ({ matchUp, practice: true, trials: matchUp.practised ? seasons * PRACTICE : 0 })),
  ];
}

async function playSeasons(engine: Engine, plan: Plan, trials: number): Promise<Evidence> {
  const { play, format, seats, fixtures } = plan;
  const endings = await playBattles(engine, play, requestsOf(plan, trials));
  const games = new Map(endings.flatMap((run) => [...new Set(run)]).map((each) => [each, gameOf(format, each)]));
  const count = seasonsFor(trials);
  const each = Math.ceil((plan.events ?? Math.min(MOST_EVENTS, EVENTS_PER_TRIAL * trials)) / count);
  const seasons: Means[] = [];
  for (let number = 0; number < count; number++) {
    engine.onProgress?.({ label: 'events', done: number * each, total: count * each });
    // Events are played on this thread, which must still hear of an interruption.
    if (engine.signal) await new Promise((resume) => setTimeout(resume));
    engine.signal?.throwIfAborted();
    const dealt = endings.map((run) =>
      run.filter((_, trial) => trial % count === number).map((ending) => games.get(ending) as Game),
    );
    const [battles, practice] = [dealt.slice(0, fixtures.matchUps.length), dealt.slice(fixtures.matchUps.length)];
    seasons.push(playSeason({ format, seats, fixtures, battles, practice }, each, randomFrom(play.seed, number)));
  }
  const worths = [...games.values()].flatMap(({ points, reverse }) => [points, reverse.points]);
  if (format.bye !== undefined) worths.push(byePoints(format));
  if (format.points !== 'score') worths.push(...Object.values(format.points).map((points) => points * POINT));
  worths.sort((a, b) => a - b);
  const points: [number, number] = [worths[0] / POINT, worths[worths.length - 1] / POINT];
  return { seasons, events: count * each, trials, points, rounds: format.rounds };
}

export const tournament = defineStudy({
  name: 'tournament',
  summary: 'what does an event format reward, and who is likely to win it?',
  arguments: ['tournament', 'entrants'],
  examples: [
    'tournament dbr-kiwi nicon',
    'tournament javukchari swiss "Men: 14 man" "Orcs: 10 orc + shield; tactics=rush" "Elves: 5 elf + long-bow; 7 elf"',
  ],
  schema: section({
    tournament: textOption(
      "one of the rule file's tournaments (default: its first), or a plain swiss, random or round-robin",
    ),
    entrants: listOption(
      'in place of its own, each as "NAME: LIST; LIST; date=1066; region=North; tactics=rush"; only one list is needed',
    ),
    events: countOption(MOST_EVENTS, `how many events to play (default: ${EVENTS_PER_TRIAL} for each trial)`),
    ...playShape,
    trials: countOption(MOST_TRIALS, `how many battles to play for each pair of lists (default: ${USUAL_TRIALS})`),
    tactics: textOption(
      `for entrants who have none of their own: ${TACTICS.join(', ')} (default: ${DEFAULT_TACTIC})`,
      'T',
    ),
  }),
  forces: ['entrants'],
  metrics: METRICS,
  readsOnlyNamed: () => true,
  prepare(ruleset, options, locate) {
    const warnings: string[] = [];
    const written = tournamentOf(ruleset, options, locate);
    const play = readPlay(ruleset, options, locate, USUAL_TRIALS);
    const { effort, tactics } = play;
    if (tactics[0] !== tactics[1])
      refuse('A tournament has no sides. Give one tactic here, and others to entrants.', locate('tactics'));
    if ('precision' in effort && options.events !== undefined)
      refuse('Give `events` or `precision`, not both.', locate('events'));
    if (options.scenario === undefined)
      play.scenario = withSureTable(scenarioOf(ruleset, written.scenario, written.spanOf('scenario')));
    play.scenario = { ...play.scenario, rounds: written.timeLimit ?? play.scenario.rounds };
    const budget = written.budget ?? (ruleset.priced ? ruleset.lists.budget : undefined);
    const players = playersOf(entrantsOf(ruleset, options, locate), play, budget, warnings);
    const format = formatOf(written, players.length, play.scenario, warnings);
    const seats = seatsOf(format, players, warnings);
    const plan: Plan = { play, format, seats, fixtures: fixturesOf(players), events: options.events };
    const battlesFor = (trials: number): number => trialsOf(requestsOf(plan, trials));
    const checkSize = (trials: number): void => {
      if (battlesFor(trials) <= MOST_BATTLES) return;
      const advice = 'trials' in effort ? 'fewer `trials`' : 'a wider `precision`';
      refuse(
        `This would take at least ${withCommas(battlesFor(trials))} battles, and the limit is ${withCommas(MOST_BATTLES)}. Give ${advice}, or fewer lists.`,
      );
    };
    const opening = nextStage(effort, 0, () => 1);
    checkSize(opening);
    return async (engine): Promise<TournamentResult> => {
      for (let trials = opening; ; ) {
        const evidence = await playSeasons(engine, plan, trials);
        const found = estimatesOf(evidence, players, seats);
        const widest = Math.max(...found.entrants.map(({ places }) => halfWidth(places[0])));
        const more = nextStage(effort, trials, () => widest);
        if (more === 0)
          return {
            ...headerOf('tournament', ruleset, warnings),
            ...playedAs(play, battlesFor(trials)),
            tournament: { name: written.name, note: written.note, timeLimit: play.scenario.rounds, ...format },
            events: evidence.events,
            seasons: evidence.seasons.length,
            practice: plan.fixtures.matchUps.some(({ practised }) => practised) ? PRACTICE : undefined,
            ...found,
          };
        // A precision that is far out of reach is refused now, and not after the stages that lead up to it.
        if ('precision' in effort) checkSize(Math.ceil((trials * (widest / effort.precision) ** 2) / 2));
        // Each stage plays its events afresh, so it does enough more to be worth it.
        trials += Math.max(more, Math.ceil(trials / 4));
        checkSize(trials);
      }
    };
  },
});
