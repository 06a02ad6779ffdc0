/** The lists of a metagame, what they take, and how they fare against each other. */

import { firstOfEach } from '../../../base/maps.ts';
import { type Estimate, widenedAmong } from '../../../stats/intervals.ts';
import type { FieldSummary } from '../../../studies/field/field.ts';
import type { MetaList, MetaResult, Usage } from '../../../studies/meta/result.ts';
import { barChart } from '../../charts/bars.ts';
import { dotChart, dotRow } from '../../charts/dots.ts';
import type { Square } from '../../charts/grids.ts';
import { COLOURS } from '../../charts/theme.ts';
import type { Exhibit, Maybe } from '../../presentation.ts';
import { type Cell, percentCell, plainCell, rateCell, wordsCell } from '../../tables/cells.ts';
import { estimateHeads, estimateNumbers } from '../../tables/sheet.ts';
import { left, right, withBars } from '../../tables/table.ts';
import { counted, percent, rate, rateInBrief } from '../../text/numbers.ts';
import { clauses, firstFew, listOf, points, sentences } from '../../text/phrases.ts';
import { winGrid } from '../win-grid.ts';

const MOST_BARS = 24;
const MOST_ALIKE = 3;

type MatchUp = MetaResult['matchUps'][number];

export const sizeOf = ({ basis }: FieldSummary, size: number): string =>
  basis === 'points' ? points(size) : counted(size, 'figure');

/** Whether a good list takes it: one of the equilibrium, or one that does about as well. */
export function playOf({ share, rival }: Usage): 'yes' | 'no' | 'unclear' {
  if (share > 0 || rival?.verdict === 'level') return 'yes';
  return rival?.verdict === 'unclear' ? 'unclear' : 'no';
}

/** Each list that a result names, once. Its place here is its number in every table. */
export function listsOf({ equilibrium, best, own, challenger, factions }: MetaResult): MetaList[] {
  const all = [...equilibrium, best, ...own, ...(challenger ? [challenger] : []), ...factions];
  return firstOfEach(all, ({ force }) => force);
}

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

const rolesOf = ({ best, own, challenger, factions, against }: MetaResult, force: string): string =>
  clauses(
    against === undefined && best.force === force && 'best against the field',
    challenger?.force === force && 'best answer to the equilibrium',
    ...factions.map((each) => each.force === force && `best of ${each.name}`),
    own.some((each) => each.force === force) && 'yours',
  );

function listsExhibit(result: MetaResult): Exhibit {
  const { equilibrium, against, field } = result;
  const lists = listsOf(result);
  const isAtBudget = against === undefined && lists.every(({ winAtBudget }) => winAtBudget);
  const wins = lists.map(({ win, winAtBudget = win }) => (isAtBudget ? winAtBudget : win));
  const answers = lists.map(({ versus }) => versus);
  const size = field.basis === 'points' ? 'Cost' : 'Figures';
  const answering = against === undefined ? 'v equilibrium' : 'v that list';
  const target = against === undefined ? 'the equilibrium' : 'that list';
  const series = [
    { name: 'against the field', colour: COLOURS.a },
    { name: `against ${target}`, colour: COLOURS.b, shape: 'diamond' },
  ];
  const rows = lists.map(({ force, versus }, place) => ({
    label: `${place + 1}. ${force}`,
    dots: [wins[place], versus].map((each, which) => ({
      ...each,
      series: series[which],
      tip: `${force}: wins ${winOf(each)} ${series[which].name}`,
    })),
  }));
  return {
    title: against === undefined ? 'The lists' : 'The answer',
    columns: [right('#'), left('List'), ...[size, 'Share', 'v field', answering].map((head) => right(head))],
    rows: lists.map(({ force, points: cost, versus }, place) => [
      String(place + 1),
      force,
      plainCell(cost, 3),
      place < equilibrium.length ? percentCell(equilibrium[place].share, 0) : '',
      winCell(wins[place], wins),
      winCell(versus, answers),
    ]),
    note: sentences(
      'The last two columns are battles won.',
      isAtBudget
        ? `All meet the same lists of the field, of ${sizeOf(field, field.budget[0])}, on the same dice.`
        : 'Each list meets the field at its own cost.',
      ...lists.map(({ force }, place) => rolesOf(result, force) && `List ${place + 1}: ${rolesOf(result, force)}.`),
      ...equilibrium.map(({ alike }, place) => {
        const named = alike.map((each) => `"${each}"`);
        return (
          alike.length > 0 && `The rules can't tell list ${place + 1} from ${listOf(firstFew(named, MOST_ALIKE))}.`
        );
      }),
    ),
    charts: [dotChart(rows, { title: 'Battles won', format: '.0%', reference: 0.5, series })],
    legend: 'Each dot is a win rate, on its 95% interval.',
    tableShown: true,
  };
}

function sharesExhibit({ equilibrium }: MetaResult): Exhibit {
  const bars = equilibrium.map(({ force, share, shareRange: [low, high] }, place) => ({
    label: `${place + 1}. ${force}`,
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
  const all = listsOf(result).map(({ force }) => force);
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

function usageExhibit({ usage, field }: MetaResult): Exhibit {
  const sorted = usage.toSorted((a, b) => b.share - a.share || b.spent - a.spent);
  const spending = field.basis === 'points' ? 'Of all points' : 'Of all figures';
  const bars = sorted.slice(0, MOST_BARS).map(({ name, kind, share }) => ({
    label: name,
    value: share,
    text: percent(share, 0),
    colour: kind === 'unit' ? COLOURS.a : COLOURS.b,
  }));
  return {
    title: 'What sees play',
    columns: [left('Name'), left('Kind'), left('Sees play'), right(spending), withBars(right('Taken by'))],
    rows: sorted.map((each) => [
      each.name,
      each.kind,
      playOf(each),
      percentCell(each.spent, 0),
      percentCell(each.share, 0),
    ]),
    note: '"Taken by" is the share of the equilibrium that takes at least one. There, things that do the same job within the budget all count. A thing also sees play if a list with it does about as well as the equilibrium.',
    charts: [barChart(bars)],
    legend: sentences('Blue: units. Orange: gear.', sorted.length > MOST_BARS && 'The rest are in the table.'),
    terminalRows: MOST_BARS,
  };
}

function factionsExhibit({ factions }: MetaResult): Exhibit {
  const rows = factions.map(({ name, force, share, versus }) =>
    dotRow(
      name,
      `${percent(share, 0)} of the equilibrium`,
      versus,
      `${force}: wins ${winOf(versus)} against the equilibrium`,
    ),
  );
  const title = "Its best list's wins against the equilibrium";
  return {
    title: 'The factions',
    columns: [left('Faction'), right('Share'), left('Its best list'), right('v equilibrium')],
    rows: factions.map(({ name, share, force, versus }) => [name, percentCell(share, 0), force, winCell(versus)]),
    note: 'A faction can compete if its best list wins about half. A list that several can field is shared among them.',
    charts: [dotChart(rows, { title, format: '.0%', reference: 0.5, covers: [0.4, 0.6] })],
    tableShown: true,
  };
}

export const metaExhibits = (result: MetaResult): Maybe<Exhibit>[] => [
  listsExhibit(result),
  result.equilibrium.length > 1 && sharesExhibit(result),
  gridExhibit(result),
  usageExhibit(result),
  factionsExhibit(result),
];
