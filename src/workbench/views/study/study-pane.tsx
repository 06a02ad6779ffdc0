/** The open study: its figures, its form and its report. */

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { withCommas } from '../../../base/limits.ts';
import { capitalized, counted } from '../../../report/text/numbers.ts';
import { withBundled, withoutBundled } from '../../bundled.ts';
import { withPrices } from '../../edits/edits.ts';
import { withNumbers } from '../../edits/fitted-numbers.ts';
import { withFormula } from '../../edits/formula.ts';
import { questionOf, VIEWS, viewNamed } from '../../studies/questions.ts';
import { aboutFormula, aboutNumbers, aboutPin, aboutPoints, aboutPrices } from '../../studies/remarks.ts';
import type { Run } from '../../studies/use-study.ts';
import type { Outcome } from '../../threads/study.ts';
import type { Rules } from '../../use-rules.ts';
import { trying } from '../notice.tsx';
import { useOpenGame } from '../page.ts';
import { Failure, Prose, Tabs } from '../parts.tsx';
import { Form } from './form.tsx';
import { Report } from './report.tsx';
import { Scores } from './scores.tsx';

interface Props {
  rules: Rules;
  run: Run;
  onStop: () => void;
  onAgain: () => void;
}

function statusOf({ state, current, outcome, progress }: Run): string {
  const battles = current && outcome?.trials ? counted(outcome.trials, 'battle') : undefined;
  if (state === 'failed') return 'Not run';
  if (state === 'done') return battles ? `Done: ${battles}` : 'Done';
  if (state === 'stopped') return battles ? `Stopped, with a rough estimate from ${battles}` : 'Stopped';
  const playing = progress && `${progress.label}: ${withCommas(progress.done)} of ${withCommas(progress.total)}`;
  return (
    [battles && `Rough estimate from ${battles}`, playing && capitalized(playing)].filter(Boolean).join(' · ') ||
    'Working…'
  );
}

export function StudyPane({ rules, run, onStop, onAgain }: Props): JSX.Element {
  const { work, store, notify } = useOpenGame();
  const view = viewNamed(work.view);
  const { state, outcome, current, progress } = run;
  /** A pin's figures are kept across reloads. Its whole report is too large for that. */
  const [pinnedReports, setPinnedReports] = useState(new Map<string, Outcome | undefined>());
  const [lookingBack, lookBack] = useState(false);
  const pin = work.pins[view.name];
  const pinned = pin && pinnedReports.get(view.name);
  const finished = state === 'done';
  const { options } = questionOf(view, work.values);
  const pinOptions = pin && work.pinnedWith?.[view.name];
  const remarks = [outcome?.points && aboutPoints(outcome.points), pinOptions && aboutPin(pinOptions, options)];

  const show = (name: string): void => {
    lookBack(false);
    store.note(({ opened }) => ({ view: name, opened: [...new Set([...opened, name])] }));
  };
  const setPin = (kept?: Outcome): void => {
    lookBack(false);
    setPinnedReports(new Map(pinnedReports).set(view.name, kept));
    store.edit(({ pins: { [view.name]: _, ...others }, pinnedWith }) => ({
      pins: kept ? { ...others, [view.name]: kept.scores } : others,
      pinnedWith: { ...pinnedWith, [view.name]: options },
    }));
  };
  const applyPrices = (): Promise<void> =>
    trying(notify, () => {
      if (outcome?.costing && rules.ruleset) {
        const files = withFormula(withBundled(work.files), rules.ruleset, outcome.costing);
        notify({ text: aboutFormula(outcome.costing), undo: store.revise(withoutBundled(files), 'the formula') });
      }
      if (!outcome?.priced || !rules.ruleset) return;
      const { prices, budget } = outcome.priced;
      const files = withPrices(withBundled(work.files), rules.ruleset, prices, budget);
      const undo = store.revise(withoutBundled(files), 'the suggested prices');
      notify({ text: aboutPrices(prices, budget), undo });
    });
  const applyNumbers = (): Promise<void> =>
    trying(notify, () => {
      if (!outcome?.fitted || !rules.ruleset) return;
      const files = withNumbers(withBundled(work.files), rules.ruleset, outcome.fitted.set);
      const undo = store.revise(withoutBundled(files), 'the suggested numbers');
      notify({ text: aboutNumbers(outcome.fitted.numbers), undo });
    });

  return (
    <section class="study-pane" aria-label="Studies">
      <Tabs
        label="Study"
        panel="study"
        class="studies"
        chosen={view.name}
        onChoose={show}
        tabs={VIEWS.map(({ name }) => [name, capitalized(name)])}
      />
      <div id="study" role="tabpanel" key={view.name} data-state={state}>
        <h1>{capitalized(view.summary).replace(/(\? .*)/, '$1.')}</h1>
        <div class="running">
          <p>{statusOf(run)}</p>
          <span class="unseen" role="status">
            {state === 'running' ? '' : statusOf(run)}
          </span>
          {(outcome?.priced || outcome?.fitted || outcome?.costing) && (
            <button
              type="button"
              class="primary"
              disabled={!finished || !rules.ruleset || rules.files !== work.files}
              onClick={outcome.fitted ? applyNumbers : applyPrices}
            >
              {outcome.fitted
                ? 'Apply suggested numbers'
                : outcome.costing
                  ? 'Apply the formula'
                  : 'Apply suggested prices'}
            </button>
          )}
          {(state === 'running' || state === 'stopped') && (
            <button type="button" onClick={state === 'running' ? onStop : onAgain}>
              {state === 'running' ? 'Stop' : 'Run again'}
            </button>
          )}
          {pinned && (
            <button type="button" aria-pressed={lookingBack} onClick={() => lookBack(!lookingBack)}>
              Pinned report
            </button>
          )}
          <button type="button" disabled={!pin && !finished} onClick={() => setPin(pin ? undefined : outcome)}>
            {pin ? 'Unpin' : 'Pin result'}
          </button>
          {state === 'running' && (
            <progress aria-label="Progress" {...(progress?.total ? { value: progress.done / progress.total } : {})} />
          )}
        </div>
        <div class="headline">
          <Scores scores={outcome?.scores ?? []} pin={pin} stale={!current} rough={!finished} />
          {state === 'failed' && (
            <Failure
              problems={run.problems}
              title={rules.problems.length > 0 ? 'The rules need mending first' : 'This study can’t run yet'}
            />
          )}
        </div>
        {remarks.some(Boolean) && (
          <p class={current ? 'remarks quiet' : 'remarks quiet stale'}>
            <Prose text={remarks.filter(Boolean).join(' ')} />
          </p>
        )}
        <Form view={view} ruleset={rules.ruleset} />
        {lookingBack && pinned ? (
          <Report outcome={pinned} current state="done" label="The pinned result, from before your changes" />
        ) : (
          <Report outcome={outcome} current={current} state={state} />
        )}
      </div>
    </section>
  );
}
