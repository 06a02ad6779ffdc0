/** Puts figures down and takes them off, and keeps their counters and statuses. */

import { drawBoxes, isLarge, stretchBox } from './blocks';
import { After, Fate, Logged, Trait } from './codes';
import { leaveContact } from './contact';
import { provoke } from './debts';
import { log } from './host';
import { game } from './setting';
import type { Side } from './side';
import { clock, FAR, type Figure } from './state';
import { has } from './traits';

const STALE = -1;

// @inline
export function setPosition(figure: Figure, x: f32, y: f32): void {
  const side = figure.side;
  const slot = figure.slot;
  figure.x = x;
  figure.y = y;
  figure.seen = STALE;
  side.xs[slot] = x;
  side.ys[slot] = y;
  if (isLarge(side)) stretchBox(figure);
}

// @inline
export function lift(figure: Figure): void {
  const place = figure.side.from(figure.slot);
  place.xs[0] = FAR;
  place.ys[0] = FAR;
}

// @inline
export function remove(figure: Figure, fate: Fate, cause: Figure): void {
  if (!figure.living) return;
  const side = figure.side;
  side.living--;
  side.firstGap = min(side.firstGap, figure.slot);
  lift(figure);
  leaveContact(figure);
  figure.fate = fate;
  figure.group.living--;
  figure.plan.living--;
  if (fate === Fate.Dead && has(Trait.Reactions)) provoke(After.Casualty, 0, figure, cause, figure);
  if (clock.logging) log(Logged.Remove, figure.id, cause.id, fate, 0, 0, 0);
}

/** Closes the gaps that the fallen left, keeping the rest in order. */
// @inline
export function closeRanks(side: Side): void {
  const figures = side.figures;
  const before = figures.length;
  let kept = side.firstGap;
  for (let slot = kept; slot < before; slot++) {
    const figure = figures[slot];
    figures[kept] = figure;
    figure.slot = kept;
    side.xs[kept] = figure.x;
    side.ys[kept] = figure.y;
    side.planOfSlot[kept] = changetype<usize>(figure.plan);
    kept += <i32>figure.living;
  }
  endRanks(side, kept);
}

// @inline
function emptyBlock(block: Side): void {
  const far = f32x4.splat(FAR);
  block.xs.setLanes(0, far);
  block.xs.setLanes(4, far);
  block.ys.setLanes(0, far);
  block.ys.setLanes(4, far);
}

/** A search may read up to two blocks past the last slot. */
// @inline
export function endRanks(side: Side, count: i32): void {
  side.figures.length = count;
  side.firstGap = count;
  emptyBlock(side.from(count));
  emptyBlock(side.from(count + 8));
  if (isLarge(side)) drawBoxes(side);
}

export function setTracker(figure: Figure, index: i32, value: i32): void {
  const clamped = max(0, min(game.forEver, value));
  if (clamped === figure.trackers[index]) return;
  figure.trackers[index] = <i16>clamped;
  figure.barred = 0;
  for (let other = 0; other < game.trackers; other++) {
    if (figure.trackers[other] > 0) figure.barred |= game.trackerBars[other];
  }
  clock.stirred = true;
  if (clock.logging) log(Logged.Track, figure.id, index, clamped, 0, 0, 0);
}

export function tickTrackers(figure: Figure): void {
  for (let index = 0; index < game.trackers; index++) {
    const value = <i32>figure.trackers[index];
    const lasting = value === game.forEver && (game.statuses & (1 << index)) !== 0;
    if (!lasting && game.trackerSteps[index] !== 0) setTracker(figure, index, value + game.trackerSteps[index]);
  }
}

/** The activities barred by statuses that will never wear off. */
export function barredForEver(figure: Figure): u32 {
  let barred: u32 = 0;
  for (let index = 0; index < game.trackers; index++) {
    if (figure.trackers[index] === game.forEver) barred |= game.trackerBars[index];
  }
  return barred;
}
