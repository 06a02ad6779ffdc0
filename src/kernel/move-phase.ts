/** A move phase: the player is asked about each figure in the order that it chooses, and the referee obeys. */

import { By, Trait } from './layout/codes';
import { has } from './layout/traits';
import type { Phase } from './layout/turn';
import { keepsGroupsTogether, listMovers, noteLimit, wantsToGo } from './player/movers';
import { declareMove, useMove } from './player/moves';
import { chooseTurn } from './player/units/aims';
import { playReactions } from './rules/checks';
import { mayTurn } from './rules/legal';
import { obeyTurn } from './rules/manoeuvre';
import { obeyCharge, obeyMove, rollLimit, rollMove, spendLimit } from './rules/move';
import { Do } from './rules/order';
import { survey } from './space/nearest';
import { clock } from './state/clock';
import type { Figure, Group, Side } from './state/figures';

// @inline
function move(phase: Phase, figure: Figure): void {
  clock.stirred = 1;
  const declared = declareMove(phase, figure);
  if (declared.kind === Do.Move) {
    const step = rollMove(phase, figure, declared);
    const order = useMove(phase, figure, step);
    if (order.kind !== Do.Stay) obeyMove(phase, figure, order, step);
  } else if (has(Trait.Orders) && declared.kind === Do.Charge) obeyCharge(phase, figure, declared);
}

function playTurns(side: Side, only: Group | null): void {
  for (let index = 0; index < side.line.length; index++) {
    const formation = side.line[index];
    if (!mayTurn(formation) || (only && formation.lead.group !== only)) continue;
    const order = chooseTurn(formation);
    if (order.kind === Do.Turn) obeyTurn(formation, order);
  }
}

export function playMoves(phase: Phase, side: Side, only: Group | null): void {
  clock.stamp++;
  if (has(Trait.Formations)) playTurns(side, only);
  const free = survey(side);
  if (free.length === 0) return;
  const movers = listMovers(phase, side, free, only);
  const limited = has(Trait.Orders) && phase.limit >= 0;
  if (limited && phase.limitCounts === By.Figure && movers.length > 0) {
    noteLimit(phase, movers[0], rollLimit(phase, movers[0]).allowance);
  }
  for (let index = 0; index < movers.length; index++) {
    const figure = has(Trait.Formations) ? movers[index].formation.lead : movers[index];
    if (
      has(Trait.Reactions) &&
      index > 0 &&
      keepsGroupsTogether() &&
      (has(Trait.Formations) || figure.group !== movers[index - 1].group)
    )
      playReactions();
    // Only these can cost either side a figure in a move phase.
    if (has(Trait.Reactions | Trait.Orders | Trait.Hazards) && (!figure.living || side.enemy.living === 0)) continue;
    if (!wantsToGo(phase, figure)) continue;
    if (!limited || spendLimit(phase, figure)) move(phase, figure);
  }
}
