/** Rolls on a table, and carries out what comes up. */
import type { Action, Area, Effect, Row } from '../layout/actions';
import { After, Deed, Drift, Extent, Fate, Logged, Role, Shape, Trait } from '../layout/codes';
import { log } from '../layout/host';
import { nowhere, pairOf } from '../layout/lanes';
import { type List, scratch, sure } from '../layout/memory';
import { has } from '../layout/traits';
import { gatherArea } from '../space/areas';
import { gapBetween } from '../space/search';
import type { View } from '../space/sight';
import { clock } from '../state/clock';
import { random, randomFraction } from '../state/dice';
import type { Figure } from '../state/figures';
import { gatherFellows } from '../state/parties';
import { drawAfresh, outcomeOf, rowFor } from '../tables/rows';
import { query } from '../tables/sensors';
import { creditWound, endEffect, noteRoll, startEffect } from './credit';
import { push, remove, setTracker } from './figures';
import { forgetPushes, notePush } from './formations';
import { weaken, weighMiss, weighRoll } from './luck';
import { dropVerdict, joinAttack, verdicts } from './once';
import { provoke } from './triggers';

/** A simultaneous blow that has been rolled, and waits for the others. */
@unmanaged
class Blow {
  effects: Effect;
  self: Figure;
  target: Figure;
  ours: List<Figure> | null;
  theirs: List<Figure> | null;
  struck: i32;
  spared: u32;
  next: Blow | null;
}

enum Part {
  All,
  /** A figure's own counters are spent as it rolls, so that one charge can't pay for two simultaneous blows. */
  Costs,
  Rest,
}

let deferring = false;
/** The subjects of the effects that the present roll is not to have. */
let spared: u32 = 0;
let firstBlow: Blow | null = null;
let lastBlow: Blow | null = null;

function wound(figure: Figure, amount: i32, cause: Figure): void {
  const before = figure.wounds;
  figure.wounds = max(0, min(figure.profile.wounds, before - amount));
  if (clock.tallying) creditWound(figure, before, cause);
  if (clock.weighsLuck) weaken(figure, before - figure.wounds);
  if (has(Trait.Formations)) figure.formation.noteChange();
  if (clock.logging) log(Logged.Wound, figure.id, cause.id, amount, figure.wounds, 0, 0);
  if (figure.wounds === 0) remove(figure, Fate.Dead, cause);
}

/** Deaths and wounds work down the line. */
function harm(effect: Effect, figure: Figure, party: List<Figure> | null, cause: Figure): void {
  let left = effect.deed === Deed.Kill ? <i32>effect.amount : 1;
  const end = !party ? 1 : effect.role === Role.Self ? party.length : query.struck;
  for (let place = 0; place < end && left > 0; place++) {
    const victim = party ? party[place] : figure;
    if (!victim.living || (has(Trait.Formations) && victim.formation.isAway)) continue;
    if (effect.deed === Deed.Kill) remove(victim, Fate.Dead, cause);
    else wound(victim, <i32>effect.amount, cause);
    left--;
  }
}

/** A figure is pushed away from the nearest of those who pushed it. */
function pusherOf(effect: Effect, figure: Figure, first: Figure): Figure {
  const party = effect.role === Role.Self ? query.theirs : query.ours;
  let pusher = first;
  for (let place = 0; party && place < party.length; place++) {
    if (gapBetween(figure, party[place]) < gapBetween(figure, pusher)) pusher = party[place];
  }
  return pusher;
}

function affect(effect: Effect, figure: Figure, other: Figure): void {
  if (!figure.living) return;
  if (effect.deed === Deed.Push && has(Trait.Formations)) notePush(figure, other, effect.amount, query.inConcert);
  else if (effect.deed === Deed.Push) push(figure, pusherOf(effect, figure, other), effect.amount);
  else if (effect.deed === Deed.Rout) remove(figure, Fate.Fled, other);
  else {
    const before = effect.deed === Deed.Add ? <i32>figure.trackers[effect.index] : 0;
    setTracker(figure, effect.index, before + <i32>effect.amount);
  }
}

function randomDirection(): v128 {
  let x: f32 = 0;
  let y: f32 = 0;
  while (x * x + y * y > 1 || x * x + y * y < 0.01) {
    x = randomFraction() * 2 - 1;
    y = randomFraction() * 2 - 1;
  }
  return pairOf(x, y);
}

