/** Readies each side's player for a match-up. */

import { Trait } from '../layout/codes';
import { mission } from '../layout/mission';
import { has } from '../layout/traits';
import { game } from '../layout/turn';
import type { Weights } from '../layout/weights';
import type { Body, Group, Side } from '../state/figures';
import { sideA, sideB } from '../state/sides';
import { Manner } from './intent';
import { Habit, mindOf, planOf, playerOf } from './mind';
import { makePlans } from './plans';
import { habitsOf } from './tactics/list.generated';
import { surveyUnits } from './units/survey';

export function setWeights(side: Side, weights: Weights): void {
  playerOf(side).weights = weights;
}

/** `tactic` is a place in `TACTICS`. */
export function setTactic(body: Body, tactic: i32): void {
  planOf(body).tactic = tactic;
}

function largestBodyOf(side: Side, group: Group): Body {
  let largest = side.roster[group.first].body;
  for (let place = group.first; place < group.first + group.size; place += side.roster[place].body.size) {
    const body = side.roster[place].body;
    if (body.size > largest.size || (body.size === largest.size && body.rank > largest.rank)) largest = body;
  }
  return largest;
}

function isMixed(side: Side): bool {
  for (let index = 1; index < side.bodies.length; index++)
    if (side.bodies[index].profile !== side.bodies[0].profile) return true;
  return false;
}

function prepare(side: Side): void {
  const player = playerOf(side);
  const hasChoice = isMixed(side.enemy);
  player.habits = 0;
  player.sharedHabits = u32.MAX_VALUE;
  for (let index = 0; index < side.groups.length; index++) {
    const group = side.groups[index];
    const largest = largestBodyOf(side, group);
    for (let place = group.first; place < group.first + group.size; place++) {
      const mind = mindOf(side.roster[place]);
      mind.tactic = planOf(mind.body).tactic;
      mind.habits = habitsOf(mind.tactic);
      mind.manner = mind.habits & Habit.Rushes ? Manner.NoShot : mind.habits & Habit.Weighs ? 0 : Manner.Ranging;
      mind.weights = player.weights;
      mind.picksTargets = hasChoice && (mind.habits & Habit.Weighs) !== 0;
      mind.firstShot = 0;
      while (mind.firstShot + 1 < game.phases.length && !mind.action(game.phases[mind.firstShot].shoot))
        mind.firstShot++;
      mind.follows = !has(Trait.Formations) && mind.body !== largest;
      player.habits |= mind.habits;
      player.sharedHabits &= mind.habits;
    }
  }
}

/** Both sides must stand as they do at the start of a battle. */
export function preparePlayers(): void {
  prepare(sideA);
  prepare(sideB);
  const places = sideA.hasDuties || sideB.hasDuties || mission.deploysInTurn;
  if (!places && !((playerOf(sideA).habits | playerOf(sideB).habits) & Habit.Weighs)) return;
  if (has(Trait.Formations)) surveyUnits(sideA, sideB);
  else {
    makePlans(sideA);
    makePlans(sideB);
  }
}
