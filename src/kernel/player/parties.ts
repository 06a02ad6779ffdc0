/** Which of a figure's fellows join in its attack. */

import type { Action } from '../layout/actions';
import { Trait } from '../layout/codes';
import { type List, scratchList, sure } from '../layout/memory';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import type { Phase } from '../layout/turn';
import { attackSlot, canReach, enemiesStruck, fightsWith, isReady, mayUse, viewFor } from '../rules/legal';
import { gapBetween } from '../space/search';
import type { View } from '../space/sight';
import type { Figure } from '../state/figures';
import { isTwin } from '../state/parties';
import { keyOf } from '../tables/rows';
import { query } from '../tables/sensors';
import { order } from './mind';
import { promiseOf } from './targets';

let answered: Figure | null = null;

/** Tells the player of a figure of the active group, if its enemies answer that in this phase. Only those that fight it may. */
export function noteAnswer(figure: Figure | null): void {
  answered = figure;
}

// @inline
function mayAnswer(phase: Phase, fellow: Figure): bool {
  return !answered || fellow.side === sure(answered).side || fightsWith(phase, fellow, sure(answered).group);
}

/** The nearest of some enemies that a figure can attack in this way. */
function nearestReached(action: Action, self: Figure, lead: Figure, enemies: List<Figure>): Figure | null {
  if (has(Trait.Formations) && self.formation === lead.formation)
    return canReach(action, self, order.target, order.distance, order.view) ? order.target : null;
  let nearest: Figure | null = null;
  let least = action.range + board.tolerance;
  for (let index = 0; index < enemies.length; index++) {
    const enemy = enemies[index];
    const distance = gapBetween(self, enemy);
    if (distance >= least || !canReach(action, self, enemy, distance, viewFor(action, self, enemy))) continue;
    nearest = enemy;
    least = distance;
  }
  return nearest;
}

/** Whether a fellow would sooner make another attack on this enemy, in which case it will when its own turn comes. */
function hasBetter(phase: Phase, fellow: Figure, offered: Action, enemy: Figure, distance: f32, view: View): bool {
  for (let next = fellow.action(attackSlot(phase, fellow)); next; next = sure(next).next) {
    const other = sure(next);
    if (other === offered || (phase.allWeapons && other.hand !== offered.hand)) continue;
    if (!isReady(other, fellow) || !canReach(other, fellow, enemy, distance, view)) continue;
    if (promiseOf(other, fellow, enemy, distance, view) > promiseOf(offered, fellow, enemy, distance, view))
      return true;
  }
  return false;
}

/** A fellow joins in if its own attack would roll on the very same table, so that unlike figures roll apart. */
function actionToJoin(phase: Phase, fellow: Figure, enemies: List<Figure>, key: u64): Action | null {
  if (!mayUse(phase, fellow, order.action.activity) || !mayAnswer(phase, fellow)) return null;
  for (let next = fellow.action(attackSlot(phase, fellow)); next; next = sure(next).next) {
    const action = sure(next);
    const reached =
      action.kind === order.action.kind && isReady(action, fellow)
        ? nearestReached(action, fellow, order.party[0], enemies)
        : null;
    if (!reached) continue;
    const distance = gapBetween(fellow, reached);
    const view =
      has(Trait.Formations) && fellow.formation === order.party[0].formation
        ? order.view
        : viewFor(action, fellow, reached);
    if (hasBetter(phase, fellow, action, reached, distance, view)) continue;
    if (distance > order.row.near && distance <= order.row.far && keyOf(action, fellow, order.target, view) === key)
      return action;
  }
  return null;
}

/** Adds to `order` all of the party that was presumed who can join in it. */
export function gatherParty(phase: Phase, lead: Figure): void {
  const fellows = sure(query.ours);
  const isOne = has(Trait.Formations) && fellows.length === lead.formation.living;
  const enemies = isOne ? fellows : enemiesStruck(phase, order.action, order.target);
  const key = keyOf(order.action, lead, order.target, order.view);
  order.party = scratchList<Figure>(fellows.length);
  order.actions = scratchList<Action>(fellows.length);
  order.party.push(lead);
  order.actions.push(order.action);
  let last = lead;
  let action: Action | null = order.action;
  for (let index = 0; index < fellows.length; index++) {
    const fellow = fellows[index];
    if (fellow === lead || (phase.ordered && fellow.step !== lead.step)) continue;
    if (!has(Trait.Formations) || !isTwin(fellow, last)) action = actionToJoin(phase, fellow, enemies, key);
    last = fellow;
    if (!action) continue;
    order.party.push(fellow);
    order.actions.push(action);
  }
}
