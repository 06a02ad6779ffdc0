/** Tables written in Markdown, or in the markup of a wiki: MediaWiki, DokuWiki, Confluence, Creole or Wikidot. */
import { MOST_VALUES } from '../read/tree.ts';
import { isNameHeading, isNumeric } from './headings.ts';
import { breaksNumbers, Spanned, TWO_NUMBERS, withoutEntities } from './html.ts';
import { type Cell, checkTabCount, EMPTY, MOST_COLUMNS, RAISED, Rows, STRUCK, type Tab } from './sheet.ts';

const isRule = (line: string): boolean =>
  /^[\s|:+=-]+$/.test(line) && /[|+]/.test(line) && /-{2}|:-|-:|={2}|^\|?(?:\s*-\s*\|)+(?:\s*-)?$/.test(line);
const startsRow = (line: string): boolean => /^[|^]/.test(line) && /[|^]/.test(line.slice(1));
const linesOf = (text: string): string[] => text.split('\n', MOST_VALUES + 1).map((line) => line.trim());

export const isMediaWiki = (text: string): boolean => /^[ \t]*\{\|/m.test(text);

/** Otherwise its bars, if any, are a CSV file's separator. */
export function isBarred(text: string): boolean {
  const lines = linesOf(text).filter((line) => /[^\s|]/.test(line));
  return lines.some((line) => isRule(line) && line.includes('|')) || lines.filter(startsRow).length >= 2;
}

/** A link is read as its words. It goes first, since a wiki's link may hold a bar. */
const withoutLinks = (line: string): string =>
  line.replace(/\[\[(?:[^[\]|]*\|)?([^[\]|]*)\]\]/g, '$1').replace(/(?<![\w\]])\[([^[\]]*)\]\([^()[\]]*\)/g, '$1');

