/** Sends figures to objectives. */
import { Exertion, Most, Trait } from '../layout/codes';
import { lengthOf } from '../layout/lanes';
import { List, Numbers } from '../layout/memory';
import { board, type Objective } from '../layout/scenario';
import { has } from '../layout/traits';
import type { Phase } from '../layout/turn';
import { mayMove } from '../rules/legal';
import { figuresOn, isOn, isSeizedBy, reachOf } from '../space/objectives';
import { clock, conditions } from '../state/clock';
import type { Figure, Side } from '../state/figures';
import { headFor, intent, Manner, meanMove } from './intent';
import { Habit, mindOf } from './mind';
import { hasShot, rangeAfter } from './shots';

/** How many figures of the moving side have been sent to each this turn. */
const sent = Numbers.of<i32>(Most.Objectives);

const leads = List.of<Figure>(Most.Figures);

/** Its figures, or those who speak for its formations. */
// @inline
function moversOf(side: Side): List<Figure> {
  if (!has(Trait.Formations)) return side.figures;
  leads.length = 0;
  for (let index = 0; index < side.line.length; index++)
    if (side.line[index].isPresent) leads.push(side.line[index].lead);
  return leads;
}

// @inline
function distanceTo(figure: Figure, objective: Objective): f32 {
  return lengthOf(objective.x - figure.stand.x, objective.y - figure.stand.y);
}

/** A transport goes where its riders would. */
// @inline
function goesForObjectives(figure: Figure): bool {
  if (!has(Trait.Formations)) return figure.profile.holds;
  return figure.formation.holds || (figure.formation.seats > 0 && figure.formation.freeSeats < figure.formation.seats);
}

/** Shares a side among the objectives: each figure takes the nearest that is short of its share. */
export function assignObjectives(side: Side): void {
  const objectives = board.objectives;
  const movers = moversOf(side);
  let wanted = 0;
  for (let index = 0; index < objectives.length; index++) wanted += <i32>!isSeizedBy(side, index);
  const leavesSeized = wanted > 0;
  if (!leavesSeized) wanted = objectives.length;
  const share = ((has(Trait.Formations) ? movers.length : side.living) + wanted - 1) / wanted;
  for (let index = 0; index < objectives.length; index++)
    sent[index] = leavesSeized && isSeizedBy(side, index) ? share : 0;
  // Those who are already on one choose first, so that they are not sent away from it.
  for (let pass = 0; pass < 2; pass++) {
    for (let slot = 0; slot < movers.length; slot++) {
      const mind = mindOf(movers[slot]);
      if (pass === 0) mind.objective = null;
      if (!mind.living || mind.objective || !goesForObjectives(mind)) continue;
      let nearest = 0;
      let least = <f32>Infinity;
      for (let index = 0; index < objectives.length; index++) {
        const distance = distanceTo(mind, objectives[index]);
        if (sent[index] >= share || distance >= least) continue;
        nearest = index;
        least = distance;
      }
      if (pass === 0 && !isOn(mind, objectives[nearest])) continue;
      mind.objective = objectives[nearest];
      sent[nearest] = sent[nearest] + 1;
    }
  }
}

function mustStandToShoot(figure: Figure): bool {
  return has(Trait.Choices) && rangeAfter(figure, Exertion.Full) < rangeAfter(figure, Exertion.None);
}

/** Whether a fellow who loses no shot by moving, or has already given it up, has been sent there too. */
function hasRunner(side: Side, objective: Objective): bool {
  const movers = moversOf(side);
  for (let slot = 0; slot < movers.length; slot++) {
    const mind = mindOf(movers[slot]);
    const goes = mind.living && mind.objective === objective && !(mind.habits & Habit.NeverMoves) && mayMove(mind);
    if (goes && !mustStandToShoot(mind)) return true;
  }
  return false;
}

/** A shooter may linger only while someone else is on its objective, or better able to go, or there is still time. */
function isUrgent(phase: Phase, figure: Figure, objective: Objective): bool {
  if (figuresOn(figure.side, objective) > 0) return false;
  if (mustStandToShoot(figure) && hasRunner(figure.side, objective)) return false;
  if (board.scoreEachRound >= 0 || figuresOn(figure.side.enemy, objective) === 0) return true;
  const distance = distanceTo(figure, objective) - reachOf(objective, figure.radius);
  return (
    <f32>(conditions.rounds - clock.round - 1) * meanMove(phase.move, figure, intent.foe, intent.gap) <=
    mindOf(figure).weights.objectiveMargin * distance
  );
}

/** For a figure that is not fighting over its objective. */
export function wantsObjective(phase: Phase, figure: Figure, objective: Objective): bool {
  const shooting = !(mindOf(figure).habits & Habit.Rushes) && hasShot(figure);
  headFor(objective.x, objective.y);
  if (!isOn(figure, objective)) return !shooting || isUrgent(phase, figure, objective);
  // It is not lured off, and it makes room behind it for its friends.
  intent.manner |= Manner.NoCharge;
  return !shooting && distanceTo(figure, objective) > objective.radius / 2 + figure.base;
}
