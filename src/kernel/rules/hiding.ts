/** Formations that start hidden, and can't be shot at until they show themselves. */
import { Trait } from '../layout/codes';
import { greater, lengthOf } from '../layout/lanes';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import { bottoms, grounds, lefts, rights, tops } from '../space/terrain';
import { clock } from '../state/clock';
import type { Formation, Side } from '../state/figures';
import { logHiding, reveal } from './formations';
import { moveInto } from './line-up';

/** One that has gone to ground takes no part in deployment. */
// @inline
export function liesInWait(formation: Formation): bool {
  return has(Trait.Hiding) && formation.isUnfound && formation.hidesIn !== null;
}

function isOnOwnSide(side: Side, piece: i32): bool {
  const x = (lefts[piece] + rights[piece]) / 2;
  const y = (bottoms[piece] + tops[piece]) / 2;
  const enemy = side.enemy.zone;
  return lengthOf(x - side.zone.x, y - side.zone.y) <= lengthOf(x - enemy.x, y - enemy.y) + board.tolerance;
}

function goToGround(formation: Formation): bool {
  for (let piece = 0; piece < grounds.length; piece++)
    if (grounds[piece] === formation.hidesIn && isOnOwnSide(formation.side, piece) && moveInto(formation, piece))
      return true;
  return false;
}

/** Once both sides stand in their lines. One that finds no ground to hide in stays there, in plain sight. */
export function hideFormations(side: Side): void {
  for (let index = 0; index < side.line.length; index++) {
    const formation = side.line[index];
    const hides = formation.hidesWithin >= 0 && !formation.isAway;
    formation.isUnfound = hides && (!formation.hidesIn || (!formation.isConfined && goToGround(formation)));
    if (clock.logging && formation.isUnfound) logHiding(formation, true);
  }
}

/** As a phase starts. Those that an enemy has come near stay in sight, even if it leaves. */
export function revealNear(side: Side): void {
  for (let index = 0; index < side.line.length; index++) {
    const formation = side.line[index];
    const near = greater(formation.hidesWithin, board.contact);
    for (let other = 0; formation.isUnfound && other < side.enemy.line.length; other++)
      if (formation.gaps[other] <= near) reveal(formation);
  }
}
