/** What the rules allow. A player asks these to find its choices, and the referee to check its orders. */

import type { Action } from '../layout/actions';
import { Activity, At, Bits, By, Exertion, Gait, Trait } from '../layout/codes';
import { type List, sure } from '../layout/memory';
import type { Arrival } from '../layout/mission';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import { game, isSingle, type Phase } from '../layout/turn';
import { isInArc, spaceToPoint } from '../space/footprints';
import { findNearest } from '../space/nearest';
import { HIDDEN, lookAt, type View } from '../space/sight';
import { clock } from '../state/clock';
import { type Figure, type Formation, type Group, ONE_FOE } from '../state/figures';
import { alone, areAlike, gatherFoes, isOneBody, lineBehind } from '../state/parties';
import type { Stance } from '../state/stances';
import { isAllowed, meanOf } from '../tables/rows';
import { query } from '../tables/sensors';
import { isInFiles } from './overlaps';
import { hasRoomFor } from './stances';

export const ALL_HANDS = u32.MAX_VALUE;

const opponents = changetype<List<Figure>>(memory.data(4 * 512, 16));

// @inline
export function isEngaged(figure: Figure): bool {
  return has(Trait.Melee) && figure.bits >= <u32>ONE_FOE;
}

function countBarred(formation: Formation, activity: Activity): i32 {
  let count = 0;
  for (let place = 0; has(Trait.Trackers) && place < formation.living; place++)
    count += <i32>formation.members[place].isBarred(activity);
  return count;
}

/** If one figure of a formation can't move, none does. */
// @inline
function isRooted(formation: Formation): bool {
  return formation.isConfined || countBarred(formation, Activity.Move) > 0;
}

// @inline
export function mayMove(figure: Figure): bool {
  if (has(Trait.Formations))
    return !isEngaged(figure) && !isRooted(figure.formation) && figure.formation.restsIn !== clock.round;
  const confined = has(Trait.Terrain) ? changetype<i32>(figure.profile.confinedTo) : 0;
  return ((has(Trait.Melee) ? figure.foes : 0) | <i32>figure.isBarred(Activity.Move) | confined) === 0;
}

// @inline
export function mayCharge(figure: Figure): bool {
  if (!has(Trait.Melee) || !has(Trait.Formations)) return has(Trait.Melee) && !figure.isBarred(Activity.Melee);
  // Scouts move before the first round.
  return clock.round > 0 && countBarred(figure.formation, Activity.Melee) < figure.formation.living;
}

// @inline
export function arrivalOf(formation: Formation): Arrival | null {
  return formation.arriver ? sure(formation.arriver).profile.arrival : null;
}

export function mayBoard(riders: Formation, carrier: Formation): bool {
  if (has(Trait.Reforms) && riders.stances.length > 0 && riders.stance !== riders.stances[0]) return false;
  return carrier.seats > 0 && (riders.rides & carrier.ticket) !== 0 && riders.living <= carrier.freeSeats;
}

/** It needs room where it stands, facing `foe`. Scouts move before the first round. */
export function mayReform(formation: Formation, stance: Stance, foe: Formation): bool {
  return clock.round > 0 && mayMove(formation.lead) && hasRoomFor(formation, stance, foe);
}

/** A formation scouts only if all of it can. */
export function mayScout(formation: Formation): bool {
  for (let place = 0; place < formation.living; place++)
    if (!formation.members[place].action(sure(game.scouting).move)) return false;
  return true;
}

/** Whether it is fighting, but has no foe to its front. */
export function mayTurn(formation: Formation): bool {
  if (!has(Trait.Melee) || !formation.hasFront || formation.foes === 0 || isRooted(formation)) return false;
  const line = formation.side.enemy.line;
  for (let index = 0; index < line.length; index++) {
    if (formation.gaps[index] <= board.contact && isInArc(formation, line[index], Mathf.SQRT1_2)) return false;
  }
  return true;
}

function findSlowest(formation: Formation, slot: i32, foe: Figure, gap: f32): Figure {
  let slowest = formation.lead;
  let least = <f32>Infinity;
  if (slowest.body.living === formation.living && isOneBody(slowest) && sure(slowest.action(slot)).onlyTable)
    return slowest;
  for (let place = 0; place < formation.living; place++) {
    const figure = formation.members[place];
    const action = sure(figure.action(slot));
    const last = formation.members[place - 1];
    if (place > 0 && figure.body === last.body && (action.onlyTable || areAlike(figure, last))) continue;
    const mean = meanOf(action, figure, foe, gap);
    if (mean < least) slowest = figure;
    least = min(least, mean);
  }
  return slowest;
}

