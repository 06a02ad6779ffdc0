/** The charts that are grids of coloured squares. */

import type { TopLevelSpec } from 'vega-lite';
import type { Chart } from '../presentation.ts';
import { tallestOf, wrap } from '../text/wrap.ts';
import {
  atBothWidths,
  decoration,
  type Encoding,
  keyLayers,
  type Layer,
  LIFTED,
  layered,
  lettering,
  ROW_NAME,
  type TextMark,
  withTips,
} from './layers.ts';
import { HEAT, LINE_HEIGHT, liftOf, MOST_SHRINKING, WIDTHS, widestOf } from './theme.ts';

export interface Square {
  row: number;
  column: number;
  value: number;
  text: string;
  tip: string;
}

const WIN_SCALE = { domain: [0, 0.25, 0.5, 0.75, 1], range: HEAT, interpolate: 'lab' as const };

const placesOf = (field: 'row' | 'column', count: number) =>
  ({ field, type: 'ordinal', scale: { domain: Array.from(Array(count).keys()) }, axis: null }) as const;

const gridOf = (columns: number, rows = columns) => ({ x: placesOf('column', columns), y: placesOf('row', rows) });

const LARGEST_SQUARE = 60;

function squaresLayer(grid: Encoding, scale: object, strokeWidth: number): Layer {
  const color = { field: 'value', type: 'quantitative', scale, legend: null } as const;
  return withTips({ type: 'rect', stroke: 'white', strokeWidth }, { ...grid, color });
}

/** `named` if there is room to name the columns, and not only number them. */
const WIDE = { width: WIDTHS.wide, fontSize: 12, labelColumns: 38, smallestSquare: 32, named: true };
const NARROW = { width: WIDTHS.narrow, fontSize: 10, labelColumns: 16, smallestSquare: 21, named: false };
/** For a map with too many squares to write in. */
const DENSE = { fontSize: 10, lineHeight: 12, labelColumns: 40, thinnest: 2.5 };

const labelsOf = (wrapped: string[][], lineHeight: number) =>
  wrapped.map((lines, place) => ({
    row: place,
    column: place,
    number: String(place + 1),
    name: lines.join('\n'),
    lift: liftOf(lines, lineHeight),
  }));

/** Colour alone, with a key, so that the whole pattern is in view at once. */
function denseSpec(names: string[], squares: Square[], whole: number): TopLevelSpec {
  const { fontSize, lineHeight } = DENSE;
  const wrapped = names.map((name) => wrap(name, DENSE.labelColumns));
  const numberRoom = widestOf([String(names.length)], fontSize) + 12;
  const margin = widestOf(wrapped.flat(), fontSize) + numberRoom;
  const side = Math.max(DENSE.thinnest, Math.floor((whole - margin - 16) / names.length));
  const height = lineHeight * tallestOf(wrapped) * names.length;
  const labels = labelsOf(wrapped, lineHeight);
  const every = [1, 5].find((step) => step * side >= numberRoom - 8) ?? 10;
  const numbered = labels.filter(({ column }) => (column + 1) % every === 0);
  const { x, y } = gridOf(names.length);
  const bold: TextMark = { aria: false, fontSize, fontWeight: 'bold' };
  const named: TextMark = { aria: false, fontSize, lineHeight, align: 'right', x: -numberRoom, ...LIFTED };
  const key = HEAT.map((colour, step) => ({ name: `${100 * WIN_SCALE.domain[step]}%`, colour, shape: 'square' }));
  const layers = [
    squaresLayer({ x, y }, WIN_SCALE, side > 2 * DENSE.thinnest ? 0.5 : 0),
    lettering('number', { ...bold, align: 'right', x: -6 }, { y }, labels),
    lettering('name', named, { y }, labels),
    ...[-8, height + 9].map((down) => lettering('number', { ...bold, y: down }, { x }, numbered)),
    ...keyLayers(key, whole, 8 - margin, -28),
  ];
  return layered(side * names.length, height, squares, layers, { resolve: { scale: { color: 'independent' } } });
}

