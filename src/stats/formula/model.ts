/**
 * A points formula as numbers. A figure is worth the sum of its parts, and each part is some points times some factors.
 * Battles are explained as they are for flat prices: logit P(A wins) = k · log(worth of A ÷ worth of B).
 */
import { getOrMake, memoized } from '../../base/maps.ts';
import type { Observation } from '../price-model.ts';

/** The parts that are added up, as bits. A figure has a body, extras and any weapons; a group has a fee. */
export const Role = { body: 1, extras: 2, melee: 4, ranged: 8, fee: 16 } as const;
export const WEAPONS = Role.melee | Role.ranged;
export const WHOLE_FIGURE = Role.body | Role.extras | WEAPONS;
/** A scope, and the two that it is made of. */
export const SPLITS = [
  [WHOLE_FIGURE, Role.body, WEAPONS],
  [WEAPONS, Role.melee, Role.ranged],
];

/** Something that a formula may read, with the few values that it takes. */
export interface Scale {
  /** In rising order. */
  levels: number[];
  /** The place among those at which a factor is 1. */
  usual: number;
  /** Whether neighbouring levels should have much the same factor. Words have no order. */
  ordered: boolean;
  /** Whether more of it is better for every figure, or else worse for every one, as with a stat. */
  graded?: boolean;
  /** Whether a formula may do arithmetic with it. */
  numeric: boolean;
  /** The sets of roles to which a factor of it may apply. */
  scopes: number[];
  /** Whether it may add to a figure's extras. */
  adds: boolean;
  /** It is only a unit's name. No formula may read that, since like figures must cost alike, but it shows up a stand-in. */
  isName?: boolean;
}

export interface Part {
  /** Figures that no formula can tell apart are of one kind. */
  kind: number;
  role: number;
  /** Its place on each scale, or -1 where the scale doesn't apply. */
  places: number[];
}

/** The observations count kinds. The parts of a kind are together, in the order of the kinds. */
export interface Evidence {
  scales: Scale[];
  parts: Part[];
  kinds: number;
  pairs: Observation[];
  /** The information is taken from one pair in this many. It only guides the steps of a fit, and is most of the work. */
  stride?: number;
}

/**
 * A `table` or a `line` is a factor. The rest add points: a `fixed` number, or so many for each step `up` from the foot
 * of the scale, or `down` from its head.
 */
export type Form = 'table' | 'line' | 'fixed' | 'up' | 'down';

export interface Piece {
  form: Form;
  /** -1, if it is `fixed`. */
  scale: number;
  roles: number;
  /** Logarithms, so that no value of them makes anything worth less than nothing. */
  values: number[];
}

/** Its points are in bodies: one with no factors is worth 1. */
export interface Formula {
  pieces: Piece[];
  steepness: number;
}

export const isFactor = ({ form }: Pick<Piece, 'form'>): boolean => form === 'table' || form === 'line';

/** The numbers that a rulebook would print, with the points of a body. */
export const lengthOf = (pieces: Piece[]): number => pieces.reduce((sum, { values }) => sum + values.length, 1);

export const valuesOf = ({ pieces, steepness }: Formula): number[] => [
  ...pieces.flatMap(({ values }) => values),
  steepness,
];

export function withValues({ pieces }: Formula, all: number[]): Formula {
  const left = [...all];
  return {
    pieces: pieces.map((piece) => ({ ...piece, values: left.splice(0, piece.values.length) })),
    steepness: left[0],
  };
}

/** Where each piece's values start among them all. */
export const startsOf = (pieces: Piece[]): number[] => pieces.map((_, at) => lengthOf(pieces.slice(0, at)) - 1);

/** A line's value is the logarithm of its head over its foot. This is what it gains for each point of its stat. */
export function slopeOf({ levels, usual }: Scale, value: number): number {
  const rise = Math.expm1(value) / (levels[levels.length - 1] - levels[0]);
  return rise / (1 + rise * (levels[usual] - levels[0]));
}

/** The reverse. It is not a number if the line would reach 0. */
export function valueOfSlope({ levels, usual }: Scale, slope: number): number {
  const [foot, head] = [levels[0], levels[levels.length - 1]].map((level) => 1 + slope * (level - levels[usual]));
  return Math.log(head) - Math.log(foot);
}

