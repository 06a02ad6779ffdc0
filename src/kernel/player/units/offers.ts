/** Finds a unit's goals: what a round of fire at each enemy, or of melee with it, would be worth. */
import { Activity, Aspect, Exertion } from '../../layout/codes';
import { ones, TINY } from '../../layout/lanes';
import { board } from '../../layout/scenario';
import { game } from '../../layout/turn';
import {
  above,
  added,
  all,
  any,
  gather,
  least,
  maskOf,
  minus,
  most,
  mostOfLanes,
  over,
  pick,
  plus,
  positive,
  scaled,
  times,
  upTo,
  where,
} from '../../layout/vectors';
import { gapsBetween } from '../../space/fours';
import { playerOf } from '../mind';
import { afterWaiting, fighter, four, goals, offer, packGoals, pursuit } from './goals';
import { weighObjectives } from './ground';
import { foreseeMelees, lossesOver, melees, sharesIntoMelee, steadyFire } from './harm';
import { type Quartet, quartetAt, spot } from './quartets';
import { type Prospect, type Unit, unitOf } from './records';
import { areFree } from './threats';
import { mood } from './worth';

/** Even a losing fight is better than none, since the enemy will not stay away. */
// @inline
function netOf(dealt: v128, taken: v128): v128 {
  return most(minus(dealt, scaled(taken, mood.care)), scaled(dealt, mood.weights.leastHope));
}

// @inline
function rateOfFire(enemies: Quartet, aspects: v128, bands: v128, shares: v128, replies: v128): v128 {
  const harm = least(enemies.left, times(fighter.fire(enemies, aspects, Exertion.None, bands), shares));
  return netOf(times(harm, enemies.prize), replies);
}

/** A mask of the goals in `four` that it is already at, or that are out of their enemies' reach. */
// @inline
function areSafe(enemies: Quartet, gaps: v128): v128 {
  return v128.or(upTo(gaps, four.most), above(four.most, plus(most(enemies.range, enemies.lunge), enemies.pace)));
}

/** From the band that is best after the way there, and any nearer ones that are as good. */
function offerFire(enemies: Quartet, gaps: v128): void {
  const unit = pursuit.fighter;
  const aspects = enemies.aspects(enemies, spot);
  const free = areFree(enemies);
  const busy = most(sharesIntoMelee(fighter, enemies), all(mood.weights.busyShare));
  const shares = scaled(pick(free, ones(), busy), unit.duty * unit.strength);
  let best = all(-1);
  let bestBands = all(0);
  let bestFire = all(0);
  let bestReplies = all(0);
  let isRun = all(0);
  for (let band = unit.bands - 1; band >= 0; band--) {
    const cut = all(unit.cut(band));
    const replies = where(free, scaled(steadyFire(enemies, fighter, cut), unit.worth * mood.weights.replyShare));
    const fire = fighter.fire(enemies, aspects, Exertion.None, i32x4.splat(band));
    const rates = netOf(times(least(enemies.left, times(fire, shares)), enemies.prize), replies);
    const isInReach = maskOf(unit.cut(band) <= unit.range);
    const appeals = where(isInReach, afterWaiting(rates, scaled(positive(minus(gaps, cut)), pursuit.slowness)));
    const isBetter = where(isInReach, above(appeals, best));
    best = pick(isBetter, appeals, best);
    bestBands = pick(isBetter, i32x4.splat(band), bestBands);
    bestFire = pick(isBetter, fire, bestFire);
    bestReplies = pick(isBetter, replies, bestReplies);
    isRun = v128.or(isBetter, where(isRun, upTo(bestFire, fire)));
    four.most = pick(isBetter, cut, four.most);
    four.least = pick(isRun, all(band > 0 ? unit.cut(band - 1) : 0), four.least);
  }
  four.isMelee = all(0);
  four.needsSight = above(all(0.5), gather(fighter.against(enemies), offsetof<Prospect>('blind')));
  four.front = rateOfFire(enemies, all(0), bestBands, shares, bestReplies);
  if (pursuit.holdsOff) four.front = where(areSafe(enemies, gaps), four.front);
  four.flank = four.front;
  four.rear = four.front;
  if (!pursuit.holdsOff && game.readsAspect && any(enemies.front)) {
    four.flank = rateOfFire(enemies, i32x4.splat(Aspect.Flank), bestBands, shares, bestReplies);
    four.rear = rateOfFire(enemies, i32x4.splat(Aspect.Rear), bestBands, shares, bestReplies);
  }
  offer(enemies, gaps);
}

/** The fire that enemies lose in each round that they are kept in a melee. */
// @inline
export function silenced(unit: Quartet, enemies: Quartet): v128 {
  const shooting = where(areFree(enemies), above(enemies.range, all(0)));
  if (!any(shooting)) return all(0);
  return where(
    shooting,
    times(steadyFire(enemies, unit, scaled(enemies.range, 0.5)), scaled(unit.worth, mood.weights.silence)),
  );
}

function rateOfMelee(enemies: Quartet, aspect: Aspect, saved: v128): v128 {
  foreseeMelees(fighter, enemies, where(enemies.front, i32x4.splat(aspect)));
  const length = added(melees.rounds, 1);
  const dealt = over(times(lossesOver(melees.slain, melees.slaying, 1), enemies.prize), length);
  const taken = over(times(lossesOver(melees.lost, melees.losing, 1), fighter.worth), length);
  return netOf(dealt, minus(scaled(taken, mood.weights.seekingDread), saved));
}

function offerMelee(enemies: Quartet, gaps: v128): void {
  const saved = silenced(fighter, enemies);
  four.isMelee = maskOf(true);
  four.needsSight = all(0);
  four.least = all(0);
  four.most = added(fighter.lunge, board.contact);
  four.front = rateOfMelee(enemies, Aspect.Front, saved);
  four.flank = any(enemies.front) ? rateOfMelee(enemies, Aspect.Flank, saved) : four.front;
  four.rear = any(enemies.front) ? rateOfMelee(enemies, Aspect.Rear, saved) : four.front;
  offer(enemies, gaps);
}

/**
 * For the `subject`. A transport takes the goals of the first group that it carries. If not `armed`, a unit has run out
 * of shots.
 */
export function setGoals(mover: Unit, armed: bool): void {
  const friends = mover.side.line;
  const enemy = mover.side.enemy;
  let unit = mover;
  for (let index = friends.length - 1; mover.seats > 0 && index >= 0; index--)
    if (friends[index].carrier === mover && friends[index].living > 0) unit = unitOf(friends[index]);
  pursuit.mover = mover;
  pursuit.fighter = unit;
  pursuit.slowness = 1 / (mover.speed + TINY);
  pursuit.holdsOff = playerOf(mover.side).holdsOff && !mover.isAway;
  fighter.fillWith(unit);
  spot.spread(mover);
  const charges = unit.lunge > 0 && !unit.lead.isBarred(Activity.Melee);
  goals.length = 0;
  for (let first = 0; first < enemy.line.length; first += 4) {
    const enemies = quartetAt(enemy, first);
    if (!any(enemies.here)) continue;
    const gaps = mover.isAway ? gapsBetween(spot, enemies) : mover.gaps.lanes(first);
    if ((armed || unit !== mover) && unit.bands > 0 && unit.range >= unit.cut(0)) offerFire(enemies, gaps);
    if (charges && !pursuit.holdsOff) offerMelee(enemies, gaps);
  }
  if (goals.length > 0) packGoals();
  pursuit.bestRate = goals.length > 0 ? mostOfLanes(most(four.front, most(four.flank, four.rear))) : 0;
  weighObjectives(mover, unit.holds);
}
