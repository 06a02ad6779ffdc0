/** Values as a designer would type them in YAML. */
import { parseDocument } from 'yaml';
import { numeralOf } from '../../ruleset/read/numerals.ts';
import type { Scalar } from '../../ruleset/read/tree.ts';
import type { Patch } from './data.ts';

/** A unit with a dozen stats still has one line, like its neighbours. */
const LONGEST_LINE = 240;

export function scalarText(value: Scalar): string {
  if (typeof value === 'number') return numeralOf(value);
  if (typeof value !== 'string') return String(value);
  const plain = /^[\p{L}\d_(][\p{L}\p{M}\d _.+*/()%<=>-]*$/u.test(value) && parseDocument(value).toJS() === value;
  return plain ? value : JSON.stringify(value);
}

export const pairText = ([key, value]: [string | number, Patch]): string =>
  `${scalarText(String(key))}: ${flowText(value)}`;

/** On one line. */
export function flowText(value: Patch): string {
  if (Array.isArray(value)) return `[${value.map(flowText).join(', ')}]`;
  if (!(value instanceof Map)) return scalarText(value);
  return value.size === 0 ? '{}' : `{ ${[...value].map(pairText).join(', ')} }`;
}

const isLines = (value: Patch): boolean => typeof value === 'string' && /^\S.*\n(?!.*\n\n$)/s.test(value);

/** What follows the colon of a key at this indent. The first `levels` of it have a line for each key, however short. */
export function blockText(value: Patch, indent: string, levels: number): string {
  const inner = `\n${indent}  `;
  if (typeof value === 'string' && isLines(value)) {
    const lines = value.replace(/\n$/, '').split('\n');
    return ` |${value.endsWith('\n') ? '' : '-'}${lines.map((line) => (line ? inner + line : '\n')).join('')}`;
  }
  if (Array.isArray(value) && value.some((item) => item instanceof Map))
    return value.map((item) => `${inner}- ${flowText(item)}`).join('');
  // Outside brackets, a comma ends nothing.
  if (
    typeof value === 'string' &&
    scalarText(value.replaceAll(',', ''))[0] !== '"' &&
    parseDocument(value).toJS() === value
  )
    return ` ${value}`;
  const flow = ` ${flowText(value)}`;
  if (!(value instanceof Map) || value.size === 0) return flow;
  if (levels <= 0 && flow.length <= LONGEST_LINE && ![...value.values()].some(isLines)) return flow;
  return [...value]
    .map(([key, each]) => `${inner}${scalarText(String(key))}:${blockText(each, `${indent}  `, levels - 1)}`)
    .join('');
}
