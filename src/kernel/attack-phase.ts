/** A phase of shooting, melee and aid. */

import { At, By, Trait } from './layout/codes';
import { clearScratch, sure } from './layout/memory';
import { has } from './layout/traits';
import { game, type Phase } from './layout/turn';
import { chooseAttack } from './player/attacks';
import { noteAnswer } from './player/parties';
import { obeyAttack } from './rules/attack';
import { playReactions } from './rules/checks';
import { deferBlows, landBlows, landTests } from './rules/effects';
import { faceFoes, partFoes } from './rules/foes';
import { foesOf, landPushes } from './rules/formations';
import { ALL_HANDS, attackSlot, fights, keepsHands, presumedParty } from './rules/legal';
import { Do } from './rules/order';
import { fightsByFiles } from './rules/overlaps';
import { spillAllRiders } from './rules/reserves';
import { foeOfFile } from './space/faces';
import { clock } from './state/clock';
import type { Figure, Group, Side } from './state/figures';
import { foeAt, isTouching, isTwin } from './state/parties';
import { sideA, sideB } from './state/sides';
import { enlist, rankStrikers, shareBouts, strikers, weakestFirst } from './strikers';
import { query } from './tables/sensors';

/** Gives whether it made an attack. If there is a `foe`, only a blow at that one will do. */
// @inline
function attack(phase: Phase, figure: Figure, foe: Figure | null): bool {
  if (!figure.living) return false;
  if (figure.side.enemy.living === 0) return false;
  if (has(Trait.Parties) && figure.hands === ALL_HANDS) return false;
  if (has(Trait.Parties | Trait.Choices) && !phase.simultaneous) clearScratch();
  if (has(Trait.Parties)) query.ours = presumedParty(phase, figure);
  const order = chooseAttack(phase, figure, foe);
  const attacks = order.kind === Do.Attack;
  if (attacks) obeyAttack(phase, figure, order);
  if (has(Trait.Parties)) query.ours = null;
  return attacks;
}

function attackWithAll(phase: Phase, figure: Figure, foe: Figure | null): void {
  while (attack(phase, figure, foe) && (!foe || isTouching(figure, foe)));
}

// @inline
function hasHandFree(phase: Phase, figure: Figure): bool {
  let next = figure.action(attackSlot(phase, figure));
  while (next && figure.hands & sure(next).hand) next = sure(next).next;
  return next !== null || (has(Trait.Choices) && phase.aid >= 0 && figure.hands !== ALL_HANDS);
}

/** One that began the phase in a melee has no time for anything else, though it is parted from its foes. */
function attackFromFormation(phase: Phase, figure: Figure, foe: Figure | null): bool {
  const fought = has(Trait.Melee) && phase.melee >= 0 && figure.bouts > 0;
  if (!figure.living || (fought && !fights(phase, figure)) || !hasHandFree(phase, figure)) return false;
  const faces = fought && game.sharesFoes && figure.foes > 0;
  if (faces) faceFoes(figure);
  const attacks = attack(phase, figure, foe);
  if (faces) partFoes(figure.formation);
  return attacks;
}

/** A figure that fights each of its foes takes the formations in contact in turn. */
function strikeFromFormation(phase: Phase, figure: Figure): void {
  const each = phase.againstEach && phase.melee >= 0 && figure.bouts > 0;
  const bouts = each ? figure.bouts : 1;
  for (let bout = 0; bout < bouts && figure.living && (!each || figure.foes > 0); bout++) {
    const foes = each ? foesOf(figure.formation) : null;
    let foe = foes ? foes[(figure.place + bout) % foes.length].lead : null;
    if (phase.melee >= 0 && fightsByFiles(figure.formation)) {
      const met = foeOfFile(figure);
      if (!met) break;
      foe = met.lead;
    }
    while (attackFromFormation(phase, figure, foe) && phase.allWeapons);
    if (each) figure.hands = 0;
  }
  figure.bouts = 0;
}

/** After the attacks of one group, or of one step of simultaneous blows. */
// @inline
function settle(): void {
  if (has(Trait.Parties)) landTests();
  const inConcert = has(Trait.Formations) && query.inConcert;
  if (inConcert) {
    landPushes(sideA);
    landPushes(sideB);
    query.inConcert = false;
  }
  if (has(Trait.Formations)) spillAllRiders();
  playReactions();
  if (inConcert) query.inConcert = true;
}

/**
 * Each turn of the loop is one striker, or one of its foes if it fights each. The processor can't guess how many foes
 * anyone has, so nothing here branches on that.
 */
