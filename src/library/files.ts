/** The files that options name, wherever a front keeps them. */

import type { LoadLibrary } from '../base/libraries.ts';
import { type Document, readAll, type Source, sourceOf } from '../base/problems.ts';
import type { FindFile } from '../ruleset/read/source.ts';
import type { Section } from '../ruleset/sheets/headings.ts';
import { type Opener, openerFrom } from '../studies/opener.ts';
import type { Locate } from '../studies/options.ts';

export type Shelf = 'rulesets' | 'experiments';

export const SECTIONS = ['units', 'gear'] as const;

/** How a front gets at what a request names: from a disk, or from the pages of an editor. */
export interface Files {
  /** By its path or its bundled name. */
  find: (shelf: Shelf, reference: Source) => Document;
  /** A rule file that another file names. */
  findFrom: FindFile;
  /** A sheet that adds to a section, marked as `usedAs` does. */
  findSheet: (section: Section, reference: string) => Document;
  loadLibrary: LoadLibrary;
  /** The lines of a file that are not blank or remarks; or nothing, if this does not look like a path. */
  readLines: (path: string) => Source[] | undefined;
  readText: (path: string) => Source;
}

/** For the files that a study's own options name. Their paths start from where the user is. */
export const openerOf = ({ findFrom }: Files): Opener => openerFrom(findFrom, { name: '', text: '' });

/** Opens each sheet of `units` and `gear`, and reports the faults of all of them at once. */
export function openSheets<Given>(
  options: Partial<Record<Section, Given | Given[]>>,
  open: (section: Section, given: Given) => Document,
): Document[] {
  const given = (section: Section): Given[] =>
    options[section] === undefined ? [] : ([options[section]].flat() as Given[]);
  return readAll(SECTIONS, (section) => readAll(given(section), (each) => open(section, each))).flat();
}

/** A `field` that names a file gives its lines as lists, and `from` locates its file's text. */
export function withFiles<Options extends object>(
  [options, typed]: [Options, Locate],
  { readLines, readText }: Pick<Files, 'readLines' | 'readText'>,
): [Options, Locate] {
  const { field, list = [], from } = options as { field?: string; list?: string[]; from?: string };
  const locate: Locate = (key, index) => (key === 'from' && from !== undefined ? readText(from) : typed(key, index));
  // Settings may follow the file, as in `lists.txt, tolerance=10%`. Its own name may have a comma too.
  const [, path = '', settings] = /^(.*?\.\w+)\s*,(.*[^\s])\s*$/.exec(field ?? '') ?? [];
  const isSplit = settings !== undefined && !path.includes('=') && /^[^/\\.]*(=|$)/.test(settings);
  const lines = field === undefined ? undefined : readLines(isSplit ? path : field);
  if (!lines) return [options, locate];
  const rest = isSplit ? settings.trim() : undefined;
  const withLines: Locate = (key, index) =>
    key === 'field' && rest
      ? sourceOf(key, rest)
      : (key === 'list' && lines[(index ?? 0) - list.length]) || locate(key, index);
  return [{ ...options, field: rest, list: [...list, ...lines.map(({ text }) => text)] }, withLines];
}
