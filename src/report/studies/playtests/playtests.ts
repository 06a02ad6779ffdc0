import { groupBy } from '../../../base/maps.ts';
import { scaledBy } from '../../../stats/intervals.ts';
import type { Adjustment, LoggedGame, LoggedSide, PlaytestsResult } from '../../../studies/playtests/result.ts';
import { calibrationChart } from '../../charts/calibration.ts';
import { dotCharts, dotRow, rateRow } from '../../charts/dots.ts';
import type { Series } from '../../charts/layers.ts';
import { COLOURS } from '../../charts/theme.ts';
import type { Draft, Exhibit } from '../../presentation.ts';
import { type Cell, percentCell, plainCell, rateCell } from '../../tables/cells.ts';
import { left, right } from '../../tables/table.ts';
import { changeOf, counted, inFull, percent } from '../../text/numbers.ts';
import { firstFew, howPlayed, listOf, sentences } from '../../text/phrases.ts';
import { playtestFindings } from './findings.ts';

const REAL: Series = { name: 'More than luck', colour: COLOURS.b, shape: 'diamond' };
const LUCK: Series = { name: 'Could be luck', colour: COLOURS.neutral };
const MOST = { surprises: 10, terminalRows: 12, leftOut: 12, charted: 30 };

/** A whole percentage, since a forecast is from a few hundred battles. */
const chanceCell = (chance: number): Cell =>
  chance < 0.01 || chance > 0.99
    ? {
        unit: 'words',
        words: chance < 0.5 ? 'under 1%' : 'over 99%',
        estimate: { value: chance, low: chance, high: chance },
      }
    : percentCell(chance, 0);

function sideInWords({ force, name, player, role }: LoggedSide): string {
  const about = [player, role && `as ${role}`].filter(Boolean).join(' ');
  return `${name ?? force}${about && ` (${about})`}`;
}

const calibrationExhibit = ({ calibration }: PlaytestsResult): Exhibit => ({
  title: 'Did the favourites win as often as they should?',
  columns: [right("Favourite's chance"), right('Games'), right('It really won')],
  rows: calibration.map(({ predicted, games, observed }) => [
    chanceCell(predicted),
    plainCell(games),
    rateCell(observed),
  ]),
  charts: [calibrationChart(calibration)],
  note: 'Games are grouped by the chance that the simulation gave the favourite. A draw counts as half a win.',
  legend: 'Each bar is a 95% interval, and should touch the dashed line.',
});

function adjustmentsExhibit({ adjustments, basis }: PlaytestsResult): Exhibit {
  const unit = basis === 'points' ? 'Points' : 'Figures';
  const remarkOn = ({ real, together }: Adjustment): string =>
    [real && 'more than luck', together && `goes with ${listOf(firstFew(together, 3))}`].filter(Boolean).join('; ');
  const rows = adjustments.slice(0, MOST.charted).map(({ name, change, figure, real, games }) => {
    const tip = `${name}: ${inFull(changeOf(change))} ${unit.toLowerCase()} a figure, from ${counted(games, 'game')}`;
    return dotRow(name, counted(games, 'game'), scaledBy(change, 1 / figure), tip, real ? REAL : LUCK);
  });
  return {
    title: 'Better or worse at the table',
    columns: [left('Unit or gear'), right('Games'), right(`${unit} above the simulation`), left('Remarks')],
    rows: adjustments.map((each) => [
      each.name,
      plainCell(each.games),
      { unit: 'change', estimate: each.change },
      remarkOn(each),
    ]),
    charts: dotCharts(rows, {
      title: "Change in its figures' worth",
      format: '+.0%',
      reference: 0,
      series: [REAL, LUCK],
    }),
    note: 'With so many looked at, luck will put an interval or two clear of zero, so only those that are marked count.',
    legend: adjustments.length > MOST.charted ? `The ${MOST.charted} most telling are drawn.` : undefined,
    terminalRows: MOST.terminalRows,
  };
}

function surprisesExhibit({ surprises, log }: PlaytestsResult): Exhibit {
  const several = log.some(({ scenario }) => scenario !== log[0].scenario);
  const storyOf = ({ a, b, winner, predicted, scenario, score, date, notes }: LoggedGame): string => {
    const [weaker, stronger] = (predicted < 0.5 ? [a, b] : [b, a]).map(sideInWords);
    const more = [several && `in ${scenario}`, score, date].filter(Boolean).join(', ');
    return sentences(`${weaker} ${winner === 'draw' ? 'drew with' : 'beat'} ${stronger}${more && `: ${more}`}.`, notes);
  };
  const games = surprises.rows
    .slice(0, MOST.surprises)
    .map((row) => log.find((game) => game.row === row) as LoggedGame);
  return {
    title: 'Surprises',
    columns: [right('Row'), left('What happened'), right('Its chance')],
    rows: games.map((game) => [String(game.row), storyOf(game), chanceCell(game.likelihood)]),
    note: sentences(
      surprises.rows.length > games.length && `These are the ${games.length} least likely.`,
      'Look for a slip in the log, a rule that was played another way, or a tactic that the simulation lacks.',
    ),
  };
}

