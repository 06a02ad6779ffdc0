/** The fitted numbers of the designer's own costs, and what no values of them can express. */

import { type Estimate, scaledBy } from '../../../stats/intervals.ts';
import { verdictOf } from '../../../studies/price/checks.ts';
import type { FittedNumber, Misfit, NumbersFit } from '../../../studies/price/fit/result.ts';
import type { PriceResult } from '../../../studies/price/result.ts';
import { type DotRow, dotCharts } from '../../charts/dots.ts';
import type { Body, Exhibit, Maybe } from '../../presentation.ts';
import { amountCell, exactCell, plainCell } from '../../tables/cells.ts';
import { left, right } from '../../tables/table.ts';
import { amount, amountInWords, amountValue, counted, plain, sideOf } from '../../text/numbers.ts';
import { listOf, points, sentences, someOf } from '../../text/phrases.ts';
import { LOOKS } from './tables.ts';
import { isTangled, underCheck } from './verdicts.ts';

const MOST_FINDINGS = 5;
const MOST_NAMED = 4;
/** A smaller change in what a list costs is not worth a word. */
const SAME_COST = 0.03;
const DECIMALS = 6;

type Fitted = FittedNumber & { fair: Estimate };

const labelOf = ({ name, within, printed }: FittedNumber): string =>
  within === undefined ? name : `The ${plain(printed, DECIMALS)} of "${within}" in ${name.replace(/#\d+$/, '')}`;

const isWrong = (number: FittedNumber): number is Fitted =>
  number.fair !== null && sideOf(number.fair, number.printed) !== 'unclear';

const errorsOff = ({ fair, printed }: Fitted): number => Math.abs(fair.value - printed) / (fair.high - fair.low);

function numberFinding({ checks }: PriceResult, number: Fitted): string {
  const { fair, printed, suggested, within } = number;
  const reversal = number.checks.findIndex(
    (other) => other && ![sideOf(fair, printed), 'unclear'].includes(sideOf(other, printed)),
  );
  return sentences(
    `${labelOf(number)} ${within === undefined ? `is ${plain(printed, DECIMALS)}, and ` : ''}fits best at ${amountInWords(fair)}.`,
    suggested !== printed && `It is suggested at ${plain(suggested, DECIMALS)}.`,
    reversal >= 0 &&
      `But ${underCheck(checks[reversal])} it fits best at ${amountInWords(number.checks[reversal] as Estimate)}.`,
  );
}

function numberFindings(result: PriceResult, { numbers }: NumbersFit): string[] {
  const wrong = numbers.filter(isWrong).sort((a, b) => errorsOff(b) - errorsOff(a));
  const rest = wrong.length - MOST_FINDINGS;
  const held = numbers.filter(({ fair }) => !fair).length;
  return [
    ...wrong.slice(0, MOST_FINDINGS).map((number) => numberFinding(result, number)),
    sentences(
      wrong.length === 0 && 'No number is shown to be wrong by itself in this field.',
      rest > 0 && `The table has ${counted(rest, 'more number')} that ${rest === 1 ? 'looks' : 'look'} wrong.`,
      held > 0 &&
        `${counted(held, 'number')} can't be told from the others, or ${held === 1 ? 'makes' : 'make'} no difference to these lists, and ${held === 1 ? 'stays' : 'stay'} as printed.`,
    ),
  ];
}

const sizeFinding = ({ budget }: PriceResult, { dearer }: NumbersFit): Maybe<string> =>
  Math.abs(dearer - 1) > SAME_COST &&
  `A list that cost ${points(Number(budget.toPrecision(3)))} would now cost about ${plain(Number((budget * dearer).toPrecision(3)))}, so the same budget buys ${dearer > 1 ? 'smaller' : 'larger'} armies. The numbers are fitted to those, but the two sets of costs are compared on armies of one size.`;

const turnedFinding = ({ turned }: NumbersFit): Maybe<string> =>
  turned.length > 0 &&
  `At the values that fit best, a step in ${someOf(turned, MOST_NAMED)} would move a cost the opposite way to yours. No suggestion goes that far. If your costs do have that backwards, change its sign; or use --formula, which measures each stat by itself.`;

function misfitFinding({ of, extra, by, per, alike }: Misfit): string {
  const { value, low, high } = scaledBy(extra, by === 'share' ? 100 : 1);
  const size = amountInWords(value > 0 ? { value, low, high } : { value: -value, low: -high, high: -low });
  const gap = `${size} ${by === 'share' ? 'percent' : 'points a figure'} ${value > 0 ? 'more' : 'less'}`;
  const step = per && (per === 'figure' ? 'each further figure in a group' : `each +1 in ${per.stat}`);
  const subject = of.length > 1 ? 'they are' : `${of[0]} is`;
  return sentences(
    of.length > 1 && `One expression prices ${someOf(of, MOST_NAMED)}.`,
    step
      ? `With ${step}, ${subject} worth ${gap} than the cost allows for.`
      : `Beside the rest, ${subject} worth ${gap} than the cost says.`,
    alike.length > 0 && `That can't be told from ${listOf(alike)} in this roster.`,
  );
}

