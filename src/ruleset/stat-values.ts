/** What a stat can hold: a number, dice, a word or a truth value. */

import { nameKey } from '../base/names.ts';
import { quote, refuse, type Source, sourceOf, wholeOf } from '../base/problems.ts';
import { compileRoll } from '../dice/check/rulebook.ts';
import { evaluateIfSmall } from '../dice/exact/evaluate.ts';
import { tidy } from '../dice/operators.ts';
import type { Answer, Rolled } from '../dice/program.ts';
import type { Stat } from './model.ts';
import { checkNumeral, doubtsIn, numeralOf } from './read/numerals.ts';

const DICE = /(^|[^\p{L}])d[\d([]/iu;

/** Reads numbers as rulebooks print them: `4+`, `+1`, `6"`, `never`. */
export function readNumber(text: string): number | undefined {
  const plain = text.trim().replace(/^[−–]/, '-');
  if (plain.toLowerCase() === 'never') return Infinity;
  const match = /^([-+]?(?:\d{1,15}(?:\.\d+)?|\.\d+))[+"”″]?$/.exec(plain);
  return match ? Number(match[1]) + 0 : undefined;
}

export function typeOfValue(value: string | number | boolean): Stat['type'] {
  if (typeof value === 'boolean') return 'truth';
  return typeof value === 'number' || readNumber(value) !== undefined || DICE.test(value) ? 'number' : 'word';
}

function readRoll(source: Source): Rolled {
  for (const [doubt, span] of doubtsIn(source)) refuse(doubt, span);
  const rule = compileRoll(source);
  if (rule.gives !== 'number') refuse('A stat can hold a roll such as `D3 + 1`, but not a comparison.', rule.span);
  // It is worked out here only to find its faults. Dice that are too many for that are rolled in play.
  evaluateIfSmall(rule, () => 0);
  return {
    text: source.text.replace(/\s+/g, ' ').trim(),
    expression: { kind: 'call', rule, args: [], span: rule.span },
  };
}

export function readValue({ name, type }: Pick<Stat, 'name' | 'type'>, source: Source): Answer {
  const text = source.text.trim();
  const wrong = (wanted: string): never =>
    refuse(`${quote(name)} holds ${wanted}, and ${quote(text)} is not that.`, source);
  checkNumeral(text, wholeOf(source));
  if (type === 'truth') return /^(true|false)$/i.test(text) ? Number(/^t/i.test(text)) : wrong('`true` or `false`');
  if (type === 'word') return text === '' || readNumber(text) !== undefined ? wrong('a word') : nameKey(text);
  return readNumber(text) ?? (DICE.test(text) ? readRoll(source) : wrong('a number or a roll such as `D3 + 1`'));
}

/** With no exponent, which `readNumber` would not read back. */
const inFull = (value: number): string =>
  /e/.test(String(value))
    ? value.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 17 })
    : numeralOf(value);

export const textOfValue = (value: Answer): string =>
  typeof value === 'object'
    ? value.text
    : value === Infinity
      ? 'never'
      : typeof value === 'number'
        ? inFull(value)
        : value;

export function addValues(first: Answer, second: Answer): Answer {
  if (typeof first === 'number' && typeof second === 'number') return tidy(first + second);
  if (first === Infinity || second === Infinity) return Infinity;
  return readRoll(sourceOf('stat', `(${textOfValue(first)}) + (${textOfValue(second)})`));
}
