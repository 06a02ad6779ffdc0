/** A word about what has just happened, at the foot of the page. */

import type { JSX } from 'preact';
import type { Problem } from '../../base/problems.ts';
import { problemsOf } from '../threads.ts';
import { CloseButton, Problems, Prose } from './parts.tsx';

export type Notice =
  | { text: string; warnings?: Problem[]; undo?: () => void; offer?: [words: string, act: () => void] }
  | { problems: Problem[] };
export type Notify = (notice?: Notice) => void;

/** Whatever goes wrong is told to the user. */
export async function trying(notify: Notify, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    notify({ problems: problemsOf(error) });
  }
}

export function NoticeBar({ notice, notify }: { notice?: Notice; notify: Notify }): JSX.Element {
  const bad = notice && 'problems' in notice;
  return (
    <div class="notices" aria-live="polite">
      {notice && (
        <div class={bad ? 'notice bad' : 'notice'}>
          <div>
            {bad ? <Problems problems={notice.problems} /> : <Prose text={notice.text} />}
            {!bad && Boolean(notice.warnings?.length) && <Problems problems={notice.warnings ?? []} />}
          </div>
          {!bad && notice.undo && (
            <button type="button" onClick={notice.undo}>
              Undo
            </button>
          )}
          {!bad && notice.offer && (
            <button type="button" onClick={notice.offer[1]}>
              {notice.offer[0]}
            </button>
          )}
          <CloseButton label="Dismiss" onClick={() => notify()} />
        </div>
      )}
    </div>
  );
}
