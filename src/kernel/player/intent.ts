/** What the player means to do with the move of the figure that it is thinking about, before any dice are rolled. */

import { single, sure } from '../layout/memory';
import { Point } from '../layout/shapes';
import type { Phase } from '../layout/turn';
import { slowestOf } from '../rules/legal';
import type { Figure } from '../state/figures';
import { meanOf } from '../tables/rows';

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

/** Its point is where it heads, with `Manner.ToPoint`. */
@unmanaged
class Intent extends Point {
  foe: Figure;
  gap: f32;
  manner: u32;
  /** It keeps at least this far from its foe. */
  held: f32;
  /** What the shot that `hasShot` found is expected to do, for each figure that joins in it. */
  shot: f32;
}

export const intent = single<Intent>();

// @inline
export function headFor(x: f32, y: f32): void {
  intent.manner |= Manner.ToPoint;
  intent.x = x;
  intent.y = y;
}

/** The mean of one of a figure's moves against an enemy, or 0 if the game has no such move. */
export function meanMove(slot: i32, figure: Figure, enemy: Figure, gap: f32): f32 {
  if (slot < 0) return 0;
  const slowest = slowestOf(figure, slot, enemy, gap);
  return meanOf(sure(slowest.action(slot)), slowest, enemy, gap);
}

/** The move with which it would reach contact. */
// @inline
export function lungeSlot(phase: Phase): i32 {
  return phase.charge >= 0 ? phase.charge : phase.move;
}
