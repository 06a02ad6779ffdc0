/** Plays skirmishes until each of several estimates has had its share of effort. */

import { type Engine, type Order, playOrders } from '../engine/batches.ts';
import { addInto, type Block, emptyTally, type Tally, type Verdicts } from '../engine/tally.ts';
import { type Estimate, halfWidth, scoreRate, wilson } from '../stats/intervals.ts';
import { noiseOfMean, traced } from '../stats/noise.ts';
import { nextStage } from '../stats/stopping.ts';
import { byScenario, type Posting } from './missions/mix.ts';
import { gameFor, posted } from './missions/orders.ts';
import type { Play } from './options.ts';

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
}

const STREAM_LENGTH = 2 ** 40;

export const drawsOf = ({ bothDead, undecided }: Verdicts): number => bothDead + undecided;

/** Records the noise of a mean over battles, if they were tallied in blocks. `span` is how far one battle can stray. */
export function tracedIn({ blocks }: Verdicts, mean: Estimate, sumOf: (block: Block) => number, span = 1): Estimate {
  if (!blocks) return mean;
  const parts = Object.entries(blocks).map(([number, block]) => [Number(number), sumOf(block), block.trials]);
  return traced(mean, noiseOfMean(parts, span));
}

/** With a draw scoring half: side A's, or that of whichever side played first. */
export function winRateOf<Side extends 'a' | 'firstPlayerWins' = 'a'>(
  verdicts: Verdicts & Record<NoInfer<Side>, number>,
  side = 'a' as Side,
): Estimate {
  const rate = scoreRate(verdicts[side], drawsOf(verdicts), verdicts.trials);
  return tracedIn(verdicts, rate, (block) => block[side] + drawsOf(block) / 2);
}

/** As the other side sees them. */
export function reversed<T extends Verdicts>(verdicts: T): T {
  const blocks = verdicts.blocks && Object.entries(verdicts.blocks).map(([number, block]) => [number, reversed(block)]);
  return { ...verdicts, a: verdicts.b, b: verdicts.a, blocks: blocks && Object.fromEntries(blocks) };
}

export type Rates = Record<'a' | 'b' | 'draw' | 'bothDead' | 'undecided', Estimate>;

export function ratesOf(verdicts: Verdicts, estimate: (count: number, trials: number) => Estimate = wilson): Rates {
  const rate = (countOf: (some: Verdicts) => number): Estimate =>
    tracedIn(verdicts, estimate(countOf(verdicts), verdicts.trials), countOf);
  return {
    a: rate(({ a }) => a),
    b: rate(({ b }) => b),
    draw: rate(drawsOf),
    bothDead: rate(({ bothDead }) => bothDead),
    undecided: rate(({ undecided }) => undecided),
  };
}

export const widestOf = (verdicts: Verdicts): number =>
  Math.max(...[...Object.values(ratesOf(verdicts)), winRateOf(verdicts)].map(halfWidth));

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
  for (const [posting, wanted] of trials > 0 ? trialsIn(play.postings, trials) : []) {
    const variants = contest.variants.filter((variant) => (variant.posting ?? play.postings[0]) === posting);
    const counts = dealt(
      wanted,
      variants.map(({ weight }) => weight),
    );
    for (const [index, { forces, figures }] of variants.entries()) {
      const order = { forces, figures, tactics: play.tactics, firstTrial, trials: counts[index], inBlocks, receive };
      if (order.trials > 0) orders.push(posted({ ...order, accounts: contest.accounts }, posting));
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
