/** Where each figure stands in its formation. */
import { Trait } from '../layout/codes';
import { greater, lesser } from '../layout/lanes';
import { has } from '../layout/traits';
import type { Formation } from '../state/figures';
import { arrangeByFiles, isStaggered } from './files';

/** A loose body is about this many times as wide as it is deep. */
const SHAPE: f32 = 1.6;

// @inline
export function usualFiles(figures: i32): i32 {
  return min(figures, <i32>ceil(sqrt(SHAPE * <f32>figures)));
}

// @inline
export function ranksOf(figures: i32, files: i32): i32 {
  return (figures + files - 1) / files;
}

/** Whether its ranks are all about as full, so that there is a figure at each corner. Otherwise only the last is short. */
// @inline
export function isEven(formation: Formation): bool {
  const members = formation.members;
  return formation.width === 0 && members[0].size === members[members.length - 1].size;
}

// @inline
function countInRank(formation: Formation, first: i32, ranksLeft: i32): i32 {
  const left = formation.living - first;
  return isEven(formation) ? ranksOf(left, ranksLeft) : min(formation.files, left);
}

function widthOfBases(formation: Formation, first: i32, count: i32): f32 {
  let width: f32 = 0;
  for (let place = first; place < first + count; place++) width += formation.members[place].size.width;
  return width;
}

function depthOfBases(formation: Formation, first: i32, count: i32): f32 {
  let depth: f32 = 0;
  for (let place = first; place < first + count; place++) depth = greater(depth, formation.members[place].size.depth);
  return depth;
}

/** A rank has room for any base that may step up into it, so that closing up never takes more ground. */
// @inline
function depthOfRank(formation: Formation, first: i32): f32 {
  const members = formation.members;
  const size = members[first].size;
  return size === members[members.length - 1].size
    ? size.depth
    : depthOfBases(formation, first, members.length - first);
}

function measure(formation: Formation, ranks: i32): void {
  let width: f32 = 0;
  let depth = -formation.rankGap;
  for (let rank = 0, first = 0; rank < ranks; rank++) {
    const count = countInRank(formation, first, ranks - rank);
    width = greater(width, widthOfBases(formation, first, count) + <f32>(count - 1) * formation.fileGap);
    depth += depthOfRank(formation, first) + formation.rankGap;
    first += count;
  }
  let rounding = <f32>Infinity;
  for (let place = 0; place < formation.living; place++)
    rounding = lesser(rounding, formation.members[place].size.rounding);
  formation.rounding = rounding;
  formation.halfWidth = greater(0, width / 2 - (has(Trait.Grid) ? <f32>0.5 : rounding));
  formation.halfDepth = greater(0, depth / 2 - (has(Trait.Grid) ? <f32>0.5 : rounding));
}

/** From its centre to the edge of its bases, or of its squares. */
// @inline
export function outerWidth(formation: Formation): f32 {
  return formation.halfWidth + (has(Trait.Grid) ? <f32>0.5 : formation.rounding);
}

// @inline
export function outerDepth(formation: Formation): f32 {
  return formation.halfDepth + (has(Trait.Grid) ? <f32>0.5 : formation.rounding);
}

/** Gives a formation the size that its figures, `files` and gaps call for, and each figure its place from the centre. */
export function arrange(formation: Formation): void {
  if (isStaggered(formation)) {
    arrangeByFiles(formation);
    return;
  }
  const ranks = ranksOf(formation.living, formation.files);
  if (isEven(formation)) formation.files = ranksOf(formation.living, ranks);
  measure(formation, ranks);
  const half = outerWidth(formation);
  let front = outerDepth(formation);
  for (let rank = 0, first = 0, corner: f32 = 0; rank < ranks; rank++) {
    const count = countInRank(formation, first, ranks - rank);
    const bases = widthOfBases(formation, first, count);
    const depth = depthOfBases(formation, first, count);
    const spreads = !has(Trait.Grid) && isEven(formation) && count > 1;
    const gap = spreads ? lesser(formation.coherency, (2 * half - bases) / <f32>(count - 1)) : formation.fileGap;
    const spare = half - (bases + <f32>(count - 1) * gap) / 2;
    let left = (has(Trait.Grid) ? floor(spare) : spare) - half;
    // One that is alone in its rank stands straight behind the deepest base in front, and so stays in coherency.
    if (rank > 0 && count === 1 && formation.width === 0)
      left = corner - (has(Trait.Grid) ? floor(bases / 2) + 0.5 : bases / 2);
    for (let place = first, deepest: f32 = -1; place < first + count; place++) {
      const figure = formation.members[place];
      const size = figure.size;
      figure.across = left + size.width / 2;
      figure.along = front - (has(Trait.Grid) ? size.depth : depth) / 2;
      if (size.depth > deepest) corner = has(Trait.Grid) ? left + floor(size.width / 2) + 0.5 : figure.across;
      deepest = greater(deepest, size.depth);
      left += size.width + gap;
    }
    front -= depthOfRank(formation, first) + formation.rankGap;
    first += count;
  }
}
