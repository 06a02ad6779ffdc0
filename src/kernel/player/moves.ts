/** Turns what a figure's tactic intends into orders: one before its move is rolled, and one after. */

import { Exertion, Trait } from '../layout/codes';
import { both, greater, lengthOf, lesser, pairOf } from '../layout/lanes';
import { sure } from '../layout/memory';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import type { Phase } from '../layout/turn';
import { halfOf, mayCharge, mayMove, rollsToCharge, slowestOf } from '../rules/legal';
import { Do, type Order } from '../rules/order';
import { bonusAt, rollNeeded } from '../space/going';
import { findLanding } from '../space/landings';
import { findNearest } from '../space/nearest';
import { figuresOn, isOn } from '../space/objectives';
import type { Figure, Formation } from '../state/figures';
import { chanceOfAtLeast, tableFor } from '../tables/rows';
import { intent, lungeSlot, Manner, meanMove } from './intent';
import { Habit, mindOf, order } from './mind';
import { wantsObjective } from './objectives';
import { isOutranged, rangeAfter, rangeInOwnTurn } from './shots';
import { decide } from './tactics/list.generated';
import { choice } from './units/choice';
import { planMove } from './units/options';
import { unitOf } from './units/records';

// @inline
export function plansAsUnit(figure: Figure): bool {
  return has(Trait.Formations) && (mindOf(figure).habits & Habit.Weighs) !== 0;
}

/** A formation with no room to charge its nearest enemy makes for the next that it has room for, or else doesn't charge. */
function findOpening(phase: Phase, formation: Formation): void {
  const line = formation.side.enemy.line;
  const nearest = intent.gap;
  if (!has(Trait.Melee) || findLanding(formation, intent.foe.formation, phase.chargeArc)) return;
  const lunge = meanMove(lungeSlot(phase), formation.lead, intent.foe, nearest) + board.contact;
  let least = lunge;
  for (let index = 0; index < line.length; index++) {
    if (formation.gaps[index] >= least || !findLanding(formation, line[index], phase.chargeArc)) continue;
    least = formation.gaps[index];
    intent.foe = line[index].lead;
    intent.gap = least;
  }
  if (least === lunge) intent.manner |= Manner.NoCharge;
}

/** If it does, `intent` says how, or for a unit `choice`. */
// @inline
export function wantsToMove(phase: Phase, figure: Figure): bool {
  const mind = mindOf(figure);
  if (mind.habits & Habit.NeverMoves) return false;
  if (!mayMove(figure)) return false;
  findNearest(figure);
  intent.foe = mind.nearest;
  intent.gap = mind.gap;
  intent.manner = mind.manner;
  intent.held = 0;
  if (plansAsUnit(figure)) {
    planMove(phase, unitOf(figure.formation), -1);
    return choice.kind !== Do.Stay;
  }
  if (has(Trait.Objectives) && mind.objective) {
    const objective = sure(mind.objective);
    const contested = isOn(figure, objective) && figuresOn(figure.side.enemy, objective) > 0;
    if (!contested) return wantsObjective(phase, figure, objective);
  }
  return decide(mind.tactic, phase, figure);
}

// @inline
function give(kind: Do): Order {
  order.kind = kind;
  return order;
}

// @inline
function wouldFight(figure: Figure): bool {
  return both(mayCharge(figure), !(intent.manner & (Manner.NoCharge | Manner.Away)));
}

function isWorthCharging(phase: Phase, figure: Figure): bool {
  if (intent.manner & Manner.Ranging && isOutranged(figure)) return false;
  const slowest = slowestOf(figure, phase.charge, intent.foe, intent.gap);
  const table = tableFor(sure(slowest.action(phase.charge)), slowest, intent.foe, intent.gap);
  const needed = rollNeeded(figure, intent.foe, intent.gap - board.contact);
  return chanceOfAtLeast(table, needed) >= mindOf(figure).weights.chargeOdds;
}

function takeChoice(figure: Figure): Order {
  order.target = choice.target;
  order.distance = figure.formation.gapTo(choice.target.formation);
  order.point = choice.point;
  order.toPoint = choice.kind !== Do.Charge;
  order.onward = choice.onward;
  order.most = choice.most;
  order.stop = 0;
  order.caution = mindOf(figure).weights.movesPerLife;
  return give(choice.kind);
}

