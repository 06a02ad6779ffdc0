/** Writes the numbers that `price` has fitted into the rules, each where it was written. */
import { nameKey } from '../../base/names.ts';
import { attempt, type Problem, quote, refuse, refuseAll } from '../../base/problems.ts';
import { loadRuleset } from '../../ruleset/load.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { mergedTree } from '../../ruleset/read/source.ts';
import { childOf, type Leaf, leavesOf, type Tree } from '../../ruleset/read/tree.ts';
import { readTree } from '../../ruleset/read/yaml-tree.ts';
import { type Files, mainOf, sourceOfFiles } from '../files.ts';
import { withChanges } from './edits.ts';
import type { Splice } from './splices.ts';
import { type Change, withSplices, written } from './write.ts';
import { type Branch, copyOf, setIn } from './yaml-patch.ts';

const pathOf = ({ steps }: Leaf): string => steps.map(nameKey).join('.');

/** The values of `after` that `before` doesn't have, each with the one that it has there. */
function changedIn(before: Tree, after: Tree): [Leaf, Leaf | undefined][] {
  const old = new Map(leavesOf(before).map((leaf) => [pathOf(leaf), leaf]));
  return leavesOf(after).flatMap((leaf): [Leaf, Leaf | undefined][] => {
    const was = old.get(pathOf(leaf));
    return was?.source.text.trim() === leaf.source.text.trim() ? [] : [[leaf, was]];
  });
}

/** `set` are the changes, as `--set` takes them. */
export function withNumbers(files: Files, ruleset: Ruleset, set: string[]): Files {
  const problems: Problem[] = [];
  const [main, source] = [mainOf(files), sourceOfFiles(files)];
  const wanted = mergedTree({ ...source, overrides: set }, problems);
  refuseAll(problems);
  const ownTables = childOf(readTree(main), 'tables');
  const [patch, cells, costs] = [new Map() as Branch, [] as Splice[], [] as Change[]];
  for (const [{ steps, value, source: now }, was] of changedIn(mergedTree(source, []), wanted)) {
    const [section, name] = [nameKey(steps[0]), steps[1]];
    if (section === 'units' || section === 'gear') {
      costs.push({ section, name, path: [nameKey(steps[2]).replace('-', '_')], text: now.text });
    } else if (section !== 'tables') setIn(patch, steps, value);
    else if (childOf(ownTables, name)?.kind !== 'scalar')
      setIn(patch, steps.slice(0, 2), copyOf(childOf(childOf(wanted, section), name) as Tree));
    else if (was?.source.document.text === main.text) {
      const from = was.source.locate(0);
      cells.push({ from, to: from + was.source.text.length, insert: now.text });
    } else refuse(`The table ${quote(name)} is in a sheet. Copy the suggested numbers into it there.`);
  }
  const gridded = withSplices(files, new Map([[main, cells]]));
  const patched = written(gridded, sourceOfFiles(gridded), [], patch);
  // The fit took it that whatever is like a unit follows its cost.
  const edited = costs.length > 0 ? withChanges(patched, ruleset, costs, true).files : patched;
  const loaded = attempt([], () => loadRuleset(sourceOfFiles(edited)));
  if (!loaded || changedIn(mergedTree(loaded.source, []), wanted).length > 0)
    refuse('These numbers could not be written without changing something else. Copy them into the rule file.');
  return edited;
}
