/** Takes formations off the table and brings them on: reserves, deployment in turn, and transports. */

import { After, Bits, Exertion, Fate, Logged, Trait } from '../layout/codes';
import { log } from '../layout/host';
import { single, sure } from '../layout/memory';
import type { Footprint } from '../layout/shapes';
import { has } from '../layout/traits';
import { game } from '../layout/turn';
import { spaceBetween } from '../space/footprints';
import { findNearest } from '../space/nearest';
import { hasRoom, keepOnTable } from '../space/stands';
import { findExit, mayArriveAt, mayDeployAt } from '../space/zones';
import { clock } from '../state/clock';
import { random } from '../state/dice';
import { FAR, type Formation, type Side } from '../state/figures';
import { noteDeed } from '../state/ledger';
import { sideA, sideB } from '../state/sides';
import { meanOf, valueAt } from '../tables/rows';
import { measureGaps } from './engagement';
import { remove, setPosition } from './figures';
import { stand } from './formations';
import { arrivalOf, mayBoard, mayMove, slowestOf } from './legal';
import { insist, type Order } from './order';
import { provoke } from './triggers';

const place = single<Footprint>();

/** It keeps the place where it last stood, but nothing finds it there. */
export function takeOff(formation: Formation): void {
  formation.isAway = true;
  for (let index = 0; index < formation.living; index++) setPosition(formation.members[index], FAR, FAR);
  measureGaps(formation);
  const carrier = formation.carrier;
  if (clock.logging)
    log(
      Logged.Away,
      formation.side.roster[formation.first].id,
      carrier ? carrier.side.roster[carrier.first].id : -1,
      formation.size,
      0,
      0,
      0,
    );
}

export function holdBack(side: Side): void {
  for (let index = 0; index < side.line.length; index++) if (side.line[index].isAway) takeOff(side.line[index]);
}

/** With no `exertion`, it has not moved. */
function setDown(formation: Formation, at: Footprint, exertion: Exertion): void {
  formation.isAway = false;
  stand(formation, at, Logged.Arrive, formation.lead, 0, 0);
  clock.stirred = 1;
  if (exertion === Exertion.None) return;
  formation.side.hasMoved = true;
  for (let index = 0; index < formation.living; index++) {
    formation.members[index].bits |= Bits.Moved;
    formation.members[index].exertion = exertion;
    formation.members[index].arrived = clock.turn;
  }
}

export function obeyDeployment(formation: Formation, order: Order): void {
  insist(formation.isAway && mayDeployAt(formation, order.place));
  setDown(formation, order.place, Exertion.None);
}

/** A group rolls once in a turn, and not again after it has passed. */
export function rollToArrive(formation: Formation): bool {
  const self = formation.arriver;
  const group = formation.lead.group;
  clock.stirred = 1;
  if (!self || group.isCalled) return true;
  if (clock.round < sure(self.profile.arrival).fromRound || group.calledIn === clock.round) return false;
  group.calledIn = clock.round;
  const rule = self.action(game.arrival);
  group.isCalled = !rule || valueAt(rule, self, findNearest(self).nearest, 0, random()) !== 0;
  return group.isCalled;
}

/** It counts as having moved half its move, and still has its turn. */
export function obeyArrival(formation: Formation, order: Order): void {
  insist(formation.isAway && !formation.carrier && mayArriveAt(formation, order.place, arrivalOf(formation)));
  setDown(formation, order.place, Exertion.Half);
}

/** Before the battle, riders need not be near. In it, `slot` is the move that must bring them to their transport. */
export function obeyBoarding(riders: Formation, order: Order, slot: i32): void {
  const carrier = order.target.formation;
  insist(mayBoard(riders, carrier) && !riders.isAway);
  if (slot >= 0) {
    const lookout = findNearest(riders.lead);
    const slowest = slowestOf(riders.lead, slot, lookout.nearest, lookout.gap);
    const step = meanOf(sure(slowest.action(slot)), slowest, lookout.nearest, lookout.gap);
    insist(mayMove(riders.lead) && !carrier.isAway && spaceBetween(riders, carrier) <= step);
  }
  riders.carrier = carrier;
  riders.restsIn = clock.round;
  clock.stirred = 1;
  takeOff(riders);
}

/** They may then move, unless their transport already has in this round. */
export function obeyAlighting(riders: Formation, order: Order): void {
  const carrier = sure(riders.carrier);
  insist(!carrier.isAway && riders.restsIn !== clock.round);
  if (!findExit(riders, carrier, order.x, order.y, place)) return;
  riders.carrier = null;
  if (clock.tallying) noteDeed(carrier.lead);
  if (carrier.movedIn === clock.round) riders.restsIn = clock.round;
  setDown(riders, place, carrier.movedIn === clock.round ? Exertion.Full : Exertion.Half);
}

/** They stand where it stood, or beside it. Those with nowhere to stand are lost with it. */
function throwOut(riders: Formation, carrier: Formation): void {
  const cause = carrier.harmedBy ? sure(carrier.harmedBy).lead : carrier.lead;
  const zone = riders.side.zone;
  riders.carrier = null;
  riders.restsIn = clock.round;
  place.copy(riders);
  place.point = carrier.point;
  keepOnTable(place);
  const hasFled = carrier.living === 0 && carrier.lead.fate === Fate.Fled;
  if (
    !carrier.isAway &&
    !hasFled &&
    (hasRoom(riders, place, false) || findExit(riders, carrier, zone.x, zone.y, place))
  ) {
    setDown(riders, place, Exertion.None);
    if (has(Trait.Reactions)) provoke(After.Casualty, 0, riders.lead, cause, carrier.lead);
  } else while (riders.living > 0) remove(riders.members[riders.living - 1], hasFled ? Fate.Fled : Fate.Dead, cause);
}

/** For those whose transport no longer has the seats. Gives whether there were any. */
function spillRiders(side: Side): bool {
  let spilt = false;
  side.hasLostSeats = false;
  for (let index = 0; index < side.line.length; index++) {
    const riders = side.line[index];
    if (!riders.carrier || riders.living === 0 || sure(riders.carrier).freeSeats >= 0) continue;
    throwOut(riders, sure(riders.carrier));
    spilt = true;
  }
  return spilt;
}

// @inline
export function spillAllRiders(): bool {
  const spilt = sideA.hasLostSeats && spillRiders(sideA);
  return (sideB.hasLostSeats && spillRiders(sideB)) || spilt;
}
