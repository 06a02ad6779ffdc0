import { LIMITS, withCommas } from '../../base/limits.ts';
import { InputError, problem, type Span } from '../../base/problems.ts';

const ADVICE =
  'Use fewer dice, or keep less of them: `count` them or add them up at once, or roll one at a time inside `repeat`.';

/** A rule with nothing wrong in it but the size of its exact working. It can still be rolled, with `rollRule`. */
export class TooLargeError extends InputError {
  constructor(message: string, span: Span) {
    super([problem(message, span)]);
  }
}

export interface Remembered<T> {
  result: T;
  cutOff: number;
  /** Its own steps, without those of the remembered work that it `uses`. */
  steps: number;
  uses: Remembered<unknown>[];
  /** The number of the last budget to be charged for it. */
  paidBy: number;
}

let budgets = 0;

/** Keeps one evaluation within its limits, and adds up the chance that exploding dice left out. */
export class Budget {
  cutOff = 0;
  /** The part of the steps that remembered work accounts for. */
  shared = 0;
  private steps = 0;
  private uses: Set<Remembered<unknown>> | undefined;
  /** How many calls of `measure` are under way. Only they need to know what is used. */
  private measuring = 0;
  private readonly number = ++budgets;

  constructor(private readonly mostSteps: number) {}

  get spent(): number {
    return this.steps;
  }

  /** Called before the work, so that a refusal is prompt. Steps come in 64ths, so that their sum is exact in any order. */
  spend(steps: number, span: Span): void {
    this.steps += steps;
    if (this.steps <= this.mostSteps) return;
    const limit = `the limit is ${withCommas(this.mostSteps)} steps`;
    throw new TooLargeError(`This takes too long to work out exactly: ${limit}. ${ADVICE}`, span);
  }

  /** Refuses at once if work that is sure to come would pass the limit. */
  foresee(steps: number, span: Span): void {
    if (this.steps + steps > this.mostSteps) this.spend(steps, span);
  }

  /** What has been cut off since `cutOff` stood at `mark` lay on a path that is taken this often. */
  weigh(mark: number, times: number): void {
    this.cutOff = mark + (this.cutOff - mark) * times;
  }

  /** Does some work, and notes what it cost. Its result is then taken with `use`. */
  measure<T>(work: () => T): Remembered<T> {
    const { cutOff, uses } = this;
    const before = this.steps - this.shared;
    this.cutOff = 0;
    this.uses = undefined;
    this.measuring++;
    try {
      const result = work();
      const steps = this.steps - this.shared - before;
      const done = { result, cutOff: this.cutOff, steps, uses: [...(this.uses ?? [])], paidBy: this.number };
      this.shared += done.steps;
      this.uses = uses;
      return done;
    } catch (error) {
      // A caller may carry on past a refusal, and then the failed work is its own.
      this.uses = new Set([...(uses ?? []), ...(this.uses ?? [])]);
      throw error;
    } finally {
      this.cutOff = cutOff;
      this.measuring--;
    }
  }

  /**
   * Work is charged once to each evaluation, even if an earlier one did it, but what it cut off counts at every use.
   * Work that would pass the limit is done again, so that the refusal names the place that it always would.
   */
  use<T>(done: Remembered<T>, work: () => T): T {
    if (done.paidBy !== this.number && !this.pay(done)) return work();
    if (this.measuring > 0) {
      this.uses ??= new Set();
      this.uses.add(done);
    }
    this.cutOff += done.cutOff;
    return done.result;
  }

  private pay(done: Remembered<unknown>): boolean {
    const { number } = this;
    const owed = [done];
    done.paidBy = number;
    let steps = 0;
    for (const each of owed) {
      steps += each.steps;
      for (const inner of each.uses) {
        if (inner.paidBy === number) continue;
        inner.paidBy = number;
        owed.push(inner);
      }
    }
    if (this.steps + steps > this.mostSteps) {
      for (const each of owed) each.paidBy = 0;
      return false;
    }
    this.steps += steps;
    this.shared += steps;
    return true;
  }

  hold(states: number, span: Span): void {
    if (states <= LIMITS.ruleStates) return;
    const limit = `the limit is ${withCommas(LIMITS.ruleStates)}`;
    throw new TooLargeError(`This has too many different results: ${limit}. ${ADVICE}`, span);
  }
}
