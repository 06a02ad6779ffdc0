/** What every view may need of the page. */
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Local } from '../keeping/local.ts';
import type { Opened } from '../keeping/opening.ts';
import type { WorkStore } from '../keeping/use-work.ts';
import type { Work } from '../keeping/work.ts';
import type { Notify } from './notice.tsx';

interface Page {
  store: WorkStore;
  local?: Local;
  notify: Notify;
  onOpen: (opened: Opened) => void;
  onPick: (files: File[]) => void;
}

export const PageContext = createContext({} as Page);

/** For a view that is shown only while a game is open. */
export function useOpenGame(): Page & { work: Work } {
  const page = useContext(PageContext);
  return { ...page, work: page.store.work as Work };
}
