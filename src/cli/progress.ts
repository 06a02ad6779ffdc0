/** A progress bar with the time left, on standard error, and only if that is a terminal. */
import { withCommas } from '../base/limits.ts';
import type { Progress } from '../engine/batches.ts';

interface ProgressBar {
  show: (progress: Progress) => void;
  clear: () => void;
}

const SETTLING_MS = 300;

function timeLeft(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s left`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min left` : `${(seconds / 3600).toFixed(1)} h left`;
}

export async function startProgress(): Promise<ProgressBar> {
  if (!process.stderr.isTTY) return { show: () => {}, clear: () => {} };
  const { SingleBar } = await import('cli-progress');
  const format = '{label} [{bar}] {percentage}% of {count}  {left}';
  // With wrapping left on and the cursor left showing, there is nothing for Ctrl-C to put back.
  const bar = new SingleBar({
    format,
    barsize: 24,
    clearOnComplete: true,
    linewrap: true,
    gracefulExit: false,
  });
  let stage: (Progress & { since: number }) | undefined;
  return {
    show(progress) {
      const { label, done, total } = progress;
      if (!stage) bar.start(total, done, { label, count: withCommas(total), left: '' });
      if (stage?.label !== label || stage.total !== total || done < stage.done)
        stage = { ...progress, since: performance.now() };
      if (done === 0) stage.since = performance.now();
      const taken = performance.now() - stage.since;
      const known = taken > SETTLING_MS && done > stage.done;
      bar.setTotal(total);
      const left = known ? timeLeft((taken / 1000) * ((total - done) / (done - stage.done))) : '';
      bar.update(done, { label, count: withCommas(total), left });
    },
    clear() {
      if (stage) bar.stop();
      stage = undefined;
    },
  };
}
