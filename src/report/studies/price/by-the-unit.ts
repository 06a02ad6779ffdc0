/** Where figures come in units, a designer prints the cost of a unit, so that is what the findings and tables give. */
import { scaledBy } from '../../../stats/intervals.ts';
import type { Price, PriceResult } from '../../../studies/price/result.ts';
import { isTangled } from './verdicts.ts';

/** What can't be told apart is known only as one of each, so it stays by the figure. */
export function byTheUnit(result: PriceResult): PriceResult {
  const prices = result.prices.map((price): Price => {
    const { name, printed, fair, suggested, checks, byMission, unitSize } = price;
    if (!unitSize || isTangled(result, price)) return { ...price, unitSize: undefined };
    return {
      ...price,
      name: `${name} ×${unitSize}`,
      printed: printed === null ? null : printed * unitSize,
      fair: scaledBy(fair, unitSize),
      suggested: suggested * unitSize,
      checks: checks.map((worth) => worth && scaledBy(worth, unitSize)),
      byMission: byMission?.map((worth) => worth && scaledBy(worth, unitSize)),
    };
  });
  const pins = result.pins.map(({ name, cost }) => {
    const pinned = prices[result.prices.findIndex((price) => price.name === name)];
    return { name: pinned?.name ?? name, cost: cost * (pinned?.unitSize ?? 1) };
  });
  return { ...result, prices, pins };
}
