/** What a list of prices leaves unexplained. */
import { EigenvalueDecomposition, inverse, Matrix } from 'ml-matrix';
import { luckOf, surpriseOf } from './clusters.ts';
import { around, type Estimate } from './intervals.ts';
import { type Counts, worthOf } from './item-counts.ts';
import { type Fit, type Observation, predicted } from './price-model.ts';

/** With little of a term left once the prices have had their say, it can't be told from them. */
const LEAST_OWN_SHARE = 1e-3;
const FLAT = 1e-9;

function addInto(sums: Float64Array, counts: Counts, scale: number): void {
  for (let at = 0; at < counts.length; at += 2) sums[counts[at]] += counts[at + 1] * scale;
}

/**
 * What each of some extra terms would be worth if it alone were added to the model: one scoring step from zero, with
 * a sandwich interval. `extras` holds each observation's counts of them, for side A and side B.
 */
export function worthOfExtras(
  fit: Fit,
  observations: Observation[],
  extras: [Counts, Counts][],
  terms: number,
): (Estimate | undefined)[] {
  const size = fit.prices.length + 1;
  const sums = Array.from({ length: terms }, () => ({
    gradient: 0,
    own: 0,
    noise: 0,
    shared: new Float64Array(size),
    sharedNoise: new Float64Array(size),
  }));
  const scatter = Matrix.zeros(size, size);
  const [slopes, changes] = [new Float64Array(size), new Float64Array(terms)];
  for (const [index, observation] of observations.entries()) {
    const [ours, theirs] = [worthOf(observation.a, fit.prices), worthOf(observation.b, fit.prices)];
    const chance = predicted(fit, observation);
    const [weight, surprise] = [
      observation.trials * chance * (1 - chance),
      surpriseOf(observation.score, observation.trials, luckOf(observation), chance),
    ];
    addInto(slopes.fill(0), observation.a, fit.steepness / ours);
    addInto(slopes, observation.b, -fit.steepness / theirs);
    slopes[size - 1] = Math.log(ours / theirs);
    const present = [...slopes.keys()].filter((item) => slopes[item] !== 0);
    for (const row of present)
      for (const column of present)
        scatter.set(row, column, scatter.get(row, column) + surprise ** 2 * slopes[row] * slopes[column]);
    addInto(changes, extras[index][0], fit.steepness / ours);
    addInto(changes, extras[index][1], -fit.steepness / theirs);
    for (const term of extras[index].flat().filter((_, at) => at % 2 === 0)) {
      const [change, sum] = [changes[term], sums[term]];
      changes[term] = 0;
      sum.gradient += change * surprise;
      sum.own += change * change * weight;
      sum.noise += (change * surprise) ** 2;
      for (const item of present) {
        sum.shared[item] += change * slopes[item] * weight;
        sum.sharedNoise[item] += change * slopes[item] * surprise ** 2;
      }
    }
  }
  const covariance = inverse(new Matrix(fit.information));
  return sums.map(({ gradient, own, noise, shared, sharedNoise }) => {
    const overlap = Matrix.columnVector([...shared]);
    const absorbed = covariance.mmul(overlap);
    const left = own - absorbed.dot(overlap);
    const variance =
      noise - 2 * absorbed.dot(Matrix.columnVector([...sharedNoise])) + absorbed.dot(scatter.mmul(absorbed));
    return left > LEAST_OWN_SHARE * own && variance > 0
      ? around(gradient / left, Math.sqrt(variance) / left)
      : undefined;
  });
}

interface Tangle {
  items: number[];
  /** Whether the price of one of each, taken together, can still be told. */
  sums: boolean;
}

/** Sets of items whose numbers are so tied in every list that worth could be moved among them unseen. */
export function findTangles(lists: Counts[], items: number): Tangle[] {
  const products = Matrix.zeros(items, items);
  for (const counts of lists) {
    for (let one = 0; one < counts.length; one += 2) {
      for (let other = 0; other < counts.length; other += 2) {
        const [row, column] = [counts[one], counts[other]];
        products.set(row, column, products.get(row, column) + counts[one + 1] * counts[other + 1]);
      }
    }
  }
  const lengths = products.diag().map((square) => Math.sqrt(square) || 1);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(
    products.divRowVector(lengths).divColumnVector(lengths),
    { assumeSymmetric: true },
  );
  const unseen = realEigenvalues.flatMap((value, index) => (value < FLAT ? [eigenvectorMatrix.getColumn(index)] : []));
  const tied = (one: number, other: number): boolean =>
    Math.abs(unseen.reduce((sum, way) => sum + way[one] * way[other], 0)) > Math.sqrt(FLAT);
  const loose = new Set([...lengths.keys()].filter((item) => tied(item, item)));
  const tangles: Tangle[] = [];
  for (const first of loose) {
    const members = [first];
    loose.delete(first);
    for (const member of members)
      for (const other of loose) if (tied(member, other) && loose.delete(other)) members.push(other);
    const drift = (way: number[]): number =>
      members.reduce((sum, item) => sum + (way[item] / lengths[item]) * lengths[first], 0);
    tangles.push({
      items: members.sort((a, b) => a - b),
      sums: unseen.every((way) => Math.abs(drift(way)) < Math.sqrt(FLAT)),
    });
  }
  return tangles.filter((tangle) => tangle.items.length > 1);
}
