/** New costs for a game, and the game that they make. */

import { getOrMake } from '../../base/maps.ts';
import { costOfGroup } from '../../ruleset/forces/cost.ts';
import type { Group } from '../../ruleset/forces/force.ts';
import { type Profile, profileOf } from '../../ruleset/forces/profile.ts';
import type { Gear, Ruleset, Unit } from '../../ruleset/model.ts';
import { offerOf } from '../../ruleset/play/in-play.ts';
import { type Pricing, printedPricing } from '../field/lists.ts';
import type { Census } from './items.ts';
import type { PriceList } from './repriced.ts';

export interface Offer {
  /** For each item. For one that is `kept`, it is the mean that its own cost comes to. */
  suggested: number[];
  /** Those whose cost stays as the rules write it. */
  kept: boolean[];
  /** What the budget is multiplied by. */
  scale: number;
  /** Other changes to the rules, each as `--set` takes it. */
  set: string[];
  /** What those multiply a typical list's cost by. */
  dearer: number;
}

export const printedOffer = ({ printed }: Census): Offer => ({
  suggested: printed,
  kept: printed.map(() => true),
  scale: 1,
  set: [],
  dearer: 1,
});

export const changesNothing = ({ suggested, kept, scale, set }: Offer, { items, printed, varying }: Census): boolean =>
  scale === 1 &&
  set.length === 0 &&
  items.all.every(({ key }, item) => kept[item] || (suggested[item] === printed[item] && !varying.has(key)));

export const listOfOffer = ({ items }: Census, { suggested, kept, set }: Offer): Pick<PriceList, 'prices' | 'set'> => ({
  prices: items.all.map(({ name }, item) => ({ name, suggested: suggested[item], kept: kept[item] })),
  set,
});

/** A profile as it is in another game that has the same units and gear. */
export function twinIn(game: Ruleset, { unit, gear, overrides, tactic }: Profile): Profile {
  const own = gear.map(({ key }) => game.gear.get(key) as Gear);
  return profileOf(game, game.units.get(unit.key) as Unit, own, overrides, tactic);
}

/** Another version of a game, with only what the first had on offer. */
export function withOfferOf(game: Ruleset, first: Ruleset): Ruleset {
  const offered = <Part>(parts: Map<string, Part>, before: Map<string, unknown>): Map<string, Part> =>
    new Map([...parts].filter(([key]) => before.has(key)));
  const { units, gear } = offerOf(first);
  return { ...game, offer: { units: offered(game.units, units), gear: offered(game.gear, gear) } };
}

/** Gives a group as it is in such a game. */
export function groupsIn(game: Ruleset): (group: Group) => Group {
  const known = new Map<Profile, Profile>();
  const twinOf = (profile: Profile): Profile => twinIn(game, profile);
  return (group) => group.map(({ profile, count }) => ({ profile: getOrMake(known, profile, twinOf), count }));
}

/** What that game charges, for groups of any version of it. */
export function pricingIn(game: Ruleset): Pricing {
  const [pricing, inGame] = [printedPricing(game), groupsIn(game)];
  return (group) => pricing(inGame(group));
}

/** What that game charges, over `scale`. A list with anything that the census lacks costs too much ever to be drawn. */
export function pricingUnder(game: Ruleset, { items }: Census, scale = 1): Pricing {
  const inGame = groupsIn(game);
  return (group) =>
    group.some(({ profile }) => items.of(profile).includes(-1)) ? Infinity : costOfGroup(game, inGame(group)) / scale;
}
