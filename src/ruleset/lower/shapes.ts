/** The room that figures take and the way that they face: `base`, `files` and `arc`. */
import type { Rule } from '../../dice/program.ts';
import type { Base, Stat } from '../model.ts';
import type { Formulas } from '../read/formulas.ts';
import { LONGEST } from '../read/schema.ts';
import type { Spot } from '../read/spot.ts';

/** A game may have a stat with one of these names, which then means the stat. */
export const SHARED_KEYS = ['base', 'files', 'arc', 'arrives', 'scouts', 'transports', 'holds'];

type Stats = Map<string, Stat>;

const isLength = (value: unknown): value is number => typeof value === 'number' && value > 0 && value <= LONGEST;

export function readBase(written: unknown, spot: Spot, stats: Stats): Base | undefined {
  if (written === undefined || (stats.has('base') && !Array.isArray(written))) return undefined;
  if (isLength(written)) return { width: written, depth: written, round: true };
  if (Array.isArray(written) && !stats.has('base')) return { width: written[0], depth: written[1], round: false };
  return spot.complain(
    stats.has('base')
      ? 'This game has a stat named `base`, which holds one value. To give units their own bases, rename the stat.'
      : "Give the width of a round base, such as `2`, or `[width, depth]`. Use the game's own measure, with no unit.",
  );
}

export const readFiles = (spot: Spot, stats: Stats, formulas: Formulas): Rule | undefined =>
  stats.has('files') ? undefined : formulas.ofBearer(spot, true);

export function readArc(written: unknown, spot: Spot, stats?: Stats): number | undefined {
  if (written === undefined || stats?.has('arc')) return undefined;
  if (isLength(written) && written <= 360) return written;
  return spot.complain('Give the whole width of the arc in degrees, from 1 to 360, such as `90`.');
}
