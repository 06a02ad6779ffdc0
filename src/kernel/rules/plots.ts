/** The pieces of terrain while they are being fitted onto the table, before any is laid. */

import { Most, Trait } from '../layout/codes';
import { create, List, Numbers } from '../layout/memory';
import { board, type Placement, type Stencil } from '../layout/scenario';
import { has } from '../layout/traits';
import { conditions } from '../state/clock';
import { randomBelow, randomFraction } from '../state/dice';

@unmanaged
export class Plot {
  placement: Placement;
  stencil: Stencil;
  left: f32;
  bottom: f32;
  width: f32;
  depth: f32;
  /** The limits of the ground that it may lie on. */
  south: f32;
  north: f32;
  west: f32;
  east: f32;

  @inline
  get area(): f32 {
    return this.stencil.width * this.stencil.depth;
  }
}

/** The fixed ones come first. */
export const plots = List.of<Plot>(Most.Pieces);
for (let index = 0; index < Most.Pieces; index++) plots[index] = create<Plot>();

/** The edges of the plots that have a place, each pushed out by the lane that is kept between pieces. */
const lefts = Numbers.of<f32>(Most.Pieces + 4);
const rights = Numbers.of<f32>(Most.Pieces + 4);
const bottoms = Numbers.of<f32>(Most.Pieces + 4);
const tops = Numbers.of<f32>(Most.Pieces + 4);

const TRIES = 48;
const SHAKES = 6;

export function cut(plot: Plot, stencil: Stencil): void {
  const margin = has(Trait.Grid) ? ceil(plot.placement.margin) : plot.placement.margin;
  // Nobody may start in ground that they could not have stopped in.
  const keptOut = stencil.ground.impassable || stencil.ground.noStopping;
  plot.stencil = stencil;
  plot.west = keptOut ? max(margin, conditions.opening.west) : margin;
  plot.east = keptOut ? min(board.width - margin, conditions.opening.east) : board.width - margin;
  plot.south = keptOut ? max(margin, conditions.opening.south) : margin;
  plot.north = keptOut ? min(board.depth - margin, conditions.opening.north) : board.depth - margin;
}

/** Gives whether it is then small enough for the room inside its margins. */
function turn(plot: Plot, turned: bool): bool {
  plot.width = turned ? plot.stencil.depth : plot.stencil.width;
  plot.depth = turned ? plot.stencil.width : plot.stencil.depth;
  const slack = board.tolerance;
  return plot.width <= plot.east - plot.west + slack && plot.depth <= plot.north - plot.south + slack;
}

function settle(index: i32, left: f32, bottom: f32, lane: f32): void {
  const plot = plots[index];
  // Pieces that touch exactly must not seem to overlap by rounding.
  const reach = lane - board.tolerance / 4;
  plot.left = left;
  plot.bottom = bottom;
  lefts[index] = left - reach;
  rights[index] = left + plot.width + reach;
  bottoms[index] = bottom - reach;
  tops[index] = bottom + plot.depth + reach;
}

/** One of the plots before this one that it would come too near if it lay there, or −1. */
function obstacleTo(index: i32, left: f32, bottom: f32): i32 {
  const plot = plots[index];
  for (let other = 0; other < index; other += 4) {
    const across = v128.and(
      f32x4.lt(f32x4.splat(left), rights.lanes(other)),
      f32x4.gt(f32x4.splat(left + plot.width), lefts.lanes(other)),
    );
    const along = v128.and(
      f32x4.lt(f32x4.splat(bottom), tops.lanes(other)),
      f32x4.gt(f32x4.splat(bottom + plot.depth), bottoms.lanes(other)),
    );
    const overlaps = i32x4.bitmask(v128.and(across, along)) & ((1 << min(4, index - other)) - 1);
    if (overlaps !== 0) return other + ctz(overlaps);
  }
  return -1;
}

function fix(index: i32, lane: f32): void {
  const plot = plots[index];
  turn(plot, false);
  settle(index, plot.placement.x - plot.width / 2, plot.placement.y - plot.depth / 2, lane);
}

/** On a grid, it is a whole number. With no room between the two, it is `otherwise`. */
// @inline
function randomBetween(least: f32, most: f32, otherwise: f32): f32 {
  const from = has(Trait.Grid) ? ceil(least) : least;
  const to = has(Trait.Grid) ? floor(most) : most;
  if (to < from) return otherwise;
  return from + (has(Trait.Grid) ? <f32>randomBelow(<i32>(to - from) + 1) : randomFraction() * (to - from));
}

