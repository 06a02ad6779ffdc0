/** What each formation could do to each enemy in its next turn. */
import { Activity, type Aspect, Exertion, Most, Role, Trait } from '../../layout/codes';
import { greater, lesser } from '../../layout/lanes';
import { Numbers, single, sure } from '../../layout/memory';
import { board } from '../../layout/scenario';
import type { Footprint } from '../../layout/shapes';
import { has } from '../../layout/traits';
import { isInArc } from '../../space/footprints';
import { isClear, type View } from '../../space/sight';
import { clock } from '../../state/clock';
import type { Side } from '../../state/figures';
import { chanceOfAtLeast } from '../../tables/rows';
import { playerOf } from '../mind';
import { type Unit, unitOf } from './records';
import { appraise, aspectOf, foreseeMelee, melee, mood, shareThrough, worthOfFire } from './worth';

@unmanaged
class Menace {
  /** If the last threat was of a charge, its chance of arriving. Otherwise 0. */
  chance: f32;
  /** The part of it that the enemy would give up by moving, and so can't bring to a unit that keeps away. */
  rooted: f32;
}

export const menace = single<Menace>();

/** Beyond this gap it can do nothing. */
// @inline
export function rangeOfThreat(unit: Unit): f32 {
  if (has(Trait.Melee) && unit.foes > 0) return -1;
  return greater(unit.reach < 0 ? -1 : unit.reach + unit.like.pace, unit.like.lunge + board.contact);
}

/** The last is remembered, since a player asks about one target from many places. */
// @inline
function gainOfCharge(charger: Unit, target: Unit, aspect: Aspect): f32 {
  const key = (mood.appraisals << 11) | (target.index << 2) | aspect;
  if (charger.chargeKey !== key) {
    foreseeMelee(charger, target, aspect);
    const later = (melee.dealing - melee.taking) * melee.rounds * mood.weights.lastingDread;
    charger.chargeGain = melee.dealt - melee.taken + later;
    charger.chargeKey = key;
  }
  return charger.chargeGain;
}

/**
 * The most that an enemy could do to a unit at `place`, by shooting, moving and shooting, or charging. The view is the
 * unit's own. `exposure` is the share of the fire that would reach it.
 */
// @inline
export function threatOf(enemy: Unit, unit: Unit, place: Footprint, gap: f32, view: View, exposure: f32): f32 {
  const like = enemy.like;
  const aspect = aspectOf(unit, place, enemy);
  let threat: f32 = 0;
  menace.rooted = 0;
  if (gap - like.pace <= enemy.reach) {
    const share = shareThrough(enemy.against(unit), view, Role.Self) * exposure * like.duty;
    const nearer = greater(gap - like.pace, lesser(gap, board.standOff));
    const found = isClear(view) ? share : greater(share, mood.weights.hiddenShare * exposure * like.duty);
    const moving = worthOfFire(enemy, unit, aspect, Exertion.Full, nearer, found);
    threat = greater(worthOfFire(enemy, unit, aspect, Exertion.None, gap, share), moving);
    menace.rooted = threat - moving;
  }
  const needed = gap - board.contact;
  menace.chance = 0;
  if (
    needed > like.lunge ||
    enemy.lead.isBarred(Activity.Melee) ||
    (like.chargeArc > -1 && !isInArc(enemy, place, like.chargeArc))
  )
    return threat;
  const chance = like.nerve * chanceOfAtLeast(sure(like.lunges), needed);
  const gain = chance * gainOfCharge(enemy, unit, aspect);
  if (gain > threat) menace.chance = chance;
  return greater(threat, gain);
}

/** On open ground. */
export function threatAt(enemy: Unit, unit: Unit, gap: f32): f32 {
  return gap > rangeOfThreat(enemy) ? 0 : threatOf(enemy, unit, unit, gap, 0, 1);
}

/** Notes whether it has moved, been harmed, or joined or left a melee, since this side last looked. */
// @inline
function noteChange(unit: Unit, viewer: Side, anyway: bool): void {
  const mark = unit.x + 3.3 * unit.y + 7.7 * unit.aheadX + 17 * unit.left + 101 * <f32>unit.foes;
  unit.hasChanged = anyway || mark !== (unit.side === viewer ? unit.ownMark : unit.enemyMark);
  if (unit.side === viewer) unit.ownMark = mark;
  else unit.enemyMark = mark;
}

/** Brings the `dangers` and `openings` of a side's units up to date. */
export function takeStockOfUnits(side: Side): void {
  const enemies = side.enemy.line;
  const isNewRound = playerOf(side).stockedIn !== clock.round;
  playerOf(side).stockedIn = clock.round;
  appraise(side);
  for (let other = 0; other < enemies.length; other++) noteChange(unitOf(enemies[other]), side, isNewRound);
  for (let index = 0; index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    noteChange(unit, side, isNewRound);
    if (!changetype<usize>(unit.dangers)) {
      unit.dangers = Numbers.of<f32>(Most.Figures);
      unit.openings = Numbers.of<f32>(Most.Figures);
    }
    for (let other = 0; other < enemies.length; other++) {
      const enemy = unitOf(enemies[other]);
      if (!unit.hasChanged && !enemy.hasChanged) continue;
      unit.dangers[other] = threatAt(enemy, unit, unit.gaps[other]);
      unit.openings[other] = threatAt(unit, enemy, unit.gaps[other]);
    }
  }
}
