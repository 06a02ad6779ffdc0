/** Puts what sheets say into a rule file's tree, as if it had been typed there. */

import { nameKey } from '../../base/names.ts';
import {
  attempt,
  type Document,
  InputError,
  type Problem,
  problem,
  quote,
  refuse,
  refuseAll,
} from '../../base/problems.ts';
import { lowerSheet } from '../read/grid.ts';
import { childOf, type Entry, itemsOf, ROSTERS, type Tree, withChild } from '../read/tree.ts';
import { type Game, gameOf, meaningOf } from './columns.ts';
import { MINUS, NAME, type Section, SKIP } from './headings.ts';
import { matchesIn, SECTIONS } from './matching.ts';
import { namesSheetFile, openPasted } from './open.ts';
import { type Findings, numberOfWeapon, readRoster } from './roster.ts';
import { MOST_COLUMNS, type Sheet } from './sheet.ts';
import { isWholeCost } from './whole-cost.ts';

/** A sheet among the files of a ruleset. Its cells are kept as JSON text, which is quick to pass to a thread. */
export interface SheetDocument extends Document {
  /** `use` is the section that it adds to, or the mention of it that it answers. */
  sheet: { tab?: string; use?: string };
}

type Scalar = Extract<Tree, { kind: 'scalar' }>;

/** A rule file's mention of a sheet, with the name that the sheet would usually have in a workbook. */
interface Mention {
  at: Scalar;
  usual: string;
}

const MOST_UNMATCHED = 50;

export const isSheet = (document: Document): document is SheetDocument => 'sheet' in document;

export const documentOf = (sheet: Sheet): SheetDocument => ({
  name: sheet.file,
  text: JSON.stringify(sheet),
  sheet: { tab: sheet.tab },
});

export const usedAs = (document: SheetDocument, use: string): SheetDocument => ({
  ...document,
  sheet: { ...document.sheet, use },
});

/** It was given by `--units` or `--gear`, and not by a rule file. */
export const isAdded = (document: Document): document is SheetDocument =>
  isSheet(document) && ROSTERS.includes(document.sheet.use ?? '');

export const useOf = ({ at, usual }: Mention): string =>
  JSON.stringify([at.span.source.document.name, at.value, usual]);

const isText = (tree: Tree): tree is Scalar => tree.kind === 'scalar' && typeof tree.value === 'string';
const isPasted = ({ source }: Scalar): boolean => source.text.trim().includes('\n');
const namesFile = (tree: Tree): tree is Scalar => isText(tree) && namesSheetFile(tree.source.text.trim());

export function mentionsIn(root: Tree): Mention[] {
  const tables = childOf(root, 'tables');
  return [
    ...ROSTERS.flatMap((usual) => itemsOf(childOf(root, usual)).flatMap((at) => (namesFile(at) ? { at, usual } : []))),
    ...[...(tables?.kind === 'map' ? tables.entries.values() : [])].flatMap(({ name, value }) =>
      namesFile(value) ? { at: value, usual: name } : [],
    ),
  ];
}

/** A fault in a whole sheet has no cell to point at, so it points at the mention. */
export function pinned<T>({ span }: Tree, work: () => T): T {
  const faults: Problem[] = [];
  const result = attempt(faults, work);
  if (faults.length === 0) return result as T;
  throw new InputError(faults.map((fault) => (fault.place ? fault : problem(fault.message, span))));
}

const sheetIn = ({ text }: SheetDocument): Sheet => JSON.parse(text);

function sheetFor(mention: Mention, sheets: SheetDocument[]): Sheet {
  const found = sheets.find(({ sheet }) => sheet.use === useOf(mention));
  return found
    ? sheetIn(found)
    : refuse(`${quote(mention.at.source.text)} was not given with the rules.`, mention.at.span);
}

function lowerRoster(given: Tree, usual: string, sheets: SheetDocument[], game: Game, findings: Findings): Tree {
  const entries = new Map<string, Entry>();
  const entriesOf = (at: Tree): Entry[] => {
    if (at.kind === 'map') return [...at.entries.values()];
    if (!isText(at) || !(namesFile(at) || isPasted(at))) {
      const sheet = `name a .csv or .xlsx file, or write \`|\` and paste a table on the lines below`;
      refuse(`Under ${quote(usual)}, write \`name: { cost: 1 }\` for each, ${sheet}.`, at.span);
    }
    const sheet = isPasted(at) ? openPasted(at.source) : sheetFor({ at, usual }, sheets);
    return readRoster(sheet, usual === 'gear' ? 'gear' : 'units', game, findings).entries;
  };
  for (const entry of itemsOf(given).flatMap((at) => pinned(at, () => entriesOf(at)))) {
    const earlier = entries.get(nameKey(entry.name))?.span.source.document;
    if (!earlier) entries.set(nameKey(entry.name), entry);
    else {
      const message = `${quote(entry.name)} is already in ${earlier.cell?.label ?? earlier.name}. Remove or rename one.`;
      findings.problems.push(problem(message, entry.span));
    }
  }
  return { kind: 'map', span: given.span, entries };
}

