/**
 * Fits logit P(A wins) = k · log(worth of A ÷ worth of B), where a list's worth is the sum of its items' prices.
 * TensorFlow.js works out the gradient of the likelihood, and each step along it is scaled by the Fisher
 * information, since prices that move together make plain steps crawl.
 */
import { inverse, Matrix, solve } from 'ml-matrix';
import { luckOf, meritOf, type Sample, surpriseOf } from './clusters.ts';
import { type Counts, worthOf } from './item-counts.ts';
import { BLOCKS } from './noise.ts';
import type { Tensors } from './tensors.ts';

export interface Observation extends Sample {
  a: Counts;
  b: Counts;
}

interface Problem {
  observations: Observation[];
  /** Where the fit starts. What the battles can't settle stays near it. */
  start: number[];
  steepness: number;
  /** The model is blind to scale, so prices keep the worth of a list with these counts where it starts. */
  typical: number[];
  /** How far from its start a price could plausibly be. */
  vagueness: number;
}

export interface Fit {
  prices: number[];
  steepness: number;
  steepnessError: number;
  /** Of the prices, by the sandwich estimate over pairs (White, 1980). */
  covariance: number[][];
  /** The Fisher information of the prices and then the steepness, with the scale pinned. */
  information: number[][];
  /** For each price, how far each block of the observations moved it. */
  pushes: number[][];
  observations: number;
}

const CHUNK = 8_192;
const MOST_STEPS = 60;
const MOST_HALVINGS = 12;
/** A step that would gain less log likelihood than this moves no price by a hundredth of its standard error. */
const SETTLED = 1e-4;
const MUCH_TO_GAIN = 1;
const STEEPNESS_VAGUENESS = 30;
const SCALE_STIFFNESS = 1e4;

function dense(lists: Counts[], items: number): Float32Array {
  const cells = new Float32Array(lists.length * items);
  for (const [row, counts] of lists.entries()) {
    for (let at = 0; at < counts.length; at += 2) cells[row * items + counts[at]] += counts[at + 1];
  }
  return cells;
}

/** Of the log likelihood. In chunks, so that memory stays small and 32-bit sums stay accurate. */
function gradientAt({ tf }: Tensors, observations: Observation[], parameters: number[]): Matrix {
  const items = parameters.length - 1;
  const steepness = parameters[items];
  const gradient = Matrix.zeros(items + 1, 1);
  for (let first = 0; first < observations.length; first += CHUNK) {
    const chunk = observations.slice(first, first + CHUNK);
    tf.tidy(() => {
      const column = (values: number[]) => tf.tensor2d(Float32Array.from(values), [values.length, 1]);
      const prices = column(parameters.slice(0, items));
      const [a, b] = (['a', 'b'] as const).map((side) => {
        const lists = chunk.map((each) => each[side]);
        const counts = tf.tensor2d(dense(lists, items), [chunk.length, items]);
        const worth = tf.matMul(counts, prices);
        return { worth, shares: tf.div(counts, worth) };
      });
      const lead = tf.log(tf.div(a.worth, b.worth));
      const chance = tf.sigmoid(tf.mul(lead, steepness));
      const trials = column(chunk.map((each) => each.trials));
      const luck = tf.mul(column(chunk.map((each) => 4 * luckOf(each))), tf.sub(1, chance));
      const surprise = tf.sub(column(chunk.map((each) => each.score)), tf.mul(tf.add(trials, luck), chance));
      const slopes = tf.concat([tf.mul(tf.sub(a.shares, b.shares), steepness), lead], 1);
      gradient.add(tf.matMul(tf.transpose(slopes), surprise).arraySync() as number[][]);
    });
  }
  return gradient;
}

/** Adds `scale` times the outer product of some sparse terms with themselves. */
function addSquare(cells: Float64Array, size: number, terms: Counts, scale: number): void {
  for (let one = 0; one < terms.length; one += 2) {
    const [row, factor] = [terms[one] * size, terms[one + 1] * scale];
    for (let other = 0; other < terms.length; other += 2) cells[row + terms[other]] += factor * terms[other + 1];
  }
}

interface Sums {
  information: Matrix;
  /** These only when asked for: the rest of the Hessian, the variance of the gradient, and each block's part in it. */
  curvature: Matrix;
  scatter: Matrix;
  blocks: Matrix;
}