function strikeArea(area: Area, self: Figure, target: Figure): void {
  const strays = area.shape === Shape.Blast && area.drift === Drift.Astray;
  const caught = gatherArea(area, self, target, strays ? randomDirection() : nowhere());
  const theirs = query.theirs;
  const outer = spared;
  query.theirs = null;
  spared = 0;
  for (let index = 0; index < caught.length; index++) {
    const figure = caught[index];
    if (!figure.living) continue;
    const distance = gapBetween(self, figure);
    rollApart(area.action, rowFor(area.action, self, figure, distance), self, figure, distance, 0);
  }
  query.theirs = theirs;
  spared = outer;
}

function carryOut(effect: Effect, self: Figure, target: Figure): void {
  const own = effect.role === Role.Self;
  const figure = own ? self : target;
  const other = own ? target : self;
  const party = own ? query.ours : query.theirs;
  if (clock.tallying) startEffect(effect, self, target);
  if (effect.deed === Deed.Kill || effect.deed === Deed.Wound) harm(effect, figure, party, other);
  else if (effect.deed === Deed.Each)
    for (let times = effect.amount; times > 0; times--) strikeArea(effect.area, self, target);
  else if (effect.deed === Deed.Note) {
    if (clock.logging) log(Logged.Note, self.id, target.id, effect.index, 0, 0, 0);
    if (has(Trait.Reactions)) provoke(After.Event, effect.index, target, self, target);
  } else if (effect.extent === Extent.First && party) {
    if (effect.place < party.length) affect(effect, party[effect.place], other);
  } else if (effect.extent === Extent.First || (effect.extent === Extent.Party && !party))
    affect(effect, figure, other);
  else {
    const all = effect.extent === Extent.Party ? sure(party) : gatherFellows(figure, effect.extent === Extent.Side);
    // The rearmost first, so that each makes room for the next.
    for (let place = all.length - 1; place >= 0; place--) affect(effect, all[place], other);
  }
  endEffect();
}

function apply(effects: Effect, self: Figure, target: Figure, part: Part): void {
  for (let next: Effect | null = effects; next; next = sure(next).next) {
    const effect = sure(next);
    const cost = effect.role === Role.Self && (effect.deed === Deed.Set || effect.deed === Deed.Add);
    if (has(Trait.Parties) && (effect.waits || effect.deed >= Deed.Total || (effect.once && effect.subject & spared)))
      continue;
    if (part === Part.All || cost === (part === Part.Costs)) carryOut(effect, self, target);
    if (has(Trait.Formations) && effect.deed === Deed.Push)
      forgetPushes((effect.role === Role.Self ? self : target).side);
  }
}

/** So that later rolls of the same step pass over those whom these effects will have slain. */
function foresee(effects: Effect, target: Figure): void {
  const party = query.theirs;
  const end = party ? query.struck : 1;
  let place = 0;
  for (let next: Effect | null = effects; next; next = sure(next).next) {
    const effect = sure(next);
    const kills = effect.deed === Deed.Kill;
    if (effect.role !== Role.Target || !(kills || effect.deed === Deed.Wound)) continue;
    for (let left = kills ? <i32>effect.amount : 1; left > 0 && place < end; left--) {
      const victim = party ? party[place] : target;
      victim.due += kills ? victim.wounds : max(0, <i32>effect.amount);
      place++;
    }
  }
}

function forgetDue(blow: Blow): void {
  blow.target.due = 0;
  for (let place = 0; blow.theirs && place < blow.struck; place++) sure(blow.theirs)[place].due = 0;
}

function defer(effects: Effect, self: Figure, target: Figure): void {
  if (has(Trait.Parties)) foresee(effects, target);
  apply(effects, self, target, Part.Costs);
  const blow = changetype<Blow>(scratch(offsetof<Blow>()));
  blow.effects = effects;
  blow.self = self;
  blow.target = target;
  blow.ours = query.ours;
  blow.theirs = query.theirs;
  blow.struck = query.struck;
  blow.spared = spared;
  blow.next = null;
  if (lastBlow) sure(lastBlow).next = blow;
  else firstBlow = blow;
  lastBlow = blow;
}

