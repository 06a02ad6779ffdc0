/** Rounds and turns, from deployment to a verdict. This and the two kinds of phase are where player and referee meet. */

import { playAttacks } from './attack-phase';
import { Acts, Logged, PhaseKind, Trait, TurnOrder, type Verdict } from './layout/codes';
import { log } from './layout/host';
import { List, type Numbers, single, sure } from './layout/memory';
import { mission } from './layout/mission';
import { board } from './layout/scenario';
import { has } from './layout/traits';
import { game, type Phase } from './layout/turn';
import { playMoves } from './move-phase';
import { openBattle, playArrivals } from './opening';
import { preparePlayers } from './player/prepare';
import { chooseGroup, forgetBattle, losesPatience, noteTurn } from './player/units/activation';
import { noteStances } from './player/units/reforming';
import { playReactions, playTests } from './rules/checks';
import { logConditions, rollConditions } from './rules/conditions';
import { drawBoxes } from './rules/figures';
import { revealNear } from './rules/hiding';
import { forgetLuck, weighOpening } from './rules/luck';
import { spillAllRiders } from './rules/reserves';
import {
  addFinalScores,
  drawFromBag,
  endRound,
  endTurn,
  isOver,
  opener,
  rollForFirst,
  setUp,
  startTurn,
  tidyUp,
  verdictOf,
} from './rules/turns';
import { isLarge } from './space/blocks';
import { clock, conditions } from './state/clock';
import { scriptDice } from './state/dice';
import type { Group, Side } from './state/figures';
import { sideA, sideB } from './state/sides';

const queueA = List.of<Group>(512);
const queueB = List.of<Group>(512);

// @inline
function playPhase(phase: Phase, side: Side, only: Group | null): void {
  if (isOver()) return;
  if (has(Trait.Hiding)) revealNear(side);
  if (has(Trait.Hiding)) revealNear(side.enemy);
  if (phase.kind === PhaseKind.Move) {
    playMoves(phase, side, only);
    if (isLarge(side)) drawBoxes(side);
  } else if (phase.kind === PhaseKind.Attack) playAttacks(phase, side, only, phase.acts === Acts.Both);
  else playTests(phase, side, only);
  if (has(Trait.Formations)) spillAllRiders();
  playReactions();
  tidyUp(sideA);
  tidyUp(sideB);
  // A reaction may destroy a transport, whose riders then have reactions of their own.
  while (has(Trait.Formations) && spillAllRiders()) {
    playReactions();
    tidyUp(sideA);
    tidyUp(sideB);
  }
}

// @inline
function beginTurn(side: Side, only: Group | null): void {
  startTurn(side, only);
  if (!has(Trait.Formations)) return;
  if (game.order !== TurnOrder.Phases) noteTurn(side, only);
  if (side.hasDuties || mission.deploysInTurn) playArrivals(side, only);
}

function playTurn(side: Side, only: Group | null): void {
  if (isOver()) return;
  beginTurn(side, only);
  for (let index = 0; index < game.phases.length; index++) playPhase(game.phases[index], side, only);
  endTurn(side);
}

function playByPhases(first: Side): void {
  beginTurn(first, null);
  beginTurn(first.enemy, null);
  for (let index = 0; index < game.phases.length; index++) {
    const phase = game.phases[index];
    playPhase(phase, first, null);
    clock.turn++;
    if (phase.acts === Acts.EachSide) playPhase(phase, first.enemy, null);
  }
  endTurn(first);
  endTurn(first.enemy);
}

/** Groups act in the order in which they stand. */
function queueGroups(side: Side, queue: List<Group>): void {
  queue.length = 0;
  for (let slot = side.figures.length - 1; slot >= 0; slot--) {
    const group = side.figures[slot].group;
    if (queue.length === 0 || queue[queue.length - 1] !== group) queue.push(group);
  }
}

/** Gives how many are left. */
function dropLost(queue: List<Group>): i32 {
  let kept = 0;
  for (let index = 0; index < queue.length; index++) if (queue[index].living > 0) queue[kept++] = queue[index];
  queue.length = kept;
  return kept;
}

