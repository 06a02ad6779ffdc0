/** The exact values of an expression. Each is made into a function once, since it is worked out in many states. */

import { getOrMake } from '../../base/maps.ts';
import type { Span } from '../../base/problems.ts';
import { measure } from '../distance.ts';
import { askAfter, isChangeable, isNoted } from '../effects.ts';
import { handledDice } from '../handled-dice.ts';
import { areSeveral, calculate } from '../operators.ts';
import { operateExactly } from '../pools/exact-pool.ts';
import { operate } from '../pools/pool.ts';
import { isUnrolled } from '../pools/unrolled.ts';
import type { Ask, Expression, ExpressionOf, Value } from '../program.ts';
import { mapThrow, partsOfDice, partsOfHandling, throwOf } from '../throw.ts';
import type { Budget } from './budget.ts';
import { addChance, type Distribution, type Values } from './chances.ts';
import type { Context } from './context.ts';
import { throwExactly } from './dice.ts';
import type { Frame, State } from './states.ts';

const NODE_STEPS = 4;
const THROW_STEPS = 20;
const MEASURE_STEPS = 80;

export type Valuer = (frame: Frame, context: Context) => Values;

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
  return typeof value === 'string' ? 1 + value.length / (isUnrolled(value) ? 16 : 2) : 1;
}

/** The values of each expression, with the steps paid for visiting every combination of them. */
function optionsOf(parts: Valuer[], frame: Frame, context: Context, span: Span): Values[] {
  const options: Values[] = [];
  let ways = 1;
  let steps = 1;
  for (const part of parts) {
    const values = part(frame, context);
    options.push(values);
    ways *= countOf(values);
    steps += stepsToRead(values);
  }
  context.budget.spend(ways * steps, span);
  return options;
}

function areCertain(options: Values[]): options is Value[] {
  for (const values of options) if (typeof values === 'object') return false;
  return true;
}

type Visit = (values: Value[], chance: number) => void;

function descend(options: Values[], values: Value[], place: number, chance: number, visit: Visit): void {
  let next = place;
  for (; next < options.length && typeof options[next] !== 'object'; next++) values[next] = options[next] as Value;
  if (next === options.length) visit(values, chance);
  else {
    (options[next] as Distribution).forEach((share, value) => {
      values[next] = value;
      descend(options, values, next + 1, chance * share, visit);
    });
  }
}

/** Visits every combination of the expressions' values. Each mention is a new roll, so they are independent. */
export function combinations(parts: Valuer[], frame: Frame, context: Context, span: Span, visit: Visit): void {
  const options = optionsOf(parts, frame, context, span);
  if (areCertain(options)) visit(options, 1);
  else descend(options, [], 0, 1, visit);
}

type Given = (values: Value[], frame: Frame, context: Context) => Values;

/** The mixture of one distribution for each combination of some expressions. */
function mix(parts: Valuer[], frame: Frame, context: Context, span: Span, given: Given): Values {
  const { budget } = context;
  const options = optionsOf(parts, frame, context, span);
  if (areCertain(options)) {
    const whole = given(options, frame, context);
    budget.spend(countOf(whole), span);
    budget.hold(countOf(whole), span);
    return whole;
  }
  const mixed: Distribution = new Map();
  descend(options, [], 0, 1, (values, chance) => {
    const mark = budget.cutOff;
    const part = given(values, frame, context);
    budget.weigh(mark, chance);
    budget.spend(countOf(part), span);
    eachValue(part, (share, value) => addChance(mixed, value, chance * share));
    budget.hold(mixed.size, span);
  });
  return mixed;
}

/** Work on dice that depends only on some values is done once. */
function remembered(form: string, values: Value[], context: Context, span: Span, work: () => Distribution): Values {
  const { budget, cache } = context;
  budget.spend(THROW_STEPS, span);
  const trie = cache.throws.next(form).along(values);
  if (!trie.kept) {
    trie.kept = budget.measure(work);
    cache.size += 4 + values.length + (trie.kept.result.size * stepsToRead(trie.kept.result)) / 4;
  }
  return budget.use(trie.kept, work);
}

function diceValuer(expression: ExpressionOf<'dice'>): Valuer {
  const { span } = expression;
  const form = JSON.stringify(mapThrow(expression, () => 0));
  return mixing(partsOfDice(expression), span, (values, _, context) =>
    remembered(form, values, context, span, () => throwExactly(throwOf(expression, values), context.budget, span)),
  );
}

function poolValuer({ operation, operands, span }: ExpressionOf<'pool'>): Valuer {
  const form = JSON.stringify(operation);
  return mixing(operands, span, (values, _, context) => {
    if (operation.does !== 'draw' && !values.some(isUnrolled)) return operate(operation, values, span);
    return remembered(form, values, context, span, () => operateExactly(operation, values, context.budget, span));
  });
}

/** The total of several rolls, each with these chances. */
function sumOfRolls(roll: Distribution, count: number, budget: Budget, span: Span): Distribution {
  let sums = roll;
  for (let done = 1; done < count; done++) {
    budget.spend(sums.size * roll.size, span);
    const next: Distribution = new Map();
    for (const [sum, chance] of sums)
      for (const [value, share] of roll)
        addChance(next, calculate('+', sum as number, value as number, span), chance * share);
    budget.hold(next.size, span);
    sums = next;
  }
  return sums;
}

