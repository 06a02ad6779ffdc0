/** Scores the place where a unit's turn might leave it: harm dealt now, harm expected in reply, and what it could do next. */
import { Aspect, Exertion, Role, Trait, TurnOrder } from '../../layout/codes';
import { greater, lesser } from '../../layout/lanes';
import { List, Numbers, single } from '../../layout/memory';
import { board } from '../../layout/scenario';
import type { Footprint } from '../../layout/shapes';
import { has } from '../../layout/traits';
import { game } from '../../layout/turn';
import { isInArc, spaceBetween } from '../../space/footprints';
import { viewBetween } from '../../space/sight';
import { clock } from '../../state/clock';
import { goals, silenced, worthOfFuture, worthOfGround } from './goals';
import { type Unit, unitOf } from './records';
import { menace, rangeOfThreat, threatAt, threatOf } from './threats';
import { aspectOf, foreseeMelee, melee, mood, shareThrough, worthOfFire } from './worth';

const TINY: f32 = 1e-9;

/** Only the enemies that matter most are looked at from each place. */
const MOST_RIVALS = 5;

/** They are kept in order of `stakes`. `others` is the sum of what each could do to the unit's friends. */
export const rivals = List.of<Unit>(MOST_RIVALS + 1);
const stakes = Numbers.of<f32>(MOST_RIVALS + 1);
const others = Numbers.of<f32>(MOST_RIVALS + 1);

@unmanaged
class Scene {
  /** Whether it could shoot in this turn, and the most that a shot could be worth. */
  shoots: bool;
  bestShot: f32;
  /** The fire that it is under, for each turn that it waits. */
  toll: f32;
  /** From the last place that was judged: its shot, the share of its plans that no charge would spoil, and whom it would most fear. */
  shot: f32;
  free: f32;
  feared: Unit | null;
}

export const scene = single<Scene>();

/** An enemy that is spared this target takes another, so only this share of a threat is saved by keeping away. */
// @inline
function attentionOf(enemy: Unit, threat: f32, elsewhere: f32): f32 {
  const mayBeForestalled =
    enemy.actedIn === clock.round && (game.initiativeEachRound || game.order === TurnOrder.Groups);
  const share = mayBeForestalled ? mood.weights.actedShare : <f32>1;
  return (share * mood.caution * threat) / (threat + mood.weights.crowding * elsewhere + TINY);
}

/** From any place within a walk of `step`. */
function bestShotAt(unit: Unit, enemy: Unit, step: f32): f32 {
  const gap = unit.gapTo(enemy);
  const prospect = unit.against(enemy);
  let fire: f32 = 0;
  for (let band = unit.bandAt(gap - step), last = unit.bandAt(gap + step); band <= last; band++) {
    fire = greater(fire, prospect.fire(Aspect.Front, Exertion.None)[band]);
    if (enemy.hasFront) fire = greater(fire, prospect.fire(Aspect.Rear, Exertion.None)[band]);
    if (enemy.hasFront) fire = greater(fire, prospect.fire(Aspect.Flank, Exertion.None)[band]);
  }
  return lesser(enemy.left, fire * unit.strength * (enemy.foes > 0 ? prospect.intoMelee : 1)) * enemy.worth;
}

/** `step` is its walk, and `furthest` the most that it could move. */
export function listRivals(unit: Unit, step: f32, furthest: f32): void {
  const line = unit.side.enemy.line;
  const friends = unit.side.line;
  rivals.length = 0;
  scene.bestShot = 0;
  scene.toll = 0;
  for (let index = 0; index < line.length; index++) {
    const enemy = unitOf(line[index]);
    const gap = unit.gaps[index];
    const shot = gap - step <= unit.reach ? bestShotAt(unit, enemy, step) : 0;
    const isDone = mood.later === 0 && enemy.actedIn === clock.round;
    const threat: f32 = isDone
      ? 0
      : greater(unit.dangers[index], threatAt(enemy, unit, greater(board.standOff, gap - furthest)));
    if (enemy.living === 0 || shot + threat <= 0) continue;
    let elsewhere = isDone ? <f32>Infinity : -unit.dangers[index];
    for (let other = 0; other < friends.length; other++) elsewhere += unitOf(friends[other]).dangers[index];
    const stake = shot + threat * attentionOf(enemy, threat, elsewhere);
    const fire: f32 =
      enemy.foes > 0 || isDone ? 0 : worthOfFire(enemy, unit, Aspect.Front, Exertion.None, gap - step, enemy.like.duty);
    const share = fire / (fire + mood.weights.crowding * greater(0, elsewhere) + TINY);
    const isRooted = mood.leisure > 0 && worthOfFire(enemy, unit, Aspect.Front, Exertion.Full, gap - step, 1) === 0;
    scene.toll += (mood.weights.toll * fire * share) / (isRooted ? 1 + mood.leisure : 1);
    let place = rivals.length;
    for (; place > 0 && stakes[place - 1] < stake; place--) {
      rivals[place] = rivals[place - 1];
      stakes[place] = stakes[place - 1];
      others[place] = others[place - 1];
    }
    rivals[place] = enemy;
    stakes[place] = stake;
    others[place] = greater(0, elsewhere);
    rivals.length = min(MOST_RIVALS, rivals.length + 1);
    scene.bestShot = greater(scene.bestShot, shot);
  }
}

