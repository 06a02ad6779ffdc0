/** Decides whether a figure moves, and how. */

import { weighMove } from './auto';
import { Activity, Tactic, Trait } from './codes';
import { hasShot, headFor, intent, lungeSlot, Manner, meanMove } from './intent';
import { lengthOf } from './lanes';
import { sure } from './memory';
import { figuresOn, isOn, reachOf } from './objectives';
import { findNearest } from './search';
import { board, game, type Objective, type Phase } from './setting';
import { clock, type Figure } from './state';
import { has } from './traits';

/** A shooter may linger only while someone else is on its objective and there is still time to get there. */
function isUrgent(phase: Phase, figure: Figure, objective: Objective): bool {
  if (figuresOn(figure.side, objective) > 0) return false;
  if (board.scoreEachRound >= 0 || figuresOn(figure.side.enemy, objective) === 0) return true;
  const distance = lengthOf(objective.x - figure.x, objective.y - figure.y) - reachOf(objective);
  return <f32>(board.rounds - clock.round - 1) * meanMove(phase.move, figure, intent.foe, intent.gap) <= 2 * distance;
}

/** For a figure that is not fighting over its objective. */
function wantsObjective(phase: Phase, figure: Figure, objective: Objective): bool {
  const shooting = figure.tactic !== Tactic.Rush && hasShot(figure);
  headFor(objective.x, objective.y);
  if (!isOn(figure, objective)) return !shooting || isUrgent(phase, figure, objective);
  // It is not lured off, and it makes room behind it for its friends.
  intent.manner |= Manner.NoCharge;
  return !shooting && lengthOf(objective.x - figure.x, objective.y - figure.y) > objective.radius / 2 + board.base;
}

function wantsToKite(phase: Phase, figure: Figure): bool {
  intent.manner |= Manner.Thrifty;
  if (!hasShot(figure)) return true;
  intent.manner = Manner.Away;
  const threat = game.kitingMoves * meanMove(lungeSlot(phase), intent.foe, figure, intent.gap) + board.contact;
  return has(Trait.Melee) ? intent.gap <= threat : intent.gap <= intent.foe.reach && intent.foe.reach < figure.reach;
}

/** If it does, `intent` says how. If `fresh`, nothing has befallen it or the enemy since the survey. */
// @inline
export function wantsToMove(phase: Phase, figure: Figure, fresh: bool = false): bool {
  const tactic = figure.tactic;
  if (tactic === Tactic.Hold || figure.isBarred(Activity.Move)) return false;
  if (!fresh) {
    if (has(Trait.Melee) && figure.foes > 0) return false;
    findNearest(figure);
  }
  intent.foe = figure.nearest;
  intent.gap = figure.gap;
  intent.manner = tactic === Tactic.Rush ? Manner.NoShot : tactic === Tactic.Auto ? 0 : Manner.Ranging;
  intent.held = 0;
  if (has(Trait.Objectives) && figure.objective) {
    const objective = sure(figure.objective);
    const contested = isOn(figure, objective) && figuresOn(figure.side.enemy, objective) > 0;
    if (!contested) return wantsObjective(phase, figure, objective);
  }
  if (tactic === Tactic.Auto) return weighMove(figure);
  if (tactic === Tactic.Kite) return wantsToKite(phase, figure);
  return tactic === Tactic.Rush || !hasShot(figure);
}
