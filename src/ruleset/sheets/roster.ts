/** Turns a sheet of units or gear into the entries that a rule file would have for them. */

import { LIMITS } from '../../base/limits.ts';
import { byText, listNames, nameKey, namesOf } from '../../base/names.ts';
import { attempt, InputError, type Problem, problem, quote, refuse, type Span } from '../../base/problems.ts';
import { childOf, type Entry, scalarAt, type Tree } from '../read/tree.ts';
import { meansWounds } from '../wound-names.ts';
import { checkSound, habitsOf, isDefault, meansNoRange, namesIn, noGearIn, readCell } from './cells.ts';
import { BANDS, checkUnit, type Game, type Meaning, meaningOf, UNKNOWN_HEADING } from './columns.ts';
import { blankCost, type Doubt, garbling, listInStat } from './doubts.ts';
import { adviceOnMatching } from './guess/advice.ts';
import { isWrittenAsRoll, type StatRef, statIn } from './guess/fit.ts';
import {
  type Heading,
  headingKey,
  isNumeric,
  type Listing,
  listingOf,
  NAME,
  refuseLong,
  type Section,
} from './headings.ts';
import { matched } from './matching.ts';
import { isRoll, type NoneReader, noneReaderOf } from './none.ts';
import { doubtsOfGrid, priceGridIn, readPriceGrid } from './price-grid.ts';
import { columnName, EMPTY, type Row, type Sheet, spanAt } from './sheet.ts';
import { shareCost } from './whole-cost.ts';

export interface Findings {
  problems: Problem[];
  warnings: Problem[];
  doubts: Doubt[];
  /** For each column of rolls whose stat is not written as one, the first of them. */
  rolls: { stat: StatRef; span: Span }[];
}

interface Roster {
  entries: Entry[];
  /** The paths in an entry, as name keys, for which the sheet has a column. A weapon's has its number. */
  headed: string[][];
}

type Column = Heading & Meaning;
type Branch = Extract<Tree, { kind: 'map' }>;

/** Finding the nearest heading is slow, and a sheet with more unknown ones than this is the wrong sheet. */
const MOST_UNKNOWN = 50;
const MOST_WARNED = 10;

const orderOf = ({ path, kind }: Meaning): string =>
  (kind === 'band' ? [...path.slice(0, 2), 'range', BANDS.indexOf(path[2])] : path).join('\n');

/** In an order of their own, so that moving a column doesn't change the ruleset's hash. */
function columnsOf(
  { sheet, header, headings, name }: Listing,
  section: Section,
  game: Game,
  problems: Problem[],
): Column[] {
  const columns = new Map<string, Column>();
  const before = problems.length;
  for (const heading of headings) {
    if (problems.length - before > MOST_UNKNOWN) break;
    const span = spanAt(sheet, header, heading.column);
    const meaning = attempt(problems, () => {
      if (header.cells[heading.column].means === NAME)
        refuse(`${quote(name.typed)} and ${quote(heading.typed)} are both matched to \`name\`. Skip one.`, span);
      return meaningOf(heading.text, heading.notes, section, game, span);
    });
    if (meaning) attempt(problems, () => checkUnit(heading.typed, meaning, game, span));
    const earlier = meaning && columns.get(orderOf(meaning));
    if (earlier) {
      const other = `${quote(earlier.typed)} in ${columnName(sheet, earlier.column)}`;
      problems.push(
        problem(`${quote(heading.typed)} means the same as ${other}. Remove one, or start it with \`#\`.`, span),
      );
    } else if (meaning) columns.set(orderOf(meaning), { ...heading, ...meaning });
  }
  const all = [...columns].sort(([a], [b]) => byText(a, b)).map(([, column]) => column);
  const idle = all.filter(
    ({ path }) =>
      path[0] === 'weapon' &&
      !sheet.weaponRules &&
      !columns.has(orderOf({ path: [...path.slice(0, 2), 'rule'], kind: 'names' })),
  );
  if (idle.length > 0) {
    const [{ typed: text, path, column }] = idle;
    const heading = quote(path[1] === '1' ? 'Rule' : `Weapon ${path[1]} rule`);
    const carried = section === 'units' && path[2] === 'name' ? ' If it names gear, head it `Carries`.' : '';
    const message = `${quote(text)} is about a weapon, so add a column ${heading} for the rule that it attacks with.`;
    const matching = ` Or give one for all, as \`ranged_rule\` under \`matching\` and ${quote(section)}.`;
    problems.push(problem(message + (carried || matching), spanAt(sheet, header, column)));
  }
  return all.filter((column) => !idle.includes(column));
}

