/** Plays many different match-ups a few times each. A pair of lists, not a battle, is then one piece of evidence. */
import { type Engine, gameOf, type Order, playAsMade } from '../../engine/batches.ts';
import type { Pairing } from '../../engine/jobs.ts';
import { type Force, sizeOfForce, textOfForce } from '../../ruleset/forces/force.ts';
import type { Sample } from '../../stats/clusters.ts';
import { drawsOf } from '../contests.ts';
import type { Play } from '../options.ts';

export interface Pair {
  forces: [Force, Force];
  /** Pairs with the same number share their dice. */
  dice: number;
}

export interface PairResult extends Sample {
  /** The score of whichever side played first. */
  opener: number;
  /** The battles that were drawn. */
  draws: number;
}

/** Room for any pair's trials. */
const DICE_STRIDE = 2 ** 12;

/** A different run of dice numbers for each stage of a study. */
export const diceFor = (stage: number, pair: number): number => stage * 2 ** 28 + pair;

export const pairingOf = ({ tactics }: Play, a: Force, b: Force): Pairing & Pick<Order, 'figures'> => ({
  forces: [textOfForce(a), textOfForce(b)],
  tactics,
  figures: sizeOfForce(a) + sizeOfForce(b),
});

/** `pairOf` is called once for each, in order, while those before it are being played. */
export async function playPairs(
  engine: Engine,
  play: Play,
  count: number,
  pairOf: (index: number) => Pair,
  trials: number,
  label: string,
): Promise<PairResult[]> {
  const results: PairResult[] = [];
  const make = (index: number): Order => {
    const { forces, dice } = pairOf(index);
    const result = { trials: 0, score: 0, squares: 0, opener: 0, draws: 0 };
    results.push(result);
    return {
      ...pairingOf(play, ...forces),
      firstTrial: dice * DICE_STRIDE,
      trials,
      receive(tally) {
        const draws = drawsOf(tally);
        result.trials += tally.trials;
        result.score += tally.a + draws / 2;
        result.squares += tally.a + draws / 4;
        result.opener += tally.firstPlayerWins + draws / 2;
        result.draws += draws;
      },
    };
  };
  await playAsMade(engine, label, gameOf(play.ruleset, play.scenario), play.seed, { count, trials, make });
  return results;
}