/** What a piece gives at one level, which of its values that depends on, and how fast its logarithm does. */
export interface Reading {
  amount: number;
  slot: number;
  rate: number;
}

/** One for each level. A `fixed` piece has one level. */
export function readingsOf({ form, scale, values }: Piece, scales: Scale[]): Reading[] {
  const grown = Math.exp(values[0]);
  if (form === 'fixed') return [{ amount: grown, slot: 0, rate: 1 }];
  const { levels, usual } = scales[scale];
  const [foot, head] = [levels[0], levels[levels.length - 1]];
  const along = (level: number): number => (level - foot) / (head - foot);
  const height = (level: number): number => 1 + (grown - 1) * along(level);
  const rate = (level: number): number => (grown * along(level)) / height(level);
  return levels.map((level, place) => {
    if (form === 'line')
      return { amount: height(level) / height(levels[usual]), slot: 0, rate: rate(level) - rate(levels[usual]) };
    if (form !== 'table') return { amount: grown * (form === 'up' ? level - foot : head - level), slot: 0, rate: 1 };
    const slot = place - Number(place > usual);
    return place === usual ? { amount: 1, slot: 0, rate: 0 } : { amount: Math.exp(values[slot]), slot, rate: 1 };
  });
}

/** -1, if the piece has nothing to do with the part. */
export const placeOf = ({ scale, roles }: Pick<Piece, 'scale' | 'roles'>, { role, places }: Part): number =>
  roles & role ? (scale < 0 ? 0 : places[scale]) : -1;

/** The parts that a piece has to do with, and the place of each on its scale. */
export interface Reach {
  parts: Int32Array;
  kinds: Int32Array;
  places: Int32Array;
}

const knownReaches = memoized((_: Evidence) => new Map<string, Reach>());

export const reachOf = (site: Pick<Piece, 'scale' | 'roles'>, evidence: Evidence): Reach =>
  getOrMake(knownReaches(evidence), `${site.scale} ${site.roles}`, () => {
    const parts = Int32Array.from(evidence.parts.keys()).filter((at) => placeOf(site, evidence.parts[at]) >= 0);
    const kinds = parts.map((at) => evidence.parts[at].kind);
    return { parts, kinds, places: parts.map((at) => placeOf(site, evidence.parts[at])) };
  });

export interface Worths {
  /** For each part: all its factors multiplied, and what it is worth. */
  factors: Float64Array;
  parts: Float64Array;
  kinds: Float64Array;
  /** A row for each kind: how its worth moves with each of the pieces' values. */
  slopes: Float64Array;
}

export function worthsOf({ pieces }: Formula, evidence: Evidence): Worths {
  const [width, starts, all] = [lengthOf(pieces) - 1, startsOf(pieces), evidence.parts];
  const [factors, parts] = [new Float64Array(all.length).fill(1), new Float64Array(all.length)];
  const [kinds, slopes] = [new Float64Array(evidence.kinds), new Float64Array(evidence.kinds * width)];
  const readings = pieces.map((piece) => readingsOf(piece, evidence.scales));
  for (const [index, piece] of pieces.entries()) {
    const { parts: reached, places } = reachOf(piece, evidence);
    const amounts = Float64Array.from(readings[index], ({ amount }) => amount);
    if (isFactor(piece)) for (let at = 0; at < places.length; at++) factors[reached[at]] *= amounts[places[at]];
    else for (let at = 0; at < places.length; at++) parts[reached[at]] += amounts[places[at]];
  }
  for (let at = 0; at < all.length; at++) {
    parts[at] = (parts[at] + (all[at].role === Role.body ? 1 : 0)) * factors[at];
    kinds[all[at].kind] += parts[at];
  }
  for (const [index, piece] of pieces.entries()) {
    const { parts: reached, kinds: owners, places } = reachOf(piece, evidence);
    const rates = Float64Array.from(readings[index], ({ amount, rate }) => (isFactor(piece) ? rate : amount * rate));
    const slots = Int32Array.from(readings[index], ({ slot }) => starts[index] + slot);
    const sizes = isFactor(piece) ? parts : factors;
    for (let at = 0; at < places.length; at++)
      slopes[owners[at] * width + slots[places[at]]] += rates[places[at]] * sizes[reached[at]];
  }
  return { factors, parts, kinds, slopes };
}
