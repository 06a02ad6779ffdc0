/** From a file's bytes, or pasted text, to the one sheet that is wanted. What it holds decides how it is read. */

import type { LoadLibrary } from '../../base/libraries.ts';
import { LIMITS } from '../../base/limits.ts';
import { listNames, nameKey, suggestion } from '../../base/names.ts';
import { type Document, quote, refuse, type Source } from '../../base/problems.ts';
import { asPlainText, decode } from '../../base/text.ts';
import { checkNotForeign, checkZipNotForeign } from './foreign.ts';
import { isNameHeading, isNumeric, ownCells } from './headings.ts';
import { isHtml, readHtml } from './html.ts';
import { readSeparated } from './separated.ts';
import { checkLineCount, type Sheet, type Tab } from './sheet.ts';
import { isBarred, isMediaWiki, readBarred, readMediaWiki } from './wiki.ts';
import { readXlsx } from './xlsx.ts';

export interface Choice {
  /** The sheet that the user named. */
  tab?: string;
  /** The name of the one to take if they named none, and the file has several. */
  usual?: string;
  /** The encoding of a file that is not Unicode. */
  codePage?: string;
}

const ENDING = String.raw`\.(?:csv|tsv|tab|txt|xls[xmb]?|ods|numbers|md|markdown|wiki|html?)`;
const MOST_TRIED = 20;

export const namesSheetFile = (text: string): boolean => new RegExp(`^[^\\n]*${ENDING}(#[^\\n]*)?$`, 'i').test(text);

/** `army.xlsx#Units` is the sheet `Units` of that file. */
export function splitReference(reference: string): [path: string, tab?: string] {
  const [, path, tab] = new RegExp(`^(.*?${ENDING})#(.*)$`, 'i').exec(reference) ?? [];
  return path === undefined ? [reference] : [path, tab.trim()];
}

function tabsInText(file: string, text: string, load?: LoadLibrary, pastedAt?: number): Tab[] {
  if (pastedAt === undefined) checkNotForeign(file, text);
  if (isMediaWiki(text)) return readMediaWiki(file, text, pastedAt);
  if (isHtml(text)) return readHtml(file, text, pastedAt);
  checkLineCount(file, text);
  if (isBarred(text)) return readBarred(file, text, pastedAt);
  return [{ read: () => readSeparated(file, text, load, pastedAt) }];
}

/** Every sheet of a workbook, or table of a page. A CSV file has one, with no name. */
export function tabsOf(file: string, contents: Uint8Array | string, load: LoadLibrary, codePage?: string): Tab[] {
  if (contents.length > LIMITS.fileBytes) refuse(`${file} is too large: the limit is ${LIMITS.fileBytes / 1e6} MB.`);
  if (typeof contents === 'string') return tabsInText(file, asPlainText(contents), load);
  const start = String.fromCharCode(...contents.subarray(0, 100));
  if (start.startsWith('\xd0\xcf\x11\xe0')) {
    refuse(`${file} is an old .xls workbook, or has a password. Save it as .xlsx or .csv, with no password.`);
  }
  if (!start.startsWith('PK\x03\x04')) return tabsInText(file, decode(contents, load, codePage), load);
  checkZipNotForeign(file, start);
  return readXlsx(file, contents, load);
}

/** On a page, even one row of figures counts: it may have been cut off from the table above. */
const holdsTable = ({ file, rows }: Sheet): boolean =>
  rows.filter((row) => ownCells(row).length > 1).length > 1 ||
  (!/\.xls[xm]$/i.test(file) && rows.some((row) => ownCells(row).length > 1 && row.cells.some(isNumeric))) ||
  rows.some(({ cells }) => cells.some(({ text }) => isNameHeading(text)));

function choose(file: string, tabs: Tab[], { tab, usual }: Choice): Sheet {
  const names = tabs.map(({ name }, index) => name ?? String(index + 1));
  const named = (wanted: string): number[] => [...names.keys()].filter((at) => nameKey(names[at]) === nameKey(wanted));
  const read = (at: number): Sheet => ({ ...(tabs.length > 1 && { tab: names[at] }), ...tabs[at].read() });
  let found = named(tab ?? usual ?? '');
  if (tab !== undefined && found.length === 0) {
    if (/^\d+$/.test(tab) && tabs[Number(tab) - 1]) return read(Number(tab) - 1);
    const advice = tabs.length === 1 && !tabs[0].name ? 'It has only one, so name none.' : suggestion(tab, names);
    refuse(`${file} has no sheet ${quote(tab)}. ${advice}`);
  }
  if (found.length === 0) {
    found = [...tabs.keys()].filter((at) => !tabs[at].hidden);
    // A workbook often has spare sheets, or one that is only prose.
    if (found.length > 1 && found.length <= MOST_TRIED) {
      const used: number[] = [];
      for (const at of found) if (used.length < 2 && holdsTable(tabs[at].read())) used.push(at);
      if (used.length === 1) found = used;
    }
  }
  if (found.length > 1) {
    const distinct = new Set(found.map((at) => nameKey(names[at]))).size === found.length;
    const choices = found.map((at) => (distinct ? names[at] : String(at + 1)));
    refuse(`${file} has several tables: ${listNames(choices)}. Say which, as in ${quote(`${file}#${choices[0]}`)}.`);
  }
  const sheet = found.length > 0 ? read(found[0]) : undefined;
  return sheet?.rows.length
    ? sheet
    : refuse(`${file}${tab ? `#${tab}` : ''} is empty. It needs headings, and rows below them.`);
}

export const openSheet = (file: string, contents: Uint8Array | string, load: LoadLibrary, choice: Choice = {}): Sheet =>
  choose(file, tabsOf(file, contents, load, choice.codePage), choice);

/** With no libraries to hand, it can't read cells in quotes. */
export const openText = ({ name, text }: Document, choice: Choice): Sheet =>
  choose(name, tabsInText(name, asPlainText(text)), choice);

/** A table pasted into a rule file. Its rows are numbered as the lines of that file. */
export function openPasted({ text, document, locate }: Source): Sheet {
  const [file, start] = [document.name, Math.max(0, text.search(/\S/))];
  const linesIn = (part: string): number => part.split('\n').length;
  const line = linesIn(document.text.slice(0, locate(start))) - linesIn(text.slice(0, start)) + 1;
  const tabs = tabsInText(file, text, undefined, line);
  if (tabs.length > 1) refuse(`Several tables are pasted at line ${line} of ${file}. Join them, or list them apart.`);
  return choose(file, tabs, {});
}