function drop(index: i32, lane: f32): bool {
  const plot = plots[index];
  for (let tries = 0; tries < TRIES; tries++) {
    if (!turn(plot, randomBelow(2) === 1)) continue;
    const left = randomBetween(plot.west, plot.east - plot.width, plot.west);
    const bottom = randomBetween(plot.south, plot.north - plot.depth, plot.south);
    if (obstacleTo(index, left, bottom) >= 0) continue;
    settle(index, left, bottom, lane);
    return true;
  }
  return false;
}

/** Each goes down at random, turned either way. Gives false if one finds no room. */
export function scatter(lane: f32): bool {
  for (let index = 0; index < plots.length; index++) {
    if (plots[index].placement.fixed) fix(index, lane);
    else if (!drop(index, lane)) return false;
  }
  return true;
}

// @inline
function past(edge: f32): f32 {
  return has(Trait.Grid) ? ceil(edge) : edge + board.tolerance / 4;
}

/** As near the south end as it will go, and then as far west. */
function tuck(index: i32, lane: f32): bool {
  const plot = plots[index];
  const rightmost = plot.east - plot.width + board.tolerance;
  let best = plot.north - plot.depth + board.tolerance;
  let found = false;
  for (let under = -1; under < index; under++) {
    const bottom = under < 0 ? plot.south : past(tops[under]);
    if (bottom < plot.south || bottom >= best) continue;
    let left = plot.west;
    for (let other = obstacleTo(index, left, bottom); other >= 0 && left <= rightmost; ) {
      left = past(rights[other]);
      other = obstacleTo(index, left, bottom);
    }
    if (left > rightmost) continue;
    settle(index, left, bottom, lane);
    best = bottom;
    found = true;
  }
  return found;
}

export enum Turning {
  AtRandom,
  Wide,
  Deep,
}

/** Those that must lie between the armies first, then the largest. */
function sortForPacking(): void {
  for (let next = 1; next < plots.length; next++) {
    const plot = plots[next];
    let place = next;
    for (; place > 0 && !plots[place - 1].placement.fixed; place--) {
      const other = plots[place - 1];
      if (other.south !== plot.south ? other.south > plot.south : other.area >= plot.area) break;
      plots[place] = other;
    }
    plots[place] = plot;
  }
}

/** Packs them as tightly as it can, which fits in about twice as much as scattering. Gives false if one is left over. */
export function pack(lane: f32, turning: Turning): bool {
  sortForPacking();
  for (let index = 0; index < plots.length; index++) {
    const plot = plots[index];
    if (plot.placement.fixed) {
      fix(index, lane);
      continue;
    }
    const deep = plot.stencil.depth > plot.stencil.width;
    const turned = turning === Turning.AtRandom ? randomBelow(2) === 1 : deep === (turning === Turning.Wide);
    if (!(turn(plot, turned) && tuck(index, lane)) && !(turn(plot, !turned) && tuck(index, lane))) return false;
  }
  return true;
}

/** To anywhere that it can reach across the table, or along it. */
function slide(index: i32, across: bool, lane: f32): void {
  const plot = plots[index];
  const start = across ? plot.left : plot.bottom;
  const size = across ? plot.width : plot.depth;
  const flank = across ? plot.bottom : plot.left;
  const breadth = across ? plot.depth : plot.width;
  const nears = across ? lefts : bottoms;
  const fars = across ? rights : tops;
  const nearFlanks = across ? bottoms : lefts;
  const farFlanks = across ? tops : rights;
  let least = across ? plot.west : plot.south;
  let most = (across ? plot.east : plot.north) - size;
  for (let other = 0; other < plots.length; other++) {
    if (other === index || flank >= farFlanks[other] || flank + breadth <= nearFlanks[other]) continue;
    const near = nears[other];
    const far = fars[other];
    if (near + far < 2 * start + size) least = max(least, far + board.tolerance / 4);
    else most = min(most, near - size - board.tolerance / 4);
  }
  const slid = randomBetween(least, most, start);
  settle(index, across ? slid : plot.left, across ? plot.bottom : slid, lane);
}

/** Spreads packed plots out at random, the last first, since it has the most room. */
export function shake(lane: f32): void {
  for (let times = 0; times < 2 * SHAKES; times++) {
    for (let index = plots.length - 1; index >= 0 && !plots[index].placement.fixed; index--) {
      slide(index, (times & 1) === 1, lane);
    }
  }
}
