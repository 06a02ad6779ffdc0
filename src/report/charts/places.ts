/** The chance of each place: a row for each entrant, darker where it is likelier. */
import type { TopLevelSpec } from 'vega-lite';
import type { Chart } from '../presentation.ts';
import { tallestOf, wrap } from '../text/wrap.ts';
import { atBothWidths, decoration, layered, lettering, ROW_NAME } from './layers.ts';
import { gridOf, LARGEST_SQUARE, type Square, squaresLayer } from './squares.ts';
import { HEAT, liftOf, widestOf } from './theme.ts';

const LEAST_WIDTH = 160;

function specOf(names: string[], squares: Square[], whole: number, isWide: boolean): TopLevelSpec {
  const [fontSize, columns] = isWide ? [12, 38] : [10, 16];
  const lineHeight = fontSize + 2;
  const wrapped = names.map((name) => wrap(name, columns));
  const room = Math.max(LEAST_WIDTH, whole - widestOf(wrapped.flat(), fontSize) - 24);
  const side = Math.min(LARGEST_SQUARE, room / names.length);
  const written = side >= widestOf(['>99'], fontSize) + 2;
  const every = Math.ceil((widestOf([String(names.length)], fontSize) + 4) / side);
  const { x, y } = gridOf(names.length);
  const text = { fontSize, lineHeight, aria: false };
  const labels = wrapped.map((lines, row) => ({ row, name: lines.join('\n'), lift: liftOf(lines, lineHeight) }));
  const places = names
    .map((_, column) => ({ column, place: String(column + 1) }))
    .filter(({ column }) => column % every === 0);
  const most = squares.reduce((highest, { value }) => Math.max(highest, value), 0);
  const scale = { domain: [0, most / 2, most], range: HEAT.slice(2), interpolate: 'lab' as const };
  const depth = Math.max(written ? 28 : 0, lineHeight * tallestOf(wrapped) + 4);
  const heading = { ...text, fontWeight: 'bold', align: 'right', x: -8, y: -10, text: 'Place' } as const;
  return layered(side * names.length, depth * names.length, squares, [
    squaresLayer({ x, y }, scale, Math.min(1.5, side / 10)),
    ...(written ? [lettering('text', text, { x, y })] : []),
    lettering('name', { ...text, ...ROW_NAME }, { y }, labels),
    lettering('place', { ...text, fontWeight: 'bold', y: -10 }, { x }, places),
    decoration({ type: 'text', ...heading }, undefined, [{}]),
  ]);
}

export const placesChart = (names: string[], squares: Square[]): Chart =>
  atBothWidths((whole, isWide) => specOf(names, squares, whole, isWide));
