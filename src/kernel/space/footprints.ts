/** Distances and bearings between footprints. */
import { Aspect, Trait } from '../layout/codes';
import { clamped, either, greater, leastLane, lengthOf, lesser, pairOf, squaresOf, xOf, yOf } from '../layout/lanes';
import type { Numbers } from '../layout/memory';
import { board } from '../layout/scenario';
import type { Footprint } from '../layout/shapes';
import { has } from '../layout/traits';

const RIGHTS = changetype<Numbers<f32>>(memory.data<f32>([-1, 1, -1, 1], 16));
const FRONTS = changetype<Numbers<f32>>(memory.data<f32>([-1, -1, 1, 1], 16));
export const SQUARE_ON: f32 = 1e-6;
const CLOSINGS = 8;

/** The squared distances from one rectangle to the corners of another, whose centre and facing are given as the first sees them. */
// @inline
function toCorners(one: Footprint, other: Footprint, x: f32, y: f32, sin: f32, cos: f32): v128 {
  const widths = f32x4.mul(RIGHTS.lanes(0), f32x4.splat(other.halfWidth));
  const depths = f32x4.mul(FRONTS.lanes(0), f32x4.splat(other.halfDepth));
  const xs = f32x4.add(f32x4.mul(widths, f32x4.splat(cos)), f32x4.mul(depths, f32x4.splat(sin)));
  const ys = f32x4.sub(f32x4.mul(depths, f32x4.splat(cos)), f32x4.mul(widths, f32x4.splat(sin)));
  const beside = f32x4.sub(f32x4.abs(f32x4.add(xs, f32x4.splat(x))), f32x4.splat(one.halfWidth));
  const beyond = f32x4.sub(f32x4.abs(f32x4.add(ys, f32x4.splat(y))), f32x4.splat(one.halfDepth));
  return squaresOf(f32x4.pmax(beside, f32x4.splat(0)), f32x4.pmax(beyond, f32x4.splat(0)));
}

/** The shortest way from one to the other. It is below 0 if they overlap. */
export function spaceBetween(one: Footprint, other: Footprint): f32 {
  const x = one.across(other.x, other.y);
  const y = one.along(other.x, other.y);
  const sin = other.aheadX * one.aheadY - other.aheadY * one.aheadX;
  const cos = other.aheadX * one.aheadX + other.aheadY * one.aheadY;
  const beside = abs(x) - one.halfWidth - abs(cos) * other.halfWidth - abs(sin) * other.halfDepth;
  const beyond = abs(y) - one.halfDepth - abs(sin) * other.halfWidth - abs(cos) * other.halfDepth;
  const rounding = one.rounding + other.rounding;
  let apart = greater(beside, beyond);
  if (abs(sin * cos) < SQUARE_ON)
    return (apart > 0 ? lengthOf(greater(0, beside), greater(0, beyond)) : apart) - rounding;
  const backX = other.across(one.x, one.y);
  const backY = other.along(one.x, one.y);
  apart = greater(apart, abs(backX) - other.halfWidth - abs(cos) * one.halfWidth - abs(sin) * one.halfDepth);
  apart = greater(apart, abs(backY) - other.halfDepth - abs(sin) * one.halfWidth - abs(cos) * one.halfDepth);
  if (apart <= 0) return apart - rounding;
  const squares = f32x4.pmin(toCorners(one, other, x, y, sin, cos), toCorners(other, one, backX, backY, -sin, cos));
  return sqrt(reinterpret<f32>(leastLane(squares))) - rounding;
}

/** Whether a space from `spaceBetween` is too small for two to stand at. */
// @inline
export function isOverlap(space: f32): bool {
  return space < (has(Trait.Grid) ? <f32>0.5 : -board.tolerance);
}

/** It is 0 or less for a point inside. */
// @inline
export function spaceToPoint(footprint: Footprint, x: f32, y: f32): f32 {
  const beside = greater(0, abs(footprint.across(x, y)) - footprint.halfWidth);
  return lengthOf(beside, greater(0, abs(footprint.along(x, y)) - footprint.halfDepth)) - footprint.rounding;
}

/** Of its rectangle. */
export function nearestPoint(footprint: Footprint, x: f32, y: f32): v128 {
  const across = clamped(footprint.across(x, y), -footprint.halfWidth, footprint.halfWidth);
  const along = clamped(footprint.along(x, y), -footprint.halfDepth, footprint.halfDepth);
  return pairOf(
    footprint.x + across * footprint.aheadY + along * footprint.aheadX,
    footprint.y + along * footprint.aheadY - across * footprint.aheadX,
  );
}

/** Lines at 45° from its corners part the ground round a footprint. A point on one is not on the flank. */
// @inline
export function aspectAt(footprint: Footprint, x: f32, y: f32): Aspect {
  const along = footprint.along(x, y);
  const beside = abs(footprint.across(x, y)) - footprint.halfWidth;
  if (beside > abs(along) - footprint.halfDepth + board.tolerance) return Aspect.Flank;
  return along >= 0 ? Aspect.Front : Aspect.Rear;
}

function isAhead(footprint: Footprint, x: f32, y: f32, arc: f32): bool {
  const beside = greater(0, abs(footprint.across(x, y)) - footprint.halfWidth - footprint.rounding);
  const beyond = footprint.along(x, y) - footprint.halfDepth - footprint.rounding;
  return beyond + board.tolerance >= arc * sqrt(beside * beside + beyond * beyond);
}

