/** Plays many different match-ups a few times each. A pair of lists, not a battle, is then one piece of evidence. */

import { type Engine, type Order, playAsMade } from '../../engine/batches.ts';
import type { Pairing } from '../../engine/jobs.ts';
import type { Tally } from '../../engine/tally.ts';
import { type Force, sizeOfForce, textOfForce } from '../../ruleset/forces/force.ts';
import type { Sample } from '../../stats/clusters.ts';
import { type Random, randomFromWord } from '../../stats/random.ts';
import { itemAt, opposite, type Posting, waysOf } from '../missions/mix.ts';
import { gameFor, posted } from '../missions/orders.ts';
import { Sizer } from '../missions/sizes.ts';
import type { Play } from '../options.ts';
import { drawsOf } from '../verdicts.ts';
import { PairLuck } from './pair-luck.ts';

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
  /** Only if the study has several postings: those that this pair played, with what each list fielded there. */
  parts?: (Omit<PairResult, 'parts'> & { posting: Posting; forces: [Force, Force] })[];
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

/** What two lists field in a posting. Where either has two sizes, `random` picks one. */
export function forcesIn(sizers: Sizer[], forces: Force[], posting: Posting, random: Random): [Force, Force] {
  const sizes = [posting, opposite(posting)].map((each, side) => sizers[side].sizesOf(forces[side], each));
  const [a, b] = sizes.map((own) => itemAt(own, ({ share }) => share, random()).fighters);
  return [a, b];
}

const noBattles = (): PairResult => ({ trials: 0, score: 0, squares: 0, opener: 0, draws: 0 });

function addTo(result: PairResult, tally: Tally): void {
  const draws = drawsOf(tally);
  result.trials += tally.trials;
  result.score += tally.a + draws / 2;
  result.squares += tally.a + draws / 4;
  result.opener += tally.firstPlayerWins + draws / 2;
  result.draws += draws;
}

/**
 * `pairOf` is called once for each, in order, while those before it are being played. A pair plays one scenario. If that
 * has roles it plays half of its `trials` each way round, so they must be even. They may be played
 * `withLuck`, which fits and the imbalance then take off.
 */
export async function playPairs(
  engine: Engine,
  play: Play,
  count: number,
  pairOf: (index: number) => Pair,
  trials: number,
  label: string,
  sizer = new Sizer(play.ruleset, play.postings),
  withLuck = false,
): Promise<PairResult[]> {
  const results: PairResult[] = [];
  const luck = withLuck ? new PairLuck() : undefined;
  const receiver = (dice: number, own: PairResult, whole?: PairResult): Order['receive'] => {
    const tell = luck?.follow(own, dice);
    return (tally) => {
      addTo(own, tally);
      if (whole) addTo(whole, tally);
      tell?.(tally);
    };
  };
  const make = (index: number): Order[] => {
    const { forces, dice } = pairOf(index);
    const [result, firstTrial] = [noBattles(), dice * DICE_STRIDE];
    results.push(result);
    if (sizer.postings.length === 1)
      return [{ ...pairingOf(play, ...forces), firstTrial, trials, withLuck, receive: receiver(dice, result) }];
    const random = randomFromWord(dice);
    result.parts = waysOf(play.postings, dice).map((posting) => ({
      ...noBattles(),
      posting,
      forces: forcesIn([sizer, sizer], forces, posting, random),
    }));
    const each = trials / result.parts.length;
    return result.parts.map((part, way) => {
      const run = {
        firstTrial: firstTrial + way * each,
        trials: each,
        withLuck,
        receive: receiver(dice, part, result),
      };
      return posted({ ...pairingOf(play, ...part.forces), ...run }, part.posting);
    });
  };
  await playAsMade(engine, label, gameFor(play), play.seed, { count, trials, make });
  luck?.settle();
  return results;
}
