/**
 * What lies between two figures. A piece shelters whoever is in it, and otherwise whoever is nearer to it. In a melee
 * that is whoever was there first.
 */
import { Bits, Most, type Role, Trait } from '../layout/codes';
import { anyLane, asIfUsual, lesser, ones, packed, squaresOf, xOf, yOf } from '../layout/lanes';
import type { Numbers } from '../layout/memory';
import { has } from '../layout/traits';
import { FAR, type Figure, type Side } from '../state/figures';
import { blocksNear, slotFrom } from './blocks';
import { keysOf } from './search';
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

/** The looker's `Bits.Cover` in the low half and the other's in the high, as in a row's key; and `HIDDEN` if sight is blocked. */
export type View = i32;
export const HIDDEN = 1;
export const COVERS = Bits.Cover | (Bits.Cover << 16);
const COVER_SHIFT = 2;
/** Until then each cover is written as in `covers`. */
const OURS = 0x7fff;
const THEIRS_SHIFT = 15;

// @inline
export function isClear(view: View): bool {
  return !has(Trait.Terrain) || (view & HIDDEN) === 0;
}

// @inline
export function coverOf(view: View, role: Role): i32 {
  return ((view >> (16 * role)) & Bits.Cover) >> COVER_SHIFT;
}

// @inline
export function viewOfCovers(ours: i32, theirs: i32): View {
  return (ours << COVER_SHIFT) | (theirs << (16 + COVER_SHIFT));
}

const screens = changetype<Numbers<i32>>(memory.data(4 * (Most.Pieces + 4), 16));

/** In a melee, `later` is how many turns after the other the looker arrived. */
// @inline
function viewOf(from: v128, to: v128, melee: bool, later: i32): View {
  const xs = f32x4.splat(xOf(from));
  const ys = f32x4.splat(yOf(from));
  const per = inverses(f32x4.sub(to, from));
  const perX = f32x4.shuffle(per, per, 0, 0, 0, 0);
  const perY = f32x4.shuffle(per, per, 1, 1, 1, 1);
  const span = spanBetween(xOf(from), xOf(to), true);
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
    const lead = melee ? f32x4.convert_i32x4_s(i32x4.splat(1 + later)) : f32x4.add(entry, exit);
    const ours = v128.and(v128.or(holdsUs, v128.andnot(f32x4.lt(lead, ones()), holdsThem)), covers.lanes(piece));
    const theirs = v128.and(
      v128.or(holdsThem, v128.andnot(f32x4.gt(lead, ones()), holdsUs)),
      i32x4.shl(covers.lanes(piece), THEIRS_SHIFT),
    );
    const blocked = v128.andnot(blocking.lanes(piece), v128.or(holdsUs, holdsThem));
    found = v128.or(found, v128.and(v128.or(v128.or(ours, blocked), theirs), isMet(entry, exit, ones())));
    piece += 4;
  } while (piece < endOf(span));
  const all = anyLane(found);
  return viewOfCovers(popcnt(all & OURS), popcnt(all & (OURS << THEIRS_SHIFT))) | (<i32>(all >= BLOCKED) * HIDDEN);
}

export function viewBetween(from: v128, to: v128): View {
  return viewOf(from, to, false, 0);
}

function viewInMelee(self: Figure, target: Figure): View {
  return viewOf(self.stand.point, target.stand.point, true, self.arrived - target.arrived);
}

/** Two figures in contact seldom have anything between them, and can always see each other. */
// @inline
export function lookAt(self: Figure, target: Figure, melee: bool): View {
  if (!has(Trait.Terrain)) return 0;
  const from = self.stand;
  const to = target.stand;
  if (!melee) return viewBetween(from.point, to.point);
  return anyBetween(from.x, from.y, to.x, to.y, true) ? viewInMelee(self, target) & COVERS : 0;
}

/** The ways to the enemies that `gatherKeysInSight` has found in range. */
const acrosses = changetype<Numbers<f32>>(memory.data(4 * 512, 16));
const alongs = changetype<Numbers<f32>>(memory.data(4 * 512, 16));

/** Adds those of four slots that are in range to the `count` already found, and gives the new count. */
// @inline
function addInRange(enemy: Side, slot: i32, xs: v128, ys: v128, limit: v128, keys: Numbers<i32>, count: i32): i32 {
  const dx = f32x4.sub(enemy.from(slot).xs.lanes(0), xs);
  const dy = f32x4.sub(enemy.from(slot).ys.lanes(0), ys);
  const square = has(Trait.Sizes) ? asIfUsual(squaresOf(dx, dy), enemy.excesses.lanes(slot)) : squaresOf(dx, dy);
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
  const count =
    has(Trait.Terrain) && needsSight ? gatherPieces(self.x, self.y, radius + enemy.excess, blocking, screens) : 0;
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
