/** The throws and helper results that evaluations share. Having them changes no result and no refusal. */
import type { Remembered } from './budget.ts';
import type { Distribution } from './exact-dice.ts';
import type { Values } from './exact-expression.ts';
import { AnswerTree } from './memo.ts';
import type { Rule } from './program.ts';
import type { State } from './states.ts';

export interface HelperResult {
  /** For a helper that has effects. */
  ends: readonly State[];
  /** For one that gives a value. */
  values: Values;
}

type Calls = AnswerTree<Remembered<HelperResult>>;

/** In the units of `Workings.size`. */
const MOST_SIZE = 150_000;

export class Workings {
  readonly throws = new Map<string, Remembered<Distribution>>();
  /** Roughly how many small objects are held. */
  size = 0;
  private readonly calls = new Map<Rule, Map<string, Calls>>();

  callsOf(rule: Rule, key: string): Calls {
    let byKey = this.calls.get(rule);
    if (!byKey) {
      byKey = new Map();
      this.calls.set(rule, byKey);
    }
    let calls = byKey.get(key);
    if (!calls) {
      calls = new AnswerTree();
      byKey.set(key, calls);
      this.size += 4 + key.length / 64;
    }
    return calls;
  }

  /** Only between evaluations: within one, work that was dropped would be charged for twice. */
  trim(): void {
    if (this.size <= MOST_SIZE) return;
    this.throws.clear();
    this.calls.clear();
    this.size = 0;
  }
}
