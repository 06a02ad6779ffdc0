/** Rerolls, pools or multiplies dice that are written somewhere else: in a stat, a helper rule or a bracket. */

import { getOrMake, memoized } from '../base/maps.ts';
import { quote, refuse, type Span, textOf } from '../base/problems.ts';
import { withBody } from './check/live-variables.ts';
import { keyOfValues } from './operators.ts';
import type { Answer, Ask, Expression, ExpressionOf, Handling, Rule, Statement, Value } from './program.ts';
import type { Explode } from './syntax.ts';
import { checkCount, mapHandling } from './throw.ts';
import { contentsOf, descendants, mapChildren, mapParts, rolls, statementsIn } from './walk.ts';

export const UNCLEAR_EXPLOSION =
  'Exploding dice can be ranked in two ways. Write `explode adding up` to add each further roll to its die, or ' +
  '`explode into extra dice` to rank it as a die of its own.';

const isSum = ({ kind, written }: Expression): boolean =>
  kind === 'apply' && written?.syntax.kind === 'arithmetic' && written.syntax.operator === '+';

const mayRoll = (expression: Expression): boolean =>
  rolls(expression) ||
  descendants(expression).some(
    (each) =>
      (each.kind === 'ask' && each.question.kind === 'stat') ||
      (each.kind === 'call' && contentsOf(each.rule).questions.some(({ kind }) => kind === 'stat')),
  );

class Handler {
  private readonly helpers = new Map<Rule, Rule>();
  /** `span` is where the handling is asked for, and `subject` names the dice in messages. */
  constructor(
    private readonly handling: Handling<Expression>,
    private readonly span: Span,
    private readonly subject: string,
  ) {}

  /** Whether the result must be nothing but dice. */
  private get isStrict(): boolean {
    return this.handling.pooled !== undefined || this.handling.times !== undefined;
  }

  private notDice({ span }: Expression): never {
    if (!this.isStrict) refuse('Reroll or explode a pool where it is rolled: `pool 5D6 reroll 1s`.', this.span);
    const part = quote(textOf(span));
    const what = this.subject === part ? `${part} is` : `${this.subject} has ${part} in it, which is`;
    const advice = 'Keep the dice first: `let dice = pool 5D6`. To add to each die, use brackets: `(pool 5D6) + 1`.';
    refuse(`${what} a number, but this needs a pool of dice. ${advice}`, this.span);
  }

  private explosionOf(own: Explode<Expression> | undefined): Explode<Expression> | undefined {
    const { explode = own, pooled } = this.handling;
    if (own && explode !== own)
      refuse(`The dice of ${this.subject} explode already. Leave out one \`explode\`.`, this.span);
    return explode && !explode.into && pooled === 'kept' ? { ...explode, into: 'total' } : explode;
  }

  private dice(expression: ExpressionOf<'dice'>): Expression {
    const [{ dice, use }, { reroll, times, pooled }, { span }] = [expression, this.handling, this];
    if (this.isStrict && (use.as === 'count' || expression.written?.syntax.kind === 'total')) this.notDice(expression);
    if (reroll && dice.reroll)
      refuse(`The dice of ${this.subject} have a \`reroll\` already, and take only one.`, span);
    const explode = this.explosionOf(dice.explode);
    if (explode && !explode.into && !dice.keep && pooled === 'paired') refuse(UNCLEAR_EXPLOSION, span);
    let { count } = dice;
    if (times) {
      if (count.kind !== 'constant' || dice.keep) {
        refuse(
          `Only a plain die can be rolled several times over, and ${this.subject} is not one. Use \`repeat\`.`,
          span,
        );
      }
      const each = count.value as number;
      count = {
        kind: 'apply',
        does: `times ${each}`,
        compute: (value) => each * (value as number),
        operands: [times],
        span,
      };
    }
    const changed = { ...dice, count, reroll: reroll ?? dice.reroll, explode };
    return { ...expression, dice: changed, use: pooled ? { as: 'pool' } : use };
  }

  private block(body: Statement[]): Statement[] {
    const block = (inner: Statement[]): Statement[] => this.block(inner);
    return body.map((statement) =>
      mapParts(statement, (each) => (statement.kind === 'give' ? this.handle(each) : each), block),
    );
  }

  private call(expression: ExpressionOf<'call'>): Expression {
    const { rule } = expression;
    const { reroll, explode, times, pooled } = this.handling;
    if (!reroll && !explode && !times && rule.gives === 'pool') return expression;
    const keepsRolls = statementsIn(rule.body).some((each) => each.kind === 'assign' && rolls(each.value));
    if ((reroll || explode || times) && (keepsRolls || expression.args.some(rolls))) {
      refuse(
        `${quote(rule.name)} does more than name some dice. Make this change where its dice are rolled.`,
        this.span,
      );
    }
    const gives = pooled && rule.gives === 'number' ? 'pool' : rule.gives;
    const changed = getOrMake(this.helpers, rule, () => withBody({ ...rule, gives }, this.block(rule.body)));
    return { ...expression, rule: changed };
  }

