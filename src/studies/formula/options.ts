/** The options of `price` that ask for a formula, and how they follow on from its flat prices. */

import * as z from 'zod';
import { nameKey } from '../../base/names.ts';
import { refuse } from '../../base/problems.ts';
import { tidy } from '../../dice/operators.ts';
import type { Engine } from '../../engine/batches.ts';
import { type FieldOptions, middleOf } from '../field/field.ts';
import { hasBodies } from '../field/units.ts';
import { meta } from '../meta/meta.ts';
import { type Locate, optionOf, type PlayOptions, switchOption } from '../options.ts';
import type { Condition, Evidence } from '../price/fitter.ts';
import type { Census } from '../price/items.ts';
import { type PriceResult, ROUGH_PRICES } from '../price/result.ts';
import type { ListSearch } from './harden.ts';

/** The usual effort, in battles times the figures in each. */
const USUAL = { work: 9_000_000, trialsAtUnitPrecision: 40 };
/** A battle between bodies takes many times as long as one between as many loose figures. */
const MOST_TRIALS = { loose: 200_000, bodies: 64_000 };
/** Where a formula is what is wanted, flat prices are only to set beside it, and get this share of the trials. */
const FLAT_SHARE = 0.12;
const SEARCH = { perTrial: 1 / 250, fewestTrials: 10 };
/** Keeps the searches' dice apart from those of a `meta` with the same seed, which may be run to check the formula. */
const SEARCH_SEEDS = 1_000_003;

export const formulaShape = {
  formula: switchOption('find a points formula, which also costs units that are not in the roster'),
  length: optionOf(
    z.enum(['short', 'accurate']),
    'which formula to suggest, if the short and the accurate one differ (default: short, unless it is shown to play worse)',
    'WHICH',
  ),
};

type Options = z.output<z.ZodObject<typeof formulaShape>> &
  FieldOptions &
  PlayOptions & { stats?: boolean; step?: number; against?: string; checks?: string; flat?: boolean };

export interface FormulaPlan {
  /** For the flat prices, if they are to have less than their usual. */
  flatTrials?: number;
  addTo(flat: PriceResult, roster: Evidence[], engine: Engine): Promise<PriceResult>;
}

/** Nothing, if the options want no formula. */
export function planFormula(
  main: Condition,
  { figure, figures }: Census,
  options: Options,
  locate: Locate,
): FormulaPlan | undefined {
  const { formula: asked = false, stats, length, precision, field, list, scenario, tactics } = options;
  if (!asked && !stats)
    return options.length && refuse('This chooses between formulas. Ask for a `formula` too.', locate('length'));
  if (asked && options.flat) refuse('Ask for `flat` prices or a `formula`, not both.', locate('flat'));
  if (asked && options.checks !== undefined && nameKey(options.checks) !== 'none')
    refuse('Checks are of flat prices. Write the formula to a file, and `price` that.', locate('checks'));
  const most = hasBodies(main.play.ruleset) ? MOST_TRIALS.bodies : MOST_TRIALS.loose;
  const trials =
    options.trials ??
    (precision ? USUAL.trialsAtUnitPrecision / precision ** 2 : Math.min(most, USUAL.work / (2 * figures)));
  return {
    flatTrials: asked ? Math.ceil(FLAT_SHARE * trials) : undefined,
    async addTo(flat, roster, engine) {
      const search: ListSearch = ({ play, field: scaled }, dice) => {
        const effort = Math.ceil(Math.max(trials * SEARCH.perTrial, SEARCH.fewestTrials));
        const [seed, budget] = [(play.seed + dice * SEARCH_SEEDS) % 2 ** 32, tidy(middleOf(scaled))];
        return meta.prepare(
          play.ruleset,
          { field, list, scenario, tactics, seed, budget, trials: effort },
          locate,
        )(engine);
      };
      const carried = new Set([...main.play.ruleset.units.values()].flatMap(({ carries }) => carries));
      const warnings = flat.warnings.filter((warning) => !asked || warning !== ROUGH_PRICES);
      const brief = {
        ...{ main, roster, asked, length, trials, step: options.step },
        prices: flat.prices.map(({ name }) => name),
        pins: flat.pins,
        pinnedScale: flat.figure / figure,
        search: asked && options.against === 'meta' ? search : undefined,
      };
      const found = await (await import('./findings.ts')).findFormula(engine, brief, warnings);
      return {
        ...flat,
        warnings,
        trials: flat.trials + found.trials,
        unpriced: flat.unpriced.filter(({ name }) => !asked || !carried.has(nameKey(name))),
        formula: found.formula,
        stats: stats ? found.steps() : undefined,
      };
    },
  };
}
