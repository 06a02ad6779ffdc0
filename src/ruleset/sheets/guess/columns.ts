/** A sheet's columns and what their cells look like, found with no help from its headings or from a game. */
import { attempt } from '../../../base/problems.ts';
import { findHeader, isNumeric, isRemark, mayBeSum, ownCells, type Section } from '../headings.ts';
import { columnKeys, ROWS_SEARCHED } from '../matching.ts';
import type { Row, Sheet } from '../sheet.ts';
import { sensesOf } from './words.ts';

const SHAPES = {
  rolls: /^\d\d? ?\+$/,
  points: /^[\d.,]+ ?(?:pts?|points?|pkte?|punkte|ptos|puntos|pti|punti|punkty)\.?$/i,
  lengths: /^[\d.,½]+\+? ?(?:["”″]|''|in|inch|inches|cm|mm|zoll|ps|pouces|pulgadas|pollici|cal[ei]?)\.?$/i,
  bands: /^\d+\S{0,2}(?: ?\/ ?\d+\S{0,2})+$/,
  sizes: /^\d+ ?[-–] ?\d+$/,
  bonuses: /^[-+−–] ?\d+(?:[.,]\d+)?$/,
  numbers: /^\d+(?:[.,]\d+)?(?:e[-+]\d+)?$|^\d*[dwk]\d+(?: ?[-+] ?\d+)?$/i,
};

export type Shape = keyof typeof SHAPES | 'prose' | 'lists' | 'words' | 'empty';

export interface Column {
  /** As `matching` calls it. */
  key: string;
  heading: string;
  /** Among a row's cells. */
  place: number;
  shape: Shape;
  /** The cells that say something, and the first of them that has the shape. */
  texts: string[];
  example: string;
  hasDash: boolean;
  /** For each row, the number that its cell starts with. */
  numbers: (number | undefined)[];
}

export interface Table {
  /** The place of the headings among the sheet's rows. */
  index: number;
  columns: Column[];
}

const ROWS_SAMPLED = 200;

export const holdsNumbers = ({ shape }: Column): boolean => shape in SHAPES;

/** A mark on a few cells, such as the plus of `3+`, says what the bare numbers beside them are. */
function shapeOf(texts: string[]): Pick<Column, 'shape' | 'example'> {
  const [example = ''] = texts;
  const shapes = Object.entries(SHAPES) as [Shape, RegExp][];
  const numeric = texts.filter((text) => shapes.some(([, pattern]) => pattern.test(text)));
  for (const [shape, pattern] of numeric.length * 3 >= texts.length ? shapes : []) {
    const found = numeric.find((text) => pattern.test(text));
    if (found) return { shape, example: found };
  }
  const isProse = (text: string): boolean => text.split(/[,;]/).some((part) => part.trim().split(' ').length > 4);
  if (texts.filter(isProse).length * 3 > texts.length) return { shape: 'prose', example };
  const list = texts.find((text) => /[,;]/.test(text));
  return list ? { shape: 'lists', example: list } : { shape: texts.length > 0 ? 'words' : 'empty', example };
}

/** The row with the most words that we know; or else the first that is about as wide as the table, and has no numbers. */
function headerOf(sheet: Sheet, section: Section): number {
  const rows = sheet.rows.slice(0, ROWS_SEARCHED);
  const [known] = attempt([], () => findHeader(sheet, section)) ?? [];
  const widest = Math.max(...rows.map((row) => ownCells(row).length));
  const isWordy = (row: Row): boolean => !isRemark(row) && !row.cells.some(isNumeric);
  const counts = rows.map((row) => (isWordy(row) ? row.cells.filter(({ text }) => sensesOf(text)[0]).length : 0));
  const most = Math.max(...counts);
  if (known !== undefined && (most < 2 || (counts[known] ?? 0) * 2 >= most)) return known;
  const wide = rows.findIndex((row) => isWordy(row) && ownCells(row).length * 2 > widest);
  let index = most > 1 ? counts.indexOf(most) : Math.max(0, wide);
  while (rows[index + 1]?.cells.some(({ merged }) => merged === 'above') && isWordy(rows[index + 1])) index++;
  return index;
}

export function tableOf(sheet: Sheet, section: Section): Table {
  const index = headerOf(sheet, section);
  const { cells } = sheet.rows[index];
  const isHeader = (row: Row): boolean => cells.every(({ text }, at) => text === (row.cells[at]?.text ?? ''));
  const isValues = (row: Row): boolean =>
    !isRemark(row) &&
    !isHeader(row) &&
    !mayBeSum(ownCells(row)[0]?.text ?? '', row, sheet.rows[index]) &&
    ownCells(row).length > 1;
  const below = sheet.rows.slice(index + 1, index + 1 + ROWS_SAMPLED);
  const rows = below.some(isValues) ? below.filter(isValues) : below;
  const columns = columnKeys(sheet, index).flatMap((key, place): Column[] => {
    if (key === undefined) return [];
    const all = rows.map((row) => (row.cells[place]?.text ?? '').slice(0, 200));
    const texts = all.filter((text) => !/^(?:[-–—−]{0,3}|n\/a)$/i.test(text));
    const numbers = all.map((text) => {
      const number = Number.parseFloat(text.replace(/^[−–]/, '-').replace(',', '.'));
      return Number.isFinite(number) && !/^\d+[dwk]\d/i.test(text) ? number : undefined;
    });
    return [
      {
        key,
        heading: cells[place]?.text ?? '',
        place,
        texts,
        numbers,
        hasDash: all.some((text) => /^[-–—−]+$/.test(text)),
        ...shapeOf(texts),
      },
    ];
  });
  return { index, columns };
}

/** The unit of length that a sheet's headings or cells give, if it is not the inch. */
export function measureOf({ rows }: Sheet): string | undefined {
  const texts = rows.slice(0, ROWS_SAMPLED).flatMap(({ cells }) => cells.map(({ text }) => text));
  // Bases are in millimetres in any game.
  const units = texts.flatMap((text) => /^[\d.,½/ ]{1,20}(cm)$|[([](cm)[)\]]$/i.exec(text)?.slice(1).join('') ?? []);
  return units[0]?.toLowerCase();
}
