/** A price grid has types down its side and grades along its top. Each cell with a price is a unit, such as `pikes-veteran`. */
import { nameKey, suggestion } from '../../base/names.ts';
import { attempt, type Problem, problem, quote } from '../../base/problems.ts';
import { type Entry, mapAt, type Tree } from '../read/tree.ts';
import { habitsOf, listAt, readCell } from './cells.ts';
import { type Game, meaningOf } from './columns.ts';
import { isNameHeading, isNumeric, type Listing, listingOf, type Section } from './headings.ts';
import { EMPTY, isFilled, type Sheet, spanAt } from './sheet.ts';

const CORNER = /^(costs?|points|pts|prices?)$/i;

/** Its corner says `Cost` or is empty, and its headings are not stats. */
export function priceGridIn(sheet: Sheet, section: Section, game: Game, problems: Problem[]): Listing | undefined {
  const left = sheet.rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(isFilled)), Infinity);
  const index = sheet.rows.findIndex(({ cells }) =>
    cells.slice(left + 1).some((cell) => isFilled(cell) && !cell.merged),
  );
  if (index < 0 || sheet.rows.some(({ cells }) => cells.some(({ text, means }) => means ?? isNameHeading(text))))
    return undefined;
  const header = sheet.rows[index];
  const corner = header.cells[left].text;
  const means = ({ text }: { text: string }, column: number): unknown =>
    text && attempt([], () => meaningOf(text, false, section, game, spanAt(sheet, header, column)));
  if (corner !== '' && !CORNER.test(corner)) return undefined;
  // A list that has lost its names starts in the same way.
  const grades = header.cells.slice(0, 50).filter((cell, column) => column > left && isFilled(cell));
  const known = grades.filter(means).length;
  if (corner === '' ? known > 0 : known * 2 > grades.length) return undefined;
  if (sheet.rows.slice(index + 1).every(({ cells }) => isNumeric(cells[left] ?? EMPTY))) return undefined;
  return listingOf(sheet, problems, section, [index, left]);
}

/** With nothing in the corner, and no templates along the top, it could as well be a list of stats. */
export function doubtsOfGrid({ sheet, header, name, headings, rows }: Listing, game: Game): Problem[] {
  const grades = headings.filter(({ notes }) => !notes);
  if (name.text !== '' || !rows[0] || grades.every(({ text }) => game.templates.has(nameKey(text)))) return [];
  const example = quote(`${rows[0].cells[name.column].text}-${grades[0].text}`);
  const advice = 'If it is one, write `Cost` in this corner. If its columns are stats, write `Name`.';
  const message = `Is this a price grid, in which each number is the cost of an entry such as ${example}? ${advice}`;
  return [problem(message, spanAt(sheet, header, name.column))];
}

/** A unit is `like` the templates that have the names of its row and column, if the game has such. */
export function readPriceGrid(listing: Listing, section: Section, game: Game, problems: Problem[]): Entry[] {
  const { sheet, header, name, rows } = listing;
  const habits = habitsOf(sheet, game.measure);
  const grades = listing.headings.filter(({ notes }) => !notes);
  const sides = [
    rows.map((row) => spanAt(sheet, row, name.column)),
    grades.map(({ column }) => spanAt(sheet, header, column)),
  ];
  const isTemplate = (text: string): boolean => section === 'units' && game.templates.has(nameKey(text));
  for (const side of sides.filter((spans) => spans.some(({ source }) => isTemplate(source.text)))) {
    for (const span of side.filter(({ source }) => !isTemplate(source.text)).slice(0, 50)) {
      const advice = suggestion(span.source.text, game.templates.values());
      problems.push(problem(`${quote(span.source.text)} is not a template, as those beside it are. ${advice}`, span));
    }
  }
  return rows.flatMap((row) =>
    grades.flatMap(({ text, column }) => {
      const span = spanAt(sheet, row, column, text);
      const cost = attempt(problems, () => readCell(row.cells[column] ?? EMPTY, 'cost', span, habits, []));
      if (!cost) return [];
      const parts = [row.cells[name.column].text, text];
      const like: [string, Tree][] = parts.some(isTemplate) ? [['like', listAt(parts.filter(isTemplate), span)]] : [];
      return { name: parts.join('-'), span, value: mapAt([['cost', cost], ...like], span) };
    }),
  );
}
