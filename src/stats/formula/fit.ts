/**
 * Fits the numbers of a formula whose shape is given, by Fisher scoring. A search fits hundreds of shapes, each to lists
 * that hold a few of thousands of kinds, so the sums are sparse loops in 64 bits. TensorFlow.js, which fits flat prices, took
 * 11 times as long for the same likelihood and gradient: 18 ms against 1.6, for 6,752 pairs of `regiments`, in WebAssembly.
 */
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import {
  type Evidence,
  type Formula,
  isFactor,
  type Piece,
  type Scale,
  startsOf,
  valuesOf,
  type Worths,
  withValues,
  worthsOf,
} from './model.ts';
import { type Forecast, forecastOf, packed, slopesOf } from './pairs.ts';

const MOST_STEPS = 25;
const MOST_HALVINGS = 8;
/** A step that would gain less log likelihood than this is not worth taking. */
const SETTLED = 0.2;
/** The information is worked out again once some logarithm may have moved this far. */
const STALE = 0.2;
/** Draws make battles less noisy than wins and losses would, but never noiseless. */
const LEAST_DISPERSION = 0.25;
/** No logarithm moves further than this in one step. */
const LONGEST_STEP = 1.5;
/** How far each could plausibly be from 0, before any battle. `bend` is a table's curvature along its whole scale. */
const VAGUENESS = { factor: 2, tag: 0.7, points: 4, bend: 1.5, steepness: 30 };
/** A scale whose head is this many times its foot is taken to go by ratios, as wounds and ranges do. */
const WIDE = 4;

/** The precision of the prior on a piece's values. It keeps a table smooth where battles are few. */
export function priorOf(piece: Piece, scales: Scale[]): Matrix {
  const size = piece.values.length;
  const isTag = piece.form === 'table' && size === 1;
  const prior = Matrix.eye(size).mul(VAGUENESS[isTag ? 'tag' : isFactor(piece) ? 'factor' : 'points'] ** -2);
  if (piece.form !== 'table' || !scales[piece.scale].ordered) return prior;
  const { levels, usual } = scales[piece.scale];
  const spaced = levels[0] > 0 && levels[size] >= WIDE * levels[0] ? levels.map(Math.log) : levels;
  const gapAfter = (place: number): number => (spaced[place + 1] - spaced[place]) / (spaced[size] - spaced[0]);
  for (let place = 1; place < size; place++) {
    const [before, after] = [gapAfter(place - 1), gapAfter(place)];
    const bend = levels.map(() => 0).toSpliced(place - 1, 3, 1 / before, -1 / before - 1 / after, 1 / after);
    const row = Matrix.rowVector(bend.toSpliced(usual, 1));
    prior.add(
      row
        .transpose()
        .mmul(row)
        .mul(2 / (before + after) / VAGUENESS.bend ** 2),
    );
  }
  return prior;
}

function wholePriorOf({ pieces }: Formula, scales: Scale[], size: number): Matrix {
  const prior = Matrix.eye(size).mul(VAGUENESS.steepness ** -2);
  for (const [at, start] of startsOf(pieces).entries()) prior.setSubMatrix(priorOf(pieces[at], scales), start, start);
  return prior;
}

/** The mean square gap between the formula's win rates and the true ones, with the noise of the dice taken off. */
export function squaredMisfitOf(formula: Formula, evidence: Evidence): number {
  const pairs = packed(evidence);
  const { misfit } = forecastOf(formula.steepness, worthsOf(formula, evidence).kinds, pairs);
  return (misfit - pairs.noise) / evidence.pairs.length;
}

export interface Fitted extends Formula {
  /** The log likelihood, less what the prior takes off. */
  merit: number;
  /** The inverse of the information, of all the values in order. */
  covariance: Matrix;
  /** How many times noisier pairs are than their dice alone would make them. The true covariance is that much larger. */
  dispersion: number;
  /** The variance that a win rate's misfit gains for each unit of log likelihood that is lost. */
  misfitPerMerit: number;
}

function gradientOf({ kinds, slopes }: Worths, { gradient }: Forecast, width: number): Matrix {
  const sums = new Float64Array(width);
  for (let kind = 0; kind < kinds.length; kind++)
    for (let value = 0; value < width; value++) sums[value] += gradient[kind] * slopes[kind * width + value];
  return Matrix.columnVector([...sums, gradient[kinds.length]]);
}

