/** Decides whether a figure moves, and towards what. */
import { chooseShot, forgetChoice, hasChoice, plainRow, presumeParty, rangeOf } from './choices';
import { Activity, By, type Exertion, Tactic } from './codes';
import { barredForEver } from './figures';
import { clearScratch, single, sure } from './memory';
import { figuresOn, isOn, reachOf } from './objectives';
import { rowFor } from './rows';
import { figureAt, lengthOf, surveyedGap, surveyedKey } from './search';
import { scene } from './sensors';
import { clock, type Figure } from './state';
import { board, game, type Objective, type Phase } from './tables';

@unmanaged
class Intent {
  foe: Figure;
  gap: f32;
  /** If there is one, it is the goal instead of the foe. */
  objective: Objective | null;
}

/** What the last figure that `wantsToMove` means to do. */
export const intent = single<Intent>();

// @inline
function mayEverShoot(figure: Figure): bool {
  return figure.profile.reach >= 0 && !(figure.barred & Activity.Shoot && barredForEver(figure) & Activity.Shoot);
}

/** Whether it has a shot from here, or will have once it has reloaded. */
function hasShot(figure: Figure, nearest: i32): bool {
  forgetChoice();
  clearScratch();
  figure.hands = 0;
  scene.patient = true;
  for (let index = 0; index < game.phases.length && !hasChoice(); index++) {
    const actions = figure.action(game.phases[index].shoot);
    if (!actions) continue;
    if (game.phases[index].by === By.Figure && plainRow(actions, figure, intent.foe, intent.gap, false)) {
      scene.patient = false;
      return true;
    }
    presumeParty(game.phases[index], figure);
    chooseShot(actions, figure, nearest);
    scene.ours = null;
  }
  scene.patient = false;
  return hasChoice();
}

/** How far it could shoot this turn after moving this much, or −1. */
export function rangeAfter(figure: Figure, exertion: Exertion): f32 {
  let range: f32 = -1;
  figure.hands = 0;
  for (let index = 0; index < game.phases.length && !(figure.barred & Activity.Shoot); index++) {
    range = max(range, rangeOf(figure.action(game.phases[index].shoot), figure, exertion));
  }
  return range;
}

export function paceOf(phase: Phase, figure: Figure): f32 {
  return rowFor(sure(figure.action(phase.move)), figure, intent.foe, intent.gap).table.mean;
}

/** A shooter may linger only while someone else is on its objective and there is still time to get there. */
function isUrgent(phase: Phase, figure: Figure, objective: Objective): bool {
  if (figuresOn(figure.side, objective) > 0) return false;
  if (board.scoreEachRound >= 0 || figuresOn(figure.side.enemy, objective) === 0) return true;
  const distance = lengthOf(objective.x - figure.x, objective.y - figure.y) - reachOf(objective);
  return <f32>(board.rounds - clock.round - 1) * paceOf(phase, figure) <= 2 * distance;
}

function wantsObjective(phase: Phase, figure: Figure, objective: Objective, shooting: bool): bool {
  const arrived = isOn(figure, objective);
  if (arrived && figuresOn(figure.side.enemy, objective) > 0) return !shooting;
  intent.objective = objective;
  if (!arrived) return !shooting || isUrgent(phase, figure, objective);
  // It makes room behind it for its friends.
  return !shooting && lengthOf(objective.x - figure.x, objective.y - figure.y) > objective.radius / 2 + board.base;
}

// @inline
export function wantsToMove(phase: Phase, figure: Figure): bool {
  if ((figure.foes > 0 && game.hasMelee) || figure.tactic === Tactic.Hold || figure.barred & Activity.Move)
    return false;
  const nearest = surveyedKey(figure);
  intent.foe = figureAt(figure.side.enemy, nearest);
  intent.gap = surveyedGap(figure);
  intent.objective = null;
  const inRange = figure.tactic !== Tactic.Rush && intent.gap <= figure.profile.reach;
  const shooting = inRange && mayEverShoot(figure) && hasShot(figure, nearest);
  return figure.objective ? wantsObjective(phase, figure, sure(figure.objective), shooting) : !shooting;
}
