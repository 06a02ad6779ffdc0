/** The numbers that the kernel and its host agree on. This file is both TypeScript and AssemblyScript. */

export enum Role {
  Self,
  Target,
}

export enum Extent {
  First,
  Party,
  Group,
  Side,
}

export enum Deed {
  Note,
  Set,
  Add,
  Status,
  Push,
  Kill,
  Wound,
  Each,
  Rout,
  /** These two do nothing, but tell the later rolls of a group's attack a running total, or that a test was made. */
  Total,
  Test,
}

export enum Shape {
  Blast,
  Cone,
  Nearest,
  Group,
}

export enum Picks {
  Figure,
  Enemy,
  Friend,
}

export enum Drift {
  None,
  Long,
  Short,
  Astray,
}

export enum Sense {
  Moved,
  Charged,
  Cover,
  Foes,
  Count,
  Line,
  WoundsLost,
  GroupSize,
  SideSize,
  Objectives,
  BrokenGroups,
  Beaten,
  Total,
  Counter,
  Status,
  Round,
  Height,
  Aspect,
  Ranks,
  Files,
  Flanked,
  PointsLost,
  Role,
  Option,
  Crowd,
}

/** In the order of `ASPECTS` in `ruleset/built-in.ts`. */
export enum Aspect {
  Front,
  Flank,
  Rear,
}

export enum Scope {
  Friends,
  Enemies,
  Party,
  Group,
  Side,
}

/** The commonest things that rules read of a figure, packed into 16 bits so that a row's key is one mask. */
export enum Bits {
  Moved = 1,
  Charged = 2,
  Cover = 0x3c,
  Foes = 0xffc0,
}

export enum Activity {
  Move = 1,
  Shoot = 2,
  Melee = 4,
  Aid = 8,
}

/** How much of its move a figure has used this turn. */
export enum Exertion {
  None,
  Half,
  Full,
  Spent,
}

export enum By {
  Figure,
  Profile,
  Group,
  Side,
  EveryGroup,
}

export enum At {
  Figure,
  Group,
  InRange,
}

export enum Acts {
  EachSide,
  Both,
  First,
}

export enum TurnOrder {
  Sides,
  Phases,
  Groups,
}

export enum After {
  Casualty,
  Charge,
  Move,
  Event,
}

export enum Entry {
  Edge,
  Flank,
  Anywhere,
}

export enum PhaseKind {
  Move,
  Attack,
  Test,
}

export enum Fate {
  Living,
  Dead,
  Fled,
}

export enum Verdict {
  A,
  B,
  BothDead,
  Undecided,
}

/** What a run of battles keeps besides its counts, as bits. */
export enum Keep {
  Counts = 0,
  Log = 1,
  Blocks = 2,
  Luck = 4,
}

export enum Count {
  Verdicts,
  FirstPlayerWins,
  Rounds,
  Survivors,
  Dead,
  Fled,
}

/** What is added up for each block of trials. The first four are the verdicts. `Left` and `Score` have one for each side. */
export enum Sum {
  FirstPlayerWins = 4,
  Rounds = 5,
  Left = 6,
  Score = 8,
  Measures = 10,
  All = 18,
}

/** How many measures a battle's luck has, and the folds into which trials are dealt. These divide `Most.Blocks`. */
export enum Luck {
  Measures = 8,
  Folds = 4,
}

/** What is added up for each fold of trials: for each verdict its count and then its measures, and half the table of their products. */
export enum Fold {
  Verdict = 9,
  Products = 36,
  All = 72,
}

/** What the ledger adds up for each account. The first two are each a sum, then the two halves of a sum of squares. */
export enum Entered {
  Removed = 0,
  Lost = 3,
  Damaged = 6,
  Fielded = 7,
  Idle = 8,
  Held = 9,
  All = 10,
}

export enum Logged {
  Piece,
  Deploy,
  Round,
  Turn,
  Move,
  Roll,
  Push,
  Wound,
  Track,
  Note,
  Remove,
  End,
  /** A fellow of the figure that made the last roll, who joined in it. */
  Join,
  /** A figure that closes ranks, or follows up. */
  Shift,
  /** These two together give a formation's footprint. */
  Form,
  Extent,
  /** A formation leaves the table, and one of its figures is set down on it. */
  Away,
  Arrive,
  /** What was rolled for the battle, and then each option. */
  Conditions,
  Option,
  /** The scores, and who has each objective, as a round ends. */
  Standing,
  /** A figure has another profile, as its body changes formation. The events of a move follow. */
  Reform,
  /** A formation starts hidden, or stops being so. */
  Hiding,
  /** After a formation's charge: the ground that it had to cover, without the lining up that is free. */
  Reached,
}

export enum Gait {
  Walk,
  Run,
  Charge,
}

/** What a game and its scenario use. Only `Grid`, `Bases`, `Melee`, `Formations` and `Overlaps` change the play: the rest just let code be left out. */
export enum Trait {
  Grid = 1,
  /** Figures take up room. */
  Bases = 2,
  Melee = 4,
  Terrain = 8,
  Objectives = 16,
  Reactions = 32,
  Trackers = 64,
  Sensors = 128,
  /** Anything done by, or to, more than one figure at once. */
  Parties = 256,
  /** Aid, conditions, using all weapons, templates, minimum range, move-or-fire. */
  Choices = 512,
  /** Strike order, and simultaneous blows. */
  Timing = 1024,
  /** Rolled charges, tests to charge, and limits on who moves. */
  Orders = 2048,
  /** Room for so many figures or pieces of terrain that a search should not take them all. */
  Crowds = 4096,
  /** Room for more than 64 figures on a side. */
  LongRanks = 8192,
  /** Terrain that takes a test to cross. */
  Hazards = 16384,
  /** A rule of a melee that reads the distance. */
  MeasuredBlows = 32768,
  /** Figures stand in formations, and all distances are between those. It comes with `Parties`. */
  Formations = 65536,
  /** Loose figures on round bases of different widths. */
  Sizes = 131072,
  /** Only the files of a block that meet an enemy fight. It comes with `Formations`. */
  Overlaps = 1 << 24,
  /** Formations that start hidden. */
  Hiding = 1 << 25,
  /** Bodies that can change their formation. */
  Reforms = 1 << 26,
}

/** Stands for the traits in the built kernel, until the host replaces it. */
export enum Placeholder {
  Traits = 0x5eed7a17,
}

export enum Most {
  Figures = 500,
  Trackers = 32,
  Rounds = 1000,
  Pieces = 256,
  Objectives = 16,
  Options = 64,
  /** A body's own, none of the turn's `reform`, and each of those. */
  Stances = 7,
  Blocks = 128,
  /** For each ending of a duel. */
  Counters = 8,
  /** Of a point or a figure, in the ledger. */
  Parts = 10000,
}