/** In 64 bits: where prices are tied together, rounding in 32 would pass for evidence about them. */
function sumsAt(observations: Observation[], parameters: number[], full: boolean): Sums {
  const size = parameters.length;
  const steepness = parameters[size - 1];
  const [information, curvature, scatter] = [0, 1, 2].map(() => new Float64Array(size * size));
  const blocks = Matrix.zeros(size, BLOCKS);
  for (const [number, observation] of observations.entries()) {
    const { a, b, score, trials } = observation;
    const [ours, theirs] = [worthOf(a, parameters), worthOf(b, parameters)];
    const lead = Math.log(ours / theirs);
    const chance = 1 / (1 + Math.exp(-steepness * lead));
    const slopes = [size - 1, lead];
    for (let at = 0; at < a.length; at += 2) slopes.push(a[at], (steepness * a[at + 1]) / ours);
    for (let at = 0; at < b.length; at += 2) slopes.push(b[at], (-steepness * b[at + 1]) / theirs);
    addSquare(information, size, slopes, trials * chance * (1 - chance));
    if (!full) continue;
    const surprise = surpriseOf(score, trials, luckOf(observation), chance);
    addSquare(scatter, size, slopes, surprise ** 2);
    for (let at = 0, block = number % BLOCKS; at < slopes.length; at += 2)
      blocks.set(slopes[at], block, blocks.get(slopes[at], block) + surprise * slopes[at + 1]);
    addSquare(curvature, size, a, (steepness * surprise) / ours ** 2);
    addSquare(curvature, size, b, (-steepness * surprise) / theirs ** 2);
  }
  const square = (cells: Float64Array): Matrix => Matrix.from1DArray(size, size, [...cells]);
  return { information: square(information), curvature: square(curvature), scatter: square(scatter), blocks };
}

/** In 64 bits, since steps are judged by small differences in it. A list that is worth nothing is impossible. */
export function logLikelihood(observations: Observation[], parameters: number[]): number {
  const steepness = parameters[parameters.length - 1];
  let sum = 0;
  for (const observation of observations) {
    const { a, b, score, trials } = observation;
    const [ours, theirs] = [worthOf(a, parameters), worthOf(b, parameters)];
    if (!(ours > 0 && theirs > 0)) return -Infinity;
    sum += meritOf(score, trials, luckOf(observation), steepness * Math.log(ours / theirs));
  }
  return sum;
}

/**
 * Past a steepness of 0 lies a mirror of the answer, in which the worse list is worth more, and bad prices lead that way. So the
 * steepness waits, for as long as the prices have much to gain by themselves.
 */
function stepFrom(point: Matrix, information: Matrix, slope: Matrix): Matrix {
  const [step, last] = [solve(information, slope), point.rows - 1];
  if (point.get(last, 0) + 2 * step.get(last, 0) > 0) return step;
  const ofPrices = solve(information.subMatrix(0, last - 1, 0, last - 1), slope.subMatrix(0, last - 1, 0, 0));
  return ofPrices.addRow([0]).dot(slope) > MUCH_TO_GAIN ? ofPrices : step;
}

export function fitPrices(tensors: Tensors, { observations, start, steepness, typical, vagueness }: Problem): Fit {
  const origin = Matrix.columnVector([...start, steepness]);
  const prior = Matrix.diag([...start.map(() => vagueness ** -2), STEEPNESS_VAGUENESS ** -2]);
  const counts = typical.flatMap((count, item) => [item, count]);
  const scale = Matrix.columnVector([...typical, 0]).div(worthOf(counts, start));
  const restraint = Matrix.add(prior, scale.mmul(scale.transpose()).mul(SCALE_STIFFNESS * observations.length));
  const pull = (at: Matrix): Matrix => restraint.mmul(Matrix.sub(at, origin));
  const merit = (at: Matrix): number =>
    logLikelihood(observations, at.to1DArray()) - pull(at).dot(Matrix.sub(at, origin)) / 2;
  let point = origin;
  for (let steps = 0, best = merit(point); steps < MOST_STEPS; steps++) {
    const { information } = sumsAt(observations, point.to1DArray(), false);
    const slope = gradientAt(tensors, observations, point.to1DArray()).sub(pull(point));
    const step = stepFrom(point, information.add(restraint), slope);
    if (!(step.dot(slope) > SETTLED)) break;
    let halvings = 0;
    while (!(merit(Matrix.add(point, step)) > best) && ++halvings < MOST_HALVINGS) step.div(2);
    if (halvings === MOST_HALVINGS) break;
    point = Matrix.add(point, step);
    best = merit(point);
  }
  const parameters = point.to1DArray();
  const { information, curvature, scatter, blocks } = sumsAt(observations, parameters, true);
  const bread = inverse(Matrix.add(information, curvature).add(restraint));
  const fewness = observations.length / Math.max(1, observations.length - parameters.length);
  const covariance = bread.mmul(scatter.mul(fewness).add(prior)).mmul(bread);
  return {
    prices: parameters.slice(0, -1),
    steepness: parameters[parameters.length - 1],
    steepnessError: Math.sqrt(covariance.get(start.length, start.length)),
    covariance: covariance.subMatrix(0, start.length - 1, 0, start.length - 1).to2DArray(),
    information: information.add(restraint).to2DArray(),
    pushes: bread.mmul(blocks.center('row')).mul(Math.sqrt(fewness)).to2DArray(),
    observations: observations.length,
  };
}

/** The chance that the model gives side A. */
export function predicted({ prices, steepness }: Pick<Fit, 'prices' | 'steepness'>, { a, b }: Observation): number {
  return 1 / (1 + (worthOf(b, prices) / worthOf(a, prices)) ** steepness);
}
