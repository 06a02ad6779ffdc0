/** The tables of a web page, and what wikis share with them: entities, and cells that span others. */
import { quote } from '../../base/problems.ts';
import {
  type Cell,
  cellWith,
  checkTabCount,
  MOST_COLUMNS,
  RAISED,
  Rows,
  refuseWide,
  type Sheet,
  STRUCK,
  type Tab,
} from './sheet.ts';

const ACCENTS = new Map(
  Object.entries({ grave: 0x300, acute: 0x301, circ: 0x302, tilde: 0x303, uml: 0x308, ring: 0x30a, cedil: 0x327 }),
);
const ENTITIES = new Map(
  Object.entries({
    ...{ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ', ensp: ' ', emsp: ' ', thinsp: ' ', shy: '' },
    ...{ minus: '−', plus: '+', ndash: '–', mdash: '—', times: '×', le: '≤', ge: '≥', Prime: '″', frac12: '½' },
    ...{ lsquo: '‘', rsquo: '’', ldquo: '“', rdquo: '”', szlig: 'ß', aelig: 'æ', AElig: 'Æ', oslash: 'ø', Oslash: 'Ø' },
  }),
);

function characterOf(entity: string): string | undefined {
  const code = entity[0] === '#' ? Number(entity.slice(1).replace(/^x/i, '0x')) : undefined;
  if (code !== undefined) return code <= 0x10ffff ? String.fromCodePoint(code) : undefined;
  const accent = ACCENTS.get(entity.slice(1));
  return accent ? entity[0] + String.fromCharCode(accent) : ENTITIES.get(entity);
}

export function withoutEntities(written: string): Cell {
  let fault: string | undefined;
  const text = written.replace(/&(#?\w{1,10});/g, (whole, entity: string) => {
    const character = characterOf(entity);
    if (character === undefined) fault = `Type the character that ${quote(whole)} stands for.`;
    return character ?? whole;
  });
  return { ...cellWith(text), fault };
}

/** Lays out cells that come one after another, some of which reach over several rows or columns. */
export class Spanned {
  private readonly rows: Rows;
  private readonly reaching: { cell: Cell; rows: number }[] = [];
  private cells: Cell[] = [];
  private number: number | undefined;

  /** `budget` counts the cells of all the tables in the file. */
  constructor(
    private readonly about: Omit<Sheet, 'rows'>,
    private readonly budget: Rows,
  ) {
    this.rows = new Rows(about.file);
  }

  add(cell: Cell, attributes: string, number: number): void {
    this.number ??= number;
    const reach = (name: string): number =>
      Math.max(1, Number(new RegExp(`${name}span\\s*=\\s*["']?(\\d{1,6})`, 'i').exec(attributes)?.[1] ?? 1));
    for (let above = this.reaching[this.cells.length]; above?.rows > 0; above = this.reaching[this.cells.length]) {
      above.rows--;
      this.cells.push(above.cell);
    }
    const [wide, deep] = [Math.min(reach('col'), MOST_COLUMNS), reach('row')];
    this.budget.spend(wide);
    for (let step = 0; step < wide; step++) {
      this.reaching[this.cells.length] = { cell: { ...cell, merged: 'above' }, rows: deep - 1 };
      this.cells.push(step === 0 ? cell : { ...cell, merged: 'left' });
    }
    if (this.cells.length > MOST_COLUMNS) refuseWide(this.about.file, this.number);
  }

  endRow(): void {
    if (this.number === undefined) return;
    const given = this.cells.length;
    for (let column = given; column < this.reaching.length; column++) {
      const above = this.reaching[column];
      if (above.rows > 0) [this.cells[column], above.rows] = [above.cell, above.rows - 1];
    }
    this.budget.spend(Math.max(0, this.reaching.length - given));
    this.rows.add(this.number, this.cells);
    [this.cells, this.number] = [[], undefined];
  }

  end(name: string | undefined): Tab {
    this.endRow();
    return { name, read: () => ({ ...this.about, rows: this.rows.rows }) };
  }
}

export const isHtml = (text: string): boolean => /<table[\s>]/i.test(text) && /<t[dh][\s>]/i.test(text);

const BREAKS = ['br', 'p', 'div', 'li'];
const PARTS = ['table', 'tr', 'td', 'th'];
const CHILDLESS = ['br', 'hr', 'img', 'input', 'wbr'];
const HIDDEN = /display\s*:\s*none|visibility\s*:\s*hidden|\bsortkey\b/i;
export const TWO_NUMBERS = 'This cell holds two numbers. Leave one, or part range bands with `/`.';

/** Hidden rows and columns are read, as in a workbook. What is hidden within a cell, such as a key to sort by, is not. */
function isUnseen(name: string, attributes: string, inCell: boolean): boolean {
  if (name === 'script' || name === 'style' || (name === 'sup' && /ref|note/i.test(attributes))) return true;
  if (!inCell || PARTS.includes(name) || CHILDLESS.includes(name) || attributes.endsWith('/')) return false;
  return HIDDEN.test(attributes) || /\shidden(?![\w-])/i.test(attributes.replace(/"[^"]*"|'[^']*'/g, ''));
}

/** Whether a line break between these parts of a cell lies between two numbers. */
export const breaksNumbers = (before: string, after: string): boolean =>
  /\d[+"”″]?$/.test(before.slice(-200).trimEnd()) && /^\s*[-+−]?\d/.test(after);

/** A table is named by its caption, or by the heading before it. Footnote marks are left out. */
export function readHtml(file: string, html: string, pastedAt?: number): Tab[] {
  const tabs: Tab[] = [];
  const budget = new Rows(file);
  let table: Spanned | undefined;
  let cell: { attributes: string; line: number; struck: boolean; fault?: string } | undefined;
  let [depth, raised, broken, struckRow] = [0, false, false, false];
  let [text, title, hiddenBy, from, line, row] = ['', '', '', 0, pastedAt ?? 1, 0];
  const addText = (more: string): void => {
    if (cell && more.trim() !== '') {
      const touching = /^\d\d$/.test(text.slice(-1) + more[0]);
      if (cell.struck) cell.fault ??= STRUCK;
      else if (raised && /\d/.test(more)) cell.fault ??= RAISED;
      else if (touching || (broken && breaksNumbers(text, more))) cell.fault ??= TWO_NUMBERS;
      broken = false;
    }
    text += more.replace(/[\n\r]/g, ' ');
  };
  const endCell = (): void => {
    if (cell) {
      const read = withoutEntities(text);
      table?.add(
        { ...read, fault: cell.fault ?? read.fault },
        cell.attributes,
        pastedAt === undefined ? row : cell.line,
      );
    }
    [cell, text, raised] = [undefined, '', false];
  };
  const endTable = (): void => {
    endCell();
    if (table) tabs.push(table.end(title || undefined));
    checkTabCount(file, tabs);
    [table, title] = [undefined, ''];
  };
  for (const match of html.matchAll(/<!--[\s\S]*?(?:-->|$)|<(\/?)([a-z][a-z\d:]*)(?![a-z\d:])([^<>]*)>/gi)) {
    const [whole, closing, written = '', attributes] = match;
    const name = written.toLowerCase();
    if (!hiddenBy) addText(html.slice(from, match.index));
    if (pastedAt !== undefined) line += html.slice(from, match.index + whole.length).split('\n').length - 1;
    from = match.index + whole.length;
    // What is left open ends with its cell.
    if (PARTS.includes(name) && hiddenBy !== 'script' && hiddenBy !== 'style') hiddenBy = '';
    if (hiddenBy) {
      if (name === hiddenBy) depth += closing ? -1 : Number(name !== 'script');
      if (depth === 0) hiddenBy = '';
    } else if (name && !closing && isUnseen(name, attributes, cell !== undefined)) [hiddenBy, depth] = [name, 1];
    else if (cell && !PARTS.includes(name) && (/^(del|s|strike)$/.test(name) || /line-through/i.test(attributes ?? '')))
      cell.fault = STRUCK;
    else if (name === 'sup' || name === 'sub') raised = !closing;
    else if (BREAKS.includes(name)) [text, broken] = [`${text}\n`, true];
    else if (/^(h\d|caption)$/.test(name) && !cell) [title, text] = [closing ? withoutEntities(text).text : title, ''];
    else if (name === 'table') {
      if (table) endTable();
      if (!closing) [table, row] = [new Spanned({ file, typed: pastedAt !== undefined }, budget), 0];
    } else if (name === 'tr' || name === 'td' || name === 'th') {
      endCell();
      if (name === 'tr') table?.endRow();
      const struck = /line-through/i.test(attributes);
      if (name === 'tr') struckRow = struck;
      if (!closing && name === 'tr') row++;
      else if (!closing) [cell, row] = [{ attributes, line, struck: struck || struckRow }, Math.max(1, row)];
    }
  }
  if (cell && !hiddenBy) addText(html.slice(from));
  endTable();
  return tabs;
}
