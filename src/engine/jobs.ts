/** A batch of work as plain data, and how any thread carries one out. */

import { getOrMake } from '../base/maps.ts';
import { InputError, type Problem } from '../base/problems.ts';
import { samplerOf } from '../duel/sample.ts';
import type { Terms } from '../duel/state/opening.ts';
import type { Tactic } from '../ruleset/built-in.ts';
import { loadRuleset } from '../ruleset/load.ts';
import type { RulesetSource } from '../ruleset/model.ts';
import { SharedRows } from '../ruleset/play/battle-tables.ts';
import { scenarioOf, withTimeLimit } from '../ruleset/play/in-play.ts';
import { randomFrom } from '../stats/random.ts';
import { Board, type MatchUp } from './board.ts';
import { ForceReader } from './force-reader.ts';
import type { KernelCode } from './kernel-code.ts';
import { recordingOf } from './recorder.ts';
import type { Recording } from './recording.ts';
import { type DuelTally, type Ending, emptyDuelTally, type Tally } from './tally.ts';
import { countEnding, type PackedChain, Walker } from './walker.ts';

export interface Game {
  hash: string;
  source: RulesetSource;
  scenario: string;
  /** In place of the scenario's own limit, or its roll for one. */
  rounds?: number;
  /** Every battle is played by units, and not only those in which somebody needs that. */
  formed?: boolean;
}

/** Two forces, as a user would type them. */
export interface Pairing {
  forces: [string, string];
  tactics: [Tactic, Tactic];
  /** If given, each side's tally has a ledger. */
  accounts?: MatchUp['accounts'];
  withLuck?: boolean;
}

export interface Run extends Pairing {
  firstTrial: number;
  trials: number;
  /** In place of the game's. */
  scenario?: string;
  /** Whether its tally is also to be given block by block. */
  inBlocks?: boolean;
}

export type Job =
  | { kind: 'skirmishes'; game: Game; seed: number; runs: Run[] }
  | { kind: 'endings'; game: Game; seed: number; runs: Run[] }
  | { kind: 'replay'; game: Game; seed: number; pairing: Pairing; trial: number }
  | { kind: 'walk'; chain: PackedChain; seed: number; batch: number; duels: number }
  | { kind: 'duels'; game: Game; seed: number; run: Run; terms: Terms };

export type ResultOf<J extends Job> = J extends { kind: 'skirmishes' }
  ? Tally[]
  : J extends { kind: 'replay' }
    ? Recording
    : J extends { kind: 'endings' }
      ? Ending[][]
      : DuelTally;

/** A fault in the user's rules may only show in play, and crosses from a thread as data. */
export type Reply = { result: Tally[] | Ending[][] | DuelTally | Recording } | { problems: Problem[] };

/** Carries out jobs somewhere. */
export interface Runner {
  /** How many it can work on at once. */
  width: number;
  perform: (job: Job) => Promise<Reply>;
  /** Is told of each stage of skirmishes before its first job: its battles, times the figures in each. */
  expect?: (figureBattles: number) => void;
}

const KEPT = 4;

function keep<T>(cache: Map<string, T>, most: number, key: string, make: () => T): T {
  const value = cache.get(key) ?? make();
  cache.delete(key);
  cache.set(key, value);
  if (cache.size > most) cache.delete(cache.keys().next().value as string);
  return value;
}

const matchUpOf = (reader: ForceReader, { forces: [a, b], tactics, accounts, withLuck }: Pairing): MatchUp => ({
  forces: [reader.read(a), reader.read(b)],
  tactics,
  accounts,
  withLuck,
});

/** One thread's rulesets and kernels, kept from job to job. */
export class Performer {
  private readonly readers = new Map<string, ForceReader>();
  private readonly boards = new Map<string, Map<string, Board>>();
  private rows = new SharedRows();
  private walker: Walker | undefined;

  constructor(
    private readonly code: KernelCode,
    private readonly kept = KEPT,
  ) {}

  perform(job: Job): Reply {
    try {
      if (job.kind === 'skirmishes') return { result: this.skirmishes(job) };
      if (job.kind === 'endings') return { result: this.endings(job) };
      if (job.kind === 'replay') return { result: this.replay(job) };
      if (job.kind === 'duels') return { result: this.sample(job) };
      this.walker ??= new Walker(this.code);
      return { result: this.walker.walk(job.chain, job.seed, job.batch, job.duels) };
    } catch (error) {
      this.boards.clear();
      if (error instanceof InputError) return { problems: error.problems };
      throw error;
    }
  }

  private readerOf({ hash, source }: Game): ForceReader {
    return keep(this.readers, this.kept, hash, () => {
      if (this.rows.isFull) this.rows = new SharedRows();
      return new ForceReader(loadRuleset(source, this.rows));
    });
  }

  /** The scenarios of one game's runs are kept together, since they take turns. */
  private boardOf(game: Game, name = game.scenario): Board {
    const { hash, rounds, formed } = game;
    const boards = keep(this.boards, this.kept, `${hash} ${rounds} ${formed} ${game.scenario}`, () => new Map());
    if (boards.get(name)?.isFull) boards.delete(name);
    return getOrMake(boards, name, () => {
      const { ruleset } = this.readerOf(game);
      return new Board(this.code, ruleset, withTimeLimit(scenarioOf(ruleset, name), rounds), formed || undefined);
    });
  }

  private replay({ game, seed, pairing, trial }: Job & { kind: 'replay' }): Recording {
    const board = this.boardOf(game);
    const matchUp = matchUpOf(this.readerOf(game), pairing);
    return recordingOf(board.ruleset, board.scenario, matchUp.forces, trial, board.record(matchUp, seed, trial));
  }

  private eachRun<T>(game: Game, runs: Run[], play: (board: Board, matchUp: MatchUp, run: Run) => T): T[] {
    const reader = this.readerOf(game);
    let [board, name]: [Board?, string?] = [];
    return runs.map((run) => {
      if (!board || board.isFull || run.scenario !== name)
        [board, name] = [this.boardOf(game, run.scenario), run.scenario];
      return play(board, matchUpOf(reader, run), run);
    });
  }

  private skirmishes({ game, seed, runs }: Job & { kind: 'skirmishes' }): Tally[] {
    return this.eachRun(game, runs, (board, matchUp, { firstTrial, trials, inBlocks }) =>
      board.play(matchUp, seed, firstTrial, trials, inBlocks),
    );
  }

  private endings({ game, seed, runs }: Job & { kind: 'endings' }): Ending[][] {
    return this.eachRun(game, runs, (board, matchUp, run) => board.endings(matchUp, seed, run.firstTrial, run.trials));
  }

  private sample({ game, seed, run, terms }: Job & { kind: 'duels' }): DuelTally {
    const reader = this.readerOf(game);
    const { ruleset } = reader;
    const [[a], [b]] = matchUpOf(reader, run).forces;
    const scenario = scenarioOf(ruleset, game.scenario);
    const play = samplerOf({ ruleset, scenario, groups: [a, b], tactics: run.tactics, ...terms });
    const tally = emptyDuelTally();
    for (let trial = run.firstTrial; trial < run.firstTrial + run.trials; trial++) {
      const { rounds, ...ending } = play(randomFrom(seed, trial));
      countEnding(tally, ending, 1);
      tally.rounds += rounds;
      tally.roundSquares += rounds * rounds;
    }
    return tally;
  }
}

/** Works on the calling thread. `kept` is how many games it keeps ready. */
export function localRunner(code: KernelCode, kept?: number): Runner {
  const performer = new Performer(code, kept);
  return { width: 1, perform: async (job) => performer.perform(job) };
}
