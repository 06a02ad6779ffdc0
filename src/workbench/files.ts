/** A game as the texts that the editors change, and the way from them to a ruleset. */

import Papa from 'papaparse';
import type { LoadLibrary } from '../base/libraries.ts';
import { listNames, nameKey } from '../base/names.ts';
import { type Document, quote, refuse } from '../base/problems.ts';
import type { TextFile } from '../base/text-file.ts';
import type { RulesetSource } from '../ruleset/model.ts';
import { type FindFile, gatherSource } from '../ruleset/read/source.ts';
import { documentOf, isSheet, type SheetDocument } from '../ruleset/sheets/lower.ts';
import { type Choice, openSheet } from '../ruleset/sheets/open.ts';

export interface Files {
  /** The name of the rule file that is being edited. */
  main: string;
  /** That file, those that it extends, and their sheets. A workbook is there as the sheets that were read from it. */
  documents: TextFile[];
}

/** All the files of a game that are not Unicode are read in one code page. */
export const codePageOf = ({ documents }: Files): string | undefined =>
  documents.find(({ encoding }) => encoding)?.encoding;

/** Text needs no other library. */
export const loadLibrary = (() => Papa) as LoadLibrary;

export const asSheet = (document: Document, choice: Choice): SheetDocument =>
  isSheet(document) ? document : documentOf(openSheet(document.name, document.text, loadLibrary, choice));

function pathFrom(from: string, reference: string): string {
  const steps = from.split('/').slice(0, -1);
  for (const step of reference.split(/[/\\]/)) {
    if (step === '..') steps.pop();
    else if (step !== '.') steps.push(step);
  }
  return steps.join('/');
}

const stemOf = (path: string): string => nameKey(path.replace(/^.*[/\\]|\.ya?ml$/gi, ''));

/** By path; or by name alone, for a bundled game, or a file that lost its folder when it was dropped on a page. */
export function finderIn(documents: Document[]): FindFile {
  return (reference, from, span, choice) => {
    const path = pathFrom(from.name, reference);
    const others = documents.filter((document) => document.name !== from.name);
    const exact = others.filter(({ name }) => [path, `${path}.yaml`, `${path}.yml`].includes(name));
    const loose = /[./\\]/.test(reference) ? others.filter(({ name }) => !name.includes('/')) : others;
    const named = exact.length > 0 ? exact : loose.filter(({ name }) => stemOf(name) === stemOf(reference));
    if (named.length === 0) refuse(`${quote(reference)} is not among the open files. Open it with the rules.`, span);
    if (!choice) return named[0];
    const wanted = nameKey(choice.tab ?? choice.usual ?? '');
    const tab = named.find((each) => isSheet(each) && nameKey(each.sheet.tab ?? '') === wanted);
    const tabs = named.filter(isSheet).flatMap(({ sheet }) => sheet.tab ?? []);
    if (!tab && tabs.length > 1)
      refuse(`Say which sheet of ${reference} is meant, after a \`#\`: ${listNames(tabs, 'or')}.`, span);
    const found = asSheet(tab ?? named[0], choice);
    const only = found.sheet.tab;
    // The only sheet that is open must not stand in for the one that was meant.
    if (choice.tab === undefined || only === undefined || nameKey(only) === wanted) return found;
    refuse(`${reference} has no sheet ${quote(choice.tab)}. Name one, as in ${quote(`${reference}#${only}`)}.`, span);
  };
}

/** The name of a file for a game, without its ending. */
export const fileNameFor = (game: string): string =>
  (
    game
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}\d]+/gu) ?? ['game']
  )
    .join('-')
    .replace(/(?<=^.{60}).*/u, '');

export const mainOf = ({ main, documents }: Files): Document =>
  documents.find(({ name }) => name === main) ?? refuse(`${quote(main)} is not among the open files.`);

export const sourceOfFiles = (files: Files, added: Document[] = []): RulesetSource =>
  gatherSource(mainOf(files), finderIn(files.documents), [], added);
