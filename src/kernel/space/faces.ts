/** Which faces of two formations meet in a melee and, under `overlap`, which files of a block are then opposite each foe. */
import { Aspect, Trait } from '../layout/codes';
import { clamped, greater, lesser } from '../layout/lanes';
import { single } from '../layout/memory';
import { board } from '../layout/scenario';
import type { Footprint } from '../layout/shapes';
import { has } from '../layout/traits';
import { game } from '../layout/turn';
import type { Figure, Formation } from '../state/figures';
import { aspectAt } from './footprints';

/** A file that is half opposite an enemy faces it, whatever the rounding. */
const HALF: f32 = 0.51;
const PARALLEL: f32 = 0.99;

/** The face of a footprint beyond which most clear ground parts it from another. */
export function faceMet(footprint: Footprint, other: Footprint): Aspect {
  const along = footprint.along(other.x, other.y);
  const across = abs(footprint.across(other.x, other.y));
  const beside = across - footprint.halfWidth - other.extent(footprint.aheadY, -footprint.aheadX);
  const beyond = abs(along) - footprint.halfDepth - other.extent(footprint.aheadX, footprint.aheadY);
  return beside > beyond + board.tolerance ? Aspect.Flank : along >= 0 ? Aspect.Front : Aspect.Rear;
}

/**
 * Where an enemy stands, as a formation sees it. One with a front that is in contact is on the face that it touches, since
 * the centre of a wide block may be far to the side of a narrow one that it meets head on. Under `overlap` the
 * same goes at any distance: it is on a flank only once its nearest corner is.
 */
export function aspectOfEnemy(formation: Formation, enemy: Formation): Aspect {
  if (!formation.hasFront) return Aspect.Front;
  const byFace = enemy.hasFront && (has(Trait.Overlaps) || formation.gapTo(enemy) <= board.contact);
  return byFace ? faceMet(formation, enemy) : aspectAt(formation, enemy.x, enemy.y);
}

/** Of those who are left. The footprint is no guide, as it shrinks only when the phase ends. */
function widthOfFront(block: Formation): f32 {
  const members = block.members;
  const files = block.frontage;
  if (members[0].size === members[files - 1].size) return <f32>files * members[0].size.width;
  let width: f32 = 0;
  for (let place = 0; place < files; place++) width += members[place].size.width;
  return width;
}

/** Those of a block that face a stretch of ground, which is `offset` to the right of it, and up to `beyond` more each way. */
function filesOpposite(block: Formation, stretch: f32, offset: f32, beyond: f32): i32 {
  const files = <f32>block.frontage;
  const scale = files / greater(widthOfFront(block), board.tolerance);
  const left = clamped(files / 2 + (offset - stretch / 2) * scale, 0, files);
  const right = clamped(files / 2 + (offset + stretch / 2) * scale, 0, files);
  return max(1, <i32>(lesser(files, right + beyond) - greater(0, left - beyond) + HALF));
}

/** A loose body spreads along the whole of any front. */
// @inline
function spreads(formation: Formation): bool {
  return formation.width === 0 && formation.size > 1;
}

/** For a block that has lined up with the middle of one face of an enemy. */
export function filesIfCentred(block: Formation, enemy: Formation, aspect: Aspect): i32 {
  if (spreads(enemy)) return block.frontage;
  const depth: f32 = 2 * (enemy.halfDepth + enemy.rounding) + <f32>has(Trait.Grid);
  return filesOpposite(block, aspect === Aspect.Flank ? depth : widthOfFront(enemy), 0, <f32>game.overlap);
}

/** For an enemy in contact. One on a flank meets only the file at that end. */
export function filesAgainst(formation: Formation, enemy: Formation, beyond: i32): i32 {
  if (formation.width === 0) return formation.frontage;
  if (aspectOfEnemy(formation, enemy) === Aspect.Flank) return 1;
  if (spreads(enemy)) return formation.frontage;
  const isParallel = abs(enemy.aheadX * formation.aheadX + enemy.aheadY * formation.aheadY) > PARALLEL;
  const stretch: f32 = isParallel
    ? widthOfFront(enemy)
    : 2 * enemy.extent(formation.aheadY, -formation.aheadX) + <f32>has(Trait.Grid);
  return filesOpposite(formation, stretch, formation.across(enemy.x, enemy.y), <f32>beyond);
}

