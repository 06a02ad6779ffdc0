/** Which objectives a unit is needed at, and what they are worth to it from each place. */
import { Most, Trait } from '../../layout/codes';
import { greater, lesser, TINY } from '../../layout/lanes';
import { type List, type Numbers, single } from '../../layout/memory';
import { board, type Objective } from '../../layout/scenario';
import { has } from '../../layout/traits';
import { added, bestLane, minus, mostOfLanes, positive, scaled, times } from '../../layout/vectors';
import { spaceToPoint } from '../../space/footprints';
import { type Footprints, gapsToPoints } from '../../space/fours';
import { isSeizedBy, reachOf } from '../../space/objectives';
import { subject } from './quartets';
import { type Unit, unitOf } from './records';
import { mood, stakesAfter } from './worth';

/** An objective is left out if it is worth less than this share of the best. */
const NEAR_BEST: f32 = 0.6;
const ROOM = Most.Objectives + 4;

/** Those that are worth going to. The arrays below are in step with it, and past its end nobody is needed. */
export const wanted = changetype<List<Objective>>(memory.data(4 * ROOM, 16));
const xs = changetype<Numbers<f32>>(memory.data(4 * ROOM, 16));
const ys = changetype<Numbers<f32>>(memory.data(4 * ROOM, 16));
const reaches = changetype<Numbers<f32>>(memory.data(4 * ROOM, 16));
/** How much the unit is needed at each, from 0 to 1. */
const needs = changetype<Numbers<f32>>(memory.data(4 * ROOM, 16));

/** By objective: the unit's turns to it, the friends that will be there first, and the figures on it of each side. */
const turns = changetype<Numbers<f32>>(memory.data(4 * ROOM, 16));
const aheads = changetype<Numbers<f32>>(memory.data(4 * ROOM, 16));
const ours = changetype<Numbers<i32>>(memory.data(4 * ROOM, 16));
const theirs = changetype<Numbers<i32>>(memory.data(4 * ROOM, 16));
const hopes = changetype<Numbers<f32>>(memory.data(4 * ROOM, 16));

@unmanaged
class Ground {
  /** The turns that the unit takes over each length. */
  slowness: f32;
  /** The one that `worthOfGround` last went by. */
  objective: Objective | null;
}

export const ground = single<Ground>();

// @inline
function turnsTo(unit: Unit, objective: Objective): f32 {
  return greater(0, spaceToPoint(unit, objective.x, objective.y) - reachOf(objective, 0)) / (unit.speed + TINY);
}

// @inline
function turnsFrom(place: Footprints, first: i32): v128 {
  const gaps = gapsToPoints(place, xs.lanes(first), ys.lanes(first));
  return scaled(positive(minus(gaps, reaches.lanes(first))), ground.slowness);
}

function countHolders(unit: Unit): void {
  const friends = unit.side.line;
  const enemies = unit.side.enemy.line;
  for (let index = 0; index < friends.length; index++) {
    const friend = unitOf(friends[index]);
    const held = friend.objective;
    const goal = friend.goal;
    if (friend === unit || !friend.here) continue;
    if (held) aheads[held.index] += 1;
    if (held) ours[held.index] += friend.living;
    if (goal && goal !== held && friend.foes === 0 && turnsTo(friend, goal) <= turns[goal.index])
      aheads[goal.index] += 1;
  }
  for (let index = 0; index < enemies.length; index++) {
    const held = enemies[index].objective;
    if (held) theirs[held.index] += enemies[index].living;
  }
}

/** A unit is needed less for each friend that is making for the same one, and will be there first. */
// @inline
function needAt(index: i32): f32 {
  if (aheads[index] === 0 || (!board.heldAlone && theirs[index] > 0 && theirs[index] >= ours[index])) return 1;
  return (theirs[index] > 0 ? mood.weights.contestSupport : mood.weights.support) / aheads[index];
}

/** Whether it has been seized, and no enemy is near enough to take it back soon. */
function isSafe(unit: Unit, objective: Objective): bool {
  const line = unit.side.enemy.line;
  const soon = lesser(mood.later + 1, mood.weights.guardTurns);
  for (let other = 0; other < line.length; other++) {
    const enemy = unitOf(line[other]);
    if (enemy.isPresent && enemy.holds && turnsTo(enemy, objective) <= soon) return false;
  }
  return true;
}

// @inline
function list(place: i32, objective: Objective): void {
  wanted[place] = objective;
  xs[place] = objective.x;
  ys[place] = objective.y;
  reaches[place] = reachOf(objective, 0);
}

/** For the `subject`. Unless it `holds`, it wants none. */
export function weighObjectives(unit: Unit, holds: bool): void {
  const objectives = board.objectives;
  wanted.length = 0;
  if (!has(Trait.Objectives) || !holds) return;
  ground.slowness = 1 / (unit.speed + TINY);
  for (let index = 0; index < objectives.length; index++) list(index, objectives[index]);
  for (let first = 0; first < objectives.length; first += 4) {
    turns.setLanes(first, turnsFrom(subject, first));
    hopes.setLanes(first, stakesAfter(positive(added(turns.lanes(first), -1))));
    aheads.setLanes(first, f32x4.splat(0));
    ours.setLanes(first, f32x4.splat(0));
    theirs.setLanes(first, f32x4.splat(0));
  }
  countHolders(unit);
  let best: f32 = 0;
  for (let index = 0; index < objectives.length; index++) {
    needs[index] = isSeizedBy(unit.side, index) && isSafe(unit, objectives[index]) ? 0 : needAt(index);
    hopes[index] *= needs[index];
    best = greater(best, hopes[index]);
  }
  for (let index = 0; index < objectives.length; index++) {
    if (hopes[index] <= 0 || (hopes[index] < NEAR_BEST * best && objectives[index] !== unit.objective)) continue;
    needs[wanted.length] = needs[index];
    list(wanted.length++, objectives[index]);
  }
  needs.setLanes(wanted.length, f32x4.splat(0));
}

/** What the objectives would be worth to it at `place`. It can hold only one. */
// @inline
export function worthOfGround(place: Footprints): f32 {
  let best: f32 = 0;
  ground.objective = null;
  for (let first = 0; has(Trait.Objectives) && first < wanted.length; first += 4) {
    const worths = times(needs.lanes(first), stakesAfter(turnsFrom(place, first)));
    if (mostOfLanes(worths) <= best) continue;
    best = mostOfLanes(worths);
    ground.objective = wanted[first + bestLane(worths)];
  }
  return best;
}
