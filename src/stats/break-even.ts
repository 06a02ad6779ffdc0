/** Finds the cost at which a falling win rate crosses a half. */
import { type Estimate, halfWidth, Z_95 } from './intervals.ts';
import { noiseOfSum, traced } from './noise.ts';

export interface CurvePoint {
  cost: number;
  win: Estimate;
}

const EXTREME = 1e-4;
/** The near points' fit is the less biased, and is kept unless its interval is this many times the broader fit's. */
const VAGUE_FIT = 2;
/** Points further from a half than this are off the straight part of the curve. */
const MIDDLING = 0.35;

function logit(rate: number): number {
  const bounded = Math.min(1 - EXTREME, Math.max(EXTREME, rate));
  return Math.log(bounded / (1 - bounded));
}

/** Between the first two neighbours that straddle a half, taking log odds to be straight in log cost. */
export function roughCrossing(points: CurvePoint[]): number | undefined {
  const next = points.findIndex(({ win }, index) => index > 0 && win.value < 0.5 && points[index - 1].win.value >= 0.5);
  if (next < 0) return undefined;
  const [below, above] = [points[next - 1], points[next]];
  const share = logit(below.win.value) / (logit(below.win.value) - logit(above.win.value));
  return below.cost * (above.cost / below.cost) ** share;
}

/**
 * Fits a line to log odds against log cost, by weighted least squares, and gives Fieller's interval for where it
 * crosses zero. The points must have independent dice. Gives nothing if the slope can't be told from flat.
 */
export function fitCrossing(points: CurvePoint[]): Estimate | undefined {
  const rows = points.map(({ cost, win }) => {
    const error = halfWidth({ value: 0, low: logit(win.low), high: logit(win.high) }) / Z_95;
    return { x: Math.log(cost), y: logit(win.value), weight: error > 0 ? 1 / error ** 2 : 0 };
  });
  const sum = (term: (row: (typeof rows)[number]) => number): number =>
    rows.reduce((total, row) => total + row.weight * term(row), 0);
  const weight = sum(() => 1);
  const [meanX, meanY] = [sum(({ x }) => x) / weight, sum(({ y }) => y) / weight];
  const spread = sum(({ x }) => (x - meanX) ** 2);
  const slope = sum(({ x, y }) => (x - meanX) * y) / spread;
  const certainty = slope ** 2 - Z_95 ** 2 / spread;
  if (!(slope < 0 && certainty > 0)) return undefined;
  const reach = Z_95 * Math.sqrt(meanY ** 2 / spread + certainty / weight);
  const [low, high] = [-reach, reach].map((side) => Math.exp(meanX + (side - meanY * slope) / certainty));
  const value = Math.exp(meanX - meanY / slope);
  const slopes = rows.map((row, index): [number, Estimate] => {
    const { win } = points[index];
    const lift = row.weight * (1 / weight - ((meanY / slope) * (row.x - meanX)) / spread);
    return [(-value * lift) / slope / Math.max(EXTREME, win.value * (1 - win.value)), win];
  });
  return traced({ value, low, high }, noiseOfSum(slopes));
}

/** With few trials the points `near` the crossing can't show a slope alone, and those further out are brought in. */
export function bestCrossing(near: CurvePoint[], all: CurvePoint[]): Estimate | undefined {
  const [close, broad] = [
    fitCrossing(near),
    fitCrossing(all.filter(({ win }) => Math.abs(win.value - 0.5) < MIDDLING)),
  ];
  return close && broad && halfWidth(close) > VAGUE_FIT * halfWidth(broad) ? broad : (close ?? broad);
}
