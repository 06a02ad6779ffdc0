/** What a number of rolls have done between them, besides the kills and wounds that the lines themselves show. */

import { byText } from '../../base/names.ts';
import type { AreaEffect, Effect } from '../../dice/effects.ts';

export type TotalledEffect = Exclude<Effect, AreaEffect>;

export interface EffectTotals {
  key: string;
  /** By subject. The amount of a rout is the number who fled. */
  effects: ReadonlyMap<string, TotalledEffect>;
}

export const NO_TOTALS: EffectTotals = { key: '', effects: new Map() };

const ADDS_UP = new Set<Effect['kind']>(['add', 'push', 'rout']);

export function addToTotals({ effects }: EffectTotals, effect: TotalledEffect): EffectTotals {
  const whom = 'who' in effect ? `${effect.who.role} ${effect.who.extent}` : '';
  const subject = `${effect.kind} ${whom} ${'name' in effect ? effect.name : ''}`;
  const earlier = effects.get(subject);
  const adds = ADDS_UP.has(effect.kind) && earlier && 'amount' in earlier && 'amount' in effect;
  const told = new Map(effects).set(subject, adds ? { ...effect, amount: earlier.amount + effect.amount } : effect);
  const sorted = [...told].sort(([one], [other]) => byText(one, other));
  const key = sorted.map(([each, deed]) => `${each} ${'amount' in deed ? deed.amount : ''}`).join(';');
  return { key, effects: new Map(sorted) };
}
