import { withCommas } from '../../base/limits.ts';
import { refuse } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import { TACTICS } from '../../ruleset/built-in.ts';
import { fightersOf } from '../../ruleset/forces/force.ts';
import { withTimeLimit } from '../../ruleset/play/in-play.ts';
import { section } from '../../ruleset/read/validate.ts';
import { halfWidth } from '../../stats/intervals.ts';
import { randomFrom } from '../../stats/random.ts';
import { nextStage } from '../../stats/stopping.ts';
import { trialsOf } from '../contests.ts';
import { byScenario } from '../missions/mix.ts';
import { mayField, profilesIn } from '../missions/orders.ts';
import { Sizer } from '../missions/sizes.ts';
import {
  countOption,
  DEFAULT_TACTIC,
  listOption,
  MOST_TRIALS,
  mixShape,
  over,
  type Play,
  playedOnTable,
  readMixedPlay,
  textOption,
} from '../options.ts';
import { defineStudy, headerOf } from '../study.ts';
import { type Fixtures, fixturesOf, MOST_BATTLES, playBattles, type Request } from './battles.ts';
import { entrantsOf, playersOf, seatsOf, tournamentOf, usualMixOf } from './entrants.ts';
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
  timeLimit?: number;
  rolesKnown?: boolean;
  sizer: Sizer;
}

const practiceIn = ({ postings }: Play): number =>
  postings.reduce((sum, { share }) => sum + Math.ceil(PRACTICE * share), 0);

const seasonsFor = (trials: number): number => Math.min(SEASONS, trials);

/** For each posting, the battles of each match-up, then the practice of each. A season has at least as many as one event could use. */
function requestsOf(
  { play, format: { rounds }, seats, fixtures: { matchUps }, rolesKnown }: Plan,
  trials: number,
): Request[] {
  const seasons = seasonsFor(trials);
  const [games, meetings] = [rounds * Math.floor(seats.length / 2), Math.ceil(rounds / cycleOf(seats.length))];
  return play.postings.flatMap((posting) => {
    const [ways, practice] = [
      posting.scenario.roles && !rolesKnown ? 2 : 1,
      seasons * Math.ceil(PRACTICE * posting.share),
    ];
    return [
      ...matchUps.map((matchUp) => {
        const least = seasons * Math.ceil(Math.min(games, matchUp.pairs * meetings) / ways);
        return { matchUp, posting, practice: false, trials: Math.max(Math.ceil(trials * posting.share), least) };
      }),
      ...matchUps.map((matchUp) => ({
        matchUp,
        posting,
        practice: true,
        trials: matchUp.practised || (rolesKnown && matchUp.mirror) ? practice : 0,
      })),
    ];
  });
}

async function playSeasons(engine: Engine, plan: Plan, trials: number): Promise<Evidence> {
  const { play, format, seats, fixtures } = plan;
  const endings = await playBattles(engine, plan, requestsOf(plan, trials));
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
    const size = fixtures.matchUps.length;
    const missions = byScenario(play.postings).map((ways) => {
      const halves = (plan.rolesKnown ? ways.map((way) => [way]) : [ways]).map((half) => {
        const [battles, practice] = [0, size].map((offset) =>
          fixtures.matchUps.map((_, matchUp) =>
            half.flatMap((way) => dealt[2 * size * play.postings.indexOf(way) + offset + matchUp]),
          ),
        );
        return { battles, practice };
      });
      return { share: ways.length * ways[0].share, ways: halves };
    });
    seasons.push(playSeason({ format, seats, fixtures, missions }, each, randomFrom(play.seed, number)));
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
    ...mixShape,
    trials: countOption(MOST_TRIALS, `how many battles to play for each pair of lists (default: ${USUAL_TRIALS})`),
    tactics: textOption(
      `for entrants who have none of their own: ${TACTICS.join(', ')} (default: ${DEFAULT_TACTIC})`,
      'T',
    ),
  }),
  forces: ['entrants'],
  playsMix: true,
  metrics: METRICS,
  readsOnlyNamed: () => true,
  prepare(ruleset, options, locate) {
    const warnings: string[] = [];
    const written = tournamentOf(ruleset, options, locate);
    const usual = options.scenario?.length ? undefined : usualMixOf(ruleset, written);
    const given = readMixedPlay(ruleset, options, locate, USUAL_TRIALS, usual);
    const { effort, tactics } = given;
    const { timeLimit } = written;
    const limited = given.mix.map((each) => ({ ...each, scenario: withTimeLimit(each.scenario, timeLimit) }));
    if (tactics[0] !== tactics[1])
      refuse('A tournament has no sides. Give one tactic here, and others to entrants.', locate('tactics'));
    if ('precision' in effort && options.events !== undefined)
      refuse('Give `events` or `precision`, not both.', locate('events'));
    const budget = written.budget ?? (ruleset.priced ? ruleset.lists.budget : undefined);
    const players = playersOf(entrantsOf(ruleset, options, locate), given, budget, warnings);
    const lists = players.flatMap((player) => player.lists.map(({ force }) => force));
    const play = mayField({ ...given, ...over(limited) }, profilesIn(lists.map(fightersOf)));
    const format = formatOf(
      written,
      players.length,
      play.mix.map(({ scenario }) => scenario),
      warnings,
    );
    if (written.rolesKnown && !play.mix.some(({ scenario }) => scenario.roles))
      warnings.push('`roles_known` does nothing, since no scenario that is played has `sides`.');
    const seats = seatsOf(format, players, warnings);
    const plan: Plan = {
      play,
      format,
      seats,
      fixtures: fixturesOf(players),
      events: options.events,
      timeLimit,
      rolesKnown: written.rolesKnown,
      sizer: new Sizer(ruleset, play.postings, { budget }),
    };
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
            ...playedOnTable(play, battlesFor(trials)),
            tournament: {
              name: written.name,
              note: written.note,
              timeLimit: Math.max(...play.mix.map(({ scenario }) => scenario.rounds)),
              ...format,
            },
            events: evidence.events,
            seasons: evidence.seasons.length,
            practice: plan.fixtures.matchUps.some(({ practised }) => practised) ? practiceIn(play) : undefined,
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
