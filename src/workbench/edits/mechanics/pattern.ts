/**
 * A rule with blanks in it, which can be filled in and read back. `{need}` is a blank, and `{~need}` the same of the
 * other figure. What is between square brackets is left out unless all its blanks are filled, and `{cover?}` is a blank
 * that only decides that.
 */

/** An empty value leaves its blank unfilled. */
export type Filling = Record<string, string>;

export const TICKED = 'yes';

const BLANK = /\{(~?)(\w+)(\??)\}/g;
const WORD = String.raw`[\p{L}_][\p{L}\p{M}\d_]*`;
const STAT = String.raw`(self|target|weapon)\.("[^"\n]*"|${WORD})`;
const VALUE = String.raw`${STAT.replaceAll('(', '(?:')}|\d*D\d+|\d+(?:\.\d+)?|\([^()\n]*\)|${WORD}`;

/** Whose stat a value reads, and its name, if it is just that. */
export function statIn(value: string): [owner: string, name: string] | undefined {
  const [, owner, name] = new RegExp(`^${STAT}$`, 'u').exec(value) ?? [];
  return owner ? [owner, name.replaceAll('"', '')] : undefined;
}

const mirrored = (value: string): string =>
  value.replace(/^(self|target)\./, (owner) => (owner === 'self.' ? 'target.' : 'self.'));

export const filledIn = (pattern: string, filling: Filling): string =>
  pattern
    .replace(/\[([^\]]*)\]/g, (_, part: string) =>
      [...part.matchAll(BLANK)].every(([, , key]) => filling[key]) ? part : '',
    )
    .replace(BLANK, (_, other, key, silent) => (silent ? '' : other ? mirrored(filling[key]) : filling[key]));

/** Nothing, unless filling in the pattern gives just this text. */
export function fillingOf(pattern: string, text: string): Filling | undefined {
  const blanks: [key: string, isSilent: boolean][] = [];
  const source = pattern
    .trimEnd()
    .replace(/[.*+()]/g, '\\$&')
    .replaceAll('[', '(?:')
    .replaceAll(']', ')?')
    .replace(BLANK, (_, other, key, silent) => {
      if (!other) blanks.push([key, Boolean(silent)]);
      return silent ? '()' : other ? `(?:${VALUE})` : `(${VALUE})`;
    });
  const [, ...found] = new RegExp(`^${source}$`, 'u').exec(text.trimEnd()) ?? [];
  const filling: Filling = Object.fromEntries(blanks.map(([key]) => [key, '']));
  for (const [index, value] of found.entries()) {
    const [key, isSilent] = blanks[index];
    if (value !== undefined) filling[key] = isSilent ? filling[key] || TICKED : value;
  }
  return found.length > 0 && filledIn(pattern, filling).trimEnd() === text.trimEnd() ? filling : undefined;
}
