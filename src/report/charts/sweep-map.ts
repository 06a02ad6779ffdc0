/** A measure over two sweeps at once. */
import type { TopLevelSpec } from 'vega-lite';
import type { Chart } from '../presentation.ts';
import { tallestOf, wrap } from '../text/wrap.ts';
import { atBothWidths, type Encoding, type Layer, layered, lettering, ROW_NAME, type TextMark } from './layers.ts';
import { gridOf, type Square, squaresLayer, WIN_SCALE } from './squares.ts';
import { LINE_HEIGHT, liftOf, WIDTHS, widestOf } from './theme.ts';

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

function specOf(across: MapAxis, down: MapAxis, squares: Square[], even: boolean, whole: number): TopLevelSpec {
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

/** If `even`, the measure is a win rate, and a half is pale. */
export const sweepMap = (across: MapAxis, down: MapAxis, squares: Square[], even: boolean): Chart =>
  atBothWidths((whole) => specOf(across, down, squares, even, whole));
