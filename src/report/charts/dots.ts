/** Named estimates, one to a row, each a dot on its interval. */
import type { TopLevelSpec } from 'vega-lite';
import type { Estimate } from '../../stats/intervals.ts';
import type { Chart } from '../presentation.ts';
import { rate } from '../text/numbers.ts';
import { wrap } from '../text/wrap.ts';
import {
  atBothWidths,
  BY_LOOK,
  decoration,
  keyLayers,
  type Layer,
  LEVEL_LINE,
  layered,
  lettering,
  quantity,
  ROW_NAME,
  type Series,
  type TextMark,
  withTips,
} from './layers.ts';
import { COLOURS, LINE_HEIGHT, liftOf, widestOf } from './theme.ts';

interface Dot extends Estimate {
  tip: string;
  /** One of the axis's. */
  series?: Series;
}

export interface DotRow {
  label: string;
  dots: Dot[];
  /** What its first dot is to be compared with. */
  mark?: number;
  /** Set beside the row, or on a phone under its label. */
  text?: string;
}

interface DotAxis {
  title: string;
  format: string;
  /** Where an upright is drawn. */
  reference: number;
  series?: Series[];
  /** The scale takes in these too, so that several charts can share one. */
  covers?: number[];
  /** Its rows are named by whole lists, which get half of a phone's width. */
  hasLongLabels?: boolean;
}

/** A taller chart has its scale at the top too. */
const MANY_ROWS = 16;
/** So many fit on a printed page. */
const PAGE_ROWS = 36;
const DODGE = 4;
/** Enough for a rate and its interval, or a cost and its worth, on one line. */
const TEXT_COLUMNS = 22;

/** `all` are the rows of every chart that is to have the same scale. */
function dotSpec(rows: DotRow[], all: DotRow[], axis: DotAxis, whole: number, roomy: boolean): TopLevelSpec {
  const labelColumns = roomy ? 40 : axis.hasLongLabels ? 26 : 18;
  const labelOf = ({ label }: DotRow): string[] => wrap(label, labelColumns);
  const beside = ({ text = '' }: DotRow): string => (roomy ? text : '');
  const under = ({ text }: DotRow): string[] =>
    roomy || !text ? [] : wrap(text, Math.max(labelColumns, TEXT_COLUMNS));
  const labelRoom = widestOf(all.flatMap((row) => [...labelOf(row), ...under(row)]));
  let height = 0;
  const lanes = rows.map(({ dots, mark }, row) => {
    const [label, text] = [labelOf(rows[row]), under(rows[row])];
    const lines = [...label, ...text];
    const [top, depth] = [height, 8 + Math.max(LINE_HEIGHT * lines.length, DODGE * dots.length + 4)];
    height += depth;
    const at = top + depth / 2;
    return { top, bottom: height, at, mark, value: dots[0]?.value, label: label.join('\n'), lift: liftOf(lines) };
  });
  const values = rows.flatMap(({ dots }, row) =>
    dots.map(({ series, ...dot }, place) => ({
      ...dot,
      colour: series?.colour ?? COLOURS.a,
      shape: series?.shape ?? 'circle',
      at: lanes[row].at + DODGE * (place - (dots.length - 1) / 2),
    })),
  );
  const marked = lanes.filter(({ mark }) => mark !== undefined);
  const ends = [
    axis.reference,
    ...(axis.covers ?? []),
    ...all.flatMap(({ dots }) => dots.flatMap(({ low, high }) => [low, high])),
    ...all.flatMap((row) => row.mark ?? []),
  ];
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const slack = 0.04 * (most - least || 1);
  const width = Math.max(120, whole - labelRoom - widestOf(all.map(beside)) - 34);
  const scale = { domain: [least - slack, most + slack], nice: false, zero: false };
  const ticks = { format: axis.format, tickCount: roomy ? 7 : axis.hasLongLabels ? 3 : 4 };
  const x = (field: string) => quantity(field, scale, null);
  const y = (field: string) => quantity(field, null);
  const series = (axis.series ?? []).filter((each) => rows.some(({ dots }) => dots.some((dot) => dot.series === each)));
  const tall = rows.length > MANY_ROWS;
  const upright = (orient: 'top' | 'bottom'): Layer => {
    const along = quantity('value', scale, { ...ticks, orient, grid: orient === 'bottom', title: axis.title });
    return decoration(LEVEL_LINE, { x: along }, [{ value: axis.reference }]);
  };
  const stripes = decoration(
    { type: 'rect', x: 0, x2: width, color: COLOURS.neutral, opacity: 0.09 },
    { y: y('top'), y2: { field: 'bottom' } },
    lanes.filter((_, row) => row % 2 === 0),
  );
  const stroke = { orient: 'vertical', color: COLOURS.ink, size: 14, thickness: 2, opacity: 1 } as const;
  const marks = [
    decoration({ ...LEVEL_LINE, strokeDash: [2, 2] }, { x: x('mark'), x2: { field: 'value' }, y: y('at') }, marked),
    decoration({ type: 'tick', ...stroke }, { x: x('mark'), y: y('at') }, marked),
  ];
  const [thickness, size] = values.length > rows.length ? [1, 40] : [2, 64];
  const interval = { x: x('low'), x2: { field: 'high' }, y: y('at'), color: BY_LOOK.color };
  const texts = lanes.map(({ at, lift }, row) => ({
    at,
    text: beside(rows[row]) + under(rows[row]).join('\n'),
    lift: lift + LINE_HEIGHT * labelOf(rows[row]).length,
  }));
  const textMark: TextMark = roomy ? { align: 'left', x: width + 8 } : { ...ROW_NAME, color: COLOURS.quiet };
  const layers = [
    stripes,
    upright('bottom'),
    ...(tall ? [upright('top')] : []),
    ...keyLayers(series, whole, -labelRoom, tall ? -56 : -16),
    ...(marked.length > 0 ? marks : []),
    decoration({ type: 'rule', strokeWidth: thickness }, interval),
    withTips({ type: 'point', filled: true, size, opacity: 1 }, { x: x('value'), y: y('at'), ...BY_LOOK }),
    lettering('label', ROW_NAME, { y: y('at') }, lanes),
    lettering('text', textMark, { y: y('at') }, texts),
  ];
  return layered(width, height, values, layers, { resolve: { axis: { x: 'independent' } } });
}

export const dotChart = (rows: DotRow[], axis: DotAxis, all = rows): Chart =>
  atBothWidths((whole, isWide) => dotSpec(rows, all, axis, whole, isWide));

/** A row that has one dot. */
export const dotRow = (label: string, text: string, estimate: Estimate, tip: string, series?: Series): DotRow => ({
  label,
  text,
  dots: [{ ...estimate, series, tip }],
});

/** One win rate, with itself in words beside it. */
export const rateRow = (label: string, win: Estimate, series?: Series): DotRow =>
  dotRow(label, rate(win), win, `${label}: ${rate(win)}`, series);

/** As many charts as it takes for each to fit on a page, all on one scale. */
export function dotCharts(rows: DotRow[], axis: DotAxis): Chart[] {
  const count = Math.ceil(rows.length / PAGE_ROWS);
  const size = Math.ceil(rows.length / count);
  return Array.from({ length: count }, (_, page) => dotChart(rows.slice(page * size, (page + 1) * size), axis, rows));
}