/**
 * Leaves its best shot in `scene`, and gives the harm that it should fear, or gives up once that is past `limit`. `foe` is
 * one that it would be fighting.
 */
function lookAround(unit: Unit, place: Footprint, exertion: Exertion, foe: Unit | null, limit: f32): f32 {
  const shoots = scene.shoots && exertion < Exertion.Spent;
  const most = unit.left * unit.worth * mood.weights.mostDread;
  let dread: f32 = 0;
  let worst: f32 = 0;
  scene.shot = 0;
  scene.feared = null;
  scene.free = 1;
  for (let index = 0; index < rivals.length && dread < limit; index++) {
    const enemy = rivals[index];
    if (enemy === foe) continue;
    const gap = greater(0, spaceBetween(place, enemy));
    const aims = shoots && gap <= unit.reach;
    const threatens = gap <= rangeOfThreat(enemy);
    const looks = has(Trait.Terrain) && (aims || (threatens && enemy.reach >= 0));
    const view = looks ? viewBetween(place.point, enemy.point) : 0;
    if (aims && (!unit.hasFront || isInArc(place, enemy, unit.like.fireArc))) {
      const prospect = unit.against(enemy);
      const share = shareThrough(prospect, view, Role.Target) * (enemy.foes > 0 ? prospect.intoMelee : 1);
      scene.shot = greater(scene.shot, worthOfFire(unit, enemy, aspectOf(enemy, enemy, place), exertion, gap, share));
    }
    if (!threatens) continue;
    const threat = threatOf(enemy, unit, place, gap, view, foe ? enemy.against(unit).intoMelee : 1);
    const attention = attentionOf(enemy, threat, others[index]);
    const harm = threat + mood.leisure * menace.rooted;
    const feared = attention * harm * (menace.chance > 0 ? mood.weights.chargeDread : mood.weights.dread);
    scene.free *= greater(0, 1 - attention * menace.chance * mood.weights.pinnedShare);
    dread = lesser(most, dread + feared);
    if (feared > worst) scene.feared = enemy;
    worst = greater(worst, feared);
  }
  return dread;
}

/** A score that is no more than `bar` may be given as anything that isn't. */
export function judgePlace(unit: Unit, place: Footprint, exertion: Exertion, bar: f32): f32 {
  const future = worthOfFuture(place, scene.toll);
  const ground = worthOfGround(place);
  const limit = future + ground + (scene.shoots && exertion < Exertion.Spent ? scene.bestShot : 0) - bar;
  const dread = lookAround(unit, place, exertion, null, limit);
  return lesser(future, future * scene.free) + ground + scene.shot - dread;
}

/** For a charge that arrives at `place`. Once the melee is over, what is left of the unit is free again. */
export function judgeCharge(unit: Unit, place: Footprint, foe: Unit): f32 {
  const dread = lookAround(unit, place, Exertion.Spent, foe, Infinity);
  const fear = mood.weights.meleeDread * mood.care;
  foreseeMelee(unit, foe, aspectOf(foe, foe, unit));
  const rounds = melee.rounds;
  const fight = melee.dealt - melee.taken * fear + (melee.dealing - melee.taking * fear + silenced(unit, foe)) * rounds;
  const freed = goals.length > 0 ? (mood.horizon - rounds) * melee.survives * goals[0].appeal : 0;
  return fight * mood.weights.boldness + freed - dread + worthOfGround(place) * melee.survives;
}
