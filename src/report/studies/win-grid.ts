/** Who beats whom, as a table and a heat map. */
import { heatMap, type Square } from '../charts/grids.ts';
import type { Exhibit } from '../presentation.ts';
import { left, right } from '../tables/table.ts';

/** `numbers` stand for the names at the head of each column. */
export function winGrid(head: string, names: string[], numbers: string[], squares: Square[]): Exhibit {
  const rows = names.map((name, row) => [numbers[row], name, ...names.map(() => '·')]);
  for (const { row, column, text } of squares) rows[row][column + 2] = text;
  return {
    columns: [right('#'), left(head), ...numbers.map((number) => right(number))],
    rows,
    charts: [heatMap(names, squares)],
    legend: 'Blue: the row wins. Orange: it loses. Pale: about even.',
  };
}
