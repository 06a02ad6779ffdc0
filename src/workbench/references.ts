/** Which other files a rule file asks for. */
import { attempt, type Document } from '../base/problems.ts';
import { childOf } from '../ruleset/read/tree.ts';
import { readTree } from '../ruleset/read/yaml-tree.ts';
import { mentionsIn } from '../ruleset/sheets/lower.ts';

/** The file that a rule file extends, and its sheets. One with a slip in its layout is searched line by line. */
export function referencesOf(document: Document): { base?: string; sheets: [reference: string, usual: string][] } {
  const tree = attempt([], () => readTree(document));
  if (tree) {
    const base = childOf(tree, 'extends');
    const sheets = mentionsIn(tree).map(({ at, usual }): [string, string] => [at.source.text.trim(), usual]);
    return { base: base?.kind === 'scalar' && typeof base.value === 'string' ? base.value : undefined, sheets };
  }
  const named = document.text.matchAll(/^ *([^\s:#]+): *["']?([^"'\n#[]{1,200}\.(?:csv|tsv|xlsx)(?:#[^"'\n]+)?)/gim);
  const base = /^extends: *["']?([^"'\n#]*[^"'\s#])/m.exec(document.text)?.[1];
  return { base, sheets: [...named].map(([, usual, reference]) => [reference.trim(), usual]) };
}
