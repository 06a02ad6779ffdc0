/** Reads a log of real games. Every row becomes a game, is named as left out, or is refused with its cell. */
import { withCommas } from '../../../base/limits.ts';
import { listNames, namesOf } from '../../../base/names.ts';
import {
  attempt,
  describeProblem,
  InputError,
  type Problem,
  problem,
  quote,
  refuse,
  refuseAll,
  type Source,
} from '../../../base/problems.ts';
import { faultsOfForce } from '../../../ruleset/forces/legality.ts';
import type { Ruleset, Scenario } from '../../../ruleset/model.ts';
import { isRemark, ownCells } from '../../../ruleset/sheets/headings.ts';
import { EMPTY, isFilled, nameOf, type Row, type Sheet, spanAt } from '../../../ruleset/sheets/sheet.ts';
import { forcesInSheet, readForceNames } from '../../force-names.ts';
import type { Opener } from '../../opener.ts';
import { type Columns, findColumns, warnOfUnused } from './columns.ts';
import { ForceReader } from './forces.ts';
import { type Context, cellAt, type Entry, type Game, readEntry } from './row.ts';
import { numberIn } from './verdicts.ts';

const MOST_GAMES = 5_000;
export const LOG_TABS = ['games', 'log', 'playtests', 'results'];
export const FORCE_TABS = ['forces', 'lists', 'armies'];
const DITTO = /^(["“”″〃]|''|ditto|same|same as above|as above)$/i;
const MOST_ROWS_NAMED = 12;
/** With so many games and the higher score always first, that must be how the scores are written. */
const TELLING_GAMES = 6;

export interface LeftOut {
  row: number;
  why: 'a title' | 'a remark' | 'the headings again' | 'a total' | 'no result';
}

export interface Log {
  /** Its file, and its sheet if it has several. */
  name: string;
  games: Game[];
  leftOut: LeftOut[];
  warnings: string[];
}

function rowsInWords(rows: number[]): string {
  const shown = rows.slice(0, MOST_ROWS_NAMED).join(', ');
  return `${rows.length === 1 ? 'row' : 'rows'} ${shown}${rows.length > MOST_ROWS_NAMED ? ` and ${withCommas(rows.length - MOST_ROWS_NAMED)} more` : ''}`;
}

/** A ditto mark stands for the cell above it. */
function withDittos(rows: Row[]): Row[] {
  let above: Row['cells'] = [];
  return rows.map((row) => {
    above = row.cells.map((cell, column) => (DITTO.test(cell.text) ? (above[column] ?? cell) : cell));
    return { ...row, cells: above };
  });
}

function whyNoGame(row: Row, { header, sided, single }: Columns): LeftOut['why'] | undefined {
  const textIn = ({ cells }: Row, place: number): string => (cells[place] ?? EMPTY).text;
  const [own, places] = [ownCells(row), sided.force.map(({ place }) => place)];
  if (isRemark(row)) return 'a remark';
  if (places.every((place) => textIn(row, place) === textIn(header, place))) return 'the headings again';
  const sides = places.filter(
    (place) => row.cells[place] && isFilled(row.cells[place]) && row.cells[place].merged !== 'left',
  );
  if (sides.length < 2 && /^(grand )?(totals?|sum|average)\b/i.test(own[0]?.text ?? '')) return 'a total';
  const results = [single.winner, single.scores, ...(sided.score ?? [])];
  const isBlank = results.every((column) => !column || !own.includes(row.cells[column.place]));
  return isBlank && sides.length < 2 ? 'no result' : undefined;
}

const leaderIn = ({ scores }: Entry): 0 | 1 | 'draw' | undefined =>
  scores && (scores.numbers[0] === scores.numbers[1] ? 'draw' : scores.numbers[0] > scores.numbers[1] ? 0 : 1);

/** A score says who won only where the winner is not given, and only if the log doesn't put the winner's first. */
function settled(entries: Entry[], problems: Problem[], warnings: string[]): Entry[] {
  const ordered = entries.filter((entry) => entry.scores && !entry.scores.bySide && leaderIn(entry) !== 'draw');
  const isHighFirst = ordered.every((entry) => leaderIn(entry) === 0);
  const isWinnerFirst =
    ordered.some((entry) => entry.verdict === 1 && leaderIn(entry) === 0) ||
    (isHighFirst && ordered.length >= TELLING_GAMES);
  const crossed = entries.filter(
    (entry) =>
      typeof entry.verdict === 'number' &&
      leaderIn(entry) === 1 - entry.verdict &&
      (entry.scores?.bySide || !isHighFirst),
  );
  if (crossed.length > 0)
    warnings.push(
      `In ${rowsInWords(crossed.map(({ row }) => row))}, the winner has the lower score, taking A's to be first. The winner is believed.`,
    );
  const unread = entries.filter(
    ({ verdict, scores, score = '' }) =>
      verdict !== undefined && score !== '' && !scores && numberIn(score) === undefined,
  );
  if (unread.length > 0)
    warnings.push(
      describeProblem(
        problem(
          `${quote(unread[0].score as string)} is not a score such as \`7-3\`; a spreadsheet may have made a date of one. Only the winner is read in ${rowsInWords(unread.map(({ row }) => row))}.`,
          unread[0].scoreAt,
        ),
      ),
    );
  return entries.map((entry): Entry => {
    const { verdict, scores, scoreAt } = entry;
    if (verdict !== undefined) return entry;
    if (scoreAt && !scores)
      problems.push(
        problem(
          `${quote(scoreAt.text)} is not a score such as \`7-3\`, so it doesn't say who won. Give the game a \`Winner\`.`,
          scoreAt,
        ),
      );
    else if (isWinnerFirst && ordered.includes(entry))
      problems.push(
        problem(
          "This log seems to put the winner's score first, so this doesn't say who won. Give the game a `Winner`.",
          scoreAt,
        ),
      );
    return { ...entry, verdict: leaderIn(entry) ?? 'unfinished' };
  });
}

function warnOfGames(ruleset: Ruleset, entries: Entry[]): string[] {
  const rowsOf = (some: Entry[]): string => rowsInWords(some.map(({ row }) => row));
  const faultsIn = ({ sides }: Entry): string[] => sides.flatMap(({ force }) => faultsOfForce(ruleset, force));
  const illegal = entries.filter((entry) => faultsIn(entry).length > 0);
  const unsaid = entries.filter(({ guessed }) => guessed === 'order');
  const starterOf = ({ scenario, role }: Entry): number =>
    [0, 1].findIndex((side) => scenario.roles?.[role ^ side].first);
  const usurped = entries.filter((entry) => entry.first !== undefined && starterOf(entry) === 1 - entry.first);
  const role = unsaid[0]?.scenario.roles?.[0].name ?? '';
  return [
    illegal.length > 0 &&
      `A force is not legal in ${rowsOf(illegal)}, and is played as it stands. ${faultsIn(illegal[0])[0]}`,
    unsaid.length > 0 &&
      `Nothing says which side had which role in ${rowsOf(unsaid)}, so A is given the first. To say, add a column headed ${quote(role)}, with \`A\` or \`B\` in it.`,
    usurped.length > 0 &&
      `In ${rowsOf(usurped)}, the side that went first is not the one whose role always does. The simulation follows the rules.`,
  ].filter((warning) => warning !== false);
}

/** The first of some sheets of a workbook that is there. */
function firstOf(open: (tab: string) => Sheet, tabs: string[], problems: Problem[] = []): Sheet | undefined {
  for (const tab of tabs) {
    const sheet = attempt(problems, () => open(tab));
    if (sheet) return sheet;
  }
  return undefined;
}

/** `named` are the options that give forces their names. `usual` is the scenario of a row that names none. */
export function readLog(ruleset: Ruleset, reference: Source, named: Source[], usual: Scenario, opener: Opener): Log {
  const [problems, warnings] = [[] as Problem[], [] as string[]];
  const sheet = firstOf((tab) => opener.sheet(reference, { usual: tab }), LOG_TABS, problems);
  if (!sheet) throw new InputError(problems.slice(0, 1));
  const beside = sheet.tab === undefined ? undefined : firstOf((tab) => opener.sheet(reference, { tab }), FORCE_TABS);
  const names = readForceNames(
    ruleset,
    named,
    opener,
    warnings,
    beside && beside.tab !== sheet.tab ? forcesInSheet(beside, warnings) : [],
  );
  const columns = findColumns(
    sheet,
    [...ruleset.scenarios.values()].flatMap(({ roles }) => (roles ? [namesOf(roles)] : [])),
  );
  const top = sheet.rows.indexOf(columns.header);
  const leftOut = sheet.rows.slice(0, top).map(({ number }): LeftOut => ({ row: number, why: 'a title' }));
  const body = sheet.rows.slice(top + 1).filter((row) => {
    const why = whyNoGame(row, columns);
    if (why) leftOut.push({ row: row.number, why });
    // A game that is marked as a remark is still what a ditto below it stands for.
    return !why || (why === 'a remark' && columns.sided.force.every(({ place }) => row.cells[place]?.text));
  });
  const rows = withDittos(body).filter((_, place) => !isRemark(body[place]));
  const { winner } = columns.single;
  const isLettered = rows.some(({ cells }) => winner && /^[bwl12]$/i.test(cells[winner.place]?.text ?? ''));
  const context: Context = { ruleset, sheet, columns, forces: new ForceReader(ruleset, names), usual, isLettered };
  if (rows.length > MOST_GAMES)
    refuse(
      `${nameOf(sheet)} has ${withCommas(rows.length)} games, and the limit is ${withCommas(MOST_GAMES)}. Keep the latest.`,
    );
  const faults: Problem[] = [];
  for (const row of rows)
    for (const column of columns.sided.force)
      attempt(faults, () => [cellAt(context, row, column) ?? []].flat().map((cell) => context.forces.learn(cell)));
  const read = rows.flatMap((row) => {
    const own: Problem[] = [];
    const entry = attempt(own, () => readEntry(context, row));
    const isSpilt = own.length > 0 && sheet.commaParted && row.cells.length > columns.header.cells.length;
    faults.push(
      ...(isSpilt
        ? [
            problem(
              'This row has more cells than there are headings. Put a force that has commas in double quotes.',
              spanAt(sheet, row, row.cells.length - 1),
            ),
          ]
        : own),
    );
    return entry ?? [];
  });
  const entries = settled(read, faults, warnings);
  refuseAll(faults.sort((a, b) => (a.place?.line ?? 0) - (b.place?.line ?? 0)));
  const played = entries.filter(({ verdict }) => verdict !== 'unfinished');
  for (const { row, verdict } of entries) if (verdict === 'unfinished') leftOut.push({ row, why: 'no result' });
  leftOut.sort((a, b) => a.row - b.row);
  if (played.length === 0)
    refuse(
      `${nameOf(sheet)} has no game with a result. Write one in each row below ${listNames(columns.sided.force.map(({ heading }) => heading))}.`,
    );
  const open = leftOut.filter(({ why }) => why === 'no result').map(({ row }) => row);
  if (open.length > 0)
    warnings.push(
      `In ${nameOf(sheet)}, no result is given in ${rowsInWords(open)}, so ${open.length === 1 ? 'it is' : 'they are'} left out.`,
    );
  warnings.push(...warnOfUnused(sheet, columns, rows), ...warnOfGames(ruleset, played));
  const games = played.map(
    ({ verdict, scores: _, scoreAt: __, guessed: ___, ...game }): Game => ({
      ...game,
      result: verdict === 'draw' ? 0.5 : 1 - Number(verdict),
    }),
  );
  return { name: nameOf(sheet).replace(/^[^,]*[\\/]/, ''), games, leftOut, warnings };
}
