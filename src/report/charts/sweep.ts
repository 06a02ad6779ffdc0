/** Measures along a sweep, each a line in its band. */
import type { TopLevelSpec } from 'vega-lite';
import type { Estimate } from '../../stats/intervals.ts';
import { wrap } from '../text/wrap.ts';
import {
  BY_LOOK,
  DASHED_LINE,
  decoration,
  keyLayers,
  LEVEL_LINE,
  layered,
  lettering,
  quantity,
  type Series,
  withTips,
} from './layers.ts';
import { AXIS_ROOM } from './theme.ts';

export interface Line extends Series {
  points: (Estimate & { at: number; tip: string })[];
}

export interface SweepAxes {
  across: string;
  up: string;
  share: boolean;
  /** Where a level line is drawn, and where uprights are. */
  level?: number;
  marks?: number[];
}

/** With more, their dots would run together. */
const MOST_DOTS = 60;
const LETTER_WIDTH = 7;

export function sweepSpec(lines: Line[], axes: SweepAxes, whole: number, height: number): TopLevelSpec {
  const values = lines.flatMap(({ points, colour, shape = 'circle' }, line) =>
    points.map((point) => ({ ...point, colour, shape, line })),
  );
  const width = whole - AXIS_ROOM - 16;
  const places = [...new Set(values.map(({ at }) => at))];
  const counted = places.every(Number.isInteger) ? { tickMinStep: 1 } : {};
  const ticks = { title: null, grid: false, format: ',~f', tickCount: Math.floor(width / 60), ...counted };
  const x = quantity('at', { zero: false, nice: false, padding: 10 }, ticks);
  const ends = [...values.flatMap(({ low, high }) => [low, high]), ...(axes.level === undefined ? [] : [axes.level])];
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const slack = least === most ? Math.abs(least) / 10 || 0.1 : 0;
  const scale = { domain: [least === 0 ? 0 : least - slack, most + slack], zero: false, nice: 5 };
  const title = wrap(axes.up, Math.floor(height / LETTER_WIDTH));
  const y = quantity('value', scale, { title, format: axes.share ? '.4~%' : ',.6~f', tickCount: 5 });
  const each = { color: BY_LOOK.color, detail: { field: 'line', type: 'nominal' } } as const;
  const uprights = (axes.marks ?? []).map((at) => ({ at }));
  const size = places.length > MOST_DOTS ? 8 : 40;
  const name = wrap(axes.across, Math.floor(width / LETTER_WIDTH)).join('\n');
  return layered(width, height, values, [
    decoration({ type: 'area', opacity: 0.2 }, { x, y: { ...y, field: 'low' }, y2: { field: 'high' }, ...each }),
    decoration(LEVEL_LINE, { y }, axes.level === undefined ? [] : [{ value: axes.level }]),
    decoration(DASHED_LINE, { x }, uprights),
    decoration({ type: 'line', strokeWidth: 1.5 }, { x, y, ...each }),
    withTips({ type: 'point', filled: true, size, opacity: 1 }, { x, y, ...BY_LOOK }),
    lettering('name', { x: width / 2, y: height + 32 }, {}, [{ name }]),
    ...(lines.length > 1 ? keyLayers(lines, whole - 16, 16 - AXIS_ROOM, -18) : []),
  ]);
}
