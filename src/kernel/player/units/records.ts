/** What a player keeps about each formation of both sides. Harm is counted in figures, and worth as a share of an army. */
import type { Aspect, Exertion } from '../../layout/codes';
import type { Numbers } from '../../layout/memory';
import type { Objective } from '../../layout/scenario';
import { FORMATION_BYTES, Formation } from '../../state/figures';

/** A formation's ranges are cut into at most this many bands. The band after those is out of range. */
export const CUTS = 7;

/** How a round of melee starts, for the one whose blows are counted. */
export enum Bout {
  Ongoing,
  Charging,
  Receiving,
}

/** Where a prospect's numbers start, and the length of one list of bands. */
export const FIRE_AT: usize = 16;
export const BAND_BYTES = 4 * (CUTS + 1);
export const BLOWS_AT: usize = FIRE_AT + 9 * BAND_BYTES;
export const RISKS_AT: usize = BLOWS_AT + 4 * 9;
export const PROSPECT_BYTES = <i32>RISKS_AT + 4 * 9;

/** What one formation, at full strength, can expect to do to another in a round. Its numbers follow the record. */
@unmanaged
export class Prospect {
  /** The shares of its fire that are left against light cover, against a target that it can't see, and into a melee. */
  covered: f32;
  blind: f32;
  intoMelee: f32;

  /** By band. */
  @inline
  fire(aspect: Aspect, exertion: Exertion): Numbers<f32> {
    return changetype<Numbers<f32>>(changetype<usize>(this) + FIRE_AT + <usize>((3 * aspect + exertion) * BAND_BYTES));
  }

  /** By `Bout`. */
  @inline
  blows(aspect: Aspect): Numbers<f32> {
    return changetype<Numbers<f32>>(changetype<usize>(this) + BLOWS_AT).from(3 * aspect);
  }

  /** The harm that its own blows do it. */
  @inline
  risks(aspect: Aspect): Numbers<f32> {
    return changetype<Numbers<f32>>(changetype<usize>(this) + RISKS_AT).from(3 * aspect);
  }
}

/** Its fields from `nearCuts` to `actedIn` are copied into a `Quartet`, in this order. Masks are all ones, or 0. */
@unmanaged
export class Unit extends Formation {
  // These hold for a match-up.
  /** The first four of its `cuts`. */
  nearCuts: v128;
  self: Unit;
  /** Those of its kind, and where an enemy's prospect against its kind lies among that enemy's. */
  prospects: usize;
  column: usize;
  /** A mask of `hasFront`. */
  front: i32;
  /** Its mean walk, and the share of its fire that it keeps up as it reloads. */
  pace: f32;
  duty: f32;
  /** The widest arc of its blows, and that of its charge. */
  meleeArc: f32;
  chargeArc: f32;
  /** Its longest move into contact. The chance of arriving rises from nothing at `lungeTop`, by `lungeSlope`. */
  lunge: f32;
  lungeTop: f32;
  lungeSlope: f32;

  // These are kept by `worth.ts`.
  /** Its `nerve`, or 0 while it is barred from charging. */
  daring: f32;
  /** Its figures, less the share of each that wounds have taken; and what each is worth to its owner, and as a target. */
  left: f32;
  worth: f32;
  prize: f32;
  /** The share of its attack that is left. */
  strength: f32;
  /** Its `reach` and its `foes`, and a mask of `isPresent`. */
  range: f32;
  company: f32;
  here: i32;
  /** The round of its last turn. */
  actedIn: i32;

  // These too hold for a match-up.
  farCuts: v128;
  /** The first of its side that is just like it, whose prospects it shares. */
  like: Unit;
  bands: i32;
  /** Its mean walk with a run. */
  speed: f32;
  /** The mean of its move into contact, whether that is rolled for, and its chance of daring it. */
  meanLunge: f32;
  rollsLunge: bool;
  nerve: f32;
  /** The widest arc of its fire, and whether it has a weapon that can be fired after half a move but not after more. */
  fireArc: f32;
  firesAfterHalf: bool;
  /** How many of its figures take part in its attacks, when it is whole. */
  fighters: i32;
  /** Whether any of its figures has more than one wound. */
  hasWounds: bool;
  /** Its shares of its side's power to harm the enemy, and to last against it. */
  offence: f32;
  toughness: f32;
  /** The share of the enemy's whole army that it destroys in a round by fire, and by blows. */
  firepower: f32;
  might: f32;
  /** The share of the whole score that its side would lose with it. */
  bounty: f32;

  /** For each enemy: what that could do to it, and it to that. See `threats.ts`. */
  dangers: Numbers<f32>;
  openings: Numbers<f32>;
  /** Its `changes` and the mood's `era` added up, when its worth and its dangers were worked out. */
  appraisedAt: i32;
  stockedAt: i32;

  /** The objective that it was last making for. */
  goal: Objective | null;
  /** For a transport: whether it stayed where it was, in its last turn. */
  isStalled: bool;
  /** Its target in the phase `aimedIn`, and whether that began as a melee. */
  aim: Unit | null;
  aimedIn: i32;
  aimIsFoe: bool;

  @inline
  against(enemy: Unit): Prospect {
    return changetype<Prospect>(this.prospects + enemy.column);
  }

  /** The far edge of each band, and then infinity. */
  @inline
  cut(band: i32): f32 {
    return load<f32>(this.cutAt(band));
  }

  @inline
  setCut(band: i32, cut: f32): void {
    store<f32>(this.cutAt(band), cut);
  }

  @inline
  cutAt(band: i32): usize {
    const first = band < 4 ? offsetof<Unit>('nearCuts') : offsetof<Unit>('farCuts') - 16;
    return changetype<usize>(this) + first + 4 * <usize>band;
  }

  @inline
  bandAt(gap: f32): i32 {
    const gaps = f32x4.splat(gap);
    return popcnt(i32x4.bitmask(f32x4.lt(this.nearCuts, gaps)) | (i32x4.bitmask(f32x4.lt(this.farCuts, gaps)) << 4));
  }

  /** The longest range of its living figures, or −1. */
  @inline
  get reach(): f32 {
    return this.lead.reach;
  }
}

// @inline
export function unitOf(formation: Formation): Unit {
  if (offsetof<Unit>() > <usize>FORMATION_BYTES) ERROR('A formation has outgrown its room.');
  return changetype<Unit>(formation);
}
