/** Carries a figure across the table: through ground, over obstacles, and round what it can't cross. */
import { By, Exertion, Trait } from '../layout/codes';
import { greater, isSomewhere, lengthOf, lesser, nowhere, pairOf, xOf, yOf } from '../layout/lanes';
import { single, sure } from '../layout/memory';
import { board, type Ground } from '../layout/scenario';
import { Point } from '../layout/shapes';
import { has } from '../layout/traits';
import { clearanceOf, cornerOf } from '../space/corners';
import { findGoing, type Going } from '../space/going';
import { gapBetween } from '../space/search';
import { contains, grounds, laid, mayMeet, TRACE_BYTES, type Trace, trace } from '../space/terrain';
import { random } from '../state/dice';
import type { Figure } from '../state/figures';
import { chanceOfAtLeast, rowFor, valueAt } from '../tables/rows';
import { query } from '../tables/sensors';
import { takeTests } from './checks';

const LEGS = 4;

/** Where a journey has got to, and the movement that is left. */
@unmanaged
class Journey extends Point {
  budget: f32;
  /** The most ground that it could have covered. */
  allowance: f32;
  /** Whether it met nothing that could affect a move. */
  isClear: bool;
  /** The order's: how many moves the figure would sooner waste than be killed. */
  caution: f32;
}

export const journey = single<Journey>();

const going = single<Going>();
const line = changetype<Trace>(memory.data(TRACE_BYTES, 16));

// @inline
function isTested(ground: Ground): bool {
  return has(Trait.Hazards) && ground.crossing >= 0;
}

/** The ground that a figure would sooner walk than try an obstacle: its wasted moves, and more if it may be hurt. */
function detourWorth(figure: Figure, foe: Figure, ground: Ground): f32 {
  query.height = ground.height;
  const row = rowFor(sure(figure.action(ground.crossing)), figure, foe, gapBetween(figure, foe));
  query.height = 0;
  const chance = chanceOfAtLeast(row.table, 1);
  return (journey.allowance * (1 - chance + journey.caution * row.risk)) / chance;
}

// @inline
function bars(piece: i32, wanted: f32, budget: f32): bool {
  const ground = grounds[piece];
  if (contains(piece, journey.x, journey.y)) return false;
  if (ground.impassable) return true;
  return (
    ground.noStopping &&
    (line.exits[piece] > wanted || (line.exits[piece] - line.entries[piece]) * ground.going >= budget)
  );
}

/** Whether the line that was just traced enters one piece before another. `tie` is the answer if they share an edge. */
// @inline
function isEarlier(piece: i32, other: i32, tie: bool): bool {
  return line.entries[piece] === line.entries[other] ? tie : line.entries[piece] < line.entries[other];
}

/** The first of the pieces just met that can't be crossed, or that must be rolled for; or −1. */
function firstBarrier(count: i32, wanted: f32): i32 {
  let first = -1;
  for (let left = count; left > 0; left--) {
    const piece = line.met[left - 1];
    const rolled = isTested(grounds[piece]) && line.entries[piece] > 0 && line.exits[piece] < wanted;
    const barrier = rolled || bars(piece, wanted, journey.budget - line.entries[piece]);
    if (barrier && (first < 0 || isEarlier(piece, first, laid[piece] > laid[first]))) first = piece;
  }
  return first;
}

/** Each figure of a formation runs its own risk at an obstacle, but all get over if the one who speaks for them does. */
function testFellows(lead: Figure, ground: Ground): void {
  const formation = lead.formation;
  for (let place = formation.first; place < formation.first + formation.size; place++) {
    const figure = lead.side.roster[place];
    if (figure !== lead) takeTests(figure.action(ground.crossing), figure, By.Figure, null);
  }
}

/** Gives whether the figure got over. Getting over may use up its move. */
function cross(figure: Figure, foe: Figure, ground: Ground): bool {
  query.height = ground.height;
  let result: f32 = 1;
  if (isTested(ground)) {
    result = takeTests(figure.action(ground.crossing), figure, By.Figure, null);
    if (result < 2) journey.budget = 0;
    if (has(Trait.Formations)) testFellows(figure, ground);
  } else {
    journey.budget -= valueAt(sure(figure.action(ground.crossingCost)), figure, foe, gapBetween(figure, foe), random());
    if (journey.budget <= 0) {
      figure.exertion = Exertion.Spent;
      for (let place = 0; has(Trait.Formations) && place < figure.formation.living; place++)
        figure.formation.members[place].exertion = Exertion.Spent;
      figure.side.hasMoved = true;
    }
  }
  query.height = 0;
  return result > 0 && figure.living;
}

/** The hindering piece that the line next enters, or is still in at `along`; or −1. */
function nextPiece(count: i32, along: f32): i32 {
  let next = -1;
  for (let index = 0; index < count; index++) {
    const piece = line.met[index];
    const ahead = grounds[piece].hinders && line.exits[piece] > along;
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
    // Afresh after each piece, since a test to cross it may have moved the figure.
    if (count < 0) count = trace(journey.x, journey.y, dx, dy, wanted, line);
    const piece = nextPiece(count, along + board.tolerance / 4);
    const entry = piece < 0 ? wanted : greater(along, line.entries[piece]);
    if (piece < 0 || entry - along >= journey.budget) {
      const step = lesser(entry - along, journey.budget);
      along += step;
      journey.budget -= step;
      break;
    }
    const ground = grounds[piece];
    const exit = line.exits[piece];
    const obstacle = (isTested(ground) || ground.crossingCost >= 0) && line.entries[piece] > 0 && exit < wanted;
    journey.budget -= entry - along;
    if (bars(piece, wanted, journey.budget) || (obstacle && !cross(figure, foe, ground))) {
      along = greater(along, entry - clearanceOf(figure));
      journey.budget = 0;
    } else if (obstacle) {
      along = lesser(wanted, exit + clearanceOf(figure));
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
    const count = traced ? going.met : trace(journey.x, journey.y, dx, dy, lesser(wanted, journey.budget), line);
    const barrier = firstBarrier(count, wanted);
    const obstacle = barrier >= 0 && isTested(grounds[barrier]);
    const longest = obstacle ? distance + detourWorth(figure, foe, grounds[barrier]) : <f32>Infinity;
    const skirts = barrier >= 0 && !contains(barrier, goalX, goalY);
    const corner = skirts ? cornerOf(barrier, figure, journey, goalX, goalY, longest) : nowhere();
    if (!isSomewhere(corner)) {
      walkLeg(figure, foe, dx, dy, wanted, count);
      break;
    }
    const detour = lengthOf(xOf(corner) - journey.x, yOf(corner) - journey.y);
    if (!walkLeg(figure, foe, (xOf(corner) - journey.x) / detour, (yOf(corner) - journey.y) / detour, detour)) break;
  }
  journey.budget = greater(0, journey.budget);
}

/** For a journey that goes nowhere, or that `findGoing` has found something on. */
function travelSlowly(figure: Figure, foe: Figure, goal: Point, short: f32, budget: f32, length: f32): void {
  journey.point = figure.stand.point;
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
  const start = figure.stand.point;
  const x = figure.stand.x;
  const y = figure.stand.y;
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
      !findGoing(x, y, f32x4.extract_lane(steps, 0), f32x4.extract_lane(steps, 1), length, line, going))
  )
    return end;
  travelSlowly(figure, foe, goal, short, budget, length);
  return pairOf(journey.x, journey.y);
}
