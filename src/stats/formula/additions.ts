/** Says what each piece that could be added to a formula would gain, without fitting any (Rao's score test). */
import { Matrix } from 'ml-matrix';
import { covarianceAt, type Fitted, inverseOf, priorOf, slopeAt } from './fit.ts';
import {
  type Evidence,
  type Form,
  isFactor,
  type Piece,
  Role,
  reachOf,
  readingsOf,
  type Scale,
  SPLITS,
  type Worths,
  worthsOf,
} from './model.ts';
import { type Forecast, forecastOf, packed, slopesOf } from './pairs.ts';

/** A longer table is no use in a rulebook. */
const MOST_ROWS = 20;
/** A first guess at a logarithm goes no further from 0 than this. */
const BOLDEST = 1;

export interface Addition {
  /** With a first guess at its values. */
  piece: Piece;
  /** In log likelihood. */
  gain: number;
}

/** For each kind, a row of the information that its worth shares with the formula's values. */
function sharedOf({ covariance }: Fitted, worths: Worths, forecast: Forecast, evidence: Evidence): Float64Array {
  const [size, pairs, stride] = [covariance.rows, packed(evidence), evidence.stride ?? 1];
  const [shared, slopes] = [new Float64Array(evidence.kinds * size), new Float64Array(size)];
  for (let pair = 0; pair < pairs.scores.length; pair += stride) {
    slopesOf(pair, slopes, worths, forecast, pairs);
    for (let at = pairs.starts[2 * pair]; at < pairs.starts[2 * pair + 2]; at++) {
      const row = pairs.kinds[at] * size;
      const times = stride * forecast.weights[pair] * forecast.rates[at];
      for (let value = 0; value < size; value++) shared[row + value] += times * slopes[value];
    }
  }
  return shared;
}

interface Standing {
  evidence: Evidence;
  forecast: Forecast;
  shared: Float64Array;
  covariance: Matrix;
  /** The step that the fit would have taken next. What that would gain is no credit to an addition. */
  unsettled: Matrix;
}

/** Of letting each level of a scale move by itself: the gradient, and the information that the formula doesn't use already. */
function levelSums(
  site: Pick<Piece, 'scale' | 'roles'>,
  sizes: Float64Array,
  { evidence, forecast: { gradient, weights, rates }, shared, covariance, unsettled }: Standing,
): [gradient: Matrix, information: Matrix] {
  const [count, size] = [evidence.scales[site.scale]?.levels.length ?? 1, covariance.rows];
  const [own, cross, cells] = [count, count * size, count * count].map((length) => new Float64Array(length));
  const { parts, kinds: owners, places } = reachOf(site, evidence);
  const firsts = new Int32Array(evidence.kinds + 1);
  for (let at = 0; at < parts.length; at++) {
    const move = sizes[parts[at]];
    firsts[owners[at] + 1]++;
    if (move === 0) continue;
    own[places[at]] += move * gradient[owners[at]];
    const [row, from] = [places[at] * size, owners[at] * size];
    for (let value = 0; value < size; value++) cross[row + value] += move * shared[from + value];
  }
  for (let kind = 0; kind < evidence.kinds; kind++) firsts[kind + 1] += firsts[kind];
  const [{ starts, kinds }, stride, slopes] = [packed(evidence), evidence.stride ?? 1, new Float64Array(count)];
  for (let pair = 0; pair < weights.length; pair += stride) {
    for (let entry = starts[2 * pair]; entry < starts[2 * pair + 2]; entry++)
      for (let at = firsts[kinds[entry]]; at < firsts[kinds[entry] + 1]; at++)
        slopes[places[at]] += rates[entry] * sizes[parts[at]];
    for (let row = count - 1; row >= 0; row--) {
      if (slopes[row] === 0) continue;
      const times = stride * weights[pair] * slopes[row];
      cells[row * count + row] += (times * slopes[row]) / 2;
      for (let column = 0; column < row; column++) cells[row * count + column] += times * slopes[column];
      slopes[row] = 0;
    }
  }
  const [half, overlap] = [Matrix.from1DArray(count, count, [...cells]), Matrix.from1DArray(count, size, [...cross])];
  const used = overlap.mmul(covariance).mmul(overlap.transpose());
  return [Matrix.columnVector([...own]).sub(overlap.mmul(unsettled)), Matrix.add(half, half.transpose()).sub(used)];
}

