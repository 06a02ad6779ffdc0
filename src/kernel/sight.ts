/**
 * What lies between two figures. A piece shelters whoever is in it, and otherwise whoever is nearer to it. In a melee
 * that is whoever was there first.
 */

import { blocksNear, slotFrom } from './blocks';
import { Most, Trait } from './codes';
import { anyLane, lesser, ones, packed, squaresOf } from './lanes';
import type { Numbers } from './memory';
import { keysOf } from './search';
import type { Side } from './side';
import { FAR, type Figure, UNKNOWN_VIEW } from './state';
import {
  anyBetween,
  BLOCKED,
  blocking,
  bottoms,
  covers,
  crossingOf,
  endOf,
  entryOf,
  exitOf,
  gatherPieces,
  inverses,
  isMet,
  lefts,
  rights,
  spanBetween,
  tops,
} from './terrain';
import { has } from './traits';

/** A view is one word: the looker's cover, written as in `covers`, then the other's, then whether sight is blocked. */
const OURS = 0x7fff;
const THEIRS_SHIFT = 15;

const screens = changetype<Numbers<i32>>(memory.data(4 * (Most.Pieces + 4), 16));

// @inline
function viewOf(self: Figure, target: Figure, melee: bool): i32 {
  const xs = f32x4.splat(self.x);
  const ys = f32x4.splat(self.y);
  const per = inverses(f32x4.sub(target.point, self.point));
  const perX = f32x4.shuffle(per, per, 0, 0, 0, 0);
  const perY = f32x4.shuffle(per, per, 1, 1, 1, 1);
  const span = spanBetween(self.x, target.x, true);
  let found = i32x4.splat(0);
  let piece = span >> 16;
  do {
    const left = crossingOf(lefts.lanes(piece), xs, perX);
    const right = crossingOf(rights.lanes(piece), xs, perX);
    const bottom = crossingOf(bottoms.lanes(piece), ys, perY);
    const top = crossingOf(tops.lanes(piece), ys, perY);
    const entry = entryOf(left, right, bottom, top);
    const exit = exitOf(left, right, bottom, top);
    const holdsUs = f32x4.le(entry, f32x4.splat(0));
    const holdsThem = f32x4.ge(exit, ones());
    const lead = melee ? f32x4.convert_i32x4_s(i32x4.splat(1 + self.arrived - target.arrived)) : f32x4.add(entry, exit);
    const ours = v128.and(v128.or(holdsUs, v128.andnot(f32x4.lt(lead, ones()), holdsThem)), covers.lanes(piece));
    const theirs = v128.and(
      v128.or(holdsThem, v128.andnot(f32x4.gt(lead, ones()), holdsUs)),
      i32x4.shl(covers.lanes(piece), THEIRS_SHIFT),
    );
    const blocked = v128.andnot(blocking.lanes(piece), v128.or(holdsUs, holdsThem));
    found = v128.or(found, v128.and(v128.or(v128.or(ours, blocked), theirs), isMet(entry, exit, ones())));
    piece += 4;
  } while (piece < endOf(span));
  return anyLane(found);
}

/** Sets the cover of both, and gives whether they can see each other. */
// @inline
function takeView(view: i32, self: Figure, target: Figure): bool {
  self.cover = popcnt(view & OURS);
  target.cover = popcnt(view & (OURS << THEIRS_SHIFT));
  return view < BLOCKED;
}

function viewAtRange(self: Figure, target: Figure): i32 {
  return viewOf(self, target, false);
}

function viewInMelee(self: Figure, target: Figure): i32 {
  return viewOf(self, target, true);
}

/** Whether one figure can see another, setting the cover of both. */
// @inline
export function sight(self: Figure, target: Figure, melee: bool): bool {
  return takeView(melee ? viewInMelee(self, target) : viewAtRange(self, target), self, target);
}

/** The same for its nearest enemy, which must be up to date. The view is kept for as long as that is. */
// @inline
export function sightOfNearest(self: Figure): bool {
  if (self.view === UNKNOWN_VIEW) {
    self.view = viewAtRange(self, self.nearest);
    self.glimpsedWithin = -1;
  }
  return takeView(self.view, self, self.nearest);
}

/** Sets the cover of two figures in contact, who seldom have anything between them. */
// @inline
export function coverInMelee(self: Figure, target: Figure): void {
  if (anyBetween(self.x, self.y, target.x, target.y, true)) takeView(viewInMelee(self, target), self, target);
  else takeView(0, self, target);
}

/** The ways to the enemies that `gatherKeysInSight` has found in range. */
const acrosses = changetype<Numbers<f32>>(memory.data(4 * 512, 16));
const alongs = changetype<Numbers<f32>>(memory.data(4 * 512, 16));

/** Adds those of four slots that are in range to the `count` already found, and gives the new count. */
// @inline
function addInRange(enemy: Side, slot: i32, xs: v128, ys: v128, limit: v128, keys: Numbers<i32>, count: i32): i32 {
  const dx = f32x4.sub(enemy.from(slot).xs.lanes(0), xs);
  const dy = f32x4.sub(enemy.from(slot).ys.lanes(0), ys);
  const square = squaresOf(dx, dy);
  const set = i32x4.bitmask(f32x4.le(square, limit));
  keys.setLanes(count, packed(keysOf(square, slot), set));
  acrosses.setLanes(count, packed(dx, set));
  alongs.setLanes(count, packed(dy, set));
  return count + popcnt(set);
}

/**
 * Gives the keys (see `search.ts`) of the enemies whose centres are within `radius`, and their number. One that it can't see
 * has `NOBODY` for its key.
 */
export function gatherKeysInSight(self: Figure, radius: f32, needsSight: bool, keys: Numbers<i32>): i32 {
  const enemy = self.side.enemy;
  const xs = f32x4.splat(self.x);
  const ys = f32x4.splat(self.y);
  const limit = f32x4.splat(lesser(radius * radius, FAR * FAR * 0.25));
  const near = blocksNear(enemy, self.x, self.y, radius);
  let found = 0;
  for (let slot = slotFrom(near, 0), end = enemy.figures.length; slot < end; slot = slotFrom(near, slot + 8)) {
    found = addInRange(enemy, slot, xs, ys, limit, keys, found);
    found = addInRange(enemy, slot + 4, xs, ys, limit, keys, found);
  }
  const count = has(Trait.Terrain) && needsSight ? gatherPieces(self.x, self.y, radius, blocking, screens) : 0;
  for (let index = 0; index < count; index++) {
    const piece = screens[index];
    for (let at = 0; at < found; at += 4) {
      const perX = inverses(acrosses.lanes(at));
      const perY = inverses(alongs.lanes(at));
      const left = crossingOf(lefts.everyLane(piece), xs, perX);
      const right = crossingOf(rights.everyLane(piece), xs, perX);
      const bottom = crossingOf(bottoms.everyLane(piece), ys, perY);
      const top = crossingOf(tops.everyLane(piece), ys, perY);
      const entry = entryOf(left, right, bottom, top);
      const exit = exitOf(left, right, bottom, top);
      const between = v128.and(f32x4.gt(entry, f32x4.splat(0)), f32x4.lt(exit, ones()));
      const hidden = v128.and(between, f32x4.lt(entry, exit));
      keys.setLanes(at, v128.or(keys.lanes(at), i32x4.shr_u(hidden, 1)));
    }
  }
  return found;
}
