/** Carries out a formation's move. */
import { After, Bits, Exertion, Gait, Logged, Trait } from '../layout/codes';
import { log } from '../layout/host';
import { greater, lengthOf, xOf, yOf } from '../layout/lanes';
import { single } from '../layout/memory';
import { board } from '../layout/scenario';
import type { Footprint } from '../layout/shapes';
import { has } from '../layout/traits';
import type { Phase } from '../layout/turn';
import { closeTo, face, steer } from '../space/footprints';
import { findLanding, landing } from '../space/landings';
import { findStand, keepOnTable, openShare } from '../space/stands';
import { clock } from '../state/clock';
import type { Figure, Formation } from '../state/figures';
import { foesOf, logHiding, stand } from './formations';
import { exertionOf, mayTurn, rollsToCharge } from './legal';
import { insist, type Order } from './order';
import { journey, travel } from './travel';
import { provoke } from './triggers';

/** In radians, roughly. A turn of less than this is not a move. */
const SLIGHT_TURN: f32 = 0.01;
const goal = single<Footprint>();
const place = single<Footprint>();

export function arrive(formation: Formation, at: Footprint, foe: Figure, gait: Gait, exertion: Exertion): void {
  stand(formation, at, Logged.Move, foe, journey.allowance, gait);
  if (clock.logging && formation.isHidden) logHiding(formation, false);
  formation.side.hasMoved = true;
  formation.movedIn = clock.round;
  for (let index = 0; index < formation.living; index++) {
    const figure = formation.members[index];
    figure.bits |= gait === Gait.Charge ? Bits.Moved | Bits.Charged : Bits.Moved;
    figure.arrived = clock.turn;
    figure.exertion = max(figure.exertion, exertion);
  }
}

function provokeFoes(formation: Formation): void {
  const foes = foesOf(formation);
  const roster = formation.side.roster;
  for (let first = formation.first; first < formation.first + formation.size; first += roster[first].body.size) {
    for (let index = 0; index < foes.length && roster[first].body.living > 0; index++) {
      for (let place = 0; place < foes[index].living; place++)
        provoke(After.Charge, 0, foes[index].members[place], formation.lead, roster[first]);
    }
  }
}

/** Travels to within `short` of `goal`. Gives false if a test on the way has moved or destroyed the formation. */
function setOut(formation: Formation, order: Order, short: f32, budget: f32): bool {
  const start = formation.point;
  if (has(Trait.Hazards)) journey.caution = order.caution;
  travel(formation.lead, order.target, goal, short, budget);
  return formation.living > 0 && formation.x === xOf(start) && formation.y === yOf(start);
}

/** Ends a walk or a run, or a charge that has fallen short, as near the end of its journey as there is room. */
function halt(phase: Phase, formation: Formation, order: Order, gait: Gait, half: f32, passing: bool): void {
  const allowance = lengthOf(journey.x - formation.x, journey.y - formation.y) + journey.budget;
  place.copy(formation);
  place.point = journey.point;
  keepOnTable(place);
  const share = openShare(formation, place.x, place.y, null);
  const x = formation.x + (place.x - formation.x) * share;
  const y = formation.y + (place.y - formation.y) * share;
  place.copy(formation);
  if (formation.hasFront) steer(place, x, y, order.onward ? null : order.target.formation, phase.pivot);
  else {
    place.x = x;
    place.y = y;
  }
  if (!findStand(formation, place, allowance, phase.pivot, passing)) return;
  const length = lengthOf(place.x - formation.x, place.y - formation.y);
  const turn = abs(place.aheadX - formation.aheadX) + abs(place.aheadY - formation.aheadY);
  if (length > board.tolerance || turn > SLIGHT_TURN)
    arrive(formation, place, order.target, gait, exertionOf(gait, length, half));
}

// @inline
function staysIfShort(phase: Phase): bool {
  return rollsToCharge(phase) && !phase.shortChargeAdvances;
}

