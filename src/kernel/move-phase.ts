/** A move phase: the player is asked about each figure in the order that it chooses, and the referee obeys. */

import { playAttacks } from './attack-phase';
import { By, Trait } from './layout/codes';
import { xOf, yOf } from './layout/lanes';
import { has } from './layout/traits';
import { game, type Phase } from './layout/turn';
import { playRides } from './opening';
import { keepsGroupsTogether, listMovers, noteLimit, wantsToGo } from './player/movers';
import { declareMove, useMove } from './player/moves';
import { chooseTurn, keepTo } from './player/units/aims';
import { unitOf } from './player/units/records';
import { chooseReform, noteStance } from './player/units/reforming';
import { noteStalls } from './player/units/rides';
import { playReactions, provokeWatchers } from './rules/checks';
import { mayScout, mayTurn } from './rules/legal';
import { obeyTurn } from './rules/manoeuvre';
import { obeyCharge, obeyMove, rollLimit, rollMove, spendLimit } from './rules/move';
import { Do } from './rules/order';
import { obeyReform } from './rules/reform';
import { survey } from './space/nearest';
import { isClear, lookAt } from './space/sight';
import { clock } from './state/clock';
import type { Figure, Formation, Group, Side } from './state/figures';
import { endOfActing, firstActing, speakerOf } from './state/parties';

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
  for (let index = firstActing(only), end = endOfActing(side, only); index < end; index++) {
    const formation = side.line[index];
    if (!mayTurn(formation) || (only && formation.lead.group !== only)) continue;
    const order = chooseTurn(formation);
    if (order.kind === Do.Turn) obeyTurn(formation, order);
  }
}

/** The groups that can see a mover shoot at it, and at nothing else. */
function playOverwatch(phase: Phase, mover: Formation): void {
  const side = mover.side.enemy;
  for (let index = 0; index < side.lineUp.length && mover.living > 0; index++) {
    const speaker = speakerOf(side, side.lineUp[index]);
    if (!speaker || speaker.formation.isAway || !isClear(lookAt(speaker, mover.lead, false))) continue;
    keepTo(mover);
    playAttacks(phase, side, speaker.group, false);
  }
  keepTo(null);
}

/** After the moves of a group. `mover` is the last of it that moved, if any did. */
function finishGroup(mover: Figure | null): void {
  playReactions();
  for (let index = 0; has(Trait.Formations) && mover && index < game.reactions.length; index++) {
    const attack = game.reactions[index].attack;
    if (attack && mover.profile.provokes & (1 << index)) playOverwatch(attack, mover.formation);
  }
}

function playMovers(phase: Phase, side: Side, only: Group | null): void {
  const free = survey(side);
  if (free.length === 0) return;
  const movers = listMovers(phase, side, free, only);
  const limited = has(Trait.Orders) && phase.limit >= 0;
  if (limited && phase.limitCounts === By.Figure && movers.length > 0) {
    noteLimit(phase, movers[0], rollLimit(phase, movers[0]).allowance);
  }
  let moved: Figure | null = null;
  for (let index = 0; index < movers.length; index++) {
    if (has(Trait.Reactions) && index > 0 && keepsGroupsTogether() && movers[index].group !== movers[index - 1].group) {
      finishGroup(moved);
      moved = null;
    }
    const figure = has(Trait.Formations) ? movers[index].formation.lead : movers[index];
    // Only these can cost either side a figure in a move phase.
    if (has(Trait.Reactions | Trait.Orders | Trait.Hazards) && (!figure.living || side.enemy.living === 0)) continue;
    if (has(Trait.Formations) && phase === game.scouting && !mayScout(figure.formation)) continue;
    const goes = wantsToGo(phase, figure);
    const reform = has(Trait.Reforms) ? chooseReform(unitOf(figure.formation)) : null;
    if (!goes && !reform) continue;
    if (limited && !spendLimit(phase, figure)) continue;
    if (reform) {
      obeyReform(figure.formation, reform);
      noteStance(unitOf(figure.formation));
      continue;
    }
    const from = figure.stand.point;
    move(phase, figure);
    if (!has(Trait.Reactions) || !game.watchesMoves || clock.round === 0 || !figure.living) continue;
    if (figure.stand.x === xOf(from) && figure.stand.y === yOf(from)) continue;
    provokeWatchers(figure);
    moved = figure;
  }
  if (has(Trait.Reactions) && moved) finishGroup(moved);
}

// @inline
export function playMoves(phase: Phase, side: Side, only: Group | null): void {
  clock.stamp++;
  if (has(Trait.Formations)) playTurns(side, only);
  if (has(Trait.Formations) && side.hasDuties) playRides(phase, side, only, true);
  playMovers(phase, side, only);
  if (!has(Trait.Formations) || !side.hasDuties) return;
  noteStalls(side, only);
  playRides(phase, side, only, false);
}
