/** What a player keeps for itself about each of its figures and bodies, and about its side. */
import { clamped, wholeOf } from '../layout/lanes';
import { type Numbers, single } from '../layout/memory';
import type { Objective } from '../layout/scenario';
import type { Weights } from '../layout/weights';
import type { Order } from '../rules/order';
import { Lookout } from '../space/nearest';
import { BODY_BYTES, Body, type Figure, RECORD_BYTES, type Side } from '../state/figures';

/** What a tactic asks of the rest of the player. Each file in `tactics/` gives its own as `HABITS`. */
export enum Habit {
  None = 0,
  /** It is never asked whether to move, and takes no objective. */
  NeverMoves = 1,
  /** It gives up no ground for a shot, and under a limit its foremost go first. */
  Rushes = 2,
  /** It needs a `Plan` for each body, and the `outlook`. It also picks its targets. */
  Weighs = 4,
  /** Its side's figures are asked from the rearmost forwards, and `queue` says how things stand. */
  WaitsForRear = 8,
}

@unmanaged
export class Mind extends Lookout {
  /** Its place in `TACTICS`, and that tactic's habits. */
  tactic: i32;
  habits: u32;
  /** The `Manner` that a move has unless its tactic says otherwise. */
  manner: u32;
  weights: Weights;
  /** Whether it weighs its targets, and the enemy has more than one profile. */
  picksTargets: bool;
  /** No phase before this one gives it a shot. */
  firstShot: i32;
  /** Whether it is outside its group's largest body. */
  follows: bool;
  objective: Objective | null;
}

/** A weapon's range is cut into this many equal bands, which suits halves, thirds and quarters. */
export const BANDS = 12;

/** What a body's figures can expect to do to the enemy in a round. See `plans.ts`. */
@unmanaged
export class Plan extends Body {
  tactic: i32;
  /** Its shooting in each band, standing and after a move. */
  still: Numbers<f32>;
  moving: Numbers<f32>;
  bandsPerLength: f32;
  /** The share of that which it can keep up, and the mean over the bands of what it keeps up. */
  duty: f32;
  meanFire: f32;
  /** The share of its shooting that light cover stops. */
  coverStops: f32;
  melee: f32;
  /** Its mean move and charge. */
  pace: f32;
  lunge: f32;
  /** How many of its figures are free to shoot. */
  shooters: i32;

  @inline
  at(fire: Numbers<f32>, distance: f32): f32 {
    return fire[wholeOf(clamped(distance * this.bandsPerLength, 0, <f32>BANDS))];
  }
}

@unmanaged
export class Player {
  weights: Weights;
  /** Those of all its figures together. */
  habits: u32;
  /** Those that all its figures have. */
  sharedHabits: u32;
  /** It is above 0 if the side would win a battle in which nothing happened. For units it is a share of the whole score. */
  headStart: f32;
  /** The rest are for formations. This is the room for their prospects. */
  prospects: usize;
  room: i32;
  /** The share of the whole score that one objective gives at the end, and in each round. */
  finalStake: f32;
  roundStake: f32;
  /** How many figures both sides had left when it last looked, and the last round in which that changed. */
  lastLeft: f32;
  lastLoss: i32;
  /** Whether it waits for the enemy, and the round in which it decided that. */
  holdsOff: bool;
  decidedIn: i32;
  /** Its units in fours, for how many there is room, and as in `Unit`, when they were last appraised. */
  quartets: usize;
  quartetRoom: i32;
  appraisedAt: i32;
}

const playerA = single<Player>();
const playerB = single<Player>();

// @inline
export function playerOf(side: Side): Player {
  return select(playerB, playerA, side.index);
}

// @inline
export function mindOf(figure: Figure): Mind {
  if (offsetof<Mind>() > RECORD_BYTES) ERROR('A figure has outgrown its room.');
  return changetype<Mind>(figure);
}

// @inline
export function planOf(body: Body): Plan {
  if (offsetof<Plan>() > <usize>BODY_BYTES) ERROR('A body has outgrown its room.');
  return changetype<Plan>(body);
}

/** The one order that is being given. */
export const order = single<Order>();
