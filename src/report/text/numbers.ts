/** Numbers as text. None has more digits than its interval supports, and only a certainty reads 0% or 100%. */
import { withCommas } from '../../base/limits.ts';
import { type Estimate, halfWidth, scaledBy, wilson } from '../../stats/intervals.ts';

const MOST_DECIMALS = 4;
const EXACT_DECIMALS = 2;
/** Four six-sided dice. A longer fraction tells a reader nothing. */
const LARGEST_DENOMINATOR = 1296;
/** A result has twelve digits. */
const ROUNDING_ERROR = 1e-12;

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${withCommas(count)} ${count === 1 ? one : many}`;

export function fixed(value: number, decimals: number): string {
  const [whole, part] = Math.abs(value).toFixed(decimals).split('.');
  const sign = value < 0 && Number(`${whole}.${part ?? 0}`) > 0 ? '-' : '';
  return `${sign}${withCommas(Number(whole))}${part ? `.${part}` : ''}`;
}

/** A number that has no interval, without trailing zeros. A small one keeps two digits. */
export function plain(value: number, decimals = EXACT_DECIMALS): string {
  const size = Math.abs(value);
  if (size > 0 && size < 0.1) return String(Number(value.toPrecision(Math.max(2, decimals - 1))));
  return fixed(value, decimals).replace(/\.0*$|(\.\d*[1-9])0+$/, '$1');
}

/** The last digit shown is the first in which the half-width appears. */
const decimalsFor = (reach: number): number => Math.min(MOST_DECIMALS, Math.max(0, Math.ceil(-Math.log10(reach))));

/** A tie goes to the even digit, so that a chance and its opposite still add up to 100. */
function hundredths(chance: number, decimals: number): number {
  const steps = Number((chance * 10 ** (decimals + 2)).toFixed(7));
  return (steps % 1 === 0.5 ? 2 * Math.round(steps / 2) : Math.round(steps)) / 10 ** decimals;
}

/** The fewest decimals, from `least` up, at which a chance is told from 0% and 100%. */
function decimalsShowing(chance: number, least: number): number | undefined {
  for (let decimals = least; decimals <= MOST_DECIMALS; decimals++) {
    const shown = hundredths(chance, decimals);
    if (shown > 0 && shown < 100) return decimals;
  }
  return undefined;
}

/** An exact chance close to either end keeps two digits of its distance from it. */
const exactDecimals = (chance: number): number =>
  Math.max(EXACT_DECIMALS, decimalsFor(10 * Math.min(chance, 1 - chance)));

export function percent(chance: number, decimals = exactDecimals(chance)): string {
  if (chance <= 0) return '0%';
  if (chance >= 1) return '100%';
  const needed = decimalsShowing(chance, decimals);
  if (needed !== undefined) return `${hundredths(chance, needed).toFixed(needed)}%`;
  const least = 10 ** -MOST_DECIMALS;
  return chance < 0.5 ? `<${least.toFixed(MOST_DECIMALS)}%` : `>${(100 - least).toFixed(MOST_DECIMALS)}%`;
}

/** For a chance that is known to have an alternative, however rounding has left it. */
export const shortOfCertain = (chance: number): number => Math.min(chance, 1 - Number.EPSILON);

/** Blank unless the chance is a fraction with a small denominator. */
export function fraction(chance: number): string {
  for (let below = 2; below <= LARGEST_DENOMINATOR; below++) {
    const above = Math.round(chance * below);
    if (above > 0 && above < below && Math.abs(chance - above / below) < ROUNDING_ERROR) return `${above}/${below}`;
  }
  return '';
}

const withAside = (text: string, aside: string): string => (aside ? `${text} (${aside})` : text);

export const exactChance = (chance: number): string => withAside(percent(chance), fraction(chance));

const isExact = ({ low, high }: Estimate): boolean => low === high;

function rateDecimals(estimate: Estimate, peers: Estimate[]): number {
  const supported = decimalsFor(100 * Math.max(...[estimate, ...peers].map(halfWidth)));
  return decimalsShowing(estimate.value, supported) ?? supported;
}

/**
 * What never happened in the trials may still be possible, so it reads "none" and not 0%. `peers` are the rest of its
 * column, which all take the digits of the roughest.
 */
export function rateValue(estimate: Estimate, peers: Estimate[] = []): string {
  const { value } = estimate;
  if (isExact(estimate)) return percent(value);
  return value <= 0 ? 'none' : value >= 1 ? 'all' : percent(value, rateDecimals(estimate, peers));
}

/** Blank if it is exact. */
export function rateRange(estimate: Estimate, peers: Estimate[] = []): string {
  if (isExact(estimate)) return '';
  const { value, low, high } = estimate;
  const decimals = rateDecimals(estimate, peers);
  const steps = 100 * 10 ** decimals;
  if (value <= 0) return `under ${percent(Math.ceil(high * steps) / steps, decimals)}`;
  if (value >= 1) return `over ${percent(Math.floor(low * steps) / steps, decimals)}`;
  return `${percent(low, decimals).slice(0, -1)}–${percent(high, decimals)}`;
}

export const rate = (estimate: Estimate): string =>
  isExact(estimate) ? exactChance(estimate.value) : withAside(rateValue(estimate), rateRange(estimate));

/** A whole percentage with no sign, for a crowded grid. */
export function rateInBrief({ value }: Estimate): string {
  if (value <= 0 || value >= 1) return value <= 0 ? 'none' : 'all';
  const whole = hundredths(value, 0);
  return whole === 0 ? '<1' : whole === 100 ? '>99' : String(whole);
}

/** A share of some trials. Every share of the same trials has the same digits, so that a column of them lines up. */
export function share(part: number, trials: number): string {
  if (part <= 0 || part >= 1) return part <= 0 ? 'none' : 'all';
  return percent(part, decimalsFor(100 * halfWidth(wilson(trials / 2, trials))));
}

/** Rounds a number to the digits that an estimate supports. */
export const asPreciseAs = (value: number, estimate: Estimate): string =>
  isExact(estimate) ? plain(value) : fixed(value, decimalsFor(halfWidth(estimate)));

export const amountValue = (estimate: Estimate): string => asPreciseAs(estimate.value, estimate);

/** None if it is exact, or never varied. */
const endsOf = (estimate: Estimate): string[] =>
  isExact(estimate) ? [] : [estimate.low, estimate.high].map((end) => asPreciseAs(end, estimate));

const amountRange = (estimate: Estimate): string => endsOf(estimate).join(estimate.low < 0 ? ' to ' : '–');

export const amount = (estimate: Estimate): string => withAside(amountValue(estimate), amountRange(estimate));

/** For a sentence that sets it beside other numbers, where a dash could be taken for a minus. */
export const amountInWords = (estimate: Estimate): string =>
  withAside(amountValue(estimate), endsOf(estimate).join(' to '));

/** Which side of a mark the whole interval lies on. */
export function sideOf({ low, high }: Estimate, mark: number): 'above' | 'below' | 'unclear' {
  return low > mark ? 'above' : high < mark ? 'below' : 'unclear';
}

export interface ValueAndRange {
  value: string;
  /** Blank if it is exact. */
  range: string;
}

/** It takes the digits of the roughest of its `peers`. */
export function levelOf(estimate: Estimate, share = false, peers: Estimate[] = []): ValueAndRange {
  if (share && estimate.low >= 0 && estimate.high <= 1)
    return { value: rateValue(estimate, peers), range: rateRange(estimate, peers) };
  const [shown, sign] = share ? [scaledBy(estimate, 100), '%'] : [estimate, ''];
  const widest = [estimate, ...peers].reduce((most, each) => (halfWidth(each) > halfWidth(most) ? each : most));
  const roughest = share ? scaledBy(widest, 100) : widest;
  return { value: asPreciseAs(shown.value, roughest) + sign, range: amountRange(shown) && amountRange(shown) + sign };
}

const signed = (number: string): string => (/^[\d.,]*[1-9]/.test(number) ? `+${number}` : number);

/** A change in a share is in percentage points. */
export function changeOf(change: Estimate, share = false): ValueAndRange {
  // Equal and opposite changes must round alike, whatever the last bit of each.
  const shown = scaledBy({ ...change, value: Number(change.value.toPrecision(12)) }, share ? 100 : 1);
  return { value: signed(amountValue(shown)), range: endsOf(shown).map(signed).join(' to ') };
}

export const inFull = ({ value, range }: ValueAndRange, unit = ''): string => withAside(value + unit, range);

export function changeInWords(change: Estimate, share: boolean): string {
  const figure = changeOf(change, share);
  return inFull(figure, share ? ` percentage ${/^[-+]1$/.test(figure.value) ? 'point' : 'points'}` : '');
}

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
