/** Chances as bars: lying down for named outcomes, and standing up for numbers. */
import type { TopLevelSpec } from 'vega-lite';
import type { Bin } from '../bins.ts';
import type { Chart } from '../presentation.ts';
import { tallestOf, wrap } from '../text/wrap.ts';
import { atBothWidths, BY_LOOK, decoration, layered, lettering, quantity, ROW_NAME, TIP, withTips } from './layers.ts';
import { AXIS_ROOM, COLOURS, FRAME, LINE_HEIGHT, liftOf, widestOf } from './theme.ts';

interface Bar {
  label: string;
  value: number;
  /** The value in words, set beside the bar. */
  text: string;
  low?: number;
  high?: number;
  colour?: string;
}

const WIDEST_COLUMN = 56;
const INTERVAL = { type: 'rule', color: COLOURS.ink, strokeWidth: 1.5 } as const;

function barSpec(bars: Bar[], width: number, isWide: boolean): TopLevelSpec {
  const labels = bars.map(({ label }) => wrap(label, isWide ? 44 : 20));
  const values = bars.map(({ label, value, text, low = value, high = value, colour = COLOURS.a }, row) => {
    const [name, lift] = [labels[row].join('\n'), liftOf(labels[row])];
    return { row, value, text, low, high, colour, label: name, lift, tip: `${label}: ${text}` };
  });
  const step = 16 + LINE_HEIGHT * tallestOf(labels);
  const margins = widestOf(labels.flat()) + widestOf(bars.map(({ text }) => text)) + 28;
  const length = Math.max(80, width - margins);
  const along = (field: string) => quantity(field, { domain: [0, 1], nice: false }, null);
  const interval = { x: along('low'), x2: { field: 'high' } };
  const layers = [
    decoration({ type: 'bar', height: 20, x: 0, x2: length, color: COLOURS.track }),
    withTips({ type: 'bar', height: 20 }, { x: along('value'), color: BY_LOOK.color }),
    { transform: [{ filter: 'datum.high > datum.low' }], ...decoration(INTERVAL, interval) },
    lettering('text', { align: 'left', x: length + 8 }, {}),
    lettering('label', ROW_NAME, {}),
  ];
  const y = { field: 'row', type: 'ordinal', axis: null } as const;
  return layered(length, step * bars.length, values, layers, { encoding: { y } });
}

export const barChart = (bars: Bar[]): Chart => atBothWidths((whole, isWide) => barSpec(bars, whole, isWide));

export function columnChart(
  bins: Bin[],
  across: string,
  up: string,
  textOf: (chance: number) => string,
  colour: string = COLOURS.a,
): Chart {
  const values = bins.map(({ label, tick, p }) => ({ tick, p, tip: `${across} ${label}: ${textOf(p)}` }));
  const ticks = bins.map(({ tick }) => tick);
  return atBothWidths((whole) => {
    const width = Math.min(whole - AXIS_ROOM, WIDEST_COLUMN * Math.max(2, bins.length));
    const every = Math.ceil((widestOf(ticks) + 8) / (width / bins.length));
    // The last is always named, since it may be a folded tail or lie far beyond the others.
    const last = ticks.length - 1;
    const named = ticks.filter((_, index) => index === last || (index % every === 0 && index + every <= last));
    return {
      ...FRAME,
      width,
      height: 150,
      data: { values },
      mark: { type: 'bar', color: colour },
      encoding: {
        x: { field: 'tick', type: 'ordinal', sort: null, axis: { title: across, labelAngle: 0, values: named } },
        y: { field: 'p', type: 'quantitative', axis: { title: up, format: '.3~%', tickCount: 4 } },
        ...TIP,
      },
    };
  });
}
