/** The templates are in inches. A sheet whose moves are in centimetres, or paces, needs a table to match. */
import { tidy } from '../../dice/operators.ts';
import { inchForMove, medianOf } from '../../ruleset/lower/scenarios/scale.ts';
import { numeralOf } from '../../ruleset/read/numerals.ts';
import type { Outline } from '../../ruleset/sheets/outline.ts';
import { yamlText } from './template.ts';

export interface Lengths {
  /** If the sheet gives one, as in `Move (cm)` or `15 cm`. */
  measure?: string;
  /** What each length of the template is multiplied by. */
  factor: number;
}

/** `heading` is that of the units' moves, if they have any. `shown` is any unit of length that the sheet has. */
export function lengthsOf({ columns, rows }: Outline, heading: string | undefined, shown?: string): Lengths {
  const column = columns.findIndex((each) => each.heading === heading);
  const measure = /[([](cm|mm)[)\]]$/i.exec(columns[column]?.typed ?? '')?.[1].toLowerCase() ?? shown;
  const moves = rows.map(({ cells }) => cells[column]).filter((move): move is number => Number(move) > 0);
  return { measure, factor: moves.length > 0 ? inchForMove(medianOf(moves), measure) : measure === 'cm' ? 2.5 : 1 };
}

export function withLengths(template: string, move: string, { measure, factor }: Lengths): string {
  const scaled = (text: string): string =>
    text.replace(/[\d.]+/g, (length) => numeralOf(tidy(Number((Number(length) * factor).toPrecision(3)))));
  const text = template
    .replace(/(?<=\b(?:table|size|at): )\[.*?\]|(?<=\b(?:gap:|margin:|radius:|push target back) )[\d.]+/g, scaled)
    .replace(`\n  ${yamlText(move)}: 6 #`, (line) => line.replace(/6 #$/, scaled));
  if (factor === 1 && !measure) return text;
  return text
    .replace('inches moved in a turn', 'how far it moves in a turn')
    .replace('Distances are in inches.', 'Distances are measured as in your sheet.')
    .replace(/^name: .*\n/m, (line) => (measure ? `${line}measure: ${measure}\n` : line));
}
