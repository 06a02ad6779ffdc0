/** What the gear that units come with is worth. It is never missing from a list, so some lists are made to go without. */

import { getOrMake } from '../../base/maps.ts';
import { nameKey } from '../../base/names.ts';
import { problemsOf } from '../../base/problems.ts';
import { carriedBy, keptBy } from '../../ruleset/forces/carried.ts';
import { type Profile, profileOf } from '../../ruleset/forces/profile.ts';
import { loadRuleset } from '../../ruleset/load.ts';
import type { Gear, Ruleset, Unit } from '../../ruleset/model.ts';
import { writeYaml } from '../../ruleset/read/write-yaml.ts';
import type { Estimate } from '../../stats/intervals.ts';
import type { Fit } from '../../stats/price-model.ts';
import type { Random } from '../../stats/random.ts';
import { pick } from '../field/kits.ts';
import type { Condition, Evidence, PriceFitter } from './fitter.ts';
import { type Item, Items, keysOf } from './items.ts';
import { withOfferOf } from './offer.ts';
import type { PriceResult } from './result.ts';

/** This share of the profiles in a list go without one thing. */
const STRIPPED = 0.5;

/** A unit that lacks one piece, under a name of its own. */
interface Stripped {
  name: string;
  unit: Unit;
  piece: Gear;
}

const lackKey = ({ key }: Gear): string => `without ${key}`;

/** Gear that can also be bought has a price already. */
function strippedOf({ ruleset, census: { items } }: PriceFitter): Stripped[] {
  const units = [...ruleset.units.values()].filter(({ key }) => items.places.has(key));
  return units.flatMap((unit) =>
    [...new Set(carriedBy(ruleset, unit))]
      .filter(({ key }) => !items.places.has(key))
      .map((piece) => ({ name: `${unit.name} without its ${piece.name}`, unit, piece })),
  );
}

/** The game with those units too, though no list is offered them. */
function gameWith(ruleset: Ruleset, stripped: Stripped[]): Ruleset {
  const units = stripped.map(({ name, unit, piece }): [string, unknown] => {
    const carries = unit.carries.toSpliced(unit.carries.indexOf(piece.key), 1);
    return [name, { like: unit.name, carries, note: 'Made up, to find what the piece is worth.' }];
  });
  const { files, overrides } = ruleset.source;
  const text = writeYaml({ format: 1, name: ruleset.name, extends: files[0].name, units: new Map(units) });
  const game = loadRuleset({ files: [{ name: 'units without their gear', text }, ...files], overrides });
  return withOfferOf(game, ruleset);
}

export interface CarriedPlan {
  /** The main setting, in another version of the game. */
  conditionIn: (game: Ruleset) => Condition;
  pairs: number;
  /** The price of an item of a fit, on the designer's scale. */
  priceIn: (fit: Fit, item: number) => Estimate;
}

async function measure(
  fitter: PriceFitter,
  stripped: Stripped[],
  [main, before]: [Fit, Evidence[]],
  { conditionIn, pairs, priceIn }: CarriedPlan,
): Promise<PriceResult['carried']> {
  const { ruleset, census } = fitter;
  const game = gameWith(ruleset, stripped);
  const pieces = [...ruleset.gear.values()].filter((gear) => stripped.some(({ piece }) => piece === gear));
  const byName = new Map(stripped.map((each) => [nameKey(each.name), each]));
  // A figure that has bought something in the piece's place lacks nothing.
  const keysOfEither = (profile: Profile): string[] => {
    const found = byName.get(profile.unit.key);
    if (!found) return keysOf(profile);
    const lacks = keptBy(ruleset, { ...profile, unit: found.unit }).length > keptBy(game, profile).length;
    return [...keysOf({ ...profile, unit: found.unit }), ...(lacks ? [lackKey(found.piece)] : [])];
  };
  const lacks = pieces.map((piece): Item => ({ key: lackKey(piece), name: piece.name, kind: 'gear' }));
  const padded = (values: number[]): number[] => [...values, ...lacks.map(() => 0)];
  const items = new Items([...census.items.all, ...lacks], keysOfEither);
  const wider = fitter.withCensus({ ...census, items, printed: padded(census.printed) }, game);
  const choices = new Map<Unit, Stripped[]>();
  const vary = (profile: Profile, random: Random): Profile => {
    const own = getOrMake(choices, profile.unit, ({ key }) => stripped.filter(({ unit }) => unit.key === key));
    if (own.length === 0 || random() >= STRIPPED) return profile;
    return profileOf(
      game,
      game.units.get(nameKey(pick(own, random).name)) as Unit,
      profile.gear,
      undefined,
      profile.tactic,
    );
  };
  // They pay their full price, so what they lose by it is what the piece is worth.
  const start = { ...main, prices: padded(main.prices) };
  const evidence = await wider.gather({ ...conditionIn(game), vary }, start, pairs, 'carried gear');
  fitter.trials += wider.trials;
  const fit = await wider.fit([...before, ...evidence], start, padded(fitter.typicalOf(before)));
  const met = wider.typicalOf(evidence);
  return pieces.flatMap((piece, index) => {
    const item = main.prices.length + index;
    const { value, low, high } = priceIn(fit, item);
    const bearers = stripped.filter((each) => each.piece === piece).map(({ unit }) => unit.name);
    return met[item] > 0 ? { name: piece.name, bearers, fair: { value: -value, low: -high, high: -low } } : [];
  });
}

/** Nothing, if no unit carries anything. A game that can't be played without its gear gets a warning. */
export async function priceCarried(
  fitter: PriceFitter,
  main: [Fit, Evidence[]],
  plan: CarriedPlan,
  warnings: string[],
): Promise<PriceResult['carried']> {
  const stripped = strippedOf(fitter);
  if (stripped.length === 0) return undefined;
  try {
    return await measure(fitter, stripped, main, plan);
  } catch (error) {
    warnings.push(`The gear that units carry could not be priced. ${problemsOf(error)[0].message}`);
  }
}
