/** The compiled rules and profiles. The host writes these records, and a battle only reads them. */
import type { Activity, Deed, Drift, Exertion, Extent, Picks, Role, Scope, Sense, Shape } from './codes';
import type { List, Numbers } from './memory';
import type { Arrival } from './mission';
import type { Ground, Size } from './scenario';

@unmanaged
export class Sensor {
  sense: Sense;
  role: Role;
  /** Which tracker, side or option, or which of a profile's `columns`. */
  index: i32;
  scope: Scope;
  radius: f32;
  highest: bool;
}

@unmanaged
export class Area {
  shape: Shape;
  centre: Role;
  picks: Picks;
  others: bool;
  drift: Drift;
  size: f32;
  width: f32;
  offset: f32;
  action: Action;
}

@unmanaged
export class Effect {
  deed: Deed;
  role: Role;
  extent: Extent;
  amount: f32;
  /** Which tracker or event. */
  index: i32;
  /** With `Extent.First`: which figure of the line. */
  place: i32;
  /** In the first effect of an outcome: whether they reach past the first figure of the struck line. */
  spills: bool;
  /** Whether a group's attack has it only once, and whether it comes of a test and so waits for the end of that. */
  once: bool;
  waits: bool;
  /** For either, a bit that it shares with the like effects of other rolls. */
  subject: u32;
  area: Area;
  next: Effect | null;
}

/** The outcomes of one rule in one situation. */
@unmanaged
export class Table {
  id: i32;
  count: i32;
  values: Numbers<f32>;
  effects: List<Effect | null>;
  chances: Numbers<f32>;
  mean: f32;
  hasEffects: bool;
  hasArea: bool;
  /** Whether any outcome reaches past the first figure of the struck line. */
  spills: bool;
  /** Its chances are only estimates, so the host makes each roll afresh. */
  sampled: bool;
  /** The kernel's own, for `rules/luck.ts`. With it, the thresholds start on a whole vector. */
  meanToll: usize;

  /** A die above the nth gives a later outcome than the nth. They follow the record, padded to whole vectors. */
  @inline
  get thresholds(): Numbers<i32> {
    return changetype<Numbers<i32>>(changetype<usize>(this) + offsetof<Table>());
  }
}

/** Leads from a situation to its table, at distances above `near` and up to `far`. */
@unmanaged
export class Row {
  key: u64;
  near: f32;
  far: f32;
  /** A die below this does nothing. */
  idle: i32;
  table: Table;
  gain: f32;
  risk: f32;
  /** The part of `gain` that removes figures. */
  harm: f32;
  /** Its table's, copied to save a load. */
  hasEffects: i32;
  hasArea: bool;
  next: Row | null;
  hash: u32;
}

/** One rule, as one profile uses it with one weapon. */
@unmanaged
export class Action {
  /** Distances at which its rows are likely to change. They spread those rows over different buckets. */
  cuts: v128;
  id: i32;
  /** Shared by all actions whose rule reads the same stats and tags from `self` and `weapon`. */
  kind: u32;
  /** All ones if the rule reads any stat or tag of its target. */
  targetMask: u32;
  /** The `Bits` that it reads: its own in the low half, and its target's in the high. */
  bitsMask: u32;
  sensors: List<Sensor>;
  /** Set once, if the situation never matters; and the table only if it is not `sampled`. */
  onlyRow: Row | null;
  onlyTable: Table | null;
  settled: bool;
  readsTarget: bool;
  readsDistance: bool;
  /** Whether it is a reaction to a move. */
  followsMove: bool;
  /** Whether it reads cover, and is not part of an attack. */
  looks: bool;
  /** It strikes down a group, and is weighed as if all of that were like the figure that it is aimed at. */
  strikesGroup: bool;
  /** It is aimed at one figure, and only its spare hits go on down the group. */
  spills: bool;
  /** Whether those that it strikes fall by their rank, and not just the nearest first. */
  ownerChooses: bool;
  /** Whether its slot holds another attack. */
  hasRivals: bool;
  /** Whether its rule reads its target once for a whole pool of hits. */
  readsCommonest: bool;
  /** Whether its rule reads its target's counters or statuses. */
  readsTrackers: bool;
  /** Whether its rule has effects on only some of those who roll it. */
  picksOwn: bool;
  activity: Activity;
  /** Whether its gain is good done to a friend. */
  helps: bool;
  /** One bit for each weapon. */
  hand: u32;
  range: f32;
  minRange: f32;
  mostExertion: Exertion;
  needsSight: bool;
  /** Whether it is a group's attack with any effect that happens only once. */
  givesOnce: bool;
  /** Whether only those of a loose body who are themselves within `range` take part. */
  needsReach: bool;
  /** The cosine of half its arc, for a block and for any other unit with a front. */
  blockArc: f32;
  arc: f32;
  ranks: Action | null;
  gate: Action | null;
  order: Action | null;
  next: Action | null;
}

@unmanaged
export class Profile {
  id: i32;
  /** Shared by all profiles that no rule can tell apart as targets. */
  kind: u32;
  wounds: i32;
  leads: bool;
  holds: bool;
  /** The figures that it can carry. */
  seats: i32;
  arrival: Arrival | null;
  /** The longest range at which it can shoot, or −1. */
  reach: f32;
  size: Size;
  confinedTo: Ground | null;
  /** One bit for each reaction that its tags allow it to set off. */
  provokes: u32;
  /** The first in each slot. Its length is left at 0, which is what slot −1 then finds. */
  actions: List<Action | null>;
  trackers: Numbers<i16>;
  /** What it adds to each crowd that a rule measures, or NaN if it is not of that crowd. */
  columns: Numbers<f64>;
}
