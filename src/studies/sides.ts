/** The two forces of a duel or a skirmish. */

import * as z from 'zod';
import { quote, readAll, refuse } from '../base/problems.ts';
import { costOfForce } from '../ruleset/forces/cost.ts';
import { type Force, fightersOf, sizeOfForce, textOfForce } from '../ruleset/forces/force.ts';
import { faultsOfForce } from '../ruleset/forces/legality.ts';
import { parseForce } from '../ruleset/forces/parse.ts';
import type { Profile } from '../ruleset/forces/profile.ts';
import type { Ruleset, Scenario } from '../ruleset/model.ts';
import { canAppear } from './field/kits.ts';
import { described, type Locate } from './options.ts';

export interface ForceSummary {
  /** As a user would type it. */
  force: string;
  /** Those that fight. */
  figures: number;
  /** Absent if the game has no costs. */
  points?: number;
}

export type BySide<T> = { a: T; b: T };

export const bySide = <T, U>([a, b]: T[], convert: (side: T) => U): BySide<U> => ({ a: convert(a), b: convert(b) });

export const sidesShape = {
  a: described(z.string(), 'the first side, such as "4 dwarf + shield"'),
  b: described(z.string(), 'the second side'),
};

export interface Sides {
  whole: [Force, Force];
  fighters: [Force, Force];
  forces: BySide<ForceSummary>;
}

export function summaryOf(ruleset: Ruleset, force: Force): ForceSummary {
  const points = ruleset.priced ? costOfForce(ruleset, force) : undefined;
  return { force: textOfForce(force), figures: sizeOfForce(fightersOf(force)), points };
}

export function readSides(ruleset: Ruleset, locate: Locate): Sides {
  const [a, b] = readAll(['a', 'b'], (side) => parseForce(ruleset, locate(side)));
  const fighters: Sides['fighters'] = [fightersOf(a), fightersOf(b)];
  return { whole: [a, b], fighters, forces: bySide([a, b], (force) => summaryOf(ruleset, force)) };
}

export const warnOfIllegal = (ruleset: Ruleset, forces: Force[]): string[] =>
  forces.flatMap((force, side) =>
    faultsOfForce(ruleset, force).map((fault) => `Side ${'AB'[side]} is not legal. ${fault}`),
  );

/** For a profile that is to be judged. With nowhere to stand it would lose every battle, whatever it is worth. */
export function checkConfined(scenario: Scenario, profile: Profile): void {
  fightersOf([[{ profile, count: 1 }]]);
  if (canAppear(profile, scenario)) return;
  refuse(
    `${quote(profile.name)} is confined to ${quote(profile.confinedTo as string)}, and ${quote(scenario.name)} has none. Add some to its \`terrain\`, choose another \`scenario\`, or leave the figure out.`,
  );
}

/** A confined figure is lost in a battle that has none of its terrain, as it would be at the table. */
export function warnOfConfined(scenario: Scenario, forces: Force[]): string[] {
  return forces.flat(2).flatMap(({ profile }) => {
    const { name, confinedTo } = profile;
    const isSure = scenario.terrain.some(({ kinds }) => kinds.every(({ key }) => key === confinedTo));
    if (confinedTo === undefined || isSure) return [];
    const when = canAppear(profile, scenario)
      ? 'in any battle for which none is drawn'
      : `in every battle, since ${quote(scenario.name)} has none`;
    return [`${quote(name)} is confined to ${quote(confinedTo)}, and counts as lost ${when}.`];
  });
}
