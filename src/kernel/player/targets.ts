/** Picks a figure's target, and its most promising attack on it. The best so far is kept in `order`. */
import type { Action, Row } from '../layout/actions';
import { Activity, Trait } from '../layout/codes';
import { both, greater, lesser } from '../layout/lanes';
import { type List, type Numbers, single, sure } from '../layout/memory';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import type { Weights } from '../layout/weights';
import { canReach, isReady, viewFor } from '../rules/legal';
import { rowToWeigh } from '../rules/line';
import { Do } from '../rules/order';
import { blocksNear, isLarge } from '../space/blocks';
import { findNearest, lastGlimpse, lookoutOf, noteGlimpse, viewOfNearest } from '../space/nearest';
import {
  figureAt,
  firstKeyAt,
  gapBetween,
  gatherNear,
  NOBODY,
  nearestOf,
  nextAmong,
  nextKey,
  spanTo,
} from '../space/search';
import { gatherKeysInSight, lookAt, type View } from '../space/sight';
import type { Figure } from '../state/figures';
import { mindOf, order, planOf } from './mind';
import { gainOfAreas } from './templates';

@unmanaged
class Best {
  promise: f32;
}

export const best = single<Best>();

const NONE: f32 = -Infinity;
/** Promises this close are a tie, which goes to the first, as in a duel. */
const ROUNDING: f32 = 1e-6;
/** How much further off than the nearest enemy the nearest one in sight usually is, at most. It only saves time. */
const CLOSE_BY: f32 = 1.2;
const nearby = changetype<List<Figure>>(memory.data(4 * 512, 16));
const keys = changetype<Numbers<i32>>(memory.data(4 * 512, 16));

// @inline
export function forgetChoice(): void {
  best.promise = NONE;
  order.kind = Do.Stay;
}

// @inline
export function hasChoice(): bool {
  return order.kind === Do.Attack;
}

// @inline
function gainOf(row: Row, self: Figure, target: Figure): f32 {
  return has(Trait.Choices) && row.hasArea ? row.gain + gainOfAreas(row.table, self, target) : row.gain;
}

export function promiseOf(action: Action, self: Figure, target: Figure, distance: f32, view: View): f32 {
  const row = rowToWeigh(action, self, target, distance, view);
  return gainOf(row, self, target) - row.risk;
}

/**
 * A fight is made even if it is hopeless. A shot must be able to do something, and aid must do good. `worth` is how much
 * this target matters, beside the nearest.
 */
// @inline
function weigh(action: Action, self: Figure, target: Figure, distance: f32, view: View, worth: f32): void {
  if (!isReady(action, self)) return;
  if (!canReach(action, self, target, distance, view)) return;
  const row = rowToWeigh(action, self, target, distance, view);
  const gain = gainOf(row, self, target);
  const promise = gain * worth - row.risk;
  const spreads = has(Trait.Choices) && row.hasArea;
  if (gain <= (spreads ? ROUNDING : 0)) {
    const risks = !spreads && action.activity === Activity.Shoot && row.risk > 0;
    if (!risks && action.activity !== Activity.Melee) return;
  }
  if (promise <= best.promise + ROUNDING) return;
  best.promise = promise;
  order.kind = Do.Attack;
  order.action = action;
  order.target = target;
  order.distance = distance;
  order.view = view;
  order.row = row;
}

export function weighEach(actions: Action, self: Figure, target: Figure, distance: f32, view: View, worth: f32): void {
  for (let next: Action | null = actions; next; next = sure(next).next)
    weigh(sure(next), self, target, distance, view, worth);
}

// @inline
export function weighAll(
  actions: Action,
  self: Figure,
  target: Figure,
  distance: f32,
  view: View,
  worth: f32 = 1,
): void {
  weigh(actions, self, target, distance, view, worth);
  if (actions.next) weighEach(sure(actions.next), self, target, distance, view, worth);
}

function weighOther(actions: Action, self: Figure, target: Figure, distance: f32): void {
  weighAll(actions, self, target, distance, viewFor(actions, self, target));
}

/** The longest range among the attacks that a figure could make after this much exertion, or −1. */
// @inline
export function rangeOf(actions: Action | null, self: Figure, exertion: i32): f32 {
  let range: f32 = -1;
  for (let next: Action | null = actions; next; next = sure(next).next) {
    const action = sure(next);
    if (exertion <= action.mostExertion && isReady(action, self)) range = greater(range, action.range);
  }
  return range;
}

// @inline
export function allNeedSight(actions: Action): bool {
  let next: Action | null = actions;
  while (next && sure(next).needsSight) next = sure(next).next;
  return !next;
}

