/** What a player tells the referee to do with one figure. */
import type { Action, Row } from '../layout/actions';
import type { List } from '../layout/memory';
import { type Footprint, Point } from '../layout/shapes';
import type { View } from '../space/sight';
import type { Figure } from '../state/figures';
import type { Stance } from '../state/stances';

export enum Do {
  Stay,
  /** Roll its move. The player then says how to use it, with one of the next three. */
  Move,
  Walk,
  Run,
  Charge,
  /** Line up with a foe in contact. */
  Turn,
  /** Change formation. */
  Reform,
  /** Be set down on the table, and get into or out of a transport. */
  Place,
  Board,
  Alight,
  Attack,
}

/** Its point is where a walk or a run heads for, if `toPoint`. */
@unmanaged
export class Order extends Point {
  kind: Do;
  /** The enemy that it closes with or faces, or the figure that it attacks; and the gap between them. */
  target: Figure;
  distance: f32;
  toPoint: bool;
  /** A unit with a front ends facing the way that it went, and not its target. */
  onward: bool;
  /** A walk or a run stops this far from its target, and uses no more of the move that was rolled than `most`. */
  stop: f32;
  most: f32;
  /** How many moves it would sooner waste than be killed at an obstacle. */
  caution: f32;
  place: Footprint;
  stance: Stance;
  /** For an attack: its action, with the view and the row that the player was shown. */
  action: Action;
  view: View;
  row: Row;
  /** If several attack together: all of them, the figure itself first, and the action of each. */
  party: List<Figure>;
  actions: List<Action>;
}

/** A player that breaks the rules is a fault in Steelyard, and must stop the battle rather than bend its result. */
// @inline
export function insist(legal: bool): void {
  if (!legal) unreachable();
}
