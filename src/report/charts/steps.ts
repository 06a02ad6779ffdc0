/** What one profile removes at each range, a line for each target. Melee is no range, so it stands apart as bars. */
import type { TopLevelSpec } from 'vega-lite';
import type { Efficiency } from '../../studies/curve/efficiency.ts';
import { plain } from '../text/numbers.ts';
import { BY_LOOK, keyLayers, type Layer, layered, lettering, quantity, withTips } from './layers.ts';
import { AXIS_ROOM, COLOURS, SERIES_COLOURS, WIDTHS } from './theme.ts';

/** Shared by charts that stand together, so that they can be compared. */
interface StepAxes {
  across: string;
  up: string;
  furthest: number;
  highest: number;
}

const WIDTH = WIDTHS.narrow - AXIS_ROOM - 6;
const HEIGHT = 130;
const MELEE = { room: 48, gap: 14 };
/** Each line is thinner than the one beneath, so that equal ones all show. */
const THINNING = 1.1;

export function stepChart(lines: Efficiency[], { across, up, furthest, highest }: StepAxes): TopLevelSpec {
  const series = lines.map(({ target }, index) => ({ name: target, colour: SERIES_COLOURS[index] }));
  const stretches = lines.flatMap(({ target, ranges }, line) =>
    ranges.map((stretch) => ({
      ...stretch,
      line,
      colour: series[line].colour,
      thickness: 1.2 + THINNING * (lines.length - 1 - line),
      tip: `Against ${target}: ${plain(stretch.perPoint, 3)}`,
    })),
  );
  const room = furthest > 0 ? MELEE.room : WIDTH - 8;
  const bar = room / lines.length;
  const bars = stretches.filter(({ to }) => to === 0).map((each) => ({ ...each, left: 4 + each.line * bar }));
  const corners = stretches
    .filter(({ to }) => to > 0)
    .flatMap((each) => [each.from, each.to].map((range) => ({ ...each, range })))
    .map((each, order) => ({ ...each, order }));
  const start = bars.length > 0 ? room + MELEE.gap : 0;
  const axis = { title: across, grid: false, tickCount: 5, format: ',~f' };
  const x = quantity('range', { domain: [0, furthest], range: [start, WIDTH], nice: false }, axis);
  const y = quantity('perPoint', { domain: [0, highest || 1], nice: true }, { title: up, tickCount: 4, format: ',~f' });
  const { color } = BY_LOOK;
  const upright = { type: 'bar', x: { expr: 'datum.left' }, width: bar - 2, align: 'left' } as const;
  const melee = withTips(upright, { y: { ...y, stack: null }, color }, bars);
  const label = (text: string, at: number, down: number): Layer =>
    lettering('text', { x: at, y: down, color: COLOURS.neutral }, {}, [{ text }]);
  const strokeWidth = { field: 'thickness', type: 'ordinal', scale: null } as const;
  const steps = withTips({ type: 'line' }, { x, y, color, order: { field: 'order' }, strokeWidth }, corners);
  return layered(WIDTH, HEIGHT, undefined, [
    ...(bars.length > 0 ? [melee, label('melee', 3 + room / 2, HEIGHT + 13)] : []),
    ...(furthest > 0 ? [steps] : []),
    ...(furthest > 0 && corners.length === 0 ? [label('does not shoot', (start + WIDTH) / 2, HEIGHT - 12)] : []),
    ...keyLayers(series, WIDTHS.narrow - 20, 20 - AXIS_ROOM / 2, -18),
  ]);
}
