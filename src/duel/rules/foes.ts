/** Who is fighting whom. The larger side is shared out evenly among the smaller, whose last figures take the odd ones. */

import { question } from '../../dice/program.ts';
import { ROLES } from '../../dice/syntax.ts';
import { sharesFoes } from '../../ruleset/play/attacks.ts';
import { frontageOf } from '../state/blocks.ts';
import type { Line } from '../state/line.ts';
import { otherSide, type Party, type Setting, type SideIndex, type Standing } from '../state/standing.ts';

/** Of a block, only the front rank counts. */
export const frontOf = (line: Line): number =>
  line.recall('front', 0, () => Math.max(1, frontageOf(line.present.map((place) => line.fighters[place]))));

/** The foes of the figure at `index` in a line of `ours`. */
export const shareOf = (index: number, ours: number, theirs: number): number =>
  Math.max(1, Math.floor(theirs / ours) + Number(index >= ours - (theirs % ours)));

/** The foes of the figure that rolls or, on the other side, of the one that it faces. A party goes by most of its figures. */
export function foesOf({ ruleset, formed }: Setting, { sides }: Standing, self: Party, side: SideIndex): number {
  const line = sides[self.side];
  const [ours, theirs] = [line, sides[otherSide(self.side)]].map(frontOf);
  if (self.places.length > 1 || (formed && ruleset.turn && !sharesFoes(ruleset.turn)))
    return Math.max(1, Math.round(side === self.side ? theirs / ours : ours / theirs));
  // A line is sorted afresh after every roll, so a figure's turn says more than its place.
  const waiting = line.fighters[self.places[0]].bouts > 0;
  const done = (): number => line.present.filter((place) => line.fighters[place].bouts === 0).length;
  const index = (waiting ? line.recall('done', 0, done) : self.places[0]) % ours;
  if (side === self.side) return shareOf(index, ours, theirs);
  const fewest = Math.floor(ours / theirs);
  return Math.max(1, fewest + Number(index >= ours - (ours % theirs) * (fewest + 1)));
}

/** The answers for a figure that fights one other. */
export const ONE_FOE = new Map(ROLES.map((owner) => [question({ kind: 'state', owner, name: 'foes' }).key, 1]));
