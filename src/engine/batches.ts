/** Cuts work into jobs, hands them to a runner, and adds up what comes back. */

import { InputError } from '../base/problems.ts';
import type { Terms } from '../duel/state/opening.ts';
import type { Ruleset, Scenario } from '../ruleset/model.ts';
import { BLOCKS } from '../stats/noise.ts';
import { sum } from '../stats/sums.ts';
import type { Game, Job, Pairing, ResultOf, Run, Runner } from './jobs.ts';
import { addInto, blockOfDuels, type DuelTally, type Ending, emptyDuelTally, type Tally } from './tally.ts';
import type { PackedChain } from './walker.ts';

export interface Progress {
  /** What is being played, in a few words. */
  label: string;
  done: number;
  total: number;
}

export interface Engine {
  runner: Runner;
  onProgress?: (progress: Progress) => void;
  /** For a word on how the work is going, which is no part of its result. */
  onNotice?: (notice: string) => void;
  /** Once it is aborted, no further job is started, and the work throws its reason. */
  signal?: AbortSignal;
  cache?: Cache;
  /** The result is only to be set against others: its luck is traced, and nothing is added for show. */
  comparing?: boolean;
}

/** Keeps plain data under a key that says all that it depends on. */
export interface Cache {
  recall: (key: string) => unknown;
  keep: (key: string, value: unknown) => void;
}

/** A run with what it costs, and what to do with the result of each part of it. The parts come in any order. */
export interface Order<Result = Tally> extends Run {
  figures: number;
  receive: (result: Result, firstTrial: number) => void;
}

/** A job takes some tens of milliseconds: long enough to hide its overhead, and short enough to share out evenly. */
const FIGURE_BATTLES_PER_JOB = 40_000;
/** Towards the end of a stage, jobs shrink as far as this, so that the workers finish together. */
const FEWEST_FIGURE_BATTLES = 2_500;
const RUN_OVERHEAD = 200;
const WALKED_PER_JOB = 1 << 23;
const SAMPLED_PER_JOB = 100;

export const gameOf = ({ hash, source }: Ruleset, { name }: Scenario): Game => ({ hash, source, scenario: name });

interface Task<J extends Job> {
  job: J;
  trials: number;
  receive: (result: ResultOf<J>) => void;
}

/** Jobs are made only as they are needed, so memory doesn't grow with their number. */
async function runTasks<J extends Job>(
  engine: Engine,
  label: string,
  total: number,
  tasks: Iterator<Task<J>>,
): Promise<void> {
  const { runner, onProgress } = engine;
  let [done, started, running, failed] = [0, 0, 0, false];
  const faults: [order: number, error: InputError][] = [];
  onProgress?.({ label, done, total });
  const run = async ({ job, trials, receive }: Task<J>, order: number): Promise<void> => {
    engine.signal?.throwIfAborted();
    const reply = await runner.perform(job);
    if ('problems' in reply) {
      failed = true;
      faults.push([order, new InputError(reply.problems)]);
    } else if (!failed) {
      receive(reply.result as ResultOf<J>);
      done += trials;
      onProgress?.({ label, done, total });
    }
  };
  await new Promise<void>((resolve, reject) => {
    const fail = (error: unknown): void => {
      failed = true;
      reject(error);
    };
    // The width is read afresh each time, since a queue's changes as its workers come and go.
    const topUp = (): void => {
      while (!failed && running < 2 * runner.width) {
        const next = tasks.next();
        if (next.done) break;
        running++;
        run(next.value, started++).then(finish, fail).catch(fail);
      }
      if (running === 0) resolve();
    };
    const finish = (): void => {
      running--;
      topUp();
    };
    topUp();
  });
  // The earliest fault, so that the message is the same for any number of workers.
  if (faults.length > 0) throw faults.sort(([a], [b]) => a - b)[0][1];
}

const trialsIn = (runs: Run[]): number => sum(runs.map(({ trials }) => trials));

type BoardJob = Extract<Job, { runs: Run[] }>;

function boardTask<Result>(common: Omit<BoardJob, 'runs'>, runs: Run[], orders: Order<Result>[]): Task<BoardJob> {
  return {
    job: { ...common, runs },
    trials: trialsIn(runs),
    receive: (results) => {
      for (const [index, order] of orders.entries()) order.receive(results[index] as Result, runs[index].firstTrial);
    },
  };
}

