/**
 * The referee's record of each figure, body, group and side. Others keep records of their own straight after these, by
 * extending them: `Lookout` in `space/nearest.ts`, then `Mind` and `Plan` in `player/mind.ts`. They share a file because
 * they all refer to each other.
 */
import type { Action, Profile } from '../layout/actions';
import { type Activity, type Exertion, Fate, Most, Trait } from '../layout/codes';
import { LINE_BYTES, type List, type Numbers } from '../layout/memory';
import type { Ground, Objective, Size } from '../layout/scenario';
import { Footprint, Point } from '../layout/shapes';
import { has } from '../layout/traits';
import type { Stance } from './stances';

/** Where an empty slot stands, so that no search finds it. */
export const FAR: f32 = 1e9;
/** The gap to a formation that is off the table. */
export const AWAY: f32 = FAR / 2;
const FOES_SHIFT = 6;
export const ONE_FOE = 1 << FOES_SHIFT;

export const SLOTS = Most.Figures + 20;
export const BLOCKS = 64;
export const SIDE_BYTES: usize = 128;
export const BODY_BYTES = 128;
export const FORMATION_BYTES = 448;
/** The room for a figure's records. Its foes follow, in one word for each 64 of the enemy. */
export const RECORD_BYTES: usize = 4 * LINE_BYTES;

/** A figure, a body, a group or a side: anything that may roll, be counted or react as one. */
@unmanaged
export class Actor {
  /** The move phase for which the fields below hold. */
  stamp: i32;
  moveDie: i32;
  runDie: i32;
  chargeDie: i32;
  /** 1 if it has passed its test to charge, −1 if it has failed, 0 if it has not tried. */
  nerve: i32;
  allowance: i32;
  counted: bool;
  /** One bit for each reaction that it has still to make, and for each that it has just made. */
  pending: u32;
  reacted: u32;
  cause: Figure | null;
}

/** The fields that every turn reads come first, so as to share one line of the processor's cache. */
@unmanaged
export class Figure extends Point {
  /** `Bits`, but for cover, which is always cover from somebody. */
  bits: u32;
  fate: Fate;
  /** Its slot at the start of the battle. */
  post: i32;
  slot: i32;
  /** These five are its profile's, copied to save a load. */
  kind: u32;
  reach: f32;
  radius: f32;
  size: Size;
  actions: List<Action | null>;
  side: Side;
  exertion: Exertion;
  /** The weapons that it has used in this phase. */
  hands: u32;
  /** The activities that its statuses bar. */
  barred: u32;
  body: Body;
  group: Group;
  profile: Profile;
  /** The turn in which it last moved. */
  arrived: i32;
  wounds: i32;
  /** The wounds that simultaneous blows, rolled and not yet landed, will take from it. */
  due: i32;
  id: i32;
  trackers: Numbers<i16>;
  /** Its step in this phase's strike order, lowest first. NaN if it has none. */
  step: f32;
  actor: Actor;
  /** The rest are only for `Trait.Formations`. Its place counts from the front of its formation. */
  formation: Formation;
  place: i32;
  across: f32;
  along: f32;
  /** How many simultaneous blows have been aimed at it, and how many foes it had as the phase began. */
  aimed: i32;
  bouts: i32;
  /** A checksum of its counters and statuses, which is 0 while they are as it deployed with them. */
  marks: u64;
  /** One bit for each of its counters and statuses that is above 0. */
  raised: u32;

  /** Where its moves and lines of sight start. */
  @inline
  get stand(): Point {
    return has(Trait.Formations) ? changetype<Point>(this.formation) : changetype<Point>(this);
  }

  @inline
  get living(): bool {
    return this.fate === Fate.Living;
  }

  @inline
  get woundsToSpare(): i32 {
    return has(Trait.Timing) ? max(0, this.wounds - this.due) : this.wounds;
  }

  @inline
  get foes(): i32 {
    return this.bits >> FOES_SHIFT;
  }

  @inline
  set foes(count: i32) {
    this.bits = (this.bits & (ONE_FOE - 1)) | (count << FOES_SHIFT);
  }

  /** The width of its base. */
  @inline
  get base(): f32 {
    return this.radius + this.radius;
  }

  @inline
  isBarred(activity: Activity): bool {
    return has(Trait.Trackers) && (this.barred & activity) !== 0;
  }

  /** Its foes. See `rules/contact.ts`. */
  @inline
  get touching(): Numbers<u64> {
    return changetype<Numbers<u64>>(changetype<usize>(this) + RECORD_BYTES);
  }

  @inline
  action(slot: i32): Action | null {
    return this.actions[slot];
  }
}

