/** The game's points formula, and which units and gear it prices. */

import { nameKey } from '../../base/names.ts';
import type { Costs, Part } from '../model.ts';
import type { Formulas } from '../read/formulas.ts';
import type { RuleFile } from '../read/schema.ts';
import type { Spot } from '../read/spot.ts';

interface Game {
  file: RuleFile;
  formulas: Formulas;
}

const FORMULA = 'formula';

export function readCosts(spot: Spot, { file: { costs }, formulas }: Game): Costs | undefined {
  if (!costs) return undefined;
  if (costs.figure === undefined)
    spot.complain('Say what a figure costs, as in `figure: 3 + self.armour`, or write `figure: 0`.', spot.keySpan);
  const [figure, weapon, group] = (['figure', 'weapon', 'group'] as const).map((key) =>
    formulas.ofCosts(spot.in(key), key),
  );
  return { figure, weapon, group, step: costs.step };
}

/** In a game with no `costs`, the word may be the name of one of its options. */
export function readOwnCost(spot: Spot, { file, formulas }: Game): Pick<Part, 'cost' | 'formula'> {
  const isOption = Object.keys(file.options ?? {}).some((name) => nameKey(name) === FORMULA);
  if (!spot.exists || spot.source.text.trim().toLowerCase() !== FORMULA || (isOption && !file.costs))
    return { cost: formulas.cost(spot) };
  if (file.costs) return { formula: 'written' };
  spot.complain(
    'The game has no formula. Add one, as in `costs: { figure: 3 + self.armour }`, or give a cost for `price --formula` to replace.',
  );
  return {};
}

/** Where there is a formula, it prices whatever has no cost of its own. */
export const withFormula = <Kind extends Part>(part: Kind, { costs }: RuleFile): Kind =>
  costs && !(part.formula ?? part.cost ?? part.groupCost) ? { ...part, formula: 'assumed' } : part;
