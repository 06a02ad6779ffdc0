/** Plays each faction's lists against each other's. */
import type { Engine } from '../../engine/batches.ts';
import type { Force } from '../../ruleset/forces/force.ts';
import { rateOver } from '../../stats/clusters.ts';
import { halfWidth } from '../../stats/intervals.ts';
import { type Random, randomFrom } from '../../stats/random.ts';
import { nextStage } from '../../stats/stopping.ts';
import { diceFor, type PairResult, playPairs } from '../field/pairs.ts';
import type { Sizer } from '../missions/sizes.ts';
import type { Play } from '../options.ts';

/** It is even, so that a pair of lists can take each role. */
const BOUT_TRIALS = 2;
/** Past every stage of another study that may be in the same report. */
const FIRST_STAGE = 3_000;
/** Lists are drawn for at most so many bouts at a time. */
const AT_ONCE = 10_000;

/** Two factions, by their places. */
export type MatchUp = [a: number, b: number];

/** A few battles between one list of each. */
export interface Bout extends PairResult {
  forces: [Force, Force];
}

export const matchUpsOf = (count: number): MatchUp[] =>
  Array.from({ length: count }, (_, a) =>
    Array.from({ length: count - a - 1 }, (_, b): MatchUp => [a, a + b + 1]),
  ).flat();

/** Gives each stage dice of its own, and counts the battles. */
export class Referee {
  trials = 0;
  private stage = FIRST_STAGE;

  constructor(
    private readonly engine: Engine,
    readonly play: Play,
  ) {}

  /** For the lists of the next stage. */
  random(...keys: number[]): Random {
    return randomFrom(this.play.seed, this.stage, ...keys);
  }

  /** Some pairs of lists for each match-up. */
  async playAll(pairs: [Force, Force][][], label: string, sizer?: Sizer): Promise<Bout[][]> {
    const [all, stage] = [pairs.flat(), this.stage++];
    const pairOf = (index: number) => ({ forces: all[index], dice: diceFor(stage, index) });
    const results = await playPairs(this.engine, this.play, all.length, pairOf, BOUT_TRIALS, label, sizer);
    this.trials += all.length * BOUT_TRIALS;
    let next = 0;
    return pairs.map((own) => own.map((forces) => ({ ...results[next++], forces })));
  }

  /** Until each match-up has had the study's effort. `drawerOf` is asked afresh for each stage. */
  async playOut(
    matchUps: MatchUp[],
    drawerOf: (matchUp: MatchUp) => () => [Force, Force],
    label: string,
    sizer?: Sizer,
  ): Promise<Bout[][]> {
    let bouts = matchUps.map((): Bout[] => []);
    const widest = (): number => Math.max(...bouts.map((own) => halfWidth(rateOver(own))));
    for (;;) {
      const wanted = Math.ceil(nextStage(this.play.effort, bouts[0].length * BOUT_TRIALS, widest) / BOUT_TRIALS);
      if (wanted <= 0) return bouts;
      const length = Math.min(wanted, Math.ceil(AT_ONCE / matchUps.length));
      const more = await this.playAll(
        matchUps.map((matchUp) => Array.from({ length }, drawerOf(matchUp))),
        label,
        sizer,
      );
      bouts = bouts.map((own, place) => own.concat(more[place]));
    }
  }
}
