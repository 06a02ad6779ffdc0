/**
 * Starts Web Workers, always from the page. In Firefox a worker that starts others may never come back from `new Worker`.
 * So the study's thread borrows its simulators, and talks to each through a channel that passes the page by.
 */
import type { Answer, Ask, Loan } from './messages.ts';

/** Each is spelt out, so that the build can find it and add its checksum. */
const SCRIPTS = { reader: 'reader.js', renderer: 'renderer.js', simulator: 'simulator.js', study: 'study.js' };

export type Role = keyof typeof SCRIPTS;

export interface Line {
  ask: (ask: Ask) => void;
  end: () => void;
}

/** A worker whose script can't be loaded answers that it is `unstarted`. */
export type Start = (role: Role, hear: (answer: Answer) => void) => Line;

/** For the page. Those that a worker has borrowed end with it. */
export const startWorker: Start = (role, hear) => {
  const started = (name: Role): Worker => {
    const worker = new Worker(new URL(SCRIPTS[name], import.meta.url), { type: 'module', name });
    worker.onerror = () => hear({ unstarted: true });
    return worker;
  };
  const stop = (worker?: Worker): void => {
    if (!worker) return;
    [worker.onmessage, worker.onerror] = [null, null];
    worker.terminate();
  };
  const [own, lent] = [started(role), new Map<number, Worker>()];
  own.onmessage = ({ data, ports }: MessageEvent<Answer | Loan>) => {
    if ('borrow' in data) {
      lent.set(data.borrow, started(data.role as Role));
      lent.get(data.borrow)?.postMessage(null, [...ports]);
    } else if ('giveBack' in data) {
      stop(lent.get(data.giveBack));
      lent.delete(data.giveBack);
    } else hear(data);
  };
  return { ask: (ask) => own.postMessage(ask), end: () => [own, ...lent.values()].forEach(stop) };
};

let loans = 0;

/** For a worker that the page has started. */
export const borrowWorker: Start = (role, hear) => {
  const [loan, { port1, port2 }] = [loans++, new MessageChannel()];
  port1.onmessage = ({ data }) => hear(data);
  postMessage({ borrow: loan, role } satisfies Loan, { transfer: [port2] });
  return {
    ask: (ask) => port1.postMessage(ask),
    end() {
      port1.onmessage = null;
      port1.close();
      postMessage({ giveBack: loan } satisfies Loan);
    },
  };
};
