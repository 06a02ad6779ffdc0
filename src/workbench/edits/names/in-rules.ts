/** The names that a rule uses, found by parsing it, and how a rule must spell them. */
import { inRule, nameKey } from '../../../base/names.ts';
import { attempt, type Source, type Span, sourceOf } from '../../../base/problems.ts';
import { ownerOf } from '../../../dice/check/names.ts';
import { parseRule } from '../../../dice/parse/rule.ts';
import type { Name, Syntax } from '../../../dice/syntax.ts';

export interface Reading {
  /** A `tag` may also be the name of a unit, gear, a weapon or a role. */
  sense: 'stat' | 'weapon stat' | 'tag' | 'word';
  name: Name;
  /** The phrase that it is part of, such as `target is orc`. */
  phrase: Span;
  /** What that phrase comes to if nothing has the tag or the word. */
  otherwise?: string;
  /** The stat in which a word is looked for. */
  within?: Reading;
}

/** Most values of a file are plain names, which need no parsing. */
const MAY_READ = /\.|\b(is|has|with|among)\b/i;

function readingsOf(syntax: Syntax): Reading[] {
  const { span: phrase } = syntax;
  if (syntax.kind === 'member') {
    const owner = nameKey(syntax.owner.text);
    return owner === 'options'
      ? []
      : [{ sense: owner === 'weapon' ? 'weapon stat' : 'stat', name: syntax.name, phrase }];
  }
  if (syntax.kind === 'is') {
    const [sense, otherwise] = [ownerOf(syntax.subject) ? ('tag' as const) : ('word' as const), String(syntax.negated)];
    return [{ sense, name: syntax.name, phrase, otherwise, within: readingsOf(syntax.subject)[0] }];
  }
  if (syntax.kind !== 'crowd') return [];
  return [
    ...(syntax.highest ? [{ sense: 'stat' as const, name: syntax.highest, phrase }] : []),
    ...(syntax.tag ? [{ sense: 'tag' as const, name: syntax.tag, phrase, otherwise: '0' }] : []),
  ];
}

/** Text that is no rule has none. */
export function readingsIn(source: Source): Reading[] {
  const found: Reading[] = [];
  const visit = (node: unknown): void => {
    if (typeof node !== 'object' || node === null) return;
    if ('kind' in node) found.push(...readingsOf(node as Syntax));
    for (const [key, value] of Object.entries(node)) if (key !== 'span') visit(value);
  };
  if (MAY_READ.test(source.text)) visit(attempt([], () => parseRule(source, new Map())));
  return found;
}

/** In quotes, if the parser would take the bare name for something else. */
export function spelling(sense: Reading['sense'], name: string): string {
  const [before, bare] = sense === 'tag' ? ['self is ', name.replace(/\s+/g, '-')] : ['self.', inRule(name)];
  const [read] = readingsIn(sourceOf('', before + bare));
  return read?.name.text === bare ? bare : `"${name}"`;
}
