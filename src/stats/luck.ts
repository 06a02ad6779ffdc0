/**
 * Takes the luck of the dice out of a count of verdicts, by control variates (as in AIVAT: Burch and others, AAAI 2018). Each battle
 * gives some measures of luck whose means are exactly 0. What those were worth is fitted, for each fold of the battles, on the
 * other folds, so subtracting them adds no bias.
 */

import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { dot, sum as total } from './sums.ts';

/** Sums over the battles of one fold. */
export interface Fold {
  /** For each verdict: its battles, and the sum of each measure in those. */
  counts: number[];
  sums: number[][];
  /** Of each measure with each. */
  products: number[][];
}

/** With fewer battles than this to fit on, the fit adds about as much noise as it takes away. */
export const FEWEST_FITTED = 150;
/** A verdict that came up less often than this in them keeps its plain count. */
const FEWEST_OF_A_VERDICT = 25;
/** The measures are much alike, so each one's square is raised by this share. */
const RIDGE = 1e-3;
/** Luck is taken to leave this many battles wholly unexplained, since a few can all be explained by chance. */
const UNEXPLAINED = 1.5;

/** For each verdict, what one of each measure adds to its chance. Over the verdicts they come to nothing. */
function fit(others: Fold[]): number[][] {
  const { counts: verdicts, products: measures } = others[0];
  const counts = verdicts.map((_, verdict) => total(others.map((fold) => fold.counts[verdict])));
  const battles = total(counts);
  const commonest = counts.indexOf(Math.max(...counts));
  const isFitted = counts.map((count, verdict) => verdict !== commonest && count >= FEWEST_OF_A_VERDICT);
  if (battles < FEWEST_FITTED || !isFitted.includes(true)) return verdicts.map(() => measures.map(() => 0));
  const sums = verdicts.map((_, verdict) =>
    measures.map((_, at) => total(others.map(({ sums }) => sums[verdict][at]))),
  );
  const means = measures.map((_, at) => total(sums.map((each) => each[at])) / battles);
  const spread = measures.map((_, row) =>
    measures.map((_, column) => {
      const product = total(others.map(({ products }) => products[row][column]));
      return row === column ? product * (1 + RIDGE) + 1 : product;
    }),
  );
  const leanings = sums.map((each, verdict) =>
    each.map((sum, at) => (isFitted[verdict] ? sum - counts[verdict] * means[at] : 0)),
  );
  const slopes = new CholeskyDecomposition(spread).solve(new Matrix(leanings).transpose()).transpose().to2DArray();
  slopes[commonest] = measures.map((_, at) => -total(slopes.map((each) => each[at])));
  return slopes;
}

/** What subtracting luck does to the sum of some score, which has a value for each verdict. */
export interface Correction {
  /** For each fold, the score that one of each measure is worth. */
  slopes: number[][];
  /** The part of the sum that was luck. */
  luck: number;
  /** How many times as many battles a plain count would need, to be as sure. */
  gain: number;
}

/** `counts` are of all the battles, of which some may be in no fold. Gives the correction for any values of the verdicts. */
export function correctionsOf(counts: number[], folds: Fold[]): (values: number[]) => Correction {
  const fits = folds.map((fold) => fit(folds.filter((other) => other !== fold)));
  const correctionOf = (values: number[]): Correction => {
    const weighed = (rows: number[][]): number[] =>
      rows[0].map((_, at) => total(rows.map((row, verdict) => values[verdict] * row[at])));
    const slopes = fits.map(weighed);
    const luck = total(folds.flatMap(({ sums }, at) => sums.map((each) => dot(slopes[at], each))));
    const explained = folds.map(({ sums, products }, at) => {
      const moved = products.map((row) => dot(row, slopes[at]));
      return 2 * dot(slopes[at], weighed(sums)) - dot(slopes[at], moved);
    });
    const [battles, sum] = [total(counts), dot(values, counts)];
    const squares = total(counts.map((count, verdict) => count * values[verdict] ** 2));
    const plain = squares - sum ** 2 / battles;
    const left = squares - total(explained) - (sum - luck) ** 2 / battles;
    return { slopes, luck, gain: (plain + UNEXPLAINED) / (Math.max(0, left) + UNEXPLAINED) };
  };
  // Only a freak could take a verdict below none, and then the plain counts are the better.
  const isSound = counts.every(
    (count, verdict) => correctionOf(counts.map((_, at) => +(at === verdict))).luck <= count,
  );
  return isSound ? correctionOf : () => correctionOf(counts.map(() => 0));
}
