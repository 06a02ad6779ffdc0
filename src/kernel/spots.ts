/** Finds room for a base, at or near where its figure wants to be. */

import { Fate, Logged, Trait } from './codes';
import { enterContact, leaveContact, lift, remove, setPosition } from './figures';
import { log } from './host';
import { single } from './memory';
import { anyWithin, lengthOf, lesser } from './search';
import { clock, type Figure } from './state';
import { board } from './tables';
import { contains, entries, exits, grounds, met, trace } from './terrain';
import { has } from './traits';

@unmanaged
export class Point {
  x: f32;
  y: f32;
}

/** The last spot that a search found. */
export const spot = single<Point>();

/** Steps back and to the side, in bases, nearest first. */
const DODGES = memory.data<f32>([0, 0.6, 0, 1.05, 1.05, 0, 0.5, 1.6, 1.05, 1.05, 0, 2.1, 2.1, 0, 2.1, 1.05, 3.15, 0]);
const DODGE_COUNT = 9;
const COS_30: f32 = 0.8660254;
const SIN_30: f32 = 0.5;

/** On a grid, the centre of the nearest square. */
// @inline
export function snapped(value: f32): f32 {
  return has(Trait.Grid) ? floor(value) + 0.5 : value;
}

// @inline
export function isOnTable(x: f32, y: f32): bool {
  const edge = board.base / 2 - board.tolerance;
  return x >= edge && y >= edge && x <= board.width - edge && y <= board.depth - edge;
}

/** Whether a figure, which has been lifted, may stand here. If so, this becomes `spot`. */
export function isFree(figure: Figure, wantedX: f32, wantedY: f32, mayTouch: bool): bool {
  const x = snapped(wantedX);
  const y = snapped(wantedY);
  const clearance = has(Trait.Grid) ? <f32>0.5 : board.base - board.tolerance;
  if (!isOnTable(x, y) || (clearance > 0 && anyWithin(figure.side, x, y, clearance))) return false;
  const fromEnemy = mayTouch || !has(Trait.Melee) ? clearance : board.base + board.contact;
  if (fromEnemy > 0 && anyWithin(figure.side.enemy, x, y, fromEnemy)) return false;
  spot.x = x;
  spot.y = y;
  return true;
}

/** Whether a shift from one point to another needs no crossing, and ends where a figure may stop. */
function isOpenBetween(figure: Figure, fromX: f32, fromY: f32, x: f32, y: f32, pushed: bool): bool {
  if (!has(Trait.Terrain)) return true;
  for (let left = trace(fromX, fromY, x - fromX, y - fromY, 1); left > 0; left--) {
    const piece = met[left - 1];
    const ground = grounds[piece];
    const within = entries[piece] <= 0;
    const barrier = ground.impassable || (!pushed && (ground.crossing >= 0 || ground.crossingCost >= 0));
    if (barrier && !within) return false;
    if ((ground.noStopping || ground.impassable) && exits[piece] >= 1 && !contains(piece, figure.x, figure.y))
      return false;
  }
  return true;
}

/** A spot beside the wanted one, no further from where the figure stands than `allowance`. */
function isWithinReach(figure: Figure, wanted: Point, x: f32, y: f32, allowance: f32, mayTouch: bool): bool {
  const endX = snapped(x);
  const endY = snapped(y);
  if (lengthOf(endX - figure.x, endY - figure.y) > allowance + board.tolerance) return false;
  return isFree(figure, endX, endY, mayTouch) && isOpenBetween(figure, wanted.x, wanted.y, endX, endY, false);
}

/** Works round a foe, both ways from the wanted spot, for a place in contact. */
export function findSpotAround(figure: Figure, foe: Figure, wanted: Point, allowance: f32): bool {
  const dx = wanted.x - foe.x;
  const dy = wanted.y - foe.y;
  const radius = board.base + board.closeIn;
  let cos: f32 = 1;
  let sin: f32 = 0;
  for (let turns = 0; turns < 6; turns++) {
    const next = cos * COS_30 - sin * SIN_30;
    sin = sin * COS_30 + cos * SIN_30;
    cos = next;
    for (let hand: f32 = 1; hand >= -1; hand -= 2) {
      const x = dx * cos - dy * sin * hand;
      const y = dy * cos + dx * sin * hand;
      const scale = radius / lengthOf(x, y);
      if (isWithinReach(figure, wanted, foe.x + x * scale, foe.y + y * scale, allowance, true)) return true;
    }
  }
  return false;
}

/** The wanted spot if `isFree` has just found it so, or else one beside or behind it. */
export function findSpot(figure: Figure, wanted: Point, allowance: f32, mayTouch: bool, free: bool): bool {
  const length = lengthOf(wanted.x - figure.x, wanted.y - figure.y);
  if (length <= board.tolerance) return false;
  const endX = snapped(wanted.x);
  const endY = snapped(wanted.y);
  if (free && isOpenBetween(figure, endX, endY, endX, endY, true)) return true;
  const unit = has(Trait.Grid) ? <f32>1 : board.base > 0 ? board.base : board.contact;
  const aheadX = ((wanted.x - figure.x) / length) * unit;
  const aheadY = ((wanted.y - figure.y) / length) * unit;
  for (let dodge = 0; dodge < DODGE_COUNT; dodge++) {
    const back = load<f32>(DODGES + dodge * 8);
    const aside = load<f32>(DODGES + dodge * 8, 4);
    if (back * unit >= length) continue;
    for (let hand: f32 = 1; hand >= (aside > 0 ? -1 : 1); hand -= 2) {
      const dx = wanted.x - figure.x - aheadX * back - aheadY * aside * hand;
      const dy = wanted.y - figure.y - aheadY * back + aheadX * aside * hand;
      const scale = lesser(1, allowance / lengthOf(dx, dy));
      if (isWithinReach(figure, wanted, figure.x + dx * scale, figure.y + dy * scale, allowance, mayTouch)) return true;
    }
  }
  return false;
}

const PUSH_STEPS = 8;

/** Straight away from another figure, as far as there is room. Terrain does not slow it. */
export function push(figure: Figure, from: Figure, distance: f32): void {
  if (!figure.living || figure.profile.confinedTo) return;
  const length = lengthOf(figure.x - from.x, figure.y - from.y);
  const dx = length > 0 ? (figure.x - from.x) / length : 0;
  const dy = length > 0 ? (figure.y - from.y) / length : figure.side.north ? <f32>1 : <f32>-1;
  const whole = has(Trait.Grid) ? floor(distance) : distance;
  if (board.edgeFlees && !isOnTable(snapped(figure.x + dx * whole), snapped(figure.y + dy * whole))) {
    remove(figure, Fate.Fled, from);
    return;
  }
  leaveContact(figure);
  lift(figure);
  let found = false;
  for (let steps = PUSH_STEPS; steps > 0 && !found; steps--) {
    const part = (whole * <f32>steps) / <f32>PUSH_STEPS;
    const x = snapped(figure.x + dx * part);
    const y = snapped(figure.y + dy * part);
    found = isFree(figure, x, y, true) && isOpenBetween(figure, figure.x, figure.y, x, y, true);
  }
  setPosition(figure, found ? spot.x : figure.x, found ? spot.y : figure.y);
  enterContact(figure, false);
  figure.side.enemy.epoch++;
  if (clock.logging) log(Logged.Push, figure.id, from.id, figure.x, figure.y, distance, 0);
}
