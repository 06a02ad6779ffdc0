/** The sizes of units: those for which a scenario has no room, and those that the file leaves open. */
import { groupBy } from '../../base/maps.ts';
import { listNames, namesOf } from '../../base/names.ts';
import { attempt, type Problem, problem, quote } from '../../base/problems.ts';
import { tidy } from '../../dice/operators.ts';
import { baseOf, sizeOfZone } from '../../engine/deployment.ts';
import { fitsZone } from '../../engine/zone.ts';
import { fewestOf } from '../../ruleset/forces/force.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Part, Ruleset, Scenario } from '../../ruleset/model.ts';
import type { Spot } from '../../ruleset/read/spot.ts';
import { plainProfiles, usualBudget } from '../armies/budget.ts';
import { isAttached } from '../field/troops.ts';
import { hasBodies, needsSize, sizesOf } from '../field/units.ts';
import type { TestFigures } from './test-figures.ts';

const MOST_SAID = 8;
/** The smallest base that is sold, in millimetres. */
const SMALLEST_BASE = 15;

function faultIn(ruleset: Ruleset, scenario: Scenario, profile: Profile): string | undefined {
  const [small] = [0, 1]
    .map((side) => ({ ...sizeOfZone(scenario, side), role: scenario.roles?.[side] }))
    .sort((a, b) => a.width * a.depth - b.width * b.depth);
  const { width } = baseOf(profile, scenario);
  const count = [1, fewestOf(profile), profile.unit.groupSize?.[1] ?? 1].find(
    (size) => !fitsZone(ruleset, scenario, [[{ profile, count: size }]]),
  );
  if (count === undefined) return undefined;
  const zone = `the deployment zone of ${quote(scenario.name)}, which is ${tidy(small.width)} by ${tidy(small.depth)}`;
  const enlarge = small.role?.zone ? `enlarge the \`zone\` of ${quote(small.role.name)}` : 'enlarge the `table`';
  if (count > 1)
    return `A group of ${count} ${quote(profile.name)} doesn't fit ${zone}. Change its \`files\`, \`base\` or \`group_size\`, or ${enlarge}.`;
  const advice =
    width >= SMALLEST_BASE
      ? `If that is millimetres, write ${quote(`${width}mm`)}.`
      : `Make it smaller, or ${enlarge}.`;
  return `The \`base\` of ${quote(profile.name)} doesn't fit ${zone}. ${advice}`;
}

/** One warning for each unit or piece of gear. A `base` or `files` that can't be worked out at all joins `errors`. */
export function findOversized(ruleset: Ruleset, root: Spot, { kits }: TestFigures, errors: Problem[]): Problem[] {
  const warnings: Problem[] = [];
  const said = new Set<Part>();
  for (const profile of [...kits.values()].flat()) {
    const part = profile.gear.find(({ base, files }) => base ?? files) ?? profile.unit;
    if (!(profile.base ?? profile.files) || said.has(part) || said.has(profile.unit) || said.size >= MOST_SAID)
      continue;
    const { keySpan } = root.in(part === profile.unit ? 'units' : 'gear').in(part.name);
    const faults: Problem[] = [];
    const [warning] =
      attempt(faults, () => [...ruleset.scenarios.values()].flatMap((each) => faultIn(ruleset, each, profile) ?? [])) ??
      [];
    errors.push(...faults.map((fault) => (fault.place ? fault : problem(fault.message, keySpan))));
    if (warning) warnings.push(problem(warning, keySpan));
    if (warning || faults.length > 0) said.add(part);
  }
  return warnings;
}

/** For units that play as bodies or blocks, and have no `group_size`. */
export function sizesTaken(ruleset: Ruleset): string[] {
  const unsized = plainProfiles(ruleset).filter(
    (profile) => !profile.unit.groupSize && needsSize(ruleset, profile) && !isAttached(ruleset, profile),
  );
  const sizeOf = (profile: Profile): string => [...new Set(sizesOf(ruleset, profile))].join(' to ');
  return groupBy(unsized, sizeOf).map((alike) => {
    const size = sizeOf(alike[0]);
    return `With no \`group_size\`, studies field ${listNames(namesOf(alike))} ${size === '1' ? 'singly' : `in groups of ${size}`}.`;
  });
}

/** In a game of units, every price depends on how many of them a side has. */
export function budgetTaken(ruleset: Ruleset): string[] {
  const { budget, figures } = ruleset.lists;
  const usual = hasBodies(ruleset) && (budget ?? figures) === undefined && attempt([], () => usualBudget(ruleset));
  if (!usual) return [];
  const [size, key] = ruleset.priced ? ['points', 'budget'] : ['figures', 'figures'];
  return [
    `A side is taken to have about ${Math.round(usual)} ${size}. For your own size of game, give \`${key}\` under \`lists\`.`,
  ];
}
