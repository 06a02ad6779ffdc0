/** Who meets whom in a round, and who sits it out. Players are numbers, and whatever the rules leave open goes by lot. */

import { without } from '../../base/maps.ts';
import type { Random } from '../../stats/random.ts';
import { cycleOf, type Format } from './format.ts';
import { type Allowed, mostPairs, type Pair, pairInOrder } from './matching.ts';
import type { Card } from './standings.ts';

interface Draw {
  pairs: Pair[];
  bye?: number;
}

/** What a first round may go by. A region is its name's key. */
export interface Seat {
  date?: number;
  region?: string;
}

/** A draw with a forbidden pair is thrown back so many times, and then mended. */
const MOST_REDRAWS = 30;

export function shuffled(players: number[], random: Random): number[] {
  const order = [...players];
  for (let last = order.length - 1; last > 0; last--) {
    const place = Math.floor(random() * (last + 1));
    const moved = order[place];
    order[place] = order[last];
    order[last] = moved;
  }
  return order;
}

/** Of those with the fewest byes, the last in the order who leaves the others as well paired as they can be. */
function byeOf(order: number[], cards: Card[], allowed: Allowed): number {
  const fewest = Math.min(...cards.map(({ byes }) => byes));
  let best = { player: -1, pairs: -1 };
  for (const player of order.toReversed()) {
    if (cards[player].byes > fewest) continue;
    const pairs = mostPairs(without(order, player), allowed);
    if (pairs > best.pairs) best = { player, pairs };
    if (2 * pairs + 1 === order.length) break;
  }
  return best.player;
}

function pairByLot(players: number[], allowed: Allowed, random: Random): Pair[] {
  for (let redraws = 0; ; redraws++) {
    const order = shuffled(players, random);
    const sound = order.every((player, place) => place % 2 === 0 || allowed(order[place - 1], player));
    if (sound || redraws === MOST_REDRAWS) return pairInOrder(order, allowed);
  }
}

/** One seat stays put while the rest move round. With an odd number it is empty, and whoever faces it has the bye. */
export function roundRobin(seating: number[], round: number): Draw {
  const cycle = cycleOf(seating.length);
  const at = (step: number): number => seating[(round + step + cycle) % cycle];
  const pairs = Array.from({ length: (cycle - 1) / 2 }, (_, index): Pair => [at(index + 1), at(-index - 1)]);
  return cycle === seating.length ? { pairs, bye: at(0) } : { pairs: [...pairs, [at(0), seating[cycle]]] };
}

/** For any pairing but a round robin. Rounds count from 0. */
export function drawRound(format: Format, seats: Seat[], cards: Card[], round: number, random: Random): Draw {
  const by = round === 0 ? format.firstRound : format.pairing;
  // Once there has been time for all to meet, all may meet again.
  const meetings = Math.floor(round / cycleOf(cards.length));
  const allowed: Allowed =
    by === 'regions-apart'
      ? (a, b) => seats[a].region === undefined || seats[a].region !== seats[b].region
      : (a, b) => cards[a].met[b] <= meetings;
  const order = shuffled([...cards.keys()], random);
  if (by === 'swiss') order.sort((a, b) => cards[b].points - cards[a].points);
  const bye = order.length % 2 === 1 ? byeOf(order, cards, allowed) : undefined;
  const playing = bye === undefined ? order : without(order, bye);
  if (by === 'random' || by === 'regions-apart') return { pairs: pairByLot(playing, allowed, random), bye };
  // Neighbours in date leave the least gap in all.
  const dateOf = (player: number): number => seats[player].date ?? Number.MAX_VALUE;
  if (by === 'closest-date') playing.sort((a, b) => dateOf(a) - dateOf(b));
  return { pairs: pairInOrder(playing, allowed), bye };
}
