/** Which parts of a group's rule are rolled for each figure, and which once for them all. */
import { getOrMake, memoized } from '../../base/maps.ts';
import type { Expression, Question, Rule, Statement } from '../../dice/program.ts';
import { childrenOf, isAbout } from '../../dice/walk.ts';
import type { Ruleset } from '../model.ts';
import { countsSelf } from './attacks.ts';

/**
 * What a value comes from, as bits: the number of figures that roll; dice that are as many whatever that is; and what
 * may differ from one weapon, or bearer, to the next.
 */
type Origin = number;
export const COUNT = 1;
export const TEST = 2;
export const OWN = 4;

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

/** The stats that hold dice for any unit, gear or weapon. */
export const diceStatsOf = memoized(({ stats, weaponStats, units, gear }: Ruleset): Set<string> => {
  const values = [
    ...[...stats, ...weaponStats].map(([key, { value }]) => [key, value] as const),
    ...[...units.values()].flatMap((unit) => [...unit.stats]),
    ...[...gear.values()].flatMap((piece) =>
      [piece, piece.ofWeapons].flatMap((each) => (each ? [...each.set, ...each.add] : [])),
    ),
    ...[...units.values(), ...gear.values()].flatMap(({ weapons }) => weapons.flatMap((weapon) => [...weapon.stats])),
  ];
  return new Set(values.flatMap(([key, value]) => (typeof value === 'object' ? key : [])));
});

/** `diceStats` are the keys of the questions whose answers may be dice. */
export const holdsDice = (asked: Question, diceStats: Set<string>): boolean => diceStats.has(asked.key);

/** Follows a rule in the order that it runs, through its variables, notes and helpers. */
class Tracer {
  readonly origins = new Map<Expression, Origin>();
  /** Each effect, with the origin of the conditions that it hangs on, and whether it is in a `repeat`. */
  readonly effects: { statement: Statement & { kind: 'effect' }; guard: Origin; repeats: boolean }[] = [];
  private readonly notes = new Map<string, Origin>();
  /** Helpers that each call the next twice would otherwise be followed countless times. */
  private readonly followed = new Map<Rule, Map<string, Origin>>();

  constructor(private readonly diceStats: Set<string>) {}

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
    const origin = this.trace(expression, frame, context);
    this.origins.set(expression, origin | (this.origins.get(expression) ?? 0));
    return origin;
  }

  private trace(expression: Expression, frame: Frame, context: Context): Origin {
    if (expression.kind === 'variable') return frame.variables[expression.slot] ?? 0;
    if (expression.kind === 'ask') {
      const asked = expression.question;
      if (countsSelf(asked)) return COUNT;
      const dice = holdsDice(asked, this.diceStats) ? (context.times ?? 0) & COUNT || TEST : 0;
      return dice | (isAbout('weapon', asked) || isAbout('self', asked) ? OWN : 0);
    }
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
      else if (statement.kind === 'effect') this.meet(statement, frame, context);
      else if (statement.kind !== 'again') {
        if (statement.kind === 'give') frame.gives |= of(statement.value) | around;
        frame.ended |= context.guard;
      }
    }
  }

  private meet(statement: Statement & { kind: 'effect' }, frame: Frame, context: Context): void {
    const [{ deed, operands }, { guard, times }] = [statement, context];
    for (const each of operands) this.originOf(each, frame, context);
    if (deed.kind === 'note') this.notes.set(deed.name, (this.notes.get(deed.name) ?? 0) | guard | (times ?? 0));
    this.effects.push({ statement, guard, repeats: times !== undefined });
  }
}

export type Trace = Pick<Tracer, 'origins' | 'effects'>;

export function traceOf(rule: Rule, diceStats = new Set<string>()): Trace {
  const tracer = new Tracer(diceStats);
  tracer.run(rule, [], { guard: 0, times: undefined });
  return tracer;
}
