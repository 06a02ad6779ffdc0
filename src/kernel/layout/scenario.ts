/** The table. The host writes these records, and a battle only reads them. */
import { type List, single } from './memory';

/** A kind of terrain. */
@unmanaged
export class Ground {
  id: i32;
  cover: i32;
  blocksSight: bool;
  impassable: bool;
  noStopping: bool;
  going: f32;
  move: f32;
  moveAtMost: f32;
  height: f32;
  crossingCost: i32;
  crossing: i32;
  /** Whether it can stop, slow or cost a move that passes through it. */
  hinders: bool;
  /** Whether it can change a move in any way. */
  slows: bool;
  /** Whether it gives cover or blocks sight. */
  screens: bool;
}

@unmanaged
export class Stencil {
  ground: Ground;
  width: f32;
  depth: f32;
}

@unmanaged
export class Placement {
  stencils: List<Stencil>;
  count: i32;
  perFigures: i32;
  margin: f32;
  fixed: bool;
  x: f32;
  y: f32;
}

@unmanaged
export class Objective {
  index: i32;
  x: f32;
  y: f32;
  radius: f32;
}

/** How much room a figure takes. The vectors have the same in every lane. */
@unmanaged
export class Size {
  /** The square of the distance between centres within which it is in contact with one on the usual base. */
  touch: v128;
  /** The same for bases that overlap, or −1. */
  overlap: v128;
  /** The least x or y that its centre may have, and the greatest. */
  inset: v128;
  rightmost: v128;
  topmost: v128;
  radius: f32;
  /** For its place in a formation. `rounding` is 0 unless it is round. */
  width: f32;
  depth: f32;
  rounding: f32;
}

@unmanaged
export class Board {
  width: f32;
  depth: f32;
  /** This and `rounds` are the most that they can be. */
  gap: f32;
  tolerance: f32;
  /** That of the usual base. */
  radius: f32;
  /** These three are gaps between bases. `contact` includes the tolerance. */
  contact: f32;
  closeIn: f32;
  standOff: f32;
  /** The room that is left between pieces of terrain, if there is any to spare. */
  lane: f32;
  rounds: i32;
  edgeFlees: bool;
  /** Whether any kind of terrain adds to a move. */
  hasRoads: bool;
  /** Whether any can't be stood in. */
  hasBarriers: bool;
  mix: bool;
  /** At deployment: the gaps within a loose body and between formations, and the most files and width of a line. */
  fileGap: f32;
  rankGap: f32;
  interval: f32;
  files: i32;
  frontage: f32;
  /** The fixed ones first, so that scattered pieces keep clear of them. */
  placements: List<Placement>;
  objectives: List<Objective>;
  heldAlone: bool;
  scoreEachRound: i32;
  scoreDecides: bool;
}

export const board = single<Board>();
