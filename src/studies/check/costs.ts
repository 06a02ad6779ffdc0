/** What a points formula is taken to price, and the parts of it that price nothing. */

import { listNames, namesOf } from '../../base/names.ts';
import { type Problem, problem } from '../../base/problems.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import type { Spot } from '../../ruleset/read/spot.ts';

export function costsTaken({ costs, units, gear }: Ruleset): string[] {
  const carried = new Set([...units.values()].flatMap(({ carries }) => carries));
  const parts = [...units.values(), ...[...gear.values()].filter(({ isFormation }) => !isFormation)];
  const assumed = parts.filter(({ formula, key }) => formula === 'assumed' && !carried.has(key));
  const byHand = parts.filter(({ formula }) => !formula);
  if (!costs || byHand.length === parts.length) return [];
  return [
    ...(assumed.length > 0 ? [`With no cost given, the formula prices ${listNames(namesOf(assumed))}.`] : []),
    ...(byHand.length > 0 ? [`The formula adds nothing to the cost given for ${listNames(namesOf(byHand))}.`] : []),
  ];
}

export function findIdleCosts({ costs, units, gear }: Ruleset, root: Spot): Problem[] {
  const [spot, parts] = [root.in('costs'), [...units.values(), ...gear.values()]];
  if (!costs) return [];
  if (!parts.some(({ formula }) => formula))
    return [problem('Everything has a cost of its own, so this prices nothing. Write `cost: formula`.', spot.keySpan)];
  return costs.weapon && parts.every(({ weapons }) => weapons.length === 0)
    ? [problem('No unit or gear has a `weapon`, so this is never paid. Add it to `figure`.', spot.in('weapon').keySpan)]
    : [];
}
