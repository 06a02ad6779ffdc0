/** Who is fighting whom. The larger side is shared out evenly among the smaller, whose last figures take the odd ones. */

import { question } from '../../dice/program.ts';
import { ROLES } from '../../dice/syntax.ts';
import { sharesFoes } from '../../ruleset/play/attacks.ts';
import { frontageOf } from '../state/blocks.ts';
import type { Line } from '../state/line.ts';
import { otherSide, type Party, type Setting, type SideIndex, type Standing } from '../state/standing.ts';
import { filesMeeting } from './overlaps.ts';

/** Of a block, only the front rank counts. */
export const frontOf = (line: Line): number =>
  line.recall('front', 0, () => Math.max(1, frontageOf(line.present.map((place) => line.fighters[place]))));

/** The foes of the figure at `index` in a line of `ours`. */
export const shareOf = (index: number, ours: number, theirs: number): number =>
  Math.max(1, Math.floor(theirs / ours) + Number(index >= ours - (theirs % ours)));

/** The foes of the figure that rolls or, on the other side, of the one that it faces. A party goes by most of its figures. */
export function foesOf(setting: Setting, standing: Standing, self: Party, side: SideIndex): number {
  const { ruleset, formed } = setting;
  const line = standing.sides[self.side];
  const overlap = ruleset.turn?.overlap;
  const filesOf = (of: SideIndex, beyond: number | undefined): number =>
    beyond === undefined ? frontOf(standing.sides[of]) : filesMeeting(setting, standing, of, beyond);
  const [files, strikers] = [filesOf(side, overlap), filesOf(self.side, overlap)];
  // A file that touches only at the corner counts, even if it can't strike.
  const foes = filesOf(otherSide(side), overlap === undefined ? overlap : Math.max(1, overlap));
  if (self.places.length > 1 || (formed && ruleset.turn && !sharesFoes(ruleset.turn)))
    return Math.max(1, Math.round(foes / files));
  // A line is sorted afresh after every roll, so a figure's turn says more than its place.
  const { bouts, block, file } = line.fighters[self.places[0]];
  const done = (): number => line.present.filter((place) => line.fighters[place].bouts === 0).length;
  const index = (block?.keepsFiles ? file : bouts > 0 ? line.recall('done', 0, done) : self.places[0]) % strikers;
  if (side === self.side) return shareOf(index, files, foes);
  return Math.max(
    1,
    Math.floor(foes / files) + Number(index >= strikers - (foes % files) * Math.ceil(strikers / files)),
  );
}

/** The answers for a figure that fights one other. */
export const ONE_FOE = new Map(ROLES.map((owner) => [question({ kind: 'state', owner, name: 'foes' }).key, 1]));
