/** How much good a roll is expected to do, in figures. It is what makes one attack "more promising" than another. */
import { memoized } from '../../base/maps.ts';
import type { Effect } from '../../dice/effects.ts';
import type { Outcome } from '../../dice/exact/evaluate.ts';
import { type Ask, question, type Rule } from '../../dice/program.ts';
import type { Area, Role, Who } from '../../dice/syntax.ts';
import { contentsOf, fallsOn } from '../../dice/walk.ts';
import type { Check } from '../model.ts';
import type { Situation } from './situation.ts';

/** What an effect that removes nobody counts for, as a share of a figure. */
const WORTH = { status: 0.3, counter: 0.1, push: 0.05 };

export interface Prospect {
  /** The harm done to the target or, for aid, the good. Area effects are left to the caller, who knows the board. */
  gain: number;
  /** The harm done to the roller. */
  risk: number;
  /** The part of `gain` that removes figures. */
  harm: number;
}

function harmOf(effect: Effect, role: Role, wounds: number): number {
  if (!('who' in effect) || effect.who.role !== role) return 0;
  if (effect.kind === 'kill') return effect.amount;
  if (effect.kind === 'wound') return effect.amount / wounds;
  return effect.kind === 'rout' ? 1 : effect.kind === 'push' ? WORTH.push : 0;
}

const statusSetBy = memoized(({ who, name }: Effect & { who: Who; name: string }) =>
  question({ kind: 'status', owner: who.role, name }),
);

/** A status counts only if it changes something. */
function changeOf(effect: Effect, role: Role, ask: Ask): number {
  if (!('who' in effect) || effect.who.role !== role || !('name' in effect)) return 0;
  if (effect.kind !== 'status') return WORTH.counter;
  const has = ask(statusSetBy(effect)) === 1;
  return has === effect.amount > 0 ? 0 : WORTH.status;
}

/** Whatever aid changes is taken to be welcome, except harm. */
function goodOf(effect: Effect, role: Role, wounds: number, ask: Ask): number {
  const harm = harmOf(effect, role, wounds) + changeOf(effect, role, ask);
  return effect.kind === 'wound' || effect.kind === 'kill' || effect.kind === 'rout' ? -harm : harm;
}

/** Aid that never mentions a target is for the figure that gives it. */
function beneficiaryOf(rule: Rule): Role {
  return contentsOf(rule).deeds.some((deed) => deed.kind === 'each' || fallsOn('target', deed)) ? 'target' : 'self';
}

/** Whether the rule that an area effect runs is meant to help those it falls on. */
export const areaHelps = ({ picks }: Area, parentHelps: boolean): boolean =>
  picks === 'figure' ? parentHelps : picks === 'friend';

export function prospectOfOutcomes(
  rule: Rule,
  outcomes: Outcome[],
  helps: boolean,
  situation: Situation,
  ask: Ask,
): Prospect {
  const prospect = { gain: 0, risk: 0, harm: 0 };
  const role = helps ? beneficiaryOf(rule) : 'target';
  const { wounds } = situation[role];
  for (const { effects, p } of outcomes) {
    for (const effect of effects) {
      const gain = helps
        ? goodOf(effect, role, wounds, ask)
        : harmOf(effect, role, wounds) + changeOf(effect, role, ask);
      prospect.gain += p * gain;
      if (!helps && effect.kind !== 'push') prospect.harm += p * harmOf(effect, role, wounds);
      if (role !== 'self') prospect.risk += p * harmOf(effect, 'self', situation.self.wounds);
    }
  }
  return prospect;
}

/** How far a check got: see `Check`. */
export function resultOfCheck({ events }: Check, { value, effects }: Outcome): number {
  if (events.length === 0) return value as number;
  const missed = events.findIndex(
    (event) => !effects.some((effect) => effect.kind === 'note' && effect.name === event),
  );
  return missed < 0 ? events.length : missed;
}
