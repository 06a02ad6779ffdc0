/** Scores the place where a unit's turn might leave it: harm dealt now, harm expected in reply, and what it could do next. */
import { Aspect, Exertion, TurnOrder } from '../../layout/codes';
import { greater, lesser, ones, TINY } from '../../layout/lanes';
import { type List, type Numbers, single } from '../../layout/memory';
import { board } from '../../layout/scenario';
import type { Footprint } from '../../layout/shapes';
import { game } from '../../layout/turn';
import {
  above,
  added,
  all,
  any,
  bestLane,
  least,
  maskOf,
  minus,
  most,
  mostOfLanes,
  over,
  pick,
  plus,
  positive,
  productOfLanes,
  scaled,
  sumOfLanes,
  times,
  unless,
  upTo,
  where,
} from '../../layout/vectors';
import { aspectAt } from '../../space/footprints';
import { areInArcs, gapsBetween, lookFrom, sights } from '../../space/fours';
import { bestRate, goals, worthOfFuture } from './goals';
import { worthOfGround } from './ground';
import { foreseeMelees, harmOfFire, lossesOver, melees, sharesIntoMelee, sharesThrough, steadyFire } from './harm';
import { silenced } from './offers';
import { type Quartet, quartetAt, spot, subject } from './quartets';
import { type Unit, unitOf } from './records';
import { areFree, chancesOfCharges, couldShoot, gainsOfCharges, menace, threatsAt, threatsInSight } from './threats';
import { mood } from './worth';

/** Only the four enemies that matter most are looked at from each place. */
const MOST_RIVALS = 4;

/** They are kept in order of `stakes`. `others` is the sum of what each could do to the unit's friends. */
export const rivals = changetype<List<Unit>>(memory.data(4 * (MOST_RIVALS + 2), 16));
const stakes = changetype<Numbers<f32>>(memory.data(4 * (MOST_RIVALS + 1), 16));
const others = changetype<Numbers<f32>>(memory.data(4 * (MOST_RIVALS + 1), 16));
const foes = single<Quartet>();
const charged = single<Quartet>();
/** What `listRivals` has found of four enemies: their stakes, and then their other targets. */
const findings = changetype<Numbers<f32>>(memory.data(4 * 8, 16));

@unmanaged
class Scene {
  /** For each rival: how much of its threat is feared, and what it would gain by a charge at each aspect. */
  heed: v128;
  front: v128;
  flank: v128;
  rear: v128;
  nearest: Unit;
  /** Whether it could shoot in this turn, and the most that a shot could be worth. */
  shoots: bool;
  bestShot: f32;
  /** The fire that it is under, for each turn that it waits. */
  toll: f32;
  /** From the last place that was judged: its shot, the share of its plans that no charge would spoil, and its fear of each rival. */
  shot: f32;
  free: f32;
  fears: v128;
  /** All that its enemies take off its score there. */
  dread: f32;
}

export const scene = single<Scene>();

/** At the last place that was judged. */
export function mostFeared(): Unit | null {
  return any(above(scene.fears, all(0))) ? foes.unitAt(bestLane(scene.fears)) : null;
}

// @inline
function heedOf(enemies: Quartet): v128 {
  const mayBeForestalled = where(
    enemies.haveActed,
    maskOf(game.initiativeEachRound || game.order === TurnOrder.Groups),
  );
  return scaled(pick(mayBeForestalled, all(mood.weights.actedShare), ones()), mood.caution);
}

/** An enemy that is spared this target takes another, so only this share of a threat is saved by keeping away. */
// @inline
function attentionOf(threats: v128, elsewhere: v128): v128 {
  return over(threats, added(plus(threats, scaled(elsewhere, mood.weights.crowding)), TINY));
}

/** From any place within a walk of `step`. */
// @inline
function bestShotsAt(unit: Unit, enemies: Quartet, gaps: v128, step: f32): v128 {
  const inReach = where(enemies.here, upTo(gaps, all(unit.range + step)));
  if (unit.range < 0 || !any(inReach)) return all(0);
  const aspects = game.readsAspect && any(enemies.front) ? 3 : 1;
  let fire = all(0);
  for (let band = 0; band < unit.bands; band++) {
    const isOpen = where(
      upTo(gaps, all(unit.cut(band) + step)),
      above(gaps, all(band > 0 ? unit.cut(band - 1) - step : -1)),
    );
    for (let aspect = 0; aspect < aspects; aspect++)
      fire = most(fire, where(isOpen, subject.fire(enemies, i32x4.splat(aspect), Exertion.None, i32x4.splat(band))));
  }
  const shares = pick(areFree(enemies), ones(), sharesIntoMelee(subject, enemies));
  return where(inReach, times(least(enemies.left, times(fire, scaled(shares, unit.strength))), enemies.prize));
}

