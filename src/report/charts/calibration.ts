/** How often favourites really won, against how often the simulation said that they would. */
import type { Analysis } from '../../studies/playtests/result.ts';
import type { Chart } from '../presentation.ts';
import { counted, percent, rate } from '../text/numbers.ts';
import { atBothWidths, DASHED_LINE, decoration, LEVEL_LINE, layered, lettering, quantity, withTips } from './layers.ts';
import { AXIS_ROOM, COLOURS } from './theme.ts';

const WIDEST = 460;
const LABEL_ROOM = 62;

export function calibrationChart(bins: Analysis['calibration']): Chart {
  const values = bins.map(({ predicted, games, observed }) => ({
    predicted,
    ...observed,
    tip: `In ${counted(games, 'game')}, the favourite was given ${percent(predicted, 0)} and won ${rate(observed)}`,
  }));
  const floor = Math.floor(10 * Math.min(0.4, ...values.map(({ low }) => low))) / 10;
  const across = {
    title: "The favourite's chance in the simulation",
    format: '.0%',
    values: [0.5, 0.6, 0.7, 0.8, 0.9, 1],
    labelFlush: false,
  };
  const x = (field: string) => quantity(field, { domain: [0.5, 1], nice: false }, across);
  const y = (field: string) =>
    quantity(field, { domain: [floor, 1], nice: false }, { title: 'It really won', format: '.0%', tickCount: 6 });
  const line = { x: x('predicted'), y: y('value'), x2: { field: 'right' }, y2: { field: 'top' } };
  const ends = [
    { predicted: 1, value: 1, label: 'just right' },
    { predicted: 1, value: 0.5, label: 'a coin' },
  ];
  return atBothWidths((whole) =>
    layered(Math.min(WIDEST, whole - AXIS_ROOM - LABEL_ROOM), 260, values, [
      decoration(DASHED_LINE, line, [{ predicted: 0.5, value: 0.5, right: 1, top: 1 }]),
      decoration(LEVEL_LINE, line, [{ predicted: 0.5, value: 0.5, right: 1, top: 0.5 }]),
      lettering('label', { align: 'left', dx: 8 }, { x: x('predicted'), y: y('value') }, ends),
      decoration(
        { type: 'rule', color: COLOURS.a, strokeWidth: 2 },
        { x: x('predicted'), y: y('low'), y2: { field: 'high' } },
      ),
      withTips({ type: 'circle', color: COLOURS.a, size: 80, opacity: 1 }, { x: x('predicted'), y: y('value') }),
    ]),
  );
}
