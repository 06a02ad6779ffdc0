/** What a unit hopes to be doing in the rounds to come: the few enemies that are most worth reaching. */
import { Aspect, Trait } from '../../layout/codes';
import { greater, lengthsOf, ones, pairOf } from '../../layout/lanes';
import { create, type List, single } from '../../layout/memory';
import { board } from '../../layout/scenario';
import { has } from '../../layout/traits';
import {
  above,
  added,
  all,
  any,
  least,
  minus,
  most,
  mostOfLanes,
  over,
  pick,
  plus,
  positive,
  scaled,
  times,
  transpose,
  unless,
  where,
} from '../../layout/vectors';
import { areInArcs, gapsAhead, gapsBetween, lookFrom, sights } from '../../space/fours';
import { chancesOfReaching } from './harm';
import { type Quartet, spot } from './quartets';
import type { Unit } from './records';
import { mood } from './worth';

const GOALS = 3;

/** To shoot at an enemy from a band of ranges, or to charge it. */
@unmanaged
export class Goal {
  /** These two are masks. */
  isMelee: i32;
  needsSight: i32;
  /** The gaps between which it can do so in its next turn. */
  least: f32;
  most: f32;
  /** What a round of that is worth from the front, the flank and the rear; and after the wait, from where it is now. */
  front: f32;
  flank: f32;
  rear: f32;
  appeal: f32;
  enemy: Unit;
}

/** The fields of four goals, but for their enemies. */
@unmanaged
class Goals {
  isMelee: v128;
  needsSight: v128;
  least: v128;
  most: v128;
  front: v128;
  flank: v128;
  rear: v128;
  appeal: v128;
  /** Those that `appealsOf` last counted. */
  turns: v128;
}

/** The best first. There is a spare record after the last. */
export const goals = changetype<List<Goal>>(memory.data(4 * (GOALS + 2), 16));
for (let index = 0; index <= GOALS; index++) goals[index] = create<Goal>();
export const four = single<Goals>();
const quarries = single<Quartet>();
const quarryList = changetype<List<Unit>>(memory.data(4 * (GOALS + 2), 16));
/** The unit whose goals these are: the `subject`, or a group that it carries. */
export const fighter = single<Quartet>();

@unmanaged
class Pursuit {
  mover: Unit;
  fighter: Unit;
  /** The turns that the mover takes over each length. */
  slowness: f32;
  holdsOff: bool;
  bestRate: f32;
}

export const pursuit = single<Pursuit>();

// @inline
export function afterWaiting(rates: v128, turns: v128): v128 {
  const inTime = least(ones(), positive(minus(all(mood.later + 1), turns)));
  return over(times(rates, inTime), added(scaled(turns, mood.delay), 1));
}

/** How far from an enemy's centre line a unit must be, to be clear of its side. */
// @inline
function berthOf(unit: Unit): f32 {
  return greater(unit.halfWidth, unit.halfDepth) + unit.rounding + 2 * board.standOff;
}

/** The side of an enemy that is nearer, just clear of it. */
export function flankOf(unit: Unit, enemy: Unit): v128 {
  const across = copysign(enemy.halfWidth + enemy.rounding + berthOf(unit), enemy.across(unit.x, unit.y));
  return pairOf(enemy.x + across * enemy.aheadY, enemy.y - across * enemy.aheadX);
}

/** By the face that it is before, or by going round from the front to a flank. */
function appealsByAspect(enemies: Quartet, turns: v128): v128 {
  const aspects = enemies.aspects(enemies, spot);
  const isFront = i32x4.eq(aspects, all(0));
  const behind = pick(i32x4.eq(aspects, i32x4.splat(Aspect.Flank)), four.flank, four.rear);
  const direct = afterWaiting(pick(isFront, four.front, behind), turns);
  const clear = added(plus(enemies.halfWidth, enemies.rounding), berthOf(pursuit.mover));
  const across = minus(clear, f32x4.abs(enemies.across(spot.x, spot.y)));
  const way = added(
    scaled(lengthsOf(across, enemies.along(spot.x, spot.y)), pursuit.slowness),
    mood.weights.chargeTurns,
  );
  const trust = pick(above(enemies.company, all(0)), ones(), all(mood.weights.flankTrust));
  const round = afterWaiting(times(four.flank, trust), way);
  const goesRound = where(where(isFront, above(four.flank, four.front)), above(round, direct));
  four.turns = pick(goesRound, way, turns);
  return pick(goesRound, round, direct);
}

