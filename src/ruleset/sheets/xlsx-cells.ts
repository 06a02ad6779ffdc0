/** What a cell of a workbook shows, from the value that it holds and its style. */

import type { LoadLibrary } from '../../base/libraries.ts';
import { quote } from '../../base/problems.ts';
import { textOfValue } from '../stat-values.ts';
import { AS_TEXT, type Cell, cellWith, RAISED, STRUCK } from './sheet.ts';
import { type Attribute, refuseDamaged, type Walk } from './xlsx-parts.ts';

type Format = 'number' | 'percent' | 'date' | 'part of a date';

interface Style {
  format: Format;
  /** Its number format, unless that is the general one. */
  code?: string;
  struck: boolean;
}

export interface Book {
  file: string;
  load: LoadLibrary;
  strings: RichText[];
  styles: Style[];
  /** The time of day 0. */
  epoch: number;
  /** Whether the value that was saved with a formula may be a stand-in for its result. */
  isStale: (value: string) => boolean;
}

/** A cell as the file has it. */
export interface Written {
  type: string;
  style: number;
  formula: boolean;
  value?: string;
  inline?: RichText;
}

const PLAIN: Style = { format: 'number', struck: false };
/** Excel allows no more. */
const LONGEST_FORMAT = 255;
const DAY_MS = 86_400_000;
/** The built-in formats that show no decimals. These numbers, and those below, are from ECMA-376 part 1, 18.8.30. */
const WHOLE = [1, 3, 5, 6, 37, 38, 41, 42];

const isOn = (attribute: Attribute): boolean => !/^(0|false)$/.test(attribute('val') ?? '');

/** Text in runs, each of which may have a font of its own. */
export class RichText {
  text = '';
  private fault?: string;
  /** Some of it is in the font of its cell. */
  private inherits = false;
  private font?: { struck?: boolean; raised?: boolean };
  /** `rPh` holds a guide to pronunciation, which is no part of the text. */
  private inGuide = false;

  open(name: string, attribute: Attribute): void {
    if (name === 'rPh') this.inGuide = true;
    else if (name === 'rPr') this.font = {};
    else if (name === 'strike' && this.font) this.font.struck = isOn(attribute);
    else if (name === 'vertAlign' && this.font) this.font.raised = attribute('val') !== 'baseline';
  }

  close(name: string): void {
    if (name === 'rPh') this.inGuide = false;
    else if (name === 'r') this.font = undefined;
  }

  add(text: string): void {
    if (this.inGuide) return;
    this.text += text;
    if (text.trim() === '') return;
    this.inherits ||= !this.font;
    if (this.font?.struck) this.fault = STRUCK;
    else if (this.font?.raised && /\d/.test(text)) this.fault ??= RAISED;
  }

  faultIn({ struck }: Style): string | undefined {
    return struck && this.inherits ? STRUCK : this.fault;
  }
}

export function readStrings(walk: Walk, path: string): RichText[] {
  const strings: RichText[] = [];
  walk(path, {
    open: (name, attribute) => (name === 'si' ? strings.push(new RichText()) : strings.at(-1)?.open(name, attribute)),
    text: (text, within) => within === 't' && strings.at(-1)?.add(text),
    close: (name) => strings.at(-1)?.close(name),
  });
  return strings;
}

function formatOf(id: number, code: string | undefined, load: LoadLibrary): Format {
  if (code === undefined) {
    if (id === 14 || id === 15) return 'date';
    if (id === 9 || id === 10) return 'percent';
    return (id >= 16 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 58 && id !== 48 && id !== 49)
      ? 'part of a date'
      : 'number';
  }
  const { getFormatDateInfo, isDateFormat, isPercentFormat } = load('numfmt');
  if (!isDateFormat(code)) return isPercentFormat(code) ? 'percent' : 'number';
  const { day, month, year } = getFormatDateInfo(code);
  return day && month && year ? 'date' : 'part of a date';
}

export function readStyles(walk: Walk, path: string, load: LoadLibrary): Style[] {
  const codes = new Map<number, string | undefined>();
  const struckFonts: boolean[] = [];
  const styles: Style[] = [];
  let list = '';
  walk(path, {
    open: (name, attribute) => {
      if (['numFmts', 'fonts', 'cellXfs', 'cellStyleXfs', 'dxfs'].includes(name)) list = name;
      const id = Number(attribute('numFmtId') ?? 0);
      if (name === 'numFmt' && list === 'numFmts') codes.set(id, attribute('formatCode')?.slice(0, LONGEST_FORMAT));
      if (name === 'font' && list === 'fonts') struckFonts.push(false);
      if (name === 'strike' && list === 'fonts') struckFonts[struckFonts.length - 1] = isOn(attribute);
      if (name !== 'xf' || list !== 'cellXfs') return;
      const code = codes.get(id) ?? (WHOLE.includes(id) ? '0' : undefined);
      styles.push({
        format: formatOf(id, codes.get(id), load),
        code: code?.toLowerCase() === 'general' ? undefined : code,
        struck: struckFonts[Number(attribute('fontId') ?? 0)] ?? false,
      });
    },
  });
  return styles;
}

