/**
 * Keeps a formula from charging less for a better stat. Nothing says which way is better but the battles, so they must
 * say it clearly, and every piece that reads the stat must go that way.
 */
import { Matrix } from 'ml-matrix';
import { groupBy } from '../../base/maps.ts';
import { type Fitted, fitFormula, inverseOf } from './fit.ts';
import { type Evidence, isFactor, type Piece, type Scale, startsOf } from './model.ts';

/** In standard errors. */
export const CLEAR = 3;

/** The values of a factor that rises evenly along its scale. */
function evenRiseOf({ form, scale }: Piece, scales: Scale[]): Matrix {
  const { levels, usual } = scales[scale];
  return Matrix.columnVector(form === 'line' ? [1] : levels.map((_, place) => place - usual).toSpliced(usual, 1));
}

/** Whether two pieces of one stat go opposite ways, by their values alone. */
export function isDivided(pieces: Piece[], scale: number, scales: Scale[]): boolean {
  const wayOf = (piece: Piece): number =>
    isFactor(piece) ? evenRiseOf(piece, scales).dot(Matrix.columnVector(piece.values)) : piece.form === 'down' ? -1 : 1;
  const ways = scales[scale]?.graded ? pieces.filter((piece) => piece.scale === scale).map(wayOf) : [];
  return ways.some((way) => way * ways[0] < 0);
}

/** How many standard errors a piece stands from level: above 0 if it rises along its scale, and below if it falls. */
export function trendOf({ pieces, covariance, dispersion }: Fitted, at: number, scales: Scale[]): number {
  const [piece, start] = [pieces[at], startsOf(pieces)[at]];
  const end = start + piece.values.length - 1;
  const precision = inverseOf(covariance.subMatrix(start, end, start, end)).div(dispersion);
  // The error of a logarithm is the share of the points that is in doubt.
  if (!isFactor(piece)) return (piece.form === 'down' ? -1 : 1) * Math.sqrt(precision.get(0, 0));
  const rise = evenRiseOf(piece, scales);
  const weights = precision.mmul(rise);
  return weights.dot(Matrix.columnVector(piece.values)) / Math.sqrt(weights.dot(rise));
}

/** For each stat that is read, its pieces, with the clearest first. */
function readersOf(fitted: Fitted, scales: Scale[]): { piece: Piece; trend: number }[][] {
  const readers = fitted.pieces.flatMap((piece, at) =>
    scales[piece.scale]?.graded ? { piece, trend: trendOf(fitted, at, scales) } : [],
  );
  readers.sort((a, b) => Math.abs(b.trend) - Math.abs(a.trend));
  return groupBy(readers, ({ piece }) => piece.scale);
}

/** Without any piece that goes against a clearer one, or whose stat has no clear way. They go one at a time, since two can hide each other's trend. */
export function fitSoundly(from: Fitted, evidence: Evidence): Fitted {
  const fitted = fitFormula(from, evidence);
  const doubtful = readersOf(fitted, evidence.scales)
    .flatMap((alike) => alike.filter(({ trend }) => trend * alike[0].trend < 0 || Math.abs(alike[0].trend) < CLEAR))
    .at(-1)?.piece;
  if (!doubtful) return fitted;
  return fitSoundly({ ...fitted, pieces: fitted.pieces.filter((piece) => piece !== doubtful) }, evidence);
}
