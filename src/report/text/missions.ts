/** The scenarios that were played, in words. */
import type { MissionSummary } from '../../studies/missions/summary.ts';
import type { Played } from '../../studies/options.ts';
import { listOf } from './lists.ts';
import { plain } from './numbers.ts';

export const asPercent = (share: number): string => `${plain(100 * share, 1)}%`;

function rolledIn({ rolled: { gap, rounds, options = [] } = {} }: MissionSummary): string {
  return listOf([
    ...(gap ? [`the gap (${plain(gap[0])} to ${plain(gap[1])})`] : []),
    ...(rounds ? [`the length (${rounds[0]} to ${rounds[1]} rounds)`] : []),
    ...options.map((name) => `the option ${name}`),
  ]);
}

function rolesInWords(roles: { name: string; points: number }[]): string {
  const even = roles.every(({ points }) => points === 1);
  return listOf(roles.map(({ name, points }) => (even ? name : `${name} at ${asPercent(points)} of the budget`)));
}

/** Whole sentences. In a tournament, who has which role goes by lot. */
export function scenariosInWords(
  { scenario, missions = [], roles }: Pick<Played, 'scenario' | 'missions' | 'roles'>,
  byLot = false,
): string {
  const several = missions.length > 1;
  const isEven = missions.every(({ share }) => share === missions[0].share);
  const names = missions.map((each) => (isEven ? each.scenario : `${each.scenario} (${asPercent(each.share)})`));
  const where = (each: MissionSummary): string => (several ? ` in ${each.scenario}` : '');
  const ways = missions.flatMap((each) => (each.roles ? `${rolesInWords(each.roles)}${where(each)}` : []));
  const resized = missions.some((each) => each.roles?.some(({ points }) => points !== 1));
  return [
    several ? `Scenarios: ${listOf(names)}${isEven ? ', equally often' : ''}.` : `Scenario: ${scenario}.`,
    roles && `A plays ${roles.a}, and B ${roles.b}.`,
    !roles &&
      ways.length > 0 &&
      `${byLot ? 'Roles go by lot' : 'Both sides take each role in turn'}: ${ways.join('; ')}.`,
    !roles && resized && "A list grows or shrinks to its role's points.",
    ...missions.map((each) => each.rolled && `Rolled once a battle${where(each)}: ${rolledIn(each)}.`),
  ]
    .filter(Boolean)
    .join(' ');
}
