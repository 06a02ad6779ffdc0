/** Plays duels turn by turn with dice, for a chain that is too large to build. */
import type { Random } from '../stats/random.ts';
import { type Duel, openingOf } from './chain.ts';
import { type Ending, endingOf, nextMoments, survivorsOf } from './turn.ts';

/** With no chain to prove a stalemate, a duel that lasts this long is called one. */
export const MOST_SAMPLED_ROUNDS = 1_000;

export function sampleDuel(duel: Duel, dice: Random): Ending & { rounds: number } {
  const [opening, start] = openingOf(duel);
  const setting = { ...opening, dice };
  let moment = start;
  while (moment.standing.round <= MOST_SAMPLED_ROUNDS) {
    const rounds = moment.standing.round;
    [[moment]] = nextMoments(setting, moment, Number.POSITIVE_INFINITY);
    const ending = endingOf(setting, moment.standing);
    if (ending) return { ...ending, rounds };
  }
  return { verdict: 'undecided', survivors: survivorsOf(moment.standing), rounds: MOST_SAMPLED_ROUNDS };
}
