/** People type `0` or a dash for "none". Among rolls that is no number, since a roll that needs 0 always succeeds. */
import { quote, refuse, type Span } from '../../base/problems.ts';
import { readNumber } from '../stat-values.ts';
import { isDefault } from './cells.ts';
import type { Game } from './columns.ts';
import { declarationOf, isWrittenAsRoll, type StatRef } from './guess/fit.ts';
import { type Role, sensesOf } from './guess/words.ts';
import type { Cell } from './sheet.ts';

/** To have none of these is always to fail. */
const LACKED: Role[] = ['save', 'armour', 'aim', 'fight'];
/** Morale that is never below this is a number to roll against, and not a bonus. */
const LEAST_RATING = 5;

export const isRoll = (text = ''): boolean => /^\d\d? ?\+$/.test(text);

const hasRole = (name: string, roles: Role[]): boolean => sensesOf(name).some(({ role }) => roles.includes(role));

/** Whether these are the cells of a test of morale. A figure with no number there may never test, or never pass. */
export function isTestOfMorale(name: string, texts: string[]): boolean {
  const numbers = texts.flatMap((text) => readNumber(text) ?? []);
  const areRatings = numbers.length > 0 && numbers.every((number) => number >= LEAST_RATING);
  return hasRole(name, ['morale']) && (areRatings || texts.some((text) => isRoll(text)));
}

/** Gives a cell as it is meant, or refuses one that could be meant in two ways. */
export type NoneReader = (cell: Cell, span: Span) => Cell;

/** `texts` are the cells of the stat's column. */
export function noneReaderOf(stat: StatRef, texts: string[], game: Game): NoneReader {
  const declared = declarationOf(game, stat);
  const usual = declared?.kind === 'scalar' ? String(declared.value) : '';
  const [hasRolls, isMorale] = [texts.some((text) => isRoll(text)), isTestOfMorale(stat.name, texts)];
  // Where 0 is the default, the rules must give it a meaning of their own.
  const isZeroOdd = hasRolls && (isWrittenAsRoll(game, stat) || Boolean(readNumber(usual)));
  const isLacked = !isMorale && hasRole(stat.name, LACKED);
  return (cell, span) => {
    const isZero = isZeroOdd && cell.text === '0';
    if (isZero && isLacked) return { ...cell, text: 'never' };
    if (!isZero && !(isMorale && cell.text !== '' && isDefault(cell))) return cell;
    const ways = hasRolls
      ? 'Write `1+` if it always passes, or `never` if it never does.'
      : 'Write a number so good that it always passes, or so poor that it never does.';
    const doubt = `Among the other values of ${quote(stat.name)}, ${quote(cell.text)} could mean always passing, or always failing.`;
    refuse(`${doubt} ${ways} For the usual ${quote(usual)}, leave it empty.`, span);
  };
}
