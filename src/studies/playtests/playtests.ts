import * as z from 'zod';
import { middleValue } from '../../base/maps.ts';
import { section } from '../../ruleset/read/validate.ts';
import { pointsOf } from '../armies/budget.ts';
import { fieldShape, readField } from '../field/field.ts';
import { trialsFor } from '../meta/plan.ts';
import type { Metric } from '../metrics.ts';
import { NO_FILES } from '../opener.ts';
import {
  countOption,
  described,
  listOption,
  numberOption,
  playedAs,
  playShape,
  precisionOption,
  readPlay,
  sourcesOf,
} from '../options.ts';
import { defineStudy, headerOf } from '../study.ts';
import { forcesOption, planLog } from './plan.ts';
import type { PlaytestsResult } from './result.ts';

const USUAL_NEXT = 4;
const MOST_NEXT = 20;
const MOST_TRIALS = 500_000;

const METRICS: Metric<PlaytestsResult, unknown>[] = [
  { name: 'gain', words: "Brier score's gain on a coin", gains: true, read: ({ brier }) => brier.gain },
  { name: 'following', words: 'real log odds over the simulated', read: ({ following }) => following },
];

export const playtests = defineStudy({
  name: 'playtests',
  summary: 'does the simulation match your real games, and what should you play next?',
  arguments: ['sheet'],
  examples: [
    'playtests javukchari playtests.csv',
    'playtests javukchari playtests.csv --forces "Wall: 25 man + shield" --next 6',
  ],
  schema: section({
    sheet: described(z.string(), 'a log of games, with a row for each under the headings A, B and Winner', 'SHEET'),
    forces: forcesOption,
    next: numberOption(z.number().int().min(0).max(MOST_NEXT), `how many games to propose (default: ${USUAL_NEXT})`),
    ...fieldShape,
    ...playShape,
    scenario: listOption(
      "the scenario of any game for which the log names none (default: the rule file's first)",
      'NAME',
    ),
    trials: countOption(MOST_TRIALS, 'how many battles to play for each game of the log'),
    precision: precisionOption(0.002, "the 95% half-width of the simulation's chance for each game, as 0.02 or 2%"),
  }),
  forces: ['list'],
  metrics: METRICS,
  prepare(ruleset, options, locate, opener = NO_FILES) {
    const asked = readPlay(ruleset, options, locate);
    const { log, play, usualTrials } = planLog(
      asked,
      locate('sheet'),
      sourcesOf({ options, locate }, 'forces'),
      opener,
    );
    const { games } = log;
    const trials = options.trials ?? (options.precision === undefined ? usualTrials : trialsFor(options.precision));
    const budget = middleValue(
      games.flatMap(({ sides, scenario, role }) =>
        sides.map(({ force }, side) => pointsOf(ruleset, force) / (scenario.roles?.[role ^ side].points ?? 1)),
      ),
    );
    const field = readField(ruleset, options, locate, [budget, budget]);
    return async (engine): Promise<PlaytestsResult> => {
      const { examine } = await import('./run.ts');
      const warnings = [...log.warnings];
      const { analysis, forecasts, model } = await examine(engine, play, games, trials, warnings);
      const count = engine.comparing ? 0 : (options.next ?? USUAL_NEXT);
      const [{ canWeigh }, { proposeGames }] = await Promise.all([import('./adjustments.ts'), import('./next.ts')]);
      const [next, more] =
        count > 0 && canWeigh(model)
          ? await proposeGames(engine, play, { games, forecasts, field, count, trials }, warnings)
          : [[], 0];
      return {
        ...headerOf('playtests', ruleset, warnings),
        ...playedAs(play, forecasts.trials + more),
        sheet: log.name,
        basis: ruleset.priced ? 'points' : 'numbers',
        ...analysis,
        leftOut: log.leftOut,
        next,
      };
    };
  },
});
