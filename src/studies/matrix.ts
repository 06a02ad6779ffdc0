import * as z from 'zod';
import { refuse } from '../base/problems.ts';
import { swappedTally, type Verdicts } from '../engine/tally.ts';
import type { Profile } from '../ruleset/forces/profile.ts';
import { section } from '../ruleset/read/validate.ts';
import type { Estimate } from '../stats/intervals.ts';
import { meanOfEstimates } from '../stats/noise.ts';
import { Armies, fillsFromRoster } from './armies/armies.ts';
import { type Band, bandOf, costOfProfile, NO_COSTS, usualBudget } from './armies/budget.ts';
import { type ArmyExample, atPrintedCosts, checkRoomIn, examplesOf, fieldedIn, shapesOf } from './armies/match.ts';
import { profilesNamed, readProfiles } from './armies/profiles.ts';
import { playContests, trialsOf } from './contests.ts';
import { type Metric, WIN_RATE } from './metrics.ts';
import { mayField } from './missions/orders.ts';
import {
  listOption,
  numberOption,
  type Played,
  type PlayOptions,
  playedOnTable,
  readMixedPlay,
  severalShape,
  sourcesOf,
} from './options.ts';
import { defineStudy, type Header, headerOf } from './study.ts';
import { drawsOf, winRateOf } from './verdicts.ts';

const USUAL_TRIALS = 4_000;
/** With many pairings the usual trials are cut, down to the fewest, to keep all of them within this. */
const USUAL_TOTAL = 264_000;
const FEWEST_TRIALS = 100;

const usualTrialsOf = (profiles: number): number =>
  Math.min(USUAL_TRIALS, Math.max(FEWEST_TRIALS, Math.floor(USUAL_TOTAL / ((profiles * (profiles - 1)) / 2))));

export interface MatrixResult extends Header<'matrix'>, Played {
  budget: Band;
  armies?: ArmyExample[];
  /**
   * `win` is a profile's mean against all the others, or those in `against` if it has that. It is `unranked` if that
   * can't be set beside the others' means. `cost` is absent if the game has none.
   */
  profiles: { profile: string; cost?: number; win: Estimate; against?: string[]; unranked?: true }[];
  /**
   * One for each pair, each way round. `win` is that of `a`, with a draw scoring half, and `draws` is their share. They
   * are `unlike` if the list rules fill out the two armies with different figures.
   */
  cells: { a: string; b: string; win: Estimate; draws: number; trials: number; unlike?: true }[];
}

export const budgetOption = numberOption(
  z.number().positive(),
  "the middle of the range of budgets, or of figures in a game with no costs (default: the game's usual)",
  'POINTS',
);

const METRICS: Metric<MatrixResult, PlayOptions>[] = [
  {
    name: 'wins',
    ...WIN_RATE,
    subjects: profilesNamed,
    read: ({ profiles }) => profiles.map(({ profile, win }) => [profile, win]),
  },
  {
    name: 'pairing',
    ...WIN_RATE,
    onRequest: true,
    subjects: (...asked) =>
      profilesNamed(...asked).flatMap((a, _, all) => all.filter((b) => b !== a).map((b) => `${a} against ${b}`)),
    read: ({ cells }) => cells.map(({ a, b, win }) => [`${a} against ${b}`, win]),
  },
];

export const matrix = defineStudy({
  name: 'matrix',
  summary: 'who beats whom at equal points?',
  arguments: ['profiles'],
  examples: ['matrix javukchari', 'matrix javukchari man "man + shield" "elf + long-bow" --budget 50 --precision 1%'],
  schema: section({
    profiles: listOption("units with their gear (default: the game's units)"),
    budget: budgetOption,
    ...severalShape,
  }),
  forces: ['profiles'],
  metrics: METRICS,
  readsOnlyNamed: (ruleset, { profiles = [] }) => profiles.length > 0 && !fillsFromRoster(ruleset),
  prepare(ruleset, options, locate) {
    const warnings = ruleset.priced ? [] : [NO_COSTS];
    const armies = new Armies(ruleset, readMixedPlay(ruleset, options, locate).scenario);
    const profiles = readProfiles(armies, 'profiles', sourcesOf({ options, locate }, 'profiles'), warnings);
    if (profiles.length < 2)
      refuse('A matrix needs at least two profiles. Name them, as in `"archer" "archer + shield"`.');
    const given = readMixedPlay(ruleset, options, locate, usualTrialsOf(profiles.length));
    const { postings } = given;
    const budget = bandOf(ruleset, options.budget ?? usualBudget(ruleset, profiles));
    if (options.budget !== undefined) checkRoomIn(armies, postings, profiles, budget.most);
    // With one tactic for both sides, a pair's battles give both of its cells, since it plays any roles both ways round.
    const symmetric = given.tactics[0] === given.tactics[1];
    const pairs = profiles.flatMap((a, row) =>
      profiles.filter((_, column) => (symmetric ? column > row : column !== row)).map((b) => [a, b]),
    );
    const contests = pairs.map((pair, stream) => ({
      variants: atPrintedCosts(armies, pair, budget, postings),
      stream,
    }));
    const fielded = pairs.flatMap((pair, index) => fieldedIn(pair, contests[index].variants));
    const play = mayField(given, shapesOf(fielded));
    const ranked = armies.comparable(profiles);
    return async (engine): Promise<MatrixResult> => {
      const tallies = await playContests(engine, play, contests, 'matrix');
      const verdicts = new Map(profiles.map((profile) => [profile, new Map<Profile, Verdicts>()]));
      for (const [index, [a, b]] of pairs.entries()) {
        verdicts.get(a)?.set(b, tallies[index]);
        if (symmetric) verdicts.get(b)?.set(a, swappedTally(tallies[index]));
      }
      const rows = profiles.map((a) =>
        [...(verdicts.get(a) ?? [])].map(([b, tally]) => ({
          a: a.name,
          b: b.name,
          win: winRateOf(tally),
          draws: drawsOf(tally) / tally.trials,
          trials: tally.trials,
          unlike: !armies.areAlike(a, b) || undefined,
        })),
      );
      return {
        ...headerOf('matrix', ruleset, warnings),
        ...playedOnTable(play, trialsOf(tallies)),
        budget,
        armies: examplesOf(fielded, budget),
        profiles: profiles.map((profile, row) => {
          const isRanked = ranked.includes(profile);
          const others = (isRanked ? ranked : profiles).filter((other) => other !== profile);
          const judges = (isRanked ? others : armies.judgesOf(profile, others)).map(({ name }) => name);
          return {
            profile: profile.name,
            cost: ruleset.priced ? costOfProfile(ruleset, profile) : undefined,
            win: meanOfEstimates(rows[row].filter(({ b }) => judges.includes(b)).map(({ win }) => win)),
            against: judges.length < rows[row].length ? judges : undefined,
            unranked: !isRanked || undefined,
          };
        }),
        cells: rows.flat(),
      };
    };
  },
});
