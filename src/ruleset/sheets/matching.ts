/** A rule file's `matching`: what the headings of a designer's own sheets stand for, so that the sheets can stay as they are. */
import { nameKey } from '../../base/names.ts';
import { attempt, type Span } from '../../base/problems.ts';
import { childOf, entriesOf, itemsOf, type Tree } from '../read/tree.ts';
import { writeYaml } from '../read/write-yaml.ts';
import {
  findHeader,
  headingKey,
  isNameHeading,
  isNumeric,
  NAME,
  ownCells,
  type Section,
  SKIP,
  unmarked,
} from './headings.ts';
import { isFilled, type Row, type Sheet } from './sheet.ts';

export interface Matching {
  /** From a heading, as `columnKeys` gives it, to the heading that it is read as. */
  columns: Map<string, string>;
  skipRows: string[];
  weaponRules?: Sheet['weaponRules'];
}

export const SECTIONS = ['units', 'gear'] as const;
export const NO_HEADING = '(no heading)';
/** Titles and remarks may come before the headings, but not so many as this. */
export const ROWS_SEARCHED = 50;

const textOf = (tree?: Tree): string | undefined =>
  tree?.kind === 'scalar' && tree.value !== null ? String(tree.value).trim() : undefined;

export const matchesIn = (root: Tree, section: Section): { key: string; target: string; span: Span }[] =>
  entriesOf(childOf(childOf(childOf(root, 'matching'), section), 'columns')).flatMap(({ name, value }) => {
    const target = textOf(value);
    return target ? { key: name, target, span: value.span } : [];
  });

/** Anything of the wrong shape is passed over here, since the schema refuses it. */
export function matchingIn(root: Tree, section: Section): Matching {
  const own = childOf(childOf(root, 'matching'), section);
  const [ranged, melee] = ['ranged_rule', 'melee_rule'].map((key) => textOf(childOf(own, key)));
  return {
    columns: new Map(matchesIn(root, section).map(({ key, target }) => [key, target])),
    skipRows: itemsOf(childOf(own, 'skip_rows')).flatMap((item) => textOf(item) ?? []),
    weaponRules: ranged || melee ? { ranged, melee } : undefined,
  };
}

/** What `matching` calls each column: its heading, with `(2)` for the second of that heading. An empty column has none. */
export function columnKeys({ rows }: Sheet, index: number): (string | undefined)[] {
  const below = rows.slice(index + 1);
  const width = below.reduce((most, { cells }) => Math.max(most, cells.length), rows[index].cells.length);
  const counts = new Map<string, number>();
  return Array.from({ length: width }, (_, column) => {
    const text = rows[index].cells[column]?.text;
    if (!text && !below.some(({ cells }) => cells[column] && isFilled(cells[column]))) return undefined;
    const heading = text || NO_HEADING;
    const count = (counts.get(nameKey(heading)) ?? 0) + 1;
    counts.set(nameKey(heading), count);
    return count > 1 ? `${heading} (${count})` : heading;
  });
}

/** Gives what a column is matched to. Like any heading, a key may differ in its case, spacing and closing mark. */
export function lookUpIn({ columns }: Matching): (key?: string) => string | undefined {
  const [exact, loose] = [nameKey, headingKey].map(
    (keyOf) => new Map([...columns].map(([key, target]) => [keyOf(key), target])),
  );
  return (key) => (key === undefined ? undefined : (exact.get(nameKey(key)) ?? loose.get(headingKey(key))));
}

/** With what each column is read as, by its place, in the row of headings at `index`. */
export function withMeanings(sheet: Sheet, index: number, targets: (string | undefined)[]): Sheet {
  const header = sheet.rows[index];
  const cells = Array.from({ length: Math.max(header.cells.length, targets.findLastIndex(Boolean) + 1) }, (_, at) => {
    const target = targets[at] && [NAME, SKIP].find((word) => word === nameKey(targets[at] ?? ''));
    return { ...(header.cells[at] ?? { text: '' }), ...(targets[at] && { means: target ?? targets[at] }) };
  });
  return { ...sheet, matched: true, rows: sheet.rows.with(index, { ...header, cells }) };
}

