/** What points are worth: the win rate of one random list against another with more or fewer. */
import { attempt } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import type { Force } from '../../ruleset/forces/force.ts';
import { rateOver } from '../../stats/clusters.ts';
import type { Estimate } from '../../stats/intervals.ts';
import { trialsOf } from '../contests.ts';
import { type Field, type FieldSummary, summaryOfField, warnOfIllegalLists } from '../field/field.ts';
import { listsOf, playSets } from '../field/rates.ts';
import type { Play } from '../options.ts';

export const RATIOS = [0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.3, 1.4];
/** So many pairs must be drawn without a failure before a ratio is taken to be possible. */
const PROBES = 100;

export interface Handicap {
  field: FieldSummary;
  /** `ratio` is a side's points, or figures, over its enemy's. */
  points: { ratio: number; win: Estimate }[];
}

/** With only a few figures a side, some ratios can't be had. Those are left out, with a warning. */
export async function playHandicap(
  engine: Engine,
  play: Play,
  field: Field,
  warnings: string[],
): Promise<[Handicap, number]> {
  warnings.push(...warnOfIllegalLists(play.ruleset, field));
  const probe = listsOf(play, field);
  const ratios = RATIOS.filter((ratio) => attempt([], () => Array.from({ length: PROBES }, () => probe.pair(ratio))));
  if (ratios.length < RATIOS.length) {
    warnings.push(
      'Lists this small, or this large for the table, could not be drawn at every ratio of points. Try another `field`.',
    );
  }
  const lists = listsOf(play, field, 1);
  const draw = (): [Force, Force][] => ratios.map((ratio) => lists.pair(ratio));
  const sets = ratios.length > 0 ? await playSets(engine, play, 1, 'points ratio', draw, { sizer: lists.sizer }) : [];
  const points = sets.map((set, index) => ({ ratio: ratios[index], win: rateOver(set) }));
  return [{ field: summaryOfField(play.ruleset, field), points }, trialsOf(sets.flat())];
}
