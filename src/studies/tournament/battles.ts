/** The battles from which events are drawn: every list against every other that it could meet. */

import { getOrMake } from '../../base/maps.ts';
import { type Engine, type Order, playEndings } from '../../engine/batches.ts';
import type { Game, Pairing, Runner } from '../../engine/jobs.ts';
import type { Ending } from '../../engine/tally.ts';
import { swapped } from '../../engine/tally.ts';
import type { Force } from '../../ruleset/forces/force.ts';
import { mergedTree } from '../../ruleset/read/source.ts';
import { plainOf } from '../../ruleset/read/tree.ts';
import { nthOf, type Posting, textOfMix } from '../missions/mix.ts';
import { gameFor, pairingIn } from '../missions/orders.ts';
import type { Sizer } from '../missions/sizes.ts';
import type { Play } from '../options.ts';
import { MOST_ENTRANTS, type Player } from './entrants.ts';

/** Two lists with their tactics. Players who bring the same ones share it, and so share its luck. */
interface MatchUp extends Pairing {
  /** As they are written. */
  lists: Force[];
  /** No two have the same dice. It goes by who brings the lists, so a variant that changes one keeps its dice. */
  stream: number;
  /** The two sides are the same. */
  mirror: boolean;
  /** How many pairs of players could play it. */
  pairs: number;
  /** Somebody's choice of list depends on it. */
  practised: boolean;
}

/** A match-up by its number, and whether the player in question is its side B. */
export interface Meeting {
  matchUp: number;
  swapped: boolean;
}

export interface Fixtures {
  matchUps: MatchUp[];
  /** By player, opponent, the player's list and the opponent's. */
  meetings: Meeting[][][][];
}

/** How many battles of a match-up are wanted. Practice is on dice of its own. */
export interface Request {
  matchUp: MatchUp;
  posting: Posting;
  practice: boolean;
  trials: number;
}

export const MOST_BATTLES = 10_000_000;
const STREAM_LENGTH = 2 ** 32;
/** Each posting has its own part of a stream, which is longer than `MOST_BATTLES`. */
const POSTING_LENGTH = 2 ** 24;
/** Where a list has two sizes, so many battles in a row have the same one. */
const IN_A_ROW = 3;

export function fixturesOf(players: Player[]): Fixtures {
  const matchUps: MatchUp[] = [];
  const known = new Map<string, Meeting>();
  function meetingOf(a: number, b: number, lists: number[]): Meeting {
    const sides = [a, b].map((player, side) => ({ ...players[player].lists[lists[side]], ...players[player] }));
    const [ours, theirs] = sides.map(({ fighters, tactic }) => JSON.stringify([fighters, tactic]));
    if (!known.has(ours + theirs)) {
      known.set(theirs + ours, { matchUp: matchUps.length, swapped: true });
      known.set(ours + theirs, { matchUp: matchUps.length, swapped: false });
      matchUps.push({
        forces: [sides[0].fighters, sides[1].fighters],
        tactics: [sides[0].tactic, sides[1].tactic],
        lists: sides.map(({ force }) => force),
        stream: (2 * a + lists[0]) * 2 * MOST_ENTRANTS + 2 * b + lists[1],
        ...{ mirror: ours === theirs, pairs: 0, practised: false },
      });
    }
    const meeting = known.get(ours + theirs) as Meeting;
    const matchUp = matchUps[meeting.matchUp];
    matchUp.pairs += Number(a < b);
    matchUp.practised ||= !matchUp.mirror && sides.some((side) => side.lists.length > 1);
    return meeting;
  }
  const meetings = players.map((player, a) =>
    players.map((opponent, b) =>
      a === b ? [] : player.lists.map((_, own) => opponent.lists.map((__, other) => meetingOf(a, b, [own, other]))),
    ),
  );
  return { matchUps, meetings };
}

/** What has been played of one game, scenario and seed. Endings that are alike are one object. */
interface BattleCache {
  key: string;
  /** As it was first played, so that the threads need not load it again for each format. */
  game: Game;
  size: number;
  runs: Map<string, Ending[]>;
  endings: Map<string, Ending>;
}

/** A change to a format changes no battle, so each variant of it takes up those of the one before. */
const caches = new WeakMap<Runner, BattleCache>();

function cacheOf({ runner }: Engine, play: Play): BattleCache {
  const { ruleset, mix, seed, formed } = play;
  const rules = { ...(plainOf(mergedTree(ruleset.source, [])) as object), tournaments: undefined };
  const key = JSON.stringify([rules, textOfMix(mix), seed, formed]);
  const kept = caches.get(runner);
  if (kept?.key === key && kept.size <= MOST_BATTLES) return kept;
  return { key, game: gameFor(play), size: 0, runs: new Map(), endings: new Map() };
}

/** As side B sees it. */
const swappedEnding = ({ winner, beaten, scores }: Ending): Ending => ({
  winner: winner === undefined ? undefined : 1 - winner,
  beaten,
  scores: swapped(scores),
});

interface Terms {
  play: Play;
  sizer: Sizer;
  timeLimit?: number;
}

/** The endings for each request, in the order of their trials, with its match-up's first list as side A. */
export async function playBattles(
  engine: Engine,
  { play, sizer, timeLimit }: Terms,
  requests: Request[],
): Promise<Ending[][]> {
  const cache = cacheOf(engine, play);
  // It is out of reach while it has gaps, and stays so if the work is cut short.
  caches.delete(engine.runner);
  const shared = (ending: Ending): Ending =>
    getOrMake(cache.endings, `${ending.winner} ${ending.beaten} ${ending.scores}`, () => ending);
  const orders: Order<Ending[]>[] = [];
  const runs = requests.map(({ matchUp: { lists, tactics, stream }, posting, practice, trials }) => {
    const start = (2 * stream + Number(practice)) * STREAM_LENGTH + play.postings.indexOf(posting) * POSTING_LENGTH;
    const variants = sizer.variantsIn(posting, lists[0], [{ force: lists[1], share: 1 }]);
    const key = JSON.stringify([variants.map(({ forces, weight }) => [forces, weight]), tactics, start, timeLimit]);
    const run = getOrMake(cache.runs, key, () => []);
    const had = run.length;
    run.length = Math.max(had, trials);
    cache.size += run.length - had;
    const receive = (endings: Ending[], firstTrial: number): void => {
      for (const [index, ending] of endings.entries())
        run[firstTrial - start + index] = shared(posting.side === 0 ? ending : swappedEnding(ending));
    };
    const row = variants.length > 1 ? IN_A_ROW : POSTING_LENGTH;
    for (let trial = had; trial < run.length; ) {
      const { forces, figures } = nthOf(variants, ({ weight }) => weight, Math.floor(trial / row));
      const count = Math.min(run.length - trial, row - (trial % row));
      orders.push({
        ...pairingIn({ forces, tactics }, posting),
        figures,
        firstTrial: start + trial,
        trials: count,
        receive,
      });
      trial += count;
    }
    return run;
  });
  await playEndings(engine, 'battles', { ...cache.game, rounds: timeLimit }, play.seed, orders);
  caches.set(engine.runner, cache);
  return runs.map((run, index) => run.slice(0, requests[index].trials));
}
