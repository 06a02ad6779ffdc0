/** A table of typed cells, and the text that the terminal, Markdown and a page lay out. */
import { type Cell, type CellPart, textOfCell } from './cells.ts';

export interface Column {
  head: string;
  align: 'left' | 'right';
  /** What a reader sees of each cell. By default it is all, with any interval in brackets. */
  part?: CellPart;
  /** A reader sees more of each cell in a second column. A spreadsheet has no need of it. */
  aside?: Column;
  /** A terminal draws its numbers as bars too, to stand for a chart. */
  hasBars?: boolean;
}

export interface Table {
  columns: Column[];
  rows: Cell[][];
}

export const left = (head: string): Column => ({ head, align: 'left' });
export const right = (head: string, part?: CellPart): Column => ({ head, align: 'right', part });

export const withInterval = (head: string, aside = '95% interval'): Column => ({
  ...right(head, 'value'),
  aside: right(aside, 'range'),
});

/** An exact chance is also given as a fraction, and any other with its interval. */
export const chanceColumn = (isExact: boolean): Column =>
  isExact ? { ...right('Chance', 'value'), aside: right('Fraction', 'fraction') } : withInterval('Chance');

export const withBars = (column: Column): Column => ({ ...column, hasBars: true });

/** It leaves out the columns that are blank in every row. */
export function textOfTable({ columns, rows }: Table): { columns: Column[]; rows: string[][] } {
  const shown = columns
    .flatMap((column, place) =>
      [column, column.aside ?? []]
        .flat()
        .map((each) => ({ ...each, texts: rows.map((row) => textOfCell(row[place], each.part)) })),
    )
    .filter(({ texts }) => texts.some((text) => text !== ''));
  return { columns: shown, rows: rows.map((_, row) => shown.map(({ texts }) => texts[row])) };
}
