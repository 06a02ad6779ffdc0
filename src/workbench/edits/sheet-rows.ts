/** Adds, changes and removes the rows of a game's own sheets. */
import { nameKey } from '../../base/names.ts';
import { type Document, refuse } from '../../base/problems.ts';
import type { RulesetSource } from '../../ruleset/model.ts';
import { numeralOf } from '../../ruleset/read/numerals.ts';
import { mergedTree } from '../../ruleset/read/source.ts';
import { childOf } from '../../ruleset/read/tree.ts';
import { gameOf } from '../../ruleset/sheets/columns.ts';
import type { Section } from '../../ruleset/sheets/headings.ts';
import { nameOf, type Row, type Sheet } from '../../ruleset/sheets/sheet.ts';
import type { Files } from '../files.ts';
import { type Branch, type Data, dataOf, keysOf, listOf, type Steps, valueAt } from './data.ts';
import { SheetPatcher } from './sheet-patch.ts';
import { type Splice, spliced } from './splices.ts';
import { type Change, homesIn, withSplices, written } from './write.ts';

type Home = NonNullable<ReturnType<ReturnType<typeof homesIn>>>;

const rowOf = ({ sheet, cell }: Home): Row => sheet.rows.find(({ number }) => number === cell.row) as Row;

export const onlyInWorkbook = ({ file }: Sheet): string => `Only a spreadsheet program can change ${file}.`;

/** It refuses a sheet whose rows are not each a line of text. */
function patcherOf({ sheet, document }: Home, section: Section, source: RulesetSource): SheetPatcher {
  const patcher = new SheetPatcher(
    document ?? refuse(onlyInWorkbook(sheet)),
    sheet,
    section,
    gameOf(mergedTree(source, [])),
  );
  return patcher.isGrid
    ? refuse(`${nameOf(sheet)} is a price grid, which holds only a cost for each row and column.`)
    : patcher;
}

/** Where the row's text starts and ends, without its line break. */
function boundsOf(patcher: SheetPatcher, row: Row): [number, number] {
  const [[slots], { text }] = [patcher.slotsOf(row), patcher.document];
  const { to } = slots[slots.length - 1];
  return [text.lastIndexOf('\n', slots[0].from) + 1, to + text.slice(to).search(/\r?\n|$/)];
}

/** A new row starts as a copy of the one above it, without its notes. */
function rowAfter(patcher: SheetPatcher, row: Row, name: string): Splice {
  const [[from, to], { text }] = [boundsOf(patcher, row), patcher.document];
  const read = new Set([...patcher.columns.values()].map(({ column }) => column));
  for (const [column, cell] of row.cells.entries()) if (cell.text && !read.has(column)) patcher.write(row, column, '');
  patcher.write(row, patcher.listing.name.column, name);
  const cells = patcher.splices().map((each) => ({ ...each, from: each.from - from, to: each.to - from }));
  return { from: to, to, insert: (text.includes('\r\n') ? '\r\n' : '\n') + spliced(text.slice(from, to), cells) };
}

/** The text of each cell that an entry fills, by its path. */
function cellsOf(data: Data | undefined, path: Steps = []): [string, string][] {
  if (path.length === 1 && path[0] === 'weapon')
    return listOf(data).flatMap((each, at) => cellsOf(each, ['weapon', at]));
  if (data instanceof Map) return [...data].flatMap(([key, value]) => cellsOf(value, [...path, key]));
  const last = path.at(-1);
  const texts = listOf(data).map((item) => (typeof item === 'number' ? numeralOf(item) : String(item)));
  const text = texts.join(last === 'ranges' ? '/' : last === 'group_size' ? '-' : ', ');
  return text === '' ? [] : [[JSON.stringify(last === 'ranges' ? path.with(-1, 'range') : path), text]];
}

/** Makes whatever part of a section's patch belongs in sheets. With none, it gives the same files. */
export function withRows(files: Files, source: RulesetSource, roster: string, patch: Branch, wanted: Data): Files {
  // Templates are written like units.
  const section = roster as Section;
  const [homeOf, now] = [homesIn(files, source), childOf(mergedTree(source, []), section)];
  const order = keysOf(valueAt(wanted, [section]));
  const [rows, cells] = [new Map<Document, Splice[]>(), [] as Change[]];
  const splice = ({ document }: SheetPatcher, change: Splice): unknown =>
    rows.set(document, [...(rows.get(document) ?? []), change]);
  for (const [key, change] of patch) {
    const name = String(key);
    const [home, old] = [homeOf({ section, name }), childOf(now, name)];
    const above = old ? undefined : homeOf({ section, name: order[order.indexOf(name) - 1] ?? '' });
    if (home && change === null) {
      const patcher = patcherOf(home, section, source);
      const [from, to] = boundsOf(patcher, rowOf(home));
      splice(patcher, { from: from - (patcher.document.text[from - 2] === '\r' ? 2 : 1), to, insert: '' });
    } else if (home && old) {
      if (!home.document) refuse(onlyInWorkbook(home.sheet));
      const [before, after] = [dataOf(old), valueAt(wanted, [section, name])].map((data) => new Map(cellsOf(data)));
      for (const path of new Set([...before.keys(), ...after.keys()])) {
        const text = after.get(path) ?? '';
        if (text !== before.get(path)) cells.push({ section, name, path: JSON.parse(path), text });
      }
    } else if (above?.document) {
      const patcher = patcherOf(above, section, source);
      splice(patcher, rowAfter(patcher, rowOf(above), name));
    }
  }
  if (rows.size > 0) return withSplices(files, rows);
  return cells.length > 0 ? written(files, source, cells) : files;
}

/** The row keeps its place. Nothing changes unless it is a row of text in one of the game's own sheets. */
export function withRowNamed(files: Files, source: RulesetSource, section: Section, name: string, to: string): Files {
  const home = homesIn(files, source)({ section, name });
  if (!home?.document || nameKey(rowOf(home).cells[home.cell.column - 1].text) !== nameKey(name)) return files;
  const patcher = patcherOf(home, section, source);
  patcher.write(rowOf(home), home.cell.column - 1, to);
  return withSplices(files, new Map([[patcher.document, patcher.splices()]]));
}
