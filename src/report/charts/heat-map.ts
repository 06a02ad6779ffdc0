/** Win rates of rows against columns. */
import type { TopLevelSpec } from 'vega-lite';
import { wrap } from '../lines.ts';
import type { Chart } from '../presentation.ts';
import { FRAME, liftOf, TIP, WIDTHS, widestOf } from './theme.ts';

export interface Square {
  row: number;
  column: number;
  value: number;
  text: string;
  tip: string;
}

interface Layout {
  width: number;
  fontSize: number;
  labelColumns: number;
  smallestSquare: number;
  /** Whether there is room to name the columns, and not only number them. */
  named: boolean;
}

const WIDE: Layout = { width: WIDTHS.wide, fontSize: 12, labelColumns: 38, smallestSquare: 32, named: true };
const NARROW: Layout = { width: WIDTHS.narrow, fontSize: 10, labelColumns: 16, smallestSquare: 21, named: false };
const LARGEST_SQUARE = 60;
/** Light enough throughout for dark text. */
const SCALE = { domain: [0, 0.25, 0.5, 0.75, 1], range: ['#e07f1a', '#f7c184', '#f4f3f0', '#a3c8e6', '#5598d3'] };

function specOf(names: string[], squares: Square[], layout: Layout): TopLevelSpec {
  const { fontSize, labelColumns } = layout;
  const lineHeight = fontSize + 2;
  const wrapped = names.map((name) => wrap(name, labelColumns));
  const tallest = Math.max(...wrapped.map((lines) => lines.length));
  const named = layout.named && tallest === 1;
  const numberRoom = widestOf([String(names.length)], fontSize) + 12;
  const room = layout.width - widestOf(wrapped.flat(), fontSize) - numberRoom - 12;
  const side = Math.min(LARGEST_SQUARE, Math.max(layout.smallestSquare, Math.floor(room / names.length)));
  const labels = wrapped.map((lines, place) => ({
    row: place,
    column: place,
    number: String(place + 1),
    name: lines.join('\n'),
    lift: liftOf(lines, lineHeight),
  }));
  const scale = { domain: [...names.keys()] };
  const x = { field: 'column', type: 'ordinal', scale, axis: null } as const;
  const y = { field: 'row', type: 'ordinal', scale, axis: null } as const;
  const text = { type: 'text', fontSize, lineHeight, aria: false } as const;
  const number = { ...text, fontWeight: 'bold' } as const;
  const label = (mark: object, encoding: object, field: string) => ({
    data: { values: labels },
    mark: { ...text, ...mark },
    encoding: { ...encoding, text: { field } },
  });
  return {
    ...FRAME,
    width: side * names.length,
    height: Math.max(Math.min(side, 36), tallest * lineHeight + 6) * names.length,
    data: { values: squares },
    layer: [
      {
        mark: { type: 'rect', stroke: 'white', strokeWidth: 1.5 },
        encoding: {
          x,
          y,
          color: { field: 'value', type: 'quantitative', scale: { ...SCALE, interpolate: 'lab' }, legend: null },
          ...TIP,
        },
      },
      { mark: text, encoding: { x, y, text: { field: 'text' } } },
      label({ ...number, align: 'right', x: -6 }, { y }, 'number'),
      label({ align: 'right', x: -numberRoom, dy: { expr: 'datum.lift' } }, { y }, 'name'),
      label({ ...number, y: -10 }, { x }, 'number'),
      // They lean back over the rows' names, where there is room already.
      ...(named ? [label({ align: 'right', angle: 40, y: -24 }, { x }, 'name')] : []),
    ],
  };
}

export const heatMap = (names: string[], squares: Square[]): Chart => ({
  spec: specOf(names, squares, WIDE),
  narrow: specOf(names, squares, NARROW),
});
