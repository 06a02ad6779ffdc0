import { LIMITS } from './limits.ts';
/** Text that a user wrote: a file, or one argument of a command. */
export interface Document {
  name: string;
  text: string;
  /** If it is one cell of a sheet: its row and column from 1, and where it is in words. */
  cell?: { row: number; column: number; label: string };
}

/** A stretch of text to be parsed, and where each of its characters lies in its document. */
export interface Source {
  text: string;
  document: Document;
  locate: (offset: number) => number;
}

export interface Span {
  source: Source;
  start: number;
  end: number;
}

export interface Place {
  file: string;
  line: number;
  column: number;
  length: number;
  lineText: string;
  /** For a cell of a sheet, where it is in words. Then `line` is its row, and `lineText` is what it holds. */
  cell?: string;
}

/** Plain data, so that it can cross from a worker. */
export interface Problem {
  message: string;
  place?: Place;
}

const SHOWN_COLUMNS = 110;
const SHOWN_PROBLEMS = 50;

/** A fault in what the user gave us. Fronts print its message and no stack. */
export class InputError extends Error {
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    const distinct = [...new Map(problems.map((each) => [describeProblem(each), each]))];
    const shown = distinct.slice(0, SHOWN_PROBLEMS).map(([text]) => text);
    if (distinct.length > shown.length) shown.push(`…and ${distinct.length - shown.length} more.`);
    super(shown.join('\n'));
    this.name = 'InputError';
    this.problems = distinct.map(([, each]) => each);
  }
}

export const sourceIn = (document: Document): Source => ({ text: document.text, document, locate: (offset) => offset });
export const sourceOf = (name: string, text: string): Source => sourceIn({ name, text });

export const wholeOf = (source: Source): Span => ({ source, start: 0, end: source.text.length });
export const joinSpans = (first: Span, last: Span): Span => ({ ...first, end: last.end });
export const textOf = (span: Span): string => span.source.text.slice(span.start, span.end);

/** A user's words inside a message, shortened if they would swamp it. */
export function quote(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  return `\`${line.length > 60 ? `${line.slice(0, 59)}…` : line}\``;
}

/** A queue's address may be put in a file by mistake. The line keeps its length, so that its marks stay in place. */
const withoutLogins = (line: string): string =>
  line.replace(/(?<=rediss?:\/\/)\S{1,500}(?=@)/gi, (login) => '*'.repeat(login.length));

function placeOf({ source, start, end }: Span): Place {
  const { name, text, cell } = source.document;
  if (cell) return { file: name, line: cell.row, column: cell.column, length: 1, lineText: text, cell: cell.label };
  const from = source.locate(start);
  const to = end > start ? source.locate(end - 1) + 1 : from + 1;
  const lineStart = from === 0 ? 0 : text.lastIndexOf('\n', from - 1) + 1;
  const lineBreak = text.indexOf('\n', from);
  const lineText = text.slice(lineStart, lineBreak < 0 ? undefined : lineBreak).replace(/\r$/, '');
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < lineStart; at = text.indexOf('\n', at + 1)) line++;
  const length = Math.max(1, Math.min(to, lineStart + lineText.length) - from);
  return { file: name, line, column: from - lineStart + 1, length, lineText: withoutLogins(lineText) };
}

/** A source stands for the whole of itself. */
export function problem(message: string, at?: Span | Source): Problem {
  return at ? { message, place: placeOf('locate' in at ? wholeOf(at) : at) } : { message };
}

export function refuse(message: string, at?: Span | Source): never {
  throw new InputError([problem(message, at)]);
}

export function checkSize(name: string, bytes: number, most: number = LIMITS.fileBytes): void {
  if (bytes > most) refuse(`${name} is too large: the limit is ${most / 1e6} MB.`);
}

/** Those of a caught error. Any that is not about the user's input is thrown again. */
export function problemsOf(error: unknown): Problem[] {
  if (error instanceof InputError) return error.problems;
  throw error;
}

/** Runs one check among many: its problems join the list, and the rest still run. */
export function attempt<T>(problems: Problem[], work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    problems.push(...problemsOf(error));
    return undefined;
  }
}

/** For work whose every failure means the same, such as reading a file that may not be there. */
export function orNothing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Control characters in a stranger's file must not reach the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, ' ');

export function describeProblem({ message, place }: Problem): string {
  if (!place) return printable(message);
  if (place.cell) return printable(`${place.cell}: ${message}`);
  const skipped = place.column > SHOWN_COLUMNS - 20 ? place.column - 40 : 0;
  const excerpt = place.lineText.slice(skipped, skipped + SHOWN_COLUMNS);
  const indent = place.column - 1 - skipped;
  const carets = '^'.repeat(Math.max(1, Math.min(place.length, excerpt.length - indent)));
  const gutter = String(place.line).padStart(5);
  return printable(
    `${place.file}:${place.line}:${place.column}  ${message}\n` +
      `${gutter} | ${excerpt}\n${' '.repeat(gutter.length)} | ${' '.repeat(indent)}${carets}`,
  );
}

/** Like `map`, but a fault in one item doesn't hide those in the others. */
export function readAll<Item, Read>(items: readonly Item[], read: (item: Item, index: number) => Read): Read[] {
  const problems: Problem[] = [];
  const all = items.map((item, index) => attempt(problems, () => read(item, index)));
  refuseAll(problems);
  return all as Read[];
}

export function withFaultsChanged<T>(work: () => T, change: (fault: Problem) => Problem): T {
  const problems: Problem[] = [];
  const result = attempt(problems, work);
  refuseAll(problems.map(change));
  return result as T;
}

export const prefixed =
  (prefix: string) =>
  (fault: Problem): Problem => ({ ...fault, message: `${prefix}: ${fault.message}` });

/** Does nothing if there are none. */
export function refuseAll(faults: (Problem | string)[]): void {
  if (faults.length > 0)
    throw new InputError(faults.map((fault) => (typeof fault === 'string' ? problem(fault) : fault)));
}

/** A stretch of a source, without the spaces at its ends. */
export function partOf({ text, document, locate }: Source, start: number, end = text.length): Source {
  const part = text.slice(start, end);
  const from = start + part.length - part.trimStart().length;
  return { text: part.trim(), document, locate: (offset) => locate(from + offset) };
}

/** Cuts at each `mark` that is not inside quotes or brackets. */
export function piecesOf(source: Source, mark: string): Source[] {
  const pieces: Source[] = [];
  let [start, depth, quoted] = [0, 0, false];
  for (let at = 0; at < source.text.length; at++) {
    const letter = source.text[at];
    // A quote that follows a digit is inches.
    if (letter === '"' && (quoted || !/\d/.test(source.text[at - 1] ?? ''))) quoted = !quoted;
    if (quoted) continue;
    depth += Number('[{('.includes(letter)) - Number(']})'.includes(letter));
    if (letter !== mark || depth > 0) continue;
    pieces.push(partOf(source, start, at));
    start = at + 1;
  }
  return [...pieces, partOf(source, start)];
}
