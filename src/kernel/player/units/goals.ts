/** What a unit hopes to be doing in the rounds to come: the few enemies most worth reaching, and the objectives. */
import { Activity, Aspect, Exertion, Most, Trait } from '../../layout/codes';
import { greater, lengthOf, lesser, pairOf, xOf, yOf } from '../../layout/lanes';
import { create, List, Numbers, single, sure } from '../../layout/memory';
import { board, type Objective } from '../../layout/scenario';
import type { Footprint } from '../../layout/shapes';
import { has } from '../../layout/traits';
import { game } from '../../layout/turn';
import { isInArc, spaceBetween, spaceToPoint } from '../../space/footprints';
import { figuresOn, isSeizedBy, reachOf } from '../../space/objectives';
import { isClear, viewBetween } from '../../space/sight';
import { chanceOfAtLeast } from '../../tables/rows';
import { type Unit, unitOf } from './records';
import { aspectOf, foreseeMelee, melee, mood, stakeAfter, worthOfFire } from './worth';

const GOALS = 3;
const TINY: f32 = 1e-9;

/** To shoot at an enemy from a band of ranges, or to charge it. */
@unmanaged
export class Goal {
  enemy: Unit;
  isMelee: bool;
  /** The gaps between which it can do so in its next turn. */
  least: f32;
  most: f32;
  /** What a round of that is worth from the front, the flank and the rear; and after the wait, from where it is now. */
  front: f32;
  flank: f32;
  rear: f32;
  appeal: f32;

  @inline
  rate(aspect: Aspect): f32 {
    return aspect === Aspect.Front ? this.front : aspect === Aspect.Flank ? this.flank : this.rear;
  }
}

/** The best first. There is a spare record after the last. */
export const goals = List.of<Goal>(GOALS + 1);
for (let index = 0; index <= GOALS; index++) goals[index] = create<Goal>();

/** How much the unit is needed at each objective, from 0 to 1. */
const needs = Numbers.of<f32>(Most.Objectives);
/** What each would be worth to it after its best move there. Those that are not near the best are left out, as 0. */
const hopes = Numbers.of<f32>(Most.Objectives);
const NEAR_BEST: f32 = 0.6;

@unmanaged
class Found {
  /** The unit whose goals these are, and the one that carries it, or else itself. */
  fighter: Unit;
  mover: Unit;
  /** The one that `worthOfGround` last went by. */
  objective: Objective | null;
  /** The turns that `appealFrom` last counted. */
  turns: f32;
}

export const found = single<Found>();

// @inline
function afterWaiting(rate: f32, turns: f32): f32 {
  return (rate * lesser(1, greater(0, mood.later + 1 - turns))) / (1 + mood.delay * turns);
}

/** The side of an enemy that is nearer, just clear of it. */
export function flankOf(unit: Unit, enemy: Unit, place: Footprint): v128 {
  const clear =
    enemy.halfWidth + enemy.rounding + greater(unit.halfWidth, unit.halfDepth) + unit.rounding + 2 * board.standOff;
  const across = copysign(clear, enemy.across(place.x, place.y));
  return pairOf(enemy.x + across * enemy.aheadY, enemy.y - across * enemy.aheadX);
}

// @inline
function gapTo(enemy: Unit): f32 {
  return found.mover.isAway ? greater(0, spaceBetween(found.mover, enemy)) : found.mover.gapTo(enemy);
}

function appealFrom(goal: Goal, place: Footprint, gap: f32): f32 {
  const unit = found.fighter;
  const weights = mood.weights;
  const enemy = goal.enemy;
  const speed = found.mover.like.speed + TINY;
  let turns = (greater(gap - goal.most, 0) + greater(goal.least - gap, 0)) / speed;
  if (goal.isMelee)
    turns +=
      weights.chargeTurns + weights.closeness * (1 - chanceOfAtLeast(sure(unit.like.lunges), gap - board.contact));
  else if (has(Trait.Terrain) && unit.against(enemy).blind < 0.5 && !isClear(viewBetween(place.point, enemy.point)))
    turns += weights.hiddenTurns;
  if (
    unit.hasFront &&
    unit === found.mover &&
    !isInArc(place, enemy, goal.isMelee ? unit.like.chargeArc : unit.like.fireArc)
  )
    turns += weights.turningTurns;
  const aspect = aspectOf(enemy, enemy, place);
  const appeal = afterWaiting(goal.rate(aspect), turns);
  found.turns = turns;
  if (aspect !== Aspect.Front || goal.flank <= goal.front) return appeal;
  const flank = flankOf(found.mover, enemy, place);
  const way = lengthOf(xOf(flank) - place.x, yOf(flank) - place.y) / speed + weights.chargeTurns;
  const round = afterWaiting(goal.flank * (enemy.foes > 0 ? 1 : weights.flankTrust), way);
  if (round > appeal) found.turns = way;
  return greater(appeal, round);
}

