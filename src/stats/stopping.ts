/** How many trials to play. The answer depends only on the tallies so far, never on which worker finished first. */

/** A fixed number of trials, or as many as bring the 95% half-width down to `precision`. */
export type Effort = { trials: number } | { precision: number };

const FIRST_STAGE = 400;
const MARGIN = 1.02;
/** A half-width measured on few trials is rough, so no stage trusts it too far. */
const MOST_GROWTH = 32;

/** The trials to add next: 0 when done. */
export function nextStage(effort: Effort, played: number, halfWidth: () => number): number {
  if ('trials' in effort) return effort.trials - played;
  if (played === 0) return FIRST_STAGE;
  const excess = halfWidth() / effort.precision;
  if (excess <= 1) return 0;
  return Math.ceil(played * (Math.min(MOST_GROWTH, MARGIN * excess * excess) - 1));
}
