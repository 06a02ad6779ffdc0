/** A win rate as one line in its band. */
import type { TopLevelSpec } from 'vega-lite';
import type { Estimate } from '../../stats/intervals.ts';
import type { Curve } from '../../studies/curve/curve.ts';
import type { Handicap } from '../../studies/curve/handicap.ts';
import type { Chart } from '../presentation.ts';
import { amount, counted, percent, plain, rate } from '../text/numbers.ts';
import {
  atBothWidths,
  DASHED_LINE,
  decoration,
  type Layer,
  LEVEL_LINE,
  layered,
  lettering,
  type Position,
  quantity,
  withTips,
} from './layers.ts';
import { AXIS_ROOM, COLOURS, textWidth, WIDTHS } from './theme.ts';

const winsAxis = (field: string) =>
  quantity(field, { domain: [0, 1] }, { title: 'Wins', format: '.0%', values: [0, 0.25, 0.5, 0.75, 1] });

/** A line through each row's `value`, with dots of this size, in a band from `low` to `high`. `guides` lie under the line. */
const lineInBand = (x: Position, up: (field: string) => Position, size: number, guides: Layer[] = []): Layer[] => [
  decoration({ type: 'area', color: COLOURS.a, opacity: 0.2 }, { x, y: up('low'), y2: { field: 'high' } }),
  ...guides,
  decoration({ type: 'line', color: COLOURS.a, strokeWidth: 1.5 }, { x, y: up('value') }),
  withTips({ type: 'circle', color: COLOURS.a, size, opacity: 1 }, { x, y: up('value') }),
];

/** One profile's against its cost. It is drawn small, to stand beside others. */
export function curveChart({ points, printed, breakEven }: Curve, priced: boolean): TopLevelSpec {
  const values = points.map(({ cost, win }) => ({
    cost,
    ...win,
    tip: `At a cost of ${plain(cost)}: wins ${rate(win)}`,
  }));
  const costs = [printed, ...points.map(({ cost }) => cost), ...(breakEven ? [breakEven.value] : [])];
  const [least, most] = [0.96 * Math.min(...costs), 1.02 * Math.max(...costs)];
  const axis = { title: priced ? 'Cost in points' : 'Cost in enemy figures', grid: false, tickCount: 6, format: ',~f' };
  const x = quantity('cost', { domain: [least, most], nice: false, zero: false, clamp: true }, axis);
  const y = winsAxis('value');
  const mark = [{ cost: printed, label: priced ? `printed ${plain(printed)}` : 'one for one' }];
  const crossing = (breakEven ? [breakEven] : []).map((cost) => {
    return { cost: cost.value, from: cost.low, to: cost.high, value: 0.5, tip: `Breaks even at ${amount(cost)}` };
  });
  const interval = { x: { ...x, field: 'from' }, x2: { field: 'to' }, y };
  const diamond = { shape: 'diamond', fill: COLOURS.b, stroke: 'white', strokeWidth: 1, size: 150, opacity: 1 };
  return layered(WIDTHS.narrow - AXIS_ROOM - 6, 160, values, [
    ...lineInBand(x, winsAxis, 18, [
      decoration(LEVEL_LINE, { y }, [{ value: 0.5 }]),
      decoration(DASHED_LINE, { x }, mark),
      lettering('label', { y: -9 }, { x }, mark),
    ]),
    decoration({ type: 'rule', color: COLOURS.b, strokeWidth: 3 }, interval, crossing),
    withTips({ type: 'point', ...diamond }, { x, y }, crossing),
  ]);
}

/** A list's against its size beside its enemy's. */
export function handicapChart({ points }: Handicap, title: string): Chart {
  const values = points.map(({ ratio, win }) => ({
    ratio,
    ...win,
    tip: `At ${plain(100 * ratio)}%: wins ${rate(win)}`,
  }));
  const axis = { title, grid: false, format: '.0%', values: points.map(({ ratio }) => ratio) };
  const x = quantity('ratio', { zero: false, nice: false, padding: 12 }, axis);
  const even = [{ ratio: 1, value: 0.5 }];
  const guides = [decoration(LEVEL_LINE, { y: winsAxis('value') }, even), decoration(DASHED_LINE, { x }, even)];
  return atBothWidths((whole) => layered(whole - AXIS_ROOM - 6, 220, values, lineInBand(x, winsAxis, 30, guides)));
}

/** The powers of ten in a range; or if it holds too few, the checkpoints themselves. */
function ticksOf(trials: number[]): number[] {
  const [first, last] = [trials[0], trials[trials.length - 1]];
  const powers = Array.from({ length: 13 }, (_, power) => 10 ** power).filter((tick) => tick >= first && tick <= last);
  return powers.length > 1 ? powers : trials.filter((tick) => tick === last || tick * 1.5 <= last);
}

/** A simulated chance as its trials mount up, beside the exact one. */
export function convergenceChart(steps: { trials: number; a: Estimate }[], exact: number | undefined): Chart {
  const values = steps.map(({ trials, a }) => ({ trials, ...a, tip: `After ${counted(trials, 'duel')}: ${rate(a)}` }));
  const [first, last] = [steps[0].trials, steps[steps.length - 1].trials];
  const truth = exact === undefined ? [] : [{ value: exact, label: `exact\n${percent(exact)}` }];
  const up = (field: string) => quantity(field, { zero: false }, { title: 'A wins', format: '.3~%', tickCount: 5 });
  const ticks = ticksOf(steps.map(({ trials }) => trials));
  return atBothWidths((whole, isWide) => {
    const width = whole - AXIS_ROOM - textWidth('00.00%') - 10;
    const axis = { title: 'Duels played (log scale)', values: ticks, format: isWide ? ',d' : '~s', labelFlush: false };
    const x = quantity('trials', { type: 'log', domain: [first, last], nice: false }, axis);
    return layered(width, 200, values, [
      ...lineInBand(x, up, 24),
      decoration({ type: 'rule', color: COLOURS.ink, strokeDash: [5, 4] }, { y: up('value') }, truth),
      lettering('label', { align: 'left', x: width + 8, dy: -7 }, { y: up('value') }, truth),
    ]);
  });
}
