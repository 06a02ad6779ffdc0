/**
 * Matches two profiles at equal points. At one budget the number of figures is a staircase, so the budget ranges evenly
 * over a band. The side with the larger steps takes the army that is nearest to it, and the other is matched to that
 * army's cost: exactly, or by a mix of the armies just below and just above.
 */

import { getOrMake, memoized } from '../../base/maps.ts';
import { quote, refuse } from '../../base/problems.ts';
import { textOfForce } from '../../ruleset/forces/force.ts';
import type { Shaped } from '../../ruleset/forces/formations.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Variant } from '../contests.ts';
import { opposite, type Posting, pointsIn, withRoomOf } from '../missions/mix.ts';
import { profilesIn } from '../missions/orders.ts';
import { Armies } from './armies.ts';
import { type Band, costOfProfile } from './budget.ts';
import { type Army, type ArmySeries, mixAt, priceOf } from './series.ts';

/** Two armies at equal points. */
export interface Match extends Variant {
  armies: Army[];
}

/** `scale` multiplies its profile's printed cost, and `points` is its share of the budget. */
type Side = [series: ArmySeries, scale: number, points: number];
type Meeting = [armies: Army[], share: number];

/** A price as the budget of which it is the side's share. */
const budgetOf = (price: number, points: number): number => Number((price / points).toPrecision(12));

const armiesUpTo = ([series, scale, points]: Side, budget: number): [Army, number][] =>
  series.upTo(budget * points, scale).map(([army, price]) => [army, budgetOf(price, points)]);

/** Between its armies at this budget. A side that has no army on one side of the budget has the largest step of all. */
function stepAt(side: Side, budget: number): number {
  const [[, above] = [], [, below] = []] = armiesUpTo(side, budget).reverse();
  return above !== undefined && below !== undefined && above >= budget ? above - below : Infinity;
}

function ledBy(leader: Side, other: Side, { least, most }: Band): Meeting[] {
  const [smallest] = armiesUpTo(other, 0);
  if (!smallest || !leader[0].at(0)) return [];
  const own = armiesUpTo(leader, Math.max(most, smallest[1]));
  const answers = armiesUpTo(other, own[own.length - 1][1]);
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

const roleArmies = memoized((armies: Armies) => new Map([[armies.scenario, armies]]));

/** Those that fit the zone of a posting's side. */
function armiesIn(armies: Armies, { scenario, side }: Posting): Armies {
  return getOrMake(roleArmies(armies), withRoomOf(scenario, side), (room) => new Armies(armies.ruleset, room));
}

/** For a budget that the user gave. */
export function checkRoomIn(armies: Armies, postings: Posting[], profiles: Profile[], budget: number): void {
  for (const posting of postings) armiesIn(armies, posting).checkRoom(profiles, budget * pointsIn(posting));
}

function matchesIn(armies: Armies, [a, b]: Profile[], band: Band, scale: number, posting?: Posting): Match[] {
  const postings = posting && [posting, opposite(posting)];
  const [ours, theirs] = postings?.map((each) => armiesIn(armies, each)) ?? [armies, armies];
  const points = postings?.map(pointsIn) ?? [1, 1];
  const variants = new Map<string, Match>();
  for (const [[first, second], part] of inStep(ours.of(a, b), theirs.of(b, a))) {
    for (const [[one, other], share] of meetingsOf([first, scale, points[0]], [second, 1, points[1]], band)) {
      const key = `${one.text}\n${other.text}`;
      const weight = part * share + (variants.get(key)?.weight ?? 0);
      const figures = one.figures + other.figures;
      variants.set(key, { forces: [one.text, other.text], figures, weight, posting, armies: [one, other] });
    }
  }
  const total = [...variants.values()].reduce((sum, { weight }) => sum + weight, 0);
  return [...variants.values()].map((variant) => ({ ...variant, weight: variant.weight / total }));
}

/**
 * Each pair of armies, with shares that add up to 1 in each posting. There are none if they can't be matched. The first
 * profile's printed cost is multiplied by `scale`.
 */
export function equalPoints(armies: Armies, pair: Profile[], band: Band, scale = 1, postings?: Posting[]): Match[] {
  const each = (postings ?? [undefined]).map((posting) => matchesIn(armies, pair, band, scale, posting));
  return each.every(({ length }) => length > 0) ? each.flat() : [];
}

/** At their printed costs. It refuses a pair that can't meet. */
export function atPrintedCosts(armies: Armies, profiles: Profile[], band: Band, postings?: Posting[]): Match[] {
  for (const profile of profiles) costOfProfile(armies.ruleset, profile);
  const variants = equalPoints(armies, profiles, band, 1, postings);
  if (variants.length > 0) return variants;
  const allSeries = profiles.map((profile, side) => armies.of(profile, profiles[1 - side]));
  const [a, b] = profiles.map(({ name }) => quote(name));
  const [one, other] = allSeries.map(([series]) => priceOf(series.at(0) as Army));
  const unmet = postings?.find((posting) => matchesIn(armies, profiles, band, 1, posting).length === 0)?.scenario;
  const terms = unmet?.roles ? `their roles' ${band.basis} in ${quote(unmet.name)}` : `equal ${band.basis}`;
  refuse(
    `${a} and ${b} can't meet at ${terms}: their smallest armies come to ${one} and ${other}, and the list rules or the table keep the lesser from growing so far. Name other profiles, or set them against each other with \`skirmish\`.`,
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

export const shapesOf = (fielded: [Profile, Army[]][]): Shaped[] =>
  profilesIn([...new Set(fielded.flatMap(([, armies]) => armies))].map(({ fighters }) => fighters));
