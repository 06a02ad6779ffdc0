/** A sweep as curves, or two as heat maps, and the value that reaches a target. */

import { groupBy } from '../../../base/maps.ts';
import { type Estimate, exactly } from '../../../stats/intervals.ts';
import type { CompareResult, Solution } from '../../../studies/compare/result.ts';
import { dotChart, dotRow } from '../../charts/dots.ts';
import { sweepMap } from '../../charts/grids.ts';
import { type Line, type SweepAxes, sweepSpec } from '../../charts/sweep.ts';
import { SERIES_COLOURS, WIDTHS } from '../../charts/theme.ts';
import type { Body, Chart, Exhibit } from '../../presentation.ts';
import { left, right } from '../../tables/table.ts';
import { capitalized, changeInWords, inFull, levelOf, plain, rateInBrief } from '../../text/numbers.ts';
import { listOf, sentences } from '../../text/phrases.ts';
import {
  axisOf,
  byMeasure,
  exhibitOfRows,
  figureOf,
  headingOf,
  isWinRate,
  type Row,
  rowsOf,
  wordsOf,
} from './tables.ts';

type Sweep = CompareResult['sweeps'][number];

const SHAPES = ['circle', 'square', 'triangle-up', 'diamond', 'triangle-down', 'cross'];
const MOST = { findings: 6, panels: 16, terminalColumns: 14 };

const placeOf = ({ variant }: Row, axis = 0): number | string => variant.at?.[axis] ?? '';
const tipOf = (row: Row): string => `${row.variant.name}: ${wordsOf(row)} ${figureOf(row)}`;

const extremesOf = (rows: Row[]): Row[] =>
  [1, -1].map((sign) =>
    rows.reduce((best, row) => (sign * row.estimate.value < sign * best.estimate.value ? row : best)),
  );

function reachOf(rows: Row[]): number {
  const [lowest, highest] = extremesOf(rows);
  return highest.estimate.value - lowest.estimate.value;
}

const movingMost = (measures: Row[][]): Row[][] => measures.toSorted((a, b) => reachOf(b) - reachOf(a));

function courseOf(rows: Row[], { sweeps }: CompareResult): string {
  const [first, last] = [rows[0], rows[rows.length - 1]];
  const [lowest, highest] = extremesOf(rows);
  const subject = `The ${wordsOf(first)}`;
  if (rows.length === 1) return `${subject} could be found only at ${first.variant.name}: ${figureOf(first)}.`;
  if (rows.every(({ real }) => !real) && last.change)
    return `${subject} shows no ${last.change.low === last.change.high ? '' : 'clear '}change anywhere in the sweep. It is ${figureOf(first)} at ${first.variant.name}.`;
  const at = (row: Row): string => `${figureOf(row)} at ${row.variant.name}`;
  if (sweeps.length === 1 && typeof placeOf(first) !== 'number' && rows.length <= MOST.findings)
    return `${subject} is ${listOf(rows.map(at))}.`;
  const ends = [lowest, highest].every((row) =>
    [first, last].some(({ estimate: { low, high } }) => row.estimate.low <= high && low <= row.estimate.high),
  );
  if (sweeps.length > 1 || typeof placeOf(first) !== 'number' || !ends || !last.real || !last.change)
    return `${subject} runs from ${at(lowest)} to ${at(highest)}.`;
  return `${subject} ${last.change.value > 0 ? 'rises' : 'falls'} from ${at(first)} to ${at(last)}: a change of ${changeInWords(last.change, last.kind.share)}.`;
}

function solutionOf(solution: Solution, rows: Row[], { name }: Sweep, target: string): string {
  const { value, estimate, reached, before: low, after: high } = solution;
  const subject = `The ${wordsOf(rows[0])}`;
  const rowAt = (end: number | null): Row => rows.find((row) => placeOf(row) === end) as Row;
  const at = (end: number | null): string => `${figureOf(rowAt(end))} at ${end}`;
  if (!reached)
    return `${subject} passes ${target} between ${name}=${low} and ${high}, going from ${at(low)} to ${at(high)}. The nearest is ${value}. If values between them make sense, write the sweep with one more decimal place.`;
  const within = rows
    .map((row) => placeOf(row) as number)
    .filter((each) => each > (low ?? -Infinity) && each < (high ?? Infinity));
  const stretch =
    within.length > 1
      ? ` The values tried from ${within[0]} to ${within[within.length - 1]} can't be told from that.`
      : '';
  const misses = [low, high].filter((end) => end !== null);
  const missed =
    misses.length > 0 ? ` ${misses.map((end) => `At ${end} it is ${figureOf(rowAt(end))}`).join('. ')}.` : '';
  return `${subject} is ${estimate.low === estimate.high ? '' : 'about '}${target} at ${name}=${value}, where it measured ${inFull(levelOf(estimate, rows[0].kind.share))}.${stretch}${missed}`;
}

