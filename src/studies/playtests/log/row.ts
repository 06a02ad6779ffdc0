/** Reads one row of a log. */
import { nameKey } from '../../../base/names.ts';
import { problem, quote, readAll, refuse, type Source, wholeOf, withFaultsChanged } from '../../../base/problems.ts';
import { checkZone } from '../../../engine/zone.ts';
import { type Force, fightersOf } from '../../../ruleset/forces/force.ts';
import type { Ruleset, Scenario } from '../../../ruleset/model.ts';
import { scenarioOf, withSureTable } from '../../../ruleset/play/in-play.ts';
import { isDefault } from '../../../ruleset/sheets/cells.ts';
import { EMPTY, type Row, type Sheet, STRUCK, spanAt } from '../../../ruleset/sheets/sheet.ts';
import { pointsOf } from '../../armies/budget.ts';
import { forceAt } from '../../force-names.ts';
import { type Column, type Columns, wordsOf } from './columns.ts';
import type { ForceReader, LoggedForce } from './forces.ts';
import { checkIsNoInitial, type Known, numberIn, readSide, readVerdict, scoresIn, type Verdict } from './verdicts.ts';

export interface Game {
  /** As the spreadsheet shows it. */
  row: number;
  sides: (LoggedForce & { player?: string })[];
  scenario: Scenario;
  /** The role of side A, by its place in the scenario. It is 0 if there are none. */
  role: number;
  /** The side that took the first turn, if the log says. */
  first?: number;
  /** Side A's: 1, a half or 0. */
  result: number;
  /** These three are as they were written. */
  score?: string;
  date?: string;
  notes?: string;
}

/** What a row says, before the rest of the log has shown how its scores are to be read. */
export interface Entry extends Omit<Game, 'result'> {
  verdict?: Verdict;
  /** `bySide` if each side has a column, so that their order is sure. */
  scores?: { numbers: [number, number]; bySide: boolean };
  /** The cell of its score, if that has anything in it. */
  scoreAt?: Source;
  /** How its roles were settled, if the log didn't say. */
  guessed?: 'points' | 'order';
}

export interface Context {
  ruleset: Ruleset;
  sheet: Sheet;
  columns: Columns;
  forces: ForceReader;
  /** For a row that names none. */
  usual: Scenario;
  /** Some winner is written as `B`, `W` or the like, so a `D` beside those is a draw. */
  isLettered: boolean;
}

/** Forces whose points are within this of their roles' shares, in log, show which had which. */
const NEAR_SHARES = 0.15;

/** Nothing, if the cell is empty or holds a dash. */
export function cellAt({ sheet }: Context, row: Row, column?: Column): Source | undefined {
  if (!column || isDefault(row.cells[column.place] ?? EMPTY)) return undefined;
  const source = forceAt(sheet, row, column.place, column.heading);
  return /~~.+~~/.test(source.text) ? refuse(STRUCK, source) : source;
}

/** For a cell that is only shown, so that whatever a spreadsheet has made of it does no harm. */
const textAt = (row: Row, column?: Column): string | undefined =>
  (column && row.cells[column.place]?.text) || undefined;

function readRole(context: Context, row: Row, scenario: Scenario, known: Known[]): Pick<Entry, 'role' | 'guessed'> {
  const { ruleset, columns } = context;
  const { roles } = scenario;
  if (!roles) return { role: 0 };
  const placeOf = (name = ''): number => roles.findIndex((role) => wordsOf(role.name) === wordsOf(name));
  const said = [
    ...[0, 1].flatMap((side) => {
      const cell = cellAt(context, row, columns.sided.role?.[side]);
      const place = placeOf(cell?.text ?? columns.sideWords[side]);
      if (cell && place < 0)
        refuse(
          `${quote(cell.text)} is not a role of ${quote(scenario.name)}. Write ${quote(roles[0].name)} or ${quote(roles[1].name)}.`,
          cell,
        );
      return place < 0 ? [] : { role: place ^ side, cell };
    }),
    ...columns.roles.flatMap((column) => {
      const cell = placeOf(column.role) >= 0 && cellAt(context, row, column);
      return cell ? { role: placeOf(column.role) ^ readSide(ruleset, cell, known), cell } : [];
    }),
  ];
  if (said.some(({ role }) => role !== said[0].role))
    refuse('This row gives both sides the same role. Change one.', said.at(-1)?.cell);
  if (said.length > 0) return { role: said[0].role };
  const lead = Math.log(pointsOf(ruleset, known[0].force) / pointsOf(ruleset, known[1].force));
  const due = Math.log(roles[0].points / roles[1].points);
  const fitting = [due, -due].flatMap((each, role) => (Math.abs(lead - each) <= NEAR_SHARES ? role : []));
  return fitting.length === 1 ? { role: fitting[0], guessed: 'points' } : { role: 0, guessed: 'order' };
}

