import type { SideTally, Tally } from '../engine/tally.ts';
import { section } from '../ruleset/validate.ts';
import { type Estimate, meanFromSums, meanOfCounts, scoreRate } from '../stats/intervals.ts';
import { drawsOf, playContests, type Rates, ratesOf, variantOf, winRateOf } from './contests.ts';
import { type Played, playedAs, playShape, readPlay } from './options.ts';
import { type BySide, bySide, type ForceSummary, readSides, sidesShape, warnOfIllegal } from './sides.ts';
import { defineStudy, type Header, headerOf } from './study.ts';

const USUAL_TRIALS = 20_000;

export interface Spread {
  mean: Estimate;
  distribution: { value: number; p: number }[];
}

export interface SkirmishResult extends Header<'skirmish'>, Played, Rates {
  method: 'simulated';
  forces: BySide<ForceSummary>;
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
    'skirmish javukchari "14 man" "7 dwarf + shield" --set units.man.move=3',
  ],
  schema: section({ ...sidesShape, ...playShape }),
  prepare(ruleset, options, locate) {
    const { whole, fighters, forces } = readSides(ruleset, locate);
    const play = readPlay(ruleset, options, locate, { trials: USUAL_TRIALS });
    const contest = { variants: [variantOf(play, ...fighters)], stream: 0 };
    return async (engine): Promise<SkirmishResult> => {
      const [tally] = await playContests(engine, ruleset, play, [contest], 'skirmishes');
      const { trials, sides } = tally;
      const scoreOf = ({ score, scoreSquares }: SideTally): Estimate =>
        meanFromSums(score / 100, scoreSquares / 100 ** 2, trials);
      return {
        ...headerOf('skirmish', ruleset, warnOfIllegal(ruleset, whole)),
        method: 'simulated',
        ...playedAs(play, trials),
        forces,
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
