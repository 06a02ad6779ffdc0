/** The entrants of a tournament: their chances, their places and their lists. */

import { type Estimate, halfWidth } from '../../../stats/intervals.ts';
import type { EntrantResult, TournamentResult } from '../../../studies/tournament/result.ts';
import { dotCharts, rateRow } from '../../charts/dots.ts';
import { placesChart, type Square } from '../../charts/grids.ts';
import type { Exhibit, Maybe } from '../../presentation.ts';
import { amountCell, costCell, rateCell } from '../../tables/cells.ts';
import { estimateHeads, estimateNumbers } from '../../tables/sheet.ts';
import { left, right, withBars, withInterval } from '../../tables/table.ts';
import { rate, rateInBrief, rateValue } from '../../text/numbers.ts';

const MOST_TERMINAL_PLACES = 12;
/** Past this, a chart of every place is too large for a page, and the table has them. */
const MOST_CHARTED_PLACES = 64;

function chartsOf(entrants: EntrantResult[], rateOf: (entrant: EntrantResult) => Estimate, title: string, at: number) {
  const rates = entrants.map(rateOf);
  const rows = entrants.map(({ name }, row) => ({ ...rateRow(name, rates[row]), text: rateValue(rates[row], rates) }));
  return dotCharts(rows, { title, format: '.3~%', reference: at });
}

export function chancesExhibit({ entrants }: TournamentResult): Exhibit {
  const firsts = entrants.map(({ places }) => places[0]);
  const [podiums, places, points] = (['podium', 'place', 'points'] as const).map((key) =>
    entrants.map((each) => each[key]),
  );
  const means = ['Top three', 'Mean place', 'Mean points'];
  return {
    title: 'Who wins the event',
    columns: [left('Entrant'), withBars(withInterval('First')), ...means.map((head) => right(head, 'value'))],
    rows: entrants.map((each) => [
      each.name,
      rateCell(each.places[0], firsts),
      entrants.length > 3 ? rateCell(each.podium, podiums) : '',
      amountCell(each.place, places),
      amountCell(each.points, points),
    ]),
    sheet: {
      heads: ['Entrant', ...['First', ...means].flatMap(estimateHeads)],
      rows: entrants.map((each) => [
        each.name,
        ...[each.places[0], each.podium, each.place, each.points].flatMap(estimateNumbers),
      ]),
    },
    charts: chartsOf(entrants, (entrant) => entrant.places[0], 'Chance of first place', 1 / entrants.length),
    legend: 'The upright line is an even chance for all.',
    tableShown: true,
  };
}

export function placesExhibit({ entrants }: TournamentResult): Exhibit {
  const names = entrants.map(({ name }) => name);
  const textOf = (chance: Estimate): string => (chance.value > 0 ? rateInBrief(chance) : '·');
  const squares = (): Square[] =>
    entrants.flatMap(({ name, places }, row) =>
      places.map((chance, column) => {
        const tip = `${name}, place ${column + 1}: ${rate(chance)}`;
        return { row, column, value: chance.value, text: textOf(chance), tip };
      }),
    );
  const reach = entrants.flatMap(({ places }) => places).reduce((most, each) => Math.max(most, halfWidth(each)), 0);
  return {
    title: 'The chance of each place',
    columns: [left('Entrant'), ...names.map((_, place) => right(String(place + 1)))],
    rows: entrants.map(({ name, places }) => [name, ...places.map(textOf)]),
    sheet: {
      heads: ['Entrant', 'Place', ...estimateHeads('Chance')],
      rows: entrants.flatMap(({ name, places }) =>
        places.map((chance, place) => [name, place + 1, ...estimateNumbers(chance)]),
      ),
    },
    note: `Percentages, good to about ±${Math.ceil(100 * reach)}. A dot is a place that never came up.`,
    charts: names.length > MOST_CHARTED_PLACES ? undefined : [placesChart(names, squares())],
    legend: 'Darker is likelier.',
    pageOnly: names.length > MOST_TERMINAL_PLACES,
  };
}

export function strengthExhibit(result: TournamentResult): Exhibit {
  const entrants = result.entrants.toSorted((a, b) => b.strength.value - a.strength.value);
  const strengths = entrants.map(({ strength }) => strength);
  const draws = entrants.map((each) => each.draws);
  const drawn = draws.some(({ value }) => value > 0);
  return {
    title: 'Strength, game by game',
    columns: [left('Entrant'), left('Tactics'), withBars(withInterval('Win rate')), right('Drawn', 'value')],
    rows: entrants.map(({ name, tactics, strength }, row) => [
      name,
      result.byTactic.length > 1 ? tactics : '',
      rateCell(strength, strengths),
      drawn ? rateCell(draws[row], draws) : '',
    ]),
    note: 'Against each of the others alike, whatever the pairing. A draw counts as half a win.',
    charts: chartsOf(entrants, ({ strength }) => strength, 'Win rate against the other entrants', 0.5),
    legend: 'A draw counts as half a win.',
    tableShown: true,
  };
}

export function tacticsExhibit({ byTactic, entrants }: TournamentResult): Maybe<Exhibit> {
  if (byTactic.length < 2 || byTactic.length === entrants.length) return false;
  const firsts = byTactic.map(({ first }) => first);
  const rows = byTactic
    .toSorted((a, b) => a.place.value - b.place.value)
    .map(({ tactic, entrants: count, first, place }) => [
      tactic,
      String(count),
      rateCell(first, firsts),
      amountCell(place),
    ]);
  const columns = [left('Tactics'), right('Entrants'), withInterval('Events won'), right('Mean place')];
  return { title: 'By tactics', columns, rows, note: 'This measures their lists too.' };
}

export function listsExhibit({ entrants }: TournamentResult): Exhibit {
  const rows = entrants.flatMap(({ name, lists, date = '', region = '' }) =>
    lists.map(({ force, points, share }) => [
      name,
      String(date),
      region,
      force,
      costCell(points),
      lists.length > 1 ? rateCell(share) : '',
    ]),
  );
  const columns = [left('Entrant'), left('Date'), left('Region'), left('List'), right('Cost'), right('Chosen')];
  return { title: 'The lists', columns, rows };
}
