/** A small game to read sheets into, and workbooks written as Excel writes them. */
import { strToU8, zipSync } from 'fflate';
import { loadLibrary } from '../../../../src/library/node/files.ts';
import { loadRuleset } from '../../../../src/ruleset/load.ts';
import { gatherSource, mergedTree } from '../../../../src/ruleset/read/source.ts';
import { plainOf } from '../../../../src/ruleset/read/tree.ts';
import { documentOf, usedAs } from '../../../../src/ruleset/sheets/lower.ts';
import { openSheet } from '../../../../src/ruleset/sheets/open.ts';
import { findRuleFile } from '../../../support/game.ts';

export const RULES = `format: 1
name: Test
stats: { move: 4, save: 0, kind: foot, flies: false, shots: 1 }
weapon_stats: { power: 0, shots: 1 }
templates: { pikes: { move: 2 }, lancers: { move: 8 }, elite: { save: 1 }, raw: { save: -1 } }
units: { man: { cost: 3, move: 5 } }
gear: { axe: {} }
rules: { shoot: kill target, fight: kill target }
`;

export function withSheet(contents, { section = 'units', name = 'army.csv', tab = undefined, rules = RULES } = {}) {
  const sheet = usedAs(documentOf(openSheet(name, contents, loadLibrary, { tab, usual: section })), section);
  return loadRuleset(gatherSource({ name: 'rules.yaml', text: rules }, findRuleFile, [], [sheet]));
}

/** What a rule file would have said for the rows of a sheet. */
export function entriesIn(contents, options = {}) {
  const { man, axe, ...rest } = plainOf(mergedTree(withSheet(contents, options).source, []))[
    options.section ?? 'units'
  ];
  return rest;
}

export function refusalOf(work) {
  try {
    work();
  } catch (error) {
    if (error.name !== 'InputError') throw error;
    return error.message.split('\n');
  }
  return [];
}

/** The places of these among the workbook's styles. */
export const STYLES = { date: 1, dayAndMonth: 2, percent: 3, plus: 4, ownDate: 5 };

/** Days since 30 December 1899. */
export const serial = (day) => Date.parse(day) / 86_400_000 + 25_569;

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** Each sheet is `{ rows, merges, state }`. A cell is text, a number, a truth value, or `{ v, f, t, s }` as in the file. */
export function partsOf(sheets) {
  const strings = [];
  const cellOf = (cell, at) => {
    if (cell === null) return '';
    if (typeof cell === 'string') return `<c r="${at}" t="s"><v>${strings.push(cell) - 1}</v></c>`;
    const { v, f, t, s } = typeof cell === 'object' ? cell : { v: Number(cell), t: typeof cell === 'boolean' && 'b' };
    const inner = `${f ? `<f>${escaped(f)}</f>` : ''}${v === undefined ? '' : `<v>${v}</v>`}`;
    return `<c r="${at}"${t ? ` t="${t}"` : ''}${s ? ` s="${s}"` : ''}>${inner}</c>`;
  };
  const rowOf = (cells, row) =>
    `<row r="${row + 1}">${cells.map((cell, column) => cellOf(cell, String.fromCharCode(65 + column) + (row + 1))).join('')}</row>`;
  const all = Object.entries(sheets);
  const pages = all.map(([, { rows, merges = [] }], index) => [
    `xl/worksheets/sheet${index + 1}.xml`,
    `<worksheet ${MAIN}><sheetData>${rows.map(rowOf).join('')}</sheetData><mergeCells>${merges.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells></worksheet>`,
  ]);
  const tabs = all.map(
    ([name, { state = 'visible' }], at) => `<sheet name="${name}" sheetId="${at + 1}" state="${state}" r:id="r${at}"/>`,
  );
  const links = all.map(
    (_, at) => `<Relationship Id="r${at}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${at + 1}.xml"/>`,
  );
  return {
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets>${tabs.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${links.join('')}</Relationships>`,
    'xl/styles.xml': `<styleSheet ${MAIN}><numFmts><numFmt numFmtId="164" formatCode="0&quot;+ days&quot;"/><numFmt numFmtId="165" formatCode="dd/mm/yy;@"/></numFmts><cellStyleXfs><xf numFmtId="0"/></cellStyleXfs><cellXfs>${[0, 14, 16, 9, 164, 165].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
    'xl/sharedStrings.xml': `<sst ${MAIN}>${strings.map((text) => `<si><t>${escaped(text)}</t></si>`).join('')}</sst>`,
    ...Object.fromEntries(pages),
  };
}

export const zipOf = (parts) =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])), {
    mtime: '2020-01-01',
  });

export const xlsxOf = (sheets) => zipOf(partsOf(sheets));
