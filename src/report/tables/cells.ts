/** What a table holds. A number keeps every digit until a format asks for it as text. */
import { type Estimate, exactly } from '../../stats/intervals.ts';
import {
  changeOf,
  fraction,
  inFull,
  levelOf,
  percent,
  plain,
  rate,
  rateRange,
  rateValue,
  share,
  type ValueAndRange,
} from '../text/numbers.ts';

/** How a number reads. `peers` are the rest of its column, which all take the digits of the roughest. */
type Unit =
  | { unit: 'plain'; decimals?: number; mark?: string }
  | { unit: 'fixed'; decimals: number; margin?: number }
  | { unit: 'percent'; decimals?: number }
  | { unit: 'ratio' }
  | { unit: 'share'; trials: number }
  | { unit: 'rate'; peers: Estimate[] }
  | { unit: 'level' | 'change'; share?: boolean; peers?: Estimate[] }
  | { unit: 'words'; words: string };

/** A chance is from 0 to 1. */
type NumberCell = Unit & { estimate: Estimate };

/** A name or a text is a string, and a blank is an empty one. */
export type Cell = string | NumberCell;

export const exactCell = (value: number, unit: Unit): NumberCell => ({ ...unit, estimate: exactly(value) });

export const plainCell = (value: number, decimals?: number): Cell => exactCell(value, { unit: 'plain', decimals });

/** Blank in a game that has no costs. */
export const costCell = (cost: number | undefined): Cell => (cost === undefined ? '' : plainCell(cost));

export const percentCell = (chance: number, decimals?: number): Cell =>
  exactCell(chance, { unit: 'percent', decimals });

/** A share of some trials, or an exact chance if there were none. */
export const shareCell = (chance: number, trials = 0): Cell =>
  trials > 0 ? exactCell(chance, { unit: 'share', trials }) : percentCell(chance);

export const rateCell = (estimate: Estimate, peers: Estimate[] = []): Cell => ({ unit: 'rate', estimate, peers });

export const amountCell = (estimate: Estimate, peers: Estimate[] = []): Cell => ({ unit: 'level', estimate, peers });

/** A number that a reader is better given in words, such as "always". */
export const wordsCell = (value: number, words: string): Cell => exactCell(value, { unit: 'words', words });

function partsOf(cell: NumberCell): ValueAndRange {
  const { estimate } = cell;
  const alone = (value: string): ValueAndRange => ({ value, range: '' });
  switch (cell.unit) {
    case 'plain':
      return alone(plain(estimate.value, cell.decimals) + (cell.mark ?? ''));
    case 'fixed':
      return alone(
        estimate.value.toFixed(cell.decimals) + (cell.margin ? ` ± ${cell.margin.toFixed(cell.decimals)}` : ''),
      );
    case 'percent':
      return alone(percent(estimate.value, cell.decimals));
    case 'ratio':
      return alone(`${plain(100 * estimate.value)}%`);
    case 'share':
      return alone(share(estimate.value, cell.trials));
    case 'rate':
      return { value: rateValue(estimate, cell.peers), range: rateRange(estimate, cell.peers) };
    case 'level':
      return levelOf(estimate, cell.share, cell.peers);
    case 'change':
      return changeOf(estimate, cell.share);
    case 'words':
      return alone(cell.words);
  }
}

/** A number's `fraction` is there only if it is a simple one. */
export type CellPart = 'whole' | 'value' | 'range' | 'fraction';

export function textOfCell(cell: Cell, part: CellPart = 'whole'): string {
  if (typeof cell === 'string') return part === 'whole' || part === 'value' ? cell : '';
  if (part === 'fraction') return fraction(cell.estimate.value);
  const parts = partsOf(cell);
  if (part !== 'whole') return parts[part];
  return cell.unit === 'rate' && !parts.range ? rate(cell.estimate) : inFull(parts);
}
