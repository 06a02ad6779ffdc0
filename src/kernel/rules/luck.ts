/**
 * Adds up a battle's luck: how much more harm each roll did than its table's mean, times how much that harm mattered as things
 * stood before it. Each sum has a mean of exactly 0, so long as no weight depends on the die that it weighs. It runs only while
 * `clock.weighsLuck`, and changes no battle.
 */
import type { Action, Effect, Table } from '../layout/actions';
import { Deed, Extent, Role } from '../layout/codes';
import { greater } from '../layout/lanes';
import { create, type Numbers, single, sure } from '../layout/memory';
import { added, all, any, minus, over, plus, scaled, sumOfLanes, times } from '../layout/vectors';
import type { Figure, Side } from '../state/figures';
import { sideA } from '../state/sides';
import { query } from '../tables/sensors';

/** These three only bear on how much of the luck is found. The last keeps a side's final figures from counting for too much. */
const STEEPNESS: f32 = 8.5;
const SPACING: f32 = 0.2;
const RESERVE: f32 = 0.15;

/** The lanes of a toll. */
enum Harm {
  Slain,
  Wounds,
  Routs,
  Collapses,
}

/** What a roll does to its target and to its roller. */
@unmanaged
class Toll {
  target: v128;
  self: v128;
  /** In a table's mean: whether it routs nobody. */
  isPlain: bool;
}

/** One side's part in the luck. */
@unmanaged
class Fortune {
  /** What the loss of its whole strength would do to side A's chances, at four guesses of how fair the match-up is. */
  slopes: v128;
  /** The same for its collapse. */
  stake: f32;
  /** Its harm, as a share of its whole strength, and its collapses, beyond the mean since either side's strength last changed. */
  harm: f32;
  collapses: f32;
  /** From 1 down to 0, which is at its break point. */
  strength: f32;
}

@unmanaged
class Measures {
  /** By those four guesses. */
  swings: v128;
  /** How much more of the swings fell on A than on B; harm, unweighed; collapses; and who played first. */
  tilt: f32;
  harm: f32;
  collapses: f32;
  opening: f32;
  isStale: bool;
}

const luck = single<Measures>();
const fortuneA = single<Fortune>();
const fortuneB = single<Fortune>();
const rolled = single<Toll>();

// @inline
function fortuneOf(side: Side): Fortune {
  return select(fortuneB, fortuneA, side.index);
}

/** Once a match-up. A figure counts by the root of its wounds: that finds nearly as much as its worth in a fight would. */
export function weighBodies(side: Side): void {
  let whole: f32 = 0;
  for (let index = 0; index < side.bodies.length; index++)
    whole += <f32>side.bodies[index].size * sqrt(<f32>side.bodies[index].profile.wounds);
  whole *= 1 - <f32>side.breaksAt / <f32>side.roster.length;
  for (let index = 0; index < side.bodies.length; index++)
    side.bodies[index].woundShare = 1 / (whole * sqrt(<f32>side.bodies[index].profile.wounds));
}

export function forgetLuck(): void {
  memory.fill(changetype<usize>(luck), 0, offsetof<Measures>());
  memory.fill(changetype<usize>(fortuneA), 0, offsetof<Fortune>());
  memory.fill(changetype<usize>(fortuneB), 0, offsetof<Fortune>());
  fortuneA.strength = 1;
  fortuneB.strength = 1;
  revalue();
}

// @inline
export function weaken(figure: Figure, wounds: i32): void {
  fortuneOf(figure.side).strength -= <f32>wounds * figure.body.woundShare;
  luck.isStale = true;
}

// @inline
function settle(fortune: Fortune, sign: f32): void {
  const swings = scaled(fortune.slopes, fortune.harm);
  luck.swings = plus(luck.swings, swings);
  luck.tilt += sign * sumOfLanes(swings);
  luck.harm += sign * fortune.harm;
  luck.collapses += fortune.collapses * fortune.stake;
  fortune.harm = 0;
  fortune.collapses = 0;
}

