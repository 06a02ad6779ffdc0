/** Which group acts next, when groups take turns. */

import { Trait } from '../../layout/codes';
import { greater } from '../../layout/lanes';
import type { List } from '../../layout/memory';
import { board } from '../../layout/scenario';
import { has } from '../../layout/traits';
import { Do } from '../../rules/order';
import { clock } from '../../state/clock';
import type { Group, Side } from '../../state/figures';
import { sideA, sideB } from '../../state/sides';
import { Habit, playerOf } from '../mind';
import { appealOf } from './aims';
import { type Unit, unitOf } from './records';
import { chooseAlighting } from './rides';
import { takeStockOfUnits } from './threats';
import { mood, stakeAfter } from './worth';

/** What it could do now, and stands to lose by waiting. One that only has to end on an objective is best kept back. */
function urgencyOf(unit: Unit): f32 {
  // Riders wait for their transport to drive, unless they would get out now.
  if (unit.carrier) return chooseAlighting(unit).kind === Do.Alight ? 0 : -1;
  const line = unit.side.enemy.line;
  const weights = mood.weights;
  const fighting = has(Trait.Melee) && unit.foes > 0;
  let strike: f32 = 0;
  let threat: f32 = 0;
  for (let index = 0; index < line.length; index++) {
    const enemy = unitOf(line[index]);
    const waits = enemy.actedIn !== clock.round;
    const gain = fighting && unit.gaps[index] <= board.contact ? appealOf(unit, enemy, true) : unit.openings[index];
    strike = greater(strike, waits ? gain : gain * weights.spentTarget);
    if (waits) threat = greater(threat, unit.dangers[index]);
  }
  const holding = has(Trait.Objectives) && unit.goal && mood.later === 0 ? stakeAfter(unit.side, 0) : 0;
  return strike + weights.haste * threat - weights.lastWord * holding;
}

/** Whether it is riding in a transport that has still to act. */
function awaitsDriver(side: Side, group: Group): bool {
  const carrier = side.roster[group.first].formation.carrier;
  return carrier !== null && unitOf(carrier).actedIn !== clock.round;
}

/** Gives a place in the list of those that have still to act. A fixed tactic takes them from the end. */
export function chooseGroup(side: Side, waiting: List<Group>): i32 {
  let chosen = waiting.length - 1;
  const weighs = (playerOf(side).habits & Habit.Weighs) !== 0;
  while (!weighs && chosen > 0 && (waiting[chosen].living === 0 || awaitsDriver(side, waiting[chosen]))) chosen--;
  if (!weighs || chosen === 0) return chosen;
  takeStockOfUnits(side);
  for (let index = chosen, most = <f32>-Infinity; index >= 0; index--) {
    const group = waiting[index];
    let urgency: f32 = 0;
    for (let place = group.first; place < group.first + group.size; place += side.roster[place].formation.size) {
      const unit = unitOf(side.roster[place].formation);
      if (unit.living > 0) urgency += urgencyOf(unit);
    }
    if (group.living === 0 || urgency <= most) continue;
    most = urgency;
    chosen = index;
  }
  return chosen;
}

/** As a turn starts. Both players keep track of who has acted. */
export function noteTurn(side: Side, only: Group | null): void {
  for (let index = 0; index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    if (!only || unit.lead.group === only) unit.actedIn = clock.round;
  }
}

/** As a battle starts. */
export function forgetBattle(side: Side): void {
  playerOf(side).lastLeft = 0;
  playerOf(side).stockedIn = -1;
  for (let index = 0; index < side.line.length; index++) {
    unitOf(side.line[index]).goal = null;
    unitOf(side.line[index]).actedIn = 0;
    unitOf(side.line[index]).isStalled = false;
  }
}

/** Whether a player may act otherwise in the next round, though nothing has changed. */
// @inline
export function losesPatience(): bool {
  return has(Trait.Formations) && ((playerOf(sideA).habits | playerOf(sideB).habits) & Habit.Weighs) !== 0;
}
