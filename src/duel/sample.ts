/** Plays duels roll by roll with dice, where there is no chain to solve or walk. */
import { rulesInPlay, turnOf } from '../ruleset/play/in-play.ts';
import type { Random } from '../stats/random.ts';
import { lastRoundOf } from './chain/last-round.ts';
import { openerOf } from './rules/mission.ts';
import { type Ending, endingOf, stepsOf, survivorsOf } from './rules/turn.ts';
import { Lines } from './state/line.ts';
import { type Duel, openingOfDuel } from './state/opening.ts';
import { keyOfLines, type Mix, type Standing, withLines } from './state/standing.ts';

/** With no chain to prove a stalemate, a duel that lasts this long is called one. */
export const MOST_ROUNDS = 1_000;
/** Past this, all that the lines remember is dropped, so that memory stays level. */
const MOST_REMEMBERED = 300_000;

/** Gives a function that plays one duel. What it learns of the lines is kept from one to the next. */
export function samplerOf(duel: Duel): (dice: Random) => Ending & { rounds: number } {
  const opening = openingOfDuel(duel);
  const steps = stepsOf(opening.setting, lastRoundOf(rulesInPlay(turnOf(duel.ruleset))));
  const [limit, tables] = [duel.rounds ?? MOST_ROUNDS, duel.ruleset.battleTables];
  let { lines, standing: start } = opening;
  const adopted = (standing: Standing): Standing =>
    withLines(standing, lines.adopt(standing.sides[0]), lines.adopt(standing.sides[1]));
  return (random) => {
    let rolled = false;
    const dice: Random = () => {
      rolled = true;
      return random();
    };
    const setting = { ...opening.setting, tables, dice };
    /** The rounds that have been played since any die but the one for who goes first: who has gone first in each. */
    const idle = new Map<string, Set<unknown>>();
    const keyOf = (now: Standing): string => `${keyOfLines(now)} ${now.gap} ${now.round}`;
    let [standing, rounds, tossed] = [start, 0, false];
    for (let at = 0; ; ) {
      const { play, skip, opens, mayEnd } = steps[at];
      const ending = mayEnd && endingOf(setting, standing);
      if (ending) return { ...ending, rounds };
      if (lines.size > MOST_REMEMBERED) {
        lines = new Lines(duel.ruleset.trackers);
        [start, standing] = [adopted(start), adopted(standing)];
        idle.clear();
      }
      if (opens === 'round') {
        if (rolled) idle.clear();
        const ways = standing.first === undefined && tossed ? 2 : 1;
        const stuck = idle.has(keyOf(standing)) && [...idle.values()].every(({ size }) => size === ways);
        if (stuck || rounds === limit)
          return { verdict: 'undecided', survivors: survivorsOf(standing), rounds: duel.rounds ?? rounds };
        rounds++;
      }
      if (opens === 'round') rolled = false;
      const [[after]] = play(setting, standing) as Mix;
      if (opens === 'round') {
        // A role that goes first does so only in the first round, if the rest are rolled for.
        tossed = rolled || (rounds === 1 && openerOf(duel.scenario) !== undefined);
        idle.set(keyOf(after), (idle.get(keyOf(after)) ?? new Set()).add(after.first));
        rolled = false;
      }
      at += skip ? skip(after, standing) : 1;
      standing = after;
    }
  };
}
