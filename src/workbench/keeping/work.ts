/** One game as somebody is working on it, and how the browser keeps it. */
import * as z from 'zod';
import type { Files } from '../files.ts';
import { FIELDS, isPrivate, VIEWS } from '../studies/questions.ts';
import { scoreSchema } from '../studies/scores.ts';
import { historySchema } from './history.ts';

const LONGEST_VALUE = 20_000;
const MOST_DOCUMENTS = 200;

const filesSchema: z.ZodType<Files> = z
  .strictObject({
    main: z.string().min(1).max(500),
    documents: z
      .array(
        z.strictObject({
          name: z.string().max(500),
          text: z.string(),
          encoding: z.string().max(40).optional(),
          sheet: z.strictObject({ tab: z.string().optional(), use: z.string().optional() }).optional(),
        }),
      )
      .max(MOST_DOCUMENTS),
  })
  .refine(({ main, documents }) => documents.some(({ name }) => name === main));

/** What a link carries. */
export const sharedSchema = z.strictObject({
  files: filesSchema,
  values: z
    .record(
      z.string().refine((id) => FIELDS.has(id)),
      z.string(),
    )
    .refine((values) => Object.entries(values).every(([id, text]) => isPrivate(id) || text.length <= LONGEST_VALUE)),
  view: z.enum(VIEWS.map(({ name }) => name)),
});

const workSchema = z.object({
  id: z.string(),
  /** The game's name, when its rules could last be read. */
  name: z.string(),
  origin: z.enum(['bundled', 'file', 'link', 'folder']),
  files: filesSchema,
  /** The id of the folder from which the command opened it. */
  folder: z.string().optional(),
  /** For a game from the folder: what was on disk when it was last opened or saved. */
  saved: filesSchema.optional(),
  /** The files that the last save left out, since the rules did not use them. */
  unused: z.array(z.string()).optional(),
  values: z.record(z.string(), z.string()),
  view: z.string(),
  /** The views that have been looked at. */
  opened: z.array(z.string()),
  /** By view. */
  pins: z.record(z.string(), z.array(scoreSchema)),
  /** By view: the options with which each pin was played. */
  pinnedWith: z.record(z.string(), z.record(z.string(), z.unknown())).optional(),
  history: historySchema.optional(),
  /** The mark of the write that kept it, and then those of the writes that it has taken in. */
  lineage: z.array(z.string()).optional(),
  /** When the user last changed it, or 0 if they have not. */
  changedAt: z.number(),
});

export type Shared = z.output<typeof sharedSchema>;
export type Work = z.output<typeof workSchema>;

const PREFIX = 'steelyard.work.';
const LAST = 'steelyard.last';

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

export function newWork(origin: Work['origin'], name: string, shared: Partial<Shared> & { files: Files }): Work {
  const { files, values = {}, view = VIEWS[0].name } = shared;
  return { id: newId(), name, origin, files, values, view, opened: [view], pins: {}, changedAt: 0 };
}

export const sameFiles = (one: Files, other: Files): boolean =>
  one.main === other.main &&
  one.documents.length === other.documents.length &&
  one.documents.every((ours) => other.documents.some(({ name, text }) => name === ours.name && text === ours.text));

export const without = (files: Files, names: string[]): Files => ({
  ...files,
  documents: files.documents.filter(({ name }) => !names.includes(name)),
});

export const isUnsaved = ({ files, saved, unused = [] }: Work): boolean =>
  saved !== undefined && !sameFiles(without(files, unused), saved);

/** Whether it is a game of the folder that is being served. */
export const isIn = ({ origin, folder }: Work, local?: { folder: string }): boolean =>
  origin === 'folder' && local !== undefined && folder === local.folder;

/** Whether it holds anything of the user's that is not on disk. */
export const isOwn = (work: Work): boolean => work.changedAt > 0 && (work.origin !== 'folder' || isUnsaved(work));

/** One that lives in the browser alone. */
export const copyOf = (work: Work): Work => ({
  ...work,
  id: `${work.id}-${work.changedAt}`,
  origin: 'file',
  saved: undefined,
});

/** What the browser would not keep, by id. It lasts as long as the page. */
const unkept = new Map<string, Work>();

export const isUnkept = ({ id }: Work): boolean => unkept.has(id);

export const wouldLoseWork = (): boolean => [...unkept.values()].some(isOwn);

/** A browser may refuse storage altogether, or have no room left. */
function stored<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

const workIn = (text?: string | null): Work | undefined => stored(() => workSchema.parse(JSON.parse(text ?? '')));

const workAt = (key: string): Work | undefined => workIn(stored((storage) => storage.getItem(key)));

/** As any other tab would find it. */
export const keptWork = (id: string): Work | undefined => workAt(PREFIX + id);

/** With those that only this page holds. The latest first. */
export const keptWorks = (): Work[] =>
  (stored(Object.keys) ?? [])
    .flatMap((key) => (key.startsWith(PREFIX) && workAt(key)) || [])
    .filter((work) => !isUnkept(work))
    .concat([...unkept.values()])
    .sort((one, other) => other.changedAt - one.changedAt);

/** What this tab had open; or else, unless `ownOnly`, what any tab had. */
export const lastWork = (ownOnly: boolean): Work | undefined =>
  keptWork(stored((storage) => sessionStorage.getItem(LAST) ?? (ownOnly ? '' : storage.getItem(LAST))) ?? '');

/** Gives whether the browser took it. If not, the page holds it. */
export function keep(work: Work): boolean {
  unkept.set(work.id, work);
  // If room is short, the work matters more than its history.
  for (const version of [work, { ...work, history: undefined }]) {
    if (!isUnkept(work)) break;
    stored((storage) => {
      storage.setItem(PREFIX + work.id, JSON.stringify(version));
      unkept.delete(work.id);
      for (const each of [storage, sessionStorage]) each.setItem(LAST, work.id);
    });
  }
  return !isUnkept(work);
}

let lasting: Promise<boolean> | undefined;

/** Asks the browser, once, not to clear what it keeps here. Gives whether it has agreed. */
export function keepForGood(): Promise<boolean> {
  lasting ??= navigator.storage?.persist?.().catch(() => false) ?? Promise.resolve(false);
  return lasting;
}

export function forget({ id }: Work): void {
  unkept.delete(id);
  stored((storage) => storage.removeItem(PREFIX + id));
}

/** Calls back with what another tab wrote, which may have been written over since. Gives the way to stop. */
export function onChangeElsewhere(id: string, changed: (written?: Work) => void): () => void {
  const listen = ({ key, newValue }: StorageEvent): void => void (key === PREFIX + id && changed(workIn(newValue)));
  addEventListener('storage', listen);
  return () => removeEventListener('storage', listen);
}
