/** The page's `Runner`: a simulator for each core, kept warm from one study to the next. */
import type { Runner } from '../../engine/jobs.ts';
import { Thread, type Timeouts } from './thread.ts';
import { borrowWorker } from './workers.ts';

const MOST_SIMULATORS = 8;

const TIMEOUTS: Timeouts = {
  silenceMs: 60_000,
  graceMs: 2_000,
  message: 'A few battles took over a minute, so the study was stopped. Try smaller forces, or simpler rules.',
};

export class SimulatorPool {
  private readonly simulators = Array.from(
    { length: Math.min(MOST_SIMULATORS, navigator.hardwareConcurrency || 2) },
    () => ({
      thread: new Thread<typeof import('./simulator.ts')>('simulator', TIMEOUTS, borrowWorker),
      jobs: 0,
    }),
  );

  /** Its jobs are dropped as soon as `signal` is aborted. */
  runnerFor(signal: AbortSignal): Runner {
    return {
      width: this.simulators.length,
      perform: async (job) => {
        const simulator = this.simulators.reduce((idlest, each) => (each.jobs < idlest.jobs ? each : idlest));
        simulator.jobs++;
        try {
          return await simulator.thread.call('perform', job, signal);
        } finally {
          simulator.jobs--;
        }
      },
    };
  }
}
