import type { Engine, Order } from '../../engine/batches.ts';
import type { Recording } from '../../engine/recording.ts';
import type { Block, Tally } from '../../engine/tally.ts';
import { section } from '../../ruleset/read/validate.ts';
import { type Estimate, meanFromSums, meanOfCounts } from '../../stats/intervals.ts';
import { playContests } from '../contests.ts';
import { type FieldSummary, middleOf, summaryOfField } from '../field/field.ts';
import { pairingOf } from '../field/pairs.ts';
import { playField } from '../field/rates.ts';
import { battleMetrics, FIRST_TURN, type Metric, ofSides, SIDE_NAMES } from '../metrics.ts';
import { mixAsked, type Played, type PlayOptions, playedOnTable, playShape } from '../options.ts';
import { typicalWins } from '../replay/trials.ts';
import { type BySide, bySide, type ForceSummary } from '../sides.ts';
import { defineStudy, type Header, headerOf } from '../study.ts';
import { openerRateOf, type Rates, ratesOf, tracedIn, winRateOf } from '../verdicts.ts';
import { matchShape, readMatch } from './match.ts';
import { type Trade, tradesOf } from './trades.ts';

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
  /** What each profile removed and lost. The field has an entry for each unit, whatever its gear. */
  traded?: BySide<Trade[]>;
  /** Only if the scenario keeps a score. */
  scores?: BySide<Estimate>;
  /** What the round limit brings: a draw, or a win for the higher score. */
  atLimit?: 'draw' | 'score';
  /** A typical win of each side that had any. */
  typical?: Partial<BySide<Recording>>;
}

function spreadOf(tally: Tally, counts: number[], sumOf: (block: Block) => number): Spread {
  const distribution = counts.map((count, value) => ({ value, p: count / tally.trials })).filter(({ p }) => p > 0);
  const span = Math.max(1, distribution[distribution.length - 1].value - distribution[0].value);
  return { mean: tracedIn(tally, meanOfCounts(counts), sumOf, span), distribution };
}

const METRICS: Metric<SkirmishResult, PlayOptions>[] = [
  ...battleMetrics<SkirmishResult>(({ winRate, rounds, survivors: { a, b } }) => ({
    winRate,
    rounds: rounds.mean,
    survivors: { a: a.mean, b: b.mean },
  })),
  FIRST_TURN,
  {
    name: 'score',
    words: 'score',
    subjects: () => SIDE_NAMES,
    applies: (...asked) => mixAsked(...asked)[0].scenario.scored,
    read: ({ scores }) => (scores ? ofSides(scores) : []),
  },
];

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
  schema: section({ ...matchShape, ...playShape }),
  forces: ['a', 'b', 'list'],
  metrics: METRICS,
  readsOnlyNamed: (_, { against }) => against === undefined,
  prepare(ruleset, options, locate) {
    const match = readMatch(ruleset, options, locate);
    const { play, fighters, forces, field, warnings } = match;
    const contest = { variants: [{ ...pairingOf(play, ...fighters), weight: 1 }], stream: 0 };
    const playOut = async (engine: Engine): Promise<[Tally, ForceSummary]> => {
      const accounts: Order['accounts'] = engine.comparing ? undefined : ['profiles', field ? 'units' : 'profiles'];
      if (!field) return [(await playContests(engine, play, [{ ...contest, accounts }], 'skirmishes'))[0], forces.b];
      const [tally, figures] = await playField(engine, play, fighters[0], field, undefined, accounts);
      const points = ruleset.priced ? middleOf(field) : undefined;
      return [tally, { force: 'the field', figures: Math.round(figures), points }];
    };
    return async (engine): Promise<SkirmishResult> => {
      const [tally, b] = await playOut(engine);
      const { trials, sides, accounted = trials } = tally;
      const scoreOf = (side: number): Estimate => {
        const mean = meanFromSums(sides[side].score / 100, sides[side].scoreSquares / 100 ** 2, trials);
        return tracedIn(tally, mean, ({ scores }) => scores[side] / 100);
      };
      return {
        ...headerOf('skirmish', ruleset, warnings),
        method: 'simulated',
        ...playedOnTable(play, trials),
        forces: { ...forces, b },
        field: field && summaryOfField(ruleset, field),
        ...ratesOf(tally),
        winRate: winRateOf(tally),
        firstPlayer: openerRateOf(tally),
        rounds: spreadOf(tally, tally.rounds, ({ rounds }) => rounds),
        survivors: bySide([0, 1], (side) => spreadOf(tally, sides[side].survivors, ({ left }) => left[side])),
        dead: bySide(sides, ({ dead }) => dead / trials),
        fled: bySide(sides, ({ fled }) => fled / trials),
        traded: engine.comparing
          ? undefined
          : bySide(sides, ({ ledger = {} }) => tradesOf(ledger, accounted, play.scenario.objectives.length > 0)),
        scores: play.scenario.scored ? bySide([0, 1], scoreOf) : undefined,
        atLimit: play.scenario.atLimit,
        typical: engine.comparing ? undefined : await typicalWins(engine, match, tally),
      };
    };
  },
});