/** The row that has the most of these headings, and one for the names. */
function withMatchedHeadings(sheet: Sheet, matching: Matching): Sheet {
  const targetOf = lookUpIn(matching);
  const isName = (target?: string): boolean => nameKey(target ?? '') === NAME;
  let best = { count: 0, width: 0, index: -1 };
  for (const [index, row] of sheet.rows.slice(0, ROWS_SEARCHED).entries()) {
    const texts = row.cells.flatMap(({ text, merged }) => (text && merged !== 'left' ? text : []));
    const named = texts.some((text) => (targetOf(text) ? isName(targetOf(text)) : isNameHeading(unmarked(text))));
    const count = texts.filter((text) => targetOf(text) ?? isNameHeading(text)).length;
    const unheaded = isName(targetOf(NO_HEADING)) && row.cells.some(({ text }) => text === '');
    // A row of values may have a word that is a heading too. It has numbers, or is no wider than the headings above it.
    if (!(named || unheaded) || row.cells.some((cell) => isNumeric(cell) && !targetOf(cell.text))) continue;
    const lower = best.index === index - 1 && row.cells.some(({ merged }) => merged === 'above');
    if ((count > best.count && texts.length > best.width) || lower) best = { count, width: texts.length, index };
  }
  if (best.index < 0) return sheet;
  const keys = columnKeys(sheet, best.index);
  const headed = keys.some((key) => key && isNameHeading(key) && !targetOf(key));
  const targets = keys.map((key) =>
    key === NO_HEADING && headed && isName(targetOf(key)) ? undefined : targetOf(key),
  );
  return targets.some(Boolean) ? withMeanings(sheet, best.index, targets) : sheet;
}

/** What `skip_rows` calls a row: its name or, if it has none, its first cell. */
export const labelOf = ({ cells }: Row, nameColumn: number): string =>
  cells[nameColumn]?.text || (cells.find(({ text }) => text)?.text ?? '');

/** A subheading may have the name of a unit below it, and then only the subheading is left out. */
export function withoutRows(sheet: Sheet, section: Section, names: string[]): Sheet {
  const [index, column] = (names.length > 0 && attempt([], () => findHeader(sheet, section))) || [];
  if (index === undefined || column === undefined) return sheet;
  const keyOf = (row: Row): string => nameKey(labelOf(row, column));
  const isBare = (row: Row): boolean => ownCells(row).length === 1;
  const [skipped, bare] = [new Set(names.map(nameKey)), new Set(sheet.rows.filter(isBare).map(keyOf))];
  const isSkipped = (row: Row): boolean => skipped.has(keyOf(row)) && (isBare(row) || !bare.has(keyOf(row)));
  return { ...sheet, rows: sheet.rows.filter((row, at) => at === index || !isSkipped(row)) };
}

/** The sheet as the game reads it. One that has been matched already stays as it is. */
export function matched(sheet: Sheet, section: Section, matching?: Matching): Sheet {
  if (!matching || sheet.matched) return sheet;
  const headed = matching.columns.size > 0 ? withMatchedHeadings(sheet, matching) : sheet;
  return { ...withoutRows(headed, section, matching.skipRows), weaponRules: matching.weaponRules };
}

export type Changes = Map<string | number, string | string[] | null | Changes>;

/** As a rule file has it under `matching` and the section. */
export function writtenMatching({ columns, skipRows, weaponRules }: Matching): Changes {
  const parts: [string, string | string[] | Changes | undefined][] = [
    ['columns', columns.size > 0 ? new Map(columns) : undefined],
    ['skip_rows', skipRows.length > 0 ? skipRows : undefined],
    ['ranged_rule', weaponRules?.ranged],
    ['melee_rule', weaponRules?.melee],
  ];
  return new Map(parts.flatMap(([key, value]) => (value ? [[key, value] as const] : [])));
}

/** The lines to end a rule file with, if it has no `matching` yet. They are none, if there is nothing to say. */
export function matchingText(matchings: Partial<Record<Section, Matching>>): string {
  const written = Object.entries(matchings)
    .map(([section, matching]) => [section, matching ? writtenMatching(matching) : new Map()] as const)
    .filter(([, parts]) => parts.size > 0);
  const comment = '# What the headings of your sheets stand for. A column that is `skip` is not read.';
  return written.length === 0 ? '' : `\n${comment}\n${writeYaml({ matching: new Map(written) })}`;
}

const STAT_IN_TARGET = /^((?:minus )?(?:(add|set) )?(weapon(?: [1-9])? )?)(.+)$/i;

/** The changes to `matching` that follow when a stat is renamed or, with no `to`, removed. There may be none. */
export function matchingAfter(root: Tree, stat: { from: string; to?: string; ofWeapon?: boolean }): Changes {
  const ofFigures = childOf(childOf(root, 'stats'), stat.from) !== undefined;
  const changes: Changes = new Map();
  for (const section of SECTIONS) {
    const columns = matchesIn(root, section).flatMap(({ key, target }): [string, string][] => {
      const whole = nameKey(target) === nameKey(stat.from);
      const [, prefix = '', , weapon, name = target] = (!whole && STAT_IN_TARGET.exec(target)) || [];
      const isIt = nameKey(name) === nameKey(stat.from) && (Boolean(weapon) || !ofFigures) === Boolean(stat.ofWeapon);
      return isIt ? [[key, stat.to === undefined ? SKIP : prefix + stat.to]] : [];
    });
    if (columns.length > 0) changes.set(section, new Map([['columns', new Map(columns)]]));
  }
  return changes;
}
