/** Plays battles, as a thread of the command line's pool does, but in slices so that a cancelled job soon frees its core. */
import { type Job, Performer, type Reply } from '../../engine/jobs.ts';
import { addInto, emptyTally, type Tally } from '../../engine/tally.ts';
import { kernel } from './kernel.ts';
import type { Context } from './messages.ts';

const SLICE_TRIALS = 128;
const LISTEN_EVERY_MS = 10;

const loading = kernel.then((code) => new Performer(code));
const { port1, port2 } = new MessageChannel();

/** Lets a message in. A timer would idle for some milliseconds. */
const listen = (): Promise<unknown> =>
  new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  });

export async function perform(job: Job, { signal }: Context): Promise<Reply> {
  const performer = await loading;
  if (job.kind !== 'skirmishes') return performer.perform(job);
  const tallies = job.runs.map(emptyTally);
  let listenedAt = performance.now();
  for (const [index, run] of job.runs.entries()) {
    for (let done = 0; done < run.trials; done += SLICE_TRIALS) {
      const slice = { ...run, firstTrial: run.firstTrial + done, trials: Math.min(SLICE_TRIALS, run.trials - done) };
      const reply = performer.perform({ ...job, runs: [slice] });
      if ('problems' in reply) return reply;
      const [tally] = reply.result as Tally[];
      tallies[index] = done === 0 ? tally : addInto(tallies[index], tally);
      if (performance.now() - listenedAt < LISTEN_EVERY_MS) continue;
      await listen();
      signal.throwIfAborted();
      listenedAt = performance.now();
    }
  }
  return { result: tallies };
}
