/** The scenarios that a game is usually played in, and how often. */
import { quote } from '../../../base/problems.ts';
import type { Scenario, ScenarioMix } from '../../model.ts';
import type { Spot } from '../../read/spot.ts';
import type { WrittenGame } from '../game.ts';

export const WEIGHT_ADVICE =
  'Say how often it is played with a number from 0 up, such as `2`, or a share such as `40%`.';
export const MIXED_WEIGHTS = 'Give every scenario a percentage, or none of them. Without one, a scenario counts as 1.';

/** Nothing, if it is not a weight. */
export function readWeight(text: string): number | undefined {
  const [, digits] = /^\s*(\d{1,9}(?:\.\d+)?|\.\d+)\s*%?\s*$/.exec(text) ?? [];
  return digits === undefined ? undefined : Number(digits);
}

/** `50%` beside `1` has no sure meaning. A weight of 0 means the same either way. */
export const areMixed = (weights: string[]): boolean =>
  new Set(weights.filter((text) => readWeight(text)).map((text) => text.includes('%'))).size > 1;

/** It is empty if nothing has any weight. */
export function mixOf(weighted: [Scenario, number][]): ScenarioMix {
  const total = weighted.reduce((sum, [, weight]) => sum + weight, 0);
  return weighted.flatMap(([scenario, weight]) => (weight > 0 ? { scenario, weight, share: weight / total } : []));
}

export function readScenarioMix({ root, file }: WrittenGame, scenarios: Map<string, Scenario>): ScenarioMix {
  const [spot, written] = [root.in('scenario_mix'), file.scenario_mix];
  if (written === undefined) return mixOf([[[...scenarios.values()][0], 1]]);
  const entries: [name: string, weight: number | string, at: Spot][] =
    typeof written === 'string' || Array.isArray(written)
      ? spot.items(written).map(([name, at]) => [name, 1, at])
      : spot.each(written);
  const found = new Map<Scenario, number>();
  const faults = spot.problems.length;
  for (const [name, text, at] of entries) {
    const scenario = at.find(name, scenarios, 'a scenario');
    const weight = readWeight(String(text)) ?? at.complain(WEIGHT_ADVICE) ?? 0;
    if (scenario && found.has(scenario))
      at.complain(
        `${quote(name)} is given twice. To play it more often, give weights, as in \`{ raid: 2, siege: 1 }\`.`,
      );
    if (scenario) found.set(scenario, weight);
  }
  if (areMixed(entries.map(([, text]) => String(text)))) spot.complain(MIXED_WEIGHTS);
  const mix = mixOf([...found]);
  if (mix.length === 0 && spot.problems.length === faults)
    spot.complain('Name at least one scenario, with a weight above 0.');
  return mix;
}
