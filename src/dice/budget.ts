import { LIMITS, withCommas } from './limits.ts';
import { refuse, type Span } from './problems.ts';

const ADVICE =
  'Use fewer dice, or keep less of them: `count` them or add them up at once, or roll one at a time inside `repeat`.';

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

  hold(states: number, span: Span): void {
    if (states <= LIMITS.ruleStates) return;
    refuse(`This has too many different results: the limit is ${withCommas(LIMITS.ruleStates)}. ${ADVICE}`, span);
  }
}
