/** Brings together what two tabs have made of the same work. */
import { sameFiles, type Work } from './work.ts';

/** Each entry is ours if we changed it, and otherwise theirs. */
function entryByEntry<T extends object>(base: T, ours: T, theirs: T): T {
  const alike = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);
  const keys = Object.keys({ ...ours, ...theirs }) as (keyof T)[];
  const pick = (key: keyof T): unknown =>
    alike(ours[key], base[key]) && !alike(ours[key], theirs[key]) ? theirs[key] : ours[key];
  return Object.fromEntries(keys.map((key) => [key, pick(key)]).filter(([, value]) => value !== undefined));
}

/** Nothing if each has changed the rules in its own way. */
export function merged(base: Work, ours: Work, theirs: Work): Work | undefined {
  const differ = (one: Work, other: Work): boolean => !sameFiles(one.files, other.files);
  if (differ(ours, base) && differ(theirs, base) && differ(ours, theirs)) return undefined;
  // A history leads back only from the very files that it was made on.
  const { files, history } =
    differ(theirs, base) || (ours.history === base.history && !differ(ours, base)) ? theirs : ours;
  return {
    ...entryByEntry(base, ours, theirs),
    files,
    history,
    values: entryByEntry(base.values, ours.values, theirs.values),
    pins: entryByEntry(base.pins, ours.pins, theirs.pins),
    view: ours.view,
    changedAt: ours.changedAt > base.changedAt ? Math.max(ours.changedAt, theirs.changedAt + 1) : theirs.changedAt,
  };
}
