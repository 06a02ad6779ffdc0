/** Who faces whom in a melee of formations. It is shared out as in a duel, the last to strike taking the odd foes. */
import { Trait } from '../layout/codes';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import type { Figure, Formation } from '../state/figures';
import { countFoes } from './engagement';
import { foesOf } from './formations';
import { faceFiles } from './overlaps';

/** How many foes a figure has, if `turn` of its formation strike before it. */
export function shareOfFoes(formation: Formation, turn: i32): i32 {
  const line = formation.side.enemy.line;
  let theirs = 0;
  for (let index = 0; index < line.length; index++)
    if (formation.gaps[index] <= board.contact) theirs += line[index].frontage;
  return max(1, (theirs + (turn % formation.frontage)) / formation.frontage);
}

/** A blow falls in the order of losses, but `target.foes` is that of whoever the striker faces. `partFoes` undoes this. */
export function faceFoes(figure: Figure): void {
  const formation = figure.formation;
  let done = 0;
  for (let place = 0; place < formation.living; place++) done += <i32>(formation.members[place].bouts === 0);
  if (has(Trait.Overlaps)) {
    faceFiles(figure, foesOf(formation)[0], done);
    return;
  }
  figure.foes = shareOfFoes(formation, done);
  const enemy = foesOf(formation)[0];
  if (formation.foes > 1 || enemy.foes > 1) return;
  const ours = formation.frontage;
  const fewest = ours / enemy.frontage;
  const faced = max(1, fewest + <i32>(done % ours >= ours - (ours % enemy.frontage) * (fewest + 1)));
  for (let place = 0; place < enemy.living; place++) enemy.members[place].foes = faced;
}

export function partFoes(formation: Formation): void {
  if (formation.foes === 0) return;
  countFoes(formation);
  const foes = foesOf(formation);
  for (let index = 0; index < (has(Trait.Overlaps) ? foes.length : 1); index++) countFoes(foes[index]);
}
