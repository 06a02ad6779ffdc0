/** A game as one rule file, for other people. Of a sheet it has only what the game reads: no other tab, note or remark. */
import { isMap, isNode, isScalar, parseDocument } from 'yaml';
import { nameKey } from '../../base/names.ts';
import { attempt, InputError, type Problem } from '../../base/problems.ts';
import { loadRuleset } from '../../ruleset/load.ts';
import { asMaps, layerTrees, mergedTree } from '../../ruleset/read/source.ts';
import { childOf, type Tree } from '../../ruleset/read/tree.ts';
import { writeYaml } from '../../ruleset/read/write-yaml.ts';
import { readTree } from '../../ruleset/read/yaml-tree.ts';
import { isSheet, mentionsIn } from '../../ruleset/sheets/lower.ts';
import { isBundled, sourceIn } from '../bundled.ts';
import { spliced } from '../edits/splices.ts';
import { type Files, mainOf } from '../files.ts';

/** Each section that names a sheet is written out in its place. `layer` is the file with its sheets read. */
function withRowsIn(files: Files, layer: Tree): string {
  const main = mainOf(files);
  const starts = mentionsIn(readTree(main)).map(({ at }) => at.span.start);
  const { contents } = parseDocument(main.text);
  const splices = (isMap(contents) ? contents.items : []).flatMap(({ key, value }) => {
    const [from, to] = [key.range[0], isNode(value) ? value.range[1] : 0];
    const name = isScalar(key) ? nameKey(String(key.value)) : '';
    const section = starts.some((start) => start >= from && start < to) && childOf(layer, name);
    if (!section) return [];
    const end = from + main.text.slice(from, to).trimEnd().length;
    return { from, to: end, insert: writeYaml(new Map([[name, asMaps(section)]])).trimEnd() };
  });
  return spliced(main.text, splices);
}

export const alone = (name: string, text: string): Files => ({ main: name, documents: [{ name, text }] });

/** It needs no other file but the bundled games. It keeps its comments, unless it extends a file of the user's. */
export function packRules(files: Files): string {
  const main = mainOf(files);
  if (files.documents.length === 1) return main.text;
  const source = sourceIn(files);
  const others = source.files.slice(1).filter((file) => !isBundled(file));
  if (others.length === 0) return main.text;
  const problems: Problem[] = [];
  const whole = asMaps(mergedTree(source, problems)) as Map<string, unknown>;
  if (problems.length > 0) throw new InputError(problems);
  if (others.every(isSheet)) {
    const text = withRowsIn(files, layerTrees(source)[0]);
    // An alias may have pointed into a section that has been written anew.
    if (attempt([], () => loadRuleset(sourceIn(alone(main.name, text))))) return text;
  }
  whole.delete('extends');
  return writeYaml(whole);
}
