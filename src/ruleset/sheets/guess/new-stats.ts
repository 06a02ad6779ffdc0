/** The stat that is made for a column which the game has no place for. */
import { inRule, nameKey } from '../../../base/names.ts';
import { STATES } from '../../built-in.ts';
import { numeralOf } from '../../read/numerals.ts';
import { unitShape, weaponShape } from '../../read/schema.ts';
import { likelihoodOfWounds } from '../../wound-names.ts';
import { isTruth } from '../cells.ts';
import type { Game } from '../columns.ts';
import { NAME, SKIP } from '../headings.ts';
import { isTestOfMorale } from '../none.ts';
import { type Column, holdsNumbers } from './columns.ts';
import { meaningIn } from './targets.ts';

const RESERVED = /^(add|set|minus|weapon|notes?)(_|$)/;

/** The column's heading, as a rule can spell it and so that it means nothing else in this game. */
export function newStatName({ heading }: Column, game: Game, taken: string[]): string {
  const words = heading
    .replace(/\s*[([](?:["”″]|in|inch|inches|cm|mm|pts|points)[)\]]$/i, '')
    .toLowerCase()
    .match(/[\p{L}\p{M}\d]+/gu);
  const own = inRule(words?.join(' ').slice(0, 40).trim() ?? 'column').replace(/^\d/, 'n$&');
  const stem = RESERVED.test(own) ? `its_${own}` : own;
  const isFree = (name: string): boolean =>
    ![NAME, SKIP, ...taken].some((other) => nameKey(other) === nameKey(name)) &&
    ![STATES, unitShape, weaponShape].some((keys) => Object.hasOwn(keys, name)) &&
    !meaningIn(name, 'units', game) &&
    !likelihoodOfWounds(name);
  let name = stem;
  for (let number = 2; !isFree(name); number++) name = `${stem}_${number}`;
  return name;
}

/**
 * What it is for a row with an empty cell, or a dash. A roll that needs 0 always succeeds, so having none is `never`.
 * `isWhole` says that every unit of the game has a row, so that a full column can give its middle value.
 * So does any column of morale, or a unit with an empty cell would flee at its first test.
 */
export function defaultOf(column: Column, name: string, isWhole: boolean): string | number | boolean {
  const { shape, texts, numbers } = column;
  if (name === 'range') return 0;
  if (!holdsNumbers(column) && shape !== 'empty') return texts.every(isTruth) ? false : 'none';
  const known = numbers.filter((number) => number !== undefined).sort((a, b) => a - b);
  const isFull = isWhole && texts.length === numbers.length && !(shape === 'rolls' && known[0] === 0);
  if (known.length > 0 && (isFull || isTestOfMorale(name, texts))) {
    const given = shape === 'rolls' ? known.filter((number) => number > 0) : known;
    const middle = given[(given.length - 1) >> 1] ?? 0;
    return shape === 'rolls' ? `${numeralOf(middle)}+` : middle;
  }
  if (shape === 'rolls' || (name === 'save' && shape === 'numbers' && known[0] > 1)) return 'never';
  return ['wounds', 'shots', 'damage'].includes(name) ? 1 : 0;
}
