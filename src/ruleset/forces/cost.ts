import { quote, refuse } from '../../base/problems.ts';
import { tidy } from '../../dice/operators.ts';
import type { Ask, Crowd, Rule } from '../../dice/program.ts';
import type { Part, Ruleset } from '../model.ts';
import { countMembers, type Force, type Group, sizeOfGroup } from './force.ts';
import { type Profile, readFrom } from './profile.ts';

/** Counts some figures, or finds the highest value of a stat among them, which is 0 if there are none. */
export function measureCrowd({ tag, stat }: Crowd, profiles: Profile[]): number {
  const tagged = tag === undefined ? profiles : profiles.filter(({ tags }) => tags.has(tag));
  if (stat === undefined) return tagged.length;
  return tagged.length === 0 ? 0 : Math.max(...tagged.map((profile) => plainStat(profile, stat)));
}

export function plainStat({ name, stats }: Profile, stat: string): number {
  const value = stats.get(stat);
  if (typeof value === 'number') return value;
  refuse(`\`highest\` needs a plain number, but the ${quote(stat)} of ${quote(name)} holds dice.`);
}

export const figuresOf = (group: Group): Profile[] =>
  group.flatMap(({ profile, count }) => Array<Profile>(count).fill(profile));

function priceOf(ruleset: Ruleset, rule: Rule | undefined, part: Part, profile: Profile, group: Group): number {
  if (!rule) return 0;
  const { unit } = profile;
  const ask: Ask = (asked) => {
    if (asked.kind === 'stat' || asked.kind === 'tag') return readFrom(profile, asked);
    if (asked.kind === 'crowd') return measureCrowd(asked.crowd, figuresOf(group));
    if (asked.kind === 'state' && asked.name === 'count') return countMembers(group);
    if (rule === unit.cost) refuse("`self.cost` is the unit's own cost, so that cost can't read it.", rule.span);
    return priceOf(ruleset, unit.cost, unit, profile, group);
  };
  const price = ruleset.tables.value(rule, ask);
  if (price < 0 && part === unit)
    refuse(`This makes ${quote(profile.name)} cost ${price}. Use \`max(0, …)\`.`, rule.span);
  return price;
}

/** The points that each unit and piece of gear adds to a group, by name key. */
export function itemize(ruleset: Ruleset, group: Group): Map<string, number> {
  const items = new Map<string, number>();
  for (const { profile, count } of group) {
    for (const part of [profile.unit, ...profile.gear]) {
      const once = items.has(part.key) ? 0 : priceOf(ruleset, part.groupCost, part, profile, group);
      const each = priceOf(ruleset, part.cost, part, profile, group);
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
      priceOf(ruleset, part.cost, part, profile, group) +
      (part.groupCost ? priceOf(ruleset, part.groupCost, part, profile, group) / sharing(part) : 0),
  );
  return tidy(prices.reduce((sum, points) => sum + points, 0));
}

export const costOfGroup = (ruleset: Ruleset, group: Group): number =>
  tidy([...itemize(ruleset, group).values()].reduce((sum, points) => sum + points, 0));

export const costOfForce = (ruleset: Ruleset, force: Force): number =>
  tidy(force.reduce((sum, group) => sum + costOfGroup(ruleset, group), 0));