const playersExhibit = ({ players }: PlaytestsResult): Exhibit => ({
  title: 'The players',
  columns: [left('Player'), right('Games'), right('Wins with even forces')],
  rows: players.map(({ name, games, win }) => [name, plainCell(games), rateCell(win)]),
  charts: dotCharts(
    players.map(({ name, win, real }) => rateRow(name, win, real ? REAL : LUCK)),
    { title: 'Wins with even forces', format: '.0%', reference: 0.5, series: [REAL, LUCK] },
  ),
  note: "Against an average player. A player who always brings the same units can't be told from them, so swap armies now and then.",
  terminalRows: MOST.terminalRows,
});

function nextExhibit({ next }: PlaytestsResult): Exhibit {
  const whole = (side: LoggedSide): string =>
    sideInWords({ ...side, name: side.name && `${side.name}: ${side.force}` });
  return {
    title: next.length > 0 ? `Play these next, in ${next[0].scenario}` : undefined,
    columns: [left('A'), left('B'), right('A wins'), left('Teaches about')],
    rows: next.map(({ a, b, predicted, teaches }) => [whole(a), whole(b), rateCell(predicted), teaches.join(', ')]),
    tableShown: true,
    note: 'Each is as close as could be found, and sets what is least known against what is better known.',
  };
}

/** A page shows only the surprises. A spreadsheet gets every game. */
function withWholeLog(exhibit: Exhibit, { log }: PlaytestsResult): Exhibit {
  const heads = [
    'Row',
    'Date',
    'Scenario',
    'A',
    'B',
    'Player A',
    'Player B',
    'Role A',
    'First',
    'Winner',
    'Score',
    "A's chance",
    'Chance of this result or a stranger',
    'Notes',
  ];
  const rows = log.map(({ row, date, scenario, a, b, first, winner, score, predicted, likelihood, notes }) => [
    ...[row, date, scenario, a.force, b.force, a.player, b.player, a.role, first?.toUpperCase()],
    ...[winner === 'draw' ? winner : winner.toUpperCase(), score, predicted, likelihood, notes],
  ]);
  return { ...exhibit, sheet: { heads, rows } };
}

function rowsLeftOut({ leftOut }: PlaytestsResult): string {
  const kinds = groupBy(leftOut, ({ why }) => why).map((alike) => {
    const rows = firstFew(
      alike.map(({ row }) => String(row)),
      MOST.leftOut,
    );
    return `${alike.length === 1 ? 'row' : 'rows'} ${listOf(rows)} (${alike[0].why})`;
  });
  return kinds.length > 0 ? `Left out: ${kinds.join('; ')}.` : '';
}

function everyGameExhibit(result: PlaytestsResult): Exhibit {
  const { log, surprises } = result;
  const count = (test: (game: LoggedGame) => boolean): Cell => plainCell(log.filter(test).length);
  const favourite = ({ predicted }: LoggedGame): string => (predicted >= 0.5 ? 'a' : 'b');
  const summary: Exhibit = {
    title: 'The games',
    columns: [left('Result'), right('Games')],
    rows: [
      ["The simulation's favourite won", count((game) => game.winner === favourite(game))],
      ['It lost', count((game) => game.winner !== 'draw' && game.winner !== favourite(game))],
      ['Drawn', count(({ winner }) => winner === 'draw')],
      [`Had a chance under ${percent(surprises.below, 0)}`, plainCell(surprises.rows.length)],
    ],
    note: 'The CSV and the JSON have every game as it was read, with its chance.',
  };
  return withWholeLog(summary, result);
}

export const presentPlaytests = (result: PlaytestsResult): Draft => ({
  title: `Playtests: ${counted(result.games, 'real game')} against the simulation`,
  findings: playtestFindings(result),
  exhibits: [
    calibrationExhibit,
    adjustmentsExhibit,
    surprisesExhibit,
    playersExhibit,
    nextExhibit,
    everyGameExhibit,
  ].map((exhibitOf) => exhibitOf(result)),
  method: sentences(
    `The log: ${result.sheet}.`,
    rowsLeftOut(result),
    howPlayed(result, 'skirmish').replace(', equally often', ''),
  ),
});
