/** A table on a page. One that is too wide for a phone is marked, and there each row becomes a card of labelled figures. */
import { type Column, type Table, textOfTable } from '../tables/table.ts';
import { escaped } from '../text/escape.ts';
import { columnsOf } from '../text/wrap.ts';
import { element, prose } from './markup.ts';

/** In letters: a phone's width, the gap between columns, and the least in which a name or a phrase still reads. */
const PHONE = { width: 52, gap: 1.5, phrase: 20 };
/** A long text may take so many lines. */
const MOST_LINES = 3;
const INTERVAL = / \([^()]*\d[^()]*\)$/;

const widest = (texts: string[]): number => texts.reduce((most, text) => Math.max(most, columnsOf(text)), 0);

/** A number may part from its interval, and a head may break at any space. */
function roomFor({ head, align }: Column, cells: string[]): number {
  const longest = widest(cells);
  const body =
    align === 'right'
      ? widest(cells.flatMap((cell) => [cell.replace(INTERVAL, ''), cell.match(INTERVAL)?.[0].trim() ?? '']))
      : Math.min(longest, Math.max(PHONE.phrase, longest / MOST_LINES));
  return PHONE.gap + Math.max(body, widest(head.split(' ')));
}

/** A cell may wrap, but not inside an interval. */
const figureHtml = (cell: string): string =>
  prose(cell).replace(INTERVAL, (interval) => ` <span class="whole">${interval.trim()}</span>`);

export function tableHtml(table: Table): string {
  const { columns, rows } = textOfTable(table);
  const cellsOf = (place: number): string[] => rows.map((row) => row[place]);
  const isCards = columns.reduce((sum, column, place) => sum + roomFor(column, cellsOf(place)), 0) > PHONE.width;
  // A card is headed by its first name, and by the number before that if there is one.
  const name = Math.max(
    0,
    columns.slice(0, 2).findIndex(({ align }) => align === 'left'),
  );
  const cellHtml = (cell: string, place: number): string => {
    const { head, align } = columns[place];
    const isLong = align === 'left' && columnsOf(cell) > PHONE.phrase;
    const part = place < name ? 'rank' : place === name ? 'name' : isLong && 'long';
    const classes = [align === 'right' && 'right', isCards && part].filter(Boolean).join(' ');
    const label = isCards && place > name ? ` data-head="${escaped(head)}"` : '';
    return `<td${classes && ` class="${classes}"`}${label}>${align === 'right' ? figureHtml(cell) : prose(cell)}</td>`;
  };
  const heads = columns.map(({ head, align }) => `<th${align === 'right' ? ' class="right"' : ''}>${prose(head)}</th>`);
  const body = rows.map((row) => `<tr>${row.map(cellHtml).join('')}</tr>`);
  const parts = [element('thead', `<tr>${heads.join('')}</tr>`), element('tbody', body)];
  return element('div', element('table', parts, isCards ? 'cards' : ''), 'scroll');
}
