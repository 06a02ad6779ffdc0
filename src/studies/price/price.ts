import * as z from 'zod';
import { quote, refuse } from '../../base/problems.ts';
import { profileOf } from '../../ruleset/forces/profile.ts';
import type { Ruleset, Unit } from '../../ruleset/model.ts';
import { offerOf } from '../../ruleset/play/in-play.ts';
import { section } from '../../ruleset/read/validate.ts';
import { fieldShape, readField, summaryOfField, warnOfIllegalLists } from '../field/field.ts';
import { canAppear, isTooLarge, isTooLate } from '../field/kits.ts';
import { listsOf, shapesIn } from '../field/rates.ts';
import { formulaShape, planFormula } from '../formula/options.ts';
import { type Plan, planAt, usualBudgetOf } from '../meta/plan.ts';
import { mayField } from '../missions/orders.ts';
import {
  countOption,
  listOption,
  mixShape,
  numberOption,
  optionOf,
  type Play,
  playedOnTable,
  precisionOption,
  readMixedPlay,
  sourcesOf,
  switchOption,
  textOption,
} from '../options.ts';
import { defineStudy, headerOf } from '../study.ts';
import { checksOf } from './checks.ts';
import { fitPlanOf } from './fit/plan.ts';
import type { Condition } from './fitter.ts';
import { keptOf } from './flat-offer.ts';
import { type Census, censusOf, isForSale } from './items.ts';
import { PRICE_METRICS } from './metrics.ts';
import type { PriceResult } from './result.ts';
import { movesScale, readPins } from './scale.ts';

/** The usual effort, in battles times the figures in each, so that a large game takes about as long as a small one. */
const USUAL_WORK = 2_600_000;
const MOST_USUAL_TRIALS = 208_000;
/** About the trials that a precision takes, times its square. A coarse one then has a short search and short checks. */
const TRIALS_AT_UNIT_PRECISION = 40;
const MOST_TRIALS = 2_400_000;
/** A list search's trials: this share of the fit's, and unless an effort is given, at most this share of its own usual. */
const SEARCH = { perTrial: 1 / 50, ofUsual: 0.4 };

export const stepOption = numberOption(
  z.number().positive().min(0.001),
  "round suggestions to this; where figures come in units, it is a unit's cost that is rounded (default: by the size of the costs)",
  'POINTS',
);
export const flatOption = switchOption('suggest a plain number even for a cost that is an expression');
export const pinOption = listOption('scale prices so that this keeps this cost; repeat it for more', 'NAME=COST');

function unpricedOf(
  { ruleset, scenario, mix }: Play,
  { items }: Census,
  carried: PriceResult['carried'] = [],
): PriceResult['unpriced'] {
  const units = [...offerOf(ruleset).units.values()];
  return [...units, ...[...offerOf(ruleset).gear.values()].filter(isForSale)]
    .filter(({ key, name }) => !items.places.has(key) && !carried.some((each) => each.name === name))
    .map((part) => {
      const bearer = units.find(({ carries }) => carries.includes(part.key));
      const short = mix.find((each) => isTooLate(part, each.scenario));
      let reason = bearer
        ? `it always comes with ${quote(bearer.name)}, and can't be told apart from it`
        : 'no list of the field has it';
      if ('fights' in part && !part.fights) reason = 'it does not fight';
      else if (!canAppear(part, scenario))
        reason = mix.length > 1 ? 'no scenario has terrain for it' : `${quote(scenario.name)} has no terrain for it`;
      else if (short) reason = `${quote(short.scenario.name)} ends before it could arrive`;
      else if ('fights' in part && isTooLarge(ruleset, scenario, profileOf(ruleset, part as Unit, [])))
        reason = `${quote(scenario.name)} has no room for it`;
      return { name: part.name, reason };
    });
}

