/** The disk, as the part of the library that knows no paths asks for it: rule files, sheets and lists. */

import { dirname, resolve } from 'node:path';
import { quote, refuse, type Span, wholeOf } from '../../base/problems.ts';
import { encodingNamed } from '../../base/text.ts';

import { documentOf, type SheetDocument, usedAs } from '../../ruleset/sheets/lower.ts';
import { type Choice, openSheet, splitReference } from '../../ruleset/sheets/open.ts';
import type { Files } from '../files.ts';
import { findDocument, isFile, loadLibrary, pathFrom, readBytes, readLines, readText } from './files.ts';

export function findSheet(path: string, choice: Choice, span?: Span): SheetDocument {
  if (!isFile(path)) {
    const advice = /^https?:/.test(path) ? 'Download it as .xlsx or .csv first.' : 'Check its path.';
    refuse(`${quote(path)} is not a file. ${advice}`, span);
  }
  return documentOf(openSheet(...readBytes(path), loadLibrary, choice));
}

/** `encoding` is that of any file that is not Unicode. */
export function diskIn(encoding?: string): Files {
  const codePage = encoding === undefined ? undefined : encodingNamed(encoding);
  return {
    find: (shelf, reference) => findDocument(shelf, reference.text, '.', { span: wholeOf(reference), codePage }),
    findFrom: (reference, from, span, sheet) =>
      sheet
        ? findSheet(pathFrom(dirname(from.name), reference), { ...sheet, codePage }, span)
        : findDocument('rulesets', reference, dirname(from.name), { span, except: resolve(from.name), codePage }),
    findSheet(usual, reference) {
      const [path, tab] = isFile(reference) ? [reference] : splitReference(reference);
      return usedAs(findSheet(path, { tab, usual, codePage }), usual);
    },
    loadLibrary,
    readLines: (path) => readLines(path, codePage),
    readText: (path) => readText(path, codePage),
  };
}
