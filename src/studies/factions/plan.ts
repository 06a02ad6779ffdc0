/** Reads what `factions` is asked, and makes sure that at least two of them can take the field. */
import * as z from 'zod';
import { attempt, type Problem, quote, readAll, refuse, refuseAll } from '../../base/problems.ts';
import { type Force, sizeOfForce } from '../../ruleset/forces/force.ts';
import { faultsOfForce } from '../../ruleset/forces/legality.ts';
import { parseForce } from '../../ruleset/forces/parse.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { checkRosterPlays } from '../../ruleset/play/in-play.ts';
import { randomFrom } from '../../stats/random.ts';
import { bandOf, NO_COSTS } from '../armies/budget.ts';
import { type Field, fieldShape, readField, warnOfIllegalLists } from '../field/field.ts';
import { shapesIn } from '../field/rates.ts';
import { planAt, type Plan as Search, trialsFor, usualBudgetOf } from '../meta/plan.ts';
import { mayField, profilesIn } from '../missions/orders.ts';
import { Sizer } from '../missions/sizes.ts';
import {
  countOption,
  type Locate,
  listOption,
  mixShape,
  numberOption,
  type Play,
  precisionOption,
  readMixedPlay,
  sourcesOf,
  switchOption,
} from '../options.ts';
import { canField, factionsOf, Roster } from './rosters.ts';

const MOST_FACTIONS = 30;
const MOST_TRIALS = 200_000;
/** For each pair, in a game of few factions and this many figures a side. Any other gets fewer, so that it takes about as long. */
const USUAL = { trials: 8_000, inAll: 40_000, figures: 20, fewest: 400 };
/** The share of its usual effort that the list search gets, as in a balance report. */
const SEARCH_SHARE = 0.2;
const PROBES = 10;

export const factionsShape = {
  budget: numberOption(
    z.number().positive(),
    "the middle of the range of budgets, or of figures in a game with no costs (default: the game's usual)",
    'POINTS',
  ),
  ordinary: switchOption("play only ordinary lists, with no search for each faction's best"),
  best: listOption(
    "a faction's best list, in place of the one that the search would find; repeat it for more",
    'FORCE',
  ),
  ...fieldShape,
  ...mixShape,
  trials: countOption(
    MOST_TRIALS,
    'how many battles for each pair of factions; the handicaps take about as many again',
  ),
  precision: precisionOption(0.003, 'play until the 95% half-width of each pair is this small, as 0.01 or 1%'),
};

export type FactionsOptions = z.output<z.ZodObject<typeof factionsShape>>;

export interface FactionsPlan {
  play: Play;
  field: Field;
  rosters: Roster[];
  /** The most that a best list may cost. */
  budget: number;
  /** The user's own best lists, by faction. */
  given: Map<string, Force>;
  /** Only if some faction's best list is to be found. */
  search?: Search;
  ordinary: boolean;
  warnings: string[];
}

/** Those that can take the field, with the mean size of their lists. Any other is named in `warnings`. */
function rostersOf(play: Play, field: Field, warnings: string[]): [Roster[], figures: number] {
  const names = factionsOf(play.ruleset);
  if (names.length < 2)
    refuse(
      `${quote(play.ruleset.name)} has ${names.length === 0 ? 'no factions' : `only one faction, ${quote(names[0])}`}. Say whose each unit is, as in \`factions: [rebels]\`. To set units against each other, use \`matrix\`.`,
    );
  if (names.length > MOST_FACTIONS)
    refuse(`This game has ${names.length} factions, and the limit is ${MOST_FACTIONS}.`);
  if (field.lists.length === 0) checkRosterPlays(play.ruleset);
  const [drawn, missing] = [[] as Force[], [] as string[]];
  const rosters = names.flatMap((name) => {
    const [roster, problems] = [new Roster(play, name, field), [] as Problem[]];
    attempt(problems, () => {
      if (field.lists.length > 0 && roster.field.lists.length === 0) refuse('It can field none of your lists.');
      const { lists } = roster.drawer(randomFrom(0));
      drawn.push(...Array.from({ length: PROBES }, () => lists.next()));
    });
    if (problems.length > 0) missing.push(`${quote(name)} can't be played. ${problems[0].message}`);
    return problems.length > 0 ? [] : roster;
  });
  if (rosters.length < 2) refuseAll(missing);
  warnings.push(...missing);
  return [rosters, sizeOfForce(drawn.flat()) / drawn.length];
}

