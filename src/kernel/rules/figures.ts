/** Puts figures down and takes them off, and keeps their counters and statuses. */
import { After, Fate, Logged, Trait } from '../layout/codes';
import { log } from '../layout/host';
import { greater, lengthOf, lesser, xOf, yOf } from '../layout/lanes';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import { game } from '../layout/turn';
import { isLarge, leastOf, mostOf } from '../space/blocks';
import { forgetNearest } from '../space/nearest';
import { furthestAlong, isOnTable, snapped } from '../space/spots';
import { clock } from '../state/clock';
import { FAR, type Figure, ONE_FOE, type Side } from '../state/figures';
import { folded } from '../tables/sensors';
import { enterContact, leaveContact } from './contact';
import { creditLoss } from './credit';
import { dropOut } from './engagement';
import { weaken } from './luck';
import { provoke } from './triggers';

export function drawBoxes(side: Side): void {
  const boxes = side.boxes;
  for (let slot = 0; slot < side.figures.length; slot += 8) {
    boxes.lefts[slot >> 3] = leastOf(side.xs, slot);
    boxes.rights[slot >> 3] = mostOf(side.xs, slot);
    boxes.bottoms[slot >> 3] = leastOf(side.ys, slot);
    boxes.tops[slot >> 3] = mostOf(side.ys, slot);
  }
}

/** For a figure that has moved. */
function stretchBox(figure: Figure): void {
  const boxes = figure.side.boxes;
  const block = figure.slot >> 3;
  boxes.lefts[block] = lesser(boxes.lefts[block], figure.x);
  boxes.rights[block] = greater(boxes.rights[block], figure.x);
  boxes.bottoms[block] = lesser(boxes.bottoms[block], figure.y);
  boxes.tops[block] = greater(boxes.tops[block], figure.y);
}

// @inline
export function setPosition(figure: Figure, x: f32, y: f32): void {
  const side = figure.side;
  const slot = figure.slot;
  figure.x = x;
  figure.y = y;
  forgetNearest(figure);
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
  if (has(Trait.Formations)) figure.bits &= ONE_FOE - 1;
  else leaveContact(figure);
  figure.fate = fate;
  figure.group.living--;
  figure.body.living--;
  if (has(Trait.Formations)) dropOut(figure, cause);
  if (fate === Fate.Dead && has(Trait.Reactions)) provoke(After.Casualty, 0, figure, cause, figure);
  if (clock.tallying) creditLoss(figure, cause);
  if (clock.weighsLuck) weaken(figure, figure.wounds);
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
    if (has(Trait.Sizes)) side.excesses[kept] = figure.radius - board.radius;
    side.bodyOfSlot[kept] = changetype<usize>(figure.body);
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
  if (has(Trait.Formations)) figure.marks += <u64>(clamped - figure.trackers[index]) * folded(index, 0);
  figure.trackers[index] = <i16>clamped;
  const barred = figure.barred;
  figure.barred = 0;
  figure.raised = (figure.raised & ~(1 << index)) | ((<u32>(clamped > 0)) << index);
  for (let left = figure.raised; left !== 0; left &= left - 1) figure.barred |= game.trackerBars[ctz(left)];
  if (has(Trait.Formations) && figure.barred !== barred) figure.formation.noteChange();
  clock.stirred = 1;
  if (clock.logging) log(Logged.Track, figure.id, index, clamped, 0, 0, 0);
}

// @inline
export function tickTrackers(figure: Figure): void {
  for (let left = (figure.raised & game.falling) | game.rising; left !== 0; left &= left - 1) {
    const index = <i32>ctz(left);
    const value = <i32>figure.trackers[index];
    const lasting = value === game.forEver && (game.statuses & (1 << index)) !== 0;
    if (!lasting) setTracker(figure, index, value + game.trackerSteps[index]);
  }
}

/** Straight away from another figure, as far as there is room. Terrain does not slow it. */
export function push(figure: Figure, from: Figure, distance: f32): void {
  if (figure.profile.confinedTo) return;
  const length = lengthOf(figure.x - from.x, figure.y - from.y);
  const dx = length > 0 ? (figure.x - from.x) / length : 0;
  const dy = length > 0 ? (figure.y - from.y) / length : figure.side.north ? <f32>1 : <f32>-1;
  const whole = has(Trait.Grid) ? floor(distance) : distance;
  if (board.edgeFlees && !isOnTable(figure, snapped(figure.x + dx * whole), snapped(figure.y + dy * whole))) {
    remove(figure, Fate.Fled, from);
    return;
  }
  const end = furthestAlong(figure, dx, dy, whole);
  leaveContact(figure);
  setPosition(figure, xOf(end), yOf(end));
  enterContact(figure, false);
  figure.side.enemy.epoch++;
  if (clock.logging) log(Logged.Push, figure.id, from.id, figure.x, figure.y, distance, 0);
}
