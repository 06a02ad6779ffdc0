/** A move phase: who moves, and in what order. */
import { Bits, By, Tactic } from './codes';
import { debts } from './figures';
import { List, Numbers, sure } from './memory';
import { advance, current } from './move';
import { assignObjectives } from './objectives';
import { random } from './random';
import { rowFor, valueAt } from './rows';
import { sortByRank, survey } from './search';
import { type Actor, clock, type Figure, type Group, type Side } from './state';
import { board, game, type Phase } from './tables';
import { intent, paceOf, wantsToMove } from './tactics';
import { playReactions, speakerOf } from './tests';

const movers = List.of<Figure>(512);
/** The mean of the last limit that was rolled. */
const usualLimit = Numbers.of<f32>(1);

function allowanceOf(phase: Phase, figure: Figure): Actor {
  const group = phase.limitPer === By.Group ? figure.group : null;
  const commander = current(group ? group.actor : figure.side.actor);
  if (commander.allowance < 0) {
    const speaker = sure(speakerOf(figure.side, group));
    const table = rowFor(sure(speaker.action(phase.limit)), speaker, intent.foe, intent.gap).table;
    commander.allowance = max(0, <i32>valueAt(table, random()));
    usualLimit[0] = table.mean;
    clock.stirred = true;
  }
  return commander;
}

/** Spends one of the limit on whatever the figure counts as part of, unless that has already been paid for. */
function isPermitted(phase: Phase, figure: Figure): bool {
  if (phase.limit < 0) return true;
  const commander = allowanceOf(phase, figure);
  const counts = phase.limitCounts;
  const counted = current(
    counts === By.Figure ? figure.actor : counts === By.Profile ? figure.body : figure.group.actor,
  );
  if (counted.counted) return true;
  if (commander.allowance === 0) return false;
  commander.allowance--;
  counted.counted = true;
  return true;
}

/** Rushers send their foremost on, and everyone else brings up the rearmost. */
function moveInOrder(phase: Phase, side: Side, only: Group | null): void {
  let rear: f32 = 0;
  movers.length = 0;
  for (let slot = 0; slot < side.figures.length; slot++) {
    const figure = side.figures[slot];
    if (!wantsToMove(phase, figure)) continue;
    rear = max(rear, intent.gap);
    figure.rank = figure.tactic === Tactic.Rush ? intent.gap : -intent.gap;
    if (!only || figure.group === only) movers.push(figure);
  }
  sortByRank(movers);
  let tooFew = false;
  for (let index = 0; index < movers.length && side.enemy.living > 0; index++) {
    const figure = movers[index];
    if (!figure.living || !wantsToMove(phase, figure)) continue;
    if (index === 0 && phase.limit >= 0 && phase.limitCounts === By.Figure) {
      tooFew = <f32>allowanceOf(phase, figure).allowance < min(<f32>movers.length, usualLimit[0]);
    }
    const safe = max(intent.foe.profile.reach, board.contact) + board.standOff;
    const massing = figure.tactic === Tactic.Mass && !intent.objective && intent.gap >= safe - board.standOff;
    if (massing && (rear - intent.gap > paceOf(phase, figure) / 2 || (tooFew && intent.gap <= safe + board.tolerance)))
      continue;
    if (isPermitted(phase, figure)) advance(phase, figure, massing && tooFew ? safe : 0);
  }
}

export function playMoves(phase: Phase, side: Side, only: Group | null): void {
  clock.stamp++;
  if (only) clock.disturbed = true;
  else survey(side);
  if (board.objectives.length > 0) assignObjectives(side);
  if (phase.limit >= 0 || side.masses) {
    moveInOrder(phase, side, only);
    return;
  }
  const locked = game.hasMelee ? <u32>Bits.Foes : 0;
  let count = 0;
  for (let slot = 0, end = side.figures.length; slot < end; slot++) {
    const figure = side.figures[slot];
    movers[count] = figure;
    count += <i32>((figure.bits & locked) === 0) & <i32>(!only || figure.group === only);
  }
  for (let index = 0; index < count; index++) {
    const figure = movers[index];
    if (debts.any && index > 0 && figure.group !== movers[index - 1].group) playReactions();
    if (side.enemy.living === 0) return;
    if (figure.living && wantsToMove(phase, figure)) advance(phase, figure, 0);
  }
}
