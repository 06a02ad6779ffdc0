/** One value in the roster table, or in a form. It is sent on when the user has finished typing it. */
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { committedBy, wayOf } from '../typing.ts';

interface Props {
  label: string;
  text: string;
  inherited?: boolean;
  /** The id of a list of the values that it may hold. */
  choices?: string;
  locked?: boolean;
  /** The id of what is said about it. */
  note?: string;
  /** Gives false if the text is refused. */
  onCommit: (text: string) => boolean;
  onFocus?: () => void;
  /** Is told what is being typed, and is given nothing when that has been sent on or dropped. */
  onDraft?: (text?: string) => void;
}

const STEPS = new Map([
  ['ArrowUp', -1],
  ['ArrowDown', 1],
  ['Enter', 1],
]);

function moveFrom(input: HTMLInputElement, step: number): void {
  const cell = input.closest('td');
  if (!cell) return;
  const row = cell.parentElement as HTMLTableRowElement;
  const next = (step > 0 ? row.nextElementSibling : row.previousElementSibling) as HTMLTableRowElement | null;
  next?.cells[cell.cellIndex]?.querySelector('input')?.focus();
}

export function TypedCell(props: Props): JSX.Element {
  const { label, text, inherited, choices, locked, note, onCommit, onFocus, onDraft } = props;
  // A draft belongs to the value over which it was typed.
  const [draft, setDraft] = useState<{ over: string; text: string; refused?: true }>();
  if (draft && draft.over !== text) setDraft(undefined);
  const unsent = useRef(false);
  const shown = draft?.over === text ? draft.text : text;

  function commit(input: HTMLInputElement): boolean {
    const typed = input.value.trim();
    const taken = typed === text || onCommit(typed);
    unsent.current = false;
    onDraft?.();
    setDraft(taken ? undefined : { over: text, text: typed, refused: true });
    return taken;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const input = event.currentTarget as HTMLInputElement;
    if (event.isComposing) return;
    // While something is being typed, undo is the browser's own.
    if (wayOf(event) && input.value !== text) event.stopPropagation();
    if (event.key === 'Escape') {
      unsent.current = false;
      setDraft(undefined);
      onDraft?.();
      onFocus?.();
    }
    const step = event.key === 'Enter' || !choices ? STEPS.get(event.key) : undefined;
    if (step === undefined) return;
    event.preventDefault();
    if (commit(input)) moveFrom(input, event.shiftKey && event.key === 'Enter' ? -1 : step);
  }

  return (
    <input
      type="text"
      class={inherited && !draft ? 'inherited' : undefined}
      size={Math.min(28, Math.max(2, shown.length + (choices ? 2 : 0)))}
      value={shown}
      list={locked ? undefined : choices}
      readOnly={locked}
      aria-label={label}
      aria-invalid={draft?.refused}
      aria-describedby={note}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onInput={({ currentTarget }) => {
        unsent.current = true;
        setDraft({ over: text, text: currentTarget.value });
        onDraft?.(currentTarget.value.trim());
      }}
      onFocus={({ currentTarget }) => {
        currentTarget.select();
        onFocus?.();
      }}
      onBlur={({ currentTarget }) => {
        // What is refused gives way to the true value, so that the table never shows a number that the game lacks.
        if (unsent.current) commit(currentTarget);
        setDraft(undefined);
      }}
      onKeyDown={onKeyDown}
      {...committedBy((input) => (unsent.current ? commit(input) : !draft?.refused))}
    />
  );
}
