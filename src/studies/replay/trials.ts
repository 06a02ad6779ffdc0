/** Finds and records single trials of a skirmish. */

import { middleValue } from '../../base/maps.ts';
import { InputError } from '../../base/problems.ts';
import { type Engine, playOrders } from '../../engine/batches.ts';
import type { Recording } from '../../engine/recording.ts';
import { addInto, emptyTally, type Tally, type Verdicts } from '../../engine/tally.ts';
import type { Force } from '../../ruleset/forces/force.ts';
import type { Field } from '../field/field.ts';
import { pairingOf } from '../field/pairs.ts';
import { listsOf, shapesIn } from '../field/rates.ts';
import { gameFor, mayField } from '../missions/orders.ts';
import type { Play } from '../options.ts';
import type { BySide } from '../sides.ts';
import { drawsOf } from '../verdicts.ts';

export const ENDINGS = ['a', 'b', 'draw'] as const;
export type Ending = (typeof ENDINGS)[number];

/** A typical battle is chosen from the first block of this many trials that has one with its ending. */
const BLOCK = 50;
const MOST_BLOCKS_AT_ONCE = 100;

/** Everything that decides a skirmish's trials. */
export interface Series {
  play: Play;
  /** Only figures that fight. Side B is ignored if there is a field. */
  fighters: [Force, Force];
  field?: Field;
}

export function seriesOf(play: Play, fighters: Series['fighters'], field?: Field): Series {
  return { play: field ? mayField(play, shapesIn(play, field)) : play, fighters, field };
}

interface Trial {
  trial: number;
  enemy: Force;
}

type Counted = Trial & { tally: Tally };

/** Gives side B of each trial in turn. */
function enemiesOf({ play, fighters, field }: Series): () => Force {
  if (!field) return () => fighters[1];
  const lists = listsOf(play, field);
  return () => lists.next();
}

async function record({ runner }: Engine, { play, fighters }: Series, { trial, enemy }: Trial): Promise<Recording> {
  const [game, pairing] = [gameFor(play), pairingOf(play, fighters[0], enemy)];
  const reply = await runner.perform({ kind: 'replay', game, seed: play.seed, pairing, trial });
  if ('problems' in reply) throw new InputError(reply.problems);
  return reply.result as Recording;
}

export function recordTrial(engine: Engine, series: Series, trial: number): Promise<Recording> {
  const nextEnemy = enemiesOf(series);
  for (let earlier = 0; series.field && earlier < trial; earlier++) nextEnemy();
  return record(engine, series, { trial, enemy: nextEnemy() });
}

/** A tally of `length` trials from each of these, but of none from `end` on. */
async function count(engine: Engine, series: Series, starts: Trial[], length: number, end: number): Promise<Counted[]> {
  const { play, fighters } = series;
  const counted: Counted[] = [];
  const orders = starts.map((start, index) => ({
    ...pairingOf(play, fighters[0], start.enemy),
    firstTrial: start.trial,
    trials: Math.min(length, end - start.trial),
    // A job may take only part of an order.
    receive: (tally: Tally) => {
      counted[index] = { ...start, tally: addInto(counted[index]?.tally ?? emptyTally(), tally) };
    },
  }));
  const game = gameFor(play);
  await playOrders({ ...engine, onProgress: undefined }, 'skirmishes', game, play.seed, orders);
  return counted;
}

const timesOf = (verdicts: Verdicts, ending: Ending): number =>
  ending === 'draw' ? drawsOf(verdicts) : verdicts[ending];

/** The nearest to the median length and survivors, each measured against its own spread. A tie goes to the first. */
function mostTypical(trials: Counted[]): Counted {
  const traits = trials.map(({ tally: { rounds, sides } }) =>
    [rounds, ...sides.map(({ survivors }) => survivors)].map((counts) => counts.indexOf(1)),
  );
  const scales = traits[0].map((_, trait) => {
    const values = traits.map((each) => each[trait]);
    const median = middleValue(values);
    return { median, spread: values.reduce((sum, value) => sum + Math.abs(value - median), 0) || 1 };
  });
  const oddities = traits.map((each) =>
    scales.reduce((sum, { median, spread }, trait) => sum + Math.abs(each[trait] - median) / spread, 0),
  );
  return trials[oddities.indexOf(Math.min(...oddities))];
}

/** A typical battle with each ending, of those that the first `trials` trials have. */
export async function recordTypical(
  engine: Engine,
  series: Series,
  endings: Ending[],
  trials: number,
): Promise<Partial<Record<Ending, Recording>>> {
  const nextEnemy = enemiesOf(series);
  const found = new Map<Ending, Trial>();
  const startsOf = (first: number, end: number, step: number): Trial[] =>
    Array.from({ length: Math.ceil((Math.min(end, trials) - first) / step) }, (_, index) => ({
      trial: first + index * step,
      enemy: nextEnemy(),
    }));
  const missing = (): Ending[] => endings.filter((ending) => !found.has(ending));
  for (let first = 0; first < trials && missing().length > 0; ) {
    // A rare ending is looked for many trials at a time, which is quicker, unless each has a list of its own.
    if (first > 0 && !series.field) {
      const starts = startsOf(first, first + BLOCK * MOST_BLOCKS_AT_ONCE, BLOCK);
      const blocks = await count(engine, series, starts, BLOCK, trials);
      const next = blocks.find(({ tally }) => missing().some((ending) => timesOf(tally, ending) > 0));
      first = next?.trial ?? first + BLOCK * MOST_BLOCKS_AT_ONCE;
      if (!next) continue;
    }
    const singles = await count(engine, series, startsOf(first, first + BLOCK, 1), 1, trials);
    for (const ending of missing()) {
      const alike = singles.filter(({ tally }) => timesOf(tally, ending) > 0);
      if (alike.length > 0) found.set(ending, mostTypical(alike));
    }
    first += BLOCK;
  }
  const recordings: Partial<Record<Ending, Recording>> = {};
  for (const ending of endings) {
    const trial = found.get(ending);
    if (trial) recordings[ending] = await record(engine, series, trial);
  }
  return recordings;
}

/** For each side that won any of a skirmish's trials. */
export function typicalWins(engine: Engine, series: Series, verdicts: Verdicts): Promise<Partial<BySide<Recording>>> {
  const winners = (['a', 'b'] as const).filter((side) => verdicts[side] > 0);
  return recordTypical(engine, series, winners, verdicts.trials);
}
