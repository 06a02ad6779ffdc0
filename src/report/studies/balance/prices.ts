/** The prices on a balance report's first page. */
import { halfWidth, scaledBy } from '../../../stats/intervals.ts';
import { costsIn } from '../../../studies/balance/changes.ts';
import { type DotRow, dotChart, dotRow } from '../../charts/dots.ts';
import type { Series } from '../../charts/layers.ts';
import type { Exhibit, Maybe } from '../../presentation.ts';
import { amountCell, exactCell, plainCell } from '../../tables/cells.ts';
import { left, right } from '../../tables/table.ts';
import { amount, amountInWords, amountValue, counted, percent, plain } from '../../text/numbers.ts';
import { listOf, sentences } from '../../text/phrases.ts';
import { MAINSTAY } from '../meta/findings.ts';
import { LOOKS } from '../price/tables.ts';
import { underCheck } from '../price/verdicts.ts';
import type { BalanceFacts, ItemFact } from './facts.ts';

const MOST_ROWS = { chart: 14, terminal: 24 };
/** An interval that reaches further than this share of a cost would squeeze the rest of the chart. */
const VAGUE = 0.5;
/** A price that moves by this share of itself in another setting is worth a word. */
const SWING = 0.1;

const NEAR_ENOUGH: Series = { ...LOOKS.other, name: 'near enough, or too close to call' };

function lookOf({ fault, isFirm }: ItemFact): Series {
  if (fault === 'cheap') return isFirm ? LOOKS.cheap : LOOKS.looksCheap;
  if (fault === 'dear') return isFirm ? LOOKS.dear : LOOKS.looksDear;
  return NEAR_ENOUGH;
}

const changedIn = ({ changes }: BalanceFacts): string[] => costsIn(changes).map(({ name }) => name);

/** Those that are to be changed, then those that are furthest off; or with no verdicts, the dearest. */
function byImportance(facts: BalanceFacts): ItemFact[] {
  const [{ items, isJudged }, changed] = [facts, changedIn(facts)];
  const placeOf = ({ name, fault, price }: ItemFact): number =>
    changed.includes(name) ? changed.indexOf(name) : changed.length + Number(isJudged ? !fault : price.kind === 'gear');
  const gapOf = ({ price }: ItemFact): number => Math.abs(price.fair.value - (isJudged ? (price.printed ?? 0) : 0));
  return items.toSorted((a, b) => placeOf(a) - placeOf(b) || gapOf(b) - gapOf(a));
}

function verdictCounts({ items }: BalanceFacts): string {
  const count = (fault: ItemFact['fault'], isFirm: boolean): number =>
    items.filter((item) => item.fault === fault && item.isFirm === isFirm).length;
  const parts = [true, false].flatMap((isFirm) =>
    (['cheap', 'dear'] as const).flatMap((fault) => {
      const [one, many] = isFirm ? ['is', 'are'] : ['looks', 'look'];
      return count(fault, isFirm) > 0 ? `${counted(count(fault, isFirm), one, many)} too ${fault}` : [];
    }),
  );
  if (parts.length === 0) return `None of the ${counted(items.length, 'cost')} is shown to be wrong by a whole step.`;
  const hedged = items.some(({ fault, isFirm }) => fault && !isFirm);
  return sentences(
    `Of the ${counted(items.length, 'cost')}, ${listOf(parts)}.`,
    hedged && '"Looks" means that it was not shown in every size of game.',
  );
}

/** An interval is only for luck, and a price may move by much more than that with the setting. */
function widestSwing({ price, items }: BalanceFacts): Maybe<string> {
  const [widest] = items
    .filter(({ isTangled }) => !isTangled)
    .flatMap(({ price: { name, fair, checks } }) =>
      checks.flatMap((worth, place) => {
        const least = worth ? Math.max(worth.low - fair.high, fair.low - worth.high) : 0;
        return worth && least > SWING * Math.abs(fair.value) ? { name, fair, worth, place, least } : [];
      }),
    )
    .sort((a, b) => b.least - a.least);
  if (!price || !widest) return false;
  const { name, fair, worth, place } = widest;
  return `They depend on how it is played: ${name} is worth ${amountValue(fair)} here, but ${amountInWords(worth)} ${underCheck(price.checks[place])}.`;
}

