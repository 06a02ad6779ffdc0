/** Steps back and forth through every edit, by button or by key. */

import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { wayOf } from '../editors/typing.ts';
import { nextStep, type Way } from '../keeping/history.ts';
import { useOpenGame } from './page.ts';

const WAYS: [Way, string][] = [
  ['undo', 'Undo'],
  ['redo', 'Redo'],
];

export function UndoButtons(): JSX.Element {
  const { work, store } = useOpenGame();
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      const way = wayOf(event);
      // What is typed in these is no part of the game.
      if (!way || (event.target as Element).closest('dialog, input[type=search]')) return;
      event.preventDefault();
      store.travel(way);
    };
    addEventListener('keydown', listen);
    return () => removeEventListener('keydown', listen);
  }, []);
  return (
    <span class="undoing">
      {WAYS.map(([way, word]) => {
        const step = nextStep(work, way);
        const label = step ? `${word} ${step.what}` : `${word}: there is nothing to ${way}`;
        return (
          <button
            key={way}
            type="button"
            class="plain"
            title={label}
            aria-label={label}
            disabled={!step}
            onClick={() => store.travel(way)}
          >
            {word}
          </button>
        );
      })}
    </span>
  );
}
