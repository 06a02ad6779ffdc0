/** What files that are dropped on an open game would do to it. */
import { listNames } from '../../base/names.ts';
import { attempt } from '../../base/problems.ts';
import type { TextFile } from '../../base/text-file.ts';
import { mergedTree } from '../../ruleset/read/source.ts';
import { sourceIn, withBundled } from '../bundled.ts';
import { rowChanges } from '../edits/add-sheet.ts';
import type { Files } from '../files.ts';
import { aboutRows } from '../studies/remarks.ts';
import { isRuleFile, names, withDocuments } from './opening.ts';

export interface Replacement {
  files: Files;
  /** What changes, if the game can be read both before and after. */
  about?: string;
  /** What the game would lose by it. */
  loss?: string;
}

/** The game with these in place of the files that it names. Nothing, unless it names them all. */
export function replacementBy(dropped: TextFile[], before: Files): Replacement | undefined {
  const rules = before.documents.filter(isRuleFile);
  if (!dropped.every((one) => one.name !== before.main && rules.some((other) => names(other, one)))) return undefined;
  const files = withDocuments(before, dropped);
  const changes = rowChanges(withBundled(before), withBundled(files));
  if (!changes) {
    const isWhole = (each: Files): boolean => attempt([], () => mergedTree(sourceIn(each), [])) !== undefined;
    const displaces = files.documents.length < before.documents.length + dropped.length;
    if (isWhole(files) || !displaces) return { files };
    return { files, loss: 'The game can’t be read with it, so there is no telling what would be lost.' };
  }
  const { removed, thinned } = changes;
  const losses = [
    removed.length > 0 && `${listNames(removed)} would be removed.`,
    thinned.length > 0 && `${listNames(thinned)} would lose values that the new one lacks.`,
  ];
  return { files, about: aboutRows(changes), loss: losses.filter(Boolean).join(' ') || undefined };
}
