/** Finds the files that rules name, among those that are open and the bundled games. */

import { type Document, quote, refuse } from '../base/problems.ts';
import type { Files as LibraryFiles } from '../library/files.ts';
import type { RulesetSource } from '../ruleset/model.ts';
import { type Files, finderIn, loadLibrary, sourceOfFiles } from './files.ts';

export interface BundledGame {
  /** As the command line takes it. */
  key: string;
  name: string;
  about: string;
  text: string;
}

/** The build writes them in. */
declare const BUNDLED_GAMES: BundledGame[], BUNDLED_TEMPLATES: BundledGame[];

export const GAMES = BUNDLED_GAMES;
export const TEMPLATES = BUNDLED_TEMPLATES;

const BUNDLED = GAMES.map(({ key, text }) => ({ name: `(bundled)/${key}.yaml`, text }));

export const isBundled = ({ name }: Document): boolean => BUNDLED.some((game) => game.name === name);

export const baseName = (path: string): string => path.split(/[/\\]/).at(-1) ?? path;

/** With every game that they might extend. */
export const withBundled = (files: Files): Files => ({ ...files, documents: [...files.documents, ...BUNDLED] });

export const withoutBundled = (files: Files): Files => ({
  ...files,
  documents: files.documents.filter((document) => !isBundled(document)),
});

const elsewhere = (path: string): never => refuse(`${quote(path)} can be read only by the command line.`);

export const sourceIn = (files: Files): RulesetSource => sourceOfFiles(withBundled(files));

/** The editors find files in the same way, so what is edited is what is played. */
export function libraryFilesOf(files: Files): LibraryFiles {
  // A file that is missing is told of now, before any fault in a form that could not be filled in without it.
  const [main] = sourceIn(files).files;
  return {
    find: (_, { text }) => (text === main.name ? main : elsewhere(text)),
    // Older rules that name a bundled game mean that game, even if an edited copy of it is open.
    findFrom: (reference, from, ...more) =>
      finderIn(
        withBundled(files).documents.some(({ name }) => name === from.name) ? withBundled(files).documents : BUNDLED,
      )(reference, from, ...more),
    findSheet: (_, path) => elsewhere(path),
    loadLibrary,
    readLines: () => undefined,
    readText: elsewhere,
  };
}