/** A formation goes at the pace of its slowest. */
// @inline
export function slowestOf(figure: Figure, slot: i32, foe: Figure, gap: f32): Figure {
  return has(Trait.Formations) ? findSlowest(figure.formation, slot, foe, gap) : figure;
}

// @inline
export function exertionOf(gait: Gait, length: f32, half: f32): Exertion {
  // Only some weapons tell half a move from a whole one.
  const walked = has(Trait.Choices) ? Exertion.Half + <i32>(length > half + board.tolerance) : Exertion.Full;
  return select(Exertion.Spent, walked, gait === Gait.Run);
}

// @inline
export function rollsToCharge(phase: Phase): bool {
  return has(Trait.Orders) && phase.charge >= 0;
}

/** The length of half a move, after which some weapons can still be used. */
// @inline
export function halfOf(step: f32): f32 {
  return has(Trait.Grid) ? floor(step / 2) : step / 2;
}

function touches(figure: Figure, group: Group): bool {
  const line = figure.side.enemy.line;
  for (let index = 0; has(Trait.Formations) && index < line.length; index++)
    if (figure.formation.gaps[index] <= board.contact && line[index].lead.group === group) return true;
  if (has(Trait.Formations)) return false;
  gatherFoes(figure, opponents);
  for (let index = 0; index < opponents.length; index++) if (opponents[index].group === group) return true;
  return false;
}

/** Whether its blows in this phase go further than contact. */
// @inline
function hasReach(phase: Phase, figure: Figure): bool {
  const blow = has(Trait.Parties) && has(Trait.Melee) ? figure.action(phase.melee) : null;
  return blow ? blow.range > board.contact : false;
}

function mayStrike(blow: Action, self: Figure, target: Figure, gap: f32): bool {
  return gap <= blow.range && isAllowed(blow, self, target, gap, viewFor(blow, self, target));
}

/** For a figure with reach that is out of contact: whether it may strike its nearest enemy, who fights its group. */
function supports(phase: Phase, figure: Figure): bool {
  if (!figure.living || figure.side.enemy.living === 0) return false;
  const lookout = findNearest(figure);
  let blow = figure.action(phase.melee);
  while (blow && !mayStrike(sure(blow), figure, lookout.nearest, lookout.gap)) blow = sure(blow).next;
  if (!blow) return false;
  const group = figure.group;
  for (let place = group.first; place < group.first + group.size; place++) {
    const fellow = figure.side.roster[place];
    if (fellow.living && touches(fellow, lookout.nearest.group)) return true;
  }
  return false;
}

/** Whether its attacks in this phase are blows, and not shots. */
// @inline
export function fights(phase: Phase, figure: Figure): bool {
  return has(Trait.Parties) && !isEngaged(figure) && hasReach(phase, figure)
    ? supports(phase, figure)
    : isEngaged(figure);
}

/** When one group is active, only the enemies that are fighting it answer. With no melee, that is those in contact. */
export function fightsWith(phase: Phase, figure: Figure, group: Group): bool {
  if (figure.foes > 0) return touches(figure, group);
  return fights(phase, figure) && findNearest(figure).nearest.group === group;
}

/** What lets a figure attack in a phase: any of its `Bits.Foes`, or in the top bit, a reach with no sign. */
// @inline
export function armsFor(phase: Phase): u32 {
  return (~(phase.melee >> 31) & Bits.Foes) | (~phase.shoot & i32.MIN_VALUE);
}

/** A quick test, with no branches, that passes all who could attack in this phase. */
// @inline
export function isArmedFor(phase: Phase, arms: u32, figure: Figure): bool {
  const own = figure.bits | (~reinterpret<u32>(figure.reach) & i32.MIN_VALUE);
  return ((own & arms) | <u32>((has(Trait.Choices) && phase.aid >= 0) || hasReach(phase, figure))) !== 0;
}

/** The slot of a figure's attacks. */
// @inline
export function attackSlot(phase: Phase, figure: Figure): i32 {
  return select(phase.melee, phase.shoot, fights(phase, figure));
}

