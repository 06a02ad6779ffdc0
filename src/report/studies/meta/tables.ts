/** The lists of a metagame, what they take, and how they fare against each other. */

import { firstOfEach } from '../../../base/maps.ts';
import { type Estimate, widenedAmong } from '../../../stats/intervals.ts';
import type { FieldSummary } from '../../../studies/field/field.ts';
import type { MetaResult } from '../../../studies/meta/result.ts';
import { barChart } from '../../charts/bars.ts';
import { dotChart, dotRow } from '../../charts/dots.ts';
import type { Square } from '../../charts/grids.ts';
import { COLOURS } from '../../charts/theme.ts';
import type { Chart, Exhibit, Maybe } from '../../presentation.ts';
import { type Cell, percentCell, plainCell, rateCell, wordsCell } from '../../tables/cells.ts';
import { estimateHeads, estimateNumbers } from '../../tables/sheet.ts';
import { left, right, type Table, withBars } from '../../tables/table.ts';
import { counted, percent, rate, rateInBrief } from '../../text/numbers.ts';
import { clauses, firstFew, listOf, points, sentences } from '../../text/phrases.ts';
import { winGrid } from '../win-grid.ts';
import { isMeasured, type ListFact, type ListStanding, type Measured, metaFactsOf, type Play } from './facts.ts';

const MOST_BARS = 24;
const MOST_ALIKE = 3;
const MOST_TESTED_ROWS = 8;

type MatchUp = MetaResult['matchUps'][number];

export const sizeOf = ({ basis }: FieldSummary, size: number): string =>
  basis === 'points' ? points(size) : counted(size, 'figure');

const opposite = ({ value, low, high }: Estimate): Estimate => ({ value: 1 - value, low: 1 - high, high: 1 - low });

const bothWays = ({ matchUps }: MetaResult): MatchUp[] =>
  matchUps.flatMap(({ a, b, win }) => [
    { a, b, win },
    { a: b, b: a, win: opposite(win) },
  ]);

/** For each list that something surely beats, allowing for the number of pairs, what beats it most. The most lopsided is first. */
export function countersOf(result: MetaResult): MatchUp[] {
  const sure = bothWays(result)
    .filter(({ win }) => widenedAmong(win, result.matchUps.length).low > 0.5)
    .sort((one, other) => other.win.value - one.win.value);
  return firstOfEach(sure, ({ b }) => b);
}

/** Between lists that fight alike, a win rate is exact. */
export const isMirror = ({ low, high }: Estimate): boolean => low === high;

export const winOf = (win: Estimate): string => (isMirror(win) ? `exactly ${percent(win.value, 0)}` : rate(win));

const winCell = (win: Estimate, peers?: Estimate[]): Cell =>
  isMirror(win) ? wordsCell(win.value, winOf(win)) : rateCell(win, peers);

const STANDINGS: Record<ListStanding, string> = {
  equilibrium: 'in the equilibrium',
  level: 'competitive',
  unclear: 'too close to call',
  worse: 'not competitive',
};

function rolesOf(result: MetaResult, list: ListFact): string {
  const { leader, factions } = metaFactsOf(result);
  if (result.against !== undefined) return '';
  return clauses(
    list.standing !== 'equilibrium' && STANDINGS[list.standing],
    list === leader && 'best against random lists',
    ...factions.map((each) => each.list === list && `chosen for the faction "${each.name}"`),
    result.own.some(({ force }) => force === list.force) && 'yours',
  );
}

export const measuredLists = (result: MetaResult): Measured[] => metaFactsOf(result).lists.filter(isMeasured);

export function listsChart(result: MetaResult, lists: Measured[], labelOf = (force: string) => force): Chart {
  const series = [
    { name: 'against random lists', colour: COLOURS.a },
    {
      name: `against ${result.against === undefined ? 'the equilibrium' : 'that list'}`,
      colour: COLOURS.b,
      shape: 'diamond',
    },
  ];
  const rows = lists.map((list) => ({
    label: `List ${list.number}: ${labelOf(list.force)}`,
    text: list.share > 0 ? `brought by ${percent(list.share, 0)}` : undefined,
    dots: [list.fieldWin, list.versus].map((each, which) => ({
      ...each,
      series: series[which],
      tip: `${list.force}: wins ${winOf(each)} ${series[which].name}`,
    })),
  }));
  return dotChart(rows, { title: 'Battles won', format: '.0%', reference: 0.5, series, hasLongLabels: true });
}

