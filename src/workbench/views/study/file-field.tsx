/** A field that holds a whole file as text, which can be opened, pasted from a spreadsheet, or typed in. */
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { codePageOf } from '../../files.ts';
import { readPicked } from '../../keeping/opening.ts';
import { logIn } from '../../studies/log-text.ts';
import type { Field } from '../../studies/questions.ts';
import { reader } from '../../threads.ts';
import { trying } from '../notice.tsx';
import { useOpenGame } from '../page.ts';

const MOST_ROWS = 8;

export function FileField({
  field,
  value,
  onChange,
}: {
  field: Field;
  value: string;
  onChange: (value: string) => void;
}): JSX.Element {
  const { work, store, notify } = useOpenGame();
  const { id, kind } = field;
  const picker = useRef<HTMLInputElement>(null);
  const open = (file: File): Promise<void> =>
    trying(notify, async () => {
      const documents = await readPicked(file, true, codePageOf(work.files));
      const { text, forces } = kind === 'sheet' ? logIn(documents) : { text: documents[0].text, forces: undefined };
      const beside = forces && { [id.replace(/\..*/, '.forces')]: forces };
      store.edit(({ values }) => ({ values: { ...values, [id]: text, ...beside } }), `opening ${file.name}`);
    });
  const pick = (): void => {
    // It is in the page only while it is in use, so that the page has one picker for games.
    picker.current ??= Object.assign(document.createElement('input'), { type: 'file' });
    const input = picker.current;
    input.onchange = () => {
      const file = input.files?.[0];
      if (file) void open(file).then(() => Object.assign(input, { value: '' }));
    };
    input.click();
  };
  const keep = (): Promise<void> => trying(notify, async () => onChange(await reader.call('packRules', work.files)));
  return (
    <>
      <textarea
        id={id}
        aria-describedby={`${id}.about`}
        value={value}
        rows={Math.min(MOST_ROWS, value.split('\n', MOST_ROWS).length + 2)}
        wrap="off"
        spellcheck={false}
        placeholder={
          kind === 'sheet'
            ? 'Paste rows from a spreadsheet, with the headings A, B and Winner'
            : 'Paste a rule file, or name a bundled game'
        }
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
      <div class="buttons">
        <button type="button" onClick={pick}>
          {kind === 'sheet' ? 'Open a log…' : 'Open an older rule file…'}
        </button>
        {kind === 'rules' && (
          <button type="button" onClick={keep}>
            Start from the rules as they are now
          </button>
        )}
      </div>
    </>
  );
}