/** A measure's rows under each variant, the baseline first. */
const byVariant = (rows: Row[]): Row[][] => groupBy(rows, ({ variant }) => variant.variant ?? '');

function solutionsOf({ solve, sweeps }: CompareResult, rows: Row[]): string[] {
  if (!solve) return [];
  const { kind, variant } = rows[0];
  const target = kind.share ? `${plain(100 * solve.target)}%` : levelOf(exactly(solve.target), false).value;
  const lead = variant.variant === undefined ? '' : `${capitalized(variant.variant)}. `;
  const solutions = solve.solutions.filter((solution) => solution.variant === variant.variant);
  if (solutions.length > 0) return solutions.map((solution) => lead + solutionOf(solution, rows, sweeps[0], target));
  const [lowest, highest] = extremesOf(rows);
  if (rows.length > 1 && lowest.estimate.value === highest.estimate.value && /cost$/i.test(sweeps[0].name))
    return [
      `${lead}The ${wordsOf(lowest)} is ${figureOf(lowest)} at every value of ${sweeps[0].name}. A cost doesn't change a battle between these forces: sweep a count or a stat instead.`,
    ];
  const nearest = lowest.estimate.value > solve.target ? lowest : highest;
  return [
    `${lead}The ${wordsOf(nearest)} never reaches ${target} in this sweep. The nearest is ${figureOf(nearest)}, at ${sweeps[0].name}=${placeOf(nearest)}. Try a wider one.`,
  ];
}

/** Where along a sweep a variant is above the baseline, and where below. */
function gapOf(rows: Row[], { name }: Sweep): string {
  const moved = (sign: number, word: string): string[] => {
    const own = rows.filter(({ real, change }) => real && Math.sign(change?.value ?? 0) === sign);
    if (own.length === 0) return [];
    const [most] = own.toSorted((a, b) => sign * ((b.change?.value ?? 0) - (a.change?.value ?? 0)));
    const where =
      own.length === rows.length
        ? 'every value'
        : own.length > MOST.findings
          ? `${own.length} of the ${rows.length} values`
          : `${name}=${own.map((row) => placeOf(row)).join(', ')}`;
    const size = changeInWords(most.change as Estimate, most.kind.share);
    return [`${word} at ${where}, ${own.length > 1 ? `most of all at ${placeOf(most)}: ` : 'by '}${size}`];
  };
  const moves = [...moved(1, 'higher'), ...moved(-1, 'lower')];
  const said = moves.length > 0 ? `is ${moves.join('; and ')}` : 'shows no clear change at any value';
  return `${rows[0].variant.variant}: the ${wordsOf(rows[0])} ${said}.`;
}

function lineCharts(measures: Row[][], { sweeps, solve }: CompareResult): Chart[] {
  const { kind } = measures[0][0];
  const lineOf = (rows: Row[], index: number): Line => ({
    name: rows[0].variant.variant ?? rows[0].of ?? '',
    colour: SERIES_COLOURS[index],
    shape: SHAPES[index],
    points: rows.map((row) => ({ ...row.estimate, at: placeOf(row) as number, tip: tipOf(row) })),
  });
  const axes: SweepAxes = {
    across: sweeps[0].name,
    up: capitalized(kind.words),
    share: kind.share,
    level: solve?.target ?? (isWinRate(kind) ? 0.5 : undefined),
    marks: solve?.solutions.map(({ value }) => value),
  };
  if (measures.length > SERIES_COLOURS.length)
    return movingMost(measures)
      .slice(0, MOST.panels)
      .map((rows) => ({ title: rows[0].of, spec: sweepSpec([lineOf(rows, 0)], axes, WIDTHS.narrow, 130) }));
  const lines = measures.map(lineOf);
  return [{ spec: sweepSpec(lines, axes, WIDTHS.wide, 260), narrow: sweepSpec(lines, axes, WIDTHS.narrow, 220) }];
}