export function listsTable(result: MetaResult, lists: Measured[]): Table {
  const all = measuredLists(result);
  const [wins, answers] = [all.map((list) => list.fieldWin), all.map(({ versus }) => versus)];
  const size = result.field.basis === 'points' ? 'Cost' : 'Figures';
  const answering = result.against === undefined ? 'v equilibrium' : 'v that list';
  return {
    columns: [right('#'), left('List'), ...[size, 'Share', 'v field', answering].map((head) => right(head))],
    rows: lists.map((list) => [
      String(list.number),
      list.force,
      plainCell(list.measured.points, 3),
      list.share > 0 ? percentCell(list.share, 0) : '',
      winCell(list.fieldWin, wins),
      winCell(list.versus, answers),
    ]),
  };
}

function listsExhibit(result: MetaResult): Exhibit {
  const { equilibrium, against, field } = result;
  const lists = measuredLists(result);
  return {
    title: against === undefined ? 'The lists' : 'The answer',
    ...listsTable(result, lists),
    note: sentences(
      '"v field" is battles won against random lists.',
      metaFactsOf(result).isAtBudget
        ? `All meet the same lists of the field, of ${sizeOf(field, field.budget[0])}, on the same dice.`
        : 'Each list meets the field at its own cost.',
      ...lists.map((list) => rolesOf(result, list) && `List ${list.number}: ${rolesOf(result, list)}.`),
      ...equilibrium.map(({ alike }, place) => {
        const named = alike.map((each) => `"${each}"`);
        return (
          alike.length > 0 && `The rules can't tell list ${place + 1} from ${listOf(firstFew(named, MOST_ALIKE))}.`
        );
      }),
    ),
    charts: [listsChart(result, lists)],
    legend: 'Each dot is a win rate, on its 95% interval.',
    tableShown: true,
  };
}

function testedExhibit(result: MetaResult): Exhibit {
  const lists = metaFactsOf(result).lists.filter(({ measured }) => !measured);
  return {
    title: 'Other lists that were tested',
    columns: [right('#'), left('List'), right('v equilibrium'), left('Standing')],
    rows: lists.map((list) => [String(list.number), list.force, winCell(list.versus), rolesOf(result, list)]),
    note: 'Each was the best found with something that the equilibrium never takes, or without something that it always does.',
    terminalRows: MOST_TESTED_ROWS,
  };
}

function sharesExhibit({ equilibrium }: MetaResult): Exhibit {
  const bars = equilibrium.map(({ force, share, shareRange: [low, high] }, place) => ({
    label: `List ${place + 1}: ${force}`,
    value: share,
    low,
    high,
    text: percent(share, 0),
  }));
  return {
    title: 'The equilibrium',
    columns: [left('List'), right('Share'), right('Least'), right('Most')],
    rows: bars.map(({ label, value, low, high }) => [
      label,
      ...[value, low, high].map((share) => percentCell(share, 0)),
    ]),
    note: 'How often to bring each list, so that nothing in the pool beats you more than half the time. The range is how far the luck of these battles could move a share: it is wide where two lists do much the same job.',
    charts: [barChart(bars)],
    pageOnly: true,
  };
}

