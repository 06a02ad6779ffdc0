/** Sizes up both sides' formations, and the scenario's score, once for a match-up. Costs play no part. */

import type { Action, Table } from '../../layout/actions';
import { Aspect, Exertion, PhaseKind, Trait } from '../../layout/codes';
import { greater, lesser } from '../../layout/lanes';
import { clearScratch, sure } from '../../layout/memory';
import { mission } from '../../layout/mission';
import { board } from '../../layout/scenario';
import { has } from '../../layout/traits';
import { game, isSingle, type Phase } from '../../layout/turn';
import { isInRanks, presumedParty, slowestOf } from '../../rules/legal';
import { poseAsLost } from '../../rules/rehearsal';
import type { Figure, Side } from '../../state/figures';
import { chanceOfAtLeast, findRow, meanOf, tableFor } from '../../tables/rows';
import { query } from '../../tables/sensors';
import { lungeSlot, meanMove } from '../intent';
import { playerOf } from '../mind';
import { dutyOf } from '../plans';
import { readProspect, typicalOf } from './prospects';
import { makeRoomForQuartets } from './quartets';
import { Bout, CUTS, PROSPECT_BYTES, type Unit, unitOf } from './records';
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
  return kinds;
}

function addCut(unit: Unit, cut: f32): void {
  if (unit.bands === CUTS || cut <= board.contact || cut > unit.reach) return;
  for (let band = 0; band < unit.bands; band++) if (abs(unit.cut(band) - cut) <= 4 * board.tolerance) return;
  let place = unit.bands++;
  for (; place > 0 && unit.cut(place - 1) > cut; place--) unit.setCut(place, unit.cut(place - 1));
  unit.setCut(place, cut);
}

/** The distances at which a shot's rule changes its odds. */
function addCutsOfRule(unit: Unit, phase: Phase, action: Action, self: Figure): void {
  const line = unit.side.enemy.line;
  for (let index = 0; index < line.length; index++) {
    clearScratch();
    query.ours = isSingle(phase) ? null : presumedParty(phase, self);
    for (let distance = action.range; distance > greater(board.contact, action.minRange) && unit.bands < CUTS; ) {
      distance = findRow(action, self, typicalOf(line[index]), distance, 0).near;
      addCut(unit, distance);
    }
  }
  query.ours = null;
}

function clearWeapons(unit: Unit): void {
  for (let band = 0; band <= CUTS; band++) unit.setCut(band, Infinity);
  unit.bands = 0;
  unit.fireArc = 1;
  unit.meleeArc = 1;
}

/** The ranges of its weapons come first, in case there is no room for the rest. */
function readWeapons(unit: Unit): void {
  clearWeapons(unit);
  addCut(unit, unit.reach);
  const roster = unit.side.roster;
  for (let pass = 0; pass < 2 * game.phases.length; pass++) {
    const phase = game.phases[pass % game.phases.length];
    for (let place = unit.first; place < unit.first + unit.size; place += roster[place].body.size) {
      for (let next = roster[place].action(phase.melee); next; next = sure(next).next)
        unit.meleeArc = lesser(unit.meleeArc, unit.width > 0 ? sure(next).blockArc : sure(next).arc);
      for (let next = roster[place].action(phase.shoot); next; next = sure(next).next) {
        const action = sure(next);
        unit.fireArc = lesser(unit.fireArc, unit.width > 0 ? action.blockArc : action.arc);
        addCut(unit, action.range);
        addCut(unit, action.minRange);
        if (pass >= game.phases.length && action.readsDistance) addCutsOfRule(unit, phase, action, roster[place]);
      }
    }
  }
}

function clearMoves(unit: Unit): void {
  unit.pace = 0;
  unit.speed = 0;
  unit.lunge = -1;
  unit.meanLunge = -1;
  unit.lungeTop = -1;
  unit.lungeSlope = 0;
  unit.chargeArc = -1;
  unit.nerve = 0;
}

