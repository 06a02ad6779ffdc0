/**
 * Plays a short study on the calling thread. A new thread must load the code, read the rules, fill its rows and wait for
 * V8 to compile it all, which takes longer than it could save.
 */
import { setImmediate } from 'node:timers/promises';
import { loadKernel } from '../../engine/installation.ts';
import type { Job, Reply, Runner } from '../../engine/jobs.ts';

/**
 * A study is short until one stage, or all together, need more figure-battles than these, or it has taken more seconds of
 * the processor. The second limit is the higher, so that a small last stage seldom starts threads just for itself.
 */
const SHORT = { stage: 250_000, whole: 500_000, seconds: 8 };

export class HereFirst implements Runner {
  private here: Promise<Runner> | undefined;
  private turn: Promise<unknown> = Promise.resolve();
  private expected = 0;
  private spent = 0;

  constructor(
    private readonly pool: Runner,
    private readonly short = SHORT,
  ) {}

  get width(): number {
    return this.pool.width;
  }

  expect(figureBattles: number): void {
    this.expected += figureBattles > this.short.stage ? Infinity : figureBattles;
  }

  perform(job: Job): Promise<Reply> {
    if (job.kind === 'walk' || job.kind === 'duels' || this.isLong()) return this.pool.perform(job);
    // Each waits for a turn of the event loop, so that progress is shown and signals are heard.
    const started = this.turn
      .then(() => setImmediate())
      .then(() => (this.isLong() ? undefined : this.performHere(job)));
    this.turn = Promise.allSettled([started]);
    return started.then((reply) => reply ?? this.pool.perform(job));
  }

  /** Once it is, the rows that were filled here are let go. */
  private isLong(): boolean {
    const isLong = this.expected > this.short.whole || this.spent > this.short.seconds;
    if (isLong) this.here = undefined;
    return isLong;
  }

  private async performHere(job: Job): Promise<Reply> {
    const start = process.cpuUsage();
    this.here ??= import('../../engine/jobs.ts').then(({ localRunner }) => localRunner(loadKernel()));
    const reply = await (await this.here).perform(job);
    const { user, system } = process.cpuUsage(start);
    this.spent += (user + system) / 1e6;
    return reply;
  }
}
