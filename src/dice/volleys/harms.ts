/** The states that a volley passes through: what it has done so far. */

import { type Ledger, record } from '../effects.ts';
import { Memo } from '../exact/memo.ts';
import type { Ask } from '../program.ts';
import { type EffectLine, NO_PLAN, type Plan, type Planned } from './plans.ts';

const EFFECT_STEPS = 40;

export interface Harm extends Pick<Ledger, 'key' | 'effects'> {
  ledger: Ledger;
  /** The steps that one more effect is charged. */
  steps: number;
  /** Where each list of effects leads from here, and one turn of each loop. */
  after: Map<Plan, Memo<Harm>>;
  turns: Map<Plan, Memo<Turn>> | undefined;
  /** While chances are being added up: its place in the result, or −1. */
  place: number;
}

/** Some harms and their chances. One may be listed more than once. */
export interface Spread {
  harms: Harm[];
  chances: number[];
}

export interface Turn extends Spread {
  /** Without those of its `looks`, which a landing pays for only once. */
  steps: number;
  looks: Planned[];
}

export const noSpread = (): Spread => ({ harms: [], chances: [] });

export function addedUp({ harms, chances }: Spread): Spread {
  const sum = noSpread();
  for (let at = 0; at < harms.length; at++) {
    const harm = harms[at];
    if (harm.place >= 0) sum.chances[harm.place] += chances[at];
    else if (chances[at] > 0) {
      harm.place = sum.harms.push(harm) - 1;
      sum.chances.push(chances[at]);
    }
  }
  for (const harm of sum.harms) harm.place = -1;
  return sum;
}

/** Equal harms are one object, for all the rows of a ruleset. */
export class Harms {
  /** How many steps between them are known. */
  size = 0;
  private readonly byKey = new Map<string, Harm>();

  of(ledger: Ledger): Harm {
    const { key, effects } = ledger;
    let harm = this.byKey.get(key);
    if (!harm) {
      const steps = EFFECT_STEPS * (1 + effects.length);
      harm = { ledger, key, effects, steps, after: new Map(), turns: undefined, place: -1 };
      this.byKey.set(key, harm);
    }
    return harm;
  }

  /** For a plan that `isCertain`. */
  after(harm: Harm, plan: Plan, ask: Ask): Harm {
    if (plan === NO_PLAN) return harm;
    return (harm.after.get(plan) ?? this.newStep(harm, plan)).get(ask);
  }

  private newStep(harm: Harm, plan: Plan): Memo<Harm> {
    const step = new Memo((ask) => {
      this.size++;
      if (plan.kind === 'series') return this.after(this.after(harm, plan.parts[0], ask), plan.parts[1], ask);
      const { deed, span } = plan.line as EffectLine;
      return this.of(record(harm.ledger, deed, plan.operands, ask, span));
    });
    harm.after.set(plan, step);
    return step;
  }
}
