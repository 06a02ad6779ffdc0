import { attempt, quote, refuse } from '../../base/problems.ts';
import { tidy } from '../../dice/operators.ts';
import type { Ask, Rule } from '../../dice/program.ts';
import type { Gear, Part, Ruleset, Unit } from '../model.ts';
import { measureCrowd } from './crowd.ts';
import { countMembers, type Force, fewestOf, figuresOf, type Group, sizeOfGroup } from './force.ts';
import { feeOf, payersOf, sharesOf } from './formula-cost.ts';
import { type Profile, profileOf, readFrom } from './profile.ts';

function priceOf(ruleset: Ruleset, rule: Rule | undefined, part: Part, profile: Profile, group: Group): number {
  if (!rule) return 0;
  const { unit } = profile;
  const ask: Ask = (asked) => {
    if (asked.kind === 'stat' || asked.kind === 'tag') return readFrom(profile, asked);
    if (asked.kind === 'crowd') return measureCrowd(asked.crowd, figuresOf(group));
    if (asked.kind === 'state' && asked.name === 'count') return countMembers(group);
    if (rule === unit.cost) refuse("`self.cost` is the unit's own cost, so that cost can't read it.", rule.span);
    return eachOf(ruleset, unit, profile, group);
  };
  const price = ruleset.tables.value(rule, ask);
  if (price < 0 && part === unit)
    refuse(`This makes ${quote(profile.name)} cost ${price}. Use \`max(0, …)\`.`, rule.span);
  return price;
}

/** What one figure pays for its unit, or for a piece of its gear. */
export function eachOf(ruleset: Ruleset, part: Part, profile: Profile, group: Group): number {
  if (!part.formula || !ruleset.costs) return priceOf(ruleset, part.cost, part, profile, group);
  const { unit, gear } = sharesOf(ruleset, ruleset.costs, profile, group);
  return gear.get(part as Gear) ?? unit;
}

/** Each figure's share of what the formula charges its group once, by the key of its unit. */
function feesIn(ruleset: Ruleset, group: Group): Map<string, number> | undefined {
  if (!ruleset.costs?.group) return undefined;
  const payers = payersOf(group);
  const paid = payers.flatMap(({ profile, count }) =>
    [profile.unit, ...profile.gear].map((part) => count * eachOf(ruleset, part, profile, group)),
  );
  const fee = feeOf(ruleset, ruleset.costs, group, tidy(paid.reduce((sum, points) => sum + points, 0)));
  return new Map(payers.map(({ profile }) => [profile.unit.key, fee / sizeOfGroup(payers)]));
}

/** The points that each unit and piece of gear adds to a group, by name key. */
export function itemize(ruleset: Ruleset, group: Group): Map<string, number> {
  const items = new Map<string, number>();
  const fees = feesIn(ruleset, group);
  for (const { profile, count } of group) {
    for (const part of [profile.unit, ...profile.gear]) {
      const once = items.has(part.key) ? 0 : priceOf(ruleset, part.groupCost, part, profile, group);
      const each = eachOf(ruleset, part, profile, group) + (fees?.get(part.key) ?? 0);
      items.set(part.key, (items.get(part.key) ?? 0) + once + count * each);
    }
  }
  return items;
}

/** One figure's points in its group, with its share of what the group pays once for each thing that it has. */
export function costOfFigure(ruleset: Ruleset, profile: Profile, group: Group): number {
  const sharing = (part: Part): number =>
    sizeOfGroup(group.filter(({ profile: { unit, gear } }) => unit === part || gear.some((each) => each === part)));
  const prices = [profile.unit, ...profile.gear].map(
    (part) =>
      eachOf(ruleset, part, profile, group) +
      (part.groupCost ? priceOf(ruleset, part.groupCost, part, profile, group) / sharing(part) : 0),
  );
  return tidy(prices.reduce((sum, points) => sum + points, feesIn(ruleset, group)?.get(profile.unit.key) ?? 0));
}

export const costOfGroup = (ruleset: Ruleset, group: Group): number =>
  tidy([...itemize(ruleset, group).values()].reduce((sum, points) => sum + points, 0));

export const costOfForce = (ruleset: Ruleset, force: Force): number =>
  tidy(force.reduce((sum, group) => sum + costOfGroup(ruleset, group), 0));

/** One figure with no bought gear, in the smallest group of its unit. Nothing, if that can't be worked out. */
export const plainCostOf = (ruleset: Ruleset, unit: Unit): number | undefined =>
  attempt([], () => {
    const profile = profileOf(ruleset, unit, []);
    return eachOf(ruleset, unit, profile, [{ profile, count: fewestOf(profile) }]);
  });
