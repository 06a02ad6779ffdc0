/** The effects that a group's attack has once, however many kinds of weapon roll for it. */
import { getOrMake, memoized } from '../../base/maps.ts';
import type { Effect } from '../../dice/effects.ts';
import type { Deed, Expression, Rule, Statement } from '../../dice/program.ts';
import { childrenOf } from '../../dice/walk.ts';
import { countsSelf } from './attacks.ts';

/** Effects of one kind on one counter or status share a subject. Harm, and whatever falls on the roller, has none. */
export function subjectOf(effect: Effect | Deed): string | undefined {
  if (!('who' in effect) || effect.who.role !== 'target') return undefined;
  if (effect.kind === 'push' || effect.kind === 'rout') return effect.kind;
  if (effect.kind === 'add') return `counter ${effect.name}`;
  return effect.kind === 'give' || effect.kind === 'status' ? `status ${effect.name}` : undefined;
}

/**
 * By subject. One that is `given` is left out of later rolls once it has happened. One that is `tested` hangs on a roll
 * for the whole attack, so it is left out once an earlier roll has done anything to the target.
 */
export type Once = Map<string, 'given' | 'tested'>;

/** What a value comes from, as bits: the number of figures that roll, and dice that are as many whatever that is. */
type Origin = number;
const COUNT = 1;
const TEST = 2;

/** Where a statement stands. */
interface Context {
  /** Of the conditions that it hangs on. */
  guard: Origin;
  /** Of the number of times that it is run, if it is in a `repeat`. */
  times: Origin | undefined;
}

/** One run of a rule or a helper. */
interface Frame {
  variables: Origin[];
  gives: Origin;
  /** Of the conditions under which it may have ended already. */
  ended: Origin;
}

/** How many dice or cards a part rolls or draws, if it does. A stat that holds dice may leave that unsaid. */
function diceOf(expression: Expression): { number?: Expression } | undefined {
  if (expression.kind === 'dice') return { number: expression.dice.count };
  if (expression.kind === 'handled') return { number: expression.handling.times ?? expression.source };
  return expression.kind === 'pool' && expression.operation.does === 'draw'
    ? { number: expression.operands[1] }
    : undefined;
}

/** Follows a rule in the order that it runs, through its variables, notes and helpers. */
class Tracer {
  readonly once: Once = new Map();
  readonly repeated = new Set<string>();
  private readonly notes = new Map<string, Origin>();
  /** Helpers that each call the next twice would otherwise be followed countless times. */
  private readonly followed = new Map<Rule, Map<string, Origin>>();

  run(rule: Rule, args: Origin[], context: Context): Origin {
    const key = JSON.stringify([args, context, [...this.notes]]);
    const known = getOrMake(this.followed, rule, () => new Map<string, Origin>());
    return getOrMake(known, key, () => {
      const frame = { variables: args, gives: 0, ended: 0 };
      this.follow(rule.body, frame, context);
      return frame.gives;
    });
  }

  private originOf(expression: Expression, frame: Frame, context: Context): Origin {
    if (expression.kind === 'variable') return frame.variables[expression.slot] ?? 0;
    if (expression.kind === 'ask') return countsSelf(expression.question) ? COUNT : 0;
    if (expression.kind === 'noted') return this.notes.get(expression.event) ?? 0;
    const children = childrenOf(expression);
    const origins = children.map((child) => this.originOf(child, frame, context));
    if (expression.kind === 'call') return this.run(expression.rule, origins, context);
    const all = origins.reduce((bits, each) => bits | each, 0);
    const dice = diceOf(expression);
    if (!dice) return all;
    const number = origins[children.indexOf(dice.number as Expression)] | (context.times ?? 0);
    return number & COUNT ? COUNT : all | TEST;
  }

  private follow(body: Statement[], frame: Frame, outer: Context): void {
    for (const statement of body) {
      const context = { ...outer, guard: outer.guard | frame.ended };
      const of = (expression: Expression): Origin => this.originOf(expression, frame, context);
      const around = context.guard | (context.times ?? 0);
      if (statement.kind === 'assign') {
        const { slot, value, declares } = statement;
        frame.variables[slot] = of(value) | (declares ? 0 : frame.variables[slot] | around);
      } else if (statement.kind === 'if') {
        for (const branch of statement.branches) {
          context.guard |= of(branch.condition);
          this.follow(branch.body, frame, context);
        }
        this.follow(statement.otherwise, frame, context);
      } else if (statement.kind === 'repeat') {
        this.follow(statement.body, frame, { ...context, times: of(statement.times) | (context.times ?? 0) });
      } else if (statement.kind === 'run') this.run(statement.rule, statement.args.map(of), context);
      else if (statement.kind === 'effect') this.meet(statement, context);
      else if (statement.kind !== 'again') {
        if (statement.kind === 'give') frame.gives |= of(statement.value) | around;
        frame.ended |= context.guard;
      }
    }
  }

  private meet({ deed, operands }: Statement & { kind: 'effect' }, { guard, times }: Context): void {
    if (deed.kind === 'note') this.notes.set(deed.name, (this.notes.get(deed.name) ?? 0) | guard | (times ?? 0));
    const subject = subjectOf(deed);
    if (!subject) return;
    const varies = deed.kind === 'add' && operands.some(({ kind }) => kind !== 'constant');
    if (times !== undefined || varies) this.repeated.add(subject);
    else this.once.set(subject, guard & TEST ? 'tested' : (this.once.get(subject) ?? 'given'));
  }
}

export const onceIn = memoized((rule: Rule): Once => {
  const tracer = new Tracer();
  tracer.run(rule, [], { guard: 0, times: undefined });
  return new Map([...tracer.once].filter(([subject]) => !tracer.repeated.has(subject)));
});
