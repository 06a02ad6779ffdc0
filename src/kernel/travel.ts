/** Carries a figure across the table: through ground, over obstacles, and round what it can't cross. */

import { By, Exertion, Trait } from './codes';
import { chooseCorner, clearance, corner } from './corners';
import { greater, lengthOf, lesser, pairOf } from './lanes';
import { single, sure } from './memory';
import { chanceOfAtLeast, rollValue, rowFor } from './rows';
import { gapBetween } from './search';
import { scene } from './sensors';
import { board, type Ground } from './setting';
import { type Figure, Point } from './state';
import { contains, entries, exits, grounds, laid, mayMeet, met, trace } from './terrain';
import { takeTests } from './tests';
import { has } from './traits';

const LEGS = 4;
const MOVES_PER_LIFE: f32 = 10;

/** Where a journey has got to, and the movement that is left. */
@unmanaged
class Journey extends Point {
  budget: f32;
  /** The most ground that it could have covered. */
  allowance: f32;
  /** Whether it met nothing that could affect a move. */
  isClear: bool;
}

export const journey = single<Journey>();

/** What terrain adds to a move, and the most that it allows. */
@unmanaged
class Going {
  change: f32;
  most: f32;
  /** How many pieces the line met. */
  met: i32;
}

const going = single<Going>();

// @inline
function isTested(ground: Ground): bool {
  return has(Trait.Hazards) && ground.crossing >= 0;
}

/** What the ground that a figure stands on adds to its move. */
export function bonusAt(figure: Figure): f32 {
  let bonus: f32 = 0;
  for (let piece = 0; board.hasRoads && piece < grounds.length; piece++) {
    if (grounds[piece].move > bonus && contains(piece, figure.x, figure.y)) bonus = grounds[piece].move;
  }
  return bonus;
}

/**
 * Gives whether anything along a line affects a move. A bonus needs the move to start on the piece. The worst penalty
 * and the lowest cap apply if it touches one.
 */
function findGoing(x: f32, y: f32, dx: f32, dy: f32, length: f32): bool {
  const count = trace(x, y, dx, dy, length);
  going.most = Infinity;
  going.change = 0;
  return count > 0 && weighGoing(count);
}

function weighGoing(count: i32): bool {
  let bonus: f32 = 0;
  let penalty: f32 = 0;
  let most = <f32>Infinity;
  let hinders = 0;
  for (let index = 0; index < count; index++) {
    const piece = met[index];
    const ground = grounds[piece];
    if (board.hasRoads && entries[piece] <= 0) bonus = greater(bonus, ground.move);
    penalty = lesser(penalty, ground.move);
    most = lesser(most, ground.moveAtMost);
    hinders |= <i32>ground.hinders;
  }
  going.met = count;
  going.most = most;
  going.change = bonus > 0 ? bonus : penalty;
  return hinders !== 0 || going.change !== 0 || most < Infinity;
}

/** Whether nothing on the straight way to a point affects a move. */
export function isOpenGoing(figure: Figure, x: f32, y: f32): bool {
  return !has(Trait.Terrain) || !findGoing(figure.x, figure.y, x - figure.x, y - figure.y, 1);
}

/** The roll that would carry a figure this far straight towards a foe. */
export function rollNeeded(figure: Figure, foe: Figure, length: f32): f32 {
  if (!has(Trait.Terrain)) return length;
  const apart = lengthOf(foe.x - figure.x, foe.y - figure.y);
  findGoing(figure.x, figure.y, (foe.x - figure.x) / apart, (foe.y - figure.y) / apart, length);
  return length > going.most ? Infinity : length - going.change;
}

/** The ground that a figure would sooner walk than try an obstacle: its wasted moves, and more if it may be hurt. */
function dreadOf(figure: Figure, foe: Figure, ground: Ground): f32 {
  scene.height = ground.height;
  const row = rowFor(sure(figure.action(ground.crossing)), figure, foe, gapBetween(figure, foe));
  scene.height = 0;
  const chance = chanceOfAtLeast(row.table, 1);
  return (journey.allowance * (1 - chance + MOVES_PER_LIFE * row.risk)) / chance;
}

