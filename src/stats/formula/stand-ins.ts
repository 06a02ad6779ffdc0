/**
 * Finds a factor that only stands in for some unit. If the one unit with an impact of 6 is too dear, a table can give it a discount by
 * way of that stat, and would then give the same to any new unit that had it.
 */
import { blankPiece } from './additions.ts';
import { CLEAR } from './directions.ts';
import { type Fitted, fitFormula } from './fit.ts';
import { type Evidence, isFactor, type Piece, readingsOf, type Scale, startsOf, WHOLE_FIGURE } from './model.ts';

/** A step from one level to another is the stat's own if this share of it is left once every unit has a multiplier. */
const LEAST_LEFT = 1 / 3;
/** In log. A smaller one does no harm. */
const LEAST_STEP = 0.05;

const logsAt = (piece: Piece, scales: Scale[]): number[] =>
  readingsOf(piece, scales).map(({ amount }) => Math.log(amount));

/** The greatest rise and the greatest fall along a factor, as pairs of places, if they are clear. */
function clearStepsOf({ pieces, covariance, dispersion }: Fitted, at: number, scales: Scale[]): [number, number][] {
  const [readings, logs, start] = [readingsOf(pieces[at], scales), logsAt(pieces[at], scales), startsOf(pieces)[at]];
  const shared = (one: number, other: number): number =>
    readings[one].rate *
    readings[other].rate *
    covariance.get(start + readings[one].slot, start + readings[other].slot);
  const sizeOf = ([from, to]: number[]): number => logs[to] - logs[from];
  const steps = [...logs.keys()]
    .flatMap((to) => Array.from({ length: to }, (_, from): [number, number] => [from, to]))
    .filter(([from, to]) => {
      const error = Math.sqrt(dispersion * (shared(from, from) + shared(to, to) - 2 * shared(from, to)));
      return Math.abs(sizeOf([from, to])) > Math.max(LEAST_STEP, CLEAR * error);
    })
    .sort((a, b) => sizeOf(a) - sizeOf(b));
  return [steps.find((step) => sizeOf(step) < 0), steps.findLast((step) => sizeOf(step) > 0)].filter((step) => !!step);
}

/** With a multiplier for each tag and unit, a stat is judged only by figures that differ in nothing else. */
export function standInOf(fitted: Fitted, evidence: Evidence): Piece | undefined {
  const { scales } = evidence;
  const multipliers = scales.flatMap(({ graded, levels, scopes, isName }, scale) => {
    const isTaken = fitted.pieces.some((piece) => piece.scale === scale && piece.roles === WHOLE_FIGURE);
    const isTag = isName || (!graded && levels.length === 2 && scopes.includes(WHOLE_FIGURE));
    return isTag && !isTaken ? blankPiece('table', scale, WHOLE_FIGURE, scales) : [];
  });
  if (multipliers.length === 0) return undefined;
  const controlled = fitFormula({ ...fitted, pieces: [...fitted.pieces, ...multipliers] }, evidence);
  return fitted.pieces.find((piece, at) => {
    if (!isFactor(piece) || !scales[piece.scale].graded) return false;
    const [before, after] = [piece, controlled.pieces[at]].map((each) => logsAt(each, scales));
    return clearStepsOf(fitted, at, scales).some(
      ([from, to]) => (after[to] - after[from]) / (before[to] - before[from]) < LEAST_LEFT,
    );
  });
}
