/** Changes names where they stand, so that the rest of each rule, list and entry stays as it was typed. */
import { groupBy } from '../../../base/maps.ts';
import type { Span } from '../../../base/problems.ts';
import { type Files, mainOf } from '../../files.ts';
import { type Data, put, replaceEntry } from '../data.ts';
import { asWritten, over, type Splice, spliced } from '../splices.ts';
import { withSplices } from '../write.ts';
import { blockText, scalarText } from '../yaml-text.ts';
import type { Mention } from './mentions.ts';

export interface Respelling {
  mention: Mention;
  text: string;
  /** The stretch of a rule that it replaces. Otherwise it replaces the whole key or value. */
  within?: Span;
}

/** One that is inside another goes with it. */
const outermost = (splices: Splice[]): Splice[] =>
  splices
    .toSorted((a, b) => a.from - b.from || b.to - a.to)
    .filter(({ from }, index, all) => all.slice(0, index).every(({ to }) => to <= from));

export function respell(rules: Data, respellings: Respelling[]): void {
  const values = groupBy(
    respellings.filter(({ mention }) => !mention.isKey),
    ({ mention }) => JSON.stringify(mention.steps),
  );
  for (const all of values) {
    const [{ mention, text, within }] = all;
    const splices = all.flatMap((each) => (each.within ? over(each.within, each.text) : []));
    const after = within ? spliced(mention.text, outermost(splices)) : text;
    // A rule that is left with nothing but a constant is read back as one.
    const constant = within && /^(true|false|\d+)$/.test(after);
    put(rules, mention.steps, constant ? JSON.parse(after) : after);
  }
  // The deepest first, since the way to a key is by the names of those above it.
  const keys = respellings.filter(({ mention }) => mention.isKey);
  for (const { mention, text } of keys.sort((a, b) => b.mention.steps.length - a.mention.steps.length))
    replaceEntry(rules, mention.steps, (_, value) => [[text, value]]);
}

/** Those that are in the rule file itself, and safe there. The rest are left to be written as whole values. */
export function respelt(files: Files, respellings: Respelling[]): Files {
  const main = mainOf(files);
  const splices = respellings.flatMap(({ mention: { span }, text, within }): Splice[] => {
    const { document } = span.source;
    if (document.name !== main.name || document.cell) return [];
    // A bare value with a comma in it can't be between brackets.
    const isBare = /^[^"'].*,/.test(document.text.slice(span.start, span.end));
    if (!within) return [over(span, isBare ? blockText(text, '', 0).trimStart() : scalarText(text))];
    const isBlock = /[|>]/.test(document.text[span.start]);
    if (!isBlock && /[^\p{L}\p{M}\d_ .()+-]/u.test(text)) return [];
    const { source, start, end } = within;
    return [{ from: source.locate(start), to: source.locate(end - 1) + 1, insert: text }];
  });
  // An alias gives the same place twice.
  return withSplices(files, new Map([[main, asWritten(main.text, outermost(splices))]]));
}