/** After `wantsToMove`: to roll its move, to try a charge that must be rolled for, or to stay after all. */
// @inline
export function declareMove(phase: Phase, figure: Figure): Order {
  if (plansAsUnit(figure))
    return give(takeChoice(figure).kind === Do.Charge && rollsToCharge(phase) ? Do.Charge : Do.Move);
  if (has(Trait.Formations) && wouldFight(figure)) findOpening(phase, figure.formation);
  if (has(Trait.Formations)) order.onward = false;
  order.target = intent.foe;
  order.distance = intent.gap;
  order.point = intent.point;
  order.toPoint = (intent.manner & Manner.ToPoint) !== 0;
  if (has(Trait.Hazards)) order.caution = mindOf(figure).weights.movesPerLife;
  if (!rollsToCharge(phase) || !wouldFight(figure)) return give(Do.Move);
  return give(isWorthCharging(phase, figure) ? Do.Charge : intent.manner & Manner.OnlyCharge ? Do.Stay : Do.Move);
}

/** Straight back, or to one side if the table's edge is in the way. It stays put unless it gains real ground. */
function backAway(phase: Phase, figure: Figure, step: f32): Order {
  if (has(Trait.Formations) && figure.formation.hasFront && phase.pivot < Infinity) return give(Do.Stay);
  const foe = intent.foe.stand;
  const from = figure.stand;
  const whole = lesser(step, rangeAfter(figure, Exertion.Full) - board.tolerance - intent.gap);
  const length = greater(whole, lesser(halfOf(step), rangeAfter(figure, Exertion.Half) - board.tolerance - intent.gap));
  const apart = lengthOf(from.x - foe.x, from.y - foe.y);
  const edge = (has(Trait.Grid) ? <f32>0.5 : 0) + (has(Trait.Formations) ? figure.formation.extentY : figure.radius);
  let furthest = apart + greater(step * mindOf(figure).weights.leastRetreat, board.tolerance);
  for (let turn = -2; turn <= 2 && length > 0; turn++) {
    const ahead = <f32>(abs(turn) < 2);
    const aside = <f32>max(-1, min(1, turn));
    const dx = (from.x - foe.x) * ahead - (from.y - foe.y) * aside;
    const dy = (from.y - foe.y) * ahead + (from.x - foe.x) * aside;
    const scale = (has(Trait.Grid) ? floor(length + board.tolerance) : length) / lengthOf(dx, dy);
    const x = greater(edge, lesser(board.width - edge, from.x + dx * scale));
    const y = greater(edge, lesser(board.depth - edge, from.y + dy * scale));
    // On a grid several ways gain as much, and the straightest is preferred.
    const reached = lengthOf(x - foe.x, y - foe.y) - <f32>abs(turn) * (board.tolerance / 8);
    if (!(reached > furthest)) continue;
    furthest = reached;
    order.point = pairOf(x, y);
    order.toPoint = true;
  }
  return give(order.toPoint ? Do.Walk : Do.Stay);
}

/** Once its move has come to `step`: it charges if it can, else walks if it could then shoot, else runs. */
// @inline
export function useMove(phase: Phase, figure: Figure, step: f32): Order {
  if (plansAsUnit(figure)) {
    if (step !== choice.step) planMove(phase, unitOf(figure.formation), step);
    return takeChoice(figure);
  }
  const manner = intent.manner;
  const left = intent.gap - step - bonusAt(figure);
  const closes = wouldFight(figure) && !rollsToCharge(phase);
  order.most = step;
  if (closes && left <= board.contact) return give(Do.Charge);
  if (manner & Manner.OnlyCharge) return give(Do.Stay);
  if (manner & Manner.Away) return backAway(phase, figure, step);
  const short = greater(intent.held, board.standOff);
  // A walk that ends just outside contact is not cut short.
  let stop = closes ? board.contact : short;
  let kind = Do.Walk;
  const range = left <= figure.reach && !(manner & Manner.NoShot) ? rangeAfter(figure, Exertion.Full) : <f32>-1;
  if (greater(0, left) > range) {
    const halfway = intent.gap - halfOf(step);
    const halves = has(Trait.Choices) && halfway <= figure.reach && !(manner & (Manner.NoShot | Manner.ToPoint));
    if (halves && greater(0, halfway) <= rangeAfter(figure, Exertion.Half)) {
      order.most = halfOf(step);
      stop = short;
    } else if (phase.run >= 0 && !(manner & Manner.NoRun)) {
      stop = greater(stop, lesser(short, left));
      kind = Do.Run;
    }
  }
  // Already in range, it is moving to get a clear shot, and so goes on.
  if (manner & Manner.Thrifty) {
    const longest = rangeInOwnTurn(figure);
    if (intent.gap > longest) stop = greater(stop, longest - board.tolerance);
  }
  order.stop = stop;
  return give(kind);
}
