/** What the game's `costs` charge. They don't see gear that has a cost of its own, or it would be paid for twice. */

import { getOrMake, memoized } from '../../base/maps.ts';
import { attempt, InputError, quote, refuse } from '../../base/problems.ts';
import { evaluate } from '../../dice/exact/evaluate.ts';
import { tidy } from '../../dice/operators.ts';
import type { Answer, Ask, Rule } from '../../dice/program.ts';
import { contentsOf } from '../../dice/walk.ts';
import type { Costs, Gear, Ruleset, Weapon } from '../model.ts';
import { measureCrowd } from './crowd.ts';
import { type Body, countMembers, figuresOf, type Group, membersOf } from './force.ts';
import { type Profile, profileOf, readFrom } from './profile.ts';

/** A formula has no dice, so it reads a stat that holds some as their average. */
export function averageOf(value: Answer): number | string {
  if (typeof value !== 'object') return value;
  if (value.expression.kind !== 'call') refuse(`${quote(value.text)} has no average.`);
  return tidy(
    evaluate(value.expression.rule, () => 0).outcomes.reduce((sum, each) => sum + each.p * Number(each.value), 0),
  );
}

const toStep = (points: number, step?: number): number =>
  tidy(step ? Math.round(tidy(points / step)) * step : points) + 0;

interface Subject {
  profile: Profile;
  group: Group;
  weapon?: Weapon;
  /** What `self.cost` is. */
  cost?: number;
}

function pointsBy(ruleset: Ruleset, rule: Rule | undefined, { profile, group, weapon, cost = 0 }: Subject): number {
  if (!rule) return 0;
  const ask: Ask = (asked) => {
    if (asked.kind === 'stat' || asked.kind === 'tag')
      return averageOf(readFrom(asked.owner === 'weapon' && weapon ? weapon : profile, asked));
    if (asked.kind === 'crowd') return measureCrowd(asked.crowd, figuresOf(group));
    return asked.kind === 'state' && asked.name === 'count' ? countMembers(group) : cost;
  };
  const subject = weapon ? `The ${quote(weapon.name)} of ${quote(profile.name)}` : quote(profile.name);
  try {
    return ruleset.tables.value(rule, ask);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      error.problems.map((each) => ({ ...each, message: `${subject} has no cost. ${each.message}` })),
    );
  }
}

/** What the formula charges a figure for one weapon, before rounding. */
export function pointsOfWeapon(ruleset: Ruleset, profile: Profile, group: Group, weapon: Weapon): number {
  const cost = pointsBy(ruleset, ruleset.costs?.figure, { profile, group });
  return pointsBy(ruleset, ruleset.costs?.weapon, { profile, group, weapon, cost });
}

const readsGroup = memoized(({ figure, weapon }: Costs): boolean =>
  [figure, weapon]
    .flatMap((rule) => (rule ? contentsOf(rule).questions : []))
    .some((asked) => asked.kind === 'crowd' || (asked.kind === 'state' && asked.name === 'count')),
);

/** The figure with only this bought gear, and all its weapons. */
function pointsWith(ruleset: Ruleset, costs: Costs, whole: Profile, gear: Gear[], group: Group): number {
  const profile = profileOf(ruleset, whole.unit, gear, whole.overrides, whole.tactic);
  const cost = pointsBy(ruleset, costs.figure, { profile, group });
  const arms = profile.weapons.map((weapon) => pointsBy(ruleset, costs.weapon, { profile, group, weapon, cost }));
  const points = toStep(
    arms.reduce((sum, each) => sum + each, cost),
    costs.step,
  );
  if (points >= 0) return points;
  refuse(`This makes ${quote(profile.name)} cost ${points}. Use \`max(0, …)\`.`, costs.figure?.span);
}

export interface Shares {
  /** The unit with what it carries. */
  unit: number;
  /** What each piece adds. Pieces that are worth more together than apart share the difference evenly. */
  gear: Map<Gear, number>;
}

function shareOut(ruleset: Ruleset, costs: Costs, profile: Profile, group: Group): Shares {
  const bought = profile.gear.filter(({ formula }) => formula);
  const pointsOf = (gear: Gear[]): number => pointsWith(ruleset, costs, profile, gear, group);
  if (bought.length === 0) return { unit: profile.unit.formula ? pointsOf([]) : 0, gear: new Map() };
  const [whole, unit] = [pointsOf(bought), pointsOf([])];
  // A piece may make no sense without another, and then has only its share of the difference.
  const alone = bought.map((piece) => (attempt([], () => pointsOf([piece])) ?? unit) - unit);
  const together = alone.reduce((left, each) => left - each, whole - unit);
  return { unit, gear: new Map(bought.map((piece, at) => [piece, alone[at] + together / bought.length])) };
}

const knownShares = memoized((_: Ruleset) => new WeakMap<Profile, Shares>());

export function sharesOf(ruleset: Ruleset, costs: Costs, profile: Profile, group: Group): Shares {
  const work = (): Shares => shareOut(ruleset, costs, profile, group);
  return readsGroup(costs) ? work() : getOrMake(knownShares(ruleset), profile, work);
}

/** Those of a group whose unit the formula prices, with the commonest first. A leader who has joined it is not one. */
export const payersOf = (group: Group): Body[] =>
  membersOf(group)
    .filter(({ profile }) => profile.unit.formula)
    .sort((a, b) => b.count - a.count);

/** What a group pays once. `cost` is what its payers cost together. Where several are as common, it is the mean. */
export function feeOf(ruleset: Ruleset, costs: Costs, group: Group, cost: number): number {
  const commonest = payersOf(group).filter(({ count }, _, [first]) => count === first.count);
  const fees = commonest.map(({ profile }) => pointsBy(ruleset, costs.group, { profile, group, cost }));
  const fee = toStep(fees.reduce((sum, each) => sum + each, 0) / (fees.length || 1), costs.step);
  if (fee + cost >= 0 || fee >= 0) return fee;
  refuse(`This takes ${-fee} off a group that costs ${cost}. Use \`max(-self.cost, …)\`.`, costs.group?.span);
}
