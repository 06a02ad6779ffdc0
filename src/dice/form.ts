/** Tells whether two rules must give the same, though they come from different versions of a game. */
import { getOrMake, numbered } from '../base/maps.ts';
import type { Rule } from './program.ts';

/** Where a rule was written and how, and what the checker worked out from the rest of it. `does` stands for `compute`. */
const IMMATERIAL = new Set(['span', 'written', 'settledBy', 'compute', 'live', 'liveInside', 'reveals']);

/** JSON would write `never` as null, and a map as nothing. */
function written(value: unknown): unknown {
  if (typeof value === 'function') throw new Error('A rule has a function that nothing stands for.');
  if (typeof value === 'number' && !Number.isFinite(value)) return { number: String(value) };
  return value instanceof Map || value instanceof Set ? [...value] : value;
}

export const textOfData = (data: unknown): string => JSON.stringify(data, (_, value) => written(value));

export class Forms {
  private readonly numbers = new Map<string, number>();
  private readonly known = new WeakMap<Rule, number>();

  /** Two rules have the same number only if they, and all that they call, do the same. */
  numberOf(rule: Rule): number {
    return getOrMake(this.known, rule, () => {
      const text = JSON.stringify(rule, (key, value) => {
        if (IMMATERIAL.has(key)) return undefined;
        return key === 'rule' ? this.numberOf(value) : written(value);
      });
      return numbered(this.numbers, text);
    });
  }
}
