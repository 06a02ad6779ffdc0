/** The room that figures take and the way that they face: `base`, `files` and `arc`. */
import { attempt } from '../../base/problems.ts';
import { tidy } from '../../dice/operators.ts';
import type { Rule } from '../../dice/program.ts';
import { DEFAULT_MEASURE } from '../built-in.ts';
import type { Base, Stat } from '../model.ts';
import type { Formulas } from '../read/formulas.ts';
import { checkNumeral } from '../read/numerals.ts';
import { LONGEST } from '../read/schema.ts';
import type { Spot } from '../read/spot.ts';
import { unitOf } from '../sheets/columns.ts';

type Stats = Map<string, Stat>;

const isLength = (value: unknown): value is number => typeof value === 'number' && value > 0 && value <= LONGEST;

/** Rulebooks take an inch as 25 mm. */
const MILLIMETRES = new Map(Object.entries({ inches: 25, cm: 10, mm: 1 }));
const SIDE = String.raw`(\d+(?:\.\d+)?|\.\d+)\s*(mm|cm|inch(?:es)?|in|["”″])?`;
const BASE = new RegExp(String.raw`^${SIDE}(?:\s*(?:x|×|by)\s*${SIDE})?$`, 'i');

/** Bases are sold in millimetres whatever a game is measured in, so `25mm` and `25 x 50mm` are converted. */
function sidesIn(text: string, measure: string, spot: Spot): number[] | undefined {
  const [, width, first, depth, second] = BASE.exec(text.trim()) ?? [];
  if (width === undefined) return [];
  const [own, sides] = [MILLIMETRES.get(unitOf(measure)), depth === undefined ? [width] : [width, depth]];
  for (const side of sides) attempt(spot.problems, () => checkNumeral(side, spot.span));
  if (!(first ?? second)) return sides.map(Number);
  if (!own) return spot.complain(`This game is measured in ${measure}, so give the base in those, as a plain number.`);
  const units = [first ?? second, second ?? first].map((unit) => MILLIMETRES.get(unitOf(unit)) as number);
  return sides.map((side, index) => tidy((Number(side) * units[index]) / own));
}

export function readBase(written: unknown, spot: Spot, stats: Stats, measure = DEFAULT_MEASURE): Base | undefined {
  if (written === undefined || (stats.has('base') && !Array.isArray(written))) return undefined;
  if (stats.has('base'))
    return spot.complain(
      'This game has a stat named `base`, which holds one value. To give units their own bases, rename the stat.',
    );
  const given = [written].flat();
  const sides = given.every(isLength) ? given : sidesIn(given.join(' x '), measure, spot);
  if (!sides) return undefined;
  if (sides.length > 0 && sides.every(isLength))
    return { width: sides[0], depth: sides[sides.length - 1], round: sides.length === 1 };
  return spot.complain('Give the width of a round base, such as `2` or `40mm`, or `[width, depth]`. Each is above 0.');
}

export function readFiles(written: unknown, spot: Spot, stats: Stats, formulas: Formulas): Rule | undefined {
  if (stats.has('files')) return undefined;
  if (typeof written === 'number' && written <= 0)
    return spot.complain('A block is at least 1 figure wide. For a unit that stands loose, leave `files` out.');
  return formulas.ofBearer(spot, true);
}

export function readArc(written: unknown, spot: Spot, stats?: Stats): number | undefined {
  if (written === undefined || stats?.has('arc')) return undefined;
  if (isLength(written) && written <= 360) return written;
  return spot.complain('Give the whole width of the arc in degrees, from 1 to 360, such as `90`.');
}
