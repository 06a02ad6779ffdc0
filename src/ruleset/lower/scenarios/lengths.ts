/** The table, gap, base and contact of a scenario that leaves some of them out. */

import { listNames } from '../../../base/names.ts';
import { type Problem, problem, quote } from '../../../base/problems.ts';
import { tidy } from '../../../dice/operators.ts';
import { DEFAULT_MEASURE } from '../../built-in.ts';
import type { Scenario } from '../../model.ts';
import type { ScenarioData } from '../../read/schema.ts';
import type { Spot } from '../../read/spot.ts';
import type { WrittenGame } from '../game.ts';
import { type Scale, scaleOf } from './scale.ts';

const TABLE_IN_INCHES = 36;
/** In a game measured in these, a figure fills one, however far it moves. */
const CELLS = /^(hex(es|agons?)?|squares?|spaces?|cells?|tiles?|areas?|zones?)$/i;

type Lengths = Pick<Scenario, 'table' | 'gap' | 'base' | 'contact' | 'taken' | 'doubt'>;

const shown = (length: number): number => Number(length.toPrecision(4));

function reasonFor({ from }: Scale, measure: string): string {
  if (!from) return `as is usual in ${measure}`;
  return `to suit a ${from.kind === 'move' ? 'usual move' : 'range'} of ${shown(from.length)}`;
}

/** Points are measured from a corner, so those that were placed for another table would favour one end of this. */
function doubtOfPoints(data: ScenarioData, [, depth]: Scenario['table'], spot: Spot): Problem | undefined {
  const points = [...(data.objectives ?? []), ...(data.terrain ?? [])].flatMap(({ at }) => (at ? [at] : []));
  const middle = points.reduce((sum, [, y]) => sum + y, 0) / points.length;
  if (!(Math.abs(middle - TABLE_IN_INCHES / 2) < Math.abs(middle - depth / 2))) return undefined;
  const [ordinary, suited] = [TABLE_IN_INCHES, shown(depth)].map((side) => quote(`table: [${side}, ${side}]`));
  return problem(
    `This places things with \`at\`, but on what table? They are centred on ${ordinary}, and the game's moves suit ${suited}. Add one.`,
    spot.keySpan,
  );
}

/** They then say how far apart the sides start. */
export const hasTwoZones = ({ sides = {} }: ScenarioData): boolean =>
  Object.values(sides).filter(({ zone }) => zone).length === 2;

export function settleLengths(data: ScenarioData & { gap?: number }, spot: Spot, game: WrittenGame): Lengths {
  const { grid = false } = data;
  const measure = game.file.measure ?? (grid ? 'squares' : DEFAULT_MEASURE);
  const inCells = grid || CELLS.test(measure);
  const keys = grid ? (['table', 'gap'] as const) : (['table', 'gap', 'base', 'contact'] as const);
  const missing = keys.filter((key) => data[key] === undefined && !(key === 'gap' && hasTwoZones(data)));
  const needsScale = missing.includes('table') || (!inCells && missing.some((key) => key !== 'gap'));
  const scale = needsScale && game.turn ? scaleOf(game) : { inch: 1 };
  const rounded = (length: number): number => (inCells ? Math.ceil(tidy(length)) : tidy(length));

  const figure = inCells ? 1 : tidy(scale.inch);
  const [base, contact] = grid ? [0, 1] : [data.base ?? figure, data.contact ?? figure];
  const suited = rounded(TABLE_IN_INCHES * scale.inch);
  const usual = inCells ? Math.max(TABLE_IN_INCHES, suited) : suited;
  const side = data.gap !== undefined && data.gap + 2 * (base || contact) > usual ? 2 * data.gap : usual;
  const table = data.table ?? [side, side];
  const gap = data.gap ?? rounded((data.table?.[1] ?? suited) / 2);
  if (missing.length === 0 || !game.turn) return { table, gap, base, contact };

  let doubt: Problem | undefined;
  if (!data.table && scale.unknown) {
    const here = spot.exists
      ? 'this scenario a `table`'
      : 'a table, as in `scenarios: { standard: { table: [120, 90] } }`';
    doubt = problem(
      `The units' moves don't show how large the table is. Make the default under \`stats\` a usual move, or give ${here}.`,
      spot.exists ? spot.keySpan : game.root.in('turn').keySpan,
    );
  } else if (!data.table) doubt = doubtOfPoints(data, table, spot);
  if (doubt) return { table, gap, base, contact, doubt };
  const values = {
    table: `[${table.map(shown).join(', ')}]`,
    gap: shown(gap),
    base: shown(base),
    contact: shown(contact),
  };
  const lines = listNames(missing.map((key) => `${key}: ${values[key]}`));
  const why = needsScale ? `, ${reasonFor(scale, measure)}` : '';
  return { table, gap, base, contact, taken: `By default, the scenario has ${lines}${why}.` };
}
