/** Asks for the name of a new file for the game. */

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Problem } from '../../../base/problems.ts';
import { fileNameFor } from '../../files.ts';
import { renamed } from '../../keeping/renaming.ts';
import { problemsOf } from '../../threads.ts';
import { useOpenGame } from '../page.ts';
import { Dialog, Failure } from '../parts.tsx';

interface Props {
  suggested: string;
  onSave: (stem: string) => Promise<void>;
  onClose: () => void;
}

export function SaveAsDialog({ suggested, onSave, onClose }: Props): JSX.Element {
  const { files } = useOpenGame().work;
  const [typed, setTyped] = useState(suggested);
  const [problems, setProblems] = useState<Problem[]>([]);
  const stem = fileNameFor(typed.trim().replace(/\.ya?ml$/i, ''));
  const made = renamed(files, stem).documents.filter(({ name }, at) => name !== files.documents[at].name);
  const submit = (event: Event): void => {
    event.preventDefault();
    onSave(stem).then(onClose, (error) => setProblems(problemsOf(error)));
  };
  return (
    <Dialog title="Save as a new game" onClose={onClose}>
      <form class="buttons" onSubmit={submit}>
        <input
          type="text"
          aria-label="File name"
          value={typed}
          required
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <button type="submit" class="primary">
          Save the new game
        </button>
      </form>
      <p class="quiet">
        This makes {made.map(({ name }) => name).join(' and ') || `${stem}.yaml`}, and changes no file that is there.
      </p>
      {problems.length > 0 && <Failure problems={problems} />}
    </Dialog>
  );
}
