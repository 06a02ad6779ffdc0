/** Who meets whom in a skirmish: two forces, or one and the field. A replay reads them in the very same way. */

import * as z from 'zod';
import { refuse } from '../../base/problems.ts';
import { tidy } from '../../dice/operators.ts';
import { checkZone } from '../../engine/zone.ts';
import { sizeOfForce } from '../../ruleset/forces/force.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { pointsOf } from '../armies/budget.ts';
import { fieldShape, readField, warnOfIllegalLists } from '../field/field.ts';
import { checkDrawable } from '../field/rates.ts';
import { type Locate, optionOf, type PlayOptions, readPlay, textOption } from '../options.ts';
import { type Series, seriesOf } from '../replay/trials.ts';
import { readSides, type Sides, sidesShape, warnOfConfined, warnOfIllegal } from '../sides.ts';

const USUAL_TRIALS = 20_000;
export const USUAL_FIELD_TRIALS = 5_000;

export const matchShape = {
  ...sidesShape,
  b: textOption('the second side'),
  against: optionOf(
    z.enum(['field']),
    "in place of a second side: fresh lists from the field, at equal points or at their role's",
    'field',
  ),
  ...fieldShape,
};

type MatchOptions = Omit<z.output<z.ZodObject<typeof matchShape>>, 'a'> & PlayOptions;

interface Match extends Series, Pick<Sides, 'forces'> {
  warnings: string[];
}

export const usualTrials = ({ against }: MatchOptions): number => (against ? USUAL_FIELD_TRIALS : USUAL_TRIALS);

/** `whole` are the two forces with the figures that don't fight, which count towards what is legal. */
export const warnOfSeries = (
  { play: { ruleset, scenario }, fighters, field }: Series,
  whole: Sides['whole'],
): string[] => [
  ...warnOfIllegal(ruleset, whole.slice(0, field ? 1 : 2)),
  ...(field ? warnOfIllegalLists(ruleset, field) : []),
  ...warnOfConfined(scenario, fighters),
];

export function readMatch(ruleset: Ruleset, options: MatchOptions, locate: Locate): Match {
  if ((options.b === undefined) === (options.against === undefined))
    refuse('Give either a second side or `--against field`.');
  const fielded = options.against !== undefined;
  if (!fielded && (options.field ?? options.list) !== undefined)
    refuse('`field` and `list` are only for `--against field`.');
  const { whole, fighters, forces } = readSides(ruleset, (option, index) => locate(fielded ? 'a' : option, index));
  const play = readPlay(ruleset, options, locate, usualTrials(options));
  // The larger is checked first, so that a table which is enlarged for it holds both.
  const { roles } = play.scenario;
  const sides = fielded ? [0] : [0, 1].sort((a, b) => sizeOfForce(fighters[b]) - sizeOfForce(fighters[a]));
  for (const side of sides) checkZone(ruleset, play.scenario, fighters[side], side);
  const own = pointsOf(ruleset, ruleset.priced ? whole[0] : fighters[0]);
  const cost = roles ? tidy((own * roles[1].points) / roles[0].points) : own;
  const field = fielded ? readField(ruleset, options, locate, [cost, cost]) : undefined;
  if (field) checkDrawable(play, field);
  const series = seriesOf(play, fighters, field);
  return { ...series, forces, warnings: warnOfSeries(series, whole) };
}
