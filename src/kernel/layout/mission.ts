/** Where the sides start, how they win, and what is rolled once a battle. The host writes these, and a battle only reads them. */
import type { Entry } from './codes';
import { type List, type Numbers, single } from './memory';
import type { Footprint } from './shapes';

/** A roll with so many outcomes. Each has the chance of it or of an earlier one, and a value. */
@unmanaged
export class Chances {
  count: i32;
  upTo: Numbers<f32>;
  values: Numbers<i32>;
}

/** The table as it is for one gap between the sides. */
@unmanaged
export class Opening {
  /** A post at the south end, taken from this, gives its twin at the north. Both are `advance` nearer the middle. */
  mirror: f32;
  advance: f32;
  /** The limits of ground that nobody may start in. */
  south: f32;
  north: f32;
  west: f32;
  east: f32;
  /** Each faces the other. The first is the south end, or else the zone of the first role. */
  first: Footprint;
  second: Footprint;
}

@unmanaged
export class Arrival {
  fromRound: i32;
  at: Entry;
  clear: f32;
}

@unmanaged
export class Mission {
  /** From the narrowest gap. */
  openings: List<Opening>;
  gaps: Chances;
  lengths: Chances;
  options: List<Chances>;
  /** Whether any of those has more than one outcome. */
  isRolled: bool;
  /** With roles, side A takes the first zone. Only if those are the usual ends may a garrison swap them. */
  hasRoles: bool;
  hasZones: bool;
  /** Whether the sides may start in contact. */
  mayTouch: bool;
  /** The side that goes first, or −1 for either. */
  opener: i32;
  deploysInTurn: bool;
  /** Whether a side then places all its groups in its turn, and the furthest that a figure may start from a friend. */
  deploysBySide: bool;
  near: f32;
  /** The slot of each side's final score. */
  scoreOfA: i32;
  scoreOfB: i32;
  seizes: bool;
}

export const mission = single<Mission>();
