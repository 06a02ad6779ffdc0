import { groupBy } from '../../../base/maps.ts';
import type { Estimate } from '../../../stats/intervals.ts';
import type { FactionCell, FactionsResult, Standings } from '../../../studies/factions/result.ts';
import { reversedCell } from '../../../studies/factions/standings.ts';
import { type DotRow, dotChart, dotCharts } from '../../charts/dots.ts';
import type { Square } from '../../charts/grids.ts';
import type { Series } from '../../charts/layers.ts';
import { COLOURS } from '../../charts/theme.ts';
import type { Draft, Exhibit, Maybe } from '../../presentation.ts';
import { type Cell, percentCell, plainCell, rateCell } from '../../tables/cells.ts';
import { left, right } from '../../tables/table.ts';
import { plain, rate, rateInBrief } from '../../text/numbers.ts';
import { fieldInWords, howPlayed, sentences } from '../../text/phrases.ts';
import { winGrid } from '../win-grid.ts';
import { byWins, factionFindings, winnersOf } from './findings.ts';

const ORDINARY: Series = { name: 'Ordinary lists', colour: COLOURS.a };
const BEST: Series = { name: 'Best lists', colour: COLOURS.b, shape: 'diamond' };
const AXIS = { title: 'Wins', format: '.0%', reference: 0.5, series: [ORDINARY, BEST], covers: [0.4, 0.6] };
const TERMINAL_ROWS = 16;

const budgetCell = (estimate?: Estimate | null): Cell => (estimate ? { unit: 'level', share: true, estimate } : '');
const winCell = (win?: Estimate): Cell => (win ? rateCell(win) : '');

function rowOf(label: string, ordinary: Estimate, best?: Estimate): DotRow {
  const dotOf = (win: Estimate, series: Series) => ({
    ...win,
    series,
    tip: `${label}, ${series.name.toLowerCase()}: wins ${rate(win)}`,
  });
  return { label, dots: [dotOf(ordinary, ORDINARY), ...(best ? [dotOf(best, BEST)] : [])] };
}

const twinOf = ({ best }: FactionsResult, { a, b }: FactionCell): FactionCell | undefined =>
  best?.cells.find((cell) => cell.a === a && cell.b === b);

/** Each faction against all the others, as one chart and its table. */
function standingsExhibit(result: FactionsResult): Exhibit {
  const each = byWins(result.factions).map((own) => ({
    ...own,
    best: result.best?.factions.find(({ name }) => name === own.name),
  }));
  // Two factions are evened by one figure, which their pairing gives.
  const evenCell = (budget?: Estimate | null): Cell => (each.length > 2 ? budgetCell(budget) : '');
  return {
    title: 'Each faction against the others',
    columns: [
      left('Faction'),
      right('Ordinary lists win'),
      right('Even budget'),
      right('Best list wins'),
      right('Its even budget'),
    ],
    rows: each.map(({ name, win, budget, best }) => [
      name,
      rateCell(win),
      evenCell(budget),
      winCell(best?.win),
      evenCell(best?.budget),
    ]),
    charts: dotCharts(
      each.map(({ name, win, best }) => rowOf(name, win, best?.win)),
      AXIS,
    ),
    note: sentences(
      'A draw counts as half a win.',
      each.some(({ budget, best }) => evenCell(budget ?? best?.budget)) &&
        'An even budget is a share of the usual one, for when every faction has its own.',
      each.length > 2 &&
        each.some(({ budget }) => !budget) &&
        'Where there is none, no budget that could be played was shown to even them.',
    ),
  };
}

function gridExhibit(title: string, { factions, cells }: Standings): Maybe<Exhibit> {
  const names = byWins(factions).map(({ name }) => name);
  const squares = cells.map(
    ({ a, b, win }): Square => ({
      row: names.indexOf(a),
      column: names.indexOf(b),
      value: win.value,
      text: rateInBrief(win),
      tip: `${a} against ${b}: wins ${rate(win)}`,
    }),
  );
  const numbers = names.map((_, place) => String(place + 1));
  const note = 'The percentage of battles that the row wins against the column.';
  return names.length > 2 && { title, ...winGrid('Faction', names, numbers, squares), note, pageOnly: true };
}

