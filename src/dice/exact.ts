/** Evaluates a rule exactly, by pushing a distribution of states through its statements and merging equal ones. */
import { Budget, type Remembered } from './budget.ts';
import { type Effect, type Ledger, NOTHING, record } from './effects.ts';
import { addChance, type Distribution } from './exact-dice.ts';
import { type Context, combinations, type Frame, valuesOf } from './exact-expression.ts';
import { LIMITS, withCommas } from './limits.ts';
import { byText } from './names.ts';
import { keyOfValues, wholeNumber } from './operators.ts';
import { quote, refuse, type Span } from './problems.ts';
import type { Ask, Expression, Rule, Statement, Value } from './program.ts';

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
}

const STATE_STEPS = 30;
const EFFECT_STEPS = 120;
const NEGLIGIBLE = 1e-13;
const MOST_STARTS = 10_000;

type State = Frame & { p: number };

/** A state is copied and keyed whole, so a large one costs more. */
function stepsToKeep({ variables, ledger }: Frame): number {
  let steps = STATE_STEPS + ledger.key.length / 4;
  for (const value of variables) steps += typeof value === 'string' ? 2 + value.length / 8 : 2;
  return steps;
}

class States {
  readonly byKey = new Map<string, State>();

  add(variables: Value[], ledger: Ledger, p: number, live?: Set<number>): void {
    if (p <= 0) return;
    const kept = live ? variables.map((value, slot) => (live.has(slot) ? value : 0)) : variables;
    const key = `${kept.join('\u{2063}')}\n${ledger.key}`;
    const known = this.byKey.get(key);
    if (known) known.p += p;
    else this.byKey.set(key, { variables: kept, ledger, p });
  }

  addAll(others: States, live?: Set<number>): void {
    for (const { variables, ledger, p } of others) this.add(variables, ledger, p, live);
  }

  get steps(): number {
    let sum = 0;
    for (const state of this) sum += stepsToKeep(state);
    return sum;
  }

  get chance(): number {
    let sum = 0;
    for (const { p } of this) sum += p;
    return sum;
  }

  [Symbol.iterator](): Iterator<State> {
    return this.byKey.values();
  }
}

/** Where states go when they leave a rule. A finished state's one variable is the rule's value. */
interface Exits {
  finished: States;
  again: States;
}

export function checkRepeats(times: Value, span: Span): number {
  if (wholeNumber(times, 'The number of repeats', span) <= LIMITS.repeats) return times as number;
  refuse(`The limit is ${withCommas(LIMITS.repeats)} repeats, and this can be ${times}.`, span);
}

class Evaluator implements Context {
  readonly budget = new Budget();
  readonly throws = new Map<string, Remembered<Distribution>>();
  private readonly calls = new Map<Rule, Map<string, Remembered<States>>>();

  constructor(readonly ask: Ask) {}

  call(rule: Rule, args: Value[], ledger: Ledger): Distribution {
    const values: Distribution = new Map();
    for (const { variables, p } of this.run(rule, args, ledger)) addChance(values, variables[0], p);
    return values;
  }

  run(rule: Rule, args: Value[], ledger: Ledger): States {
    const known = this.calls.get(rule) ?? new Map<string, Remembered<States>>();
    this.calls.set(rule, known);
    this.budget.spend(STATE_STEPS, rule.span);
    return this.budget.remember(known, `${keyOfValues(args)}\n${ledger.key}`, () => this.runToEnd(rule, args, ledger));
  }

  /** A fresh start that has changed nothing is divided out exactly; one that has is followed until it is negligible. */
  private runToEnd(rule: Rule, args: Value[], start: Ledger): States {
    const finished = new States();
    let waiting = new States();
    waiting.add([], start, 1);
    for (let starts = 0; waiting.chance > NEGLIGIBLE; starts++) {
      if (starts > MOST_STARTS) {
        const limit = `the limit is ${withCommas(MOST_STARTS)} fresh starts`;
        refuse(`${quote(rule.name)} may never end here: ${limit}. Give it a likelier way out.`, rule.span);
      }
      const next = new States();
      for (const { ledger, p } of waiting) {
        const mark = this.budget.cutOff;
        const exits = this.runOnce(rule, args, ledger);
        const changed = [...exits.again].filter((state) => state.ledger.key !== ledger.key);
        const onward = changed.reduce((sum, state) => sum + state.p, exits.finished.chance);
        if (onward === 0) {
          refuse(
            `${quote(rule.name)} can never end here: it always comes to \`roll again\`. Give it a way out.`,
            rule.span,
          );
        }
        const scale = exits.again.byKey.size === 0 ? p : p / onward;
        this.budget.weigh(mark, scale);
        for (const state of exits.finished) finished.add(state.variables, state.ledger, state.p * scale);
        for (const state of changed) next.add([], state.ledger, state.p * scale);
      }
      waiting = next;
    }
    this.budget.cutOff += waiting.chance;
    return finished;
  }

  private runOnce(rule: Rule, args: Value[], ledger: Ledger): Exits {
    const exits = { finished: new States(), again: new States() };
    const start = new States();
    const variables = Array.from({ length: rule.slots }, (_, slot) => args[slot] ?? 0);
    this.budget.spend(4 * stepsToKeep({ variables, ledger }), rule.span);
    start.add(variables, ledger, 1);
    for (const state of this.block(rule.body, start, exits)) exits.finished.add([0], state.ledger, state.p);
    return exits;
  }

