/** The ways to make a formula shorter, or plainer. */
import { Matrix } from 'ml-matrix';
import { groupBy } from '../../base/maps.ts';
import { blankPiece, formsOf } from './additions.ts';
import { type Fitted, inverseOf } from './fit.ts';
import { isFactor, type Piece, readingsOf, type Scale, SPLITS, startsOf, WEAPONS } from './model.ts';

const LINES_TRIED = Array.from({ length: 121 }, (_, at) => (at - 60) / 15);

/** The values of the table that says what a factor does. */
export const logsOf = (piece: Piece, scales: Scale[]): number[] =>
  readingsOf(piece, scales)
    .map(({ amount }) => Math.log(amount))
    .toSpliced(scales[piece.scale].usual, 1);

export interface Cut {
  pieces: Piece[];
  /** In log likelihood, by Wald's approximation. */
  loss: number;
  saved: number;
}

/** Every way to drop a piece, or to make a table a line. The points of a weapon stay, since its factors need them. */
export function cutsOf({ pieces, covariance }: Fitted, scales: Scale[]): Cut[] {
  return startsOf(pieces).flatMap((start, at): Cut[] => {
    const [piece, end] = [pieces[at], start + pieces[at].values.length - 1];
    if (piece.form === 'fixed' && piece.roles & WEAPONS) return [];
    const precision = inverseOf(covariance.subMatrix(start, end, start, end));
    const lossAt = (values: number[]): number => {
      const gap = Matrix.columnVector(values.map((value, slot) => value - piece.values[slot]));
      return precision.mmul(gap).dot(gap) / 2;
    };
    // To lose all of some points is to move by their whole size, which is 1 in the slope of their logarithm.
    const loss = isFactor(piece) ? lossAt(piece.values.map(() => 0)) : precision.get(0, 0) / 2;
    const dropped = { pieces: pieces.toSpliced(at, 1), loss, saved: piece.values.length };
    if (piece.form !== 'table' || !formsOf(scales[piece.scale]).includes('line')) return [dropped];
    const lines = LINES_TRIED.map((value): Cut => {
      const line: Piece = { ...piece, form: 'line', values: [value] };
      return { pieces: pieces.with(at, line), loss: lossAt(logsOf(line, scales)), saved: piece.values.length - 1 };
    });
    return [dropped, lines.reduce((best, each) => (each.loss < best.loss ? each : best))];
  });
}

export interface Merger {
  /** The same for the same change to another formula. */
  key: string;
  pieces: Piece[];
}

/** Every way to put one factor in the place of several pieces that read the same thing. */
export function mergersOf(pieces: Piece[], scales: Scale[]): Merger[] {
  return groupBy(pieces, ({ scale }) => scale).flatMap((alike) => {
    const [{ scale }] = alike;
    if (scale < 0 || alike.length < 2) return [];
    const [longest] = alike.filter(isFactor).sort((a, b) => b.values.length - a.values.length);
    const others = pieces.filter((piece) => piece.scale !== scale);
    return scales[scale].scopes.map((roles) => {
      const like = alike.find((piece) => piece.form === longest.form && piece.roles & roles);
      const merged = { ...(like ?? blankPiece(longest.form, scale, roles, scales)), roles };
      return { key: `${keyOf(alike)} to ${roles}`, pieces: [...others, merged] };
    });
  });
}

/** Where one factor partly undoes another, the same said with two that don't overlap. */
export function restatementsOf(pieces: Piece[], scales: Scale[]): Piece[][] {
  const factors = pieces.filter(isFactor);
  return factors.flatMap((wide) =>
    factors.flatMap((narrow) => {
      const split = SPLITS.find(([whole, ...halves]) => wide.roles === whole && halves.includes(narrow.roles));
      if (!split || wide.scale !== narrow.scale) return [];
      const roles = narrow.roles === split[1] ? split[2] : split[1];
      if (factors.some((piece) => piece.scale === wide.scale && piece.roles === roles)) return [];
      const isLine = wide.form === 'line' && narrow.form === 'line';
      const [one, other] = [wide, narrow].map((piece) => (isLine ? piece.values : logsOf(piece, scales)));
      const both: Piece = {
        ...narrow,
        form: isLine ? 'line' : 'table',
        values: one.map((value, at) => value + other[at]),
      };
      return [[...pieces.filter((piece) => piece !== wide && piece !== narrow), { ...wide, roles }, both]];
    }),
  );
}

export const keyOf = (pieces: Piece[]): string =>
  pieces
    .map(({ form, scale, roles }) => `${form} ${scale} ${roles}`)
    .sort()
    .join();
