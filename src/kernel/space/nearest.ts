/** Each figure's nearest enemy, and what lies between them. It is remembered until someone moves, which changes no answer. */
import { Trait } from '../layout/codes';
import { asIfUsual, counting, squaresOf } from '../layout/lanes';
import type { List, Numbers } from '../layout/memory';
import { has } from '../layout/traits';
import { Figure, ONE_FOE, type Side } from '../state/figures';
import { ALL_BLOCKS, blocksNearBox, isLarge, leastOf, mostOf, slotFrom } from './blocks';
import { figureAt, gapBetween, scanKeys, withoutSlots } from './search';
import { type View, viewBetween } from './sight';

const STALE = -1;

@unmanaged
export class Lookout extends Figure {
  /** These hold if that enemy lives, and `seen` is still its side's epoch. */
  nearest: Figure;
  gap: f32;
  seen: i32;
  /** `STALE` until it is asked for. */
  view: View;
  /** For as long as that holds: the nearest enemy in sight that has had to be searched for, and at what range, or −1. */
  glimpsed: Figure;
  glimpsedWithin: f32;
}

// @inline
export function lookoutOf(figure: Figure): Lookout {
  return changetype<Lookout>(figure);
}

/** For a figure that has been moved. */
// @inline
export function forgetNearest(figure: Figure): void {
  lookoutOf(figure).seen = STALE;
}

// @inline
export function noteNearest(figure: Figure, nearest: Figure, gap: f32): void {
  const lookout = lookoutOf(figure);
  lookout.nearest = nearest;
  lookout.gap = gap;
  lookout.seen = figure.side.epoch;
  if (has(Trait.Terrain)) lookout.view = STALE;
}

/** The figure that stands for the nearest formation is the one that speaks for it. */
function lookFromFormation(figure: Figure): void {
  const gaps = figure.formation.gaps;
  const line = figure.side.enemy.line;
  let nearest = 0;
  for (let index = 1; index < line.length; index++) if (gaps[index] < gaps[nearest]) nearest = index;
  noteNearest(figure, line[nearest].lead, gaps[nearest]);
}

function look(figure: Figure): void {
  if (has(Trait.Formations)) {
    lookFromFormation(figure);
    return;
  }
  const enemy = figure.side.enemy;
  const nearest = figureAt(enemy, scanKeys(enemy, ALL_BLOCKS, figure.x, figure.y, -1));
  noteNearest(figure, nearest, gapBetween(figure, nearest));
}

/** The enemy must have someone left. */
// @inline
export function findNearest(figure: Figure): Lookout {
  const lookout = lookoutOf(figure);
  if ((lookout.seen ^ figure.side.epoch) | lookout.nearest.fate) look(figure);
  return lookout;
}

/** After `findNearest`. */
// @inline
export function viewOfNearest(figure: Figure): View {
  if (!has(Trait.Terrain)) return 0;
  const lookout = lookoutOf(figure);
  if (lookout.view === STALE) {
    lookout.view = viewBetween(figure.stand.point, lookout.nearest.stand.point);
    lookout.glimpsedWithin = -1;
  }
  return lookout.view;
}

/** After `viewOfNearest`: the nearest enemy in sight within a range, if `noteGlimpse` has been told of it. */
// @inline
export function lastGlimpse(figure: Figure, range: f32): Figure | null {
  const lookout = lookoutOf(figure);
  return lookout.glimpsedWithin === range && lookout.glimpsed.living ? lookout.glimpsed : null;
}

// @inline
export function noteGlimpse(figure: Figure, enemy: Figure, range: f32): void {
  lookoutOf(figure).glimpsed = enemy;
  lookoutOf(figure).glimpsedWithin = range;
}

const unengaged = changetype<List<Figure>>(memory.data(4 * 516, 16));
const xs = changetype<Numbers<f32>>(memory.data(4 * 516, 16));
const ys = changetype<Numbers<f32>>(memory.data(4 * 516, 16));
/** The key (see `search.ts`) of each one's nearest enemy. */
const keys = changetype<Numbers<f32>>(memory.data(4 * 516, 16));
const FURTHER: f32 = 1.25;
/** A key has lost the last bits of its squared distance. */
const LEEWAY: f32 = 1.0001;
const NEVER = changetype<Numbers<f32>>(memory.data<f32>([Infinity], 16));

