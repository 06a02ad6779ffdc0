/** The prices, and the same prices under each check. */

import { type Estimate, shiftedBy } from '../../../stats/intervals.ts';
import type { Price, PriceResult } from '../../../studies/price/result.ts';
import { type DotRow, dotChart, dotCharts } from '../../charts/dots.ts';
import type { Series } from '../../charts/layers.ts';
import { COLOURS, SERIES_COLOURS } from '../../charts/theme.ts';
import type { Exhibit, Maybe } from '../../presentation.ts';
import { amountCell, exactCell, plainCell } from '../../tables/cells.ts';
import { estimateHeads, estimateNumbers } from '../../tables/sheet.ts';
import { left, right } from '../../tables/table.ts';
import { amount, amountValue, plain } from '../../text/numbers.ts';
import { listsIn, sentences, someOf } from '../../text/phrases.ts';
import { checkLabel, hasVerdicts, isFirm, isTangled, untangled, verdictInBrief } from './verdicts.ts';

const CHECK_ROWS = 16;
const MOST_BEARERS = 4;
const SHAPES = { field: 'square', scenario: 'triangle-up', tactics: 'diamond' };
export const LOOKS = {
  cheap: { name: 'too cheap', colour: COLOURS.b },
  dear: { name: 'too dear', colour: COLOURS.a },
  looksCheap: { name: 'looks too cheap', colour: '#e5ab72', shape: 'diamond' },
  looksDear: { name: 'looks too dear', colour: '#86b0dc', shape: 'diamond' },
  other: { name: 'fair, or too close to call', colour: COLOURS.neutral },
};

function lookOf(price: Price): Series {
  if (price.verdict === 'cheap') return isFirm(price) ? LOOKS.cheap : LOOKS.looksCheap;
  if (price.verdict === 'dear') return isFirm(price) ? LOOKS.dear : LOOKS.looksDear;
  if (price.verdict === 'near') return price.fair.value > (price.printed ?? 0) ? LOOKS.looksCheap : LOOKS.looksDear;
  return LOOKS.other;
}

function worthRows(result: PriceResult, judged: boolean): DotRow[] {
  return untangled(result)
    .sort((a, b) => Number(a.kind === 'gear') - Number(b.kind === 'gear') || b.fair.value - a.fair.value)
    .map((price) => {
      const { name, printed, fair } = price;
      const mark = judged && printed !== null ? printed : undefined;
      const text = mark === undefined ? amount(fair) : `costs ${plain(mark)}, worth ${amountValue(fair)}`;
      const dot = { ...fair, series: judged ? lookOf(price) : undefined, tip: `${name}: worth ${amount(fair)}` };
      return { label: name, mark, text, dots: [dot] };
    });
}

/** The table stays in view, since it is what a designer takes away. */
export function pricesExhibit(result: PriceResult): Exhibit {
  const judged = hasVerdicts(result);
  const hasUnits = result.prices.some(({ unitSize, kept }) => unitSize && !kept);
  const rows = result.prices.map((price) => [
    price.name,
    price.printed === null ? '' : exactCell(price.printed, { unit: 'plain', mark: price.varies ? '*' : '' }),
    isTangled(result, price) ? '?' : amountCell(price.fair),
    price.kept ? 'as it is' : plainCell(price.suggested, 3),
    ...(hasUnits ? [price.unitSize && !price.kept ? plainCell(price.suggested / price.unitSize, 4) : ''] : []),
    verdictInBrief(result, price),
  ]);
  const columns = [
    left('Name'),
    right('Printed'),
    right('Fair'),
    right('Suggested'),
    ...(hasUnits ? [right('Each')] : []),
    left(judged ? 'Verdict' : 'Note'),
  ];
  const note = sentences(
    result.prices.some(({ kept }) => !kept) &&
      `Suggestions are in steps of ${plain(result.step, 3)}, and are rounded together, so one may not be the nearest step.`,
    result.prices.some(({ unitSize }) => unitSize) && 'A name with ×10 is priced for a unit of ten, and so on.',
    hasUnits && '"Each" is the suggested cost of one figure, as a rule file takes it.',
    result.meta &&
      'They also allow for the strongest lists that the search found, so they may be far from the fair prices.',
    result.prices.some((price) => verdictInBrief(result, price).startsWith('looks')) &&
      '"Looks" marks a verdict that was not shown to hold in three fields.',
    result.prices.some(({ varies }) => varies) &&
      'A cost marked * is an expression, and this is the mean that was paid.',
    result.prices.some(
      ({ fair, kind, suggested, kept }) => kind === 'gear' && fair.high < 0 && suggested === 0 && !kept,
    ) && 'Gear that is worth less than nothing makes its bearer worse, and is suggested at 0.',
  );
  const dots = worthRows(result, judged);
  const drawn = dots.length > 0 && {
    charts: dotCharts(dots, { title: 'Points', format: ',~f', reference: 0, series: Object.values(LOOKS) }),
    legend: `Each dot is what a thing is worth, on its 95% interval.${judged ? ' The black stroke is its printed cost.' : ''}${result.prices.some(({ kind }) => kind === 'gear') ? ' Units come first, then gear.' : ''}`,
  };
  const title = judged ? 'Price against worth' : 'What each thing is worth';
  return { title, columns, rows, note, ...drawn, tableShown: true };
}

