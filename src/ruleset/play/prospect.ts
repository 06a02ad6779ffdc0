/** How much good a roll is expected to do, in figures. It is what makes one attack "more promising" than another. */
import { getOrMake } from '../../base/maps.ts';
import type { Evaluation, Outcome } from '../../dice/exact/evaluate.ts';
import { type Ask, type Question, question, type Rule } from '../../dice/program.ts';
import type { Area, Role } from '../../dice/syntax.ts';
import { columnsOf } from '../../dice/volleys/volleys.ts';
import { contentsOf, fallsOn } from '../../dice/walk.ts';
import type { Profile } from '../forces/profile.ts';
import type { Check } from '../model.ts';
import { isMessage, isTotal } from './once.ts';
import type { Situation } from './situation.ts';

/** What an effect that removes nobody counts for, as a share of a figure. */
const WORTH = { status: 0.3, counter: 0.1, push: 0.05 };
/** The share of a counter that hits count for if they only add to an attack's total. It is enough to have them fired. */
const SLIGHT = 1e-3;

export interface Prospect {
  /** The harm done to the target or, for aid, the good. Area effects are left to the caller, who knows the board. */
  gain: number;
  /** The harm done to the roller. */
  risk: number;
  /** The part of `gain` that removes figures. */
  harm: number;
}

/** What a roll does on average to those on one side of it. */
interface Changes {
  /** Figures that are slain outright, or routed. */
  removed: number;
  wounds: number;
  pushes: number;
  counters: number;
  statuses: { name: string; isGiven: boolean; chance: number }[];
}

/** All that a prospect needs to know of a table. It is the same in every situation. */
export type Summary = Record<Role, Changes>;

const noChanges = (): Changes => ({ removed: 0, wounds: 0, pushes: 0, counters: 0, statuses: [] });

function addStatus({ statuses }: Changes, name: string, isGiven: boolean, chance: number): void {
  const known = statuses.find((each) => each.name === name && each.isGiven === isGiven);
  if (known) known.chance += chance;
  else statuses.push({ name, isGiven, chance });
}

export function summaryOf(evaluation: Evaluation): Summary {
  const { effects, chances } = columnsOf(evaluation);
  const [self, target] = [noChanges(), noChanges()];
  for (let place = 0; place < chances.length; place++) {
    const p = chances[place];
    for (const effect of effects[place]) {
      if (effect.kind === 'note' || effect.kind === 'each') continue;
      const changes = effect.who.role === 'self' ? self : target;
      if (effect.kind === 'kill') changes.removed += p * effect.amount;
      else if (effect.kind === 'wound') changes.wounds += p * effect.amount;
      else if (effect.kind === 'rout') changes.removed += p;
      else if (effect.kind === 'push') changes.pushes += p;
      else if (effect.kind === 'status') addStatus(changes, effect.name, effect.amount > 0, p);
      else if (!isMessage(effect)) changes.counters += p;
      else if (isTotal(effect) && effect.amount > 0) changes.counters += p * SLIGHT;
    }
  }
  return { self, target };
}

const harmOf = ({ removed, wounds }: Changes, profile: Profile): number => removed + wounds / profile.wounds;

const statusQuestions: Record<Role, Map<string, Question>> = { self: new Map(), target: new Map() };
const hasStatus = (ask: Ask, owner: Role, name: string): boolean =>
  ask(getOrMake(statusQuestions[owner], name, () => question({ kind: 'status', owner, name }))) === 1;

/** Aid that never mentions a target is for the figure that gives it. */
function beneficiaryOf(rule: Rule): Role {
  return contentsOf(rule).deeds.some((deed) => deed.kind === 'each' || fallsOn('target', deed)) ? 'target' : 'self';
}

/** Whether the rule that an area effect runs is meant to help those it falls on. */
export const areaHelps = ({ picks }: Area, parentHelps: boolean): boolean =>
  picks === 'figure' ? parentHelps : picks === 'friend';

export function prospectFrom(rule: Rule, summary: Summary, helps: boolean, situation: Situation, ask: Ask): Prospect {
  const role = helps ? beneficiaryOf(rule) : 'target';
  const changes = summary[role];
  const harm = harmOf(changes, situation[role]);
  // Whatever aid changes is taken to be welcome, except harm.
  let gain = (helps ? -harm : harm) + WORTH.push * changes.pushes + WORTH.counter * changes.counters;
  // A status counts only if it changes something.
  for (const { name, isGiven, chance } of changes.statuses)
    if (hasStatus(ask, role, name) !== isGiven) gain += WORTH.status * chance;
  const risk = role === 'target' ? harmOf(summary.self, situation.self) + WORTH.push * summary.self.pushes : 0;
  return { gain, risk, harm: helps ? 0 : harm };
}

/** How far a check got: see `Check`. */
export function resultOfCheck({ events }: Check, { value, effects }: Outcome): number {
  if (events.length === 0) return value as number;
  const missed = events.findIndex(
    (event) => !effects.some((effect) => effect.kind === 'note' && effect.name === event),
  );
  return missed < 0 ? events.length : missed;
}
