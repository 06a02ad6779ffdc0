/** What all comparisons say of themselves. Variants and sweeps are each shown in a way of their own. */
import { nameKey } from '../../../base/names.ts';
import type { CompareResult } from '../../../studies/compare/result.ts';
import type { Played } from '../../../studies/options.ts';
import type { Draft, Exhibit, Maybe } from '../../presentation.ts';
import { left } from '../../tables/table.ts';
import { counted, plain } from '../../text/numbers.ts';
import { fieldInWords, howPlayed, listOf, rulesUsed, sentences } from '../../text/phrases.ts';
import { presentSweep } from './sweep.ts';
import { presentVariants } from './variants.ts';

/** Below this, sharing the dice is not worth a mention. */
const WORTHWHILE_SAVING = 1.5;
const AS_SWEPT = 'as swept';

function subjectOf({ of, options }: CompareResult): string {
  const { a, b = 'the field', rule, self, target, unit, force, roll } = options as Record<string, string | undefined>;
  if (a) return `${of}: ${a} (A) against ${b} (B)`;
  if (of === 'curve' && options.against) return `${of}: against ${listOf(options.against as string[])}`;
  if (rule) return `${of}: ${rule}, by ${self}${target ? ` at ${target}` : ''}`;
  return (unit ?? force ?? roll) ? `${of}: ${unit ?? force ?? roll}` : of;
}

function methodOf(result: CompareResult): string {
  const { of, tactics, field, trials, comparisons, saving = 0, sweeps, variants } = result;
  const swept = sweeps.length > 0;
  const varies = (option: string): boolean =>
    variants.some(({ changes }) => changes.some((change) => nameKey(change.split('=')[0]) === option));
  const isSwept = (option: string): boolean => sweeps.some(({ name }) => nameKey(name) === option);
  const unless = <T>(option: string, value: T, instead: unknown = AS_SWEPT): T =>
    isSwept(option) ? (instead as T) : value;
  const shown = {
    ...result,
    seed: unless('seed', result.seed),
    scenario: unless('scenario', result.scenario),
    missions: isSwept('scenario') ? undefined : result.missions,
    roles: isSwept('scenario') ? undefined : result.roles,
    taken: unless('scenario', result.taken, ''),
    tactics: unless('tactics', tactics, { a: AS_SWEPT, b: AS_SWEPT }),
  };
  const shared = trials > 0 && !varies('seed');
  return sentences(
    field && !isSwept('field') && fieldInWords(field),
    tactics
      ? howPlayed(shown as CompareResult & Played, of === 'duel' ? 'duel' : 'skirmish')
      : `Exact. ${rulesUsed(result.ruleset)}`,
    (!swept || variants[0].variant !== undefined) && 'Each variant is played in that way, but for its own changes.',
    shared && `Every ${swept ? 'point' : 'variant'} has the same dice, and the range of a change is paired.`,
    shared &&
      saving >= WORTHWHILE_SAVING &&
      `On separate dice, changes this sure would take about ${plain(saving)} times the trials.`,
    comparisons > 1 && `A change is called real only if it stands out among the ${counted(comparisons, 'comparison')}.`,
  );
}

function changesExhibit({ variants, sweeps }: CompareResult): Maybe<Exhibit> {
  const own = variants.map(({ name, variant = name, changes }): [string, string] => [
    variant,
    changes.slice(0, changes.length - sweeps.length).join('; '),
  ]);
  const rows = [...new Map(own)].filter(([, changes]) => changes !== '');
  const named = rows.some(([name, changes]) => name !== changes);
  return named && { columns: [left('Variant'), left('What it changes')], rows };
}

export function presentCompare(result: CompareResult): Draft {
  const swept = listOf(result.sweeps.map(({ name }) => name));
  const { findings, exhibits } = swept ? presentSweep(result) : presentVariants(result);
  return {
    title: swept ? `Sweep of ${swept}, by ${subjectOf(result)}` : `Comparison by ${subjectOf(result)}`,
    findings,
    exhibits: [changesExhibit(result), ...exhibits],
    method: methodOf(result),
  };
}
