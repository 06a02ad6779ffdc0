/**
 * Finds how much of each pair's score was luck. A pair has too few battles to show what a measure of luck is worth, so that is
 * pooled over the field. Each pair is judged by the pairs of the other folds, which leaves the mean of its luck at exactly 0.
 */
import { foldOf, sumsOf } from '../../engine/folds.ts';
import { addInto, type Tally } from '../../engine/tally.ts';
import type { Sample } from '../../stats/clusters.ts';
import { correctionsOf, type Fold } from '../../stats/luck.ts';
import { dot, sum } from '../../stats/sums.ts';
import { SCORE } from '../verdicts.ts';

function luckIn({ squares }: Sample, { sums, products }: Fold, slopes: number[]): Sample['luck'] {
  const byVerdict = sums.map((measures) => dot(slopes, measures));
  const moved = products.map((row) => dot(row, slopes));
  return { sum: sum(byVerdict), squaresLeft: squares - 2 * dot(SCORE, byVerdict) + dot(slopes, moved) };
}

export class PairLuck {
  /** The kernel's sums, which are whole numbers, so that the order in which battles come back changes nothing. */
  private readonly samples: { sample: Sample; fold: number; sums: number[] }[] = [];

  /** Gives what must be told of each tally of a sample. Pairs that share their dice must have the same number. */
  follow(sample: Sample, pair: number): (tally: Tally) => void {
    const sums: number[] = [];
    this.samples.push({ sample, fold: foldOf(pair), sums });
    return ({ luck = [] }) => {
      for (const each of luck) addInto(sums, each);
    };
  }

  /** Once all have been played, gives each sample its `luck`. */
  settle(): void {
    const totals: number[][] = [];
    for (const { fold, sums } of this.samples) totals[fold] = addInto(totals[fold] ?? [], sums);
    // One pair has no others to be judged by.
    if (Object.keys(totals).length < 2) return;
    const { counts } = sumsOf(totals.reduce((all, each) => addInto(all, each), []));
    const { slopes } = correctionsOf(counts, totals.map(sumsOf))(SCORE);
    for (const { sample, fold, sums } of this.samples) sample.luck = luckIn(sample, sumsOf(sums), slopes[fold]);
  }
}
