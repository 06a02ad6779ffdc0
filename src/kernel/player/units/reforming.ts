/** Whether `auto` has a unit spend its move on a change of formation. It is asked once it has planned that move. */
import { Aspect, Exertion } from '../../layout/codes';
import { greater, lesser, TINY } from '../../layout/lanes';
import { mayMove, mayReform } from '../../rules/legal';
import { Do, type Order } from '../../rules/order';
import { findNearest } from '../../space/nearest';
import type { Side } from '../../state/figures';
import { Habit, mindOf, order, playerOf } from '../mind';
import { choice } from './choice';
import { adoptDrill, type Drill, drillFor } from './drills';
import { Bout, type Unit, unitOf } from './records';
import { mood } from './worth';

/** In rounds. An enemy that is further from a fight than `SOON` leaves time to change later. */
const SOON: f32 = 2;
const FIREFIGHT: f32 = 5;
const MELEE: f32 = 1;
/** A unit is taken to make for a melee only if its blows do this many times what its fire does, since fire costs no approach. */
const SHOCK: f32 = 4;
/** A change must gain this share of the unit's worth, so that it doesn't go back and forth. */
const MARGIN: f32 = 0.02;

/** One that must come within its own charge to shoot is taken to end in a melee too. */
// @inline
function wantsMelee(unit: Unit): bool {
  return unit.might > SHOCK * unit.firepower || (unit.might > 0 && unit.reach < unit.meanLunge);
}

function roundsToMelee(unit: Unit, enemy: Unit): f32 {
  const ours: f32 = wantsMelee(unit) ? unit.speed : 0;
  const theirs: f32 = wantsMelee(enemy) && enemy.foes === 0 ? enemy.speed : 0;
  const lunge = greater(ours > 0 ? unit.meanLunge : 0, theirs > 0 ? enemy.meanLunge : 0);
  return ours + theirs > 0 ? greater(0, unit.gapTo(enemy) - lunge) / (ours + theirs) : Infinity;
}

function roundsToFire(shooter: Unit, target: Unit): f32 {
  const way = shooter.gapTo(target) - shooter.reach;
  return shooter.reach > 0 ? greater(0, way) / (shooter.speed + target.speed + TINY) : Infinity;
}

// @inline
function roundsToFight(unit: Unit, enemy: Unit): f32 {
  if (!enemy.isPresent) return Infinity;
  return lesser(roundsToMelee(unit, enemy), lesser(roundsToFire(unit, enemy), roundsToFire(enemy, unit)));
}

/** In figures a round. `kind` is the shooter's record in some stance, and `target` its target's. */
function fireOf(shooter: Unit, kind: Unit, target: Unit, gap: f32, alarm: f32): f32 {
  if (shooter.reach <= 0) return 0;
  const fire = kind.against(target).fire(Aspect.Front, Exertion.None)[kind.bandAt(lesser(gap, shooter.reach))];
  return fire > 0 ? (fire * lesser(1, <f32>shooter.living / <f32>kind.fighters) + alarm) * kind.duty : 0;
}

/** The worth that a round of a unit's blows destroys, less what they risk. */
function blowsOf(unit: Unit, kind: Unit, enemy: Unit, enemyKind: Unit, alarm: f32): f32 {
  const prospect = kind.against(enemyKind);
  const net =
    prospect.blows(Aspect.Front)[Bout.Ongoing] * enemy.worth - prospect.risks(Aspect.Front)[Bout.Ongoing] * unit.worth;
  return net * lesser(1, <f32>unit.living / <f32>kind.fighters) + alarm * enemy.worth;
}

/** The worth that it would destroy, less what it would lose, in the fight that is coming with one enemy. */
function worthAgainst(unit: Unit, drill: Drill, enemy: Unit): f32 {
  const gap = unit.gapTo(enemy);
  const contact = roundsToMelee(unit, enemy);
  const end = lesser(contact, lesser(FIREFIGHT, mood.later + 1));
  const dealt = fireOf(unit, drill, enemy, gap, drill.fireAlarm) * greater(0, end - roundsToFire(unit, enemy));
  const taken = fireOf(enemy, enemy, drill, gap, drill.fireFright) * greater(0, end - roundsToFire(enemy, unit));
  const bouts = greater(0, lesser(MELEE, lesser(FIREFIGHT, mood.later + 1) - contact));
  // Each side strikes with what the other's fire has left of it.
  const ours = blowsOf(unit, drill, enemy, enemy, drill.meleeAlarm) * greater(0, 1 - taken / unit.left);
  const theirs = blowsOf(enemy, enemy, unit, drill, drill.meleeFright) * greater(0, 1 - dealt / enemy.left);
  return dealt * enemy.worth - taken * unit.worth + (ours - theirs) * bouts;
}

