/** Brings a spreadsheet into a game, or starts a game from it. The designer says what each of its columns is. */

import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Document, Problem } from '../../../base/problems.ts';
import { counted } from '../../../report/text/numbers.ts';
import { guessSection } from '../../../ruleset/sheets/guess/guess.ts';
import { mayHeadNames } from '../../../ruleset/sheets/guess/words.ts';
import { NAME, type Section, SKIP } from '../../../ruleset/sheets/headings.ts';
import { ROWS_SEARCHED, SECTIONS } from '../../../ruleset/sheets/matching.ts';
import { nameOf, type Sheet } from '../../../ruleset/sheets/sheet.ts';
import type { Files } from '../../files.ts';
import type { Replacement } from '../../keeping/dropped.ts';
import type { Brought } from '../../matching/bring-in.ts';
import { Columns } from '../../matching/columns.tsx';
import type { Asked, Match, Plan } from '../../matching/plan.ts';
import { Preview, Rows } from '../../matching/rows.tsx';
import { afterPause, problemsOf, reader } from '../../threads.ts';
import { Dialog, Failure, Prose } from '../parts.tsx';
import { EncodingChoice } from './encoding-choice.tsx';

export interface Dropped {
  picked: File[];
  sheets: Document[];
  /** The encoding that they were read in, if any is not Unicode. */
  codePage?: string;
  /** They have the names of files that the game already uses. */
  replacement?: Replacement;
  /** The game that they would start, if none is open. */
  blank?: Files;
}

interface Props {
  dropped: Dropped;
  files: Files;
  onRecode: (codePage: string) => void;
  onReplace: (replacement: Replacement) => void;
  /** `what` is in words. `next` are the sheets that are still to be matched, if the designer wants another. */
  onBring: (brought: Brought, what: string, next?: Document[]) => void;
  onClose: () => void;
}

type Answers = Omit<Asked, 'files' | 'sheet'>;

const NO_ANSWERS: Answers = { columns: new Map(), rows: new Map(), rules: {} };

/** A workbook often starts with a cover, and gear is of no use without units. */
function likeliest(tables: Sheet[]): number {
  const isList = ({ rows }: Sheet): boolean =>
    rows.slice(0, ROWS_SEARCHED).some(({ cells }) => cells.length > 1 && cells.some(({ text }) => mayHeadNames(text)));
  const found = [tables.findIndex((each) => isList(each) && guessSection(each) === 'units'), tables.findIndex(isList)];
  return found.find((index) => index >= 0) ?? 0;
}

/** The last plan stays in view while the next is worked out, but only one that is `current` may be acted on. */
function usePlan(asked: Asked): { plan?: Plan; problems?: Problem[]; current: boolean } {
  const [answer, setAnswer] = useState<{ to?: Asked; plan?: Plan; problems?: Problem[] }>({});
  useEffect(
    () =>
      afterPause(0, (signal) =>
        reader.call('planSheet', asked, signal).then(
          (plan) => setAnswer({ to: asked, plan }),
          (error) => signal.aborted || setAnswer({ to: asked, problems: problemsOf(error) }),
        ),
      ),
    [asked],
  );
  return answer.to?.sheet === asked.sheet ? { ...answer, current: answer.to === asked } : { current: false };
}

