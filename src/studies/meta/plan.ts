/** Reads what a search is asked, and makes sure that there is something to find. */

import * as z from 'zod';
import { nameKey } from '../../base/names.ts';
import { attempt, InputError, type Problem, quote, readAll, refuse } from '../../base/problems.ts';
import { tidy } from '../../dice/operators.ts';
import { checkZone, fitsZone } from '../../engine/zone.ts';
import { type Force, sizeOfForce } from '../../ruleset/forces/force.ts';
import { faultsOfForce, faultsOfMakeUp } from '../../ruleset/forces/legality.ts';
import { parseForce } from '../../ruleset/forces/parse.ts';
import { profileOf } from '../../ruleset/forces/profile.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { scenarioOf } from '../../ruleset/play/in-play.ts';
import { numeralOf } from '../../ruleset/read/numerals.ts';
import { Z_95 } from '../../stats/intervals.ts';
import { randomFrom } from '../../stats/random.ts';
import { pointsOf } from '../armies/budget.ts';
import { type Field, fieldShape, middleOf, readField, warnOfIllegalLists } from '../field/field.ts';
import { pick } from '../field/kits.ts';
import { listsOf, shapesIn } from '../field/rates.ts';
import { mayField, profilesIn } from '../missions/orders.ts';
import { Sizer } from '../missions/sizes.ts';
import {
  countOption,
  DEFAULT_SEED,
  type Locate,
  listOption,
  mixShape,
  numberOption,
  type Play,
  precisionOption,
  readMixedPlay,
  textOption,
} from '../options.ts';
import { USUAL_FIELD_TRIALS } from '../skirmish/match.ts';
import { Builder } from './builder.ts';
import { everyList } from './every-list.ts';
import type { Side } from './search.ts';
import { type Entry, type Faction, Shop } from './shop.ts';

/** A game with more figures a side than this gets fewer trials, by this power of the ratio, so that it takes about as long. */
const USUAL = { figures: 20, power: 1.3, fewest: 100 };
const MOST_TRIALS = 1_000_000;
const MOST_OWN = 40;
/** A faction has every list tried if it has no more than this. */
const EXHAUSTIVE = { fewest: 40, perTrial: 0.25, most: 5_000 };
const PROBES = { lists: 12, tries: 400, field: 40, costs: 4 };

export const metaShape = {
  budget: numberOption(
    z.number().min(0),
    "the most that a list may cost, or in a game with no costs its figures (default: the game's usual)",
    'POINTS',
  ),
  against: textOption('find only the best answer to this list (default budget: what it costs)', 'FORCE'),
  pool: listOption('one of your own lists, to join the pool; repeat it for more', 'FORCE'),
  ...fieldShape,
  ...mixShape,
  trials: countOption(
    MOST_TRIALS,
    'how many battles for each win rate that is stated; the search plays up to about 150 times as many',
  ),
  precision: precisionOption(
    0.001,
    'the 95% half-width of each win rate that is stated, as 0.01 or 1%; the search grows to match',
  ),
};

export type MetaOptions = z.output<z.ZodObject<typeof metaShape>>;

export interface Plan {
  shop: Shop;
  sides: Side[];
  play: Play;
  /** Brings a list to each role's share of the budget. */
  sizer: Sizer;
  /** The battles for one win rate, which is the measure of all the effort. */
  trials: number;
  /** At the budget; or if no list of it can cost that much, at the most that one can. */
  field: Field;
  fieldAt: (points: number) => Field;
  /** For `skirmish --against field` to play a list of this cost against the field at those points. None, if it can't. */
  flagsFor: (cost: number, points: number) => string[];
  against?: Entry;
  own: Entry[];
  warnings: string[];
}

export const usualBudgetOf = (field: Field): number => tidy(middleOf(field));

export const trialsFor = (precision: number): number => Math.ceil((Z_95 / 2 / precision) ** 2);

/** Some legal lists of a faction: first of each profile alone, the cheapest first, and then of any. */
function probe(shop: Shop, faction: Faction): Entry[] {
  const builder = new Builder(shop, faction, randomFrom(0));
  const found: Entry[] = [];
  for (let tries = 0; tries < PROBES.tries && found.length < PROBES.lists; tries++) {
    const any = Array.from({ length: 1 + (tries % 3) }, () => pick(faction.profiles, builder.random));
    const entry = builder.of(tries % 2 === 0 ? [faction.profiles[(tries / 2) % faction.profiles.length]] : any);
    if (entry) found.push(entry);
  }
  return found;
}

