/** The whole page: which game is open, and how files and links get into it. */

import type { JSX } from 'preact';
import { useEffect, useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import type { Document } from '../../base/problems.ts';
import type { TextFile } from '../../base/text-file.ts';
import { capitalized } from '../../report/text/numbers.ts';
import { commitTyping } from '../editors/typing.ts';
import { blankGame } from '../edits/blank.ts';
import { codePageOf, type Files } from '../files.ts';
import { type Replacement, replacementBy } from '../keeping/dropped.ts';
import type { Local } from '../keeping/local.ts';
import {
  BACKUP,
  fromBackup,
  fromLink,
  fromNew,
  fromPicked,
  isRuleFile,
  LINK,
  type Opened,
  readPicked,
  resume,
} from '../keeping/opening.ts';
import { useWork } from '../keeping/use-work.ts';
import type { Brought } from '../matching/bring-in.ts';
import { aboutRows } from '../studies/remarks.ts';
import { problemsOf } from '../threads.ts';
import { Bench } from './bench.tsx';
import { type Dropped, SheetDialog } from './files/sheet-dialog.tsx';
import { Games } from './games.tsx';
import { type Notice, NoticeBar, trying } from './notice.tsx';
import { PageContext } from './page.ts';

/** Gives whether files are being dragged over the page. */
function useDrop(onDrop: (files: File[]) => void): boolean {
  const [over, setOver] = useState(false);
  useLayoutEffect(() => {
    const stop = new AbortController();
    const listen = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      // Or the editor would paste the file's text.
      event.stopPropagation();
      event.preventDefault();
      setOver(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null));
      if (event.type === 'drop') onDrop([...event.dataTransfer.files]);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, listen, { capture: true, signal: stop.signal });
    return () => stop.abort();
  });
  return over;
}

type Screen = 'starting' | 'games' | 'bench';

/** Each screen is an entry in the browser's history, so that Back goes from a game to the list of them. */
function useScreen(): [Screen, (screen: Screen) => void] {
  const [screen, setScreen] = useState<Screen>('starting');
  useLayoutEffect(() => {
    if (history.state === null) history.replaceState('games', '');
    // An entry with no state is a link that has just been followed.
    const listen = ({ state }: PopStateEvent): void => {
      commitTyping();
      if (state) setScreen(state);
    };
    addEventListener('popstate', listen);
    return () => removeEventListener('popstate', listen);
  }, []);
  const go = (next: Screen): void => {
    if (history.state !== next) history.pushState(next, '');
    setScreen(next);
  };
  return [screen, go];
}

export function App({ local }: { local?: Local }): JSX.Element {
  const [notice, notify] = useState<Notice | undefined>(undefined);
  const store = useWork(notify);
  const { work } = store;
  const [wanted, setScreen] = useScreen();
  // Back may lead to a game that has since been removed.
  const screen = wanted === 'bench' && !work ? 'games' : wanted;
  const [dropped, setDropped] = useState<Dropped | undefined>(undefined);
  useEffect(() => {
    const close = (): void => setDropped(undefined);
    addEventListener('popstate', close);
    return () => removeEventListener('popstate', close);
  }, []);
  useErrorBoundary((error) => {
    setScreen('games');
    setDropped(undefined);
    notify({ problems: problemsOf(error) });
  });

  const open = ({ work: opened, remark, replaces }: Opened): void => {
    store.open(opened, replaces);
    setScreen('bench');
    setDropped(undefined);
    notify(remark ? { text: remark } : undefined);
  };

  useEffect(() => {
    const follow = (): Promise<void> =>
      trying(notify, async () => {
        const { hash } = location;
        if (!hash.startsWith(LINK)) return;
        // Or a reload would open it again, in front of the edits made to it.
        history.replaceState('games', '', location.pathname + location.search);
        open(await fromLink(hash));
      });
    const start = async (): Promise<void> => {
      if (location.hash.startsWith(LINK)) return follow();
      const resumed = await resume(local);
      if (resumed) open(resumed);
    };
    trying(notify, start).then(() => store.now() ?? setScreen('games'));
    addEventListener('hashchange', follow);
  }, []);

  const replace = (picked: File[], { files, about }: Replacement): void => {
    const names = picked.map(({ name }) => name).join(', ');
    const undo = store.revise(files, `taking in ${names}`);
    setDropped(undefined);
    notify({ text: `Took in ${names}${about ? `: ${about}` : ''}.`, undo });
  };
  const take = (picked: File[], chosen?: string): Promise<void> =>
    trying(notify, async () => {
      if (picked.length === 0) return;
      if (picked.length === 1 && picked[0].name.endsWith(BACKUP)) return open(await fromBackup(picked[0]));
      const current = (): Files | undefined => (screen === 'bench' ? store.now()?.files : undefined);
      const inGame = picked.some(isRuleFile) ? undefined : current();
      const read = async (asText: boolean): Promise<TextFile[]> =>
        (
          await Promise.all(picked.map((file) => readPicked(file, asText, chosen ?? (inGame && codePageOf(inGame)))))
        ).flat();
      const documents = await read(true);
      const files = current();
      const replacement = files && replacementBy(documents, files);
      const hasRules = documents.some(isRuleFile);
      if (replacement && (!replacement.loss || hasRules)) replace(picked, replacement);
      else if (hasRules) open(fromPicked(documents));
      else {
        const blank = files ? undefined : blankGame(picked[0].name.replace(/\.\w+$/, '') || undefined);
        setDropped({
          picked,
          sheets: await read(false),
          codePage: codePageOf({ main: '', documents }),
          replacement,
          blank,
        });
      }
    });
  const bring = ({ files, changes, warnings }: Brought, what: string, next?: Document[]): void => {
    const undo = dropped?.blank ? void open(fromNew(files)) : store.revise(files, what);
    notify({
      text: `${capitalized(what)} are now in the rules${changes ? `: ${aboutRows(changes)}` : ''}.`,
      warnings,
      undo,
    });
    setDropped(next && { picked: [], sheets: next });
  };
  const target = dropped?.blank ?? work?.files;
  const dragging = useDrop(take);

  useEffect(() => {
    document.title = screen === 'bench' && work ? `${work.name} · Steelyard` : 'Steelyard workbench';
  }, [screen, work?.name]);

  return (
    <PageContext.Provider value={{ store, local, notify, onOpen: open, onPick: take }}>
      {screen === 'bench' && work && <Bench key={work.id} onLeave={() => setScreen('games')} />}
      {screen === 'games' && <Games />}
      {dropped && target && (
        <SheetDialog
          key={dropped.sheets.length}
          dropped={dropped}
          files={target}
          onBring={bring}
          onRecode={(codePage) => take(dropped.picked, codePage)}
          onReplace={(replacement) => replace(dropped.picked, replacement)}
          onClose={() => setDropped(undefined)}
        />
      )}
      {dragging && <div class="dropping">Drop a rule file to open it, or a spreadsheet of units or gear</div>}
      <NoticeBar notice={notice} notify={notify} />
    </PageContext.Provider>
  );
}
