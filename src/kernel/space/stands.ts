/** Finds room for a formation, at or near where it wants to be. */
import { Trait } from '../layout/codes';
import { clamped, greater, lengthOf, lesser } from '../layout/lanes';
import { single } from '../layout/memory';
import { board } from '../layout/scenario';
import type { Footprint } from '../layout/shapes';
import { has } from '../layout/traits';
import { above, added, all, any, minus, plus, scaled, upTo, where } from '../layout/vectors';
import type { Formation, Side } from '../state/figures';
import { closeTo, isOverlap, snap, spaceBetween, steer } from './footprints';
import { isOpenBetween } from './spots';
import { bottoms, grounds, lefts, rights, tops } from './terrain';

const piece = single<Footprint>();
const wanted = single<Footprint>();
const tried = single<Footprint>();
const turned = single<Footprint>();
/** A unit that can gain no more than this share of its move by closing up behind another goes round it. */
const WORTH_CLOSING: f32 = 0.34;
const SHORTENINGS = 4;
/** So many formations have a bit each in a word. */
const WORD = 32;

/** Half a square on a grid, where a footprint joins the centres of squares. */
// @inline
function edge(): f32 {
  return has(Trait.Grid) ? <f32>0.5 : 0;
}

export function keepOnTable(place: Footprint): void {
  const across = place.extentX + edge();
  const along = place.extentY + edge();
  place.x = clamped(place.x, across, board.width - across);
  place.y = clamped(place.y, along, board.depth - along);
  snap(place);
}

export function fitsTable(place: Footprint): bool {
  const across = place.extentX + edge() - board.tolerance;
  const along = place.extentY + edge() - board.tolerance;
  return place.x >= across && place.x <= board.width - across && place.y >= along && place.y <= board.depth - along;
}

/** `margin` is the gap that must be left, or less than 0 if they may touch. The reaches are those of `place`. */
// @inline
function memberInWay(
  side: Side,
  self: Formation,
  place: Footprint,
  reachX: f32,
  reachY: f32,
  margin: f32,
): Footprint | null {
  const berth = greater(margin, 2 * edge()) + board.tolerance;
  const xs = all(place.x);
  const ys = all(place.y);
  const across = all(reachX + berth);
  const along = all(reachY + berth);
  const count = side.line.length;
  for (let first = 0; first < count; first += WORD) {
    let near = 0;
    for (let at = 0; at < WORD && first + at < count; at += 4) {
      const four = side.from(first + at);
      const isAcross = upTo(f32x4.abs(minus(four.middleXs.lanes(0), xs)), plus(four.reachXs.lanes(0), across));
      const isAlong = upTo(f32x4.abs(minus(four.middleYs.lanes(0), ys)), plus(four.reachYs.lanes(0), along));
      near |= i32x4.bitmask(where(isAcross, isAlong)) << at;
    }
    for (; near !== 0 && first + ctz(near) < count; near &= near - 1) {
      const other = side.line[first + ctz(near)];
      if (other === self || !other.isPresent) continue;
      const space = spaceBetween(place, other);
      if (isOverlap(space) || (margin >= 0 && space <= margin)) return other;
    }
  }
  return null;
}

/** A piece that it already stands on doesn't count, so that it can leave. */
function pieceInWay(self: Formation, place: Footprint): Footprint | null {
  for (let index = 0; index < grounds.length; index++) {
    if (!grounds[index].impassable && !grounds[index].noStopping) continue;
    piece.x = (lefts[index] + rights[index]) / 2;
    piece.y = (bottoms[index] + tops[index]) / 2;
    piece.aheadY = 1;
    piece.halfWidth = greater(0, rights[index] - piece.x - edge());
    piece.halfDepth = greater(0, tops[index] - piece.y - edge());
    if (isOverlap(spaceBetween(place, piece)) && !isOverlap(spaceBetween(self, piece))) return piece;
  }
  return null;
}

