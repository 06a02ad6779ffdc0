/** A game under another file name. */
import { attempt } from '../../base/problems.ts';
import { readTree } from '../../ruleset/read/yaml-tree.ts';
import { isSheet, mentionsIn } from '../../ruleset/sheets/lower.ts';
import { splitReference } from '../../ruleset/sheets/open.ts';
import { spliced } from '../edits/splices.ts';
import { type Files, finderIn, mainOf } from '../files.ts';

const withLastStep = (path: string, change: (step: string) => string): string => path.replace(/[^/\\]*$/, change);

/** It stays in its folder. Each sheet that can be edited becomes a copy, or the two games would change each other. */
export function renamed(files: Files, stem: string): Files {
  const main = mainOf(files);
  const prefixed = (step: string): string => `${stem}-${step}`;
  const names = new Map([[main.name, withLastStep(main.name, () => `${stem}.yaml`)]]);
  const splices = (attempt([], () => mentionsIn(readTree(main))) ?? []).flatMap(({ at }) => {
    const reference = at.source.text.trim();
    const [path] = splitReference(reference);
    const sheet = attempt([], () => finderIn(files.documents)(path, main, at.span));
    if (!sheet || isSheet(sheet) || !/\.[ct]sv$/i.test(sheet.name)) return [];
    names.set(sheet.name, withLastStep(sheet.name, prefixed));
    const copy = withLastStep(path, prefixed) + reference.slice(path.length);
    return {
      from: at.span.start,
      to: at.span.end,
      insert: /^[\p{L}\d][\p{L}\d./_-]*$/u.test(copy) ? copy : JSON.stringify(copy),
    };
  });
  const documents = files.documents.map((each) => ({
    ...each,
    name: names.get(each.name) ?? each.name,
    text: each === main ? spliced(main.text, splices) : each.text,
  }));
  return { main: names.get(main.name) as string, documents };
}
