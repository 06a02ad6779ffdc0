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
import { type Frame, NO_ENDS, type State, States, stepsToKeep } from './states.ts';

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

/** A state of the variables that the block touches. */
interface Node extends Frame {
  /** Its chance as the present turn begins, and so far for the next. */
  now: number;
  next: number;
  /** How often a turn begins in it, on average. */
  visits: number;
  /** What one turn does to it, once that is known: the states that it leads to, with their chances. */
  targets: Node[] | undefined;
  ends: readonly State[];
  cutOff: number;
}

/** One `repeat`, as one evaluation comes to it. */
class Loop {
  /** The states that a turn has begun in, in the order in which that first happened. */
  readonly visited: Node[] = [];
  /** Those that have any chance of being where the next turn begins. */
  private waiting: Node[] = [];
  private readonly states = new States();
  private readonly nodes: Node[] = [];

  constructor(
    private readonly statement: Repeat,
    private readonly touched: Set<number>,
    private readonly evaluator: StatementContext,
  ) {}

  nodeOf(frame: Frame): Node {
    const number = this.states.numberOf(frame, this.touched);
    if (number === this.nodes.length) {
      const { variables, ledger } = this.states.all[number];
      this.nodes.push({ variables, ledger, now: 0, next: 0, visits: 0, targets: undefined, ends: NO_ENDS, cutOff: 0 });
    }
    return this.nodes[number];
  }

  join(node: Node, chance: number): void {
    if (!(chance > 0)) return;
    if (node.next === 0) this.waiting.push(node);
    node.next += chance;
  }

  /** Takes the states that are waiting. Each one's chance is then its `now`. */
  take(): Node[] {
    const taken = this.waiting;
    this.waiting = [];
    for (const node of taken) {
      node.now = node.next;
      node.next = 0;
    }
    return taken;
  }

  turn(): void {
    let steps = 0;
    for (const node of this.take()) {
      const targets = node.targets ?? this.explore(node);
      const { now, ends } = node;
      node.visits += now;
      for (let place = 0; place < targets.length; place++) this.join(targets[place], now * ends[place].p);
      steps += 2 + targets.length;
    }
    this.evaluator.budget.spend(steps * ARRAY_STEP, this.statement.span);
  }

  private explore(node: Node): Node[] {
    const { evaluator } = this;
    const { budget } = evaluator;
    const { body, span } = this.statement;
    const { variables, ledger } = node;
    const work = (): HelperResult => {
      const start = new States();
      start.addNew(variables, ledger, 1);
      const ends = evaluator.block(body, start, { finished: new States(), again: new States(), watcher: undefined });
      budget.spend(ends.steps, span);
      return { ends: ends.all, values: 0 };
    };
    const given: Value[] = [];
    for (const slot of this.touched) given.push(variables[slot]);
    const mark = budget.cutOff;
    budget.cutOff = 0;
    const isKept = this.visited.push(node) <= MOST_REMEMBERED;
    node.ends = (isKept ? evaluator.remembered(body, given, ledger, span, work) : work()).ends;
    node.cutOff = budget.cutOff;
    budget.cutOff = mark;
    node.targets = [];
    for (const end of node.ends) node.targets.push(this.nodeOf(end));
    return node.targets;
  }
}

/** For each set of riding variables and each number of turns: the states that begin so, with their chances. */
type Entries = { node: Node; p: number }[][][];

function entriesOf(statement: Repeat, start: States, loop: Loop, riders: States, evaluator: StatementContext): Entries {
  const { budget } = evaluator;
  const [valuer, { span }, { riding }] = [valuerOf(statement.times), statement.times, shapeOf(statement)];
  const entries: Entries = [];
  for (const state of start.all) {
    const values = valuesIn(state, valuer, evaluator);
    budget.spend(stepsToKeep(state) + countOf(values), span);
    const rider = riders.numberOf({ variables: state.variables, ledger: start.all[0].ledger }, riding);
    const node = loop.nodeOf(state);
    entries[rider] ??= [];
    const byTimes = entries[rider];
    eachValue(values, (p, value) => {
      const times = checkRepeats(value, span);
      byTimes[times] ??= [];
      byTimes[times].push({ node, p: state.p * p });
    });
  }
  return entries;
}

export function repeatExactly(statement: Repeat, start: States, exits: Exits, evaluator: StatementContext): States {
  const { budget } = evaluator;
  const { span } = statement;
  const { touched, riding, leaves } = shapeOf(statement);
  const loop = new Loop(statement, touched, evaluator);
  const riders = new States();
  const after = new States();
  for (const [rider, byTimes] of entriesOf(statement, start, loop, riders, evaluator).entries()) {
    budget.spend(byTimes.length, span);
    // Counting down lets states with different numbers of turns merge as soon as they have as many left.
    for (let left = byTimes.length - 1; left >= 0; left--) {
      if (byTimes[left]) for (const { node, p } of byTimes[left]) loop.join(node, p);
      if (left > 0) loop.turn();
    }
    for (const node of loop.take()) {
      const variables = riding.size === 0 ? node.variables : node.variables.slice();
      for (const slot of riding) variables[slot] = riders.all[rider].variables[slot];
      budget.spend(stepsToKeep(node), span);
      after.add(variables, node.ledger, node.now, statement.live);
    }
    budget.hold(after.all.length, span);
  }
  if (leaves || exits.watcher) {
    // One run from every state, weighed by how often it came up, leaves the rule as all the turns together did.
    const visited = new States();
    for (const { variables, ledger, visits } of loop.visited) visited.addNew(variables, ledger, visits);
    evaluator.block(statement.body, visited, exits);
  } else for (const { visits, cutOff } of loop.visited) budget.cutOff += visits * cutOff;
  return after;
}
