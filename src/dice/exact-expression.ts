import type { Budget, Remembered } from './budget.ts';
import { measure } from './distance.ts';
import { askAfter, isNoted, type Ledger } from './effects.ts';
import { addChance, type Distribution, throwExactly } from './exact-dice.ts';
import { keyOfValues } from './operators.ts';
import { attempt, type Span } from './problems.ts';
import type { Ask, Expression, Rule, Value } from './program.ts';
import { partsOfDice, throwOf } from './throw.ts';

/** One way in which a rule may have gone so far. */
export interface Frame {
  variables: Value[];
  ledger: Ledger;
}

export interface Context {
  ask: Ask;
  budget: Budget;
  throws: Map<string, Remembered<Distribution>>;
  /** The results of a helper rule that gives a value. */
  call: (rule: Rule, args: Value[], ledger: Ledger) => Distribution;
}

const NODE_STEPS = 4;
const THROW_STEPS = 20;
const MEASURE_STEPS = 80;
const certain = (value: Value): Distribution => new Map<Value, number>().set(value, 1);

/** A pool takes longer to read than a number. The first value stands for them all. */
function stepsToRead(distribution: Distribution): number {
  const [value] = distribution.keys();
  return typeof value === 'string' ? 1 + value.length / 2 : 1;
}

/** Visits every combination of the expressions' values. Each mention is a new roll, so they are independent. */
export function combinations(
  expressions: Expression[],
  frame: Frame,
  context: Context,
  span: Span,
  visit: (values: Value[], chance: number) => void,
): void {
  const options = expressions.map((expression) => valuesOf(expression, frame, context));
  const ways = options.reduce((product, each) => product * each.size, 1);
  context.budget.spend(ways * options.reduce((steps, each) => steps + stepsToRead(each), 1), span);
  const values: Value[] = [];
  const descend = (place: number, chance: number): void => {
    if (place === options.length) {
      visit(values, chance);
      return;
    }
    for (const [value, share] of options[place]) {
      values[place] = value;
      descend(place + 1, chance * share);
    }
  };
  descend(0, 1);
}

/** The mixture of one distribution for each combination of some expressions. */
function mix(
  expressions: Expression[],
  frame: Frame,
  context: Context,
  span: Span,
  given: (values: Value[]) => Distribution,
): Distribution {
  const mixed: Distribution = new Map();
  combinations(expressions, frame, context, span, (values, chance) => {
    const mark = context.budget.cutOff;
    const part = given(values);
    context.budget.weigh(mark, chance);
    context.budget.spend(part.size, span);
    for (const [value, share] of part) addChance(mixed, value, chance * share);
    context.budget.hold(mixed.size, span);
  });
  return mixed;
}

/** Every face at which a later `count` may divide a pool. Gives nothing, for a whole pool, if that can't be told yet. */
function cutsOf(cuts: Expression[], frame: Frame, context: Context): number[] | undefined {
  // A count may be guarded by an `if`, so a fault in its face is for the count to report.
  return attempt([], () => cuts.flatMap((cut) => [...valuesOf(cut, frame, context).keys()] as number[]));
}

function valuesOfDice(expression: Expression & { kind: 'dice' }, frame: Frame, context: Context): Distribution {
  const { dice, use, span } = expression;
  const cuts = use.as === 'pool' && use.cuts ? cutsOf(use.cuts, frame, context) : undefined;
  const face = use.as === 'count' ? use.test.mode : cuts?.join();
  const form = `${use.as} ${face} ${dice.explode} ${dice.reroll?.mode} ${dice.keep?.end} `;
  return mix(partsOfDice(expression), frame, context, span, (values) => {
    context.budget.spend(THROW_STEPS, span);
    return context.budget.remember(context.throws, form + keyOfValues(values), () => {
      const thrown = throwOf(expression, values);
      return throwExactly(cuts ? { ...thrown, use: { as: 'pool', cuts } } : thrown, context.budget, span);
    });
  });
}

export function valuesOf(expression: Expression, frame: Frame, context: Context): Distribution {
  const { span } = expression;
  context.budget.spend(NODE_STEPS, span);
  switch (expression.kind) {
    case 'constant':
      return certain(expression.value);
    case 'variable':
      return certain(frame.variables[expression.slot]);
    case 'noted':
      return certain(Number(isNoted(frame.ledger, expression.event)));
    case 'ask': {
      const answer = askAfter(frame.ledger, expression.question, context.ask);
      return typeof answer === 'object' ? valuesOf(answer.expression, frame, context) : certain(answer);
    }
    case 'apply': {
      const results: Distribution = new Map();
      combinations(expression.operands, frame, context, span, (values, chance) => {
        addChance(results, expression.compute(...values), chance);
        context.budget.hold(results.size, span);
      });
      return results;
    }
    case 'choose':
      return mix([expression.condition], frame, context, span, ([truth]) =>
        valuesOf(truth ? expression.yes : expression.no, frame, context),
      );
    case 'distance': {
      const ask: Ask = (question) => {
        context.budget.spend(MEASURE_STEPS, span);
        return context.ask(question);
      };
      return mix([expression.operand], frame, context, span, ([by]) => certain(measure(expression, by as number, ask)));
    }
    case 'call':
      return mix(expression.args, frame, context, span, (args) => context.call(expression.rule, args, frame.ledger));
    case 'dice':
      return valuesOfDice(expression, frame, context);
  }
}
