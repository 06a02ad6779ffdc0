/** A block whose bases differ in depth stands file by file, so that a horseman takes the room of the man behind him too. */
import { Most, Trait } from '../layout/codes';
import { greater, lesser } from '../layout/lanes';
import { Numbers } from '../layout/memory';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import type { Formation } from '../state/figures';

const lefts = Numbers.of<f32>(Most.Figures);
const depths = Numbers.of<f32>(Most.Figures);

export function isStaggered(formation: Formation): bool {
  const members = formation.members;
  if (formation.width === 0 || members[0].size === members[members.length - 1].size) return false;
  for (let place = 1; place < members.length; place++)
    if (members[place].size.depth !== members[0].size.depth) return true;
  return false;
}

/** The widest bases are in front, so any other fits any file. Each joins the shortest, and so losses never deepen the block. */
export function arrangeByFiles(formation: Formation): void {
  const members = formation.members;
  const files = min(formation.files, members.length);
  let width: f32 = 0;
  let depth: f32 = 0;
  let rounding = <f32>Infinity;
  for (let file = 0; file < files; file++) {
    lefts[file] = width;
    depths[file] = 0;
    width += members[file].size.width;
  }
  for (let place = 0; place < members.length; place++) {
    const figure = members[place];
    let file = place < files ? place : 0;
    for (let other = 1; place >= files && other < files; other++)
      if (depths[other] < depths[file] - board.tolerance) file = other;
    const spare = (members[file].size.width - figure.size.width) / 2;
    figure.across = lefts[file] + (has(Trait.Grid) ? floor(spare) : spare) + (figure.size.width - width) / 2;
    figure.along = -depths[file] - figure.size.depth / 2;
    depths[file] += figure.size.depth;
    depth = greater(depth, depths[file]);
    rounding = lesser(rounding, figure.size.rounding);
  }
  for (let place = 0; place < members.length; place++) members[place].along += depth / 2;
  formation.rounding = rounding;
  formation.halfWidth = greater(0, width / 2 - (has(Trait.Grid) ? <f32>0.5 : rounding));
  formation.halfDepth = greater(0, depth / 2 - (has(Trait.Grid) ? <f32>0.5 : rounding));
}
