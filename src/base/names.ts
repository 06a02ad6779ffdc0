import { distance } from 'fastest-levenshtein';
import { quote } from './problems.ts';

const LISTED_NAMES = 12;

/** Names ignore letter case, and a space, `-` and `_` are alike. */
export function nameKey(name: string): string {
  if (!/[^a-z\d-]|--/.test(name)) return name;
  return name
    .normalize('NFC')
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, '-');
}

export const namesOf = (things: { values(): Iterable<{ name: string }> }): string[] =>
  [...things.values()].map(({ name }) => name);

/** As it must be spelt in a rule, where a hyphen is a minus. */
export const inRule = (name: string): string => name.replace(/[\s-]+/g, '_');

/** The known name nearest to a misspelt one, if any is near enough to be what was meant. */
export function nearestName(wrong: string, known: Iterable<string>): string | undefined {
  const key = nameKey(wrong).slice(0, 200);
  let best: string | undefined;
  let least = Math.max(1, Math.ceil(key.length / 3)) + (key.length > 3 ? 1 : 0.5);
  for (const name of known) {
    const other = nameKey(name);
    const sameLetters = other.length === key.length && [...other].sort().join() === [...key].sort().join();
    const gap = Math.min(distance(key, other), sameLetters ? 1 : Infinity);
    if (gap < least) [best, least] = [name, gap];
  }
  return best;
}

export function listNames(names: readonly string[], joiner = 'and'): string {
  const quoted = names.slice(0, LISTED_NAMES).map(quote);
  if (names.length > LISTED_NAMES) return `${quoted.join(', ')} ${joiner} ${names.length - LISTED_NAMES} more`;
  return quoted.length < 2 ? quoted.join('') : `${quoted.slice(0, -1).join(', ')} ${joiner} ${quoted.at(-1)}`;
}

/** The sentence that follows "X is not a …": the likely name, or else the choices. */
export function suggestion(wrong: string, known: Iterable<string>, prefix = ''): string {
  const names = [...known];
  const near = nearestName(wrong, names);
  if (near !== undefined) return `Did you mean ${quote(prefix + near)}?`;
  return names.length === 0 ? 'There are none.' : `Choose from ${listNames(names, 'or')}.`;
}

/** Orders text the same way on every machine, whatever its locale. */
export const byText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
