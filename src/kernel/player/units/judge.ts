/** Scores the place where a unit's turn might leave it: harm dealt now, harm expected in reply, and what it could do next. */
import { Exertion, Role, Trait } from '../../layout/codes';
import { greater, lesser } from '../../layout/lanes';
import { List, Numbers, single } from '../../layout/memory';
import { board } from '../../layout/scenario';
import { has } from '../../layout/traits';
import { isInArc, spaceBetween } from '../../space/footprints';
import { viewBetween } from '../../space/sight';
import type { Footprint } from '../../state/shapes';
import { goals, silenced, worthOfFuture, worthOfGround } from './goals';
import { type Unit, unitOf } from './records';
import { aspectOf, foreseeMelee, melee, mood, shareThrough, threatOf, worthOfFire } from './worth';

const TINY: f32 = 1e-9;

/** The enemies that could matter wherever the unit goes, and the sum of what each could do to its friends. */
export const rivals = List.of<Unit>(512);
const others = Numbers.of<f32>(512);

@unmanaged
class Scene {
  /** Whether it could shoot in this turn. */
  shoots: bool;
  /** From the last place that was judged: its shot, and the enemy that it would most fear. */
  shot: f32;
  feared: Unit | null;
}

export const scene = single<Scene>();

// @inline
function rangeOfThreat(enemy: Unit): f32 {
  return greater(enemy.reach < 0 ? -1 : enemy.reach + enemy.like.pace, enemy.like.lunge + board.contact);
}

/** `furthest` is the most that it could move. */
export function listRivals(unit: Unit, furthest: f32): void {
  const line = unit.side.enemy.line;
  rivals.length = 0;
  for (let index = 0; index < line.length; index++) {
    const enemy = unitOf(line[index]);
    const gap = unit.gaps[index];
    if (gap - furthest > greater(unit.reach, rangeOfThreat(enemy))) continue;
    others[rivals.length] = greater(0, enemy.choices - threatOf(enemy, unit, unit, gap, 0, 1));
    rivals.push(enemy);
  }
}

/** Leaves its best shot in `scene`, and gives the harm that it should fear. `foe` is one that it would be fighting. */
function lookAround(unit: Unit, place: Footprint, exertion: Exertion, foe: Unit | null): f32 {
  const shoots = scene.shoots && exertion < Exertion.Spent;
  let dread: f32 = 0;
  let worst: f32 = 0;
  scene.shot = 0;
  scene.feared = null;
  for (let index = 0; index < rivals.length; index++) {
    const enemy = rivals[index];
    if (enemy === foe) continue;
    const gap = greater(0, spaceBetween(place, enemy));
    const aims = shoots && gap <= unit.reach;
    const threatens = gap <= rangeOfThreat(enemy) && (!has(Trait.Melee) || enemy.foes === 0);
    const looks = has(Trait.Terrain) && (aims || (threatens && enemy.reach >= 0));
    const view = looks ? viewBetween(place.point, enemy.point) : 0;
    if (aims && (!unit.hasFront || isInArc(place, enemy, unit.like.fireArc))) {
      const prospect = unit.against(enemy);
      const share = shareThrough(prospect, view, Role.Target) * (enemy.foes > 0 ? prospect.intoMelee : 1);
      scene.shot = greater(scene.shot, worthOfFire(unit, enemy, aspectOf(enemy, enemy, place), exertion, gap, share));
    }
    if (!threatens) continue;
    const threat = threatOf(enemy, unit, place, gap, view, foe ? enemy.against(unit).intoMelee : 1);
    // An enemy that is spared this target takes another, so only part of the harm is saved by keeping away.
    const feared = (threat * threat) / (threat + mood.weights.crowding * others[index] + TINY);
    dread += feared;
    if (feared > worst) scene.feared = enemy;
    worst = greater(worst, feared);
  }
  return lesser(dread, unit.left * unit.worth * mood.weights.mostDread) * mood.weights.dread * mood.caution;
}

export function judgePlace(unit: Unit, place: Footprint, exertion: Exertion): f32 {
  const dread = lookAround(unit, place, exertion, null);
  return scene.shot - dread + mood.horizon * worthOfFuture(unit, place) + worthOfGround(unit, place);
}

/** For a charge that arrives at `place`. Once the melee is over, what is left of the unit is free again. */
export function judgeCharge(unit: Unit, place: Footprint, foe: Unit): f32 {
  const dread = lookAround(unit, place, Exertion.Spent, foe);
  const fear = mood.weights.meleeDread * mood.caution;
  foreseeMelee(unit, foe, aspectOf(foe, foe, unit));
  const rounds = melee.rounds;
  const fight = melee.dealt - melee.taken * fear + (melee.dealing - melee.taking * fear + silenced(unit, foe)) * rounds;
  const freed = goals.length > 0 ? (mood.horizon - rounds) * melee.survives * goals[0].appeal : 0;
  return fight * mood.weights.boldness + freed - dread + worthOfGround(unit, place) * melee.survives;
}
