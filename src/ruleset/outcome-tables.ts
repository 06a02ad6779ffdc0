import { type Evaluation, evaluate } from '../dice/exact.ts';
import { Memo } from '../dice/memo.ts';
import { quote, refuse } from '../dice/problems.ts';
import type { Ask, Rule, Value } from '../dice/program.ts';
import { Workings } from '../dice/workings.ts';

/** Past this many rows for one rule, they are dropped and worked out afresh, so that memory stays level. */
const MOST_ROWS = 20_000;

/** Every rule's exact outcomes, worked out once for each situation that the rule can tell apart. */
export class OutcomeTables {
  private readonly memos = new Map<Rule, Map<string, Memo<Evaluation>>>();
  private readonly workings = new Workings();

  row(rule: Rule, ask: Ask, args: Value[] = []): Evaluation {
    const byArgs = this.memos.get(rule) ?? new Map<string, Memo<Evaluation>>();
    this.memos.set(rule, byArgs);
    const key = args.length === 0 ? '' : JSON.stringify(args);
    let memo = byArgs.get(key);
    if (!memo || memo.size > MOST_ROWS) {
      const fixed = [...args];
      memo = new Memo((inner) => evaluate(rule, inner, fixed, this.workings));
      byArgs.set(key, memo);
    }
    return memo.get(ask);
  }

  /** For a rule that must not depend on dice. */
  value(rule: Rule, ask: Ask): number {
    return certainValue(rule, this.row(rule, ask));
  }
}

export function certainValue(rule: Rule, { outcomes }: Evaluation): number {
  if (outcomes.length === 1) return outcomes[0].value as number;
  refuse(`${quote(rule.name)} can't depend on dice, but it reads a stat that holds some.`, rule.span);
}
