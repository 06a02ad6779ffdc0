/** Changes one cell of a sheet that is kept as text, or pasted into a rule file, and leaves the rest as it was typed. */

import { nameKey } from '../../base/names.ts';
import { attempt, type Document, quote, refuse } from '../../base/problems.ts';
import { tidy } from '../../dice/operators.ts';
import { numeralOf } from '../../ruleset/read/numerals.ts';
import { shareIn } from '../../ruleset/read/shared-cost.ts';
import { habitsOf, mayHaveGainedYear } from '../../ruleset/sheets/cells.ts';
import { type Game, type Meaning, meaningOf } from '../../ruleset/sheets/columns.ts';
import { type Listing, listingOf, type Section } from '../../ruleset/sheets/headings.ts';
import { matched } from '../../ruleset/sheets/matching.ts';
import { priceGridIn } from '../../ruleset/sheets/price-grid.ts';
import { nameOf, type Row, type Sheet, spanAt, tidied } from '../../ruleset/sheets/sheet.ts';
import { isOfWeapon, type Path } from './fields.ts';
import type { Splice } from './splices.ts';

/** Where a cell's text lies, without the spaces round it. */
interface Slot {
  from: number;
  to: number;
  text: string;
}

const MARKS = ['\t', ';', '|', ',', '  ', ' '];

/** The cells of the row that starts here, and where the next row starts. */
function slotsAt(text: string, start: number, mark: string): [Slot[], number] {
  const pattern = mark.startsWith(' ')
    ? new RegExp(`( *)(${mark === ' ' ? '\\S*' : '\\S*(?: \\S+)*'})()[^\\S\\n]*(\\n|$)?`, 'y')
    : new RegExp(`( *)("(?:[^"]|"")*"|(?:[^${mark}\\n]*[^${mark}\\n \\r])?)([ \\r]*)(?:[${mark}]|(\\n|$))`, 'y');
  const slots: Slot[] = [];
  pattern.lastIndex = start;
  for (let match = pattern.exec(text); match?.[0] !== undefined; match = pattern.exec(text)) {
    const [whole, before, cell, , ending] = match;
    const from = match.index + (cell === '' ? Math.min(1, before.length) : before.length);
    const inside = /^".*"$/s.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell;
    slots.push({ from, to: from + cell.length, text: tidied(inside) });
    if (ending !== undefined || whole === '') break;
  }
  return [slots, pattern.lastIndex];
}

type Column = Meaning & { column: number; negated?: boolean; isWhole?: boolean };

export class SheetPatcher {
  private readonly sheet: Sheet;
  readonly listing: Listing;
  readonly isGrid: boolean;
  private readonly comma: boolean;
  readonly columns = new Map<string, Column>();
  private readonly starts = new Map<string, number[]>();
  private readonly written = new Map<Row, Map<number, string>>();

  constructor(
    readonly document: Document,
    given: Sheet,
    private readonly section: Section,
    game: Game,
  ) {
    const sheet = matched(given, section, game.matching?.[section]);
    this.sheet = sheet;
    const grid = priceGridIn(sheet, section, game, []);
    this.isGrid = grid !== undefined;
    this.listing = grid ?? listingOf(sheet, [], section);
    this.comma = habitsOf(sheet).comma;
    for (const { text, notes, column, negated, isWhole } of grid ? [] : this.listing.headings) {
      const meaning = attempt([], () => meaningOf(text, notes, section, game, spanAt(sheet, this.listing.header, 0)));
      if (meaning) this.columns.set(meaning.path.map(nameKey).join('\n'), { ...meaning, column, negated, isWhole });
    }
  }