/** Prices are for mixed lists, and something that is too dear in those may yet be the heart of the strongest. */
function dearMainstays(facts: BalanceFacts): Maybe<string> {
  const each = facts.items.flatMap(({ name, fault, part }) =>
    fault === 'dear' && part?.play === 'taken' && part.spent >= MAINSTAY && !changedIn(facts).includes(name)
      ? `${percent(part.spent, 0)} of their points on ${name}`
      : [],
  );
  return (
    each.length > 0 &&
    `These prices are for random lists. Strong players would still spend ${listOf(each)}, so try \`meta\` on any cut to that cost.`
  );
}

function priceRow(item: ItemFact, isJudged: boolean): DotRow {
  const { name, fair } = item.price;
  const printed = item.price.printed ?? 0;
  if (!isJudged) return dotRow(name, amount(fair), fair, `${name}: worth ${amount(fair)}`);
  const [text, tip] = [`costs ${plain(printed)}, worth `, `${name}: costs ${plain(printed)}, worth ${amount(fair)}`];
  return dotRow(name, text + amountValue(fair), scaledBy(fair, 1 / printed), tip, lookOf(item));
}

export function pricesExhibit(facts: BalanceFacts): Maybe<Exhibit> {
  const { price, isJudged } = facts;
  if (!price) return false;
  const items = byImportance(facts);
  const isSharp = ({ name, price: { printed, fair } }: ItemFact): boolean =>
    (printed ?? 0) > 0 && (halfWidth(fair) <= VAGUE * (printed ?? 0) || changedIn(facts).includes(name));
  const drawable = items.filter((item) => !item.isTangled && (!isJudged || isSharp(item)));
  const rows = drawable
    .slice(0, MOST_ROWS.chart)
    .map((item) => priceRow(item, isJudged))
    .sort((a, b) => b.dots[0].value - a.dots[0].value);
  const axis = isJudged
    ? {
        title: 'Worth, as a share of its cost',
        format: '.0%',
        reference: 1,
        series: [LOOKS.cheap, LOOKS.looksCheap, NEAR_ENOUGH, LOOKS.looksDear, LOOKS.dear],
      }
    : { title: 'Worth, in points', format: ',~f', reference: 0 };
  return {
    title: 'Prices',
    findings: [
      isJudged
        ? sentences(
            verdictCounts(facts),
            price.rejected && 'No new costs were shown to make closer games, so none is suggested.',
            dearMainstays(facts),
          )
        : sentences(
            `${price.field.basis === 'points' ? 'The pins put these prices on another scale than the printed costs' : 'This game has no costs'}, so these are prices and not verdicts.`,
            widestSwing(facts),
          ),
    ],
    columns: [
      left('Name'),
      ...['Printed', 'Fair', 'Suggested'].map((head) => right(head)),
      left(isJudged ? 'Verdict' : 'Note'),
    ],
    rows: items.map(({ name, price: own, isTangled, verdict }) => [
      own.name,
      own.printed === null ? '' : exactCell(own.printed, { unit: 'plain' }),
      isTangled ? '?' : amountCell(own.fair),
      own.kept ? (changedIn(facts).includes(name) ? 'see above' : 'as it is') : plainCell(own.suggested, 3),
      verdict,
    ]),
    charts: rows.length > 0 ? [dotChart(rows, axis)] : [],
    legend: sentences(
      'Each dot is on its 95% interval.',
      rows.length < items.length && `The chart has ${rows.length} of the ${items.length}, and the table all.`,
    ),
    terminalRows: MOST_ROWS.terminal,
  };
}
