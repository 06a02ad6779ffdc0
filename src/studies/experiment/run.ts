/** Several studies, run together into one report. */

import { InputError, prefixed, problemsOf } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import type { Summary } from '../balance/result.ts';
import type { StudyResult } from '../catalogue.ts';
import type { CompareResult } from '../compare/result.ts';
import { type Header, headerOf, labelled } from '../study.ts';
import { twoAtATime } from '../two-at-a-time.ts';
import { type Expectation, type Judge, type Verdict, worstOf } from './expectations.ts';

export type SectionResult = StudyResult | CompareResult;

interface ReportSection {
  title?: string;
  /** The author's own words, in Markdown. */
  notes?: string;
  result: SectionResult;
  expectations?: Expectation[];
}

export interface Report extends Header<'run' | 'report'> {
  name: string;
  notes?: string;
  /** How many battles were simulated in all. */
  totals: { duels: number; skirmishes: number };
  /** The worst of its expectations, if it has any. */
  verdict?: Verdict;
  studies: ReportSection[];
  /** Only in a balance report. */
  summary?: Summary;
  /** Only in a balance report that was given no trials or precision: how many times the usual battles it has. */
  effort?: number;
}

export interface Prepared extends Pick<ReportSection, 'title' | 'notes'> {
  /** Called before any study is run, to refuse one that would take too long. */
  checkDuration?: (engine: Engine) => Promise<void>;
  run: (engine: Engine) => Promise<SectionResult>;
  judges?: Judge[];
}

export async function runStudies(
  engine: Engine,
  kind: Report['study'],
  ruleset: Ruleset,
  { name, notes }: Pick<Report, 'name' | 'notes'>,
  prepared: Prepared[],
  warnings: string[] = [],
): Promise<Report> {
  const engineFor = (index: number, given: Engine): Engine => labelled(given, `${index + 1}/${prepared.length}`);
  for (const [index, { checkDuration }] of prepared.entries()) await checkDuration?.(engineFor(index, engine));
  const works = prepared.map(
    ({ run, judges, title, notes: own }, index) =>
      async (given: Engine): Promise<ReportSection> => {
        given.signal?.throwIfAborted();
        const result = await run(engineFor(index, given)).catch((error: unknown) => {
          throw kind === 'run' ? new InputError(problemsOf(error).map(prefixed(`In study ${index + 1}`))) : error;
        });
        return { title, notes: own, result, expectations: judges?.map((judge) => judge(result)) };
      },
  );
  const studies: ReportSection[] = [];
  // An experiment's studies may each have other rules, and may find each other's results in the cache.
  if (kind === 'run') for (const work of works) studies.push(await work(engine));
  else studies.push(...(await twoAtATime(engine, works)));
  const totals = { duels: 0, skirmishes: 0 };
  for (const { result } of studies) {
    const played = result.study === 'compare' ? result.of : result.study;
    if ('trials' in result) totals[played === 'duel' ? 'duels' : 'skirmishes'] += result.trials;
  }
  const verdicts = studies.flatMap(({ expectations = [] }) => expectations.map(({ verdict }) => verdict));
  return {
    ...headerOf(kind, ruleset, [...warnings, ...studies.flatMap(({ result }) => result.warnings)]),
    name,
    notes,
    totals,
    verdict: verdicts.length > 0 ? worstOf(verdicts) : undefined,
    studies,
  };
}
