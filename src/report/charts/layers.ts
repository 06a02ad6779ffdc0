/** The parts that charts are built of. A layer with no `rows` of its own draws those of its chart. */
import type { TopLevelSpec } from 'vega-lite';
import type { Chart } from '../presentation.ts';
import { tallestOf, wrap } from '../text/wrap.ts';
import { COLOURS, FRAME, LINE_HEIGHT, liftOf, WIDTHS, widestOf } from './theme.ts';

type Layered = Extract<TopLevelSpec, { layer: unknown }>;
export type Layer = Extract<Layered['layer'][number], { mark: unknown }>;
type Mark = Exclude<Layer['mark'], string | { type: 'boxplot' | 'errorbar' | 'errorband' }>;
export type TextMark = Omit<Mark, 'type'>;
export type Encoding = NonNullable<Layer['encoding']>;
export type Position = Extract<Encoding['x'], { scale?: unknown; field?: unknown }>;

/** Each row's `tip` becomes its mark's tooltip. */
export const TIP = { description: { field: 'tip' } } as const;

const dataOf = (rows?: object[]) => rows && { data: { values: rows } };

/** Marks that a reader can point at. */
export const withTips = (mark: Mark, encoding: Encoding, rows?: object[]): Layer => ({
  ...dataOf(rows),
  mark,
  encoding: { ...encoding, ...TIP },
});

/** Marks that have no tooltip, and that a screen reader passes over. */
export const decoration = (mark: Mark, encoding?: Encoding, rows?: object[]): Layer => ({
  ...dataOf(rows),
  mark: { ...mark, aria: false },
  encoding,
});

export const lettering = (field: string, mark: TextMark, encoding: Encoding, rows?: object[]): Layer =>
  decoration({ type: 'text', ...mark }, { ...encoding, text: { field } }, rows);

/** Centres a label of several lines, by the `lift` of its row. */
export const LIFTED = { dy: { expr: 'datum.lift' } };

/** For the name of a row, to the left of the plot. */
export const ROW_NAME: TextMark = { align: 'right', x: -8, ...LIFTED };

/** With a `scale` of null, the field is in pixels. */
export const quantity = (field: string, scale: Position['scale'], axis?: Position['axis']) =>
  ({ field, type: 'quantitative', scale, axis }) as const;

export const LEVEL_LINE: Mark = { type: 'rule', color: COLOURS.neutral };
export const DASHED_LINE: Mark = { type: 'rule', color: COLOURS.ink, strokeDash: [4, 3] };

export const layered = (
  width: number,
  height: number,
  rows: object[] | undefined,
  layer: Layer[],
  shared?: Pick<Layered, 'resolve' | 'encoding'>,
): TopLevelSpec => ({ ...FRAME, width, height, ...dataOf(rows), ...shared, layer });

/** For a page and for a phone. `whole` is the width of the whole drawing. */
export const atBothWidths = (specAt: (whole: number, isWide: boolean) => TopLevelSpec): Chart => ({
  spec: specAt(WIDTHS.wide, true),
  narrow: specAt(WIDTHS.narrow, false),
});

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

/**
 * A chart's key, drawn from data. Vega's own would need the designer's names in the spec, and would not wrap them. It
 * starts at `left` and its last line is at `bottom`, in pixels from the top left of the plot.
 */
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