/** A side's chances are taken to follow an S-shaped curve in its lead, which flattens as both sides dwindle. */
function revalue(): void {
  settle(fortuneA, -1);
  settle(fortuneB, 1);
  const a = greater(0, fortuneA.strength) + RESERVE;
  const b = greater(0, fortuneB.strength) + RESERVE;
  const mean = (a + b) / 2;
  const steepness = STEEPNESS * sqrt(mean);
  const leads = scaled(added(scaled(f32x4(-1.5, -0.5, 0.5, 1.5), SPACING), (a - b) / mean), steepness / 4);
  const flatness = added(times(leads, leads), 1);
  const squared = times(flatness, flatness);
  const slopes = over(all(steepness / (4 * mean * mean)), times(squared, squared));
  fortuneA.slopes = scaled(slopes, -b);
  fortuneB.slopes = scaled(slopes, a);
  const chances = (a * a * a) / (a * a * a + b * b * b);
  fortuneA.stake = -chances;
  fortuneB.stake = 1 - chances;
  luck.isStale = false;
}

// @inline
function addToll(toll: Toll, effects: Effect | null, share: f32): void {
  for (let next = effects; next; next = sure(next).next) {
    const effect = sure(next);
    const lanes = changetype<Numbers<f32>>(changetype<usize>(toll) + (effect.role === Role.Self ? 16 : 0));
    let harm = effect.deed === Deed.Wound ? Harm.Wounds : Harm.Slain;
    if (effect.deed === Deed.Rout && effect.extent !== Extent.First)
      harm = effect.extent === Extent.Side ? Harm.Collapses : Harm.Routs;
    if (effect.deed === Deed.Rout) lanes[harm] = lanes[harm] + share;
    else if (effect.deed === Deed.Kill || effect.deed === Deed.Wound) lanes[harm] = lanes[harm] + share * effect.amount;
  }
}

/** The chances of a sampled table are only estimates, so its mean is not known, and its rolls count for nothing. */
function meanTollOf(table: Table): Toll {
  const toll = create<Toll>();
  for (let outcome = 0; outcome < table.count && !table.sampled; outcome++)
    addToll(toll, table.effects[outcome], table.chances[outcome]);
  const both = plus(toll.target, toll.self);
  toll.isPlain = f32x4.extract_lane(both, <u8>Harm.Routs) + f32x4.extract_lane(both, <u8>Harm.Collapses) === 0;
  table.meanToll = changetype<usize>(toll);
  return toll;
}

// @inline
function plainHarmOf(toll: v128, figure: Figure): f32 {
  const wounds =
    f32x4.extract_lane(toll, <u8>Harm.Slain) * <f32>figure.wounds + f32x4.extract_lane(toll, <u8>Harm.Wounds);
  return wounds * figure.body.woundShare;
}

// @inline
function addExcess(figure: Figure, excess: v128, party: i32): void {
  const fortune = fortuneOf(figure.side);
  const routed = f32x4.extract_lane(excess, <u8>Harm.Routs) * <f32>(party * figure.profile.wounds);
  fortune.harm += plainHarmOf(excess, figure) + routed * figure.body.woundShare;
  fortune.collapses += f32x4.extract_lane(excess, <u8>Harm.Collapses);
}

/** Before the `effects` that came up have landed. `query.theirs` is not read, since the die may have decided whether it is set. */
export function weighRoll(action: Action, table: Table, effects: Effect | null, self: Figure, target: Figure): void {
  if (luck.isStale) revalue();
  const mean = table.meanToll ? changetype<Toll>(table.meanToll) : meanTollOf(table);
  rolled.target = all(0);
  rolled.self = all(0);
  if (!table.sampled) addToll(rolled, effects, 1);
  addExcess(target, minus(rolled.target, mean.target), action.strikesGroup ? target.group.living : 1);
  if (any(mean.self)) addExcess(self, minus(rolled.self, mean.self), query.ours ? sure(query.ours).length : 1);
}

/** The same for a roll that did nothing, as most do. A table with no mean yet reads as one that is not plain. */
// @inline
export function weighMiss(action: Action, table: Table, self: Figure, target: Figure): void {
  if (luck.isStale) revalue();
  const mean = changetype<Toll>(table.meanToll);
  if (mean.isPlain) {
    fortuneOf(target.side).harm -= plainHarmOf(mean.target, target);
    fortuneOf(self.side).harm -= plainHarmOf(mean.self, self);
  } else weighRoll(action, table, null, self, target);
}

/** For an even toss. */
// @inline
export function weighOpening(first: Side): void {
  luck.opening = first === sideA ? 0.5 : -0.5;
}

/** The battle's `Luck.Measures` sums. */
export function closeLuck(): Numbers<f32> {
  revalue();
  return changetype<Numbers<f32>>(luck);
}