/** A heading that is matched to nothing is a fault, whether or not any sheet has it yet. */
export function checkMatching(root: Tree, game: Game): void {
  const problems: Problem[] = [];
  for (const section of SECTIONS) {
    for (const { target, span } of matchesIn(root, section).slice(0, MOST_COLUMNS)) {
      if ([NAME, SKIP].includes(nameKey(target)) || problems.length >= MOST_UNMATCHED) continue;
      if (section === 'units' && isWholeCost(target)) continue;
      attempt(problems, () => meaningOf(target.replace(MINUS, ''), false, section, game, span));
    }
  }
  const reworded = (message: string): string =>
    message.replace(/If it is only notes.*/, 'To leave the column out, write `skip`.');
  refuseAll(problems.map((each) => ({ ...each, message: reworded(each.message) })));
}

/** Nothing can be checked without the units, so a sheet that can't be read at all gives nothing. */
export function lowerSheets(root: Tree, sheets: SheetDocument[], known: Game, findings: Findings): Tree | undefined {
  let [tree, whole] = [root, true];
  // Templates come first, since a price grid looks for them.
  for (const section of ['templates', 'units', 'gear']) {
    const game = { ...known, templates: new Map([...known.templates, ...gameOf(tree).templates]) };
    const given = childOf(root, section);
    if (!given || !itemsOf(given).some(isText)) continue;
    const lowered = attempt(findings.problems, () => lowerRoster(given, section, sheets, game, findings));
    if (lowered) tree = withChild(tree, section, lowered);
    else whole = false;
  }
  const tables = childOf(root, 'tables');
  for (const { name, value, span } of tables?.kind === 'map' ? tables.entries.values() : []) {
    if (!namesFile(value)) continue;
    const lowered = attempt(findings.problems, () => lowerSheet(sheetFor({ at: value, usual: name }, sheets), span));
    if (lowered) tree = withChild(tree, 'tables', withChild(childOf(tree, 'tables') as Tree, name, lowered));
    else whole = false;
  }
  return whole ? tree : undefined;
}

/** A row, with whatever the old entry had for which the sheet has no column. `headed` are the columns' paths. */
function withUnheaded(row: Tree | undefined, old: Tree | undefined, headed: string[][]): Tree | undefined {
  if (old?.kind !== 'map' || (row && row.kind !== 'map')) return row;
  const entries = new Map(row?.entries);
  for (const [key, entry] of old.entries) {
    const within = headed.flatMap(([first, ...rest]) => (first === key ? [rest] : []));
    const own = entries.get(key)?.value;
    // A cost has no default for an empty cell to restore.
    if (within.some((rest) => rest.length === 0) && (key !== 'cost' || own)) continue;
    const merge = key === 'weapon' ? withUnheadedWeapons : withUnheaded;
    const value = within.length === 0 || key === 'cost' ? entry.value : merge(own, entry.value, within);
    if (value) entries.set(key, { ...entry, value });
  }
  return row || entries.size > 0 ? { kind: 'map', span: (row ?? old).span, entries } : undefined;
}

/** Weapons are matched by their places. One that has a column for its rule, and no rule there, is gone. */
function withUnheadedWeapons(row: Tree | undefined, old: Tree, headed: string[][]): Tree | undefined {
  const [given, before] = [itemsOf(row), itemsOf(old)];
  const numbers = new Set([...headed.map(([number]) => Number(number)), ...before.map((_, at) => at + 1)]);
  const items = [...numbers].sort().flatMap((number) => {
    const within = headed.flatMap(([first, ...rest]) => (Number(first) === number ? [rest] : []));
    if (within.length === 0) return before[number - 1];
    const own = given.find((weapon) => numberOfWeapon.get(weapon) === number);
    return (own && withUnheaded(own, before[number - 1], within)) ?? [];
  });
  return items.length > 1 ? { kind: 'list', span: (row ?? old).span, items } : items[0];
}

/** `--units` and `--gear`: each row is added, or changes the entry with its name in the columns that the sheet has. */
export function addSheet(root: Tree, document: SheetDocument, game: Game, findings: Findings): Tree {
  const section = document.sheet.use as Section;
  const { entries: rows, headed } = readRoster(sheetIn(document), section, game, findings);
  const old = childOf(root, section);
  if (rows.length === 0) return root;
  const entries = new Map(old?.kind === 'map' ? old.entries : []);
  const seen = new Set<string>();
  for (const row of rows) {
    if (seen.has(nameKey(row.name)))
      findings.problems.push(problem(`${quote(row.name)} is given twice. Remove one.`, row.span));
    seen.add(nameKey(row.name));
    const value = withUnheaded(row.value, entries.get(nameKey(row.name))?.value, headed);
    entries.set(nameKey(row.name), { ...row, value: value ?? row.value });
  }
  return withChild(root, section, { kind: 'map', span: old?.span ?? rows[0].span, entries });
}
