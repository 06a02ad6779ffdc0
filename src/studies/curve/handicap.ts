/** What points are worth: the win rate of one random list against another with more or fewer. */
import { attempt } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import type { Force } from '../../ruleset/forces/force.ts';
import { rateOver } from '../../stats/clusters.ts';
import type { Estimate } from '../../stats/intervals.ts';
import { trialsOf } from '../contests.ts';
import { type Field, type FieldSummary, summaryOfField, warnOfIllegalLists } from '../field/field.ts';
import { listsOf, playSets } from '../field/rates.ts';
import type { PostedLists } from '../missions/posted-lists.ts';
import type { Play } from '../options.ts';

export const RATIOS = [0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.3, 1.4];
/** A ratio is played only if so many pairs are drawn within so many budgets. One that is rarer could fail later. */
const PROBES = { pairs: 50, budgets: 600 };

export interface Handicap {
  field: FieldSummary;
  /** `ratio` is a side's points, or figures, over its enemy's. */
  points: { ratio: number; win: Estimate }[];
}

function isCommon(lists: PostedLists, ratio: number): boolean {
  let budgets = 0;
  const counted = (): number => {
    budgets++;
    return ratio;
  };
  for (let pairs = 0; pairs < PROBES.pairs; pairs++)
    if (!attempt([], () => lists.pair(counted)) || budgets > PROBES.budgets) return false;
  return true;
}

/** With only a few figures a side, some ratios can't be had. Those are left out, with a warning. */
export async function playHandicap(
  engine: Engine,
  play: Play,
  field: Field,
  warnings: string[],
): Promise<[Handicap, number]> {
  warnings.push(...warnOfIllegalLists(play.ruleset, field));
  const ratios = RATIOS.filter((ratio) => isCommon(listsOf(play, field), ratio));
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
