import type { CostResult } from '../../studies/cost.ts';
import { barChart } from '../charts/bars.ts';
import type { Draft } from '../presentation.ts';
import { plainCell } from '../tables/cells.ts';
import { left, right } from '../tables/table.ts';
import { counted, plain } from '../text/numbers.ts';
import { points, rulesUsed } from '../text/phrases.ts';

function priceOf({ priced, figures, points: cost, budget }: CostResult): string {
  const size = counted(figures, 'figure');
  if (!priced) return `${size}. This game has no costs.`;
  const spare =
    budget === undefined || cost > budget
      ? ''
      : `, which leaves ${plain(budget - cost)} of the ${plain(budget)} allowed`;
  return `${size} for ${points(cost)}${spare}.`;
}

export function presentCost(result: CostResult): Draft {
  const { force, groups, priced, legal, problems } = result;
  const total = groups.length > 1 ? [{ ...result, group: 'Total' }] : [];
  const rows = [...groups, ...total].map(({ group, figures, points: cost }) => [
    group,
    plainCell(figures),
    priced ? plainCell(cost) : '',
  ]);
  const bars = groups.map(({ group, figures, points: cost }) =>
    priced
      ? { label: group, value: cost > 0 ? cost / Math.max(cost, result.points) : 0, text: points(cost) }
      : { label: group, value: figures / result.figures, text: counted(figures, 'figure') },
  );
  const columns = [left('Group'), right('Figures'), right('Points')];
  const legend = `Each bar is a group's share of the force's ${priced ? 'points' : 'figures'}.`;
  return {
    title: `Cost of ${force}`,
    findings: [priceOf(result), legal ? 'It is legal.' : 'It is not legal.', ...problems],
    exhibits: [{ columns, rows, charts: [barChart(bars)], legend, tableShown: true }],
    method: rulesUsed(result.ruleset),
  };
}
