/** The full balance report of any rule file: the other studies, chosen and sized for the game. */

import type * as z from 'zod';
import { getOrMake, middleValue } from '../../base/maps.ts';
import { listNames, nameKey, namesOf } from '../../base/names.ts';
import { attempt, InputError, type Problem, problemsOf, quote, refuse } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import { type Force, sizeOfForce, textOfForce } from '../../ruleset/forces/force.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Ruleset, Scenario } from '../../ruleset/model.ts';
import { describeIssues, section } from '../../ruleset/read/validate.ts';
import { randomFrom } from '../../stats/random.ts';
import { Armies } from '../armies/armies.ts';
import { costOfProfile } from '../armies/budget.ts';
import { cheapestFirst } from '../armies/builder.ts';
import { fieldableUnits, MOST_PROFILES } from '../armies/profiles.ts';
import type { StudyResult } from '../catalogue.ts';
import { curve } from '../curve/curve.ts';
import { duel } from '../duel.ts';
import { type Prepared, type Report, runStudies } from '../experiment/run.ts';
import { factions } from '../factions/factions.ts';
import { factionsOf } from '../factions/rosters.ts';
import { type Field, fieldShape, readField } from '../field/field.ts';
import { Kits } from '../field/kits.ts';
import { forcesIn } from '../field/pairs.ts';
import { listsOf } from '../field/rates.ts';
import { legalKits, loadouts } from '../loadouts.ts';
import { matrix, usualTrialsOf } from '../matrix.ts';
import { planAt, trialsFor, usualBudgetOf } from '../meta/plan.ts';
import type { Worth } from '../meta/proposals.ts';
import { textOfMix } from '../missions/mix.ts';
import { type Locate, locatorOf, mixShape, type Play, readMixedPlay } from '../options.ts';
import { flatOption, pinOption, price, stepOption } from '../price/price.ts';
import { NO_STEEPNESS } from '../price/result.ts';
import { skirmish } from '../skirmish/skirmish.ts';
import type { Run, Study } from '../study.ts';
import { sampledRoster, spread } from './roster-sample.ts';
import { summarized } from './summary.ts';

/** The trials are for this many of each. More of them share the same effort. */
const USUAL = { loadouts: 4, kits: 25, matrix: 10, curves: 6, opponents: 4 };
/** A page with more units would be too long to read, so it has a sample of the usual number. */
const MOST = { loadouts: 12, curves: 24, matrix: MOST_PROFILES };
const MOST_SINGLE_KITS = 100;
const FEWEST_TRIALS = 40;
/** For a game of this many figures a side. A larger one gets fewer trials, so that it takes about as long. */
const USUAL_FIGURES = 20;
const TRIALS = { loadouts: 100_000, curve: 1_500, skirmish: 4_000, traded: 16_000, duel: 10_000_000 };

/** The shares of their usual effort that the matrix and the list search get. */
const MATRIX_SHARE = 0.5;
const SEARCH_SHARE = 0.2;

/** The skirmish is between the most typical of this many pairs of lists. */
const PAIRS = 25;
const SIZED_PAIRS = 100;

export const balanceSchema = section({
  step: stepOption,
  pin: pinOption,
  flat: flatOption,
  ...fieldShape,
  ...mixShape,
});

/** Every unit. If there are fewer than `wanted`, some pieces of gear follow, on one of them in turn. */
function showcase(armies: Armies, units: Profile[], wanted: number): Profile[] {
  const room = wanted - units.length;
  if (room <= 0) return units;
  const [{ ruleset }, kits] = [armies, new Kits(armies.ruleset, armies.scenario)];
  const armed = new Map<string, Profile[]>();
  for (const unit of cheapestFirst(ruleset, units)) {
    for (const [gear, profile] of kits.singles(unit)) {
      if (!armies.faultOf(profile)) getOrMake(armed, gear.key, () => []).push(profile);
    }
  }
  const firsts = [...armed.values()].map(([first]) => first);
  const bearers = cheapestFirst(ruleset, firsts).map(({ gear }, index) => {
    const profiles = armed.get(gear[0].key) as Profile[];
    return profiles[index % profiles.length];
  });
  // Weapons have more to show than a change of stats does, so they get the larger share.
  const armedWith = bearers.filter(({ gear }) => gear[0].weapons.length > 0);
  const weapons = spread(armedWith, Math.ceil((2 * room) / 3));
  const others = bearers.filter((profile) => !weapons.includes(profile));
  return [...units, ...spread(others, room - weapons.length), ...weapons];
}