/** The figures of one profile in a group. */
@unmanaged
export class Body {
  profile: Profile;
  /** Its figures are `size` in a row of its side's roster. */
  first: i32;
  size: i32;
  living: i32;
  /** Its owner gives up the figures of the lowest rank first. */
  rank: i32;
  /** The points of each. */
  cost: f32;
  /** The share of its side's strength that one wound is, for `rules/luck.ts`. */
  woundShare: f32;
  actor: Actor;
}

@unmanaged
export class Group {
  /** Its figures are `size` in a row of its side's roster. */
  first: i32;
  size: i32;
  living: i32;
  /** It breaks when no more than this many are left. */
  breaksAt: i32;
  /** Its formations are among those from one place in its side's `line` up to another. */
  firstInLine: i32;
  endInLine: i32;
  actor: Actor;
  /** The group whose attack last fell on it, in which phase, and the effects that that attack can't have again. */
  struckBy: Group | null;
  struckIn: i32;
  spared: u32;
  /** That attack's running totals, in 16 bits each. */
  totals: u64;
  /** For one in reserve: the round in which it last rolled to arrive, and whether it has passed. */
  calledIn: i32;
  isCalled: bool;
}

/** Figures that stand, move and fight as one. It may be a single figure. */
@unmanaged
export class Formation extends Footprint {
  side: Side;
  /** Its figures are `size` in a row of its side's roster. */
  first: i32;
  size: i32;
  /** The living, from the front. */
  members: List<Figure>;
  lead: Figure;
  /** Its place in its side's `line`, and its gap to each in the enemy's. */
  index: i32;
  gaps: Numbers<f32>;
  /** How many of those it is in contact with. */
  foes: i32;
  objective: Objective | null;
  /** Its files as a block, or 0 if it is loose. */
  width: i32;
  hasFront: bool;
  isConfined: bool;
  coherency: f32;
  /** How it stood when it last closed up. */
  files: i32;
  fileGap: f32;
  rankGap: f32;
  /** Whoever has caused it a loss that it has still to close up after. */
  harmedBy: Formation | null;
  /** What it has attacked in the phase `attackedIn`. */
  attacked: Formation;
  attackedIn: i32;
  /** Whether any of it has used a weapon in this phase. */
  isBusy: bool;
  /** A push that waits for the attack that causes it to end; or else how many of its figures an effect has pushed. */
  pusher: Figure | null;
  pushDue: f32;
  pushed: i32;
  /** It is off the table: in reserve, in a transport, or still to be deployed. */
  isAway: bool;
  isUndeployed: bool;
  deploysLast: bool;
  /** With `Trait.Reforms`: the ways that it may stand, if it has a choice, from the one that it starts in; and the present one. */
  stances: List<Stance>;
  stance: Stance;
  /** For one that hides: the ground that it needs, if any, and how near an enemy must come to find it. Otherwise that is −1. */
  hidesIn: Ground | null;
  hidesWithin: f32;
  /** It started hidden, and has neither attacked nor had an enemy come that near. */
  isUnfound: bool;
  holds: bool;
  /** The figure by whose rule it comes on from reserve. */
  arriver: Figure | null;
  carrier: Formation | null;
  /** As a transport, its seats and its bit; and the bits of those that it may ride in. */
  seats: i32;
  ticket: u32;
  rides: u32;
  /** The last round in which it moved, and in which getting in or out of a transport took its move. */
  movedIn: i32;
  restsIn: i32;
  /** It goes up whenever it moves, is harmed, joins or leaves a melee, or is barred from something. */
  changes: i32;

  @inline
  noteChange(): void {
    this.changes++;
    this.side.changes++;
  }

  @inline
  get isPresent(): bool {
    return this.members.length > 0 && !this.isAway;
  }

  @inline
  get isHidden(): bool {
    return has(Trait.Hiding) && this.isUnfound && this.movedIn < 0;
  }

  get freeSeats(): i32 {
    let free = this.living > 0 ? this.seats : 0;
    for (let index = 0; index < this.side.line.length; index++)
      if (this.side.line[index].carrier === this) free -= this.side.line[index].living;
    return free;
  }

  @inline
  get living(): i32 {
    return this.members.length;
  }

  @inline
  get frontage(): i32 {
    return this.width > 0 ? min(this.width, this.living) : this.living;
  }

  /** To an enemy. */
  @inline
  gapTo(other: Formation): f32 {
    return this.gaps[other.index];
  }
}

/** One for each block of a side's slots, as four arrays in a row. See `space/blocks.ts`. */
@unmanaged
export class Boxes {
  @inline
  get lefts(): Numbers<f32> {
    return changetype<Numbers<f32>>(this).from(0);
  }

