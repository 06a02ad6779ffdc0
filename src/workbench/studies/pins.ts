/** Pinned results follow a rename, and its undoing, or each figure would lose what it is set against. */
import type { Score } from './scores.ts';

export interface Pinned {
  /** By view. */
  pins?: Record<string, Score[]>;
  /** By view: the options with which each pin was played. */
  pinnedWith?: Record<string, Record<string, unknown>>;
}

/** `key` is that of the option which has this text. A figure's label has none. */
export type Reword = (text: string, key?: string) => string;

const mapValues = <T>(record: Record<string, T>, change: (value: T, key: string) => T): Record<string, T> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

export function reworded({ pins, pinnedWith }: Pinned, reword: Reword): Pinned {
  const option = (value: unknown, key: string): unknown =>
    Array.isArray(value)
      ? value.map((each) => option(each, key))
      : typeof value === 'string'
        ? reword(value, key)
        : value;
  return {
    ...(pins && {
      pins: mapValues(pins, (scores) => scores.map((score) => ({ ...score, label: reword(score.label) }))),
    }),
    ...(pinnedWith && { pinnedWith: mapValues(pinnedWith, (options) => mapValues(options, option)) }),
  };
}

function textsOf(pinned: Pinned): string[] {
  const texts: string[] = [];
  reworded(pinned, (text) => {
    texts.push(text);
    return text;
  });
  return texts;
}

/** Each text that differs, with what it has become. The two must be the same pins, but for their wording. */
export function rewordingsBetween(from: Pinned, to: Pinned): [string, string][] {
  const after = textsOf(to);
  return [...new Map(textsOf(from).flatMap((text, at) => (text === after[at] ? [] : [[text, after[at]] as const])))];
}