// @inline
function keysTo(enemy: Side, x: v128, y: v128, slots: v128, mask: v128, ourXs: v128, ourYs: v128): v128 {
  const squares = squaresOf(f32x4.sub(x, ourXs), f32x4.sub(y, ourYs));
  return v128.or(v128.and(has(Trait.Sizes) ? asIfUsual(squares, enemy.excesses.everyLane(0)) : squares, mask), slots);
}

/** Eight figures at a time, or four if that is all that are left. If `large`, it takes only some blocks of the enemy. */
// @inline
function surveyFrom(index: i32, enemy: Side, eight: bool, large: bool, among: u64): void {
  const firstXs = xs.lanes(index);
  const firstYs = ys.lanes(index);
  const secondXs = xs.lanes(index + 4);
  const secondYs = ys.lanes(index + 4);
  // V8 would load it afresh at each turn of the loop.
  const mask = withoutSlots(i32x4.splat(-1));
  let first = NEVER.everyLane(0);
  let second = first;
  const count = enemy.figures.length;
  for (
    let other = large ? slotFrom(among, 0) : 0;
    other < count;
    other = large && (other & 7) === 7 ? slotFrom(among, other + 1) : other + 1
  ) {
    const foe = enemy.from(other);
    const x = foe.xs.everyLane(0);
    const y = foe.ys.everyLane(0);
    const slots = counting.everyLane(other);
    first = i32x4.min_s(first, keysTo(foe, x, y, slots, mask, firstXs, firstYs));
    if (eight) second = i32x4.min_s(second, keysTo(foe, x, y, slots, mask, secondXs, secondYs));
  }
  keys.setLanes(index, first);
  if (eight) keys.setLanes(index + 4, second);
}

/** Each eight look a little further than the last had to. If that wasn't enough, they look again as far as they must. */
function surveyLarge(count: i32, enemy: Side): void {
  for (let spare = count; spare < count + 8; spare++) {
    xs[spare] = xs[count - 1];
    ys[spare] = ys[count - 1];
  }
  for (let index = 0, radius: f32 = 0; index < count; ) {
    const near = blocksNearBox(
      enemy,
      leastOf(xs, index),
      mostOf(xs, index),
      leastOf(ys, index),
      mostOf(ys, index),
      radius,
    );
    surveyFrom(index, enemy, true, true, near);
    const needed = sqrt(mostOf(keys, index)) * LEEWAY;
    if (needed <= radius) index += 8;
    radius = needed * FURTHER;
  }
}

/** Those who speak for them. */
function surveyFormations(side: Side): List<Figure> {
  unengaged.length = 0;
  for (let index = 0; index < side.line.length; index++) {
    const formation = side.line[index];
    if (formation.isPresent && (!has(Trait.Melee) || formation.foes === 0)) unengaged.push(formation.lead);
  }
  return unengaged;
}

/** Lists the figures of a side that are not in a melee, and finds the nearest enemy of them all at once. */
export function survey(side: Side): List<Figure> {
  if (has(Trait.Formations)) return surveyFormations(side);
  const enemy = side.enemy;
  let count = 0;
  for (let slot = 0, end = side.figures.length; slot < end; slot++) {
    const figure = side.figures[slot];
    unengaged[count] = figure;
    xs[count] = figure.x;
    ys[count] = figure.y;
    count += has(Trait.Melee) ? (<i32>figure.bits - ONE_FOE) >>> 31 : 1;
  }
  unengaged.length = count;
  if (isLarge(enemy) && count > 0) surveyLarge(count, enemy);
  else {
    let index = 0;
    for (; index + 4 < count; index += 8) surveyFrom(index, enemy, true, false, 0);
    if (index < count) surveyFrom(index, enemy, false, false, 0);
  }
  for (let index = 0; index < count; index++) {
    const nearest = figureAt(enemy, reinterpret<i32>(keys[index]));
    noteNearest(unengaged[index], nearest, gapBetween(unengaged[index], nearest));
  }
  return unengaged;
}