  @inline
  get rights(): Numbers<f32> {
    return changetype<Numbers<f32>>(this).from(BLOCKS);
  }

  @inline
  get bottoms(): Numbers<f32> {
    return changetype<Numbers<f32>>(this).from(2 * BLOCKS);
  }

  @inline
  get tops(): Numbers<f32> {
    return changetype<Numbers<f32>>(this).from(3 * BLOCKS);
  }

  @inline
  from(block: i32): Boxes {
    return changetype<Boxes>(this.lefts.from(block));
  }
}

@unmanaged
export class Side {
  boxes: Boxes;
  index: i32;
  enemy: Side;
  /** Changes whenever an enemy is displaced, so that what was nearest may no longer be. */
  epoch: i32;
  /** Whether anyone has moved since the start of its last turn. */
  hasMoved: bool;
  living: i32;
  /** No slot before this one has been left by the fallen. */
  firstGap: i32;
  breaksAt: i32;
  north: bool;
  zone: Footprint;
  /** That which a search takes all its figures to have, and the most by which any is larger than that. */
  radius: f32;
  excess: f32;
  score: f64;
  /** Everyone, in an order that never changes. */
  roster: List<Figure>;
  bodies: List<Body>;
  groups: List<Group>;
  /** The same groups, in the order in which they deployed. */
  lineUp: List<Group>;
  /** As they were mustered, and in the order in which they deployed. Those that are gone stay in both. */
  formations: List<Formation>;
  line: List<Formation>;
  /** Where to deploy, in its own zone or else at the south end: each post's x, then its y. */
  posts: Numbers<f32>;
  postRadius: f32;
  /** Whether any of its figures is confined to terrain. */
  isConfined: bool;
  /** Whether any arrives, scouts or transports. */
  hasDuties: bool;
  /** Whether a transport may now have more riders than seats. */
  hasLostSeats: bool;
  /** Whether any formation has a push waiting, and whether anyone has a reaction to make. */
  isPushed: bool;
  isProvoked: bool;
  /** Those of all its formations. */
  changes: i32;
  actor: Actor;

  /** Those on the table, in the order in which they act. The fallen keep their slots until the phase ends. */
  @inline
  get figures(): List<Figure> {
    return changetype<List<Figure>>(this.array(0));
  }

  @inline
  get xs(): Numbers<f32> {
    return changetype<Numbers<f32>>(this.array(1));
  }

  @inline
  get ys(): Numbers<f32> {
    return changetype<Numbers<f32>>(this.array(2));
  }

  /** Everyone, by post. */
  @inline
  get posted(): List<Figure> {
    return changetype<List<Figure>>(this.array(3));
  }

  @inline
  get bodyOfSlot(): Numbers<usize> {
    return changetype<Numbers<usize>>(this.array(4));
  }

  /** How much larger each is in radius than on the usual base. */
  @inline
  get excesses(): Numbers<f32> {
    return changetype<Numbers<f32>>(this.array(5));
  }

  /** The middle of each formation in its `line`, and how far each way a box round it reaches, square to the table. */
  @inline
  get middleXs(): Numbers<f32> {
    return changetype<Numbers<f32>>(this.array(6));
  }

  @inline
  get middleYs(): Numbers<f32> {
    return changetype<Numbers<f32>>(this.array(7));
  }

  @inline
  get reachXs(): Numbers<f32> {
    return changetype<Numbers<f32>>(this.array(8));
  }

  @inline
  get reachYs(): Numbers<f32> {
    return changetype<Numbers<f32>>(this.array(9));
  }

  /** The record as if it began at a slot, so that its arrays are all read from one address. Its fields mean nothing. */
  @inline
  from(slot: i32): Side {
    return changetype<Side>(changetype<usize>(this) + <usize>slot * sizeof<f32>());
  }

  /** The arrays that every search reads follow the record itself, which saves a load. */
  @inline
  array(index: usize): usize {
    return changetype<usize>(this) + SIDE_BYTES + index * SLOTS * sizeof<f32>();
  }

  /** How many words of 64 bits have one for each of its posts. */
  @inline
  get words(): i32 {
    return has(Trait.LongRanks) ? (this.roster.length + 63) >> 6 : 1;
  }

  @inline
  get hasHidden(): bool {
    for (let index = 0; has(Trait.Hiding) && index < this.line.length; index++)
      if (this.line[index].isHidden) return true;
    return false;
  }

  @inline
  get beaten(): bool {
    return this.living <= this.breaksAt;
  }
}
