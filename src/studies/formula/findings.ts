/** The whole of `price --formula`: find it, harden it, play it on fresh lists, and see where it is wrong. */

import { nameKey } from '../../base/names.ts';
import { tidy } from '../../dice/operators.ts';
import type { Engine } from '../../engine/batches.ts';
import { costOfFigure, eachOf } from '../../ruleset/forces/cost.ts';
import { isLeader } from '../../ruleset/forces/force.ts';
import { type Profile, profileOf } from '../../ruleset/forces/profile.ts';
import type { Gear, Ruleset, Unit } from '../../ruleset/model.ts';
import { imbalanceOf, isBetterBalanced } from '../../stats/clusters.ts';
import { worthsOf } from '../../stats/formula/model.ts';
import { type Estimate, scaledBy, shiftedBy, widenedAmong } from '../../stats/intervals.ts';
import { middleOf } from '../field/field.ts';
import { sizesOf } from '../field/units.ts';
import type { Condition } from '../price/fitter.ts';
import { roundBudget } from '../price/repriced.ts';
import { type Brief, Finder, type Offer } from './finder.ts';
import { harden, type ListSearch } from './harden.ts';
import type { Battle } from './kinds.ts';
import { workingsOf } from './printed.ts';
import type { CostAndWorth, FormulaFindings, Length, MeasuredFormula } from './result.ts';
import { type Costing, costedGame } from './rules-text.ts';
import { even } from './sampler.ts';
import { multiplesOf, stepsOf, typicalProfiles } from './worth.ts';

const IMBALANCE = { share: 0.1, fewestPairs: 200, trials: 10 };
/** A unit needs a cost by hand if the formula is surely wrong about it, and by more than this share. */
const TOLERATED = 0.1;

export interface FormulaBrief extends Brief {
  asked: boolean;
  length: Length;
  /** Only if the list search is to attack the formula. */
  search?: ListSearch;
}

const profileIn = (game: Ruleset, { unit, gear }: Profile): Profile =>
  profileOf(
    game,
    game.units.get(unit.key) as Unit,
    gear.map(({ key }) => game.gear.get(key) as Gear),
  );

/** Nothing, if the formula doesn't charge groups, or the unit only joins those of others. */
const sizeFor = ({ sizes }: Finder, { formula }: Costing, { unit }: Profile): number | undefined =>
  formula.costs.group === undefined ? undefined : sizes.get(unit.key);

/** What one figure costs: with its share of what a group of some `size` pays, or else by itself. */
function costIn(game: Ruleset, of: Profile, size?: number): number {
  const profile = profileIn(game, of);
  const group = [{ profile, count: size ?? sizesOf(game, profile)[0] }];
  if (size !== undefined || !game.costs?.group) return costOfFigure(game, profile, group);
  return tidy([profile.unit, ...profile.gear].reduce((sum, part) => sum + eachOf(game, part, profile, group), 0));
}

/** The figure that shows most of the formula at work. It is one that lists often had, if there are any. */
function exampleOf(finder: Finder, { rounded, costing }: Offer, usual: Profile[]): MeasuredFormula['example'] {
  const { ruleset, kinds } = finder;
  const [{ profile, workings }] = (usual.length > 0 ? usual : finder.profiles.slice(0, 1))
    .map((each) => {
      const lines = workingsOf(ruleset, kinds, rounded, each);
      const shown = lines.flatMap(({ factors }) => factors).filter(({ times }) => times !== 1).length;
      return { profile: each, workings: lines, interest: shown - lines.length - Number(isLeader(each)) };
    })
    .sort((a, b) => b.interest - a.interest);
  const [game, size] = [costedGame(ruleset, { ...costing, pins: [] }), sizeFor(finder, costing, profile)];
  const group = size === undefined ? undefined : { size, cost: tidy(size * costIn(game, profile, size)) };
  return { profile: profile.name, workings, cost: costIn(game, profile), group };
}

