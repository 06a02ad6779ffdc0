/** Plays lists against shared opponents on shared dice, and drops the weak ones as soon as it can. */

import type { Engine } from '../../engine/batches.ts';
import { addInto, emptyTally, type Tally } from '../../engine/tally.ts';
import { sizeOfForce, textOfForce } from '../../ruleset/forces/force.ts';
import { type Estimate, exactly } from '../../stats/intervals.ts';
import { type Random, randomFrom } from '../../stats/random.ts';
import { type Contest, playContests, trialsOf } from '../contests.ts';
import type { Field } from '../field/field.ts';
import { listsOf } from '../field/rates.ts';
import type { Sizer } from '../missions/sizes.ts';
import type { Play } from '../options.ts';
import { pooledScoresOf } from '../verdicts.ts';
import type { Entry } from './shop.ts';

export interface Opponent extends Pick<Entry, 'force' | 'fighters' | 'figures'> {
  share: number;
  key?: string;
}

/** Gives the opponents for a stage of so many battles. */
export type Target = (battles: number) => Opponent[];

/** The same opponents for all of some lists, or those of the list in each place. */
type Against = Opponent[] | ((place: number) => Opponent[]);

/** Setting up a match-up costs about two battles, so each list of the field is met a few times. */
const BATTLES_EACH = 3;
const MOST_OPPONENTS = 400;
/** A list this many standard errors behind the leader is dropped, even from the better half. */
const HOPELESS = 3.5;
/** A race with no halving drops only those that are this many behind. */
const BEHIND = 2.5;
/** The fewest battles in a stage grow by this from one to the next. */
const GROWTH = 1.5;
const FEWEST_BATTLES = 12;
/** A list gives up this much of its win rate for each entry in it, or luck would fill it with odd figures. */
const ENTRY_PENALTY = 0.002;
/** With its luck taken off, a battle in a race counts for at most so many plain ones. */
const MOST_GAIN = 3;
/** A stream of dice is long enough to be cut into this many. */
const MOST_APART = 2 ** 16;

export const only = (entry: Entry): Opponent[] => [{ ...entry, share: 1 }];

/** A list wins just half against those that fight like it, with no need of a battle: any roles are taken in turn. */
export const mirrorOf = ({ key }: Entry, opponents: Opponent[]): Estimate | undefined =>
  opponents.every((each) => each.key === key) ? exactly(0.5) : undefined;

export class Arena {
  /** All the battles played so far, and the keys of the lists that played them. */
  trials = 0;
  readonly tried = new Set<string>();
  readonly random: Random;
  /** With a seed of its own, so that no battle here is one that the user's seed gives. */
  readonly play: Play;
  readonly sizer: Sizer;
  private stage = 0;
  /** How many plain battles one was worth, in the latest stage of a race. */
  private gain = 1;

  /** Arenas with different numbers have different dice. */
  constructor(
    readonly engine: Engine,
    { play, sizer }: { play: Play; sizer: Sizer },
    number: number,
  ) {
    this.random = randomFrom(play.seed, 0, number);
    this.play = { ...play, seed: Math.floor(this.random() * 2 ** 32) };
    this.sizer = sizer;
  }

  contestOf(entry: Entry, opponents: Opponent[], stream: number): Contest {
    const { postings } = this.play;
    if (postings.length > 1)
      return {
        stream,
        variants: postings.flatMap((posting) => this.sizer.variantsIn(posting, entry.force, opponents)),
      };
    return {
      stream,
      variants: opponents.map(({ fighters, figures, share }) => ({
        forces: [entry.fighters, fighters],
        figures: entry.figures + figures,
        weight: share,
      })),
    };
  }

  fieldOf(field: Field): Target {
    const lists = listsOf(this.play, field, ++this.stage);
    return (battles) =>
      Array.from({ length: Math.min(MOST_OPPONENTS, Math.ceil(battles / BATTLES_EACH)) }, () => {
        const list = lists.next();
        return { force: list, fighters: textOfForce(list), figures: sizeOfForce(list), share: 1 };
      });
  }

  /** On fresh dice, which the bouts share unless they are to be `apart`. */
  async playOut(
    entries: Entry[],
    against: Against,
    battles: number,
    label: string,
    { apart = false, pooled = false } = {},
  ): Promise<Tally[]> {
    const stream = ++this.stage;
    const contests = entries.map((entry, place) => {
      const opponents = Array.isArray(against) ? against : against(place);
      return { ...this.contestOf(entry, opponents, stream + (apart ? place / MOST_APART : 0)), pooled };
    });
    const play = { ...this.play, effort: { trials: Math.ceil(battles) } };
    const tallies = await playContests(this.engine, play, contests, label);
    this.trials += trialsOf(tallies);
    for (const { key } of entries) this.tried.add(key);
    return tallies;
  }

  /**
   * Successive halving: each stage has the same part of the `battles`, and drops the
   * worse half, but for ties. Without `halving`, it drops only what is clearly behind, and spreads the same battles over the
   * rest. Those are plain battles: it plays fewer where luck can be taken off. Gives all the lists that can play every role, the best first.
   */
  async race(
    entered: Entry[],
    target: Target,
    battles: number,
    label: string,
    { keep = 1, halving = true } = {},
  ): Promise<Entry[]> {
    const entries = entered.filter(({ force }) => !this.sizer.missOf(force, true));
    const stages = Math.max(1, Math.ceil(Math.log2(entries.length / keep)));
    let running = entries.map((entry) => ({ entry, tally: emptyTally(), merit: 0 }));
    const out: Entry[] = [];
    for (let stage = 0; stage < stages && running.length > 1; stage++) {
      const fewest = Math.min(FEWEST_BATTLES, battles / FEWEST_BATTLES) * GROWTH ** stage;
      const halved = Math.min(running.length, Math.ceil(entries.length / 2 ** stage));
      const each = Math.ceil(Math.max(fewest * halved, battles / stages) / running.length / this.gain);
      const runners = running.map(({ entry }) => entry);
      const tallies = await this.playOut(runners, target(each), each, label, { pooled: true });
      const { scores, gain } = pooledScoresOf(running.map(({ tally }, place) => addInto(tally, tallies[place])));
      this.gain = Math.max(1, Math.min(MOST_GAIN, gain));
      for (const [place, runner] of running.entries())
        runner.merit = scores[place] - ENTRY_PENALTY * runner.entry.force.flat().length;
      running.sort((a, b) => b.merit - a.merit);
      const behind = (errors: number): number =>
        running[0].merit - errors * Math.sqrt(0.5 / this.gain / running[0].tally.trials);
      const middle = running[Math.ceil(running.length / 2) - 1].merit;
      const floor = halving ? Math.max(behind(HOPELESS), middle) : behind(BEHIND);
      const left = running.filter(({ merit }) => merit >= floor).length;
      out.unshift(...running.slice(left).map(({ entry }) => entry));
      running = running.slice(0, left);
    }
    return [...running.map(({ entry }) => entry), ...out];
  }
}