/** What it could expect of the later rounds, if it stood at `place`. Each turn on the way to a goal costs it `toll`. */
export function worthOfFuture(place: Footprint, toll: f32): f32 {
  let best: f32 = goals.length > 0 ? -Infinity : 0;
  for (let index = 0; index < goals.length; index++) {
    const appeal = appealFrom(goals[index], place, spaceBetween(place, goals[index].enemy));
    best = greater(best, mood.horizon * appeal - toll * lesser(found.turns, mood.later));
  }
  return best;
}

/** For the round in which it is set down at `place`. */
export function bestAppeal(place: Footprint): f32 {
  let best: f32 = 0;
  for (let index = 0; index < goals.length; index++)
    best = greater(best, appealFrom(goals[index], place, spaceBetween(place, goals[index].enemy)));
  return best;
}

/** Files the spare record among the goals, if it is good enough. */
function offer(): void {
  const goal = goals[goals.length];
  if (greater(goal.front, greater(goal.flank, goal.rear)) <= 0) return;
  goal.appeal = appealFrom(goal, found.mover, gapTo(goal.enemy));
  let place = goals.length;
  for (; place > 0 && goals[place - 1].appeal < goal.appeal; place--) goals[place] = goals[place - 1];
  goals[place] = goal;
  goals.length = min(GOALS, goals.length + 1);
}

/** Even a losing fight is better than none, since the enemy will not stay away. */
// @inline
function netOf(dealt: f32, taken: f32): f32 {
  return greater(dealt - taken * mood.care, dealt * mood.weights.leastHope);
}

function rateOfFire(unit: Unit, enemy: Unit, aspect: Aspect, gap: f32): f32 {
  const share = enemy.foes > 0 ? greater(unit.against(enemy).intoMelee, mood.weights.busyShare) : 1;
  const reply: f32 = enemy.foes > 0 ? 0 : worthOfFire(enemy, unit, Aspect.Front, Exertion.None, gap, enemy.like.duty);
  return netOf(
    worthOfFire(unit, enemy, aspect, Exertion.None, gap, share * unit.like.duty),
    reply * mood.weights.replyShare,
  );
}

function offerFire(unit: Unit, enemy: Unit): void {
  const like = unit.like;
  const gap = gapTo(enemy);
  const aspect = aspectOf(enemy, enemy, found.mover);
  let best = like.bands - 1;
  for (let band = best, most: f32 = 0; band >= 0; band--) {
    const turns = greater(0, gap - like.cuts[band]) / (found.mover.like.speed + TINY);
    const appeal = afterWaiting(rateOfFire(unit, enemy, aspect, like.cuts[band]), turns);
    if (appeal > most) best = band;
    most = greater(most, appeal);
  }
  let lowest = best;
  const fire = unit.against(enemy).fire(aspect, Exertion.None);
  while (lowest > 0 && fire[lowest - 1] >= fire[best]) lowest--;
  const goal = goals[goals.length];
  goal.enemy = enemy;
  goal.isMelee = false;
  goal.least = lowest > 0 ? like.cuts[lowest - 1] : 0;
  goal.most = like.cuts[best];
  goal.front = rateOfFire(unit, enemy, Aspect.Front, goal.most);
  goal.flank = game.readsAspect ? rateOfFire(unit, enemy, Aspect.Flank, goal.most) : goal.front;
  goal.rear = game.readsAspect ? rateOfFire(unit, enemy, Aspect.Rear, goal.most) : goal.front;
  offer();
}

/** The fire that an enemy loses in each round that it is kept in a melee. */
export function silenced(unit: Unit, enemy: Unit): f32 {
  if (enemy.foes > 0 || enemy.reach <= 0) return 0;
  return mood.weights.silence * worthOfFire(enemy, unit, Aspect.Front, Exertion.None, enemy.reach / 2, enemy.like.duty);
}

function rateOfMelee(unit: Unit, enemy: Unit, aspect: Aspect): f32 {
  foreseeMelee(unit, enemy, aspect);
  const dealt = (melee.dealt + melee.dealing * melee.rounds) / (1 + melee.rounds);
  const taken = (melee.taken + melee.taking * melee.rounds) / (1 + melee.rounds);
  return netOf(dealt, taken * mood.weights.meleeDread - silenced(unit, enemy));
}

