/** What a figure means to do with its move, and the facts that every tactic weighs. */

import { choice, chooseShot, forgetChoice, hasChoice, plainRow, presumeParty, rangeOf } from './choices';
import { Activity, Bits, Exertion, Tactic, Trait } from './codes';
import { barredForEver } from './figures';
import { clearScratch, single, sure } from './memory';
import { rowFor } from './rows';
import { scene } from './sensors';
import { board, game, type Phase } from './setting';
import type { Side } from './side';
import { sightOfNearest } from './sight';
import type { Figure, Point } from './state';
import type { Action } from './tables';
import { has } from './traits';

/** With none of these, it makes for its foe: charging if it can, else shooting on the way if it can, else running. */
export enum Manner {
  NoCharge = 1,
  /** It stays where it is if it can't reach contact. */
  OnlyCharge = 2,
  NoShot = 4,
  NoRun = 8,
  /** It stops as soon as it is in range. */
  Thrifty = 16,
  ToPoint = 32,
  /** It backs away, as far as it can while still able to shoot. */
  Away = 64,
  /** It would rather walk into range than try a charge that must be rolled for. */
  Ranging = 128,
}

@unmanaged
class Intent {
  foe: Figure;
  gap: f32;
  manner: u32;
  /** It keeps at least this far from its foe. */
  held: f32;
  /** What the shot that `hasShot` found is expected to do, for each figure that joins in it. */
  shot: f32;
}

export const intent = single<Intent>();
/** With `Manner.ToPoint`. */
export const destination = single<Point>();

// @inline
export function headFor(x: f32, y: f32): void {
  intent.manner |= Manner.ToPoint;
  destination.x = x;
  destination.y = y;
}

function searchForShot(figure: Figure): bool {
  forgetChoice();
  clearScratch();
  figure.hands = 0;
  for (let index = 0; index < game.phases.length && !hasChoice(); index++) {
    const actions = figure.action(game.phases[index].shoot);
    if (!actions) continue;
    presumeParty(game.phases[index], figure);
    chooseShot(actions, figure);
    intent.shot = scene.ours ? choice.promise / <f32>sure(scene.ours).length : choice.promise;
    scene.ours = null;
  }
  scene.patient = false;
  return hasChoice();
}

// @inline
function isInTheOpen(figure: Figure): bool {
  const clear = !has(Trait.Terrain) || sightOfNearest(figure);
  return clear && ((figure.bits & (Bits.Moved | Bits.Cover)) | (intent.foe.bits & Bits.Cover)) === 0;
}

/** Walks through all the rows of a shot, if it reads nothing but what `isInTheOpen` rules out. */
function isAlwaysWorthMaking(action: Action, self: Figure, target: Figure): bool {
  if (!action.plain || action.minRange > 0) return false;
  if (action.sensors.length > 0 || action.bitsMask & ~(Bits.Moved | Bits.Cover | (Bits.Cover << 16))) return false;
  for (let distance = action.range; distance > (has(Trait.Melee) ? board.contact : 0); ) {
    const row = rowFor(action, self, target, distance);
    if (row.gain <= 0 || row.hasArea) return false;
    distance = row.near;
  }
  return true;
}

/** Spares a fixed tactic from looking its shot up at every move. `auto` needs to know what the shot is worth. */
export function findSureShots(side: Side): void {
  const enemies = side.enemy.roster;
  for (let place = 0; place < side.roster.length; place++) {
    const figure = side.roster[place];
    const action = figure.action(game.plainShot);
    const same = place > 0 && figure.plan === side.roster[place - 1].plan;
    let always = same ? side.roster[place - 1].neverIdle : action !== null && figure.tactic !== Tactic.Auto;
    for (let other = 0; !same && always && other < enemies.length; other++) {
      if (other > 0 && enemies[other].kind === enemies[other - 1].kind) continue;
      always = sure(action).range === figure.reach && isAlwaysWorthMaking(sure(action), figure, enemies[other]);
    }
    figure.neverIdle = always;
  }
}

/** Whether it has a shot from here, or will have once it has reloaded. */
// @inline
export function hasShot(figure: Figure): bool {
  if (intent.gap > figure.reach) return false;
  if (figure.isBarred(Activity.Shoot) && barredForEver(figure) & Activity.Shoot) return false;
  if (figure.neverIdle && isInTheOpen(figure)) return true;
  scene.patient = true;
  const action = figure.action(game.plainShot);
  const row = action ? plainRow(action, figure, intent.foe, intent.gap, false) : null;
  if (!row) return searchForShot(figure);
  intent.shot = row.gain - row.risk;
  scene.patient = false;
  return true;
}

/** How far it could shoot this turn after moving this much, or −1. */
// @inline
export function rangeAfter(figure: Figure, exertion: Exertion): f32 {
  return has(Trait.Choices) || has(Trait.Trackers) ? searchForRange(figure, exertion) : figure.reach;
}

function searchForRange(figure: Figure, exertion: Exertion): f32 {
  let range: f32 = -1;
  figure.hands = 0;
  for (let index = 0; index < game.phases.length && !figure.isBarred(Activity.Shoot); index++) {
    range = max(range, rangeOf(figure.action(game.phases[index].shoot), figure, exertion));
  }
  return range;
}

/** Whether it is still out of range of a weapon that it can use, or will once it has reloaded. */
export function isOutranged(figure: Figure): bool {
  const barred = figure.barred;
  figure.barred = barredForEver(figure);
  scene.patient = true;
  const range = rangeAfter(figure, Exertion.None);
  scene.patient = false;
  figure.barred = barred;
  return range >= 0 && intent.gap > range;
}

/** The mean of one of a figure's moves against an enemy, or 0 if the game has no such move. */
export function meanMove(slot: i32, figure: Figure, enemy: Figure, gap: f32): f32 {
  return slot < 0 ? 0 : rowFor(sure(figure.action(slot)), figure, enemy, gap).table.mean;
}

/** The move with which it would reach contact. */
// @inline
export function lungeSlot(phase: Phase): i32 {
  return phase.charge >= 0 ? phase.charge : phase.move;
}
