/** What a new game's stats are for a unit whose cell is empty, or a dash. */
import { isTestOfMorale } from '../../ruleset/sheets/none.ts';
import type { Outline } from '../../ruleset/sheets/outline.ts';
import type { StatLine } from './template.ts';

type Column = Outline['columns'][number];

const EMPTY_VALUES: Record<Column['type'], string> = { number: '0', word: 'none', truth: 'false' };
const SAVE = /(?:^|[^a-z])(?:saves?|sv|ward|inv|invuln\w*|fnp)(?:$|[^a-z])/i;

const isDash = (text: string): boolean => /^(?:[-–—−]{1,3}|n\/a)$/i.test(text);

/** A save that is written `5` is a roll too, unless its column also has numbers that no die would need. */
const holdsRolls = ({ typed: heading, texts }: Column, isChange: boolean): boolean =>
  texts.some((text) => /^\d+ ?\+$/.test(text)) ||
  (!isChange && SAVE.test(heading) && !texts.some((text) => /^[-+−]\d|^[01]$/.test(text)));

/** A roll that needs 0 always succeeds, so a unit that has none needs `never`. */
export const emptyValueOf = (column: Column, isChange: boolean): string =>
  column.type === 'number' && holdsRolls(column, isChange) ? 'never' : EMPTY_VALUES[column.type];

/** A dash says that a unit has none, so it must not get the template's usual move, or its usual roll. */
export function defaultFor({ name, value, meaning }: StatLine, { texts }: Column): string {
  if (!texts.some(isDash) || isTestOfMorale(name, texts) || /is none|^wounds/.test(meaning)) return value;
  return meaning.includes('lower is better') ? 'never' : '0';
}

export function doubtOfGaps({ typed: heading, texts }: Column, before: string, after: string): string[] {
  return before !== after && texts.includes('')
    ? [
        `\`${heading}\` has both dashes and empty cells, and both are read as ${after}. Fill in any that should be ${before}.`,
      ]
    : [];
}
