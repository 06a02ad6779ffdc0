/** Logistic regression with a normal prior on each coefficient, by Newton's method. A draw scores a half. */
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { around, type Estimate } from './intervals.ts';

/** A sparse row: each coefficient's number, with what it is multiplied by. */
export type Terms = [coefficient: number, value: number][];

export interface Outcome {
  terms: Terms;
  /** Log odds that are known already. */
  offset?: number;
  trials: number;
  score: number;
}

export interface Prior {
  mean: number;
  /** Its standard deviation. */
  spread: number;
}

export interface Logistic {
  coefficients: number[];
  /** Of the posterior, if each trial is independent. */
  covariance: number[][];
  /** The log of the posterior at its highest, but for a constant. */
  peak: number;
  /** The log of the marginal likelihood, by Laplace's approximation. */
  evidence: number;
}

const MOST_STEPS = 60;
const MOST_HALVINGS = 30;
const SETTLED = 1e-9;

export const chanceOf = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));
export const logOddsOf = (chance: number): number => Math.log(chance / (1 - chance));
const softplus = (value: number): number => Math.max(value, 0) + Math.log1p(Math.exp(-Math.abs(value)));

export const sumOfTerms = (terms: Terms, coefficients: number[]): number =>
  terms.reduce((sum, [at, value]) => sum + value * coefficients[at], 0);

export const predictedBy = (coefficients: number[], { terms, offset = 0 }: Pick<Outcome, 'terms' | 'offset'>): number =>
  chanceOf(offset + sumOfTerms(terms, coefficients));

/** The sum of each row's outer product with itself, times its weight. */
function squaresOf(outcomes: Outcome[], size: number, weightOf: (outcome: Outcome) => number): Matrix {
  const cells = new Float64Array(size * size);
  for (const outcome of outcomes) {
    const weight = weightOf(outcome);
    for (const [row, one] of outcome.terms)
      for (const [column, other] of outcome.terms) cells[row * size + column] += weight * (one * other);
  }
  return Matrix.from1DArray(size, size, cells);
}

const precisionOf = (priors: Prior[]): Matrix => Matrix.diag(priors.map(({ spread }) => spread ** -2));

function curvatureAt(point: number[], outcomes: Outcome[], priors: Prior[]): CholeskyDecomposition {
  const information = squaresOf(outcomes, priors.length, (outcome) => {
    const chance = predictedBy(point, outcome);
    return outcome.trials * chance * (1 - chance);
  });
  // Sums in two orders can differ in the last bit, and the decomposition needs exact symmetry.
  return new CholeskyDecomposition(information.add(information.transpose()).div(2).add(precisionOf(priors)));
}

export function fitLogistic(outcomes: Outcome[], priors: Prior[], start = priors.map(({ mean }) => mean)): Logistic {
  const merit = (at: number[]): number =>
    outcomes.reduce((sum, { terms, offset = 0, trials, score }) => {
      const odds = offset + sumOfTerms(terms, at);
      return sum + score * odds - trials * softplus(odds);
    }, 0) - priors.reduce((sum, { mean, spread }, place) => sum + ((at[place] - mean) / spread) ** 2 / 2, 0);
  let [point, best] = [start, merit(start)];
  let curvature = curvatureAt(point, outcomes, priors);
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const slope = priors.map(({ mean, spread }, at) => (mean - point[at]) / spread ** 2);
    for (const outcome of outcomes) {
      const surprise = outcome.score - outcome.trials * predictedBy(point, outcome);
      for (const [at, value] of outcome.terms) slope[at] += surprise * value;
    }
    const step = curvature.solve(Matrix.columnVector(slope)).to1DArray();
    if (!(step.reduce((sum, each, at) => sum + each * slope[at], 0) > SETTLED)) break;
    const moved = (halvings: number): number[] => point.map((value, at) => value + step[at] / 2 ** halvings);
    let halvings = 0;
    while (halvings < MOST_HALVINGS && !(merit(moved(halvings)) > best)) halvings++;
    if (halvings === MOST_HALVINGS) break;
    point = moved(halvings);
    [best, curvature] = [merit(point), curvatureAt(point, outcomes, priors)];
  }
  const roots = curvature.lowerTriangularMatrix.diag();
  return {
    coefficients: point,
    covariance: curvature.solve(Matrix.eye(priors.length)).to2DArray(),
    peak: best,
    evidence: best - priors.reduce((sum, { spread }, at) => sum + Math.log(spread * roots[at]), 0),
  };
}

/** With the sandwich covariance (White, 1980), for outcomes whose own trials are not independent. */
export function robustly(fit: Logistic, outcomes: Outcome[], priors: Prior[]): Logistic {
  const size = priors.length;
  const fewness = outcomes.length / Math.max(1, outcomes.length - size);
  const scatter = squaresOf(
    outcomes,
    size,
    (outcome) => fewness * (outcome.score - outcome.trials * predictedBy(fit.coefficients, outcome)) ** 2,
  );
  const bread = new Matrix(fit.covariance);
  return {
    ...fit,
    covariance: bread
      .mmul(scatter.add(precisionOf(priors)))
      .mmul(bread)
      .to2DArray(),
  };
}

export const covarianceOfTerms = ({ covariance }: Pick<Logistic, 'covariance'>, one: Terms, other = one): number =>
  one.reduce((sum, [row, value]) => sum + value * sumOfTerms(other, covariance[row]), 0);

/** A weighted sum of coefficients. With slopes for weights, `value` may be any smooth function of them. */
export const estimateOf = (fit: Logistic, terms: Terms, value = sumOfTerms(terms, fit.coefficients)): Estimate =>
  around(value, Math.sqrt(Math.max(0, covarianceOfTerms(fit, terms))));