// @inline
function addToll(enemies: Quartet, active: v128, gaps: v128, elsewhere: v128): void {
  if (!any(where(active, upTo(gaps, enemies.range)))) return;
  const fire = where(active, times(steadyFire(enemies, subject, gaps), subject.worth));
  let tolls = times(fire, attentionOf(fire, elsewhere));
  if (mood.leisure > 0) {
    const isRooted = upTo(harmOfFire(enemies, subject, all(0), Exertion.Full, gaps, ones()), all(0));
    tolls = pick(isRooted, scaled(tolls, 1 / (1 + mood.leisure)), tolls);
  }
  scene.toll += mood.weights.toll * sumOfLanes(where(active, tolls));
}

// @inline
function fileRival(enemy: Unit, stake: f32, elsewhere: f32): void {
  let place = rivals.length;
  for (; place > 0 && stakes[place - 1] < stake; place--) {
    rivals[place] = rivals[place - 1];
    stakes[place] = stakes[place - 1];
    others[place] = others[place - 1];
  }
  rivals[place] = enemy;
  stakes[place] = stake;
  others[place] = elsewhere;
  rivals.length = min(MOST_RIVALS, rivals.length + 1);
}

function packRivals(unit: Unit, furthest: f32): void {
  foes.fill(rivals.addressOf(0), rivals.length);
  scene.heed = heedOf(foes);
  let mayCharge = false;
  for (let index = 0; index < rivals.length; index++)
    if (unit.gapTo(rivals[index]) - furthest - board.contact <= rivals[index].lunge) mayCharge = true;
  scene.front = mayCharge ? gainsOfCharges(foes, subject, all(0)) : all(0);
  scene.flank = mayCharge && unit.hasFront ? gainsOfCharges(foes, subject, i32x4.splat(Aspect.Flank)) : scene.front;
  scene.rear = mayCharge && unit.hasFront ? gainsOfCharges(foes, subject, i32x4.splat(Aspect.Rear)) : scene.front;
}

/** For the `subject`. `step` is its walk, and `furthest` the most that it could move. */
export function listRivals(unit: Unit, step: f32, furthest: f32): void {
  const enemy = unit.side.enemy;
  const friends = unit.side.line;
  rivals.length = 0;
  scene.bestShot = 0;
  scene.toll = 0;
  for (let first = 0; first < enemy.line.length; first += 4) {
    const enemies = quartetAt(enemy, first);
    if (!any(enemies.here)) continue;
    const gaps = unit.gaps.lanes(first);
    const isDone = where(enemies.haveActed, maskOf(mood.later === 0));
    const closest = threatsAt(enemies, subject, subject, most(all(board.standOff), added(gaps, -furthest)), false);
    const threats = unless(isDone, most(unit.dangers.lanes(first), closest));
    const shots = bestShotsAt(unit, enemies, gaps, step);
    const matters = where(enemies.here, above(plus(shots, threats), all(0)));
    if (!any(matters)) continue;
    let elsewhere = f32x4.neg(unit.dangers.lanes(first));
    for (let index = 0; index < friends.length; index++)
      elsewhere = plus(elsewhere, unitOf(friends[index]).dangers.lanes(first));
    elsewhere = pick(isDone, all(Infinity), positive(elsewhere));
    addToll(enemies, unless(isDone, where(matters, areFree(enemies))), added(gaps, -step), elsewhere);
    findings.setLanes(0, plus(shots, times(times(threats, heedOf(enemies)), attentionOf(threats, elsewhere))));
    findings.setLanes(4, elsewhere);
    scene.bestShot = greater(scene.bestShot, mostOfLanes(shots));
    for (let lanes = i32x4.bitmask(matters); lanes !== 0; lanes &= lanes - 1)
      fileRival(enemies.unitAt(ctz(lanes)), findings[ctz(lanes)], findings[4 + ctz(lanes)]);
  }
  if (rivals.length > 0) packRivals(unit, furthest);
}

// @inline
function bestShotOf(unit: Unit, aims: v128, exertion: Exertion, gaps: v128): f32 {
  const sees = unit.hasFront && unit.fireArc > -1 ? where(aims, areInArcs(spot, foes, all(unit.fireArc))) : aims;
  const through = sharesThrough(subject, foes, sights.theirs);
  const shares = pick(areFree(foes), through, times(through, sharesIntoMelee(subject, foes)));
  const harm = harmOfFire(subject, foes, foes.aspects(foes, spot), exertion, gaps, shares);
  return mostOfLanes(where(sees, times(harm, foes.prize)));
}

