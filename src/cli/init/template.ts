/** Edits a template as text, so that its comments stay. A blank line parts one top-level key from the next. */
import { stringify } from 'yaml';

/** A stat's line: `aim: 4+ # what it means`. */
export interface StatLine {
  name: string;
  value: string;
  meaning: string;
}

export const yamlText = (text: string): string => stringify(text, { lineWidth: 0, blockQuote: false }).trim();

const blockOf = (key: string): RegExp => new RegExp(`^((?:#.*\\n)*)${key}:.*\\n((?: .*\\n)*)\\n`, 'm');

export function statsIn(template: string, key: string): StatLine[] {
  const lines = blockOf(key).exec(template)?.[2] ?? '';
  return [...lines.matchAll(/^ {2}(\w+): (\S+) # (.*)/gm)].map(([, name, value, meaning]) => ({
    name,
    value,
    meaning,
  }));
}

export function withStats(template: string, key: string, stats: StatLine[]): string {
  const lines = stats.map(({ name, value, meaning }) => `  ${yamlText(name)}: ${value} # ${meaning}\n`);
  return template.replace(blockOf(key), (_, comments) => `${comments}${key}:\n${lines.join('')}\n`);
}

/** In place of a key, with its comments. */
export const withBlock = (template: string, key: string, lines: string[]): string =>
  template.replace(blockOf(key), () => `${lines.join('\n')}\n\n`);

/** Wherever the rules read these stats of a figure. */
export const withRenamed = (template: string, names: Map<string, string>): string =>
  template.replace(/(?<=\bself\.|\btarget\.|\{ stat: )\w+/g, (name) => names.get(name) ?? name);

/** The numbers of the lines that read a stat of a figure. */
export const linesReading = (text: string, stat: string): number[] =>
  text
    .split('\n')
    .flatMap((line, index) =>
      withRenamed(line, new Map([[stat, '']])) === line || /^\s*#/.test(line) ? [] : index + 1,
    );
