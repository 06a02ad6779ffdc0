/** Puts figures down and takes them off, keeping count of who is in contact. */

import { After, By, Fate, Logged, Trait } from './codes';
import { log } from './host';
import { type List, single } from './memory';
import { gatherFoes } from './search';
import { type Actor, clock, FAR, type Figure, ONE_FOE, type Side } from './state';
import { game } from './tables';
import { has } from './traits';

const STALE = -1;
const touching = changetype<List<Figure>>(memory.data(4 * 512, 16));

@unmanaged
class Debts {
  any: bool;
}

/** Whether anyone owes a reaction. */
export const debts = single<Debts>();

// @inline
export function setPosition(figure: Figure, x: f32, y: f32): void {
  figure.x = x;
  figure.y = y;
  figure.seen = STALE;
  figure.side.xs[figure.slot] = x;
  figure.side.ys[figure.slot] = y;
}

// @inline
function meet(figure: Figure, foe: Figure, change: i32): void {
  foe.bits += change;
  foe.partners ^= changetype<usize>(figure);
}

export function leaveContact(figure: Figure): void {
  if (figure.foes === 1) meet(figure, figure.onlyFoe, -ONE_FOE);
  else if (figure.foes > 1) {
    const foes = gatherFoes(figure, touching);
    for (let index = 0; index < foes.length; index++) meet(figure, foes[index], -ONE_FOE);
  }
  figure.bits &= ONE_FOE - 1;
  figure.partners = 0;
}

// @inline
export function enterContact(figure: Figure, charging: bool): void {
  const foes = gatherFoes(figure, touching);
  for (let index = 0, end = foes.length; index < end; index++) {
    meet(figure, foes[index], ONE_FOE);
    meet(foes[index], figure, ONE_FOE);
    if (charging && has(Trait.Reactions)) provoke(After.Charge, 0, foes[index], figure, figure);
  }
}

function owe(actor: Actor, reaction: i32, cause: Figure): void {
  actor.owed |= 1 << reaction;
  actor.cause = cause;
  debts.any = true;
}

/** Marks the reactions that something has set off in `subject` or its fellows. `tagged` is whose tags they ask about. */
export function provoke(after: After, event: i32, subject: Figure, cause: Figure, tagged: Figure): void {
  const side = subject.side;
  for (let index = 0; index < game.reactions.length; index++) {
    const reaction = game.reactions[index];
    if (reaction.after !== after || reaction.event !== event || !(tagged.profile.provokes & (1 << index))) continue;
    if (reaction.by === By.Figure) owe(subject.actor, index, cause);
    else if (reaction.by === By.Group) owe(subject.group.actor, index, cause);
    else if (reaction.by === By.Side) owe(side.actor, index, cause);
    else for (let group = 0; group < side.groups.length; group++) owe(side.groups[group].actor, index, cause);
  }
}

// @inline
export function lift(figure: Figure): void {
  figure.side.xs[figure.slot] = FAR;
  figure.side.ys[figure.slot] = FAR;
}

export function remove(figure: Figure, fate: Fate, cause: Figure): void {
  if (!figure.living) return;
  leaveContact(figure);
  lift(figure);
  figure.fate = fate;
  figure.side.living--;
  figure.group.living--;
  if (fate === Fate.Dead && has(Trait.Reactions)) provoke(After.Casualty, 0, figure, cause, figure);
  if (clock.logging) log(Logged.Remove, figure.id, cause.id, fate, 0, 0, 0);
}

/** Closes the gaps that the fallen left, keeping the rest in order. */
export function closeRanks(side: Side): void {
  const figures = side.figures;
  const before = figures.length;
  let kept = 0;
  for (let slot = 0; slot < before; slot++) {
    const figure = figures[slot];
    figures[kept] = figure;
    figure.slot = kept;
    side.xs[kept] = figure.x;
    side.ys[kept] = figure.y;
    kept += <i32>figure.living;
  }
  figures.length = kept;
  side.xs.setLanes(kept, f32x4.splat(FAR));
  side.ys.setLanes(kept, f32x4.splat(FAR));
}

export function setTracker(figure: Figure, index: i32, value: i32): void {
  const clamped = max(0, min(game.forEver, value));
  if (clamped === figure.trackers[index]) return;
  figure.trackers[index] = <i16>clamped;
  figure.barred = 0;
  for (let other = 0; other < game.trackers; other++) {
    if (figure.trackers[other] > 0) figure.barred |= game.trackerBars[other];
  }
  clock.stirred = true;
  if (clock.logging) log(Logged.Track, figure.id, index, clamped, 0, 0, 0);
}

export function tickTrackers(figure: Figure): void {
  for (let index = 0; index < game.trackers; index++) {
    const value = <i32>figure.trackers[index];
    const lasting = value === game.forEver && (game.statuses & (1 << index)) !== 0;
    if (!lasting && game.trackerSteps[index] !== 0) setTracker(figure, index, value + game.trackerSteps[index]);
  }
}

/** The activities barred by statuses that will never wear off. */
export function barredForEver(figure: Figure): u32 {
  let barred: u32 = 0;
  for (let index = 0; index < game.trackers; index++) {
    if (figure.trackers[index] === game.forEver) barred |= game.trackerBars[index];
  }
  return barred;
}