/** Ten figures with `D3` attacks have 10D3 of them, and not 10, 20 or 30. */
function rolledByEach({ compute, operands, span }: ExpressionOf<'apply'>, figures: number): Valuer {
  const each = valuerOf(operands[1 - figures]);
  return mixing([operands[figures]], span, ([count], frame, context) => {
    const { budget } = context;
    const mark = budget.cutOff;
    const roll = each(frame, context);
    if (typeof roll !== 'object') return unsigned(compute(count, roll));
    if (areSeveral(count as number)) {
      budget.weigh(mark, count as number);
      return sumOfRolls(roll, count as number, budget, span);
    }
    const products: Distribution = new Map();
    for (const [value, chance] of roll) addChance(products, compute(count, value), chance);
    return products;
  });
}

function applyValuer({ compute, operands, span }: ExpressionOf<'apply'>): Valuer {
  const parts = operands.map(valuerOf);
  const computed = (options: Values[], budget: Budget): Values => {
    if (areCertain(options)) return unsigned(compute(...options));
    const results: Distribution = new Map();
    descend(options, [], 0, 1, (values, chance) => {
      addChance(results, compute(...values), chance);
      budget.hold(results.size, span);
    });
    return results;
  };
  if (parts.length !== 2) {
    return (frame, context) => {
      context.budget.spend(NODE_STEPS, span);
      return computed(optionsOf(parts, frame, context, span), context.budget);
    };
  }
  // Sums and comparisons are most of any rule, and need no list of their operands.
  const [first, second] = parts;
  return (frame, context) => {
    const { budget } = context;
    budget.spend(NODE_STEPS, span);
    const left = first(frame, context);
    const right = second(frame, context);
    budget.spend(countOf(left) * countOf(right) * (1 + stepsToRead(left) + stepsToRead(right)), span);
    const certain = typeof left !== 'object' && typeof right !== 'object';
    return certain ? unsigned(compute(left, right)) : computed([left, right], budget);
  };
}

/** For an expression that is a mixture over the values of some others. */
function mixing(expressions: Expression[], span: Span, given: Given): Valuer {
  const parts = expressions.map(valuerOf);
  return (frame, context) => {
    context.budget.spend(NODE_STEPS, span);
    return mix(parts, frame, context, span, given);
  };
}

function newValuer(expression: Expression): Valuer {
  const { span } = expression;
  switch (expression.kind) {
    case 'constant': {
      const value = unsigned(expression.value);
      return (_, { budget }) => {
        budget.spend(NODE_STEPS, span);
        return value;
      };
    }
    case 'variable': {
      const { slot } = expression;
      return ({ variables }, { budget }) => {
        budget.spend(NODE_STEPS, span);
        return variables[slot];
      };
    }
    case 'noted':
      return ({ ledger }, { budget }) => {
        budget.spend(NODE_STEPS, span);
        return Number(isNoted(ledger, expression.event));
      };
    case 'ask': {
      const { question } = expression;
      const changeable = isChangeable(question);
      return (frame, context) => {
        context.budget.spend(NODE_STEPS, span);
        const answer = changeable ? askAfter(frame.ledger, question, context.ask) : context.ask(question);
        return typeof answer === 'object' ? valuesOf(answer.expression, frame, context) : unsigned(answer);
      };
    }
    case 'apply':
      return expression.figures === undefined ? applyValuer(expression) : rolledByEach(expression, expression.figures);
    case 'choose': {
      const [yes, no] = [valuerOf(expression.yes), valuerOf(expression.no)];
      return mixing([expression.condition], span, (truth, frame, context) => (truth[0] ? yes : no)(frame, context));
    }
    case 'distance':
      return mixing([expression.operand], span, ([by], _, context) => {
        const ask: Ask = (question) => {
          context.budget.spend(MEASURE_STEPS, span);
          return context.ask(question);
        };
        return unsigned(measure(expression, by as number, ask));
      });
    case 'call': {
      const { rule } = expression;
      return mixing(expression.args, span, (args, { ledger }, context) => context.call(rule, args, ledger));
    }
    case 'dice':
      return diceValuer(expression);
    case 'pool':
      return poolValuer(expression);
    case 'handled':
      return mixing(partsOfHandling(expression.handling), span, (values, frame, context) => {
        const ask: Ask = (question) => askAfter(frame.ledger, question, context.ask);
        return valuesOf(handledDice(expression, values, ask), frame, context);
      });
  }
}

const valuers = new WeakMap<Expression, Valuer>();

export const valuerOf = (expression: Expression): Valuer => getOrMake(valuers, expression, newValuer);

/** A copy of an expression, whose values are found in some quicker way. */
export function standIn(expression: Expression, valuer: Valuer): Expression {
  const copy = { ...expression };
  valuers.set(copy, valuer);
  return copy;
}

/** Whatever its dice cut off counts only as often as the state comes up. */
export function valuesIn(state: State, valuer: Valuer, context: Context): Values {
  const mark = context.budget.cutOff;
  const values = valuer(state, context);
  context.budget.weigh(mark, state.p);
  return values;
}

export const valuesOf = (expression: Expression, frame: Frame, context: Context): Values =>
  valuerOf(expression)(frame, context);
