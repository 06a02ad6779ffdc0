/** Measures what figures are really worth, by giving each a price of its own and leaving the rest to the formula. */

import { getOrMake, groupBy } from '../../base/maps.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import { blankPiece } from '../../stats/formula/additions.ts';
import { type Fitted, fitFormula } from '../../stats/formula/fit.ts';
import { type Formula, WHOLE_FIGURE, worthsOf } from '../../stats/formula/model.ts';
import { around, type Estimate, scaledBy } from '../../stats/intervals.ts';
import type { Counts } from '../../stats/item-counts.ts';
import { fitPrices } from '../../stats/price-model.ts';
import { loadTensors } from '../../stats/tensors.ts';
import { placeOfValue } from './features.ts';
import type { Battle, Kinds } from './kinds.ts';

const MOST_PROFILES = 40;
/** A profile in fewer lists than this has too rough a worth to show. */
const FEWEST_LISTS = 60;

/** In how many lists each entry is, and how many figures it has in all. */
function usesIn(battles: Battle[], { entries }: Kinds): { lists: number; figures: number }[] {
  const uses = entries.map(() => ({ lists: 0, figures: 0 }));
  for (const counts of battles.flatMap((battle) => battle.entries)) {
    for (let at = 0; at < counts.length; at += 2) {
      uses[counts[at]].lists++;
      uses[counts[at]].figures += counts[at + 1];
    }
  }
  return uses;
}

/** Some profiles that lists often had, spread evenly from the cheapest to the dearest, and every plain unit if there is room. */
export function typicalProfiles(formula: Formula, kinds: Kinds, battles: Battle[]): Profile[] {
  const uses = usesIn(battles, kinds);
  const own = kinds.entries.flatMap(({ profile }, at) => (profile && uses[at] ? { profile, ...uses[at] } : []));
  const common = groupBy(own, ({ profile }) => profile.name)
    .filter((alike) => alike.reduce((sum, { lists }) => sum + lists, 0) >= FEWEST_LISTS)
    .map(([{ profile }]) => ({ profile, kind: kinds.kindOf(profile) }));
  const worths = worthsOf(formula, kinds.evidenceOf()).kinds;
  common.sort((a, b) => worths[a.kind] - worths[b.kind]);
  const spread = (some: typeof common, most: number): typeof common =>
    some.filter((_, at) => Math.floor((at * most) / some.length) !== Math.floor(((at - 1) * most) / some.length));
  const [plain, armed] = [true, false].map((bare) => common.filter(({ profile }) => !profile.gear.length === bare));
  const first = spread(plain, MOST_PROFILES / 2);
  const chosen = new Set([...first, ...spread(armed, MOST_PROFILES - first.length)]);
  return common.filter((each) => chosen.has(each)).map(({ profile }) => profile);
}

/** For each of some names, what the figures that have it are worth, as a multiple of what the formula says. */
export async function multiplesOf(
  formula: Formula,
  kinds: Kinds,
  battles: Battle[],
  names: string[],
  nameOf: (profile: Profile) => string,
): Promise<Estimate[]> {
  const worths = worthsOf(formula, kinds.evidenceOf()).kinds;
  const places = new Map(names.map((name, place) => [name, place]));
  const items = kinds.entries.map(({ profile }) => (profile && places.get(nameOf(profile))) ?? names.length);
  const typical = Array<number>(names.length + 1).fill(0);
  const pointsIn = (entries: Counts): Counts => {
    const spent = new Map<number, number>();
    for (let at = 0; at < entries.length; at += 2) {
      const [item, points] = [items[entries[at]], entries[at + 1] * worths[kinds.entries[entries[at]].kind]];
      spent.set(item, getOrMake(spent, item, () => 0) + points);
      typical[item] += points / (2 * battles.length);
    }
    return [...spent].flat();
  };
  const observations = battles.map((each) => ({ ...each, a: pointsIn(each.entries[0]), b: pointsIn(each.entries[1]) }));
  const problem = { observations, start: typical.map(() => 1), steepness: formula.steepness, typical, vagueness: 3 };
  const { prices, covariance } = fitPrices(await loadTensors(), problem);
  return names.map((_, item) => around(prices[item], Math.sqrt(covariance[item][item])));
}

/**
 * The worth of +1 in each stat, as a mean over the roster's figures in these battles, in bodies. A stat that the formula
 * leaves out is put in, so that it has an interval.
 */
export function stepsOf(from: Fitted, kinds: Kinds, battles: Battle[]): { name: string; fair: Estimate }[] {
  const { features } = kinds;
  const stats = [...features.entries()].filter(([, { owner, type }]) => owner === 'self' && type === 'number');
  const missing = stats.flatMap(([scale, { numeric }]) =>
    from.pieces.some((piece) => piece.scale === scale)
      ? []
      : blankPiece(numeric ? 'line' : 'table', scale, WHOLE_FIGURE, features),
  );
  const evidence = kinds.evidenceOf(battles);
  const fitted = fitFormula({ ...from, pieces: [...from.pieces, ...missing] }, evidence);
  const [uses, before] = [usesIn(battles, kinds), worthsOf(fitted, evidence)];
  const figures = new Float64Array(evidence.kinds);
  for (const [at, { kind, profile }] of kinds.entries.entries()) if (profile) figures[kind] += uses[at].figures;
  const [width, total] = [fitted.covariance.rows - 1, figures.reduce((sum, count) => sum + count, 0)];
  const meanOf = (of: (kind: number) => number): number =>
    figures.reduce((sum, count, kind) => sum + (count * of(kind)) / total, 0);
  return stats.map(([scale, feature]) => {
    const { levels, values, open } = feature;
    const next = (place: number): number => {
      const higher = placeOfValue(feature, levels[place] + 1);
      return open.has(values[higher]) ? higher : place;
    };
    const gaps = new Float64Array(evidence.kinds);
    const parts = evidence.parts.map((part) => {
      const place = part.places[scale];
      if (place < 0) return part;
      gaps[part.kind] = levels[next(place)] - levels[place];
      return { ...part, places: part.places.with(scale, next(place)) };
    });
    const after = worthsOf(fitted, { ...evidence, parts });
    const able = meanOf((kind) => Number(gaps[kind] > 0)) || 1;
    const gain = (read: (worths: typeof after, kind: number) => number): number =>
      meanOf((kind) => (gaps[kind] > 0 ? (read(after, kind) - read(before, kind)) / gaps[kind] : 0)) / able;
    const [step, figure] = [gain((worths, kind) => worths.kinds[kind]), meanOf((kind) => before.kinds[kind])];
    // It is the step's share of a figure that battles settle, since the scale is set by what lists cost.
    const slopes = Array.from({ length: width }, (_, value) => {
      const ofFigure = meanOf((kind) => before.slopes[kind * width + value]);
      return (gain((worths, kind) => worths.slopes[kind * width + value]) - (step / figure) * ofFigure) / figure;
    });
    const variance = slopes.reduce(
      (sum, one, row) =>
        slopes.reduce((inner, other, column) => inner + one * other * fitted.covariance.get(row, column), sum),
      0,
    );
    const usual = worthsOf(from, evidence).kinds;
    const share = around(step / figure, Math.sqrt(fitted.dispersion * variance));
    return {
      name: feature.name,
      fair: scaledBy(
        share,
        meanOf((kind) => usual[kind]),
      ),
    };
  });
}