/** A factor that changes nothing, or one point. */
export function blankPiece(form: Form, scale: number, roles: number, scales: Scale[]): Piece {
  return { form, scale, roles, values: Array<number>(form === 'table' ? scales[scale].levels.length - 1 : 1).fill(0) };
}

function judge(piece: Piece, [gradient, information]: [Matrix, Matrix], scales: Scale[]): Addition[] {
  const shape = Matrix.zeros(gradient.rows, piece.values.length);
  for (const [place, { amount, slot, rate }] of readingsOf(piece, scales).entries())
    shape.set(place, slot, amount * rate);
  const slope = shape.transpose().mmul(gradient);
  const step = inverseOf(shape.transpose().mmul(information).mmul(shape).add(priorOf(piece, scales))).mmul(slope);
  const [moves, gain] = [step.to1DArray(), step.dot(slope) / 2];
  if (!isFactor(piece)) return moves[0] > 0 ? [{ piece: { ...piece, values: [Math.log(moves[0])] }, gain }] : [];
  const boldness = Math.max(1, ...moves.map((move) => Math.abs(move) / BOLDEST));
  return [{ piece: { ...piece, values: moves.map((move) => move / boldness) }, gain }];
}

export const formsOf = ({ levels, numeric }: Scale): Form[] => [
  ...(numeric && levels.length > 2 ? (['line'] as const) : []),
  ...(!numeric || levels.length <= MOST_ROWS ? (['table'] as const) : []),
];

/** A table where the formula has a line is to take its place. */
export function additionsTo(fitted: Fitted, evidence: Evidence): Addition[] {
  const { scales, parts } = evidence;
  const worths = worthsOf(fitted, evidence);
  const forecast = forecastOf(fitted.steepness, worths.kinds, packed(evidence));
  // The fit's own may be from a step before, and what is left of a piece's information is a small difference.
  const covariance = covarianceAt(fitted, worths, forecast, evidence);
  const unsettled = covariance.mmul(slopeAt(fitted, worths, forecast, evidence));
  const standing = { evidence, forecast, covariance, unsettled, shared: sharedOf(fitted, worths, forecast, evidence) };
  const tryAt = (scale: number, roles: number, forms: Form[]): Addition[] => {
    const taken = fitted.pieces.filter((piece) => piece.scale === scale && piece.roles === roles);
    const open = forms.filter((form) => taken.every((piece) => piece.form === 'line' && form === 'table'));
    const others = fitted.pieces.flatMap((piece) =>
      piece.scale === scale && piece.roles !== roles ? piece.roles : [],
    );
    // Any two of a scope and its halves say all that the three could.
    const isSaid = SPLITS.some(
      (split) => split.every((each) => others.includes(each) !== (each === roles)) && split.includes(roles),
    );
    if (open.length === 0 || isSaid) return [];
    const amounts = isFactor({ form: open[0] }) ? worths.parts : worths.factors;
    const sums = levelSums({ scale, roles }, amounts, standing);
    return open.flatMap((form) => judge(blankPiece(form, scale, roles, scales), sums, scales));
  };
  const fixed = [Role.extras, Role.fee].filter((role) => parts.some((part) => part.role === role));
  return [
    ...fixed.flatMap((role) => tryAt(-1, role, ['fixed'])),
    ...scales.flatMap((scale, index) => [
      ...scale.scopes.flatMap((roles) => tryAt(index, roles, formsOf(scale))),
      ...(scale.adds ? tryAt(index, Role.extras, scale.numeric ? ['up', 'down'] : ['up']) : []),
    ]),
  ];
}
