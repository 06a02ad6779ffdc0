import { LIMITS, withCommas } from '../base/limits.ts';
import { quote, refuse, type Span } from '../base/problems.ts';
import type { Rule, Value } from './program.ts';
import type { Arithmetic, Comparison, FaceTest } from './syntax.ts';

/** Keeps 0.1 + 0.2 equal to 0.3, and 0 equal to −0. */
export function tidy(value: number): number {
  return Number.isInteger(value) || !Number.isFinite(value) ? value + 0 : Math.round(value * 1e9) / 1e9 + 0;
}

export function calculate(operator: Arithmetic, left: number, right: number, span: Span): number {
  let result: number;
  if (operator === '+') result = left + right;
  else if (operator === '-') result = left - right;
  else if (operator === '*') result = left * right;
  else if (right === 0) refuse('This divides by zero. Guard it with `if`, or use `max(1, …)`.', span);
  else {
    const whole = Number.isInteger(left) && Number.isInteger(right);
    result = (operator === 'divide-up' ? Math.ceil : Math.floor)(whole ? left / right : tidy(left / right));
  }
  if (Number.isNaN(result)) refuse('`never` can be compared with a roll, but this sum with it has no value.', span);
  if (Math.abs(result) > Number.MAX_SAFE_INTEGER && Number.isFinite(left) && Number.isFinite(right)) {
    refuse('This number grows too large: the limit is 15 digits.', span);
  }
  return tidy(result);
}

export function holds(operator: Comparison, left: Value, right: Value): boolean {
  switch (operator) {
    case '<':
      return left < right;
    case '<=':
      return left <= right;
    case '>':
      return left > right;
    case '>=':
      return left >= right;
    case '=':
      return left === right;
    case '!=':
      return left !== right;
  }
}

export function passes(mode: FaceTest<unknown>['mode'], face: number, wanted: number): boolean {
  if (mode === 'at') return face >= wanted;
  if (mode === 'at-most') return face <= wanted;
  return mode === 'below' ? face < wanted : face === wanted;
}

/** Tells lists of values apart. JSON alone would write both `never` and `-never` as null. */
export const keyOfValues = (values: Value[]): string =>
  values.map((value) => (typeof value === 'string' ? JSON.stringify(value) : value)).join();

export function wholeNumber(value: Value, what: string, span: Span): number {
  if (Number.isInteger(value) && (value as number) >= 0) return value as number;
  const advice = (value as number) < 0 ? 'Use `max(0, …)` to stop it going below 0.' : 'Round it: `x / 1 round up`.';
  refuse(`${what} must be a whole number, 0 or more, but here it can be ${value}. ${advice}`, span);
}

export function checkRepeats(times: Value, span: Span): number {
  if (wholeNumber(times, 'The number of repeats', span) <= LIMITS.repeats) return times as number;
  refuse(`The limit is ${withCommas(LIMITS.repeats)} repeats, and this can be ${times}.`, span);
}

export function checkResult({ name, span }: Rule, value: Value): void {
  if (typeof value === 'string' || Number.isFinite(value)) return;
  refuse(`${quote(name)} can give \`never\`, which is no number. Compare it with a roll instead.`, span);
}

/** Whether a number of figures can each make a roll. Anything else, such as half of five, multiplies one roll. */
export const areSeveral = (count: number): boolean => Number.isInteger(count) && count > 1;