type Entry = [study: Study<z.ZodObject, StudyResult>, options: Record<string, unknown>, trials: number];

/** All of the units, if there is room. Otherwise a sample, which a warning names. */
function unitsFor(study: keyof typeof MOST, ruleset: Ruleset, units: Profile[], warnings: string[]): Profile[] {
  if (units.length <= MOST[study]) return units;
  const sample = spread(cheapestFirst(ruleset, units), USUAL[study]);
  const command = study === 'curves' ? 'curve' : study;
  warnings.push(
    `For its ${study}, the report takes a sample of ${sample.length} units out of ${units.length}, from cheap to dear: ${listNames(namesOf(sample))}. Use ${quote(command)} for others.`,
  );
  return sample;
}

/** Each piece of gear on its own, for a unit with too many kits to play them all. */
function singleKits(kits: Kits, unit: Profile): string[] {
  const singles = kits.singles(unit);
  return ['none', ...spread(singles, MOST_SINGLE_KITS).map(([, { name }]) => name.slice(`${unit.name} + `.length))];
}

function loadoutEntries(armies: Armies, units: Profile[], share: number, warnings: string[]): Entry[] {
  const kits = new Kits(armies.ruleset, armies.scenario);
  const equipped = units.filter((unit) => kits.singles(unit).length > 0);
  const chosen = unitsFor('loadouts', armies.ruleset, equipped, warnings);
  const trials = share * TRIALS.loadouts * Math.min(1, USUAL.loadouts / chosen.length);
  return chosen.flatMap((unit): Entry[] => {
    const all = legalKits(armies, unit);
    const named = all ? undefined : singleKits(kits, unit);
    if (named)
      warnings.push(`${quote(unit.name)} has too many kits to play, so its loadouts are of single pieces of gear.`);
    const count = (all ?? named ?? []).length;
    const each = Math.max(FEWEST_TRIALS, trials / (2 * Math.max(count, USUAL.kits)));
    return count > 1 ? [[loadouts, { unit: unit.name, kits: named }, each]] : [];
  });
}

function entriesOf(ruleset: Ruleset, scenario: Scenario, share: number, warnings: string[]): Entry[] {
  const armies = new Armies(ruleset, scenario);
  const canPlay = (profile: Profile, problems: Problem[] = []): boolean =>
    attempt(problems, () => {
      const fault = armies.faultOf(profile);
      return fault ? refuse(fault) : costOfProfile(ruleset, profile);
    }) !== undefined;
  const problems: Problem[] = [];
  const units = fieldableUnits(armies, warnings).filter((unit) => canPlay(unit, problems));
  warnings.push(...problems.map(({ message }) => `${message} It is not in the matrix or the curves.`));
  const names = (chosen: Profile[], wanted: number): string[] =>
    namesOf(showcase(armies, chosen, wanted).filter((profile) => canPlay(profile)));
  const [inMatrix, inCurves] = (['matrix', 'curves'] as const).map((study) =>
    unitsFor(study, ruleset, units, warnings),
  );
  const [profiles, curves] = [names(inMatrix, USUAL.matrix), names(inCurves, USUAL.curves)];
  const [a, b = a] = profiles;
  const matrixTrials = Math.max(FEWEST_TRIALS, share * MATRIX_SHARE * usualTrialsOf(profiles.length));
  return [
    ...loadoutEntries(armies, units, share, warnings),
    ...(a === b ? [] : [[matrix, { profiles }, matrixTrials] as Entry]),
    [
      curve,
      { profiles: curves, against: names(inCurves, USUAL.opponents) },
      share * TRIALS.curve * Math.min(1, USUAL.curves / curves.length),
    ],
    [duel, { a, b }, TRIALS.duel],
  ];
}

/** Two different lists of equal points, if there are any, whose sizes are nearest to the median. They are for the first scenario's roles. */
function skirmishEntry(play: Play, field: Field, share: number): Entry {
  const lists = listsOf(play, field);
  const drawn = Array.from({ length: PAIRS }, () => lists.pair());
  const unlike = drawn.filter(([a, b]) => textOfForce(a) !== textOfForce(b));
  const median = middleValue(drawn.flat().map(sizeOfForce));
  const oddity = (pair: Force[]): number => pair.reduce((sum, list) => sum + Math.abs(sizeOfForce(list) - median), 0);
  const [pair] = (unlike.length > 0 ? unlike : drawn).sort((one, other) => oddity(one) - oddity(other));
  const [a, b] = forcesIn([lists.sizer, lists.sizer], pair, play.postings[0], randomFrom(play.seed)).map(textOfForce);
  return [skirmish, { a, b, field: undefined, list: undefined }, share * TRIALS.skirmish];
}

