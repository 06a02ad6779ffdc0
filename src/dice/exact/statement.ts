/** What a statement with no block inside it does to a distribution of states. */

import { type Ledger, record } from '../effects.ts';
import type { Ask, Expression, Statement, Value } from '../program.ts';
import { addChance, type Distribution } from './chances.ts';
import type { Context, Exits, StatementContext } from './context.ts';
import { combinations, countOf, eachValue, valuerOf, valuesIn } from './expression.ts';
import { STATE_STEPS, type State, States, stepsToKeep } from './states.ts';

type Simple = Exclude<Statement, { kind: 'if' | 'repeat' }>;

export const NO_VALUE: Value[] = [0];
const EFFECT_STEPS = 120;

/**
 * Puts together the states that differ only in variables that are not `kept`. Gives each with the chances of an
 * expression's values there, so that what follows is done once for each value, and not once for each way to it.
 */
function gathered(
  expression: Expression,
  start: States,
  kept: Set<number>,
  evaluator: Context,
): [State, Distribution][] {
  const [{ budget }, valuer, bases] = [evaluator, valuerOf(expression), new States()];
  const results: Distribution[] = [];
  let held = 0;
  for (const state of start.all) {
    const values = valuesIn(state, valuer, evaluator);
    budget.spend(countOf(values), expression.span);
    const base = bases.numberOf(state, kept);
    results[base] ??= new Map();
    const found = results[base];
    held -= found.size;
    eachValue(values, (chance, value) => addChance(found, value, state.p * chance));
    held += found.size;
    budget.hold(held, expression.span);
  }
  return bases.all.map((base, place) => [base, results[place]]);
}

function assign({ slot, value, live, span }: Simple & { kind: 'assign' }, start: States, evaluator: Context): States {
  const [after, others] = [new States(), new Set(live)];
  const isRead = others.delete(slot);
  for (const [base, values] of gathered(value, start, others, evaluator)) {
    evaluator.budget.spend((values.size * stepsToKeep(base)) / 2, span);
    for (const [each, p] of values) {
      if (isRead) after.addNew(base.variables.with(slot, each), base.ledger, p);
      else after.add(base.variables, base.ledger, p);
    }
  }
  return after;
}

export function stepExactly(statement: Simple, start: States, exits: Exits, evaluator: StatementContext): States {
  if (statement.kind === 'assign') return assign(statement, start, evaluator);
  const [{ budget }, { span, live = new Set<number>() }, next] = [evaluator, statement, new States()];
  const carryOn = (from: State, ledger: Ledger, p: number): void => {
    budget.spend(stepsToKeep(from), span);
    next.add(from.variables, ledger, p, live);
    budget.hold(next.all.length, span);
  };
  const inEach = (step: (state: State) => void): States => {
    for (const state of start.all) {
      const mark = budget.cutOff;
      step(state);
      budget.weigh(mark, state.p);
    }
    return next;
  };
  switch (statement.kind) {
    case 'give': {
      const valuer = valuerOf(statement.value);
      return inEach((state) => {
        const values = valuer(state, evaluator);
        budget.spend((countOf(values) * STATE_STEPS) / 2, span);
        eachValue(values, (chance, value) => exits.finished.add([value], state.ledger, state.p * chance));
        budget.hold(exits.finished.all.length, span);
      });
    }
    case 'effect': {
      const { deed, operands } = statement;
      const ask: Ask = (question) => {
        budget.spend(2, span);
        return evaluator.ask(question);
      };
      const act = (state: State, values: Value[], p: number): void => {
        budget.spend(EFFECT_STEPS + STATE_STEPS * state.ledger.effects.length, span);
        carryOn(state, evaluator.cache.shared(record(state.ledger, deed, values, ask, span)), p);
      };
      if (operands.length === 1 && start.all.length > 1) {
        for (const [base, values] of gathered(operands[0], start, live, evaluator)) {
          for (const [value, p] of values) act(base, [value], p);
        }
        return next;
      }
      const parts = operands.map(valuerOf);
      return inEach((state) =>
        combinations(parts, state, evaluator, span, (values, chance) => act(state, values, state.p * chance)),
      );
    }
    case 'run': {
      const parts = statement.args.map(valuerOf);
      return inEach((state) =>
        combinations(parts, state, evaluator, span, (args, chance) => {
          const mark = budget.cutOff;
          for (const end of evaluator.run(statement.rule, args, state.ledger).ends)
            carryOn(state, end.ledger, state.p * chance * end.p);
          budget.weigh(mark, chance);
        }),
      );
    }
    case 'stop':
      return inEach(({ ledger, p }) => exits.finished.add(NO_VALUE, ledger, p));
    case 'again':
      return inEach(({ ledger, p }) => exits.again.add([], ledger, p));
  }
}
