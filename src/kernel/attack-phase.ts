/** A phase of shooting, melee and aid: who attacks, and in what order. */

import { At, By, Exertion, Most, Trait } from './layout/codes';
import { clearScratch, type List, Numbers, sortByKeys, sure } from './layout/memory';
import { has } from './layout/traits';
import { game, type Phase } from './layout/turn';
import { chooseAttack, foreseeAttack } from './player/attacks';
import { obeyAttack } from './rules/attack';
import { playReactions } from './rules/checks';
import { deferBlows, landBlows, landTests } from './rules/effects';
import { faceFoes, partFoes, shareOfFoes } from './rules/foes';
import { foesOf, landPushes } from './rules/formations';
import {
  ALL_HANDS,
  armsFor,
  attackSlot,
  fights,
  fightsWith,
  isArmedFor,
  keepsHands,
  presumedParty,
} from './rules/legal';
import { fallsBefore } from './rules/line';
import { Do } from './rules/order';
import { fightsByFiles } from './rules/overlaps';
import { spillAllRiders } from './rules/reserves';
import { foeOfFile } from './space/faces';
import { findNearest } from './space/nearest';
import { clock } from './state/clock';
import type { Figure, Group, Side } from './state/figures';
import { foeAt, isTouching, isTwin } from './state/parties';
import { sideA, sideB } from './state/sides';
import { meanOf } from './tables/rows';
import { query } from './tables/sensors';

const strikers = changetype<List<Figure>>(memory.data(4 * 1024, 16));

const steps = Numbers.of<f32>(2 * Most.Figures);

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

/** Gives each striker its share of foes, by its turn among those of its formation. */
function shareBouts(): void {
  for (let index = 0; index < strikers.length; index++) {
    const figure = strikers[index];
    if (figure.bouts === 0) continue;
    let turn = 0;
    for (let other = index - 1; other >= 0 && strikers[other].group === figure.group; other--)
      turn += <i32>(strikers[other].formation === figure.formation);
    figure.bouts = shareOfFoes(figure.formation, turn);
  }
  weakestFirst();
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
  for (let index = 0; has(Trait.Formations) && index < side.line.length; index++) {
    const formation = side.line[index];
    for (let place = 0; formation.isBusy && place < formation.living; place++) formation.members[place].hands = 0;
    formation.isBusy = false;
  }
}

function forgetAims(): void {
  for (let place = 0; place < sideA.roster.length; place++) sideA.roster[place].aimed = 0;
  for (let place = 0; place < sideB.roster.length; place++) sideB.roster[place].aimed = 0;
}

/** Each from its rear. */
function enlistFormations(phase: Phase, side: Side, only: Group | null, answering: bool): void {
  const arms = armsFor(phase);
  let count = strikers.length;
  for (let index = 0; index < side.line.length; index++) {
    const formation = side.line[index];
    const isEngaged = formation.foes > 0;
    if ((only && !answering && formation.lead.group !== only) || !formation.isPresent) continue;
    const isIdle = !isEngaged && phase.aid < 0 && (phase.melee < 0 || !game.placesMatter);
    if (isIdle && (phase.shoot < 0 || findNearest(formation.lead).gap > formation.lead.reach)) continue;
    if (only && answering && (isEngaged || !game.placesMatter) && !fightsWith(phase, formation.lead, only)) continue;
    for (let place = formation.living - 1; place >= 0; place--) {
      const figure = formation.members[place];
      if (only && answering && !isEngaged && !fightsWith(phase, figure, only)) continue;
      const acts = <i32>isArmedFor(phase, arms, figure) & ((figure.exertion - Exertion.Spent) >>> 31);
      figure.bouts = acts & <i32>isEngaged;
      strikers[count] = figure;
      count += acts;
    }
  }
  strikers.length = count;
}

// @inline
function enlist(phase: Phase, side: Side, only: Group | null, answering: bool): void {
  if (has(Trait.Formations)) {
    enlistFormations(phase, side, only, answering);
    return;
  }
  const arms = armsFor(phase);
  let count = strikers.length;
  const end = side.figures.length;
  let slot = 0;
  // A side is never empty here, and V8 lifts sums out of a loop only if it is sure to run.
  do {
    const figure = side.figures[slot];
    if (has(Trait.Parties) && only && !(answering ? fightsWith(phase, figure, only) : figure.group === only)) continue;
    const acts = <i32>isArmedFor(phase, arms, figure) & ((figure.exertion - Exertion.Spent) >>> 31);
    strikers[count] = figure;
    count += acts;
  } while (++slot < end);
  strikers.length = count;
}

/** A block's rear ranks take their turn first, so that nobody steps up to strike in the place of one who has. */
// @inline
function strikesBefore(one: Figure, other: Figure): bool {
  if (!has(Trait.Formations) || one.body.rank !== other.body.rank) return one.body.rank < other.body.rank;
  return one.formation === other.formation && fallsBefore(one, other);
}

/** Unlike figures of a group attack in the order that they do in a duel, since that can matter to a mixed target. */
function weakestFirst(): void {
  for (let next = 1; next < strikers.length; next++) {
    const figure = strikers[next];
    let place = next;
    for (; place > 0; place--) {
      const other = strikers[place - 1];
      if (other.group !== figure.group || !strikesBefore(figure, other)) break;
      strikers[place] = other;
    }
    strikers[place] = figure;
  }
}

// @inline
function stepOf(phase: Phase, figure: Figure): f32 {
  if (!figure.living) return NaN;
  clearScratch();
  query.ours = presumedParty(phase, figure);
  const order = foreseeAttack(phase, figure);
  const step: f32 =
    order.kind === Do.Attack
      ? -meanOf(sure(order.action.order), figure, order.target, order.distance, order.view)
      : NaN;
  query.ours = null;
  return step;
}

/** Each figure's place in the order is that of the attack it would make as the phase starts. */
function rankStrikers(phase: Phase): void {
  let kept = 0;
  // Rear ranks may have stepped up by the time that their turn comes.
  query.ignoresRanks = true;
  for (let index = 0, last = strikers[0]; index < strikers.length; index++) {
    const figure = strikers[index];
    figure.step = has(Trait.Formations) && index > 0 && isTwin(figure, last) ? last.step : stepOf(phase, figure);
    last = figure;
    if (!Number.isNaN(figure.step)) {
      steps[kept] = figure.step;
      strikers[kept++] = figure;
    } else if (has(Trait.Formations)) figure.bouts = 0;
  }
  query.ignoresRanks = false;
  strikers.length = kept;
  sortByKeys(strikers, steps);
}

export function playAttacks(phase: Phase, side: Side, only: Group | null, both: bool): void {
  strikers.length = 0;
  clearScratch();
  enlist(phase, side, only, false);
  if (both) enlist(phase, side.enemy, only, true);
  if (strikers.length === 0) return;
  if (has(Trait.Parties)) clock.volley++;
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
  if (has(Trait.Formations)) query.inConcert = false;
  // The totals of these attacks must not be read when the next are weighed up.
  if (has(Trait.Parties)) clock.volley++;
  if (has(Trait.Parties)) freeHands(side);
  if (has(Trait.Parties) && both) freeHands(side.enemy);
}
