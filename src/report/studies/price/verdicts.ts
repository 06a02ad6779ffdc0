/** What may be said of each price. Nothing is stated flatly unless its interval supports it in three fields. */
import { namesOf } from '../../../base/names.ts';
import type { Estimate } from '../../../stats/intervals.ts';
import type { CheckKind, Price, PriceCheck, PriceResult } from '../../../studies/price/result.ts';
import { amountInWords, counted, plain, sideOf } from '../../text/numbers.ts';
import { clauses, listOf, sentences, someOf } from '../../text/phrases.ts';

export const FIELDS_NEEDED = 3;
const MOST_FINDINGS = 7;
const ROUNDING_ERROR = 1e-6;
const KINDS: Record<CheckKind, string> = { field: 'the field', scenario: 'the scenario', tactics: 'the tactics' };

type Printed = Price & { printed: number };

export const underCheck = ({ kind, name }: PriceCheck): string =>
  kind === 'tactics' ? `with the tactic "${name}"` : `in the ${kind} "${name}"`;

export const checkLabel = ({ kind, name }: PriceCheck): string => `${kind === 'tactics' ? 'tactic' : kind}: ${name}`;

export const isTangled = ({ together }: PriceResult, { name }: Price): boolean =>
  together.some(({ names }) => names.includes(name));

/** Not if pins have moved the scale: with a unit pinned at ten times its cost, everything would seem too cheap. */
export function hasVerdicts({ prices, pins, fit }: PriceResult): boolean {
  const printedOf = (pinned: string): number => prices.find(({ name }) => name === pinned)?.printed ?? 0;
  const moved = pins.reduce((sum, { name, cost }) => sum + cost - printedOf(name), 0);
  return !fit && prices.every(({ printed }) => printed !== null) && Math.abs(moved) < ROUNDING_ERROR;
}

function isMispriced(price: Price): price is Printed {
  const { verdict, fair, printed } = price;
  if (printed === null || (verdict !== 'cheap' && verdict !== 'dear')) return false;
  return sideOf(fair, printed) === (verdict === 'cheap' ? 'above' : 'below');
}

/** Those that have a fair price of their own. */
export const untangled = (result: PriceResult): Price[] => result.prices.filter((price) => !isTangled(result, price));

export const isFirm = (price: Price): boolean => isMispriced(price) && price.fieldsAgreeing >= FIELDS_NEEDED;

const dependence = ({ dependsOn }: Price): string => listOf(dependsOn.map((kind) => KINDS[kind]));

/** For each kind of check that it depends on, the one that goes furthest against it. */
function exceptionsOf({ checks }: PriceResult, price: Price): [PriceCheck, Estimate][] {
  const against = ({ value }: Estimate): number =>
    isMispriced(price) ? (price.verdict === 'cheap' ? -value : value) : Math.abs(value - price.fair.value);
  return price.dependsOn.flatMap((kind) =>
    checks
      .flatMap((check, index): [PriceCheck, Estimate][] => {
        const worth = price.checks[index];
        return check.kind === kind && worth ? [[check, worth]] : [];
      })
      .sort(([, a], [, b]) => against(b) - against(a))
      .slice(0, 1),
  );
}

function elsewhere(result: PriceResult, price: Price): string {
  const parts = exceptionsOf(result, price).map(([check, worth]) => {
    const reverses =
      hasVerdicts(result) &&
      isMispriced(price) &&
      sideOf(worth, price.printed) === (price.verdict === 'cheap' ? 'below' : 'above');
    return `${amountInWords(worth)} ${underCheck(check)}${reverses ? ', which reverses the verdict' : ''}`;
  });
  return parts.length > 0 ? `depends on ${dependence(price)}: it is worth ${parts.join('; and ')}.` : '';
}

function worthOf({ fair, suggested, kept }: Price): string {
  return fair.high < 0 && !kept
    ? `less than nothing, ${amountInWords(fair)}, so it is suggested at ${plain(suggested, 3)}`
    : amountInWords(fair);
}

const costAndWorth = (price: Printed): string =>
  `it costs ${plain(price.printed)}${price.varies ? ' on average' : ''} and is worth ${worthOf(price)}`;

