/** What each of the workbench's Web Workers does: it answers calls to the exports of one module. */
import { InputError } from '../../src/base/problems.ts';
import type { Answer, Ask, Service } from '../../src/workbench/threads/messages.ts';

/** The worker's own way to the page, or a port. */
interface Caller {
  postMessage: (answer: Answer) => void;
  onmessage: ((event: MessageEvent<Ask>) => unknown) | null;
}

/** It says that it is ready once it has all that it `needs`. */
export function serve(module: object, needs: Promise<unknown> = Promise.resolve(), caller: Caller = self): void {
  const send = (answer: Answer): void => caller.postMessage(answer);
  const services = module as Record<string, Service>;
  let current = new AbortController();
  caller.onmessage = async ({ data }) => {
    if (data === 'cancel') return current.abort();
    current = new AbortController();
    const tell = (news: unknown): void => send({ news });
    try {
      send({ value: await services[data.service](data.input, { tell, signal: current.signal }) });
    } catch (error) {
      send(error instanceof InputError ? { problems: error.problems } : { fault: String(error) });
    }
  };
  needs.then(
    () => send({ ready: true }),
    () => send({ unstarted: true }),
  );
}
