/** Sizes up each stance that a unit could change to as if it were another kind of unit, once for a match-up. */
import { zeroed } from '../../layout/memory';
import { poseInStance } from '../../rules/rehearsal';
import type { Side } from '../../state/figures';
import type { Stance } from '../../state/stances';
import { playerOf } from '../mind';
import { alarmOf } from './alarms';
import { copyKind, readKind } from './kinds';
import { readProspect } from './prospects';
import { PROSPECT_BYTES, Unit, unitOf } from './records';

/** A unit as it would be in one stance. */
@unmanaged
export class Drill extends Unit {
  /** The figures lost by reactions to a round of its fire and its blows, and by its own to an enemy's. Each is a mean over the enemy. */
  fireAlarm: f32;
  meleeAlarm: f32;
  fireFright: f32;
  meleeFright: f32;
}

// @inline
export function drillOf(stance: Stance): Drill {
  return changetype<Drill>(stance.drill);
}

/** Like units share the drills of the first of them. */
// @inline
export function drillFor(unit: Unit, index: i32): Drill {
  return drillOf(unit.like.stances[index]);
}

// @inline
function countDrills(unit: Unit): i32 {
  return unit.like === unit && unit.living > 0 ? unit.stances.length : 0;
}

/** Gives each stance but the first a column after those of the side's `kinds`, and gives how many there then are. */
export function addDrills(side: Side, kinds: i32): i32 {
  let count = kinds;
  for (let index = 0; index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    for (let place = 0; place < countDrills(unit); place++) {
      const stance = unit.stances[place];
      if (stance.drill === 0) stance.drill = zeroed(offsetof<Drill>());
      drillOf(stance).column = place === 0 ? unit.column : <usize>(PROSPECT_BYTES * count++);
    }
  }
  return count;
}

function readAlarms(drill: Drill, unit: Unit): void {
  const line = unit.side.enemy.line;
  drill.fireAlarm = 0;
  drill.meleeAlarm = 0;
  drill.fireFright = 0;
  drill.meleeFright = 0;
  for (let index = 0; index < line.length; index++) {
    const enemy = line[index];
    if (enemy.living === 0) continue;
    drill.fireAlarm += alarmOf(unit, enemy, false) / <f32>line.length;
    drill.meleeAlarm += alarmOf(unit, enemy, true) / <f32>line.length;
    drill.fireFright += alarmOf(enemy, unit, false) / <f32>line.length;
    drill.meleeFright += alarmOf(enemy, unit, true) / <f32>line.length;
  }
}

/** Against the enemy as it deploys, once the side's own kinds have been read. */
export function readDrills(side: Side, enemyKinds: i32): void {
  for (let index = 0; index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    // The first stance comes last, so as to leave the unit in it.
    for (let place = countDrills(unit) - 1; place >= 0; place--) {
      const drill = drillOf(unit.stances[place]);
      const column = drill.column;
      poseInStance(unit, place);
      memory.copy(changetype<usize>(drill), changetype<usize>(unit), offsetof<Unit>());
      drill.column = column;
      drill.prospects = playerOf(side).prospects + column * <usize>enemyKinds;
      if (place > 0) readKind(drill);
      readAlarms(drill, unit);
    }
  }
}

function readAgainst(side: Side, enemy: Drill): void {
  for (let index = 0; index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    if (unit.like !== unit || unit.living === 0) continue;
    for (let place = unit.stances.length - 1; place >= 0; place--) {
      poseInStance(unit, place);
      if (place > 0) readProspect(drillOf(unit.stances[place]), enemy);
    }
    readProspect(unit, enemy);
  }
}

/** What the enemy could do to a side in its other stances, once both have had `readDrills`. */
export function readDrillsAsTargets(side: Side): void {
  for (let index = 0; index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    for (let place = countDrills(unit) - 1; place >= 0; place--) {
      poseInStance(unit, place);
      if (place > 0) readAgainst(side.enemy, drillOf(unit.stances[place]));
    }
  }
}

/** From now on, both players see the unit as it is in the stance with this index. */
export function adoptDrill(unit: Unit, index: i32): void {
  const drill = drillFor(unit, index);
  copyKind(unit, drill);
  unit.column = drill.column;
  unit.prospects = drill.prospects;
  unit.front = -(<i32>drill.hasFront);
  unit.noteChange();
}
