/** The game's points formula, and which units and gear it prices. */

import { nameKey } from '../../base/names.ts';
import type { Costs, Measured, Part, Stat } from '../model.ts';
import type { Formulas } from '../read/formulas.ts';
import type { RuleFile } from '../read/schema.ts';
import type { Spot } from '../read/spot.ts';
import { RANGE } from '../stat-names.ts';

interface Game {
  file: RuleFile;
  formulas: Formulas;
}

const FORMULA = 'formula';

interface Stats {
  stats: Map<string, Stat>;
  weaponStats: Map<string, Stat>;
}

const SPAN = /^\s*(-?\d*\.?\d+)\s+to\s+(-?\d*\.?\d+)\s*$/;

function readMeasured(
  spot: Spot,
  spans: Record<string, string> | undefined,
  game: Stats,
  ofWeapon: boolean,
): Measured[] {
  const known = ofWeapon ? new Map([...game.weaponStats, ['range', RANGE]]) : game.stats;
  return spot.each(spans).flatMap(([name, text, at]) => {
    const stat = at.find(name, known, ofWeapon ? 'weapon stat' : 'stat');
    const [least, most] = [1, 2].map((end) => Number(SPAN.exec(text)?.[end]));
    if (!(least <= most)) return at.complain('Write the least and the most, as in `3 to 10`.') ?? [];
    return stat ? { key: nameKey(name), name: stat.name, ofWeapon, least, most } : [];
  });
}

export function readCosts(spot: Spot, game: Game & Stats): Costs | undefined {
  const [{ costs }, { formulas }] = [game.file, game];
  if (!costs) return undefined;
  if (costs.figure === undefined)
    spot.complain('Say what a figure costs, as in `figure: 3 + self.armour`, or write `figure: 0`.', spot.keySpan);
  const [figure, weapon, group] = (['figure', 'weapon', 'group'] as const).map((key) =>
    formulas.ofCosts(spot.in(key), key),
  );
  const measured = (['stats', 'weapon_stats'] as const).flatMap((key) =>
    readMeasured(spot.in('measured').in(key), costs.measured?.[key], game, key !== 'stats'),
  );
  return { figure, weapon, group, step: costs.step, measured };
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