/** Unless it `mayTouch`, it must stay out of contact with the enemy. */
function obstacleTo(self: Formation, place: Footprint, mayTouch: bool): Footprint | null {
  const reachX = place.reachX;
  const reachY = place.reachY;
  const margin: f32 = mayTouch || !has(Trait.Melee) ? -1 : board.contact;
  let obstacle = memberInWay(self.side.enemy, self, place, reachX, reachY, margin);
  if (!obstacle) obstacle = memberInWay(self.side, self, place, reachX, reachY, -1);
  return obstacle || !has(Trait.Terrain) || !board.hasBarriers ? obstacle : pieceInWay(self, place);
}

export function hasRoom(self: Formation, place: Footprint, mayTouch: bool): bool {
  return fitsTable(place) && !obstacleTo(self, place, mayTouch);
}

/** The share of a line that lies outside a box round a footprint. It is 1 if it misses the box, and 0 or less if it starts inside. */
function shareBefore(other: Footprint, berth: f32, fromX: f32, fromY: f32, x: f32, y: f32): f32 {
  let entry = <f32>-Infinity;
  let exit = <f32>Infinity;
  for (let axis = 0; axis < 2; axis++) {
    const start = axis === 0 ? other.across(fromX, fromY) : other.along(fromX, fromY);
    const step = (axis === 0 ? other.across(x, y) : other.along(x, y)) - start + 1e-20;
    const half = (axis === 0 ? other.halfWidth : other.halfDepth) + berth;
    entry = greater(entry, (-copysign(half, step) - start) / step);
    exit = lesser(exit, (copysign(half, step) - start) / step);
  }
  return entry < exit && exit > 0 && entry < 1 ? entry : 1;
}

/** A mask of those of four formations whose boxes, grown by `berth`, a step from a point would meet. */
// @inline
function mayCross(four: Side, x: f32, y: f32, dx: f32, dy: f32, berth: f32): v128 {
  const xs = added(four.middleXs.lanes(0), -x - dx / 2);
  const ys = added(four.middleYs.lanes(0), -y - dy / 2);
  const reachXs = added(four.reachXs.lanes(0), berth);
  const reachYs = added(four.reachYs.lanes(0), berth);
  const across = upTo(f32x4.abs(xs), added(reachXs, abs(dx) / 2));
  const along = upTo(f32x4.abs(ys), added(reachYs, abs(dy) / 2));
  const aside = f32x4.abs(minus(scaled(xs, dy), scaled(ys, dx)));
  return where(where(across, along), upTo(aside, plus(scaled(reachXs, abs(dy)), scaled(reachYs, abs(dx)))));
}

/** A formation passes through friends, but not through enemies. Gives the share of its way to a point that is open. */
export function openShare(self: Formation, x: f32, y: f32, but: Formation | null): f32 {
  const line = self.side.enemy.line;
  const length = lengthOf(x - self.x, y - self.y);
  const berth = (lesser(self.halfWidth, self.halfDepth) + self.rounding) / 2 + edge() + board.tolerance;
  let open: f32 = 1;
  const dx = x - self.x;
  const dy = y - self.y;
  for (let first = 0; first < line.length; first += 4) {
    const isNear = above(all(length), self.gaps.lanes(first));
    if (!any(isNear)) continue;
    const met = where(isNear, mayCross(self.side.enemy.from(first), self.x, self.y, dx, dy, 1.5 * berth));
    for (let near = i32x4.bitmask(met); near !== 0; near &= near - 1) {
      const other = line[first + ctz(near)];
      if (first + ctz(near) >= line.length || other === but) continue;
      let share = shareBefore(other, other.rounding + berth, self.x, self.y, x, y);
      if (share <= 0) share = shareBefore(other, other.rounding / 2, self.x, self.y, x, y);
      open = lesser(open, greater(0, share));
    }
  }
  return open;
}