  private pool(expression: ExpressionOf<'pool'>): Expression {
    const { operation, operands } = expression;
    const { reroll, explode, times, pooled } = this.handling;
    const givesPool = ['keep', 'shift', 'join', 'cancel', 'draw'].includes(operation.does);
    if (operation.does === 'draw' && (reroll || explode || times)) this.notDice(expression);
    if (operation.does === 'join') return mapChildren(expression, (each) => this.handle(each));
    if (this.isStrict && !givesPool && !(operation.does === 'total' && operation.implied)) this.notDice(expression);
    if (operation.does === 'pairs' || (times && operation.does !== 'shift')) this.notDice(expression);
    const inner = reroll || explode || times ? this.handle(operands[0]) : operands[0];
    return pooled && !givesPool ? inner : { ...expression, operands: [inner, ...operands.slice(1)] };
  }

  /** This handling, on top of some that the dice have had already. */
  private after(expression: ExpressionOf<'handled'>): Handling<Expression> {
    const [first, { reroll, times, pooled }, { span }] = [expression.handling, this.handling, this];
    if (first.count && this.isStrict) this.notDice(expression);
    if (reroll && first.reroll)
      refuse(`The dice of ${this.subject} have a \`reroll\` already, and take only one.`, span);
    let total = times ?? first.times;
    if (times && first.times) {
      total = {
        kind: 'apply',
        does: '*',
        compute: (a, b) => (a as number) * (b as number),
        operands: [times, first.times],
        span,
      };
    }
    const explode = this.explosionOf(first.explode);
    return { ...first, reroll: reroll ?? first.reroll, explode, times: total, pooled: pooled ?? first.pooled };
  }

  handle(expression: Expression): Expression {
    const handled = this.byKind(expression);
    const { written } = expression;
    if (!this.handling.pooled || written?.type !== 'number') return handled;
    return { ...handled, written: { ...written, type: 'pool' } };
  }

  private byKind(expression: Expression): Expression {
    const { handling, span } = this;
    const changes = Boolean(handling.reroll || handling.explode || handling.times);
    switch (expression.kind) {
      case 'dice':
        return this.dice(expression);
      case 'call':
        return this.call(expression);
      case 'pool':
        return this.pool(expression);
      case 'choose':
        return { ...expression, yes: this.handle(expression.yes), no: this.handle(expression.no) };
      case 'handled':
        return { ...expression, handling: this.after(expression) };
      case 'ask':
        if (expression.question.kind === 'stat') return { kind: 'handled', source: expression, handling, span };
        break;
      case 'variable':
        if (expression.pool) return changes ? this.notDice(expression) : expression;
        break;
      case 'constant':
        if (expression.value === 0) return handling.pooled ? { ...expression, value: '' } : expression;
        break;
      case 'apply': {
        if (this.isStrict && !isSum(expression)) break;
        const operands = expression.operands.map((each) => this.handle(each));
        if (!handling.pooled) return { ...expression, operands };
        return { kind: 'pool', operation: { does: 'join' }, operands, span: expression.span };
      }
    }
    return this.isStrict ? this.notDice(expression) : expression;
  }
}

/** The parts of `handling` are put wherever there are dice, so they must not be rolled or read from variables. */
export function handled(source: Expression, handling: Handling<Expression>, span: Span): Expression {
  const subject = quote(textOf(source.span));
  if ((handling.reroll || handling.explode) && !mayRoll(source)) {
    const advice =
      'Put `reroll` or `explode` straight after the dice, where they are rolled: `let roll = D6 reroll 1s`.';
    refuse(`${subject} rolls no dice here. ${advice}`, span);
  }
  return new Handler(handling, span, subject).handle(source);
}

/** Different values are few, but a counter could make them many. */
const MOST_KEPT = 2_000;
const openedFrom = memoized((_: Expression) => new Map<string, Expression>());

function open(
  { source, handling: written, span }: ExpressionOf<'handled'>,
  values: Value[],
  held?: Answer,
): Expression {
  let taken = 0;
  const next = (): Expression => ({ kind: 'constant', value: values[taken++], span });
  const { count, ...handling } = mapHandling(written, next);
  const subject = quote(textOf(source.span));
  if (typeof held === 'number' && held !== 0 && (handling.pooled || handling.times)) {
    const advice = `For that many dice, write ${quote(`(${textOf(source.span)})D6`)}.`;
    refuse(`${subject} holds ${held} here, but this needs it to hold dice, such as \`3D6\`. ${advice}`, span);
  }
  if (handling.times) checkCount((handling.times as ExpressionOf<'constant'>).value, span);
  if (count && handling.reroll?.mode === 'failures') handling.reroll = { mode: 'failures', test: count };
  let dice = source;
  if (held !== undefined) dice = typeof held === 'object' ? held.expression : { kind: 'constant', value: held, span };
  const pool = new Handler(handling, span, subject).handle(dice);
  if (!count) return pool;
  return { kind: 'pool', operation: { does: 'count', mode: count.mode }, operands: [pool, count.face], span };
}

/** The dice to roll, given the values of the handling's parts. */
export function handledDice(expression: ExpressionOf<'handled'>, values: Value[], ask: Ask): Expression {
  const { source } = expression;
  const held = source.kind === 'ask' ? ask(source.question) : undefined;
  const key = keyOfValues([typeof held === 'object' ? held.text : (held ?? ''), ...values]);
  const known = openedFrom(expression);
  if (known.size > MOST_KEPT) known.clear();
  return getOrMake(known, key, () => open(expression, values, held));
}
