/** The `auto` tactic for formations. It lists a few orders that a player would think of, and takes the one that scores best. */

import { Activity, Aspect, Exertion, Most, Trait } from '../../layout/codes';
import { clamped, greater, lengthOf, lesser, pairOf, xOf, yOf } from '../../layout/lanes';
import { type Numbers, single, sure } from '../../layout/memory';
import { board, type Objective } from '../../layout/scenario';
import { type Footprint, Point } from '../../layout/shapes';
import { has } from '../../layout/traits';
import type { Phase } from '../../layout/turn';
import { halfOf, mayCharge, rollsToCharge, slowestOf } from '../../rules/legal';
import { Do } from '../../rules/order';
import { aspectAt, closeTo, face, isInArc, steer } from '../../space/footprints';
import { findGoing, type Going, rollNeeded } from '../../space/going';
import { findLanding, landing } from '../../space/landings';
import { findNearest } from '../../space/nearest';
import { isClear, viewBetween } from '../../space/sight';
import { findStand, keepOnTable, openShare } from '../../space/stands';
import {
  bottoms,
  covers,
  gatherPieces,
  grounds,
  lefts,
  rights,
  TRACE_BYTES,
  type Trace,
  tops,
} from '../../space/terrain';
import { clock } from '../../state/clock';
import type { Figure } from '../../state/figures';
import { chanceOfAtLeast, tableFor } from '../../tables/rows';
import { lungeSlot, meanMove } from '../intent';
import { hasShotAsOne, isFresh } from './aims';
import { flankOf, type Goal, goals, setGoals } from './goals';
import { ground, wanted, worthOfGround } from './ground';
import { fight, judgeCharge, judgeFight, judgePlace, listRivals, mostFeared, rivals, scene } from './judge';
import { subject } from './quartets';
import { type Unit, unitOf } from './records';
import { takeStance } from './stance';
import { appraise, mood } from './worth';

/** The best order so far. Its point is where a walk or a run heads for. */
@unmanaged
class Choice extends Point {
  kind: Do;
  target: Figure;
  most: f32;
  onward: bool;
  objective: Objective | null;
  score: f32;
  /** The score of standing still, and the shot that it would then have. */
  still: f32;
  shot: f32;
  /** The walk that it was planned for, and with a run. */
  step: f32;
  stride: f32;
}

export const choice = single<Choice>();

const COVERS_TRIED = 2;
/** It makes for no goal that has less than this share of the best one's appeal. */
const NEAR_BEST: f32 = 0.7;
/** An order must beat the best so far by this share of the unit's worth, so that it doesn't shuffle about. */
const MARGIN: f32 = 1e-4;
/** The same for a move that is hardly one: less than this share of its walk, with a turn whose cosine is more than this. */
const FIDGET_MARGIN: f32 = 0.01;
const FIDGET_SHARE: f32 = 0.15;
const FIDGET_COSINE: f32 = 0.98;
const place = single<Footprint>();
const aim = single<Footprint>();
const going = single<Going>();
const line = changetype<Trace>(memory.data(TRACE_BYTES, 16));
const pieces = changetype<Numbers<i32>>(memory.data(4 * (Most.Pieces + 4), 16));

// @inline
function isBetter(unit: Unit, score: f32): bool {
  return score > choice.score + MARGIN * mood.care * unit.worth * unit.left;
}

/** Whether the line that was just traced meets something that the referee would take it over or round. */
function meetsBarrier(): bool {
  for (let index = 0; index < going.met; index++) {
    const piece = grounds[line.met[index]];
    if (piece.impassable || piece.noStopping) return true;
  }
  return false;
}

// @inline
function exertionFor(kind: Do, length: f32): Exertion {
  if (kind === Do.Run) return Exertion.Spent;
  return has(Trait.Choices) && length <= halfOf(choice.step) + board.tolerance ? Exertion.Half : Exertion.Full;
}

/** To where a step would leave it. Gives false if it could only turn. */
// @inline
function setPlace(unit: Unit, dx: f32, dy: f32, foe: Unit | null, pivot: f32): bool {
  place.copy(unit);
  const moves = !unit.hasFront || steer(place, unit.x + dx, unit.y + dy, foe, pivot);
  if (!unit.hasFront) place.point = pairOf(unit.x + dx, unit.y + dy);
  keepOnTable(place);
  return moves;
}

/**
 * A move of at most `most` towards a point. It ends facing `foe`, unless it has further to go and can turn only so far.
 * Only a unit that `isSettingOut` on a journey spends a whole move on turning.
 */
