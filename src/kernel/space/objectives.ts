import { Trait } from '../layout/codes';
import { lengthOf } from '../layout/lanes';
import { List } from '../layout/memory';
import { mission } from '../layout/mission';
import { board, type Objective } from '../layout/scenario';
import { has } from '../layout/traits';
import { owners } from '../state/clock';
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
  gatherWithin(side, objective.x, objective.y, reachOf(objective, side.radius), present);
  let count = 0;
  for (let index = 0; index < present.length; index++) count += <i32>present[index].profile.holds;
  return count;
}

/** The index of the side that has an objective, or −1. */
export function holderOf(side: Side, index: i32): i32 {
  const ours = figuresOn(side, board.objectives[index]);
  const theirs = figuresOn(side.enemy, board.objectives[index]);
  if (ours === theirs || (board.heldAlone && min(ours, theirs) > 0)) return mission.seizes ? owners[index] : -1;
  return ours > theirs ? side.index : side.enemy.index;
}

export function objectivesHeld(side: Side): i32 {
  let held = 0;
  for (let index = 0; index < board.objectives.length; index++) held += <i32>(holderOf(side, index) === side.index);
  return held;
}

/** Whether a side keeps an objective though it leaves it. */
// @inline
export function isSeizedBy(side: Side, index: i32): bool {
  return mission.seizes && owners[index] === side.index;
}
