/**
 * Matches two profiles at equal points. At one budget the number of figures is a staircase, so the budget ranges evenly
 * over a band. The side with the larger steps takes the army that is nearest to it, and the other is matched to that
 * army's cost: exactly, or by a mix of the armies just below and just above.
 */
import { quote, refuse } from '../../base/problems.ts';
import { textOfForce } from '../../ruleset/forces/force.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Variant } from '../contests.ts';
import type { Armies } from './armies.ts';
import { type Band, costOfProfile } from './budget.ts';
import { type Army, type ArmySeries, mixAt, priceOf } from './series.ts';

/** Two armies at equal points. */
export interface Match extends Variant {
  armies: Army[];
}

type Side = [series: ArmySeries, scale: number];
type Meeting = [armies: Army[], share: number];

/** Between its armies at this budget. A side that has no army on one side of the budget has the largest step of all. */
function stepAt([series, scale]: Side, budget: number): number {
  const [[, above] = [], [, below] = []] = series.upTo(budget, scale).reverse();
  return above !== undefined && below !== undefined && above >= budget ? above - below : Infinity;
}

function ledBy([leader, scale]: Side, [other, otherScale]: Side, { least, most }: Band): Meeting[] {
  const own = leader.upTo(Math.max(most, priceOf(other.at(0) as Army, otherScale)), scale);
  const answers = other.upTo(own[own.length - 1][1], otherScale);
  const usable = own.filter(([, price]) => price >= answers[0][1] && price <= answers[answers.length - 1][1]);
  return usable.flatMap(([army, price], place) => {
    const from = place === 0 ? least : Math.max(least, (usable[place - 1][1] + price) / 2);
    const to = place === usable.length - 1 ? most : Math.min(most, (usable[place + 1][1] + price) / 2);
    if (to <= from) return [];
    return mixAt(answers, price).map(
      ([answer, share]): Meeting => [[army, answer], (share * (to - from)) / (most - least)],
    );
  });
}

function meetingsOf(a: Side, b: Side, band: Band): Meeting[] {
  const budget = (band.least + band.most) / 2;
  const ways = [
    () => ledBy(a, b, band),
    () => ledBy(b, a, band).map(([armies, share]): Meeting => [armies.toReversed(), share]),
  ];
  const [first, second] = stepAt(a, budget) >= stepAt(b, budget) ? ways : ways.toReversed();
  const meetings = first();
  return meetings.length > 0 ? meetings : second();
}

/** Two lists are walked in step, so that each item of either has an equal share, and like meets like. */
function inStep<T>(a: T[], b: T[]): [pair: T[], share: number][] {
  const pairs: [T[], number][] = [];
  const whole = a.length * b.length;
  for (let at = 0; at < whole; ) {
    const [first, second] = [Math.floor(at / b.length), Math.floor(at / a.length)];
    const next = Math.min((first + 1) * b.length, (second + 1) * a.length);
    pairs.push([[a[first], b[second]], (next - at) / whole]);
    at = next;
  }
  return pairs;
}

/**
 * Each pair of armies, with shares that add up to 1. There are none if they can't be matched. The first profile's
 * printed cost is multiplied by `scale`.
 */
export function equalPoints(armies: Armies, [a, b]: Profile[], band: Band, scale = 1): Match[] {
  const variants = new Map<string, Match>();
  for (const [[first, second], part] of inStep(armies.of(a, b), armies.of(b, a))) {
    for (const [[one, other], share] of meetingsOf([first, scale], [second, 1], band)) {
      const key = `${one.text}\n${other.text}`;
      const weight = part * share + (variants.get(key)?.weight ?? 0);
      const figures = one.figures + other.figures;
      variants.set(key, { forces: [one.text, other.text], figures, weight, armies: [one, other] });
    }
  }
  const total = [...variants.values()].reduce((sum, { weight }) => sum + weight, 0);
  return [...variants.values()].map((variant) => ({ ...variant, weight: variant.weight / total }));
}

/** At their printed costs. It refuses a pair that can't meet. */
export function atPrintedCosts(armies: Armies, profiles: Profile[], band: Band): Match[] {
  for (const profile of profiles) costOfProfile(armies.ruleset, profile);
  const variants = equalPoints(armies, profiles, band);
  if (variants.length > 0) return variants;
  const allSeries = profiles.map((profile, side) => armies.of(profile, profiles[1 - side]));
  const [a, b] = profiles.map(({ name }) => quote(name));
  const [one, other] = allSeries.map(([series]) => priceOf(series.at(0) as Army));
  refuse(
    `${a} and ${b} can't meet at equal ${band.basis}: their smallest armies come to ${one} and ${other}, and the list rules or the table keep the lesser from growing so far. Name other profiles, or set them against each other with \`skirmish\`.`,
  );
}

/** An army that is not simply the budget's worth of one profile. */
export interface ArmyExample {
  profile: string;
  army: string;
  points: number;
}

/** Of the armies that each profile fields, the one nearest to the budget. */
export function examplesOf(fielded: [Profile, Army[]][], { least, most }: Pick<Band, 'least' | 'most'>): ArmyExample[] {
  const missOf = (army: Army): number => Math.abs(priceOf(army) - (least + most) / 2);
  const nearest = new Map<string, Army>();
  for (const [{ name }, armies] of fielded) {
    for (const army of armies) if (missOf(army) <= missOf(nearest.get(name) ?? army)) nearest.set(name, army);
  }
  return [...nearest].flatMap(([profile, army]) => {
    const points = priceOf(army);
    const isPlain = army.force.flat().every((body) => body.profile.name === profile);
    return isPlain && points >= least && points <= most ? [] : { profile, army: textOfForce(army.force), points };
  });
}

/** The armies that each of a pair of profiles fields in their matches. */
export const fieldedIn = (pair: Profile[], matches: Match[]): [Profile, Army[]][] =>
  pair.map((profile, side) => [profile, matches.map(({ armies }) => armies[side])]);
