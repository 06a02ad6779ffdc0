/** A cost such as `100 for 3`, which no decimal can give exactly. */
import { nameKey } from '../../base/names.ts';
import { doubtOfNumeral, numeralOf } from './numerals.ts';
import { childOf, entriesOf, type Scalar, scalarAt, type Tree, withChild } from './tree.ts';

/** The cost of one figure. Nothing for any other kind of cost. */
export function shareIn(cost: Scalar): number | undefined {
  const [, whole, figures] = /^(\d{1,9}(?:\.\d+)?) +for +([1-9]\d{0,3})$/i.exec(String(cost).trim()) ?? [];
  return whole && !doubtOfNumeral(whole) ? Number(whole) / Number(figures) : undefined;
}

/** A plain number, unless that would need more than two decimals. */
export function costOfEach(whole: number, figures: number): Scalar {
  const [each, shared] = [whole / figures, `${numeralOf(whole)} for ${figures}`];
  return each === Number(each.toFixed(2)) || shareIn(shared) === undefined ? each : shared;
}

/** Each keeps its words as its value, which is what an edit copies. Its text, which is read as the cost, is the number. */
export function lowerSharedCosts(root: Tree): Tree {
  return ['units', 'templates'].reduce((tree, section) => {
    const roster = childOf(tree, section);
    const lowered = entriesOf(roster).flatMap((entry) => {
      const cost = childOf(entry.value, 'cost');
      const share = cost?.kind === 'scalar' && typeof cost.value === 'string' ? shareIn(cost.value) : undefined;
      if (cost?.kind !== 'scalar' || share === undefined) return [];
      const read = { ...scalarAt(share, cost.span), value: cost.value } as Tree;
      return [[nameKey(entry.name), { ...entry, value: withChild(entry.value, 'cost', read) }] as const];
    });
    if (roster?.kind !== 'map' || lowered.length === 0) return tree;
    return withChild(tree, section, { ...roster, entries: new Map([...roster.entries, ...lowered]) });
  }, root);
}
