/** Win rates against the field, to a number of trials or a precision. */
import { type Engine, gameOf, type Order, playAsMade } from '../../engine/batches.ts';
import { addInto, emptyTally, type Tally } from '../../engine/tally.ts';
import { type Force, sizeOfForce } from '../../ruleset/forces/force.ts';
import { rateOver } from '../../stats/clusters.ts';
import { halfWidth } from '../../stats/intervals.ts';
import { randomFrom } from '../../stats/random.ts';
import { nextStage } from '../../stats/stopping.ts';
import { widestOf } from '../contests.ts';
import type { Play } from '../options.ts';
import type { Field } from './field.ts';
import { Lists, printedPricing } from './lists.ts';
import { diceFor, type Pair, type PairResult, pairingOf, playPairs } from './pairs.ts';

/** Lists are drawn this many at a time, so that memory stays level. */
const AT_ONCE = 5_000;
const PAIR_TRIALS = 4;

/** At the printed costs. Each `stream` has lists of its own. */
export const listsOf = (
  { ruleset, scenario, seed }: Pick<Play, 'ruleset' | 'scenario' | 'seed'>,
  field: Field,
  stream = 0,
): Lists => new Lists({ ruleset, scenario, field, pricing: printedPricing(ruleset), random: randomFrom(seed, stream) });

/** Refuses a field of which no list can be drawn, before anything is played. */
export function checkDrawable(play: Play, field: Field): void {
  const lists = listsOf(play, field);
  lists.next();
  for (const own of field.lists) lists.next([own]);
}

/** Every battle is against a fresh list, so that battles are independent evidence. Also gives the lists' mean size. */
export async function playField(engine: Engine, play: Play, force: Force, field: Field): Promise<[Tally, number]> {
  const [tally, lists] = [emptyTally(), listsOf(play, field)];
  let figures = 0;
  for (;;) {
    const wanted = nextStage(play.effort, tally.trials, () => widestOf(tally));
    if (wanted <= 0) return [tally, figures / tally.trials];
    const first = tally.trials;
    const make = (index: number): Order => {
      const enemy = lists.next();
      figures += sizeOfForce(enemy);
      return {
        ...pairingOf(play, force, enemy),
        firstTrial: first + index,
        trials: 1,
        inBlocks: engine.comparing,
        receive: (more) => addInto(tally, more),
      };
    };
    const count = Math.min(wanted, AT_ONCE);
    await playAsMade(engine, 'skirmishes', gameOf(play.ruleset, play.scenario), play.seed, { count, trials: 1, make });
  }
}

/**
 * Plays several sets of pairs, the nth pair of each on the same dice. `draw` gives the next pair of every set. The
 * effort is for each set.
 */
export async function playSets(
  engine: Engine,
  play: Play,
  stage: number,
  label: string,
  draw: () => [Force, Force][],
): Promise<PairResult[][]> {
  const sets: PairResult[][] = [];
  const widest = (): number => Math.max(...sets.map((set) => halfWidth(rateOver(set))));
  for (let rows = 0; ; ) {
    const wanted = Math.ceil(nextStage(play.effort, rows * PAIR_TRIALS, widest) / PAIR_TRIALS);
    if (wanted <= 0) return sets;
    let row = draw();
    const width = row.length;
    const more = Math.min(wanted, Math.ceil(AT_ONCE / width));
    const pairOf = (index: number): Pair => {
      if (index > 0 && index % width === 0) row = draw();
      return { forces: row[index % width], dice: diceFor(stage, rows + Math.floor(index / width)) };
    };
    const onProgress: Engine['onProgress'] = ({ done }) => {
      const each = width * PAIR_TRIALS;
      engine.onProgress?.({ label, done: rows * each + done, total: (rows + wanted) * each });
    };
    const results = await playPairs({ ...engine, onProgress }, play, more * width, pairOf, PAIR_TRIALS, label);
    for (const [index, result] of results.entries()) {
      sets[index % width] ??= [];
      sets[index % width].push(result);
    }
    rows += more;
  }
}
