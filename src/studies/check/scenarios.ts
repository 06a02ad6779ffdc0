/** Scenarios as they were read, with what was taken for the keys that they leave out. */
import { textOf } from '../../base/problems.ts';
import type { Rule } from '../../dice/program.ts';
import type { Chances, Ruleset, Scenario } from '../../ruleset/model.ts';
import type { Spot } from '../../ruleset/read/spot.ts';
import type { ScenarioRead } from './result.ts';

const rangeOf = (chances: Chances<number> | undefined, most: number): [number, number] => [
  chances?.[0].value ?? most,
  most,
];

/** A rule of the file goes by its name, and one that is written on the spot by its words. */
export const ruleRead = ({ rulebook }: Ruleset, rule?: Rule): string | undefined =>
  rule && ([...rulebook.names.values()].includes(rule.name) ? rule.name : textOf(rule.span).trim());

export function scenarioRead(ruleset: Ruleset, scenario: Scenario, spot: Spot): ScenarioRead {
  const { name, table, grid, rolls, roles, deploy, objectives, held, atLimit } = scenario;
  return {
    ...{ name, table, grid, atLimit },
    gap: roles?.[0].zone ? undefined : rangeOf(rolls.gap, scenario.gap),
    rounds: rangeOf(rolls.rounds, scenario.rounds),
    deployBy: deploy.by,
    near: deploy.near,
    terrain: [...new Set(scenario.terrain.flatMap(({ kinds }) => kinds.map((kind) => kind.name)))],
    objectives: objectives.length,
    held: objectives.length > 0 ? held : undefined,
    score: ruleRead(ruleset, scenario.score),
    scoreEachRound: ruleRead(ruleset, scenario.scoreEachRound),
    options: [...rolls.options.keys()].flatMap((key) => {
      const at = spot.in('options').in(key);
      return at.exists
        ? { name: ruleset.rulebook.vocabulary.options.get(key)?.name ?? key, value: at.source.text }
        : [];
    }),
    roles: roles?.map(({ zone, ...role }) => ({
      name: role.name,
      zone: zone && [
        [zone.left, zone.bottom],
        [zone.right, zone.top],
      ],
      first: role.first,
      points: role.points,
      score: ruleRead(ruleset, role.score),
      breakPoints: { group: role.breakGroup, side: role.breakSide },
    })),
  };
}
