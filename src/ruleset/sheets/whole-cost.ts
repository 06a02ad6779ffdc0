/** Army lists often give one cost for all of a unit's figures, but a rule file's `cost` is that of one figure. */
import { nameKey } from '../../base/names.ts';
import { quote, refuse, type Span } from '../../base/problems.ts';
import { costOfEach } from '../read/shared-cost.ts';
import { childOf, itemsOf, scalarAt, type Tree } from '../read/tree.ts';

/** What such a column is matched to. */
export const WHOLE_COST = 'whole cost';

export const isWholeCost = (target: string): boolean => nameKey(target) === nameKey(WHOLE_COST);

/** The figures that a whole cost buys: the fewest that a group may have, or one if its row gives no size. */
export function figuresIn(size: Tree | undefined, span: Span): number {
  const [least] = itemsOf(size);
  if (!least) return 1;
  if (least.kind === 'scalar' && typeof least.value === 'number' && least.value >= 1) return least.value;
  refuse(`A ${quote(WHOLE_COST)} is shared among the figures, so this row needs a plain number of them.`, span);
}

/** Gives the entry of a row the cost of one figure, in place of that of them all. */
export function shareCost(entry: Extract<Tree, { kind: 'map' }>): void {
  const cost = entry.entries.get('cost');
  if (!cost) return;
  const { value, span } = cost;
  if (value.kind !== 'scalar' || typeof value.value !== 'number')
    refuse(`A ${quote(WHOLE_COST)} is shared among the figures, so it must be a plain number.`, span);
  cost.value = scalarAt(costOfEach(value.value, figuresIn(childOf(entry, 'group_size'), span)), value.span);
}
