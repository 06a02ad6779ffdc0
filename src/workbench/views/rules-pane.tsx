/** The rule file, as text and as a table. */

import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Place } from '../../base/problems.ts';
import { counted } from '../../report/text/numbers.ts';
import { withBundled, withoutBundled } from '../bundled.ts';
import { RosterTable } from '../editors/roster/table.tsx';
import { RuleEditor } from '../editors/text/editor.tsx';
import { codePageOf, type Files, mainOf } from '../files.ts';
import { reader } from '../threads.ts';
import type { Rules } from '../use-rules.ts';
import { sameFiles } from '../work.ts';
import { EncodingChoice } from './encoding-choice.tsx';
import { trying } from './notice.tsx';
import { useOpenGame } from './page.ts';
import { FilePicker, Problems, Tabs } from './parts.tsx';
import { UndoButtons } from './undo-buttons.tsx';

function whyNoTable({ files, problems }: Rules): string {
  if (!files) return 'Reading the rules…';
  return problems.length > 0
    ? 'The table will appear once the rules can be read.'
    : 'These rules take too long to read for a table. Edit them as text.';
}

export function RulesPane({ rules }: { rules: Rules }): JSX.Element {
  const { work, store, notify, onPick } = useOpenGame();
  const { files } = work;
  const [tab, setTab] = useState('text');
  const { ruleset, lastGood, problems } = rules;
  const { name, text } = mainOf(files);
  const whole = useMemo(() => withBundled(files), [files]);
  const [reveal, setReveal] = useState<Place | undefined>(undefined);
  const goTo = (place: Place): void => {
    setTab('text');
    setReveal({ ...place });
  };
  const setFiles = (changed: Files, what: string): void =>
    store.edit(() => ({ files: withoutBundled(changed) }), `the change to ${what}`);
  const setText = (typed: string): void =>
    store.edit(
      ({ files: now }) => ({
        files: {
          ...now,
          documents: now.documents.map((each) => (each.name === name ? { ...each, text: typed } : each)),
        },
      }),
      'the typing',
      true,
    );
  const codePage = codePageOf(files);
  const recode = (encoding: string): Promise<void> =>
    trying(notify, async () => {
      const changed = await reader.call('recode', { files, encoding });
      if (store.now()?.files !== files) return;
      // The bytes are the same, so there is nothing new to save.
      const same = work.saved && sameFiles(work.saved, files);
      store.edit(({ saved }) => ({ files: changed, saved: same ? changed : saved }), 'the choice of encoding');
    });
  const warnings = rules.warnings ?? [];
  const link = { file: name, goTo };
  return (
    <section class="rules-pane" aria-label="The game">
      <div class="bar">
        <Tabs
          label="Ways to edit"
          panel="editor"
          class="underlined"
          chosen={tab}
          onChoose={setTab}
          tabs={[
            ['text', 'Rule file'],
            ['table', 'Units and gear'],
          ]}
        />
        <UndoButtons />
        <FilePicker class="plain" onPick={onPick}>
          Add a sheet…
        </FilePicker>
      </div>
      <div id="editor" role="tabpanel">
        <div class="as-text" hidden={tab !== 'text'}>
          <RuleEditor
            name={name}
            text={text}
            reveal={reveal}
            onChange={setText}
            problems={problems}
            ruleset={lastGood}
          />
        </div>
        {tab === 'table' && (
          <div class="as-table">
            {ruleset ? (
              <RosterTable files={whole} ruleset={ruleset} onChange={setFiles} />
            ) : (
              <p class="empty">{whyNoTable(rules)}</p>
            )}
          </div>
        )}
      </div>
      {codePage && <EncodingChoice value={codePage} onChoose={recode} />}
      {problems.length > 0 ? (
        <details class="verdict bad">
          <summary>{counted(problems.length, 'mistake')}</summary>
          <Problems problems={problems} link={link} />
        </details>
      ) : warnings.length > 0 ? (
        <details class="verdict doubtful" open={warnings.some(({ place }) => place?.cell)}>
          <summary>No mistakes, but {counted(warnings.length, 'warning')}</summary>
          <Problems problems={warnings} link={link} />
        </details>
      ) : (
        <p class="verdict">{rules.files ? 'No mistakes' : 'Reading…'}</p>
      )}
    </section>
  );
}
