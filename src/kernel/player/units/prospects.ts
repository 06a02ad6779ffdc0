/** Reads each formation's prospects against each enemy from the outcome tables, once for a match-up. */
import type { Action } from '../../layout/actions';
import { Acts, Aspect, Bits, Exertion, Trait } from '../../layout/codes';
import { greater, lengthOf, lesser, pairOf } from '../../layout/lanes';
import { clearScratch, type List, scratchList, single, sure } from '../../layout/memory';
import { board } from '../../layout/scenario';
import { has } from '../../layout/traits';
import { game, isSingle, type Phase } from '../../layout/turn';
import { canAim, isInRanks, isReady } from '../../rules/legal';
import { pose, standAt } from '../../rules/rehearsal';
import { HIDDEN, type View, viewOfCovers } from '../../space/sight';
import { type Figure, type Formation, ONE_FOE } from '../../state/figures';
import { findRow } from '../../tables/rows';
import { query } from '../../tables/sensors';
import { playerOf } from '../mind';
import { timesOf } from '../plans';
import { gainOfAreas } from '../templates';
import { Bout, CUTS, type Prospect, type Unit } from './records';

@unmanaged
class Total {
  gain: f32;
  risk: f32;
}

const total = single<Total>();

/** The figure that stands for a formation as a target: the first of its largest body. */
export function typicalOf(formation: Formation): Figure {
  const roster = formation.side.roster;
  let typical = roster[formation.first];
  for (let place = formation.first; place < formation.first + formation.size; place += roster[place].body.size) {
    const body = roster[place].body;
    if (body.size > typical.body.size || (body.size === typical.body.size && body.rank < typical.body.rank))
      typical = roster[place];
  }
  return typical;
}

/** Those like a figure in its formation whose ranks let them make an attack. */
function takingPart(action: Action, self: Figure, target: Figure, distance: f32): List<Figure> {
  const members = self.formation.members;
  const party = scratchList<Figure>(members.length);
  for (let place = 0; place < members.length; place++) {
    const figure = members[place];
    if (figure.body !== self.body) continue;
    pose(figure, self.bits, self.exertion);
    if (self.formation.width === 0 || isInRanks(action, figure, target, distance, 0)) party.push(figure);
  }
  return party;
}

/** Adds to `total` the most promising attack of a figure and its like, or with `allWeapons` the sum of them. */
function addAttacks(phase: Phase, slot: i32, self: Figure, target: Figure, distance: f32, view: View): void {
  const sideEffects = playerOf(self.side).weights.sideEffects;
  let gain: f32 = 0;
  let risk: f32 = 0;
  let hands: u32 = 0;
  for (let next = self.action(slot); next; next = sure(next).next) {
    const action = sure(next);
    clearScratch();
    if (self.isBarred(action.activity) || !isReady(action, self) || !canAim(action, self, target, distance, view))
      continue;
    const party = takingPart(action, self, target, distance);
    if (party.length === 0) continue;
    query.ours = isSingle(phase) ? null : party;
    const row = findRow(action, self, target, distance, view);
    const times = isSingle(phase) ? <f32>party.length : 1;
    const spread = row.hasArea ? gainOfAreas(row.table, self, target, target.formation) : 0;
    const each = (row.harm + sideEffects * (row.gain - row.harm) + greater(0, spread)) * times;
    query.ours = null;
    const adds = phase.allWeapons && !(hands & action.hand);
    if (hands !== 0 && !adds && each - row.risk * times <= gain - risk) continue;
    gain = adds ? gain + each : each;
    risk = adds ? risk + row.risk * times : row.risk * times;
    hands |= action.hand;
  }
  total.gain += gain;
  total.risk += risk;
}

/** Sets `total` for one slot of one phase. Each figure is stood at that distance meanwhile, for the sake of its templates. */
function suppose(
  phase: Phase,
  slot: i32,
  unit: Unit,
  bits: u32,
  exertion: Exertion,
  target: Figure,
  distance: f32,
  view: View,
): void {
  const roster = unit.side.roster;
  total.gain = 0;
  total.risk = 0;
  for (let place = unit.first; slot >= 0 && place < unit.first + unit.size; place += roster[place].body.size) {
    const self = roster[place];
    pose(self, bits, exertion);
    if (!self.action(slot)) continue;
    const point = self.point;
    const share =
      (distance + self.radius + target.radius) /
      greater(lengthOf(self.x - target.x, self.y - target.y), board.tolerance);
    standAt(self, pairOf(target.x + (self.x - target.x) * share, target.y + (self.y - target.y) * share));
    addAttacks(phase, slot, self, target, distance, view);
    standAt(self, point);
  }
}