// @inline
function land(effects: Effect, self: Figure, target: Figure): void {
  if (has(Trait.Timing) && deferring) defer(effects, self, target);
  else if (effects.deed !== Deed.Kill || effects.next || (has(Trait.Parties) && (query.ours || query.theirs)))
    apply(effects, self, target, Part.All);
  else {
    const own = effects.role === Role.Self;
    if (clock.tallying) startEffect(effects, self, target);
    remove(select(self, target, own), Fate.Dead, select(target, self, own));
    endEffect();
  }
}

function landOnce(effects: Effect, self: Figure, target: Figure): void {
  spared = joinAttack(effects, self, target);
  land(effects, self, target);
  spared = 0;
}

/** Once a group's attack is over, the last of each of its tests stands. */
export function landTests(): void {
  for (; verdicts; dropVerdict()) {
    const verdict = sure(verdicts);
    const group = verdict.target.group;
    if (group.struckBy === verdict.self.group) group.spared |= verdict.tests;
    query.ours = verdict.ours.length > 0 ? verdict.ours : null;
    query.theirs = verdict.theirs.length > 0 ? verdict.theirs : null;
    for (let next: Effect | null = verdict.effects; next; next = sure(next).next) {
      const effect = sure(next);
      if (!effect.waits || !(effect.subject & verdict.tests)) continue;
      const own = effect.role === Role.Self;
      const figure = own ? verdict.self : verdict.target;
      // A formation gives ground though the figure that was pushed has since fallen.
      if (has(Trait.Formations) && effect.deed === Deed.Push && figure.formation.living > 0)
        affect(effect, figure.formation.lead, own ? verdict.target : verdict.self);
      carryOut(effect, verdict.self, verdict.target);
    }
    query.ours = null;
    query.theirs = null;
  }
}

/** A fresh roll's `outcome` is the complement of its own table's id. */
function logRoll(action: Action, row: Row, outcome: i32, self: Figure, target: Figure, distance: f32): void {
  log(Logged.Roll, self.id, target.id, action.id, row.table.id, outcome, distance);
  const party = query.ours;
  for (let place = 0; party && place < party.length; place++) {
    if (party[place] !== self) log(Logged.Join, party[place].id, self.id, 0, 0, 0, 0);
  }
}

// @inline
function rollWith(die: i32, action: Action, row: Row, self: Figure, target: Figure, distance: f32, view: View): f32 {
  const sampled = row.table.sampled;
  const table = sampled ? drawAfresh(action, self, target, distance, view, die) : row.table;
  const outcome = outcomeOf(table, die);
  if (clock.logging) logRoll(action, row, sampled ? ~table.id : outcome, self, target, distance);
  const effects = table.effects[outcome];
  if (clock.weighsLuck) weighRoll(action, row.table, effects, self, target);
  if (clock.tallying) noteRoll(action, self);
  if (effects && has(Trait.Parties) && action.givesOnce) landOnce(effects, self, target);
  else if (effects) land(effects, self, target);
  return table.values[outcome];
}

/** Most attacks do nothing, and then the table isn't read. */
// @inline
export function roll(action: Action, row: Row, self: Figure, target: Figure, distance: f32, view: View): void {
  const die = random();
  clock.stirred |= row.hasEffects;
  if (<i32>(die >= row.idle) | <i32>clock.logging) rollWith(die, action, row, self, target, distance, view);
  else if (clock.weighsLuck) weighMiss(action, row.table, self, target);
}

/** Gives the value that comes up. */
export function rollApart(action: Action, row: Row, self: Figure, target: Figure, distance: f32, view: View): f32 {
  clock.stirred |= row.hasEffects;
  return rollWith(random(), action, row, self, target, distance, view);
}

/** From now until `landBlows`, every roll is made against the board as it stands. */
export function deferBlows(): void {
  deferring = true;
  firstBlow = null;
  lastBlow = null;
}

export function landBlows(): void {
  deferring = false;
  for (let next = firstBlow; has(Trait.Parties) && next; next = sure(next).next) forgetDue(sure(next));
  for (let next = firstBlow; next; next = sure(next).next) {
    const blow = sure(next);
    query.ours = blow.ours;
    query.theirs = blow.theirs;
    query.struck = blow.struck;
    spared = blow.spared;
    apply(blow.effects, blow.self, blow.target, Part.Rest);
  }
  query.ours = null;
  query.theirs = null;
  spared = 0;
}