function refuseEmpty(shop: Shop, amount: (size: number) => string, certain: boolean): never {
  const { ruleset, scenario, budget } = shop;
  const [cheapest] = shop.profiles
    .filter(({ unit }) => unit.fights)
    .map((profile) => shop.entryOf(shop.troop(profile)))
    .sort((a, b) => a.points - b.points);
  if (!cheapest) refuse(`No unit can take the field in ${quote(scenario.name)}.`);
  if (cheapest.points > budget)
    refuse(
      `A budget of ${amount(budget)} buys nothing: the least is ${quote(cheapest.text)}, at ${amount(cheapest.points)}. Raise \`budget\`.`,
    );
  checkZone(ruleset, scenario, cheapest.force);
  const fullest = new Builder(shop, shop.factions[0], randomFrom(0)).bought(cheapest.force[0][0].profile, budget);
  const [fault] = faultsOfMakeUp(ruleset, fullest);
  refuse(
    `No list of up to ${amount(budget)} ${certain ? 'meets' : 'could be found that meets'} the list rules. ` +
      (fault ? `Take ${quote(shop.entryOf(fullest).text)}: ${fault} ` : '') +
      'Raise `budget`, or loosen the rules under `lists`.',
  );
}

/** Those that are not legal are left out, with a warning. */
function readOwn(shop: Shop, sizer: Sizer, options: MetaOptions, locate: Locate, warnings: string[]): Entry[] {
  const { ruleset, budget, room } = shop;
  const { pool = [] } = options;
  if (pool.length > MOST_OWN) refuse(`The pool's limit is ${MOST_OWN} lists of your own. Keep the strongest.`);
  const forces = readAll(pool, (_, index) => parseForce(ruleset, locate('pool', index)));
  const faultOf = (force: Force): string | false =>
    faultsOfForce(ruleset, force)[0] ??
    ((shop.costOf(force) > budget && `It comes to ${shop.costOf(force)}, over the budget of ${budget}.`) ||
      (sizeOfForce(force) > room && `The table holds only ${room} figures a side.`) ||
      (!fitsZone(ruleset, shop.scenario, force) && "It doesn't fit the deployment zone.") ||
      (force.flat().some(({ profile }) => profile.overrides.size > 0) && 'It sets a stat, which no player can.') ||
      (force.flat().some(({ profile }) => profile.name !== profileOf(ruleset, profile.unit, profile.gear).name) &&
        'It sets a tactic, and every list of a search plays the same one.'));
  const entries = forces.flatMap((force, index) => {
    const miss = !faultOf(force) && sizer.missOf(force, true);
    const fault = miss ? `It ${miss}.` : faultOf(force);
    if (fault) warnings.push(`${quote(pool[index])} is left out of the pool. ${fault}`);
    return fault ? [] : shop.entryOf(force);
  });
  return [...new Map(entries.map((entry) => [entry.text, entry])).values()];
}

/** A search starts from a faction's first list, so that must be one that can play every role. It drops others as it meets them. */
function keepPlayable(stocked: { some: Entry[] }[], sizer: Sizer): void {
  const [example] = stocked.flatMap(({ some }) => some.slice(0, 1));
  for (const side of stocked) {
    const first = side.some.findIndex(({ force }) => !sizer.missOf(force, true));
    side.some = first < 0 ? [] : side.some.slice(first);
  }
  if (example && stocked.every(({ some }) => some.length === 0))
    refuse(
      `No list could be found that can play every role. For example, ${quote(example.text)} ${sizer.missOf(example.force, true)}. Raise \`budget\`, or change the role's \`points\` or \`zone\`.`,
    );
}

/** The first of some costs at which the field can be drawn. */
function reachOf(costs: number[], draw: (points: number) => void): number {
  const problems: Problem[] = [];
  const found = costs.find((points) => attempt(problems, () => [draw(points)]));
  if (found === undefined) throw new InputError(problems.slice(0, 1));
  return found;
}

/** `--against field` is what a search does anyway. */
export const isAnswering = ({ units }: Ruleset, { against }: MetaOptions): boolean =>
  against !== undefined && (nameKey(against) !== 'field' || units.has('field'));

export function planMeta(ruleset: Ruleset, options: MetaOptions, locate: Locate): Plan {
  const given = readMixedPlay(ruleset, options, locate, 1, ruleset.scenarioMix);
  if (given.tactics[0] !== given.tactics[1])
    refuse('A search needs the same tactic on both sides. Give one.', locate('tactics'));
  const enemy = isAnswering(ruleset, options) ? parseForce(ruleset, locate('against')) : undefined;
  if (enemy && options.pool) refuse('There is no pool with `against`. Remove one of them.', locate('against'));
  const usual = readField(ruleset, { field: options.field }, locate);
  const sized = readField(ruleset, options, locate, [-1, -1]).budget[0] !== -1;
  if (sized && options.budget !== undefined && options.budget !== usualBudgetOf(usual))
    refuse('The field is drawn at the budget, so give its size once: here, or in `budget`.', locate('field'));
  const budget = options.budget ?? (enemy && !sized ? pointsOf(ruleset, enemy) : usualBudgetOf(usual));
  return planAt(ruleset, { ...options, budget }, locate, { enemy });
}

