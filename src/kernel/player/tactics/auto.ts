/**
 * The `auto` tactic. A side that does better in an exchange of fire than it would in a melee holds off, and one that
 * does not closes in. Then each figure weighs its own shot against its own blows.
 */
import { Bits, Trait } from '../../layout/codes';
import { both, either, greater } from '../../layout/lanes';
import { board } from '../../layout/scenario';
import { has } from '../../layout/traits';
import type { Phase } from '../../layout/turn';
import { mayCharge } from '../../rules/legal';
import { viewOfNearest } from '../../space/nearest';
import { isClear } from '../../space/sight';
import type { Figure } from '../../state/figures';
import { findCover, hasHeavyCover } from '../cover';
import { intent, Manner } from '../intent';
import { Habit, mindOf, planOf } from '../mind';
import { outlook } from '../outlook';
import { hasShot } from '../shots';

export const HABITS = Habit.Weighs;

/** It shelters only from a foe who stands and shoots at it. */
// @inline
function isUnderFire(): bool {
  return has(Trait.Terrain) && both(intent.gap <= intent.foe.reach, !(intent.foe.bits & Bits.Moved));
}

/** `loss` is the shooting that it would give up by moving. */
// @inline
function shelters(figure: Figure, loss: f32): bool {
  return outlook.incoming * outlook.coverStops * mindOf(figure).weights.roundsInCover > loss && findCover(figure);
}

/** What a figure gains in a round of melee with its foe: its own blows, less the foe's, and the foe's fire silenced. */
// @inline
function meleeEdgeOf(figure: Figure): f32 {
  const theirs = planOf(intent.foe.body);
  return planOf(figure.body).melee - theirs.melee + theirs.duty * theirs.at(theirs.still, intent.gap);
}

// @inline
function canCharge(figure: Figure): bool {
  return intent.gap - board.contact <= planOf(figure.body).lunge;
}

/** Whether going nearer would let a far better fighter, who is coming anyway, charge a turn sooner, at a cost of more than it `gains`. */
function losesVolley(figure: Figure, nearer: f32, gains: f32): bool {
  const plan = planOf(figure.body);
  const foe = planOf(intent.foe.body);
  const isOutclassed = foe.melee > mindOf(figure).weights.outclassed * plan.melee;
  if (!has(Trait.Melee) || foe.meanFire > 0 || foe.pace <= 0 || !isOutclassed) return false;
  const reach = foe.lunge + board.contact;
  const turnsNow = ceil(greater(0, intent.gap - reach) / foe.pace);
  const turnsThen = ceil(greater(0, nearer - reach) / foe.pace);
  return turnsThen < turnsNow && plan.at(plan.still, intent.gap - foe.pace) > gains;
}

/** Whether it has more than light cover from a foe who has set out, or who could shoot it after its move. */
function isEntrenched(figure: Figure): bool {
  const threatens = intent.foe.reach >= intent.gap - planOf(figure.body).pace || intent.foe.arrived > 0;
  return threatens && hasHeavyCover(figure);
}

/** For a figure that has a shot from where it stands. */
// @inline
function weighShot(figure: Figure): bool {
  const plan = planOf(figure.body);
  const gap = intent.gap;
  const shot = intent.shot * plan.duty;
  const edge = meleeEdgeOf(figure);
  // A foe that is already fighting has lost its shot, and strikes its blows whether or not it is charged.
  const charging = either(<i32>(intent.foe.foes > 0), plan.melee, mindOf(figure).weights.worthCharging * edge);
  if (both(canCharge(figure), shot < charging)) {
    intent.manner = Manner.OnlyCharge;
    return true;
  }
  const closing = either(
    <i32>outlook.committed,
    mindOf(figure).weights.worthJoining * plan.melee,
    mindOf(figure).weights.worthClosing * edge,
  );
  if (both(shot < closing, !both(outlook.holdsOff, !outlook.committed))) return true;
  const nearer = greater(0, gap - plan.pace);
  const now = plan.at(plan.still, gap);
  const then = plan.at(plan.moving, nearer);
  const foe = planOf(intent.foe.body);
  // Going nearer also betters the foe's shot.
  if (
    then > mindOf(figure).weights.worthNearing * now &&
    then - now > foe.at(foe.still, nearer) - foe.at(foe.still, gap) &&
    !losesVolley(figure, nearer, then - now) &&
    !isEntrenched(figure)
  ) {
    intent.manner = Manner.NoCharge | Manner.NoRun;
    return true;
  }
  return isUnderFire() && shelters(figure, plan.duty * (plan.at(plan.still, gap) - plan.at(plan.moving, gap)));
}

/** For a figure that has no shot from where it stands. */
// @inline
function weighAdvance(figure: Figure): bool {
  const plan = planOf(figure.body);
  const foe = intent.foe;
  if (plan.meanFire > 0 && (intent.gap > figure.reach || !outlook.committed)) {
    intent.manner = figure.reach > foe.reach ? Manner.Ranging | Manner.Thrifty : Manner.Ranging;
    return true;
  }
  // A shooter whose targets are all in melee waits for one to come free, unless it is a real fighter or is close by.
  if (outlook.committed) {
    if (plan.meanFire <= mindOf(figure).weights.worthWaiting * plan.melee || canCharge(figure) || foe.foes === 0)
      return true;
    // It waits where it can see the fight.
    intent.manner = Manner.NoCharge | Manner.NoRun;
    return !isClear(viewOfNearest(figure));
  }
  if (!outlook.holdsOff || (canCharge(figure) && meleeEdgeOf(figure) > 0)) return true;
  // Its side is winning the exchange of fire, so it stays with the shooters.
  if (intent.gap <= outlook.line + board.standOff) return isUnderFire() && shelters(figure, 0);
  intent.manner = Manner.NoCharge;
  intent.held = outlook.line;
  return true;
}

// @inline
export function decide(_phase: Phase, figure: Figure): bool {
  if (outlook.waits && !canCharge(figure)) return false;
  if (mayCharge(figure)) return hasShot(figure) ? weighShot(figure) : weighAdvance(figure);
  // Going nearer than it must would only bring more of the enemy into range.
  intent.manner = Manner.Thrifty;
  return !hasShot(figure);
}