function gridExhibit(result: MetaResult): Maybe<Exhibit> {
  const cells = bothWays(result);
  const all = measuredLists(result).map(({ force }) => force);
  const names = all.filter((force) => cells.some(({ a }) => a === force));
  if (names.length === 0) return false;
  const numbers = names.map((force) => String(all.indexOf(force) + 1));
  const squares = cells
    .filter(({ a, b }) => names.includes(a) && names.includes(b))
    .map(({ a, b, win }): Square => {
      const [row, column] = [names.indexOf(a), names.indexOf(b)];
      return { row, column, value: win.value, text: rateInBrief(win), tip: `${a} against ${b}: wins ${winOf(win)}` };
    });
  const reach = Math.ceil(100 * Math.max(...cells.map(({ win }) => win.high - win.value)));
  return {
    title: 'What counters what',
    ...winGrid('List', names, numbers, squares),
    sheet: {
      heads: ['List', 'Against', ...estimateHeads('Wins')],
      rows: cells.map(({ a, b, win }) => [a, b, ...estimateNumbers(win)]),
    },
    note: `The percentage of battles that the row wins against the column${reach > 0 ? `, good to about ±${reach}` : ''}.`,
  };
}

const PLAY_WORDS: Record<Play, string> = {
  taken: 'yes',
  swap: 'yes, as a swap',
  level: 'yes, in a list that does as well',
  unclear: 'too close to call',
  no: 'no',
};
const BAR_WORDS: Record<Play, string> = { ...PLAY_WORDS, swap: 'as a swap', level: 'does as well', no: 'sees no play' };

function usageExhibit(result: MetaResult): Exhibit {
  const { parts } = metaFactsOf(result);
  const spending = result.field.basis === 'points' ? 'Of all points' : 'Of all figures';
  const bars = parts.slice(0, MOST_BARS).map(({ name, kind, share, play }) => ({
    label: name,
    value: share,
    text: play === 'taken' ? percent(share, 0) : BAR_WORDS[play],
    colour: kind === 'unit' ? COLOURS.a : COLOURS.b,
  }));
  return {
    title: 'What sees play',
    columns: [
      ...['Name', 'Kind', 'Sees play', 'Best list with it'].map(left),
      right(spending),
      withBars(right('Taken by')),
    ],
    rows: parts.map(({ name, kind, play, witness, spelling, spent, share }) => [
      name,
      kind,
      PLAY_WORDS[play],
      witness ? `${witness.number}${spelling ? `, as "${spelling}"` : ''}` : 'none found',
      ...[spent, share].map((each) => (play === 'taken' ? percentCell(each, 0) : '')),
    ]),
    note: sentences(
      '"Taken by" is the share of the equilibrium whose lists have at least one.',
      parts.some(({ play }) => play === 'swap') && 'A swap does the same job as something in one of those lists.',
      parts.some(({ play }) => play === 'level') &&
        'A thing also sees play if a list with it does about as well as the equilibrium.',
    ),
    charts: [barChart(bars)],
    legend: sentences(
      'Blue: units. Orange: gear.',
      parts.length > MOST_BARS && `These are the first ${MOST_BARS}; the table has all ${parts.length}.`,
    ),
    terminalRows: MOST_BARS,
  };
}

function factionsExhibit(result: MetaResult): Exhibit {
  const { factions } = metaFactsOf(result);
  const rows = factions.map(({ name, share, list: { force, versus } }) =>
    dotRow(
      name,
      `${percent(share, 0)} of the equilibrium`,
      versus,
      `${force}: wins ${winOf(versus)} against the equilibrium`,
    ),
  );
  const title = 'Its chosen list, against the equilibrium';
  return {
    title: 'The factions',
    columns: [left('Faction'), right('Share'), left('Its chosen list'), right('v equilibrium')],
    rows: factions.map(({ name, share, list }) => [
      name,
      percentCell(share, 0),
      `List ${list.number}: ${list.force}`,
      winCell(list.versus),
    ]),
    note: "A faction can compete if one of its lists wins about half. The search chose each one's strongest on other battles than these, so another of its lists may read higher by luck. A list that several can field is shared among them.",
    charts: [dotChart(rows, { title, format: '.0%', reference: 0.5, covers: [0.4, 0.6] })],
    tableShown: true,
  };
}

export const metaExhibits = (result: MetaResult): Maybe<Exhibit>[] => [
  listsExhibit(result),
  result.equilibrium.length > 1 && sharesExhibit(result),
  gridExhibit(result),
  usageExhibit(result),
  testedExhibit(result),
  factionsExhibit(result),
];
