/** Under `overlap`, how much of each front meets the other. The two are centred on each other. */
import { question } from '../../dice/program.ts';
import { ASPECTS } from '../../ruleset/built-in.ts';
import { frontageOf } from '../state/blocks.ts';
import { asSeen, type Block, type Fighter } from '../state/fighter.ts';
import type { Line } from '../state/line.ts';
import { otherSide, type Setting, type SideIndex, type Standing } from '../state/standing.ts';

/** A file that is half opposite an enemy faces it, whatever the rounding. */
const HALF = 0.51;

/** `odds` may be given the aspect from which the first side attacks. */
export const ASPECT_KEY = question({ kind: 'global', name: 'aspect' }).key;
const FLANK = ASPECTS.indexOf('flank');

interface Front {
  fighters: Fighter[];
  files: number;
  width: number;
  depth: number;
  isRanked: boolean;
}

const frontIn = ({ scenario }: Setting, line: Line): Front =>
  line.recall('front rank', 0, () => {
    const all = line.present.map((place) => asSeen(line.fighters[place]));
    const fighters = all.filter(({ row }) => row === 0);
    const lengthOf = (some: Fighter[], side: 'width' | 'depth'): number =>
      some.reduce((sum, { profile }) => sum + (profile.base?.[side] ?? (scenario.grid ? 1 : scenario.base)), 0);
    const file = [...new Map(all.map((fighter) => [fighter.row, fighter])).values()];
    const [width, depth] = [lengthOf(fighters, 'width'), lengthOf(file, 'depth')];
    return { fighters, files: Math.max(1, frontageOf(all)), width, depth, isRanked: all.every(({ block }) => block) };
  });

/** A side's files that face the enemy, with up to `beyond` more at each end. Figures that stand loose spread along any front. */
export function filesMeeting(setting: Setting, { sides }: Standing, side: SideIndex, beyond: number): number {
  const [ours, theirs] = [side, otherSide(side)].map((each) => frontIn(setting, sides[each]));
  const isLone = setting.sizes[otherSide(side)].join() === '1';
  if (!ours.isRanked || !(theirs.isRanked || isLone) || ours.width === 0) return ours.files;
  const face = side === 0 && setting.given?.get(ASPECT_KEY) === FLANK ? theirs.depth : theirs.width;
  return Math.max(1, Math.min(ours.files, Math.floor((face * ours.files) / ours.width + 2 * beyond + HALF)));
}

/** Where a side has several blocks, each has its share of the files that fight. */
export function isInFiles(setting: Setting, standing: Standing, side: SideIndex, block: Block, file: number): boolean {
  const { fighters, files } = frontIn(setting, standing.sides[side]);
  const own = fighters.filter((each) => each.block === block).length;
  return file * files < own * filesMeeting(setting, standing, side, setting.ruleset.turn?.overlap ?? 0);
}
