/** The sheets of an xlsx workbook, with what a list of values would hide: merged cells, errors, dates and bare formulas. */

import type { LoadLibrary } from '../../base/libraries.ts';
import {
  type Cell,
  checkTabCount,
  isFilled,
  MOST_COLUMNS,
  Rows,
  refuseWide,
  type Sheet,
  type Tab,
  tidied,
} from './sheet.ts';
import { type Book, cellOf, RichText, readStrings, readStyles, type Written } from './xlsx-cells.ts';
import { type Attribute, refuseDamaged, type Walk, walkerOf } from './xlsx-parts.ts';

/** `B3` is row 3, column 1. */
function addressOf(reference: string, file: string): [row: number, column: number] {
  const [, letters, digits] = /^\$?([A-Z]{1,3})\$?(\d{1,7})$/.exec(reference) ?? refuseDamaged(file);
  return [Number(digits), [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1];
}

function readRows(walk: Walk, book: Book, path: string): Sheet['rows'] {
  const { file } = book;
  const [filled, budget] = [new Map<number, Cell[]>(), new Rows(file)];
  const put = (row: number, column: number, cell: Cell): void => {
    if (column >= MOST_COLUMNS) refuseWide(file, row);
    const cells = filled.get(row) ?? [];
    budget.spend(Math.max(1, column + 1 - cells.length));
    cells[column] = cell;
    filled.set(row, cells);
  };
  let [row, column, found] = [0, -1, false];
  let written: Written | undefined;
  walk(path, {
    open: (name, attribute) => {
      if (name === 'row') [row, column] = [Number(attribute('r')) || row + 1, -1];
      else if (name === 'c') {
        const reference = attribute('r');
        [row, column] = reference ? addressOf(reference, file) : [row, column + 1];
        written = { type: attribute('t') ?? 'n', style: Number(attribute('s') ?? 0), formula: false };
      } else if (written && name === 'f') written.formula = true;
      else if (written && name === 'v') written.value ??= '';
      else if (written && name === 'is') written.inline = new RichText();
      else if (name === 'mergeCell') {
        const corners = (attribute('ref') ?? '').split(':').map((corner) => addressOf(corner, file));
        const [[top, left], [bottom, right] = [top, left]] = corners;
        const cell = filled.get(top)?.[left];
        for (let down = top; cell && right >= left && down <= bottom; down++) {
          for (let across = left + Number(down === top); across <= Math.min(right, MOST_COLUMNS - 1); across++)
            put(down, across, { ...cell, merged: down > top ? 'above' : 'left' });
        }
      }
      written?.inline?.open(name, attribute);
    },
    text: (text, within) => {
      if (written && within === 'v') written.value += text;
      else if (within === 't') written?.inline?.add(text);
    },
    close: (name) => {
      written?.inline?.close(name);
      found ||= name.endsWith('sheet');
      if (name !== 'c' || !written) return;
      const cell = cellOf(written, book);
      if (isFilled(cell)) put(row, column, cell);
      written = undefined;
    },
  });
  if (!found) refuseDamaged(file);
  const rows = new Rows(file);
  for (const [number, cells] of [...filled].sort(([a], [b]) => a - b)) rows.add(number, cells);
  return rows.rows;
}

/** The paths of the parts that one part points to, by their ids and by their kinds. The package itself has no path. */
function partsFrom(walk: Walk, from: string): Map<string | undefined, string> {
  const folder = from.slice(0, from.lastIndexOf('/') + 1);
  const paths = new Map<string | undefined, string>();
  walk(`${folder}_rels/${from.slice(folder.length)}.rels`, {
    open: (_, attribute) => {
      const target = (attribute('Target') ?? '').replaceAll('\\', '/');
      const steps: string[] = [];
      for (const step of (target.startsWith('/') ? target : folder + target).split('/')) {
        if (step === '..') steps.pop();
        else if (step !== '' && step !== '.') steps.push(step);
      }
      paths.set(attribute('Id'), steps.join('/')).set(attribute('Type')?.split('/').at(-1), steps.join('/'));
    },
  });
  return paths;
}

/** A program that can't calculate saves 0 for every formula, and asks whatever opens the file to do the work. */
function stalenessOf(attribute: Attribute): Book['isStale'] {
  const isOff = (name: string): boolean => /^(0|false)$/.test(attribute(name) ?? '');
  if (isOff('calcCompleted') || (attribute('calcMode') === 'manual' && isOff('calcOnSave'))) return () => true;
  const asked = /^(1|true)$/.test(attribute('fullCalcOnLoad') ?? '');
  return (value) => asked && value === '0';
}

export function readXlsx(file: string, bytes: Uint8Array, load: LoadLibrary): Tab[] {
  const walk = walkerOf(file, bytes, load);
  const workbook = partsFrom(walk, '').get('officeDocument') ?? 'xl/workbook.xml';
  const paths = partsFrom(walk, workbook);
  const book: Book = {
    file,
    load,
    strings: readStrings(walk, paths.get('sharedStrings') ?? 'xl/sharedStrings.xml'),
    styles: readStyles(walk, paths.get('styles') ?? 'xl/styles.xml', load),
    epoch: Date.UTC(1899, 11, 30),
    isStale: () => false,
  };
  const tabs: Tab[] = [];
  walk(workbook, {
    open: (name, attribute) => {
      if (name === 'workbookPr' && /1|true/.test(attribute('date1904') ?? '')) book.epoch = Date.UTC(1904, 0, 1);
      if (name === 'calcPr') book.isStale = stalenessOf(attribute);
      if (name !== 'sheet') return;
      const [tab, path] = [tidied(attribute('name') ?? ''), paths.get(attribute('id')) ?? refuseDamaged(file)];
      const hidden = /hidden/i.test(attribute('state') ?? '');
      checkTabCount(file, tabs);
      tabs.push({ name: tab, hidden, read: () => ({ file, tab, rows: readRows(walk, book, path) }) });
    },
  });
  return tabs.length > 0 ? tabs : refuseDamaged(file);
}
