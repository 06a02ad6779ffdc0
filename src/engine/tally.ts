/** What a number of battles came to. Every figure is a whole number, so tallies add up the same in any order. */

import { Count, Luck, Most, Sum, Verdict } from '../kernel/layout/codes.ts';
import type { Exports } from './boundary.generated.ts';
import { swappedFold, swappedMeasures } from './folds.ts';
import type { Ledger } from './ledger.ts';

export interface SideTally {
  /** `survivors[n]` is how many battles it ended with n figures. */
  survivors: number[];
  dead: number;
  fled: number;
  /** In hundredths. */
  score: number;
  scoreSquares: number;
  /** Only if asked for. */
  ledger?: Ledger;
}

export interface Verdicts {
  trials: number;
  a: number;
  b: number;
  bothDead: number;
  undecided: number;
  /** Only if asked for: the same battles, dealt into blocks by their number. */
  blocks?: Record<number, Block>;
  /** Only if asked for: the sums of their luck in each fold. */
  luck?: number[][];
}

export const VERDICTS = ['a', 'b', 'bothDead', 'undecided'] as const;

/** Sums over some battles. */
export interface Block extends Verdicts {
  firstPlayerWins: number;
  rounds: number;
  left: number[];
  /** In hundredths. */
  scores: number[];
  /** Of their luck. */
  measures?: number[];
}

export interface Tally extends Verdicts {
  firstPlayerWins: number;
  /** `rounds[n]` is how many battles ended in round n. */
  rounds: number[];
  sides: [SideTally, SideTally];
  /** How many of the battles are in the sides' ledgers. */
  accounted?: number;
}

export interface DuelTally extends Verdicts {
  rounds: number;
  roundSquares: number;
  survivors: [number[], number[]];
}

/** How one battle ended. */
export interface Ending {
  /** The side, by its number. Absent for a draw. */
  winner?: number;
  /** The loser was beaten, and not just outscored. */
  beaten: boolean;
  /** In hundredths. */
  scores: number[];
}

const noVerdicts = (): Verdicts => ({ trials: 0, a: 0, b: 0, bothDead: 0, undecided: 0 });
const noSide = (): SideTally => ({ survivors: [], dead: 0, fled: 0, score: 0, scoreSquares: 0 });
export const emptyTally = (): Tally => ({
  ...noVerdicts(),
  firstPlayerWins: 0,
  rounds: [],
  sides: [noSide(), noSide()],
});
export const emptyDuelTally = (): DuelTally => ({ ...noVerdicts(), rounds: 0, roundSquares: 0, survivors: [[], []] });

function addCounts(total: number[], more: number[]): void {
  for (let index = 0; index < more.length; index++) total[index] = (total[index] ?? 0) + more[index];
}

/** Adds every number in one tally to its twin in another. */
export function addInto<T extends object>(total: T, more: T): T {
  const sums = total as Record<string, number | object>;
  const add = (key: string | number, value: number | object): void => {
    if (typeof value === 'number') sums[key] = ((sums[key] as number | undefined) ?? 0) + value;
    else sums[key] = addInto((sums[key] ?? (Array.isArray(value) ? [] : {})) as object, value);
  };
  if (!Array.isArray(more)) for (const key in more) add(key, more[key] as number | object);
  else if (typeof more[0] === 'number') addCounts(total as number[], more);
  else for (const [index, value] of more.entries()) add(index, value);
  return total;
}

export const swapped = <T>([a, b]: T[]): [T, T] => [b, a];

const swappedBlock = ({ measures, ...block }: Block): Block => ({
  ...block,
  ...{ a: block.b, b: block.a, left: swapped(block.left), scores: swapped(block.scores) },
  ...(measures && { measures: swappedMeasures(measures) }),
});

/** As the other side sees it. */
export const swappedTally = ({ blocks, luck, ...tally }: Tally): Tally => ({
  ...tally,
  ...{ a: tally.b, b: tally.a, sides: swapped(tally.sides) },
  ...(luck && { luck: luck.map(swappedFold) }),
  ...(blocks && { blocks: Object.fromEntries(Object.entries(blocks).map(([at, block]) => [at, swappedBlock(block)])) }),
});

export function readTally(kernel: Exports, trials: number, rounds: number, sizes: number[]): Tally {
  // Each battle is in one count, so those after the last battle are all 0.
  const counts = (kind: Count, side: number, most: number): number[] => {
    const all: number[] = [];
    for (let index = 0, left = trials; left > 0 && index <= most; index++) {
      all.push(kernel.countOf(kind, side, index));
      left -= all[index];
    }
    return all;
  };
  const sideOf = (side: number): SideTally => ({
    survivors: counts(Count.Survivors, side, sizes[side]),
    dead: kernel.countOf(Count.Dead, side, 0),
    fled: kernel.countOf(Count.Fled, side, 0),
    score: kernel.scoreOf(side, false),
    scoreSquares: kernel.scoreOf(side, true),
  });
  const verdicts = (verdict: Verdict): number => kernel.countOf(Count.Verdicts, 0, verdict);
  return {
    trials,
    a: verdicts(Verdict.A),
    b: verdicts(Verdict.B),
    bothDead: verdicts(Verdict.BothDead),
    undecided: verdicts(Verdict.Undecided),
    firstPlayerWins: kernel.countOf(Count.FirstPlayerWins, 0, 0),
    rounds: counts(Count.Rounds, 0, rounds),
    sides: [sideOf(0), sideOf(1)],
  };
}

export function readEnding(kernel: Exports, verdict: Verdict): Ending {
  const winner = verdict === Verdict.A ? 0 : verdict === Verdict.B ? 1 : undefined;
  const beaten = winner !== undefined && kernel.wasBeaten(1 - winner) !== 0;
  return { winner, beaten, scores: [kernel.lastScoreOf(0), kernel.lastScoreOf(1)] };
}

export function readBlocks(
  kernel: Exports,
  firstTrial: number,
  trials: number,
  withLuck?: boolean,
): Record<number, Block> {
  const blocks: Record<number, Block> = {};
  for (let place = 0; place < Math.min(trials, Most.Blocks); place++) {
    const block = (firstTrial + place) % Most.Blocks;
    const sum = (kind: number): number => kernel.sumOf(block, kind);
    const [a, b, bothDead, undecided] = [Verdict.A, Verdict.B, Verdict.BothDead, Verdict.Undecided].map(sum);
    blocks[block] = {
      ...{ trials: a + b + bothDead + undecided, a, b, bothDead, undecided },
      firstPlayerWins: sum(Sum.FirstPlayerWins),
      rounds: sum(Sum.Rounds),
      left: [sum(Sum.Left), sum(Sum.Left + 1)],
      scores: [sum(Sum.Score), sum(Sum.Score + 1)],
    };
    if (withLuck) blocks[block].measures = Array.from({ length: Luck.Measures }, (_, at) => sum(Sum.Measures + at));
  }
  return blocks;
}

/** Duels note nothing of who went first, and keep no score. */
export function blockOfDuels({ trials, a, b, bothDead, undecided, rounds, survivors }: DuelTally): Block {
  const left = survivors.map((counts) => counts.reduce((sum, count, figures) => sum + count * figures, 0));
  return { trials, a, b, bothDead, undecided, firstPlayerWins: 0, rounds, left, scores: [] };
}