  /** Typed rows are numbered by line. In a saved sheet, a cell in quotes may take several lines. */
  private startOf({ number }: Row, mark: string): number {
    const { text } = this.document;
    const starts = this.starts.get(mark) ?? [(!this.sheet.typed && /^\ufeff?"?sep=.*\n/i.exec(text)?.[0].length) || 0];
    this.starts.set(mark, starts);
    while (starts.length < number) {
      const last = starts[starts.length - 1];
      starts.push(this.sheet.typed ? text.indexOf('\n', last) + 1 : slotsAt(text, last, mark)[1]);
    }
    return starts[number - 1];
  }

  /** The mark that parts a row is the one which gives the cells that were read from it. */
  slotsOf(row: Row): [Slot[], string] {
    for (const mark of this.sheet.typed ? MARKS : MARKS.slice(0, 4)) {
      const [all] = slotsAt(this.document.text, this.startOf(row, mark), mark);
      for (const slots of mark === '|' && all[0]?.text === '' ? [all.slice(1, -1), all] : [all]) {
        // A column with no heading may have been matched, past the end of the headings.
        const same = row.cells.every(({ text, means }, column) => (slots[column]?.text ?? (means && '')) === text);
        if (same && (slots.length > 1 || mark === ',')) return [slots, mark];
      }
    }
    refuse(`The layout of ${nameOf(this.sheet)} can't be kept if it is changed here. Change it in that file.`);
  }

  write(row: Row, column: number, typed: string): void {
    const text = this.sheet.separated && mayHaveGainedYear(typed) ? typed.replaceAll('/', ' / ') : typed;
    this.written.set(row, (this.written.get(row) ?? new Map()).set(column, text));
  }

  splices(): Splice[] {
    return [...this.written].flatMap(([row, cells]) => {
      const [slots, mark] = this.slotsOf(row);
      const textAt = (column: number): string => {
        const text = cells.get(column) ?? '';
        if (text.includes(mark) || text.includes('"')) return `"${text.replaceAll('"', '""')}"`;
        // A name with nothing beside it would pass for a subheading.
        return text || (mark.startsWith(' ') || (row.cells.length <= 2 && cells.has(column)) ? '-' : '');
      };
      const within = [...cells.keys()].flatMap((column) =>
        slots[column] ? { ...slots[column], insert: textAt(column) } : [],
      );
      const beyond = Array.from(
        { length: Math.max(...cells.keys()) + 1 - slots.length },
        (_, index) => mark + textAt(slots.length + index),
      );
      const { to } = slots[slots.length - 1];
      return [...within, { from: to, to, insert: beyond.join('') }];
    });
  }

  private columnFor(path: Path): Column {
    const steps = path.map((step) => (typeof step === 'number' ? String(step + 1) : step));
    const key = steps.map(nameKey).join('\n');
    const known = this.columns.get(key);
    if (known) return known;
    const banded = isOfWeapon(path) && [...this.columns.values()].some(({ kind }) => kind === 'band');
    if (banded && path[2] === 'range')
      refuse(`Each band has its own column in ${nameOf(this.sheet)}. Change it there.`);
    const heading = (path[1] === 0 ? steps.toSpliced(1, 1) : steps).join(' ').replace('group_cost', 'group cost');
    if (this.sheet.typed) refuse(`The table in ${nameOf(this.sheet)} has no column ${quote(heading)}. Add one there.`);
    const { header } = this.listing;
    const added = {
      path: steps,
      kind: 'any' as const,
      column: header.cells.length + (this.written.get(header)?.size ?? 0),
    };
    this.write(header, added.column, heading);
    this.columns.set(key, added);
    return added;
  }

  /** Those that a row's whole cost is for. */
  private figuresOf(row: Row): number {
    const column = this.columns.get(nameKey('group_size'))?.column ?? -1;
    return Number.parseInt(this.written.get(row)?.get(column) ?? row.cells[column]?.text, 10) || 1;
  }

  /** `entry` is the cell that names the unit or gear or, in a price grid, that prices it. */
  set(entry: { row: number; column: number }, path: Path, text: string): void {
    const row = this.sheet.rows.find(({ number }) => number === entry.row) as Row;
    if (this.isGrid && (path[0] !== 'cost' || text === '')) {
      const where = this.section === 'units' ? ' Its stats are those of the templates for its row and column.' : '';
      refuse(`This comes from a price grid, which holds a cost for each and nothing else.${where}`);
    }
    const { column, kind, negated, isWhole }: Column = this.isGrid
      ? { column: entry.column - 1, kind: 'cost', path: [] }
      : this.columnFor(path);
    const factor = isWhole ? this.figuresOf(row) : negated ? -1 : 1;
    const number = (isWhole && shareIn(text)) || Number(text);
    const turned = (isWhole || negated) && number ? numeralOf(tidy(factor * number)) : text;
    const signed = kind === 'change' && /^[^-+]/.test(turned) ? `+${turned}` : turned;
    // Three digits after a comma could be thousands.
    const decimal = signed.replace(
      /^([-+]?\d+)\.(\d+)$/,
      (_, whole, part) => `${whole},${part}${part.length === 3 ? 0 : ''}`,
    );
    this.write(row, column, this.comma ? decimal : signed);
  }
}
