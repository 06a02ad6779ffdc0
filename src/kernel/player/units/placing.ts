/** Where a unit is set down, when it is deployed in answer to the enemy or comes on from reserve. Every tactic does this alike. */
import { Entry, Trait } from '../../layout/codes';
import { greater, lengthOf } from '../../layout/lanes';
import { single, sure } from '../../layout/memory';
import { board } from '../../layout/scenario';
import type { Footprint } from '../../layout/shapes';
import { has } from '../../layout/traits';
import { any, sumOfLanes, where } from '../../layout/vectors';
import { arrivalOf } from '../../rules/legal';
import { Do, type Order } from '../../rules/order';
import { closeTo, face } from '../../space/footprints';
import { gapsBetween, lookFrom } from '../../space/fours';
import { keepOnTable } from '../../space/stands';
import { bottoms, grounds, isInCover, lefts, rights, tops } from '../../space/terrain';
import { keepInZone, mayArriveAt, mayDeployAt, slideToEdge } from '../../space/zones';
import type { Formation, Group, Side } from '../../state/figures';
import { order } from '../mind';
import { goals, worthOfFuture } from './goals';
import { ground, worthOfGround } from './ground';
import { setGoals } from './offers';
import { quartetAt, spot, subject } from './quartets';
import type { Unit } from './records';
import { couldShoot, threatsAt } from './threats';
import { mood, takeMood } from './worth';

/** Places along a line that are looked at, and how many more ways if none of those has room. */
const STEPS = 12;
const FINER = 4;
const WAYS_ROUND = 8;
/** Among places that are as good, it takes the nearest to the enemy's zone. */
const SLIGHT: f32 = 1e-3;

@unmanaged
class Search {
  isDeploying: bool;
  score: f32;
}

const search = single<Search>();
const place = single<Footprint>();
const chosen = single<Footprint>();

function judge(unit: Unit): f32 {
  const weights = mood.weights;
  const enemy = unit.side.enemy;
  const zone = enemy.zone;
  let dread: f32 = 0;
  spot.spread(place);
  for (let first = 0; first < enemy.line.length; first += 4) {
    const enemies = quartetAt(enemy, first);
    if (!any(enemies.here)) continue;
    const gaps = gapsBetween(spot, enemies);
    lookFrom(spot, enemies, where(enemies.here, couldShoot(enemies, gaps)));
    dread += sumOfLanes(threatsAt(enemies, subject, spot, gaps, true));
  }
  const shelter: f32 = has(Trait.Terrain) && isInCover(place.x, place.y) ? weights.shelter : 0;
  const remoteness = (SLIGHT * lengthOf(zone.x - place.x, zone.y - place.y)) / (board.width + board.depth);
  const own = (shelter - remoteness) * unit.worth * unit.left;
  return worthOfFuture(1, 0) + worthOfGround(spot) + own - (weights.placingDread * dread) / <f32>unit.side.line.length;
}

/** At `place`, or the nearest point to it in its zone. */
function tryPlace(unit: Unit): void {
  if (search.isDeploying) keepInZone(place, unit.side.zone);
  if (!(search.isDeploying ? mayDeployAt(unit, place) : mayArriveAt(unit, place, arrivalOf(unit)))) return;
  const score = judge(unit);
  if (score <= search.score) return;
  search.score = score;
  chosen.copy(place);
  unit.goal = ground.objective;
}

function tryPoint(unit: Unit, x: f32, y: f32): void {
  place.copy(unit);
  place.x = x;
  place.y = y;
  if (!search.isDeploying && unit.hasFront && goals.length > 0) face(place, goals[0].enemy.x - x, goals[0].enemy.y - y);
  keepOnTable(place);
  tryPlace(unit);
}

/** `depth` is how far back it is in the zone, from 0 to 1. */
function tryRank(unit: Unit, depth: f32, steps: i32): void {
  const zone = unit.side.zone;
  for (let step = 0; step <= steps; step++) {
    place.copy(zone);
    place.shift((<f32>(step * 2 - steps) / <f32>steps) * zone.halfWidth, (1 - 2 * depth) * zone.halfDepth);
    tryPoint(unit, place.x, place.y);
  }
}

/** Along the edge of the table that lies in a direction, facing away from it. */
function tryEdge(unit: Unit, dx: f32, dy: f32, steps: i32): void {
  for (let step = 0; step <= steps; step++) {
    place.copy(unit);
    if (unit.hasFront) face(place, -dx * board.width, -dy * board.width);
    place.x = (board.width * <f32>step) / <f32>steps;
    place.y = (board.depth * <f32>step) / <f32>steps;
    slideToEdge(place, dx, dy);
    tryPlace(unit);
  }
}

