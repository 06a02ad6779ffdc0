/** Opening and saving the game's own files, when the page is served by `steelyard workbench`. */
import { refuse } from '../../base/problems.ts';
import { codePageOf, type Files } from '../files.ts';

export interface Local {
  /** Tells this folder from any other that has been served at the same address. */
  folder: string;
  /** The game that the command was given. */
  files?: Opened;
  /** The rule files in the game's folder. */
  list(): Promise<string[]>;
  /** `encoding` is that of any file that is not Unicode. */
  open(name: string, encoding?: string): Promise<Files>;
  /** For each file, something that changes whenever it is written; or nothing, if it is not there. */
  stamps(names: string[]): Promise<(string | null)[]>;
  /**
   * Writes the files that differ from `saved`, which is what the folder held of this game; a game from elsewhere has
   * none. If any is otherwise on disk, none is written, and they come back as they now are. `seen` are the conflicts
   * that the user has chosen to overwrite.
   */
  save(files: Files, saved?: Files, seen?: Conflicts): Promise<{ saved: string[] } | { conflict: Conflicts }>;
}

/** A file, and the text that it is thought to have on disk: none if it is not there. */
export interface Edit {
  name: string;
  text: string;
  before: string | null;
  /** The code pages of `text` and of `before`. They differ once the user has chosen another. */
  encoding?: string;
  readAs?: string;
}

export interface Opened extends Files {
  /** It came with Steelyard, and is not in the folder. */
  bundled?: boolean;
}

/** The files that were not as they were thought to be, with their text on disk. */
export type Conflicts = { name: string; text: string | null }[];

/** The server marks its page with this and its folder's id, so that on any other host there is no need to ask. */
export const LOCAL_MARK = 'steelyard-local';

async function ask<T>(folder: string, action: string, body: object = {}): Promise<T> {
  const request = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(`/local/${action}?${folder}`, request).catch(() =>
    refuse('`steelyard workbench` has stopped. Start it again, or download your work.'),
  );
  const { result, error } = await response
    .json()
    .catch(() => ({ error: 'The server gave no answer that can be read.' }));
  return error === undefined ? result : refuse(error);
}

export async function openLocal(): Promise<Local | undefined> {
  const folder = document.querySelector<HTMLMetaElement>(`meta[name="${LOCAL_MARK}"]`)?.content;
  if (!folder) return undefined;
  // If that game has gone since the command started, the page still opens.
  const first = await ask<Opened | null>(folder, 'start').catch(() => null);
  return {
    folder,
    files: first ?? undefined,
    list: () => ask(folder, 'list'),
    open: (name, encoding) => ask(folder, 'open', { name, encoding }),
    stamps: (names) => ask(folder, 'stamps', { names }),
    async save({ main, documents }, saved, seen = []) {
      const onDisk = new Map([...(saved?.documents ?? []), ...seen].map(({ name, text }) => [name, text]));
      const readAs = saved && codePageOf(saved);
      // The sheets of a workbook are never changed here.
      const edits = documents
        .filter((each) => !('sheet' in each) && (each.name === main || each.text !== onDisk.get(each.name)))
        .map(({ name, text, encoding }): Edit => ({ name, text, before: onDisk.get(name) ?? null, encoding, readAs }));
      const found = await ask<Conflicts>(folder, 'save', { edits });
      if (found.length === 0) return { saved: edits.map(({ name }) => name) };
      return { conflict: [...seen.filter((old) => !found.some(({ name }) => name === old.name)), ...found] };
    },
  };
}
