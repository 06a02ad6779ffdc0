/** Games as the workbench's forms edit them. */
import { findDocument } from '../../src/library/node/files.ts';
import { loadRuleset } from '../../src/ruleset/load.ts';
import { sourceOfFiles } from '../../src/workbench/files.ts';

export function gameIn(files, values = {}) {
  return { files, ruleset: loadRuleset(sourceOfFiles(files)), values };
}

/** `others` has the text of each other file, or the whole document, by its name. */
export const gameWith = (text, others = {}, values = {}) =>
  gameIn(
    {
      main: 'rules.yaml',
      documents: Object.entries({ 'rules.yaml': text, ...others }).map(([name, text]) =>
        typeof text === 'string' ? { name, text } : text,
      ),
    },
    values,
  );

export const bundledText = (name, folder = 'rulesets') => findDocument(folder, name).text;

export const textOf = ({ files }, name = files.main) => files.documents.find((each) => each.name === name).text;

export const commentsOf = (text) => text.match(/(?<=^|\s)#.*/gm) ?? [];

/** The lines of `after` that `before` doesn't have. */
export function newLines(before, after) {
  const old = new Set(textOf(before).split('\n'));
  return textOf(after)
    .split('\n')
    .filter((line) => !old.has(line));
}