/** An even spread of this half width has the same variance as the roll. */
function readLunge(unit: Unit, table: Table): void {
  let variance: f32 = 0;
  for (let outcome = 0; outcome < table.count; outcome++) {
    const value = table.values[outcome];
    unit.lunge = greater(unit.lunge, value);
    variance += table.chances[outcome] * (value - table.mean) * (value - table.mean);
  }
  const half = sqrt(variance * 3);
  unit.meanLunge = table.mean;
  unit.rollsLunge = table.count > 1;
  unit.lungeTop = table.mean + half + board.tolerance;
  unit.lungeSlope = 1 / (2 * half + board.tolerance);
}

function readMoves(unit: Unit, foe: Figure): void {
  const lead = unit.lead;
  clearMoves(unit);
  for (let index = 0; index < game.phases.length; index++) {
    const phase = game.phases[index];
    if (phase.kind !== PhaseKind.Move || unit.isConfined) continue;
    const pace = meanMove(phase.move, lead, foe, board.gap);
    unit.pace += pace;
    unit.speed += pace + meanMove(phase.run, lead, foe, board.gap);
    const slowest = slowestOf(lead, lungeSlot(phase), foe, board.gap);
    const table = tableFor(sure(slowest.action(lungeSlot(phase))), slowest, foe, board.gap);
    if (!has(Trait.Melee) || unit.meanLunge >= table.mean) continue;
    readLunge(unit, table);
    unit.chargeArc = unit.hasFront ? phase.chargeArc : -1;
    clearScratch();
    query.ours = presumedParty(phase, lead);
    unit.nerve =
      phase.chargeTest < 0
        ? 1
        : chanceOfAtLeast(tableFor(sure(lead.action(phase.chargeTest)), lead, foe, board.gap), 1);
    query.ours = null;
  }
}

function countFighters(unit: Unit, foe: Figure): i32 {
  let most = 0;
  for (let index = 0; index < game.phases.length && unit.width > 0; index++) {
    const phase = game.phases[index];
    let count = 0;
    for (let place = 0; place < unit.living; place++) {
      const figure = unit.members[place];
      const action = figure.action(phase.melee) ? figure.action(phase.melee) : figure.action(phase.shoot);
      count += <i32>(action !== null && isInRanks(sure(action), figure, foe, board.closeIn, 0));
    }
    most = max(most, count);
  }
  return most > 0 ? most : unit.size;
}

function readKind(unit: Unit): void {
  const line = unit.side.enemy.line;
  const foe = typicalOf(line[0]);
  readWeapons(unit);
  readMoves(unit, foe);
  unit.fighters = countFighters(unit, foe);
  const typical = typicalOf(unit);
  unit.duty = typical.profile.reach > 0 ? dutyOf(typical, foe, typical.profile.reach / 2) : 1;
  for (let index = 0; index < line.length; index++)
    if (unitOf(line[index]).like === line[index]) readProspect(unit, unitOf(line[index]));
}

/** For one that is confined to terrain which the planning table lacks. It must keep nothing from an earlier match-up. */
function forgetKind(unit: Unit): void {
  clearWeapons(unit);
  clearMoves(unit);
  unit.fighters = unit.size;
  unit.duty = 1;
}

function copyKind(unit: Unit, like: Unit): void {
  unit.nearCuts = like.nearCuts;
  unit.farCuts = like.farCuts;
  unit.bands = like.bands;
  unit.pace = like.pace;
  unit.speed = like.speed;
  unit.duty = like.duty;
  unit.fireArc = like.fireArc;
  unit.meleeArc = like.meleeArc;
  unit.chargeArc = like.chargeArc;
  unit.lunge = like.lunge;
  unit.meanLunge = like.meanLunge;
  unit.rollsLunge = like.rollsLunge;
  unit.lungeTop = like.lungeTop;
  unit.lungeSlope = like.lungeSlope;
  unit.nerve = like.nerve;
  unit.fighters = like.fighters;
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
  readToughness(one);
  readToughness(other);
  readOffence(one);
  readOffence(other);
  readScore(one);
  query.isRehearsal = false;
}
