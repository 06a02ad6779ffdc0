/**
 * The states in which part of a rule is reached. A state's `p` is here the mean number of times that it comes there,
 * so the rounds of a `repeat` and the fresh starts of a rule simply add up.
 */

import { getOrMake } from '../../base/maps.ts';
import type { Span } from '../../base/problems.ts';
import { NOTHING } from '../effects.ts';
import { addChance, type Distribution } from '../exact/chances.ts';
import type { Watcher } from '../exact/context.ts';
import { Evaluator } from '../exact/evaluate.ts';
import { combinations, countOf, eachValue, valuerOf, valuesOf } from '../exact/expression.ts';
import { States } from '../exact/states.ts';
import type { Expression, Rule, Statement } from '../program.ts';
import { contentsOf, descendants } from '../walk.ts';
import { type Spread, spreadOf } from './steps.ts';
import { typeOf } from './written.ts';

export class Visitor extends Evaluator {
  /** `starts` hold the rule's arguments as their variables. */
  visitsOf(rule: Rule, starts: States): Map<Statement, States> {
    const visits = new Map<Statement, States>();
    const { looksBack } = contentsOf(rule);
    for (const start of starts.all) {
      let pass = new Map<Statement, States>();
      const keep = (into: Map<Statement, States>, statement: Statement, states: States, times: number): void => {
        const kept = getOrMake(into, statement, () => new States());
        for (const { variables, ledger, p } of states.all) kept.add(variables, looksBack ? ledger : NOTHING, p * times);
        this.budget.hold(kept.all.length, statement.span);
      };
      const watcher: Watcher = {
        see: (statement, states) => keep(pass, statement, states, 1),
        endPass: (times) => {
          for (const [statement, states] of pass) keep(visits, statement, states, times * start.p);
          pass = new Map();
        },
      };
      this.runToEnd(rule, start.variables, start.ledger, watcher);
    }
    return visits;
  }

  /** Merges the states that some expressions can't tell apart. */
  narrowed(expressions: Expression[], states: States, span: Span): States {
    const parts = expressions.flatMap(descendants);
    const slots = new Set(parts.flatMap((part) => (part.kind === 'variable' ? [part.slot] : [])));
    const merged = new States();
    this.budget.spend(parts.length + states.steps / 4, span);
    merged.addAll(states, slots);
    return merged;
  }

  weightsOf(expression: Expression, states: States): Distribution {
    const weights: Distribution = new Map();
    for (const state of states.all) {
      const values = valuesOf(expression, state, this);
      this.budget.spend(countOf(values), expression.span);
      eachValue(values, (p, value) => addChance(weights, value, state.p * p));
      this.budget.hold(weights.size, expression.span);
    }
    return weights;
  }

  spreadOf(expression: Expression, states: States): Spread {
    const weights = this.weightsOf(expression, states);
    return spreadOf(weights, typeOf(expression), this.budget.cutOff > 0);
  }

  /** The states in which a condition holds, and those in which it fails. */
  split(condition: Expression, states: States): [States, States] {
    const [yes, no] = [new States(), new States()];
    this.budget.spend(states.steps, condition.span);
    for (const state of states.all) {
      const values = valuesOf(condition, state, this);
      eachValue(values, (p, truth) => (truth ? yes : no).add(state.variables, state.ledger, state.p * p));
    }
    return [yes, no];
  }

  /** States whose variables are the values of some arguments. */
  startsOf(rule: Rule, args: Expression[], states: States, span: Span): States {
    const starts = new States();
    const { looksBack } = contentsOf(rule);
    for (const state of states.all) {
      combinations(args.map(valuerOf), state, this, span, (values, p) => {
        starts.add([...values], looksBack ? state.ledger : NOTHING, state.p * p);
        this.budget.hold(starts.all.length, span);
      });
    }
    return starts;
  }
}
