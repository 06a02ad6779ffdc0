import { afterEach, expect, test, vi } from 'vitest';
import { Thread } from '../../../src/workbench/threads/thread.ts';
import { startWorker } from '../../../src/workbench/threads/workers.ts';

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

test('the page starts the workers that a thread borrows, and ends them when they are given back or it ends', () => {
  const made = [];
  vi.stubGlobal(
    'Worker',
    class {
      postMessage = vi.fn();
      terminate = vi.fn();
      constructor() {
        made.push(this);
      }
    },
  );
  const line = startWorker('study', expect.unreachable);
  for (const borrow of [0, 1]) made[0].onmessage({ data: { borrow, role: 'simulator' }, ports: [`port ${borrow}`] });
  expect(made[2].postMessage).toHaveBeenCalledWith(null, ['port 1']);
  const endings = () => made.map(({ terminate }) => terminate.mock.calls.length);
  made[0].onmessage({ data: { giveBack: 0 } });
  expect(endings()).toEqual([0, 1, 0]);
  line.end();
  expect(endings()).toEqual([1, 1, 1]);
});
