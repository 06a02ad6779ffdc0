/** What the page says beside a result, or about a change that it has made to the rules. */
import { listNames } from '../../base/names.ts';
import { quote } from '../../base/problems.ts';
import { counted, plain } from '../../report/text/numbers.ts';
import { andMore, firstFew } from '../../report/text/phrases.ts';
import type { Costing } from '../../studies/formula/rules-text.ts';
import type { FittedNumber } from '../../studies/price/fit/result.ts';
import type { Price } from '../../studies/price/result.ts';
import type { RowChanges } from '../edits/add-sheet.ts';
import type { Question } from './questions.ts';

const LISTED_PRICES = 12;

export function aboutPoints(points: [number, number]): string {
  const [a, b] = points.map((each) => plain(each));
  return a === b ? `Each side costs ${a} points.` : `The sides are unequal: A costs ${a} points, and B ${b}.`;
}

const nameOf = (key: string): string => (key === 'a' || key === 'b' ? `side ${key.toUpperCase()}` : key);

/** Says how the pinned result was set up, wherever that is not as it is now. */
export function aboutPin(then: Question['options'], now: Question['options']): string {
  const changed = Object.keys({ ...then, ...now })
    .filter((key) => String(then[key]) !== String(now[key]))
    .map((key) => `${nameOf(key)} was ${then[key] === undefined ? 'not set' : quote([then[key]].flat().join('; '))}`);
  return changed.length > 0
    ? `The pinned result was set up differently: ${changed.join(', ')}.`
    : '“Was” is the result that you pinned, with the same forces and options.';
}

const listed = (changes: string[]): string => firstFew(changes, LISTED_PRICES, andMore).join(', ');

export function aboutNumbers(numbers: FittedNumber[]): string {
  const changed = numbers
    .filter(({ printed, suggested }) => printed !== suggested)
    .map(({ name, printed, suggested }) => `${quote(name)} ${printed} → ${suggested}`);
  return `Changed ${counted(changed.length, 'number')} in the costs: ${listed(changed)}.`;
}

export function aboutPrices(prices: Price[], budget?: number): string {
  const changed = prices
    .filter(({ printed, suggested, varies, kept }) => !kept && (varies || printed !== suggested))
    .map(({ name, printed, suggested, varies }) => {
      const before = varies || printed === null ? '' : ` ${plain(printed)}`;
      return `${quote(name)}${before} → ${plain(suggested)}`;
    });
  const list = changed.length > 0 ? `: ${listed(changed)}` : '';
  const scale = budget === undefined ? '' : ` The usual budget is now ${plain(budget)}.`;
  return `Changed ${counted(changed.length, 'cost')} to the table’s suggested prices, which may differ from the fair ones${list}.${scale}`;
}

export function aboutFormula({ prices, pins, budget }: Costing): string {
  const scale = budget === undefined ? '' : ` The usual budget is now ${plain(budget)}.`;
  return `Wrote the formula under \`costs\`, and ${counted(prices.length - pins.length, 'cost')} now follow it. The table shows what each comes to.${scale}`;
}

export const aboutRows = ({ added, changed, removed }: RowChanges): string =>
  Object.entries({ added, changed, removed })
    .flatMap(([fate, names]) => (names.length > 0 ? `${names.length} ${fate} (${listNames(names)})` : []))
    .join(', ') || 'nothing has changed';
