/** The `auto` tactic for formations. It lists a few orders that a player would think of, and takes the one that scores best. */

import { Activity, Aspect, Most, Trait } from '../../layout/codes';
import { clamped, greater, lesser, xOf, yOf } from '../../layout/lanes';
import { type Numbers, sure } from '../../layout/memory';
import { board } from '../../layout/scenario';
import { has } from '../../layout/traits';
import type { Phase } from '../../layout/turn';
import { halfOf, mayCharge, rollsToCharge, slowestOf } from '../../rules/legal';
import { Do } from '../../rules/order';
import { aspectAt, isInArc } from '../../space/footprints';
import { rollNeeded } from '../../space/going';
import { findLanding, landing } from '../../space/landings';
import { findNearest } from '../../space/nearest';
import { isClear, viewBetween } from '../../space/sight';
import { anyBetween, bottoms, covers, gatherPieces, grounds, lefts, rights, tops } from '../../space/terrain';
import { clock } from '../../state/clock';
import type { Figure } from '../../state/figures';
import { chanceOfAtLeast, tableFor } from '../../tables/rows';
import { lungeSlot, meanMove } from '../intent';
import { playerOf } from '../mind';
import { hasShotAsOne, isFresh } from './aims';
import { aim, aimAt, choice, isBetter, tryAside, tryGap, tryGoing, tryKeepingOff, tryMove } from './choice';
import { flankOf, type Goal, goals } from './goals';
import { ground, wanted, worthOfGround } from './ground';
import { decideOnHoldingOff, isEntrenched } from './holding-off';
import { fight, judgeCharge, judgeFight, judgePlace, listRivals, mostFeared, rivals, scene } from './judge';
import { setGoals } from './offers';
import { subject } from './quartets';
import { type Unit, unitOf } from './records';
import { appraise, mood } from './worth';

const COVERS_TRIED = 2;
/** It makes for no goal that has less than this share of the best one's appeal. */
const NEAR_BEST: f32 = 0.7;
const pieces = changetype<Numbers<i32>>(memory.data(4 * (Most.Pieces + 4), 16));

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
  if (unit.firesAfterHalf && scene.shoots && gap - choice.step <= unit.reach)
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
    const across = lesser(unit.extentX, (rights[piece] - lefts[piece]) / 4);
    const along = lesser(unit.extentY, (tops[piece] - bottoms[piece]) / 4);
    let x = clamped(unit.x, lefts[piece] + across, rights[piece] - across);
    let y = clamped(unit.y, bottoms[piece] + along, tops[piece] - along);
    if (!grounds[piece].blocksSight && along * 2 < unit.extentY) y += copysign(unit.extentY + 3 * along, y - enemy.y);
    else if (!grounds[piece].blocksSight && across * 2 < unit.extentX)
      x += copysign(unit.extentX + 3 * across, x - enemy.x);
    tryMove(phase, unit, Do.Walk, x, y, choice.step, enemy);
  }
}

function trySafety(phase: Phase, unit: Unit, feared: Unit | null, nearest: Unit): void {
  if (goals.length > 0 && feared !== nearest) tryKeepingOff(phase, unit, nearest);
  if (feared) tryFallingBack(phase, unit, feared);
  if (has(Trait.Terrain) && rivals.length > 0) tryCover(phase, unit, feared ? feared : nearest);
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
  const safest = choice.still + scene.dread + (scene.shoots ? scene.bestShot - scene.shot : 0);
  for (let index = 0; has(Trait.Objectives) && index < wanted.length; index++)
    tryGoing(phase, unit, wanted[index].x, wanted[index].y, nearest);
  for (let index = 0; index < goals.length && goals[index].appeal >= NEAR_BEST * goals[0].appeal; index++) {
    let isNew = true;
    for (let other = 0; other < index; other++) if (goals[other].enemy === goals[index].enemy) isNew = false;
    tryGoal(phase, unit, goals[index], isNew, index === 0);
  }
  // Giving ground can hardly beat what staying would be worth, with its best shot and nothing to fear.
  if (choice.score <= safest) trySafety(phase, unit, feared, nearest);
  if (!mayCharge(unit.lead) || (isRolled && rollsToCharge(phase))) return;
  // A melee is foreseen as on open ground, so this is not left to its score.
  if (playerOf(unit.side).holdsOff && isEntrenched(unit)) return;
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
  const far = choice.stride + board.tolerance;
  choice.isNearBadGoing =
    has(Trait.Terrain) && anyBetween(unit.x - far, unit.y - far, unit.x + far, unit.y + far, false);
  appraise(unit.side);
  decideOnHoldingOff(unit.side);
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
