/** How much good a roll is expected to do, in figures. It is what makes one attack "more promising" than another. */
import { getOrMake } from '../../base/maps.ts';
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

type OnFigures = Extract<Effect, { who: Who }>;

function harmOf(effect: OnFigures, wounds: number): number {
  if (effect.kind === 'kill') return effect.amount;
  if (effect.kind === 'wound') return effect.amount / wounds;
  return effect.kind === 'rout' ? 1 : 0;
}

/** For an effect that removes nobody. A status counts only if it changes something. */
function changeOf(effect: OnFigures, has: (status: string) => boolean): number {
  if (effect.kind === 'status') return has(effect.name) === effect.amount > 0 ? 0 : WORTH.status;
  return effect.kind === 'push' ? WORTH.push : effect.kind === 'set' || effect.kind === 'add' ? WORTH.counter : 0;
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
  const statuses = new Map<string, boolean>();
  const askStatus = (name: string): boolean => ask(question({ kind: 'status', owner: role, name })) === 1;
  const has = (name: string): boolean => statuses.get(name) ?? getOrMake(statuses, name, askStatus);
  for (const { effects, p } of outcomes) {
    for (const effect of effects) {
      if (effect.kind === 'note' || effect.kind === 'each') continue;
      if (effect.who.role === role) {
        const harm = harmOf(effect, wounds);
        // Whatever aid changes is taken to be welcome, except harm.
        prospect.gain += p * ((helps ? -harm : harm) + changeOf(effect, has));
        if (!helps) prospect.harm += p * harm;
      } else if (role === 'target')
        prospect.risk += p * (effect.kind === 'push' ? WORTH.push : harmOf(effect, situation.self.wounds));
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
