/** Brings formations onto the table: before the first round, and from reserve or a transport in their turns. */
import { mission } from './layout/mission';
import { game, type Phase } from './layout/turn';
import { chooseArrival, chooseDeployment, chooseGroupToDeploy } from './player/units/placing';
import { unitOf } from './player/units/records';
import { chooseAlighting, chooseCarrier, chooseRiders, orderBoarding } from './player/units/rides';
import { liesInWait } from './rules/hiding';
import { Do } from './rules/order';
import {
  holdBack,
  obeyAlighting,
  obeyArrival,
  obeyBoarding,
  obeyDeployment,
  rollToArrive,
  takeOff,
} from './rules/reserves';
import type { Formation, Group, Side } from './state/figures';
import { endOfActing, firstActing } from './state/parties';

function loadTransports(side: Side): void {
  for (let index = 0; index < side.line.length; index++) {
    const carrier = unitOf(side.line[index]);
    for (let riders = carrier.seats > 0 ? chooseRiders(carrier) : null; riders; riders = chooseRiders(carrier))
      obeyBoarding(riders, orderBoarding(carrier), -1);
  }
}

/** One that finds no room in its zone comes on from its edge instead. Gives false once the side has none left to place. */
function deployGroup(side: Side): bool {
  const group = chooseGroupToDeploy(side);
  let fellow: Formation | null = null;
  for (let index = 0; group && index < side.line.length; index++) {
    const formation = side.line[index];
    if (!formation.isUndeployed || formation.lead.group !== group) continue;
    formation.isUndeployed = false;
    const order = chooseDeployment(unitOf(formation), fellow);
    if (order.kind === Do.Stay) continue;
    obeyDeployment(formation, order);
    fellow = formation;
  }
  return group !== null;
}

function pickUp(side: Side): void {
  for (let index = 0; index < side.line.length; index++) {
    const formation = side.line[index];
    formation.isUndeployed = formation.isPresent && !formation.isConfined && !liesInWait(formation);
    if (formation.isUndeployed) takeOff(formation);
  }
}

/** Those that deploy last wait while `held`. One that is off the table for no other reason is then called up again. */
function holdLast(side: Side, held: bool): void {
  for (let index = 0; index < side.line.length; index++) {
    const formation = side.line[index];
    if (formation.deploysLast && formation.isAway && !formation.arriver && !formation.carrier)
      formation.isUndeployed = !held && formation.living > 0;
  }
}

/** The sides have been stood in lines. The one that will go second starts to deploy. */
export function openBattle(opener: Side): void {
  holdBack(opener.enemy);
  holdBack(opener);
  loadTransports(opener.enemy);
  loadTransports(opener);
  if (!mission.deploysInTurn) return;
  pickUp(opener.enemy);
  pickUp(opener);
  for (let pass = 0; pass < 2; pass++) {
    holdLast(opener.enemy, pass === 0);
    holdLast(opener, pass === 0);
    while (mission.deploysBySide && deployGroup(opener.enemy));
    while (<i32>deployGroup(opener.enemy) | <i32>deployGroup(opener));
  }
}

export function playArrivals(side: Side, only: Group | null): void {
  for (let index = firstActing(only), end = endOfActing(side, only); index < end; index++) {
    const formation = side.line[index];
    if (!formation.isAway || formation.carrier || formation.living === 0) continue;
    if ((only && formation.lead.group !== only) || !rollToArrive(formation)) continue;
    const order = chooseArrival(unitOf(formation));
    if (order.kind === Do.Place) obeyArrival(formation, order);
  }
}

/** Before a side's moves and again after them, for those who wait for their transport to drive. Only before do any get in. */
export function playRides(phase: Phase, side: Side, only: Group | null, boarding: bool): void {
  for (let index = firstActing(only), end = endOfActing(side, only); index < end && phase !== game.scouting; index++) {
    const riders = unitOf(side.line[index]);
    if (riders.living === 0 || riders.rides === 0 || (only && riders.lead.group !== only)) continue;
    if (riders.carrier) {
      const order = chooseAlighting(riders);
      if (order.kind === Do.Alight) obeyAlighting(riders, order);
    } else if (boarding && riders.isPresent) {
      const carrier = chooseCarrier(phase, riders);
      if (carrier) obeyBoarding(riders, orderBoarding(carrier), phase.move);
    }
  }
}