function pairsExhibit(title: string, { cells }: Standings, { field }: FactionsResult): Exhibit {
  const basis = field.basis === 'points' ? 'points' : 'figures';
  const isFound = cells.every(({ even }) => even);
  return {
    title,
    columns: [left('Pairing'), right('The first wins'), right('The second needs')],
    rows: winnersOf(cells).map((cell) => [
      `${cell.a} against ${cell.b}`,
      rateCell(cell.win),
      budgetCell(reversedCell(cell).even),
    ]),
    note: sentences(
      cells.some(({ even }) => even) && `With that share of the first one's ${basis}, the second wins half.`,
      !isFound && `Where no handicap is given, no share of ${basis} that could be played was shown to even the two.`,
    ),
    terminalRows: TERMINAL_ROWS,
  };
}

function missionsExhibit(result: FactionsResult): Exhibit {
  const pairs = winnersOf(result.cells);
  const lines = pairs.flatMap((cell) =>
    (cell.byMission ?? []).flatMap(({ scenario, win, roles = [] }) => {
      const best = twinOf(result, cell)?.byMission?.find((each) => each.scenario === scenario);
      const pair = `${cell.a} against ${cell.b}`;
      const inRoles = roles.map(({ role, win: own }, side) => ({
        pair,
        where: `${scenario}, as ${role}`,
        win: own,
        best: best?.roles?.[side].win,
      }));
      return [{ pair, where: scenario, win, best: best?.win }, ...inRoles];
    }),
  );
  const rows = lines.map(({ pair, where, win, best }) => ({ pair, ...rowOf(where, win, best) }));
  return {
    title: pairs.length > 1 ? 'By scenario' : `By scenario: ${pairs[0].a} against ${pairs[0].b}`,
    columns: [left('Pairing'), left('Scenario'), right('Ordinary lists win'), right('Best list wins')],
    rows: lines.map(({ pair, where, win, best }) => [
      pairs.length > 1 ? pair : '',
      where,
      rateCell(win),
      winCell(best),
    ]),
    charts: groupBy(rows, ({ pair }) => pair).map((own) => ({
      ...dotChart(own, AXIS, rows),
      title: pairs.length > 1 ? own[0].pair : undefined,
    })),
    note: lines.some(({ where }) => where.includes(', as '))
      ? "A role's own advantage is in its rate, but not in the scenario's, where each faction takes both."
      : undefined,
    terminalRows: TERMINAL_ROWS,
  };
}

function blameExhibit({ blame, field }: FactionsResult): Exhibit {
  const basis = field.basis === 'points' ? 'points' : 'figures';
  return {
    title: 'What puts each faction where it stands',
    columns: [left('Faction'), left('Unit or gear'), right(`Share of its ${basis}`), right('Wins in 100')],
    rows: blame.flatMap(({ faction, name, spent, effect, real }): Cell[][] =>
      real ? [[faction, name, percentCell(spent, 0), { unit: 'change', share: true, estimate: effect }]] : [],
    ),
    note: `The wins that a faction's ordinary lists gain or lose because this is better or worse than the average use of their ${basis}, and they take more of it than their enemies do. Only what is more than luck is listed. For what it should cost, use \`price\`.`,
    terminalRows: TERMINAL_ROWS,
  };
}

function listsExhibit({ best, field }: FactionsResult): Maybe<Exhibit> {
  const basis = field.basis === 'points' ? 'Points' : 'Figures';
  return (
    best && {
      title: 'The best lists',
      columns: [left('Faction'), left('List'), right(basis)],
      rows: best.lists.map(({ faction, force, points, given }) => [
        given ? `${faction} (yours)` : faction,
        force,
        plainCell(points),
      ]),
      note: best.lists.some(({ given }) => !given)
        ? `Each is the best answer that a short search found, within ${plain(best.budget)} ${basis.toLowerCase()}, to the lists that strong players would bring. \`meta\` searches for longer.`
        : undefined,
    }
  );
}

export const presentFactions = (result: FactionsResult): Draft => ({
  title: 'Are the factions even?',
  findings: factionFindings(result),
  exhibits: [
    standingsExhibit(result),
    gridExhibit('Ordinary lists, each against each', result),
    result.best && gridExhibit('Best lists, each against each', result.best),
    pairsExhibit('Handicaps for ordinary lists', result, result),
    result.best && pairsExhibit('Handicaps for the best lists', result.best, result),
    missionsExhibit(result),
    blameExhibit(result),
    listsExhibit(result),
  ],
  method: sentences(
    `${fieldInWords(result.field)} A faction's ordinary lists are its part of that.`,
    howPlayed(result, 'skirmish'),
  ),
});
