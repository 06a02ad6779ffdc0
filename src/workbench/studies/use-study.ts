/** Keeps the open study's result up to date: every edit cancels the last run, and starts another. */

import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../base/problems.ts';
import type { Progress } from '../../engine/batches.ts';
import type { Files } from '../files.ts';
import type { News, Outcome } from '../threads/study.ts';
import { afterPause, problemsOf, renderer, studyThread } from '../threads.ts';
import { isQuick, type Question } from './questions.ts';

export interface Run {
  state: 'running' | 'done' | 'stopped' | 'failed';
  progress?: Progress;
  problems: Problem[];
  /** The latest that this view has had. */
  outcome?: Outcome;
  /** Whether `outcome` is for the rules and the form as they now stand. */
  current: boolean;
}

interface Asked {
  files: Files;
  /** The question, as text. */
  key: string;
}

/** A long study waits for a pause in the typing. */
const PAUSE_MS = 600;

/** `question` is absent while there is nothing to ask. */
export function useStudy(view: string, files: Files, question?: Question): [Run, stop: () => void, again: () => void] {
  const [runs, setRuns] = useState(new Map<string, Run & Asked>());
  const [attempts, setAttempts] = useState(0);
  const stopper = useRef(new AbortController());
  const key = JSON.stringify(question ?? null);
  const last = runs.get(view);
  const same = last?.files === files && last.key === key;
  const update = (change: Partial<Run>): void =>
    setRuns((all) => new Map(all).set(view, { ...(all.get(view) as Run), ...change, files, key }));

  useLayoutEffect(() => {
    if (!question || (same && last.state === 'done')) return;
    const stop = new AbortController();
    stopper.current = stop;
    update({ state: 'running', progress: undefined, problems: [], current: false });
    const hear = (news: News): void => update('draft' in news ? { outcome: news.draft, current: true } : news);
    const run = (): Promise<unknown> =>
      studyThread.call('study', { files, question }, stop.signal, hear).then(
        (outcome) => update({ state: 'done', outcome, current: true }),
        (error) => stop.signal.aborted || update({ state: 'failed', problems: problemsOf(error), current: false }),
      );
    const timer = isQuick(question) || !last || same ? void run() : setTimeout(run, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [view, files, key, attempts]);

  const stop = (): void => {
    stopper.current.abort();
    update({ state: 'stopped' });
  };
  const run: Run = same ? last : { state: 'running', problems: [], outcome: last?.outcome, current: false };
  return [run, stop, () => setAttempts(attempts + 1)];
}

interface Drawing {
  of?: Outcome;
  html?: string;
  problems?: Problem[];
}

const drawings = new WeakMap<Outcome, Drawing>();

/** A draft is drawn only if it lasts this long, since drawing takes a core from the battles. */
const DRAFT_PAUSE_MS = 250;

/** Gives the drawing of an earlier outcome until this one's is ready. */
export function useDrawing(outcome: Outcome | undefined, final: boolean): Drawing {
  const [latest, setLatest] = useState<Drawing>({});
  useEffect(() => {
    const known = outcome && drawings.get(outcome);
    if (!outcome || known) return setLatest(known ?? {});
    return afterPause(final ? 0 : DRAFT_PAUSE_MS, async (signal) => {
      const drawn = await renderer.call('draw', outcome.result, signal).then(
        (html) => ({ html }),
        (error) => ({ problems: problemsOf(error) }),
      );
      if (signal.aborted) return;
      const drawing = { of: outcome, ...drawn };
      if ('html' in drawn) drawings.set(outcome, drawing);
      setLatest(drawing);
    });
  }, [outcome]);
  return (outcome && drawings.get(outcome)) ?? latest;
}