/** Whether `tried` is somewhere new that the formation can get to, and stop at. */
function isStand(self: Formation, allowance: f32, pivot: f32): bool {
  keepOnTable(tried);
  const length = lengthOf(tried.x - self.x, tried.y - self.y);
  if (length <= board.tolerance || length > allowance + 4 * board.tolerance || !hasRoom(self, tried, false))
    return false;
  turned.copy(self);
  if (self.hasFront && !steer(turned, tried.x, tried.y, null, pivot)) return false;
  if (openShare(self, tried.x, tried.y, null) < 1 - board.tolerance / length) return false;
  return isOpenBetween(self.lead, wanted.x, wanted.y, tried.x, tried.y, false);
}

/** Puts `tried` beside an obstacle, as far forward as the allowance then goes. `hand` is 1 for the right, and −1 for the left. */
function stepAside(self: Formation, obstacle: Footprint, dx: f32, dy: f32, hand: f32, allowance: f32): void {
  const asideX = dy * hand;
  const asideY = -dx * hand;
  const offset = (obstacle.x - self.x) * asideX + (obstacle.y - self.y) * asideY;
  const clear = offset + obstacle.extent(asideX, asideY) + wanted.extent(asideX, asideY) + board.standOff;
  const aside = lesser(clear, allowance);
  const ahead = (wanted.x - self.x) * dx + (wanted.y - self.y) * dy;
  const room: f32 = has(Trait.Grid) ? (clear > allowance ? 0 : allowance) : sqrt(allowance * allowance - aside * aside);
  tried.copy(wanted);
  tried.x = self.x + asideX * aside + dx * lesser(ahead, room);
  tried.y = self.y + asideY * aside + dy * lesser(ahead, room);
}

/** Gives how far `place` now is from where it was wanted, or `least` if `tried` is no better. */
function keepBetter(self: Formation, place: Footprint, allowance: f32, pivot: f32, least: f32): f32 {
  if (!isStand(self, allowance, pivot)) return least;
  const miss = lengthOf(tried.x - wanted.x, tried.y - wanted.y);
  if (miss < least) place.copy(tried);
  return lesser(miss, least);
}

/**
 * Leaves `place` if there is room there, and otherwise moves it short of what is in the way, or beside that. A formation
 * that is `passing` is bound for somewhere further. Gives false if it finds nowhere.
 */
export function findStand(self: Formation, place: Footprint, allowance: f32, pivot: f32, passing: bool): bool {
  keepOnTable(place);
  const obstacle = obstacleTo(self, place, false);
  if (!obstacle && fitsTable(place)) return true;
  // In a close line there is no room to turn.
  tried.copy(self);
  tried.point = place.point;
  wanted.copy(place);
  if (self.hasFront && isStand(self, allowance, pivot)) {
    place.copy(tried);
    return true;
  }
  const length = lengthOf(place.x - self.x, place.y - self.y);
  if (!obstacle || length <= board.tolerance) return false;
  const straight = sqrt((place.x - self.x) * (place.x - self.x) + (place.y - self.y) * (place.y - self.y));
  const dx = (place.x - self.x) / straight;
  const dy = (place.y - self.y) / straight;
  const blocked = single<Footprint>();
  blocked.copy(obstacle);
  tried.copy(wanted);
  tried.point = self.point;
  closeTo(tried, blocked, (place.x - self.x) / length, (place.y - self.y) / length, board.standOff);
  let least = keepBetter(self, place, allowance, pivot, length);
  for (let part = SHORTENINGS - 1; part > 0 && least === length; part--) {
    tried.x = self.x + ((wanted.x - self.x) * <f32>part) / <f32>SHORTENINGS;
    tried.y = self.y + ((wanted.y - self.y) * <f32>part) / <f32>SHORTENINGS;
    least = keepBetter(self, place, allowance, pivot, least);
  }
  const found = least < length;
  const bar = passing && least > (1 - WORTH_CLOSING) * length ? <f32>Infinity : least;
  least = bar;
  for (let hand: f32 = -1; hand < 2; hand += 2) {
    stepAside(self, blocked, dx, dy, hand, allowance);
    least = keepBetter(self, place, allowance, pivot, least);
  }
  return found || least < bar;
}