async function worthsIn(
  finder: Finder,
  { rounded, costing }: Offer,
  battles: Battle[],
  usual: Profile[],
): Promise<Pick<FormulaFindings, 'units' | 'profiles'>> {
  const { ruleset, kinds, brief } = finder;
  const game = costedGame(ruleset, costing);
  const measured = async (profiles: Profile[], nameOf: (profile: Profile) => string): Promise<CostAndWorth[]> => {
    const sizes = profiles.map((profile) => sizeFor(finder, costing, profile));
    const own = profiles.map((profile, at) => kinds.kindOf(profile, sizes[at]));
    const worths = worthsOf(rounded, kinds.evidenceOf()).kinds;
    const multiples = await multiplesOf(rounded, kinds, battles, profiles.map(nameOf), nameOf);
    return profiles.map((profile, at) => {
      const size = sizes[at];
      const fee = size === undefined ? 0 : (costing.formula.fee ?? 0) / size;
      return {
        name: nameOf(profile),
        printed: ruleset.priced ? costIn(ruleset, profile, size) : null,
        cost: costIn(game, profile, size),
        worth: shiftedBy(scaledBy(multiples[at], rounded.body * worths[own[at]]), fee),
        size,
      };
    });
  };
  const plain = brief.prices.flatMap((name) => ruleset.units.get(nameKey(name)) ?? []);
  const units = await measured(
    plain.map((unit) => profileOf(ruleset, unit, [])),
    ({ unit }) => unit.name,
  );
  /** As a share of the cost, and only as much of it as is sure. */
  const gapOf = ({ cost, worth }: CostAndWorth): number => Math.max(worth.low - cost, cost - worth.high) / (cost || 1);
  return {
    units: units
      .sort((a, b) => gapOf(b) - gapOf(a))
      .map((unit) => ({
        ...unit,
        byHand:
          Math.abs(unit.worth.value - unit.cost) > TOLERATED * unit.cost &&
          gapOf({ ...unit, worth: widenedAmong(unit.worth, units.length) }) > 0,
      })),
    profiles: await measured(usual, ({ name }) => name),
  };
}

function coverageOf({ kinds }: Finder, { costing }: Offer): Pick<FormulaFindings, 'covers' | 'omits'> {
  const { factors, extras } = costing.formula;
  const read = new Set([...factors, ...extras].map((each) => 'name' in each && `${each.owner} ${each.name}`));
  return {
    covers: kinds.features.flatMap(({ owner, name, type, open, known }) => {
      const played = [...open, ...known].filter((value): value is number => Number.isFinite(value));
      return type === 'number' && played.length > 0
        ? { owner, name, least: Math.min(...played), most: Math.max(...played) }
        : [];
    }),
    omits: kinds.features.flatMap(({ owner, name, lastResort }) =>
      lastResort || read.has(`${owner} ${name}`) ? [] : { owner, name },
    ),
  };
}

export interface FormulaOutcome {
  formula: FormulaFindings;
  /** The worth of +1 in each stat. */
  steps: () => { name: string; fair: Estimate }[];
  trials: number;
}

export async function findFormula(engine: Engine, brief: FormulaBrief, warnings: string[]): Promise<FormulaOutcome> {
  const finder = new Finder(engine, brief, warnings);
  const { sampler, kinds } = finder;
  const first = await finder.settle();
  const hardened = brief.search && (await harden(finder, first, brief.length, brief.search));
  const found = hardened?.found ?? first;
  const pairs = Math.ceil(Math.max((IMBALANCE.share * brief.trials) / IMBALANCE.trials, IMBALANCE.fewestPairs));
  const playAt = (condition: Condition, label: string): Promise<Battle[]> =>
    sampler.play(condition, even, pairs, IMBALANCE.trials, label);
  const before = await playAt(brief.main, 'printed costs');
  const usual = typicalProfiles(found.accurate.fitted, kinds, finder.battles);
  const other = brief.length === 'short' ? 'accurate' : 'short';
  const played: { offer: Offer; battles: Battle[]; formula: MeasuredFormula }[] = [];
  for (const length of found.short === found.accurate ? [brief.length] : ([brief.length, other] as const)) {
    const offer = (length === brief.length && hardened?.offer) || finder.offerOf(found[length].fitted);
    const battles = await playAt(finder.conditionOf(offer), `the ${length} formula`);
    const [imbalance, better] = [imbalanceOf(battles), isBetterBalanced(battles, before)];
    const example = exampleOf(finder, offer, usual);
    const formula = { ...offer.costing.formula, length, misfit: found[length].misfit, imbalance, better, example };
    played.push({ offer, battles, formula });
  }
  const printed = imbalanceOf(before);
  const isWorse = ({ formula }: (typeof played)[number]): boolean => formula.imbalance.value > printed.value;
  // The other may still be a gain, but it has not been attacked.
  if (!hardened) played.sort((a, b) => +isWorse(a) - +isWorse(b));
  const [{ offer }] = played;
  const all = [...finder.battles, ...played.flatMap(({ battles }) => battles)];
  return {
    formula: {
      asked: brief.asked,
      formulas: played.map(({ formula }) => formula),
      printed,
      rejected: isWorse(played[0]),
      budget: offer.costing.budget ?? roundBudget(middleOf(brief.main.field) * offer.scale),
      prices: brief.prices,
      ...(await worthsIn(finder, offer, all, usual)),
      ...coverageOf(finder, offer),
      pairs: finder.battles.length,
      madeUp: kinds.madeUp.size,
      shapes: found.shapes,
      meta: hardened?.meta,
    },
    steps: () => {
      const { fitted } = found.accurate;
      const { body } = finder.scaleOf(fitted);
      return stepsOf(fitted, kinds, all).map(({ name, fair }) => ({ name, fair: scaledBy(fair, body) }));
    },
    trials: sampler.trials + (hardened?.trials ?? 0),
  };
}
