import { getOrMake } from '../../base/maps.ts';
import { InputError, quote, refuse } from '../../base/problems.ts';
import { EvaluationCache } from '../../dice/exact/cache.ts';
import { type Evaluation, evaluate, evaluateIfSmall } from '../../dice/exact/evaluate.ts';
import { Memo } from '../../dice/exact/memo.ts';
import { Parts, withParts } from '../../dice/exact/parts.ts';
import { keyOfValues } from '../../dice/operators.ts';
import type { Ask, Rule, Value } from '../../dice/program.ts';
import { sampleRule } from '../../dice/sample.ts';
import { isVolley } from '../../dice/volleys/sections.ts';
import { Volleys } from '../../dice/volleys/volleys.ts';
import { randomFrom } from '../../stats/random.ts';
import { sum } from '../../stats/sums.ts';

/** Past this many rows for one rule, they are dropped and worked out afresh, so that memory stays level. */
const MOST_ROWS = 40_000;
/** The same, for all the volleys together. So many take about 200 MB. */
const MOST_OF_VOLLEYS = 250_000;
/** A rule with no more rows than this is not worth taking apart. */
const FEW_ROWS = 32;
/** Enough to choose between attacks. No result is ever drawn from an estimated row. */
const ROLLS_TO_ESTIMATE = 400;

/** The rows of one rule with one list of arguments. */
class Rows {
  /** Nothing, where it is too large. That is kept apart from the estimate, which often depends on more. */
  private readonly whole: Memo<Evaluation | undefined>;
  private readonly estimates: Memo<Evaluation>;
  private readonly parts: Parts;
  private inParts: Memo<Evaluation> | undefined;

  constructor(
    private readonly rule: Rule,
    private readonly args: Value[],
    private readonly cache: EvaluationCache,
  ) {
    this.parts = new Parts(cache);
    this.whole = new Memo((ask) => evaluateIfSmall(rule, ask, args, cache));
    this.estimates = new Memo((ask) => sampleRule(rule, ask, randomFrom(), ROLLS_TO_ESTIMATE, args));
  }

  get size(): number {
    return this.whole.size + this.estimates.size + this.parts.size + (this.inParts?.size ?? 0);
  }

  get(ask: Ask): Evaluation {
    try {
      if (this.inParts) return this.inParts.get(withParts(ask));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // Only the whole rule can say whether it is really refused, and in what words.
      this.inParts = undefined;
    }
    const before = this.whole.size;
    const row = this.whole.get(ask);
    if (before === FEW_ROWS && this.whole.size > before) {
      const parted = this.parts.copyOf(this.rule);
      this.inParts = new Memo((ask) => evaluate(parted, ask, this.args, this.cache));
    }
    return row ?? this.estimates.get(ask);
  }
}

/**
 * Every rule's exact outcomes, worked out once for each situation that the rule can tell apart. A row that is `sampled`
 * is only for weighing a roll up: the roll itself must be made with `rollOnce`.
 */
export class OutcomeTables {
  private readonly rows = new Map<Rule, Map<string, Rows>>();
  private readonly cache: EvaluationCache;
  private volleys: Volleys;

  constructor(mostSteps?: number) {
    this.cache = new EvaluationCache(mostSteps);
    this.volleys = new Volleys(this.cache);
  }

  /** In rows, or what takes as much room. */
  get size(): number {
    const all = [...this.rows.values()].flatMap((byArgs) => [...byArgs.values()]);
    return this.volleys.size + sum(all.map(({ size }) => size));
  }

  row(rule: Rule, ask: Ask, args: Value[] = []): Evaluation {
    if (this.volleys.size > MOST_OF_VOLLEYS) this.volleys = new Volleys(this.cache);
    const volley = isVolley(rule) && this.volleys.row(rule, ask, args);
    if (volley) return volley;
    const byArgs = getOrMake(this.rows, rule, () => new Map());
    const key = args.length === 0 ? '' : keyOfValues(args);
    let rows = byArgs.get(key);
    if (!rows || rows.size > MOST_ROWS) {
      rows = new Rows(rule, [...args], this.cache);
      byArgs.set(key, rows);
    }
    return rows.get(ask);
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
