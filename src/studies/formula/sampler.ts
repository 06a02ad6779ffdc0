/** Plays pairs of lists in the game as it is printed, or under a formula. Missions may score by cost, so those are different games. */

import { sourceOf } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import { type Force, fightersOf, textOfForce } from '../../ruleset/forces/force.ts';
import { parseForce } from '../../ruleset/forces/parse.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { scenarioOf } from '../../ruleset/play/in-play.ts';
import { randomFrom } from '../../stats/random.ts';
import { printedPricing } from '../field/lists.ts';
import { diceFor, type Pair, playPairs } from '../field/pairs.ts';
import { PostedLists } from '../missions/posted-lists.ts';
import { over } from '../options.ts';
import { type Condition, drawUnevenPair } from '../price/fitter.ts';
import { withOfferOf } from '../price/offer.ts';
import type { Battle, Kinds } from './kinds.ts';
import type { Inventions } from './made-up.ts';

/** The flat prices of the same study have the stages of dice below this. */
const FIRST_STAGE = 4_000;

export const forceIn = (ruleset: Ruleset, text: string): Force =>
  fightersOf(parseForce(ruleset, sourceOf('force', text)));

/** The same field and scenarios in another version of the game, whose points are `scale` times as many. */
export function conditionIn({ play, field }: Condition, game: Ruleset, scale: number, made?: Inventions): Condition {
  const ruleset = withOfferOf(game, play.ruleset);
  const mix = play.mix.map((each) => ({ ...each, scenario: scenarioOf(ruleset, each.scenario.name) }));
  return {
    play: { ...play, ruleset, ...over(mix) },
    field: {
      ...field,
      budget: [field.budget[0] * scale, field.budget[1] * scale],
      lists: field.lists.map((list) => forceIn(ruleset, textOfForce(list))),
    },
    vary: made?.varyIn(ruleset),
  };
}

export function listsIn({ play, field, vary }: Condition, stage: number): PostedLists {
  const { ruleset, scenario, seed, postings } = play;
  const random = randomFrom(seed, FIRST_STAGE + stage);
  return new PostedLists({ ruleset, scenario, field, pricing: printedPricing(ruleset), random, vary }, postings);
}

export type Draw = (lists: PostedLists, condition: Condition) => Pair['forces'];

export const even: Draw = (lists) => lists.pair();
export const uneven: Draw = (lists, { field }) => drawUnevenPair(lists, field);

export class Sampler {
  /** All the battles played so far. */
  trials = 0;
  private stage = 0;

  constructor(
    readonly engine: Engine,
    private readonly kinds: Kinds,
  ) {}

  newStage(): number {
    return ++this.stage;
  }

  /** On fresh lists and dice, unless it is given the `stage` of others. */
  async play(
    condition: Condition,
    draw: Draw,
    count: number,
    trials: number,
    label: string,
    stage = this.newStage(),
  ): Promise<Battle[]> {
    const [lists, drawn] = [listsIn(condition, stage), [] as Pair['forces'][]];
    const pairOf = (pair: number): Pair => {
      drawn.push(draw(lists, condition));
      return { forces: drawn[pair], dice: diceFor(FIRST_STAGE + stage, pair) };
    };
    const results = await playPairs(this.engine, condition.play, count, pairOf, trials, label, lists.sizer, true);
    this.trials += count * trials;
    return results.map((result, pair) => this.kinds.battleOf(result, drawn[pair]));
  }
}
