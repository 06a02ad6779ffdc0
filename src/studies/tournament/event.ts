/** One event, from the first draw to the final places. */
import { fork, type Random } from '../../stats/random.ts';
import { byePoints, type Format, type Game } from './format.ts';
import { drawRound, roundRobin, type Seat, shuffled } from './pairing.ts';
import { blankCards, type Card, mark, standingsOf } from './standings.ts';

/** Gives a game as its first player sees it. */
export type PlayGame = (a: number, b: number, random: Random, round: number) => Game;

interface Event {
  cards: Card[];
  /** The players, the winner first. */
  order: number[];
  /** Whether only the lot parted the winner from the next. */
  wonByLot: boolean;
}

export function playEvent(format: Format, seats: Seat[], play: PlayGame, random: Random): Event {
  const cards = blankCards(seats.length);
  const players = seats.map((_, player) => player);
  const lot = shuffled(players, random);
  const seating = format.pairing === 'round-robin' && shuffled(players, random);
  const dice = fork(random);
  for (let round = 0; round < format.rounds; round++) {
    const { pairs, bye } = seating ? roundRobin(seating, round) : drawRound(format, seats, cards, round, random);
    for (const [a, b] of pairs) {
      const game = play(a, b, dice, round);
      mark(cards[a], b, game);
      mark(cards[b], a, game.reverse);
    }
    if (bye === undefined) continue;
    cards[bye].byes++;
    cards[bye].points += byePoints(format);
  }
  const runs = standingsOf(cards, format.tieBreaks, lot);
  return { cards, order: ([] as number[]).concat(...runs), wonByLot: runs[0].length > 1 };
}
