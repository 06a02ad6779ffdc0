import * as z from 'zod';
import { withCommas } from '../base/limits.ts';
import { quote, refuse } from '../base/problems.ts';
import { settle, type Working } from '../duel/auto.ts';
import { warnOfArcs, warnOfEntrances, warnOfReach, warnOfReform, warnOfRolledOptions } from '../duel/caveats.ts';
import type { Chain } from '../duel/chain/chain.ts';
import type { Solution } from '../duel/chain/solve.ts';
import { walkOf } from '../duel/chain/walk.ts';
import { MOST_ROUNDS } from '../duel/sample.ts';
import { NotExact } from '../duel/state/budget.ts';
import { type Duel, openingOfDuel, type Terms } from '../duel/state/opening.ts';
import type { Parting } from '../duel/state/standing.ts';
import { type DuelSource, type Engine, gameOf, playDuels } from '../engine/batches.ts';
import { addInto, type DuelTally, emptyDuelTally } from '../engine/tally.ts';
import { countEnding, packChain } from '../engine/walker.ts';
import { textOfForce } from '../ruleset/forces/force.ts';
import { faultsOfProfile } from '../ruleset/forces/legality.ts';
import { attackPhasesOf } from '../ruleset/play/attacks.ts';
import { rulesInPlay, turnOf } from '../ruleset/play/in-play.ts';
import { section } from '../ruleset/read/validate.ts';
import { type Estimate, exactly, meanFromSums, meanOfCounts, wilson } from '../stats/intervals.ts';
import { nextStage } from '../stats/stopping.ts';
import { readPresets } from './given.ts';
import { battleMetrics } from './metrics.ts';
import {
  countOption,
  listOption,
  numberOption,
  type Play,
  type Played,
  playedAs,
  playShape,
  readPlay,
  sourcesOf,
} from './options.ts';
import { type BySide, bySide, type ForceSummary, readSides, sidesShape } from './sides.ts';
import { defineStudy, type Header, headerOf } from './study.ts';
import { type Rates, ratesOf, tracedIn, widestOf, winRateOf } from './verdicts.ts';

/** For a duel that can't be solved: the first if its chain can still be walked, the second if not. */
const USUAL_WALKS = 1_000_000;
const USUAL_SAMPLES = 2_000;
const FIRST_CHECKPOINT = 100;
const LONGEST_WALKED_ROUNDS = 1e6;

interface Figures extends Rates {
  /** Side A's, with a draw scoring half. */
  winRate: Estimate;
  /** Until it ends, or until it can no longer end. */
  rounds: Estimate;
  survivors: BySide<Estimate>;
  /** The chance of ending with no figures, with one, and so on. Results saved by older versions have none. */
  survivorChances?: BySide<Estimate[]>;
}

export interface DuelResult extends Header<'duel'>, Played, Figures {
  method: 'exact' | 'simulated';
  forces: BySide<ForceSummary>;
  /** Absent for a duel that starts in contact. */
  distance?: number;
  /** Only if they were asked for. */
  roundLimit?: number;
  given?: string[];
  /** If it was simulated: side A's chance as the trials mounted up, and the exact answer if there is one. */
  convergence?: { trials: number; a: Estimate }[];
  exact?: { a: number; b: number; draw: number };
}

type Estimator = (count: number, trials: number) => Estimate;

const survivorChancesOf = ({ survivors, trials }: DuelTally, forces: BySide<ForceSummary>, estimate: Estimator) =>
  bySide([0, 1], (side) =>
    Array.from({ length: forces[side === 0 ? 'a' : 'b'].figures + 1 }, (_, left) =>
      estimate(survivors[side][left] ?? 0, trials),
    ),
  );

