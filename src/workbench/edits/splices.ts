/** Changes to a text, each of one stretch of it. */
import type { Span } from '../../base/problems.ts';
import { asTyped } from '../../ruleset/read/yaml.ts';

export interface Splice {
  from: number;
  to: number;
  insert: string;
}

export const over = ({ start, end }: Span, insert: string): Splice => ({ from: start, to: end, insert });

/** Those at one place are made in the order given. */
export function spliced(text: string, splices: Splice[]): string {
  let [result, at] = ['', 0];
  for (const { from, to, insert } of splices.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    result += text.slice(at, from) + insert;
    at = Math.max(at, to);
  }
  return result + text.slice(at);
}

export function spliceBetween(before: string, after: string, offset: number): Splice[] {
  if (before === after) return [];
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return [{ from: offset + start, to: offset + before.length - end, insert: after.slice(start, after.length - end) }];
}

/** A rule file is read with plain line ends, and spaces for tabs. This fits changes to that text to the file itself. */
export function asWritten(written: string, splices: Splice[]): Splice[] {
  const read = asTyped(written);
  if (read === written) return splices;
  const places = [0];
  let tabbed = false;
  for (let at = 0; at < written.length; at++) {
    const [letter, next] = [written[at], read[places.length - 1]];
    if (letter === next || (letter === '\r' && written[at + 1] !== '\n')) places.push(at + 1);
    else if (letter === '\t') {
      places.push(at + 1, at + 1);
      tabbed = true;
    }
  }
  const [lineEnd] = /\r\n?/.exec(written) ?? ['\n'];
  return splices.map(({ from, to, insert }) => {
    const indented = insert.replace(/^(?: {2})+/gm, (spaces) => (tabbed ? '\t'.repeat(spaces.length / 2) : spaces));
    return { from: places[from], to: places[to], insert: indented.replaceAll('\n', lineEnd) };
  });
}