/** A decimal comma with no quotes round it pushes the rest of its row along, and a column of notes hides that. */
function spillsIn({ sheet, headings, rows }: Listing, columns: Column[]): Problem[] {
  if (!sheet.commaParted) return [];
  const read = new Set(columns.map(({ column }) => column));
  return headings.flatMap(({ text, typed, column, notes }) => {
    if (!notes || read.has(column) || !read.has(column - 1)) return [];
    const numbered = rows.filter(({ cells }) => isNumeric(cells[column] ?? EMPTY));
    // A column such as `# Page` is meant to hold numbers.
    if (/^#|\)$/.test(text) && numbered.length > 1 && numbered.length * 2 > rows.length) return [];
    return numbered.flatMap((row) => {
      const { cells } = row;
      const splits = (at: number): boolean =>
        read.has(at) && /^[-+−]?\d+$/.test(cells[at].text) && /^\d/.test(cells[at + 1].text);
      const at = cells.slice(0, column).findLastIndex((_, index) => splits(index));
      if (at < 0) return [];
      const example = quote(`${cells[at].text}.${cells[at + 1].text}`);
      const message = `This note is only a number. If a comma split a number in this row, write it with a point, as in ${example}.`;
      return problem(`${message} If not, add a word to the note.`, spanAt(sheet, row, column, typed));
    });
  });
}

function branchAt(root: Branch, path: string[], span: Span): Branch {
  return path.reduce((parent, name) => {
    const value = (childOf(parent, name) as Branch | undefined) ?? { kind: 'map', span, entries: new Map() };
    parent.entries.set(nameKey(name), { name, span: value.span, value });
    return value;
  }, root);
}

/** `ofWeapons` are the stats of weapons, if the sheet has any weapon. */
function place(entry: Branch, { path, kind, text }: Column, value: Tree, span: Span, ofWeapons?: string[]): void {
  const holder = branchAt(entry, path.slice(0, -1), span);
  const put = (name: string, tree: Tree): unknown => holder.entries.set(nameKey(name), { name, span, value: tree });
  const name = path[path.length - 1];
  if (kind === 'change' && !/^[-+−–]/.test(span.source.text)) {
    const [add, set] = ['Add', 'Set'].map((word) => quote(`${word} ${text}`));
    if (ofWeapons?.length) {
      const own = `If it is the weapon's own, head it ${listNames(ofWeapons, 'or')}.`;
      refuse(`${quote(name)} is a stat of figures. ${own} If it changes the bearer, head it ${add} or ${set}.`, span);
    }
    refuse(
      `Does ${quote(span.source.text)} add to ${quote(name)}, or replace it? Head the column ${add} or ${set}.`,
      span,
    );
  }
  if (meansWounds(name) && headingKey(text) !== headingKey(name) && span.source.text.endsWith('+')) {
    const advice = 'Give the column another heading.';
    refuse(`${quote(text)} is read as ${quote(name)}, but ${quote(span.source.text)} is a roll. ${advice}`, span);
  }
  if (kind === 'band') {
    const nearer = childOf(holder, 'ranges');
    put('ranges', { kind: 'list', span, items: [...(nearer?.kind === 'list' ? nearer.items : []), value] });
  } else put(kind === 'range' && value.kind === 'list' ? 'ranges' : name, value);
}

function negative(value: Tree, { typed }: Column, span: Span): Tree {
  if (value.kind === 'scalar' && typeof value.value === 'number') return scalarAt(0 - value.value, span);
  refuse(`${quote(typed)} is matched with \`minus\`, which needs a plain number in each cell.`, span);
}

/** Which of a row's weapons each was, since those that the row lacks leave no gap. */
export const numberOfWeapon = new WeakMap<Tree, number>();

/** One weapon stands alone, as it would in a rule file, so that `--set` and `extends` reach it by the same path. */
function settleWeapons(entry: Branch, problems: Problem[], usual: (number: string) => Sheet['weaponRules']): void {
  const numbered = entry.entries.get('weapon');
  if (numbered?.value.kind !== 'map') return;
  const items = [...numbered.value.entries.values()].flatMap(({ name, value }) => {
    numberOfWeapon.set(value, Number(name));
    if (childOf(value, 'rule')) return value;
    const kind = childOf(value, 'range') || childOf(value, 'ranges') ? 'ranged' : 'melee';
    const rule = usual(name)?.[kind];
    if (rule) {
      (value as Branch).entries.set('rule', { name: 'rule', span: value.span, value: scalarAt(rule, value.span) });
      return value;
    }
    const advice = usual(name) ? `Add a ${quote(`${kind}_rule`)} under \`matching\`` : 'Give one';
    problems.push(
      problem(`This is about a weapon, but the row has no rule for it. ${advice}, or clear this.`, value.span),
    );
    return [];
  });
  if (items.length === 0) entry.entries.delete('weapon');
  else numbered.value = items.length === 1 ? items[0] : { kind: 'list', span: numbered.span, items };
}

/** A column of ranges stands for both ways of giving them. */
function pathsOf({ path, kind }: Column): string[][] {
  const keys = path.map(nameKey);
  return kind === 'range' || kind === 'band' ? ['range', 'ranges'].map((key) => ['weapon', path[1], key]) : [keys];
}

function noneReadersOf({ rows }: Listing, columns: Column[], game: Game): Map<Column, NoneReader> {
  return new Map(
    columns.flatMap((column): [Column, NoneReader][] => {
      const isValue = column.kind === 'number' && column.path[0] !== 'add' && !column.negated;
      const stat = isValue ? statIn(column, game) : undefined;
      const texts = stat ? rows.map(({ cells }) => cells[column.column]?.text ?? '') : [];
      return stat ? [[column, noneReaderOf(stat, texts, game)]] : [];
    }),
  );
}

function rollsIn({ sheet, rows }: Listing, columns: Column[], game: Game): Findings['rolls'] {
  return columns.flatMap((column) => {
    const stat = statIn(column, game);
    const row = stat && rows.find(({ cells }) => isRoll(cells[column.column]?.text));
    return row && !isWrittenAsRoll(game, stat) ? { stat, span: spanAt(sheet, row, column.column, column.typed) } : [];
  });
}

/** A faulty cell is reported and left out, so that the rest can be checked too. */
export function readRoster(given: Sheet, section: Section, game: Game, findings: Findings): Roster {
  const { problems, warnings, doubts } = findings;
  const sheet = matched(given, section, game.matching?.[section]);
  const grid = priceGridIn(sheet, section, game, problems);
  const faults: Problem[] = [];
  const listing = grid ?? attempt(faults, () => listingOf(sheet, problems, section));
  if (!listing) throw new InputError([...faults, ...adviceOnMatching(given, section, game)]);
  const priced = ({ cells }: Row): number => cells.filter((cell) => !isDefault(cell)).length - 1;
  const count = grid ? grid.rows.reduce((sum, row) => sum + priced(row), 0) : listing.rows.length;
  if (count > LIMITS.unitsAndGear) refuseLong(sheet, count);
  if (grid) faults.push(...doubtsOfGrid(grid, game));
  const columns = grid ? [] : columnsOf(listing, section, game, faults);
  const isUnknown = faults.some(({ message }) => grid || message.includes(UNKNOWN_HEADING));
  problems.push(...faults, ...(isUnknown ? adviceOnMatching(given, section, game) : []));
  if (grid) return { entries: readPriceGrid(grid, section, game, problems), headed: [['cost']] };
  findings.rolls.push(...rollsIn(listing, columns, game));
  const ruled = new Set(columns.flatMap(({ path }) => (path[0] === 'weapon' && path[2] === 'rule' ? path[1] : [])));
  warnings.push(...spillsIn(listing, columns).slice(0, MOST_WARNED));
  const lists = columns.filter(({ kind }) => kind === 'range' || kind === 'names').map(({ column }) => column);
  const habits = habitsOf(sheet, game.measure, new Set(lists));
  const ofWeapons = columns.some(({ path }) => path[0] === 'weapon') ? namesOf(game.weaponStats) : undefined;
  const whole = columns.find(({ isWhole }) => isWhole);
  if (whole && !columns.some(({ path }) => path[0] === 'group_size')) {
    const message = `${quote(whole.typed)} is the cost of all of a row's figures, but no column says how many they are.`;
    problems.push(problem(`${message} Match one to \`group size\`.`, spanAt(sheet, listing.header, whole.column)));
  }
  const noneReaders = noneReadersOf(listing, columns, game);
  const entries = listing.rows.map((row): Entry => {
    const span = spanAt(sheet, row, listing.name.column, listing.name.text);
    const entry: Branch = { kind: 'map', span, entries: new Map() };
    const gaps = new Map<string, Column>();
    attempt(problems, () => checkSound(row.cells[listing.name.column], span));
    for (const column of columns) {
      const at = spanAt(sheet, row, column.column, column.typed);
      attempt(problems, () => {
        const typed = row.cells[column.column] ?? EMPTY;
        const cell = noneReaders.get(column)?.(typed, at) ?? typed;
        const isUnranged = column.kind === 'number' && column.path.join() === 'range' && meansNoRange(cell);
        const noGear = column.path.join() === 'gear' ? noGearIn(cell, at) : undefined;
        const value = noGear ?? (isUnranged ? scalarAt(0, at) : readCell(cell, column.kind, at, habits, warnings));
        // Lists of gear often have a dash for what costs nothing.
        if (column.path[0] === 'cost' && !value && (section === 'units' || !/^[-–—−]/.test(cell.text)))
          doubts.push(blankCost(section, span.source.text, at));
        if (column.kind === 'word' && namesIn(cell).length > 1)
          doubts.push(listInStat(column.path[column.path.length - 1], namesIn(cell), at));
        const gap = column.kind === 'band' && gaps.get(column.path[1]);
        if (value && gap) refuse(`This band follows an empty one. Give ${quote(gap.typed)} a range too.`, at);
        if (value) place(entry, column, column.negated ? negative(value, column, at) : value, at, ofWeapons);
        else if (column.kind === 'band') gaps.set(column.path[1], column);
      });
    }
    if (whole) attempt(problems, () => shareCost(entry));
    settleWeapons(entry, problems, (number) => (ruled.has(number) ? undefined : sheet.weaponRules));
    return { name: span.source.text, span, value: entry };
  });
  warnings.push(...garbling(entries.map(({ span }) => span)));
  return { entries, headed: columns.flatMap(pathsOf) };
}
