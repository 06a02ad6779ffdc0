/** Keeps the odds of the mechanics up to date. Those of the last edit stand until the new ones come. */
import { useEffect, useState } from 'preact/hooks';
import { withoutBundled } from '../../bundled.ts';
import type { Chances, Pairing } from '../../edits/mechanics/odds.ts';
import type { Files } from '../../files.ts';
import { afterPause, problemsOf, reader } from '../../threads.ts';

const PAUSE_MS = 40;

/** With no files, there are none. */
export function useChances(files: Files | undefined, pairing: Pairing): Chances {
  const [chances, setChances] = useState<Chances>({});
  useEffect(
    () =>
      files &&
      afterPause(PAUSE_MS, (signal) =>
        reader
          .call('chances', { files: withoutBundled(files), pairing }, signal)
          .then(setChances, (error) => signal.aborted || setChances({ fight: problemsOf(error)[0].message })),
      ),
    [files, JSON.stringify(pairing)],
  );
  return files ? chances : {};
}
