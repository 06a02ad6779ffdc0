/** What `price` adds to its result when it fits the numbers in the designer's own costs. */
import type { Estimate } from '../../../stats/intervals.ts';

export interface FittedNumber {
  /** Its path, as `--set` takes it; and if it is inside an expression, `#` and its place among the numbers there. */
  name: string;
  /** The part of the expression that it stands in. */
  within?: string;
  printed: number;
  /** Null if it was held at its printed value. */
  fair: Estimate | null;
  /** Only if it was held: the numbers that can do all that it does. There are none if no list depends on it. */
  heldFor?: string[];
  suggested: number;
  /** Its value under each of the result's `checks`. */
  checks: (Estimate | null)[];
}

/** Something that the battles show, and that no values of the numbers can express. */
export interface Misfit {
  /** One unit or piece of gear, or all that one expression prices. */
  of: string[];
  /** What they are worth beyond their cost: in points for each figure, or as a share of that cost. */
  extra: Estimate;
  by: 'points' | 'share';
  /** If `extra` is for each +1 in a stat of the figure, or for each figure more in its group. */
  per?: { stat: string } | 'figure';
  /** Other stats that always go with that one in this field. */
  alike: string[];
}

export interface NumbersFit {
  numbers: FittedNumber[];
  /** The suggested changes, each as `--set` takes it. */
  set: string[];
  /** What they multiply the cost of a typical list by. */
  dearer: number;
  /** Whether the costs that were not fitted set the scale. If not, an average list keeps its cost. */
  anchored: boolean;
  /** The stats that the best fit would charge for the wrong way round. The suggestions stop short of that. */
  turned: string[];
  /** The strongest first. */
  misfits: Misfit[];
}