function exactFigures({ endings }: Chain, { chances, rounds }: Solution, forces: BySide<ForceSummary>): Figures {
  const tally = emptyDuelTally();
  for (const [index, ending] of endings.entries()) countEnding(tally, ending, chances[index]);
  const share: Estimator = (chance, total) => exactly(Math.min(1, chance / total));
  const rates = ratesOf(tally, share);
  return {
    ...rates,
    winRate: exactly(rates.a.value + rates.draw.value / 2),
    rounds: exactly(rounds),
    survivors: bySide(tally.survivors, (counts) => exactly(meanOfCounts(counts).value)),
    survivorChances: survivorChancesOf(tally, forces, share),
  };
}

/** Stages that each double the trials played, so that the answer can be shown as it settles. */
function doublingsTo(trials: number): number[] {
  const stages: number[] = [];
  for (let played = 0; played < trials; played += stages[stages.length - 1])
    stages.push(Math.min(trials - played, played || FIRST_CHECKPOINT));
  return stages;
}

async function simulate(
  engine: Engine,
  source: DuelSource,
  { seed, effort }: Play,
): Promise<[DuelTally, DuelResult['convergence']]> {
  const tally = emptyDuelTally();
  const convergence = [];
  for (;;) {
    const wanted = nextStage(effort, tally.trials, () => widestOf(tally));
    if (wanted === 0) return [tally, convergence];
    const stages = 'trials' in effort && !engine.comparing ? doublingsTo(wanted) : [wanted];
    const onProgress: Engine['onProgress'] = ({ label, done, total }) =>
      engine.onProgress?.({ label, done: tally.trials + done, total: tally.trials + total });
    for (const stage of await playDuels({ ...engine, onProgress }, source, seed, tally.trials, stages)) {
      addInto(tally, stage);
      convergence.push({ trials: tally.trials, a: wilson(tally.a, tally.trials) });
    }
  }
}

/** Nothing, if there is no chain or it is too large for the kernel to walk. */
function sourceOf(working: Working): DuelSource | undefined {
  if (working instanceof NotExact) return undefined;
  const rounds = working.solution?.rounds ?? MOST_ROUNDS;
  if (rounds > LONGEST_WALKED_ROUNDS) {
    refuse(
      `These duels last over ${withCommas(LONGEST_WALKED_ROUNDS)} rounds on average. Leave out \`trials\` and \`precision\` for the exact answer.`,
    );
  }
  const walk = walkOf(working.chain);
  return walk && { chain: packChain(walk), meanSteps: rounds * walk.turnsPerRound };
}

function whySimulated(working: Working): string {
  return working instanceof NotExact && working.rule !== undefined
    ? `The rule ${quote(working.rule)} is too large to work out exactly here, so this duel was simulated.`
    : 'This duel has too many states to solve exactly, so it was simulated.';
}

const CUT_SHORT = `Those still undecided after ${withCommas(MOST_ROUNDS)} rounds count as draws.`;

const PARTINGS: Record<Parting, string> = {
  push: 'a figure that is pushed out of its group steps straight back',
  limit: 'a whole group moves when its `limit` lets only some',
};

function warningsOf(partings: Set<Parting>): string[] {
  if (partings.size === 0) return [];
  const ways = [...partings].sort().map((parting) => PARTINGS[parting]);
  return [
    `These rules split groups up, and a duel can't: here ${ways.join(', and ')}. The chances on a table may be far from these. Use \`skirmish\` for those.`,
  ];
}

function simulatedFigures(tally: DuelTally, forces: BySide<ForceSummary>): Figures {
  return {
    ...ratesOf(tally),
    winRate: winRateOf(tally),
    rounds: tracedIn(tally, meanFromSums(tally.rounds, tally.roundSquares, tally.trials), ({ rounds }) => rounds),
    survivors: bySide([0, 1], (side) => tracedIn(tally, meanOfCounts(tally.survivors[side]), ({ left }) => left[side])),
    survivorChances: survivorChancesOf(tally, forces, wilson),
  };
}

