/** A balance report's first page: what to change, then a chart each for prices, factions and lists. */
import { type Estimate, halfWidth, scaledBy } from '../../../stats/intervals.ts';
import { costsIn } from '../../../studies/balance/changes.ts';
import { MOST_EFFORT } from '../../../studies/balance/result.ts';
import type { Report } from '../../../studies/experiment/run.ts';
import type { MetaResult } from '../../../studies/meta/result.ts';
import { type DotRow, dotChart, dotRow } from '../../charts/dots.ts';
import type { Series } from '../../charts/layers.ts';
import { COLOURS } from '../../charts/theme.ts';
import { type Exhibit, finished, type Maybe, type Opening } from '../../presentation.ts';
import { amountCell, exactCell, percentCell, plainCell, rateCell } from '../../tables/cells.ts';
import { left, right } from '../../tables/table.ts';
import { amount, amountInWords, amountValue, counted, percent, plain, rate } from '../../text/numbers.ts';
import { firstFew, listOf, sentences } from '../../text/phrases.ts';
import { wordsIn } from '../../text/wrap.ts';
import { byWins, handicapOn, verdictOn } from '../factions/findings.ts';
import { metaFactsOf } from '../meta/facts.ts';
import {
  factionsFinding,
  luckyFinding,
  MAINSTAY,
  neededFinding,
  playCount,
  standingInWords,
  unplayedFinding,
} from '../meta/findings.ts';
import { listsChart, listsTable, measuredLists, winOf } from '../meta/tables.ts';
import { LOOKS } from '../price/tables.ts';
import { underCheck } from '../price/verdicts.ts';
import { adviceOf, imbalanceFinding, outcomeFinding } from './advice.ts';
import { type BalanceFacts, balanceFactsOf, type ItemFact } from './facts.ts';

const MOST = { prices: 14, factions: 8, lists: 5, named: 6, terminalPrices: 24 };
/** A longer list is cut short in the chart, after a whole entry. */
const LIST_WORDS = 26;
/** An interval that reaches further than this share of a cost would squeeze the rest of the chart. */
const VAGUE = 0.5;
/** A price that moves by this share of itself in another setting is worth a word. */
const SWING = 0.1;
const NUMBERS = ['', 'The change that matters most', 'two', 'three', 'four', 'five'];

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

function pricesExhibit(facts: BalanceFacts): Maybe<Exhibit> {
  const { price, isJudged } = facts;
  if (!price) return false;
  const items = byImportance(facts);
  const isSharp = ({ name, price: { printed, fair } }: ItemFact): boolean =>
    (printed ?? 0) > 0 && (halfWidth(fair) <= VAGUE * (printed ?? 0) || changedIn(facts).includes(name));
  const drawable = items.filter((item) => !item.isTangled && (!isJudged || isSharp(item)));
  const rows = drawable
    .slice(0, MOST.prices)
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
    terminalRows: MOST.terminalPrices,
  };
}

const ORDINARY: Series = { name: 'ordinary lists, against other factions', colour: COLOURS.a };
const STRONGEST: Series = { name: 'its chosen list, against the equilibrium', colour: COLOURS.b, shape: 'diamond' };

function factionsExhibit({ factions, meta, changes }: BalanceFacts): Maybe<Exhibit> {
  const searched = meta ? metaFactsOf(meta).factions : [];
  const each = (factions ? byWins(factions.factions) : searched).map(({ name }) => ({
    name,
    ordinary: factions?.factions.find((own) => own.name === name)?.win,
    found: searched.find((own) => own.name === name),
  }));
  if (each.length === 0) return false;
  const shown =
    each.length > MOST.factions ? [...each.slice(0, MOST.factions / 2), ...each.slice(-MOST.factions / 2)] : each;
  const dotOf = (name: string, win: Estimate | undefined, series: Series) =>
    win ? [{ ...win, series, tip: `${name}, ${series.name}: wins ${winOf(win)}` }] : [];
  const rows = shown.map(({ name, ordinary, found }) => ({
    label: name,
    dots: [...dotOf(name, ordinary, ORDINARY), ...dotOf(name, found?.list.versus, STRONGEST)],
  }));
  const isMended = changes.some(({ kind }) => kind === 'cost' || kind === 'price-list');
  const handicap =
    factions &&
    each.length <= MOST.factions &&
    handicapOn(factions, factions.field.basis === 'points' ? 'points' : 'figures');
  return {
    title: 'Factions',
    findings: [
      sentences(
        factions && verdictOn(factions, 'With ordinary lists'),
        handicap,
        handicap && isMended && 'That is for the game as it stands: mend the costs first, and look again.',
      ),
      meta && factionsFinding(meta, MOST.named),
    ].flatMap((finding) => finding || []),
    columns: [
      left('Faction'),
      right('Ordinary lists win'),
      right('Share of the equilibrium'),
      right('Its chosen list wins'),
    ],
    rows: each.map(({ name, ordinary, found }) => [
      name,
      ordinary ? rateCell(ordinary) : '',
      found ? percentCell(found.share, 0) : '',
      found ? winOf(found.list.versus) : '',
    ]),
    charts: [
      dotChart(rows, {
        title: 'Battles won',
        format: '.0%',
        reference: 0.5,
        series: [ORDINARY, STRONGEST],
        covers: [0.4, 0.6],
      }),
    ],
    legend: sentences(
      searched.length > 0 && 'The chosen list is the one that the search found strongest.',
      shown.length < each.length && `These are the first and last of ${each.length}.`,
    ),
  };
}

