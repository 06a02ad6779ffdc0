import { quote, refuse, type Source } from '../../../base/problems.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { type Locate, sourcesOf } from '../../options.ts';
import { CostNumbers } from './numbers.ts';

export interface FitPlan {
  numbers: CostNumbers;
  /** The first path that was given, for a message to point at. */
  asked: Source;
}

const RIVALS = {
  pin: 'A number that you leave out stays as it is, and sets the scale as a pin would.',
  flat: 'One tunes your expressions, and the other replaces them.',
  formula: 'One tunes your expressions, and the other finds new ones.',
};

/** Nothing, unless numbers are to be fitted. */
export function fitPlanOf(ruleset: Ruleset, options: Record<string, unknown>, locate: Locate): FitPlan | undefined {
  const paths = sourcesOf({ options, locate }, 'fit');
  if (paths.length === 0) return undefined;
  const [asked] = paths;
  if (!ruleset.priced)
    refuse('This game has no costs, so it has no numbers to fit. Leave this out, to get a price list.', asked);
  for (const [rival, why] of Object.entries(RIVALS))
    if (options[rival]) refuse(`Give \`fit\` or ${quote(rival)}, not both. ${why}`, asked);
  return { numbers: new CostNumbers(ruleset, paths), asked };
}
