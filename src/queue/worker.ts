/** Lends a runner to a queue, through any number of outages, until it is told to stop. */
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { orNothing, printable, refuse } from '../base/problems.ts';
import type { Runner } from '../engine/jobs.ts';
import { counted } from '../report/text/numbers.ts';
import { type Build, nameOfBuild, readBuild } from './build.ts';
import { QueueError } from './faults.ts';
import { type Endpoint, endpointAt, TICK_MS } from './session.ts';
import { WorkerSession } from './worker-session.ts';

/** How long the batches in hand may take once it is told to stop. After that, other workers play them. */
const FINISHING_MS = 3000;

const REPLACED = 'Steelyard has been rebuilt or replaced since this worker started. Start the worker again.';

/** A thread that started after that would play another version's battles under this one's name. */
const isReplaced = ({ build }: Build): boolean => orNothing(readBuild)?.build !== build;

type Say = (news: string) => void;

/** Only a fault at the start is an error, since that is most likely in the address. */
async function workSessions(endpoint: Endpoint, runner: Runner, say: Say, stop: AbortSignal): Promise<void> {
  const stopped = once(stop, 'abort');
  let [hasWorked, complaint] = [false, ''];
  while (!stop.aborted) {
    const worker = new WorkerSession(endpoint, runner, say);
    try {
      await worker.start();
      const ready = `${nameOfBuild(endpoint)} is ready, with ${counted(runner.width, 'thread')}`;
      say(hasWorked ? 'Redis is back.' : `${ready}, for batches from ${endpoint.address.shown}. Press Ctrl-C to stop.`);
      [hasWorked, complaint] = [true, ''];
      const fault = await Promise.race([worker.session.ended, stopped]);
      if (fault instanceof QueueError) throw fault;
      await worker.stop(sleep(FINISHING_MS, undefined, { ref: false }));
    } catch (error) {
      if (!(error instanceof QueueError)) throw error;
      if (!hasWorked) refuse(error.message);
      if (error.message !== complaint) say(`${error.message} This worker will keep trying.`);
      complaint = error.message;
      await sleep(error.mayPass ? TICK_MS : 4 * TICK_MS);
    }
  }
}

export async function work(address: string, runner: Runner, say: Say, stop: AbortSignal): Promise<void> {
  const [endpoint, replaced] = [endpointAt(address), new AbortController()];
  const watcher = setInterval(() => isReplaced(endpoint) && replaced.abort(), TICK_MS);
  try {
    await workSessions(endpoint, runner, (news) => say(printable(news)), AbortSignal.any([stop, replaced.signal]));
  } finally {
    clearInterval(watcher);
  }
  if (replaced.signal.aborted) refuse(REPLACED);
}
