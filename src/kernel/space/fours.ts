/** The distances, bearings and lines of sight of `footprints.ts` and `sight.ts`, for four pairs of footprints at once. */
import { Aspect, Most, Trait } from '../layout/codes';
import { lengthsOf, ones, overlaps, placesOf, squaresOf } from '../layout/lanes';
import { type Numbers, single } from '../layout/memory';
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

/** As if one that has a front were to turn it squarely to each of the others. It is rough, and much quicker. */
// @inline
export function gapsAhead(one: Footprints, other: Footprints): v128 {
  return positive(minus(gapsToPoints(other, one.x, one.y), plus(one.halfDepth, one.rounding)));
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
  const isWide = v128.or(upTo(arcs, all(-1)), areAhead(place, other.x, other.y, arcs));
  if (i32x4.all_true(isWide)) return isWide;
  const front = plus(place.halfDepth, place.rounding);
  const frontX = plus(place.x, times(place.aheadX, front));
  const frontY = plus(place.y, times(place.aheadY, front));
  const across = least(most(other.across(frontX, frontY), f32x4.neg(other.halfWidth)), other.halfWidth);
  const along = least(most(other.along(frontX, frontY), f32x4.neg(other.halfDepth)), other.halfDepth);
  const x = plus(other.x, dot(across, other.aheadY, along, other.aheadX));
  const y = plus(other.y, minus(times(along, other.aheadY), times(across, other.aheadX)));
  return v128.or(isWide, areAhead(place, x, y, arcs));
}

/** A mask of the lines that are blocked; and the cover at each end, written as in `covers`. */
@unmanaged
class Sights {
  hidden: v128;
  ours: v128;
  theirs: v128;
}

export const sights = single<Sights>();

const near = changetype<Numbers<i32>>(memory.data(4 * (Most.Pieces + 4), 16));

/** Lists the pieces that meet a box round one place and four others, and gives their number. */
// @inline
function listNear(place: Footprints, x: v128, y: v128): i32 {
  const west = spreadLeast(least(x, place.x));
  const east = spreadMost(most(x, place.x));
  const south = spreadLeast(least(y, place.y));
  const north = spreadMost(most(y, place.y));
  const span = spanBetween(f32x4.extract_lane(west, 0), f32x4.extract_lane(east, 0), true);
  let count = 0;
  let first = span >> 16;
  do {
    const across = overlaps(lefts.lanes(first), rights.lanes(first), west, east);
    const set = i32x4.bitmask(where(across, overlaps(bottoms.lanes(first), tops.lanes(first), south, north)));
    near.setLanes(count, placesOf(set, first));
    count += popcnt(set);
    first += 4;
  } while (first < endOf(span));
  return count;
}

/** Sets `sights` from one place, which must be in every lane, for the lanes that are `wanted`. */
export function lookFrom(place: Footprints, others: Footprints, wanted: v128): void {
  const x = pick(wanted, others.x, place.x);
  const y = pick(wanted, others.y, place.y);
  let count = has(Trait.Terrain) && any(wanted) ? listNear(place, x, y) : 0;
  let hidden = all(0);
  let ours = all(0);
  let theirs = all(0);
  if (count > 0) {
    const fromX = place.x;
    const fromY = place.y;
    const perX = inverses(minus(x, fromX));
    const perY = inverses(minus(y, fromY));
    do {
      const piece = near[--count];
      const left = crossingOf(lefts.everyLane(piece), fromX, perX);
      const right = crossingOf(rights.everyLane(piece), fromX, perX);
      const bottom = crossingOf(bottoms.everyLane(piece), fromY, perY);
      const top = crossingOf(tops.everyLane(piece), fromY, perY);
      const entry = entryOf(left, right, bottom, top);
      const exit = exitOf(left, right, bottom, top);
      const met = isMet(entry, exit, ones());
      const holdsUs = upTo(entry, all(0));
      const holdsThem = upTo(ones(), exit);
      const sheltersUs = v128.or(holdsUs, unless(holdsThem, above(ones(), plus(entry, exit))));
      const cover = where(met, covers.everyLane(piece));
      ours = v128.or(ours, where(sheltersUs, cover));
      theirs = v128.or(theirs, unless(unless(holdsThem, sheltersUs), cover));
      hidden = v128.or(hidden, unless(v128.or(holdsUs, holdsThem), where(met, blocking.everyLane(piece))));
    } while (count > 0);
  }
  sights.hidden = i32x4.ne(hidden, all(0));
  sights.ours = ours;
  sights.theirs = theirs;
}