function playByGroups(first: Side): void {
  queueGroups(sideA, queueA);
  queueGroups(sideB, queueB);
  for (let side = first; queueA.length + queueB.length > 0; side = side.enemy) {
    if (game.drawsFromBag && dropLost(queueA) + dropLost(queueB) > 0) side = drawFromBag(queueA.length, queueB.length);
    const queue = side === sideA ? queueA : queueB;
    while (queue.length > 0 && queue[queue.length - 1].living === 0) queue.length--;
    if (queue.length === 0) continue;
    const chosen = has(Trait.Formations) && !isOver() ? chooseGroup(side, queue) : queue.length - 1;
    const group = queue[chosen];
    queue.length--;
    for (let place = chosen; place < queue.length; place++) queue[place] = queue[place + 1];
    playTurn(side, group);
  }
}

/** Plans are made on one fixed deployment, so that they are the same whichever trials are played. */
function plan(): void {
  const logging = clock.logging;
  const tallying = clock.tallying;
  const opening = conditions.opening;
  clock.logging = false;
  clock.tallying = false;
  conditions.opening = mission.openings[mission.openings.length - 1];
  setUp(0, 0);
  clock.round = 1;
  preparePlayers();
  conditions.opening = opening;
  clock.logging = logging;
  clock.tallying = tallying;
}

export function planBattles(seed: u32, firstTrial: u64): void {
  rollConditions(seed, firstTrial);
  plan();
}

function open(): void {
  forgetBattle(sideA);
  forgetBattle(sideB);
  if (has(Trait.Reforms)) noteStances(sideA);
  if (has(Trait.Reforms)) noteStances(sideB);
  if (!sideA.hasDuties && !sideB.hasDuties && !mission.deploysInTurn) return;
  openBattle(opener);
  if (!game.scouting) return;
  playPhase(sure(game.scouting), opener.enemy, null);
  playPhase(sure(game.scouting), opener, null);
}

/** Dice for the next battle to roll first, once it has deployed. */
@unmanaged
class Script {
  dice: Numbers<i32> | null;
  count: i32;
}

const script = single<Script>();

export function scriptBattle(dice: Numbers<i32>, count: i32): void {
  script.dice = dice;
  script.count = count;
}

export function playBattle(seed: u32, trial: u64): Verdict {
  // Other weather calls for other plans.
  if (mission.isRolled && rollConditions(seed, trial)) plan();
  if (clock.logging && mission.isRolled) logConditions();
  setUp(seed, trial);
  if (clock.weighsLuck) forgetLuck();
  if (clock.weighsLuck && mission.opener < 0) weighOpening(opener);
  if (has(Trait.Formations)) open();
  if (script.dice) scriptDice(sure(script.dice), script.count);
  script.dice = null;
  // If only the first player acts in some phase, a quiet round says nothing about one that the other side opens.
  const alike = !game.initiativeEachRound || game.order !== TurnOrder.Phases;
  const timeless = alike && !losesPatience() && !game.readsRound && !has(Trait.Objectives) && board.scoreEachRound < 0;
  for (let first = opener; clock.round < conditions.rounds && !isOver(); ) {
    clock.round++;
    clock.stirred = 0;
    if (clock.round > 1 && game.initiativeEachRound && !game.drawsFromBag) first = rollForFirst();
    if (clock.logging) log(Logged.Round, -1, first.index, clock.round, 0, 0, 0);
    if (game.order === TurnOrder.Phases) playByPhases(first);
    else if (game.order === TurnOrder.Groups) playByGroups(first);
    else {
      playTurn(first, null);
      playTurn(first.enemy, null);
    }
    endRound();
    // Every round to come would be the same as this one.
    if (timeless && !clock.stirred && !isOver()) clock.round = conditions.rounds;
  }
  addFinalScores();
  const verdict = verdictOf();
  if (clock.logging) log(Logged.End, -1, verdict, clock.round, sideA.score, sideB.score, 0);
  return verdict;
}
