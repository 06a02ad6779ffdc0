/** Who rides in a transport, and when they get out. Every tactic but `hold` does this alike. */
import { Entry, Trait } from '../../layout/codes';
import { greater, lengthOf, lesser, TINY } from '../../layout/lanes';
import { single, sure } from '../../layout/memory';
import { board } from '../../layout/scenario';
import type { Footprint, Point } from '../../layout/shapes';
import { has } from '../../layout/traits';
import type { Phase } from '../../layout/turn';
import { arrivalOf, mayBoard, mayMove } from '../../rules/legal';
import { Do, type Order } from '../../rules/order';
import { spaceBetween, spaceToPoint } from '../../space/footprints';
import { findNearest } from '../../space/nearest';
import { clock, conditions } from '../../state/clock';
import type { Formation, Group, Side } from '../../state/figures';
import { endOfActing, firstActing } from '../../state/parties';
import { meanMove } from '../intent';
import { Habit, mindOf, order, playerOf } from '../mind';
import { type Unit, unitOf } from './records';

/** An enemy counts as work to be done only if it is this many times nearer than the objective. */
const ENEMY_FURTHER: f32 = 2;
/** Where `distanceToWork` last found the work to be. */
const work = single<Point>();

// @inline
function neverMoves(formation: Formation): bool {
  return (mindOf(formation.lead).habits & Habit.NeverMoves) !== 0;
}

/** How far riders at a place would have to go to reach an objective that they could hold, or to attack an enemy. */
function distanceToWork(riders: Unit, place: Footprint): f32 {
  const player = playerOf(riders.side);
  const holds = has(Trait.Objectives) && riders.holds && player.finalStake + player.roundStake > 0;
  let least = <f32>Infinity;
  for (let index = 0; holds && index < board.objectives.length; index++) {
    const objective = board.objectives[index];
    const distance = spaceToPoint(place, objective.x, objective.y) - objective.radius;
    if (distance >= least) continue;
    least = distance;
    work.x = objective.x;
    work.y = objective.y;
  }
  const range = riders.firepower > riders.might ? riders.reach : riders.lunge;
  const line = riders.side.enemy.line;
  for (let index = 0; riders.offence > 0 && index < line.length; index++) {
    if (line[index].living === 0 || line[index].carrier || (line[index].isAway && clock.round > 0)) continue;
    const distance = (spaceBetween(place, line[index]) - range) * (holds ? ENEMY_FURTHER : 1);
    if (distance >= least) continue;
    least = distance;
    work.point = line[index].point;
  }
  return greater(0, least);
}

/** The turns that riders would gain. */
function savingOf(riders: Unit, carrier: Unit): f32 {
  const distance = lesser(distanceToWork(riders, riders), board.width + board.depth);
  const arrival = carrier.isAway ? arrivalOf(carrier) : null;
  const drive: f32 = arrival && arrival.at === Entry.Anywhere ? 0 : distance / (carrier.speed + TINY);
  const wait = arrival ? <f32>(arrival.fromRound - 1) : <f32>0;
  const left = <f32>(conditions.rounds - clock.round + 1);
  const walk = lesser(distance / (riders.speed + TINY), left + 1);
  return walk - drive - wait - playerOf(riders.side).weights.rideTurns;
}

/** For a transport: the friend with most to gain by a ride, if any has. */
export function chooseRiders(carrier: Unit): Unit | null {
  const line = carrier.side.line;
  let best: Unit | null = null;
  for (let index = 0, most: f32 = 0; index < line.length && !neverMoves(carrier); index++) {
    const riders = unitOf(line[index]);
    if (!riders.isPresent || neverMoves(riders) || !mayBoard(riders, carrier)) continue;
    const gain = savingOf(riders, carrier) * (riders.offence + riders.toughness + TINY);
    if (gain > most) best = riders;
    most = greater(most, gain);
  }
  return best;
}

export function orderBoarding(carrier: Unit): Order {
  order.kind = Do.Board;
  order.target = carrier.lead;
  return order;
}

/** In the battle: an empty transport that it could walk to in this phase, and gain by. */
export function chooseCarrier(phase: Phase, riders: Unit): Unit | null {
  const line = riders.side.line;
  for (let index = 0; index < line.length; index++) {
    const carrier = unitOf(line[index]);
    if (carrier.seats === 0 || !carrier.isPresent || carrier.foes > 0 || carrier.isStalled) continue;
    if (neverMoves(carrier) || !mayBoard(riders, carrier) || neverMoves(riders) || !mayMove(riders.lead)) continue;
    const lookout = findNearest(riders.lead);
    const step = meanMove(phase.move, riders.lead, lookout.nearest, lookout.gap);
    // Getting in takes this turn.
    if (spaceBetween(riders, carrier) <= step && savingOf(riders, carrier) > 1) return carrier;
  }
  return null;
}

/** After the moves of a phase. */
export function noteStalls(side: Side, only: Group | null): void {
  for (let index = firstActing(only), end = endOfActing(side, only); index < end && clock.round > 0; index++) {
    const unit = unitOf(side.line[index]);
    if (unit.seats > 0 && unit.isPresent && (!only || unit.lead.group === only))
      unit.isStalled = unit.movedIn !== clock.round;
  }
}

/** They get out when they could walk the rest, or their transport can take them no further. */
export function chooseAlighting(riders: Unit): Order {
  const carrier = unitOf(sure(riders.carrier));
  const hasDriven = carrier.movedIn === clock.round;
  const distance = distanceToWork(riders, carrier);
  const exit = lengthOf(riders.halfWidth, riders.halfDepth) + 2 * riders.rounding;
  const isStuck = carrier.isStalled || (!hasDriven && !mayMove(carrier.lead));
  const isOver = hasDriven && clock.round === conditions.rounds;
  const isNear = distance <= exit + (hasDriven ? 0 : riders.pace);
  const mayLeave = !carrier.isAway && riders.restsIn !== clock.round;
  order.kind = mayLeave && (isStuck || isOver || isNear) ? Do.Alight : Do.Stay;
  order.point = distance < Infinity ? work.point : riders.side.enemy.zone.point;
  return order;
}
