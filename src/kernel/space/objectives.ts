import { Trait } from '../layout/codes';
import { lengthOf } from '../layout/lanes';
import { List } from '../layout/memory';
import { board, type Objective } from '../layout/scenario';
import { has } from '../layout/traits';
import type { Figure, Side } from '../state/figures';
import { gatherWithin } from './search';

const present = List.of<Figure>(512);

/** How near its centre a figure's own must be: any part of the base counts. */
// @inline
export function reachOf(objective: Objective, radius: f32): f32 {
  return objective.radius + radius + board.tolerance;
}

// @inline
export function isOn(figure: Figure, objective: Objective): bool {
  if (has(Trait.Formations)) return figure.formation.objective === objective;
  return lengthOf(figure.x - objective.x, figure.y - objective.y) <= reachOf(objective, figure.radius);
}

function formedOn(side: Side, objective: Objective): i32 {
  let count = 0;
  for (let index = 0; index < side.line.length; index++)
    if (side.line[index].objective === objective) count += side.line[index].living;
  return count;
}

export function figuresOn(side: Side, objective: Objective): i32 {
  if (has(Trait.Formations)) return formedOn(side, objective);
  present.length = 0;
  return gatherWithin(side, objective.x, objective.y, reachOf(objective, side.radius), present).length;
}

export function objectivesHeld(side: Side): i32 {
  let held = 0;
  for (let index = 0; index < board.objectives.length; index++) {
    const ours = figuresOn(side, board.objectives[index]);
    const theirs = figuresOn(side.enemy, board.objectives[index]);
    if (ours > theirs && (theirs === 0 || !board.heldAlone)) held++;
  }
  return held;
}
