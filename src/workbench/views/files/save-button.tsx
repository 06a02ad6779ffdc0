/** Saves the game to its folder, and asks what to do if the files there have changed. */

import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { listNames } from '../../../base/names.ts';
import { type Document, refuse } from '../../../base/problems.ts';
import { baseName } from '../../bundled.ts';
import { commitTyping } from '../../editors/typing.ts';
import { codePageOf, type Files, fileNameFor } from '../../files.ts';
import { rewritten } from '../../keeping/history.ts';
import type { Conflicts, Local } from '../../keeping/local.ts';
import { renewed, setAside } from '../../keeping/opening.ts';
import { renamed } from '../../keeping/renaming.ts';
import { useDisk } from '../../keeping/use-disk.ts';
import { isIn, isUnsaved, type Work, without } from '../../keeping/work.ts';
import { reader } from '../../threads.ts';
import { trying } from '../notice.tsx';
import { useOpenGame } from '../page.ts';
import { Dialog } from '../parts.tsx';
import { SaveAsDialog } from './save-as-dialog.tsx';

/** `missed` are those that are not in the folder as they are here. */
function account(written: string[], missed: Document[]): string {
  const left = (sheets: boolean, why: string): string => {
    const names = new Set(missed.filter((each) => 'sheet' in each === sheets).map(({ name }) => name));
    return names.size > 0 ? ` Left out ${listNames([...names])}${why}.` : '';
  };
  const others =
    left(false, ', which the rules do not use as they stand') + left(true, ': copy any workbook there yourself');
  return `Saved ${written.join(', ') || 'nothing'} in the folder.${others}`;
}

export function SaveButton({ local }: { local: Local }): JSX.Element {
  const { work, store, notify, onOpen } = useOpenGame();
  const [conflict, setConflict] = useState<Conflicts | undefined>(undefined);
  const [everSaved, setEverSaved] = useState(false);
  const [suggested, setSuggested] = useState<string | undefined>(undefined);
  const saving = useRef(Promise.resolve());
  const needsSaving = (one: Work): boolean => !isIn(one, local) || isUnsaved(one);
  const unsaved = needsSaving(work);
  const close = (): void => setConflict(undefined);

  const inTurn = (job: () => Promise<void>): Promise<void> => {
    const done = saving.current.then(job);
    saving.current = done.catch(() => {});
    return done;
  };

  /** With `stem`, the game gets that name. Gives the conflicts, if it was not written. */
  async function write(now: Work, seen?: Conflicts, stem?: string): Promise<Conflicts | undefined> {
    const rename = (files: Files): Files => (stem === undefined ? files : renamed(files, stem));
    const all = rename(now.files);
    const before = isIn(now, local) ? now.saved : undefined;
    const known = before?.documents ?? [];
    // Rules with a mistake can't say what they use.
    const used = (await reader.call('namesUsed', all)) ?? [
      all.main,
      ...(before ? rename(before).documents : []).map(({ name }) => name),
    ];
    const unused = all.documents.map(({ name }) => name).filter((name) => !used.includes(name));
    const files = without(all, unused);
    // A new game may replace no file, not even its own older self.
    const unchanged = before && {
      ...before,
      documents: known.filter(
        (old) =>
          old.name !== all.main && files.documents.some(({ name, text }) => name === old.name && text === old.text),
      ),
    };
    const answer = await local.save(files, stem === undefined ? before : unchanged, seen);
    if ('conflict' in answer) return answer.conflict;
    setEverSaved(true);
    if (store.now()?.id === now.id) {
      const moved = (latest: Work): Partial<Work> =>
        stem === undefined ? {} : { files: rename(latest.files), history: rewritten(latest, rename) };
      store.edit((latest) => ({ ...moved(latest), origin: 'folder', folder: local.folder, saved: files, unused }));
      store.sync();
    }
    const missed = all.documents.filter(
      ({ name, text }) => !answer.saved.includes(name) && !known.some((old) => old.name === name && old.text === text),
    );
    if (!before || stem !== undefined || answer.saved.length > 1 || missed.length > 0)
      notify({ text: account(answer.saved, missed) });
    return undefined;
  }
  const askForName = (): Promise<void> =>
    trying(notify, async () => {
      close();
      if (!commitTyping()) return;
      const [taken, stem] = [(await local.list()).map((path) => baseName(path).toLowerCase()), fileNameFor(work.name)];
      const numbered = (number: number): string => (number === 1 ? stem : `${stem}-${number}`);
      let number = 1;
      while (taken.includes(`${numbered(number)}.yaml`)) number++;
      setSuggested(numbered(number));
    });
  const saveAs = (stem: string): Promise<void> =>
    inTurn(async () => {
      const taken = await write(store.now() as Work, undefined, stem);
      if (taken) refuse(`The folder already has ${listNames(taken.map(({ name }) => name))}. Choose another name.`);
    });
  async function saveNow(seen?: Conflicts): Promise<void> {
    const now = store.now();
    if (now?.id !== work.id || !needsSaving(now)) return;
    if (now.origin !== 'bundled') return setConflict(await write(now, seen));
    // It has only the file name of the template or bundled game that it was made from.
    const { name } = await reader.call('read', { files: now.files, forces: [], fresh: false }).catch(() => now);
    const taken = (await local.stamps([`${fileNameFor(name)}.yaml`]))[0];
    if (taken || (await write(now, undefined, fileNameFor(name)))) await askForName();
  }
  const save = (seen?: Conflicts): void => {
    close();
    // One at a time, or the second of two would take the first for somebody else's change.
    if (commitTyping()) inTurn(() => trying(notify, () => saveNow(seen)));
  };
  const takeTheirs = (): Promise<void> =>
    trying(notify, async () => {
      close();
      const ours = store.now() as Work;
      if (!setAside(ours)) refuse('This browser has no room for a copy of your version. Download it first.');
      const theirs = await local.open(ours.files.main, codePageOf(ours.files));
      const remark = 'This is the version from the disk. Yours is kept as a copy, under Games.';
      onOpen(renewed({ ...ours, folder: local.folder }, theirs, remark));
    });

  useDisk(work.id, { local, store, notify, inTurn, takeTheirs });
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      save();
    };
    addEventListener('keydown', listen);
    return () => removeEventListener('keydown', listen);
  });

  return (
    <>
      <button type="button" class={unsaved ? 'primary' : ''} aria-disabled={!unsaved} onClick={() => save()}>
        {everSaved && !unsaved ? 'Saved' : 'Save'}
      </button>
      <button type="button" class="save-as" onClick={askForName}>
        Save as…
      </button>
      {suggested && <SaveAsDialog suggested={suggested} onSave={saveAs} onClose={() => setSuggested(undefined)} />}
      {conflict && (
        <Dialog title="The folder has a different version" onClose={close}>
          <p>
            What is on disk in <b>{conflict.map(({ name }) => name).join(', ')}</b> is not what was opened here. Nothing
            has been saved.
          </p>
          <div class="choices">
            <button type="button" class="card" onClick={askForName}>
              <b>Save mine under another name</b>
              <span>The folder will have both.</span>
            </button>
            <button type="button" class="card" onClick={takeTheirs}>
              <b>Open the version on disk</b>
              <span>Yours is kept as a copy in this browser, so nothing is lost.</span>
            </button>
            <button type="button" class="card danger" onClick={() => save(conflict)}>
              <b>Overwrite it with mine</b>
              <span>What is on disk now will be lost.</span>
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
