/** The distances, bearings and lines of sight of `footprints.ts` and `sight.ts`, for four pairs of footprints at once. */
import { Aspect, Trait } from '../layout/codes';
import { lengthsOf, ones, overlaps, squaresOf } from '../layout/lanes';
import { single } from '../layout/memory';
import { board } from '../layout/scenario';
import type { Footprint } from '../layout/shapes';
import { has } from '../layout/traits';
import {
  above,
  added,
  all,
  any,
  dot,
  least,
  minus,
  most,
  pick,
  plus,
  positive,
  spreadLeast,
  spreadMost,
  times,
  unless,
  upTo,
  where,
} from '../layout/vectors';
import { SQUARE_ON } from './footprints';
import {
  blocking,
  bottoms,
  covers,
  crossingOf,
  endOf,
  entryOf,
  exitOf,
  inverses,
  isMet,
  lefts,
  rights,
  spanBetween,
  tops,
} from './terrain';

/** The fields of `Footprint`, in its order. */
@unmanaged
export class Footprints {
  x: v128;
  y: v128;
  aheadX: v128;
  aheadY: v128;
  halfWidth: v128;
  halfDepth: v128;
  rounding: v128;
  spare: v128;

  /** Puts one in every lane. */
  @inline
  spread(place: Footprint): void {
    this.x = all(place.x);
    this.y = all(place.y);
    this.aheadX = all(place.aheadX);
    this.aheadY = all(place.aheadY);
    this.halfWidth = all(place.halfWidth);
    this.halfDepth = all(place.halfDepth);
    this.rounding = all(place.rounding);
  }

  @inline
  across(x: v128, y: v128): v128 {
    return minus(times(minus(x, this.x), this.aheadY), times(minus(y, this.y), this.aheadX));
  }

  @inline
  along(x: v128, y: v128): v128 {
    return dot(minus(x, this.x), this.aheadX, minus(y, this.y), this.aheadY);
  }
}

// @inline
function toCorner(one: Footprints, x: v128, y: v128): v128 {
  return squaresOf(positive(minus(f32x4.abs(x), one.halfWidth)), positive(minus(f32x4.abs(y), one.halfDepth)));
}

/** The least squared distance from one rectangle to the corners of another, whose centre and facing are as the first sees them. */
function toCorners(one: Footprints, other: Footprints, x: v128, y: v128, sin: v128, cos: v128): v128 {
  const rightX = times(other.halfWidth, cos);
  const rightY = times(other.halfWidth, sin);
  const frontX = plus(x, times(other.halfDepth, sin));
  const frontY = plus(y, times(other.halfDepth, cos));
  const backX = minus(x, times(other.halfDepth, sin));
  const backY = minus(y, times(other.halfDepth, cos));
  return least(
    least(
      toCorner(one, plus(frontX, rightX), minus(frontY, rightY)),
      toCorner(one, minus(frontX, rightX), plus(frontY, rightY)),
    ),
    least(
      toCorner(one, plus(backX, rightX), minus(backY, rightY)),
      toCorner(one, minus(backX, rightX), plus(backY, rightY)),
    ),
  );
}

/** They are never below 0. Two that cross, with no corner of either in the other, are taken to be apart. */
export function gapsBetween(one: Footprints, other: Footprints): v128 {
  const x = one.across(other.x, other.y);
  const y = one.along(other.x, other.y);
  const sin = minus(times(other.aheadX, one.aheadY), times(other.aheadY, one.aheadX));
  const cos = dot(other.aheadX, one.aheadX, other.aheadY, one.aheadY);
  const rounding = plus(one.rounding, other.rounding);
  if (any(above(f32x4.abs(times(sin, cos)), all(SQUARE_ON)))) {
    const back = toCorners(other, one, other.across(one.x, one.y), other.along(one.x, one.y), f32x4.neg(sin), cos);
    return positive(minus(f32x4.sqrt(least(toCorners(one, other, x, y, sin, cos), back)), rounding));
  }
  const width = plus(one.halfWidth, dot(f32x4.abs(cos), other.halfWidth, f32x4.abs(sin), other.halfDepth));
  const depth = plus(one.halfDepth, dot(f32x4.abs(sin), other.halfWidth, f32x4.abs(cos), other.halfDepth));
  const lengths = lengthsOf(positive(minus(f32x4.abs(x), width)), positive(minus(f32x4.abs(y), depth)));
  return positive(minus(lengths, rounding));
}

// @inline
export function gapsToPoints(place: Footprints, x: v128, y: v128): v128 {
  const beside = positive(minus(f32x4.abs(place.across(x, y)), place.halfWidth));
  return minus(lengthsOf(beside, positive(minus(f32x4.abs(place.along(x, y)), place.halfDepth))), place.rounding);
}