  private block(body: Statement[], start: States, exits: Exits): States {
    let states = start;
    for (const statement of body) {
      if (states.byKey.size === 0) break;
      this.budget.spend(states.steps, statement.span);
      if (statement.kind === 'if') states = this.branch(statement, states, exits);
      else if (statement.kind === 'repeat') states = this.repeat(statement, states, exits);
      else {
        const next = new States();
        for (const state of states) {
          const mark = this.budget.cutOff;
          this.step(statement, state, next, exits);
          this.budget.weigh(mark, state.p);
        }
        states = next;
      }
    }
    return states;
  }

  private valuesIn(state: State, expression: Expression): Distribution {
    const mark = this.budget.cutOff;
    const values = valuesOf(expression, state, this);
    this.budget.weigh(mark, state.p);
    this.budget.spend(values.size * stepsToKeep(state), expression.span);
    return values;
  }

  private branch(statement: Extract<Statement, { kind: 'if' }>, start: States, exits: Exits): States {
    const after = new States();
    let undecided = start;
    for (const { condition, body } of statement.branches) {
      const [yes, no] = [new States(), new States()];
      for (const state of undecided) {
        for (const [truth, p] of this.valuesIn(state, condition)) {
          (truth ? yes : no).add(state.variables, state.ledger, state.p * p);
        }
      }
      after.addAll(this.block(body, yes, exits), statement.live);
      undecided = no;
    }
    after.addAll(this.block(statement.otherwise, undecided, exits), statement.live);
    return after;
  }

  /** Counts down, so that states with different numbers of repeats merge as soon as they have as many left. */
  private repeat(statement: Extract<Statement, { kind: 'repeat' }>, start: States, exits: Exits): States {
    const byTimes: States[] = [];
    for (const state of start) {
      for (const [value, p] of this.valuesIn(state, statement.times)) {
        const times = checkRepeats(value, statement.times.span);
        byTimes[times] ??= new States();
        byTimes[times].add(state.variables, state.ledger, state.p * p, statement.liveInside);
      }
    }
    this.budget.spend(byTimes.length, statement.span);
    let states = new States();
    for (let left = byTimes.length - 1; left >= 0; left--) {
      if (byTimes[left]) states.addAll(byTimes[left]);
      if (left > 0) states = this.block(statement.body, states, exits);
    }
    const after = new States();
    after.addAll(states, statement.live);
    return after;
  }

  private step(
    statement: Exclude<Statement, { kind: 'if' | 'repeat' }>,
    state: State,
    next: States,
    exits: Exits,
  ): void {
    const { variables, ledger, p } = state;
    const { span, live } = statement;
    const steps = stepsToKeep(state);
    const carryOn = (changed: Value[], after: Ledger, chance: number): void => {
      this.budget.spend(steps, span);
      next.add(changed, after, p * chance, live);
      this.budget.hold(next.byKey.size, span);
    };
    if (statement.kind === 'assign') {
      for (const [value, chance] of valuesOf(statement.value, state, this)) {
        carryOn(variables.with(statement.slot, value), ledger, chance);
      }
    } else if (statement.kind === 'give') {
      const values = valuesOf(statement.value, state, this);
      this.budget.spend((values.size * STATE_STEPS) / 2, span);
      for (const [value, chance] of values) exits.finished.add([value], ledger, p * chance);
      this.budget.hold(exits.finished.byKey.size, span);
    } else if (statement.kind === 'effect') {
      const ask: Ask = (question) => {
        this.budget.spend(2, span);
        return this.ask(question);
      };
      combinations(statement.operands, state, this, span, (operands, chance) => {
        this.budget.spend(EFFECT_STEPS + STATE_STEPS * ledger.effects.length, span);
        carryOn(variables, record(ledger, statement.deed, operands, ask, span), chance);
      });
    } else if (statement.kind === 'run') {
      combinations(statement.args, state, this, span, (args, chance) => {
        const mark = this.budget.cutOff;
        for (const end of this.run(statement.rule, args, ledger)) carryOn(variables, end.ledger, chance * end.p);
        this.budget.weigh(mark, chance);
      });
    } else if (statement.kind === 'stop') exits.finished.add([0], ledger, p);
    else exits.again.add([], ledger, p);
  }
}

export function evaluate(rule: Rule, ask: Ask, args: Value[] = []): Evaluation {
  const evaluator = new Evaluator(ask);
  const states = [...evaluator.run(rule, args, NOTHING)];
  const total = states.reduce((sum, { p }) => sum + p, 0);
  states.sort(({ variables: [a], ledger }, { variables: [b], ledger: other }) => {
    return a === b ? byText(ledger.key, other.key) : a < b ? -1 : 1;
  });
  const outcomes = states.map(({ variables, ledger, p }) => ({
    value: variables[0],
    effects: ledger.effects,
    p: p / total,
  }));
  if (outcomes.some(({ value }) => typeof value === 'number' && !Number.isFinite(value))) {
    refuse(`${quote(rule.name)} can give \`never\`, which is no number. Compare it with a roll instead.`, rule.span);
  }
  return { outcomes, cutOff: evaluator.budget.cutOff };
}
