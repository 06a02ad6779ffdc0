/**
 * Rounds the numbers of a formula, one at a time and each as coarsely as the battles allow. Those still to come move to
 * make up for it (Babai's nearest plane).
 */
import { Matrix } from 'ml-matrix';
import { tidy } from '../../dice/operators.ts';
import { CLEAR, trendOf } from './directions.ts';
import type { Fitted } from './fit.ts';
import {
  type Evidence,
  type Formula,
  isFactor,
  type Piece,
  type Scale,
  slopeOf,
  startsOf,
  valueOfSlope,
  valuesOf,
  withValues,
  worthsOf,
} from './model.ts';
import { forecastOf, packed } from './pairs.ts';

/** All the rounding together may add this much to the squared misfit. It usually adds a third of that. */
const ALLOWED = 0.02 ** 2;
/** A row of a table may be joined to the next if that adds this little, and moves it by no more than this, in log. */
const JOINING = { allowed: 0.006 ** 2, furthest: 0.1 };
/** And the rounding of each figure's cost this much. */
const ALLOWED_BY_STEP = 0.015 ** 2;
/** Points of less than this share of a body are none. */
const WORTHLESS = 0.005;
/** From the coarsest, as shares of the power of ten below the number. */
const GRIDS = [1, 0.5, 0.1, 0.05, 0.01];
/** However little the battles say of a number, it moves by no more than this share. */
const FURTHEST = { factor: 0.04, other: 0.12, body: 0.02 };

/** Round numbers near one, from the roundest. The last is the nearest, and is there however far it is. */
function roundNear(number: number, furthest: number): number[] {
  const power = 10 ** Math.floor(Math.log10(Math.abs(number) || 1));
  const near = GRIDS.map((grid) => tidy(Math.round(number / (grid * power)) * grid * power));
  return near.filter((each, at) => at === near.length - 1 || Math.abs(each / number - 1) <= furthest);
}

export interface Rounded extends Formula {
  /** The points of a body, and so of everything. */
  body: number;
}

/** The places of a table in the order of their rounding: outwards from the usual one, each after its inner neighbour. */
function slotsOf({ values, scale }: Piece, scales: Scale[]): [slot: number, inner: number | undefined][] {
  const usual = values.length > 1 ? scales[scale].usual : 0;
  const [below, above] = [[...values.keys()].slice(0, usual).reverse(), [...values.keys()].slice(usual)];
  return [above, below].flatMap((side) => side.map((slot, at): [number, number | undefined] => [slot, side[at - 1]]));
}

/** `exactBody` is what a body should cost, for the scale that is wanted. */
export function roundFormula(fitted: Fitted, scales: Scale[], exactBody: number): Rounded {
  const [body] = roundNear(exactBody, FURTHEST.body);
  const point = Matrix.columnVector(valuesOf(fitted));
  const covariance = fitted.covariance.clone();
  const share = ALLOWED / fitted.misfitPerMerit / point.rows;
  const settle = (index: number, choices: number[]): void => {
    const [value, column] = [point.get(index, 0), covariance.getColumnVector(index)];
    const variance = column.get(index, 0);
    const sound = choices.filter(Number.isFinite);
    const chosen = sound.find((each) => (each - value) ** 2 / (2 * variance) <= share) ?? sound.at(-1) ?? value;
    point.add(Matrix.mul(column, (chosen - value) / variance)).set(index, 0, chosen);
    covariance.sub(column.mmul(column.transpose()).div(variance));
  };
  const starts = startsOf(fitted.pieces);
  const order = [...fitted.pieces.entries()].sort(([, a], [, b]) => +isFactor(b) - +isFactor(a));
  for (const [at, piece] of order) {
    const [scale, way] = [scales[piece.scale], Math.sign(trendOf(fitted, at, scales))];
    for (const [slot, inner] of slotsOf(piece, scales)) {
      const index = starts[at] + slot;
      const value = point.get(index, 0);
      if (piece.form === 'line')
        settle(
          index,
          roundNear(slopeOf(scale, value), FURTHEST.other).map((slope) =>
            slope * way < 0 ? 0 : valueOfSlope(scale, slope),
          ),
        );
      else if (piece.form !== 'table')
        settle(
          index,
          roundNear(body * Math.exp(value), FURTHEST.other).map((points) => Math.log(points / body)),
        );
      else {
        const outwards = way * (slot < scale.usual ? -1 : 1);
        const neighbour = inner === undefined ? 0 : point.get(starts[at] + inner, 0);
        const isBack = (each: number): boolean => (scale.graded || scale.ordered) && (each - neighbour) * outwards < 0;
        const error = Math.sqrt(fitted.dispersion * fitted.covariance.get(index, index));
        const near = roundNear(Math.exp(value), FURTHEST.factor).map(Math.log);
        // A table may turn back on itself only where the battles clearly say so.
        const isTurn = isBack(value) && Math.abs(value - neighbour) > CLEAR * error;
        const gap = Math.abs(value - neighbour);
        const loss = (fitted.misfitPerMerit * gap ** 2) / (2 * covariance.get(index, index));
        if (scale.ordered && !isTurn && gap <= JOINING.furthest && loss <= JOINING.allowed) settle(index, [neighbour]);
        else settle(index, isTurn ? near : near.map((each) => (isBack(each) ? neighbour : each)));
      }
    }
  }
  const { pieces, steepness } = withValues(fitted, point.to1DArray());
  const isWorthless = ({ form, values }: Piece): boolean => form === 'fixed' && Math.exp(values[0]) < WORTHLESS;
  return {
    pieces: pieces.map((piece) => (isWorthless(piece) ? { ...piece, values: [-Infinity] } : piece)),
    steepness,
    body,
  };
}

/** The coarsest of some steps, from the finest, to which figures can be rounded with hardly a change in any win rate. */
export function coarsestStep(rounded: Rounded, evidence: Evidence, steps: number[]): number {
  const costs = worthsOf(rounded, evidence).kinds.map((worth) => worth * rounded.body);
  const chancesAt = (points: Float64Array): Float64Array =>
    forecastOf(rounded.steepness, points, packed(evidence)).leads.map(
      (lead) => 1 / (1 + Math.exp(-rounded.steepness * lead)),
    );
  const exact = chancesAt(costs);
  const isHarmless = (step: number): boolean =>
    chancesAt(costs.map((cost) => Math.round(cost / step) * step)).reduce(
      (sum, chance, pair) => sum + (chance - exact[pair]) ** 2,
      0,
    ) <=
    ALLOWED_BY_STEP * exact.length;
  return steps.findLast(isHarmless) ?? steps[0];
}
