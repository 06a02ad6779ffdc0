/** Win rates of rows against columns. */
import type { TopLevelSpec } from 'vega-lite';
import type { Chart } from '../presentation.ts';
import { tallestOf, wrap } from '../text/wrap.ts';
import { atBothWidths, type Encoding, type Layer, LIFTED, layered, lettering, type TextMark } from './layers.ts';
import { keyLayers } from './legend.ts';
import { gridOf, LARGEST_SQUARE, type Square, squaresLayer, WIN_SCALE } from './squares.ts';
import { HEAT, liftOf, MOST_SHRINKING, WIDTHS, widestOf } from './theme.ts';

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

function specOf(names: string[], squares: Square[], layout: typeof WIDE | typeof NARROW): TopLevelSpec {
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

export const heatMap = (names: string[], squares: Square[]): Chart =>
  atBothWidths((_, isWide) => specOf(names, squares, isWide ? WIDE : NARROW));