/** All round another formation, at a gap from it. */
function tryAround(unit: Unit, other: Formation, gap: f32, ways: i32): void {
  for (let way = 0; way < ways; way++) {
    const turn = (<f32>(way * 2) * Mathf.PI) / <f32>ways;
    const dx = other.aheadY * Mathf.cos(turn) + other.aheadX * Mathf.sin(turn);
    const dy = other.aheadY * Mathf.sin(turn) - other.aheadX * Mathf.cos(turn);
    place.copy(unit);
    if (unit.hasFront && !search.isDeploying) face(place, -dx * board.width, -dy * board.width);
    const away = other.extent(dx, dy) + place.extent(dx, dy) + 2 * gap;
    place.x = other.x + dx * away;
    place.y = other.y + dy * away;
    closeTo(place, other, -dx / lengthOf(dx, dy), -dy / lengthOf(dx, dy), gap);
    if (search.isDeploying && (way & 1) === 0)
      place.shift(0, other.halfDepth - place.halfDepth - other.along(place.x, place.y));
    keepOnTable(place);
    tryPlace(unit);
  }
}

function tryLandmarks(unit: Unit): void {
  for (let index = 0; has(Trait.Objectives) && index < board.objectives.length; index++)
    tryPoint(unit, board.objectives[index].x, board.objectives[index].y);
  for (let piece = 0; has(Trait.Terrain) && piece < grounds.length; piece++)
    if (grounds[piece].cover > 0)
      tryPoint(unit, (lefts[piece] + rights[piece]) / 2, (bottoms[piece] + tops[piece]) / 2);
}

function begin(unit: Unit, isDeploying: bool): void {
  takeMood(unit.side);
  subject.fillWith(unit);
  setGoals(unit, true);
  search.isDeploying = isDeploying;
  search.score = -Infinity;
}

// @inline
function isFound(): bool {
  return search.score > -Infinity;
}

function orderPlacing(): Order {
  order.kind = isFound() ? Do.Place : Do.Stay;
  order.place = chosen;
  return order;
}

/** `fellow` is the last formation of the same group to be deployed, which it stands beside if it can. */
export function chooseDeployment(unit: Unit, fellow: Formation | null): Order {
  begin(unit, true);
  if (fellow) tryAround(unit, fellow, greater(board.interval, <f32>has(Trait.Grid)), 4);
  if (isFound()) return orderPlacing();
  tryRank(unit, 0, STEPS);
  if (unit.reach > 0) tryRank(unit, 1, STEPS / 2);
  tryLandmarks(unit);
  for (let rank = 0; rank <= STEPS && !isFound(); rank++) tryRank(unit, <f32>rank / <f32>STEPS, FINER * STEPS);
  return orderPlacing();
}

export function chooseArrival(unit: Unit): Order {
  const arrival = arrivalOf(unit);
  const at = arrival ? arrival.at : Entry.Edge;
  const zone = unit.side.zone;
  begin(unit, false);
  for (let steps = STEPS; steps <= FINER * STEPS && !isFound(); steps *= FINER) {
    if (at === Entry.Anywhere) tryLandmarks(unit);
    for (let index = 0; at === Entry.Anywhere && index < goals.length; index++) {
      const nearest = greater(sure(arrival).clear + 4 * board.tolerance, board.standOff);
      tryAround(unit, goals[index].enemy, nearest, WAYS_ROUND);
      if (!goals[index].isMelee && goals[index].most > nearest)
        tryAround(unit, goals[index].enemy, goals[index].most - board.standOff, WAYS_ROUND);
    }
    if (at === Entry.Edge || (at === Entry.Anywhere && !isFound())) tryEdge(unit, -zone.aheadX, -zone.aheadY, steps);
    for (let hand: f32 = -1; hand < 2 && (at === Entry.Flank || (at === Entry.Anywhere && !isFound())); hand += 2)
      tryEdge(unit, hand * zone.aheadY, -hand * zone.aheadX, steps);
  }
  return orderPlacing();
}

/** Of those that have still to be deployed, the largest. */
export function chooseGroupToDeploy(side: Side): Group | null {
  let largest: Group | null = null;
  for (let index = 0; index < side.line.length; index++) {
    const formation = side.line[index];
    if (formation.isUndeployed && (!largest || formation.lead.group.size > largest.size))
      largest = formation.lead.group;
  }
  return largest;
}