function heatSpec(names: string[], squares: Square[], layout: typeof WIDE | typeof NARROW): TopLevelSpec {
  const { fontSize, labelColumns } = layout;
  const lineHeight = fontSize + 2;
  const wrapped = names.map((name) => wrap(name, labelColumns));
  const tallest = tallestOf(wrapped);
  const named = layout.named && tallest === 1;
  const numberRoom = widestOf([String(names.length)], fontSize) + 12;
  const room = layout.width - widestOf(wrapped.flat(), fontSize) - numberRoom - 12;
  const written = widestOf([...new Set(squares.map(({ text }) => text))], fontSize);
  const side = Math.max(layout.smallestSquare, written, Math.min(LARGEST_SQUARE, Math.floor(room / names.length)));
  if (side * names.length - room > layout.width * (MOST_SHRINKING - 1)) return denseSpec(names, squares, layout.width);
  const { x, y } = gridOf(names.length);
  const label = (field: string, mark: TextMark, encoding: Encoding): Layer =>
    lettering(field, { aria: false, fontSize, lineHeight, ...mark }, encoding, labelsOf(wrapped, lineHeight));
  const depth = Math.max(Math.min(side, 36), tallest * lineHeight + 6);
  return layered(side * names.length, depth * names.length, squares, [
    squaresLayer({ x, y }, WIN_SCALE, 1.5),
    lettering('text', { fontSize, lineHeight }, { x, y }),
    label('number', { fontWeight: 'bold', align: 'right', x: -6 }, { y }),
    label('name', { align: 'right', x: -numberRoom, ...LIFTED }, { y }),
    label('number', { fontWeight: 'bold', y: -10 }, { x }),
    // They lean back over the rows' names, where there is room already.
    ...(named ? [label('name', { align: 'right', angle: 40, y: -24 }, { x })] : []),
  ]);
}

/** Win rates of rows against columns. */
export const heatMap = (names: string[], squares: Square[]): Chart =>
  atBothWidths((_, isWide) => heatSpec(names, squares, isWide ? WIDE : NARROW));

const LEAST_WIDTH = 160;

function placesSpec(names: string[], squares: Square[], whole: number, isWide: boolean): TopLevelSpec {
  const { fontSize, labelColumns: columns } = isWide ? WIDE : NARROW;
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

/** The chance of each place: a row for each entrant, darker where it is likelier. */
export const placesChart = (names: string[], squares: Square[]): Chart =>
  atBothWidths((whole, isWide) => placesSpec(names, squares, whole, isWide));

interface MapAxis {
  name: string;
  labels: string[];
}

const LARGEST = { width: 76, height: 34 };
const TALLEST = 640;
const RISING = ['#f4f3f0', '#5598d3'];

/** As many labels as have room, evenly spaced. */
const spaced = <T>(labels: T[], needed: number, room: number): T[] =>
  labels.filter((_, place) => place % Math.ceil(needed / room) === 0);

function sweepSpec(across: MapAxis, down: MapAxis, squares: Square[], even: boolean, whole: number): TopLevelSpec {
  const fontSize = whole === WIDTHS.wide ? 12 : 10;
  const names = down.labels.map((label) => wrap(label, whole === WIDTHS.wide ? 28 : 12));
  const nameRoom = widestOf(names.flat(), fontSize) + 8;
  const cell = Math.min(LARGEST.width, (whole - nameRoom - 16) / across.labels.length);
  const lines = tallestOf(names);
  const depth = Math.min(Math.max(LARGEST.height, lines * LINE_HEIGHT + 4), TALLEST / down.labels.length);
  const [width, height] = [cell * across.labels.length, depth * down.labels.length];
  const heads = across.labels.map((label) => wrap(label, Math.max(8, Math.floor(cell / (0.62 * fontSize)))));
  const headRoom = LINE_HEIGHT * tallestOf(heads);
  const { x, y } = gridOf(across.labels.length, down.labels.length);
  const label = (rows: object[] | undefined, mark: TextMark, encoding: Encoding = {}): Layer =>
    lettering('text', { fontSize, aria: false, ...mark }, encoding, rows);
  const title = (name: string): string[] => wrap(name, Math.floor(whole / (0.7 * fontSize)));
  const texts = squares.map(({ text }) => text);
  const roomy = widestOf(texts, fontSize) < cell && depth >= fontSize + 2;
  const columns = heads.map((head, column) => ({ column, text: head.join('\n') }));
  const rows = names.map((name, row) => ({ row, text: name.join('\n'), lift: liftOf(name) }));
  const heading: TextMark = { align: 'left', x: -nameRoom, fontWeight: 'bold' };
  const [above, below] = [title(`↓ ${down.name}`), title(`→ ${across.name}`)];
  const scale = even ? WIN_SCALE : { range: RISING, interpolate: 'lab' };
  return layered(width, height, squares, [
    squaresLayer({ x, y }, scale, Math.min(1.5, cell / 12, depth / 12)),
    ...(roomy ? [label(undefined, {}, { x, y })] : []),
    label(spaced(rows, lines * LINE_HEIGHT, depth), ROW_NAME, { y }),
    label(spaced(columns, widestOf(heads.flat(), fontSize) + 4, cell), { y: height + 12 }, { x }),
    label([{ text: above.join('\n') }], { ...heading, y: -LINE_HEIGHT * above.length }),
    label([{ text: below.join('\n') }], { ...heading, y: height + 18 + headRoom }),
  ]);
}

/** A measure over two sweeps at once. If `even`, the measure is a win rate, and a half is pale. */
export const sweepMap = (across: MapAxis, down: MapAxis, squares: Square[], even: boolean): Chart =>
  atBothWidths((whole) => sweepSpec(across, down, squares, even, whole));
