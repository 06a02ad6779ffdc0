import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { withCommas } from '../../../base/limits.ts';
import type { Problem } from '../../../base/problems.ts';
import { download } from '../../keeping/download.ts';
import { LINK } from '../../keeping/opening.ts';
import { problemsOf, reader } from '../../threads.ts';
import { trying } from '../notice.tsx';
import { useOpenGame } from '../page.ts';
import { Dialog, Problems } from '../parts.tsx';

const LONGEST_IN_CHAT = 2_000;

export function ShareDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { work, local, notify } = useOpenGame();
  const [link, setLink] = useState('');
  const [problems, setProblems] = useState<Problem[]>([]);
  const [said, say] = useState('');
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    reader.call('packLink', work).then(
      (packed) => setLink(location.origin + location.pathname + LINK + packed),
      (error) => setProblems(problemsOf(error)),
    );
  }, []);
  const copy = async (): Promise<void> => {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      say('Copied.');
    } catch {
      say('This browser would not copy it. It is selected, so copy it yourself.');
    }
  };
  return (
    <Dialog title="Share a link" onClose={onClose}>
      <p>
        The link holds your rule file, the values that it reads from any sheets, and how each study is set up. Whoever
        opens it gets a copy of their own. It never holds a log of playtests, or older rules.
      </p>
      {local && (
        <p class="quiet">
          This one opens only on this computer. For playtesters, make it from a workbench that is on a web host.
        </p>
      )}
      {problems.length > 0 ? (
        <Problems problems={problems} />
      ) : (
        <div class="buttons">
          <input ref={input} type="text" aria-label="Link" readOnly value={link} />
          <button type="button" class="primary" disabled={!link} onClick={copy}>
            Copy
          </button>
        </div>
      )}
      {(link.length > LONGEST_IN_CHAT || problems.length > 0) && (
        <>
          {link && (
            <p>
              At {withCommas(link.length)} characters, it is too long for some chat programs, which would cut it short.
              Send it by email, or send the rule file.
            </p>
          )}
          <div class="buttons">
            <button
              type="button"
              onClick={() =>
                trying(notify, async () => download(work, '.yaml', await reader.call('packRules', work.files)))
              }
            >
              Download the rule file
            </button>
          </div>
        </>
      )}
      <p class="quiet" role="status">
        {said}
      </p>
    </Dialog>
  );
}
