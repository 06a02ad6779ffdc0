/** Finds a sheet's line of headings and the rows below it. This needs no ruleset. */

import { LIMITS, withCommas } from '../../base/limits.ts';
import { nameKey } from '../../base/names.ts';
import { attempt, type Problem, problem, quote, refuse } from '../../base/problems.ts';
import { type Cell, columnName, EMPTY, isFilled, nameOf, type Row, rowName, type Sheet, spanAt } from './sheet.ts';
import { isWholeCost } from './whole-cost.ts';

export type Section = 'units' | 'gear';

export interface Heading {
  /** What it is read as, which is what was typed unless it has been matched to another. */
  text: string;
  typed: string;
  /** Its cells are read with the other sign. */
  negated?: boolean;
  /** Its cells are the costs of all of a row's figures. */
  isWhole?: boolean;
  /** Its place in each row's cells. */
  column: number;
  /** It is marked as notes. */
  notes: boolean;
}

export interface Listing {
  sheet: Sheet;
  header: Row;
  name: Heading;
  /** All but that of the names. */
  headings: Heading[];
  /** One for each unit or piece of gear. Each has a name, which no other has. */
  rows: Row[];
}

/** What a heading is matched to, for the column of names and for one that is not read. */
export const [NAME, SKIP] = ['name', 'skip'];
/** Before what a heading is matched to, this turns the sign of its cells. */
export const MINUS = /^minus /i;

const NAMES: Record<Section, string[]> = {
  units: ['unit', 'model', 'figure', 'troop', 'trooptype', 'unittype', 'character', 'fighter', 'profile', 'template'],
  gear: ['gear', 'item', 'equipment', 'wargear', 'upgrade', 'weapon', 'armour', 'armor'],
};
const ranked = (nouns: string[]): string[] => ['name', ...nouns.flatMap((noun) => [`${noun}name`, noun])];
const RANKED = {
  units: ranked(NAMES.units),
  gear: ranked(NAMES.gear),
  either: ranked([...NAMES.units, ...NAMES.gear]),
};
/** Leaves room for remarks and subheadings among the most entries that a game may have. */
const MOST_ROWS = 2 * LIMITS.unitsAndGear;
const NOTES = /^#|^(notes?|comments?|remarks?|description)( ?\d*$|:)|\(notes?\)$/i;
const SUMS =
  /^(?:(?:sub|grand |sous|zwischen|gesamt)?-?(?:total[es]?|totales|summe)|sum|average|(?:ins)?gesamt|durchschnitt|somme|moyenne|suma|promedio|somma|razem|łącznie|ogółem|średnia) ?:?$/i;
const GROUPS = /^(adds?|sets?|bonus(es)?|modifiers?|weapon( \d)?)$/i;

/** Headings ignore letter case, spacing and a closing mark. */
export const headingKey = (text: string): string => nameKey(text).replace(/[-.:*]/g, '');

/** The lower, the surer that this heads the names; -1 if it does not. */
function rankOf(text: string, section?: Section): number {
  if (text.length < 4 || text.length > 30) return -1;
  return RANKED[section ?? 'either'].indexOf(headingKey(text).replace(/s$/, ''));
}

