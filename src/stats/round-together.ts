/** Round values for estimates whose errors go together. Each that is settled moves the others to make up for it. */
import { tidy } from '../dice/operators.ts';
import { Z_95 } from './intervals.ts';

/** No value is given more finely than this share of its size. */
const FINEST = 0.005;

interface Estimates {
  values: number[];
  covariance: number[][];
  /** Each stays at this if that is within its interval. */
  printed: number[];
  /** Without one, each is as round as it can be within a standard error. */
  step?: number;
}

const toStep = (value: number, step: number): number => tidy(Math.round(value / step) * step) + 0;

function roundest(value: number, slack: number): number {
  for (let power = 10 ** Math.ceil(Math.log10(Math.abs(value) + slack)); ; power /= 10) {
    const found = [power, power / 2].map((step) => toStep(value, step)).find((each) => Math.abs(each - value) <= slack);
    if (found !== undefined) return found;
  }
}

export function roundTogether({ values: given, covariance, printed, step }: Estimates): number[] {
  let [values, spread] = [given, covariance];
  const open = new Set(given.keys());
  const finest = (at: number): number => FINEST * (Math.abs(values[at]) || Math.abs(printed[at]) || 1);
  const errorOf = (at: number): number => Math.max(Math.sqrt(Math.max(0, spread[at][at])), finest(at));
  const surpriseOf = (at: number): number => Math.abs(values[at] - printed[at]) / errorOf(at);
  while (open.size > 0) {
    const next = [...open].reduce((best, at) => (surpriseOf(at) < surpriseOf(best) ? at : best));
    const stays = surpriseOf(next) <= Z_95;
    const chosen = stays ? printed[next] : step ? toStep(values[next], step) : roundest(values[next], errorOf(next));
    open.delete(next);
    const pulls = spread.map((row, at) => (open.has(at) ? row[next] / errorOf(next) ** 2 : 0));
    const [shift, shared] = [chosen - values[next], spread[next]];
    values = values.map((value, at) => value + pulls[at] * shift).with(next, chosen);
    spread = spread.map((row, at) => row.map((cell, other) => cell - pulls[at] * shared[other]));
  }
  return values;
}
