/** The game: as text, as a table, as a form of mechanics, and as maps. */

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Place } from '../../base/problems.ts';
import { counted } from '../../report/text/numbers.ts';
import { MechanicsPane } from '../editors/mechanics/pane.tsx';
import { MissionPane } from '../editors/mission/pane.tsx';
import { RosterTable } from '../editors/roster/table.tsx';
import { RuleEditor } from '../editors/text/editor.tsx';
import { codePageOf, mainOf } from '../files.ts';
import { sameFiles } from '../keeping/work.ts';
import { reader } from '../threads.ts';
import { useBuilding } from '../use-building.ts';
import type { Rules } from '../use-rules.ts';
import { EncodingChoice } from './files/encoding-choice.tsx';
import { trying } from './notice.tsx';
import { useOpenGame } from './page.ts';
import { FilePicker, Problems, Tabs } from './parts.tsx';
import { UndoButtons } from './undo-buttons.tsx';

function whyNoForm({ files, problems }: Rules, what: string): string {
  if (!files) return 'Reading the rules…';
  return problems.length > 0
    ? `The ${what} will appear once the rules can be read.`
    : `These rules take too long to read for a ${what}. Edit them as text.`;
}

interface Props {
  rules: Rules;
  tab: string;
  onTab: (tab: string) => void;
  onPrices: () => void;
}

export function RulesPane({ rules, tab, onTab: setTab, onPrices }: Props): JSX.Element {
  const { work, store, notify, onPick } = useOpenGame();
  const { files } = work;
  const { lastGood, problems } = rules;
  const { name, text } = mainOf(files);
  const building = useBuilding(rules);
  const [reveal, setReveal] = useState<Place | undefined>(undefined);
  const goTo = (place: Place): void => {
    setTab('text');
    setReveal({ ...place });
  };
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
            ['mechanics', 'Mechanics'],
            ['missions', 'Missions'],
          ]}
        />
        <UndoButtons />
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
        {tab !== 'text' && (
          <div class="as-table">
            {!building && <p class="empty">{whyNoForm(rules, tab === 'table' ? tab : 'form')}</p>}
            {building && tab === 'table' && <RosterTable building={building} />}
            {building && tab === 'mechanics' && <MechanicsPane building={building} onPrices={onPrices} />}
            {building && tab === 'missions' && <MissionPane building={building} />}
          </div>
        )}
      </div>
      {codePage && <EncodingChoice value={codePage} onChoose={recode} />}
      <div class="foot">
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
        <FilePicker class="plain" onPick={onPick}>
          Add a sheet…
        </FilePicker>
      </div>
    </section>
  );
}