/**
 * An arc spreads from the two front corners, and is given as the cosine of half of it. Another footprint is in it if its
 * centre is, or the point of it that is nearest to the middle of the front.
 */
export function isInArc(footprint: Footprint, other: Footprint, arc: f32): bool {
  if (arc <= -1 || isAhead(footprint, other.x, other.y, arc)) return true;
  const front = footprint.halfDepth + footprint.rounding;
  const nearest = nearestPoint(other, footprint.x + footprint.aheadX * front, footprint.y + footprint.aheadY * front);
  return isAhead(footprint, xOf(nearest), yOf(nearest), arc);
}

/** On a grid, moves it to cover whole squares. */
// @inline
export function snap(footprint: Footprint): void {
  if (!has(Trait.Grid)) return;
  const across = footprint.extentX;
  const along = footprint.extentY;
  footprint.x = floor(footprint.x - across) + 0.5 + across;
  footprint.y = floor(footprint.y - along) + 0.5 + along;
}

/** Moves it along a line until it is `wanted` from another, or as near as the line goes. Gives how far that was. */
export function closeTo(footprint: Footprint, other: Footprint, dx: f32, dy: f32, wanted: f32): f32 {
  const x = footprint.x;
  const y = footprint.y;
  let length: f32 = 0;
  let left = spaceBetween(footprint, other) - wanted;
  // The space falls ever more slowly along the line, so a step at its last rate of fall never goes too far.
  for (let tries = 0, rate: f32 = 1; tries < CLOSINGS && left > board.tolerance / 4 && rate > 0.05; tries++) {
    const step = has(Trait.Grid) ? ceil(left) : left / rate;
    const before = left;
    length += step;
    footprint.x = x + dx * length;
    footprint.y = y + dy * length;
    snap(footprint);
    left = spaceBetween(footprint, other) - wanted;
    if (!has(Trait.Grid)) rate = (before - left) / step;
  }
  return length;
}

/** Turns it to face along a line, or on a grid along the nearest row or column. */
export function face(footprint: Footprint, dx: f32, dy: f32): void {
  const length = sqrt(dx * dx + dy * dy);
  if (length <= board.tolerance) return;
  if (!has(Trait.Grid)) {
    footprint.aheadX = dx / length;
    footprint.aheadY = dy / length;
  } else if (dx * footprint.aheadX + dy * footprint.aheadY < greater(abs(dx), abs(dy)) - board.tolerance) {
    footprint.aheadX = abs(dx) > abs(dy) ? copysign<f32>(1, dx) : 0;
    footprint.aheadY = abs(dx) > abs(dy) ? 0 : copysign<f32>(1, dy);
  }
}

const RIGHT_ANGLE: f32 = Mathf.PI / 2;
/** In radians. */
const SLIGHT: f32 = 1e-3;

/** To within 2 × 10⁻⁵, by formula 4.4.47 of Abramowitz and Stegun. `Mathf.atan2` takes twice as long. */
// @inline
function angleOf(sin: f32, cos: f32): f32 {
  const tan = lesser(abs(sin), abs(cos)) / greater(abs(sin), abs(cos));
  const square = tan * tan;
  const small =
    tan * (square * (square * (square * (square * 0.0208351 - 0.085133) + 0.180141) - 0.3302995) + 0.999866);
  const acute = either(<i32>(abs(sin) > abs(cos)), RIGHT_ANGLE - small, small);
  return copysign<f32>(either(<i32>(cos < 0), Mathf.PI - acute, acute), sin);
}

/** Turns it towards a line by at most `most` radians. Gives what is left of those, or −1 if they weren't enough. */
function turnTo(footprint: Footprint, dx: f32, dy: f32, most: f32): f32 {
  if (lengthOf(dx, dy) <= board.tolerance) return most;
  const x = footprint.aheadX;
  const y = footprint.aheadY;
  face(footprint, dx, dy);
  const angle = angleOf(x * footprint.aheadY - y * footprint.aheadX, x * footprint.aheadX + y * footprint.aheadY);
  if (abs(angle) <= most + SLIGHT) return greater(0, most - abs(angle));
  const turn = copysign<f32>(has(Trait.Grid) ? floor(most / RIGHT_ANGLE + SLIGHT) * RIGHT_ANGLE : most, angle);
  const sin = has(Trait.Grid) ? nearest(Mathf.sin(turn)) : Mathf.sin(turn);
  const cos = has(Trait.Grid) ? nearest(Mathf.cos(turn)) : Mathf.cos(turn);
  footprint.aheadX = x * cos - y * sin;
  footprint.aheadY = y * cos + x * sin;
  return -1;
}

/**
 * A unit with a front turns the way that it is going, goes there, and turns to face `foe` if it has one. The two turns
 * share `pivot` radians. If the first takes more, it stays and turns as far as it can, and this gives false.
 */
export function steer(footprint: Footprint, x: f32, y: f32, foe: Footprint | null, pivot: f32): bool {
  const limited = pivot < Infinity;
  const left = limited ? turnTo(footprint, x - footprint.x, y - footprint.y, pivot) : pivot;
  if (left < 0) return false;
  if (!limited && !foe) face(footprint, x - footprint.x, y - footprint.y);
  footprint.x = x;
  footprint.y = y;
  if (foe && limited) turnTo(footprint, foe.x - x, foe.y - y, left);
  else if (foe) face(footprint, foe.x - x, foe.y - y);
  return true;
}