/** The enemies in contact with it. Where two fronts meet, a file that touches only at the corner counts though it can't strike. */
export function foesAgainst(formation: Formation): i32 {
  const line = formation.side.enemy.line;
  let foes = 0;
  for (let index = 0; index < line.length; index++) {
    if (formation.gaps[index] > board.contact) continue;
    const enemy = line[index];
    const isHeadOn = (aspectOfEnemy(formation, enemy) | aspectOfEnemy(enemy, formation)) === Aspect.Front;
    foes += filesAgainst(enemy, formation, max(game.overlap, <i32>isHeadOn));
  }
  return foes;
}

/** Against those enemies before `end` in their line that are to its front, or else against those that are not. */
function sumOfFiles(formation: Formation, toFront: bool, beyond: i32, end: i32): i32 {
  const line = formation.side.enemy.line;
  let files = 0;
  for (let index = 0; index < end; index++) {
    if (formation.gaps[index] <= board.contact && (aspectOfEnemy(formation, line[index]) === Aspect.Front) === toFront)
      files += filesAgainst(formation, line[index], beyond);
  }
  return files;
}

/** The files among which its foes are shared: those that fight to its front, if any do. */
export function filesEngaged(formation: Formation): i32 {
  const all = formation.side.enemy.line.length;
  const files = sumOfFiles(formation, true, game.overlap, all);
  return max(1, min(formation.frontage, files > 0 ? files : sumOfFiles(formation, false, game.overlap, all)));
}

@unmanaged
class Pairing {
  /** How many files of the block fight the same foe, and come before this one. */
  turn: i32;
}

export const pairing = single<Pairing>();

/**
 * The enemy that a figure's file fights, if any. Wherever along its front a block is met, the files that fight are counted
 * from its first, in which its leaders and its best figures stand. Those that face an enemy to the front come first, then
 * those that overlap one, and then those for any other enemy.
 */
export function foeOfFile(figure: Figure): Formation | null {
  const block = figure.formation;
  const line = block.side.enemy.line;
  let file = figure.place % block.frontage;
  for (let pass = 0; pass < 3; pass++) {
    for (let index = 0; index < line.length && (pass !== 1 || game.overlap > 0); index++) {
      if (block.gaps[index] > board.contact) continue;
      const enemy = line[index];
      if ((aspectOfEnemy(block, enemy) === Aspect.Front) === (pass === 2)) continue;
      const before = pass === 1 ? filesAgainst(block, enemy, 0) : 0;
      const files = filesAgainst(block, enemy, pass === 0 ? 0 : game.overlap) - before;
      pairing.turn = before + file;
      if (file < files) return enemy;
      file -= files;
    }
  }
  return null;
}

/** The file of an enemy that a striker meets. A flank or the rear is reckoned to be at its last, which take the odd foes. */
export function fileMetBy(striker: Figure, enemy: Formation): i32 {
  const formation = striker.formation;
  const last = filesEngaged(enemy) - 1;
  if (aspectOfEnemy(enemy, formation) !== Aspect.Front) return last;
  foeOfFile(striker);
  return min(last, sumOfFiles(enemy, true, 0, formation.index) + pairing.turn);
}

/**
 * Whether an enemy is in contact with a figure's flank or rear. Under `overlap`, a figure that rolls or is struck `singly`
 * is flanked only if its file is. `striker` is whoever attacks it, if anyone.
 */
export function isFlanked(figure: Figure, striker: Figure | null, singly: bool): bool {
  const formation = figure.formation;
  if (formation.foes === 0 || formation.living === 0) return false;
  const flanked = sumOfFiles(formation, false, 0, formation.side.enemy.line.length);
  if (!has(Trait.Overlaps) || !singly || flanked === 0 || formation.width === 0) return flanked > 0;
  if (striker && formation.gapTo(striker.formation) > board.contact) return true;
  const engaged = filesEngaged(formation);
  const file = striker ? fileMetBy(striker, formation) : figure.place % formation.frontage;
  return file < engaged && file >= engaged - flanked;
}