/** A battle's dice depend on its number alone, so where the cuts fall changes no result. */
function* boardTasks<Result>(
  runner: Runner,
  common: Omit<BoardJob, 'runs'>,
  orders: Iterable<Order<Result>>,
  total: number,
): Iterator<Task<BoardJob>> {
  let [runs, owners]: [Run[], Order<Result>[]] = [[], []];
  let [left, room] = [total, 0];
  for (const order of orders) {
    const { forces, tactics, scenario, inBlocks, accounts, withLuck, figures } = order;
    for (let given = 0; given < order.trials; ) {
      if (runs.length === 0) {
        const share = (left * figures) / (2 * runner.width);
        room = Math.max(FEWEST_FIGURE_BATTLES, Math.min(FIGURE_BATTLES_PER_JOB, share));
      }
      const trials = Math.min(order.trials - given, Math.ceil(room / figures));
      runs.push({
        forces,
        tactics,
        scenario,
        firstTrial: order.firstTrial + given,
        trials,
        inBlocks,
        accounts,
        withLuck,
      });
      owners.push(order);
      given += trials;
      left -= trials;
      room -= trials * figures + RUN_OVERHEAD;
      if (room > 0) continue;
      yield boardTask(common, runs, owners);
      [runs, owners] = [[], []];
    }
  }
  if (runs.length > 0) yield boardTask(common, runs, owners);
}

function playOnBoards<Result>(
  engine: Engine,
  label: string,
  common: Omit<BoardJob, 'runs'>,
  orders: Iterable<Order<Result>>,
  total: number,
): Promise<void> {
  // Orders that are made as they are needed can't be counted.
  engine.runner.expect?.(Array.isArray(orders) ? sum(orders.map(({ trials, figures }) => trials * figures)) : Infinity);
  return runTasks(engine, label, total, boardTasks(engine.runner, common, orders, total));
}

export function playOrders(engine: Engine, label: string, game: Game, seed: number, orders: Order[]): Promise<void> {
  return playOnBoards(engine, label, { kind: 'skirmishes', game, seed }, orders, trialsIn(orders));
}

/** For orders that take time to make, in lots of the same `trials`: the first are played while the rest are made. */
export async function playAsMade(
  engine: Engine,
  label: string,
  game: Game,
  seed: number,
  { count, trials, make }: { count: number; trials: number; make: (index: number) => Order[] },
): Promise<void> {
  function* making(): Generator<Order> {
    for (let index = 0; index < count; index++) yield* make(index);
  }
  const orders = making();
  try {
    await playOnBoards(engine, label, { kind: 'skirmishes', game, seed }, orders, count * trials);
  } catch (error) {
    // A fault in making them comes before one in play, however far the workers had got.
    if (error instanceof InputError) Array.from(orders);
    throw error;
  }
}

/** For a study that needs each battle's verdict and scores together. */
export function playEndings(
  engine: Engine,
  label: string,
  game: Game,
  seed: number,
  orders: Order<Ending[]>[],
): Promise<void> {
  return playOnBoards(engine, label, { kind: 'endings', game, seed }, orders, trialsIn(orders));
}

type DuelJob = Extract<Job, { kind: 'walk' | 'duels' }>;

/** Where a duel's trials come from: its chain, or if that is too large, its rules. */
export type DuelSource = { chain: PackedChain; meanSteps: number } | { game: Game; pairing: Pairing; terms: Terms };

/**
 * Plays duels numbered from `first`, and gives a tally for each of the `stages`. No stage waits for the one before.
 * A walk's dice depend on the seed and on the number of its batch's first duel.
 */
export async function playDuels(
  engine: Engine,
  source: DuelSource,
  seed: number,
  first: number,
  stages: number[],
): Promise<DuelTally[]> {
  const tallies = stages.map(emptyDuelTally);
  const size =
    'chain' in source ? Math.ceil(WALKED_PER_JOB / Math.max(1, Math.round(source.meanSteps / 8))) : SAMPLED_PER_JOB;
  const jobOf = (firstTrial: number, trials: number): DuelJob =>
    'chain' in source
      ? { kind: 'walk', chain: source.chain, seed, batch: firstTrial, duels: trials }
      : {
          kind: 'duels',
          game: source.game,
          seed,
          run: { ...source.pairing, firstTrial, trials },
          terms: source.terms,
        };
  function* tasks(): Iterator<Task<DuelJob>> {
    let start = first;
    for (const [stage, count] of stages.entries()) {
      const stride = engine.comparing ? Math.ceil(count / BLOCKS) : count;
      for (let given = 0; given < count; ) {
        const block = Math.floor(given / stride);
        const trials = Math.min(size, count - given, (block + 1) * stride - given);
        const receive = (result: DuelTally): DuelTally =>
          addInto(tallies[stage], engine.comparing ? { ...result, blocks: { [block]: blockOfDuels(result) } } : result);
        yield { job: jobOf(start + given, trials), trials, receive };
        given += trials;
      }
      start += count;
    }
  }
  await runTasks(engine, 'duels', sum(stages), tasks());
  return tallies;
}
