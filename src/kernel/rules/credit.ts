/** Decides who is credited in the ledger with each wound and loss. It runs only while `clock.tallying`, and changes no battle. */
import type { Action, Effect } from '../layout/actions';
import { Activity, Deed, Fate, Most, Role, Trait } from '../layout/codes';
import { type List, Numbers, single, sure } from '../layout/memory';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import { holderOf, isOn } from '../space/objectives';
import type { Figure, Side } from '../state/figures';
import { claim, keepClaims, noteDeed, noteHolder, writeOff } from '../state/ledger';
import { sideA, sideB } from '../state/sides';
import { query } from '../tables/sensors';

/** Whose doing the present effect is. */
enum Blame {
  /** No effect is being carried out, so it is whoever the referee names. */
  Cause,
  Doer,
  /** A test that nobody provoked. */
  Nerves,
  /** A misfire, or bad ground. */
  Accident,
}

@unmanaged
class Credit {
  blame: Blame;
  doer: Figure;
  /** Those who rolled with the doer, and share alike. */
  party: List<Figure> | null;
  isTesting: bool;
  provoker: Figure | null;
}

const credit = single<Credit>();
/** By a figure's id: the activity of its last roll, since a simultaneous blow lands long after that. */
const activities = Numbers.of<i32>(2 * Most.Figures);
/** The enemy that last did anything to each group, by its first figure's id, and then to each side. */
const assailants = Numbers.of<usize>(2 * Most.Figures + 2);

// @inline
function groupPlaceOf(figure: Figure): i32 {
  return figure.side.index * Most.Figures + figure.group.first;
}

// @inline
function sidePlaceOf(side: Side): i32 {
  return 2 * Most.Figures + side.index;
}

export function forgetAssailants(side: Side): void {
  assailants[sidePlaceOf(side)] = 0;
  for (let index = 0; index < side.groups.length; index++)
    assailants[side.index * Most.Figures + side.groups[index].first] = 0;
}

// @inline
function noteAssailant(victim: Figure, enemy: Figure): void {
  assailants[groupPlaceOf(victim)] = changetype<usize>(enemy);
  assailants[sidePlaceOf(victim.side)] = changetype<usize>(enemy);
}

// @inline
export function noteRoll(action: Action, self: Figure): void {
  activities[self.id] = action.activity;
}

// @inline
export function noteTest(isTesting: bool, provoker: Figure | null): void {
  credit.isTesting = isTesting;
  credit.provoker = provoker;
}

function blameOwnRoll(self: Figure, target: Figure): void {
  const provoker = credit.provoker;
  credit.party = null;
  if (credit.isTesting && provoker && provoker.side !== self.side) credit.doer = provoker;
  else if (credit.isTesting) credit.blame = Blame.Nerves;
  else if (activities[self.id] !== Activity.Melee) credit.blame = Blame.Accident;
  else {
    credit.doer = target;
    if (has(Trait.Parties) && query.ours && sure(query.ours).length > 1) credit.party = query.theirs;
  }
}

export function startEffect(effect: Effect, self: Figure, target: Figure): void {
  const own = effect.role === Role.Self;
  credit.blame = Blame.Doer;
  credit.doer = self;
  credit.party = has(Trait.Parties) ? query.ours : null;
  if (own) blameOwnRoll(self, target);
  // Wounds and losses are credited as they fall, and a figure's own counters are only what it spends.
  const deed = effect.deed;
  const heals = deed === Deed.Wound && effect.amount < 0;
  const hinders = deed === Deed.Push || deed === Deed.Status;
  if (credit.blame !== Blame.Doer || !(hinders || (!own && (heals || deed === Deed.Set || deed === Deed.Add)))) return;
  const party = credit.party;
  const subject = own ? self : target;
  if (subject.side !== credit.doer.side) noteAssailant(subject, credit.doer);
  noteDeed(credit.doer);
  for (let place = 0; party && place < party.length; place++) noteDeed(party[place]);
}

// @inline
export function endEffect(): void {
  credit.blame = Blame.Cause;
}

/** With no `Doer`, the one enemy to credit, if any. */
function culpritOf(victim: Figure, fate: Fate, cause: Figure): Figure | null {
  if (credit.blame === Blame.Cause && cause.side !== victim.side) return cause;
  if (fate === Fate.Dead && credit.blame !== Blame.Nerves) return null;
  // Riders who flee with their transport have it as their cause.
  const last = assailants[groupPlaceOf(credit.blame === Blame.Cause ? cause : victim)];
  return changetype<Figure | null>(last || fate === Fate.Dead ? last : assailants[sidePlaceOf(victim.side)]);
}

function claimWounds(victim: Figure, wounds: i32, fate: Fate, cause: Figure): void {
  const isDone = credit.blame === Blame.Doer;
  const enemy = isDone ? credit.doer : culpritOf(victim, fate, cause);
  if (!enemy || enemy.side === victim.side) return;
  const party = isDone ? credit.party : null;
  noteAssailant(victim, enemy);
  if (!party) claim(victim, enemy, wounds);
  for (let place = 0; party && place < party.length; place++) claim(victim, party[place], <f64>wounds / party.length);
}

/** `before` are the wounds that it had. */
export function creditWound(victim: Figure, before: i32, cause: Figure): void {
  const whole = victim.profile.wounds;
  if (victim.wounds < before) claimWounds(victim, before - victim.wounds, Fate.Dead, cause);
  else if (victim.wounds > before) keepClaims(victim, <f64>(whole - victim.wounds) / (whole - before));
}

/** Whoever removes a figure takes all the wounds that it had left. */
export function creditLoss(victim: Figure, cause: Figure): void {
  if (victim.wounds > 0) claimWounds(victim, victim.wounds, victim.fate, cause);
  writeOff(victim);
}

/** As a round ends. */
export function creditHolders(): void {
  for (let index = 0; index < board.objectives.length; index++) {
    const holder = holderOf(sideA, index);
    const roster = (holder === 0 ? sideA : sideB).roster;
    for (let place = 0; holder >= 0 && place < roster.length; place++) {
      const figure = roster[place];
      const holds = has(Trait.Formations) || figure.profile.holds;
      if (figure.living && holds && isOn(figure, board.objectives[index])) noteHolder(figure);
    }
  }
}
