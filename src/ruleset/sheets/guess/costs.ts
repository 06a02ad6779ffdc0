/** Whether the costs beside a column of sizes are for one figure, or for all. Army lists are written both ways. */
import { quote } from '../../../base/problems.ts';
import { WHOLE_COST } from '../whole-cost.ts';
import type { Column } from './columns.ts';

const FOR_ONE = /^ppm$|\beach\b|(?:\/|\b(?:per|par|pro|por|za|je) ) ?(?:model|fig|mini)/i;
/** Where every figure would still cost this much, the costs are more likely to be for all. */
const LEAST_SHARE = 2;

/** Nothing, if the heading says which, or it makes no difference. */
export function guessOfCosts(costs: Column, sizes: Column): { target: string; doubt: string } | undefined {
  const rows = costs.numbers.flatMap((cost, at) => {
    const size = sizes.numbers[at] ?? 1;
    return cost && size > 1 ? { cost, size } : [];
  });
  if (rows.length === 0 || FOR_ONE.test(costs.heading)) return undefined;
  const isWhole = sizes.shape !== 'sizes' && rows.every(({ cost, size }) => cost >= LEAST_SHARE * size);
  const [{ cost, size }] = rows;
  const question = `Is ${quote(String(cost))} the cost of one figure, or of all ${size}?`;
  return isWhole
    ? { target: WHOLE_COST, doubt: `${question} It seems to be for all, so it would be shared among them.` }
    : { target: 'cost', doubt: `${question} It seems to be for one, so ${size} would cost ${size} times as much.` };
}