function informationOf(worths: Worths, forecast: Forecast, evidence: Evidence, size: number): Matrix {
  const [pairs, stride] = [packed(evidence), evidence.stride ?? 1];
  const [slopes, cells] = [new Float64Array(size), new Float64Array(size * size)];
  for (let pair = 0; pair < pairs.scores.length; pair += stride) {
    slopesOf(pair, slopes, worths, forecast, pairs);
    for (let row = 0; row < size; row++) {
      if (slopes[row] === 0) continue;
      const times = stride * forecast.weights[pair] * slopes[row];
      for (let column = 0; column <= row; column++) cells[row * size + column] += times * slopes[column];
    }
  }
  const cellAt = (row: number, column: number): number => cells[Math.max(row, column) * size + Math.min(row, column)];
  return new Matrix([...slopes].map((_, row) => [...slopes].map((_, column) => cellAt(row, column))));
}

/** Of a matrix that is positive definite, and symmetric but for rounding. */
export const inverseOf = (matrix: Matrix): Matrix =>
  new CholeskyDecomposition(Matrix.add(matrix, matrix.transpose()).div(2)).solve(Matrix.eye(matrix.rows));

export function covarianceAt(formula: Formula, worths: Worths, forecast: Forecast, evidence: Evidence): Matrix {
  const size = valuesOf(formula).length;
  return inverseOf(informationOf(worths, forecast, evidence, size).add(wholePriorOf(formula, evidence.scales, size)));
}

/** Of the merit, in each of the formula's values. */
export function slopeAt(formula: Formula, worths: Worths, forecast: Forecast, { scales }: Evidence): Matrix {
  const point = Matrix.columnVector(valuesOf(formula));
  return gradientOf(worths, forecast, point.rows - 1).sub(wholePriorOf(formula, scales, point.rows).mmul(point));
}

/** The steepness may move any distance. */
function shortened(step: Matrix): Matrix {
  const moves = step.to1DArray().slice(0, -1);
  return step.div(Math.max(1, ...moves.map((move) => Math.abs(move) / LONGEST_STEP)));
}

export function fitFormula(start: Formula, evidence: Evidence): Fitted {
  const size = valuesOf(start).length;
  const [prior, pairs] = [wholePriorOf(start, evidence.scales, size), packed(evidence)];
  const standingAt = (point: Matrix) => {
    const formula = withValues(start, point.to1DArray());
    const worths = worthsOf(formula, evidence);
    const forecast = forecastOf(formula.steepness, worths.kinds, pairs);
    // Past 0 lies a mirror of the answer, in which the worse list costs more. A long step could land there.
    const merit = formula.steepness > 0 ? forecast.likelihood - prior.mmul(point).dot(point) / 2 : -Infinity;
    return { point, formula, worths, forecast, merit };
  };
  let here = standingAt(Matrix.columnVector(valuesOf(start)));
  let covariance = prior;
  for (let [steps, moved] = [0, Infinity]; steps < MOST_STEPS; steps++) {
    const { point, worths, forecast, merit } = here;
    if (moved > STALE) [covariance, moved] = [covarianceAt(start, worths, forecast, evidence), 0];
    const slope = gradientOf(worths, forecast, size - 1).sub(prior.mmul(point));
    const step = covariance.mmul(slope);
    if (!(step.dot(slope) / 2 > SETTLED)) break;
    let next = standingAt(Matrix.add(point, shortened(step)));
    for (let halvings = 0; !(next.merit > merit) && halvings < MOST_HALVINGS; halvings++)
      next = standingAt(Matrix.add(point, step.div(2)));
    if (!(next.merit > merit + SETTLED / 2)) break;
    here = next;
    moved += Math.max(...step.to1DArray().slice(0, -1).map(Math.abs), 0);
  }
  const { scatter, weight } = here.forecast;
  const battles = pairs.trials.reduce((sum, trials) => sum + trials, 0);
  const dispersion = Math.max(scatter / weight, LEAST_DISPERSION);
  return { ...here.formula, merit: here.merit, covariance, dispersion, misfitPerMerit: (2 * weight) / battles ** 2 };
}
