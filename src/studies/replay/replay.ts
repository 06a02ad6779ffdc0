import * as z from 'zod';
import { withCommas } from '../../base/limits.ts';
import { quote, refuse } from '../../base/problems.ts';
import type { Recording } from '../../engine/recording.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { section } from '../../ruleset/read/validate.ts';
import { type FieldSummary, summaryOfField } from '../field/field.ts';
import { type Locate, numberOption, optionOf, type Played, playedOnTable, playShape, textOption } from '../options.ts';
import { matchShape, readMatch, usualTrials } from '../skirmish/match.ts';
import { defineStudy, type Header, headerOf } from '../study.ts';
import { type Replayable, readSavedSeries } from './saved.ts';
import { ENDINGS, type Ending, recordTrial, recordTypical } from './trials.ts';

const LAST_TRIAL = 1e12;
/** Each list of the field is drawn after all those before it. */
const LAST_FIELD_TRIAL = 1_000_000;

export interface ReplayResult extends Header<'replay'>, Omit<Played, 'trials'> {
  /** Only if side B was drawn from the field. */
  field?: FieldSummary;
  /** Only if the trial was chosen for its ending. */
  typical?: Ending;
  battle: Recording;
}

const { seed, scenario, tactics } = playShape;
const first = textOption('the first side, such as "4 dwarf + shield"');
const seriesShape = { ...matchShape, a: first, seed, scenario, tactics };

const schema = section({
  ...seriesShape,
  trial: numberOption(
    z.number().int().min(0).max(LAST_TRIAL),
    "which of the skirmish's battles to show, counting from 0 (default: 0)",
  ),
  typical: optionOf(
    z.preprocess((value) => (typeof value === 'string' ? value.toLowerCase() : value), z.enum(ENDINGS)),
    'in place of a trial: a typical win for a or b, or a typical draw',
    'a|b|draw',
  ),
  from: textOption('in place of the sides: a saved skirmish, or a report that has one', 'FILE.json'),
  number: numberOption(z.number().int().min(1), 'which study of that report, counting from 1'),
});

type Options = z.output<typeof schema>;

function readSeries(rules: Ruleset, options: Options, locate: Locate): Replayable {
  const { from, number, trial = 0 } = options;
  if (from === undefined) {
    if (number !== undefined) refuse('`number` is only for `--from`.');
    if (options.a === undefined) refuse('Give the two sides, or a saved skirmish with `--from FILE.json`.');
    return { ...readMatch(rules, options, locate), trials: usualTrials(options) };
  }
  const file = locate('from');
  if (file.text === from) refuse('`from` is for the command line. Here, give the sides as `a` and `b`.');
  const given = Object.keys(seriesShape).find((key) => options[key as keyof Options] !== undefined);
  if (given ?? rules.source.overrides.length > 0) {
    const what = given === 'a' ? 'the sides' : quote(`--${given ?? 'set'}`);
    refuse(`\`--from\` takes everything about the skirmish from ${from}. Leave out ${what}.`);
  }
  const saved = readSavedSeries(rules, file, number);
  if (trial >= saved.trials) refuse(`${from} has trials 0 to ${withCommas(saved.trials - 1)}. Choose one of them.`);
  return saved;
}

export const replay = defineStudy({
  name: 'replay',
  summary: 'what happened in one battle of a skirmish, turn by turn?',
  arguments: ['a', 'b'],
  examples: [
    'replay javukchari "6 man" "4 orc + shield" --trial 7',
    'replay javukchari "5 elf + long-bow" "11 orc" --typical b --out battle.html',
    'replay javukchari "12 dwarf + shield" --against field --trial 3',
  ],
  schema,
  forces: ['a', 'b', 'list'],
  prepare(rules, options, locate) {
    const { trial = 0, typical } = options;
    if (options.trial !== undefined && typical) refuse('Give `trial` or `typical`, not both.');
    const series = readSeries(rules, options, locate);
    const { play, field, trials, warnings } = series;
    if (field && trial > LAST_FIELD_TRIAL)
      refuse(`Against the field, the last trial that can be replayed is ${withCommas(LAST_FIELD_TRIAL)}.`);
    const { trials: _, ...played } = playedOnTable(play, 1);
    return async (engine): Promise<ReplayResult> => {
      const battle = typical
        ? (await recordTypical(engine, series, [typical], trials))[typical]
        : await recordTrial(engine, series, trial);
      if (!battle) {
        const ending = typical === 'draw' ? 'a draw' : `a win for ${typical?.toUpperCase()}`;
        refuse(`None of the first ${withCommas(trials)} battles is ${ending}. Choose another ending, or a \`trial\`.`);
      }
      const header = headerOf('replay', play.ruleset, warnings);
      return { ...header, ...played, field: field && summaryOfField(play.ruleset, field), typical, battle };
    };
  },
});
