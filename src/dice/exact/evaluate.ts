/** Evaluates a rule exactly, by pushing a distribution of states through its statements and merging equal ones. */

import { withCommas } from '../../base/limits.ts';
import { byText } from '../../base/names.ts';
import { quote, refuse, type Span } from '../../base/problems.ts';
import { openingOf } from '../check/live-variables.ts';
import { type Effect, type Ledger, NOTHING } from '../effects.ts';
import { checkResult } from '../operators.ts';
import { revealed } from '../pools/reveal.ts';
import type { Ask, Rule, Statement, Value } from '../program.ts';
import { contentsOf } from '../walk.ts';
import { Budget, TooLargeError } from './budget.ts';
import { EvaluationCache, type HelperResult, type Work } from './cache.ts';
import { addChance, type Distribution, type Values } from './chances.ts';
import type { Exits, StatementContext, Watcher } from './context.ts';
import { countOf, eachValue, valuerOf, valuesIn } from './expression.ts';
import { repeatExactly } from './repeat.ts';
import { NO_VALUE, stepExactly } from './statement.ts';
import { NO_ENDS, STATE_STEPS, States, stepsToKeep } from './states.ts';

/** A rule gives a value or effects. The other is left as 0, or empty. */
export interface Outcome {
  value: Value;
  effects: Effect[];
  p: number;
}

export interface Evaluation {
  /** In a fixed order: by value, then by effects. */
  outcomes: Outcome[];
  /** At most this chance lay beyond the last explosion or fresh start that was followed. */
  cutOff: number;
  /** If it was too large to work out: the number of rolls from which its outcomes are estimated. */
  sampled?: number;
}

const NEGLIGIBLE = 1e-13;
const MOST_STARTS = 10_000;
/** For each figure that must be asked about to find remembered work. A rule has few other questions. */
const FIGURE_STEPS = 2;

export class Evaluator implements StatementContext {
  readonly budget: Budget;

  constructor(
    public ask: Ask,
    readonly cache: EvaluationCache,
    mostSteps = cache.mostSteps,
  ) {
    this.budget = new Budget(mostSteps);
  }

  call(rule: Rule, args: Value[], ledger: Ledger): Values {
    return this.run(rule, args, contentsOf(rule).looksBack ? ledger : NOTHING).values;
  }

  run(rule: Rule, args: Value[], ledger: Ledger): HelperResult {
    return this.remembered(rule, args, ledger, rule.span, () => this.runHelper(rule, args, ledger));
  }

  remembered(what: Work, args: Value[], ledger: Ledger, span: Span, work: () => HelperResult): HelperResult {
    this.budget.spend(STATE_STEPS, span);
    const calls = this.cache.callsOf(what, args, ledger);
    let known = calls.find(this.ask);
    if (!known) {
      const outer = this.ask;
      try {
        known = calls.learn(outer, (ask) => {
          this.ask = ask;
          return this.budget.measure(work);
        });
      } finally {
        this.ask = outer;
      }
      const { result, uses } = known.result;
      this.cache.size += 6 + 2 * known.depth + uses.length / 4;
      eachValue(result.values, (_, value) => {
        this.cache.size += typeof value === 'string' ? 1 + value.length / 64 : 1;
      });
      for (const end of result.ends) this.cache.size += stepsToKeep(end) / 16;
    }
    const result = this.budget.use(known.result, work);
    this.budget.spend(FIGURE_STEPS * known.reach, span);
    return result;
  }

  private runHelper(rule: Rule, args: Value[], ledger: Ledger): HelperResult {
    const ends = this.runToEnd(rule, args, ledger).all;
    if (rule.gives === 'effects') return { ends: ends.slice(), values: 0 };
    if (ends.length === 1 && ends[0].p === 1) return { ends: NO_ENDS, values: ends[0].variables[0] };
    const values: Distribution = new Map();
    for (const { variables, p } of ends) addChance(values, variables[0], p);
    return { ends: NO_ENDS, values };
  }

