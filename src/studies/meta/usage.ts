/** What the lists of an equilibrium take. Where two things would do the same job within the budget, both see play. */
import { itemize } from '../../ruleset/forces/cost.ts';
import { type Force, sizeOfGroup, textOfForce } from '../../ruleset/forces/force.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Part } from '../../ruleset/model.ts';
import type { Mix } from './pool.ts';
import type { Usage } from './result.ts';
import type { Entry, Faction, Shop } from './shop.ts';

export const has = ({ unit, gear }: Profile, part: Part): boolean => [unit, ...gear].some((each) => each === part);

/** Gear that the list could drop, and be the same list, doesn't count. */
export function takes(shop: Shop, force: Force, part: Part): boolean {
  const holds = (list: Force): boolean => list.flat().some(({ profile }) => has(profile, part));
  if (!holds(force)) return false;
  const spared = (profile: Profile): Profile => (has(profile, part) ? shop.spared(profile, part) : profile);
  return 'fights' in part || holds(shop.recast(force, spared) ?? force);
}

/** The list itself; with each profile in turn changed for one just like it; and as each faction would field it. */
export function variantsOf(shop: Shop, force: Force): Force[] {
  const swapped = force.flat().flatMap(({ profile }) =>
    shop
      .alike(profile)
      .filter((other) => other.gear.every((piece) => shop.spared(other, piece) === other))
      .map((other) => shop.recast(force, (each) => (each === profile ? other : each))),
  );
  const fielded = shop.factions.map((faction) => shop.fieldedBy(faction, force));
  return [force, ...swapped, ...fielded].filter((each) => each !== undefined);
}

export const alikeOf = (shop: Shop, force: Force): string[] =>
  [...new Set(variantsOf(shop, force).map(textOfForce))].slice(1);

function spentOn({ ruleset }: Shop, { force, points }: Entry, part: Part): number {
  const paid = force.map((group) =>
    ruleset.priced
      ? (itemize(ruleset, group).get(part.key) ?? 0)
      : sizeOfGroup(group.filter(({ profile }) => has(profile, part))),
  );
  return points > 0 ? paid.reduce((sum, each) => sum + each, 0) / points : 0;
}

export function usageOf(shop: Shop, mix: Mix): Map<Part, Usage> {
  const { units, gear } = shop.ruleset;
  const variants = mix.map(({ force }) => variantsOf(shop, force));
  const needs = (force: Force, part: Part): boolean => {
    const without = (profile: Profile): Profile =>
      (has(profile, part) && shop.alike(profile).find((other) => !has(other, part))) || profile;
    return takes(shop, shop.recast(force, without) ?? force, part);
  };
  const usage = new Map<Part, Usage>();
  for (const part of [...units.values(), ...gear.values()]) {
    if (!shop.profiles.some((each) => has(each, part)) && !mix.some(({ force }) => takes(shop, force, part))) continue;
    const takers = mix.filter((_, place) => variants[place].some((force) => takes(shop, force, part)));
    usage.set(part, {
      name: part.name,
      kind: 'fights' in part ? 'unit' : 'gear',
      share: takers.length === mix.length ? 1 : takers.reduce((sum, { share }) => sum + share, 0),
      spent: mix.reduce((sum, entry) => sum + entry.share * spentOn(shop, entry, part), 0),
      always: variants.flat().every((force) => needs(force, part)),
    });
  }
  return usage;
}

/** A list that several factions can field is split evenly among them. */
export function shareOf(shop: Shop, faction: Faction, mix: Mix): number {
  const parts = mix.map(({ force, share }) => {
    const able = shop.factions.filter((each) => shop.fieldedBy(each, force));
    return able.includes(faction) ? share / able.length : 0;
  });
  const total = parts.reduce((sum, part) => sum + part, 0);
  return Math.min(1, total);
}