const misfitFindings = ({ misfits }: NumbersFit): string[] =>
  misfits.length === 0
    ? ['Nothing is shown to be wrong with the shape of the costs, at this number of trials.']
    : misfits.map((misfit, place) =>
        sentences(
          place === 0 && 'The shape of the costs is wrong in ways that no values of these numbers can mend.',
          misfitFinding(misfit),
        ),
      );

function numbersExhibit({ checks }: PriceResult, { numbers, anchored }: NumbersFit): Exhibit[] {
  const hasParts = numbers.some(({ within }) => within);
  const held = numbers.flatMap(({ name, heldFor }) => {
    if (!heldFor) return [];
    return heldFor.length > 0
      ? `${name} is held, since these lists can't tell it from ${someOf(heldFor, MOST_NAMED)}.`
      : `No list depends on ${name}.`;
  });
  const main: Exhibit = {
    title: 'The numbers',
    columns: [
      left('Number'),
      ...(hasParts ? [left('In')] : []),
      right('Printed'),
      right('Fits best'),
      right('Suggested'),
    ],
    rows: numbers.map(({ name, within = '', printed, fair, suggested }) => [
      name,
      ...(hasParts ? [within] : []),
      plainCell(printed, DECIMALS),
      fair ? amountCell(fair) : 'held',
      plainCell(suggested, DECIMALS),
    ]),
    note: sentences(
      numbers.length > 1 &&
        'The suggestions are rounded together, and each makes up for the others, so take all of them or none.',
      anchored ? 'The costs that were not fitted set the scale.' : 'An average list keeps its cost.',
      ...held,
    ),
  };
  const elsewhere: Exhibit = {
    title: 'The numbers in other fields, scenarios and tactics',
    columns: [left('Number'), right('Main', 'value'), ...checks.map(({ name }) => right(name, 'value'))],
    rows: numbers.flatMap(({ name, fair, checks: others }) =>
      fair && checks.length > 0
        ? [[name, ...[fair, ...others].map((each) => (each ? amountCell(each) : 'not found'))]]
        : [],
    ),
    note: 'Each check changes one thing, and has fewer battles than the main setting.',
  };
  return [main, elsewhere];
}

function costsExhibit(result: PriceResult): Exhibit {
  const judged = result.prices.map((price) => {
    const verdict = isTangled(result, price) ? undefined : verdictOf(price.fair, price.suggested, result.figure);
    return {
      ...price,
      isKnown: verdict !== undefined,
      look: verdict === 'cheap' ? LOOKS.looksCheap : verdict === 'dear' ? LOOKS.looksDear : LOOKS.other,
    };
  });
  const dots = judged
    .filter(({ isKnown }) => isKnown)
    .sort((a, b) => Number(a.kind === 'gear') - Number(b.kind === 'gear') || b.fair.value - a.fair.value)
    .map(
      ({ name, fair, suggested, look }): DotRow => ({
        label: name,
        mark: suggested,
        text: `costs ${plain(suggested)}, worth ${amountValue(fair)}`,
        dots: [{ ...fair, series: look, tip: `${name}: worth ${amount(fair)}` }],
      }),
    );
  const series = [LOOKS.looksCheap, LOOKS.looksDear, LOOKS.other];
  return {
    title: 'Cost at the suggested numbers, against worth',
    columns: [left('Name'), right('Printed'), right('Suggested'), right('Fair'), left('Then it')],
    rows: judged.map(({ name, printed, suggested, varies, fair, isKnown, look }) => [
      name,
      ...[printed ?? 0, suggested].map((cost) => exactCell(cost, { unit: 'plain', mark: varies ? '*' : '' })),
      isKnown ? amountCell(fair) : '?',
      look === LOOKS.other ? '' : look.name,
    ]),
    note: sentences(
      'Fair prices are on the scale of the suggested costs.',
      result.prices.some(({ kind }) => kind === 'gear') &&
        'A unit is judged with all the gear that it bought, at the suggested costs. So its fair price also makes up for what those get wrong about that gear, and is not what it is worth bare.',
      result.prices.some(({ varies }) => varies) && 'A cost marked * depends on who pays it, and this is the mean.',
      result.prices.some(({ unitSize }) => unitSize) && 'A name with ×10 is priced for a unit of ten, and so on.',
    ),
    charts: dots.length > 0 ? dotCharts(dots, { title: 'Points', format: ',~f', reference: 0, series }) : undefined,
    legend:
      'Each dot is what a thing is worth, on its 95% interval. The black stroke is its cost at the suggested numbers.',
    tableShown: true,
  };
}

/** `balance` is what is said of the imbalance. */
export function presentFit(result: PriceResult, fit: NumbersFit, balance: string): Body {
  const [numbers, elsewhere] = numbersExhibit(result, fit);
  return {
    findings: [
      ...numberFindings(result, fit),
      turnedFinding(fit),
      sizeFinding(result, fit),
      balance,
      ...misfitFindings(fit),
    ],
    exhibits: [numbers, costsExhibit(result), elsewhere],
  };
}
