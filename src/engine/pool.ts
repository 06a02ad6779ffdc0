/** Runs jobs on a pool of threads. With `installation.ts`, this is the only part of the engine that needs Node. */
import { availableParallelism } from 'node:os';
import type { Piscina } from 'piscina';
import { installedPath } from './installation.ts';
import type { Job, Reply, Runner } from './jobs.ts';

export const MOST_WORKERS = 256;

export class Pool implements Runner {
  private threads: Promise<Piscina> | undefined;

  constructor(readonly width = availableParallelism()) {}

  /** No thread starts until there is work for it. */
  async perform(job: Job): Promise<Reply> {
    this.threads ??= import('piscina').then(
      ({ Piscina }) =>
        new Piscina({
          filename: installedPath('dist', 'worker.js'),
          minThreads: 0,
          maxThreads: this.width,
          idleTimeout: 600_000,
          concurrentTasksPerWorker: 2,
          resourceLimits: { maxYoungGenerationSizeMb: 16 },
        }),
    );
    return (await this.threads).run(job);
  }

  async close(): Promise<void> {
    await (await this.threads)?.destroy();
    this.threads = undefined;
  }
}
