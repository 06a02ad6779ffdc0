/** What an experiment expects of a result, as in `wins between 45% and 55%`, and whether it holds. */
import { nameKey, suggestion } from '../../base/names.ts';
import { quote, refuse, type Source, wholeOf } from '../../base/problems.ts';
import { type Estimate, widenedAmong } from '../../stats/intervals.ts';
import type { StudyResult } from '../catalogue.ts';
import type { Plan } from '../compare/plan.ts';
import { baseOf } from '../compare/points.ts';
import type { Compared, CompareResult, VariantResult } from '../compare/result.ts';
import { isMeasured, type Measure, readAmount, readMeasure, subjectsOf } from '../measure.ts';
import { readingsOf } from '../metrics.ts';
import type { Ready } from '../setup.ts';

/** `unclear` is too close to call. */
export type Verdict = 'met' | 'failed' | 'unclear';

export interface Check {
  of?: string;
  variant?: string;
  /** Null if it could not be found. */
  estimate: Estimate | null;
  verdict: Verdict;
}

export interface Expectation {
  /** As it was written. */
  expected: string;
  verdict: Verdict;
  /** Whether its figures are shares, and whether they are changes from the first variant. */
  share: boolean;
  change: boolean;
  checks: Check[];
}

type Bounds = [least: number, most: number];

export type Judge = (result: StudyResult | CompareResult) => Expectation;

const FORM = /^(\s*change\s+in\s+)?(.+)\s(between|at least|at most|above|below|over|under)\s+([-−–+.\d].*?)\s*$/is;
const USAGE =
  'Write a measure and its bounds, as in `wins between 45% and 55%`, `draws below 5%` or `rounds at least 4`.';
/** An exact answer that is this near a bound is on it. */
const ROUNDING = 1e-9;

function readBounds(word: string, rest: string, { metric }: Measure, source: Source): Bounds {
  const amounts = rest.split(/\s+and\s+/i).map((text) => readAmount(text, metric, wholeOf(source)));
  const [first, second] = amounts;
  if (amounts.length !== (word === 'between' ? 2 : 1)) refuse(USAGE, source);
  if (second < first) refuse('Put the lower bound first.', source);
  if (word === 'between') return [first - ROUNDING, second + ROUNDING];
  if (word === 'at least') return [first - ROUNDING, Infinity];
  if (word === 'at most') return [-Infinity, first + ROUNDING];
  return word === 'above' || word === 'over' ? [first + ROUNDING, Infinity] : [-Infinity, first - ROUNDING];
}

/** To meet it, the 95% interval must lie inside. To fail, it must lie outside, once widened for the number of checks. */
function verdictOn(estimate: Estimate | null, [least, most]: Bounds, checks: number): Verdict {
  if (!estimate) return 'unclear';
  if (estimate.low >= least && estimate.high <= most) return 'met';
  const { low, high } = widenedAmong(estimate, checks);
  return high < least || low > most ? 'failed' : 'unclear';
}

export const worstOf = (verdicts: Verdict[]): Verdict =>
  (['failed', 'unclear'] as const).find((verdict) => verdicts.includes(verdict)) ?? 'met';

const isNamed = (point: { name?: string; variant?: string }, name: string): boolean =>
  point.name === name || point.variant === name;

/** `wins in cheap shields` is about one variant. A name may itself hold an `in`, so the variants' names are tried first. */
function variantIn(text: string, plan: Plan, source: Source): [measure: string, variant?: string] {
  const splits = [...text.matchAll(/\s+in\s+/gi)].map(({ 0: gap, index }) => [
    text.slice(0, index),
    text.slice(index + gap.length),
  ]);
  const names = [...new Set(plan.points.flatMap(({ name, variant }) => [variant ?? [], name].flat()))];
  for (const [measure, written] of splits) {
    const variant = names.find((name) => nameKey(name) === nameKey(written));
    if (variant !== undefined) return [measure, variant];
  }
  if (splits.length === 0 || /\sof\s/i.test(splits[0][0])) return [text];
  refuse(`${quote(splits[0][1])} is not one of the variants. ${suggestion(splits[0][1], names)}`, source);
}

/** It holds for every subject and every variant, unless it names one. */
export function readExpectation(source: Source, study: Ready | Plan): Judge {
  const [, change = '', written, word, rest] = FORM.exec(source.text) ?? refuse(USAGE, source);
  const [plan, versions] = 'points' in study ? [study, study.versions] : [undefined, [study]];
  if (change && !plan) refuse('There is a change only if the study has `variants` or a `sweep`.', source);
  const named = written.replace(/\s+(is|are)\s*$/i, '');
  const [text, variant] = plan ? variantIn(named, plan, source) : [named];
  const measure = readMeasure({ source, start: change.length, end: change.length + text.length }, versions);
  const { metric } = measure;
  if (plan && !plan.measures.some((each) => isMeasured(each, { metric: metric.name, of: measure.of })))
    refuse(`${quote(text.trim())} is not among the figures compared. List it under \`measure\`.`, source);
  if (change && plan?.points.some((point) => isNamed(point, variant ?? '') && baseOf(plan.points, point) === point))
    refuse('The others are measured from this one, so it has no change.', source);
  const bounds = readBounds(word.toLowerCase(), rest, measure, source);
  const subjectsIn = (version: number): (string | undefined)[] =>
    measure.of === undefined ? (subjectsOf(versions[version], metric) ?? [undefined]) : [measure.of];
  return (result) => {
    const groups: (Partial<VariantResult> & { measures: Compared[] })[] =
      result.study === 'compare'
        ? result.variants
        : [{ measures: readingsOf(versions[0].study.metrics ?? [], result) }];
    const named = versions.map((_, version) => subjectsIn(version));
    const found = groups.flatMap((group, index) => {
      const { name, measures } = group;
      if ((change && baseOf(groups, group) === group) || (variant !== undefined && !isNamed(group, variant))) return [];
      // The variants take turns, at each value of any sweep.
      const subjects = named[index % named.length].filter((of) => !change || named[0].includes(of));
      return subjects.map((of) => {
        const reading = measures.find((each) => each.metric === metric.name && each.of === of);
        return { of, variant: name, estimate: (change ? reading?.change : reading?.estimate) ?? null };
      });
    });
    const checks = found.map((each) => ({ ...each, verdict: verdictOn(each.estimate, bounds, found.length) }));
    const verdict = checks.length === 0 ? 'unclear' : worstOf(checks.map((each) => each.verdict));
    return { expected: source.text.trim(), verdict, share: metric.share ?? false, change: change !== '', checks };
  };
}
