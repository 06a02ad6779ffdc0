/** Win rates against the field, to a number of trials or a precision. */

import { type Engine, type Order, playAsMade } from '../../engine/batches.ts';
import { addInto, emptyTally, type Tally } from '../../engine/tally.ts';
import { type Force, fightersOf, sizeOfForce } from '../../ruleset/forces/force.ts';
import type { Shaped } from '../../ruleset/forces/formations.ts';
import { offerOf } from '../../ruleset/play/in-play.ts';
import { rateOver, steadyRateOver } from '../../stats/clusters.ts';
import { halfWidth } from '../../stats/intervals.ts';
import { randomFrom, randomFromWord } from '../../stats/random.ts';
import { nextStage } from '../../stats/stopping.ts';
import { weighsLuck } from '../contests.ts';
import { waysOf, withRoomOf } from '../missions/mix.ts';
import { gameFor, posted, profilesIn } from '../missions/orders.ts';
import { PostedLists } from '../missions/posted-lists.ts';
import { Sizer } from '../missions/sizes.ts';
import type { Play } from '../options.ts';
import { widestOf } from '../verdicts.ts';
import type { Field } from './field.ts';
import { canAppear } from './kits.ts';
import { printedPricing } from './lists.ts';
import { diceFor, forcesIn, type Pair, type PairResult, pairingOf, playPairs } from './pairs.ts';

/** Lists are drawn this many at a time, so that memory stays level. */
const AT_ONCE = 5_000;
/** More pairs of lists say more than more battles with each do, but each of two roles needs one. */
const PAIR_TRIALS = 2;

/** At the printed costs. Each `stream` has lists of its own. Where the sides keep their roles, they are for side B. */
export function listsOf(
  play: Pick<Play, 'ruleset' | 'scenario' | 'seed'> & Partial<Pick<Play, 'postings'>>,
  field: Field,
  stream = 0,
): PostedLists {
  const { ruleset, postings = [], seed } = play;
  const scenario = postings.length === 1 ? withRoomOf(play.scenario, 1) : play.scenario;
  const [pricing, random] = [printedPricing(ruleset), randomFrom(seed, stream)];
  return new PostedLists({ ruleset, scenario, field, pricing, random }, postings);
}

/** All that the lists of a field could have. */
export function shapesIn({ ruleset, scenario }: Play, { lists }: Pick<Field, 'lists'>): Shaped[] {
  if (lists.length > 0) return profilesIn(lists);
  const { units, gear } = offerOf(ruleset);
  const fighters = [...units.values()].filter((unit) => unit.fights && canAppear(unit, scenario));
  const carried = fighters.flatMap(({ carries }) => carries.flatMap((key) => ruleset.gear.get(key) ?? []));
  return [...fighters, ...carried, ...gear.values()];
}

/** Refuses a field of which no list can be drawn, before anything is played. */
export function checkDrawable(play: Play, field: Field): void {
  const lists = listsOf(play, field);
  lists.next();
  for (const own of field.lists) lists.next([own]);
}

/** Every battle is against a fresh list, so that battles are independent evidence. Also gives the lists' mean size. */
export async function playField(
  engine: Engine,
  play: Play,
  force: Force,
  field: Field,
  sizer = new Sizer(play.ruleset, play.postings),
  accounts?: Order['accounts'],
): Promise<[Tally, number]> {
  const [tally, lists] = [emptyTally(), listsOf(play, field)];
  const sizers = [sizer, lists.sizer];
  const fighters = fightersOf(force);
  let figures = 0;
  for (;;) {
    const wanted = nextStage(play.effort, tally.trials, () => widestOf(tally));
    if (wanted <= 0) return [tally, figures / tally.trials];
    const first = tally.trials;
    const make = (index: number): Order[] => {
      const [enemy, firstTrial] = [lists.next(), first + index];
      figures += sizeOfForce(enemy);
      const receive = (more: Tally): Tally => addInto(tally, more);
      const run = { firstTrial, trials: 1, inBlocks: engine.comparing, accounts, withLuck: weighsLuck(play), receive };
      if (play.postings.length === 1) return [{ ...pairingOf(play, fighters, enemy), ...run }];
      const ways = waysOf(play.postings, Math.floor(firstTrial / 2));
      const posting = ways[firstTrial % ways.length];
      const forces = forcesIn(sizers, [force, enemy], posting, randomFromWord(firstTrial));
      return [posted({ ...pairingOf(play, ...forces), ...run }, posting)];
    };
    const count = Math.min(wanted, AT_ONCE);
    await playAsMade(engine, 'skirmishes', gameFor(play), play.seed, { count, trials: 1, make });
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
  { sizer = new Sizer(play.ruleset, play.postings), withLuck = false } = {},
): Promise<PairResult[][]> {
  const sets: PairResult[][] = [];
  const widest = (): number => Math.max(...sets.map((set) => halfWidth((withLuck ? steadyRateOver : rateOver)(set))));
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
    const results = await playPairs(
      { ...engine, onProgress },
      play,
      more * width,
      pairOf,
      PAIR_TRIALS,
      label,
      sizer,
      withLuck,
    );
    for (const [index, result] of results.entries()) {
      sets[index % width] ??= [];
      sets[index % width].push(result);
    }
    rows += more;
  }
}