/** The mean size of a list. Its dice are fixed, so that no seed changes the effort. */
function figuresIn(ruleset: Ruleset, scenario: Scenario, field: Field): number {
  const lists = listsOf({ ruleset, scenario, seed: 0 }, field);
  return sizeOfForce(Array.from({ length: SIZED_PAIRS }, () => lists.pair()).flat(2)) / (2 * SIZED_PAIRS);
}

/** A study that this game can't have is left out, with a warning. */
export function prepareBalance(whole: Ruleset, options: z.output<typeof balanceSchema>, locate: Locate): Run<Report> {
  const { step: _, pin: __, flat: ___, field, list, ...play } = options;
  const pinned = (options.pin ?? []).map((pin) => nameKey(pin.replace(/=[^=]*$|"/g, '')));
  const [ruleset, warnings] = sampledRoster(whole, pinned);
  const played = readMixedPlay(ruleset, play, locate, 1, ruleset.scenarioMix);
  const [first] = played.mix;
  // Studies that would play the first scenario by default are told of the mix.
  const mix = { scenario: [textOfMix(played.mix)] };
  // Pricing has tighter limits on its effort than the other studies have.
  const { data, error } = price.schema.safeParse(options);
  if (error) throw new InputError(describeIssues(error, ([key]) => quote(String(key))).map((message) => ({ message })));
  const pricing = price.prepare(ruleset, data, locate);
  let fitted: Promise<Worth | undefined> | undefined;
  const keepingPrices = (engine: Engine): Promise<StudyResult> => {
    const result = pricing(engine);
    fitted = result.then(
      ({ prices }) => new Map(prices.map(({ name, fair }) => [nameKey(name), fair.value])),
      () => undefined,
    );
    return result;
  };
  const prepared: Prepared[] = [{ run: keepingPrices }];
  const population = readField(ruleset, options, locate);
  const share = Math.min(1, (USUAL_FIGURES / figuresIn(ruleset, played.scenario, population)) ** 1.5);
  const entries = entriesOf(ruleset, played.scenario, share, warnings);
  entries.splice(-1, 0, skirmishEntry(played, population, share));
  const include = (name: string, prepare: () => Prepared['run']): void => {
    const problems: Problem[] = [];
    const run = attempt(problems, prepare);
    if (run) prepared.push({ run });
    else warnings.push(`The report has no ${name}. ${problems[0].message}`);
  };
  for (const [study, given, usual] of entries) {
    const own: Entry[1] = { ...('a' in given ? { scenario: [first.scenario.name] } : mix), ...given };
    const effort = play.trials === undefined && play.precision === undefined ? { trials: Math.ceil(usual) } : {};
    const fields = 'field' in study.schema.shape ? { field, list } : {};
    const within: Locate = (option, index) => (own[option] === undefined ? locate : locatorOf(own))(option, index);
    include('unit' in own ? `${study.name} for ${quote(String(own.unit))}` : study.name, () =>
      study.prepare(ruleset, { ...play, ...fields, ...effort, ...own }, within),
    );
  }
  const asked = play.precision === undefined ? play.trials : trialsFor(play.precision);
  if (factionsOf(ruleset).length > 1)
    include('factions', () => factions.prepare(ruleset, { ...play, field, list, ordinary: true }, locate));
  include('meta', () => {
    // A search plays many times its trials, so a report's effort can make it shorter but not longer.
    const search = { ...play, field, list, budget: usualBudgetOf(population), trials: asked, precision: undefined };
    const plan = planAt(ruleset, search, locate, { share: SEARCH_SHARE });
    return async (engine) => (await import('../meta/run.ts')).runMeta(engine, plan, await fitted);
  });
  const title = { name: `${ruleset.name}: balance report` };
  const runAll = async (engine: Engine): Promise<Report> => {
    try {
      return await runStudies(engine, 'report', ruleset, title, prepared, warnings);
    } catch (error) {
      if (problemsOf(error)[0].message !== NO_STEEPNESS) throw error;
      const said = [`The report has no prices. ${NO_STEEPNESS}`, ...warnings];
      return runStudies(engine, 'report', ruleset, title, prepared.slice(1), said);
    }
  };
  return async (engine) => summarized(engine, await runAll(engine), played, population, asked ?? share * TRIALS.traded);
}