export function SheetDialog({ dropped, files, onRecode, onReplace, onBring, onClose }: Props): JSX.Element {
  const { sheets, codePage, replacement, blank } = dropped;
  const tables = useMemo((): Sheet[] => sheets.map(({ text }) => JSON.parse(text)), [sheets]);
  const [chosen, choose] = useState(() => likeliest(tables));
  const [answers, setAnswers] = useState(NO_ANSWERS);
  const [confirmed, setConfirmed] = useState<string[]>([]);
  const body = useRef<HTMLDivElement>(null);
  const sheet = sheets[chosen];
  const { plan, problems, current } = usePlan(useMemo(() => ({ files, sheet, ...answers }), [files, sheet, answers]));
  const restart = (section?: Section): void => {
    setAnswers({ ...NO_ANSWERS, section });
    setConfirmed([]);
  };
  // An answer holds only for the very doubt that it was given to.
  const idOf = ({ key, target, doubt }: Match): string => JSON.stringify([key, target, doubt]);
  const isOpen = (match: Match): boolean => match.doubt !== undefined && !confirmed.includes(idOf(match));
  const match = ({ key }: Match, target: string): void =>
    setAnswers(({ columns, ...rest }) => {
      const others = [...columns].map(([other, old]) => [other, old === NAME && target === NAME ? SKIP : old] as const);
      return { ...rest, columns: new Map(others).set(key, target) };
    });
  const open = plan?.columns?.filter(isOpen).length ?? 0;
  const ready = current && open === 0 && plan?.result;
  const title = nameOf(tables[chosen]);
  const bring = (next?: Document[]): void => {
    if (ready) onBring(ready, `the ${plan.section} of ${title}`, next);
    else body.current?.querySelector('.doubtful, .failure')?.scrollIntoView({ block: 'center' });
  };
  const state =
    open > 0
      ? `Settle ${counted(open, 'doubtful column')} first.`
      : plan?.faults[0] && 'Mend the faults at the end of this list first.';
  const shown = plan?.columns?.map((each) => ({
    ...each,
    target: (!current && answers.columns.get(each.key)) || each.target,
  }));
  return (
    <Dialog
      title={replacement ? `The game has another ${tables[chosen].file}` : `What is in ${tables[chosen].file}?`}
      onClose={onClose}
    >
      <div class="matching" aria-busy={!current} ref={body}>
        <div class="line">
          {sheets.length > 1 && (
            <select
              aria-label="Sheet"
              value={chosen}
              onChange={({ currentTarget }) => {
                choose(currentTarget.selectedIndex);
                restart();
              }}
            >
              {tables.map((table, index) => (
                <option key={index} value={index}>
                  {nameOf(table)}
                </option>
              ))}
            </select>
          )}
          {plan && `Its ${counted(plan.rows.count, 'row')} ${plan.rows.count === 1 ? 'is' : 'are'}:`}
          {plan &&
            SECTIONS.map((section) => (
              <button
                key={section}
                type="button"
                aria-pressed={section === plan.section}
                onClick={() => restart(section)}
              >
                {section === 'units' ? 'Units' : 'Gear or weapons'}
              </button>
            ))}
        </div>
        {plan && shown ? (
          <Columns
            plan={{ ...plan, columns: shown }}
            isOpen={isOpen}
            onChoose={match}
            onConfirm={(each) => setConfirmed([...confirmed, idOf(each)])}
          />
        ) : (
          <Preview sheet={tables[chosen]} />
        )}
        {codePage && <EncodingChoice value={codePage} onChoose={onRecode} />}
        {plan && (
          <Rows
            plan={plan}
            onLeaveOut={(row, isLeft) => setAnswers({ ...answers, rows: new Map(answers.rows).set(row, isLeft) })}
            onRules={(rules) => setAnswers({ ...answers, rules: { ...answers.rules, ...rules } })}
          />
        )}
        {problems && <Failure problems={problems} />}
        {replacement && (
          <button type="button" class="card danger" onClick={() => onReplace(replacement)}>
            <b>Replace the old one instead</b>
            <span>
              <Prose text={replacement.loss ?? ''} />
            </span>
          </button>
        )}
        <div class="line last">
          <button type="button" class="primary" aria-disabled={!ready} onClick={() => bring()}>
            {blank ? 'Start the game' : `Add the ${plan?.section ?? 'rows'}`}
          </button>
          {sheets.length > 1 && (
            <button type="button" aria-disabled={!ready} onClick={() => bring(sheets.toSpliced(chosen, 1))}>
              Add these, then another sheet
            </button>
          )}
          <span role="status" class="quiet">
            {state ?? (replacement && 'Adding them keeps all that the game has.')}
          </span>
        </div>
      </div>
    </Dialog>
  );
}
