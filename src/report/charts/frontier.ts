/** Every kit's strength against its cost, with the frontier as a staircase. */
import type { TopLevelSpec } from 'vega-lite';
import type { Estimate } from '../../stats/intervals.ts';
import type { Chart } from '../presentation.ts';
import { AXIS_ROOM, COLOURS, FRAME, TIP, WIDTHS } from './theme.ts';

export interface Placing extends Estimate {
  cost: number;
  tip: string;
  /** Only on the frontier. */
  number?: string;
}

function frontierSpec(kits: Placing[], whole: number): TopLevelSpec {
  const costs = kits.map(({ cost }) => cost);
  const [least, most] = [Math.min(...costs), Math.max(...costs)];
  const slack = 0.07 * (most - least || 1);
  const x = {
    field: 'cost',
    type: 'quantitative',
    scale: { domain: [least - slack, most + slack] as number[], nice: false, zero: false },
    axis: { title: 'Cost of a figure, in points', grid: false, tickCount: 7, format: ',~f' },
  } as const;
  const up = (field: string) =>
    ({
      field,
      type: 'quantitative',
      scale: { zero: false },
      axis: { title: 'Wins at equal numbers', format: '.0%', tickCount: 5 },
    }) as const;
  const data = { values: kits.filter(({ number }) => number !== undefined) };
  return {
    ...FRAME,
    width: whole - AXIS_ROOM - 6,
    height: 280,
    data,
    layer: [
      {
        data: { values: kits.filter(({ number }) => number === undefined) },
        mark: { type: 'circle', color: COLOURS.neutral, size: 30, opacity: 0.55 },
        encoding: { x, y: up('value'), ...TIP },
      },
      {
        mark: { type: 'line', interpolate: 'step-after', color: COLOURS.a, strokeWidth: 1, opacity: 0.5, aria: false },
        encoding: { x, y: up('value') },
      },
      {
        mark: { type: 'rule', color: COLOURS.a, strokeWidth: 2, aria: false },
        encoding: { x, y: up('low'), y2: { field: 'high' } },
      },
      { mark: { type: 'circle', color: COLOURS.a, size: 64, opacity: 1 }, encoding: { x, y: up('value'), ...TIP } },
      {
        mark: { type: 'text', align: 'right', dx: -6, dy: -8, fontWeight: 'bold', aria: false },
        encoding: { x, y: up('value'), text: { field: 'number' } },
      },
    ],
  };
}

export const frontierChart = (kits: Placing[]): Chart => ({
  spec: frontierSpec(kits, WIDTHS.wide),
  narrow: frontierSpec(kits, WIDTHS.narrow),
});
