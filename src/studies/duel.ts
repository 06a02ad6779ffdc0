import * as z from 'zod';
import { withCommas } from '../dice/limits.ts';
import { refuse, wholeOf } from '../dice/problems.ts';
import { settleTactics } from '../duel/auto.ts';
import { buildChain, type Chain, type Duel } from '../duel/chain.ts';
import { MOST_SAMPLED_ROUNDS } from '../duel/sample.ts';
import { type Solution, solve } from '../duel/solve.ts';
import { type DuelSource, type Engine, gameOf, playDuels } from '../engine/batches.ts';
import { addInto, type DuelTally, emptyDuelTally } from '../engine/tally.ts';
import { countEnding, packChain } from '../engine/walker.ts';
import { textOfForce } from '../ruleset/force.ts';
import { faultsOfProfile } from '../ruleset/legality.ts';
import { section } from '../ruleset/validate.ts';
import { type Estimate, exactly, meanFromSums, meanOfCounts, wilson } from '../stats/intervals.ts';
import { nextStage } from '../stats/stopping.ts';
import { type Rates, ratesOf, tracedIn, widestOf, winRateOf } from './contests.ts';
import { battleMetrics } from './metrics.ts';
import { described, numeric, type Play, type Played, playedAs, playShape, readPlay } from './options.ts';
import { type BySide, bySide, type ForceSummary, readSides, sidesShape } from './sides.ts';
import { defineStudy, type Header, headerOf } from './study.ts';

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
}

export interface DuelResult extends Header<'duel'>, Played, Figures {
  method: 'exact' | 'simulated';
  forces: BySide<ForceSummary>;
  /** Absent for a duel that starts in contact. */
  distance?: number;
  /** If it was simulated: side A's chance as the trials mounted up, and the exact answer if there is one. */
  convergence?: { trials: number; a: Estimate }[];
  exact?: { a: number; b: number; draw: number };
}

function exactFigures({ endings }: Chain, { chances, rounds }: Solution): Figures {
  const tally = emptyDuelTally();
  for (const [index, ending] of endings.entries()) countEnding(tally, ending, chances[index]);
  const rates = ratesOf(tally, (chance, total) => exactly(Math.min(1, chance / total)));
  return {
    ...rates,
    winRate: exactly(rates.a.value + rates.draw.value / 2),
    rounds: exactly(rounds),
    survivors: bySide(tally.survivors, (counts) => exactly(meanOfCounts(counts).value)),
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

function walkOf(chain: Chain, solution: Solution | undefined): DuelSource {
  const rounds = solution?.rounds ?? MOST_SAMPLED_ROUNDS;
  if (rounds <= LONGEST_WALKED_ROUNDS) return { chain: packChain(chain), meanSteps: rounds * chain.stepsPerRound };
  refuse(
    `These duels last over ${withCommas(LONGEST_WALKED_ROUNDS)} rounds on average. Leave out \`trials\` and \`precision\` for the exact answer.`,
  );
}

const TOO_LARGE = 'This duel has too many states to solve exactly, so it was simulated.';
const CUT_SHORT = `Those still undecided after ${withCommas(MOST_SAMPLED_ROUNDS)} rounds count as draws.`;

export const duel = defineStudy({
  name: 'duel',
  summary: 'who wins when one figure, or one group, fights another? Exact unless trials are asked for',
  arguments: ['a', 'b'],
  examples: [
    'duel javukchari man orc',
    'duel javukchari "elf + long-bow" "orc + shield" --distance 18 --tactics stand',
    'duel javukchari "dwarf + shield" "2 man" --trials 10000000',
  ],
  schema: section({
    ...sidesShape,
    distance: described(
      numeric(z.number().min(0).max(1e5)).optional(),
      'how far apart they start (default: in contact)',
      'D',
    ),
    ...playShape,
  }),
  forces: ['a', 'b'],
  metrics: battleMetrics<DuelResult>((result) => result),
  readsOnlyNamed: () => true,
  prepare(ruleset, options, locate) {
    const { distance } = options;
    const { fighters, forces } = readSides(ruleset, locate);
    const given = readPlay(ruleset, options, locate, { trials: USUAL_WALKS });
    const { scenario } = given;
    for (const [side, force] of fighters.entries()) {
      if (force.length === 1) continue;
      refuse(
        'A duel has one group a side. Put brackets round these to make them one, or use `skirmish`.',
        wholeOf(locate('ab'[side])),
      );
    }
    if (scenario.grid && distance !== undefined && !(Number.isInteger(distance) && distance >= 1)) {
      refuse('On a grid, a distance is a whole number of squares, 1 or more.', wholeOf(locate('distance')));
    }
    const match: Duel = {
      ruleset,
      scenario,
      tactics: given.tactics,
      distance,
      groups: [fighters[0][0], fighters[1][0]],
    };
    const faults = match.groups.flat().flatMap(({ profile }) => faultsOfProfile(ruleset, profile));
    const asked = options.trials !== undefined || options.precision !== undefined;
    return async (engine): Promise<DuelResult> => {
      const tactics = settleTactics(match);
      const play = { ...given, tactics };
      const chain = buildChain({ ...match, tactics });
      const solution = chain && solve(chain);
      const exact = chain && solution && exactFigures(chain, solution);
      const header = (warnings: string[]): Header<'duel'> => headerOf('duel', ruleset, [...faults, ...warnings]);
      if (exact && !asked) return { ...header([]), method: 'exact', ...playedAs(play, 0), forces, distance, ...exact };
      const pairing = { forces: [textOfForce(fighters[0]), textOfForce(fighters[1])] as [string, string], tactics };
      const source = chain ? walkOf(chain, solution) : { game: gameOf(ruleset, scenario), pairing, distance };
      const [tally, convergence] = await simulate(
        engine,
        source,
        chain || asked ? play : { ...play, effort: { trials: USUAL_SAMPLES } },
      );
      return {
        ...header([...(asked ? [] : [TOO_LARGE]), ...(!chain && tally.undecided > 0 ? [CUT_SHORT] : [])]),
        method: 'simulated',
        ...playedAs(play, tally.trials),
        forces,
        distance,
        ...ratesOf(tally),
        winRate: winRateOf(tally),
        rounds: tracedIn(tally, meanFromSums(tally.rounds, tally.roundSquares, tally.trials), ({ rounds }) => rounds),
        survivors: bySide([0, 1], (side) =>
          tracedIn(tally, meanOfCounts(tally.survivors[side]), ({ left }) => left[side]),
        ),
        convergence,
        exact: exact && { a: exact.a.value, b: exact.b.value, draw: exact.draw.value },
      };
    };
  },
});
