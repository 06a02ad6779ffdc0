/** What each of the workbench's Web Workers does: it answers the page's calls to the exports of one module. */
import { InputError } from '../../src/base/problems.ts';
import type { Answer, Ask, Service } from '../../src/workbench/threads/messages.ts';

const send = (answer: Answer): void => postMessage(answer);

/** It says that it is ready once it has all that it `needs`. */
export function serve(module: object, needs: Promise<unknown> = Promise.resolve()): void {
  const services = module as Record<string, Service>;
  let current = new AbortController();
  addEventListener('message', async ({ data }: MessageEvent<Ask>) => {
    if (data === 'cancel') return current.abort();
    current = new AbortController();
    const tell = (news: unknown): void => send({ news });
    try {
      send({ value: await services[data.service](data.input, { tell, signal: current.signal }) });
    } catch (error) {
      send(error instanceof InputError ? { problems: error.problems } : { fault: String(error) });
    }
  });
  needs.then(
    () => send({ ready: true }),
    (error) => send({ fault: String(error) }),
  );
}
