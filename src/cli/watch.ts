/** Does some work again whenever a file that it read is saved. */
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, orNothing } from '../base/problems.ts';

/** Looking is the one way that works on every disk, and with editors that save by replacing the file. */
const LOOK_EVERY_MS = 250;

const contentsOf = (path: string): string | undefined => orNothing(() => readFileSync(path, 'latin1'));

/** `work` tells `note` of each path before it reads it. A save cuts the work short. This never ends. */
export async function watch(work: (note: (path: string) => void, signal: AbortSignal) => Promise<void>): Promise<void> {
  for (;;) {
    const seen = new Map<string, string | undefined>();
    const note = (path: string): void => void (seen.has(path) || seen.set(path, contentsOf(path)));
    const saved = new AbortController();
    const working = work(note, saved.signal)
      .catch((error: unknown) => {
        if (error instanceof InputError) console.error(error.message);
        else if (!saved.signal.aborted) throw error;
      })
      .then(() => saved.signal.aborted || console.error('Watching for a save. Press Ctrl-C to stop.'));
    const looking = (async (): Promise<void> => {
      do await sleep(LOOK_EVERY_MS);
      while (!saved.signal.aborted && [...seen].every(([path, text]) => contentsOf(path) === text));
      saved.abort();
    })();
    await Promise.all([working, looking]).finally(() => saved.abort());
  }
}
