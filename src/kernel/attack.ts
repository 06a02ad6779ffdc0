/** A phase of shooting, melee and aid. */

import {
  choice,
  chooseAid,
  chooseBetterShot,
  chooseShot,
  forgetChoice,
  hasChoice,
  plainRow,
  presumeParty,
  weighAll,
} from './choices';
import { Activity, At, Bits, By, Exertion, Tactic, Trait } from './codes';
import { deferBlows, landBlows, roll, rollWith } from './effects';
import { debts } from './figures';
import { clearScratch, type List, sure } from './memory';
import { ALL_HANDS, attackTogether } from './parties';
import { random } from './random';
import { certainValue } from './rows';
import { figureAt, findNearest, gapBetween, gatherFoes, NOBODY, nearestKey, nextKey, sortByRank } from './search';
import { scene } from './sensors';
import { clock, type Figure, type Group, type Side } from './state';
import { type Action, board, type Phase } from './tables';
import { playReactions } from './tests';
import { has } from './traits';

const foes = changetype<List<Figure>>(memory.data(4 * 512, 16));
const strikers = changetype<List<Figure>>(memory.data(4 * 1024, 16));

// @inline
function isEngaged(figure: Figure): bool {
  return figure.foes > 0 && has(Trait.Melee);
}

// @inline
function picksTargets(figure: Figure): bool {
  return figure.tactic === Tactic.Auto && figure.side.enemy.isMixed;
}

/** The nearest foe in contact that it may fight. */
function chooseFoe(actions: Action, figure: Figure): void {
  const enemy = figure.side.enemy;
  let key = nearestKey(enemy, figure.x, figure.y);
  for (let left = figure.foes; left > 0 && key !== NOBODY; left--) {
    weighAll(actions, figure, figureAt(enemy, key), gapBetween(figure, figureAt(enemy, key)));
    if (hasChoice()) return;
    key = nextKey(enemy, figure.x, figure.y, key);
  }
}

/** An engaged figure can't shoot, and gives aid only in a phase with no melee. */
// @inline
function choose(phase: Phase, figure: Figure): bool {
  forgetChoice();
  const engaged = isEngaged(figure);
  const actions = figure.action(engaged ? phase.melee : phase.shoot);
  if (actions && !figure.isBarred(actions.activity)) {
    presumeParty(phase, figure);
    if (engaged) chooseFoe(actions, figure);
    else chooseShot(actions, figure);
    if (!engaged && hasChoice() && picksTargets(figure)) chooseBetterShot(actions, figure);
  }
  if (phase.aid >= 0 && !(engaged && phase.melee >= 0) && !figure.isBarred(Activity.Aid)) {
    const aid = figure.action(phase.aid);
    if (aid) chooseAid(aid, figure);
  }
  return hasChoice();
}

// @inline
function strike(phase: Phase, figure: Figure): void {
  figure.hands |= phase.allWeapons ? choice.action.hand : ALL_HANDS;
  if (phase.by === By.Figure && phase.at === At.Figure) {
    roll(choice.action, choice.row, figure, choice.target, choice.distance);
  } else attackTogether(phase, choice.action.activity === Activity.Melee ? phase.melee : phase.shoot, figure);
}

// @inline
function rollPlainly(action: Action, figure: Figure, target: Figure, distance: f32, melee: bool): bool {
  const row = plainRow(action, figure, target, distance, melee);
  if (!row) return false;
  rollWith(random(), action, row, figure, target, distance);
  return true;
}

function fightEach(phase: Phase, actions: Action, figure: Figure): void {
  gatherFoes(figure, foes);
  for (let index = 0; index < foes.length; index++) {
    const foe = foes[index];
    figure.hands = 0;
    while (figure.living && foe.living && figure.hands !== ALL_HANDS && !figure.isBarred(Activity.Melee)) {
      const distance = gapBetween(figure, foe);
      if (rollPlainly(actions, figure, foe, distance, true)) break;
      forgetChoice();
      weighAll(actions, figure, foe, distance);
      if (!hasChoice()) break;
      strike(phase, figure);
    }
  }
}

function act(phase: Phase, figure: Figure): void {
  if (!phase.simultaneous) clearScratch();
  const melee = phase.againstEach && isEngaged(figure) ? figure.action(phase.melee) : null;
  if (melee) fightEach(phase, melee, figure);
  else {
    while (figure.living && figure.hands !== ALL_HANDS && figure.side.enemy.living > 0 && choose(phase, figure)) {
      strike(phase, figure);
    }
    scene.ours = null;
  }
}

