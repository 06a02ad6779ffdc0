/** Draws pairs of lists at some prices, plays them, and fits better prices: again and again, until they settle. */

import { questionsIn } from '../../dice/walk.ts';
import type { Engine } from '../../engine/batches.ts';
import type { Force } from '../../ruleset/forces/force.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { luckOf, surpriseOf } from '../../stats/clusters.ts';
import { type Fit, fitPrices, type Observation, predicted } from '../../stats/price-model.ts';
import { randomFrom } from '../../stats/random.ts';
import { loadTensors } from '../../stats/tensors.ts';
import { type Field, middleOf } from '../field/field.ts';
import type { Drawing, Pricing } from '../field/lists.ts';
import { diceFor, type Pair, type PairResult, playPairs } from '../field/pairs.ts';
import { rulesOf } from '../formula/roster.ts';
import { opposite, type Posting, pointsIn } from '../missions/mix.ts';
import { PostedLists } from '../missions/posted-lists.ts';
import { Sizer } from '../missions/sizes.ts';
import type { Play } from '../options.ts';
import { affordable } from './affordable.ts';
import type { Census } from './items.ts';
import { repriced } from './repriced.ts';

/** A pair costs about two battles to set up, and its later battles say less and less. Each of two roles needs two. */
export const PAIR_TRIALS = 4;
/** Budgets differ by up to this in log, or nothing would show how steeply worth turns into wins. */
const BUDGET_SPREAD = 0.15;
/** The model allows for any difference in cost, so lists for fitting need not be close to their budgets. */
const FITTING_TOLERANCE = 0.06;
const FIRST_STEEPNESS = 5;
const SCORED_DECIMALS = 4;
/** Where losses are scored, a higher price also makes a thing worth less. A round that moved it all the way would overshoot. */
const SCORED_PACE = 0.6;
/**
 * A round cuts a unit's price by no more than this. Lists of nearly equal numbers say little of what numbers are worth, and a
 * unit that they put at almost nothing would come in such hordes that the next round could not correct it.
 */
const MOST_FALL = 2;
/** Prices are free to chase luck, so the steepness must stand this many standard errors clear of the least. */
const LEAST_STEEPNESS = { value: 0.2, errors: 3 };
/** In typical figures. */
export const VAGUENESS = 10;

/** One setting in which things are priced. */
export interface Condition {
  field: Field;
  play: Play;
  vary?: Drawing['vary'];
  /** The version of the game whose costs count, if a mission scores by points lost. */
  scoredIn?: Ruleset;
}

export interface Evidence extends Omit<Observation, 'parts'>, PairResult {
  forces: [Force, Force];
}

export type Prices = Pick<Fit, 'prices' | 'steepness'>;

/** Whether more worth surely wins more battles. If not, the prices mean nothing. */
export const isInformative = ({ steepness, steepnessError }: Fit): boolean =>
  steepness - LEAST_STEEPNESS.errors * steepnessError > LEAST_STEEPNESS.value;

/**
 * What a side really had, for each point of the usual budget, as a mean over its roles. A list that grows for a role
 * gains no second hero, and the battles must not be put down to one.
 */
export const fieldedBy = (
  { forces, parts }: Pick<Evidence, 'forces' | 'parts'>,
  side: number,
): [Force, weight: number][] =>
  parts?.map(({ posting, forces: fielded }) => [
    fielded[side],
    1 / (parts.length * pointsIn(side === 0 ? posting : opposite(posting))),
  ]) ?? [[forces[side], 1]];

/** What is left of the noise in a fit's pairs once their luck is taken off, as a share. Prices need only that share of the pairs. */
function noiseLeftIn(fit: Prices, evidence: Evidence[]): number {
  let [left, plain] = [0, 0];
  for (const pair of evidence) {
    const chance = predicted(fit, pair);
    left += surpriseOf(pair.score, pair.trials, luckOf(pair), chance) ** 2;
    plain += surpriseOf(pair.score, pair.trials, 0, chance) ** 2;
  }
  return left < plain ? left / plain : 1;
}

