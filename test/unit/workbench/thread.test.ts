import { afterEach, expect, test, vi } from 'vitest';
import { Thread } from '../../../src/workbench/threads/thread.ts';

afterEach(() => vi.useRealTimers() && vi.unstubAllGlobals());

/** The first `stalled` workers never say that they are ready. */
function threadWith(stalled) {
  let made = 0;
  vi.useFakeTimers();
  vi.stubGlobal(
    'Worker',
    class {
      constructor() {
        if (made++ >= stalled) setTimeout(() => this.onmessage({ data: { ready: true } }), 100);
      }
      postMessage = ({ input }) => setTimeout(() => this.onmessage({ data: { value: input } }));
      terminate() {}
    },
  );
  return new Thread('reader', { silenceMs: 1000, graceMs: 100, message: 'slow' });
}

test.each([
  [1, 7],
  [Infinity, expect.stringContaining('could not be loaded')],
])('with %d workers that never start, a call comes to an end', async (stalled, outcome) => {
  const warn = vi.spyOn(console, 'warn').mockReturnValue();
  const answer = threadWith(stalled)
    .call('echo', 7)
    .catch(({ message }) => message);
  await vi.runAllTimersAsync();
  expect(await answer).toEqual(outcome);
  expect(warn).toHaveBeenCalledWith('The reader did not start in 20 seconds.');
  warn.mockRestore();
});
