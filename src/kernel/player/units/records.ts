/** What a player keeps about each formation of both sides. Harm is counted in figures, and worth as a share of an army. */
import type { Table } from '../../layout/actions';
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
    return changetype<Numbers<f32>>(this).from(4 + (3 * aspect + exertion) * (CUTS + 1));
  }

  /** By `Bout`. */
  @inline
  blows(aspect: Aspect): Numbers<f32> {
    return changetype<Numbers<f32>>(this).from(4 + 9 * (CUTS + 1) + 3 * aspect);
  }

  /** The harm that its own blows do it. */
  @inline
  risks(aspect: Aspect): Numbers<f32> {
    return this.blows(aspect).from(9);
  }
}

export const PROSPECT_BYTES = 4 * (4 + 9 * (CUTS + 1) + 18);

@unmanaged
export class Unit extends Formation {
  // These hold for a match-up.
  /** The first of its side that is just like it, whose prospects it shares, and that one's place among all such. */
  like: Unit;
  kind: i32;
  prospects: usize;
  /** The far edge of each band, and then infinity. */
  cuts: Numbers<f32>;
  bands: i32;
  /** Its mean walk, and with a run. */
  pace: f32;
  speed: f32;
  /** The move with which it reaches contact, the longest that that can be, and the arc and chance of daring it. */
  lunges: Table | null;
  lunge: f32;
  chargeArc: f32;
  nerve: f32;
  /** The widest arcs of its weapons. */
  fireArc: f32;
  meleeArc: f32;
  /** The share of its fire that it keeps up, as it reloads. */
  duty: f32;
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

  // These hold for a phase, and are as the side that is acting sees them.
  /** Its figures, less the share of each that wounds have taken, and what each is worth. */
  left: f32;
  worth: f32;
  /** The share of its attack that is left. */
  strength: f32;

  // These are kept by `threats.ts`.
  /** For each enemy: what that could do to it, and it to that. */
  dangers: Numbers<f32>;
  openings: Numbers<f32>;
  /** How it stood when its own side last looked, and when the enemy did. */
  ownMark: f32;
  enemyMark: f32;
  hasChanged: bool;
  chargeKey: i32;
  chargeGain: f32;

  /** The objective that it was last making for, and the round of its last turn. */
  goal: Objective | null;
  actedIn: i32;
  /** For a transport: whether it stayed where it was, in its last turn. */
  isStalled: bool;
  /** Its target in the phase `aimedIn`, and whether that began as a melee. */
  aim: Unit | null;
  aimedIn: i32;
  aimIsFoe: bool;

  @inline
  against(enemy: Unit): Prospect {
    return changetype<Prospect>(this.like.prospects + <usize>(enemy.like.kind * PROSPECT_BYTES));
  }

  @inline
  bandAt(gap: f32): i32 {
    const gaps = f32x4.splat(gap);
    const cuts = this.like.cuts;
    return popcnt(i32x4.bitmask(f32x4.lt(cuts.lanes(0), gaps)) | (i32x4.bitmask(f32x4.lt(cuts.lanes(4), gaps)) << 4));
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
