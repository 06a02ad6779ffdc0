import { Aspect, Exertion, Trait } from '../../layout/codes';
import { greater, lesser } from '../../layout/lanes';
import { sure } from '../../layout/memory';
import { mission } from '../../layout/mission';
import { board } from '../../layout/scenario';
import { has } from '../../layout/traits';
import { poseAsLost } from '../../rules/rehearsal';
import type { Side } from '../../state/figures';
import { meanOf } from '../../tables/rows';
import { query } from '../../tables/sensors';
import { playerOf } from '../mind';
import { addDrills, readDrills, readDrillsAsTargets } from './drills';
import { copyKind, forgetKind, readKind } from './kinds';
import { makeRoomForQuartets } from './quartets';
import { Bout, PROSPECT_BYTES, type Unit, unitOf } from './records';
import { makeRoomForThreats } from './threats';

/** One that the whole enemy would take longer than this many rounds to destroy is counted as no tougher. */
const MOST_ROUNDS: f32 = 4;
const TINY: f32 = 1e-9;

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

function scoreOf(side: Side, atEnd: bool): f32 {
  const slot = !atEnd ? board.scoreEachRound : side.index === 0 ? mission.scoreOfA : mission.scoreOfB;
  return slot < 0 ? 0 : meanOf(sure(side.roster[0].action(slot)), side.roster[0], side.enemy.roster[0], 0);
}

/** A side's score less its enemy's, at the end or in one round, if `holder` has every objective. */
function leadOf(side: Side, atEnd: bool, holder: Side | null): f32 {
  query.holder = holder;
  query.objectives = board.objectives.length;
  return scoreOf(side, atEnd) - scoreOf(side.enemy, atEnd);
}

// @inline
function wholeLeadOf(side: Side): f32 {
  return leadOf(side, true, null) + <f32>board.rounds * leadOf(side, false, null);
}

/** Gives their sum. Each is as yet in the score's own points. */
function readBounties(side: Side): f32 {
  const level = wholeLeadOf(side);
  let sum: f32 = 0;
  for (let index = 0; index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    poseAsLost(unit, true);
    unit.bounty = greater(0, level - wholeLeadOf(side));
    poseAsLost(unit, false);
    sum += unit.bounty;
  }
  return sum;
}

/** How much of the score goes by objectives, at the end and round by round, and how much by the loss of each unit. */
function readScore(one: Side): void {
  const other = one.enemy;
  const atEnd = greater(0, leadOf(one, true, one) - leadOf(one, true, other)) / 2;
  const each = greater(0, leadOf(one, false, one) - leadOf(one, false, other)) / 2;
  const whole = atEnd + <f32>board.rounds * each + greater(readBounties(one), readBounties(other)) + TINY;
  for (let index = 0; index < 2; index++) {
    const side = index === 0 ? one : other;
    const player = playerOf(side);
    const matters = (board.scoreDecides ? <f32>1 : player.weights.idleScore) / whole;
    player.finalStake = (matters * atEnd) / <f32>max(1, board.objectives.length);
    player.roundStake = (matters * each) / <f32>max(1, board.objectives.length);
    for (let place = 0; place < side.line.length; place++) unitOf(side.line[place]).bounty *= matters;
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
  readScore(one);
  query.isRehearsal = false;
}
