/**
 * Works out a `repeat`. Its block is run once from each state that it can tell apart, and the turns of the loop are
 * then plain arithmetic. Variables that the block never touches ride along outside.
 */

import { getOrMake, memoized } from '../../base/maps.ts';
import { slotsRead } from '../check/live-variables.ts';
import { checkRepeats } from '../operators.ts';
import type { Statement } from '../program.ts';
import { statementsIn } from '../walk.ts';
import type { Exits, Loop, StatementContext, Turn } from './context.ts';
import { countOf, eachValue, valuerOf, valuesIn } from './expression.ts';
import { type Frame, States, stepsToKeep } from './states.ts';

type Repeat = Extract<Statement, { kind: 'repeat' }>;

/** A step over plain arrays is this much cheaper than one of the evaluator's. */
const ARRAY_STEP = 1 / 4;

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

function turnFrom(statement: Repeat, loop: Loop, state: number, exits: Exits, evaluator: StatementContext): Turn {
  const { budget } = evaluator;
  const [{ variables, ledger }, start, mark] = [loop.states.all[state], new States(), budget.cutOff];
  start.addNew(variables, ledger, 1);
  budget.cutOff = 0;
  const trial = { finished: new States(), again: new States(), watcher: undefined, loops: exits.loops };
  const ends = evaluator.block(statement.body, start, trial);
  budget.spend(ends.steps, statement.span);
  const { touched } = shapeOf(statement);
  const targets = ends.all.map((end) => loop.states.numberOf(end, touched));
  const turn = { targets, chances: ends.all.map(({ p }) => p), cutOff: budget.cutOff };
  budget.cutOff = mark;
  return turn;
}

/** For each set of riding variables and each number of turns: a state's number, its chance, the next, and so on. */
type Entries = number[][][];

function entriesOf(statement: Repeat, start: States, loop: Loop, riders: States, evaluator: StatementContext): Entries {
  const { budget } = evaluator;
  const [valuer, { span }, { touched, riding }] = [valuerOf(statement.times), statement.times, shapeOf(statement)];
  const entries: Entries = [];
  for (const state of start.all) {
    const values = valuesIn(state, valuer, evaluator);
    budget.spend(stepsToKeep(state) + countOf(values), span);
    const rider = riders.numberOf({ variables: state.variables, ledger: start.all[0].ledger }, riding);
    const inner = loop.states.numberOf(state, touched);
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
  const [{ budget }, { span }, { riding, leaves }] = [evaluator, statement, shapeOf(statement)];
  exits.loops ??= new Map();
  const loop = getOrMake(exits.loops, statement, () => ({ states: new States(), turns: [] }));
  const [riders, after, visits] = [new States(), new States(), new Weights()];
  let [now, next] = [new Weights(), new Weights()];
  for (const [rider, byTimes] of entriesOf(statement, start, loop, riders, evaluator).entries()) {
    budget.spend(byTimes.length, span);
    // Counting down lets states with different numbers of turns merge as soon as they have as many left.
    for (let left = byTimes.length - 1; left >= 0; left--) {
      const joining = byTimes[left] ?? [];
      for (let place = 0; place < joining.length; place += 2) now.add(joining[place], joining[place + 1]);
      if (left === 0) break;
      let steps = 0;
      for (const state of now.held) {
        loop.turns[state] ??= turnFrom(statement, loop, state, exits, evaluator);
        const { targets, chances } = loop.turns[state];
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
      const inner: Frame = loop.states.all[state];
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
      visited.addNew(loop.states.all[state].variables, loop.states.all[state].ledger, visits.of[state]);
    }
    evaluator.block(statement.body, visited, exits);
  } else for (const state of visits.held) budget.cutOff += visits.of[state] * loop.turns[state].cutOff;
  return after;
}
