/** Picks a figure's target, and its most promising attack on it. */

import { gainOfAreas } from './areas';
import { Activity, By, Trait } from './codes';
import { List, single, sure } from './memory';
import { findRow, isAllowed, rowFor } from './rows';
import { figureAt, findNearest, gapBetween, gatherFellows, gatherWithin, NOBODY, nextKey } from './search';
import { scene } from './sensors';
import type { Figure } from './state';
import { type Action, board, type Phase, type Row } from './tables';
import { sight } from './terrain';
import { has } from './traits';

@unmanaged
class Choice {
  action: Action;
  target: Figure;
  row: Row;
  distance: f32;
  promise: f32;
}

/** The best attack found since `forgetChoice`. */
export const choice = single<Choice>();
const NONE: f32 = -Infinity;
/** Promises this close are a tie, which goes to the first, as in a duel. */
const ROUNDING: f32 = 1e-6;
/** A harmless enemy must still be removed to win. */
const LEAST_MENACE: f32 = 0.001;
/** What a target other than the nearest counts for, since the nearest is the first to arrive. */
const FURTHER_TARGET: f32 = 0.9;
const nearby = List.of<Figure>(512);

// @inline
export function forgetChoice(): void {
  choice.promise = NONE;
}

// @inline
export function hasChoice(): bool {
  return choice.promise > NONE;
}

/** All that can be known without a target. */
// @inline
export function isReady(action: Action, self: Figure): bool {
  if (self.hands & action.hand || self.exertion > action.mostExertion) return false;
  return !action.gate || sure(action.gate).readsTarget || isAllowed(action, self, self, 0);
}

// @inline
export function canReach(action: Action, self: Figure, target: Figure, distance: f32, seen: bool): bool {
  if (distance > action.range || distance < action.minRange || (action.needsSight && !seen)) return false;
  return !action.gate || !sure(action.gate).readsTarget || isAllowed(action, self, target, distance);
}

// @inline
function gainOf(row: Row, self: Figure, target: Figure): f32 {
  return row.table.hasArea ? row.gain + gainOfAreas(row.table, self, target) : row.gain;
}

export function promiseOf(action: Action, self: Figure, target: Figure, distance: f32): f32 {
  const row = rowFor(action, self, target, distance);
  return gainOf(row, self, target) - row.risk;
}

/** A fight is made even if it is hopeless. A shot must be able to do something, and aid must do good. */
// @inline
function weigh(action: Action, self: Figure, target: Figure, distance: f32, worth: f32): void {
  const row = rowFor(action, self, target, distance);
  const spreads = row.table.hasArea;
  const gain = gainOf(row, self, target);
  const opposed = action.activity === Activity.Shoot && row.risk > 0 && !spreads;
  const useful = gain > (spreads ? ROUNDING : 0) || opposed || action.activity === Activity.Melee;
  if (useful && gain * worth - row.risk > choice.promise + ROUNDING) {
    choice.action = action;
    choice.target = target;
    choice.row = row;
    choice.distance = distance;
    choice.promise = gain * worth - row.risk;
  }
}

/** `worth` is how much this target matters, beside the nearest. */
export function weighAll(actions: Action, self: Figure, target: Figure, distance: f32, worth: f32 = 1): void {
  const seen = !has(Trait.Terrain) || sight(self, target, actions.activity === Activity.Melee);
  for (let next: Action | null = actions; next; next = sure(next).next) {
    const action = sure(next);
    if (isReady(action, self) && canReach(action, self, target, distance, seen))
      weigh(action, self, target, distance, worth);
  }
}

/** The commonest case, without the search: one plain attack that is sure to be worth making. Else nothing. */
// @inline
export function plainRow(action: Action, self: Figure, target: Figure, distance: f32, melee: bool): Row | null {
  if (!action.plain || distance > action.range) return null;
  if (has(Trait.Choices) && (self.exertion > action.mostExertion || distance < action.minRange)) return null;
  if (has(Trait.Terrain) && !sight(self, target, melee) && action.needsSight) return null;
  const row = findRow(action, self, target, distance);
  return (<i32>melee | <i32>(row.gain > 0)) !== 0 && !(has(Trait.Choices) && row.table.hasArea) ? row : null;
}

/** The longest range among the attacks that a figure could make after this much exertion, or −1. */
// @inline
export function rangeOf(actions: Action | null, self: Figure, exertion: i32): f32 {
  let range: f32 = -1;
  for (let next: Action | null = actions; next; next = sure(next).next) {
    const action = sure(next);
    if (exertion <= action.mostExertion && isReady(action, self)) range = max(range, action.range);
  }
  return range;
}

/** Before it is known who will join in, a party's attack is weighed as if everyone did. */
// @inline
export function presumeParty(phase: Phase, self: Figure): void {
  if (phase.by !== By.Figure) scene.ours = gatherFellows(self, phase.by === By.Side);
}

/** The nearest enemy that can be shot at. */
export function chooseShot(actions: Action, self: Figure): void {
  findNearest(self);
  if (self.gap > self.reach) return;
  weighAll(actions, self, self.nearest, self.gap);
  if (hasChoice()) return;
  const enemy = self.side.enemy;
  const range = rangeOf(actions, self, self.exertion);
  for (
    let key = nextKey(enemy, self.x, self.y, -1);
    key !== NOBODY && !hasChoice();
    key = nextKey(enemy, self.x, self.y, key)
  ) {
    const target = figureAt(enemy, key);
    const distance = gapBetween(self, target);
    if (distance > range) return;
    if (target !== self.nearest) weighAll(actions, self, target, distance);
  }
}

// @inline
function menaceOf(figure: Figure): f32 {
  return figure.plan.melee + figure.plan.meanFire + LEAST_MENACE;
}

/** Sets the chosen shot against the nearest enemy of each other profile, each weighed by the harm that it can do. */
export function chooseBetterShot(actions: Action, self: Figure): void {
  const first = choice.target;
  const enemy = self.side.enemy;
  nearby.length = 0;
  gatherWithin(enemy, self.x, self.y, self.reach + board.base, nearby);
  for (let index = 0; index < nearby.length; index++) nearby[index].plan.nearest = null;
  for (let index = 0; index < nearby.length; index++) {
    const other = nearby[index];
    other.rank = gapBetween(self, other);
    if (!other.plan.nearest || other.rank < sure(other.plan.nearest).rank) other.plan.nearest = other;
  }
  for (let index = 0; index < nearby.length; index++) {
    const other = nearby[index];
    if (other.plan.nearest !== other || other.profile === first.profile) continue;
    weighAll(actions, self, other, other.rank, (FURTHER_TARGET * menaceOf(other)) / menaceOf(first));
  }
  // The cover that a rule reads is that along the last line looked down.
  if (has(Trait.Terrain)) sight(self, choice.target, false);
}

/** The friend, or the figure itself, whom aid would help most. */
export function chooseAid(actions: Action, self: Figure): void {
  const range = rangeOf(actions, self, self.exertion);
  if (range < 0) return;
  nearby.length = 0;
  gatherWithin(self.side, self.x, self.y, range + board.base, nearby);
  for (let index = 0; index < nearby.length; index++) {
    const friend = nearby[index];
    // With no range, aid is for the figure alone, and not for one whose base it touches.
    if (friend === self || range > board.tolerance) weighAll(actions, self, friend, gapBetween(self, friend));
  }
}
