/** Makes a distribution of numbers short enough to read. */
import { plain } from './text/numbers.ts';

export interface Chance {
  value: number;
  p: number;
}

export interface Bin {
  label: string;
  /** The short form, for an axis. */
  tick: string;
  p: number;
  /** The chance of this bin or a higher one. */
  atLeast: number;
}

/** A table no longer than this keeps even its least likely rows. */
const ALWAYS_LISTED = 21;
const THIN_TAIL = 1e-4;

const sumOf = (chances: Chance[]): number => chances.reduce((sum, { p }) => sum + p, 0);

/** The chance of each one or a later one. */
export function tailsOf(chances: { p: number }[]): number[] {
  const tails = chances.map(({ p }) => p);
  for (let at = tails.length - 2; at >= 0; at--) tails[at] += tails[at + 1];
  return tails;
}

/** How many values at the start have next to no chance between them. One alone is not worth folding. */
function thinEnd(chances: Chance[], thin: number): number {
  let [count, sum] = [0, 0];
  while (count < chances.length && sum + chances[count].p < thin) sum += chances[count++].p;
  return count > 1 ? count : 0;
}

/** Whole values that never came up are put in, so that a gap shows as one. */
function withGaps(chances: Chance[], most: number): Chance[] {
  const [first, last] = [chances[0].value, chances[chances.length - 1].value];
  if (last - first >= most || !chances.every(({ value }) => Number.isInteger(value))) return chances;
  const known = new Map(chances.map(({ value, p }) => [value, p]));
  const values = Array.from({ length: last - first + 1 }, (_, step) => first + step);
  return values.map((value) => ({ value, p: known.get(value) ?? 0 }));
}

/** Runs of equal width, so that their chances can be compared. */
function runsOf(chances: Chance[], most: number): { from: number; to: number; p: number }[] {
  if (chances.length <= most) return withGaps(chances, most).map(({ value, p }) => ({ from: value, to: value, p }));
  const [first, last] = [chances[0].value, chances[chances.length - 1].value];
  const whole = chances.every(({ value }) => Number.isInteger(value));
  const least = whole ? (last - first + 1) / most : (last - first) / (most - 1);
  const step = Math.min(1, 10 ** Math.floor(Math.log10(least)));
  const width = step * Math.ceil(least / step);
  const runs = Array.from({ length: Math.floor((last - first) / width) + 1 }, (_, index) => {
    const from = first + index * width;
    return { from, to: Math.min(last, from + width - Number(whole)), p: 0 };
  });
  for (const { value, p } of chances) runs[Math.floor((value - first) / width)].p += p;
  return runs;
}

/** In rising order: at most `most` bins, and one more for each tail whose chance is under `thin`. */
export function binsOf(distribution: Chance[], most: number, thin = THIN_TAIL): Bin[] {
  const chances = distribution.toSorted((a, b) => a.value - b.value);
  const tails = [thinEnd(chances, thin), thinEnd(chances.toReversed(), thin)];
  // A part of a distribution may be so unlikely that it is all tail.
  const [low, high] = chances.length > ALWAYS_LISTED && tails[0] + tails[1] < chances.length ? tails : [0, 0];
  const end = chances.length - high;
  const text = (value: number): string => plain(value, 4);
  const bins = runsOf(chances.slice(low, end), most).map(({ from, to, p }) => ({
    label: from === to ? text(from) : `${text(from)} to ${text(to)}`,
    tick: text(from),
    p,
  }));
  if (low > 0) {
    const top = text(chances[low - 1].value);
    bins.unshift({ label: `${top} or less`, tick: `≤${top}`, p: sumOf(chances.slice(0, low)) });
  }
  if (high > 0) {
    const bottom = text(chances[end].value);
    bins.push({ label: `${bottom} or more`, tick: `${bottom}+`, p: sumOf(chances.slice(end)) });
  }
  const atLeast = tailsOf(bins);
  return bins.map((bin, place) => ({ ...bin, atLeast: atLeast[place] }));
}
