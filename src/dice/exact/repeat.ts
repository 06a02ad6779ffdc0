/**
 * Works out a `repeat`. Its block is run once from each state that it can tell apart, and the turns of the loop are
 * then plain arithmetic. Those runs are remembered, so volleys of any size at lines of any length share them. Variables
 * that the block never touches ride along outside.
 */

import { memoized } from '../../base/maps.ts';
import { slotsRead } from '../check/live-variables.ts';
import { checkRepeats } from '../operators.ts';
import type { Statement, Value } from '../program.ts';
import { statementsIn } from '../walk.ts';
import type { HelperResult } from './cache.ts';
import type { Exits, StatementContext } from './context.ts';
import { countOf, eachValue, valuerOf, valuesIn } from './expression.ts';
import { type Frame, States, stepsToKeep } from './states.ts';

type Repeat = Extract<Statement, { kind: 'repeat' }>;

/** A step over plain arrays is this much cheaper than one of the evaluator's. */
const ARRAY_STEP = 1 / 4;
/** A loop with more states than this is seldom met again, and its turns would crowd out all else that is kept. */
const MOST_REMEMBERED = 1_000;

interface Shape {
  touched: Set<number>;
  riding: Set<number>;
  /** Whether the rule can end, or start over, inside the block. */
  leaves: boolean;
}

const shapeOf = memoized((statement: Repeat): Shape => {
  const inside = statementsIn(statement.body);
  const used = new Set(inside.flatMap((each) => [...slotsRead(each), ...(each.kind === 'assign' ? [each.slot] : [])]));
  const live = [...(statement.liveInside ?? [])];
  return {
    touched: new Set(live.filter((slot) => used.has(slot))),
    riding: new Set(live.filter((slot) => !used.has(slot))),
    leaves: inside.some(({ kind }) => kind === 'give' || kind === 'stop' || kind === 'again'),
  };
});

/** A chance for each of some numbered states. */
class Weights {
  readonly held: number[] = [];
  readonly of: number[] = [];

  add(state: number, chance: number): void {
    if (!(chance > 0)) return;
    while (this.of.length <= state) this.of.push(0);
    if (this.of[state] === 0) this.held.push(state);
    this.of[state] += chance;
  }

  clear(): void {
    for (const state of this.held) this.of[state] = 0;
    this.held.length = 0;
  }
}

/** What one turn does to one state. */
interface Turn {
  /** The numbers of the states that it leads to, and the chance of each. */
  targets: number[];
  chances: number[];
  cutOff: number;
}

/** `states` are those of the variables that the block touches, numbered as they are met. */
function turnFrom(
  statement: Repeat,
  { touched }: Shape,
  states: States,
  state: number,
  evaluator: StatementContext,
): Turn {
  const { budget } = evaluator;
  const { body, span } = statement;
  const { variables, ledger } = states.all[state];
  const work = (): HelperResult => {
    const start = new States();
    start.addNew(variables, ledger, 1);
    const ends = evaluator.block(body, start, { finished: new States(), again: new States(), watcher: undefined });
    budget.spend(ends.steps, span);
    return { ends: ends.all, values: 0 };
  };
  const mark = budget.cutOff;
  budget.cutOff = 0;
  const given: Value[] = [];
  for (const slot of touched) given.push(variables[slot]);
  const { ends } = state < MOST_REMEMBERED ? evaluator.remembered(body, given, ledger, span, work) : work();
  const turn: Turn = { targets: [], chances: [], cutOff: budget.cutOff };
  for (const end of ends) {
    turn.targets.push(states.numberOf(end, touched));
    turn.chances.push(end.p);
  }
  budget.cutOff = mark;
  return turn;
}

/** For each set of riding variables and each number of turns: a state's number, its chance, the next, and so on. */
type Entries = number[][][];

function entriesOf(
  statement: Repeat,
  start: States,
  states: States,
  riders: States,
  evaluator: StatementContext,
): Entries {
  const { budget } = evaluator;
  const [valuer, { span }, { touched, riding }] = [valuerOf(statement.times), statement.times, shapeOf(statement)];
  const entries: Entries = [];
  for (const state of start.all) {
    const values = valuesIn(state, valuer, evaluator);
    budget.spend(stepsToKeep(state) + countOf(values), span);
    const rider = riders.numberOf({ variables: state.variables, ledger: start.all[0].ledger }, riding);
    const inner = states.numberOf(state, touched);
    entries[rider] ??= [];
    const byTimes = entries[rider];
    eachValue(values, (p, value) => {
      const times = checkRepeats(value, span);
      byTimes[times] ??= [];
      byTimes[times].push(inner, state.p * p);
    });
  }
  return entries;
}

export function repeatExactly(statement: Repeat, start: States, exits: Exits, evaluator: StatementContext): States {
  const [{ budget }, { span }, shape] = [evaluator, statement, shapeOf(statement)];
  const { riding, leaves } = shape;
  const turns: Turn[] = [];
  const [states, riders, after, visits] = [new States(), new States(), new States(), new Weights()];
  let [now, next] = [new Weights(), new Weights()];
  for (const [rider, byTimes] of entriesOf(statement, start, states, riders, evaluator).entries()) {
    budget.spend(byTimes.length, span);
    // Counting down lets states with different numbers of turns merge as soon as they have as many left.
    for (let left = byTimes.length - 1; left >= 0; left--) {
      const joining = byTimes[left] ?? [];
      for (let place = 0; place < joining.length; place += 2) now.add(joining[place], joining[place + 1]);
      if (left === 0) break;
      let steps = 0;
      for (const state of now.held) {
        turns[state] ??= turnFrom(statement, shape, states, state, evaluator);
        const { targets, chances } = turns[state];
        const p = now.of[state];
        visits.add(state, p);
        for (let place = 0; place < targets.length; place++) next.add(targets[place], p * chances[place]);
        steps += 2 + targets.length;
      }
      budget.spend(steps * ARRAY_STEP, span);
      now.clear();
      [now, next] = [next, now];
    }
    for (const state of now.held) {
      const inner: Frame = states.all[state];
      const variables = riding.size === 0 ? inner.variables : inner.variables.slice();
      for (const slot of riding) variables[slot] = riders.all[rider].variables[slot];
      budget.spend(stepsToKeep(inner), span);
      after.add(variables, inner.ledger, now.of[state], statement.live);
    }
    budget.hold(after.all.length, span);
    now.clear();
  }
  if (leaves || exits.watcher) {
    // One run from every state, weighed by how often it came up, leaves the rule as all the turns together did.
    const visited = new States();
    for (const state of visits.held) {
      visited.addNew(states.all[state].variables, states.all[state].ledger, visits.of[state]);
    }
    evaluator.block(statement.body, visited, exits);
  } else for (const state of visits.held) budget.cutOff += visits.of[state] * turns[state].cutOff;
  return after;
}