/** A charge may go this much further than was rolled, but only to close up to its foe. */
// @inline
function closingUp(): f32 {
  return board.contact - board.closeIn + board.tolerance;
}

function fallShort(phase: Phase, formation: Formation, order: Order, half: f32): void {
  const length = greater(lengthOf(journey.x - formation.x, journey.y - formation.y), closingUp());
  journey.x += ((formation.x - journey.x) * closingUp()) / length;
  journey.y += ((formation.y - journey.y) * closingUp()) / length;
  journey.allowance -= closingUp();
  halt(phase, formation, order, Gait.Walk, half, false);
}

function charge(phase: Phase, formation: Formation, order: Order, budget: f32, half: f32): void {
  const needed = greater(0, formation.gapTo(order.target.formation) - board.closeIn + landing.detour);
  goal.copy(landing);
  // What is left of the way after `needed` is spent in lining up, which is free.
  const free = greater(0, lengthOf(goal.x - formation.x, goal.y - formation.y) - needed);
  if (!setOut(formation, order, free, budget) || !order.target.living) return;
  if (lengthOf(goal.x - journey.x, goal.y - journey.y) > free + 2 * board.tolerance) {
    if (!staysIfShort(phase)) fallShort(phase, formation, order, half);
    return;
  }
  arrive(formation, goal, order.target, Gait.Charge, exertionOf(Gait.Charge, needed, half));
  if (clock.logging)
    log(Logged.Reached, formation.lead.id, formation.living, greater(0, needed - closingUp()), 0, 0, 0);
  if (has(Trait.Reactions)) provokeFoes(formation);
}

function walk(phase: Phase, formation: Formation, order: Order, gait: Gait, budget: f32, short: f32, half: f32): void {
  const foe = order.target.formation;
  goal.copy(formation);
  if (order.toPoint) goal.point = order.point;
  else {
    const apart = greater(lengthOf(foe.x - formation.x, foe.y - formation.y), board.tolerance);
    const stop = has(Trait.Melee) ? greater(short, board.standOff) : short;
    if (formation.hasFront) face(goal, foe.x - formation.x, foe.y - formation.y);
    closeTo(goal, foe, (foe.x - formation.x) / apart, (foe.y - formation.y) / apart, stop);
  }
  const length = lengthOf(goal.x - formation.x, goal.y - formation.y);
  place.copy(formation);
  if (formation.hasFront && !steer(place, goal.x, goal.y, null, phase.pivot)) {
    journey.allowance = budget;
    if (findStand(formation, place, 0, phase.pivot, false))
      arrive(formation, place, order.target, gait, exertionOf(gait, 0, half));
  } else if (setOut(formation, order, 0, budget)) halt(phase, formation, order, gait, half, length > budget);
}

/** `short` is a gap between it and its foe. A test to charge may have taken away the room for one, and then it falls short. */
export function goAsOne(
  phase: Phase,
  formation: Formation,
  order: Order,
  gait: Gait,
  budget: f32,
  short: f32,
  half: f32,
): void {
  if (has(Trait.Melee) && formation.foes > 0) return;
  if (gait !== Gait.Charge) walk(phase, formation, order, gait, budget, short, half);
  else if (findLanding(formation, order.target.formation, phase.chargeArc))
    charge(phase, formation, order, budget, half);
  else if (!staysIfShort(phase)) {
    order.toPoint = false;
    walk(phase, formation, order, Gait.Walk, budget - closingUp(), short, half);
  }
}

/** One that is fighting only to its flank or rear lines up with a foe, whatever its `pivot`. */
export function obeyTurn(formation: Formation, order: Order): void {
  insist(mayTurn(formation) && formation.gapTo(order.target.formation) <= board.contact);
  journey.allowance = 0;
  if (findLanding(formation, order.target.formation, -1))
    arrive(formation, landing, order.target, Gait.Walk, Exertion.Half);
}