/** An `Aspect` in each lane. */
// @inline
export function aspectsAt(place: Footprints, x: v128, y: v128): v128 {
  const along = place.along(x, y);
  const beside = minus(f32x4.abs(place.across(x, y)), place.halfWidth);
  const flanks = above(beside, added(minus(f32x4.abs(along), place.halfDepth), board.tolerance));
  return pick(flanks, i32x4.splat(Aspect.Flank), where(above(all(0), along), i32x4.splat(Aspect.Rear)));
}

// @inline
function areAhead(place: Footprints, x: v128, y: v128, arcs: v128): v128 {
  const beside = positive(minus(f32x4.abs(place.across(x, y)), plus(place.halfWidth, place.rounding)));
  const beyond = minus(place.along(x, y), plus(place.halfDepth, place.rounding));
  return upTo(times(arcs, f32x4.sqrt(dot(beside, beside, beyond, beyond))), added(beyond, board.tolerance));
}

/** Gives a mask. */
export function areInArcs(place: Footprints, other: Footprints, arcs: v128): v128 {
  const front = plus(place.halfDepth, place.rounding);
  const frontX = plus(place.x, times(place.aheadX, front));
  const frontY = plus(place.y, times(place.aheadY, front));
  const across = least(most(other.across(frontX, frontY), f32x4.neg(other.halfWidth)), other.halfWidth);
  const along = least(most(other.along(frontX, frontY), f32x4.neg(other.halfDepth)), other.halfDepth);
  const x = plus(other.x, dot(across, other.aheadY, along, other.aheadX));
  const y = plus(other.y, minus(times(along, other.aheadY), times(across, other.aheadX)));
  const found = v128.or(areAhead(place, other.x, other.y, arcs), areAhead(place, x, y, arcs));
  return v128.or(upTo(arcs, all(-1)), found);
}

/** A mask of the lines that are blocked; and the cover at each end, written as in `covers`. */
@unmanaged
class Sights {
  hidden: v128;
  ours: v128;
  theirs: v128;
}

export const sights = single<Sights>();

// @inline
export function clearSights(): void {
  sights.hidden = all(0);
  sights.ours = all(0);
  sights.theirs = all(0);
}

/** Sets `sights` from one place, which must be in every lane, for the lanes that are `wanted`. */
export function lookFrom(place: Footprints, others: Footprints, wanted: v128): void {
  clearSights();
  if (!has(Trait.Terrain) || !any(wanted)) return;
  const x = pick(wanted, others.x, place.x);
  const y = pick(wanted, others.y, place.y);
  const west = spreadLeast(least(x, place.x));
  const east = spreadMost(most(x, place.x));
  const south = spreadLeast(least(y, place.y));
  const north = spreadMost(most(y, place.y));
  const perX = inverses(minus(others.x, place.x));
  const perY = inverses(minus(others.y, place.y));
  const span = spanBetween(f32x4.extract_lane(west, 0), f32x4.extract_lane(east, 0), true);
  for (let first = span >> 16; first < endOf(span); first += 4) {
    const across = overlaps(lefts.lanes(first), rights.lanes(first), west, east);
    const along = overlaps(bottoms.lanes(first), tops.lanes(first), south, north);
    for (let near = i32x4.bitmask(where(across, along)); near !== 0; near &= near - 1)
      passPiece(first + ctz(near), place, perX, perY);
  }
  sights.hidden = i32x4.ne(sights.hidden, all(0));
}

// @inline
function passPiece(piece: i32, place: Footprints, perX: v128, perY: v128): void {
  const left = crossingOf(lefts.everyLane(piece), place.x, perX);
  const right = crossingOf(rights.everyLane(piece), place.x, perX);
  const bottom = crossingOf(bottoms.everyLane(piece), place.y, perY);
  const top = crossingOf(tops.everyLane(piece), place.y, perY);
  const entry = entryOf(left, right, bottom, top);
  const exit = exitOf(left, right, bottom, top);
  const met = isMet(entry, exit, ones());
  if (!any(met)) return;
  const holdsUs = upTo(entry, all(0));
  const holdsThem = upTo(ones(), exit);
  const lead = plus(entry, exit);
  const cover = where(met, covers.everyLane(piece));
  sights.ours = v128.or(sights.ours, where(v128.or(holdsUs, unless(holdsThem, above(ones(), lead))), cover));
  sights.theirs = v128.or(sights.theirs, where(v128.or(holdsThem, unless(holdsUs, above(lead, ones()))), cover));
  sights.hidden = v128.or(sights.hidden, unless(v128.or(holdsUs, holdsThem), where(met, blocking.everyLane(piece))));
}