function tryMove(
  phase: Phase,
  unit: Unit,
  kind: Do,
  x: f32,
  y: f32,
  most: f32,
  foe: Unit,
  isSettingOut: bool = false,
): void {
  const distance = lengthOf(x - unit.x, y - unit.y);
  const dx = (x - unit.x) / greater(distance, board.tolerance);
  const dy = (y - unit.y) / greater(distance, board.tolerance);
  let length = lesser(distance, most);
  const hindered = has(Trait.Terrain) && length > 0 && findGoing(unit.x, unit.y, dx, dy, length, line, going);
  const allowance = hindered ? greater(0, lesser(going.most, most + going.change)) : most;
  const barred = hindered && meetsBarrier();
  length = lesser(distance, allowance);
  const onward = phase.pivot < Infinity && distance > most;
  if (!setPlace(unit, dx * length, dy * length, onward ? null : foe, phase.pivot) && !isSettingOut) return;
  let score = judgePlace(unit, place, exertionFor(kind, length), choice.score);
  if (!isBetter(unit, score)) return;
  aim.copy(place);
  const open = length * openShare(unit, unit.x + dx * length, unit.y + dy * length, null);
  if (open < length) setPlace(unit, dx * open, dy * open, onward ? null : foe, phase.pivot);
  if (!barred && !findStand(unit, place, allowance, phase.pivot, distance > most)) return;
  if (place.x !== aim.x || place.y !== aim.y || place.aheadX !== aim.aheadX)
    score = judgePlace(unit, place, exertionFor(kind, lengthOf(place.x - unit.x, place.y - unit.y)), choice.score);
  const moved = lengthOf(place.x - unit.x, place.y - unit.y);
  // A blocked move may have come to a turn on the spot, away from its foe.
  if ((moved === 0 && most > 0 && !isSettingOut) || !isBetter(unit, score)) return;
  const fidgets =
    moved < FIDGET_SHARE * choice.step && place.aheadX * unit.aheadX + place.aheadY * unit.aheadY > FIDGET_COSINE;
  if (fidgets && score < choice.still + FIDGET_MARGIN * unit.worth * unit.left) return;
  choice.kind = kind;
  choice.x = x;
  choice.y = y;
  choice.target = foe.lead;
  choice.most = kind === Do.Run ? Infinity : most;
  choice.onward = onward;
  choice.objective = ground.objective;
  choice.score = score;
}

/** At a run if that gets further, and at a walk if that might leave it a shot or the time to turn. */
function tryGoing(phase: Phase, unit: Unit, x: f32, y: f32, foe: Unit): void {
  const runs = choice.stride > choice.step && lengthOf(x - unit.x, y - unit.y) > choice.step;
  if (!runs || unit.hasFront || scene.bestShot > 0) tryMove(phase, unit, Do.Walk, x, y, choice.step, foe, true);
  if (runs) tryMove(phase, unit, Do.Run, x, y, choice.stride, foe);
}

/** Leaves in `aim` the place on the straight line to an enemy that is this far from it, or further back if it is already nearer. */
function aimAt(unit: Unit, enemy: Unit, gap: f32): void {
  const apart = greater(lengthOf(enemy.x - unit.x, enemy.y - unit.y), board.tolerance);
  const back = greater(0, 2 * (gap - unit.gapTo(enemy)));
  aim.copy(unit);
  if (unit.hasFront) face(aim, enemy.x - unit.x, enemy.y - unit.y);
  aim.x -= ((enemy.x - unit.x) / apart) * back;
  aim.y -= ((enemy.y - unit.y) / apart) * back;
  closeTo(aim, enemy, (enemy.x - unit.x) / apart, (enemy.y - unit.y) / apart, gap);
}

/** A move that ends at just this gap, if it can. It runs only if it must, and `mayRun`. */
function tryGap(phase: Phase, unit: Unit, enemy: Unit, gap: f32, mayRun: bool): void {
  const length = abs(gap - unit.gapTo(enemy));
  const walks = length <= choice.step;
  if (gap < board.standOff || !(walks || (mayRun && length <= choice.stride))) return;
  aimAt(unit, enemy, gap);
  tryMove(phase, unit, walks ? Do.Walk : Do.Run, aim.x, aim.y, walks ? choice.step : choice.stride, enemy);
}

/** Just out of an enemy's charge and, if that is rolled for, where it is more likely than not to fail. */
function tryKeepingOff(phase: Phase, unit: Unit, enemy: Unit): void {
  if (enemy.lunge <= 0 || enemy.foes > 0) return;
  tryGap(phase, unit, enemy, enemy.lunge + board.standOff, true);
  if (enemy.rollsLunge) tryGap(phase, unit, enemy, (enemy.lunge + 2 * enemy.meanLunge) / 3 + board.standOff, true);
}