/** The budget overrules any size that the field has. With a `share`, the trials are at most that much of the usual. */
export function planAt(
  ruleset: Ruleset,
  options: MetaOptions & { budget: number },
  locate: Locate,
  { enemy, share }: { enemy?: Force; share?: number } = {},
): Plan {
  const { budget, precision } = options;
  const given = readMixedPlay(ruleset, options, locate, 1, ruleset.scenarioMix);
  const sizer = new Sizer(ruleset, given.postings, { budget });
  const amount = (size: number): string => `${size} ${ruleset.priced ? 'point' : 'figure'}${size === 1 ? '' : 's'}`;
  const shop = new Shop(
    ruleset,
    given.scenario,
    budget,
    given.mix.map(({ scenario }) => scenario),
  );
  const counted = shop.factions.map((faction) => ({ faction, all: everyList(shop, faction) }));
  const stocked = counted.map((each) => ({ ...each, some: each.all ?? probe(shop, each.faction) }));
  keepPlayable(stocked, sizer);
  const costs = stocked.flatMap(({ some }) => some.map(({ points }) => points)).sort((a, b) => b - a);
  const isCertain = counted.every(({ all }) => all);
  if (costs.length === 0) refuseEmpty(shop, amount, isCertain);
  const warnings = stocked.flatMap(({ faction, some }) =>
    some.length > 0 ? [] : `No legal list of up to ${amount(budget)} was found for ${quote(faction.name ?? '')}.`,
  );
  const own = readOwn(shop, sizer, options, locate, warnings);
  const against = enemy && shop.entryOf(enemy);
  if (enemy) sizer.check(enemy);
  if (enemy)
    warnings.push(...faultsOfForce(ruleset, enemy).map((fault) => `The list to answer is not legal. ${fault}`));

  const unsized = readField(ruleset, options, locate, [-1, -1]);
  warnings.push(...warnOfIllegalLists(ruleset, unsized));
  const fieldAt = (points: number): Field => ({ ...unsized, budget: [points, points] });
  let figures = 0;
  const reach = reachOf([budget, ...[...new Set(costs)].slice(0, PROBES.costs)], (points) => {
    const lists = listsOf({ ...given, seed: 0 }, fieldAt(points));
    const drawn = Array.from({ length: PROBES.field }, () => lists.next());
    figures = sizeOfForce(drawn.flat()) / drawn.length;
  });
  if (reach !== budget)
    warnings.push(`No list of the field comes to ${amount(budget)}, so the field is drawn at ${amount(reach)}.`);

  // The search may well favour a horde, whose battles are far slower than the field's.
  const largest = Math.max(...stocked.flatMap(({ some }) => some.map((entry) => entry.figures)));
  const scale = Math.min(1, (USUAL.figures / Math.max(figures, largest / 2)) ** USUAL.power);
  const usual = Math.max(USUAL.fewest, 50 * Math.ceil(((share ?? 1) * scale * USUAL_FIELD_TRIALS) / 50));
  const wanted = options.trials ?? (precision === undefined ? usual : trialsFor(precision));
  const trials = share === undefined ? wanted : Math.min(wanted, usual);
  const most = Math.max(EXHAUSTIVE.fewest, Math.min(EXHAUSTIVE.most, EXHAUSTIVE.perTrial * trials));
  const flagsFor = (cost: number, points: number): string[] => {
    if (given.postings.length > 1) return [];
    const size = unsized.budget[0] !== -1 || points !== cost ? [`budget=${numeralOf(points)}`] : [];
    const flags = {
      field: [...(options.field === undefined ? [] : [options.field]), ...size].join(', ') || undefined,
      list: options.list,
      scenario: options.scenario ?? (given.scenario === scenarioOf(ruleset) ? undefined : given.scenario.name),
      tactics: options.tactics,
      trials: precision === undefined && trials !== USUAL_FIELD_TRIALS ? trials : undefined,
      precision,
      seed: given.seed === DEFAULT_SEED ? undefined : given.seed,
    };
    return Object.entries(flags).flatMap(([name, value]) =>
      [value ?? []].flat().flatMap((each) => [`--${name}`, String(each)]),
    );
  };
  const play = mayField(given, [...shapesIn(given, { lists: [] }), ...profilesIn([...unsized.lists, enemy ?? []])]);
  return {
    shop,
    sizer,
    sides: stocked
      .filter(({ some }) => some.length > 0)
      .map(({ faction, all, some }) => ({ faction, lists: some, exhaustive: all !== undefined && all.length <= most })),
    play: precision === undefined ? { ...play, effort: { trials } } : play,
    trials,
    field: fieldAt(reach),
    fieldAt,
    flagsFor,
    against,
    own,
    warnings,
  };
}
