/** Changes to a text, each of one stretch of it. */

export interface Splice {
  from: number;
  to: number;
  insert: string;
}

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