/** Leaves its best shot from the `spot` in `scene`, and gives the harm that it should fear. `foe` is one that it would be fighting. */
function lookAround(unit: Unit, exertion: Exertion, foe: Unit | null): f32 {
  const weights = mood.weights;
  scene.shot = 0;
  scene.free = 1;
  scene.fears = all(0);
  if (rivals.length === 0) return 0;
  const gaps = gapsBetween(spot, foes);
  const counts = unless(i32x4.eq(foes.self, i32x4.splat(changetype<i32>(foe))), foes.here);
  const free = where(counts, areFree(foes));
  const aims = where(where(counts, maskOf(scene.shoots && exertion < Exertion.Spent)), upTo(gaps, subject.range));
  const shooting = where(free, couldShoot(foes, gaps));
  lookFrom(spot, foes, v128.or(aims, shooting));
  if (any(aims)) scene.shot = bestShotOf(unit, aims, exertion, gaps);
  const aspects = subject.aspects(spot, foes);
  let fire = all(0);
  let rooted = all(0);
  if (any(shooting)) {
    fire = where(shooting, threatsInSight(foes, subject, aspects, gaps, foe ? sharesIntoMelee(foes, subject) : ones()));
    rooted = where(shooting, menace.rooted);
  }
  const behind = pick(i32x4.eq(aspects, i32x4.splat(Aspect.Flank)), scene.flank, scene.rear);
  const chances = where(free, chancesOfCharges(foes, spot, gaps));
  const blows = times(chances, pick(i32x4.eq(aspects, all(0)), scene.front, behind));
  const charges = above(blows, fire);
  const threats = most(fire, blows);
  const attention = where(free, times(scene.heed, attentionOf(threats, others.lanes(0))));
  const harm = plus(threats, scaled(rooted, mood.leisure));
  scene.fears = times(times(attention, harm), pick(charges, all(weights.chargeDread), all(weights.dread)));
  scene.free = productOfLanes(
    positive(minus(ones(), where(charges, scaled(times(attention, chances), weights.pinnedShare)))),
  );
  return lesser(unit.left * unit.worth * weights.mostDread, sumOfLanes(scene.fears));
}

/** A score that is no more than `bar` may be given as anything that isn't. */
export function judgePlace(unit: Unit, place: Footprint, exertion: Exertion, bar: f32): f32 {
  spot.spread(place);
  const isSideOn = unit.hasFront && aspectAt(place, scene.nearest.x, scene.nearest.y) !== Aspect.Front;
  const ground = worthOfGround(spot) - (isSideOn ? mood.weights.sideOn * unit.worth * unit.left : 0);
  const needed = bar - ground - (scene.shoots && exertion < Exertion.Spent ? scene.bestShot : 0);
  if (mood.horizon * bestRate() <= needed) return bar;
  const future = worthOfFuture(mood.horizon, scene.toll);
  if (future <= needed) return bar;
  scene.dread = lookAround(unit, exertion, null) + greater(0, future * (1 - scene.free));
  return future + ground + scene.shot - scene.dread;
}

@unmanaged
class Fight {
  worth: f32;
  /** The share of the unit that would be left. */
  survives: f32;
}

export const fight = single<Fight>();

/** Sets `fight` for a charge that arrives. Once the melee is over, what is left of the unit is free again. */
export function judgeFight(unit: Unit, foe: Unit): void {
  charged.fillWith(foe);
  foreseeMelees(subject, charged, charged.aspects(charged, subject));
  const rounds = f32x4.extract_lane(melees.rounds, 0);
  const dealt = f32x4.extract_lane(lossesOver(melees.slain, melees.slaying, 1), 0) * foe.prize;
  const lost = f32x4.extract_lane(lossesOver(melees.lost, melees.losing, 1), 0);
  const saved = f32x4.extract_lane(silenced(subject, charged), 0) * rounds;
  fight.survives = greater(0, 1 - lost / unit.left);
  const freed = goals.length > 0 ? (mood.horizon - rounds) * fight.survives * goals[0].appeal : 0;
  fight.worth =
    (dealt - lost * unit.worth * mood.weights.meleeDread * mood.care + saved) * mood.weights.boldness + freed;
}

/** After `judgeFight`, for a charge that ends at `place`. */
export function judgeCharge(unit: Unit, place: Footprint, foe: Unit): f32 {
  spot.spread(place);
  return fight.worth - lookAround(unit, Exertion.Spent, foe) + worthOfGround(spot) * fight.survives;
}