export const price = defineStudy({
  name: 'price',
  summary: 'what should every unit and piece of gear cost?',
  arguments: [],
  examples: [
    'price javukchari --step 0.25 --pin man=3',
    'price javukchari --field "budget=50, missile=20%" --checks none --stats',
    'price javukchari --fit gear --checks none',
    'price javukchari --formula --out formula.yaml',
    'price yags-war --against meta --out fair-yags.yaml --out fair-yags.csv',
  ],
  schema: section({
    step: stepOption,
    pin: pinOption,
    fit: listOption(
      'tune the numbers of your own costs: an option, a table or an expression, such as options.k; repeat it for more',
      'PATH',
    ),
    flat: flatOption,
    ...formulaShape,
    stats: switchOption('also price +1 in each stat, and give a formula that costs new units'),
    checks: textOption('price again in other fields, scenarios and tactics; or none (default: all three)', 'KINDS'),
    against: optionOf(
      z.enum(['field', 'meta']),
      'meta: let the list search attack the suggestions, and price again (default: field)',
      'WHAT',
    ),
    ...fieldShape,
    ...mixShape,
    trials: countOption(
      MOST_TRIALS,
      'how many battles to fit the prices to, if that is enough for so many prices; the checks take about twice as many again',
    ),
    precision: precisionOption(0.001, "play until every 95% half-width is this share of a typical figure's cost"),
  }),
  forces: ['list'],
  playsMix: true,
  metrics: PRICE_METRICS,
  prepare(ruleset, options, locate, _, resized = (trials) => trials) {
    const field = readField(ruleset, options, locate);
    const given = readMixedPlay(ruleset, options, locate, 1, ruleset.scenarioMix);
    // A search may field anything, whatever the field has.
    const roster = options.against === 'meta' ? shapesIn(given, { lists: [] }) : [];
    const play = mayField(given, [...shapesIn(given, field), ...roster]);
    if (play.tactics[0] !== play.tactics[1])
      refuse('Prices need the same tactic on both sides. Give one.', locate('tactics'));
    const altered = field.lists.findIndex((list) => list.flat().some(({ profile }) => profile.overrides.size > 0));
    if (altered >= 0)
      refuse('A stat that a list sets has no price. Make it a unit or gear in the rules.', locate('list', altered));
    const main = { field, play };
    const checks = checksOf(ruleset, main, options.formula ? 'none' : options.checks, locate);
    if (play.postings.length > 1) listsOf(play, field).pair();
    const census = censusOf(ruleset, play.scenario, field);
    const pins = readPins(census.items, sourcesOf({ options, locate }, 'pin'));
    const flat = Boolean(options.flat || options.formula);
    const fitPlan = fitPlanOf(ruleset, options, locate);
    const kept = keptOf(census, { pins, flat }).indexOf(true);
    if (kept >= 0 && movesScale(census, pins))
      refuse(
        `This puts the costs on another scale, but that of ${quote(census.items.all[kept].name)} is an expression, which would stay on the old one. Give the pin its printed cost, or add \`--flat\` to make every cost a plain number.`,
        locate('pin', 0),
      );
    const conditionIn = (game: Ruleset): Condition => {
      const [own, mixed] = [
        readField(game, options, locate),
        readMixedPlay(game, options, locate, 1, game.scenarioMix),
      ];
      return { field: own, play: mayField(mixed, shapesIn(mixed, own)) };
    };
    const formula = planFormula(main, census, options, locate);
    const trials =
      formula?.flatTrials ??
      options.trials ??
      Math.min(
        TRIALS_AT_UNIT_PRECISION / (options.precision ?? 0) ** 2,
        resized(Math.min(MOST_USUAL_TRIALS, USUAL_WORK / (2 * census.figures))),
      );
    const { field: named, list, seed, scenario, tactics } = options;
    const search = { field: named, list, seed, scenario, tactics };
    const wanted = { ...search, trials: Math.ceil(trials * SEARCH.perTrial), budget: usualBudgetOf(field) };
    const share = (options.trials ?? options.precision) === undefined ? SEARCH.ofUsual : undefined;
    const plan =
      options.against === 'meta' && !options.formula ? planAt(ruleset, wanted, locate, { share }) : undefined;
    const planner = (game: Ruleset, budget: number): Plan =>
      planAt(game, { ...search, trials: plan?.trials, budget }, locate);
    return async (engine): Promise<PriceResult> => {
      const [{ loadTensors }, { PriceFitter, PAIR_TRIALS }, { Pricer }] = await Promise.all([
        import('../../stats/tensors.ts'),
        import('./fitter.ts'),
        import('./pricer.ts'),
      ]);
      const warnings = [...warnOfIllegalLists(ruleset, field), ...(plan?.warnings ?? [])];
      const brief = {
        main,
        checks,
        pins,
        flat,
        fitPlan,
        // A comparison has no figure for it, and a formula prices carried gear itself.
        conditionIn: engine.comparing || options.formula ? undefined : conditionIn,
        step: options.step,
        pairs: trials / PAIR_TRIALS,
        isUsual: (formula?.flatTrials ?? options.trials) === undefined,
        attackPlan: plan && { engine, plan, planner, pinned: pins.size > 0 },
      };
      const [findings, evidence] = await new Pricer(new PriceFitter(engine, ruleset, census), brief, warnings).run();
      const result: PriceResult = {
        ...headerOf('price', ruleset, warnings),
        ...playedOnTable(play, findings.trials),
        field: summaryOfField(ruleset, field),
        backend: (await loadTensors()).backend,
        ...findings,
        tooFew: findings.pairs > Math.ceil(trials / PAIR_TRIALS) ? options.trials : undefined,
        sampled: ruleset.offer && true,
        unpriced: unpricedOf(play, census, findings.carried),
      };
      return formula ? formula.addTo(result, evidence, engine) : result;
    };
  },
});