function shortened(force: string): string {
  const entries = force.match(/(?:"[^"]*"|\([^)]*\)|[^,])+/g)?.map((entry) => entry.trim()) ?? [];
  let count = entries.length;
  while (count > 1 && wordsIn(entries.slice(0, count).join(' ')) > LIST_WORDS) count--;
  return firstFew(entries, count, (rest) => `and ${rest} more`).join(', ');
}

function listsExhibit(meta: MetaResult): Exhibit {
  const { leader, parts, upset: ahead } = metaFactsOf(meta);
  // One of the equilibrium's own lists often reads a little over a half.
  const upset = ahead?.isSure || ahead?.list.share === 0 ? ahead : undefined;
  const all = measuredLists(meta);
  const lists = all.filter(
    (list) => list === leader || list === upset?.list || (list.share > 0 && list.number <= MOST.lists),
  );
  const { length } = meta.equilibrium;
  const unclear = parts.filter(({ play }) => play === 'unclear').length;
  return {
    title: 'Lists',
    findings: [
      sentences(
        `Players who want to win would settle on ${length > 1 ? `a mix of ${length} lists` : 'list 1'}, the equilibrium.`,
        'A list is competitive if it is in that, or does about as well.',
        luckyFinding(meta),
        upset &&
          `The equilibrium ${upset.isSure ? 'is not' : 'may not be'} final: list ${upset.list.number} wins ${rate(upset.list.versus)} against it.`,
      ),
      sentences(
        `List ${leader.number} does best against random lists: it wins ${rate(leader.fieldWin)} of its battles.`,
        standingInWords(leader),
      ),
      sentences(
        playCount(parts),
        unclear > 0 && `${counted(unclear, 'more is', 'more are')} too close to call.`,
        neededFinding(parts, MOST.named),
        unplayedFinding(parts, MOST.named),
      ),
    ],
    ...listsTable(meta, lists),
    charts: [listsChart(meta, lists, shortened)],
    legend: lists.length < all.length ? 'The other lists are in the details.' : undefined,
  };
}

function effortNote({ effort }: Report): string {
  const more = effort !== undefined && 4 * effort <= MOST_EFFORT && plain(4 * effort);
  return sentences(
    'Ranges are 95% intervals.',
    more &&
      `A game whose battles are slow to play gets fewer of them, and so wider ranges. To halve those, run the report with \`--effort ${more}\`, which takes about four times as long.`,
  );
}

export function presentOpening(report: Report): Opening {
  const facts = balanceFactsOf(report);
  const [advice, { meta }] = [adviceOf(facts), facts];
  const onlyList = meta?.search.exhaustive && meta.search.tried <= 1 && meta.best.force;
  const title =
    advice.length > 1
      ? `The ${NUMBERS[advice.length]} changes that matter most`
      : NUMBERS[advice.length] || 'What to change';
  const exhibits = [pricesExhibit(facts), factionsExhibit(facts), !onlyList && meta && listsExhibit(meta)];
  return {
    ...finished({
      title,
      findings: [
        imbalanceFinding(facts),
        onlyList && `It has only one list to choose, "${onlyList}", so both sides are always alike.`,
      ],
      exhibits,
      method: effortNote(report),
    }),
    advice,
    outcome: outcomeFinding(facts) || undefined,
    caveat: report.ruleset.caveat,
    warnings: [],
  };
}
