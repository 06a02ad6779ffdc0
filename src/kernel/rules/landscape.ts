/** Lays the terrain for a battle. */
import { Logged, Most } from '../layout/codes';
import { log } from '../layout/host';
import { counting } from '../layout/lanes';
import type { List, Numbers } from '../layout/memory';
import { mission } from '../layout/mission';
import { board, type Ground, type Placement, type Stencil } from '../layout/scenario';
import { bottoms, grounds, indexPieces, isCluttered, laid, lefts, rights, tops } from '../space/terrain';
import { clock, conditions } from '../state/clock';
import { randomBelow } from '../state/dice';
import { sideA, sideB } from '../state/sides';
import { cut, type Plot, pack, plots, scatter, shake, Turning } from './plots';

/** A table that is still too full has this share of its pieces swapped for smaller kinds, again and again. */
const SWAPS = 8;
const keys = changetype<Numbers<i32>>(memory.data(4 * (Most.Pieces + 4), 16));
const unsorted = changetype<List<Ground>>(memory.data(4 * (Most.Pieces + 4), 16));
const edges = changetype<Numbers<f32>>(memory.data(16 * Most.Pieces, 16));

function addPiece(plot: Plot): void {
  const piece = grounds.length;
  const ground = plot.stencil.ground;
  lefts[piece] = plot.left;
  rights[piece] = plot.left + plot.width;
  bottoms[piece] = plot.bottom;
  tops[piece] = plot.bottom + plot.depth;
  grounds.push(ground);
  if (clock.logging) log(Logged.Piece, -1, ground.id, plot.left, plot.bottom, plot.width, plot.depth);
}

function smallestOf(placement: Placement): Stencil {
  let smallest = placement.stencils[0];
  for (let index = 1; index < placement.stencils.length; index++) {
    const stencil = placement.stencils[index];
    if (stencil.width * stencil.depth < smallest.width * smallest.depth) smallest = stencil;
  }
  return smallest;
}

/** Each is of a kind drawn at random, or else of the smallest kind that its placement allows. */
function listPlots(figures: i32, atRandom: bool): void {
  plots.length = 0;
  for (let index = 0; index < board.placements.length; index++) {
    const placement = board.placements[index];
    const stencils = placement.stencils;
    for (let left = placement.perFigures > 0 ? figures / placement.perFigures : placement.count; left > 0; left--) {
      const plot = plots[plots.length++];
      plot.placement = placement;
      cut(plot, atRandom ? stencils[randomBelow(stencils.length)] : smallestOf(placement));
    }
  }
}

// @inline
function packTightly(): bool {
  return pack(0, Turning.Wide) || pack(0, Turning.Deep);
}

/** The last resort, which rolls no dice. The host refuses a battle of this many figures unless it succeeds. */
function packSmallest(figures: i32): bool {
  listPlots(figures, false);
  return packTightly();
}

export function fitsTerrain(figures: i32): bool {
  conditions.opening = mission.openings[0];
  return packSmallest(figures);
}

/** Swaps some of the largest for the smallest kind that each could be. Gives false if none could be smaller. */
function swapForSmaller(): bool {
  const wanted = 1 + plots.length / SWAPS;
  let swapped = 0;
  for (let index = 0; index < plots.length && swapped < wanted; index++) {
    const plot = plots[index];
    const smallest = smallestOf(plot.placement);
    if (plot.placement.fixed || smallest.width * smallest.depth >= plot.area) continue;
    cut(plot, smallest);
    swapped++;
  }
  return swapped > 0;
}

/** Every piece goes on the table. A crowded one first gives up the lanes between pieces, and then its largest kinds. */
function fitPlots(): void {
  const figures = sideA.roster.length + sideB.roster.length;
  const lane = board.lane;
  listPlots(figures, true);
  if (scatter(lane)) return;
  if (pack(lane, Turning.AtRandom) || pack(lane, Turning.Wide) || pack(lane, Turning.Deep)) {
    shake(lane);
    return;
  }
  let fitted = pack(0, Turning.AtRandom) || packTightly();
  while (!fitted && swapForSmaller()) fitted = packTightly();
  if (!fitted) packSmallest(figures);
  shake(0);
}

/** Few pieces go in order of what they affect: only sight, both, then only moves. Many go from left to right. */
// @inline
function rankOf(piece: i32): i32 {
  const ground = grounds[piece];
  const order = isCluttered() ? reinterpret<i32>(lefts[piece]) : <i32>ground.slows + 2 * <i32>!ground.screens;
  return order ^ ((order >> 31) >>> 1);
}

/** Each goes straight to its place, which is the number of those that come before it. */
function sortPieces(): void {
  const count = grounds.length;
  for (let piece = 0; piece < count; piece++) {
    keys[piece] = rankOf(piece);
    unsorted[piece] = grounds[piece];
    edges.setLanes(4 * piece, f32x4(lefts[piece], rights[piece], bottoms[piece], tops[piece]));
  }
  keys.setLanes(count, i32x4.splat(i32.MAX_VALUE));
  for (let piece = 0; piece < count; piece++) {
    let place = 0;
    for (let other = 0; other < count; other += 4) {
      const earlier = i32x4.lt_s(counting.lanes(other), counting.everyLane(piece));
      place += popcnt(i32x4.bitmask(i32x4.lt_s(i32x4.add(keys.lanes(other), earlier), keys.everyLane(piece))));
    }
    grounds[place] = unsorted[piece];
    laid[place] = piece;
    lefts[place] = edges[4 * piece];
    rights[place] = edges[4 * piece + 1];
    bottoms[place] = edges[4 * piece + 2];
    tops[place] = edges[4 * piece + 3];
  }
}

export function layTerrain(): void {
  grounds.length = 0;
  fitPlots();
  for (let index = 0; index < plots.length; index++) addPiece(plots[index]);
  sortPieces();
  indexPieces();
}