/** Words have no order to draw a line along. */
function wordCharts(measures: Row[][]): Chart[] {
  const covers = measures.flat().flatMap(({ estimate }) => [estimate.low, estimate.high]);
  return movingMost(measures)
    .slice(0, MOST.panels)
    .map((rows) => {
      const { kind, of, variant } = rows[0];
      const dots = rows.map((row) => dotRow(String(placeOf(row)), figureOf(row), row.estimate, tipOf(row)));
      const axis = { ...axisOf(kind), covers };
      return { ...dotChart(dots, axis), title: measures.length > 1 ? (variant.variant ?? of) : undefined };
    });
}

function curveExhibit(measures: Row[][], result: CompareResult, rows = measures.flat()): Exhibit {
  const [sweep] = result.sweeps;
  const undrawn = measures.length - MOST.panels;
  return {
    title: headingOf(rows),
    ...exhibitOfRows(rows, sweep.name, result.sweeps, (row) => String(placeOf(row))),
    charts: typeof sweep.values[0] === 'number' ? lineCharts(measures, result) : wordCharts(measures),
    legend: sentences(
      typeof sweep.values[0] === 'number' && 'Dots are the values tried, and lines only join them.',
      (result.solve?.solutions.length ?? 0) > 0 &&
        'The level line is the target, and a dashed one is at the value nearest to it.',
      undrawn > 0 && `The charts are of the ${MOST.panels} that move most. The table has ${undrawn} more.`,
    ),
  };
}

function mapExhibit(rows: Row[], result: CompareResult): Exhibit {
  const [across, down] = result.sweeps;
  const { kind } = rows[0];
  const squares = rows.map((row) => ({
    column: across.values.indexOf(placeOf(row, 0)),
    row: down.values.indexOf(placeOf(row, 1)),
    value: row.estimate.value,
    text: isWinRate(kind) ? rateInBrief(row.estimate) : levelOf(row.estimate, kind.share).value,
    tip: tipOf(row),
  }));
  const edgeOf = ({ name, values }: Sweep) => ({ name, labels: values.map(String) });
  const grid = down.values.map((value) => [String(value), ...across.values.map(() => '·')]);
  for (const { row, column, text } of squares) grid[row][column + 1] = text;
  const brief = {
    columns: [left(down.name), ...across.values.map((value) => right(String(value)))],
    rows: grid,
    note: `Across: ${across.name}.${isWinRate(kind) ? ' The figures are percentages.' : ''}`,
  };
  return {
    title: capitalized(wordsOf(rows[0])),
    ...exhibitOfRows(rows, 'At', result.sweeps),
    brief: across.values.length > MOST.terminalColumns ? undefined : brief,
    charts: [sweepMap(edgeOf(across), edgeOf(down), squares, isWinRate(kind))],
    legend: isWinRate(kind) ? 'Blue: over half. Orange: under half. Pale: about even.' : 'The darker, the higher.',
  };
}

export function presentSweep(result: CompareResult): Body {
  const rows = rowsOf(result);
  const metrics = result.metrics
    .map((kind) => byMeasure(rows.filter((row) => row.kind === kind)))
    .filter((measures) => measures.length > 0);
  if (metrics.length === 0)
    return { findings: ['The measure could not be found at any point of the sweep.'], exhibits: [] };
  const varied = result.variants[0].variant !== undefined;
  const findingsOf = (own: Row[]): string[] =>
    varied
      ? byVariant(own)
          .slice(1)
          .map((line) => gapOf(line, result.sweeps[0]))
      : [courseOf(own, result)];
  const exhibitsOf = (measures: Row[][]): Exhibit[] => {
    if (result.sweeps.length > 1) return measures.map((own) => mapExhibit(own, result));
    return varied ? measures.map((own) => curveExhibit(byVariant(own), result, own)) : [curveExhibit(measures, result)];
  };
  return {
    findings: [
      ...byVariant(metrics[0][0]).flatMap((line) => solutionsOf(result, line)),
      ...metrics.flatMap((measures) => movingMost(measures).slice(0, MOST.findings).flatMap(findingsOf)),
    ],
    exhibits: metrics.flatMap(exhibitsOf),
  };
}
