/** Who attacks in a phase, and in what order. */
import { Exertion, Most, Trait } from './layout/codes';
import { clearScratch, type List, Numbers, sortByKeys, sure } from './layout/memory';
import { has } from './layout/traits';
import { game, type Phase } from './layout/turn';
import { foreseeAttack } from './player/attacks';
import { shareOfFoes } from './rules/foes';
import { armsFor, fightsWith, isArmedFor, presumedParty } from './rules/legal';
import { fallsBefore } from './rules/line';
import { Do } from './rules/order';
import { findNearest } from './space/nearest';
import type { Figure, Formation, Group, Side } from './state/figures';
import { endOfActing, firstActing, isTwin } from './state/parties';
import { meanOf } from './tables/rows';
import { query } from './tables/sensors';

export const strikers = changetype<List<Figure>>(memory.data(4 * 1024, 16));

const steps = Numbers.of<f32>(2 * Most.Figures);

/** Gives each striker its share of foes, by its turn among those of its formation. */
export function shareBouts(): void {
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

/** Whether any of it has a weapon for this phase, and an enemy is near enough for the longest that it has. */
function mayShoot(phase: Phase, formation: Formation): bool {
  if (phase.shoot < 0 || formation.lead.reach < 0) return false;
  let place = 0;
  while (place < formation.living && !formation.members[place].action(phase.shoot)) place++;
  return place < formation.living && findNearest(formation.lead).gap <= formation.lead.reach;
}

/** Each from its rear. */
function enlistFormations(phase: Phase, side: Side, only: Group | null, answering: bool): void {
  const arms = armsFor(phase);
  const acting: Group | null = answering ? null : only;
  const reaches = phase.melee >= 0 && game.hasReach;
  let count = strikers.length;
  for (let index = firstActing(acting), end = endOfActing(side, acting); index < end; index++) {
    const formation = side.line[index];
    const isEngaged = formation.foes > 0;
    if (only && answering && !isEngaged && !reaches) continue;
    if ((acting && formation.lead.group !== acting) || !formation.isPresent) continue;
    if (!isEngaged && phase.aid < 0 && !reaches && !mayShoot(phase, formation)) continue;
    if (only && answering && isEngaged && !fightsWith(phase, formation.lead, only)) continue;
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
export function enlist(phase: Phase, side: Side, only: Group | null, answering: bool): void {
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
export function weakestFirst(): void {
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
export function rankStrikers(phase: Phase): void {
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
