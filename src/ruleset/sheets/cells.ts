/** Reads a cell as people write it, and gives what a rule file would have said. */

import { nameKey } from '../../base/names.ts';
import { type Problem, problem, quote, refuse, type Span } from '../../base/problems.ts';
import { DEFAULT_MEASURE } from '../built-in.ts';
import { doubtOfNumeral, numeralOf } from '../read/numerals.ts';
import { type Scalar, scalarAt, type Tree } from '../read/tree.ts';
import { readNumber } from '../stat-values.ts';
import { type Kind, unitOf } from './columns.ts';
import { AS_TEXT, type Cell, type Sheet } from './sheet.ts';

interface Habits {
  /** The decimal signs that the sheet is seen to use. */
  comma: boolean;
  point: boolean;
  measure: string;
  /** Its dates are written as text, and can't be told from what was typed. */
  losesDates: boolean;
}

const LENGTHS = ['inches', 'cm', 'mm'];
const FRACTIONS: Record<string, string> = { '¼': '.25', '½': '.5', '¾': '.75' };
const MELEE =
  /^(melee|close combat|none|0|nahkampf|m[êe]l[ée]e|corps [àa] corps|c[àa]c|cuerpo a cuerpo|combate|mischia|(walka )?wr[ęe]cz)$/i;
const FREE = /^(free|kostenlos|gratuit|gratis|za darmo)$/i;
/** A die is `W6` in German, and `K6` in Polish. */
const FOREIGN_DICE = /^(\d*)[wk]((?:[23468]|10|12|20|100)(?: ?[-+−–] ?\d+)?)$/i;
const MONTH = '(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])';
const PART_OF_DATE = new RegExp(`^\\d\\d?[-. ]+${MONTH}(?:[-. ]+\\d+)?$|^${MONTH}[-. ]+\\d\\d$`, 'i');

export const isDefault = ({ text, fault }: Cell): boolean => !fault && /^(?:[-–—−]{0,3}|n\/a)$/i.test(text);

/** Three digits after the sign could be thousands, so they show nothing. Nor do the columns in `lists`. */
export function habitsOf(
  { rows, decimalComma, separated }: Sheet,
  measure = DEFAULT_MEASURE,
  lists = new Set<number>(),
): Habits {
  const uses = (pattern: RegExp): boolean =>
    rows.some(({ cells }) => cells.some(({ text }, column) => !lists.has(column) && pattern.test(text)));
  const [comma, point] = [uses(/^[-+−]?(\d+,\d\d?|0,\d+)$/), uses(/^[-+−]?(\d+\.(\d\d?|\d{4,})|0\.\d+)$/)];
  return { comma: comma || (Boolean(decimalComma) && !point), point, measure, losesDates: Boolean(separated) };
}

/** The year, month and day, the last two in either order. */
function dateIn(text: string): number[] | undefined {
  const found = /^((?:19|20)\d\d)[-/.](\d\d?)[-/.](\d\d?)$/.exec(text)?.slice(1);
  const parts = found ?? /^(\d\d?)[-/.](\d\d?)[-/.]((?:19|20)\d\d)$/.exec(text)?.slice(1).reverse();
  if (parts) return parts.map(Number);
  // Nobody types bands as `06/12/18`, but a spreadsheet writes a date so.
  const [first, second, year] = /^(?=0|...0)(\d\d)\/(\d\d)\/(\d\d)$/.exec(text)?.slice(1).map(Number) ?? [];
  return Math.min(first, second) <= 12 && Math.max(first, second) <= 31 ? [2000 + year, first, second] : undefined;
}

/** A spreadsheet makes a date of `6/12` too, by adding the year in which it is typed. */
const couldBeAdded = (year: number): boolean => year >= 2020 && year <= Math.max(2029, new Date().getFullYear());

/** Whether it is just what a spreadsheet makes of its first two parts, as `10/20/26` is of `10/20`. */
export function mayHaveGainedYear(text: string): boolean {
  const [first, second, year] = /^([1-9]\d)\/([1-9]\d)\/(\d\d)$/.exec(text)?.slice(1).map(Number) ?? [];
  return Math.min(first, second) <= 12 && Math.max(first, second) <= 31 && couldBeAdded(2000 + year);
}

/** Bands at even steps, such as `12/18/24`, are far likelier to have been typed than to have come about by chance. */
function checkNoYearGained(text: string, span: Span, warnings: Problem[]): void {
  if (!mayHaveGainedYear(text)) return;
  const [near, middle, far] = text.split('/').map(Number);
  const [two, three] = [`${near} / ${middle}`, `${near} / ${middle} / ${far}`].map(quote);
  const doubt = `${quote(text)} could be three numbers, or a date that a spreadsheet made of two.`;
  if (far - middle !== middle - near) refuse(`${doubt} Write ${three} or ${two}, with the spaces.`, span);
  warnings.push(
    problem(`${doubt} It is read as three. To say which, write ${three} or ${two}, with the spaces.`, span),
  );
}

