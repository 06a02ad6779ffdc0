/** The small pieces that every view uses. */
import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { Place, Problem } from '../../base/problems.ts';
import { withoutFlags } from '../studies/questions.ts';

const SHOWN_PROBLEMS = 20;
const SHOWN_COLUMNS = 50;

/** Messages set names and keys in backticks. */
export const Prose = ({ text }: { text: string }): JSX.Element => (
  <>{text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>
);

/** How to go to a place in one file. */
interface Link {
  file: string;
  goTo: (place: Place) => void;
}

function Excerpt({ place, link }: { place: Place; link?: Link }): JSX.Element {
  const { file, line, column, length, lineText, cell } = place;
  const [start, end] = [column - 1, column - 1 + Math.min(length, 4 * SHOWN_COLUMNS)];
  if (cell) return <p class="excerpt">{cell}</p>;
  return (
    <p class="excerpt">
      {link?.file === file ? (
        <button type="button" class="plain" onClick={() => link.goTo(place)}>
          Line {line}
        </button>
      ) : (
        <span>{file.includes('.') ? `${file}, line ${line}` : file}</span>
      )}
      {lineText.slice(Math.max(0, start - SHOWN_COLUMNS), start).trimStart()}
      <mark>{lineText.slice(start, end)}</mark>
      {lineText.slice(end, end + SHOWN_COLUMNS)}
    </p>
  );
}

export const Problems = ({ problems, link }: { problems: Problem[]; link?: Link }): JSX.Element => (
  <ul class="problems">
    {problems.slice(0, SHOWN_PROBLEMS).map(({ message, place }, index) => (
      <li key={index}>
        <Prose text={withoutFlags(message)} />
        {place && <Excerpt place={place} link={link} />}
      </li>
    ))}
    {problems.length > SHOWN_PROBLEMS && <li>…and {problems.length - SHOWN_PROBLEMS} more.</li>}
  </ul>
);

export const Failure = ({ problems, title }: { problems: Problem[]; title?: string }): JSX.Element => (
  <div class="failure" role="alert">
    {title && <h2>{title}</h2>}
    <Problems problems={problems} />
  </div>
);

export const CloseButton = ({ label, onClick }: { label: string; onClick: () => void }): JSX.Element => (
  <button type="button" class="close" aria-label={label} onClick={onClick}>
    ×
  </button>
);

export const Suggestions = ({ id, values }: { id: string; values: string[] }): JSX.Element => (
  <datalist id={id}>
    {values.map((value) => (
      <option key={value} value={value} />
    ))}
  </datalist>
);

interface TabsProps {
  label: string;
  /** The id of the panel that they control. */
  panel: string;
  tabs: [name: string, words: ComponentChildren][];
  chosen: string;
  onChoose: (name: string) => void;
  class: string;
}

export function Tabs({ label, panel, tabs, chosen, onChoose, class: classes }: TabsProps): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  const at = tabs.findIndex(([name]) => name === chosen);
  const onKeyDown = (event: KeyboardEvent): void => {
    const moves: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 };
    if (!(event.key in moves)) return;
    event.preventDefault();
    const next = (moves[event.key] + tabs.length) % tabs.length;
    onChoose(tabs[next][0]);
    (list.current?.children[next] as HTMLElement | undefined)?.focus();
  };
  useLayoutEffect(() => {
    const tab = list.current?.children[at] as HTMLElement | undefined;
    if (tab) list.current?.scrollTo({ left: tab.offsetLeft + (tab.offsetWidth - list.current.clientWidth) / 2 });
  }, [at]);
  return (
    <div role="tablist" aria-label={label} class={classes} ref={list} onKeyDown={onKeyDown}>
      {tabs.map(([name, words]) => (
        <button
          key={name}
          type="button"
          role="tab"
          aria-selected={name === chosen}
          aria-controls={panel}
          tabIndex={name === chosen ? 0 : -1}
          onClick={() => onChoose(name)}
        >
          {words}
        </button>
      ))}
    </div>
  );
}

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: DialogProps): JSX.Element {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => {
      dialog.current?.close();
      opener?.focus();
    };
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={onClose}>
      <h2 id={id}>{title}</h2>
      {children}
      <CloseButton label="Close" onClick={onClose} />
    </dialog>
  );
}

interface PickerProps {
  onPick: (files: File[]) => void;
  class?: string;
  children: ComponentChildren;
}

export function FilePicker({ onPick, class: classes, children }: PickerProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    onPick([...(currentTarget.files ?? [])]);
    currentTarget.value = '';
  };
  return (
    <>
      <button type="button" class={classes} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input ref={input} type="file" multiple hidden onChange={onChange} />
    </>
  );
}

export const Brand = (): JSX.Element => (
  <span class="brand">
    <img src="icon.svg" alt="" width={28} height={28} />
    <b>Steelyard</b>
  </span>
);