/** Whether new costs would change who wins a battle, and not only who is in it. */
export const countsPoints = (play: Play): boolean =>
  questionsIn(rulesOf(play)).some((asked) => asked.kind === 'state' && asked.name === 'points-lost');

export const drawUnevenPair = (lists: PostedLists, { tolerance }: Field): [Force, Force] =>
  lists.pair((roll) => Math.exp(BUDGET_SPREAD * (2 * roll() - 1)), Math.max(tolerance, FITTING_TOLERANCE));

export class PriceFitter {
  /** All the battles played so far. */
  trials = 0;

  constructor(
    readonly engine: Engine,
    readonly ruleset: Ruleset,
    readonly census: Census,
    /** Shared by the fitters of one study, so that no two draws have the same dice. */
    private readonly stages = { count: 0 },
  ) {}

  /** With other things to price. It counts its own battles. */
  withCensus(census: Census, ruleset = this.ruleset): PriceFitter {
    return new PriceFitter(this.engine, ruleset, census, this.stages);
  }

  /** Sets aside the dice of some draws, for a fitter that runs beside this one. It counts its own battles. */
  branch(draws: number): (engine: Engine) => PriceFitter {
    const { count } = this.stages;
    this.stages.count += draws;
    return (engine) => new PriceFitter(engine, this.ruleset, this.census, { count });
  }

  get printed(): Prices {
    return { prices: this.census.printed, steepness: FIRST_STEEPNESS };
  }

  /** Fresh lists that suit all the `postings`, played with fresh dice. */
  async sample(
    { field, play, vary, scoredIn }: Condition,
    pricing: Pricing,
    count: number,
    trials: number,
    even: boolean,
    label: string,
    postings = play.postings,
  ): Promise<Evidence[]> {
    const { ruleset } = this;
    const stage = ++this.stages.count;
    const random = randomFrom(play.seed, stage);
    const lists = new PostedLists({ ruleset, scenario: play.scenario, field, pricing, random, vary }, postings);
    const draw = (): [Force, Force] => (even ? lists.pair() : drawUnevenPair(lists, field));
    const played = scoredIn && countsPoints(play) ? { ...play, ruleset: scoredIn } : play;
    return this.play(played, count, draw, trials, stage, label, lists.sizer);
  }

  /** Plays these very lists, with fresh dice. */
  observe(play: Play, lists: [Force, Force][], label: string): Promise<Evidence[]> {
    const sizer = new Sizer(this.ruleset, play.postings);
    const able = lists.filter((pair) => pair.every((list) => !sizer.missOf(list, true)));
    return this.play(play, able.length, (pair) => able[pair], PAIR_TRIALS, ++this.stages.count, label, sizer);
  }

  private async play(
    play: Play,
    count: number,
    listsOf: (pair: number) => [Force, Force],
    trials: number,
    stage: number,
    label: string,
    sizer: Sizer,
  ): Promise<Evidence[]> {
    const { items } = this.census;
    const seen: Pick<Evidence, 'forces' | 'a' | 'b'>[] = [];
    const pairOf = (pair: number): Pair => {
      const forces = listsOf(pair);
      seen.push({ forces, a: items.countsOf(forces[0]), b: items.countsOf(forces[1]) });
      return { forces, dice: diceFor(stage, pair) };
    };
    const playing = playPairs(this.engine, play, count, pairOf, trials, label, sizer, true);
    // The fit's library loads while the workers start.
    const [results] = await Promise.all([playing, loadTensors()]);
    this.trials += count * trials;
    return results
      .map((result, pair) => Object.assign(result, seen[pair]))
      .map((pair) => Object.assign(pair, this.fieldedIn(pair)));
  }

  private fieldedIn(pair: Evidence): Pick<Evidence, 'a' | 'b'> | undefined {
    if (!pair.parts) return undefined;
    const [a, b] = [0, 1].map((side) =>
      this.census.items.countsOf(
        fieldedBy(pair, side).map(([force, weight]) =>
          force.flat().map(({ profile, count }) => ({ profile, count: count * weight })),
        ),
      ),
    );
    return { a, b };
  }

