/** Tells a designer how their columns met a template's rules, and what is left to write. */
import { quote } from '../../base/problems.ts';
import { listOf } from '../../report/text/phrases.ts';
import { wrap } from '../../report/text/wrap.ts';
import type { Fitting } from './from-sheets.ts';
import { linesReading } from './template.ts';

const WIDTH = 96;

export const paragraph = (text: string): string => wrap(text, WIDTH).join('\n');

export const listed = (heading: string, items: string[]): string[] =>
  items.length === 0
    ? []
    : [[paragraph(heading), ...items.map((item) => `  ${wrap(item, WIDTH).join('\n    ')}`)].join('\n')];

/** `rules` is the text of the file at `path`. */
export function adviceOn({ read, unread, lacking, doubts, factor }: Fitting, path: string, rules: string): string[] {
  const where = (stat: string): string => {
    const lines = linesReading(rules, stat);
    return `${lines.length === 1 ? 'line' : 'lines'} ${listOf(lines.map(String))}`;
  };
  const both = unread.length > 0 && lacking.length > 0;
  return [
    ...listed(
      'The rules read these columns. See that they mean the same in your game:',
      read.map(({ typed, meaning, value }) => `${typed}: ${meaning}. An empty cell or a dash is ${value}.`),
    ),
    ...(factor === 1
      ? []
      : [
          paragraph(
            `To suit your moves, the table and terrain are ${Number(factor.toPrecision(3))} times the template's size.`,
          ),
        ]),
    ...listed('Take care:', doubts),
    ...listed(
      `No rule reads these columns yet, so they change no price. Use each under ${quote('rules')} in ${path}:`,
      unread.map(({ heading, inRule, empty }) =>
        inRule
          ? `${heading}: write ${inRule}${empty ? `. An empty cell or a dash is ${empty}.` : ''}`
          : `${heading}: first give it a name of letters, there and in the sheet`,
      ),
    ),
    ...listed(
      'The rules read these stats, and your units have no column for them, so all have the same value:',
      lacking.map(({ name, value, meaning }) => `${name} is ${value} (${where(name)}): ${meaning}`),
    ),
    ...(both
      ? [
          paragraph(
            'If one of your columns is one of those stats, write its name on those lines. Or start again in another folder, adding `--stat STAT=HEADING` for each.',
          ),
        ]
      : []),
  ];
}
