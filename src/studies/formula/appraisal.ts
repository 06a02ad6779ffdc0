/** What a formula charges for the roster, where that is wrong, and how far beyond the roster it was measured. */

import { nameKey } from '../../base/names.ts';
import { tidy } from '../../dice/operators.ts';
import { costOfFigure, eachOf } from '../../ruleset/forces/cost.ts';
import { isLeader } from '../../ruleset/forces/force.ts';
import { type Profile, profileOf } from '../../ruleset/forces/profile.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { worthsOf } from '../../stats/formula/model.ts';
import { scaledBy, shiftedBy, widenedAmong } from '../../stats/intervals.ts';
import { sizesOf } from '../field/units.ts';
import { twinIn } from '../price/offer.ts';
import type { Finder, Offer } from './finder.ts';
import type { Battle } from './kinds.ts';
import { workingsOf } from './printed.ts';
import type { CostAndWorth, FormulaFindings, MeasuredFormula } from './result.ts';
import { type Costing, costedGame } from './rules-text.ts';
import { multiplesOf } from './worth.ts';

/** A unit needs a cost by hand if the formula is surely wrong about it, and by more than this share. */
const TOLERATED = 0.1;

/** Nothing, if the formula doesn't charge groups, or the unit only joins those of others. */
const sizeFor = ({ sizes }: Finder, { formula }: Costing, { unit }: Profile): number | undefined =>
  formula.costs.group === undefined ? undefined : sizes.get(unit.key);

/** What one figure costs: with its share of what a group of some `size` pays, or else by itself. */
function costIn(game: Ruleset, of: Profile, size?: number): number {
  const profile = twinIn(game, of);
  const group = [{ profile, count: size ?? sizesOf(game, profile)[0] }];
  if (size !== undefined || !game.costs?.group) return costOfFigure(game, profile, group);
  return tidy([profile.unit, ...profile.gear].reduce((sum, part) => sum + eachOf(game, part, profile, group), 0));
}

/** The figure that shows most of the formula at work. It is one that lists often had, if there are any. */
export function exampleOf(finder: Finder, { rounded, costing }: Offer, usual: Profile[]): MeasuredFormula['example'] {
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

export async function worthsIn(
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

export function coverageOf({ kinds }: Finder, { costing }: Offer): Pick<FormulaFindings, 'covers' | 'omits'> {
  const { factors, extras } = costing.formula;
  const read = new Set([...factors, ...extras].map((each) => 'name' in each && `${each.owner} ${each.name}`));
  return {
    covers: kinds.features.flatMap(({ owner, name, type, open, known }) => {
      const played = [...open, ...known].filter((value): value is number => Number.isFinite(value));
      return type === 'number' && played.length > 0
        ? { owner, name, least: Math.min(...played), most: Math.max(...played) }
        : [];
    }),
    omits: kinds.features.flatMap(({ owner, name, isName }) =>
      isName || read.has(`${owner} ${name}`) ? [] : { owner, name },
    ),
  };
}