/** Settles the commonest cases, a single figure with one attack on its nearest enemy. Gives whether it did. */
// @inline
function actPlainly(phase: Phase, figure: Figure): bool {
  if (!figure.living || figure.side.enemy.living === 0) return true;
  // Chosen without a branch, since which it is can't be guessed.
  const engaged = has(Trait.Melee) ? <i32>(figure.foes > 0) : 0;
  const action = figure.action(select(phase.melee, phase.shoot, engaged));
  if (!action || figure.isBarred(action.activity)) return true;
  if (has(Trait.Melee) && figure.foes > 1) return false;
  const stale = <i32>(figure.seen !== figure.side.epoch) | <i32>!figure.nearest.living;
  if (stale & ~engaged) findNearest(figure);
  const target = changetype<Figure>(select<usize>(figure.partners, changetype<usize>(figure.nearest), engaged));
  if (picksTargets(figure) && !engaged) return false;
  let distance = reinterpret<f32>(select(reinterpret<i32>(board.closeIn), reinterpret<i32>(figure.gap), engaged));
  // Within contact, the exact gap is measured only if a rule or the log wants it.
  if ((<i32>action.measures | <i32>clock.logging) & engaged) distance = gapBetween(figure, target);
  if (<i32>(distance > figure.reach) & ~engaged) return true;
  return rollPlainly(action, figure, target, distance, engaged !== 0);
}

function touches(figure: Figure, group: Group): bool {
  gatherFoes(figure, foes);
  for (let index = 0; index < foes.length; index++) if (foes[index].group === group) return true;
  return false;
}

/** When one group is active, only the enemies that it is fighting answer it. */
// @inline
function enlist(phase: Phase, side: Side, only: Group | null, answering: bool): void {
  // An engaged figure has one of its `Bits.Foes`, and one with a missile has no sign on its reach.
  const fights = phase.melee >= 0 ? <u32>Bits.Foes : 0;
  const shoots = phase.shoot >= 0 ? <u32>i32.MIN_VALUE : 0;
  const aids = <u32>(phase.aid >= 0);
  let count = strikers.length;
  for (let slot = 0, end = side.figures.length; slot < end; slot++) {
    const figure = side.figures[slot];
    figure.hands = 0;
    strikers[count] = figure;
    if (has(Trait.Parties) && only && !(answering ? touches(figure, only) : figure.group === only)) continue;
    const armed = (figure.bits & fights) | (~reinterpret<u32>(figure.reach) & shoots) | aids;
    count += <i32>(armed !== 0) & <i32>(figure.exertion !== Exertion.Spent);
  }
  strikers.length = count;
}

/** Each figure's place in the order is that of the attack it would make as the phase starts. */
function rankStrikers(phase: Phase): void {
  let kept = 0;
  for (let index = 0; index < strikers.length; index++) {
    const figure = strikers[index];
    clearScratch();
    const chosen = figure.living && choose(phase, figure);
    figure.place = NaN;
    if (chosen) figure.place = -certainValue(sure(choice.action.order), figure, choice.target, choice.distance);
    if (chosen) strikers[kept++] = figure;
    scene.ours = null;
  }
  strikers.length = kept;
  for (let index = 0; index < kept; index++) strikers[index].rank = strikers[index].place;
  sortByRank(strikers);
}

export function playAttacks(phase: Phase, side: Side, only: Group | null, both: bool): void {
  strikers.length = 0;
  clearScratch();
  enlist(phase, side, only, false);
  if (both) enlist(phase, side.enemy, only, true);
  if (strikers.length === 0) return;
  const singly = !has(Trait.Parties) || (phase.by === By.Figure && phase.at === At.Figure);
  const plain = singly && !(has(Trait.Choices) && (phase.aid >= 0 || phase.allWeapons));
  const ordered = has(Trait.Timing) && phase.ordered;
  const simultaneous = has(Trait.Timing) && phase.simultaneous;
  if (ordered) rankStrikers(phase);
  for (let first = 0, end = 0; first < strikers.length; first = end) {
    end = ordered ? first + 1 : strikers.length;
    while (end < strikers.length && strikers[end].place === strikers[first].place) end++;
    if (simultaneous) {
      clearScratch();
      deferBlows();
    }
    for (let index = first; index < end; index++) {
      const figure = strikers[index];
      if (
        has(Trait.Reactions) &&
        debts.any &&
        !simultaneous &&
        index > first &&
        figure.group !== strikers[index - 1].group
      )
        playReactions();
      if (!plain || !actPlainly(phase, figure)) act(phase, figure);
    }
    if (simultaneous) landBlows();
    playReactions();
  }
}
