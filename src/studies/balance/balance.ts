/** The full balance report of any rule file: the other studies, chosen and sized for the game. */

import * as z from 'zod';
import { nameKey } from '../../base/names.ts';
import { attempt, InputError, type Problem, problemsOf, quote, refuse } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { describeIssues, section } from '../../ruleset/read/validate.ts';
import type { StudyResult } from '../catalogue.ts';
import { type Prepared, type Report, runStudies } from '../experiment/run.ts';
import { factions } from '../factions/factions.ts';
import { factionsOf } from '../factions/rosters.ts';
import { fieldShape, readField } from '../field/field.ts';
import { planAt, trialsFor, usualBudgetOf } from '../meta/plan.ts';
import type { Worth } from '../meta/proposals.ts';
import { textOfMix } from '../missions/mix.ts';
import { type Locate, locatorOf, mixShape, numberOption, readMixedPlay } from '../options.ts';
import { flatOption, pinOption, price, stepOption } from '../price/price.ts';
import { NO_STEEPNESS, ROUGH_PRICES } from '../price/result.ts';
import type { Run } from '../study.ts';
import { detailsOf } from './details.ts';
import { effortsFor, workOfBattle } from './effort.ts';
import { MOST_EFFORT } from './result.ts';
import { sampledRoster } from './roster-sample.ts';
import { summarized } from './summary.ts';

/** The most that the list search gets, as a share of what it has on its own. */
const SEARCH_SHARE = 0.2;
const FEWEST_SEARCH_TRIALS = 20;
/** Factions have their battles for each pair, up to so many pairs. More share those, down to the fewest. */
const FACTIONS = { pairs: 3, fewest: 100 };

const ONE_FIGURE = 'Every list is a single figure, so nothing shows what numbers are worth.';
const ROUGH_IN_REPORT = 'Some of the prices are rough. More `effort` would firm them up.';

export const balanceSchema = section({
  effort: numberOption(
    z.number().min(0.01).max(MOST_EFFORT),
    'play this many times the usual battles: 4 takes four times as long, and halves the intervals (default: 1)',
  ),
  step: stepOption,
  pin: pinOption,
  flat: flatOption,
  ...fieldShape,
  ...mixShape,
});

/** A study that this game can't have is left out, with a warning. */
export function prepareBalance(whole: Ruleset, options: z.output<typeof balanceSchema>, locate: Locate): Run<Report> {
  const { effort: times = 1, ...pricing } = options;
  const { step: _, pin: __, flat: ___, field, list, ...play } = pricing;
  const asked = play.precision === undefined ? play.trials : trialsFor(play.precision);
  if (asked !== undefined && options.effort !== undefined)
    refuse('Give only one of `effort`, `trials` and `precision`.', locate('effort'));
  const usually = (trials: number) => (asked === undefined ? { trials: Math.ceil(trials) } : {});
  const pinned = (options.pin ?? []).map((pin) => nameKey(pin.replace(/=[^=]*$|"/g, '')));
  const [ruleset, warnings] = sampledRoster(whole, pinned);
  const played = readMixedPlay(ruleset, play, locate, 1, ruleset.scenarioMix);
  const [first] = played.mix;
  // Studies that would play the first scenario by default are told of the mix.
  const mix = { scenario: [textOfMix(played.mix)] };
  // Pricing has tighter limits on its effort than the other studies have.
  const { data, error } = price.schema.safeParse(pricing);
  if (error) throw new InputError(describeIssues(error, ([key]) => quote(String(key))).map((message) => ({ message })));
  const population = readField(ruleset, options, locate);
  const efforts = effortsFor(workOfBattle(played, population), times);
  const checks = asked !== undefined || efforts.checksTactics ? undefined : 'fields,scenarios';
  const runPrice = price.prepare(ruleset, { ...data, checks }, locate, undefined, (usual) =>
    asked === undefined ? Math.min(times * usual, efforts.price) : usual,
  );
  let fitted: Promise<Worth | undefined> | undefined;
  const keepingPrices = (engine: Engine): Promise<StudyResult> => {
    const result = runPrice(engine);
    fitted = result.then(
      ({ prices }) => new Map(prices.map(({ name, fair }) => [nameKey(name), fair.value])),
      () => undefined,
    );
    return result;
  };
  const prepared: Prepared[] = [{ run: keepingPrices }];
  const include = (name: string, prepare: () => Prepared['run']): void => {
    const problems: Problem[] = [];
    const run = attempt(problems, prepare);
    if (run) prepared.push({ run });
    else warnings.push(`The report has no ${name}. ${problems[0].message}`);
  };
  for (const { study, options: given, trials, warnings: omissions = [] } of detailsOf(
    played,
    population,
    efforts,
    asked === undefined,
    warnings,
  )) {
    const own: typeof given = { ...('a' in given ? { scenario: [first.scenario.name] } : mix), ...given };
    const fields = 'field' in study.schema.shape ? { field, list } : {};
    const within: Locate = (option, index) => (own[option] === undefined ? locate : locatorOf(own))(option, index);
    include('unit' in own ? `${study.name} for ${quote(String(own.unit))}` : study.name, () => {
      const run = study.prepare(ruleset, { ...play, ...fields, ...usually(trials), ...own }, within);
      return async (engine) => {
        const result = await run(engine);
        return { ...result, warnings: [...omissions, ...result.warnings] };
      };
    });
  }
  const { length } = factionsOf(ruleset);
  if (length > 1) {
    const trials = efforts.factions * Math.min(1, FACTIONS.pairs / ((length * (length - 1)) / 2));
    const own = { ...play, ...usually(Math.max(FACTIONS.fewest, trials)), field, list, ordinary: true };
    include('factions', () => factions.prepare(ruleset, own, locate));
  }
  include('meta', () => {
    // A search plays many times its trials, so `trials` and `precision` can make it shorter but not longer.
    const trials = Math.min(asked ?? Infinity, Math.max(FEWEST_SEARCH_TRIALS, efforts.search));
    const search = { ...play, field, list, budget: usualBudgetOf(population), trials, precision: undefined };
    const plan = planAt(ruleset, search, locate, { share: times * SEARCH_SHARE });
    return async (engine) => (await import('../meta/run.ts')).runMeta(engine, plan, await fitted);
  });
  const title = { name: `${ruleset.name}: balance report` };
  const runAll = async (engine: Engine): Promise<Report> => {
    try {
      return await runStudies(engine, 'report', ruleset, title, prepared, warnings);
    } catch (error) {
      if (problemsOf(error)[0].message !== NO_STEEPNESS) throw error;
      const why =
        !ruleset.priced && population.budget[1] < 2 ? ONE_FIGURE : NO_STEEPNESS.replace('`trials`', '`effort`');
      const said = [`The report has no prices. ${why}`, ...warnings];
      return runStudies(engine, 'report', ruleset, title, prepared.slice(1), said);
    }
  };
  return async (engine) => {
    const report = await summarized(engine, await runAll(engine), played, population, asked ?? efforts.traded);
    const said = report.warnings.map((warning) => (warning === ROUGH_PRICES ? ROUGH_IN_REPORT : warning));
    return { ...report, warnings: said, effort: asked === undefined ? times : undefined };
  };
}
