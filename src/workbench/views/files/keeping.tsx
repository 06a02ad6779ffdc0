/** Says where the work is, if that is only in the browser, and offers a backup. */

import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { download } from '../../keeping/download.ts';
import { BACKUP } from '../../keeping/opening.ts';
import { isOwn, keepForGood } from '../../keeping/work.ts';
import { reader } from '../../threads.ts';
import { trying } from '../notice.tsx';
import { useOpenGame } from '../page.ts';

export function Keeping(): JSX.Element | null {
  const { work, store, local, notify } = useOpenGame();
  const [lasting, setLasting] = useState(false);
  const own = isOwn(work);
  useEffect(() => void (own && keepForGood().then(setLasting)), [own]);
  // Where there is a folder, Save is the way to keep it.
  if (store.kept && (!own || local)) return null;
  const backUp = (): Promise<void> =>
    trying(notify, async () => download(work, BACKUP, await reader.call('packBackup', work)));
  return (
    <>
      {store.kept ? (
        <span class="keeping">{lasting ? 'Kept in this browser' : 'Kept in this browser, which may clear it'}</span>
      ) : (
        <span class="keeping lost">This browser is not keeping your work. Download it.</span>
      )}
      <button type="button" onClick={backUp}>
        Back up
      </button>
    </>
  );
}
