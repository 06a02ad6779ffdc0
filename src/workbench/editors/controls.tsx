/** The labelled fields of the forms that build a game. */
import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import { Prose } from '../views/parts.tsx';
import { TypedCell } from './roster/cell.tsx';

export type Choices = [value: string, words: string][];

interface PickProps {
  label: string;
  value: string;
  choices: Choices;
  onPick: (value: string) => void;
  /** It takes a whole row. */
  wide?: boolean;
  /** Stands beside it. */
  children?: ComponentChildren;
}

/** A value that is none of the choices was written in the rule file, and is shown as it is. */
export function Pick({ label, value, choices, onPick, wide, children }: PickProps): JSX.Element {
  const id = useId();
  const all: Choices = choices.some(([each]) => each === value)
    ? choices
    : [...choices, [value, `As written: ${value}`]];
  return (
    <div class={wide ? 'ed-field wide' : 'ed-field'}>
      <label for={id}>{label}</label>
      <div>
        <select
          id={id}
          value={value}
          onChange={({ currentTarget }) => {
            const picked = currentTarget.value;
            // It shows what the game has, until the game has something else.
            currentTarget.value = value;
            onPick(picked);
          }}
        >
          {all.map(([each, words]) => (
            <option key={each} value={each}>
              {words}
            </option>
          ))}
        </select>
        {children}
      </div>
    </div>
  );
}

interface EntryProps {
  label: string;
  text: string;
  /** Gives false if the text is refused. */
  onCommit: (text: string) => boolean;
  onDraft?: (text?: string) => void;
}

/** Text that is sent on when the user has finished typing it. */
export const Entry = (props: EntryProps): JSX.Element => (
  // biome-ignore lint/a11y/noLabelWithoutControl: the cell is an input.
  <label class="ed-field">
    <span>{props.label}</span>
    <TypedCell {...props} />
  </label>
);

export const Tick = ({
  label,
  ticked,
  onTick,
}: {
  label: string;
  ticked: boolean;
  onTick: (ticked: boolean) => void;
}): JSX.Element => (
  <label class="ed-tick">
    <input
      type="checkbox"
      checked={ticked}
      onChange={({ currentTarget }) => {
        currentTarget.checked = ticked;
        onTick(!ticked);
      }}
    />
    {label}
  </label>
);

interface LineProps {
  label: string;
  value: string;
  hint?: string;
  onInput: (text: string) => void;
  first?: boolean;
}

/** Text in a dialog, which waits for the dialog's button. */
export function Line({ label, value, hint, onInput, first }: LineProps): JSX.Element {
  const id = useId();
  return (
    <div class={first ? 'ed-field wide' : 'ed-field'}>
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        value={value}
        aria-describedby={hint && `${id}-hint`}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
        onFocus={({ currentTarget }) => first && currentTarget.select()}
      />
      {hint && (
        <small id={`${id}-hint`}>
          <Prose text={hint} />
        </small>
      )}
    </div>
  );
}

export const Section = ({ title, children }: { title: string; children: ComponentChildren }): JSX.Element => (
  <section class="ed-section" aria-label={title}>
    <h2>{title}</h2>
    {children}
  </section>
);
