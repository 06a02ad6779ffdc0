/**
 * A season is a share of the battles, with practice and events of its own. Seasons share nothing, so the spread between
 * them holds all the luck: of the battles, of the choice of lists, and of the events.
 */

import { fork, type Random } from '../../stats/random.ts';
import { itemAt } from '../missions/mix.ts';
import type { Fixtures, Meeting } from './battles.ts';
import { chanceOfFirst } from './choice.ts';
import { type PlayGame, playEvent } from './event.ts';
import { type Format, type Game, POINT } from './format.ts';
import { type Seat, shuffled } from './pairing.ts';

/** For each match-up, as its first list sees them. */
interface Games {
  battles: Game[][];
  practice: Game[][];
}

/**
 * The games of one scenario. If it has roles, each list has each of them in half. Where players know theirs when they choose,
 * the two halves are kept apart, by the role of each match-up's first list.
 */
interface Mission {
  share: number;
  ways: Games[];
}

/** By the player's role if it knows that, then by player and opponent: the chance that it brings its first list. */
type Choices = number[][][];

/** The games of a meeting in which the player in question has this role. */
const gamesOf = ({ ways }: Mission, role: number, { swapped }: Meeting): Games =>
  ways[swapped ? ways.length - 1 - role : role];

interface Season {
  format: Format;
  seats: Seat[];
  fixtures: Fixtures;
  missions: Mission[];
}

/** Means over a season's events. */
export interface PlayerMeans {
  places: number[];
  points: number;
  byes: number;
  /** These three are against each of the others alike, whomever it met. */
  strength: number;
  draws: number;
  firstList: number;
}

export interface Means {
  players: PlayerMeans[];
  /** Shares of the games. */
  draws: number;
  rematches: number;
  /** A share of the events. */
  wonByLot: number;
}

export const average = <T>(items: T[], numberOf: (item: T) => number): number =>
  items.reduce((sum, item) => sum + numberOf(item), 0) / items.length;

function choicesOf({ meetings }: Fixtures, mission: Mission): Choices {
  const leadOf = (role: number, meeting: Meeting): number => {
    const games = gamesOf(mission, role, meeting).practice[meeting.matchUp];
    return (meeting.swapped ? -1 : 1) * games.reduce((sum, { points, reverse }) => sum + points - reverse.points, 0);
  };
  return mission.ways.map((_, role) =>
    meetings.map((row) => row.map((lists) => chanceOfFirst(lists.map((own) => own.map((each) => leadOf(role, each)))))),
  );
}

function prospectsOf(fixtures: Fixtures, mission: Mission, choices: Choices, player: number) {
  const isEven = (meeting: Meeting): boolean => choices.length === 1 && fixtures.matchUps[meeting.matchUp].mirror;
  const others = [...fixtures.meetings.keys()].filter((other) => other !== player);
  const chance = (first: number, list: number): number => (list === 0 ? first : 1 - first);
  const overall = (numberOf: (meeting: Meeting, games: Game[]) => number): number =>
    average([...choices.keys()], (role) =>
      average(others, (other) => {
        const [ours, theirs] = [choices[role][player][other], choices[choices.length - 1 - role][other][player]];
        let sum = 0;
        for (const [own, row] of fixtures.meetings[player][other].entries()) {
          for (const [list, meeting] of row.entries())
            sum +=
              chance(ours, own) *
              chance(theirs, list) *
              numberOf(meeting, gamesOf(mission, role, meeting).battles[meeting.matchUp]);
        }
        return sum;
      }),
    );
  const lead = overall((meeting, games) =>
    isEven(meeting) ? 0 : (meeting.swapped ? -1 : 1) * average(games, ({ result }) => result),
  );
  return {
    strength: (1 + lead) / 2,
    draws: overall((_, games) => average(games, ({ result }) => Number(result === 0))),
    firstList: average(choices, (own) => average(others, (other) => own[player][other])),
  };
}

/**
 * Gives the games of one event after another. No battle serves twice in an event, so its games are as independent as
 * fresh ones, and a season of few battles is noisy but not biased.
 */
function dealerOf(fixtures: Fixtures, mission: Mission, choices: Choices): (event: number) => PlayGame {
  const lastUsed = new Map(mission.ways.map((way) => [way, way.battles.map((games) => games.map(() => -1))]));
  const last = choices.length - 1;
  return (event) => (a, b, random) => {
    const role = last > 0 ? Number(random() < 0.5) : 0;
    const meeting =
      fixtures.meetings[a][b][Number(random() >= choices[role][a][b])][Number(random() >= choices[last - role][b][a])];
    const { matchUp } = meeting;
    const [draw, tossed] = [random(), random() < 0.5];
    const swapped = fixtures.matchUps[matchUp].mirror ? tossed : meeting.swapped;
    const way = gamesOf(mission, role, { matchUp, swapped });
    const used = (lastUsed.get(way) as number[][])[matchUp];
    let place = Math.floor(draw * used.length);
    for (let tried = 0; tried < used.length && used[place] === event; tried++) place = (place + 1) % used.length;
    used[place] = event;
    const game = way.battles[matchUp][place];
    return swapped ? game.reverse : game;
  };
}

/** Every table plays the same scenario in a round. Each comes up as near to its share of the rounds as can be, in a random order. */
function scheduleOf(missions: Mission[], rounds: number, random: Random): number[] {
  if (missions.length === 1) return Array(rounds).fill(0);
  const [start, order] = [random(), shuffled([...missions.keys()], random)];
  const drawn = Array.from({ length: rounds }, (_, round) =>
    itemAt(order, (mission) => missions[mission].share, (start + round) / rounds),
  );
  return shuffled(drawn, random);
}

export function playSeason(season: Season, events: number, random: Random): Means {
  const { format, seats, fixtures, missions } = season;
  const choices = missions.map((mission) => choicesOf(fixtures, mission));
  const dealers = missions.map((mission, index) => dealerOf(fixtures, mission, choices[index]));
  const overMissions = (player: number): ReturnType<typeof prospectsOf> => {
    const each = missions.map((mission, index) => prospectsOf(fixtures, mission, choices[index], player));
    const mean = (key: keyof (typeof each)[0]): number =>
      each.reduce((sum, own, index) => sum + missions[index].share * own[key], 0);
    return { strength: mean('strength'), draws: mean('draws'), firstList: mean('firstList') };
  };
  const sums = seats.map(() => ({ places: seats.map(() => 0), points: 0, byes: 0 }));
  let [games, draws, rematches, lots] = [0, 0, 0, 0];
  for (let event = 0; event < events; event++) {
    const [schedule, dealt] = [scheduleOf(missions, format.rounds, random), dealers.map((dealer) => dealer(event))];
    const play: PlayGame = (a, b, dice, round) => dealt[schedule[round]](a, b, dice, round);
    const { cards, order, wonByLot } = playEvent(format, seats, play, fork(random));
    lots += Number(wonByLot);
    for (let place = 0; place < order.length; place++) {
      const [sum, card] = [sums[order[place]], cards[order[place]]];
      sum.places[place]++;
      sum.points += card.points;
      sum.byes += card.byes;
      games += card.games.length;
      for (const { game } of card.games) draws += Number(game.result === 0);
      for (const times of card.met) rematches += Math.max(0, times - 1);
    }
  }
  return {
    players: sums.map(({ places, points, byes }, player) => ({
      places: places.map((count) => count / events),
      points: points / events / POINT,
      byes: byes / events,
      ...overMissions(player),
    })),
    draws: draws / games,
    rematches: rematches / games,
    wonByLot: lots / events,
  };
}
