/** A roster too large to study whole is stood in for by a sample of it. */

import { withCommas } from '../../base/limits.ts';
import { itemize } from '../../ruleset/forces/cost.ts';
import { faultsOfProfile } from '../../ruleset/forces/legality.ts';
import { profileOf } from '../../ruleset/forces/profile.ts';
import type { Gear, Part, Ruleset } from '../../ruleset/model.ts';
import { MOST_ITEMS } from '../price/items.ts';

/** Units and gear together. A report takes about this many of a roster that is too large to price. */
const SAMPLE = 80;
const FEWEST_OF_A_KIND = 20;

/** Evenly, from one end to the other. */
export const spread = <T>(items: T[], most: number): T[] =>
  items.length <= most
    ? items
    : Array.from({ length: Math.max(0, most) }, (_, index) => items[Math.floor(((index + 0.5) * items.length) / most)]);

/** From the cheapest to the dearest, and with one of each kind that `kindsOf` tells apart, as far as there is room. */
function sampleOf<P extends Part>(
  parts: P[],
  most: number,
  costOf: (part: P) => number,
  kindsOf: (part: P) => string[],
): P[] {
  const costed = parts.map((part) => ({ part, cost: costOf(part) })).sort((a, b) => a.cost - b.cost);
  const sample = spread(costed, most).map(({ part }) => part);
  const seen = new Set(sample.flatMap(kindsOf));
  for (const part of parts) {
    if (sample.length >= 1.5 * most || kindsOf(part).every((kind) => seen.has(kind))) continue;
    sample.push(part);
    for (const kind of kindsOf(part)) seen.add(kind);
  }
  return sample;
}

/** The same game, with lists drawn only from a sample and from `wanted`; and a warning, if it had to be sampled. */
export function sampledRoster(ruleset: Ruleset, wanted: string[]): [Ruleset, string[]] {
  const [units, gear] = [[...ruleset.units.values()].filter(({ fights }) => fights), [...ruleset.gear.values()]];
  const total = units.length + gear.length;
  if (total <= MOST_ITEMS) return [ruleset, []];
  const shareOf = ({ length }: Part[]): number => Math.max(FEWEST_OF_A_KIND, Math.round((SAMPLE * length) / total));
  const needed = ruleset.lists.limits.flatMap(({ of, least }) => (of && least > 0 ? of : []));
  const kindsOf = ({ tags, factions }: Part): string[] => [...needed.filter((tag) => tags.has(tag)), ...factions];
  const paid = (part: Part, unit = units[0], extra: Gear[] = []): number =>
    itemize(ruleset, [{ profile: profileOf(ruleset, unit, extra), count: 1 }]).get(part.key) ?? 0;
  const chosen = sampleOf(units, shareOf(units), (unit) => paid(unit, unit), kindsOf);
  const suits = (piece: Gear): boolean =>
    chosen.some((unit) => faultsOfProfile(ruleset, profileOf(ruleset, unit, [piece])).length === 0);
  const kit = sampleOf(
    gear.filter(suits),
    shareOf(gear),
    (each) => paid(each, chosen[0], [each]),
    (each) => [...kindsOf(each), ...each.slots],
  );
  const needy = gear.filter(
    (piece) => !suits(piece) && kit.some(({ tags }) => piece.only.some((tag) => tags.has(tag))),
  );
  kit.push(...spread(needy, FEWEST_OF_A_KIND / 4));
  const keys = new Set([...[...chosen, ...kit].map(({ key }) => key), ...wanted]);
  const offered = <P>(parts: Map<string, P>): Map<string, P> => new Map([...parts].filter(([key]) => keys.has(key)));
  const counts = (sample: Part[], all: Part[]): string => `${sample.length} of its ${withCommas(all.length)}`;
  const taken = `${counts(chosen, units)} units${gear.length > 0 ? ` and ${counts(kit, gear)} pieces of gear` : ''}`;
  return [
    { ...ruleset, offer: { units: offered(ruleset.units), gear: offered(ruleset.gear) } },
    [
      `This roster is too large to study whole, so the report takes ${taken}, spread from the cheapest to the dearest. It says nothing of the rest. Your own lists, with \`--list\`, can have any of it priced.`,
    ],
  ];
}
