/** The open work, kept in the browser as it changes. */
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { commitTyping } from '../editors/typing.ts';
import type { Files } from '../files.ts';
import type { Notify } from '../views/notice.tsx';
import { nextStep, recorded, travelled, type Way } from './history.ts';
import { Lineage } from './lineage.ts';
import { crossed, merged } from './merge.ts';
import { copyOf, forget, keep, keptWork, onChangeElsewhere, type Work, wouldLoseWork } from './work.ts';

export interface WorkStore {
  work?: Work;
  /** False if the browser would not keep the last change. */
  kept: boolean;
  /** With every change so far, though the page may not have drawn it yet. */
  now: () => Work | undefined;
  open: (work?: Work, replaces?: Work) => void;
  /** A change that the user would not want to lose. `what` names it in the history, if it is of the files or forms. */
  edit: (change: (work: Work) => Partial<Work>, what?: string, typed?: boolean) => void;
  /** Any other change. It must leave the files alone. */
  note: (change: (work: Work) => Partial<Work>) => void;
  /** Changes the files at a stroke, and gives the way to undo that. */
  revise: (files: Files, what: string) => () => void;
  travel: (way: Way) => void;
  /** Trades news with other tabs at once. */
  sync: () => void;
}

const PAUSE_MS = 400;
const EDITED_SINCE =
  'The rules have been edited since, and undoing this would lose that. Step back with Undo, above the rules.';
const TWO_TABS = 'These rules were also changed in another tab. That version is kept as a copy, under Games.';
const OURS_IS_A_COPY =
  'These rules were changed in another tab just after this one. The version from here is kept as a copy, under Games.';

export function useWork(notify: Notify): WorkStore {
  const [work, setWork] = useState<Work | undefined>(undefined);
  const [kept, setKept] = useState(true);
  const latest = useRef<Work | undefined>(undefined);

  const { hear, ...actions } = useMemo((): Omit<WorkStore, 'work' | 'kept'> & { hear: (written?: Work) => void } => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    /** What this tab last knew the browser to be keeping. */
    let base: Work | undefined;
    let lineage = new Lineage();
    const rebase = (next?: Work): void => {
      base = next;
      if (next) lineage.takeIn(next);
    };
    const show = (next?: Work): void => {
      latest.current = next;
      setWork(next);
    };
    const setAside = (version: Work, text: string): void => {
      keep(copyOf(version));
      notify({ text });
    };
    const catchUp = (theirs = base && keptWork(base.id)): void => {
      const ours = latest.current;
      if (!base || !ours || theirs?.id !== base.id) return;
      const fork = lineage.forkOf(base, theirs);
      if (theirs.changedAt <= (fork ?? base).changedAt || lineage.has(theirs)) return;
      if (fork) {
        const { both, spare, isNew } = crossed(fork, ours, theirs);
        (isNew || spare ? put : show)(both);
        if (spare) setAside(spare, spare === theirs ? TWO_TABS : OURS_IS_A_COPY);
      } else {
        const both = merged(base, ours, theirs);
        if (both) show(both);
        else {
          put({ ...ours, changedAt: Math.max(ours.changedAt, theirs.changedAt + 1) });
          setAside(theirs, TWO_TABS);
        }
      }
      rebase(theirs);
    };
    const flush = (): void => {
      // A tab that was asleep has heard nothing of the others.
      catchUp();
      if (timer !== undefined && latest.current) {
        const marked = lineage.marked(latest.current, base);
        const taken = keep(marked);
        if (taken) rebase(marked);
        setKept(taken);
      }
      clearTimeout(timer);
      timer = undefined;
    };
    const put = (next?: Work): void => {
      show(next);
      timer ??= setTimeout(flush, PAUSE_MS);
    };
    // The browser has no lock, and a busy tab reads an old copy. So older work may have been written over newer.
    const hear = (written?: Work): void => {
      const found = base && keptWork(base.id);
      for (const theirs of [written, found]) catchUp(theirs);
      if (!base || !found || found.changedAt >= base.changedAt) return;
      put(latest.current);
      flush();
    };
    const leave = (): void => {
      commitTyping();
      flush();
    };
    addEventListener('pageshow', flush);
    addEventListener('pagehide', leave);
    document.addEventListener('visibilitychange', leave);
    addEventListener('beforeunload', (event) => {
      leave();
      if (wouldLoseWork()) event.preventDefault();
    });
    const note: WorkStore['note'] = (change) => {
      const now = latest.current;
      const next = now && { ...now, ...change(now) };
      // A tab that only follows another must write nothing, or it could write over that one's next edit.
      if (JSON.stringify(next) !== JSON.stringify(now)) put(next);
    };
    const mark: WorkStore['note'] = (change) => {
      const now = latest.current;
      if (now) put({ ...now, ...change(now), changedAt: Math.max(Date.now(), now.changedAt + 1) });
    };
    const edit: WorkStore['edit'] = (change, what = 'the last edit', typed = false) =>
      mark((now) => {
        const changes = change(now);
        return { history: recorded(now, { ...now, ...changes }, what, typed), ...changes };
      });
    const travel = (way: Way): void => {
      if (!latest.current || !nextStep(latest.current, way)) return;
      mark((now) => travelled(now, way));
      notify();
    };
    return {
      hear,
      now: () => latest.current,
      note,
      edit,
      open(next, replaces) {
        flush();
        // Any sooner, and an edit that was waiting to be kept would bring it back.
        if (replaces) forget(replaces);
        if (next && next.id === latest.current?.id && next.origin === latest.current.origin) return;
        if (latest.current?.changedAt === 0) forget(latest.current);
        lineage = new Lineage();
        rebase(next);
        put(next);
        flush();
      },
      travel,
      sync: flush,
      revise(files, what) {
        const before = (latest.current as Work).files;
        edit(() => ({ files }), what);
        return () => {
          if (latest.current?.files !== files) return notify({ problems: [{ message: EDITED_SINCE }] });
          if (nextStep(latest.current, 'undo')?.what === what) return travel('undo');
          // The forms have been changed since, and stay as they are.
          edit(() => ({ files: before }), `taking back ${what}`);
          notify();
        };
      },
    };
  }, []);

  // Two tabs on one game keep in step, so that neither writes over the other.
  useEffect(() => {
    hear();
    return work && onChangeElsewhere(work.id, hear);
  }, [work?.id]);

  return { work, kept, ...actions };
}
