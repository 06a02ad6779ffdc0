/** Sums of battles' luck, as whole numbers. Trials are dealt into folds by their number, so that the host can fit on some and judge others. */
import { Fold, Luck, type Verdict } from './layout/codes';
import { Numbers } from './layout/memory';
import { closeLuck } from './rules/luck';
import { randomFraction } from './state/dice';

/** A measure of 1 is this many parts. */
const PARTS: f32 = 256;
const folds = Numbers.of<f64>(Luck.Folds * Fold.All);
/** Those of the last battle that was counted. */
export const measures = Numbers.of<f64>(Luck.Measures);

export function foldSums(): Numbers<f64> {
  return folds;
}

export function clearFolds(): void {
  memory.fill(changetype<usize>(folds), 0, Luck.Folds * Fold.All * sizeof<f64>());
}

/** Each measure is rounded up or down by a spare die, which leaves its mean at 0. */
export function countLuck(trial: u64, verdict: Verdict): void {
  const luck = closeLuck();
  const fold = folds.from(<i32>(trial % Luck.Folds) * Fold.All);
  const own = fold.from(verdict * Fold.Verdict);
  own[0] = own[0] + 1;
  for (let row = 0, at = <i32>Fold.Products; row < Luck.Measures; row++) {
    const measure = floor(<f64>(luck[row] * PARTS) + randomFraction());
    measures[row] = measure;
    own[1 + row] = own[1 + row] + measure;
    for (let column = 0; column <= row; column++, at++) fold[at] = fold[at] + measure * measures[column];
  }
}
