/** Pieces of terrain are rectangles, square to the table. A figure is in one when its centre is. */

import { Logged, Most, Trait } from './codes';
import { log } from './host';
import { type List, type Numbers, packingOf, sure } from './memory';
import { randomBelow, randomFraction } from './random';
import { clock, FAR, type Figure, sideA, sideB } from './state';
import { board, type Ground, type Placement, type Stencil } from './tables';
import { has } from './traits';

const LANES = memory.data<i32>([0, 1, 2, 3], 16);
const TRIES = 12;
const ROOM = Most.Pieces + 4;

export const grounds = changetype<List<Ground>>(memory.data(4 * ROOM, 16));
export const lefts = changetype<Numbers<f32>>(memory.data(4 * ROOM, 16));
export const rights = changetype<Numbers<f32>>(memory.data(4 * ROOM, 16));
export const bottoms = changetype<Numbers<f32>>(memory.data(4 * ROOM, 16));
export const tops = changetype<Numbers<f32>>(memory.data(4 * ROOM, 16));

/** The pieces that the last `trace` met, with how far along the line it entered and left each. */
export const met = changetype<Numbers<i32>>(memory.data(4 * ROOM, 16));
export const entries = changetype<Numbers<f32>>(memory.data(4 * ROOM, 16));
export const exits = changetype<Numbers<f32>>(memory.data(4 * ROOM, 16));

// @inline
export function inverse(step: f32): f32 {
  return <f32>1 / (abs(step) < 1e-9 ? <f32>1e-9 : step);
}

/** Follows (x, y) + t (dx, dy) for t from 0 to `length`, and gives the number of pieces met. */
export function trace(x: f32, y: f32, dx: f32, dy: f32, length: f32): i32 {
  const xs = f32x4.splat(x);
  const ys = f32x4.splat(y);
  const perX = f32x4.splat(inverse(dx));
  const perY = f32x4.splat(inverse(dy));
  let count = 0;
  for (let piece = 0; piece < grounds.length; piece += 4) {
    const left = f32x4.mul(f32x4.sub(lefts.lanes(piece), xs), perX);
    const right = f32x4.mul(f32x4.sub(rights.lanes(piece), xs), perX);
    const bottom = f32x4.mul(f32x4.sub(bottoms.lanes(piece), ys), perY);
    const top = f32x4.mul(f32x4.sub(tops.lanes(piece), ys), perY);
    const entry = f32x4.pmax(f32x4.pmin(left, right), f32x4.pmin(bottom, top));
    const exit = f32x4.pmin(f32x4.pmax(left, right), f32x4.pmax(bottom, top));
    const hits = i32x4.bitmask(f32x4.lt(f32x4.pmax(entry, f32x4.splat(0)), f32x4.pmin(exit, f32x4.splat(length))));
    entries.setLanes(piece, entry);
    exits.setLanes(piece, exit);
    met.setLanes(count, v128.swizzle(i32x4.add(i32x4.splat(piece), v128.load(LANES)), packingOf(hits)));
    count += popcnt(hits);
  }
  return count;
}

// @inline
export function contains(piece: i32, x: f32, y: f32): bool {
  return x > lefts[piece] && x < rights[piece] && y > bottoms[piece] && y < tops[piece];
}

/**
 * Whether one figure can see another, setting the cover of both. A piece shelters whoever is in it, and otherwise
 * whoever is nearer to it. In a melee that is whoever was there first.
 */
export function sight(self: Figure, target: Figure, melee: bool): bool {
  let ours = 0;
  let theirs = 0;
  let clear = true;
  for (let left = trace(self.x, self.y, target.x - self.x, target.y - self.y, 1); left > 0; left--) {
    const piece = met[left - 1];
    const ground = grounds[piece];
    const holdsUs = entries[piece] <= 0;
    const holdsThem = exits[piece] >= 1;
    const between = !holdsUs && !holdsThem;
    const lead = melee ? <f32>(self.arrived - target.arrived) : entries[piece] + exits[piece] - 1;
    if (holdsUs || (between && lead < 0)) ours = max(ours, ground.cover);
    if (holdsThem || (between && lead > 0)) theirs = max(theirs, ground.cover);
    if (between && ground.blocksSight) clear = false;
  }
  self.cover = ours;
  target.cover = theirs;
  return clear;
}

function setPiece(piece: i32, left: f32, bottom: f32, width: f32, depth: f32): void {
  lefts[piece] = left;
  rights[piece] = left + width;
  bottoms[piece] = bottom;
  tops[piece] = bottom + depth;
}

function addPiece(ground: Ground, left: f32, bottom: f32, width: f32, depth: f32): void {
  setPiece(grounds.length, left, bottom, width, depth);
  grounds.push(ground);
  if (clock.logging) log(Logged.Piece, -1, ground.id, left, bottom, width, depth);
}

function isClear(left: f32, bottom: f32, width: f32, depth: f32): bool {
  const lane = has(Trait.Grid) ? <f32>1 : board.base * 0.5;
  for (let piece = 0; piece < grounds.length; piece++) {
    const across = left < rights[piece] + lane && left + width > lefts[piece] - lane;
    if (across && bottom < tops[piece] + lane && bottom + depth > bottoms[piece] - lane) return false;
  }
  return true;
}

function randomStart(margin: f32, room: f32, size: f32): f32 {
  const start = margin + randomFraction() * (room - 2 * margin - size);
  return has(Trait.Grid) ? nearest(start) : start;
}

/** Turned either way, and clear of other pieces. On a crowded table, a piece that finds no room is left off. */
function scatter(stencil: Stencil, margin: f32): void {
  for (let tries = 0; tries < TRIES; tries++) {
    const turned = randomBelow(2) === 1;
    const width = turned ? stencil.depth : stencil.width;
    const depth = turned ? stencil.width : stencil.depth;
    // Nobody may start in ground that they could not have stopped in.
    const keptOut = stencil.ground.impassable || stencil.ground.noStopping;
    const endMargin = keptOut ? max(margin, (board.depth - board.gap + <f32>has(Trait.Grid)) / 2) : margin;
    if (width > board.width - 2 * margin || depth > board.depth - 2 * endMargin) continue;
    const left = randomStart(margin, board.width, width);
    const bottom = randomStart(endMargin, board.depth, depth);
    if (!isClear(left, bottom, width, depth)) continue;
    addPiece(stencil.ground, left, bottom, width, depth);
    return;
  }
}

function place(placement: Placement): void {
  const figures = sideA.roster.length + sideB.roster.length;
  const count = placement.perFigures > 0 ? figures / placement.perFigures : placement.count;
  for (let made = 0; made < count && grounds.length < Most.Pieces; made++) {
    const stencil = placement.stencils[randomBelow(placement.stencils.length)];
    const left = placement.x - stencil.width / 2;
    if (placement.fixed) addPiece(stencil.ground, left, placement.y - stencil.depth / 2, stencil.width, stencil.depth);
    else scatter(stencil, placement.margin);
  }
}

export function layTerrain(): void {
  grounds.length = 0;
  for (let placement = board.placements; placement; placement = sure(placement).next) place(sure(placement));
  for (let spare = 0; spare < 4; spare++) setPiece(grounds.length + spare, FAR, FAR, 0, 0);
}
