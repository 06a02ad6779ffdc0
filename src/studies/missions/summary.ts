/** What a result records of the scenarios that it played. */
import type { Chances, Scenario, ScenarioMix } from '../../ruleset/model.ts';

type Range = [least: number, most: number];

export interface MissionSummary {
  scenario: string;
  /** Of the battles. */
  share: number;
  /** `points` is a role's share of the budget, and `first` is whether it always takes the first turn. */
  roles?: { name: string; points: number; first: boolean }[];
  /** What is rolled once a battle, if anything is. */
  rolled?: { gap?: Range; rounds?: Range; options?: string[] };
}

const rangeOf = (chances: Chances<number> = []): Range | undefined =>
  chances.length > 1 ? [chances[0].value, chances[chances.length - 1].value] : undefined;

function rolledIn({ rolls }: Scenario): MissionSummary['rolled'] {
  const names = [...rolls.options].flatMap(([name, chances]) => (chances.length > 1 ? name : []));
  const [gap, rounds, options] = [rangeOf(rolls.gap), rangeOf(rolls.rounds), names.length > 0 ? names : undefined];
  return (gap ?? rounds ?? options) && { gap, rounds, options };
}

/** Nothing, for one scenario with no roles and no rolls. */
export function summaryOfMix(mix: ScenarioMix): MissionSummary[] | undefined {
  const missions = mix.map(({ scenario, share }) => ({
    scenario: scenario.name,
    share,
    roles: scenario.roles?.map(({ name, points, first }) => ({ name, points, first })),
    rolled: rolledIn(scenario),
  }));
  return missions.length > 1 || missions[0].roles || missions[0].rolled ? missions : undefined;
}
