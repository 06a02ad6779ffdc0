/** A phase of shooting, melee and aid. */
import { choice, chooseAid, chooseShot, forgetChoice, hasChoice, presumeParty, weighAll } from './choices';
import { Activity, At, By, Exertion } from './codes';
import { deferBlows, isDeferring, landBlows, roll } from './effects';
import { debts } from './figures';
import { clearScratch, List, Numbers, sure } from './memory';
import { ALL_HANDS, attackTogether } from './parties';
import { certainValue } from './rows';
import { figureAt, gapBetween, gatherFoes, NOBODY, nearestKey, nextKey, sortByRank } from './search';
import { scene } from './sensors';
import type { Figure, Group, Side } from './state';
import { type Action, game, type Phase } from './tables';
import { playReactions } from './tests';

const foes = List.of<Figure>(512);
const strikers = List.of<Figure>(1024);
/** Each striker's step in the order, kept apart because a party's line reuses `rank`. */
const steps = Numbers.of<f32>(1024);

// @inline
function isEngaged(figure: Figure): bool {
  return figure.foes > 0 && game.hasMelee;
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
  if (actions && !(figure.barred & actions.activity)) {
    presumeParty(phase, figure);
    if (engaged) chooseFoe(actions, figure);
    else chooseShot(actions, figure, nearestKey(figure.side.enemy, figure.x, figure.y));
  }
  if (phase.aid >= 0 && !(engaged && phase.melee >= 0) && !(figure.barred & Activity.Aid)) {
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

function fightEach(phase: Phase, actions: Action, figure: Figure): void {
  gatherFoes(figure, foes);
  for (let index = 0; index < foes.length; index++) {
    const foe = foes[index];
    figure.hands = 0;
    while (figure.living && foe.living && figure.hands !== ALL_HANDS && !(figure.barred & Activity.Melee)) {
      forgetChoice();
      weighAll(actions, figure, foe, gapBetween(figure, foe));
      if (!hasChoice()) break;
      strike(phase, figure);
    }
  }
}

// @inline
function act(phase: Phase, figure: Figure): void {
  if (!isDeferring()) clearScratch();
  const melee = phase.againstEach && isEngaged(figure) ? figure.action(phase.melee) : null;
  if (melee) fightEach(phase, melee, figure);
  else {
    while (figure.living && figure.hands !== ALL_HANDS && figure.side.enemy.living > 0 && choose(phase, figure)) {
      strike(phase, figure);
    }
    scene.ours = null;
  }
}

function touches(figure: Figure, group: Group): bool {
  gatherFoes(figure, foes);
  for (let index = 0; index < foes.length; index++) if (foes[index].group === group) return true;
  return false;
}

/** When one group is active, only the enemies that it is fighting answer it. */
// @inline
function enlist(phase: Phase, side: Side, only: Group | null, answering: bool): void {
  for (let slot = 0; slot < side.figures.length; slot++) {
    const figure = side.figures[slot];
    figure.hands = 0;
    const armed = isEngaged(figure) || figure.profile.reach >= 0 || phase.aid >= 0;
    strikers[strikers.length] = figure;
    const wanted = !only || (answering ? touches(figure, only) : figure.group === only);
    strikers.length += <i32>(armed && wanted && figure.exertion !== Exertion.Spent);
  }
}

/** Each figure's place in the order is that of the attack it would make as the phase starts. */
function rankStrikers(phase: Phase): void {
  let kept = 0;
  for (let index = 0; index < strikers.length; index++) {
    const figure = strikers[index];
    clearScratch();
    const chosen = figure.living && choose(phase, figure);
    if (chosen) figure.rank = -certainValue(sure(choice.action.order), figure, choice.target, choice.distance);
    if (chosen) strikers[kept++] = figure;
    scene.ours = null;
  }
  strikers.length = kept;
  sortByRank(strikers);
  for (let index = 0; index < kept; index++) steps[index] = strikers[index].rank;
}

export function playAttacks(phase: Phase, side: Side, only: Group | null, both: bool): void {
  strikers.length = 0;
  enlist(phase, side, only, false);
  if (both) enlist(phase, side.enemy, only, true);
  if (phase.ordered) rankStrikers(phase);
  for (let first = 0, end = 0; first < strikers.length; first = end) {
    end = phase.ordered ? first + 1 : strikers.length;
    while (end < strikers.length && steps[end] === steps[first]) end++;
    if (phase.simultaneous) {
      clearScratch();
      deferBlows();
    }
    for (let index = first; index < end; index++) {
      const figure = strikers[index];
      if (debts.any && !phase.simultaneous && index > first && figure.group !== strikers[index - 1].group)
        playReactions();
      act(phase, figure);
    }
    if (phase.simultaneous) landBlows();
    playReactions();
  }
}