/** An engaged figure gives aid only in a phase with no melee. */
// @inline
export function mayUse(phase: Phase, figure: Figure, activity: Activity): bool {
  if (figure.isBarred(activity)) return false;
  if (has(Trait.Choices) && activity === Activity.Aid) return !isEngaged(figure) || phase.melee < 0;
  return activity === select(Activity.Melee, Activity.Shoot, fights(phase, figure));
}

/** Otherwise a figure is asked just once for each attack, and nobody else can use its weapons. */
// @inline
export function keepsHands(): bool {
  return has(Trait.Parties | Trait.Choices);
}

/** All that can be known without a target. */
// @inline
export function isReady(action: Action, self: Figure): bool {
  if (!keepsHands()) return self.exertion <= action.mostExertion;
  if (self.exertion > action.mostExertion || self.hands & action.hand) return false;
  return !has(Trait.Choices) || !action.gate || sure(action.gate).readsTarget || isAllowed(action, self, self, 0);
}

// @inline
export function isInRange(action: Action, distance: f32, view: View): bool {
  if (!has(Trait.Terrain | Trait.Choices)) return distance <= action.range;
  const hidden = view & (HIDDEN * <i32>action.needsSight);
  return (<i32>(distance <= action.range) & <i32>(!has(Trait.Choices) || distance >= action.minRange) & ~hidden) !== 0;
}

/** The nearest figure of a body is always within reach, wherever along its edge the enemy has met it. */
function isWithinReach(self: Figure, enemy: Formation, reach: f32): bool {
  const gap = spaceToPoint(enemy, self.x, self.y);
  if (gap - self.radius <= reach) return true;
  const members = self.formation.members;
  for (let place = 0; place < members.length; place++)
    if (spaceToPoint(enemy, members[place].x, members[place].y) < gap - board.tolerance) return false;
  return true;
}

/** Whether a figure's place in its formation, and the way that that faces, let it join in an attack. */
export function isPlacedFor(action: Action, self: Figure, target: Figure, distance: f32, view: View): bool {
  const formation = self.formation;
  const enemy = target.formation;
  const isBlock = formation.width > 0;
  if (action.helps) return true;
  if (formation.hasFront && !isInArc(formation, enemy, isBlock ? action.blockArc : action.arc)) return false;
  if (query.ignoresRanks) return true;
  if (isBlock) return isInRanks(action, self, target, distance, view);
  return !action.needsReach || isWithinReach(self, enemy, action.range);
}

/** For a figure in a block. */
export function isInRanks(action: Action, self: Figure, target: Figure, distance: f32, view: View): bool {
  if (has(Trait.Overlaps) && !isInFiles(action, self, target)) return false;
  return (
    !action.ranks ||
    <f32>(self.place / self.formation.width + 1) <= meanOf(sure(action.ranks), self, target, distance, view)
  );
}

// @inline
export function canReach(action: Action, self: Figure, target: Figure, distance: f32, view: View): bool {
  if (has(Trait.Formations))
    return canAim(action, self, target, distance, view) && isPlacedFor(action, self, target, distance, view);
  return canAim(action, self, target, distance, view);
}

/** By range, sight and `when`. */
// @inline
export function canAim(action: Action, self: Figure, target: Figure, distance: f32, view: View): bool {
  if (has(Trait.Hiding) && target.formation.isHidden && action.activity === Activity.Shoot && !query.isRehearsal)
    return false;
  if (!has(Trait.Choices)) return isInRange(action, distance, view);
  if (!isInRange(action, distance, view)) return false;
  return !action.gate || !sure(action.gate).readsTarget || isAllowed(action, self, target, distance, view);
}

// @inline
export function viewFor(action: Action, self: Figure, target: Figure): View {
  return lookAt(self, target, action.activity === Activity.Melee);
}

/** Before it is known who will join in, a party's attack is weighed as if everyone did. Set `query.ours` to this. */
// @inline
export function presumedParty(phase: Phase, self: Figure): List<Figure> | null {
  return isSingle(phase) ? null : lineBehind(self, phase.by === By.Side);
}

/** All whom an attack might fall on, with its target first. */
export function enemiesStruck(phase: Phase, action: Action, target: Figure): List<Figure> {
  return phase.at === At.Figure && !action.spills ? alone(target) : lineBehind(target, phase.at === At.InRange);
}

/** The activities barred by statuses that will never wear off. */
export function barredForEver(figure: Figure): u32 {
  let barred: u32 = 0;
  for (let index = 0; index < game.trackers; index++) {
    if (figure.trackers[index] === game.forEver) barred |= game.trackerBars[index];
  }
  return barred;
}