// @inline
function bars(piece: i32, wanted: f32, budget: f32): bool {
  const ground = grounds[piece];
  if (contains(piece, journey.x, journey.y)) return false;
  if (ground.impassable) return true;
  return ground.noStopping && (exits[piece] > wanted || (exits[piece] - entries[piece]) * ground.going >= budget);
}

/** Whether the line that was just traced enters one piece before another. `tie` is the answer if they share an edge. */
// @inline
function isEarlier(piece: i32, other: i32, tie: bool): bool {
  return entries[piece] === entries[other] ? tie : entries[piece] < entries[other];
}

/** The first of the pieces just met that can't be crossed, or that must be rolled for; or −1. */
function firstBarrier(count: i32, wanted: f32): i32 {
  let first = -1;
  for (let left = count; left > 0; left--) {
    const piece = met[left - 1];
    const rolled = isTested(grounds[piece]) && entries[piece] > 0 && exits[piece] < wanted;
    const barrier = rolled || bars(piece, wanted, journey.budget - entries[piece]);
    if (barrier && (first < 0 || isEarlier(piece, first, laid[piece] > laid[first]))) first = piece;
  }
  return first;
}

/** Gives whether the figure got over. Getting over may use up its move. */
function cross(figure: Figure, foe: Figure, ground: Ground): bool {
  scene.height = ground.height;
  let result: f32 = 1;
  if (isTested(ground)) {
    result = takeTests(figure.action(ground.crossing), figure, By.Figure, null);
    if (result < 2) journey.budget = 0;
  } else {
    journey.budget -= rollValue(sure(figure.action(ground.crossingCost)), figure, foe, gapBetween(figure, foe));
    if (journey.budget <= 0) {
      figure.exertion = Exertion.Spent;
      figure.side.hasMoved = true;
    }
  }
  scene.height = 0;
  return result > 0 && figure.living;
}

/** The hindering piece that the line next enters, or is still in at `along`; or −1. */
function nextPiece(count: i32, along: f32): i32 {
  let next = -1;
  for (let index = 0; index < count; index++) {
    const piece = met[index];
    const ahead = grounds[piece].hinders && exits[piece] > along;
    if (ahead && (next < 0 || isEarlier(piece, next, laid[piece] < laid[next]))) next = piece;
  }
  return next;
}

/**
 * Goes straight for up to `wanted`, and gives whether it got all the way. If the line has just been traced as far as the
 * budget, `traced` is the number of pieces that it met.
 */
function walkLeg(figure: Figure, foe: Figure, dx: f32, dy: f32, wanted: f32, traced: i32 = -1): bool {
  let along: f32 = 0;
  for (let count = traced; along < wanted && journey.budget > 0; count = -1) {
    // Afresh after each piece, since a test to cross it may push a figure, which traces a line of its own.
    if (count < 0) count = trace(journey.x, journey.y, dx, dy, wanted);
    const piece = nextPiece(count, along + board.tolerance / 4);
    const entry = piece < 0 ? wanted : greater(along, entries[piece]);
    if (piece < 0 || entry - along >= journey.budget) {
      const step = lesser(entry - along, journey.budget);
      along += step;
      journey.budget -= step;
      break;
    }
    const ground = grounds[piece];
    const exit = exits[piece];
    const obstacle = (isTested(ground) || ground.crossingCost >= 0) && entries[piece] > 0 && exit < wanted;
    journey.budget -= entry - along;
    if (bars(piece, wanted, journey.budget) || (obstacle && !cross(figure, foe, ground))) {
      along = greater(along, entry - clearance());
      journey.budget = 0;
    } else if (obstacle) {
      along = lesser(wanted, exit + clearance());
      // The ground under it is paid for like any other, but a figure that runs out part way still gets clear.
      journey.allowance += greater(0, along - entry - greater(0, journey.budget));
      journey.budget -= along - entry;
    } else {
      const step = lesser(lesser(exit, wanted) - entry, journey.budget / ground.going);
      along = entry + step;
      journey.budget = along < lesser(exit, wanted) - board.tolerance ? 0 : journey.budget - step * ground.going;
      if (ground.going < 1) journey.allowance += step * (1 - ground.going);
    }
  }
  journey.x += dx * along;
  journey.y += dy * along;
  return along >= wanted - board.tolerance;
}

