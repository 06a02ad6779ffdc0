import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Problem } from '../../../base/problems.ts';
import { capitalized } from '../../../report/text/numbers.ts';
import { download } from '../../keeping/download.ts';
import { BACKUP } from '../../keeping/opening.ts';
import { isEntry, questionOf, VIEWS } from '../../studies/questions.ts';
import type { Run } from '../../studies/use-study.ts';
import { problemsOf, reader, renderer } from '../../threads.ts';
import { useOpenGame } from '../page.ts';
import { Dialog, Failure } from '../parts.tsx';

/** Their Markdown is whole in one file. */
const WITHOUT_CHARTS = ['handout', 'changes'];

export function DownloadDialog({ run, onClose }: { run: Run; onClose: () => void }): JSX.Element {
  const { work } = useOpenGame();
  const { files, values, view, opened } = work;
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const [problems, setProblems] = useState<Problem[]>([]);
  const result = run.state === 'done' ? run.outcome?.result : undefined;
  const open = VIEWS.filter((each) => opened.includes(each.name) && isEntry(questionOf(each, values)));
  const questions = open.filter(({ name }) => !leftOut.includes(name)).map((each) => questionOf(each, values));

  const offer = (words: string, ending: string, make?: () => Promise<string | Uint8Array> | string): JSX.Element => {
    const save = async (): Promise<void> => {
      try {
        if (make) download(work, ending, await make());
        setProblems([]);
      } catch (error) {
        setProblems(problemsOf(error));
      }
    };
    return (
      <button type="button" disabled={!make} onClick={save}>
        {words}
      </button>
    );
  };
  const written = (format: 'html' | 'md' | 'csv') =>
    result ? () => renderer.call('write', { result, format }) : undefined;
  const toggle = (name: string): void =>
    setLeftOut(leftOut.includes(name) ? leftOut.filter((other) => other !== name) : [...leftOut, name]);

  return (
    <Dialog title="Download" onClose={onClose}>
      <h3>{capitalized(view)}</h3>
      <p class="quiet">
        {result
          ? 'Its result as a page that needs no network, or as numbers.'
          : 'Its result can be had once it has finished.'}
      </p>
      <div class="buttons">
        {offer('Report (.html)', `-${view}.html`, written('html'))}
        {WITHOUT_CHARTS.includes(view) && offer('Text (.md)', `-${view}.md`, written('md'))}
        {offer('Tables (.csv)', `-${view}.csv`, written('csv'))}
        {offer('Data (.json)', `-${view}.json`, result ? () => `${result}\n` : undefined)}
      </div>
      <h3>The rules</h3>
      <p class="quiet">
        With your edits. A game that is in several files comes as one, with only what it reads of each sheet.
      </p>
      <div class="buttons">{offer('Rule file (.yaml)', '.yaml', () => reader.call('packRules', files))}</div>
      <h3>The open studies, as an experiment</h3>
      <p class="quiet">
        It comes with your rules, and any log that a study reads. Unzip it, and{' '}
        <code>steelyard run experiment.yaml</code> gives these same results.
      </p>
      <div class="checks">
        {open.map(({ name }) => (
          <label key={name}>
            <input type="checkbox" checked={!leftOut.includes(name)} onChange={() => toggle(name)} />{' '}
            {capitalized(name)}
          </label>
        ))}
      </div>
      <div class="buttons">
        {offer('Experiment (.zip)', '-experiment.zip', () => reader.call('packExperiment', { files, questions }))}
      </div>
      <h3>A backup, for yourself</h3>
      <p class="quiet">
        The game’s files as they are, with their notes, and the forms. To restore it, drop it on this page.
      </p>
      <div class="buttons">{offer('Backup (.steelyard)', BACKUP, () => reader.call('packBackup', work))}</div>
      {problems.length > 0 && <Failure problems={problems} />}
    </Dialog>
  );
}
