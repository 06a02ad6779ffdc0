/** The kernel's sums of luck. A tally keeps each fold as one row of numbers, laid out by `Fold`, and an empty one has none. */
import { Fold, Luck, Verdict } from '../kernel/layout/codes.ts';
import type { Fold as Sums } from '../stats/luck.ts';
import type { Exports } from './boundary.generated.ts';

const MEASURES = Array.from({ length: Luck.Measures }, (_, at) => at);
const VERDICTS = [Verdict.A, Verdict.B, Verdict.BothDead, Verdict.Undecided];
/** Which of side A's measures each of side B's is, and its sign. They are in the order of `kernel/rules/luck.ts`. */
const TWINS = [3, 2, 1, 0, 4, 5, 6, 7];
const SIGNS = [-1, -1, -1, -1, 1, -1, -1, -1];

/** Of a trial, or of a block. */
export const foldOf = (number: number): number => number % Luck.Folds;

const productAt = (row: number, column: number): number =>
  row < column ? productAt(column, row) : Fold.Products + (row * (row + 1)) / 2 + column;

const measuresAt = (fold: number[], verdict: Verdict): number[] =>
  MEASURES.map((at) => fold[verdict * Fold.Verdict + 1 + at] ?? 0);

export function readFolds(kernel: Exports, firstTrial: number, trials: number): number[][] {
  const sums = new Float64Array(kernel.memory.buffer, kernel.foldSums(), Luck.Folds * Fold.All);
  const folds: number[][] = [];
  for (let fold = 0; fold < Luck.Folds; fold++) {
    const own: number[] = [];
    const isUsed = foldOf(fold - foldOf(firstTrial) + Luck.Folds) < trials;
    for (let at = 0; isUsed && at < Fold.All; at++) own.push(sums[fold * Fold.All + at]);
    folds.push(own);
  }
  return folds;
}

/** These two are as the other side sees them. */
export const swappedMeasures = (measures: number[]): number[] => MEASURES.map((at) => SIGNS[at] * measures[TWINS[at]]);

export function swappedFold(fold: number[]): number[] {
  if (fold.length === 0) return fold;
  const swapped = [Verdict.B, Verdict.A, Verdict.BothDead, Verdict.Undecided].flatMap((verdict) => [
    fold[verdict * Fold.Verdict],
    ...swappedMeasures(measuresAt(fold, verdict)),
  ]);
  for (const row of MEASURES)
    for (let column = 0; column <= row; column++)
      swapped.push(SIGNS[row] * SIGNS[column] * fold[productAt(TWINS[row], TWINS[column])]);
  return swapped;
}

export const sumsOf = (fold: number[]): Sums => ({
  counts: VERDICTS.map((verdict) => fold[verdict * Fold.Verdict] ?? 0),
  sums: VERDICTS.map((verdict) => measuresAt(fold, verdict)),
  products: MEASURES.map((row) => MEASURES.map((column) => fold[productAt(row, column)] ?? 0)),
});
