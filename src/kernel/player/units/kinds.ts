/** Reads one kind of unit's weapons, moves and prospects from the tables. */
import type { Action, Table } from '../../layout/actions';
import { Exertion, PhaseKind, Trait } from '../../layout/codes';
import { greater, lesser } from '../../layout/lanes';
import { clearScratch, sure } from '../../layout/memory';
import { board } from '../../layout/scenario';
import { has } from '../../layout/traits';
import { game, isSingle, type Phase } from '../../layout/turn';
import { isInRanks, presumedParty, slowestOf } from '../../rules/legal';
import type { Figure } from '../../state/figures';
import { chanceOfAtLeast, findRow, tableFor } from '../../tables/rows';
import { query } from '../../tables/sensors';
import { lungeSlot, meanMove } from '../intent';
import { dutyOf } from '../plans';
import { readProspect, typicalOf } from './prospects';
import { CUTS, type Unit, unitOf } from './records';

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
  unit.firesAfterHalf = false;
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
        if (action.mostExertion === Exertion.Half) unit.firesAfterHalf = true;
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

export function readKind(unit: Unit): void {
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
export function forgetKind(unit: Unit): void {
  clearWeapons(unit);
  clearMoves(unit);
  unit.fighters = unit.size;
  unit.duty = 1;
}

export function copyKind(unit: Unit, like: Unit): void {
  unit.nearCuts = like.nearCuts;
  unit.farCuts = like.farCuts;
  unit.bands = like.bands;
  unit.pace = like.pace;
  unit.speed = like.speed;
  unit.duty = like.duty;
  unit.fireArc = like.fireArc;
  unit.firesAfterHalf = like.firesAfterHalf;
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