/** A list that several factions could field goes to the first that has no other. */
function readBest(
  play: Play,
  names: string[],
  options: FactionsOptions,
  locate: Locate,
  warnings: string[],
): Map<string, Force> {
  const { ruleset } = play;
  const lists = readAll(sourcesOf({ options, locate }, 'best'), (source) => {
    const force = parseForce(ruleset, source);
    const owners = names.filter((name) => canField(ruleset, name, force));
    if (owners.length === 0) refuse('No one faction can field all of this list.', source);
    new Sizer(ruleset, play.postings).check(force);
    warnings.push(...faultsOfForce(ruleset, force).map((fault) => `${quote(source.text)} is not legal. ${fault}`));
    return { force, owners, source };
  });
  const given = new Map<string, Force>();
  for (const { force, owners, source } of lists.sort((a, b) => a.owners.length - b.owners.length)) {
    const free = owners.filter((name) => !given.has(name));
    if (free.length === 0) refuse(`${quote(owners[0])} has a best list already. Give one for each faction.`, source);
    if (free.length > 1)
      warnings.push(`Several factions can field ${quote(source.text)}. It is taken as the best of ${quote(free[0])}.`);
    given.set(free[0], force);
  }
  return given;
}

export function planFactions(ruleset: Ruleset, options: FactionsOptions, locate: Locate): FactionsPlan {
  const asked = readMixedPlay(ruleset, options, locate, 1, ruleset.scenarioMix);
  if (asked.tactics[0] !== asked.tactics[1])
    refuse('Factions need the same tactic on both sides. Give one.', locate('tactics'));
  if (options.ordinary && options.best)
    refuse('With `ordinary`, no best list is played. Remove one of them.', locate('best', 0));
  const band = options.budget === undefined ? undefined : bandOf(ruleset, options.budget);
  const field = readField(ruleset, options, locate, band && [band.least, band.most]);
  if (band && field.budget[0] !== band.least)
    refuse('Give the size of the lists once: here, or in `budget`.', locate('field'));
  const warnings = [...(ruleset.priced ? [] : [NO_COSTS]), ...warnOfIllegalLists(ruleset, field)];
  const [rosters, figures] = rostersOf(asked, field, warnings);
  const given = readBest(
    asked,
    rosters.map(({ name }) => name),
    options,
    locate,
    warnings,
  );
  const pairs = (rosters.length * (rosters.length - 1)) / 2;
  const scale = Math.min(1, (USUAL.figures / figures) ** 1.3);
  const usual = Math.max(USUAL.fewest, 100 * Math.ceil((scale * Math.min(USUAL.trials, USUAL.inAll / pairs)) / 100));
  const budget = usualBudgetOf(field);
  const { trials, precision, field: named, list, seed, scenario, tactics } = options;
  const wanted = {
    field: named,
    list,
    seed,
    scenario,
    tactics,
    budget,
    trials: precision === undefined ? trials : trialsFor(precision),
  };
  const search =
    options.ordinary || given.size === rosters.length
      ? undefined
      : planAt(ruleset, wanted, locate, { share: SEARCH_SHARE });
  const shapes = [
    ...shapesIn(asked, field),
    ...(search ? shapesIn(asked, { lists: [] }) : []),
    ...profilesIn([...given.values()]),
  ];
  const play = mayField(readMixedPlay(ruleset, options, locate, usual, ruleset.scenarioMix), shapes);
  return { play, field, rosters, budget, given, search, ordinary: Boolean(options.ordinary), warnings };
}
