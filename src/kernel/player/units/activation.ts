/** Which group acts next, when groups take turns. */

import { Trait } from '../../layout/codes';
import { greater } from '../../layout/lanes';
import type { List } from '../../layout/memory';
import { board } from '../../layout/scenario';
import { has } from '../../layout/traits';
import { all, most, mostOfLanes, pick, scaled, unless, where } from '../../layout/vectors';
import { Do } from '../../rules/order';
import { clock } from '../../state/clock';
import type { Group, Side } from '../../state/figures';
import { endOfActing, firstActing } from '../../state/parties';
import { sideA, sideB } from '../../state/sides';
import { Habit, playerOf } from '../mind';
import { appealOf } from './aims';
import { quartetAt } from './quartets';
import { type Unit, unitOf } from './records';
import { chooseAlighting } from './rides';
import { takeStockOfUnits } from './threats';
import { mood } from './worth';

/** What it could do now, and stands to lose by waiting. One that only has to end on an objective is best kept back. */
function urgencyOf(unit: Unit): f32 {
  // Riders wait for their transport to drive, unless they would get out now.
  if (unit.carrier) return chooseAlighting(unit).kind === Do.Alight ? 0 : -1;
  const line = unit.side.enemy.line;
  const weights = mood.weights;
  const fighting = has(Trait.Melee) && unit.foes > 0;
  let strikes = all(0);
  let threats = all(0);
  for (let first = 0; first < line.length; first += 4) {
    const enemies = quartetAt(unit.side.enemy, first);
    const gains = where(enemies.here, unit.openings.lanes(first));
    strikes = most(strikes, pick(enemies.haveActed, scaled(gains, weights.spentTarget), gains));
    threats = most(threats, unless(enemies.haveActed, where(enemies.here, unit.dangers.lanes(first))));
  }
  let strike = mostOfLanes(strikes);
  for (let index = 0; fighting && index < line.length; index++) {
    if (unit.gaps[index] > board.contact) continue;
    const enemy = unitOf(line[index]);
    strike = greater(strike, appealOf(unit, enemy, true) * (enemy.actedIn === clock.round ? weights.spentTarget : 1));
  }
  const holding = has(Trait.Objectives) && unit.goal && mood.later === 0 ? mood.holding : 0;
  return strike + weights.haste * mostOfLanes(threats) - weights.lastWord * holding;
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
  for (let index = chosen, highest = <f32>-Infinity; index >= 0; index--) {
    const group = waiting[index];
    let urgency: f32 = 0;
    for (let place = group.first; place < group.first + group.size; place += side.roster[place].formation.size) {
      const unit = unitOf(side.roster[place].formation);
      if (unit.living > 0) urgency += urgencyOf(unit);
    }
    if (group.living === 0 || urgency <= highest) continue;
    highest = urgency;
    chosen = index;
  }
  return chosen;
}

/** As a turn starts. Both players keep track of who has acted. */
export function noteTurn(side: Side, only: Group | null): void {
  for (let index = firstActing(only), end = endOfActing(side, only); index < end; index++) {
    const unit = unitOf(side.line[index]);
    if (only && unit.lead.group !== only) continue;
    unit.actedIn = clock.round;
    if (playerOf(side).quartetRoom > index) quartetAt(side, index & ~3).noteTurn(index & 3);
  }
}

/** As a battle starts. */
export function forgetBattle(side: Side): void {
  playerOf(side).lastLeft = 0;
  playerOf(side).decidedIn = -1;
  playerOf(side).holdsOff = false;
  mood.round = -1;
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
