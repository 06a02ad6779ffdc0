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

const contentOf = ({ files, values, pins }: Work): string =>
  JSON.stringify([
    files.documents.map(({ name, text }) => [name, text]),
    ...[values, pins].map((each) => Object.entries(each).sort()),
  ]);

interface Crossing {
  both: Work;
  /** A version whose rules could not be taken in. */
  spare?: Work;
  /** Whether `both` has anything that theirs lacks. */
  isNew: boolean;
}

/** For two writes that crossed. Both tabs come to the same, whichever of them is asked, so the later version comes first. */
export function crossed(fork: Work, ours: Work, theirs: Work): Crossing {
  const areLater =
    ours.changedAt === theirs.changedAt ? contentOf(ours) > contentOf(theirs) : ours.changedAt > theirs.changedAt;
  const [later, earlier] = areLater ? [ours, theirs] : [theirs, ours];
  const whole = merged(fork, later, earlier);
  const kept = whole ?? later;
  const isNew = contentOf(kept) !== contentOf(theirs);
  const files = sameFiles(kept.files, ours.files) ? ours.files : kept.files;
  const changedAt = isNew ? later.changedAt + 1 : theirs.changedAt;
  return { both: { ...kept, files, view: ours.view, changedAt }, spare: whole ? undefined : earlier, isNew };
}
