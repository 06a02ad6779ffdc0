/** The turn. The host writes these records, and a battle only reads them. */
import { type Acts, type After, type At, By, type PhaseKind, Trait, type TurnOrder } from './codes';
import { type List, type Numbers, single } from './memory';
import { has } from './traits';

/** A rule is named by its slot in every profile's `actions`, which is −1 for none. */
@unmanaged
export class Phase {
  kind: PhaseKind;
  by: By;
  acts: Acts;

  move: i32;
  run: i32;
  charge: i32;
  chargeTest: i32;
  shortChargeAdvances: bool;
  /** In radians, and as an arc within which a unit with a front can charge. */
  pivot: f32;
  chargeArc: f32;
  limit: i32;
  limitPer: By;
  limitCounts: By;

  shoot: i32;
  melee: i32;
  aid: i32;
  at: At;
  againstEach: bool;
  allWeapons: bool;
  ordered: bool;
  simultaneous: bool;
  split: bool;

  test: i32;
}

/** Whether figures roll one by one. */
// @inline
export function isSingle(phase: Phase): bool {
  return !has(Trait.Parties) || phase.by === By.Figure;
}

@unmanaged
export class Reaction {
  after: After;
  event: i32;
  by: By;
  slot: i32;
  /** If it is made with weapons, it is played as this. */
  attack: Phase | null;
}

@unmanaged
export class Game {
  order: TurnOrder;
  initiativeEachRound: bool;
  hasWounds: bool;
  readsRound: bool;
  /** Whether a figure can be seen to act, or to have charged, in its enemy's turn. */
  restsAtOnce: bool;
  groupsBreak: bool;
  figuresReact: bool;
  /** Whether any reaction follows a move. */
  watchesMoves: bool;
  drawsFromBag: bool;
  /** The free move after deployment, and the slot of the rule by which reserves arrive. */
  scouting: Phase | null;
  arrival: i32;
  /** Whether both sides of a melee roll before any blow lands. */
  strikesAtOnce: bool;
  readsAspect: bool;
  /** Whether the figures of a formation count their foes one by one. Otherwise all have as many as most do. */
  sharesFoes: bool;
  /** Whether any phase has a `reach`; and whether that, or a template, makes it matter where a figure stands in a loose body. */
  hasReach: bool;
  placesMatter: bool;
  /** With `Trait.Overlaps`: how many files fight beyond each end of those that face an enemy. */
  overlap: i32;
  phases: List<Phase>;
  reactions: List<Reaction>;
  trackers: i32;
  trackerSteps: Numbers<i32>;
  /** The activities that each status bars. */
  trackerBars: Numbers<u32>;
  /** One bit for each tracker that is a status. */
  statuses: u32;
  /** The same for those that go down, and up, each turn. */
  falling: u32;
  rising: u32;
  forEver: i32;
}

export const game = single<Game>();