  /** A fresh start that has changed nothing is divided out exactly; one that has is followed until it is negligible. */
  runToEnd(rule: Rule, args: Value[], start: Ledger, watcher?: Watcher): States {
    const finished = new States();
    let waiting = new States();
    waiting.add([], start, 1);
    for (let starts = 0; waiting.chance > NEGLIGIBLE; starts++) {
      if (starts > MOST_STARTS) {
        const limit = `the limit is ${withCommas(MOST_STARTS)} fresh starts`;
        const message = `${quote(rule.name)} may never end here: ${limit}. Give it a likelier way out.`;
        if (finished.all.length > 0) throw new TooLargeError(message, rule.span);
        refuse(message, rule.span);
      }
      const next = new States();
      for (const { ledger, p } of waiting.all) {
        const mark = this.budget.cutOff;
        const exits = this.runOnce(rule, args, ledger, watcher);
        const changed = exits.again.all.filter((state) => state.ledger.key !== ledger.key);
        const onward = changed.reduce((sum, state) => sum + state.p, exits.finished.chance);
        if (onward === 0) {
          refuse(
            `${quote(rule.name)} can never end here: it always comes to \`roll again\`. Give it a way out.`,
            rule.span,
          );
        }
        const scale = exits.again.all.length === 0 ? p : p / onward;
        this.budget.weigh(mark, scale);
        watcher?.endPass(scale);
        for (const state of exits.finished.all) finished.add(state.variables, state.ledger, state.p * scale);
        for (const state of changed) next.add([], state.ledger, state.p * scale);
      }
      waiting = next;
    }
    this.budget.cutOff += waiting.chance;
    return finished;
  }

  private runOnce(rule: Rule, args: Value[], ledger: Ledger, watcher?: Watcher): Exits {
    const exits: Exits = { finished: new States(), again: new States(), watcher };
    let states = new States();
    const variables: Value[] = [];
    for (let slot = 0; slot < rule.slots; slot++) variables.push(args[slot] ?? 0);
    this.budget.spend(4 * stepsToKeep({ variables, ledger }), rule.span);
    states.add(variables, ledger, 1);
    const [opening, rest] = watcher ? [[], rule.body] : openingOf(rule);
    if (opening.length > 0) {
      const start = states;
      const work = (): HelperResult => ({ ends: this.block(opening, start, exits).all, values: 0 });
      states = new States();
      for (const end of this.remembered(opening, args, ledger, opening[opening.length - 1].span, work).ends)
        states.addNew(end.variables, end.ledger, end.p);
    }
    for (const state of this.block(rest, states, exits).all) exits.finished.add(NO_VALUE, state.ledger, state.p);
    return exits;
  }

  block(body: Statement[], start: States, exits: Exits): States {
    let states = start;
    for (const statement of body) {
      if (states.all.length === 0) break;
      if (statement.reveals) states = revealed(statement.reveals, states, this, statement.span);
      if (!exits.watcher) states = states.withoutSpecks();
      this.budget.spend(states.steps / 2, statement.span);
      exits.watcher?.see(statement, states);
      if (statement.kind === 'if') states = this.branch(statement, states, exits);
      else if (statement.kind === 'repeat') states = repeatExactly(statement, states, exits, this);
      else states = stepExactly(statement, states, exits, this);
    }
    return states;
  }

  private branch(statement: Extract<Statement, { kind: 'if' }>, start: States, exits: Exits): States {
    const after = new States();
    let undecided = start;
    for (const { condition, body } of statement.branches) {
      const yes = new States();
      const no = new States();
      const valuer = valuerOf(condition);
      for (const state of undecided.all) {
        const values = valuesIn(state, valuer, this);
        this.budget.spend(countOf(values) * stepsToKeep(state), condition.span);
        eachValue(values, (p, truth) => (truth ? yes : no).addNew(state.variables, state.ledger, state.p * p));
      }
      after.addAll(this.block(body, yes, exits), statement.live);
      undecided = no;
    }
    after.addAll(this.block(statement.otherwise, undecided, exits), statement.live);
    return after;
  }
}

export function evaluate(rule: Rule, ask: Ask, args: Value[] = [], cache = new EvaluationCache()): Evaluation {
  cache.trim();
  const evaluator = new Evaluator(ask, cache);
  const states = evaluator.runToEnd(rule, args, NOTHING).all;
  const total = states.reduce((sum, { p }) => sum + p, 0);
  states.sort(({ variables: a, ledger }, { variables: b, ledger: other }) => {
    return a[0] === b[0] ? byText(ledger.key, other.key) : a[0] < b[0] ? -1 : 1;
  });
  const outcomes = states.map(({ variables: [value], ledger, p }) => ({
    value,
    effects: ledger.effects,
    p: p / total,
  }));
  for (const { value } of outcomes) checkResult(rule, value);
  return { outcomes, cutOff: evaluator.budget.cutOff };
}

/** Gives nothing for a rule whose only fault is the size of its exact working. */
export function evaluateIfSmall(...asked: Parameters<typeof evaluate>): Evaluation | undefined {
  try {
    return evaluate(...asked);
  } catch (error) {
    if (error instanceof TooLargeError) return undefined;
    throw error;
  }
}
