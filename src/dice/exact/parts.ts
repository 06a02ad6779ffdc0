/**
 * Remembers a rule by what its parts come to, and not by what they read. `D6 + self.might > D6 + target.save` has few
 * different results, however many pairs of stats there are, and the rest of its rule can see only the result.
 */

import { getOrMake } from '../../base/maps.ts';
import { NOTHING } from '../effects.ts';
import { keyOfValues } from '../operators.ts';
import type { Ask, Expression, Question, Rule, Value } from '../program.ts';
import { contentsOf, descendants, looksBack, mapExpressions, rolls, slotsIn, statementsIn } from '../walk.ts';
import type { EvaluationCache } from './cache.ts';
import type { Values } from './chances.ts';
import { type Evaluation, Evaluator, evaluate } from './evaluate.ts';
import { countOf, standIn, valuerOf, valuesOf } from './expression.ts';
import { Memo } from './memo.ts';

/** Parts that take no more steps than this are all charged alike, so that their steps don't tell them apart. */
const FEWEST_STEPS = 2 ** 12;
/** A result with this many values takes about as much room as a row. */
const VALUES_PER_ROW = 8;

interface Result {
  values: Values;
  cutOff: number;
  /** At least those that it took. */
  steps: number;
}

/** The answer is the number of the part's result. */
type PartQuestion = Question & { part: Memo<number> };

function asks(expression: Expression): boolean {
  return descendants(expression).some((each) => {
    if (each.kind !== 'call') return each.kind === 'ask' || each.kind === 'distance';
    const { measures, questions } = contentsOf(each.rule);
    return measures || questions.length > 0;
  });
}

/** The variables that are likely to have many values in one evaluation. A part would be asked about for each. */
function chancySlotsOf({ body }: Rule): Set<number> {
  const slots = new Set<number>();
  const assigned = new Set<number>();
  for (const statement of statementsIn(body)) {
    if (statement.kind !== 'assign') continue;
    const { slot, value } = statement;
    if (assigned.has(slot) || rolls(value) || slotsIn(value).some((each) => slots.has(each))) slots.add(slot);
    assigned.add(slot);
  }
  return slots;
}

/**
 * It asks what `evaluate` would, in the same order, and gives the same outcomes to the last bit. It never counts fewer
 * steps, so it refuses whatever `evaluate` would, but it may refuse more.
 */
export class PartsMemo {
  private readonly rows: Memo<Evaluation>;
  private readonly chancy: Set<number>;
  private readonly results: Result[] = [];
  private readonly numbers = new Map<string, number>();
  private questions = 0;
  private held = 0;

  constructor(
    rule: Rule,
    args: Value[],
    private readonly cache: EvaluationCache,
  ) {
    this.chancy = chancySlotsOf(rule);
    const body = rule.body.map((statement) => mapExpressions(statement, (each) => this.inParts(each)));
    const parted = { ...rule, body };
    this.rows = new Memo((ask) => evaluate(parted, ask, args, cache));
  }

  /** In rows, or what takes as much room. */
  get size(): number {
    return this.rows.size + this.held;
  }

  get(ask: Ask): Evaluation {
    return this.rows.get((asked) => ('part' in asked ? (asked as PartQuestion).part.get(ask) : ask(asked)));
  }

  private inParts(expression: Expression): Expression {
    if (expression.kind === 'ask' || !asks(expression)) return expression;
    if (!slotsIn(expression).some((slot) => this.chancy.has(slot))) return this.partFor(expression);
    const inParts = (each: Expression): Expression => this.inParts(each);
    if (expression.kind === 'apply') return { ...expression, operands: expression.operands.map(inParts) };
    if (expression.kind === 'call') return { ...expression, args: expression.args.map(inParts) };
    if (expression.kind !== 'choose') return expression;
    const [condition, yes, no] = [expression.condition, expression.yes, expression.no].map(inParts);
    return { ...expression, condition, yes, no };
  }

  private partFor(expression: Expression): Expression {
    const [slots, plain] = [slotsIn(expression), valuerOf(expression)];
    const changes = descendants(expression).some(looksBack);
    const questions = new Map<string, PartQuestion>();
    return standIn(expression, ({ variables, ledger }, context) => {
      if (changes && ledger.effects.length > 0) return plain({ variables, ledger }, context);
      const given = slots.length === 0 ? '' : keyOfValues(slots.map((slot) => variables[slot]));
      const asked = getOrMake(questions, given, () => this.questionOf(expression, variables));
      const { values, cutOff, steps } = this.results[context.ask(asked) as number];
      context.budget.spend(steps, expression.span);
      context.budget.cutOff += cutOff;
      return values;
    });
  }

  private questionOf(expression: Expression, variables: Value[]): PartQuestion {
    const key = `part ${this.questions++}`;
    const part = new Memo((ask) => {
      const evaluator = new Evaluator(ask, this.cache);
      const values = valuesOf(expression, { variables, ledger: NOTHING }, evaluator);
      const { cutOff, spent } = evaluator.budget;
      let steps = FEWEST_STEPS;
      while (steps < spent) steps *= 2;
      this.held++;
      return this.numberOf({ values, cutOff, steps });
    });
    return { kind: 'global', name: key, key, part };
  }

  private numberOf(result: Result): number {
    const { values, cutOff, steps } = result;
    const key = keyOfValues([cutOff, steps, ...(typeof values === 'object' ? [...values].flat() : [values])]);
    return getOrMake(this.numbers, key, () => {
      this.held += countOf(values) / VALUES_PER_ROW;
      return this.results.push(result) - 1;
    });
  }
}
