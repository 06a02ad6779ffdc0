/** What each formation could do to each enemy in its next turn. */
import { Exertion, Most } from '../../layout/codes';
import { ones } from '../../layout/lanes';
import { Numbers, single } from '../../layout/memory';
import { board } from '../../layout/scenario';
import { above, all, any, least, minus, most, scaled, times, unless, upTo, where } from '../../layout/vectors';
import { areInArcs, type Footprints, sights } from '../../space/fours';
import type { Side } from '../../state/figures';
import { chancesOfReaching, foreseeMelees, harmOfFire, lossesOver, melees, sharesThrough } from './harm';
import { type Quartet, quartetAt, subject } from './quartets';
import { type Unit, unitOf } from './records';
import { mood, takeMood } from './worth';

@unmanaged
class Menace {
  /** The part of the last fire that the enemies would give up by moving, and so can't bring to a unit that keeps away. */
  rooted: v128;
}

export const menace = single<Menace>();

@unmanaged
class Stock {
  /** As in the mood. */
  takenAt: i32;
}

const stock = single<Stock>();

/** A mask of those that are on the table, and not in a melee. */
// @inline
export function areFree(units: Quartet): v128 {
  return unless(above(units.company, all(0)), units.here);
}

/** A mask of those that could shoot over these gaps, after a move. */
// @inline
export function couldShoot(enemies: Quartet, gaps: v128): v128 {
  return where(upTo(minus(gaps, enemies.pace), enemies.range), upTo(all(0), enemies.range));
}

/** By shooting, or moving and shooting. `still` and `moving` are the shares of their fire that would reach it. */
// @inline
function threatsOfFire(enemies: Quartet, unit: Quartet, aspects: v128, gaps: v128, still: v128, moving: v128): v128 {
  const nearer = most(minus(gaps, enemies.pace), least(gaps, all(board.standOff)));
  const moved = harmOfFire(enemies, unit, aspects, Exertion.Full, nearer, moving);
  const harm = most(harmOfFire(enemies, unit, aspects, Exertion.None, gaps, still), moved);
  menace.rooted = times(minus(harm, moved), unit.worth);
  return times(harm, unit.worth);
}

/** The same, by the unit's own `sights`. `exposure` is the share of the fire that could be aimed at it. */
// @inline
export function threatsInSight(enemies: Quartet, unit: Quartet, aspects: v128, gaps: v128, exposure: v128): v128 {
  const whole = times(exposure, enemies.duty);
  const still = times(sharesThrough(enemies, unit, sights.ours), whole);
  const moving = most(still, where(sights.hidden, scaled(whole, mood.weights.hiddenShare)));
  return threatsOfFire(enemies, unit, aspects, gaps, still, moving);
}

/** That each would dare to charge a unit at `place`, and arrive. */
// @inline
export function chancesOfCharges(enemies: Quartet, place: Footprints, gaps: v128): v128 {
  const chances = times(enemies.daring, chancesOfReaching(enemies, gaps));
  const mustFace = where(above(chances, all(0)), above(enemies.chargeArc, all(-1)));
  return any(mustFace) ? where(areInArcs(enemies, place, enemies.chargeArc), chances) : chances;
}

export function gainsOfCharges(chargers: Quartet, target: Quartet, aspects: v128): v128 {
  const lasting = mood.weights.lastingDread;
  foreseeMelees(chargers, target, aspects);
  const dealt = times(lossesOver(melees.slain, melees.slaying, lasting), target.worth);
  return minus(dealt, times(lossesOver(melees.lost, melees.losing, lasting), chargers.worth));
}

/** The most that each enemy could do to a unit at `place`. Unless it `looks`, and has set `sights`, the ground is open. */
export function threatsAt(enemies: Quartet, unit: Quartet, place: Footprints, gaps: v128, looks: bool): v128 {
  const free = areFree(enemies);
  const shoots = any(where(free, couldShoot(enemies, gaps)));
  const chances = where(free, chancesOfCharges(enemies, place, gaps));
  if (!shoots && !any(chances)) return all(0);
  const aspects = unit.aspects(place, enemies);
  let threats = all(0);
  if (shoots && looks) threats = threatsInSight(enemies, unit, aspects, gaps, ones());
  else if (shoots) threats = threatsOfFire(enemies, unit, aspects, gaps, enemies.duty, enemies.duty);
  if (any(chances)) threats = most(threats, times(chances, gainsOfCharges(enemies, unit, aspects)));
  return where(free, threats);
}

/** Both ways between a unit and each enemy. */
function restock(unit: Unit): void {
  const enemy = unit.side.enemy;
  const line = enemy.line;
  if (unit.here) subject.fillWith(unit);
  for (let first = 0; first < line.length; first += 4) {
    const enemies = quartetAt(enemy, first);
    const gaps = unit.gaps.lanes(first);
    const matters = unit.here !== 0 && any(enemies.here);
    unit.dangers.setLanes(first, matters ? threatsAt(enemies, subject, subject, gaps, false) : all(0));
    unit.openings.setLanes(
      first,
      matters ? where(enemies.here, threatsAt(subject, enemies, enemies, gaps, false)) : all(0),
    );
  }
  for (let index = 0; index < line.length; index++) {
    unitOf(line[index]).dangers[unit.index] = unit.openings[index];
    unitOf(line[index]).openings[unit.index] = unit.dangers[index];
  }
}

/** Gives whether all of them had changed. If the enemy `isDone`, every pair has been. */
function restockSide(side: Side, isDone: bool): bool {
  let isAll = true;
  for (let index = 0; index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    const hasChanged = unit.stockedAt !== unit.changes + mood.era;
    if (hasChanged && !isDone) restock(unit);
    unit.stockedAt = unit.changes + mood.era;
    if (!hasChanged) isAll = false;
  }
  return isAll;
}

export function makeRoomForThreats(unit: Unit): void {
  if (changetype<usize>(unit.dangers)) return;
  unit.dangers = Numbers.of<f32>(Most.Figures + 4);
  unit.openings = Numbers.of<f32>(Most.Figures + 4);
}

/** Brings the mood, and every unit's `dangers` and `openings`, up to date. */
export function takeStockOfUnits(side: Side): void {
  takeMood(side);
  if (stock.takenAt === mood.takenAt) return;
  stock.takenAt = mood.takenAt;
  restockSide(side.enemy, restockSide(side, false));
}