function fireAt(unit: Unit, exertion: Exertion, target: Figure, distance: f32, view: View): f32 {
  let fire: f32 = 0;
  for (let index = 0; index < game.phases.length; index++) {
    const phase = game.phases[index];
    if (phase.shoot < 0) continue;
    suppose(phase, phase.shoot, unit, exertion === Exertion.None ? 0 : Bits.Moved, exertion, target, distance, view);
    fire += timesOf(phase) * greater(0, total.gain - total.risk);
  }
  return fire;
}

/** A band is judged at its middle. */
// @inline
export function middleOf(unit: Unit, band: i32): f32 {
  return (unit.cut(band) + (band > 0 ? unit.cut(band - 1) : 0)) / 2;
}

function readFire(prospect: Prospect, aspect: Aspect, unit: Unit, target: Figure): void {
  for (let band = 0; band < unit.bands; band++) {
    // A unit seldom starts its turn within half a move of an enemy, so a weapon that needs that is not counted on.
    const least = unit.cut(band) <= unit.pace / 2 ? Exertion.Half : Exertion.None;
    for (let exertion = Exertion.None, fire: f32 = 0; exertion < Exertion.Spent; exertion++) {
      const isAsLast =
        exertion === Exertion.Full ? !unit.firesAfterHalf : exertion === Exertion.Half && least === exertion;
      if (!isAsLast) fire = fireAt(unit, max(least, exertion), target, middleOf(unit, band), 0);
      prospect.fire(aspect, exertion)[band] = fire;
    }
  }
}

/** At the band in which it does most. */
function readShelter(prospect: Prospect, aspect: Aspect, unit: Unit, target: Figure): void {
  const fire = prospect.fire(aspect, Exertion.None);
  let best = 0;
  for (let band = 1; band < unit.bands; band++) if (fire[band] >= fire[best]) best = band;
  if (fire[best] <= 0) return;
  const distance = middleOf(unit, best);
  if (has(Trait.Terrain)) {
    prospect.covered = fireAt(unit, Exertion.None, target, distance, viewOfCovers(0, 1)) / fire[best];
    prospect.blind = fireAt(unit, Exertion.None, target, distance, HIDDEN) / fire[best];
  }
  pose(target, ONE_FOE, Exertion.None);
  prospect.intoMelee = lesser(1, fireAt(unit, Exertion.None, target, distance, 0) / fire[best]);
  pose(target, 0, Exertion.None);
}

/** A charge counts in the first of the times that a phase is played in a round. */
function readBlows(prospect: Prospect, aspect: Aspect, unit: Unit, target: Figure): void {
  const charged: u32 = ONE_FOE | Bits.Moved | Bits.Charged;
  const blows = prospect.blows(aspect);
  const risks = prospect.risks(aspect);
  for (let index = 0; index < game.phases.length; index++) {
    const phase = game.phases[index];
    const first = lesser(1, timesOf(phase));
    for (let bout = Bout.Ongoing; phase.melee >= 0 && bout <= Bout.Receiving; bout++) {
      pose(target, bout === Bout.Receiving && phase.acts !== Acts.EachSide ? charged : ONE_FOE, Exertion.None);
      suppose(
        phase,
        phase.melee,
        unit,
        bout === Bout.Charging ? charged : ONE_FOE,
        Exertion.None,
        target,
        board.closeIn,
        0,
      );
      for (let each = bout; each <= (bout === Bout.Ongoing ? Bout.Receiving : bout); each++) {
        const times = (each === bout ? first : 0) + (bout === Bout.Ongoing ? timesOf(phase) - first : 0);
        blows[each] += times * total.gain;
        risks[each] += times * total.risk;
      }
    }
  }
  pose(target, 0, Exertion.None);
}

/** The prospect must start as zeros. */
export function readProspect(unit: Unit, enemy: Unit): void {
  const prospect = unit.against(enemy);
  const target = typicalOf(enemy);
  for (let aspect = Aspect.Front; aspect <= Aspect.Rear; aspect++) {
    query.aspect = aspect;
    if (aspect === Aspect.Front || (game.readsAspect && enemy.hasFront)) {
      readFire(prospect, aspect, unit, target);
      if (prospect.covered + prospect.intoMelee === 0) readShelter(prospect, aspect, unit, target);
      readBlows(prospect, aspect, unit, target);
      continue;
    }
    for (let at = 0; at < 3 * (CUTS + 1); at++) prospect.fire(aspect, 0)[at] = prospect.fire(Aspect.Front, 0)[at];
    for (let bout = Bout.Ongoing; bout <= Bout.Receiving; bout++) {
      prospect.blows(aspect)[bout] = prospect.blows(Aspect.Front)[bout];
      prospect.risks(aspect)[bout] = prospect.risks(Aspect.Front)[bout];
    }
  }
  query.aspect = Aspect.Front;
  for (let place = 0; place < unit.living; place++) pose(unit.members[place], 0, Exertion.None);
}
