/** Between an editor's text and what is said about it from outside. */
import type { Diagnostic } from '@codemirror/lint';
import type { Text } from '@codemirror/state';
import type { Problem } from '../../../base/problems.ts';
import { type Splice, spliceBetween } from '../../edits/splices.ts';

/** Line by line if their number is the same, so that a cursor between two changes stays where it is. */
export function splicesBetween(before: string, after: string): Splice[] {
  const [old, lines] = [before.split('\n'), after.split('\n')];
  if (old.length !== lines.length) return spliceBetween(before, after, 0);
  let offset = 0;
  return old.flatMap((line, at) => {
    offset += line.length + 1;
    return spliceBetween(line, lines[at], offset - line.length - 1);
  });
}

/** Those in this file, on lines that still say what they said when they were checked. */
export function diagnosticsOf(
  doc: Text,
  name: string,
  problems: Problem[],
  severity: Diagnostic['severity'],
): Diagnostic[] {
  return problems.flatMap(({ message, place }) => {
    if (place?.file !== name || place.line > doc.lines) return [];
    const line = doc.line(place.line);
    if (!place.cell && line.text !== place.lineText) return [];
    // In a pasted table, a place is a cell and what it holds.
    const start = place.cell ? Math.max(0, line.text.indexOf(place.lineText)) : place.column - 1;
    const length = place.cell ? place.lineText.length || line.length : place.length;
    const from = Math.max(line.from, Math.min(line.from + start, line.to - 1));
    return { from, to: Math.min(from + length, line.to), severity, message };
  });
}
