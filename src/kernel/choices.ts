/** Picks a figure's target, and its most promising attack on it. */
import { gainOfAreas } from './areas';
import { Activity, By } from './codes';
import { List, single, sure } from './memory';
import { findRow, isAllowed, rowFor } from './rows';
import { figureAt, gapBetween, gatherFellows, gatherWithin, NOBODY, nextKey } from './search';
import { scene } from './sensors';
import type { Figure } from './state';
import { type Action, board, type Phase, type Row } from './tables';
import { grounds, sight } from './terrain';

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
const friends = List.of<Figure>(512);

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

/** A fight is made even if it is hopeless. A shot must be able to do something, and aid must do good. */
// @inline
function weigh(action: Action, self: Figure, target: Figure, distance: f32): void {
  const row = rowFor(action, self, target, distance);
  const spreads = row.table.hasArea;
  const gain = spreads ? row.gain + gainOfAreas(row.table, self, target) : row.gain;
  const opposed = action.activity === Activity.Shoot && row.risk > 0 && !spreads;
  if ((gain > 0 || opposed || action.activity === Activity.Melee) && gain - row.risk > choice.promise) {
    choice.action = action;
    choice.target = target;
    choice.row = row;
    choice.distance = distance;
    choice.promise = gain - row.risk;
  }
}

export function weighAll(actions: Action, self: Figure, target: Figure, distance: f32): void {
  const seen = grounds.length === 0 || sight(self, target, actions.activity === Activity.Melee);
  for (let next: Action | null = actions; next; next = sure(next).next) {
    const action = sure(next);
    if (isReady(action, self) && canReach(action, self, target, distance, seen)) weigh(action, self, target, distance);
  }
}

/** The commonest case, without the search: one plain attack that is sure to be worth making. Else nothing. */
// @inline
export function plainRow(action: Action, self: Figure, target: Figure, distance: f32, melee: bool): Row | null {
  if (!action.plain || self.exertion > action.mostExertion || distance > action.range || distance < action.minRange)
    return null;
  if (grounds.length > 0 && !sight(self, target, melee) && action.needsSight) return null;
  const row = findRow(action, self, target, distance);
  return (melee || row.gain > 0) && !row.table.hasArea ? row : null;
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

/** The nearest enemy that can be shot at. `nearest` is the key of the nearest of all. */
export function chooseShot(actions: Action, self: Figure, nearest: i32): void {
  const enemy = self.side.enemy;
  let range = self.profile.reach;
  for (let key = nearest; key !== NOBODY; key = nextKey(enemy, self.x, self.y, key)) {
    const target = figureAt(enemy, key);
    const distance = gapBetween(self, target);
    if (distance > range) return;
    weighAll(actions, self, target, distance);
    if (hasChoice()) return;
    if (key === nearest) range = rangeOf(actions, self, self.exertion);
  }
}

/** The friend, or the figure itself, whom aid would help most. */
export function chooseAid(actions: Action, self: Figure): void {
  const range = rangeOf(actions, self, self.exertion);
  if (range < 0) return;
  friends.length = 0;
  gatherWithin(self.side, self.x, self.y, range + board.base, friends);
  for (let index = 0; index < friends.length; index++) {
    const friend = friends[index];
    // With no range, aid is for the figure alone, and not for one whose base it touches.
    if (friend === self || range > board.tolerance) weighAll(actions, self, friend, gapBetween(self, friend));
  }
}