/** The legs of a journey that meets something. The first has been found to. */
function pickWay(figure: Figure, foe: Figure, goalX: f32, goalY: f32, short: f32): void {
  for (let leg = 0; leg < LEGS && (leg === 0 || journey.budget > 0); leg++) {
    const distance = lengthOf(goalX - journey.x, goalY - journey.y);
    const wanted = distance - short;
    if (wanted <= 0) break;
    const dx = (goalX - journey.x) / distance;
    const dy = (goalY - journey.y) / distance;
    const traced = leg === 0 && going.change === 0 && going.most === Infinity;
    const count = traced ? going.met : trace(journey.x, journey.y, dx, dy, lesser(wanted, journey.budget));
    const barrier = firstBarrier(count, wanted);
    const obstacle = barrier >= 0 && isTested(grounds[barrier]);
    const longest = obstacle ? distance + dreadOf(figure, foe, grounds[barrier]) : <f32>Infinity;
    if (barrier < 0 || contains(barrier, goalX, goalY) || !chooseCorner(barrier, journey, goalX, goalY, longest)) {
      walkLeg(figure, foe, dx, dy, wanted, count);
      break;
    }
    const detour = lengthOf(corner.x - journey.x, corner.y - journey.y);
    if (!walkLeg(figure, foe, (corner.x - journey.x) / detour, (corner.y - journey.y) / detour, detour)) break;
  }
  journey.budget = greater(0, journey.budget);
}

/** For a journey that goes nowhere, or that `findGoing` has found something on. */
function travelSlowly(figure: Figure, foe: Figure, goal: Point, short: f32, budget: f32, length: f32): void {
  journey.x = figure.x;
  journey.y = figure.y;
  journey.budget = greater(0, budget);
  journey.isClear = false;
  if (!has(Trait.Terrain) || length <= 0) return;
  journey.budget = greater(0, lesser(going.most, budget + going.change));
  journey.allowance = journey.budget;
  pickWay(figure, foe, goal.x, goal.y, short);
}

/** Heads for a point, to stop `short` of it. It leaves the figure where it was, and the result in `journey`, whose end it gives. */
// @inline
export function travel(figure: Figure, foe: Figure, goal: Point, short: f32, budget: f32): v128 {
  const start = figure.point;
  const x = figure.x;
  const y = figure.y;
  const apart = f32x4.sub(goal.point, start);
  const distance = lengthOf(f32x4.extract_lane(apart, 0), f32x4.extract_lane(apart, 1));
  const length = lesser(distance - short, budget);
  const steps = f32x4.div(apart, f32x4.splat(distance));
  const end = f32x4.add(start, f32x4.mul(steps, f32x4.splat(length)));
  journey.allowance = budget;
  journey.point = end;
  journey.budget = budget - length;
  journey.isClear = true;
  // The first look doesn't wait for `steps`.
  if (
    length > 0 &&
    (!has(Trait.Terrain) ||
      !mayMeet(x, y, apart, length / distance) ||
      !findGoing(x, y, f32x4.extract_lane(steps, 0), f32x4.extract_lane(steps, 1), length))
  )
    return end;
  travelSlowly(figure, foe, goal, short, budget, length);
  return pairOf(journey.x, journey.y);
}
