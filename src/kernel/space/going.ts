/** What terrain does to a move along a straight line. */
import { Trait } from '../layout/codes';
import { greater, lengthOf, lesser } from '../layout/lanes';
import { single } from '../layout/memory';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import type { Figure } from '../state/figures';
import { contains, grounds, TRACE_BYTES, type Trace, trace } from './terrain';

@unmanaged
export class Going {
  /** What it adds to the move, and the most that it allows. */
  change: f32;
  most: f32;
  /** How many pieces the line met. */
  met: i32;
}

const probed = single<Going>();
const probe = changetype<Trace>(memory.data(TRACE_BYTES, 16));

/** What the ground that a figure stands on adds to its move. */
// @inline
export function bonusAt(figure: Figure): f32 {
  if (!has(Trait.Terrain)) return 0;
  if (!board.hasRoads) return 0;
  let bonus: f32 = 0;
  for (let piece = 0; piece < grounds.length; piece++) {
    if (grounds[piece].move > bonus && contains(piece, figure.stand.x, figure.stand.y)) bonus = grounds[piece].move;
  }
  return bonus;
}

/**
 * Gives whether anything along a line affects a move. A bonus needs the move to start on the piece. The worst penalty
 * and the lowest cap apply if it touches one.
 */
export function findGoing(x: f32, y: f32, dx: f32, dy: f32, length: f32, line: Trace, going: Going): bool {
  const count = trace(x, y, dx, dy, length, line);
  going.most = Infinity;
  going.change = 0;
  return count > 0 && weighGoing(count, line, going);
}

function weighGoing(count: i32, line: Trace, going: Going): bool {
  let bonus: f32 = 0;
  let penalty: f32 = 0;
  let most = <f32>Infinity;
  let hinders = 0;
  for (let index = 0; index < count; index++) {
    const piece = line.met[index];
    const ground = grounds[piece];
    if (board.hasRoads && line.entries[piece] <= 0) bonus = greater(bonus, ground.move);
    penalty = lesser(penalty, ground.move);
    most = lesser(most, ground.moveAtMost);
    hinders |= <i32>ground.hinders;
  }
  going.met = count;
  going.most = most;
  going.change = bonus > 0 ? bonus : penalty;
  return hinders !== 0 || going.change !== 0 || most < Infinity;
}

/** Whether nothing on the straight way to a point affects a move. */
export function isOpenGoing(figure: Figure, x: f32, y: f32): bool {
  return !has(Trait.Terrain) || !findGoing(figure.x, figure.y, x - figure.x, y - figure.y, 1, probe, probed);
}

/** The roll that would carry a figure this far straight towards a foe. */
export function rollNeeded(figure: Figure, foe: Figure, length: f32): f32 {
  if (!has(Trait.Terrain)) return length;
  const from = figure.stand;
  const to = foe.stand;
  const apart = lengthOf(to.x - from.x, to.y - from.y);
  findGoing(from.x, from.y, (to.x - from.x) / apart, (to.y - from.y) / apart, length, probe, probed);
  return length > probed.most ? Infinity : length - probed.change;
}
