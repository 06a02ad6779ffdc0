/** Who fights whom under `overlap`, where only the files of a block that meet an enemy take part. */

import type { Action } from '../layout/actions';
import { Activity, Trait } from '../layout/codes';
import { has } from '../layout/traits';
import { game } from '../layout/turn';
import { fileMetBy, filesAgainst, filesEngaged, filesIfCentred, foeOfFile, foesAgainst, pairing } from '../space/faces';
import type { Figure, Formation } from '../state/figures';
import { query } from '../tables/sensors';

/** If so, each of its files has a foe of its own, or none. */
// @inline
export function fightsByFiles(formation: Formation): bool {
  return has(Trait.Overlaps) && formation.width > 0 && formation.foes > 0;
}

/** For a figure in a block. A rehearsal has the two centred on each other. */
export function isInFiles(action: Action, self: Figure, target: Figure): bool {
  const block = self.formation;
  if (action.activity !== Activity.Melee) return true;
  if (query.isRehearsal) return self.place % block.frontage < filesIfCentred(block, target.formation, query.aspect);
  return block.foes === 0 || foeOfFile(self) === target.formation;
}

/** For a formation that has foes. The last files that fight take the odd ones. */
export function shareFoesByFiles(formation: Formation): void {
  const theirs = foesAgainst(formation);
  const ours = filesEngaged(formation);
  for (let place = 0; place < formation.living; place++) {
    const file = place % formation.frontage;
    const own = file < ours ? (theirs + file) / ours : 1;
    formation.members[place].foes = max(1, game.sharesFoes ? own : (2 * theirs + ours) / (2 * ours));
  }
}

/**
 * A blow falls in the order of losses, but `target.foes` is that of the file which the striker meets. Where one formation
 * has the enemy to itself, as many more of its strikers meet a file as that has more foes. `turn` is the striker's among them.
 */
function faceFile(striker: Figure, enemy: Formation, turn: i32): void {
  const theirs = foesAgainst(enemy);
  const files = filesEngaged(enemy);
  const strikers = filesAgainst(striker.formation, enemy, game.overlap);
  const isOdd = turn >= strikers - (theirs % files) * ((strikers + files - 1) / files);
  const foes = enemy.foes > 1 ? (theirs + fileMetBy(striker, enemy)) / files : theirs / files + <i32>isOdd;
  for (let place = 0; place < enemy.living; place++) enemy.members[place].foes = max(1, foes);
}

/** In place of `faceFoes`, when `done` of the striker's formation have had their turn. */
export function faceFiles(striker: Figure, first: Formation, done: i32): void {
  const formation = striker.formation;
  const enemy = formation.width > 0 ? foeOfFile(striker) : first;
  const turn = formation.width > 0 ? pairing.turn : done % formation.frontage;
  if (formation.width === 0) striker.foes = max(1, (foesAgainst(formation) + turn) / formation.frontage);
  if (enemy && (formation.width > 0 || formation.foes === 1)) faceFile(striker, enemy, turn);
}