function mispricedFinding(result: PriceResult, price: Printed): string {
  const exceptions = elsewhere(result, price);
  const but = exceptions && `${isFirm(price) ? 'But that' : 'That'} ${exceptions}`;
  if (isFirm(price)) return sentences(`${price.name} is too ${price.verdict}: ${costAndWorth(price)}.`, but);
  const tried = result.checks.some(({ kind }) => kind === 'field');
  // If no other field was tried, that is said once for all.
  const own = tried && !price.dependsOn.includes('field');
  return sentences(
    `${price.name} looks too ${price.verdict} in this field: ${costAndWorth(price)}.`,
    but,
    own && 'This was not confirmed in three fields.',
  );
}

const gapOf = ({ fair, printed }: Price): number => Math.abs(fair.value - (printed ?? 0));

function verdictFindings(result: PriceResult, prices: Price[]): string[] {
  const mispriced = prices
    .filter(isMispriced)
    .sort((a, b) => Number(isFirm(b)) - Number(isFirm(a)) || gapOf(b) - gapOf(a));
  const rest = mispriced.length - MOST_FINDINGS;
  const unsure = prices.filter(({ verdict }) => verdict === 'unsure').length;
  const near = namesOf(prices.filter(({ verdict }) => verdict === 'near'));
  const unchecked = !result.checks.some(({ kind }) => kind === 'field') && !mispriced.some(isFirm);
  const last = sentences(
    mispriced.length + near.length === 0 && 'No printed cost is shown to be wrong in this field.',
    rest > 0 && `The table has ${counted(rest, 'more cost')} that ${rest === 1 ? 'looks' : 'look'} wrong.`,
    near.length > 0 &&
      `Steps of ${plain(result.step, 3)} are too coarse to mend the cost of ${someOf(near, MOST_FINDINGS)}: try a smaller --step.`,
    unsure > 0 && `${counted(unsure, 'cost is', 'costs are')} too close to call at this number of trials.`,
    unchecked && 'These prices were not checked in other fields.',
  );
  return [...mispriced.slice(0, MOST_FINDINGS).map((price) => mispricedFinding(result, price)), last];
}

function listFindings(result: PriceResult, prices: Price[]): string[] {
  const why = prices.some(({ printed }) => printed !== null)
    ? 'The pins put these prices on another scale than the printed costs'
    : 'This game has no costs';
  const fields = result.checks.some(({ kind }) => kind === 'field');
  const scale = `${why}, so here is a price list and no verdicts. A typical figure costs about ${plain(result.figure, 1)} points, and a usual army ${plain(result.budget, 0)}.`;
  const notable = prices
    .filter((price) => price.fair.high < 0 || (price.printed === null && price.dependsOn.length > 0))
    .map((price) => {
      const swings = exceptionsOf(result, price).map(([, { value }]) => Math.abs(value - price.fair.value));
      return { price, size: Math.max(-price.fair.value, ...swings) };
    })
    .sort((a, b) => b.size - a.size)
    .slice(0, MOST_FINDINGS - 2)
    .map(({ price }) => {
      const but = elsewhere(result, price);
      return sentences(`In this field, ${price.name} is worth ${worthOf(price)}.`, but && `But that ${but}`);
    });
  const span = (['unit', 'gear'] as const).flatMap((kind) => {
    const own = prices.filter((price) => price.kind === kind).sort((a, b) => a.fair.value - b.fair.value);
    const ends = [own[0], own[own.length - 1]];
    if (own.length < 2 || ends[1].fair.low <= ends[0].fair.high) return [];
    const [from, to] = ends.map(({ name, fair }) => `${name} at ${amountInWords(fair)}`);
    return `In this field, ${kind === 'unit' ? 'units run' : 'gear runs'} from ${from} up to ${to}.`;
  });
  return [sentences(scale, !fields && 'These prices were not checked in other fields.'), ...span, ...notable];
}

export function priceFindings(result: PriceResult): string[] {
  return (hasVerdicts(result) ? verdictFindings : listFindings)(result, untangled(result));
}

/** For the table. */
export function verdictInBrief(result: PriceResult, price: Price): string {
  if (isTangled(result, price)) return "can't be told apart";
  const words = {
    cheap: 'too cheap',
    dear: 'too dear',
    near: 'off by under a step',
    fair: 'fair',
    unsure: 'too close to call',
  };
  const judged = hasVerdicts(result);
  const verdict = judged && price.verdict ? words[price.verdict] : '';
  const hedged = verdict && (price.verdict === 'cheap' || price.verdict === 'dear') && !isFirm(price);
  return clauses(
    hedged ? `looks ${verdict}` : verdict,
    price.fair.high < 0 && 'worth less than nothing',
    (judged || price.printed === null) && price.dependsOn.length > 0 && `depends on ${price.dependsOn.join(', ')}`,
  );
}