function cellOf(written: string): Cell {
  const lines = written.split(/<br ?\/?>/i);
  const text = lines.join('\n').trim();
  const [, , inner = text] = /^(\*{1,3}|`|'{2,3})([^*`'].*)\1$/s.exec(text) ?? [];
  const cell = withoutEntities(inner.replace(/\\([\\|*_#+.[\]<>-])/g, '$1'));
  if (/~~.+~~|<(?:del|s|strike)>/i.test(written)) return { ...cell, fault: STRUCK };
  if (/<su[pb]>\d/i.test(written)) return { ...cell, fault: RAISED };
  return lines.some((line, at) => at > 0 && breaksNumbers(lines[at - 1], line))
    ? { ...cell, fault: TWO_NUMBERS }
    : cell;
}

function titleIn(line: string): string | undefined {
  const [, title] = /^(?:#{1,6} |={1,6}|h\d\. |\+{1,6} )(.*)/.exec(line) ?? [];
  return title?.replace(/[=#]/g, '').trim();
}

const partsOf = (line: string, doubled = false): string[] =>
  withoutLinks(line).split(doubled ? '||' : line[0] === '^' ? /[|^]/ : /(?<!\\)\|/, MOST_COLUMNS + 3);

/** `bare` is the width of a table that has no outer bars. There, a bar that starts a row follows an empty cell. */
function cellsIn(line: string, doubled: boolean, bare = 0): Cell[] {
  const parts = partsOf(line, doubled);
  const unsure = parts[0] === '' && parts.length === bare + 1 && parts[bare] === '';
  if (parts[0] === '' && parts.length > bare) parts.shift();
  const cells = parts.map((part) => cellOf(part.replace(/^(?:~|_\.) |^=(?= ?\p{L})/u, '')));
  const fault =
    'This row could start with an empty cell, or end with one. Put a bar at both ends of every row, or of none.';
  return unsure ? cells.map((cell) => (cell.text === '' ? cell : { ...cell, fault })) : cells;
}

/** Its first line has no outer bar, or else an empty corner above a row of the same width that has none. */
function isBare(line: string, below: string): boolean {
  if (!/^[|^]/.test(line)) return true;
  return !/[|^]$/.test(line) && /^[^|^]/.test(below) && partsOf(line).length === partsOf(below).length;
}

/** A row with no headings of its own belongs to the table above, whatever subheading or prose comes between. */
function carriesOn(line: string): boolean {
  const cells = cellsIn(line, false);
  return cells.some(isNumeric) || (startsRow(line) && !cells.some(({ text }) => isNameHeading(text)));
}

/** A table is named by the heading before it. */
export function readBarred(file: string, text: string, firstLine = 1): Tab[] {
  const lines = linesOf(text);
  const tables: { name?: string; rows: Rows; marked: boolean; headed: boolean; bare: number }[] = [];
  let [title, open, doubled]: [string | undefined, boolean, boolean] = [undefined, false, false];
  const budget = new Rows(file);
  for (const [index, line] of lines.entries()) {
    budget.spend(1);
    if (line === '' || isRule(line) || line.startsWith('```')) continue;
    const heading = line.includes('|') ? undefined : titleIn(line);
    const follows = open && lines[index - 1] !== '';
    // A line straight after a row is one too, and must not be lost for want of a bar.
    if (heading !== undefined || !(line.includes('|') || startsRow(line) || follows)) {
      [title, open] = [heading ?? title, false];
      continue;
    }
    const heads = isRule(lines[index + 1] ?? '') || /^(\^|\|\|[^|]+\|\|)/.test(line);
    const last = tables.at(-1);
    if (!open && !heads && last?.headed && (startsRow(line) || partsOf(line).length === last.bare) && carriesOn(line))
      [title, open] = [undefined, true];
    if (!open || (heads && !follows && !(doubled && !line.startsWith('||~')))) {
      const below = lines[index + (isRule(lines[index + 1] ?? '') ? 2 : 1)] ?? '';
      const bare = isBare(line, below) ? partsOf(line).length : 0;
      tables.push({ name: title, rows: new Rows(file), marked: false, headed: heads, bare });
      checkTabCount(file, tables);
      [title, open] = [undefined, true];
      doubled = bare === 0 && line.startsWith('||') && !line.replaceAll('||', '').includes('|');
    }
    const table = tables[tables.length - 1];
    const above = table.rows.rows.at(-1)?.cells ?? [];
    if (table.bare > 0 && !/^[|^]/.test(line)) table.bare = Math.max(table.bare, partsOf(line).length);
    const twice = doubled && line.startsWith('||') && !line.replaceAll('||', '').includes('|');
    const cells = cellsIn(line, twice, table.bare);
    budget.spend(cells.length - 1);
    table.marked ||= heads || startsRow(line);
    table.rows.add(
      firstLine + index,
      cells.map((cell, column) => (cell.text === ':::' ? { ...(above[column] ?? EMPTY), merged: 'above' } : cell)),
    );
  }
  // A sentence may have a bar in it.
  return tables
    .filter(({ rows, marked }) => marked || rows.rows.length > 1)
    .map(({ name, rows }) => ({ name, read: () => ({ file, typed: true, rows: rows.rows }) }));
}

/** `|+` and `|-` also start cells, such as `|+1` and `|-D3`. A caption comes before any cell. */
const isCaption = (line: string): boolean => /^\|\+(?! ?[\d.,]+$|.*\|\|)/.test(line);
const endsRow = (line: string): boolean => /^\|-+\s*(?:$|[a-z][\w-]*\s*=|<!--|\{\{)/i.test(line);

export function readMediaWiki(file: string, text: string, firstLine = 1): Tab[] {
  const tabs: Tab[] = [];
  let table: Spanned | undefined;
  let title: string | undefined;
  let last: Cell | undefined;
  const budget = new Rows(file);
  for (const [index, line] of linesOf(text).entries()) {
    budget.spend(1);
    if (line.startsWith('{|') || line.startsWith('|}')) {
      if (table) tabs.push(table.end(title));
      if (table) title = undefined;
      checkTabCount(file, tabs);
      [table, last] = [line[0] === '{' ? new Spanned({ file, typed: true }, budget) : undefined, undefined];
    } else if (!table) title = titleIn(line) ?? title;
    else if (!last && isCaption(line)) title = cellOf(line.slice(2)).text;
    else if (endsRow(line)) table.endRow();
    else if (/^[|!]/.test(line)) {
      for (const part of withoutLinks(line.slice(1)).split(line[0] === '!' ? /!!|\|\|/ : '||', MOST_COLUMNS + 1)) {
        const bar = /^[^|=]*=[^|]*\|/.exec(part)?.[0] ?? '';
        last = cellOf(part.slice(bar.length));
        table.add(last, bar, firstLine + index);
      }
    } else if (last && line !== '') {
      if (breaksNumbers(last.text, line)) last.fault = TWO_NUMBERS;
      last.text = `${last.text} ${cellOf(withoutLinks(line)).text}`.trim();
    }
  }
  return table ? [...tabs, table.end(title)] : tabs;
}
