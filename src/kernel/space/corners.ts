/** Finds the way round a piece of terrain. */
import { Trait } from '../layout/codes';
import { either, greater, leastLane, lengthOf, lengthsOf, nowhere, pairOf } from '../layout/lanes';
import { board } from '../layout/scenario';
import type { Point } from '../layout/shapes';
import { has } from '../layout/traits';
import type { Figure, Formation } from '../state/figures';
import { areOnTable } from './spots';
import { bottoms, crossingOf, entryOf, exitOf, inverses, isMet, lefts, rights, tops } from './terrain';

/** How far clear of a piece's edge a figure stops. */
// @inline
export function clearanceOf(figure: Figure): f32 {
  return has(Trait.Grid) ? <f32>0.5 : 16 * board.tolerance + figure.radius / 4;
}

// @inline
function berthOf(formation: Formation): f32 {
  return greater(formation.halfWidth, formation.halfDepth) + formation.rounding;
}

// @inline
function passThrough(piece: i32, x: v128, y: v128, toX: v128, toY: v128): v128 {
  const perX = inverses(f32x4.sub(toX, x));
  const perY = inverses(f32x4.sub(toY, y));
  const left = crossingOf(lefts.everyLane(piece), x, perX);
  const right = crossingOf(rights.everyLane(piece), x, perX);
  const bottom = crossingOf(bottoms.everyLane(piece), y, perY);
  const top = crossingOf(tops.everyLane(piece), y, perY);
  return isMet(entryOf(left, right, bottom, top), exitOf(left, right, bottom, top), f32x4.splat(1));
}

/** The corner that starts the shortest way round a piece, or nowhere if there is no way shorter than `most`. */
export function cornerOf(piece: i32, figure: Figure, from: Point, goalX: f32, goalY: f32, most: f32): v128 {
  const clearance = clearanceOf(figure) + (has(Trait.Formations) ? berthOf(figure.formation) : 0);
  const left = lefts[piece] - clearance;
  const right = rights[piece] + clearance;
  const bottom = bottoms[piece] - clearance;
  const top = tops[piece] + clearance;
  const xs = f32x4(left, right, left, right);
  const ys = f32x4(bottom, bottom, top, top);
  const fromX = f32x4.splat(from.x);
  const fromY = f32x4.splat(from.y);
  const toX = f32x4.splat(goalX);
  const toY = f32x4.splat(goalY);
  const never = f32x4.splat(Infinity);
  const onTable = areOnTable(figure, xs, ys);
  const leadsOn = v128.andnot(onTable, passThrough(piece, xs, ys, toX, toY));
  const direct = v128.bitselect(lengthsOf(f32x4.sub(toX, xs), f32x4.sub(toY, ys)), never, leadsOn);
  const across = f32x4.add(f32x4.splat(lengthOf(right - left, 0)), f32x4.shuffle(direct, direct, 1, 0, 3, 2));
  const along = f32x4.add(f32x4.splat(lengthOf(0, top - bottom)), f32x4.shuffle(direct, direct, 2, 3, 0, 1));
  const there = lengthsOf(f32x4.sub(xs, fromX), f32x4.sub(ys, fromY));
  const elsewhere = v128.and(onTable, f32x4.ge(there, f32x4.splat(clearance / 4)));
  const open = v128.andnot(elsewhere, passThrough(piece, fromX, fromY, xs, ys));
  const ways = v128.bitselect(f32x4.add(there, f32x4.pmin(direct, f32x4.pmin(across, along))), never, open);
  const least = leastLane(ways);
  const best = ctz(i32x4.bitmask(i32x4.eq(ways, i32x4.splat(least))));
  return reinterpret<f32>(least) < most
    ? pairOf(either(best & 1, right, left), either(best >> 1, top, bottom))
    : nowhere();
}
