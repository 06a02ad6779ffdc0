/** What figures are worth against what they cost. One that is fairly priced lies on the diagonal. */
import type { TopLevelSpec } from 'vega-lite';
import type { Estimate } from '../../stats/intervals.ts';
import type { Chart } from '../presentation.ts';
import { atBothWidths, DASHED_LINE, decoration, layered, lettering, quantity, withTips } from './layers.ts';
import { AXIS_ROOM, COLOURS } from './theme.ts';

interface Placing extends Estimate {
  cost: number;
  tip: string;
  /** Only if the cost is surely wrong. */
  label?: string;
}

const TALLEST = 380;
/** Where the dearest costs this many times the cheapest, an even scale would heap the rest in a corner. */
const WIDE = 8;
const SLACK = 1.15;
const MOST_LABELS = 5;

function worthSpec(figures: Placing[], whole: number): TopLevelSpec {
  const ends = figures.flatMap(({ cost, value }) => [cost, value]);
  const [least, most] = [Math.min(...ends) / SLACK, Math.max(...ends) * SLACK];
  const isLog = least > 0 && most > WIDE * least;
  const scale = {
    ...(isLog ? ({ type: 'log' } as const) : { zero: false }),
    domain: [least, most],
    nice: false,
    clamp: true,
  } as const;
  const powers = Array.from({ length: 9 }, (_, at) => 10 ** (at - 2));
  const ticks = powers.flatMap((power) => [power, 2 * power, 5 * power]).filter((tick) => tick > least && tick < most);
  const axis = { format: ',~f', ...(isLog ? { values: ticks } : { tickCount: 6 }) };
  const x = quantity('cost', { ...scale, domain: [least, most] }, { ...axis, title: 'Cost by the formula' });
  const y = quantity('value', { ...scale, domain: [least, most] }, { ...axis, title: 'Measured worth' });
  const width = whole - AXIS_ROOM - 6;
  const [wrong, sound] = [true, false].map((named) => figures.filter(({ label }) => (label !== undefined) === named));
  const diagonal = [least, most].map((end) => ({ cost: end, value: end }));
  const middle = isLog ? Math.sqrt(least * most) : (least + most) / 2;
  const labels = wrong.slice(0, MOST_LABELS);
  const [cheap, dear] = [true, false].map((low) => labels.filter(({ cost }) => cost < middle === low));
  return layered(width, Math.min(TALLEST, width), figures, [
    decoration({ ...DASHED_LINE, type: 'line', strokeWidth: 1 }, { x, y }, diagonal),
    decoration({ type: 'rule', color: COLOURS.neutral }, { x, y: { ...y, field: 'low' }, y2: { field: 'high' } }),
    withTips({ type: 'circle', color: COLOURS.a, size: 40, opacity: 0.85 }, { x, y }, sound),
    withTips({ type: 'circle', color: COLOURS.b, size: 64, opacity: 1 }, { x, y }, wrong),
    lettering('label', { align: 'left', dx: 8, limit: width / 2 - 8 }, { x, y }, cheap),
    lettering('label', { align: 'right', dx: -8, limit: width / 2 - 8 }, { x, y }, dear),
  ]);
}

export const worthChart = (figures: Placing[]): Chart => atBothWidths((whole) => worthSpec(figures, whole));
