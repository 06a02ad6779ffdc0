import { LIMITS, withCommas } from './limits.ts';
import { refuse, type Span } from './problems.ts';

const ADVICE =
  'Use fewer dice, or keep less of them: `count` them or add them up at once, or roll one at a time inside `repeat`.';

export interface Remembered<T> {
  result: T;
  cutOff: number;
}

/** Keeps one evaluation within its limits, and adds up the chance that exploding dice left out. */
export class Budget {
  cutOff = 0;
  private steps = 0;

  /** Called before the work, so that a refusal is prompt. */
  spend(steps: number, span: Span): void {
    this.steps += steps;
    if (this.steps <= LIMITS.ruleSteps) return;
    refuse(
      `This takes too long to work out exactly: the limit is ${withCommas(LIMITS.ruleSteps)} steps. ${ADVICE}`,
      span,
    );
  }

  /** What has been cut off since `cutOff` stood at `mark` lay on a path that is taken this often. */
  weigh(mark: number, times: number): void {
    this.cutOff = mark + (this.cutOff - mark) * times;
  }

  /** Does some work once for each key, but counts what it cut off at every use. */
  remember<T>(known: Map<string, Remembered<T>>, key: string, work: () => T): T {
    const found = known.get(key);
    if (found) {
      this.cutOff += found.cutOff;
      return found.result;
    }
    const mark = this.cutOff;
    const result = work();
    known.set(key, { result, cutOff: this.cutOff - mark });
    return result;
  }

  hold(states: number, span: Span): void {
    if (states <= LIMITS.ruleStates) return;
    refuse(`This has too many different results: the limit is ${withCommas(LIMITS.ruleStates)}. ${ADVICE}`, span);
  }
}
