/** Sizes up both sides' formations, once for a match-up. Costs play no part. */
import { Aspect, Exertion, Trait } from '../../layout/codes';
import { greater, lesser, TINY } from '../../layout/lanes';
import { has } from '../../layout/traits';
import type { Side } from '../../state/figures';
import { query } from '../../tables/sensors';
import { playerOf } from '../mind';
import { addDrills, readDrills, readDrillsAsTargets } from './drills';
import { copyKind, forgetKind, readKind } from './kinds';
import { makeRoomForQuartets } from './quartets';
import { Bout, PROSPECT_BYTES, type Unit, unitOf } from './records';
import { readStakes } from './stakes';
import { makeRoomForThreats } from './threats';

/** One that the whole enemy would take longer than this many rounds to destroy is counted as no tougher. */
const MOST_ROUNDS: f32 = 4;

function isAlike(one: Unit, other: Unit): bool {
  if (one.size !== other.size || one.width !== other.width) return false;
  const roster = one.side.roster;
  for (let place = 0; place < one.size; place++)
    if (roster[one.first + place].profile !== roster[other.first + place].profile) return false;
  return roster[one.first].group.size === roster[other.first].group.size;
}

/** Gives the number of kinds. */
function sortKinds(side: Side): i32 {
  let kinds = 0;
  makeRoomForQuartets(side);
  for (let index = 0; index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    let first = 0;
    while (first < index && !isAlike(unit, unitOf(side.line[first]))) first++;
    unit.like = unitOf(side.line[first]);
    unit.column = first === index ? <usize>(PROSPECT_BYTES * kinds++) : unit.like.column;
    unit.self = unit;
    unit.front = -(<i32>unit.hasFront);
    makeRoomForThreats(unit);
    unit.hasWounds = false;
    for (let place = 0; place < unit.living; place++) if (unit.members[place].profile.wounds > 1) unit.hasWounds = true;
  }
  return has(Trait.Reforms) ? addDrills(side, kinds) : kinds;
}

/** Reads the tables for one side. The enemy's kinds must have been sorted. */
function readSide(side: Side, kinds: i32, enemyKinds: i32): void {
  const player = playerOf(side);
  const row = enemyKinds * PROSPECT_BYTES;
  if (player.room < kinds * row) {
    player.room = 2 * kinds * row;
    player.prospects = heap.alloc(player.room);
  }
  memory.fill(player.prospects, 0, kinds * row);
  for (let index = 0; index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    unit.prospects = player.prospects + unit.column * <usize>enemyKinds;
    if (unit.like !== unit) copyKind(unit, unit.like);
    else if (unit.living > 0) readKind(unit);
    else forgetKind(unit);
  }
}

/** The share of an enemy that a formation destroys in a round, at its best range. */
function rateOfFire(unit: Unit, enemy: Unit): f32 {
  const fire = unit.against(enemy).fire(Aspect.Front, Exertion.None);
  let best: f32 = 0;
  for (let band = 0; band < unit.bands; band++) best = greater(best, fire[band]);
  return (best * unit.duty) / <f32>enemy.size;
}

/** The same by its blows, which it is taken to strike in half of its rounds. */
function rateOfBlows(unit: Unit, enemy: Unit): f32 {
  const blows = unit.against(enemy).blows(Aspect.Front);
  const risks = enemy.against(unit).risks(Aspect.Front);
  return (
    (blows[Bout.Ongoing] + blows[Bout.Charging] + risks[Bout.Ongoing] + risks[Bout.Charging]) / 4 / <f32>enemy.size
  );
}

function readToughness(side: Side): void {
  const enemies = side.enemy.line;
  let sum = TINY;
  for (let index = 0; index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    let rate = TINY;
    for (let other = 0; other < enemies.length && unit.like === unit; other++)
      rate += rateOfFire(unitOf(enemies[other]), unit) + rateOfBlows(unitOf(enemies[other]), unit);
    unit.toughness = unit.like === unit ? lesser(MOST_ROUNDS, 1 / rate) : unit.like.toughness;
    sum += unit.toughness;
  }
  for (let index = 0; index < side.line.length; index++) unitOf(side.line[index]).toughness /= sum;
}

/** Once the enemy's toughness is known. A unit is taken to spend its time on each enemy in proportion to that. */
function readOffence(side: Side): void {
  const enemies = side.enemy.line;
  let sum = TINY;
  for (let index = 0; index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    unit.firepower = unit.like === unit ? 0 : unit.like.firepower;
    unit.might = unit.like === unit ? 0 : unit.like.might;
    for (let other = 0; other < enemies.length && unit.like === unit; other++) {
      const enemy = unitOf(enemies[other]);
      unit.firepower += rateOfFire(unit, enemy) * enemy.toughness * enemy.toughness;
      unit.might += rateOfBlows(unit, enemy) * enemy.toughness * enemy.toughness;
    }
    sum += unit.firepower + unit.might;
  }
  for (let index = 0; index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    unit.offence = (unit.firepower + unit.might) / sum;
  }
}

export function surveyUnits(one: Side, other: Side): void {
  const ourKinds = sortKinds(one);
  const theirKinds = sortKinds(other);
  query.isRehearsal = true;
  readSide(one, ourKinds, theirKinds);
  readSide(other, theirKinds, ourKinds);
  if (has(Trait.Reforms)) {
    readDrills(one, theirKinds);
    readDrills(other, ourKinds);
    readDrillsAsTargets(one);
    readDrillsAsTargets(other);
  }
  readToughness(one);
  readToughness(other);
  readOffence(one);
  readOffence(other);
  readStakes(one);
  query.isRehearsal = false;
}
