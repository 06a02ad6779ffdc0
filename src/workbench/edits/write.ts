/** Writes values where each is kept: in the rule file, or in a sheet of its own. A file that it extends is not touched. */

import { nameKey } from '../../base/names.ts';
import { type Document, quote, refuse } from '../../base/problems.ts';
import type { RulesetSource } from '../../ruleset/model.ts';
import { numeralOf } from '../../ruleset/read/numerals.ts';
import { mergedTree } from '../../ruleset/read/source.ts';
import { childOf, itemsOf, type Tree } from '../../ruleset/read/tree.ts';
import { readTree } from '../../ruleset/read/yaml-tree.ts';
import { gameOf } from '../../ruleset/sheets/columns.ts';
import { isSheet } from '../../ruleset/sheets/lower.ts';
import { openPasted } from '../../ruleset/sheets/open.ts';
import type { Sheet } from '../../ruleset/sheets/sheet.ts';
import { type Files, mainOf } from '../files.ts';
import { bandsIn, type Field, writtenAt } from './fields.ts';
import { SheetPatcher } from './sheet-patch.ts';
import { type Splice, spliced } from './splices.ts';
import { type Branch, type Patch, setIn, yamlSplices } from './yaml-patch.ts';

/** Empty text removes the value. */
export interface Change extends Field {
  text: string;
}

interface Home {
  sheet: Sheet;
  cell: { row: number; column: number };
  /** The text that holds it. A workbook has none. */
  document?: Document;
}

/** Says which entries are rows of the main file's own sheets. Any other is changed in that file's YAML. */
export function homesIn(files: Files, source: RulesetSource): (field: Omit<Field, 'path'>) => Home | undefined {
  const [main, merged] = [mainOf(files), mergedTree(source, [])];
  const own = source.files
    .filter(isSheet)
    .filter(({ sheet }) => sheet.use?.startsWith(`[${JSON.stringify(source.files[0].name)},`))
    .map(({ text }): Sheet => JSON.parse(text));
  let pasted: Sheet[] | undefined;
  const findPasted = (root = readTree(main)): Sheet[] =>
    [childOf(root, 'units'), childOf(root, 'gear')]
      .flatMap(itemsOf)
      .flatMap((tree) =>
        tree.kind === 'scalar' && tree.source.text.trim().includes('\n') ? openPasted(tree.source) : [],
      );
  return ({ section, name }) => {
    const roster = childOf(merged, section);
    const { cell, name: file } =
      (roster?.kind === 'map' && roster.entries.get(nameKey(name))?.span.source.document) || main;
    if (!cell) return undefined;
    if (file === source.files[0].name) {
      pasted ??= findPasted();
      const sheet = pasted.find(({ rows }) => rows.some(({ number }) => number === cell.row));
      return sheet && { sheet, cell, document: main };
    }
    const sheet = own.find((each) => (each.tab === undefined ? each.file : `${each.file}#${each.tab}`) === file);
    return (
      sheet && { sheet, cell, document: files.documents.find((each) => each.name === sheet.file && !isSheet(each)) }
    );
  };
}

export const inWorkbook = (name: string, { sheet }: Home): string =>
  `${quote(name)} is in ${sheet.file}, which only a spreadsheet program can change. Change it there, or save that sheet as .csv and name it in the rules.`;

const typedValue = (text: string): Patch =>
  text === ''
    ? null
    : /^(true|false)$/.test(text)
      ? text === 'true'
      : numeralOf(Number(text)) === text && /\d/.test(text)
        ? Number(text)
        : text;

function addTo(patch: Branch, merged: Tree, change: Change): void {
  const { section, name, path, text } = change;
  const [, index, key] = path;
  if (typeof index !== 'number') {
    setIn(patch, [section, name, ...path], typedValue(text));
    return;
  }
  const listed = writtenAt(merged, { section, name, path: ['weapon'] })?.kind === 'list';
  const weapon = [section, name, ...(listed ? ['weapon', index] : ['weapon'])];
  const bands = key === 'range' ? bandsIn(text) : undefined;
  setIn(patch, [...weapon, key], bands ? null : typedValue(text));
  if (key === 'range') setIn(patch, [...weapon, 'ranges'], bands ?? null);
}

export function withSplices(files: Files, splices: Map<Document, Splice[]>): Files {
  const documents = files.documents.map((document) => {
    const text = spliced(document.text, splices.get(document) ?? []);
    return text === document.text ? document : { ...document, text };
  });
  return { ...files, documents };
}

/** `patch` holds any other changes to the rule file. Nothing is checked here. */
export function written(files: Files, source: RulesetSource, changes: Change[], patch: Branch = new Map()): Files {
  const [main, merged, homeOf] = [mainOf(files), mergedTree(source, []), homesIn(files, source)];
  const sheets = new Map<Sheet, SheetPatcher>();
  for (const change of changes) {
    const home = homeOf(change);
    if (!home) {
      addTo(patch, merged, change);
      continue;
    }
    const { sheet, cell, document = refuse(inWorkbook(change.name, home)) } = home;
    const patcher = sheets.get(sheet) ?? new SheetPatcher(document, sheet, change.section, gameOf(merged));
    sheets.set(sheet, patcher);
    patcher.set(cell, change.path, change.text);
  }
  const splices = new Map([[main, yamlSplices(main.text, patch, merged)]]);
  for (const patcher of sheets.values())
    splices.set(patcher.document, [...(splices.get(patcher.document) ?? []), ...patcher.splices()]);
  return withSplices(files, splices);
}
