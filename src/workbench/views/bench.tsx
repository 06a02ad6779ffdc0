/** An open game: its rules on one side, and a study on the other. A phone shows one at a time. */

import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { inFull, levelOf } from '../../report/text/numbers.ts';
import { isUnbuilt } from '../edits/mechanics/mechanics.ts';
import { questionOf, viewNamed } from '../studies/questions.ts';
import { type Run, useStudy } from '../studies/use-study.ts';
import { useRules } from '../use-rules.ts';
import { DownloadDialog } from './files/download-dialog.tsx';
import { Keeping } from './files/keeping.tsx';
import { SaveButton } from './files/save-button.tsx';
import { ShareDialog } from './files/share-dialog.tsx';
import { useOpenGame } from './page.ts';
import { Brand, Tabs } from './parts.tsx';
import { RulesPane } from './rules-pane.tsx';
import { FirstSteps } from './study/first-steps.tsx';
import { StudyPane } from './study/study-pane.tsx';

/** What the study says, for when it is out of sight. */
function summaryOf({ state, current, outcome }: Run): string {
  const [first] = outcome?.scores ?? [];
  if (state === 'failed') return 'Something needs mending';
  if (!current) return state === 'stopped' ? 'Stopped' : 'Working…';
  return first ? `${first.label}: ${inFull(levelOf(first.estimate, first.share))}` : 'Ready';
}

export function Bench({ onLeave }: { onLeave: () => void }): JSX.Element {
  const { work, store, local } = useOpenGame();
  const [side, setSide] = useState('study');
  const [dialog, setDialog] = useState<'share' | 'download' | undefined>(undefined);
  const rules = useRules(work, ({ name, startingValues }) =>
    store.note(({ values }) => ({ name, values: { ...startingValues, ...values } })),
  );
  const view = viewNamed(work.view);
  // A game that has just been opened has nothing to ask until it has been read.
  const asking = rules.files !== undefined || Object.keys(work.values).length > 0;
  const [run, stop, again] = useStudy(view.name, work.files, asking ? questionOf(view, work.values) : undefined);
  const [tab, setTab] = useState('text');
  const edit = (way: string): void => {
    setTab(way);
    setSide('rules');
  };
  const unbuilt = useMemo(() => rules.lastGood !== undefined && isUnbuilt(rules.lastGood), [rules.lastGood]);
  const [guided, setGuided] = useState(true);
  // Only a game that opens so: one that is being typed must stay in view.
  useEffect(() => void (unbuilt && edit('mechanics')), [rules.files === undefined]);
  const showPrices = (): void => {
    store.note(({ opened }) => ({ view: 'price', opened: [...new Set([...opened, 'price'])] }));
    setSide('study');
  };
  const close = (): void => setDialog(undefined);
  return (
    <div class={`bench showing-${side}`}>
      <header class="top">
        <Brand />
        <button type="button" class="game" onClick={onLeave} title="Choose another game">
          <span>Games /</span> {work.name}
        </button>
        <Keeping />
        {local && <SaveButton local={local} />}
        <button type="button" onClick={() => setDialog('share')}>
          Share
        </button>
        <button type="button" onClick={() => setDialog('download')}>
          Download
        </button>
      </header>
      <main id="sides">
        <RulesPane rules={rules} tab={tab} onTab={setTab} onPrices={showPrices} />
        {unbuilt && guided && rules.lastGood ? (
          <FirstSteps ruleset={rules.lastGood} onGo={edit} onSkip={() => setGuided(false)} />
        ) : (
          <StudyPane rules={rules} run={run} onStop={stop} onAgain={again} />
        )}
      </main>
      <Tabs
        label="Side of the workbench"
        panel="sides"
        class="sides"
        chosen={side}
        onChoose={setSide}
        tabs={[
          ['rules', 'Edit the game'],
          ['study', side === 'study' || unbuilt ? 'Studies' : summaryOf(run)],
        ]}
      />
      {dialog === 'share' && <ShareDialog onClose={close} />}
      {dialog === 'download' && <DownloadDialog run={run} onClose={close} />}
    </div>
  );
}
