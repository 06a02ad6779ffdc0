import { exactly, scoreRate } from '../../stats/intervals.ts';
import type { DuelResult } from '../../studies/duel.ts';
import { binsOf } from '../bins.ts';
import { columnChart } from '../charts/bars.ts';
import { convergenceChart } from '../charts/lines.ts';
import { COLOURS } from '../charts/theme.ts';
import type { Draft, Exhibit, Maybe } from '../presentation.ts';
import { type Cell, plainCell, rateCell, shareCell, textOfCell } from '../tables/cells.ts';
import { right, withBars, withInterval } from '../tables/table.ts';
import { amount, counted, exactChance, plain, sideOf } from '../text/numbers.ts';
import { howPlayed, onAverage, sentences } from '../text/phrases.ts';
import { forcesExhibit, outcomeExhibit, SIDES, survivorsOf, verdictOf } from './battle.ts';

const MOST_ROWS = 26;
const THIN_TAIL = 0.001;

function checkAgainstExact({ a, exact }: DuelResult): Maybe<string> {
  if (!exact) return false;
  const agrees =
    sideOf(a, exact.a) === 'unclear'
      ? "inside the simulation's interval"
      : "outside the simulation's interval, as it will be for one seed in twenty";
  return `The exact chance that A wins is ${exactChance(exact.a)}, which is ${agrees}.`;
}

function convergenceExhibit({ convergence = [], exact }: DuelResult): Maybe<Exhibit> {
  if (convergence.length < 2) return false;
  const rows = convergence.map(({ trials, a }) => [plainCell(trials), rateCell(a)]);
  return {
    title: exact ? 'The simulation closes in on the exact odds' : 'The estimate settles as duels mount up',
    columns: [right('Duels'), withInterval('A wins')],
    rows,
    charts: [convergenceChart(convergence, exact?.a)],
    legend: sentences(
      "The blue line is A's share of wins so far, and the band is its 95% interval.",
      exact && 'The dashed line is the exact chance.',
    ),
    pageOnly: true,
  };
}

/** For a single figure it would only repeat who wins. */
function survivorsExhibit({ trials, forces, survivorChances }: DuelResult, side: 'a' | 'b'): Maybe<Exhibit> {
  if (!survivorChances || forces[side].figures <= 1) return false;
  const chances = survivorChances[side];
  const possible = chances.flatMap(({ value: p }, left) => (p > 0 ? [{ value: left, p }] : []));
  const [none, some] = [possible.filter(({ value }) => value === 0), possible.filter(({ value }) => value > 0)];
  // To be wiped out is not like losing all but one or two, so it never shares a row with them.
  const [bins, columns] = [MOST_ROWS, chances.length].map((most) =>
    [none, some].flatMap((part) => (part.length > 0 ? binsOf(part, most, THIN_TAIL) : [])),
  );
  const text = (p: number): string => textOfCell(shareCell(p, trials));
  const head = `Figures left to ${side.toUpperCase()}`;
  const cell = (p: number): Cell => shareCell(p, trials);
  const rows = bins.map(({ label, p, atLeast }, row) => [label, cell(p), cell(row === 0 ? 1 : atLeast)]);
  return {
    title: `Survivors of ${side.toUpperCase()}`,
    columns: [right(head), withBars(right('Chance')), right('At least')],
    rows,
    sheet: {
      heads: [head, 'Chance', ...(trials > 0 ? ['Low', 'High'] : [])],
      rows: chances.map(({ value, low, high }, left) => [left, value, ...(trials > 0 ? [low, high] : [])]),
    },
    charts: [columnChart(columns, head, 'Chance', text, COLOURS[side])],
  };
}

export function presentDuel(result: DuelResult): Draft {
  const { forces, distance, ruleset, a, draw, undecided, trials, rounds, survivors, roundLimit, given = [] } = result;
  const known = result.method === 'exact' ? { a: a.value, draw: draw.value } : result.exact;
  const score = known ? exactly(known.a + known.draw / 2) : scoreRate(a.value * trials, draw.value * trials, trials);
  const start =
    distance === undefined
      ? 'in contact'
      : `from a distance of ${plain(distance)}${distance === 1 ? '' : ` ${ruleset.measure}`}`;
  const limit = roundLimit === undefined ? undefined : counted(roundLimit, 'round');
  const stops = limit ? 'A duel ends, or is stopped, after' : 'A duel ends, or can no longer end, after';
  const lasts = undecided.value > 0 ? stops : 'A duel lasts';
  return {
    title: `Duel: ${forces.a.force} (A) against ${forces.b.force} (B), ${start}${limit ? `, for ${limit}` : ''}`,
    findings: [
      ...verdictOf(result, score, 'duels', limit && `Both sides are still standing after ${limit}.`),
      checkAgainstExact(result),
      undecided.value < 1 && roundLimit !== 1 && `${lasts} ${onAverage(amount(rounds), 'round')}`,
      survivorsOf(result, survivors),
    ],
    exhibits: [
      forcesExhibit(result),
      outcomeExhibit(result),
      ...SIDES.map((side) => survivorsExhibit(result, side)),
      convergenceExhibit(result),
    ],
    method: sentences(given.length > 0 && `Given ${given.join(', ')}.`, howPlayed(result, 'duel')),
  };
}
