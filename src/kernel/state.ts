/** What changes in a battle. Every record is made once, for the largest side allowed. */
import { Bits, type Exertion, Fate, Most, type Tactic } from './codes';
import { create, List, Numbers, single } from './memory';
import type { Action, Objective, Profile } from './tables';

/** Where an empty slot stands, so that no search finds it. */
export const FAR: f32 = 1e9;
const SLOTS = Most.Figures + 12;
const COVER_SHIFT = 2;
const FOES_SHIFT = 6;
export const ONE_FOE = 1 << FOES_SHIFT;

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
  /** One bit for each reaction that it owes, and for each that it has just made. */
  owed: u32;
  reacted: u32;
  cause: Figure | null;
}

@unmanaged
export class Figure {
  x: f32;
  y: f32;
  bits: u32;
  fate: Fate;
  profile: Profile;
  side: Side;
  slot: i32;
  exertion: Exertion;
  tactic: Tactic;
  barred: u32;
  /** The weapons that it has used in this phase. */
  hands: u32;
  wounds: i32;
  group: Group;
  /** The turn in which it last moved. */
  arrived: i32;
  id: i32;
  trackers: Numbers<i16>;
  objective: Objective | null;
  /** Whatever a list is being sorted by. */
  rank: f32;
  actor: Actor;
  body: Actor;

  @inline
  get living(): bool {
    return this.fate === Fate.Living;
  }

  @inline
  get foes(): i32 {
    return this.bits >> FOES_SHIFT;
  }

  @inline
  get cover(): i32 {
    return (this.bits & Bits.Cover) >> COVER_SHIFT;
  }

  @inline
  set cover(cover: i32) {
    this.bits = (this.bits & ~Bits.Cover) | (cover << COVER_SHIFT);
  }

  @inline
  action(slot: i32): Action | null {
    return slot < 0 ? null : this.profile.actions[slot];
  }
}

@unmanaged
export class Group {
  /** Its figures are `size` in a row of its side's roster. */
  first: i32;
  size: i32;
  living: i32;
  /** It breaks when no more than this many are left. */
  breaksAt: i32;
  actor: Actor;
}

@unmanaged
export class Side {
  index: i32;
  enemy: Side;
  /** Those on the table, in the order in which they act. The fallen keep their slots until the phase ends. */
  figures: List<Figure>;
  xs: Numbers<f32>;
  ys: Numbers<f32>;
  /** From the last survey: the key of each slot's nearest enemy, and the gap to it. */
  keys: Numbers<i32>;
  gaps: Numbers<f32>;
  /** Whether anyone has moved since the start of its last turn. */
  hasMoved: bool;
  living: i32;
  breaksAt: i32;
  north: bool;
  score: f32;
  /** Everyone, in an order that never changes. */
  roster: List<Figure>;
  groups: List<Group>;
  /** Where to deploy, at the south end. */
  postXs: Numbers<f32>;
  postYs: Numbers<f32>;
  bodies: List<Actor>;
  /** Whether any of its figures keeps pace with the rest. */
  masses: bool;
  actor: Actor;

  @inline
  get beaten(): bool {
    return this.living <= this.breaksAt;
  }
}

function newSide(index: i32): Side {
  const side = create<Side>();
  side.index = index;
  side.figures = List.of<Figure>(SLOTS);
  side.xs = Numbers.of<f32>(SLOTS);
  side.ys = Numbers.of<f32>(SLOTS);
  side.keys = Numbers.of<i32>(SLOTS);
  side.gaps = Numbers.of<f32>(SLOTS);
  side.roster = List.of<Figure>(SLOTS);
  side.groups = List.of<Group>(SLOTS);
  side.bodies = List.of<Actor>(SLOTS);
  side.postXs = Numbers.of<f32>(SLOTS);
  side.postYs = Numbers.of<f32>(SLOTS);
  side.actor = create<Actor>();
  for (let place = 0; place < Most.Figures; place++) {
    side.roster[place] = create<Figure>();
    side.roster[place].side = side;
    side.roster[place].id = index * Most.Figures + place;
  }
  for (let place = 0; place < Most.Figures; place++) {
    side.roster[place].trackers = Numbers.of<i16>(Most.Trackers);
    side.roster[place].actor = create<Actor>();
    side.bodies[place] = create<Actor>();
    side.groups[place] = create<Group>();
    side.groups[place].actor = create<Actor>();
  }
  return side;
}

export const sideA = newSide(0);
export const sideB = newSide(1);
sideA.enemy = sideB;
sideB.enemy = sideA;

@unmanaged
class Clock {
  round: i32;
  turn: i32;
  /** Never the same for two move phases. */
  stamp: i32;
  /** Whether anything has happened this round that could make the next one different. */
  stirred: bool;
  /** Whether someone has been displaced since the last survey. */
  disturbed: bool;
  logging: bool;
}

export const clock = single<Clock>();
