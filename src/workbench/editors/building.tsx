/** What the forms that build a game have in common: the game as it now is, and a way to change it or say why not. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { InputError } from '../../base/problems.ts';
import { type Edit, type Game, InSheet, leavingSheets } from '../edits/game.ts';
import { Prose } from '../views/parts.tsx';

export interface Building {
  game: Game;
  /** `what` names it in the history. If it was `typed`, it may join the keystrokes before it. It throws a refusal. */
  apply: (what: string, edit: Edit, typed?: boolean) => void;
}

interface Refused {
  text: string;
  /** Makes the edit after all, with the rows of a sheet copied into the rule file. */
  insist?: () => void;
}

/** Gives whether the edit was made. */
export type Try = (what: string, edit: Edit, options?: { typed?: boolean; done?: () => void }) => boolean;

export function useTrying({ apply }: Building): [Try, refusal: JSX.Element, clear: () => void] {
  const [refused, setRefused] = useState<Refused>();
  const attempt: Try = (what, edit, options = {}) => {
    try {
      apply(what, edit, options.typed);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const insist = (): void => void attempt(what, leavingSheets(edit), options);
      setRefused({ text: error.problems[0].message, insist: error instanceof InSheet ? insist : undefined });
      return false;
    }
    setRefused(undefined);
    options.done?.();
    return true;
  };
  const refusal = (
    <div role="alert" class={refused ? 'ed-note refused' : undefined}>
      {refused && <Prose text={`Nothing has changed. ${refused.text}`} />}
      {refused?.insist && (
        <p>
          Its rows can be copied into the rule file. The sheet stays as it is, and the game no longer reads it.{' '}
          <button type="button" onClick={refused.insist}>
            Copy the rows, and go on
          </button>
        </p>
      )}
    </div>
  );
  return [attempt, refusal, () => setRefused(undefined)];
}