/** For each enemy in turn, from near to far. Gives whether the search is over. */
// @inline
function endsSearch(actions: Action, self: Figure, target: Figure, range: f32): bool {
  const distance = gapBetween(self, target);
  if (distance > range) return true;
  if (target !== lookoutOf(self).nearest) weighOther(actions, self, target, distance);
  return hasChoice();
}

function searchPastNearest(actions: Action, self: Figure): void {
  const range = rangeOf(actions, self, self.exertion);
  if (range < 0) return;
  const blind = has(Trait.Terrain) && allNeedSight(actions);
  const glimpsed = blind ? lastGlimpse(self, range) : null;
  if (glimpsed && endsSearch(actions, self, glimpsed, range)) return;
  const enemy = self.side.enemy;
  const span = spanTo(self, enemy);
  const furthest = range + span + board.tolerance;
  // A large side is searched close by first.
  let radius = isLarge(enemy) ? lesser(furthest, (lookoutOf(self).gap + span) * CLOSE_BY + 2 * span) : furthest;
  for (let last = -1; ; radius = furthest) {
    const count = gatherKeysInSight(self, radius, blind, keys);
    const end = radius < furthest ? firstKeyAt(radius) : NOBODY;
    for (let key = nextAmong(keys, count, last); key < end; key = nextAmong(keys, count, key)) {
      if (blind && last < 0) noteGlimpse(self, figureAt(enemy, key), range);
      if (endsSearch(actions, self, figureAt(enemy, key), range)) return;
      last = key;
    }
    if (end === NOBODY) return;
  }
}

/** The nearest enemy that can be shot at. */
// @inline
export function chooseShot(actions: Action, self: Figure): void {
  const lookout = findNearest(self);
  if (lookout.gap > self.reach) return;
  weighAll(actions, self, lookout.nearest, lookout.gap, viewOfNearest(self));
  if (!hasChoice()) searchPastNearest(actions, self);
}

// @inline
function menaceOf(figure: Figure, weights: Weights): f32 {
  return planOf(figure.body).melee + planOf(figure.body).meanFire + weights.leastMenace;
}

/** Sets the chosen shot against the nearest enemy of each other profile, each weighed by the harm that it can do. */
export function chooseBetterShot(actions: Action, self: Figure): void {
  const first = order.target;
  const enemy = self.side.enemy;
  const weights = mindOf(self).weights;
  const near = blocksNear(enemy, self.x, self.y, self.reach + spanTo(self, enemy));
  let slot = NOBODY;
  let count = 0;
  for (let index = 0; index < enemy.bodies.length; index++) {
    const body = enemy.bodies[index];
    if (!both(body.living > 0, body.profile !== first.profile)) continue;
    const other = nearestOf(body, enemy, near, self.x, self.y);
    keys[count++] = max(slot, other);
    slot = min(slot, other);
  }
  // In the order in which they stand, so that a tie doesn't go by the order in which they are listed.
  for (let left = count; slot !== NOBODY; slot = --left > 0 ? nextAmong(keys, count, slot) : NOBODY) {
    const other = enemy.figures[slot];
    const gap = gapBetween(self, other);
    if (gap > self.reach) continue;
    const worth = (weights.furtherTarget * menaceOf(other, weights)) / menaceOf(first, weights);
    weighAll(actions, self, other, gap, lookAt(self, other, false), worth);
  }
}

/** Once the nearest has been weighed: the next foe in contact that it may fight, and can harm if there is any such. */
export function searchFoes(actions: Action, self: Figure): void {
  const enemy = self.side.enemy;
  const near = blocksNear(enemy, self.x, self.y, spanTo(self, enemy) + board.contact);
  let key = nextKey(enemy, near, self.x, self.y, -1);
  for (let left = self.foes - 1; left > 0 && !(hasChoice() && (order.row.gain > 0 || order.row.hasArea)); left--) {
    key = nextKey(enemy, near, self.x, self.y, key);
    if (key === NOBODY) return;
    weighOther(actions, self, figureAt(enemy, key), gapBetween(self, figureAt(enemy, key)));
  }
}

/** The friend, or the figure itself, whom aid would help most. */
export function chooseAid(actions: Action, self: Figure): void {
  const range = rangeOf(actions, self, self.exertion);
  if (range < 0) return;
  nearby.length = 0;
  gatherNear(self.side, self, range, nearby);
  for (let index = 0; index < nearby.length; index++) {
    const friend = nearby[index];
    // With no range, aid is for the figure alone, and not for one whose base it touches.
    if (friend === self || range > board.tolerance) weighOther(actions, self, friend, gapBetween(self, friend));
  }
}