export const duel = defineStudy({
  name: 'duel',
  summary: 'who wins when one figure, or one group, fights another? Exact unless trials are asked for',
  arguments: ['a', 'b'],
  examples: [
    'duel javukchari man orc',
    'duel javukchari "elf + long-bow" "orc + shield" --distance 18 --tactics stand',
    'duel javukchari "12 man" "10 orc" --rounds 2',
    'duel javukchari "dwarf + shield" "2 man" --trials 10000000',
  ],
  schema: section({
    ...sidesShape,
    distance: numberOption(z.number().min(0).max(1e5), 'how far apart they start (default: in contact)', 'D'),
    rounds: countOption(
      MOST_ROUNDS,
      'stop after this many rounds, with those still fighting undecided (default: fight to the end)',
    ),
    given: listOption('how a side starts, such as a.wounds_lost=1 or b.pinned=true; repeat it for more', 'NAME=VALUE'),
    ...playShape,
  }),
  forces: ['a', 'b'],
  metrics: battleMetrics<DuelResult>((result) => result),
  readsOnlyNamed: () => true,
  prepare(ruleset, options, locate) {
    const { distance, rounds } = options;
    const { fighters, forces } = readSides(ruleset, locate);
    const played = readPlay(ruleset, options, locate, USUAL_WALKS);
    const { scenario } = played;
    for (const [side, force] of fighters.entries()) {
      if (force.length === 1) continue;
      refuse(
        'A duel has one group a side. Put brackets round these to make them one, or use `skirmish`.',
        locate('ab'[side]),
      );
    }
    if (scenario.grid && distance !== undefined && !(Number.isInteger(distance) && distance >= 1)) {
      refuse('On a grid, a distance is a whole number of squares, 1 or more.', locate('distance'));
    }
    const match: Duel = { ruleset, scenario, tactics: played.tactics, groups: [fighters[0][0], fighters[1][0]] };
    const sources = sourcesOf({ options, locate }, 'given');
    const presets = sources.length > 0 ? readPresets(ruleset, sources, openingOfDuel(match).standing) : [];
    const terms: Terms = { distance, rounds, presets };
    const faults = match.groups.flat().flatMap(({ profile }) => faultsOfProfile(ruleset, profile));
    const phases = attackPhasesOf(turnOf(ruleset));
    const caveats = [
      ...warnOfReach(ruleset, phases, match.groups),
      ...warnOfArcs(ruleset, phases, match.groups),
      ...warnOfReform(ruleset, match.groups, match.tactics),
      ...warnOfEntrances(match.groups),
      ...warnOfRolledOptions(rulesInPlay(turnOf(ruleset)), scenario),
    ];
    const asked = options.trials !== undefined || options.precision !== undefined;
    const setUp = { forces, distance, roundLimit: rounds, given: options.given };
    return async (engine): Promise<DuelResult> => {
      const partings = new Set<Parting>();
      const [tactics, working] = settle({ ...match, ...terms, keptTogether: (against) => partings.add(against) });
      const play = { ...played, tactics };
      const exact =
        working instanceof NotExact
          ? undefined
          : working.solution && exactFigures(working.chain, working.solution, forces);
      const header = (warnings: string[]): Header<'duel'> =>
        headerOf('duel', ruleset, [...faults, ...caveats, ...warningsOf(partings), ...warnings]);
      if (exact && !asked) return { ...header([]), method: 'exact', ...playedAs(play, 0), ...setUp, ...exact };
      const pairing = { forces: [textOfForce(fighters[0]), textOfForce(fighters[1])] as [string, string], tactics };
      const walk = sourceOf(working);
      const [tally, convergence] = await simulate(
        engine,
        walk ?? { game: gameOf(ruleset, scenario), pairing, terms },
        walk || asked ? play : { ...play, effort: { trials: USUAL_SAMPLES } },
      );
      const cutShort = !walk && rounds === undefined && tally.undecided > 0;
      return {
        ...header([...(asked ? [] : [whySimulated(working)]), ...(cutShort ? [CUT_SHORT] : [])]),
        method: 'simulated',
        ...playedAs(play, tally.trials),
        ...setUp,
        ...simulatedFigures(tally, forces),
        convergence,
        exact: exact && { a: exact.a.value, b: exact.b.value, draw: exact.draw.value },
      };
    };
  },
});
