/**
 * Blends the simulation's prices with a log's games. The simulation's price is the prior, and is taken to be wrong by a
 * share that the log itself helps to settle. So a few games move a price a little, and many that agree move it most of the way.
 */
import { nameKey } from '../../base/names.ts';
import { tidy } from '../../dice/operators.ts';
import { around, standardErrorOf } from '../../stats/intervals.ts';
import { judge } from '../price/checks.ts';
import type { Census } from '../price/items.ts';
import type { Price, PriceResult } from '../price/result.ts';
import { stepOfFigure } from '../price/suggest.ts';
import { canWeigh, followingIn, VAGUE } from './adjustments.ts';
import type { Included } from './model.ts';
import type { Blend } from './result.ts';
import type { Examined } from './run.ts';

/** How far the simulation may have a figure's worth wrong, as a share; and how likely each is before any game. */
const DOUBTS = [
  { spread: 0.02, chance: 0.3 },
  { spread: 0.05, chance: 0.4 },
  { spread: 0.1, chance: 0.2 },
  { spread: 0.2, chance: 0.1 },
];

interface Shift {
  /** In the printed points, for one figure, with the variance that the log's own luck gives it. */
  points: number;
  variance: number;
  /** The share of the doubt about it that the log has removed. */
  weight: number;
}

/** By key. All are fitted together, so that things which always appear together share one shift between them. */
function shiftsIn({ model, analysis }: Examined): Map<string, Shift> {
  const items = canWeigh(model) ? model.items.all : [];
  const fits = DOUBTS.map(({ spread, chance }) => {
    const included: Included = items.map((item) => [
      item,
      analysis.adjustments.some(({ name, real }) => real && name === item.name) ? VAGUE : spread,
    ]);
    return { included, chance, fit: model.fit(included) };
  });
  const most = Math.max(...fits.map(({ fit }) => fit.evidence));
  const odds = fits.map(({ fit, chance }) => chance * Math.exp(fit.evidence - most));
  const total = odds.reduce((sum, each) => sum + each, 0);
  return new Map(
    items.map(({ key, scale }, place) => {
      const [at, shift] = [model.itemAt(place), { points: 0, variance: 0, weight: 0 }];
      for (const [index, { included, fit }] of fits.entries()) {
        const [share, unit] = [odds[index] / total, scale / followingIn(fit)];
        const weight = Math.max(0, 1 - fit.covariance[at][at] / included[place][1] ** 2);
        shift.points += share * unit * fit.coefficients[at];
        shift.variance += share * unit ** 2 * weight * fit.covariance[at][at];
        shift.weight += share * weight;
      }
      return [key, shift];
    }),
  );
}

/** The shifted prices are brought back to the simulation's scale: that of its pins, or else of a typical list. */
function rescaling({ prices, pins }: PriceResult, census: Census, shifted: number[]): number {
  const counts = prices.map(() => 0);
  const pinned = prices.filter(({ name }) => pins.some((pin) => pin.name === name));
  const anchors = pinned.some(({ kind }) => kind === 'unit') ? pinned.filter(({ kind }) => kind === 'unit') : pinned;
  for (const anchor of anchors) counts[prices.indexOf(anchor)] = 1;
  for (const list of anchors.length > 0 ? [] : census.lists) {
    const own = census.items.countsOf(list);
    for (let at = 0; at < own.length; at += 2) counts[own[at]] += own[at + 1];
  }
  const costAt = (each: number[]): number => counts.reduce((sum, count, item) => sum + count * each[item], 0);
  const scale = costAt(prices.map(({ fair }) => fair.value)) / costAt(shifted);
  return scale > 0 ? scale : 1;
}

/**
 * `isFixed` is for a cost that is to stay whatever is found. The simulation's suggestion stands until the log moves it by
 * half a step. If it is the printed cost, it also stands for as long as that is within the blended interval.
 */
export function blend(
  result: PriceResult,
  census: Census,
  examined: Examined,
  sheet: string,
  isFixed: (key: string) => boolean,
): PriceResult & { playtests: Blend } {
  const [shifts, { analysis }] = [shiftsIn(examined), examined];
  const toScale = result.figure / census.figure;
  const shiftOf = ({ name }: Price): Shift => shifts.get(nameKey(name)) ?? { points: 0, variance: 0, weight: 0 };
  const shifted = result.prices.map((price) => price.fair.value + toScale * shiftOf(price).points);
  const scale = rescaling(result, census, shifted);
  const prices = result.prices.map((price, item): Price => {
    const error = Math.hypot(standardErrorOf(price.fair), toScale * Math.sqrt(shiftOf(price).variance));
    const fair = around(scale * shifted[item], scale * error);
    const { verdict } = judge(fair, price.verdict === null ? null : price.printed, [], [], result.figure);
    const step = stepOfFigure(result.step, price.unitSize ?? 1);
    const isStillFair =
      price.suggested === price.printed && fair.low <= price.suggested && price.suggested <= fair.high;
    if (isFixed(nameKey(price.name)) || isStillFair || Math.abs(fair.value - price.fair.value) < step / 2)
      return {
        ...price,
        fair,
        verdict: verdict === 'cheap' || verdict === 'dear' ? (price.verdict === 'near' ? 'near' : verdict) : verdict,
      };
    const suggested = Math.max(
      price.kind === 'unit' ? step : Math.min(0, price.suggested),
      tidy(step * Math.round(fair.value / step)),
    );
    return { ...price, fair, verdict, suggested, kept: undefined };
  });
  const items = result.prices.map((price) => {
    const { games = 0, real = false } = analysis.adjustments.find(({ name }) => name === price.name) ?? {};
    return {
      name: price.name,
      simulated: price.fair,
      suggested: price.suggested,
      games,
      weight: shiftOf(price).weight,
      real,
    };
  });
  const { games, brier, following } = analysis;
  return { ...result, prices, playtests: { sheet, games, brier, following, items } };
}