function strikeInTurn(phase: Phase, first: i32, end: i32): void {
  if (has(Trait.Formations)) {
    for (let index = first; index < end; index++) {
      // The last has just found nothing more to do.
      if (index > first && !phase.againstEach && !game.sharesFoes && isTwin(strikers[index], strikers[index - 1]))
        strikers[index].bouts = 0;
      else strikeFromFormation(phase, strikers[index]);
    }
    return;
  }
  const each = -(<u64>(has(Trait.Melee) && phase.againstEach && phase.melee >= 0));
  let more: u64 = 0;
  let index = first;
  let word = 0;
  do {
    const figure = strikers[index];
    const enemy = figure.side.enemy;
    let foes = select(more, figure.touching[0] & each, more !== 0);
    if (has(Trait.LongRanks) && more === 0)
      for (word = 0; foes === 0 && word + 1 < enemy.words; ) foes = figure.touching[++word] & each;
    const foe = changetype<Figure | null>(changetype<i32>(foeAt(enemy, word, foes)) & -(<i32>(foes !== 0)));
    if (has(Trait.Choices) && phase.allWeapons) attackWithAll(phase, figure, foe);
    else attack(phase, figure, foe);
    if (keepsHands() && (!has(Trait.Parties) || foe)) figure.hands = 0;
    // Whoever has fallen or been pushed away meanwhile is no longer touching.
    more = foes & (foes - 1) & figure.touching[word];
    if (has(Trait.LongRanks)) while (foes !== 0 && more === 0 && word + 1 < enemy.words) more = figure.touching[++word];
    index += <i32>(more === 0);
  } while (index < end);
}

/** Where figures may draw on each other's weapons, those stay used until the phase ends. */
function freeHands(side: Side): void {
  for (let slot = 0; !has(Trait.Formations) && slot < side.figures.length; slot++) side.figures[slot].hands = 0;
  for (let index = 0, end = side.line.length; has(Trait.Formations) && index < end; index++) {
    const formation = side.line[index];
    if (!formation.isBusy) continue;
    for (let place = formation.living - 1; place >= 0; place--) formation.members[place].hands = 0;
    formation.isBusy = false;
  }
}

function forgetAims(): void {
  for (let place = 0; place < sideA.roster.length; place++) sideA.roster[place].aimed = 0;
  for (let place = 0; place < sideB.roster.length; place++) sideB.roster[place].aimed = 0;
}

export function playAttacks(phase: Phase, side: Side, only: Group | null, both: bool): void {
  strikers.length = 0;
  clearScratch();
  enlist(phase, side, only, false);
  if (both) enlist(phase, side.enemy, only, true);
  if (strikers.length === 0) return;
  if (has(Trait.Parties)) clock.volley++;
  if (has(Trait.Parties)) noteAnswer(both && only ? side.roster[only.first] : null);
  if (has(Trait.Formations)) query.inConcert = phase.by !== By.Figure;
  if (has(Trait.Formations) || (has(Trait.Parties) && phase.at === At.Group)) weakestFirst();
  if (has(Trait.Formations) && phase.againstEach) shareBouts();
  const ordered = has(Trait.Timing) && phase.ordered;
  const simultaneous = has(Trait.Timing) && phase.simultaneous;
  if (ordered) rankStrikers(phase);
  // Targets that were picked only to find the order are picked again, when each unit's time comes.
  if (ordered && has(Trait.Formations)) clock.volley++;
  for (let first = 0, end = 0; first < strikers.length; first = end) {
    end = ordered ? first + 1 : strikers.length;
    if (ordered) while (end < strikers.length && strikers[end].step === strikers[first].step) end++;
    if (simultaneous) {
      clearScratch();
      deferBlows();
    }
    for (let from = first, to = end; from < end; from = to) {
      if ((has(Trait.Reactions | Trait.Formations) || (has(Trait.Parties) && phase.by === By.Group)) && !simultaneous) {
        for (to = from + 1; to < end && strikers[to].group === strikers[from].group; ) to++;
        if (from > first) settle();
      }
      strikeInTurn(phase, from, to);
    }
    if (simultaneous) landBlows();
    if (has(Trait.Formations) && simultaneous) forgetAims();
    settle();
  }
  for (let index = 0; ordered && index < strikers.length; index++) strikers[index].step = NaN;
  if (has(Trait.Formations)) query.inConcert = false;
  // The totals of these attacks must not be read when the next are weighed up.
  if (has(Trait.Parties)) clock.volley++;
  if (has(Trait.Parties)) freeHands(side);
  if (has(Trait.Parties) && both) freeHands(side.enemy);
}
