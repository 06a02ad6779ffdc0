import { z } from 'zod';
import { refuse } from '../dice/problems.ts';
import type { Engine } from '../engine/batches.ts';
import type { SideTally, Tally } from '../engine/tally.ts';
import { section } from '../ruleset/validate.ts';
import { type Estimate, meanFromSums, meanOfCounts, scoreRate } from '../stats/intervals.ts';
import { drawsOf, playContests, type Rates, ratesOf, variantOf, winRateOf } from './contests.ts';
import { type FieldSummary, fieldShape, pointsOf, readField, summaryOfField } from './field/field.ts';
import { listsOf, playField } from './field/rates.ts';
import { described, type Played, playedAs, playShape, readPlay } from './options.ts';
import {
  type BySide,
  bySide,
  type ForceSummary,
  readSides,
  sidesShape,
  warnOfConfined,
  warnOfIllegal,
} from './sides.ts';
import { defineStudy, type Header, headerOf } from './study.ts';

const USUAL_TRIALS = 20_000;
const USUAL_FIELD_TRIALS = 5_000;

export interface Spread {
  mean: Estimate;
  distribution: { value: number; p: number }[];
}

export interface SkirmishResult extends Header<'skirmish'>, Played, Rates {
  method: 'simulated';
  forces: BySide<ForceSummary>;
  /** Only if side B is the field. Its figures and points are then typical ones. */
  field?: FieldSummary;
  /** Side A's, and that of whichever side played first. A draw scores half in both. */
  winRate: Estimate;
  firstPlayer: Estimate;
  rounds: Spread;
  /** Figures still on the table at the end. */
  survivors: BySide<Spread>;
  /** Mean figures in a battle. */
  dead: BySide<number>;
  fled: BySide<number>;
  /** Only if the scenario keeps a score. */
  scores?: BySide<Estimate>;
}

function spreadOf(counts: number[], trials: number): Spread {
  const distribution = counts.map((count, value) => ({ value, p: count / trials })).filter(({ p }) => p > 0);
  return { mean: meanOfCounts(counts), distribution };
}

export const firstPlayerOf = (tally: Tally): Estimate => scoreRate(tally.firstPlayerWins, drawsOf(tally), tally.trials);

export const skirmish = defineStudy({
  name: 'skirmish',
  summary: 'who wins a battle on the board, how fast, and with how many left?',
  arguments: ['a', 'b'],
  examples: [
    'skirmish javukchari "14 man" "10 orc + shield"',
    'skirmish javukchari "5 elf + long-bow" "11 orc" --tactics hold,rush --precision 0.5%',
    'skirmish javukchari "12 dwarf + heavy-armour + shield" --against field',
    'skirmish javukchari "14 man" "7 dwarf + shield" --set units.man.move=3',
  ],
  schema: section({
    ...sidesShape,
    b: described(z.string().optional(), 'the second side'),
    against: described(
      z.enum(['field']).optional(),
      'in place of a second side: fresh lists from the field, at equal points',
      'field',
    ),
    ...fieldShape,
    ...playShape,
  }),
  prepare(ruleset, options, locate) {
    if ((options.b === undefined) === (options.against === undefined))
      refuse('Give either a second side or `--against field`.');
    const fielded = options.against !== undefined;
    if (!fielded && (options.field ?? options.list) !== undefined)
      refuse('`field` and `list` are only for `--against field`.');
    const { whole, fighters, forces } = readSides(ruleset, (option, index) => locate(fielded ? 'a' : option, index));
    const play = readPlay(ruleset, options, locate, { trials: fielded ? USUAL_FIELD_TRIALS : USUAL_TRIALS });
    const contest = { variants: [variantOf(play, ...fighters)], stream: 0 };
    const cost = pointsOf(ruleset, ruleset.priced ? whole[0] : fighters[0]);
    const field = fielded ? readField(ruleset, options, locate, [cost, cost]) : undefined;
    const playOut = async (engine: Engine): Promise<[Tally, ForceSummary]> => {
      if (!field) return [(await playContests(engine, ruleset, play, [contest], 'skirmishes'))[0], forces.b];
      const [tally, figures] = await playField(engine, ruleset, play, fighters[0], listsOf(ruleset, play, field, 0));
      const points = ruleset.priced ? (field.budget[0] + field.budget[1]) / 2 : undefined;
      return [tally, { force: 'the field', figures: Math.round(figures), points }];
    };
    return async (engine): Promise<SkirmishResult> => {
      const [tally, b] = await playOut(engine);
      const { trials, sides } = tally;
      const scoreOf = ({ score, scoreSquares }: SideTally): Estimate =>
        meanFromSums(score / 100, scoreSquares / 100 ** 2, trials);
      return {
        ...headerOf('skirmish', ruleset, [
          ...warnOfIllegal(ruleset, whole.slice(0, field ? 1 : 2)),
          ...warnOfConfined(play.scenario, fighters),
        ]),
        method: 'simulated',
        ...playedAs(play, trials),
        forces: { ...forces, b },
        field: field && summaryOfField(ruleset, field),
        ...ratesOf(tally),
        winRate: winRateOf(tally),
        firstPlayer: firstPlayerOf(tally),
        rounds: spreadOf(tally.rounds, trials),
        survivors: bySide(sides, ({ survivors }) => spreadOf(survivors, trials)),
        dead: bySide(sides, ({ dead }) => dead / trials),
        fled: bySide(sides, ({ fled }) => fled / trials),
        scores: (play.scenario.score ?? play.scenario.scoreEachRound) && bySide(sides, scoreOf),
      };
    };
  },
});
