import * as z from 'zod';
import { quote } from '../base/problems.ts';
import { costOfFigure, costOfForce, costOfGroup } from '../ruleset/forces/cost.ts';
import { sizeOfForce, sizeOfGroup, textOfForce, textOfGroup } from '../ruleset/forces/force.ts';
import { faultsOfForce } from '../ruleset/forces/legality.ts';
import { parseForce } from '../ruleset/forces/parse.ts';
import { warnOfUnmeasured } from '../ruleset/forces/unmeasured.ts';
import { section } from '../ruleset/read/validate.ts';
import { exactly } from '../stats/intervals.ts';
import { described, numberOption } from './options.ts';
import { defineStudy, type Header, headerOf } from './study.ts';

export interface CostResult extends Header<'cost'> {
  force: string;
  figures: number;
  points: number;
  /** False if the game has no costs. */
  priced: boolean;
  budget?: number;
  legal: boolean;
  problems: string[];
  groups: { group: string; figures: number; points: number }[];
}

export const cost = defineStudy({
  name: 'cost',
  summary: 'what does a force cost, and is it legal?',
  arguments: ['force'],
  examples: ['cost javukchari "4 dwarf + shield, 2 elf + long-bow"', 'cost javukchari "20 orc + shield" --budget 100'],
  schema: section({
    force: described(z.string(), 'a force, such as "4 dwarf + shield, 2 elf"'),
    budget: numberOption(z.number().min(0), 'the most that it may cost', 'POINTS'),
  }),
  forces: ['force'],
  metrics: [
    { name: 'points', words: 'cost', read: ({ points }: CostResult) => exactly(points) },
    {
      name: 'problems',
      words: 'number of list rules broken',
      read: (cost: CostResult) => exactly(cost.problems.length),
    },
  ],
  readsOnlyNamed: () => true,
  prepare(ruleset, { budget }, locate) {
    const force = parseForce(ruleset, locate('force'));
    const refunds = force.flatMap((group) =>
      group.flatMap(({ profile }) => {
        const each = costOfFigure(ruleset, profile, group);
        return each < 0 ? `${quote(profile.name)} costs ${each}, which is less than nothing.` : [];
      }),
    );
    const problems = [...faultsOfForce(ruleset, force, budget), ...new Set(refunds)];
    const [points, usual] = [costOfForce(ruleset, force), ruleset.lists.budget];
    const warnings = ruleset.priced ? [] : ['This game has no costs, so every force comes to 0 points.'];
    warnings.push(...force.flat().flatMap(({ profile }) => warnOfUnmeasured(ruleset, profile)));
    if (budget === undefined && usual !== undefined && points > usual) {
      warnings.push(
        `The force costs ${points}, over the game's usual budget of ${usual}. Give \`--budget\` to hold it to one.`,
      );
    }
    const result: CostResult = {
      ...headerOf('cost', ruleset, warnings),
      force: textOfForce(force),
      figures: sizeOfForce(force),
      points,
      priced: ruleset.priced,
      budget,
      legal: problems.length === 0,
      problems,
      groups: force.map((group) => ({
        group: textOfGroup(group),
        figures: sizeOfGroup(group),
        points: costOfGroup(ruleset, group),
      })),
    };
    return async () => result;
  },
});