function readScores(context: Context, row: Row, winner?: Source): Pick<Entry, 'score' | 'scores' | 'scoreAt'> {
  const { sheet, columns } = context;
  const apart = (columns.sided.score ?? []).map((column) => textAt(row, column));
  const column = apart.some(Boolean)
    ? (columns.sided.score?.find((each) => numberIn(textAt(row, each) ?? '') === undefined) ?? columns.sided.score?.[0])
    : columns.single.scores;
  const scoreAt = column && spanAt(sheet, row, column.place, column.heading).source;
  if (apart.some(Boolean)) {
    const [a, b] = apart.map((text) => numberIn(text ?? ''));
    return {
      score: apart.map((text) => text ?? '?').join('–'),
      scoreAt,
      scores: a === undefined || b === undefined ? undefined : { numbers: [a, b], bySide: true },
    };
  }
  const source =
    scoreAt && !isDefault({ text: scoreAt.text }) ? scoreAt : winner && scoresIn(winner.text) ? winner : undefined;
  const numbers = source && scoresIn(source.text);
  return { score: source?.text, scoreAt: source, scores: numbers && { numbers, bySide: false } };
}

function checkFits({ ruleset }: Context, scenario: Scenario, force: Force, role: number, cell: Source): void {
  withFaultsChanged(
    () => checkZone(ruleset, withSureTable(scenario), fightersOf(force), role),
    (fault) => (fault.place ? fault : problem(fault.message, cell)),
  );
}

/** From the `Winner`, from the `Loser`, or from headings that put the winner first. Nothing, if only a score could say. */
function readResult(
  context: Context,
  row: Row,
  known: Known[],
  { scores, scoreAt }: Partial<Entry>,
): Verdict | undefined {
  const { ruleset, columns, isLettered } = context;
  const [winner, loser] = [columns.single.winner, columns.single.loser].map((column) => cellAt(context, row, column));
  if (winner && !isLettered) checkIsNoInitial(winner, known);
  if (winner && /^x$/i.test(winner.text) && /^w[io]n$/.test(wordsOf(columns.single.winner?.heading ?? '')))
    refuse(`${quote(winner.text)} could be a tick, or a draw. Write \`win\`, \`loss\` or \`draw\`.`, winner);
  const [won, lost] = [winner, loser].map((cell) => cell && readVerdict(ruleset, cell, known));
  if (typeof won === 'number' && lost === won)
    refuse('This side is the winner too. Change one of the two cells.', loser);
  const said = won ?? (typeof lost === 'number' ? ((1 - lost) as 0 | 1) : lost);
  if (said !== undefined || columns.sideWords[0] !== 'winner') return said;
  if (scores && scores.numbers[0] === scores.numbers[1])
    refuse(
      'This score is level, but the headings say that one side won. Write `draw` or `win` under `Result`.',
      scoreAt,
    );
  return 0;
}

export function readEntry(context: Context, row: Row): Entry {
  const { ruleset, sheet, columns, forces } = context;
  const { sided, single, sideWords } = columns;
  const cells = readAll(
    sided.force,
    (column) =>
      cellAt(context, row, column) ??
      refuse(
        'This game has no force here. Write one, or start the row with `# ` to leave it out.',
        spanAt(sheet, row, column.place, column.heading),
      ),
  );
  const named = cellAt(context, row, single.scenario);
  const [a, b, scenario] = readAll([...cells, named], (source, place) =>
    place < 2
      ? forces.read(source as Source)
      : source
        ? scenarioOf(ruleset, source.text, wholeOf(source))
        : context.usual,
  ) as [LoggedForce, LoggedForce, Scenario];
  const sides = [a, b].map((each, side) => ({ ...each, player: cellAt(context, row, sided.player?.[side])?.text }));
  const known = sides.map(({ force, name, player }, side): Known => {
    const marks = ['ab'[side], String(side + 1)].flatMap((mark) =>
      ['', 'side ', 'player ', 'army ', 'force '].map((noun) => noun + mark),
    );
    const headings = [sided.force[side], sided.player?.[side]].map((column) => column?.heading);
    const own = [sideWords[side], ...headings, cells[side].text, name, player, textAt(row, sided.faction?.[side])];
    return { force, player, names: [...marks, ...own.flatMap((each) => each ?? [])] };
  });
  const { role, guessed } = readRole(context, row, scenario, known);
  // To give every winner the same role would make that role look unbeatable.
  if (guessed === 'order' && sideWords[0] === 'winner')
    refuse(
      `Nothing says which side had which role. Add a column headed ${quote(scenario.roles?.[0].name ?? '')}, with \`winner\` or \`loser\` in it.`,
      cells[0],
    );
  for (const side of [0, 1]) {
    checkFits(context, scenario, sides[side].force, role ^ side, cells[side]);
    if (scenario.roles && guessed !== 'order') known[side].names.push(scenario.roles[role ^ side].name);
  }
  const [winner, first] = [single.winner, single.first].map((column) => cellAt(context, row, column));
  const scored = readScores(context, row, winner);
  const isSolo = sides[0].player !== undefined && nameKey(sides[0].player) === nameKey(sides[1].player ?? '');
  return {
    row: row.number,
    sides: isSolo ? sides.map((side) => ({ ...side, player: undefined })) : sides,
    scenario,
    role,
    guessed,
    first: first && readSide(ruleset, first, known),
    verdict: readResult(context, row, known, scored),
    ...scored,
    date: textAt(row, single.date),
    notes: columns.notes.flatMap((column) => textAt(row, column) ?? []).join('; ') || undefined,
  };
}