export const unmarked = (heading: string): string => heading.replace(/^# ?/, '');
export const isNotes = (heading: string): boolean => NOTES.test(heading);
export const isNameHeading = (text: string, section?: Section): boolean => rankOf(text, section) >= 0;
const isSum = (name: string): boolean => SUMS.test(name);

export const ownCells = ({ cells }: Row): Cell[] => cells.filter((cell) => isFilled(cell) && !cell.merged);

/** A row such as `Total armée` adds up only some columns, and a unit called `Total Carnage` fills most of them. */
export const mayBeSum = (label: string, row: Row, header: Row): boolean =>
  isSum(label) || (isSum(label.split(/[ (]/)[0]) && (ownCells(row).length - 1) * 2 <= ownCells(header).length - 1);

export const isNumeric = ({ text }: Cell): boolean => /^[-+−]?\d+([.,]\d+)?[+"”″]?$/.test(text);

const isFigure = ({ text }: Cell): boolean =>
  /^[-+−]?(?:\d*d\d+(?:[-+]\d+)?|[\d.,/½]+ ?(?:[+"”″]|\p{L}{2,6})?)$/iu.test(text);

/** A `#` and a space start a remark, and so does a `#` with nothing beside it. `#1 Gun` can be a name. */
export function isRemark(row: Row): boolean {
  const own = ownCells(row);
  return own.length > 0 && !own[0].fault && (/^# \S/.test(own[0].text) || (own.length === 1 && own[0].text[0] === '#'));
}

/** Where the heading of the names is: its place among the rows, and its column. */
type Corner = [index: number, column: number];

export function findHeader(sheet: Sheet, section?: Section): Corner {
  const { rows } = sheet;
  const matched = sheet.matched ? rows.findIndex(({ cells }) => cells.some(({ means }) => means)) : -1;
  if (matched >= 0) {
    const { cells } = rows[matched];
    const isMarked = !cells.some(({ text, means }) => !means && rankOf(text, section) >= 0);
    const ranks = cells.map(({ text, means }) => (means ? -1 : rankOf(isMarked ? unmarked(text) : text, section)));
    const given = cells.findIndex(({ means }) => means === NAME);
    const column = given >= 0 ? given : ranks.indexOf(Math.min(...ranks.filter((rank) => rank >= 0)));
    if (column >= 0) return [matched, column];
    refuse('No column has the names. Match one to `name`.', spanAt(sheet, rows[matched], 0));
  }
  // Many programs start a line of headings with `#`. Beside another heading for names, it marks notes.
  const marked = !rows.some(({ cells }) => cells.some(({ text }) => rankOf(text, section) >= 0));
  const ranks = ({ cells }: Row): number[] => cells.map(({ text }) => rankOf(marked ? unmarked(text) : text, section));
  const named = (row: Row): boolean => ranks(row).some((rank) => rank >= 0);
  const wide = rows.some((row) => ownCells(row).length > 1);
  let index = rows.findIndex(
    (row) => named(row) && (!wide || ownCells(row).length > 1) && !ownCells(row).some(isNumeric),
  );
  if (index < 0) index = rows.findIndex((row) => named(row) && ownCells(row).length > 1);
  if (index < 0) {
    const weapons = section === 'units' && rows.find((row) => rankOf(ownCells(row)[0]?.text ?? '', 'gear') >= 0);
    if (weapons) {
      const column = weapons.cells.findIndex(({ text }) => rankOf(text, 'gear') >= 0);
      const advice = 'Give it as gear or, if its rows are units, put `Name` over their names.';
      refuse(`This is a list of weapons or other gear, and not of units. ${advice}`, spanAt(sheet, weapons, column));
    }
    const likely = rows.find((row) => ownCells(row).length > 1 && !isRemark(row)) ?? rows[0];
    refuse(
      'No column is headed `Name`. Put a row of headings above the rest, with `Name` over the names.',
      spanAt(sheet, likely, likely.cells.findIndex(isFilled)),
    );
  }
  // A title such as `Units`, with a date beside it, is narrower than the headings below it.
  for (let next = index + 1; rows[next] && next <= index + 3 && !ownCells(rows[next]).some(isNumeric); next++) {
    const wider = ownCells(rows[next]).length > ownCells(rows[index]).length && named(rows[next]);
    if (wider || (ranks(rows[next]).includes(0) && !ranks(rows[index]).includes(0))) index = next;
  }
  const found = ranks(rows[index]);
  const column = found.indexOf(Math.min(...found.filter((rank) => rank >= 0)));
  // Headings may take two rows, with that of the names merged across both.
  while (rows[index + 1]?.cells[column]?.merged === 'above') index++;
  return [index, column];
}

function headingsOf(header: Row, above: Row | undefined): Heading[] {
  const over = above?.number === header.number - 1 || above?.cells.some(({ merged }) => merged) ? above.cells : [];
  return header.cells.flatMap(({ text: typed, merged, means }, column): Heading | [] => {
    if (means === SKIP) return { text: `# ${typed}`, typed, column, notes: true };
    if (means && isWholeCost(means)) return { text: 'cost', typed, column, notes: false, isWhole: true };
    if (means) return { text: means.replace(MINUS, ''), typed, column, notes: false, negated: MINUS.test(means) };
    const group = merged === 'above' ? '' : (over[column]?.text ?? '');
    // A word alone above the first column is the sheet's title.
    const grouped = GROUPS.test(group) && over[0]?.text !== group;
    const text = grouped ? `${group} ${typed}` : typed;
    return typed === '' ? [] : { text, typed: text, column, notes: isNotes(typed) };
  });
}

export function refuseLong(sheet: Sheet, count: number): never {
  const limit = `the limit is ${withCommas(LIMITS.unitsAndGear)} units and pieces of gear`;
  refuse(`${nameOf(sheet)} has ${withCommas(count)} entries: ${limit}. Split it.`);
}

/** Faults in single rows join `problems`, and those rows are left out. */
export function listingOf(sheet: Sheet, problems: Problem[], section?: Section, corner?: Corner): Listing {
  if (sheet.rows.length > MOST_ROWS) refuseLong(sheet, sheet.rows.length);
  const [index, nameColumn] = corner ?? findHeader(sheet, section);
  const header = sheet.rows[index];
  const all = headingsOf(header, sheet.rows[index - 1]);
  const { text: named } = header.cells[nameColumn];
  const name = { text: named, typed: named, column: nameColumn, notes: false };
  const isHeaded = (column: number): boolean => Boolean(header.cells[column]?.text || header.cells[column]?.means);
  const headings = all.filter(({ column }) => column !== nameColumn);
  const read = headings.filter(({ notes }) => !notes);
  const complain = (message: string, row: Row, column = nameColumn): void =>
    void problems.push(problem(message, spanAt(sheet, row, column, row === header ? '' : header.cells[column]?.text)));
  for (const row of sheet.rows.slice(0, index)) {
    const title = row.cells[nameColumn]?.text;
    const cells = read.map(({ column }) => row.cells[column] ?? EMPTY).map((cell) => (cell.merged ? EMPTY : cell));
    const full = cells.length > 0 && cells.every((cell) => isFilled(cell) && !GROUPS.test(cell.text));
    const figures = cells.some((cell) => isFigure(cell) && !/^\d+([./])\d+\1\d{4}$/.test(cell.text));
    if (!isRemark(row) && title && (figures || (full && title !== name.text && !isNameHeading(title))))
      complain('This row is above the headings. Move it below them or, if it is a title, start it with `# `.', row);
  }
  const [seen, strays] = [new Map<string, Row>(), new Set<number>()];
  const isHeader = ({ cells }: Row): boolean =>
    cells.length <= header.cells.length &&
    header.cells.every(({ text }, column) => text === (cells[column]?.text ?? ''));
  const rows = sheet.rows.slice(index + 1).filter((row) => {
    const { text, fault } = row.cells[nameColumn] ?? EMPTY;
    const banner = ownCells(row).length === 1 && row.cells[nameColumn + 1]?.merged === 'left';
    if (/^# \S/.test(text) || banner || isHeader(row)) return false;
    const valued = read.some(({ column }) => isFilled(row.cells[column] ?? EMPTY));
    const first = row.cells.findIndex(isFilled);
    const inNotes = first < nameColumn && headings.some(({ column, notes }) => notes && column === first);
    const noted = inNotes && /^#( |$)/.test(row.cells[first].text);
    if (noted && valued && text !== '') {
      const advice = 'To keep the row, remove the `#`. To leave it out, start its name with `# `.';
      complain(`This could be a note, or mark the whole row as a remark. ${advice}`, row, first);
      return false;
    }
    if (isRemark(row)) return false;
    for (const [column, cell] of row.cells.entries()) {
      if (!isFilled(cell) || column === nameColumn || isHeaded(column) || strays.has(column)) continue;
      strays.add(column);
      const hint =
        column >= header.cells.length && isNumeric(cell) ? ' If a comma split a number, write it with a point.' : '';
      complain(
        `${quote(cell.text)} has no heading. Give ${columnName(sheet, column)} one, or \`Notes\` to leave it out.${hint}`,
        row,
        column,
      );
    }
    const earlier = seen.get(nameKey(text));
    if (fault) complain(fault, row);
    else if (sheet.spaced && valued && row.cells.length !== header.cells.length)
      complain(
        'This line has too few cells, or too many. Part them with `|` or tabs, or put `-` in each empty one.',
        row,
      );
    else if (/^[-–—]?$/.test(text)) {
      if (valued) complain('This row has no name. Give it one, or start the row with `# ` to leave it out.', row);
    } else if (earlier) {
      complain(`${quote(text)} is already the name in ${rowName(sheet, earlier)}. Remove or rename one.`, row);
    } else if (mayBeSum(text, row, header)) {
      const keep = isSum(text) ? '' : ' If it is no sum, put `-` in its empty cells.';
      complain(`${quote(text)} looks like a sum of the other rows. Start it with \`# \` to leave it out.${keep}`, row);
    } else if (!valued && read.length > 0) {
      const advice =
        'If it is a subheading or a remark, start it with `# `. If it takes every default, put `-` in a cell.';
      complain(`${quote(text)} has nothing beside it. ${advice}`, row);
    } else return seen.set(nameKey(text), row);
    return false;
  });
  if (index === sheet.rows.length - 1) complain('There are no rows below these headings. Add some.', header);
  return { sheet, header, name, headings, rows };
}

/** Nothing, if it has no headings that can be found. The faults of its rows are passed over. */
export const findListing = (sheet: Sheet, section: Section): Listing | undefined =>
  attempt([], () => listingOf(sheet, [], section));
