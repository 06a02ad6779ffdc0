/**
 * Remembers a rule by what its parts come to, and not by what they read. `D6 + self.might > D6 + target.save` has few
 * different results, however many pairs of stats there are, and the rest of its rule can see only the result.
 */

import { getOrMake } from '../../base/maps.ts';
import { InputError } from '../../base/problems.ts';
import { NOTHING, UNSEEN } from '../effects.ts';
import { keyOfValues } from '../operators.ts';
import type { Ask, Expression, Question, Rule, Value } from '../program.ts';
import { contentsOf, descendants, looksBack, mapExpressions, rolls, slotsIn, statementsIn } from '../walk.ts';
import type { Budget, Remembered } from './budget.ts';
import { type EvaluationCache, Trie } from './cache.ts';
import type { Values } from './chances.ts';
import { Evaluator } from './evaluate.ts';
import { countOf, standIn, valuerOf, valuesOf } from './expression.ts';
import { Memo } from './memo.ts';

/** Steps are rounded up to powers of two, and to at least these, so that they seldom tell parts apart. */
const FEWEST_STEPS = { each: 2 ** 8, once: 2 ** 12 };
/** A result with this many values takes about as much room as a row. */
const VALUES_PER_ROW = 8;

interface Result {
  values: Values;
  cutOff: number;
  /** At least those that it takes at each use. */
  steps: number;
  /** At least those of the remembered work that it uses, which an evaluation pays for once. */
  once: number;
}

/** The answer is the number of the part's result. `dues` stand for its remembered work, by the steps that it comes to. */
type PartQuestion = Question & { part: Memo<number>; dues: Map<number, Remembered<void>> };

function asks(expression: Expression): boolean {
  return descendants(expression).some((each) => {
    if (each.kind !== 'call') return each.kind === 'ask' || each.kind === 'distance';
    const { measures, questions } = contentsOf(each.rule);
    return measures || questions.length > 0;
  });
}

const dueOf = (steps: number): Remembered<void> => ({ result: undefined, cutOff: 0, steps, uses: [], paidBy: 0 });

function roundedUp(steps: number, fewest: number): number {
  let rounded = fewest;
  while (rounded < steps) rounded *= 2;
  return rounded;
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

/** The answers to a rule's own questions, and through them to those about its parts. */
export const withParts =
  (ask: Ask): Ask =>
  (asked) =>
    'part' in asked ? (asked as PartQuestion).part.get(ask) : ask(asked);

/**
 * Makes copies of rules that ask for their parts, and must be answered `withParts`. A copy asks what the rule would, in the
 * same order, and gives the same outcomes to the last bit. It never counts fewer steps, so it is refused wherever the rule
 * would be, but it may be refused more.
 */
export class Parts {
  /** In rows, or what takes as much room. */
  size = 0;
  private readonly copies = new Map<Rule, Rule>();
  private readonly results: (Result | InputError)[] = [];
  private readonly numbers = new Map<string, number>();
  private questions = 0;

  constructor(private readonly cache: EvaluationCache) {}

  /** The helpers that it runs for their effects are taken apart too, since the dice of a whole volley may be in one. */
  copyOf(rule: Rule): Rule {
    return getOrMake(this.copies, rule, () => {
      const chancy = chancySlotsOf(rule);
      const body = rule.body.map((statement) => mapExpressions(statement, (each) => this.inParts(each, chancy)));
      for (const statement of statementsIn(body))
        if (statement.kind === 'run') statement.rule = this.copyOf(statement.rule);
      return { ...rule, body };
    });
  }

  private inParts(expression: Expression, chancy: Set<number>): Expression {
    if (expression.kind === 'ask' || !asks(expression)) return expression;
    if (!slotsIn(expression).some((slot) => chancy.has(slot))) return this.partFor(expression);
    const inParts = (each: Expression): Expression => this.inParts(each, chancy);
    if (expression.kind === 'apply') return { ...expression, operands: expression.operands.map(inParts) };
    if (expression.kind === 'call') return { ...expression, args: expression.args.map(inParts) };
    if (expression.kind !== 'choose') return expression;
    const [condition, yes, no] = [expression.condition, expression.yes, expression.no].map(inParts);
    return { ...expression, condition, yes, no };
  }

  private partFor(expression: Expression): Expression {
    const [slots, plain] = [slotsIn(expression), valuerOf(expression)];
    const changes = descendants(expression).some(looksBack);
    const questions = new Trie<PartQuestion>();
    return standIn(expression, (frame, context) => {
      if (changes && (frame.ledger === UNSEEN || frame.ledger.effects.length > 0)) return plain(frame, context);
      const { budget } = context;
      let asked = questions;
      for (const slot of slots) asked = asked.next(frame.variables[slot]);
      asked.kept ??= this.questionOf(expression, frame.variables);
      const result = this.results[context.ask(asked.kept) as number];
      if (result instanceof InputError) throw result;
      const { values, cutOff, steps, once } = result;
      budget.spend(steps, expression.span);
      budget.use(getOrMake(asked.kept.dues, once, dueOf), () => budget.spend(once, expression.span));
      budget.cutOff += cutOff;
      return values;
    });
  }

  private questionOf(expression: Expression, variables: Value[]): PartQuestion {
    const key = `part ${this.questions++}`;
    const part = new Memo((ask) => {
      const evaluator = new Evaluator(ask, this.cache);
      this.size++;
      try {
        return this.numberOf(valuesOf(expression, { variables, ledger: NOTHING }, evaluator), evaluator.budget);
      } catch (error) {
        // A part that is too large would otherwise be tried again for every row.
        if (error instanceof InputError) return this.results.push(error) - 1;
        throw error;
      }
    });
    return { kind: 'global', name: key, key, part, dues: new Map() };
  }

  private numberOf(values: Values, { cutOff, spent, shared }: Budget): number {
    const [steps, once] = [roundedUp(spent - shared, FEWEST_STEPS.each), roundedUp(shared, FEWEST_STEPS.once)];
    const key = keyOfValues([cutOff, steps, once, ...(typeof values === 'object' ? [...values].flat() : [values])]);
    return getOrMake(this.numbers, key, () => {
      this.size += countOf(values) / VALUES_PER_ROW;
      return this.results.push({ values, cutOff, steps, once }) - 1;
    });
  }
}