/** Of `four`, from the `spot`. */
function appealsOf(enemies: Quartet, gaps: v128): v128 {
  const unit = pursuit.fighter;
  const weights = mood.weights;
  const missing = minus(ones(), chancesOfReaching(fighter, gaps));
  let turns = scaled(plus(positive(minus(gaps, four.most)), positive(minus(four.least, gaps))), pursuit.slowness);
  turns = plus(turns, where(four.isMelee, added(scaled(missing, weights.closeness), weights.chargeTurns)));
  if (has(Trait.Terrain) && any(four.needsSight)) {
    lookFrom(spot, enemies, four.needsSight);
    turns = plus(turns, where(where(four.needsSight, sights.hidden), all(weights.hiddenTurns)));
  }
  if (unit.hasFront && unit === pursuit.mover) {
    const arcs = pick(four.isMelee, all(unit.chargeArc), all(unit.fireArc));
    turns = plus(turns, unless(areInArcs(spot, enemies, arcs), all(weights.turningTurns)));
  }
  four.turns = turns;
  return any(enemies.front) ? appealsByAspect(enemies, turns) : afterWaiting(four.front, turns);
}

/** What it could expect of the later rounds, if it stood at the `spot`. Each turn on the way to a goal costs it `toll`. */
// @inline
export function worthOfFuture(rounds: f32, toll: f32): f32 {
  if (goals.length === 0) return 0;
  const gaps = pursuit.mover.hasFront ? gapsAhead(spot, quarries) : gapsBetween(spot, quarries);
  const appeals = scaled(appealsOf(quarries, gaps), rounds);
  return mostOfLanes(minus(appeals, scaled(least(four.turns, all(mood.later)), toll)));
}

/** No place could give a goal more appeal than this. */
// @inline
export function bestRate(): f32 {
  return pursuit.bestRate;
}

/** The appeal that a goal must beat. */
// @inline
function bar(): v128 {
  return all(goals.length === GOALS ? goals[GOALS - 1].appeal : -1);
}

/** Files those of `four` that are good enough among the goals. */
export function offer(enemies: Quartet, gaps: v128): void {
  const best = most(four.front, most(four.flank, four.rear));
  const isWanted = where(enemies.here, above(best, positive(bar())));
  if (!any(isWanted)) return;
  four.needsSight = where(four.needsSight, isWanted);
  four.appeal = appealsOf(enemies, gaps);
  // One that is in sight now is taken to stay so.
  if (!pursuit.mover.isAway) four.needsSight = where(four.needsSight, sights.hidden);
  for (let lanes = i32x4.bitmask(where(isWanted, above(four.appeal, bar()))); lanes !== 0; lanes &= lanes - 1) {
    const goal = goals[goals.length];
    const from = changetype<usize>(four) + 4 * <usize>ctz(lanes);
    for (let at: usize = 0; at < offsetof<Goal>('enemy'); at += 4)
      store<i32>(changetype<usize>(goal) + at, load<i32>(from + 4 * at));
    goal.enemy = enemies.unitAt(ctz(lanes));
    let place = goals.length;
    for (; place > 0 && goals[place - 1].appeal < goal.appeal; place--) goals[place] = goals[place - 1];
    goals[place] = goal;
    goals.length = min(GOALS, goals.length + 1);
  }
}

// @inline
function goalAt(place: i32): usize {
  return changetype<usize>(goals[place < goals.length ? place : 0]);
}

/** The first goal stands in for those that are lacking. */
export function packGoals(): void {
  for (let index = 0; index < goals.length; index++) quarryList[index] = goals[index].enemy;
  quarries.fill(quarryList.addressOf(0), goals.length);
  transpose(changetype<usize>(four), goalAt(0), goalAt(1), goalAt(2), goalAt(3));
  transpose(changetype<usize>(four) + 64, goalAt(0) + 16, goalAt(1) + 16, goalAt(2) + 16, goalAt(3) + 16);
}
