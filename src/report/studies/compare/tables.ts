/** The figures of a comparison, one to a row. */

import { groupBy } from '../../../base/maps.ts';
import { halfWidth } from '../../../stats/intervals.ts';
import type { Compared, CompareResult, VariantResult } from '../../../studies/compare/result.ts';
import { keyOf } from '../../../studies/metrics.ts';
import type { Exhibit } from '../../presentation.ts';
import type { Cell } from '../../tables/cells.ts';
import { estimateHeads, estimateNumbers, type Sheet } from '../../tables/sheet.ts';
import { left, type Table, withInterval } from '../../tables/table.ts';
import { capitalized, inFull, levelOf } from '../../text/numbers.ts';

const TERMINAL_ROWS = 40;

type Metric = CompareResult['metrics'][number];

export interface Row extends Compared {
  variant: VariantResult;
  kind: Metric;
  /** The first variant's. */
  before?: Compared;
}

export const wordsOf = ({ kind, of }: Pick<Row, 'kind' | 'of'>): string =>
  of === undefined ? kind.words : `${kind.words} of ${of}`;

/** It goes by the words, since a saved result has no other sign of it. */
export const isWinRate = ({ share, words }: Metric): boolean => share && words.startsWith('win rate');

export const axisOf = (kind: Metric) => ({
  title: capitalized(kind.words),
  format: kind.share ? '.4~%' : ',.6~f',
  reference: isWinRate(kind) ? 0.5 : 0,
});

export const figureOf = ({ estimate, kind }: Row): string => inFull(levelOf(estimate, kind.share));

export function rowsOf({ variants, metrics }: CompareResult): Row[] {
  const bases = new Map(variants[0].measures.map((measure) => [keyOf(measure), measure]));
  return metrics.flatMap((kind) =>
    variants.flatMap((variant) =>
      variant.measures.flatMap((measure) =>
        measure.metric === kind.name ? { ...measure, variant, kind, before: bases.get(keyOf(measure)) } : [],
      ),
    ),
  );
}

/** The rows of each measure, in the order of the variants. */
export const byMeasure = (rows: Row[]): Row[][] => groupBy(rows, keyOf);

/** For rows of one metric. */
export const headingOf = (rows: Row[]): string =>
  capitalized(byMeasure(rows).length > 1 ? rows[0].kind.words : wordsOf(rows[0]));

export function verdictOf({ change, real, kind, before }: Row): string {
  if (!change) return before ? '' : 'new';
  if (!real) return change.low === change.high ? 'the same' : 'no clear change';
  return (kind.gains ? ['lost', 'gained'] : ['down', 'up'])[Number(change.value > 0)];
}

function tableOfRows(rows: Row[], head: string, nameOf: (row: Row) => string): Table {
  const several = byMeasure(rows).length > 1;
  const kinds = new Set(rows.map(({ kind }) => kind));
  const byWidth = rows.toSorted((a, b) => halfWidth(a.estimate) - halfWidth(b.estimate));
  const roughest = new Map(byWidth.map(({ kind, estimate }) => [kind, [estimate]]));
  const cells = rows.map((row): Cell[] => {
    const { estimate, change, kind } = row;
    const measure = kinds.size > 1 ? capitalized(wordsOf(row)) : (row.of ?? '');
    return [
      several ? measure : '',
      nameOf(row),
      row.variant.variant ?? '',
      { unit: 'level', estimate, share: kind.share, peers: roughest.get(kind) },
      change ? { unit: 'change', estimate: change, share: kind.share } : '',
      verdictOf(row),
    ];
  });
  const value = kinds.size > 1 ? 'Value' : headingOf(rows);
  const moved = rows[0].variant.at && rows[0].variant.variant === undefined ? 'Change from the first' : 'Change';
  const names = [kinds.size > 1 ? 'Measure' : 'Of', head, 'Variant'].map(left);
  const columns = [...names, withInterval(value), withInterval(moved, 'Its interval'), left('Verdict')];
  return { columns, rows: cells };
}

export const noteOnChanges = (rows: Row[], first: string): string =>
  `Changes are from “${first}”${rows.some(({ kind }) => kind.share) ? '. A change in a percentage is in percentage points' : ''}.`;

/** In full, and a share as a fraction of 1. */
function sheetOfRows(rows: Row[], sweeps: CompareResult['sweeps']): Sheet {
  const varied = rows.some(({ variant }) => variant.variant !== undefined || !variant.at);
  const places = [...(varied ? ['Variant'] : []), ...sweeps.map(({ name }) => name)];
  return {
    heads: ['Measure', 'Of', ...places, ...estimateHeads('Value'), ...estimateHeads('Change'), 'Verdict'],
    rows: rows.map((row) => [
      row.metric,
      row.of,
      ...(varied ? [row.variant.variant ?? row.variant.name] : []),
      ...(row.variant.at ?? []),
      ...estimateNumbers(row.estimate),
      ...estimateNumbers(row.change),
      verdictOf(row),
    ]),
  };
}

/** `head` is that of the column that names each row's variant. */
export function exhibitOfRows(
  rows: Row[],
  head = 'Variant',
  sweeps: CompareResult['sweeps'] = [],
  nameOf = (row: Row): string => row.variant.name,
): Exhibit {
  return { ...tableOfRows(rows, head, nameOf), sheet: sheetOfRows(rows, sweeps), terminalRows: TERMINAL_ROWS };
}
