/** A sheet's headings and rows, read with no ruleset: enough to start a game from it. */

import { attempt, InputError, type Problem } from '../../base/problems.ts';
import { DEFAULT_MEASURE } from '../built-in.ts';
import type { Stat } from '../model.ts';
import { plainOf } from '../read/tree.ts';
import { typeOfValue } from '../stat-values.ts';
import { habitsOf, readCell } from './cells.ts';
import { type Game, meaningOf } from './columns.ts';
import { measureOf } from './guess/columns.ts';
import { listingOf, type Section } from './headings.ts';
import { priceGridIn } from './price-grid.ts';
import { EMPTY, type Sheet, spanAt } from './sheet.ts';

export interface Outline {
  /** What heads the names. */
  named: string;
  /** Without the column of names, or any of notes. */
  columns: {
    /** What it is read as, and what was typed over it. They differ if it has been matched. */
    heading: string;
    typed: string;
    /** The rule file's key that it fills in any game, such as `cost` or `weapon.range`. Without one, it needs a stat. */
    key?: string;
    /** The type of stat that its cells suggest: a number, if any of them is one. */
    type: Stat['type'];
    /** What its cells say, as they were typed. */
    texts: string[];
  }[];
  /** `cells` has a value for each column, or nothing where the default is left. */
  rows: { name: string; cells: unknown[] }[];
}

const NO_GAME: Game = { stats: new Map(), weaponStats: new Map(), templates: new Map(), measure: DEFAULT_MEASURE };

/** `sheet` comes from `openSheet`. Every column of a price grid is a `cost`. */
export function outlineOf(sheet: Sheet, section: Section = 'units'): Outline {
  const problems: Problem[] = [];
  const grid = priceGridIn(sheet, section, NO_GAME, problems);
  const { header, name, headings, rows } = grid ?? listingOf(sheet, problems, section);
  const habits = habitsOf(sheet, measureOf(sheet));
  const columns = headings
    .filter(({ notes }) => !notes)
    .map(({ text, typed, column }) => {
      const meaning = grid
        ? ({ path: ['cost'], kind: 'cost' } as const)
        : attempt([], () => meaningOf(text, false, section, NO_GAME, spanAt(sheet, header, column)));
      const values = rows.map((row) => {
        const span = spanAt(sheet, row, column, typed);
        const tree = attempt(problems, () =>
          readCell(row.cells[column] ?? EMPTY, meaning?.kind ?? 'any', span, habits, []),
        );
        return tree && plainOf(tree);
      });
      const texts = rows.map(({ cells }) => cells[column]?.text ?? '');
      const types = values.flatMap((value) =>
        value === undefined ? [] : typeOfValue(Array.isArray(value) ? (value[0] ?? '') : value),
      );
      const type = types.every((each) => each === types[0])
        ? (types[0] ?? 'number')
        : types.includes('number')
          ? 'number'
          : 'word';
      return { heading: text, typed, key: meaning?.path.filter((step) => step !== '1').join('.'), type, values, texts };
    });
  if (problems.length > 0) throw new InputError(problems);
  return {
    named: name.text,
    columns: columns.map(({ values: _, ...column }) => column),
    rows: rows.map((row, index) => ({
      name: row.cells[name.column].text,
      cells: columns.map(({ values }) => values[index]),
    })),
  };
}