/** A whole move each way, at an angle from the line to an enemy whose cosine and sine these are. */
function tryAside(phase: Phase, unit: Unit, enemy: Unit, cos: f32, sin: f32, kind: Do): void {
  const most = kind === Do.Run ? choice.stride : choice.step;
  const scale = most / greater(lengthOf(enemy.x - unit.x, enemy.y - unit.y), board.tolerance);
  const dx = (enemy.x - unit.x) * scale;
  const dy = (enemy.y - unit.y) * scale;
  for (let hand: f32 = sin === 0 ? 1 : -1; hand < 2; hand += 2)
    tryMove(phase, unit, kind, unit.x + dx * cos + dy * sin * hand, unit.y + dy * cos - dx * sin * hand, most, enemy);
}

/** One that `isFirst` is also worth working round. */
function tryGoal(phase: Phase, unit: Unit, goal: Goal, isNew: bool, isFirst: bool): void {
  const enemy = goal.enemy;
  const gap = unit.gapTo(enemy);
  const slack: f32 = has(Trait.Grid) ? 0 : 4 * board.tolerance;
  if (!goal.isMelee)
    tryGap(
      phase,
      unit,
      enemy,
      gap < goal.least ? goal.least + board.standOff : goal.most - board.tolerance - slack,
      false,
    );
  if (!isNew) return;
  if (unit.hasFront && isFirst) tryMove(phase, unit, Do.Walk, unit.x, unit.y, 0, enemy);
  aimAt(unit, enemy, has(Trait.Melee) ? board.standOff : board.contact);
  const x = aim.x;
  const y = aim.y;
  tryGoing(phase, unit, x, y, enemy);
  if (has(Trait.Choices) && scene.shoots && gap - choice.step <= unit.reach)
    tryMove(phase, unit, Do.Walk, x, y, halfOf(choice.step), enemy);
  if (goal.flank > goal.front && aspectAt(enemy, unit.x, unit.y) === Aspect.Front) {
    const flank = flankOf(unit, enemy);
    tryGoing(phase, unit, xOf(flank), yOf(flank), enemy);
  }
  if (!isFirst) return;
  if (gap > unit.reach && goal.most !== unit.reach && scene.shoots)
    tryGap(phase, unit, enemy, unit.reach - board.tolerance - slack, false);
  const isHidden = has(Trait.Terrain) && !goal.isMelee && !isClear(viewBetween(unit.point, enemy.point));
  if (isHidden || choice.kind === Do.Stay) tryAside(phase, unit, enemy, 0.34, 0.94, Do.Walk);
}

function tryFallingBack(phase: Phase, unit: Unit, enemy: Unit): void {
  const before = choice.score;
  tryAside(phase, unit, enemy, -1, 0, Do.Walk);
  tryKeepingOff(phase, unit, enemy);
  if (choice.stride > choice.step) tryAside(phase, unit, enemy, -1, 0, Do.Run);
  // Its back may be to the edge of the table.
  if (choice.score === before) tryAside(phase, unit, enemy, -0.34, 0.94, Do.Walk);
  if (unit.hasFront) tryMove(phase, unit, Do.Walk, unit.x, unit.y, 0, enemy);
}

/** In the nearest pieces, or behind one that is too thin to stand in. */
function tryCover(phase: Phase, unit: Unit, enemy: Unit): void {
  const count = gatherPieces(unit.x, unit.y, choice.step, covers, pieces);
  for (let index = 0; index < min(count, COVERS_TRIED); index++) {
    const piece = pieces[index];
    const across = lesser(unit.extent(1, 0), (rights[piece] - lefts[piece]) / 4);
    const along = lesser(unit.extent(0, 1), (tops[piece] - bottoms[piece]) / 4);
    let x = clamped(unit.x, lefts[piece] + across, rights[piece] - across);
    let y = clamped(unit.y, bottoms[piece] + along, tops[piece] - along);
    if (!grounds[piece].blocksSight && along * 2 < unit.extent(0, 1))
      y += copysign(unit.extent(0, 1) + 3 * along, y - enemy.y);
    else if (!grounds[piece].blocksSight && across * 2 < unit.extent(1, 0))
      x += copysign(unit.extent(1, 0) + 3 * across, x - enemy.x);
    tryMove(phase, unit, Do.Walk, x, y, choice.step, enemy);
  }
}

