/** Makes a volley's plan. Each section is planned once for each set of answers to its own questions. */

import { UNSEEN } from '../effects.ts';
import { type EvaluationCache, Trie } from '../exact/cache.ts';
import { Evaluator } from '../exact/evaluate.ts';
import { combinations, eachValue, valuerOf, valuesIn } from '../exact/expression.ts';
import { Memo } from '../exact/memo.ts';
import { STATE_STEPS, type State, States } from '../exact/states.ts';
import { checkRepeats } from '../operators.ts';
import { revealed } from '../pools/reveal.ts';
import type { Ask, Rule, Statement, Value } from '../program.ts';
import { NO_PLAN, type Plan, type Planned, Plans, type Way } from './plans.ts';
import { type Section, sectionOf } from './sections.ts';

/** A section, with the values of the variables that it reads. */
interface Piece {
  plans: Memo<Planned>;
  /** For when effects may have come before it. */
  look: Plan | undefined;
}

function variablesOf({ slots }: Rule, args: Value[]): Value[] {
  const variables = args.slice();
  while (variables.length < slots) variables.push(0);
  return variables;
}

export class Planner {
  readonly plans = new Plans();
  /** How many times a section has been planned. */
  size = 0;
  private readonly pieces = new Trie<Piece>();

  /** `mostSteps` is the limit on each plan. A section counts in full wherever it is used, whether it was known or not. */
  constructor(
    private readonly cache: EvaluationCache,
    private readonly mostSteps: number,
  ) {}

  /** `ask` is given questions as the rule has them, and must answer for figures that nothing has happened to yet. */
  plan(rule: Rule, args: Value[], ask: Ask): Planned {
    return this.planSection(sectionOf(rule.body) as Section, variablesOf(rule, args), ask);
  }

  private pieceOf(section: Section, variables: Value[]): Piece {
    let known = this.pieces.next(section);
    for (const slot of section.slots) known = known.next(variables[slot]);
    if (!known.kept) {
      const read = variables.map((value, slot) => (section.slots.includes(slot) ? value : 0));
      const plans = new Memo((ask) => this.planSection(section, read, ask));
      known.kept = { plans, look: section.looksBack ? this.plans.look((ask) => plans.get(ask)) : undefined };
    }
    return known.kept;
  }

  private planSection(section: Section, variables: Value[], ask: Ask): Planned {
    const { opening, action, rest, slots } = section;
    const evaluator = new Evaluator(ask, this.cache, this.mostSteps);
    const { budget } = evaluator;
    let states = new States();
    states.addNew(variables, UNSEEN, 1);
    this.size++;
    if (opening.length > 0) {
      const start = states;
      const work = () => {
        const exits = { finished: new States(), again: new States(), watcher: undefined };
        return { ends: evaluator.block(opening, start, exits).all, values: 0 };
      };
      const given = slots.map((slot) => variables[slot]);
      states = new States();
      for (const end of evaluator.remembered(opening, given, UNSEEN, opening[0].span, work).ends)
        states.addNew(end.variables, UNSEEN, end.p);
    }
    if (action?.reveals) states = revealed(action.reveals, states, evaluator, action.span);
    const ways: Way[] = [];
    for (const state of action ? states.withoutSpecks().all : []) {
      const first = this.planLine(action as Statement, state, evaluator);
      ways.push([this.plans.series(first, this.planned(rest, state, evaluator, false)), state.p]);
    }
    return { plan: action ? this.plans.mix(ways) : NO_PLAN, steps: budget.spent, cutOff: budget.cutOff };
  }

  /** It `isFirst` if no effect can come between the present questions and its own. `p` is how often it is played. */
  private planned(section: Section | undefined, { variables, p }: State, evaluator: Evaluator, isFirst: boolean): Plan {
    if (!section) return NO_PLAN;
    const { plans, look } = this.pieceOf(section, variables);
    if (look && !isFirst) return look;
    const { plan, steps, cutOff } = plans.get(evaluator.ask);
    evaluator.budget.spend(steps + STATE_STEPS, (section.action ?? section.opening[0]).span);
    evaluator.budget.cutOff += p * cutOff;
    return plan;
  }

  private planLine(line: Statement, state: State, evaluator: Evaluator): Plan {
    const { budget } = evaluator;
    const ways: Way[] = [];
    budget.spend(STATE_STEPS, line.span);
    if (line.kind === 'repeat') return this.planLoop(line, state, evaluator);
    if (line.kind === 'if') {
      let left = 1;
      const take = (body: Statement[], chance: number): void => {
        const taken = { ...state, p: state.p * chance };
        if (chance > 0) ways.push([this.planned(sectionOf(body), taken, evaluator, true), chance]);
      };
      for (const { condition, body } of line.branches) {
        let [yes, no] = [0, 0];
        eachValue(valuesIn({ ...state, p: state.p * left }, valuerOf(condition), evaluator), (chance, truth) => {
          if (truth) yes += chance;
          else no += chance;
        });
        take(body, left * yes);
        left *= no;
        if (left === 0) break;
      }
      take(line.otherwise, left);
    } else if (line.kind === 'run' || line.kind === 'effect') {
      const mark = budget.cutOff;
      const operands = (line.kind === 'run' ? line.args : line.operands).map(valuerOf);
      combinations(operands, state, evaluator, line.span, (values, p) => {
        budget.spend(STATE_STEPS, line.span);
        if (line.kind === 'effect') return void ways.push([this.plans.effect(line, values), p]);
        const start = { variables: variablesOf(line.rule, values), ledger: UNSEEN, p };
        ways.push([this.planned(sectionOf(line.rule.body), start, evaluator, true), p]);
      });
      budget.weigh(mark, state.p);
    }
    return this.plans.mix(ways);
  }

  private planLoop({ times, body }: Statement & { kind: 'repeat' }, state: State, evaluator: Evaluator): Plan {
    const turns = new Map<number, number>();
    let mean = 0;
    eachValue(valuesIn(state, valuerOf(times), evaluator), (chance, value) => {
      turns.set(checkRepeats(value, times.span), chance);
      mean += chance * (value as number);
    });
    evaluator.budget.spend(turns.size, times.span);
    if (mean === 0) return NO_PLAN;
    return this.plans.loop(this.planned(sectionOf(body), { ...state, p: state.p * mean }, evaluator, false), turns);
  }
}