export function checkSound({ text, fault }: Cell, span: Span): void {
  if (fault) refuse(fault, span);
  if (/^#(?:[A-Z/0]+[!?]|N\/A|#+)$|^Err:\d+$/.test(text)) refuse(`This formula gives ${quote(text)}. Mend it.`, span);
}

function checkNoDate(text: string, span: Span): void {
  if (dateIn(text) || PART_OF_DATE.test(text))
    refuse(`The spreadsheet has turned this into a date, ${quote(text)}. ${AS_TEXT}`, span);
}

/** Nothing if it is not a plain number: it may be dice, or an expression. */
function numberIn(cell: Cell, span: Span, { comma, point, measure }: Habits): number | undefined {
  if (cell.text.length > 40) return undefined;
  if (/^\d{1,15}$/.test(cell.text)) return Number(cell.text);
  const [, amount = cell.text, unit] = /^(.*[\d¼½¾](?: ?\+)?) ?(\p{L}+)\.?$/u.exec(cell.text) ?? [];
  const measured = unit?.length > 1 && (nameKey(measure).startsWith(nameKey(unit)) || unitOf(unit) === unitOf(measure));
  if (!measured && LENGTHS.includes(unitOf(unit ?? '')) && /^[^\p{L}]*$/u.test(amount)) {
    const advice = `Write it in ${measure}, or change the \`measure\`.`;
    refuse(
      `${quote(cell.text)} is in ${unitOf(unit)}, but the game's \`measure\` is ${quote(measure)}. ${advice}`,
      span,
    );
  }
  const known = measured || /^(pts?|points?|pkte?|punkt[ey]?|ptos|puntos?|pti|punti)$/i.test(unit ?? '');
  const text = (known ? amount : cell.text)
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replace(/^'|(?<=[\d¼½¾+]) ?(?:''|’’|[“"”″])(?=\+?$)/g, '')
    .replace(/^([-+−–]) /, '$1')
    .replace(/ \+$/, '+')
    .replace(/ ?([¼½¾])/, (_, fraction: string) => FRACTIONS[fraction])
    .replace(/^([-+−–]?[1-9]\d{0,2})['’](?=\d{3}(?:[.,]\d+)?$)/, '$1');
  if (/^[-+−–]?[1-9]\d{0,2} \d{3}(?:[.,]\d+)?$/.test(text)) {
    const advice = `For one, write ${quote(text.replace(' ', ''))}; for range bands, ${quote(text.replace(' ', '/'))}.`;
    refuse(`${quote(cell.text)} could be one number or two. ${advice}`, span);
  }
  if (/^[^\p{L}]*[\d¼½¾+] ?(?:''|’’|[“"”″])\+?$/u.test(cell.text) && unitOf(measure) !== 'inches') {
    const advice = `Write it in ${measure}, with no inch mark.`;
    refuse(`${quote(cell.text)} is in inches, but the game's \`measure\` is ${quote(measure)}. ${advice}`, span);
  }
  const [, sign] = cell.exact ? [] : (/^[-+−–]?[1-9]\d{0,2}([.,])\d{3}$/.exec(text) ?? []);
  if ((sign === ',' && (point || !comma)) || (sign === '.' && (comma || !point))) {
    const [whole, part] = [text.replace(sign, ''), text.endsWith('0') ? text.replace(/0$/, '') : `${text}0`];
    refuse(`${quote(text)} could be thousands or a decimal. Write ${quote(whole)} or ${quote(part)}.`, span);
  }
  const grouped = /^[-+−–]?\d{1,3}(?:,\d{3}\.|\.\d{3},)\d+$/.test(text) ? text.replace(/[.,]/, '') : text;
  const plain = grouped.replace(',', '.');
  return /^[-+]?\d(\.\d+)?E[-+]0?\d$/i.test(plain) ? Number(plain) : readNumber(plain);
}

/** A heading or a cell of a look-up table, as it would be typed in a rule file. */
export function tableText(cell: Cell, span: Span, habits: Habits): string {
  checkSound(cell, span);
  checkNoDate(cell.text, span);
  // To a table, `4+` as a heading is more than a number.
  const number = cell.text.endsWith('+') ? undefined : numberIn(cell, span, habits);
  const surelyDecimal = habits.point && doubtOfNumeral(cell.text);
  return number !== undefined && (surelyDecimal || /[,½¼¾'’]/.test(cell.text)) ? numeralOf(number) : cell.text;
}

const YES = /^(true|yes|y|x|1|[✓✔☑]\ufe0f?|wahr|vrai|ja|oui|s[iíì]|tak|verdadero|vero|prawda)$/i;
const NO = /^(false|no|n|0|[✗✘☐]|falsch|faux|nein|non|nie|falso|fałsz)$/i;

export const isTruth = (text: string): boolean => YES.test(text) || NO.test(text);
export const meansNoRange = ({ text, fault }: Cell): boolean => !fault && MELEE.test(text);

function truthIn(text: string, span: Span): boolean {
  if (isTruth(text)) return YES.test(text);
  refuse(`${quote(text)} is neither \`yes\` nor \`no\`. Write one of them.`, span);
}

export const listAt = (values: Scalar[], span: Span): Tree => ({
  kind: 'list',
  span,
  items: values.map((value) => scalarAt(value, span)),
});

/** A date has lost the order of its parts, but bands go from near to far, so only one order can be meant. */
function bandsIn({ text }: Cell, span: Span, habits: Habits, warnings: Problem[]): number[] | undefined {
  const [year, ...rest] = dateIn(text) ?? [];
  if (year !== undefined) {
    const bands = [year % 100, ...rest].sort((a, b) => a - b);
    if (couldBeAdded(year)) {
      const [two, three] = [rest.toSorted((a, b) => a - b), bands].map((each) => quote(each.join('/')));
      refuse(`The spreadsheet has turned this into a date, from ${two} or ${three}. ${AS_TEXT}`, span);
    }
    if (new Set(bands).size < 3 || bands[1] === year % 100 || bands[0] === 0) checkNoDate(text, span);
    warnings.push(problem(`This date is read as the ranges ${quote(bands.join('/'))}. ${AS_TEXT}`, span));
    return bands;
  }
  if (habits.losesDates) checkNoYearGained(text, span, warnings);
  if (/^\d+\S{0,2} ?(?:[-–]|to) ?\d+\S{0,2}$/.test(text)) {
    refuse(`${quote(text)} could mean two things. Write bands as \`6/12\`, or give \`Min range\` a column.`, span);
  }
  const [, near, far] = /^(\d+),(\d+)[^\d,/;]*$/.exec(text) ?? [];
  // Only a half is a likely fraction of a range, and it is sure only if 5 can't be the farther band.
  if (near && !(far === '5' && (habits.comma || Number(near) >= 5))) {
    const advice = `Write ${quote(`${near}/${far}`)} or ${quote(`${near}.${far}`)}.`;
    refuse(`${quote(text)} could be two bands or a decimal. ${advice}`, span);
  }
  const parts = text.replace(/^\[|\]$/g, '').split(/[/;]/.test(text) ? /[/;]/ : /, |,(?=.*,)|(?<=,.{1,9}),/, 100);
  const bands = parts.map((part) => numberIn({ text: part.trim() }, span, habits));
  return bands.length > 1 && bands.every((band) => band !== undefined) ? bands : undefined;
}

/** A comma within brackets, as in `Hates (orcs, elves)`, parts nothing. */
export const namesIn = ({ text, lines = [text] }: Cell): string[] =>
  lines
    .join(';')
    .replace(/^\[(.*)\]$/, '$1')
    .split(/[;•]|,(?![^();]{0,100}\))/, 1000)
    .flatMap((name) => name.trim().replace(/^[-*] /, '') || []);

/** With no list of its own a unit may take any gear, which is the opposite of what a dash says. */
export const noGearIn = ({ text }: Cell, span: Span): Tree | undefined =>
  /^(?:[-–—−]{1,3}|n\/a|none|nothing)$/i.test(text) ? listAt([], span) : undefined;

/** Nothing if the cell leaves the default. */
export function readCell(cell: Cell, kind: Kind, span: Span, habits: Habits, warnings: Problem[]): Tree | undefined {
  checkSound(cell, span);
  const { text } = cell;
  if (isDefault(cell) || (kind === 'range' && meansNoRange(cell))) return undefined;
  if (kind === 'truth') return scalarAt(truthIn(text, span), span);
  if (kind === 'text' || kind === 'word') return scalarAt(text, span);
  if (kind === 'choice') return scalarAt(text.toLowerCase(), span);
  if (kind === 'names') return listAt(namesIn(cell), span);
  const bands = kind === 'range' ? bandsIn(cell, span, habits, warnings) : undefined;
  if (bands) return listAt(bands, span);
  checkNoDate(text, span);
  const [, least, most] = /^(\d+) ?(?:[-–]|to|\.\.) ?(\d+)$/.exec(text) ?? [];
  if (kind === 'size' && least) return listAt([Number(least), Number(most)], span);
  const number = kind === 'cost' && FREE.test(text) ? 0 : numberIn(cell, span, habits);
  if (cell.roundedTo) {
    const message = `This cell shows ${quote(cell.roundedTo)}, but holds ${quote(text)}, which is what is read.`;
    warnings.push(problem(`${message} For a whole number, put \`ROUND\` in its formula.`, span));
  }
  if (number !== undefined) return scalarAt(Number.isFinite(number) ? number : 'never', span);
  if (
    kind === 'cost' &&
    text.length < 60 &&
    !/\b(self|options)\.\p{L}/u.test(text) &&
    /^\d+ ?[-–/] ?\d+$|^[~≈]?[\d.,]+ ?\(?[\p{L}?* .]+\)?$|^[~≈]|^\([\d.,]+\)$|^[^\p{L}]*[%$€£][^\p{L}]*$/u.test(text)
  )
    refuse(`${quote(text)} is not one cost. Write a plain number, such as \`12\`.`, span);
  if (kind === 'any' && /^(true|false|yes|no)$/i.test(text)) return scalarAt(truthIn(text, span), span);
  return scalarAt(text.replace(FOREIGN_DICE, '$1D$2').replace(/[−–]/g, '-'), span);
}
