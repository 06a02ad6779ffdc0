/** A chart's key, drawn from data. Vega's own would need the designer's names in the spec, and would not wrap them. */
import { tallestOf, wrap } from '../text/wrap.ts';
import { decoration, type Layer, LIFTED, lettering } from './layers.ts';
import { LINE_HEIGHT, liftOf, widestOf } from './theme.ts';

export interface Series {
  name: string;
  colour: string;
  shape?: string;
}

/** For rows that carry their own `colour` and `shape`. */
export const BY_LOOK = {
  color: { field: 'colour', type: 'nominal', scale: null },
  shape: { field: 'shape', type: 'nominal', scale: null },
} as const;

const NAME_COLUMNS = 40;
const SYMBOL_ROOM = 30;
const LINE_GAP = 4;

/** It starts at `left` and its last line is at `bottom`, in pixels from the top left of the plot. */
export function keyLayers(series: Series[], width: number, left: number, bottom: number): Layer[] {
  const names = series.map(({ name }) => wrap(name, NAME_COLUMNS));
  const step = LINE_GAP + LINE_HEIGHT * tallestOf(names);
  let [across, line] = [0, 0];
  const placed = series.map(({ colour, shape = 'circle' }, index) => {
    const room = widestOf(names[index]) + SYMBOL_ROOM;
    if (across > 0 && across + room > width) [across, line] = [0, line + 1];
    across += room;
    return { colour, shape, name: names[index].join('\n'), lift: liftOf(names[index]), x: left + across - room, line };
  });
  const rows = placed.map((entry) => ({ ...entry, y: bottom - (line - entry.line) * step }));
  const at = { x: { expr: 'datum.x' }, y: { expr: 'datum.y' } };
  const symbols = decoration({ type: 'point', filled: true, size: 64, opacity: 1, ...at }, BY_LOOK, rows);
  const labels = lettering('name', { align: 'left', dx: 9, ...LIFTED, ...at }, {}, rows);
  return series.length > 0 ? [symbols, labels] : [];
}
