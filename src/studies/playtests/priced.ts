/** `price` as the fronts offer it: it may also be given a log of real games, to blend with what the simulation finds. */
import { nameKey } from '../../base/names.ts';
import { quote, refuse } from '../../base/problems.ts';
import { section } from '../../ruleset/read/validate.ts';
import { readField } from '../field/field.ts';
import { NO_FILES } from '../opener.ts';
import { readMixedPlay, sourcesOf, textOption } from '../options.ts';
import { censusOf } from '../price/items.ts';
import { price as simulated } from '../price/price.ts';
import type { PriceResult } from '../price/result.ts';
import { defineStudy } from '../study.ts';
import { forcesOption, planLog } from './plan.ts';
import type { Blend } from './result.ts';

export type BlendedPrices = PriceResult & { playtests?: Blend };

const FEWEST_TRIALS = 20;

const schema = section({
  ...simulated.schema.shape,
  playtests: textOption('a log of real games, to blend with the simulation by their weight of evidence', 'SHEET'),
  forces: forcesOption,
});

export const price = defineStudy<typeof schema, BlendedPrices>({
  ...simulated,
  examples: [...simulated.examples, 'price javukchari --playtests playtests.csv'],
  schema,
  prepare(ruleset, { playtests, forces, ...options }, locate, opener = NO_FILES) {
    if (playtests === undefined) {
      if (forces) refuse('These name the forces of a log. Give that too, with `playtests`.', locate('forces', 0));
      return simulated.prepare(ruleset, options, locate);
    }
    const { formula, stats, fit, against, checks = 'none' } = options;
    const clash = Object.entries({
      formula,
      stats,
      fit,
      against: against === 'meta',
      checks: nameKey(checks) !== 'none',
    }).find(([, given]) => given);
    if (clash)
      refuse(
        `A log is blended only into a plain list of prices. Remove ${quote(clash[0])}, or run it apart.`,
        locate('playtests'),
      );
    const asked = readMixedPlay(ruleset, options, locate, 1, ruleset.scenarioMix);
    const named = sourcesOf({ options: { forces }, locate }, 'forces');
    const { log, play, usualTrials } = planLog(asked, locate('playtests'), named, opener);
    const trials = Math.min(
      usualTrials,
      Math.max(FEWEST_TRIALS, Math.ceil((options.trials ?? Infinity) / log.games.length)),
    );
    const pricing = simulated.prepare(ruleset, { ...options, checks }, locate);
    return async (engine) => {
      const [{ examine }, { blend }] = await Promise.all([import('./run.ts'), import('./blend.ts')]);
      const [result, warnings] = [await pricing(engine), [...log.warnings]];
      const examined = await examine(engine, play, log.games, trials, warnings);
      const census = censusOf(ruleset, asked.scenario, readField(ruleset, options, locate));
      const isFixed = (key: string): boolean =>
        result.pins.some(({ name }) => nameKey(name) === key) || (!options.flat && census.expressions.has(key));
      return {
        ...blend(result, census, examined, log.name, isFixed),
        trials: result.trials + examined.forecasts.trials,
        warnings: [...result.warnings, ...warnings],
      };
    };
  },
});
