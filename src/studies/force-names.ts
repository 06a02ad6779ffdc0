/** Forces that go by a name: written as `NAME: FORCE`, listed in a sheet, or entered in one of the rule file's events. */
import { nameKey } from '../base/names.ts';
import { partOf, piecesOf, quote, refuse, type Source } from '../base/problems.ts';
import type { Ruleset } from '../ruleset/model.ts';
import { checkSound } from '../ruleset/sheets/cells.ts';
import { headingKey, isNotes, isRemark } from '../ruleset/sheets/headings.ts';
import { namesSheetFile } from '../ruleset/sheets/open.ts';
import { EMPTY, isFilled, nameOf, type Row, type Sheet, spanAt } from '../ruleset/sheets/sheet.ts';
import type { NamedForce, Opener } from './opener.ts';

const NAME_HEADING = /^((force|army|list)?name)$/;
const FORCE_HEADING = /^(force|army|list|armylist|units|contents|troops|roster)s?$/;

/** Nothing, unless it is written as `NAME: FORCE`. */
export function splitNamed(source: Source): NamedForce | undefined {
  const [first, second] = piecesOf(source, ':');
  if (!second || first.text === '') return undefined;
  const colon = source.text.indexOf(':', source.text.indexOf(first.text) + first.text.length);
  return { name: first.text.replace(/^"(.*)"$/, '$1'), force: partOf(source, colon + 1) };
}

/** A cell with a line for each group is one force. */
export function forceAt(sheet: Sheet, row: Row, column: number, heading: string): Source {
  const [cell, span] = [row.cells[column] ?? EMPTY, spanAt(sheet, row, column, heading)];
  checkSound(cell, span);
  const lines = cell.lines?.map((line) => line.replace(/^[-*•] |[,;]$/g, ''));
  return lines ? { ...span.source, text: lines.join(', ').replace(/^([^,:]*:),/, '$1') } : span.source;
}

/** A sheet with a name and a force in each row. */
export function forcesInSheet(sheet: Sheet, warnings: string[]): NamedForce[] {
  const columnOf = ({ cells }: Row, heading: RegExp, except = -1): number =>
    cells.findIndex(({ text }, column) => column !== except && heading.test(headingKey(text)));
  const top = sheet.rows.findIndex((row) => columnOf(row, NAME_HEADING) >= 0 && columnOf(row, FORCE_HEADING) >= 0);
  if (top < 0) refuse(`${nameOf(sheet)} needs the headings \`Name\` and \`Force\`, with a force in each row below.`);
  const header = sheet.rows[top];
  const [name, force] = [columnOf(header, NAME_HEADING), columnOf(header, FORCE_HEADING)];
  const others = header.cells.filter(
    (cell, column) => column !== name && column !== force && isFilled(cell) && !isNotes(cell.text),
  );
  if (others.length > 0)
    warnings.push(
      `In ${nameOf(sheet)}, only the names and the forces are read, and not ${others.map(({ text }) => quote(text)).join(', ')}.`,
    );
  return sheet.rows
    .slice(top + 1)
    .filter((row) => !isRemark(row))
    .map((row) => {
      const [named, written] = [name, force].map((column) => forceAt(sheet, row, column, header.cells[column].text));
      const empty = [named, written].find(({ text }) => text === '');
      if (empty) refuse('This cell is empty. Give each row a name and a force, or start it with `# `.', empty);
      return { name: named.text, force: written };
    });
}

/** By name key. Each of `given` is `NAME: FORCE` or a sheet of them, and overrules an experiment's or an entrant's. */
export function readForceNames(
  ruleset: Ruleset,
  given: Source[],
  opener: Opener,
  warnings: string[],
  more: NamedForce[] = [],
): Map<string, NamedForce> {
  const entrants = [...ruleset.tournaments.values()].flatMap((event) =>
    event.entrants.flatMap(({ name, lists }) => (lists.length === 1 ? { name, force: lists[0] } : [])),
  );
  const own = new Map<string, NamedForce>();
  const listed = given.flatMap((source) =>
    namesSheetFile(source.text.trim())
      ? forcesInSheet(opener.sheet(source, { usual: 'forces' }), warnings)
      : (splitNamed(source) ??
        refuse('Write `NAME: FORCE`, or give a sheet with the columns `Name` and `Force`.', source)),
  );
  for (const named of [...more, ...listed]) {
    const earlier = own.get(nameKey(named.name));
    if (earlier && earlier.force.text !== named.force.text)
      refuse(`Two forces are named ${quote(named.name)}. Rename one.`, named.force);
    own.set(nameKey(named.name), named);
  }
  return new Map([...entrants.map((each) => [nameKey(each.name), each] as const), ...opener.forces, ...own]);
}
