/** Measures and wraps text in columns, as a terminal sets it. */
import stringWidth from 'string-width';

/** Nearly all text has only these, which take a column each. The library is slow to start, and slow at every letter. */
const NARROW = /^[ -~–─·]*$/;

export const columnsOf = (text: string): number => (NARROW.test(text) ? text.length : stringWidth(text));

export const wordsIn = (text: string): number => text.match(/\S+/g)?.length ?? 0;

function piecesOf(word: string, width: number, measure: typeof columnsOf): string[] {
  if (measure(word) <= width) return [word];
  const pieces = [''];
  for (const letter of word) {
    if (measure(pieces[pieces.length - 1] + letter) > width) pieces.push('');
    pieces[pieces.length - 1] += letter;
  }
  return pieces;
}

/** Breaks at spaces, and inside a word only if it is longer than a line. Gives at least one line. */
export function wrap(text: string, width: number, measure = columnsOf): string[] {
  const lines: string[] = [];
  for (const word of text.trim().split(/\s+/)) {
    for (const piece of piecesOf(word, width, measure)) {
      const last = lines.length - 1;
      if (last >= 0 && measure(`${lines[last]} ${piece}`) <= width) lines[last] += ` ${piece}`;
      else lines.push(piece);
    }
  }
  return lines;
}

/** The number of lines in the tallest of some wrapped texts. */
export const tallestOf = (texts: string[][]): number => Math.max(...texts.map(({ length }) => length));