/** A mean over the enemies that it will soon be fighting, in which the sooner count for more. */
function worthInFight(unit: Unit, drill: Drill): f32 {
  const line = unit.side.enemy.line;
  let sum: f32 = 0;
  let weights = TINY;
  for (let index = 0; index < line.length; index++) {
    const enemy = unitOf(line[index]);
    const rounds = roundsToFight(unit, enemy);
    if (rounds > SOON) continue;
    sum += worthAgainst(unit, drill, enemy) / (1 + rounds);
    weights += 1 / (1 + rounds);
  }
  return sum / weights;
}

/** Its shot, unless it can fire as well after a whole move; and if it meant to go somewhere, a round of what it is there for. */
function costOfChange(unit: Unit, drill: Drill): f32 {
  const enemy = unitOf(findNearest(unit.lead).nearest.formation);
  const prospect = unit.against(enemy);
  const band = unit.bandAt(lesser(unit.gapTo(enemy), unit.reach));
  const fire = prospect.fire(Aspect.Front, Exertion.None)[band];
  const lost: f32 = 1 - lesser(1, prospect.fire(Aspect.Front, Exertion.Full)[band] / (fire + TINY));
  const shot: f32 = choice.shot > 0 ? (choice.shot + drill.fireAlarm * enemy.worth) * lost : 0;
  if (choice.kind === Do.Stay) return shot;
  const rate = greater(fire * unit.duty, prospect.blows(Aspect.Front)[Bout.Ongoing] / 2) * unit.strength * enemy.worth;
  return greater(shot, greater(rate / 2, choice.score - choice.still));
}

/** None, if at the new speed it would at once have to think of changing back. */
function roundsSaved(unit: Unit, drill: Drill, march: f32): f32 {
  const quicker = (march * unit.speed) / (drill.speed + TINY);
  return quicker > SOON + 1 ? march - quicker : 0;
}

/** It keeps its speed for as long as it can. */
// @inline
function isOpenTo(unit: Unit, index: i32, now: i32, march: f32): bool {
  return index !== now && !(drillFor(unit, index).speed < unit.speed && march > 1);
}

/** Gives the index of the stance that is best for the coming fight or, on a long march, one that saves more than two moves. */
function bestStance(unit: Unit, now: i32): i32 {
  const line = unit.side.enemy.line;
  let march = <f32>Infinity;
  for (let index = 0; index < line.length; index++) march = lesser(march, roundsToFight(unit, unitOf(line[index])));
  const marches = march > SOON;
  if (marches && (choice.kind === Do.Stay || march === Infinity)) return now;
  let first = 0;
  while (first < unit.stances.length && !isOpenTo(unit, first, now, march)) first++;
  if (first === unit.stances.length) return now;
  let best = now;
  let bar = marches
    ? <f32>2
    : worthInFight(unit, drillFor(unit, now)) +
      costOfChange(unit, drillFor(unit, now)) +
      MARGIN * unit.worth * unit.left;
  for (let index = first; index < unit.stances.length; index++) {
    const drill = drillFor(unit, index);
    if (!isOpenTo(unit, index, now, march)) continue;
    const score = marches ? roundsSaved(unit, drill, march) : worthInFight(unit, drill);
    if (score <= bar) continue;
    best = index;
    bar = score;
  }
  return best;
}

function indexOfStance(unit: Unit): i32 {
  let index = 0;
  while (unit.stances[index] !== unit.stance) index++;
  return index;
}

/** Gives an order only if it is to change. The fixed tactics never do. */
export function chooseReform(unit: Unit): Order | null {
  if (unit.stances.length === 0 || !(mindOf(unit.lead).habits & Habit.Weighs) || !mayMove(unit.lead)) return null;
  if (choice.kind === Do.Charge) return null;
  const stance = unit.stances[bestStance(unit, indexOfStance(unit))];
  if (stance === unit.stance || !mayReform(unit, stance, choice.target.formation)) return null;
  order.kind = Do.Reform;
  order.stance = stance;
  order.target = choice.target;
  return order;
}

/** After a change. One that is confined never makes any, and may have had no place on the table where drills were read. */
export function noteStance(unit: Unit): void {
  if (unit.stances.length > 0 && !unit.isConfined) adoptDrill(unit, indexOfStance(unit));
}

/** As a battle starts. Only a match-up in which somebody plays `auto` has been sized up, and only in that can any change. */
export function noteStances(side: Side): void {
  if (!((playerOf(side).habits | playerOf(side.enemy).habits) & Habit.Weighs)) return;
  for (let index = 0; index < side.line.length; index++) noteStance(unitOf(side.line[index]));
}