  /** With points lost counted at these prices, unless it has its own. Each new version of a game must fill its own rows. */
  scoredAt<Setting extends Condition>(condition: Setting, { prices }: Prices): Setting {
    if (condition.scoredIn || !countsPoints(condition.play)) return condition;
    const { items, figure } = this.census;
    const costs = items.drawable(prices, figure);
    const list = items.all.map(({ name }, item) => ({ name, suggested: Number(costs[item].toFixed(SCORED_DECIMALS)) }));
    const budget = middleOf(condition.field);
    return { ...condition, scoredIn: repriced(this.ruleset, { prices: list, budget, pinned: false }) };
  }

  gather(condition: Condition, at: Prices, count: number, label: string, postings?: Posting[]): Promise<Evidence[]> {
    const { items, figure } = this.census;
    return this.sample(
      this.scoredAt(condition, at),
      items.pricing(affordable(this.census, items.drawable(at.prices, figure), middleOf(condition.field))),
      count,
      PAIR_TRIALS,
      false,
      label,
      postings,
    );
  }

  /** The mean number of each item in some lists. */
  typicalOf(evidence: Evidence[]): number[] {
    const typical = this.census.printed.map(() => 0);
    for (const counts of evidence.flatMap(({ a, b }) => [a, b])) {
      for (let at = 0; at < counts.length; at += 2) typical[counts[at]] += counts[at + 1] / (2 * evidence.length);
    }
    return typical;
  }

  /** Scaled so that a list with the `typical` counts costs what it does at the printed prices. */
  async fit(evidence: Evidence[], from: Prices, typical = this.typicalOf(evidence)): Promise<Fit> {
    const { items, printed, figure } = this.census;
    const start = items.drawable(from.prices, figure);
    const costAt = (prices: number[]): number => typical.reduce((sum, count, item) => sum + count * prices[item], 0);
    const scale = costAt(printed) / costAt(start);
    // Something that no list has could be worth anything, and would leave the scale as vague as itself.
    const present = this.typicalOf(evidence);
    return fitPrices(await loadTensors(), {
      observations: evidence,
      start: start.map((price) => price * scale),
      steepness: Math.max(1, from.steepness),
      typical: typical.map((count, item) => (present[item] > 0 ? count : 0)),
      vagueness: VAGUENESS * figure,
    });
  }

  /** One round, which only finds better prices at which to draw lists. */
  async approach(
    condition: Condition,
    from: Prices,
    count: number,
    label: string,
    typical?: number[],
  ): Promise<Prices & { noiseLeft: number }> {
    const pace = !condition.scoredIn && countsPoints(condition.play) ? SCORED_PACE : 1;
    const seen = await this.gather(condition, from, count, label);
    const fit = await this.fit(seen, from, typical);
    return { ...this.tempered(fit, from, pace), noiseLeft: noiseLeftIn(fit, seen) };
  }

  /** Only the last round's battles count as evidence: the earlier ones find the prices at which to draw them. */
  async settle(
    condition: Condition,
    from: Prices,
    rounds: number[],
    label: string,
    typical?: number[],
  ): Promise<[Fit, Evidence[]]> {
    let prices = from;
    for (const [round, count] of rounds.slice(0, -1).entries())
      prices = await this.approach(condition, prices, count, `${label}, round ${round + 1}`, typical);
    const evidence = await this.gather(condition, prices, rounds[rounds.length - 1], label);
    return [await this.fit(evidence, prices, typical), evidence];
  }

  /** A price that a small round has hardly pinned down moves only part of the way. */
  private tempered({ prices, covariance, steepness }: Fit, before: Prices, pace: number): Prices {
    const trusted = this.census.figure ** 2;
    const share = (item: number): number => (pace * trusted) / (trusted + covariance[item][item]);
    return {
      prices: prices.map((price, item) => {
        const [was, { kind }] = [before.prices[item], this.census.items.all[item]];
        return Math.max(kind === 'unit' ? was / MOST_FALL : -Infinity, was + share(item) * (price - was));
      }),
      steepness,
    };
  }
}
