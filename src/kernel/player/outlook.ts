/** Weighs up the two sides at the start of a move phase. */
import { Bits, Trait } from '../layout/codes';
import { both, either, greater, lesser } from '../layout/lanes';
import { type List, single } from '../layout/memory';
import { has } from '../layout/traits';
import { lookoutOf } from '../space/nearest';
import { clock, conditions } from '../state/clock';
import { type Figure, ONE_FOE, type Side } from '../state/figures';
import { type Plan, planOf, playerOf } from './mind';

/** How things stand for the side that is moving. */
@unmanaged
class Outlook {
  holdsOff: bool;
  /** Whether it would win by the score as things stand, and is not being shot down where it is. */
  waits: bool;
  /** Whether any of its figures is in a melee. */
  committed: bool;
  /** How far from the enemy its shooters want to be. */
  line: f32;
  /** What the enemy's fire is expected to do to each of its figures in a round, where they stand now. */
  incoming: f32;
  /** The most that light cover stops of any enemy's fire, as a share. */
  coverStops: f32;
}

export const outlook = single<Outlook>();

// @inline
function fireOf(plan: Plan, shooters: i32, distance: f32): f32 {
  return <f32>shooters * plan.duty * plan.at(plan.still, distance);
}

/** Counts who is free to shoot. */
// @inline
function countShooters(side: Side): void {
  for (let index = 0; index < side.bodies.length; index++)
    planOf(side.bodies[index]).shooters = side.bodies[index].living;
  for (let slot = 0, end = side.figures.length; slot < end; slot++)
    planOf(side.figures[slot].body).shooters -= <i32>(side.figures[slot].bits >= <u32>ONE_FOE);
}

// @inline
function wholeFireOf(side: Side, gap: f32): f32 {
  let fire: f32 = 0;
  for (let index = 0; index < side.bodies.length; index++)
    fire += fireOf(planOf(side.bodies[index]), side.bodies[index].living, gap);
  return fire;
}

/** Once a side is committed, only the enemy's fire is weighed. */
// @inline
function compareSides(side: Side, meanGap: f32): void {
  const committed = outlook.committed;
  const ours = side.bodies;
  const theirs = side.enemy.bodies;
  let ourMelee: f32 = 0;
  let reaches: f32 = 0;
  let weights: f32 = 0;
  if (committed) countShooters(side.enemy);
  for (let index = 0, end = committed ? 0 : ours.length; index < end; index++) {
    const plan = planOf(ours[index]);
    ourMelee += <f32>plan.living * plan.melee;
    reaches += <f32>plan.living * plan.meanFire * plan.profile.reach;
    weights += <f32>plan.living * plan.meanFire;
  }
  outlook.line = weights > 0 ? reaches / weights : 0;
  const distance = lesser(meanGap, outlook.line * playerOf(side).weights.justInRange);
  let theirMelee: f32 = 0;
  let theirFire: f32 = 0;
  let incoming: f32 = 0;
  let coverStops: f32 = 0;
  for (let index = 0, end = theirs.length; index < end; index++) {
    const plan = planOf(theirs[index]);
    const shooters = select(plan.shooters, plan.living, committed);
    theirMelee += <f32>plan.living * plan.melee;
    theirFire += fireOf(plan, shooters, distance);
    incoming += fireOf(plan, shooters, meanGap);
    coverStops = greater(coverStops, either(<i32>(shooters > 0), plan.coverStops, 0));
  }
  outlook.incoming = incoming / <f32>side.living;
  outlook.coverStops = coverStops;
  if (committed) return;
  const ourFire = wholeFireOf(side, distance);
  const player = playerOf(side);
  outlook.waits = player.headStart > 0 && wholeFireOf(side, meanGap) >= player.weights.leastAnswer * incoming;
  const toKill = <f32>(side.enemy.living - side.enemy.breaksAt);
  const inTime = ourFire * <f32>(conditions.rounds - clock.round) >= player.weights.leastProgress * toKill;
  outlook.holdsOff = inTime && ourFire * theirMelee >= theirFire * ourMelee;
}

/** `unengaged` have just been surveyed. What `auto` won't ask about is not worked out. */
export function takeStock(side: Side, unengaged: List<Figure>): void {
  let free = 0;
  let exposed = 0;
  let gaps: f32 = 0;
  for (let index = 0, end = unengaged.length; index < end; index++) {
    const figure = lookoutOf(unengaged[index]);
    if (!has(Trait.Melee) && figure.foes > 0) continue;
    free++;
    gaps += figure.gap;
    exposed |= <i32>both(figure.gap <= figure.reach, figure.gap <= figure.nearest.reach) & ~figure.nearest.bits;
  }
  outlook.committed = free < side.figures.length;
  outlook.waits = false;
  outlook.coverStops = 0;
  outlook.incoming = 0;
  // Once a side is committed, the rest matters only to a shooter who may take cover. A test may change its foe.
  const tested = has(Trait.Reactions) || has(Trait.Orders);
  if (!outlook.committed || (has(Trait.Terrain) && (tested || exposed & Bits.Moved)))
    compareSides(side, free > 0 ? gaps / <f32>free : 0);
}
