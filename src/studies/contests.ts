/** Plays skirmishes until each of several estimates has had its share of effort. */

import { type Engine, type Order, playOrders } from '../engine/batches.ts';
import { addInto, emptyTally, type Tally } from '../engine/tally.ts';
import { FEWEST_FITTED } from '../stats/luck.ts';
import { nextStage } from '../stats/stopping.ts';
import { byScenario, type Posting } from './missions/mix.ts';
import { gameFor, posted } from './missions/orders.ts';
import type { Play } from './options.ts';
import { widestOf } from './verdicts.ts';

export interface Variant {
  forces: [string, string];
  figures: number;
  /** Its share of its contest's trials in its posting, which by default is the study's first. */
  weight: number;
  posting?: Posting;
}

/** The match-ups whose battles make up one estimate. */
export interface Contest {
  variants: Variant[];
  /** Contests with different streams have independent dice, and those with the same one share them. */
  stream: number;
  accounts?: Order['accounts'];
  /** Its luck is measured however few its battles are, to be fitted together with that of others. */
  pooled?: boolean;
}

const STREAM_LENGTH = 2 ** 40;
/** A ledger slows a battle by a tenth, and so many give its means to about 1%. */
const MOST_ACCOUNTED = 20_000;

/** Whether there could be enough battles for their luck to be worth measuring. */
export const weighsLuck = ({ effort }: Play): boolean => !('trials' in effort) || effort.trials > FEWEST_FITTED;

/** Whole numbers that add up to `trials`. */
function dealt(trials: number, weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  let [weighed, given] = [0, 0];
  return weights.map((weight) => {
    weighed += weight;
    const count = Math.round((trials * weighed) / total) - given;
    given += count;
    return count;
  });
}

/** Both roles get just as many, even if that takes one more in all. */
function trialsIn(postings: Posting[], trials: number): [Posting, number][] {
  const scenarios = byScenario(postings);
  const lot = Math.max(...scenarios.map(({ length }) => length));
  const lots = dealt(
    Math.ceil(trials / lot),
    scenarios.map((ways) => ways.length * ways[0].share),
  );
  return scenarios.flatMap((ways, index) =>
    ways.map((way): [Posting, number] => [way, (lots[index] * lot) / ways.length]),
  );
}

function ordersOf(contest: Contest, play: Play, tally: Tally, trials: number, inBlocks?: boolean): Order[] {
  let firstTrial = contest.stream * STREAM_LENGTH + tally.trials;
  const receive = (more: Tally): Tally => addInto(tally, more);
  const orders: Order[] = [];
  const withLuck = contest.pooled || weighsLuck(play);
  const accounts = tally.trials < MOST_ACCOUNTED ? contest.accounts : undefined;
  const stage = accounts ? Math.min(trials, MOST_ACCOUNTED - tally.trials) : trials;
  for (const [posting, wanted] of stage > 0 ? trialsIn(play.postings, stage) : []) {
    const variants = contest.variants.filter((variant) => (variant.posting ?? play.postings[0]) === posting);
    const counts = dealt(
      wanted,
      variants.map(({ weight }) => weight),
    );
    for (const [index, { forces, figures }] of variants.entries()) {
      const order = { forces, figures, tactics: play.tactics, firstTrial, trials: counts[index], inBlocks, receive };
      if (order.trials > 0) orders.push(posted({ ...order, accounts, withLuck }, posting));
      firstTrial += order.trials;
    }
  }
  return orders;
}

export async function playContests(engine: Engine, play: Play, contests: Contest[], label: string): Promise<Tally[]> {
  const tallies = contests.map(emptyTally);
  for (;;) {
    const orders = contests.flatMap((contest, index) => {
      const tally = tallies[index];
      const trials = nextStage(play.effort, tally.trials, () => widestOf(tally));
      return ordersOf(contest, play, tally, trials, engine.comparing);
    });
    if (orders.length === 0) return tallies;
    await playOrders(engine, label, gameFor(play), play.seed, orders);
  }
}

export const trialsOf = (tallies: { trials: number }[]): number => tallies.reduce((sum, { trials }) => sum + trials, 0);
