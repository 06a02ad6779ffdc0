import type { Budget } from './budget.ts';
import { measure } from './distance.ts';
import { askAfter, isNoted, type Ledger } from './effects.ts';
import { addChance, type Distribution, throwExactly } from './exact-dice.ts';
import { keyOfValues } from './operators.ts';
import { attempt, type Span } from './problems.ts';
import type { Ask, Expression, Rule, Value } from './program.ts';
import type { Frame } from './states.ts';
import { partsOfDice, throwOf } from './throw.ts';
import type { Workings } from './workings.ts';

export interface Context {
  ask: Ask;
  budget: Budget;
  workings: Workings;
  /** The results of a helper rule that gives a value. */
  call: (rule: Rule, args: Value[], ledger: Ledger) => Values;
}

const NODE_STEPS = 4;
const THROW_STEPS = 20;
const MEASURE_STEPS = 80;

/** Most expressions roll nothing, and their one value goes bare. A distribution may be shared, so it is never changed. */
export type Values = Value | Distribution;

/** A distribution's keys lose the sign of -0, so a bare value must too. */
const unsigned = (value: Value): Value => (value === 0 ? 0 : value);

export const countOf = (values: Values): number => (typeof values === 'object' ? values.size : 1);

export function eachValue(values: Values, visit: (chance: number, value: Value) => void): void {
  if (typeof values === 'object') values.forEach(visit);
  else visit(1, values);
}

/** A pool takes longer to read than a number. The first value stands for them all. */
function stepsToRead(values: Values): number {
  const value = typeof values === 'object' ? values.keys().next().value : values;
  return typeof value === 'string' ? 1 + value.length / 2 : 1;
}

/** The values of each expression, with the steps paid for visiting every combination of them. */
function optionsOf(expressions: Expression[], frame: Frame, context: Context, span: Span): Values[] {
  const options: Values[] = [];
  let ways = 1;
  let steps = 1;
  for (const expression of expressions) {
    const values = valuesOf(expression, frame, context);
    options.push(values);
    ways *= countOf(values);
    steps += stepsToRead(values);
  }
  context.budget.spend(ways * steps, span);
  return options;
}

const areCertain = (options: Values[]): options is Value[] => options.every((values) => typeof values !== 'object');

type Visit = (values: Value[], chance: number) => void;

function descend(options: Values[], values: Value[], place: number, chance: number, visit: Visit): void {
  if (place === options.length) {
    visit(values, chance);
    return;
  }
  eachValue(options[place], (share, value) => {
    values[place] = value;
    descend(options, values, place + 1, chance * share, visit);
  });
}

/** Visits every combination of the expressions' values. Each mention is a new roll, so they are independent. */
export function combinations(
  expressions: Expression[],
  frame: Frame,
  context: Context,
  span: Span,
  visit: Visit,
): void {
  const options = optionsOf(expressions, frame, context, span);
  if (areCertain(options)) visit(options, 1);
  else descend(options, [], 0, 1, visit);
}

/** The mixture of one distribution for each combination of some expressions. */
function mix(
  expressions: Expression[],
  frame: Frame,
  context: Context,
  span: Span,
  given: (values: Value[]) => Values,
): Values {
  const { budget } = context;
  const options = optionsOf(expressions, frame, context, span);
  if (areCertain(options)) {
    const whole = given(options);
    budget.spend(countOf(whole), span);
    budget.hold(countOf(whole), span);
    return whole;
  }
  const mixed: Distribution = new Map();
  descend(options, [], 0, 1, (values, chance) => {
    const mark = budget.cutOff;
    const part = given(values);
    budget.weigh(mark, chance);
    budget.spend(countOf(part), span);
    eachValue(part, (share, value) => addChance(mixed, value, chance * share));
    budget.hold(mixed.size, span);
  });
  return mixed;
}

/** Every face at which a later `count` may divide a pool. Gives nothing, for a whole pool, if that can't be told yet. */
function cutsOf(cuts: Expression[], frame: Frame, context: Context): number[] | undefined {
  // A count may be guarded by an `if`, so a fault in its face is for the count to report.
  return attempt([], () =>
    cuts.flatMap((cut) => {
      const values = valuesOf(cut, frame, context);
      return (typeof values === 'object' ? [...values.keys()] : [values]) as number[];
    }),
  );
}

function valuesOfDice(expression: Expression & { kind: 'dice' }, frame: Frame, context: Context): Values {
  const { dice, use, span } = expression;
  const cuts = use.as === 'pool' && use.cuts ? cutsOf(use.cuts, frame, context) : undefined;
  const face = use.as === 'count' ? use.test.mode : cuts?.join();
  const form = `${use.as} ${face} ${dice.explode} ${dice.reroll?.mode} ${dice.keep?.end} `;
  return mix(partsOfDice(expression), frame, context, span, (values) => {
    const { budget, workings } = context;
    budget.spend(THROW_STEPS, span);
    const work = (): Distribution => {
      const thrown = throwOf(expression, values);
      return throwExactly(cuts ? { ...thrown, use: { as: 'pool', cuts } } : thrown, budget, span);
    };
    const key = form + keyOfValues(values);
    let done = workings.throws.get(key);
    if (!done) {
      done = budget.measure(work);
      workings.throws.set(key, done);
      workings.size += 4 + (done.result.size * stepsToRead(done.result)) / 4;
    }
    return budget.use(done, work);
  });
}

export function valuesOf(expression: Expression, frame: Frame, context: Context): Values {
  const { span } = expression;
  context.budget.spend(NODE_STEPS, span);
  switch (expression.kind) {
    case 'constant':
      return unsigned(expression.value);
    case 'variable':
      return frame.variables[expression.slot];
    case 'noted':
      return Number(isNoted(frame.ledger, expression.event));
    case 'ask': {
      const answer = askAfter(frame.ledger, expression.question, context.ask);
      return typeof answer === 'object' ? valuesOf(answer.expression, frame, context) : unsigned(answer);
    }
    case 'apply': {
      const options = optionsOf(expression.operands, frame, context, span);
      if (areCertain(options)) return unsigned(expression.compute(...options));
      const results: Distribution = new Map();
      descend(options, [], 0, 1, (values, chance) => {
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
      return mix([expression.operand], frame, context, span, ([by]) =>
        unsigned(measure(expression, by as number, ask)),
      );
    }
    case 'call':
      return mix(expression.args, frame, context, span, (args) => context.call(expression.rule, args, frame.ledger));
    case 'dice':
      return valuesOfDice(expression, frame, context);
  }
}