function offerMelee(unit: Unit, enemy: Unit): void {
  const goal = goals[goals.length];
  goal.enemy = enemy;
  goal.isMelee = true;
  goal.least = 0;
  goal.most = unit.like.lunge + board.contact;
  goal.front = rateOfMelee(unit, enemy, Aspect.Front);
  goal.flank = enemy.hasFront ? rateOfMelee(unit, enemy, Aspect.Flank) : goal.front;
  goal.rear = enemy.hasFront ? rateOfMelee(unit, enemy, Aspect.Rear) : goal.front;
  offer();
}

// @inline
function turnsTo(unit: Unit, place: Footprint, objective: Objective): f32 {
  return greater(0, spaceToPoint(place, objective.x, objective.y) - reachOf(objective, 0)) / (unit.like.speed + TINY);
}

/** A unit is needed less for each friend that is making for the same one, and will be there first. */
function needAt(unit: Unit, objective: Objective): f32 {
  const turns = turnsTo(unit, unit, objective);
  let ahead: f32 = 0;
  for (let index = 0; index < unit.side.line.length; index++) {
    const friend = unitOf(unit.side.line[index]);
    if (friend === unit || !friend.isPresent) continue;
    const isThere = friend.objective === objective;
    if (isThere || (friend.goal === objective && friend.foes === 0 && turnsTo(friend, friend, objective) <= turns))
      ahead++;
  }
  const theirs = figuresOn(unit.side.enemy, objective);
  const ours = figuresOn(unit.side, objective) - (unit.objective === objective ? unit.living : 0);
  if (ahead === 0 || (!board.heldAlone && theirs > 0 && theirs >= ours)) return 1;
  return (theirs > 0 ? mood.weights.contestSupport : mood.weights.support) / ahead;
}

/** What the objectives would be worth to it at `place`. It can hold only one. */
export function worthOfGround(place: Footprint): f32 {
  const unit = found.mover;
  let best: f32 = 0;
  found.objective = null;
  for (let index = 0; has(Trait.Objectives) && index < board.objectives.length; index++) {
    if (hopes[index] === 0) continue;
    const worth = needs[index] * stakeAfter(unit.side, turnsTo(unit, place, board.objectives[index]));
    if (worth > best) found.objective = board.objectives[index];
    best = greater(best, worth);
  }
  return best;
}

/** Whether it has been seized, and no enemy is near enough to take it back soon. */
function isSafe(unit: Unit, index: i32): bool {
  const line = unit.side.enemy.line;
  if (!isSeizedBy(unit.side, index)) return false;
  for (let other = 0; other < line.length; other++) {
    const enemy = unitOf(line[other]);
    const soon = lesser(mood.later + 1, mood.weights.guardTurns);
    if (enemy.isPresent && enemy.holds && turnsTo(enemy, enemy, board.objectives[index]) <= soon) return false;
  }
  return true;
}

function weighObjectives(unit: Unit): void {
  const objectives = board.objectives;
  let best: f32 = 0;
  for (let index = 0; index < objectives.length; index++) {
    needs[index] = found.fighter.holds && !isSafe(unit, index) ? needAt(unit, objectives[index]) : 0;
    hopes[index] = needs[index] * stakeAfter(unit.side, greater(0, turnsTo(unit, unit, objectives[index]) - 1));
    best = greater(best, hopes[index]);
  }
  for (let index = 0; index < objectives.length; index++)
    if (hopes[index] < NEAR_BEST * best && objectives[index] !== unit.objective) hopes[index] = 0;
}

// @inline
export function isWorthGoingTo(objective: i32): bool {
  return hopes[objective] > 0;
}

/** A transport takes the goals of the first group that it carries. If not `armed`, a unit has run out of shots. */
export function setGoals(mover: Unit, armed: bool): void {
  const friends = mover.side.line;
  const line = mover.side.enemy.line;
  let unit = mover;
  for (let index = friends.length - 1; mover.seats > 0 && index >= 0; index--)
    if (friends[index].carrier === mover && friends[index].living > 0) unit = unitOf(friends[index]);
  found.mover = mover;
  found.fighter = unit;
  const charges = unit.like.lunge > 0 && !unit.lead.isBarred(Activity.Melee);
  goals.length = 0;
  for (let index = 0; index < line.length; index++) {
    const enemy = unitOf(line[index]);
    if (!enemy.isPresent) continue;
    if ((armed || unit !== mover) && unit.like.bands > 0) offerFire(unit, enemy);
    if (charges) offerMelee(unit, enemy);
  }
  if (has(Trait.Objectives)) weighObjectives(mover);
}