/** A spreadsheet keeps 15 digits, and what lies beyond them is the noise of a formula. */
const inFull = (value: number): string => textOfValue(Number(value.toPrecision(15)));

/** The digits of a number format; or else a part of it, such as a quoted word, that only looks like them. */
const DIGITS = /"[^"]*"|\[[^\]]*\]|[\\_*].|([#0?][#0?,.]*|general)/gi;
const [FROM, TO] = ['\ue000', '\ue001'];
/** What a format may add that changes a number's meaning: a sign, dice, the `+` of a roll, or a unit of length. */
const TELLING =
  /^(?:[-+−]?\ue000 ?\+? ?(?:["”″'’]|''|in|inch|inches|[cm]?m|ft|feet|yds?|yards|paces|hexes|squares)?\.?|\d*d(?:\d+ ?[-+] ?)?\ue000(?: ?[-+] ?\d+)?|\ue000 ?d\d+(?: ?[-+] ?\d+)?)$/i;

/** Every digit that it holds is kept, since the spreadsheet's own sums use them all. */
function numberShown(number: number, code: string | undefined, load: LoadLibrary): Cell {
  const cell: Cell = { text: inFull(number), exact: true };
  if (code === undefined) return cell;
  const show = (pattern: string): string => load('numfmt').format(pattern, number, { throws: false });
  const marked = show(code.replace(DIGITS, (part, digits) => (digits ? `"${FROM}"0.000000000"${TO}"` : part)));
  const frame = marked.replace(/\ue000[^\ue001]*\ue001/, FROM).trim();
  // Accountants show a minus as brackets, or in red.
  if (TELLING.test(frame) && (number >= 0 || /[-−]/.test(frame)))
    cell.text = frame.replace(FROM, inFull(Math.abs(number)));
  const rounded = !Number.isInteger(Number(number.toPrecision(15))) && /^[^\d.]*[\d,]+[^\d.]*$/.test(show(code));
  return rounded && !code.includes('/') ? { ...cell, roundedTo: show(code).trim() } : cell;
}

function contentOf({ type, value = '', inline }: Written, style: Style, book: Book): Cell {
  if (type === 'e') return { text: value, fault: `This formula gives ${quote(value)}. Mend it.` };
  if (type === 'b') return { text: String(value === '1') };
  if (inline || (type !== 'n' && type !== 'd')) {
    const rich = inline ?? (type === 's' ? (book.strings[Number(value)] ?? refuseDamaged(book.file)) : undefined);
    const text = rich?.text ?? value;
    if (text.length > 32_767) refuseDamaged(book.file);
    const cell = cellWith(text.replace(/_x([\dA-F]{4})_/g, (_, hex) => String.fromCharCode(Number(`0x${hex}`))));
    const fault = rich?.faultIn(style);
    return fault ? { ...cell, fault } : cell;
  }
  const fault = `The spreadsheet has turned this into a date or a time. ${AS_TEXT}`;
  if (type === 'd' && !/^\d{4}-\d\d-\d\d/.test(value)) return { text: value, fault };
  const number = type === 'd' ? (Date.parse(value.slice(0, 10)) - book.epoch) / DAY_MS : Number(value);
  if (!Number.isFinite(number)) refuseDamaged(book.file);
  if (style.format === 'percent') return { text: `${inFull(number * 100)}%` };
  if (style.format === 'number' && type === 'n') return numberShown(number, style.code, book.load);
  const day = new Date(book.epoch + number * DAY_MS).toJSON()?.slice(0, 10) ?? value;
  return style.format === 'date' ? { text: day } : { text: day, fault };
}

export function cellOf(written: Written, book: Book): Cell {
  const { type, formula, value, inline } = written;
  if (formula && !inline && (value === undefined || (value === '' && type !== 'str') || book.isStale(value))) {
    const advice = 'Open the workbook, recalculate it (Ctrl-Shift-F9 in LibreOffice), and save it again.';
    return { text: '', fault: `This formula has not been worked out. ${advice}` };
  }
  if (!value && !inline) return { text: '' };
  const style = book.styles[written.style] ?? PLAIN;
  const cell = contentOf(written, style, book);
  // Text in runs says for itself which of it is struck out.
  return style.struck && !inline && type !== 's' ? { ...cell, fault: STRUCK } : cell;
}
