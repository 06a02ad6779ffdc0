/** What the charts that are grids of coloured squares share. */
import { type Encoding, type Layer, withTips } from './layers.ts';
import { HEAT } from './theme.ts';

export interface Square {
  row: number;
  column: number;
  value: number;
  text: string;
  tip: string;
}

export const WIN_SCALE = { domain: [0, 0.25, 0.5, 0.75, 1], range: HEAT, interpolate: 'lab' as const };

const placesOf = (field: 'row' | 'column', count: number) =>
  ({ field, type: 'ordinal', scale: { domain: Array.from(Array(count).keys()) }, axis: null }) as const;

export const gridOf = (columns: number, rows = columns) => ({
  x: placesOf('column', columns),
  y: placesOf('row', rows),
});

export const LARGEST_SQUARE = 60;

export function squaresLayer(grid: Encoding, scale: object, strokeWidth: number): Layer {
  const color = { field: 'value', type: 'quantitative', scale, legend: null } as const;
  return withTips({ type: 'rect', stroke: 'white', strokeWidth }, { ...grid, color });
}
