/** Turns a table pasted as text into the rows and cells that it stands for. */
import { nameKey } from '../dice/names.ts';
import { attempt, type Problem, quote, refuse, type Source, type Span } from '../dice/problems.ts';
import { childOf, type Entry, scalarAt, type Tree } from './tree.ts';

interface Cell {
  text: string;
  span: Span;
}

/** Cells are parted by `|` if the table has any, and otherwise by spaces. */
function rowsOf(source: Source): Cell[][] {
  const barred = source.text.includes('|');
  const rows: Cell[][] = [];
  for (const line of source.text.matchAll(/^.*\S.*$/gm)) {
    if (/^[\s|:-]+$/.test(line[0])) continue;
    const cells = [...line[0].matchAll(barred ? /[^|]+|(?<=\|)(?=\|)/g : /\S+/g)].map((cell) => {
      const start = line.index + cell.index + cell[0].length - cell[0].trimStart().length;
      return { text: cell[0].trim(), span: { source, start, end: start + cell[0].trim().length } };
    });
    if (/^\s+\|/.test(line[0])) cells.shift();
    if (/\|\s+$/.test(line[0])) cells.pop();
    rows.push(cells);
  }
  return rows;
}

function mapOf(headings: Cell[], values: Tree[], span: Span): Tree {
  const entries = new Map<string, Entry>();
  for (const [index, { text, span: at }] of headings.entries()) {
    if (entries.has(nameKey(text))) refuse(`The heading ${quote(text)} is given twice. Remove one.`, at);
    entries.set(nameKey(text), { name: text, span: at, value: values[index] });
  }
  return { kind: 'map', span, entries };
}

const cellTree = ({ text, span }: Cell): Tree =>
  ({
    ...scalarAt(text, span),
    source: { ...span.source, text, locate: (offset: number) => span.source.locate(span.start + offset) },
  }) as Tree;

/** Two lines of equal length are headings over values. Otherwise the first cell of each row is its heading. */
function lowerGrid(source: Source, span: Span): Tree {
  const [top, ...rows] = rowsOf(source);
  if (rows.length === 0) refuse('A table needs a line of headings, then at least one line of values.', span);
  if (rows.length === 1 && rows[0].length === top.length && top[0].text !== '') {
    return mapOf(top, rows[0].map(cellTree), span);
  }
  const width = rows[0].length - 1;
  const columns = top.length === width + 1 ? top.slice(1) : top;
  const values = rows.map(([heading, ...cells]) => {
    if (cells.length !== columns.length) {
      const counts = `has ${cells.length} values, but there are ${columns.length} columns`;
      refuse(`The row ${quote(heading.text)} ${counts}. Give each column a value.`, heading.span);
    }
    return mapOf(columns, cells.map(cellTree), heading.span);
  });
  return mapOf(
    rows.map(([heading]) => heading),
    values,
    span,
  );
}

export function lowerGrids(root: Tree, problems: Problem[]): Tree {
  const tables = childOf(root, 'tables');
  if (root.kind !== 'map' || tables?.kind !== 'map') return root;
  const entries = new Map(tables.entries);
  for (const [key, entry] of entries) {
    const { value } = entry;
    if (value.kind !== 'scalar') continue;
    entries.set(key, { ...entry, value: attempt(problems, () => lowerGrid(value.source, entry.span)) ?? value });
  }
  const lowered = { ...(root.entries.get('tables') as Entry), value: { ...tables, entries } };
  return { ...root, entries: new Map(root.entries).set('tables', lowered) };
}
