/**
 * A pool that has been thrown, but not wholly looked at. It is held as lots of like dice, each of which shows any of
 * its lot's faces. So `pool 60D6` is one value, and once its 6s are counted it is one of 61.
 */

import { countEach } from '../../base/maps.ts';
import type { Span } from '../../base/problems.ts';
import { binomial, hypergeometric } from '../exact/chances.ts';
import type { Value } from '../program.ts';
import type { Face } from '../syntax.ts';
import { byFace, facesOf, operate, packPool } from './pool.ts';

export interface Lot {
  count: number;
  /** Highest first. */
  faces: Face[];
  /** In proportion to each face's chance. For cards, which are not put back, it is the number of each. */
  weights: number[];
  cards: boolean;
}

export interface Unrolled {
  lots: Lot[];
  /** Only the dice from this place, counted from the highest, up to but not including `to`, are in the pool. */
  from: number;
  to: number;
  /** Pairs of symbols that have cancelled each other, in order. */
  cancelled: [Value, Value][];
}

const MARK = '\0';

export const isUnrolled = (value: Value): boolean => typeof value === 'string' && value[0] === MARK;
export const diceIn = (lots: Lot[]): number => lots.reduce((sum, { count }) => sum + count, 0);
export const isWhole = ({ lots, from, to }: Unrolled): boolean => from === 0 && to === diceIn(lots);
export const poolOf = (lots: Lot[]): Unrolled => ({ lots, from: 0, to: diceIn(lots), cancelled: [] });

/** The first face of a run, how many follow on downwards from it, and the weight of each. */
type Run = [Face, number, number];
type Packed = [number, number, Unrolled['cancelled'], ...[number, number, ...Run[]][]];

function runsOf({ faces, weights }: Lot): Run[] {
  const runs: Run[] = [];
  for (const [place, face] of faces.entries()) {
    const last = runs.at(-1);
    if (last && (last[0] as number) - last[1] === face && last[2] === weights[place]) last[1]++;
    else runs.push([face, 1, weights[place]]);
  }
  return runs;
}

/** A lot with the given faces, each as often as it is listed. */
export function lotOf(count: number, listed: Face[], cards: boolean): Lot {
  const times = countEach(listed.toSorted(byFace));
  return { count, faces: [...times.keys()], weights: [...times.values()], cards };
}

const known = (count: number, face: Face): Lot => ({ count, faces: [face], weights: [1], cards: false });

export function unpack(pool: Value): Unrolled {
  if (!isUnrolled(pool)) {
    const { faces, weights } = lotOf(0, facesOf(pool), false);
    return poolOf(faces.map((face, place) => known(weights[place], face)));
  }
  const [from, to, cancelled, ...packed]: Packed = JSON.parse((pool as string).slice(1));
  const lots = packed.map(([count, cards, ...runs]) => {
    const lot: Lot = { count, faces: [], weights: [], cards: cards === 1 };
    for (const [first, length, weight] of runs) {
      for (let step = 0; step < length; step++) {
        lot.faces.push(step === 0 ? first : (first as number) - step);
        lot.weights.push(weight);
      }
    }
    return lot;
  });
  return { lots, from, to, cancelled };
}

export function sizeOfPool(pool: Value): number {
  const { from, to } = unpack(pool);
  return to - from;
}

const lowestOf = ({ faces }: Lot): Face => faces[faces.length - 1];

const isLike = (a: Lot, b: Lot): boolean =>
  !a.cards &&
  !b.cards &&
  a.faces.length === b.faces.length &&
  a.faces.every((face, place) => face === b.faces[place] && a.weights[place] === b.weights[place]);

/** One way of writing each list of lots, so that equal pools merge. */
export function tidied(lots: Lot[]): Lot[] {
  const merged: Lot[] = [];
  for (const each of lots) {
    if (each.count === 0) continue;
    const lot = each.faces.length === 1 ? known(each.count, each.faces[0]) : each;
    const place = merged.findIndex((other) => isLike(other, lot));
    if (place < 0) merged.push(lot);
    else merged[place] = { ...lot, count: lot.count + merged[place].count };
  }
  return merged.sort((a, b) => byFace(a.faces[0], b.faces[0]) || byFace(lowestOf(a), lowestOf(b)));
}

/** The places that a lot's dice may take among tidied lots: the first, and the one after the last. */
export function placesOf(lot: Lot, lots: Lot[]): [number, number] {
  const above = lots.filter((other) => other !== lot && lowestOf(other) >= lot.faces[0]);
  const below = lots.filter((other) => other !== lot && other.faces[0] <= lowestOf(lot));
  return [diceIn(above), diceIn(lots) - diceIn(below)];
}

/** Forgets the lots that are sure not to be kept. */
function trimmed(pool: Unrolled): Unrolled {
  const lots = tidied(pool.lots);
  if (isWhole(pool)) return { ...pool, lots };
  const higher = lots.filter((lot) => placesOf(lot, lots)[1] <= pool.from);
  const kept = lots.filter((lot) => !higher.includes(lot) && placesOf(lot, lots)[0] < pool.to);
  return { ...pool, lots: kept, from: pool.from - diceIn(higher), to: pool.to - diceIn(higher) };
}

export function withCancelling(faces: string, { cancelled }: Unrolled, span: Span): string {
  return cancelled.reduce((pool, pair) => operate({ does: 'cancel' }, [pool, ...pair], span) as string, faces);
}

/** Gives a plain pool if no face is left in doubt. */
export function pack(pool: Unrolled, span: Span): string {
  if (pool.from === pool.to) return '';
  const { lots, from, to, cancelled } = trimmed(pool);
  if (lots.every(({ faces }) => faces.length === 1)) {
    const faces = lots.flatMap((lot) => Array<Face>(lot.count).fill(lot.faces[0]));
    return withCancelling(packPool(faces.slice(from, to), span), pool, span);
  }
  return MARK + JSON.stringify([from, to, cancelled, ...lots.map((lot) => [lot.count, +lot.cards, ...runsOf(lot)])]);
}

/** The same dice, known to show one of some faces. */
export function showing(lot: Lot, count: number, wanted: (face: Face) => boolean): Lot {
  const weights = lot.weights.filter((_, place) => wanted(lot.faces[place]));
  return { count, faces: lot.faces.filter(wanted), weights, cards: lot.cards };
}

export const weightOf = ({ weights }: Lot): number => weights.reduce((sum, weight) => sum + weight, 0);

/** The chance of each number of some dice or cards showing faces of one weight, and not the others. */
export const chancesOfShowing = (count: number, cards: boolean, weight: number, others: number): Float64Array =>
  cards ? hypergeometric(count, weight, others) : binomial(count, weight / (weight + others));

/** The ways in which a lot may fall on either side of a cut, with their chances. `cut` itself is on the high side. */
export function divided(lot: Lot, cut: number): [Lot[], number][] {
  const high = showing(lot, 0, (face) => (face as number) >= cut);
  const low = showing(lot, 0, (face) => (face as number) < cut);
  if (high.faces.length === 0 || low.faces.length === 0) return [[[lot], 1]];
  const ways: [Lot[], number][] = [];
  chancesOfShowing(lot.count, lot.cards, weightOf(high), weightOf(low)).forEach((chance, count) => {
    const lots = [
      { ...high, count },
      { ...low, count: lot.count - count },
    ];
    if (chance > 0) ways.push([lots, chance]);
  });
  return ways;
}
