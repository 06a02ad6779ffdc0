/** Keeps a game in step with its files, when another program changes them. */
import { useEffect, useRef } from 'preact/hooks';
import { listNames } from '../../base/names.ts';
import { codePageOf, type Files } from '../files.ts';
import { problemsOf } from '../threads.ts';
import type { Notify } from '../views/notice.tsx';
import type { Local } from './local.ts';
import type { WorkStore } from './use-work.ts';
import { isIn, without } from './work.ts';

interface Watch {
  local: Local;
  store: WorkStore;
  notify: Notify;
  /** Runs something once any save has finished, since that must not pass for another program's change. */
  inTurn: (work: () => Promise<void>) => Promise<void>;
  takeTheirs: () => void;
}

const EVERY_MS = 1_000;

const namesIn = ({ documents }: Files): string[] => [...new Set(documents.map(({ name }) => name))];

/** A workbook has a document for each of its sheets. */
const textAt = ({ documents }: Files, file: string): string =>
  JSON.stringify(documents.flatMap(({ name, text }) => (name === file ? text : [])));

function takeIn(disk: Files, { store, notify, takeTheirs }: Watch): void {
  const { files, saved } = store.now() ?? {};
  if (!files || !saved) return;
  const changed = namesIn(disk).filter((name) => textAt(disk, name) !== textAt(saved, name));
  const news = changed.filter((name) => textAt(disk, name) !== textAt(files, name));
  const clashing = news.filter((name) => textAt(files, name) !== textAt(saved, name));
  if (clashing.length > 0) {
    const text = `${listNames(clashing)} changed on disk, and you have edits here that are not saved.`;
    notify({ text, offer: ['Open the version on disk', takeTheirs] });
    return;
  }
  const updated = (old: Files): Files => ({
    ...old,
    documents: [...without(old, changed).documents, ...disk.documents.filter(({ name }) => changed.includes(name))],
  });
  if (changed.length > 0) store.note(() => ({ saved: updated(saved) }));
  if (news.length === 0) return;
  const undo = store.revise(updated(files), 'the change on disk');
  notify({ text: `${listNames(news)} changed on disk, and the page has followed.`, undo });
}

export function useDisk(id: string, given: Watch): void {
  const latest = useRef(given);
  latest.current = given;
  useEffect(() => {
    let seen = new Map<string, string | null>();
    let [busy, stopped, last] = [false, false, ''];
    async function look(): Promise<void> {
      const { local, store, notify } = latest.current;
      const work = store.now();
      const saved = work?.id === id && isIn(work, local) ? work.saved : undefined;
      if (!saved) return;
      const [names, before] = [namesIn(saved), seen];
      // If the server has stopped, Save will say so. It is not asked again until the user comes back to the page.
      const stamps = await local.stamps(names).catch(() => undefined);
      stopped = !stamps;
      if (!stamps || names.every((name, at) => before.get(name) === stamps[at])) return;
      // The files must first stay the same for a moment. One may be half written, or saved by a tab that has yet to say so.
      const settled = last === stamps.join();
      last = stamps.join();
      if (!settled && before.size > 0) return;
      seen = new Map(names.map((name, at) => [name, stamps[at]]));
      const gone = names.filter((name) => before.get(name) && !seen.get(name));
      if (store.now()?.id !== id) return;
      // A game whose rule file is gone is left in the browser alone.
      if (gone.includes(saved.main)) store.edit(() => ({ origin: 'file', saved: undefined }));
      else if (gone.length > 0) store.edit(() => ({ saved: without(saved, gone) }));
      if (gone.length > 0)
        return notify({ text: `${listNames(gone)} is no longer in the folder. The page still has it.` });
      const disk = await local.open(saved.main, codePageOf(saved));
      store.sync();
      if (store.now()?.saved === saved) takeIn(disk, latest.current);
      else seen = before;
    }
    const check = (): void => {
      if (busy || stopped || document.hidden) return;
      busy = true;
      const { inTurn, notify } = latest.current;
      inTurn(() => look().catch((error) => notify({ problems: problemsOf(error) }))).then(() => {
        busy = false;
      });
    };
    const resume = (): void => {
      stopped = false;
      check();
    };
    const timer = setInterval(check, EVERY_MS);
    addEventListener('focus', resume);
    check();
    return () => {
      clearInterval(timer);
      removeEventListener('focus', resume);
    };
  }, [id]);
}
