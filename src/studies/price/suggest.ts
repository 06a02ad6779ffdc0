/** From fair prices to costs that can be printed. No suggestion goes against its verdict. */
import { tidy } from '../../dice/operators.ts';
import { type Estimate, halfWidth } from '../../stats/intervals.ts';
import { worthOf } from '../../stats/item-counts.ts';
import { roundPrices } from '../../stats/rounding.ts';
import { verdictOf } from './checks.ts';
import type { Evidence } from './fitter.ts';
import type { Census, Item } from './items.ts';
import type { PriceVerdict } from './result.ts';

export const STEPS = [0.01, 0.05, 0.1, 0.25, 0.5, 1, 5, 10, 50, 100];
/** A usual step goes into a figure's cost this many times; or where figures come in units, into a unit's. */
const STEPS_PER = { figure: 16, unit: 64 };
/** A step can be shared among this many figures, and leave each a short decimal. */
const SHARERS = [1, 2, 4, 5, 10, 20, 25, 50, 100];
/** The most steps by which a unit's cost may jump so as to stay on the step. */
const LONGEST_JUMP = 3;
/** So that errors can cancel, a price may go to the further of its two steps, if that is within this share of one. */
const FURTHEST = 0.75;
/** A price that is too close to call stays as it is, if its half-width is over this share of it. */
const TOO_ROUGH = 0.25;
/** Gear becomes free only if it is surely worth less than this share of a typical figure, and may be worth nothing. */
const WORTHLESS = 0.1;

/** The coarsest of the usual steps that is still small beside what is bought at once. */
export function stepFor({ figure, unit }: Pick<Census, 'figure' | 'unit'>, scale: number): number {
  const coarsest = scale * Math.max(figure / STEPS_PER.figure, unit / STEPS_PER.unit);
  return STEPS.findLast((step) => step <= coarsest) ?? STEPS[0];
}

/** The step of one figure's cost, where it is the cost of a unit of them that is rounded to `step`. */
export function stepOfFigure(step: number, figures: number): number {
  const evenly = SHARERS.findLast((count) => figures % count === 0) as number;
  if (figures / evenly <= LONGEST_JUMP) return tidy(step / evenly);
  return tidy(step / (SHARERS.find((count) => 2 * count >= figures) ?? SHARERS[SHARERS.length - 1]));
}

export interface Costing {
  kind: Item['kind'];
  fair: Estimate;
  /** Null if there is nothing to compare `fair` with. */
  printed: number | null;
  /** Of one figure's cost. */
  step: number;
  /** Even a fair cost must go onto the step. */
  strict: boolean;
  /** A cost that is not to change. */
  fixed?: number;
}

/** `discount` is the most that gear may take off its bearer's cost. Only gear that is printed below 0 may take any. */
function floorOf({ kind, fair, printed, step }: Costing, figure: number, discount: number): number {
  if (kind === 'unit' || fair.low > 0) return step;
  if (printed !== null && printed < 0) return tidy(Math.ceil(Math.min(printed, -discount) / step) * step);
  return printed === 0 || fair.high < WORTHLESS * figure ? 0 : step;
}

/** The one or two costs that it may have, the better first. */
function choicesOf(costing: Costing, figure: number, discount: number): number[] {
  const { fair, printed, step, strict, fixed } = costing;
  if (fixed !== undefined) return [fixed];
  const floor = floorOf(costing, figure, discount);
  const stepsAround = (target: number): number[] =>
    [Math.floor, Math.ceil]
      .map((round) => Math.max(floor, tidy(round(tidy(target / step)) * step)) + 0)
      .sort((a, b) => Math.abs(a - target) - Math.abs(b - target))
      .filter((cost, place, [first]) => place === 0 || (cost !== first && Math.abs(cost - target) <= FURTHEST * step));
  if (printed === null) return stepsAround(fair.value);
  const verdict = verdictOf(fair, printed, figure);
  const isRough = halfWidth(fair) > TOO_ROUGH * Math.max(Math.abs(fair.value), Math.abs(printed));
  if ((verdict === 'fair' || (verdict === 'unsure' && isRough)) && (printed > 0 || floor <= 0))
    return strict ? stepsAround(printed).slice(0, 1) : [printed];
  // Luck can put the estimate of a useful thing at nothing, so one that might be useful goes halfway to the most it could be worth.
  const mightBeUseful = printed > 0 && fair.low < 0 && fair.high > 0 && verdict === 'dear';
  const steps = stepsAround(mightBeUseful ? Math.max(fair.value, fair.high / 2) : fair.value);
  const way = Math.sign(fair.value - printed);
  const agreeing = steps.filter((cost, place) => (cost === printed ? place === 0 : Math.sign(cost - printed) === way));
  return agreeing.length > 0 ? agreeing : [strict ? steps[0] : printed];
}

/** An error in a price matters as much as it would part the two lists of a pair. */
export function weightsOf(evidence: Evidence[], prices: number[]): number[][] {
  const weights = prices.map(() => prices.map(() => 0));
  for (const { a, b } of evidence) {
    const gaps = new Map<number, number>();
    for (const [side, counts] of [a, b].entries()) {
      const worth = worthOf(counts, prices);
      for (let at = 0; at < counts.length; at += 2)
        gaps.set(counts[at], (gaps.get(counts[at]) ?? 0) + ((side ? -1 : 1) * counts[at + 1]) / worth);
    }
    for (const [row, one] of gaps) for (const [column, other] of gaps) weights[row][column] += one * other;
  }
  return weights;
}

/** `figure` is what a typical one costs. */
export function suggest(costings: Costing[], figure: number, weights: number[][]): number[] {
  const units = costings.filter(({ kind }) => kind === 'unit');
  const discount = Math.max(0, Math.min(...units.map(({ fair }) => fair.value)) / 2);
  const choices = costings.map((costing) => choicesOf(costing, figure, discount));
  return roundPrices({ fair: costings.map(({ fair }) => fair.value), choices, weights });
}

/** A cost that the step is too coarse to move towards its worth is `near`. Free gear that does harm has nowhere to go, and stays `dear`. */
export function verdictAtStep(verdict: PriceVerdict, { printed, fixed }: Costing, suggested: number): PriceVerdict {
  if (printed === null || fixed !== undefined) return verdict;
  const isStuck =
    verdict === 'cheap' ? suggested <= printed : verdict === 'dear' && printed !== 0 && suggested >= printed;
  return isStuck ? 'near' : verdict;
}
