/** Where battles are played: on this machine's threads, or on the workers of a queue. */
import type { Runner } from '../../engine/jobs.ts';
import { Pool } from '../../engine/pool.ts';
import type { QueueRunner } from '../../queue/runner.ts';
import { usableCores } from './cores.ts';
import { HereFirst } from './here-first.ts';

export async function onPool<Result>(
  workers: number | undefined,
  work: (pool: Runner) => Promise<Result>,
): Promise<Result> {
  const pool = new Pool(workers ?? usableCores());
  return work(pool).finally(() => pool.close());
}

/** For a thread that is free to play battles itself. If `workers` are asked for, those are what play. */
export const onThisMachine: typeof onPool = (workers, work) =>
  onPool(workers, (pool) => work(workers === undefined ? new HereFirst(pool) : pool));

export async function onQueue<Result>(
  address: string,
  work: (queue: QueueRunner) => Promise<Result>,
  onNotice?: (notice: string) => void,
): Promise<Result> {
  const queue = new (await import('../../queue/runner.ts')).QueueRunner(address, onNotice);
  return queue.during(() => work(queue));
}