/** If `isRolled`, its move is known, and it is too late for a charge that must be rolled for. */
function tryCharge(phase: Phase, unit: Unit, enemy: Unit, isRolled: bool): void {
  const gap = unit.gapTo(enemy);
  if (gap - board.contact > unit.lunge || !isInArc(unit, enemy, unit.chargeArc)) return;
  judgeFight(unit, enemy);
  // At best it arrives, on an objective, with nothing to fear.
  if (!isBetter(unit, fight.worth + (wanted.length > 0 ? mood.holding * fight.survives : 0))) return;
  if (!findLanding(unit, enemy, phase.chargeArc)) return;
  const needed = rollNeeded(unit.lead, enemy.lead, gap - board.contact + landing.detour);
  const slowest = slowestOf(unit.lead, lungeSlot(phase), enemy.lead, gap);
  const table = tableFor(sure(slowest.action(lungeSlot(phase))), slowest, enemy.lead, gap);
  const chance = isRolled ? <f32>(choice.step >= needed) : chanceOfAtLeast(table, needed);
  if (chance <= 0) return;
  const score = choice.still + chance * unit.nerve * (judgeCharge(unit, landing, enemy) - choice.still);
  if (!isBetter(unit, score)) return;
  choice.kind = Do.Charge;
  choice.target = enemy.lead;
  choice.objective = ground.objective;
  choice.score = score;
}

function weighOptions(phase: Phase, unit: Unit, isRolled: bool, armed: bool): void {
  const nearest = unitOf(findNearest(unit.lead).nearest.formation);
  scene.shoots = armed && clock.round > 0 && !unit.lead.isBarred(Activity.Shoot);
  scene.nearest = nearest;
  setGoals(unit, armed);
  // One that is there to hold ground is in no hurry to reach the enemy.
  if (goals.length > 0 && worthOfGround(subject) > mood.horizon * goals[0].appeal) scene.toll = 0;
  choice.kind = Do.Stay;
  choice.target = nearest.lead;
  choice.score = judgePlace(unit, unit, unit.lead.exertion, -Infinity);
  choice.still = choice.score;
  choice.shot = scene.shot;
  choice.objective = ground.objective;
  const feared = mostFeared();
  for (let index = 0; has(Trait.Objectives) && index < wanted.length; index++)
    tryGoing(phase, unit, wanted[index].x, wanted[index].y, nearest);
  for (let index = 0; index < goals.length && goals[index].appeal >= NEAR_BEST * goals[0].appeal; index++) {
    let isNew = true;
    for (let other = 0; other < index; other++) if (goals[other].enemy === goals[index].enemy) isNew = false;
    tryGoal(phase, unit, goals[index], isNew, index === 0);
  }
  if (goals.length > 0 && feared !== nearest) tryKeepingOff(phase, unit, nearest);
  if (feared) tryFallingBack(phase, unit, feared);
  if (has(Trait.Terrain) && rivals.length > 0) tryCover(phase, unit, feared ? feared : nearest);
  if (!mayCharge(unit.lead) || (isRolled && rollsToCharge(phase))) return;
  const enemies = unit.side.enemy.line;
  for (let index = 0; index < enemies.length; index++) tryCharge(phase, unit, unitOf(enemies[index]), isRolled);
}

/** For one that could do nothing but shoot at a hidden enemy. */
function flushOut(enemy: Figure): void {
  choice.kind = Do.Walk;
  choice.point = enemy.formation.point;
  choice.most = choice.step;
  choice.onward = false;
}

/** Leaves its order in `choice`. `step` is its walk, if that has been rolled, and otherwise less than 0. */
export function planMove(phase: Phase, unit: Unit, step: f32): void {
  const lookout = findNearest(unit.lead);
  choice.step = step >= 0 ? step : meanMove(phase.move, unit.lead, lookout.nearest, lookout.gap);
  choice.stride = choice.step + meanMove(phase.run, unit.lead, lookout.nearest, lookout.gap);
  appraise(unit.side);
  takeStance(unit.side);
  subject.fillWith(unit);
  listRivals(unit, choice.step, greater(choice.stride, unit.lunge + board.contact));
  weighOptions(phase, unit, step >= 0, unit.reach >= 0);
  // The tables were read before the battle, and don't know that it has run out of shots, or that its target is hidden.
  const mayLack = (has(Trait.Trackers) && !isFresh(unit)) || unit.side.enemy.hasHidden;
  if (choice.shot > 0 && mayLack && !hasShotAsOne(unit)) {
    weighOptions(phase, unit, step >= 0, false);
    if (choice.kind === Do.Stay && goals.length === 0 && choice.target.formation.isHidden) flushOut(choice.target);
  }
  unit.goal = choice.objective;
}