export const carriedExhibit = ({ carried = [] }: PriceResult): Exhibit => ({
  title: 'What carried gear is worth',
  columns: [left('Name'), right('To each figure'), left('Carried by')],
  rows: carried.map(({ name, fair, bearers }) => [name, amountCell(fair), someOf(bearers, MOST_BEARERS)]),
  note: 'This is what a figure loses by going without, as a mean over its bearers. It is already in their prices. A weapon is worth more in better hands, and less beside another that does the same job.',
});

export function checksExhibit(result: PriceResult): Maybe<Exhibit> {
  const { checks } = result;
  const judged = hasVerdicts(result);
  const swing = ({ fair, checks: others }: Price): number =>
    Math.max(0, ...others.map((other) => (other ? Math.abs(other.value - fair.value) : 0)));
  const prices = untangled(result).sort(
    (a, b) => Math.sign(b.dependsOn.length) - Math.sign(a.dependsOn.length) || swing(b) - swing(a),
  );
  if (checks.length === 0) return false;
  const series: Series[] = [
    { name: 'main setting', colour: COLOURS.ink },
    ...checks.map((check, index) => ({
      name: checkLabel(check),
      colour: SERIES_COLOURS[index % SERIES_COLOURS.length],
      shape: SHAPES[check.kind],
    })),
  ];
  const rows = prices.slice(0, CHECK_ROWS).map(({ name, printed, fair, checks: others }): DotRow => {
    const from = judged && printed !== null ? printed : fair.value;
    const dotOf = (worth: Estimate, index: number) => ({
      ...shiftedBy(worth, -from),
      series: series[index],
      tip: `${name}, ${series[index].name}: worth ${amount(worth)}`,
    });
    return { label: name, dots: [fair, ...others].flatMap((worth, index) => (worth ? dotOf(worth, index) : [])) };
  });
  const title = judged ? 'Worth minus printed cost' : 'Change in worth, in points';
  return {
    title: 'Fair prices in other fields, scenarios and tactics',
    columns: [
      left('Name'),
      right('Printed'),
      right('Main', 'value'),
      ...checks.map(({ name }) => right(name, 'value')),
    ],
    rows: prices.map(({ name, printed, fair, checks: others }) => [
      name,
      judged && printed !== null ? plainCell(printed) : '',
      ...[fair, ...others].map((worth) => (worth ? amountCell(worth) : 'absent')),
    ]),
    sheet: {
      heads: ['Name', 'Setting', ...estimateHeads('Fair')],
      rows: prices.flatMap(({ name, fair, checks: others }) =>
        [fair, ...others].map((worth, index) => [name, series[index].name, ...estimateNumbers(worth)]),
      ),
    },
    note: sentences(
      'Each check changes one thing, and has fewer battles than the main setting. What depends on them most comes first.',
      ...checks.map(({ kind, name, field }) => kind === 'field' && `The field "${name}": ${listsIn(field)}.`),
    ),
    charts: [dotChart(rows, { title, format: ',~f', reference: 0, series })],
    legend: sentences(
      judged && 'To the right of the upright a thing is too cheap, and to the left too dear.',
      prices.length > rows.length && `The table has all ${prices.length}.`,
    ),
    terminalRows: CHECK_ROWS,
  };
}
