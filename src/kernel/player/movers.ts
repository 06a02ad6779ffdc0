/** Which figures the player moves, and in what order. */

import { By, Most, Trait } from '../layout/codes';
import { type List, Numbers, sortByKeys, sure } from '../layout/memory';
import { has } from '../layout/traits';
import type { Phase } from '../layout/turn';
import { findNearest, lookoutOf } from '../space/nearest';
import type { Figure, Group, Side } from '../state/figures';
import { speakerOf } from '../state/parties';
import { intent, meanMove } from './intent';
import { Habit, mindOf, playerOf } from './mind';
import { plansAsUnit, wantsToMove } from './moves';
import { assignObjectives } from './objectives';
import { takeStock } from './outlook';
import { queue, Sequence } from './queue';
import { choice } from './units/choice';
import { takeStockOfUnits } from './units/threats';

const movers = changetype<List<Figure>>(memory.data(4 * 512, 16));
const keys = Numbers.of<f32>(Most.Figures);

function listByDistance(phase: Phase, free: List<Figure>, only: Group | null): void {
  queue.rear = 0;
  for (let index = 0; index < free.length; index++) {
    const figure = free[index];
    if (!wantsToMove(phase, figure)) continue;
    queue.rear = max(queue.rear, intent.gap);
    if (only && figure.group !== only) continue;
    keys[movers.length] = mindOf(figure).habits & Habit.Rushes ? intent.gap : -intent.gap;
    if (plansAsUnit(figure)) keys[movers.length] = choice.still - choice.score;
    movers.push(figure);
  }
  sortByKeys(movers, keys);
}

/** Under `auto` the foremost go first, so as to leave room for those behind. */
function listFormations(leads: List<Figure>, only: Group | null): void {
  for (let index = 0; index < leads.length; index++) {
    if (only && leads[index].group !== only) continue;
    keys[movers.length] = plansAsUnit(leads[index]) ? findNearest(leads[index]).gap : 0;
    movers.push(leads[index]);
  }
  sortByKeys(movers, keys);
}

/** With `mainFirst`, each group's largest body goes before the rest of it. */
function listGroups(free: List<Figure>, only: Group | null, mainFirst: bool): void {
  for (let first = 0, end = 0; first < free.length; first = end) {
    const group = free[first].group;
    while (end < free.length && free[end].group === group) end++;
    if (only && group !== only) continue;
    for (let index = first; index < end; index++)
      if (!mainFirst || !mindOf(free[index]).follows) movers.push(free[index]);
    for (let index = first; index < end; index++)
      if (mainFirst && mindOf(free[index]).follows) movers.push(free[index]);
  }
}

/** `free` are the side's figures that are not in a melee, and `only` is the group whose turn it is, if groups take turns. */
// @inline
export function listMovers(phase: Phase, side: Side, free: List<Figure>, only: Group | null): List<Figure> {
  const habits = playerOf(side).habits;
  if (has(Trait.Objectives) && !(has(Trait.Formations) && playerOf(side).sharedHabits & Habit.Weighs))
    assignObjectives(side);
  if (habits & Habit.Weighs && has(Trait.Formations)) takeStockOfUnits(side);
  else if (habits & Habit.Weighs) takeStock(side, free);
  const sorted = (has(Trait.Orders) && phase.limit >= 0) || (habits & Habit.WaitsForRear) !== 0;
  const grouped = has(Trait.Parties) && phase.by === By.Group;
  queue.sequence = sorted ? Sequence.ByDistance : grouped ? Sequence.ByGroups : Sequence.AsDeployed;
  if (!sorted && !grouped && !only && !has(Trait.Formations)) return free;
  movers.length = 0;
  queue.isListed = false;
  queue.tooFew = false;
  queue.group = null;
  if (sorted) listByDistance(phase, free, only);
  else if (has(Trait.Formations)) listFormations(free, only);
  else listGroups(free, only, grouped);
  queue.isListed = true;
  return movers;
}

/** If so, those whom one group has set off can react before the next moves. */
// @inline
export function keepsGroupsTogether(): bool {
  return has(Trait.Formations) || queue.sequence !== Sequence.ByDistance;
}

/** Tells the player how many figures may move, as rolled for the first that it listed. */
export function noteLimit(phase: Phase, first: Figure, allowance: i32): void {
  const speaker = sure(speakerOf(first.side, phase.limitPer === By.Group ? first.group : null));
  const usual = meanMove(phase.limit, speaker, findNearest(first).nearest, lookoutOf(first).gap);
  queue.tooFew = <f32>allowance < min(<f32>movers.length, usual);
}

/** Asked of each figure that was listed, as its turn comes. */
// @inline
export function wantsToGo(phase: Phase, figure: Figure): bool {
  const grouped = has(Trait.Parties) && queue.sequence === Sequence.ByGroups;
  if (grouped && figure.group !== queue.group) {
    queue.group = figure.group;
    queue.halted = 0;
  }
  if (grouped && mindOf(figure).follows && queue.halted > 0) return false;
  const goes = wantsToMove(phase, figure);
  if (grouped && !mindOf(figure).follows) queue.halted += goes ? -1 : 1;
  return goes;
}
